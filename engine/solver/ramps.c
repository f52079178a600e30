#include <stdlib.h>

#include "solver/constraints.h"
#include "solver/kernel-probe.h"

enum { EASING_FRAMES = 15 };

/* A smaller error is rounding, in metres or radians. */
#define LEAST_EXCUSED 1e-5

static bool is_ramping(const ConstraintState *state)
{
    for (int i = 0; i < DJ_MAX_PARAMETERS; i++) {
        if (state->rates[i] != 0)
            return true;
    }
    return state->easing_frames > 0;
}

void dj_ramps_add(DjSolver *solver, int index)
{
    if (!solver->constraints.items[index].listed_as_ramp)
        ARRAY_PUSH(solver->ramps) = index;
    solver->constraints.items[index].listed_as_ramp = true;
}

static void measure_errors(const DjSolver *solver, int index, double *errors)
{
    const Constraint *constraint = &solver->constraints.items[index];
    const double *parameters = solver->constraint_states[index].parameters;
    const int *members = members_of(solver, constraint);

    if (is_link(constraint)) {
        errors[0] = dj_vec_length(span_between(solver, members[0], members[1])) - parameters[0];
        return;
    }

    DjVec *at = dj_allocate(constraint->n_members, sizeof *at);

    for (int i = 0; i < constraint->n_members; i++)
        at[i] = solver->positions[members[i]];
    dj_kernel_probe_values(constraint->def.kernel, at, constraint->n_members, parameters, errors);
    free(at);
}

/* The part of an error that the constraint would correct. */
static double violation(const DjConstraintDef *def, double error)
{
    if (error > def->play + LEAST_EXCUSED && def->max_force > 0)
        return error - def->play;
    if (error < -def->play - LEAST_EXCUSED && def->min_force < 0)
        return error + def->play;
    return 0;
}

void dj_ramps_ease_in(DjSolver *solver, int index)
{
    const DjConstraintDef *def = &solver->constraints.items[index].def;
    ConstraintState *state = &solver->constraint_states[index];
    double errors[DJ_KERNEL_MAX_ROWS] = {0};

    if (!is_firm(def))
        return;
    measure_errors(solver, index, errors);
    state->easing_frames = 0;
    for (int row = 0; row < DJ_KERNEL_MAX_ROWS; row++) {
        state->excused[row] = (float)violation(def, errors[row]);
        if (state->excused[row] != 0) {
            state->easing_frames = EASING_FRAMES;
            dj_ramps_add(solver, index);
        }
    }
}

double dj_ramps_excused(const ConstraintState *state, int row, double progress)
{
    double left = (state->easing_frames - progress) / EASING_FRAMES;

    /* This curve starts and ends at rest. */
    return state->easing_frames ? state->excused[row] * left * left * (3 - 2 * left) : 0;
}

void dj_ramps_find(DjSolver *solver)
{
    solver->ramps.count = 0;
    for (int i = 0; i < solver->constraints.count; i++) {
        solver->constraints.items[i].listed_as_ramp = false;
        if (is_ramping(&solver->constraint_states[i]))
            dj_ramps_add(solver, i);
    }
}

void dj_ramps_finish(DjSolver *solver)
{
    int kept = 0;

    ARRAY_EACH(index, solver->ramps) {
        ConstraintState *state = &solver->constraint_states[*index];

        for (int i = 0; i < DJ_MAX_PARAMETERS; i++) {
            state->parameters[i] += state->rates[i] * DJ_FRAME_TIME;
            state->rates[i] = 0;
        }
        state->easing_frames -= state->easing_frames > 0;
        dj_constraint_load(solver, *index, 0);
        solver->constraints.items[*index].listed_as_ramp = is_ramping(state);
        if (is_ramping(state))
            solver->ramps.items[kept++] = *index;
    }
    solver->ramps.count = kept;
}
