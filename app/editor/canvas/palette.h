/* The column of tools and stamps that a canvas has on offer, kit by kit, under a search. */
#pragma once

#include "editor/canvas/canvas.h"

#define DJ_TYPE_PALETTE (dj_palette_get_type())
G_DECLARE_FINAL_TYPE(DjPalette, dj_palette, DJ, PALETTE, GtkWidget)

/* The settings keep which kits are folded away. */
GtkWidget *dj_palette_new(GSettings *settings);
/* The canvas may be NULL, which leaves the palette empty. */
void dj_palette_set_canvas(DjPalette *self, DjCanvas *canvas);
void dj_palette_start_search(DjPalette *self);
