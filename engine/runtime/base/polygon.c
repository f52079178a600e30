#include <dejeweled/polygon.h>

/* The shoelace formula, over a fan of triangles from the first corner, so that it is as exact far
 * from the origin as near it. Gives twice the area, and six times its moment about that corner. */
static double sum_fan(const DjVec *corners, int count, DjVec *moment)
{
    double total = 0;

    *moment = dj_vec(0, 0);
    for (int i = 2; i < count; i++) {
        DjVec a = dj_vec_sub(corners[i - 1], corners[0]), b = dj_vec_sub(corners[i], corners[0]);

        total += dj_vec_cross(a, b);
        *moment = dj_vec_add_scaled(*moment, dj_vec_add(a, b), dj_vec_cross(a, b));
    }
    return total;
}

double dj_polygon_area(const DjVec *corners, int count)
{
    DjVec moment;

    return sum_fan(corners, count, &moment) / 2;
}

DjVec dj_polygon_centroid(const DjVec *corners, int count)
{
    DjVec moment;
    double total = sum_fan(corners, count, &moment);

    return total == 0 ? corners[0] : dj_vec_add_scaled(corners[0], moment, 1 / (3 * total));
}

/* Tries each edge against each corner and the edge that leaves it. Most lie far apart along x. */
bool dj_polygon_crosses_itself(const DjVec *corners, int count, double tolerance)
{
    for (int i = 0, before = count - 1; i < count; before = i++) {
        DjVec a = corners[before], b = corners[i];
        double left = DJ_MIN(a.x, b.x) - tolerance, right = DJ_MAX(a.x, b.x) + tolerance;

        for (int next = 0, k = count - 1; next < count; k = next++) {
            const DjVec *c = &corners[k], *d = &corners[next];

            if ((c->x < left && d->x < left) || (c->x > right && d->x > right) || k == i ||
                k == before)
                continue;
            if (dj_vec_distance(dj_segment_nearest(a, b, *c), *c) <= tolerance ||
                dj_segments_cross(a, b, *c, *d))
                return true;
        }
    }
    return false;
}

bool dj_polygon_contains(const DjVec *corners, int count, DjVec point)
{
    bool is_inside = false;

    for (int i = 0, before = count - 1; count > 2 && i < count; before = i++) {
        DjVec a = corners[before], b = corners[i];

        if ((a.y > point.y) != (b.y > point.y))
            is_inside ^= (dj_vec_cross(dj_vec_sub(b, a), dj_vec_sub(point, a)) > 0) == (b.y > a.y);
    }
    return is_inside;
}

DjVec dj_polygon_nearest(const DjVec *corners, int count, DjVec point)
{
    DjVec nearest = corners[0];
    double least = INFINITY;

    for (int i = 0, before = count - 1; i < count; before = i++) {
        DjVec foot = dj_segment_nearest(corners[before], corners[i], point);
        DjVec gap = dj_vec_sub(foot, point);

        if (dj_vec_dot(gap, gap) < least) {
            least = dj_vec_dot(gap, gap);
            nearest = foot;
        }
    }
    return nearest;
}

double dj_polygon_distance(const DjVec *corners, int count, DjVec point)
{
    double distance = dj_vec_distance(dj_polygon_nearest(corners, count, point), point);

    return dj_polygon_contains(corners, count, point) ? -distance : distance;
}
