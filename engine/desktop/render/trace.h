/* Adds shapes of any size to Cairo's path. Cairo holds points in 24.8 fixed point and multiplies
 * them, so what lies far outside `view` is folded in towards it first. Inside `view`, which the
 * caller grows by half the width of any stroke, the result fills and strokes as the shape would. */
#pragma once

#include <cairo.h>
#include <dejeweled/geometry.h>
#include <dejeweled/paint.h>

#include "base/private.h"

void dj_trace_path(cairo_t *cr, DjBox view, const DjPath *path);
/* The outline of all points within `radius` of a segment. If a equals b, that is a circle. */
void dj_trace_capsule(cairo_t *cr, DjBox view, DjVec a, DjVec b, double radius);
DJ_PRIVATE void dj_set_color(cairo_t *cr, DjColor color);

static inline cairo_matrix_t dj_cairo_matrix(const DjTransform *map)
{
    return (cairo_matrix_t){map->x_axis.x, map->x_axis.y, map->y_axis.x,
                            map->y_axis.y, map->origin.x, map->origin.y};
}
