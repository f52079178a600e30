/* Contacts of bodies. The incident edge is clipped to the reference edge, where the present moves
 * would leave them, which gives two points with one normal. Their impulses are found together, so
 * that a box lands level. One friction row serves both, since they lie on one tangent.
 *
 * A one-way sweep is not symmetric, so the loads that it carries are not conservative, and a large
 * stack flutters until it falls. The loads are therefore borne by a spring at each point and one
 * for friction, which all act before the sweep (warm starting, from the positions). The sweep is
 * left with what the springs miss: it stops approach and slip, which can only take energy.
 *
 * Along the tangent t and the normal n, a point P of a node has the torque arms P x n = -t.P and
 * P x t = n.P. Side 0 has the incident edge, and is pushed along n. */
#include "solver/impacts.h"
#include "solver/lanes/gather.h"

/* Keeps the two points' matrix regular when they coincide. */
#define REGULAR 1.0001F

/* The three springs' stiffness is STIFFNESS over the sum of their inverse masses. The sweep takes
 * DAMPING of a loaded pair's speed. Any more of either could add energy among many neighbours. */
#define STIFFNESS 1.1F
#define DAMPING 0.45F

/* An impulse on side 0, and what it does to each side's spin. */
typedef struct {
    Vecs impulse;
    Floats spin_changes[2];
} Wrench;

typedef struct {
    Vecs tangent;
    Floats overlaps[2];
    Floats along[2];  /* t.P of each point, from node 1. */
    Floats above;     /* n.P, likewise. */
    Vecs span;        /* From node 1 to node 0. */
    Vecs shift, move; /* Of node 0 from node 1: since the frame began, and in this substep. */
    Floats spins[2], angles[2];
    Mask outdated, fast;
    Wrench wrench;
    int lane;
    ManifoldBlock *block;
} Manifold;

DJ_INLINE Vecs normal_of(Vecs tangent)
{
    return (Vecs){tangent.y, -tangent.x};
}

