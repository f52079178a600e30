/* Contacts of bodies. A manifold's two impulses are found together, so that a box lands level. One
 * friction row serves both points, since they lie on one tangent.
 *
 * A one-way sweep is not symmetric, so the loads that it carries are not conservative, and a large
 * stack flutters until it falls. The loads are therefore borne by a spring at each point and one
 * for friction, which all act before the sweep (warm starting, from the positions). The sweep is
 * left with what the springs miss: it stops approach and slip, which can only take energy.
 *
 * As in contacts.c, a chunk of blocks goes through several short loops. */
#include "solver/impacts.h"
#include "solver/lanes/manifold-geometry.h"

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
    Mask is_loaded;
    Floats damping;
    Floats own[2], shared, of_friction; /* The matrix's entries. */
} Jacobian;

/* What the two points' rows leave for friction's. */
typedef struct {
    const Manifold *manifold;
    Jacobian jacobian;
    Floats compliance, stiffness; /* Of the springs. */
    Floats added[2];              /* The impulses beyond the springs'. */
    Floats overlaps[2];           /* That those leave. */
    Floats load;                  /* Their sum with the springs'. */
} Normals;

/* An entry of the matrix, from the two rows' arms on each side. */
DJ_INLINE Floats coupling(const Jacobian *j, Floats a0, Floats b0, Floats a1, Floats b1)
{
    return j->inv_mass + j->inv_inertias[0] * a0 * b0 + j->inv_inertias[1] * a1 * b1;
}

DJ_INLINE void find_jacobian(const Manifold *manifold, Jacobian *j)
{
    const ManifoldBlock *block = manifold->block;
    int lane = manifold->lane;
    Floats span_along = dot(manifold->span, manifold->tangent);

    j->inv_mass = load(block->contact.inv_mass[0], lane) + load(block->contact.inv_mass[1], lane);
    EACH_UNROLLED(i, 0, 2) {
        j->inv_inertias[i] = load(block->turning.inv_inertia[i], lane);
        j->arms[0][i] = manifold->along[i] - span_along;
        j->arms[1][i] = manifold->along[i];
    }
    j->levers[0] = manifold->above - dot(manifold->span, normal_of(manifold->tangent));
    j->levers[1] = manifold->above;
    j->is_loaded = load(block->contact.normal_impulse, lane) > 0;
    j->damping = pick(j->is_loaded, splat(DAMPING), splat(1));
    EACH_UNROLLED(i, 0, 2)
        j->own[i] =
            coupling(j, j->arms[0][i], j->arms[0][i], j->arms[1][i], j->arms[1][i]) * REGULAR;
    j->shared = coupling(j, j->arms[0][0], j->arms[0][1], j->arms[1][0], j->arms[1][1]);
    j->of_friction =
        at_least(coupling(j, j->levers[0], j->levers[0], j->levers[1], j->levers[1]), TINY);
}

