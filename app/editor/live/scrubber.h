/* The timeline: how far the forecast has come, the events in it, and the playhead to drag. */
#pragma once

#include <gtk/gtk.h>

#include "editor/live/live.h"

GtkWidget *dj_scrubber_new(DjLive *live);
