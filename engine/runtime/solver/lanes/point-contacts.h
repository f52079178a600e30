/* The geometry of a point against a disc or a segment: the other shape's nearest point, as the
 * present moves would leave them. */
#pragma once

#include "solver/lanes/gather.h"
#include "solver/sweep.h"

/* Allows for the rounding of a square root, so that a pair which fails the test cannot be
 * touching. */
#define NEAR_ENOUGH 1.001F

typedef struct {
    Vecs apart;      /* From the nearest point to the particle. */
    Vecs away;       /* Along the normal, of any length. */
    Floats fraction; /* Where the nearest point lies on a segment, 0 to 1. */
    /* The particle's motion relative to the nearest point: since the frame began, and in this
     * substep. */
    Vecs shift, move;
    Vecs impulse; /* On the point. */
    Mask near;    /* It may touch. */
    Mask fast;    /* It needs a time of impact. */
    int lane;
    ContactBlock *block;
} PointContact;

DJ_INLINE SegmentBlock *segments_of(const PointContact *contact)
{
    return (SegmentBlock *)contact->block;
}

/* A pair's positions and moves, relative to the disc or to the segment's first end. */
typedef struct {
    Vecs point, edge;
    Motions point_motion, edge_motion;
    Floats side;
} Trajectory;

/* Fills in all but the normal, for a nearest point at this fraction. */
DJ_INLINE void fill_contact(PointContact *contact, const Trajectory *trajectory, Floats fraction)
{
    Vecs shift =
        sub(trajectory->point_motion.offset, scale(trajectory->edge_motion.offset, fraction));

    contact->fraction = fraction;
    contact->move =
        sub(trajectory->point_motion.move, scale(trajectory->edge_motion.move, fraction));
    contact->apart = add(sub(trajectory->point, scale(trajectory->edge, fraction)), contact->move);
    contact->shift = add(shift, contact->move);
}

/* Whether a pair needs a time of impact. `travel` is its squared relative move. */
DJ_INLINE Mask is_fast(Floats travel, Floats rest_distance, Floats squared_distance)
{
    Floats squared = rest_distance * rest_distance;

    return (travel > squared * (SWEEP_SKIN * SWEEP_SKIN) + NEGLIGIBLE) &
           (squared_distance < 2 * (squared + travel));
}

DJ_INLINE Trajectory disc_trajectory(Motion *motions, const ContactBlock *block, int lane)
{
    Motions motion = gather_between(motions, block->address[1] + lane, block->address[0] + lane);

    return (Trajectory){add(load_vecs(&block->span, lane), motion.offset), .point_motion = motion};
}

DJ_INLINE Trajectory segment_trajectory(Motion *motions, const SegmentBlock *block, int lane)
{
    Trajectory trajectory = disc_trajectory(motions, &block->contact, lane);

    trajectory.edge_motion =
        gather_between(motions, block->contact.address[1] + lane, block->end_address + lane);
    trajectory.edge = add(load_vecs(&block->edge, lane), trajectory.edge_motion.offset);
    trajectory.point_motion.move = flush_vecs(trajectory.point_motion.move);
    trajectory.edge_motion.move = flush_vecs(trajectory.edge_motion.move);
    trajectory.side = load(block->side, lane);
    return trajectory;
}

DJ_INLINE void collide_discs(Motion *motions, ContactBlock *block, int lane, PointContact *contact)
{
    Trajectory trajectory = disc_trajectory(motions, block, lane);
    Vecs move = trajectory.point_motion.move;
    Vecs apart = add(trajectory.point, move);
    Floats squared = dot(apart, apart);
    Floats rest_distance = load(block->rest_distance, lane);
    Mask fast = is_fast(squared_length(move), rest_distance, squared);

    contact->block = block;
    contact->lane = lane;
    contact->apart = apart;
    contact->shift = add(trajectory.point_motion.offset, move);
    contact->move = move;
    contact->fast = fast;
    contact->near = fast | (squared < rest_distance * rest_distance * NEAR_ENOUGH);
}

/* The side on which the point belongs. It may change sides only by going round an end. One that
 * was forced through keeps its side, and so is pushed back. */
DJ_INLINE Floats track_side(SegmentBlock *block, int lane, const Trajectory *trajectory)
{
    Floats side = trajectory->side;
    Floats height = cross(trajectory->edge, trajectory->point);
    Mask across = (height * side < 0) & (load(block->overhang, lane) == 0);

    if (any(across)) {
        Vecs shift = sub(trajectory->point_motion.offset,
                         scale(trajectory->edge_motion.offset, load(block->fraction, lane)));
        Vecs travel = sub(shift, load_vecs(&block->last, lane));
        Floats rise = cross(trajectory->edge, travel);
        Floats along = dot(trajectory->edge, trajectory->point);
        Floats squared = dot(trajectory->edge, trajectory->edge);
        Floats crossing = along - dot(trajectory->edge, travel) * height / rise;
        Mask beyond = (along <= 0) | (along >= squared);
        Mask went_round = ((height - rise) * side >= 0) & ((crossing < 0) | (crossing > squared));

        side = pick(across & (beyond | went_round), -side, side);
        store(block->side, lane, side);
    }
    return side;
}

DJ_INLINE void collide_segments(Motion *motions, SegmentBlock *block, int lane,
                                PointContact *contact)
{
    Trajectory trajectory = segment_trajectory(motions, block, lane);
    Floats side = track_side(block, lane, &trajectory);
    Vecs edge = add(trajectory.edge, trajectory.edge_motion.move);
    Floats foot = dot(add(trajectory.point, trajectory.point_motion.move), edge) /
                  at_least(dot(edge, edge), TINY);
    Floats overhang = load(block->overhang, lane);
    Floats fraction = clamp(flush_tiny(foot), -overhang, 1 + overhang);
    Mask beside = (foot > -overhang) & (foot < 1 + overhang);
    Vecs square = scale(left(edge), side);
    Vecs far_move = sub(trajectory.point_motion.move, trajectory.edge_motion.move);
    Floats travel = most(squared_length(trajectory.point_motion.move), squared_length(far_move));

    contact->block = &block->contact;
    contact->lane = lane;
    fill_contact(contact, &trajectory, fraction);
    store(block->fraction, lane, fraction);
    store_vecs(&block->last, lane, sub(contact->shift, contact->move));

    Vecs apart = contact->apart;
    Floats squared = only(~(beside & (dot(square, apart) < 0)), squared_length(apart));
    Floats rest_distance = load(block->contact.rest_distance, lane);
    Mask fast = is_fast(travel, rest_distance, squared) & (overhang == 0);

    contact->away = (Vecs){pick(beside, square.x, apart.x), pick(beside, square.y, apart.y)};
    contact->fast = fast;
    contact->near = fast | (squared < rest_distance * rest_distance * NEAR_ENOUGH);
}
