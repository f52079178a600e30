/* Chooses the few colours of a GIF from samples of its frames. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* The encoder keeps the last of a GIF's 256 colours for pixels that have not changed. */
#define PALETTE_MOST_COLORS 255

typedef struct Palette Palette;

Palette *palette_new(void);
void palette_free(Palette *palette);
void palette_sample(Palette *palette, cairo_surface_t *image);
/* Red, green and blue of each colour, which belong to the palette. Call it once, after sampling. */
guint8 *palette_choose(Palette *palette, int *count);
/* Writes the nearest colour's index for each pixel. */
void palette_map(Palette *palette, cairo_surface_t *image, guint8 *indices);
