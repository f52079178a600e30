/* Contacts between a point and a disc or a segment.
 *
 * Each finds where the present moves would leave the pair, and pushes it apart along the normal
 * there. Friction then takes back the slip since the pair stuck, up to the coefficient times that
 * push. A pair that moves fast enough to pass through gets its normal from a sweep instead. */
#include "solver/lanes/gather.h"
#include "solver/sweep.h"

/* A correction of this speed, in m/s, is an impact. One of this much of the reach is violent. */
#define IMPACT_SPEED 0.4
#define VIOLENT_OVERLAP 0.2F

/* Slower impacts do not bounce, so that things settle: gravity's gain in two frames, or at least
 * the second figure, in m/s. */
#define BOUNCE_FRAMES 2
#define SLOWEST_BOUNCE 0.01

typedef struct {
    Motion *motions;
    Pass pass;
    bool any_bounce;
    DjVecF fall;
    float slowest_bounce;
    float resting_push; /* A few substeps' fall: what a touch that is no impact needs. */
} Setting;

typedef struct {
    Floats overlap;
    Mask violent;
} Worst;

/* How the point stands to the nearest part of the other shape. */
typedef struct {
    Vecs normal;
    Floats distance;
    Vecs shift,
        move; /* Of the point against that part: since the frame began, and in this substep. */
    Floats weight;
} Meeting;

/* How much further than its reach the pair should part. A bounce reflects the move at once, without
 * this substep's gravity, which is the exact reverse of the way in. Off the scenery the rebound
 * holds through later passes, so that a whole rigid body takes it up. Between two moving shapes it
 * does not, so that a row of balls hands it on. */
DJ_INLINE Floats bounce_lift(const Setting *setting, ContactBlock *block, int lane,
                             const Meeting *meeting, Floats overlap)
{
    Floats bounce = load(block->bounce, lane);
    Floats approach = -dot(meeting->normal, meeting->move);
    Floats fall = meeting->normal.x * setting->fall.x + meeting->normal.y * setting->fall.y;
    Floats own = load(block->weight[0], lane);
    Mask point_moves = own > 0;
    Mask other_moves = meeting->weight > own;
    Floats arrival = approach + only(point_moves, fall) - only(other_moves, fall);
    Mask impact = (bounce > 0) & (arrival > setting->slowest_bounce) &
                  (overlap > setting->resting_push) &
                  (load(block->push, lane) * meeting->weight <= setting->resting_push);
    Floats lift = only(impact, at_least(approach + bounce * arrival - overlap, 0));

    if (setting->pass == PASS_REPEAT)
        lift = most(lift, load(block->lift, lane));
    store(block->lift, lane, only(point_moves ^ other_moves, lift));
    return lift;
}

/* The impulse on the point. */
DJ_INLINE Vecs respond(const Setting *setting, ContactBlock *block, int lane,
                       const Meeting *meeting, Worst *worst)
{
    Floats reach = load(block->reach, lane);
    Floats overlap = reach - meeting->distance;

    if (setting->any_bounce)
        overlap += bounce_lift(setting, block, lane, meeting, overlap);
    overlap = at_least(overlap, 0);
    worst->overlap = most(overlap, worst->overlap);
    worst->violent |= overlap > at_least(reach, LEAST_REACH) * VIOLENT_OVERLAP;

    Vecs tangent = left(meeting->normal);
    Floats grip = load(block->friction, lane) * overlap;
    Floats slip = dot(tangent, sub(meeting->shift, load_vecs(&block->anchor, lane)));
    Vecs held = scale(tangent, clamp(slip, -grip, grip));
    Floats mass = 1 / at_least(meeting->weight, TINY);
    Floats push = overlap * mass;

    store_vecs(&block->anchor, lane, sub(meeting->shift, held));
    store(block->push, lane, setting->pass == PASS_FIRST ? push : push + load(block->push, lane));
    return scale(sub(scale(meeting->normal, overlap), held), mass);
}

/* Whether a pair that moves by the root of `travel` needs a sweep. */
DJ_INLINE Mask is_fast(Floats travel, Floats reach, Floats distance)
{
    Floats skin = reach * SWEEP_SKIN;
    Floats gap = at_least(distance - reach, 0);

    return (travel > skin * skin) & (travel > gap * gap);
}

