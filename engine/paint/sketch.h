/* A sketch is the shapes that can show in one picture, as marks in the camera's pixels, sorted by
 * depth. Parts are asked once; the marks can then be counted, inked in several passes and
 * reflected. */
#pragma once

#include "paint/editing.h"
#include "paint/painter.h"

#define DJ_N_DEPTHS (DJ_DEPTH_FRONT - DJ_DEPTH_BACKDROP + 1)

typedef struct {
    DjShapeKind kind;
    unsigned flags; /* DjStyleFlags */
    DjColor stroke, fill, glow, core;
    double half_width; /* Of the stroke. */
    double glow_reach;
    DjBox box; /* With the stroke and the glow. */
    union {
        struct {
            DjVec a, b;    /* As in DjShape. An endless line's lie beyond the picture. */
            double radius; /* Or the height of text. */
        };
        struct {
            int first_verb, n_verbs, first_point;
            int place; /* An image's: three points, which are a DjTransform. */
        };
    };
    union {
        const char *text;
        cairo_surface_t *sheet;
    };
} DjMark;

typedef struct {
    DjPainter painter;
    GArray *layers[DJ_N_DEPTHS]; /* DjMark */
    GArray *verbs, *points;
    GStringChunk *texts;
    DjBox bounds;     /* Of all marks. */
    double glow_area; /* In square pixels, roughly. */

    /* How shapes are taken. dj_sketch_begin() sets these, and the caller may then change them. */
    DjCamera camera;
    DjBox view; /* In pixels. Shapes outside it are dropped. */
    DjDepth depth;
    DjLook look;
    DjColor look_color;
    DjColor ink;        /* Stands for DJ_INK. */
    DjColor load_color; /* Or 0. */
    double finesse;     /* Scales widths that are given in pixels, and glow. */
    bool simplifies;    /* Whether tiny shapes become dots or are left out. */
} DjSketch;

DjSketch *dj_sketch_new(void);
void dj_sketch_free(DjSketch *sketch);
/* Empties the sketch, keeping its memory. */
void dj_sketch_begin(DjSketch *sketch, const DjCamera *camera, unsigned flags);
void dj_sketch_add(DjSketch *sketch, const DjMark *mark);

static inline GArray *dj_sketch_layer(const DjSketch *sketch, DjDepth depth)
{
    return sketch->layers[depth - DJ_DEPTH_BACKDROP];
}

static inline DjBox dj_sketch_page(const DjSketch *sketch)
{
    return (DjBox){{0, 0}, {sketch->camera.width, sketch->camera.height}};
}

/* These last until the sketch next changes. */
DjPath dj_mark_path(const DjSketch *sketch, const DjMark *mark);
DjTransform dj_mark_place(const DjSketch *sketch, const DjMark *mark);
