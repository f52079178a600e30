/* The geometry of a contact of bodies. The incident edge is clipped to the reference edge, where
 * the present moves would leave them, which gives two points with one normal.
 *
 * Along the tangent t and the normal n, a point P of a node has the torque arms P x n = -t.P and
 * P x t = n.P. Side 0 has the incident edge, and is pushed along n. */
#pragma once

#include "solver/lanes/gather.h"

typedef struct {
    Vecs rotations[2];
    Vecs tangent;
    Floats overlaps[2];
    Floats along[2];  /* t.P of each point, from node 1. */
    Floats above;     /* n.P, likewise. */
    Vecs span;        /* From node 1 to node 0. */
    Vecs shift, move; /* Of node 0 from node 1: since the frame began, and in this substep. */
    Floats spins[2], angles[2];
    Mask outdated, fast;
    int lane;
    ManifoldBlock *block;
} Manifold;

DJ_INLINE Vecs normal_of(Vecs tangent)
{
    return (Vecs){tangent.y, -tangent.x};
}

DJ_INLINE void read_nodes(Motion *motions, Manifold *manifold)
{
    const ManifoldBlock *block = manifold->block;
    const ContactBlock *contact = &block->contact;
    int lane = manifold->lane;
    Motions between =
        gather_between(motions, contact->address[1] + lane, contact->address[0] + lane);

    manifold->move = between.move;
    manifold->shift = add(between.offset, between.move);
    manifold->span = add(load_vecs(&contact->span, lane), manifold->shift);
    manifold->fast =
        squared_length(between.move) > at_least(load(block->squared_fast_move, lane), NEGLIGIBLE);
    EACH_UNROLLED(side, 0, 2) {
        Motions turning = gather(motions, block->turning.address[side] + lane);
        Floats spin = manifold->spins[side] = flush_tiny(turning.move.x);

        manifold->angles[side] = turning.move.y + spin;
        manifold->rotations[side] = turn_slightly(turning.offset, spin);
    }
}

/* A round shape beyond an end of the reference edge takes its normal from that end. `beyond` is
 * how far past it the centre lies, along the edge and above it. */
DJ_INLINE void go_round_corner(Manifold *manifold, Mask round, Vecs beyond, Vecs *corner,
                               Floats *along, Floats *height)
{
    Floats distance = root(at_least(dot(beyond, beyond), TINY));
    Vecs tangent = manifold->tangent;
    Vecs turned = scale(rotate(tangent, (Vecs){beyond.y, beyond.x}), 1 / distance);

    round &= distance > 1e-9F;
    *corner = add(*corner, scale(tangent, only(round, *along)));
    *along = only(~round, *along);
    *height = pick(round, distance, *height);
    manifold->tangent = (Vecs){pick(round, turned.x, tangent.x), pick(round, turned.y, tangent.y)};
}

DJ_INLINE void collide(Manifold *manifold)
{
    const ManifoldBlock *block = manifold->block;
    const ContactBlock *contact = &block->contact;
    int lane = manifold->lane;
    Vecs incident = manifold->rotations[0];
    Vecs reference = manifold->rotations[1];
    Vecs tangent = manifold->tangent = rotate(load_vecs(&block->tangent, lane), reference);
    Vecs corner = rotate(load_vecs(&block->corner, lane), reference);
    Floats length = load(block->length, lane);
    Floats along[2], heights[2], clipped[2];
    Floats strayed = {0};

    EACH_UNROLLED(i, 0, 2) {
        Vecs end =
            add(sub(manifold->span, corner), rotate(load_vecs(&block->ends[i], lane), incident));
        Vecs chosen_at = load_vecs(&block->chosen_at[i], lane);

        along[i] = dot(end, tangent);
        heights[i] = dot(end, normal_of(tangent));
        clipped[i] = clamp(along[i], splat(0), length);
        strayed = most(
            strayed, most(magnitude(along[i] - chosen_at.x), magnitude(heights[i] - chosen_at.y)));
    }

    /* The incident edge runs against the reference edge. */
    Floats slope = (heights[0] - heights[1]) / at_least(along[0] - along[1], 1e-9F);
    Mask is_round = load_mask(block->is_round, lane);
    Mask meets = (along[0] >= 0) & (along[1] <= length) & ~is_round;
    Mask round = is_round & ((clipped[0] != along[0]) | (length == 0));

    EACH_UNROLLED(i, 0, 2)
        heights[i] += (clipped[i] - along[i]) * slope;
    if (any(round))
        go_round_corner(manifold, round, (Vecs){along[0] - clipped[0], heights[0]}, &corner,
                        &clipped[0], &heights[0]);
    EACH_UNROLLED(i, 0, 2) {
        manifold->overlaps[i] = pick(i == 0 ? meets | is_round : meets,
                                     load(contact->rest_distance, lane) - heights[i], splat(-1e3F));
        manifold->along[i] = dot(corner, manifold->tangent) + clipped[i];
    }
    manifold->above = dot(corner, normal_of(manifold->tangent)) + load(block->radius, lane);
    manifold->outdated = strayed > load(block->leeway, lane);
}
