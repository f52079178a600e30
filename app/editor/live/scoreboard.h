/* The words on the live pane. */
#pragma once

#include <gtk/gtk.h>

#include "editor/live/live.h"

/* For the top: the caption, the goals' progress, the cost, the outcome, and why the level cannot
 * run. */
GtkWidget *dj_scoreboard_new(DjLive *live);
/* For the foot: the keys that the level's parts answer to. */
GtkWidget *dj_key_hint_new(DjLive *live);
