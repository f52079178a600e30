/* Shorthand for building a solver. */
#pragma once

#include <dejeweled/geometry.h>
#include <dejeweled/kernel.h>
#include <glib.h>

#include "solver/solver.h"

#define G 9.81

#define assert_near(value, expected, tolerance) \
    g_assert_cmpfloat_with_epsilon(value, expected, tolerance)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjSolver, dj_solver_free)

DJ_INLINE void measure_distance(const DjPose *pose, DjRow *row)
{
    row->value = dj_vecf_length(pose->at[1]) - pose->parameter[0];
}
DJ_KERNEL(rod_kernel, measure_distance, 2, 1, DJ_KERNEL_DISTANCE);

static inline DjSolver *solver_new(double gravity)
{
    return dj_solver_new(&(DjSolverDef){{0, -gravity}, 32, 0, true, {{-50, -50}, {50, 50}}});
}

/* A mass of 0 is fixed. */
static inline int add_disc(DjSolver *solver, double x, double y, double mass)
{
    return dj_solver_add_particle(
        solver,
        &(DjParticleDef){{x, y}, {0, 0}, mass, 0.05, 0.5, 0, .fixed = mass == 0, .solid = true});
}

static inline DjConstraintDef length_def(const DjKernel *kernel, double length)
{
    DjConstraintDef def = dj_constraint_def(kernel);

    def.parameters[0] = length;
    return def;
}

static inline int add_link(DjSolver *solver, DjConstraintDef def, int first, int second)
{
    return dj_solver_add_constraint(solver, &def, (int[]){first, second}, 2);
}

static inline void run(DjSolver *solver, double seconds)
{
    for (long frames = lround(seconds * DJ_FRAME_RATE); frames > 0; frames--)
        g_assert_true(dj_solver_step(solver));
}
