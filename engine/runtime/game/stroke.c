#include "game/stroke.h"

#include <dejeweled/polygon.h>

#define MOST_POINTS 1e4

/* The Ramer-Douglas-Peucker algorithm: keeps the point furthest from the chord, until all are
 * within the tolerance. */
DjPoints dj_points_simplify(const DjVec *path, int count, double tolerance)
{
    DjPoints corners = {0};
    DJ_AUTOFREE DjInts ends = {0};
    int from = 0;

    DJ_ARRAY_PUSH(corners) = path[0];
    DJ_ARRAY_PUSH(ends) = count - 1;
    while (ends.count > 0) {
        int to = ends.items[ends.count - 1], furthest = 0;
        double most = tolerance;

        for (int i = from + 1; i < to; i++) {
            double stray =
                dj_vec_distance(dj_segment_nearest(path[from], path[to], path[i]), path[i]);
            if (stray > most) {
                most = stray;
                furthest = i;
            }
        }
        if (furthest > 0) {
            DJ_ARRAY_PUSH(ends) = furthest;
        } else {
            DJ_ARRAY_PUSH(corners) = path[to];
            ends.count--;
            from = to;
        }
    }
    return corners;
}

double dj_points_length(const DjPoints *path)
{
    double length = 0;

    for (int i = 1; i < path->count; i++)
        length += dj_vec_distance(path->items[i - 1], path->items[i]);
    return length;
}

DjPoints dj_points_space_evenly(const DjPoints *path, int count)
{
    DjPoints points = {0};
    double spacing = dj_points_length(path) / (count - 1), walked = 0;

    DJ_ARRAY_PUSH(points) = path->items[0];
    for (int i = 1; i < path->count; i++) {
        DjVec from = path->items[i - 1], to = path->items[i];
        double step = dj_vec_distance(from, to);

        while (points.count < count - 1 && walked + step > points.count * spacing) {
            DjVec at = dj_vec_lerp(from, to, (points.count * spacing - walked) / step);
            DJ_ARRAY_PUSH(points) = at;
        }
        walked += step;
    }
    DJ_ARRAY_PUSH(points) = path->items[path->count - 1];
    return points;
}

/* A hand that closes a shape overshoots its start, or stops just short of it. This keeps the
 * longest loop, without the tails. */
static void trim_to_loop(DjPoints *corners, double gap)
{
    DjVec *at = corners->items;
    int first = 0, last = 0;

    for (int i = 1; i < corners->count; i++)
        for (int k = i + 1; k + 1 < corners->count; k++)
            if (k - i > last - first && dj_segments_cross(at[i - 1], at[i], at[k], at[k + 1])) {
                first = i;
                last = k;
            }
    if (2 * (last - first + 2) > corners->count && last > 0) {
        DjVec along = dj_vec_sub(at[last + 1], at[last]);
        double before = dj_vec_cross(along, dj_vec_sub(at[first - 1], at[last]));
        double after = dj_vec_cross(along, dj_vec_sub(at[first], at[last]));

        at[first - 1] = dj_vec_lerp(at[first - 1], at[first], before / (before - after));
        corners->count = last - first + 2;
        memmove(at, at + first - 1, corners->count * sizeof *at);
    }
    while (corners->count > 3 && dj_vec_distance(at[0], at[corners->count - 1]) < gap)
        corners->count--;
}

static DjPoints choose_corners(const DjPoints *path, int most, double gap, double tolerance)
{
    DjPoints corners = dj_points_simplify(path->items, path->count, tolerance);

    while (corners.count > DJ_MAX(most, 2)) {
        tolerance *= 1.5;
        free(corners.items);
        corners = dj_points_simplify(path->items, path->count, tolerance);
    }
    trim_to_loop(&corners, gap);
    return corners;
}

bool dj_stroke_makes_links(const DjPartType *type, const DjTool *tool)
{
    return type->max_particles == 2 || tool->gesture == DJ_GESTURE_CHAIN;
}

DjPoints dj_stroke_choose_points(const DjPartType *type, const DjTool *tool, const DjPoints *path,
                                 double spacing, double tolerance)
{
    int count = (int)dj_min(dj_points_length(path) / spacing, MOST_POINTS) + 2;

    if (tool->gesture == DJ_GESTURE_CHAIN)
        return dj_points_simplify(path->items, path->count, tolerance);
    if (tool->gesture == DJ_GESTURE_OUTLINE)
        return choose_corners(path, type->max_particles, spacing / 2, tolerance);
    if (!dj_stroke_makes_links(type, tool))
        count = DJ_CLAMP(count, type->min_particles, type->max_particles);
    return dj_points_space_evenly(path, count);
}