DJ_INLINE Wrench wrench_of(const Jacobian *j, Vecs tangent, const Floats *normals, Floats friction)
{
    Wrench wrench = {
        sub(scale(normal_of(tangent), normals[0] + normals[1]), scale(tangent, friction))};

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

DJ_INLINE void solve_normals(DjSolver *solver, Normals *normals)
{
    const Manifold *manifold = normals->manifold;
    const Jacobian *j = &normals->jacobian;

    find_jacobian(manifold, &normals->jacobian);
    normals->compliance = (j->own[0] + j->own[1] + j->of_friction) *
                          at_least(load(manifold->block->crowding, manifold->lane), 1) *
                          (1 / STIFFNESS);

    Floats stiffness = normals->stiffness = 1 / normals->compliance;
    Floats *added = normals->added;
    Floats springs[] = {load(manifold->block->springs[0], manifold->lane),
                        load(manifold->block->springs[1], manifold->lane)};
    const Floats *own = j->own;
    Floats shared = j->shared;
    Floats approaches[2], errors[2], totals[2];

    EACH_UNROLLED(i, 0, 2)
        approaches[i] = manifold->spins[0] * j->arms[0][i] - manifold->spins[1] * j->arms[1][i] -
                        dot(manifold->move, normal_of(manifold->tangent));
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
        normals->overlaps[i] =
            only(acts, at_least(manifold->overlaps[i] -
                                    only(~j->is_loaded, own[i] * added[i] + shared * added[1 - i]),
                                0));
    normals->load = totals[0] + totals[1];
}

/* Returns what the sweep adds to the springs, and sets those for the next substep. */
DJ_INLINE Wrench solve_friction(const Normals *normals)
{
    const Manifold *manifold = normals->manifold;
    const Jacobian *j = &normals->jacobian;
    ManifoldBlock *block = manifold->block;
    ContactBlock *contact = &block->contact;
    int lane = manifold->lane;
    Vecs tangent = manifold->tangent;
    Floats stiffness = normals->stiffness;
    Wrench pushed = wrench_of(j, tangent, normals->added, splat(0));
    Floats belt = load(block->belt, lane);
    Floats slip = dot(tangent, sub(manifold->shift, load_vecs(&contact->anchor, lane))) +
                  j->levers[0] * (manifold->angles[0] - load(block->anchor_angles[0], lane)) -
                  j->levers[1] * (manifold->angles[1] - load(block->anchor_angles[1], lane)) + belt;
    Floats sliding = dot(tangent, manifold->move) + j->levers[0] * manifold->spins[0] -
                     j->levers[1] * manifold->spins[1] + belt;
    Floats turned = j->levers[0] * pushed.spin_changes[0] - j->levers[1] * pushed.spin_changes[1];
    Floats inv_mass = j->of_friction;
    Floats spring = load(block->springs[2], lane);
    Floats limit = load(contact->friction, lane) * normals->load;
    Floats friction = clamp(((sliding + turned) / inv_mass + spring) * j->damping +
                                (slip - sliding) * stiffness * (1 - j->damping),
                            -limit, limit);
    Floats most_slip = limit * normals->compliance + only(is_near(manifold), splat(SLIP_NOISE));
    Floats held = clamp(slip + turned - (friction - spring) * inv_mass, -most_slip, most_slip);
    Floats springs[] = {normals->overlaps[0] * stiffness, normals->overlaps[1] * stiffness};
    Wrench wrench = wrench_of(j, tangent, normals->added, friction - spring);

    spring = clamp((held + only(j->is_loaded, (friction - spring) * inv_mass - turned)) * stiffness,
                   -limit, limit);
    store_springs(manifold, springs, spring, wrench_of(j, tangent, springs, spring));
    store_anchors(
        manifold,
        add(manifold->shift, sub(scale(wrench.impulse, j->inv_mass), scale(tangent, held))),
        manifold->angles[0] + wrench.spin_changes[0], manifold->angles[1] + wrench.spin_changes[1]);
    store(contact->normal_impulse, lane, normals->load);
    store(contact->friction_impulse, lane, friction);
    return wrench;
}

INLINE_IF_ROOM void push_apart(Motion *motions, const ManifoldBlock *block, int lane, Wrench wrench)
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

/* False if the lanes are all apart. It then stores what a response would have. */
DJ_INLINE bool needs_response(const Manifold *manifold)
{
    ContactBlock *contact = &manifold->block->contact;
    int lane = manifold->lane;

    store(manifold->block->overlap, lane, most(manifold->overlaps[0], manifold->overlaps[1]));
    if (any(manifold->outdated | manifold->fast | is_near(manifold) |
            is_sprung(manifold->block, lane)))
        return true;
    store_anchors(manifold, manifold->shift, manifold->angles[0], manifold->angles[1]);
    store(contact->normal_impulse, lane, splat(0));
    store(contact->friction_impulse, lane, splat(0));
    return false;
}

/* Backwards, so that the sweep begins with blocks that are in the cache. */
void WIDE(dj_warm_start)(DjSolver *solver, ContactGroup *group)
{
    for (int place = (group->count - 1) & -WIDTH; place >= 0; place -= WIDTH) {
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

    for (int place = 0; place < group->count;) {
        Manifold manifolds[CHUNK], *end = manifolds;
        Normals responses[CHUNK], *last = responses;

        for (; end < manifolds + CHUNK && place < group->count; place += WIDTH, end++) {
            end->block = (ManifoldBlock *)block_in_group(group, CONTACT_MANIFOLDS, place);
            end->lane = place % LANES;
            prefetch_ahead(end->block, sizeof *end->block);
            read_nodes(motions, end);
        }
        for (Manifold *manifold = manifolds; manifold < end; manifold++) {
            collide(manifold);
            last->manifold = manifold;
            last += needs_response(manifold);
        }
        for (Normals *normals = responses; normals < last; normals++)
            solve_normals(solver, normals);
        for (const Normals *normals = responses; normals < last; normals++)
            push_apart(motions, normals->manifold->block, normals->manifold->lane,
                       solve_friction(normals));
    }
}
