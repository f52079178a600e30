/* Plane geometry in doubles. Free of GLib, and the same bits on every system. */
#pragma once

#include <dejeweled/base.h>

DJ_BEGIN_DECLS

static inline DjVec dj_vec(double x, double y)
{
    DjVec v = {x, y};
    return v;
}

static inline DjVec dj_vec_add(DjVec a, DjVec b)
{
    return dj_vec(a.x + b.x, a.y + b.y);
}

static inline DjVec dj_vec_sub(DjVec a, DjVec b)
{
    return dj_vec(a.x - b.x, a.y - b.y);
}

static inline DjVec dj_vec_scale(DjVec v, double factor)
{
    return dj_vec(v.x * factor, v.y * factor);
}

/* a + factor * b */
static inline DjVec dj_vec_add_scaled(DjVec a, DjVec b, double factor)
{
    return dj_vec(a.x + factor * b.x, a.y + factor * b.y);
}

static inline DjVec dj_vec_lerp(DjVec a, DjVec b, double fraction)
{
    return dj_vec_add_scaled(a, dj_vec_sub(b, a), fraction);
}

/* A quarter turn anticlockwise. */
static inline DjVec dj_vec_left(DjVec v)
{
    return dj_vec(-v.y, v.x);
}

static inline double dj_vec_dot(DjVec a, DjVec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double dj_vec_cross(DjVec a, DjVec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double dj_vec_length(DjVec v)
{
    return sqrt(dj_vec_dot(v, v));
}

static inline double dj_vec_distance(DjVec a, DjVec b)
{
    return dj_vec_length(dj_vec_sub(a, b));
}

/* The zero vector gives the x axis. */
static inline DjVec dj_vec_unit(DjVec v)
{
    double length = dj_vec_length(v);
    return length > 0 ? dj_vec(v.x / length, v.y / length) : dj_vec(1, 0);
}

/* Where the foot of `point` lies on the line through a and b: 0 at a, 1 at b. */
static inline double dj_line_fraction(DjVec a, DjVec b, DjVec point)
{
    DjVec along = dj_vec_sub(b, a);
    double squared = dj_vec_dot(along, along);
    return squared > 0 ? dj_vec_dot(dj_vec_sub(point, a), along) / squared : 0;
}

static inline DjVec dj_segment_nearest(DjVec a, DjVec b, DjVec point)
{
    double fraction = dj_line_fraction(a, b, point);
    return fraction <= 0 ? a : fraction >= 1 ? b : dj_vec_lerp(a, b, fraction);
}

static inline DjBox dj_box_empty(void)
{
    DjBox box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    return box;
}

static inline bool dj_box_is_empty(DjBox box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

static inline DjBox dj_box_union(DjBox a, DjBox b)
{
    DjBox box = {{a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
                 {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
    return box;
}

static inline DjBox dj_box_include(DjBox box, DjVec point)
{
    DjBox spot = {point, point};
    return dj_box_union(box, spot);
}

/* The box with these opposite corners, in either order. */
static inline DjBox dj_box(DjVec a, DjVec b)
{
    return dj_box_include(dj_box_include(dj_box_empty(), a), b);
}

static inline DjBox dj_box_grow(DjBox box, double margin)
{
    DjBox grown = {{box.min.x - margin, box.min.y - margin},
                   {box.max.x + margin, box.max.y + margin}};
    return grown;
}

static inline DjVec dj_box_centre(DjBox box)
{
    return dj_vec_lerp(box.min, box.max, 0.5);
}

static inline DjVec dj_box_size(DjBox box)
{
    return dj_vec_sub(box.max, box.min);
}

static inline bool dj_box_contains(DjBox box, DjVec point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y;
}

static inline bool dj_box_overlaps(DjBox a, DjBox b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/* Maps a direction, which the origin does not move. */
static inline DjVec dj_transform_vector(const DjTransform *map, DjVec v)
{
    return dj_vec_add_scaled(dj_vec_scale(map->x_axis, v.x), map->y_axis, v.y);
}

static inline DjVec dj_transform_point(const DjTransform *map, DjVec point)
{
    return dj_vec_add(dj_transform_vector(map, point), map->origin);
}

/* `second` after `first`. */
static inline DjTransform dj_transform_then(DjTransform first, DjTransform second)
{
    DjTransform map = {dj_transform_vector(&second, first.x_axis),
                       dj_transform_vector(&second, first.y_axis),
                       dj_transform_point(&second, first.origin)};
    return map;
}

static inline bool dj_transform_mirrors(const DjTransform *map)
{
    return dj_vec_cross(map->x_axis, map->y_axis) < 0;
}

static inline DjTransform dj_translation(DjVec offset)
{
    DjTransform map = {{1, 0}, {0, 1}, offset};
    return map;
}

/* The linear map with these axes that leaves `pivot` where it is. */
static inline DjTransform dj_transform_about(DjVec pivot, DjVec x_axis, DjVec y_axis)
{
    DjTransform map = {x_axis, y_axis, {0, 0}};
    map.origin = dj_vec_sub(pivot, dj_transform_vector(&map, pivot));
    return map;
}

DJ_END_DECLS
