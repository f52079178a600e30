/* A painter hands each shape that a part names to whatever draws or measures it. */
#pragma once

#include <dejeweled/world.h>

typedef enum {
    DJ_SHAPE_LINE,    /* From `a` to `b`. */
    DJ_SHAPE_ENDLESS, /* Through `a` and `b`. */
    DJ_SHAPE_DISC,    /* Around `a`. */
    DJ_SHAPE_PATH,
    DJ_SHAPE_TEXT,  /* At `a`, aligned by `b`. The style's `pixels` is its height. */
    DJ_SHAPE_IMAGE, /* The asset `text`, where it lies inside `path`. */
    DJ_SHAPE_SHEET, /* Only as a mark: see sheets.h. It is shifted by `a`. */
} DjShapeKind;

typedef struct {
    DjShapeKind kind;
    const DjStyle *style;
    DjBox box; /* Finite, and without the stroke's width. */
    DjVec a, b;
    double radius;
    const DjPath *path;
    const char *text;
    const DjTransform *place;
} DjShape;

/* The first member of whatever takes the shapes. */
struct DjPainter {
    void (*take)(DjPainter *painter, const DjShape *shape);
    double pixel;
    bool design;
    struct DjSheets *sheets; /* NULL if nothing is kept. */
};

static inline unsigned dj_color_alpha(DjColor color)
{
    return color & 0xffU;
}

static inline double dj_clamp_unit(double value)
{
    return CLAMP(value, 0, 1);
}

/* Names the part's shapes. `covered` is for a particle that another part stands for. */
void dj_actor_paint(DjActor actor, DjPainter *painter, bool covered);
DjDepth dj_part_depth(const DjPart *part);

/* Metres to a pixel at which parts are measured when no camera says otherwise. */
#define DJ_USUAL_PIXEL 0.01

/* How far glow, and so a halo too, may reach beyond a stroke. */
#define DJ_GLOW_PIXELS 11.0

/* dj_actor_bounds(). `open_ended`, which may be NULL, is set if a shape may show any distance
 * beyond them: an endless line, or text, which grows in the world as the camera draws back. */
DjBox dj_actor_measure(DjActor actor, double pixel, bool *open_ended);
