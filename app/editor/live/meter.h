/* The meters along the foot of the live pane. All but speed edit the level's physics. */
#pragma once

#include <gtk/gtk.h>

#include "editor/live/live.h"

GtkWidget *dj_meters_new(DjLive *live);
