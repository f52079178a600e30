/* Contacts between a point and a disc or a segment.
 *
 * Each finds where the present moves would leave the pair, and pushes it apart along the normal
 * there. Friction then takes back the slip since the pair stuck, up to the coefficient times that
 * push. A pair that moves fast enough to pass through gets its normal from a sweep instead.
 *
 * A chunk of blocks goes through several short loops. A processor overlaps short loops far better
 * than one long one, and lanes that are all apart stop after the first. */
#include "solver/lanes/meeting.h"

/* A correction of this speed, in m/s, is an impact, which is over once they fall to the second.
 * One of this much of the reach is violent. */
#define IMPACT_SPEED 0.4
#define SETTLED_SPEED 0.1
#define VIOLENT_OVERLAP 0.2F

/* Slower impacts do not bounce, so that things settle: gravity's gain in so many frames, plus so
 * many m/s. */
#define BOUNCE_FRAMES 2
#define SLOWEST_BOUNCE 0.01

/* Its numbers fill every lane, so that short batches do not each pay to spread them. */
typedef struct {
    /* 1 if the last push is a standing load, so that only a rise above it is an impact; or 0. */
    Floats standing;
    Vecs fall;
    Floats slowest_bounce;
    Floats resting_push; /* A few substeps' fall: what a touch that is no impact needs. */
    Motion *motions;
    Pass pass;
    bool any_bounce;
} Setting;

typedef struct {
    Floats overlap;
    Mask violent;
} Worst;

/* How much further than its reach the pair should part. A bounce reflects the move at once, without
 * this substep's gravity, which is the exact reverse of the way in. Off the scenery the rebound
 * holds through later passes, so that a whole rigid body takes it up. Between two moving shapes it
 * does not, so that a row of balls hands it on. */
DJ_INLINE Floats bounce_lift(const Setting *setting, const Meeting *meeting, Vecs normal,
                             Floats weight, Floats overlap)
{
    ContactBlock *block = meeting->block;
    int lane = meeting->lane;
    Floats bounce = load(block->bounce, lane);
    Mask impact = (bounce > 0) & (overlap > setting->resting_push) &
                  (load(block->push, lane) * weight <= setting->resting_push);
    Floats held = setting->pass == PASS_REPEAT ? load(block->lift, lane) : splat(0);

    store(block->lift, lane, held);
    if (!any(impact))
        return held;

    Floats approach = -dot(normal, meeting->move);
    Floats fall = dot(normal, setting->fall);
    Mask point_moves = load(block->weight[0], lane) > 0;
    Mask other_moves = weight > load(block->weight[0], lane);
    Floats arrival = approach + only(point_moves, fall) - only(other_moves, fall);
    Floats lift = most(held, only(impact & (arrival > setting->slowest_bounce),
                                  approach + bounce * arrival - overlap));

    store(block->lift, lane, only(point_moves ^ other_moves, lift));
    return lift;
}

/* The weight that the contact feels. */
DJ_INLINE Floats weigh(const Meeting *meeting, BatchKind kind, Mask *stuck)
{
    Floats point = load(meeting->block->weight[0], meeting->lane);
    Floats first = load(meeting->block->weight[1], meeting->lane);

    if (kind == BATCH_DISCS)
        return point + first;

    Floats second = load(segments_of(meeting)->end_weight, meeting->lane);
    Floats rest = 1 - meeting->fraction;
    Floats weight = point + first * rest * rest + second * meeting->fraction * meeting->fraction;

    /* A fixed point can do nothing about a segment that it meets at a fixed end. */
    *stuck = weight <= (first + second) * 1e-4F;
    return weight;
}

DJ_INLINE void respond(const Setting *setting, Meeting *meeting, BatchKind kind, Worst *worst)
{
    ContactBlock *block = meeting->block;
    int lane = meeting->lane;
    Floats inverse = 1 / root(at_least(dot(meeting->away, meeting->away), TINY));
    Vecs normal = scale(meeting->away, inverse);
    Mask stuck = {0};
    Floats weight = weigh(meeting, kind, &stuck);
    Floats mass = 1 / at_least(weight, TINY);
    Floats reach = load(block->reach, lane);
    Floats overlap = only(~stuck, reach - dot(meeting->away, meeting->apart) * inverse);

    if (setting->any_bounce)
        overlap += bounce_lift(setting, meeting, normal, weight, overlap);
    overlap = at_least(overlap, 0);
    worst->overlap =
        most(overlap - load(block->push, lane) * weight * setting->standing, worst->overlap);
    worst->violent |= overlap > at_least(reach, LEAST_REACH) * VIOLENT_OVERLAP;

    Vecs tangent = left(normal);
    Floats grip = load(block->friction, lane) * overlap;
    Floats slip = dot(tangent, sub(meeting->shift, load_vecs(&block->anchor, lane)));
    Vecs held = scale(tangent, clamp(slip, -grip, grip));
    Floats push = overlap * mass;

    store_vecs(&block->anchor, lane, sub(meeting->shift, held));
    store(block->push, lane, setting->pass == PASS_FIRST ? push : push + load(block->push, lane));
    meeting->impulse = scale(sub(scale(normal, overlap), held), mass);
}

DJ_INLINE void push_apart(Motion *motions, const Meeting *meeting, BatchKind kind)
{
    const ContactBlock *block = meeting->block;
    int lane = meeting->lane;
    Floats first = -load(block->weight[1], lane);

    shove(motions, block->slot[0] + lane, scale(meeting->impulse, load(block->weight[0], lane)));
    if (kind == BATCH_SEGMENTS) {
        const SegmentBlock *segments = segments_of(meeting);
        Floats second = -load(segments->end_weight, lane);

        if (!any(first + second < 0))
            return;
        first *= 1 - meeting->fraction;
        shove(motions, segments->end_slot + lane,
              scale(meeting->impulse, second * meeting->fraction));
    }
    shove(motions, block->slot[1] + lane, scale(meeting->impulse, first));
}

