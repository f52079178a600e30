/* The bar under the canvas and the live pane: the buttons of playback, and the timeline. */
#pragma once

#include <gtk/gtk.h>

#include "editor/live/live.h"

GtkWidget *dj_transport_new(DjLive *live);
