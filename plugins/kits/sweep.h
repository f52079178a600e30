/* The path that a particle or a body took through the last frame, for areas that it may have
 * crossed. */
#pragma once

#include <dejeweled/plugin.h>

#define PATH_GAP 0.01 /* Metres by which the two legs of a path may miss each other. */

typedef struct {
    DjVec position, velocity;
    uint64_t flight; /* Counts from 1, and changes when the place jumps. 0 while it is gone. */
} Motion;

/* Two straight legs, which meet at the fraction `turn` of the frame. */
typedef struct {
    DjVec start, corner, end;
    double turn;
} Path;

/* The places that say where a part is: a plate's centre of mass, or else each of its particles. */
static inline int n_places(DjActor part)
{
    return dj_actor_is_plate(part) ? 1 : dj_actor_n_particles(part);
}

static inline Motion motion_of(DjActor part, int index)
{
    uint64_t flight = 1ULL + dj_actor_n_jumps(dj_actor_particle(part, index));

    if (dj_actor_is_plate(part))
        return (Motion){dj_actor_centre(part), dj_actor_centre_velocity(part), flight};
    return (Motion){dj_actor_position(part, index), dj_actor_velocity(part, index), flight};
}

/* What has been removed or is yet to be spawned is in no area, nor is a released plate. */
static inline bool is_gone(DjActor subject)
{
    return !dj_actor_exists(subject) || (dj_actor_is_plate(subject) && dj_actor_is_broken(subject));
}

/* Gives the path since `last`, and stores the present motion there. It is a point at first, and
 * after the part has been spawned or moved. What is gone has the leg on which it went, and after
 * that a path through no area.
 *
 * A particle that bounced went on at its old velocity and came back at its new one. Its corner is
 * where those two lines are nearest at the same moment. If they do not meet within the frame, the
 * path is straight. Tracing back along the new velocity alone would lead behind what it struck. */
static inline Path follow_path(Motion *last, DjActor part, int index)
{
    Motion now = motion_of(part, index);

    if (is_gone(part)) {
        DjVec from = last->flight ? last->position : dj_vec(INFINITY, INFINITY);
        Path path = {from, from, last->flight ? now.position : from};

        last->flight = 0;
        return path;
    }

    Motion before = last->flight == now.flight ? *last : now;
    DjVec out = dj_vec_scale(before.velocity, DJ_FRAME_TIME);
    DjVec back = dj_vec_scale(now.velocity, DJ_FRAME_TIME);
    DjVec change = dj_vec_sub(out, back);
    DjVec gap = dj_vec_sub(dj_vec_sub(now.position, back), before.position);
    double square = dj_vec_dot(change, change);
    double turn = square > 0 ? dj_vec_dot(gap, change) / square : 0;

    *last = now;
    if (turn > 0 && turn < 1 && dj_vec_distance(gap, dj_vec_scale(change, turn)) <= PATH_GAP)
        return (Path){before.position, dj_vec_add_scaled(before.position, out, turn), now.position,
                      turn};
    return (Path){before.position, before.position, now.position, 0};
}

/* Fractions of the last frame. It is empty if `from` is greater than `to`. */
typedef struct {
    double from, to;
} Interval;

#define NEVER ((Interval){INFINITY, -INFINITY})

static inline Interval common_time(Interval a, Interval b)
{
    Interval both = {dj_max(a.from, b.from), dj_min(a.to, b.to)};

    return both.from <= both.to ? both : NEVER;
}

/* When a coordinate that goes from a to b `during` that time lies from min to max. */
static inline Interval time_between(double a, double b, Interval during, double min, double max)
{
    if (a == b)
        return a >= min && a <= max ? during : NEVER;

    double pace = (during.to - during.from) / (b - a);
    double enters = during.from + ((a < b ? min : max) - a) * pace;
    double leaves = during.from + ((a < b ? max : min) - a) * pace;
    return common_time(during, (Interval){enters, leaves});
}

static inline Interval leg_time_in(DjVec a, DjVec b, Interval during, DjBox box)
{
    return common_time(time_between(a.x, b.x, during, box.min.x, box.max.x),
                       time_between(a.y, b.y, during, box.min.y, box.max.y));
}

static inline Interval time_in(Path path, DjBox box)
{
    Interval first = leg_time_in(path.start, path.corner, (Interval){0, path.turn}, box);
    Interval second = leg_time_in(path.corner, path.end, (Interval){path.turn, 1}, box);

    return (Interval){dj_min(first.from, second.from), dj_max(first.to, second.to)};
}
