/* Lays whole pictures on a raster, at any angle. A sprite is a picture with a clear border, so its
 * edge needs no test and no coverage: sampling smooths it. That edge is a texel wide, and so sharp
 * only while texels are no larger than pixels. */
#pragma once

#include "render/raster.h"

typedef struct DjSprite DjSprite;

/* Of the image, enlarged `zoom` times. Free it with g_free(). */
DjSprite *dj_sprite_new(cairo_surface_t *image, int zoom);
/* `place` maps its unit square, y up, to user units. Each side must cover a pixel or more. */
void dj_sprite_draw(const DjSprite *sprite, const DjRaster *raster, const DjTransform *place,
                    double opacity);
