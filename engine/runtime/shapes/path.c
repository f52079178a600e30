#include "shapes/path.h"

#include <dejeweled/trig.h>

#define MOST_SPLITS 24

int dj_path_n_points(const DjPath *path)
{
    int count = 0;

    for (int i = 0; i < path->n_verbs; i++)
        count += path->verbs[i] == DJ_CURVE_TO ? 3 : path->verbs[i] != DJ_CLOSE;
    return count;
}

DjPath dj_quad_path(DjQuad *quad, const DjTransform *place)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_CLOSE};
    static const DjVec square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

    for (int i = 0; i < DJ_COUNT(square); i++)
        quad->corners[i] = dj_transform_point(place, square[i]);
    return (DjPath){verbs, DJ_COUNT(verbs), quad->corners};
}

DjPath dj_capsule_path(DjCapsule *capsule, DjVec a, DjVec b, double radius)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO,  DJ_CURVE_TO, DJ_CURVE_TO, DJ_LINE_TO,
                                   DJ_CURVE_TO, DJ_CURVE_TO, DJ_CLOSE};
    double start = dj_atan2(b.y - a.y, b.x - a.x) + DJ_PI / 2;

    for (int i = 0; i < 4; i++)
        dj_arc_curve(i < 2 ? a : b, radius, start + i * DJ_PI / 2, DJ_PI / 2,
                     &capsule->points[3 * i + i / 2]);
    return (DjPath){verbs, DJ_COUNT(verbs), capsule->points};
}

DjBox dj_curve_box(const DjVec curve[4])
{
    return dj_box_union(dj_box(curve[0], curve[1]), dj_box(curve[2], curve[3]));
}

void dj_curve_split(const DjVec curve[4], DjVec first[4], DjVec second[4])
{
    DjVec middle = dj_vec_lerp(curve[1], curve[2], 0.5);

    first[0] = curve[0];
    first[1] = dj_vec_lerp(curve[0], curve[1], 0.5);
    first[2] = dj_vec_lerp(first[1], middle, 0.5);
    second[3] = curve[3];
    second[2] = dj_vec_lerp(curve[2], curve[3], 0.5);
    second[1] = dj_vec_lerp(middle, second[2], 0.5);
    first[3] = second[0] = dj_vec_lerp(first[2], second[1], 0.5);
}

/* A curve over an angle t strays from its circle by about r t^6 / 55,000. */
int dj_arc_n_curves(double radius, double sweep)
{
    double most_angle = DJ_MIN(DJ_PI / 2, pow(0.05 * 55000 / fabs(radius), 1.0 / 6));
    return (int)DJ_CLAMP(ceil(fabs(sweep) / most_angle), 1, 1024);
}

void dj_arc_curve(DjVec centre, double radius, double start, double sweep, DjVec curve[4])
{
    DjVec from = {radius * cos(start), radius * sin(start)};
    DjVec to = {radius * cos(start + sweep), radius * sin(start + sweep)};
    double handle = 4.0 / 3 * tan(sweep / 4);

    curve[0] = dj_vec_add(centre, from);
    curve[3] = dj_vec_add(centre, to);
    curve[1] = dj_vec_add_scaled(curve[0], dj_vec_left(from), handle);
    curve[2] = dj_vec_add_scaled(curve[3], dj_vec_left(to), -handle);
}

/* Narrows the range of t for which start + t * step lies between `min` and `max`. */
static void clip_axis(double start, double step, double min, double max, double range[2])
{
    if (step == 0)
        return;
    range[0] = dj_max(range[0], ((step > 0 ? min : max) - start) / step);
    range[1] = dj_min(range[1], ((step > 0 ? max : min) - start) / step);
}

bool dj_segment_clip(DjVec *a, DjVec *b, DjBox box)
{
    if (dj_box_contains(box, *a) && dj_box_contains(box, *b))
        return true;
    if (!dj_box_overlaps(box, dj_box(*a, *b)))
        return false;

    DjVec start = *a, step = dj_vec_sub(*b, *a);
    double range[2] = {0, 1};

    clip_axis(start.x, step.x, box.min.x, box.max.x, range);
    clip_axis(start.y, step.y, box.min.y, box.max.y, range);
    *a = dj_vec_add_scaled(start, step, range[0]);
    *b = dj_vec_add_scaled(start, step, range[1]);
    /* Rounding can leave the ends of an enormous segment anywhere. */
    box = dj_box_grow(box, 1);
    return range[0] <= range[1] && dj_box_contains(box, *a) && dj_box_contains(box, *b);
}

/* A curve strays from its chord by at most 3/4 of its points' largest second difference. */
static bool is_flat(const DjVec curve[4], double tolerance)
{
    DjVec first = dj_vec_add_scaled(dj_vec_add(curve[0], curve[2]), curve[1], -2);
    DjVec second = dj_vec_add_scaled(dj_vec_add(curve[1], curve[3]), curve[2], -2);
    double limit = tolerance / 0.75;

    return DJ_MAX(dj_vec_dot(first, first), dj_vec_dot(second, second)) <= limit * limit;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_SPLITS bounds it.
static void flatten_curve(const DjVec curve[4], const DjFlattener *flattener, int splits)
{
    DjVec first[4], second[4];

    if (splits == MOST_SPLITS || is_flat(curve, flattener->tolerance) ||
        !dj_box_overlaps(dj_curve_box(curve), flattener->focus)) {
        flattener->segment(curve[0], curve[3], flattener->data);
        return;
    }
    dj_curve_split(curve, first, second);
    flatten_curve(first, flattener, splits + 1);
    flatten_curve(second, flattener, splits + 1);
}

void dj_path_flatten(const DjPath *path, const DjFlattener *flattener)
{
    const DjVec *next = path->points;
    DjVec start = *next, pen = *next;

    for (int i = 0; i < path->n_verbs; i++) {
        switch (path->verbs[i]) {
        case DJ_MOVE_TO:
            if (flattener->closes && i > 0)
                flattener->segment(pen, start, flattener->data);
            start = pen = *next++;
            break;
        case DJ_LINE_TO:
            flattener->segment(pen, *next, flattener->data);
            pen = *next++;
            break;
        case DJ_CURVE_TO:
            flatten_curve((DjVec[]){pen, next[0], next[1], next[2]}, flattener, 0);
            pen = next[2];
            next += 3;
            break;
        case DJ_CLOSE:
            flattener->segment(pen, start, flattener->data);
            pen = start;
            break;
        }
    }
    if (flattener->closes)
        flattener->segment(pen, start, flattener->data);
}
