/* Shows the run, with its goals and meters, and passes the pointer and keys on to it. */
#pragma once

#include <dejeweled/render.h>
#include <gtk/gtk.h>

#include "editor/live/live.h"

#define DJ_TYPE_LIVE_PANE (dj_live_pane_get_type())
G_DECLARE_FINAL_TYPE(DjLivePane, dj_live_pane, DJ, LIVE_PANE, GtkWidget)

GtkWidget *dj_live_pane_new(DjLive *live);
const DjCamera *dj_live_pane_camera(DjLivePane *self);
