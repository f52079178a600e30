/* A spark flies straight from one surface to the next. Time is counted in frames.
 *
 * It never rests on a surface, where rounding would choose its side. It turns back an INSTANT
 * before a mirror, on the path that it has just come by, and it bends an INSTANT after a lens.
 * Surfaces take their turns by those times, so a mirror that meets a lens or another mirror leaves
 * no crack. */
#include "flight.h"

#define INSTANT 1e-6
#define HORIZON (1 + 2 * INSTANT)
/* A spark that is pinched between mirrors goes out, rather than through. */
#define MOST_STRIKES 64

typedef struct {
    const Surface *surface; /* NULL for none. */
    Crossing crossing;
    double turn; /* When the spark has to be dealt with. */
} Strike;

/* A part that is yet to be spawned, has broken or has left the bounds is not shown, so sparks must
 * not meet it. */
static bool is_present(DjActor self, int slot)
{
    DjActor part = dj_actor_in_slot(self, slot);

    return dj_actor_exists(part) && !dj_actor_is_broken(part) && !dj_actor_is_out_of_bounds(part);
}

/* A plate stops only the sparks that enter it, so that it can carry an emitter. */
static bool is_met(const Surface *surface, DjActor self, const Ray *ray, Crossing crossing)
{
    const Line *line = surface->line;

    if (!line->inside)
        return is_present(self, line->slot);

    DjVec closing = dj_vec_sub(ray->step, sweep_velocity(&surface->sweep, crossing));
    return line->inside * dj_vec_dot(closing, sweep_normal(&surface->sweep, crossing)) > 0 &&
           is_present(self, line->slot) && dj_actor_is_solid(dj_actor_in_slot(self, line->slot));
}

static void search(const Scenery *scenery, const BoxTree *tree, DjActor self, const Ray *ray,
                   double time, Strike *first)
{
    BoxWalk walk;

    box_walk_start(&walk, tree, dj_box(ray_point(ray, time), ray_point(ray, HORIZON + INSTANT)));
    for (int item; (item = box_walk_next(&walk)) >= 0;) {
        const Surface *surface = &scenery->surfaces[item];
        const Line *line = surface->line;
        /* A mirror along a plate's side takes its turn first. */
        double delay = line->inside                              ? 0
                       : line->absorbs || line->reflectance == 1 ? -INSTANT
                                                                 : INSTANT;
        Crossing crossing;
        if (find_crossing(&surface->sweep, ray, time, first->turn - delay, &crossing) &&
            is_met(surface, self, ray, crossing))
            *first = (Strike){surface, crossing, crossing.time + delay};
    }
}

/* The first portal that the ray is inside at some time from `from` to `to`, or NULL. */
static const Mouth *find_portal(const Scenery *scenery, DjActor self, const Ray *ray, double from,
                                double to)
{
    const Mouth *first = NULL;

    for (int i = 0; i < scenery->n_portals; i++) {
        const Mouth *portal = &scenery->portals[i];
        DjVec gap = dj_vec_sub(portal->centre, ray_point(ray, from));
        double outside = dj_vec_dot(gap, gap) - portal->radius * portal->radius;
        double nearing = dj_vec_dot(gap, ray->step);
        double square = nearing * nearing - dj_vec_dot(ray->step, ray->step) * outside;
        if (outside > 0 && (nearing <= 0 || square < 0))
            continue;
        double time = outside > 0 ? from + outside / (nearing + sqrt(square)) : from;
        if (time <= to && is_present(self, portal->slot)) {
            first = portal;
            to = time;
        }
    }
    return first;
}

/* Snell's law, at an unchanged speed: the part of `step` along the surface shrinks by `ratio`, the
 * far side's index over the near side's. False past the critical angle. */
static bool refract(DjVec *step, DjVec normal, double ratio)
{
    double across = dj_vec_dot(*step, normal);
    DjVec along = dj_vec_scale(dj_vec_add_scaled(*step, normal, -across), 1 / ratio);
    double square = dj_vec_dot(*step, *step) - dj_vec_dot(along, along);

    if (square <= 0)
        return false;
    *step = dj_vec_add_scaled(along, normal, copysign(sqrt(square), across));
    return true;
}

/* Turns the ray, as seen from the moving surface, and returns the time from which it goes on. */
static double deflect(Ray *ray, double time, const Strike *strike, DjActor self)
{
    const Line *line = strike->surface->line;
    DjVec normal = sweep_normal(&strike->surface->sweep, strike->crossing);
    double push = dj_vec_dot(sweep_velocity(&strike->surface->sweep, strike->crossing), normal);
    DjVec step = dj_vec_add_scaled(ray->step, normal, -push);
    double across = dj_vec_dot(step, normal);
    bool enters = line->reflectance == 0 ||
                  (line->reflectance < 1 && dj_actor_random(self) >= line->reflectance);

    if (enters && refract(&step, normal, across < 0 ? line->index_ratio : 1 / line->index_ratio)) {
        time = strike->crossing.time + INSTANT;
    } else {
        time = dj_max(time, dj_min(strike->crossing.time - INSTANT, 1));
        step = dj_vec_add_scaled(step, normal, -2 * across);
    }
    step = dj_vec_add_scaled(step, normal, push);
    *ray = (Ray){dj_vec_add_scaled(ray_point(ray, time), step, -time), step};
    return time;
}

static void feel_fields(Spark *spark, const Scenery *scenery, DjActor self)
{
    for (int i = 0; i < scenery->n_fields; i++) {
        const Field *field = &scenery->fields[i];
        DjVec gap = dj_vec_sub(spark->at, field->centre);
        if (dj_vec_dot(gap, gap) < field->radius * field->radius && is_present(self, field->slot))
            spark->velocity = field_bend(field, spark->at, spark->velocity);
    }
}

void spark_fly(Spark *spark, double time, const Scenery *scenery, DjActor self)
{
    feel_fields(spark, scenery, self);

    DjVec step = dj_vec_scale(spark->velocity, DJ_FRAME_TIME);
    Ray ray = {dj_vec_add_scaled(spark->at, step, -time), step};

    for (int strikes = 0; strikes < MOST_STRIKES; strikes++) {
        Strike strike = {.turn = HORIZON};
        search(scenery, &scenery->still, self, &ray, time, &strike);
        search(scenery, &scenery->moving, self, &ray, time, &strike);

        const Mouth *portal = find_portal(scenery, self, &ray, time, dj_min(strike.turn, 1));
        if (portal)
            portal_swallow(dj_actor_in_slot(self, portal->slot));
        if (portal || (strike.surface && strike.surface->line->absorbs))
            break;
        if (!strike.surface) {
            spark->at = ray_point(&ray, dj_max(time, 1));
            spark->frames_left--;
            return;
        }
        time = deflect(&ray, time, &strike, self);
        spark->velocity = dj_vec_scale(ray.step, DJ_FRAME_RATE);
    }
    spark->frames_left = 0;
}
