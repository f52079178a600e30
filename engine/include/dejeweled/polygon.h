/* Closed outlines, given as their corners in order, either way round. Free of GLib, and the same
 * bits on every system. */
#pragma once

#include <dejeweled/geometry.h>

DJ_BEGIN_DECLS

/* Positive if the corners run anticlockwise. */
DJ_API double dj_polygon_area(const DjVec *corners, int count);
/* The centre of its area, or the first corner if it has none. */
DJ_API DjVec dj_polygon_centroid(const DjVec *corners, int count);
/* Whether two edges cross, or a corner comes within `tolerance` of an edge that it is not on. */
DJ_API bool dj_polygon_crosses_itself(const DjVec *corners, int count, double tolerance);
/* By the even-odd rule. A point on an edge may count either way. */
DJ_API bool dj_polygon_contains(const DjVec *corners, int count, DjVec point);
/* The point of its edges that is nearest to `point`. One corner is a point, and two a segment. */
DJ_API DjVec dj_polygon_nearest(const DjVec *corners, int count, DjVec point);
/* To that point; negative inside. */
DJ_API double dj_polygon_distance(const DjVec *corners, int count, DjVec point);

/* Whether each segment has an end on either side of the other. The boxes rule out two stretches of
 * one line, where rounding would choose the sides. */
static inline bool dj_segments_cross(DjVec a, DjVec b, DjVec c, DjVec d)
{
    DjVec first = dj_vec_sub(b, a), second = dj_vec_sub(d, c);

    return dj_box_overlaps(dj_box(a, b), dj_box(c, d)) &&
           dj_vec_cross(first, dj_vec_sub(c, a)) * dj_vec_cross(first, dj_vec_sub(d, a)) < 0 &&
           dj_vec_cross(second, dj_vec_sub(a, c)) * dj_vec_cross(second, dj_vec_sub(b, c)) < 0;
}

DJ_END_DECLS
