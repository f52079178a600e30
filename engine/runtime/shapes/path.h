/* The geometry of paths, in any unit. */
#pragma once

#include <dejeweled/geometry.h>
#include <dejeweled/paint.h>

int dj_path_n_points(const DjPath *path);

/* Maps the unit square onto the box. */
static inline DjTransform dj_box_place(DjBox box)
{
    return (DjTransform){{box.max.x - box.min.x, 0}, {0, box.max.y - box.min.y}, box.min};
}

typedef struct {
    DjVec corners[4];
} DjQuad;

/* The outline of the unit square under `place`. It borrows `quad`. */
DjPath dj_quad_path(DjQuad *quad, const DjTransform *place);

typedef struct {
    DjVec points[14];
} DjCapsule;

/* The outline of all points within `radius` of a segment. It borrows `capsule`. */
DjPath dj_capsule_path(DjCapsule *capsule, DjVec a, DjVec b, double radius);

/* A cubic Bézier curve is four points. */
DjBox dj_curve_box(const DjVec curve[4]);
void dj_curve_split(const DjVec curve[4], DjVec first[4], DjVec second[4]);
/* How many curves keep an arc of this radius in pixels true to a twentieth of a pixel. */
int dj_arc_n_curves(double radius, double sweep);
void dj_arc_curve(DjVec centre, double radius, double start, double sweep, DjVec curve[4]);

/* Cuts a segment down to what lies in `box`. False if nothing does. */
bool dj_segment_clip(DjVec *a, DjVec *b, DjBox box);

typedef struct {
    void (*segment)(DjVec a, DjVec b, void *data);
    void *data;
    double tolerance;
    DjBox focus; /* Outside it, a curve may be as rough as its chord. */
    bool closes; /* Close each open stretch, as a fill does. */
} DjFlattener;

void dj_path_flatten(const DjPath *path, const DjFlattener *flattener);
