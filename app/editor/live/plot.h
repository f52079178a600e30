/* The selected part's force, or a particle's speed, over time, under its own heading. It follows
 * the document's selection, and hides itself when there is nothing to plot. */
#pragma once

#include <gtk/gtk.h>

#include "editor/live/live.h"

GtkWidget *dj_plot_new(DjLive *live);
