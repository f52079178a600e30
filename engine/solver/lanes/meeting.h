/* The geometry of contacts: how each point will stand to the nearest part of the other shape. */
#pragma once

#include "solver/lanes/gather.h"
#include "solver/sweep.h"

/* Covers the rounding of a square root, so that a pair which is not near surely does not touch. */
#define NEAR_ENOUGH 1.001F

typedef struct {
    Vecs apart;      /* From that part to the point. */
    Vecs away;       /* Along the normal, of any length. */
    Floats fraction; /* How far along a segment that part lies. */
    /* The point's motion against that part: since the frame began, and in this substep. */
    Vecs shift, move;
    Vecs impulse; /* On the point. */
    int lane;
    ContactBlock *block;
} Meeting;

DJ_INLINE SegmentBlock *segments_of(const Meeting *meeting)
{
    return (SegmentBlock *)meeting->block;
}

/* A pair's start and moves, from the disc or from the segment's first end. */
typedef struct {
    Vecs point, edge;
    Motions point_motion, edge_motion;
    Floats side;
} Course;

/* Fills in all but the normal, for a meeting at this fraction. */
DJ_INLINE void meet_at(Meeting *meeting, const Course *course, Floats fraction)
{
    Vecs shift = sub(course->point_motion.offset, scale(course->edge_motion.offset, fraction));

    meeting->fraction = fraction;
    meeting->move = sub(course->point_motion.move, scale(course->edge_motion.move, fraction));
    meeting->apart = add(sub(course->point, scale(course->edge, fraction)), meeting->move);
    meeting->shift = add(shift, meeting->move);
}

/* Whether a pair that moves by the root of `travel` needs a sweep. */
DJ_INLINE Mask is_fast(Floats travel, Floats reach, Floats squared_distance)
{
    Floats squared = reach * reach;

    return (travel > squared * (SWEEP_SKIN * SWEEP_SKIN)) &
           (squared_distance < 2 * (squared + travel));
}

DJ_INLINE DjVec vector_in(Vecs v, int i)
{
    return dj_vec(v.x[i], v.y[i]);
}

DJ_INLINE Course disc_course(Motion *motions, const ContactBlock *block, int lane)
{
    Motions motion = gather_between(motions, block->slot[1] + lane, block->slot[0] + lane);

    return (Course){add(load_vecs(&block->span, lane), motion.offset), .point_motion = motion};
}

DJ_INLINE Course segment_course(Motion *motions, const SegmentBlock *block, int lane)
{
    Course course = disc_course(motions, &block->contact, lane);

    course.edge_motion =
        gather_between(motions, block->contact.slot[1] + lane, block->end_slot + lane);
    course.edge = add(load_vecs(&block->edge, lane), course.edge_motion.offset);
    course.side = load(block->side, lane);
    return course;
}

static __attribute__((noinline)) void sweep_lanes(Motion *motions, Meeting *meeting, BatchKind kind,
                                                  Mask fast)
{
    int lane = meeting->lane;
    Course course = kind == BATCH_DISCS ? disc_course(motions, meeting->block, lane)
                                        : segment_course(motions, segments_of(meeting), lane);
    Floats fraction = kind == BATCH_DISCS ? splat(0) : meeting->fraction;

    for (int i = 0; i < WIDTH; i++) {
        if (!fast[i])
            continue;

        Sweep sweep = {
            vector_in(course.point, i),
            vector_in(course.edge, i),
            vector_in(course.point_motion.move, i),
            vector_in(course.edge_motion.move, i),
            meeting->block->reach[lane + i],
            course.side[i],
        };
        double time;
        Nearest hit = dj_sweep(&sweep, &time);

        meeting->away.x[i] = (float)hit.normal.x;
        meeting->away.y[i] = (float)hit.normal.y;
        fraction[i] = (float)hit.fraction;
    }
    if (kind == BATCH_SEGMENTS)
        meet_at(meeting, &course, fraction);
}

