/* The look that a designer gives a part, over what its type paints. */
#pragma once

#include "shapes/painter.h"

/* Passes each of a part's shapes on to another painter, restyled. */
typedef struct {
    DjPainter painter;
    DjPainter *target;
    DjColor fill, outline; /* 0 for the type's own. */
    double outline_width;  /* INFINITY for the type's own. */
    double opacity;
    double load;         /* From 0 to 1, which is the part's strength; 0 if it is not shown. */
    bool may_be_tint;    /* The next shape is the first of a part that is on no particles. */
    bool has_own_load;   /* Its colour shows that, and not the shape list's. */
    const char *texture; /* Or NULL. */
    DjTransform texture_place;
} DjLookPainter;

/* The painter to give the part: `look`, or `target` if nothing would change. NULL if the part is
 * not to be seen. It is `opacity` times as opaque as it says. */
DjPainter *dj_look_painter_begin(DjLookPainter *look, DjActor actor, DjPainter *target,
                                 double opacity);

DjColor dj_color_mix(DjColor from, DjColor to, double fraction);
