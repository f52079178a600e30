/* A painter hands each shape that a part names to whatever draws or measures it. */
#pragma once

#include <dejeweled/shapes.h>

#include "base/private.h"

/* A shape as a part names it, in metres. Its fields mean what a DjShape's do, except that text's
 * height is the style's `pixels`, and its anticlockwise angle is `radius`. */
typedef struct {
    DjShapeKind kind;
    const DjStyle *style;
    DjBox box; /* Finite, and without the stroke's width. */
    DjVec a, b;
    double radius;
    const DjPath *path;
    const char *text;
    const DjTransform *place;
    const DjBox *crop; /* NULL for all of the image. */
} DjPrimitive;

/* The first member of whatever takes the shapes. */
struct DjPainter {
    void (*take)(DjPainter *painter, const DjPrimitive *shape);
    double pixel;
    bool design;
    /* Stands in for the call of `paint` by dj_paint_kept(); or NULL. */
    void (*keep)(DjPainter *painter, DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor);
    DjShapeList *list; /* That the shapes end in; NULL if they are only measured. */
};

static inline unsigned dj_color_alpha(DjColor color)
{
    return color & 0xffU;
}

static inline double dj_clamp_unit(double value)
{
    return DJ_CLAMP(value, 0, 1);
}

/* Names the part's shapes. `covered` is for a particle that another part stands for. */
void dj_actor_paint(DjActor actor, DjPainter *painter, bool covered);
DJ_PRIVATE DjDepth dj_part_depth(const DjPart *part);

/* Parts are painted by `order`, then by `depth`, and a rider after the others. */
typedef struct {
    int order;
    DjDepth depth;
    bool rides; /* It then has its host's depth, and unless it sets one, its host's order. */
} DjStacking;

DJ_PRIVATE DjStacking dj_actor_stacking(DjActor actor);

/* The layer of a shape list that such a part goes into. */
static inline DjDepth dj_stacking_layer(DjStacking stacking)
{
    return stacking.order < 0   ? DJ_DEPTH_BACKDROP
           : stacking.order > 0 ? DJ_DEPTH_FRONT
                                : stacking.depth;
}

/* Metres to a pixel at which parts are measured when no camera says otherwise. */
#define DJ_USUAL_PIXEL 0.01

/* How far glow, and so a halo too, may reach beyond a stroke. */
#define DJ_GLOW_PIXELS 11.0

/* dj_actor_bounds(). `open_ended`, which may be NULL, is set if a shape may show any distance
 * beyond them: an endless line, or text, which grows in the world as the camera draws back. */
DJ_PRIVATE DjBox dj_actor_measure(DjActor actor, double pixel, bool *open_ended);
