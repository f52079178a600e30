/* Constraints on bodies, or on any number of particles, one at a time. A kernel's gradient at a
 * body's point becomes a force and a torque. */
#include "solver/constraints.h"
#include "solver/lanes/force-law.h"
#include "solver/rows.h"

static void solve_general(DjSolver *solver, RowBlock *block, int lane, Pass pass)
{
    Constraint *constraint = &solver->constraints.items[block->constraint[lane]];
    Rows *rows = &solver->general_rows;

    if (pass == PASS_DAMPING && block->law.damper[lane] == 0)
        return;
    if (constraint->rows_of != solver->now) {
        constraint->first_row = dj_rows_of_constraint(solver, rows, block->constraint[lane],
                                                      frame_progress(solver), NULL);
        constraint->rows_of = solver->now;
    }
    for (int r = 0; r < constraint->def.kernel->n_rows; r++) {
        const Equation *equation = &rows->rows.items[constraint->first_row + r];
        double inv_mass = dj_row_inv_mass(solver, rows, equation);
        Row row = {splat((float)(equation->bias - block->error_offset[r][lane])),
                   splat((float)dj_row_change(solver, solver->motions, rows, equation)),
                   splat((float)inv_mass)};
        float impulse = row_impulse((Law){&block->law, lane, true}, &block->memory[r],
                                    block->impulse[r], row, pass)[0];
        double corrected = impulse * inv_mass;

        dj_row_apply(solver, rows, equation, impulse);
        if (is_stiff(constraint) && equation->n_terms > 0 &&
            2 * corrected * corrected >
                solver->alarm * solver->alarm * dj_row_steepness(solver, rows, equation))
            stress_node(solver, rows->terms.items[equation->first_term].node);
    }
}

void dj_solve_general(DjSolver *solver, const Batch *batch, Pass pass)
{
    for (int i = batch->first; i < batch->first + batch->count; i++) {
        for (int lane = 0; lane < LANES && solver->rows.items[i].constraint[lane] >= 0; lane++)
            solve_general(solver, &solver->rows.items[i], lane, pass);
    }
}
