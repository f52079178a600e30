/* Reading nodes and sites. */
#pragma once

#include "solver/state.h"

/* Radians. A faster body could not be followed from one substep to the next. */
#define FASTEST_SPIN 0.5F

/* A smaller error or overlap at the start is rounding, in metres or radians. */
#define LEAST_EXCUSED 1e-6F

/* Unrolled even in a build for size, so that small arrays stay in registers. */
#define EACH_UNROLLED(i, first, end) \
    _Pragma("GCC unroll 4") for (int(i) = (first); (i) < (end); (i)++)

static inline int whole_blocks(int count)
{
    return (int)(((unsigned)count + LANES - 1) / LANES);
}

/* The nodes' Motions are padded to whole blocks. A block follows whose first Motion is for empty
 * lanes and whose second is for nodes that do not turn. The bodies' second Motions come last. */
static inline int empty_motion(const DjSolver *solver)
{
    return whole_blocks(solver->n_nodes) * LANES;
}

static inline int first_turning(const DjSolver *solver)
{
    return empty_motion(solver) + LANES;
}

static inline int count_motions(const DjSolver *solver)
{
    return first_turning(solver) + whole_blocks(solver->bodies.count) * LANES;
}

static inline MotionAddress empty_address(const DjSolver *solver)
{
    return address_of(empty_motion(solver));
}

/* For a member of an empty lane. Members that shared one would wait for each other's writes. */
static inline MotionAddress spare_address(const DjSolver *solver, int member)
{
    return address_of(empty_motion(solver) + 2 + member);
}

static inline MotionAddress unturned_address(const DjSolver *solver)
{
    return address_of(empty_motion(solver) + 1);
}

static inline bool is_body(const DjSolver *solver, int node)
{
    return node >= solver->n_plain;
}

/* The index of the Motion that holds a node's turning. */
static inline int turning_of(const DjSolver *solver, int node)
{
    return is_body(solver, node) ? first_turning(solver) + node - solver->n_plain
                                 : empty_motion(solver) + 1;
}

static inline float inv_inertia_of(const DjSolver *solver, int node)
{
    return is_body(solver, node) ? solver->bodies.items[node - solver->n_plain].inv_inertia : 0;
}

static inline float reach_of(const DjSolver *solver, int node)
{
    return is_body(solver, node) ? solver->bodies.items[node - solver->n_plain].reach : 0;
}

static inline float spin_of(const DjSolver *solver, int node)
{
    return solver->motions[turning_of(solver, node)].move.x;
}

static inline bool is_moving(const DjSolver *solver, int node)
{
    return solver->inv_masses[node] > 0;
}

static inline bool is_fixed(const DjSolver *solver, int node)
{
    return solver->nodes[node].inv_mass == 0;
}

static inline bool is_asleep(const DjSolver *solver, int node)
{
    return solver->node_states[node].next_asleep >= 0;
}

static inline bool has_stiff_constraints(const DjSolver *solver, int node)
{
    return solver->stiff_at.starts[node] < solver->stiff_at.starts[node + 1];
}

static inline double mass_of(const DjSolver *solver, int node)
{
    return is_fixed(solver, node) ? 0 : 1 / (double)solver->nodes[node].inv_mass;
}

static inline int node_of(const DjSolver *solver, int site)
{
    return site < solver->n_nodes ? site : solver->points.items[site - solver->n_nodes].node;
}

/* From a site's node to the site, as drawn. */
static inline DjVec drawn_arm(const DjSolver *solver, int site)
{
    return site < solver->n_nodes ? dj_vec(0, 0) : solver->points.items[site - solver->n_nodes].arm;
}

static inline DjVecF narrow(DjVec v)
{
    return dj_vecf((float)v.x, (float)v.y);
}

static inline DjVec widen(DjVecF v)
{
    return dj_vec(v.x, v.y);
}

/* `rotation` is a cosine and a sine. */
static inline DjVec rotated(DjVec v, DjVec rotation)
{
    return dj_vec(v.x * rotation.x - v.y * rotation.y, v.x * rotation.y + v.y * rotation.x);
}

static inline DjVec unrotated(DjVec v, DjVec rotation)
{
    return rotated(v, dj_vec(rotation.x, -rotation.y));
}

/* The cosine and sine of an angle of at most FASTEST_SPIN, from Taylor's series. */
static inline DjVec rotation_by_spin(double angle)
{
    double s = angle * angle;

    return dj_vec(1 - s * (1.0 / 2 - s * (1.0 / 24 - s * (1.0 / 720))),
                  angle * (1 - s * (1.0 / 6 - s * (1.0 / 120))));
}

/* These compile to one instruction, where fmin() and fmax() are calls. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

/* What gravity adds to a move in one substep. */
static inline DjVecF gravity_move(const DjSolver *solver)
{
    return narrow(dj_vec_scale(solver->def.gravity, solver->substep * solver->substep));
}

/* "Now" is the start of the substep. */
static inline DjVec position_now(const DjSolver *solver, int node)
{
    return dj_vec_add(solver->positions[node], widen(solver->motions[node].offset));
}

static inline DjVec rotation_now(const DjSolver *solver, int node)
{
    return widen(solver->motions[turning_of(solver, node)].offset);
}

static inline DjVec arm_now(const DjSolver *solver, int site)
{
    return rotated(drawn_arm(solver, site), rotation_now(solver, node_of(solver, site)));
}

static inline DjVec site_now(const DjSolver *solver, int site)
{
    return site < solver->n_nodes
               ? position_now(solver, site)
               : dj_vec_add(position_now(solver, node_of(solver, site)), arm_now(solver, site));
}

static inline DjVec site_move(const DjSolver *solver, int site)
{
    int node = node_of(solver, site);
    DjVec move = widen(solver->motions[node].move);

    return node == site
               ? move
               : dj_vec_add_scaled(move, dj_vec_left(arm_now(solver, site)), spin_of(solver, node));
}

/* The vector from one node to another at the start of the frame. For two on the same spot it is a
 * micrometre long, so that a force between them has a direction. */
static inline DjVec span_between(const DjSolver *solver, int from, int to)
{
    DjVec span = dj_vec_sub(solver->positions[to], solver->positions[from]);

    return span.x == 0 && span.y == 0 ? dj_vec(1e-6, 0) : span;
}

static inline const int *members_of(const DjSolver *solver, const Constraint *constraint)
{
    return solver->members.items + constraint->first_member;
}

static inline int member_node(const DjSolver *solver, const Constraint *constraint, int member)
{
    return node_of(solver, members_of(solver, constraint)[member]);
}

/* Asks for the node's assembly to be solved as a patch. */
static inline void stress_node(DjSolver *solver, int node)
{
    solver->node_states[node].is_stressed = solver->nodes[node].is_stressable;
}

/* The frame's first substep, which names it in a mark. */
static inline uint32_t frame_mark(const DjSolver *solver)
{
    return solver->now - (uint32_t)solver->substeps_done;
}

/* A mark that nothing has yet. */
static inline uint32_t new_visit(DjSolver *solver)
{
    return ++solver->visit;
}

static inline void fail_run(DjSolver *solver, DjSolverEventKind kind, int node)
{
    int particle = 0;

    while (particle < solver->n_particles - 1 && node_of(solver, solver->sites[particle]) != node)
        particle++;
    if (!solver->run.failed)
        DJ_ARRAY_PUSH(solver->events) = (DjSolverEvent){kind, particle};
    solver->run.failed = true;
}
