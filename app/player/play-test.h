/* Play-test: the designer builds under the player's rules, and may store a winning build as the
 * level's solution. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document.h"

/* A widget to show in place of the whole editor below the header bar, with its own palette,
 * actions and shortcuts. It works on a copy of the level as it is now, so make one for each
 * play-test. Storing the solution is one undoable edit of `document`, after which it calls
 * `finished`. */
GtkWidget *dj_play_test_new(DjDocument *document, void (*finished)(void *data), void *data);
