/* Casting a ray among a run's solid shapes. A disc is a capsule whose ends are one particle. */
#include "world/world-struct.h"

/* Of a side's length. Sides reach this far past their ends, so that no ray slips between two. */
#define SEAM 1e-12

/* The ray is origin + t step, for t from 0 to the `fraction` of the nearest hit so far. */
typedef struct {
    DjVec origin, step;
    DjActor target; /* Whose shape is being tried. */
    DjHit nearest;
} Ray;

static DjVec point_at(const Ray *ray, double t)
{
    return dj_vec_add_scaled(ray->origin, ray->step, t);
}

static void offer(Ray *ray, double t, DjVec normal)
{
    if (t <= 1 && t < ray->nearest.fraction)
        ray->nearest = (DjHit){ray->target, point_at(ray, t), normal, t};
}

/* The lesser root of |origin + t step - centre| = radius, in the form that does not cancel. */
static void try_circle(Ray *ray, DjVec centre, double radius)
{
    DjVec gap = dj_vec_sub(centre, ray->origin);
    double outside = dj_vec_dot(gap, gap) - radius * radius;
    double nearing = dj_vec_dot(gap, ray->step);
    double square = nearing * nearing - dj_vec_dot(ray->step, ray->step) * outside;

    if (nearing <= 0 || square <= 0)
        return;
    double t = outside / (nearing + sqrt(square));
    offer(ray, t, dj_vec_unit(dj_vec_sub(point_at(ray, t), centre)));
}

/* The flat side that lies `radius` to the left of a -> b. */
static void try_side(Ray *ray, DjVec a, DjVec b, double radius, bool is_endless)
{
    DjVec normal = dj_vec_left(dj_vec_unit(dj_vec_sub(b, a)));
    double height = dj_vec_dot(dj_vec_sub(ray->origin, a), normal) - radius;
    double fall = -dj_vec_dot(ray->step, normal);

    if (height <= 0 || fall <= 0)
        return;
    double along = dj_line_fraction(a, b, point_at(ray, height / fall));
    if (is_endless || (along >= -SEAM && along <= 1 + SEAM))
        offer(ray, height / fall, normal);
}

static void try_capsule(Ray *ray, DjVec a, DjVec b, double radius)
{
    if (dj_vec_distance(ray->origin, dj_segment_nearest(a, b, ray->origin)) <= radius)
        return;
    try_circle(ray, a, radius);
    if (a.x == b.x && a.y == b.y)
        return;
    try_circle(ray, b, radius);
    try_side(ray, a, b, radius, false);
    try_side(ray, b, a, radius, false);
}

static void try_disc(Ray *ray, DjActor particle)
{
    if (!dj_actor_exists(particle) || particle.stage->table->parts[particle.slot].is_replaced ||
        dj_actor_has_status(particle, DJ_STATUS_NOT_SOLID | DJ_STATUS_OUT))
        return;
    DjVec centre = dj_actor_position(particle, 0);
    ray->target = particle;
    try_capsule(ray, centre, centre, dj_actor_number(particle, "radius"));
}

static void try_plate(Ray *ray)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(ray->target, corners, &radius);
    bool is_clockwise = dj_polygon_area(corners, count) < 0;

    if (dj_polygon_distance(corners, count, ray->origin) <= radius)
        return;
    if (count == 1)
        try_circle(ray, corners[0], radius);
    for (int i = 0, before = count - 1; count > 1 && i < count; before = i++)
        try_side(ray, corners[is_clockwise ? before : i], corners[is_clockwise ? i : before], 0,
                 false);
}

static void try_collider(Ray *ray, DjActor part, const DjShapeOfCollider *capsule)
{
    DjActor first = dj_actor_in_slot(part, capsule->ends[0]);
    DjActor second = dj_actor_in_slot(part, capsule->ends[1]);

    if (!dj_actor_exists(part) || dj_actor_has_status(part, DJ_STATUS_NOT_SOLID) ||
        dj_actor_is_out_of_bounds(first) || dj_actor_is_out_of_bounds(second))
        return;
    DjVec a = dj_actor_position(first, 0), b = dj_actor_position(second, 0);
    ray->target = part;
    if (capsule->is_plate)
        try_plate(ray);
    else if (capsule->is_endless || capsule->is_one_way)
        try_side(ray, a, b, capsule->radius, capsule->is_endless);
    else
        try_capsule(ray, a, b, capsule->radius);
}

bool dj_actor_cast_ray(DjActor self, DjVec from, DjVec to, DjHit *hit)
{
    const DjPartTable *table = self.stage->table;
    Ray ray = {from, dj_vec_sub(to, from), .nearest.fraction = INFINITY};

    if (!dj_actor_is_running(self))
        return false;
    for (int i = 0; i < table->particles.count; i++)
        try_disc(&ray, dj_actor_in_slot(self, table->particles.items[i]));
    for (int i = 0; i < table->colliders.count; i++)
        try_collider(&ray, dj_actor_in_slot(self, table->colliders.items[i]),
                     &table->shapes.items[i]);
    if (isinf(ray.nearest.fraction))
        return false;
    *hit = ray.nearest;
    return true;
}
