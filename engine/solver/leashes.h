/* A leash is a circle in which a particle is expected to stay for a while. Only shapes whose
 * leashes let them meet are listed as contacts, and the list stands until a leash is outrun. */
#pragma once

#include "solver/shapes.h"

/* Chooses the leash margin from the shapes' sizes. */
void dj_leashes_prepare(DjSolver *solver);
/* Gives each particle a new one, around where it is heading. A tight one covers only its
 * present move. */
void dj_leashes_give(DjSolver *solver, bool tight);

/* These hold only during a search. */

static inline float leash_radius(const DjSolver *solver, int particle)
{
    return solver->ranges[particle].radius;
}

static inline DjVec leash_centre(const DjSolver *solver, int particle)
{
    return solver->ranges[particle].centre;
}

static inline DjVecF between_leashes(const DjSolver *solver, int from, int to)
{
    return narrow(dj_vec_sub(leash_centre(solver, to), leash_centre(solver, from)));
}

/* All that a disc of this radius at the particle can reach. */
static inline DjBox leash_box(const DjSolver *solver, int particle, double radius)
{
    DjVec centre = leash_centre(solver, particle);
    /* The last term covers the rounding of the corners to floats. */
    double margin = leash_radius(solver, particle) + radius + LEAST_REACH +
                    (fabs(centre.x) + fabs(centre.y)) * 2e-7;

    return dj_box_grow((DjBox){centre, centre}, margin);
}