/* Leaves lanes that are all apart as responding would have. */
DJ_INLINE void pass_by(const Setting *setting, const Meeting *meeting)
{
    store_vecs(&meeting->block->anchor, meeting->lane, meeting->shift);
    if (setting->pass == PASS_FIRST) {
        store(meeting->block->push, meeting->lane, splat(0));
        if (setting->any_bounce)
            store(meeting->block->lift, meeting->lane, splat(0));
    }
}

/* False if none of these lanes may touch. */
DJ_INLINE bool meet(const Setting *setting, DjSolver *solver, BatchKind kind, int block, int lane,
                    Meeting *meeting)
{
    Mask near =
        kind == BATCH_DISCS
            ? meet_discs(setting->motions, &solver->disc_blocks.items[block], lane, meeting)
            : meet_segments(setting->motions, &solver->segment_blocks.items[block], lane, meeting);

    if (setting->pass == PASS_REPEAT && setting->any_bounce)
        near |= load(meeting->block->lift, lane) > 0;
    return any(near);
}

DJ_INLINE void solve_chunk(const Setting *setting, DjSolver *solver, BatchKind kind, int first,
                           int end, Worst *worst)
{
    Meeting meetings[CHUNK * LANES / WIDTH];
    Meeting *last = meetings;

    for (int i = first; i < end; i++) {
        EACH_LANE(lane) {
            if (meet(setting, solver, kind, i, lane, last))
                last++;
            else
                pass_by(setting, last);
        }
    }
    for (Meeting *meeting = meetings; meeting < last; meeting++)
        respond(setting, meeting, kind, worst);
    for (const Meeting *meeting = meetings; meeting < last; meeting++)
        push_apart(setting->motions, meeting, kind);
}

static Setting setting_for(const DjSolver *solver, Pass pass)
{
    double h = solver->substep;
    double gravity = dj_vec_length(solver->def.gravity);
    DjVecF fall = substep_fall(solver);

    return (Setting){
        splat(pass == PASS_FIRST && !solver->run.mid_impact ? 1 : 0),
        {splat(fall.x), splat(fall.y)},
        splat((float)((gravity * BOUNCE_FRAMES * DJ_FRAME_TIME + SLOWEST_BOUNCE) * h)),
        splat((float)(4 * gravity * h * h) + 1e-7F),
        solver->motions,
        pass,
        solver->any_bounce,
    };
}

static Upset upset_of(const DjSolver *solver, Pass pass, Worst worst)
{
    double speed = pass == PASS_FIRST ? IMPACT_SPEED : SETTLED_SPEED;

    if (any(worst.violent))
        return UPSET_VIOLENT;
    return any(worst.overlap > (float)(speed * solver->substep)) ? UPSET_IMPACT : UPSET_NONE;
}

#if WIDTH == 1
Upset dj_solve_contacts_in_turn(DjSolver *solver, Pass pass, BatchKind kind, int block, int lane,
                                int count)
{
    Setting setting = setting_for(solver, pass);
    Worst worst = {{0}, {0}};

    for (int end = lane + count; lane < end; lane++) {
        Meeting meeting = {0};

        if (meet(&setting, solver, kind, block, lane, &meeting)) {
            respond(&setting, &meeting, kind, &worst);
            push_apart(setting.motions, &meeting, kind);
        } else {
            pass_by(&setting, &meeting);
        }
    }
    return upset_of(solver, pass, worst);
}
#endif

/* Lanes that share particles can still be passed by together, so long as none of them touches. */
DJ_INLINE Upset screen(const Setting *setting, DjSolver *solver, BatchKind kind, int index,
                       int lane)
{
    SegmentBlock *segments = solver->segment_blocks.items;
    Trail trail = kind == BATCH_SEGMENTS ? load_trail(&segments[index], lane) : (Trail){0};
    Meeting meeting;

    if (!meet(setting, solver, kind, index, lane, &meeting)) {
        pass_by(setting, &meeting);
        return UPSET_NONE;
    }
    if (kind == BATCH_SEGMENTS)
        store_trail(&segments[index], lane, trail);
    return dj_solve_contacts_in_turn(solver, setting->pass, kind, index, lane, WIDTH);
}

DJ_INLINE Upset solve_batch(const Setting *setting, DjSolver *solver, const Batch *batch,
                            BatchKind kind, Worst *worst)
{
    int end = batch->first + batch->count;
    Upset upset = UPSET_NONE;

    if (!batch->in_turn) {
        for (int first = batch->first; first < end; first += CHUNK)
            solve_chunk(setting, solver, kind, first, first + CHUNK < end ? first + CHUNK : end,
                        worst);
        return upset;
    }
    for (int i = batch->first; i < end; i++) {
        EACH_LANE(lane)
            upset |= screen(setting, solver, kind, i, lane);
    }
    return upset;
}

Upset WIDE(dj_solve_contacts)(DjSolver *solver, Pass pass)
{
    Setting setting = setting_for(solver, pass);
    Worst worst = {{0}, {0}};
    Upset upset = UPSET_NONE;

    ARRAY_EACH(batch, solver->contact_batches)
        upset |= batch->kind == BATCH_DISCS
                     ? solve_batch(&setting, solver, batch, BATCH_DISCS, &worst)
                     : solve_batch(&setting, solver, batch, BATCH_SEGMENTS, &worst);
    return upset | upset_of(solver, pass, worst);
}
