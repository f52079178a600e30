/* Inks the shapes of a list: by the rasteriser where it can, and otherwise as Cairo paths. */
#pragma once

#include <dejeweled/render.h>

#include "render/images.h"
#include "shapes/shape-list.h"

typedef struct {
    const DjShapeList *list;
    const DjLevel *level; /* For its pictures. May be NULL. */
    DjImages *images;
    GArray *bands; /* DjBand. Working memory, as is the next. */
    GByteArray *zeros;
    double glow;     /* From 0, for none, to 1. */
    bool vector;     /* Use only paths. */
    bool reflection; /* Leave out what has none: text, dashes and endless lines. */
} DjInking;

/* Inks the depths from `first` to `last`. The user units of `cr` are the list's pixels. */
void dj_ink(cairo_t *cr, const DjInking *inking, DjDepth first, DjDepth last);
/* The box of the clip, in user units. */
DjBox dj_cairo_clip_box(cairo_t *cr);
/* Out to whole units, which keeps the clip a plain rectangle of pixels at any whole scale. */
void dj_cairo_clip_to(cairo_t *cr, DjBox box);
