/* A small picture of the whole level, which marks what the canvas shows and moves it on a click or
 * a drag. It is only there while some of the level is out of sight. */
#pragma once

#include "editor/canvas/canvas.h"

#define DJ_TYPE_MINIMAP (dj_minimap_get_type())
G_DECLARE_FINAL_TYPE(DjMinimap, dj_minimap, DJ, MINIMAP, GtkWidget)

/* It must not outlive the canvas. */
GtkWidget *dj_minimap_new(DjCanvas *canvas);
