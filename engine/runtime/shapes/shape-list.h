/* The inside of a shape list. Parts are asked once for their shapes, which can then be counted,
 * drawn in several passes and reflected. */
#pragma once

#include "shapes/measure.h"
#include "shapes/painter.h"

#define DJ_N_DEPTHS (DJ_DEPTH_FRONT - DJ_DEPTH_BACKDROP + 1)

/* A part that is painted after the others, since it is out of the usual order. */
typedef struct {
    int slot;
    int order, rank;
} DjLatePart;

typedef struct {
    const char *asset; /* In the list's text. */
    DjVec size;
} DjKnownPicture;

struct DjShapeList {
    DjPainter painter;
    DJ_ARRAY(DjShape) layers[DJ_N_DEPTHS];
    DJ_ARRAY(DjVerb) verbs;
    DJ_ARRAY(DjVec) points;
    DJ_ARRAY(DjText) text_blocks; /* Shapes point into these, so one that is in use never grows. */
    int n_full_text_blocks;
    DjKeeperFunc keeper;
    void *keeper_data;
    DJ_ARRAY(DjLatePart) late_parts;
    DJ_ARRAY(DjKnownPicture) known_pictures;

    DjBox bounds;     /* Of all shapes. */
    double glow_area; /* In square pixels, roughly. */
    bool is_of_run;   /* It holds a world or a frame, and not a level as drawn. */
    bool reflects;    /* It holds a whole scene, whose DJ_MIRROR lines are to reflect. */

    /* How shapes are taken. dj_shape_list_begin() sets these, and the caller may change them. */
    DjCamera camera;
    unsigned flags; /* DjRenderFlags */
    DjBox view;     /* In pixels. Shapes outside it are dropped. */
    DjDepth depth;
    DjLook look;
    DjColor look_color;
    DjColor ink;          /* Stands for DJ_INK. */
    DjColor load_color;   /* Or 0. */
    unsigned added_flags; /* DjStyleFlags that every shape gets. */
    double finesse;       /* Scales widths that are given in pixels, and glow. */
    bool simplifies;      /* Whether tiny shapes become dots or are left out. */
};

/* Adds these parts of a stage, or the whole scene if `slots` is NULL. */
void dj_shape_list_add_parts(DjShapeList *list, DjStage *stage, const int *slots, int count);

static inline DjBox dj_shape_list_page(const DjShapeList *list)
{
    return (DjBox){{0, 0}, {list->camera.width, list->camera.height}};
}

/* A reflection starts this faint, and fades out over this many pixels. */
#define DJ_REFLECTION_OPACITY 0.22

static inline double dj_reflection_depth(const DjCamera *camera)
{
    return dj_min(170, 3 * camera->scale);
}
