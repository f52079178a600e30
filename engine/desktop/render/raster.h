/* Draws round-ended bands straight into an image surface. Nearly all of a level is such bands:
 * strokes, discs, rings, glow and cores. Shading them by distance is many times faster than
 * scanning their outlines, and makes soft light cost no more than a hard edge. */
#pragma once

#include <cairo.h>
#include <dejeweled/geometry.h>
#include <dejeweled/paint.h>
#include <glib.h>

/* Covers the points whose distance from the segment differs from `ring` by less than `inner`, and
 * fades to nothing at `outer`. If the two are equal, the edge is sharp. In user units. */
typedef struct {
    DjVec a, b;
    double ring, inner, outer;
} DjBand;

/* Single precision would blur the edge of a band that reaches further than this many pixels. */
#define DJ_RASTER_MOST_REACH 2048

typedef struct {
    cairo_surface_t *surface;
    guint8 *pixels;
    ptrdiff_t stride;
    int left, top, right, bottom; /* The clip. Right and bottom lie outside it. */
    DjTransform to_pixels;
    double scale;
    GByteArray *zeros;
} DjRaster;

static inline DjBox dj_raster_box(const DjRaster *raster)
{
    return (DjBox){{raster->left, raster->top}, {raster->right, raster->bottom}};
}

static inline DjTransform dj_transform_invert(const DjTransform *map)
{
    double area = dj_vec_cross(map->x_axis, map->y_axis);
    DjTransform inverse = {{map->y_axis.y / area, -map->x_axis.y / area},
                           {-map->y_axis.x / area, map->x_axis.x / area}};

    inverse.origin = dj_vec_scale(dj_transform_vector(&inverse, map->origin), -1);
    return inverse;
}

/* False unless `cr` draws over an image surface, undistorted and through one rectangle. Cairo may
 * still be used until dj_raster_end(). `zeros` is working memory, best kept between calls. */
bool dj_raster_begin(DjRaster *raster, cairo_t *cr, GByteArray *zeros);
void dj_raster_end(DjRaster *raster);
void dj_raster_band(DjRaster *raster, const DjBand *band, DjColor color);
/* Where the bands overlap, the colour is still laid on only once. */
void dj_raster_union(DjRaster *raster, const DjBand *bands, int count, DjColor color);

/* Each is false, having drawn nothing, if the path is so large that Cairo would be faster. */
bool dj_raster_fill(DjRaster *raster, const DjPath *path, DjColor color);
/* `from_image` maps the image's pixels to user units. */
bool dj_raster_fill_image(DjRaster *raster, const DjPath *path, cairo_surface_t *image,
                          const DjTransform *from_image, double opacity, bool tiles);