/* This and meet_segments() return the lanes that may touch. */
DJ_INLINE Mask meet_discs(Motion *motions, ContactBlock *block, int lane, Meeting *meeting)
{
    Course course = disc_course(motions, block, lane);
    Vecs move = course.point_motion.move;
    Vecs apart = add(course.point, move);
    Floats squared = dot(apart, apart);
    Floats reach = load(block->reach, lane);
    Mask fast = is_fast(dot(move, move), reach, squared);

    meeting->block = block;
    meeting->lane = lane;
    meeting->apart = meeting->away = apart;
    meeting->shift = add(course.point_motion.offset, move);
    meeting->move = move;
    if (any(fast))
        sweep_lanes(motions, meeting, BATCH_DISCS, fast);
    return fast | (squared < reach * reach * NEAR_ENOUGH);
}

/* The side on which the point belongs. It may change sides only by going round an end. One that
 * was forced through keeps its side, and so is pushed back. */
DJ_INLINE Floats track_side(SegmentBlock *block, int lane, const Course *course)
{
    Floats side = course->side;
    Floats height = cross(course->edge, course->point);
    Mask across = (height * side < 0) & (load(block->overhang, lane) == 0);

    if (any(across)) {
        Vecs shift = sub(course->point_motion.offset,
                         scale(course->edge_motion.offset, load(block->fraction, lane)));
        Vecs travel = sub(shift, load_vecs(&block->last, lane));
        Floats rise = cross(course->edge, travel);
        Floats along = dot(course->edge, course->point);
        Floats squared = dot(course->edge, course->edge);
        Floats crossing = along - dot(course->edge, travel) * height / rise;
        Mask beyond = (along <= 0) | (along >= squared);
        Mask went_round = ((height - rise) * side >= 0) & ((crossing < 0) | (crossing > squared));

        side = pick(across & (beyond | went_round), -side, side);
        store(block->side, lane, side);
    }
    return side;
}

/* What meet_segments() changes in a block. */
typedef struct {
    Floats side, fraction;
    Vecs last;
} Trail;

DJ_INLINE Trail load_trail(const SegmentBlock *block, int lane)
{
    return (Trail){load(block->side, lane), load(block->fraction, lane),
                   load_vecs(&block->last, lane)};
}

DJ_INLINE void store_trail(SegmentBlock *block, int lane, Trail trail)
{
    store(block->side, lane, trail.side);
    store(block->fraction, lane, trail.fraction);
    store_vecs(&block->last, lane, trail.last);
}

DJ_INLINE Mask meet_segments(Motion *motions, SegmentBlock *block, int lane, Meeting *meeting)
{
    Course course = segment_course(motions, block, lane);
    Floats side = track_side(block, lane, &course);
    Vecs edge = add(course.edge, course.edge_motion.move);
    Floats foot =
        dot(add(course.point, course.point_motion.move), edge) / at_least(dot(edge, edge), TINY);
    Floats overhang = load(block->overhang, lane);
    Floats fraction = clamp(foot, -overhang, 1 + overhang);
    Mask beside = (foot > -overhang) & (foot < 1 + overhang);
    Vecs square = scale(left(edge), side);
    Vecs far_move = sub(course.point_motion.move, course.edge_motion.move);
    Floats travel =
        most(dot(course.point_motion.move, course.point_motion.move), dot(far_move, far_move));

    meeting->block = &block->contact;
    meeting->lane = lane;
    meet_at(meeting, &course, fraction);
    store(block->fraction, lane, fraction);
    store_vecs(&block->last, lane, sub(meeting->shift, meeting->move));

    Vecs apart = meeting->apart;
    Floats squared = only(~(beside & (dot(square, apart) < 0)), dot(apart, apart));
    Floats reach = load(block->contact.reach, lane);
    Mask fast = is_fast(travel, reach, squared) & (overhang == 0);

    meeting->away = (Vecs){pick(beside, square.x, apart.x), pick(beside, square.y, apart.y)};
    if (any(fast))
        sweep_lanes(motions, meeting, BATCH_SEGMENTS, fast);
    return fast | (squared < reach * reach * NEAR_ENOUGH);
}
