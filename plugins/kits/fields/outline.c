/* The shapes of things, and how they overlap a box. */

#include "fields.h"

void outline_of(DjActor part, Outline *outline)
{
    outline->count = dj_actor_outline(part, outline->corners, &outline->radius);
    if (outline->count > 0)
        return;
    outline->count = DJ_MIN(dj_actor_n_particles(part), DJ_MAX_CORNERS);
    for (int i = 0; i < outline->count; i++)
        outline->corners[i] = dj_actor_position(part, i);
    if (dj_part_is_particle(dj_actor_part(part)))
        outline->radius = dj_actor_number(part, "radius");
}

void outline_move(Outline *outline, const DjTransform *map)
{
    for (int i = 0; i < outline->count; i++)
        outline->corners[i] = dj_transform_point(map, outline->corners[i]);
}

static DjVec clamped(DjVec point, DjBox box)
{
    return dj_vec(DJ_CLAMP(point.x, box.min.x, box.max.x), DJ_CLAMP(point.y, box.min.y, box.max.y));
}

bool outline_touches(const Outline *outline, DjBox box)
{
    const DjVec *corners = outline->corners;

    if (outline->count == 1)
        return dj_vec_distance(*corners, clamped(*corners, box)) <= outline->radius;
    for (int i = 0; i < outline->count; i++) {
        Interval inside =
            leg_time_in(corners[i], corners[(i + 1) % outline->count], (Interval){0, 1}, box);

        if (inside.from <= inside.to)
            return true;
    }
    return dj_polygon_contains(corners, outline->count, box.min);
}

/* The signed triangle from the origin to a and b. */
static void add_triangle(Overlap *sum, DjVec a, DjVec b)
{
    double area = dj_vec_cross(a, b) / 2;

    sum->area += area;
    sum->moment = dj_vec_add_scaled(sum->moment, dj_vec_add(a, b), area / 3);
}

/* The signed sector of a disc about the origin, between the directions of a and b. */
static void add_sector(Overlap *sum, DjVec a, DjVec b, double radius)
{
    DjVec chord = dj_vec_sub(dj_vec_unit(b), dj_vec_unit(a));

    sum->area += radius * radius * dj_angle_between(a, b) / 2;
    sum->moment = dj_vec_add_scaled(sum->moment, dj_vec_left(chord), -radius * radius * radius / 3);
}

/* The part of the triangle from the origin to a and b that lies in a disc about the origin: a
 * triangle where the edge is inside the circle, and a sector on either side of that. */
static void add_wedge(Overlap *sum, DjVec a, DjVec b, double radius)
{
    double middle = dj_line_fraction(a, b, dj_vec(0, 0));
    DjVec foot = dj_vec_lerp(a, b, middle);
    double half = sqrt(dj_max(radius * radius - dj_vec_dot(foot, foot), 0)) / dj_vec_distance(a, b);
    DjVec enters = middle - half <= 0 ? a : dj_vec_lerp(a, b, dj_min(middle - half, 1));
    DjVec leaves = middle + half >= 1 ? b : dj_vec_lerp(a, b, dj_max(middle + half, 0));

    add_sector(sum, a, enters, radius);
    add_triangle(sum, enters, leaves);
    add_sector(sum, leaves, b, radius);
}

static Overlap disc_overlap(DjVec centre, double radius, DjBox box)
{
    DjVec low = dj_vec_sub(box.min, centre), high = dj_vec_sub(box.max, centre);
    const DjVec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    Overlap sum = {0};

    if (dj_box_contains(dj_box_grow(box, -radius), centre))
        sum.area = DJ_PI * radius * radius;
    else if (dj_vec_distance(centre, clamped(centre, box)) < radius)
        for (int i = 0; i < 4; i++)
            add_wedge(&sum, corners[i], corners[i + 1], radius);
    sum.moment = dj_vec_add_scaled(sum.moment, centre, sum.area);
    return sum;
}

/* The least fraction beyond `after` at which a -> b crosses the line of a side of the box, or 1. */
static double next_crossing(DjVec a, DjVec b, DjBox box, double after)
{
    const double gaps[] = {box.min.x - a.x, box.max.x - a.x, box.min.y - a.y, box.max.y - a.y};
    double next = 1;

    for (int side = 0; side < 4; side++) {
        double span = side < 2 ? b.x - a.x : b.y - a.y;

        if (span != 0 && gaps[side] / span > after)
            next = dj_min(next, gaps[side] / span);
    }
    return next;
}

/* With each of its points moved to the nearest point of the box, an outline encloses just what it
 * had inside the box. It then bends only where it crosses the line of a side. */
static Overlap polygon_overlap(const DjVec *corners, int count, DjBox box)
{
    DjVec last = clamped(corners[0], box);
    Overlap sum = {0};

    for (int i = 0; i < count; i++) {
        DjVec a = corners[i], b = corners[(i + 1) % count];

        for (double along = 0; along < 1;) {
            along = next_crossing(a, b, box, along);

            DjVec point = clamped(dj_vec_lerp(a, b, along), box);
            add_triangle(&sum, last, point);
            last = point;
        }
    }
    return sum.area < 0 ? (Overlap){-sum.area, dj_vec_scale(sum.moment, -1)} : sum;
}

Overlap outline_overlap(const Outline *outline, DjBox box)
{
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        return (Overlap){0};
    return outline->count == 1 ? disc_overlap(outline->corners[0], outline->radius, box)
                               : polygon_overlap(outline->corners, outline->count, box);
}