DJ_INLINE Vecs read_rotation(Motion *motions, Manifold *manifold, int side)
{
    Motions turning = gather(motions, manifold->block->turning.address[side] + manifold->lane);

    manifold->spins[side] = turning.move.x = flush_tiny(turning.move.x);
    manifold->angles[side] = turning.move.y + turning.move.x;
    return turn_slightly(turning.offset, turning.move.x);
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

DJ_INLINE void collide(Motion *motions, Manifold *manifold)
{
    const ManifoldBlock *block = manifold->block;
    const ContactBlock *contact = &block->contact;
    int lane = manifold->lane;
    Motions between =
        gather_between(motions, contact->address[1] + lane, contact->address[0] + lane);
    Vecs incident = read_rotation(motions, manifold, 0);
    Vecs reference = read_rotation(motions, manifold, 1);
    Vecs tangent = manifold->tangent = rotate(load_vecs(&block->tangent, lane), reference);
    Vecs corner = rotate(load_vecs(&block->corner, lane), reference);
    Floats length = load(block->length, lane);
    Floats along[2], heights[2], clipped[2];
    Floats strayed = {0};

    manifold->move = between.move;
    manifold->shift = add(between.offset, between.move);
    manifold->span = add(load_vecs(&contact->span, lane), manifold->shift);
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
    manifold->fast =
        squared_length(between.move) > at_least(load(block->squared_fast_move, lane), NEGLIGIBLE);
}

/* The lanes that are left to impacts.c, which also chooses new edges for outdated ones. */
DJ_INLINE Mask flag_lanes(DjSolver *solver, const Manifold *manifold, const Floats *approaches)
{
    const ContactBlock *contact = &manifold->block->contact;
    int lane = manifold->lane;
    Floats deepest = most(manifold->overlaps[0], manifold->overlaps[1]);
    Floats approach = pick(manifold->overlaps[0] == deepest, approaches[0], approaches[1]);
    Floats alarm = load(contact->alarm, lane);
    Mask arrives = (deepest > 0) & (load(manifold->block->bounce, lane) == 0) &
                   (approach > load(contact->impact_move, lane));
    Mask deferred = manifold->fast |
                    (least(deepest, most(approach, deepest * (1.0F / LOAD_ROOM))) > alarm) |
                    ((manifold->outdated | arrives) & (load(contact->normal_impulse, lane) == 0)) |
                    (arrives & (approach > LOAD_ROOM * solver->alarm));

    if (any(deferred | manifold->outdated))
        dj_impacts_flag_lanes(solver, contact->contact + lane,
                              bits_of(deferred | manifold->outdated));
    return deferred;
}

/* The linear complementarity problem of two points, whose matrix is (a b; b d). */
DJ_INLINE void solve_pair(Floats a, Floats b, Floats d, const Floats *overlaps, Floats *impulses)
{
    Floats first = d * overlaps[0] - b * overlaps[1];
    Floats second = a * overlaps[1] - b * overlaps[0];
    Mask both = (first > 0) & (second > 0);
    Mask only_first = (second <= 0) & ((first > 0) | (overlaps[0] > overlaps[1]));
    Floats inverse = 1 / at_least(pick(both, a * d - b * b, pick(only_first, a, d)), TINY);

    impulses[0] = pick(both, first, only(only_first, at_least(overlaps[0], 0))) * inverse;
    impulses[1] = pick(both, second, only(~only_first, at_least(overlaps[1], 0))) * inverse;
}

DJ_INLINE Mask is_near(const Manifold *manifold)
{
    return most(manifold->overlaps[0], manifold->overlaps[1]) >
           least(load(manifold->block->contact.alarm, manifold->lane), splat(-SLIP_NOISE));
}

DJ_INLINE void store_anchors(const Manifold *manifold, Vecs shift, Floats first, Floats second)
{
    store_vecs(&manifold->block->contact.anchor, manifold->lane, shift);
    store(manifold->block->anchor_angles[0], manifold->lane, first);
    store(manifold->block->anchor_angles[1], manifold->lane, second);
}

/* By side: the inverse inertias, and the torque arms of the two points and of friction. */
typedef struct {
    Floats inv_mass, inv_inertias[2];
    Floats arms[2][2], levers[2];
    Vecs tangent;
    Mask is_loaded;
    Floats damping;
    Floats own[2], shared, of_friction; /* The matrix's entries. */
} Jacobian;

/* An entry of the matrix, from the two rows' arms on each side. */
DJ_INLINE Floats coupling(const Jacobian *j, Floats a0, Floats b0, Floats a1, Floats b1)
{
    return j->inv_mass + j->inv_inertias[0] * a0 * b0 + j->inv_inertias[1] * a1 * b1;
}

DJ_INLINE Jacobian jacobian_of(const Manifold *manifold)
{
    const ManifoldBlock *block = manifold->block;
    int lane = manifold->lane;
    Floats span_along = dot(manifold->span, manifold->tangent);
    Mask is_loaded = load(block->contact.normal_impulse, lane) > 0;
    Jacobian j = {
        load(block->contact.inv_mass[0], lane) + load(block->contact.inv_mass[1], lane),
        {load(block->turning.inv_inertia[0], lane), load(block->turning.inv_inertia[1], lane)},
        {{manifold->along[0] - span_along, manifold->along[1] - span_along},
         {manifold->along[0], manifold->along[1]}},
        {manifold->above - dot(manifold->span, normal_of(manifold->tangent)), manifold->above},
        manifold->tangent,
        is_loaded,
        pick(is_loaded, splat(DAMPING), splat(1)),
    };

    EACH_UNROLLED(i, 0, 2)
        j.own[i] = coupling(&j, j.arms[0][i], j.arms[0][i], j.arms[1][i], j.arms[1][i]) * REGULAR;
    j.shared = coupling(&j, j.arms[0][0], j.arms[0][1], j.arms[1][0], j.arms[1][1]);
    j.of_friction =
        at_least(coupling(&j, j.levers[0], j.levers[0], j.levers[1], j.levers[1]), TINY);
    return j;
}

DJ_INLINE Wrench wrench_of(const Jacobian *j, const Floats *normals, Floats friction)
{
    Wrench wrench = {
        sub(scale(normal_of(j->tangent), normals[0] + normals[1]), scale(j->tangent, friction))};

    EACH_UNROLLED(side, 0, 2)
        wrench.spin_changes[side] = (side ? j->inv_inertias[1] : -j->inv_inertias[0]) *
                                    (j->arms[side][0] * normals[0] + j->arms[side][1] * normals[1] +
                                     j->levers[side] * friction);
    return wrench;
}

DJ_INLINE void store_springs(const Manifold *manifold, const Floats *normals, Floats friction,
                             Wrench wrench)
{
    ManifoldBlock *block = manifold->block;

    EACH_UNROLLED(i, 0, 2) {
        store(block->springs[i], manifold->lane, normals[i]);
        store(block->spring_spin_changes[i], manifold->lane, wrench.spin_changes[i]);
    }
    store(block->springs[2], manifold->lane, friction);
    store_vecs(&block->spring_impulse, manifold->lane, wrench.impulse);
}

/* Gives the normal impulses beyond the springs', and the overlaps that they leave. Returns their
 * sum with the springs'. */
DJ_INLINE Floats solve_normals(DjSolver *solver, const Manifold *manifold, const Jacobian *j,
                               Floats stiffness, Floats *added, Floats *overlaps)
{
    Floats springs[] = {load(manifold->block->springs[0], manifold->lane),
                        load(manifold->block->springs[1], manifold->lane)};
    const Floats *own = j->own;
    Floats shared = j->shared;
    Floats approaches[2], errors[2], totals[2];

    EACH_UNROLLED(i, 0, 2)
        approaches[i] = manifold->spins[0] * j->arms[0][i] - manifold->spins[1] * j->arms[1][i] -
                        dot(manifold->move, normal_of(j->tangent));
    EACH_UNROLLED(i, 0, 2) {
        Floats pressed[] = {at_least(manifold->overlaps[i] - approaches[i], 0),
                            at_least(manifold->overlaps[1 - i] - approaches[1 - i], 0)};

        errors[i] =
            (manifold->overlaps[i] - pressed[0] + own[i] * springs[i] + shared * springs[1 - i]) *
                j->damping +
            (own[i] * pressed[0] + shared * pressed[1]) * stiffness * (1 - j->damping);
    }
    EACH_UNROLLED(i, 0, 2)
        errors[i] +=
            only(~j->is_loaded & (manifold->overlaps[i] > 0) &
                     (approaches[i] > load(manifold->block->contact.impact_move, manifold->lane)),
                 approaches[i] * (1 + load(manifold->block->bounce, manifold->lane)) -
                     least(manifold->overlaps[i], approaches[i]));
    solve_pair(own[0], shared, own[1], errors, totals);

    Mask acts = ~flag_lanes(solver, manifold, approaches);

    EACH_UNROLLED(i, 0, 2)
        added[i] = (totals[i] = only(acts, totals[i])) - springs[i];
    EACH_UNROLLED(i, 0, 2)
        overlaps[i] =
            only(acts, at_least(manifold->overlaps[i] -
                                    only(~j->is_loaded, own[i] * added[i] + shared * added[1 - i]),
                                0));
    return totals[0] + totals[1];
}

DJ_INLINE void respond(DjSolver *solver, Manifold *manifold)
{
    ManifoldBlock *block = manifold->block;
    ContactBlock *contact = &block->contact;
    int lane = manifold->lane;
    Jacobian j = jacobian_of(manifold);
    Floats compliance = (j.own[0] + j.own[1] + j.of_friction) *
                        at_least(load(block->crowding, lane), 1) * (1 / STIFFNESS);
    Floats stiffness = 1 / compliance;
    Floats added[2], overlaps[2];
    Floats load_impulse = solve_normals(solver, manifold, &j, stiffness, added, overlaps);
    Wrench pushed = wrench_of(&j, added, splat(0));
    Floats belt = load(block->belt, lane);
    Floats slip = dot(j.tangent, sub(manifold->shift, load_vecs(&contact->anchor, lane))) +
                  j.levers[0] * (manifold->angles[0] - load(block->anchor_angles[0], lane)) -
                  j.levers[1] * (manifold->angles[1] - load(block->anchor_angles[1], lane)) + belt;
    Floats sliding = dot(j.tangent, manifold->move) + j.levers[0] * manifold->spins[0] -
                     j.levers[1] * manifold->spins[1] + belt;
    Floats turned = j.levers[0] * pushed.spin_changes[0] - j.levers[1] * pushed.spin_changes[1];
    Floats inv_mass = j.of_friction;
    Floats spring = load(block->springs[2], lane);
    Floats limit = load(contact->friction, lane) * load_impulse;
    Floats friction = clamp(((sliding + turned) / inv_mass + spring) * j.damping +
                                (slip - sliding) * stiffness * (1 - j.damping),
                            -limit, limit);
    Floats most_slip = limit * compliance + only(is_near(manifold), splat(SLIP_NOISE));
    Floats held = clamp(slip + turned - (friction - spring) * inv_mass, -most_slip, most_slip);
    Floats springs[] = {overlaps[0] * stiffness, overlaps[1] * stiffness};

    manifold->wrench = wrench_of(&j, added, friction - spring);
    spring = clamp((held + only(j.is_loaded, (friction - spring) * inv_mass - turned)) * stiffness,
                   -limit, limit);
    store_springs(manifold, springs, spring, wrench_of(&j, springs, spring));
    store_anchors(manifold,
                  add(manifold->shift,
                      sub(scale(manifold->wrench.impulse, j.inv_mass), scale(j.tangent, held))),
                  manifold->angles[0] + manifold->wrench.spin_changes[0],
                  manifold->angles[1] + manifold->wrench.spin_changes[1]);
    store(contact->normal_impulse, lane, load_impulse);
    store(contact->friction_impulse, lane, friction);
}

DJ_INLINE void push_apart(Motion *motions, const ManifoldBlock *block, int lane, Wrench wrench)
{
    EACH_UNROLLED(i, 0, 2) {
        Floats inv_mass = load(block->contact.inv_mass[i], lane);

        add_to_moves(motions, block->contact.address[i] + lane,
                     scale(wrench.impulse, i ? -inv_mass : inv_mass));
        add_to_moves(motions, block->turning.address[i] + lane,
                     (Vecs){wrench.spin_changes[i], {0}});
    }
}

DJ_INLINE Mask is_sprung(const ManifoldBlock *block, int lane)
{
    return load(block->springs[0], lane) + load(block->springs[1], lane) +
               magnitude(load(block->springs[2], lane)) >
           0;
}

/* False if the lanes are all apart. It then stores what respond() would have. */
DJ_INLINE bool needs_response(const Manifold *manifold)
{
    ContactBlock *contact = &manifold->block->contact;
    int lane = manifold->lane;

    if (any(manifold->outdated | manifold->fast | is_near(manifold) |
            is_sprung(manifold->block, lane)))
        return true;
    store_anchors(manifold, manifold->shift, manifold->angles[0], manifold->angles[1]);
    store(contact->normal_impulse, lane, splat(0));
    store(contact->friction_impulse, lane, splat(0));
    return false;
}

void WIDE(dj_warm_start)(DjSolver *solver, ContactGroup *group)
{
    for (int place = 0; place < group->count; place += WIDTH) {
        const ManifoldBlock *block =
            (ManifoldBlock *)block_in_group(group, CONTACT_MANIFOLDS, place);
        int lane = place % LANES;

        if (any(is_sprung(block, lane)))
            push_apart(solver->motions, block, lane,
                       (Wrench){load_vecs(&block->spring_impulse, lane),
                                {load(block->spring_spin_changes[0], lane),
                                 load(block->spring_spin_changes[1], lane)}});
    }
}

void WIDE(dj_solve_manifolds)(DjSolver *solver, ContactGroup *group)
{
    Motion *motions = solver->motions;

    for (int first = 0; first < group->count; first += CHUNK * WIDTH) {
        Manifold manifolds[CHUNK];
        Manifold *last = manifolds;
        int end = DJ_MIN(first + CHUNK * WIDTH, group->count);

        for (int place = first; place < end; place += WIDTH) {
            last->block = (ManifoldBlock *)block_in_group(group, CONTACT_MANIFOLDS, place);
            last->lane = place % LANES;
            prefetch_ahead(last->block, sizeof *last->block);
            collide(motions, last);
            last += needs_response(last);
        }
        for (Manifold *manifold = manifolds; manifold < last; manifold++)
            respond(solver, manifold);
        for (const Manifold *manifold = manifolds; manifold < last; manifold++)
            push_apart(motions, manifold->block, manifold->lane, manifold->wrench);
    }
}
