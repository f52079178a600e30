/* The column of tools and stamps that a canvas has on offer. It scrolls when it is too long. */
#pragma once

#include "editor/canvas/canvas.h"

#define DJ_TYPE_PALETTE (dj_palette_get_type())
G_DECLARE_FINAL_TYPE(DjPalette, dj_palette, DJ, PALETTE, GtkWidget)

/* The canvas may be NULL, which leaves the palette empty. */
GtkWidget *dj_palette_new(DjCanvas *canvas);
void dj_palette_set_canvas(DjPalette *self, DjCanvas *canvas);
