#include "solver/constraints.h"
#include "solver/rows.h"

/* In radians or metres: until it has given so much, a constraint that held has not begun to slip. A
 * load that chatters may pass the limit for a substep now and then, and would otherwise creep. */
#define PRESLIDING 1e-4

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
        DJ_ARRAY_PUSH(solver->ramps) = index;
    solver->constraints.items[index].listed_as_ramp = true;
}

/* In an assembly too large for easing.c, the offset fades and the constraint does the work. */
double dj_ramps_error_offset(const DjSolver *solver, int index, int row, double progress)
{
    const ConstraintState *state = &solver->constraint_states[index];

    if (state->easing_frames == 0 || solver->constraints.items[index].fits_a_patch)
        return state->error_offset[row];

    double left = (state->easing_frames - progress) / EASING_FRAMES;

    /* This easing curve has zero slope at both ends. */
    return state->error_offset[row] * left * left * (3 - 2 * left);
}

static void slip(DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];
    RowImpulses impulses = dj_constraint_impulses(solver, constraint, 0);
    int lane = constraint->place % LANES;
    double impulse = *impulses.of_substep;
    float *offset = &solver->constraint_states[index].error_offset[0];
    Rows *rows = &solver->scratch_rows;

    if (impulse > impulses.law->low[lane] * 0.9999 && impulse < impulses.law->high[lane] * 0.9999)
        return;
    rows_empty(rows);
    dj_rows_of_constraint(solver, rows, index, frame_progress(solver), NULL);

    double error = row_value(solver, rows, rows->rows.items) - *offset;
    /* Under iteration it takes this much error to keep up the force. */
    double kept = constraint->patched_in == solver->now
                      ? 0
                      : fabs(impulse) * dj_row_inv_mass(solver, rows, rows->rows.items);

    if (*offset == 0 && solver->constraint_states[index].slip == 0 && fabs(error) < PRESLIDING)
        return;
    *offset += (float)(error - clamped(error, -kept, kept));
    dj_constraint_load(solver, index);
}

void dj_ramps_slip(DjSolver *solver)
{
    DJ_ARRAY_EACH(index, solver->slipping) {
        if (solver->constraints.items[*index].place >= 0)
            slip(solver, *index);
    }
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

    DJ_ARRAY_EACH(index, solver->slipping) {
        ConstraintState *state = &solver->constraint_states[*index];

        state->slip = state->error_offset[0];
        state->error_offset[0] = 0;
        dj_constraint_load(solver, *index);
    }
    DJ_ARRAY_EACH(index, solver->ramps) {
        Constraint *constraint = &solver->constraints.items[*index];
        ConstraintState *state = &solver->constraint_states[*index];

        for (int i = 0; i < DJ_MAX_PARAMETERS; i++) {
            state->parameters[i] += state->rates[i] * DJ_FRAME_TIME;
            state->rates[i] = 0;
        }
        if (state->easing_frames > 0 && --state->easing_frames == 0 && !constraint->fits_a_patch)
            state->error_offset[0] = state->error_offset[1] = 0;
        dj_constraint_load(solver, *index);
        constraint->listed_as_ramp = is_ramping(state);
        if (is_ramping(state))
            solver->ramps.items[kept++] = *index;
    }
    solver->ramps.count = kept;
}