typedef struct {
    Vecs point, edge, point_move, edge_move;
    Floats reach, side;
} Sweeps;

typedef struct {
    Vecs normal;
    Floats fraction;
} Nearests;

static __attribute__((noinline, cold)) Nearests sweep_lanes(Mask fast, Sweeps sweeps,
                                                            Nearests nearest)
{
    for (int i = 0; i < WIDTH; i++) {
        if (!fast[i])
            continue;

        Nearest hit = dj_sweep(&(Sweep){
            {sweeps.point.x[i], sweeps.point.y[i]},
            {sweeps.edge.x[i], sweeps.edge.y[i]},
            {sweeps.point_move.x[i], sweeps.point_move.y[i]},
            {sweeps.edge_move.x[i], sweeps.edge_move.y[i]},
            sweeps.reach[i],
            sweeps.side[i],
        });

        nearest.normal.x[i] = (float)hit.normal.x;
        nearest.normal.y[i] = (float)hit.normal.y;
        nearest.fraction[i] = (float)hit.fraction;
    }
    return nearest;
}

DJ_INLINE void solve_discs(const Setting *setting, ContactBlock *block, int lane, Worst *worst)
{
    Motions point = gather(setting->motions, block->slot[0] + lane);
    Motions disc = gather(setting->motions, block->slot[1] + lane);
    Floats point_weight = load(block->weight[0], lane);
    Floats disc_weight = load(block->weight[1], lane);
    Floats reach = load(block->reach, lane);
    Vecs move = sub(point.move, disc.move);
    Vecs shift = add(sub(point.offset, disc.offset), move);
    Vecs apart = add(load_vecs(&block->span, lane), shift);
    Floats distance = root(at_least(dot(apart, apart), TINY));
    Meeting meeting = {scale(apart, 1 / distance), distance, shift, move,
                       point_weight + disc_weight};
    Mask fast = is_fast(dot(move, move), reach, distance);

    if (any(fast)) {
        Sweeps sweeps = {.point = sub(apart, move), .point_move = move, .reach = reach};

        meeting.normal = sweep_lanes(fast, sweeps, (Nearests){meeting.normal}).normal;
        meeting.distance = pick(fast, dot(meeting.normal, apart), distance);
    }

    Vecs impulse = respond(setting, block, lane, &meeting, worst);

    nudge(setting->motions, block->slot[0] + lane, point, scale(impulse, point_weight));
    nudge(setting->motions, block->slot[1] + lane, disc, scale(impulse, -disc_weight));
}

/* The side on which the point belongs. It may change sides only by going round an end. One that
 * was forced through keeps its side, and so is pushed back. */
DJ_INLINE Floats track_side(SegmentBlock *block, int lane, const Sweeps *start, Vecs point_shift,
                            Vecs edge_shift)
{
    Floats side = load(block->side, lane);
    Floats height = cross(start->edge, start->point);
    Mask across = (height * side < 0) & (load(block->overhang, lane) == 0);

    if (any(across)) {
        Vecs shift = sub(point_shift, scale(edge_shift, load(block->fraction, lane)));
        Vecs travel = sub(shift, load_vecs(&block->last, lane));
        Floats rise = cross(start->edge, travel);
        Floats along = dot(start->edge, start->point);
        Floats squared = dot(start->edge, start->edge);
        Floats crossing = along - dot(start->edge, travel) * height / rise;
        Mask beyond = (along <= 0) | (along >= squared);
        Mask went_round = ((height - rise) * side >= 0) & ((crossing < 0) | (crossing > squared));

        side = pick(across & (beyond | went_round), -side, side);
        store(block->side, lane, side);
    }
    return side;
}

DJ_INLINE Nearests find_nearest(Vecs point, Vecs edge, Floats side, Floats overhang)
{
    Floats foot = dot(point, edge) / at_least(dot(edge, edge), TINY);
    Mask beside = (foot > -overhang) & (foot < 1 + overhang);
    Floats fraction = clamp(foot, -overhang, 1 + overhang);
    Vecs from_end = sub(point, scale(edge, fraction));
    Vecs square = scale(left(edge), side);
    Vecs away = {pick(beside, square.x, from_end.x), pick(beside, square.y, from_end.y)};

    return (Nearests){scale(away, 1 / root(at_least(dot(away, away), TINY))), fraction};
}

