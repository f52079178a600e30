/* Play-test: the designer plays a level as a player would, and may store a winning build as the
 * level's solution. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/level-file.h"
#include "editor/document/project.h"

/* A widget to show in place of the whole editor below the header bar. It works on a copy of the
 * level as it is now, so make one for each play-test. Storing the solution is one undoable edit,
 * after which it calls `finished`. `project` may be NULL. */
GtkWidget *dj_play_test_new(DjLevelFile *file, DjProject *project, GSettings *settings,
                            void (*finished)(void *data), void *data);
/* Replays a player's <solution>, if the rules allow it. The designer's own build stays. */
bool dj_play_test_watch(GtkWidget *play_test, const DjPart *solution, DjFault *fault);
