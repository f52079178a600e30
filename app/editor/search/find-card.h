/* One find: its picture, which plays it, its cost and robustness, and what can be done with it. */
#pragma once

#include <gtk/gtk.h>

#include "editor/search/finder.h"

/* For a find of the finder's present report. `own_cost` is the stored solution's, or NAN. */
GtkWidget *dj_find_card_new(DjFinder *finder, guint index, double own_cost);