DJ_INLINE void solve_segments(const Setting *setting, SegmentBlock *block, int lane, Worst *worst)
{
    ContactBlock *contact = &block->contact;
    Motions point = gather(setting->motions, contact->slot[0] + lane);
    Motions first = gather(setting->motions, contact->slot[1] + lane);
    Motions second = gather(setting->motions, block->end_slot + lane);
    Vecs point_shift = sub(point.offset, first.offset);
    Vecs edge_shift = sub(second.offset, first.offset);
    Sweeps start = {
        add(load_vecs(&contact->span, lane), point_shift),
        add(load_vecs(&block->edge, lane), edge_shift),
        sub(point.move, first.move),
        sub(second.move, first.move),
        load(contact->reach, lane),
    };

    start.side = track_side(block, lane, &start, point_shift, edge_shift);

    Vecs at = add(start.point, start.point_move);
    Vecs edge = add(start.edge, start.edge_move);
    Floats overhang = load(block->overhang, lane);
    Nearests nearest = find_nearest(at, edge, start.side, overhang);
    Floats distance = dot(nearest.normal, sub(at, scale(edge, nearest.fraction)));
    Vecs far_move = sub(start.point_move, start.edge_move);
    Floats travel = most(dot(start.point_move, start.point_move), dot(far_move, far_move));
    Mask fast = is_fast(travel, start.reach, distance) & (overhang == 0);

    if (any(fast)) {
        nearest = sweep_lanes(fast, start, nearest);
        distance = dot(nearest.normal, sub(at, scale(edge, nearest.fraction)));
    }

    Floats fraction = nearest.fraction;
    Floats point_weight = load(contact->weight[0], lane);
    Floats first_share = load(contact->weight[1], lane) * (1 - fraction);
    Floats second_share = load(block->end_weight, lane) * fraction;
    Vecs shift = sub(point_shift, scale(edge_shift, fraction));
    Vecs move = sub(start.point_move, scale(start.edge_move, fraction));
    Meeting meeting = {
        nearest.normal,
        distance,
        add(shift, move),
        move,
        point_weight + first_share * (1 - fraction) + second_share * fraction,
    };
    /* A fixed point can do nothing about a segment that it meets at a fixed end. */
    Mask stuck =
        meeting.weight <= (load(contact->weight[1], lane) + load(block->end_weight, lane)) * 1e-4F;

    meeting.distance = pick(stuck, splat(INFINITY), distance);

    Vecs impulse = respond(setting, contact, lane, &meeting, worst);

    store(block->fraction, lane, fraction);
    store_vecs(&block->last, lane, shift);
    if (any(load(contact->push, lane) > 0)) {
        nudge(setting->motions, contact->slot[0] + lane, point, scale(impulse, point_weight));
        nudge(setting->motions, contact->slot[1] + lane, first, scale(impulse, -first_share));
        nudge(setting->motions, block->end_slot + lane, second, scale(impulse, -second_share));
    }
}

Upset WIDE(dj_solve_contacts)(DjSolver *solver, const Batch *batch, Pass pass)
{
    double h = solver->substep;
    Setting setting = {solver->motions, pass, solver->any_bounce};
    int count = batch->count;
    Worst worst = {{0}, {0}};

    if (setting.any_bounce) {
        double gravity = dj_vec_length(solver->def.gravity);

        setting.fall = narrow(dj_vec_scale(solver->def.gravity, h * h));
        setting.slowest_bounce =
            (float)((gravity * BOUNCE_FRAMES * DJ_FRAME_TIME + SLOWEST_BOUNCE) * h);
        setting.resting_push = (float)(4 * gravity * h * h) + 1e-7F;
    }
    if (batch->kind == BATCH_DISCS) {
        ContactBlock *blocks = solver->disc_blocks.items + batch->first;

        for (int i = 0; i < count; i++) {
            EACH_LANE(lane)
                solve_discs(&setting, &blocks[i], lane, &worst);
        }
    } else {
        SegmentBlock *blocks = solver->segment_blocks.items + batch->first;

        for (int i = 0; i < count; i++) {
            EACH_LANE(lane)
                solve_segments(&setting, &blocks[i], lane, &worst);
        }
    }
    return any(worst.violent)                               ? UPSET_VIOLENT
           : any(worst.overlap > (float)(IMPACT_SPEED * h)) ? UPSET_IMPACT
                                                            : UPSET_NONE;
}
