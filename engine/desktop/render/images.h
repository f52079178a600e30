/* The pictures that levels name, decoded once. */
#pragma once

#include <dejeweled/level.h>

#include "render/raster.h"

typedef struct DjImages DjImages;
typedef struct DjImage DjImage;

DjImages *dj_images_new(void);
void dj_images_free(DjImages *images);
/* Call before each drawing. Files that have changed are then read again, and pictures that are
 * no longer used may be dropped. */
void dj_images_begin(DjImages *images);
/* NULL if it is missing, damaged or too large. Valid until dj_images_begin(). */
DjImage *dj_images_get(DjImages *images, const DjLevel *level, const char *asset);
/* Rises whenever a picture is read. */
guint dj_images_edition(const DjImages *images);

/* As dj_paint_cropped_image(), in user units. */
typedef struct {
    DjTransform place;
    DjBox crop;
    DjPath clip;
    double opacity;
    unsigned flags; /* DjStyleFlags */
} DjImageUse;

/* Without a raster, the picture keeps all its pixels. */
void dj_image_draw(DjImage *image, cairo_t *cr, DjRaster *raster, DjBox view, DjImageUse use);
