/* Cuts a polygon into convex pieces. Each cut runs from a reflex corner along the bisector of its
 * angle, so pieces lie square to the surface, and none is a sliver along it. */
#include <string.h>

#include "solver/shapes.h"

/* The sine of the least turn that counts as a corner. */
#define LEAST_TURN 1e-7
/* A cut that ends within this share of an edge's end goes to that end. */
#define SNAP 1e-4

/* Each cut adds at most one corner to either piece, and takes at least one away. */
typedef struct {
    Corner corners[DJ_MAX_CORNERS + 2];
    int count;
} Polygon;

static DjVec corner_at(const Polygon *polygon, int index)
{
    return polygon->corners[(index + polygon->count) % polygon->count].at;
}

static DjVec edge_from(const Polygon *polygon, int index)
{
    return dj_vec_sub(corner_at(polygon, index + 1), corner_at(polygon, index));
}

static double turn_at(const Polygon *polygon, int index)
{
    return dj_vec_cross(dj_vec_unit(edge_from(polygon, index - 1)),
                        dj_vec_unit(edge_from(polygon, index)));
}

/* Drops corners that repeat the next, or lie on a straight edge. */
static void simplify(Polygon *polygon)
{
    for (int i = polygon->count - 1; i >= 0 && polygon->count > 3; i--) {
        Corner *corner = &polygon->corners[i];
        Corner *before = &polygon->corners[(i + polygon->count - 1) % polygon->count];

        if (dj_vec_length(edge_from(polygon, i)) > 1e-9) {
            if (dj_vec_length(edge_from(polygon, i - 1)) <= 1e-9 ||
                fabs(turn_at(polygon, i)) > LEAST_TURN)
                continue;
            before->is_internal &= corner->is_internal;
        }
        memmove(corner, corner + 1, (size_t)(--polygon->count - i) * sizeof *corner);
    }
}

static void add_hull(DjSolver *solver, Shape shape, const Polygon *polygon)
{
    DjVec middle = {0, 0};
    double size = polygon->count > 2 ? INFINITY : 0;
    double reach = 0;
    double nearest = INFINITY;

    for (int i = 0; i < polygon->count; i++) {
        middle = dj_vec_add_scaled(middle, corner_at(polygon, i), 1.0 / polygon->count);
        reach = greater(reach, dj_vec_length(corner_at(polygon, i)));
    }
    shape.first_corner = solver->corners.count;
    shape.n_corners = (int16_t)polygon->count;
    for (int i = 0; i < polygon->count; i++) {
        Corner corner = polygon->corners[i];

        corner.normal = dj_vec_scale(dj_vec_left(dj_vec_unit(edge_from(polygon, i))), -1);
        size = lesser(size, dj_vec_dot(corner.normal, dj_vec_sub(corner.at, middle)));
        nearest = lesser(nearest, dj_vec_dot(corner.normal, corner.at));
        DJ_ARRAY_PUSH(solver->corners) = corner;
    }
    shape.size = (float)(greater(size, 0) + shape.radius);
    shape.core_reach = (float)reach;
    shape.swell = (float)(reach - (nearest > 0 && polygon->count > 2 ? nearest : -reach));
    DJ_ARRAY_PUSH(solver->shapes) = shape;
}

/* The edge that the cut from a reflex corner ends on, or -1; and how far along it. */
static int find_cut(const Polygon *polygon, int reflex, double *fraction)
{
    DjVec from = corner_at(polygon, reflex);
    DjVec before = dj_vec_unit(edge_from(polygon, reflex - 1));
    DjVec after = dj_vec_unit(edge_from(polygon, reflex));
    DjVec inward = dj_vec_add(dj_vec_left(dj_vec_add(before, after)), dj_vec_sub(before, after));
    double nearest = INFINITY;
    int hit = -1;

    for (int i = reflex + 1; i < reflex + polygon->count - 1; i++) {
        DjVec gap = dj_vec_sub(corner_at(polygon, i), from);
        double facing = dj_vec_cross(inward, edge_from(polygon, i));
        double distance = dj_vec_cross(gap, edge_from(polygon, i)) / facing;
        double along = dj_vec_cross(gap, inward) / facing;

        if (facing > 0 && distance >= 0 && distance < nearest && along > -1e-9 &&
            along < 1 + 1e-9) {
            nearest = distance;
            hit = i;
            *fraction = along < SNAP ? 0 : along > 1 - SNAP ? 1 : along;
        }
    }
    return hit;
}

/* Leaves one side of the cut in `polygon`, and puts the other in `piece`. */
static void cut(Polygon *polygon, int reflex, int hit, double fraction, Polygon *piece)
{
    Polygon whole = *polygon;
    Corner end = whole.corners[hit % whole.count];

    end.at = dj_vec_add_scaled(end.at, edge_from(&whole, hit), fraction);
    piece->count = polygon->count = 0;
    for (int i = reflex; i <= hit; i++)
        piece->corners[piece->count++] = whole.corners[i % whole.count];
    piece->corners[piece->count++] = (Corner){end.at, .is_internal = true};
    polygon->corners[polygon->count++] = end;
    for (int i = hit + 1; i <= reflex + whole.count; i++)
        polygon->corners[polygon->count++] = whole.corners[i % whole.count];
    polygon->corners[polygon->count - 1].is_internal = true;
}

void dj_hulls_add(DjSolver *solver, Shape shape, const DjVec *outline, int count)
{
    DJ_AUTOFREE DJ_ARRAY(Polygon) waiting = {0};
    Polygon polygon;
    double area = 0;

    for (int i = 0; i < count; i++)
        area += dj_vec_cross(outline[i], outline[(i + 1) % count]);
    polygon.count = count;
    for (int i = 0; i < count; i++)
        polygon.corners[i] = (Corner){outline[count > 2 && area < 0 ? count - 1 - i : i]};
    /* A simple polygon needs fewer cuts than it has corners. */
    for (int cuts_left = 2 * count;;) {
        int reflex = 0;
        int hit = -1;
        double fraction = 0;

        simplify(&polygon);
        while (polygon.count > 3 && reflex < polygon.count &&
               turn_at(&polygon, reflex) >= -LEAST_TURN)
            reflex++;
        if (polygon.count > 3 && reflex < polygon.count && cuts_left-- > 0)
            hit = find_cut(&polygon, reflex, &fraction);
        if (hit >= 0) {
            cut(&polygon, reflex, hit, fraction, &DJ_ARRAY_PUSH(waiting));
            continue;
        }
        add_hull(solver, shape, &polygon);
        if (waiting.count == 0)
            return;
        polygon = waiting.items[--waiting.count];
    }
}
