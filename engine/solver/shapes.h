/* Which shapes collide with which. */
#pragma once

#include "solver/state.h"
#include "solver/sweep.h"

/* Fills in the indexes, the clusters and `any_bounce`. */
void dj_shapes_prepare(DjSolver *solver);
/* Whether they share a particle, or a constraint joins them. */
bool dj_shapes_linked(const DjSolver *solver, const Shape *a, const Shape *b);

static inline bool shapes_ignore(const DjSolver *solver, int first, int second)
{
    const Shape *a = shape_at(solver, first);
    const Shape *b = shape_at(solver, second);

    return (a->family > 0 && a->family == b->family) ||
           (a->cluster == b->cluster && dj_shapes_linked(solver, a, b));
}

static inline bool is_solid(const DjSolver *solver, int shape)
{
    return solver->solid[shape];
}

/* The widest solid shape that ends at the particle and collides with `other`, or -1. With an
 * `other` of -1, the widest solid one. */
static inline int widest_worn(const DjSolver *solver, int particle, int other)
{
    for (int i = solver->worn.starts[particle]; i < solver->worn.starts[particle + 1]; i++) {
        int shape = solver->worn.items[i];

        if (is_solid(solver, shape) && (other < 0 || !shapes_ignore(solver, shape, other)))
            return shape;
    }
    return -1;
}

/* Call when shapes that ignored each other may no longer do so, or the other way round. */
static inline void renew_contacts(DjSolver *solver)
{
    solver->run.contacts_stale = true;
    solver->run.may_be_crossed = true;
}

/* The distance that a contact keeps once any overlap that it began with has gone. */
static inline float full_reach(const DjSolver *solver, int first, int second)
{
    return dj_maxf((float)(shape_at(solver, first)->radius + shape_at(solver, second)->radius),
                   LEAST_REACH);
}

/* How a particle stands to a shape at the start of the substep. */
static inline Nearest nearest_now(const DjSolver *solver, int particle, int shape, double side)
{
    const Shape *other = shape_at(solver, shape);
    DjVec first = position_now(solver, other->ends[0]);

    return dj_nearest(dj_vec_sub(position_now(solver, particle), first),
                      dj_vec_sub(position_now(solver, other->ends[1]), first), side,
                      other->endless);
}
