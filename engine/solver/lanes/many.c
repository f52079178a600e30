/* Constraints whose kernels take any number of particles. Each fills one lane of its own block. */
#include "solver/lanes/differences.h"
#include "solver/lanes/law.h"

/* `gradients` has room for twice `count`. */
static float evaluate_many(const DjKernel *kernel, DjVecF *at, int count, const float *parameters,
                           DjVecF *gradients)
{
    size_t bytes = (size_t)count * sizeof *gradients;
    DjVecF *unused = gradients + count;
    float step = LEAST_DIFFERENCE_STEP;

    memset(gradients, 0, 2 * bytes);
    if (kernel->traits & DJ_KERNEL_GRADIENTS)
        return kernel->of_many(at, count, parameters, gradients);
    for (int i = 1; i < count; i++)
        step = dj_maxf(step, dj_vecf_length(at[i]) * DIFFERENCE_STEP);
    for (int i = 2; i < 2 * count; i++) {
        float *moved = i % 2 ? &at[i / 2].y : &at[i / 2].x;
        float kept = *moved;

        *moved = kept + step;
        float ahead = kernel->of_many(at, count, parameters, unused);
        *moved = kept - step;
        float slope = (ahead - kernel->of_many(at, count, parameters, unused)) / (2 * step);
        *moved = kept;
        *(i % 2 ? &gradients[i / 2].y : &gradients[i / 2].x) = slope;
        *(i % 2 ? &gradients[0].y : &gradients[0].x) -= slope;
    }
    return kernel->of_many(at, count, parameters, unused);
}

static void solve_many(DjSolver *solver, RowBlock *block, Pass pass)
{
    const Constraint *constraint = &solver->constraints.items[block->constraint[0]];
    const int *members = members_of(solver, constraint);
    int count = constraint->n_members;
    DjVecF *at = solver->many_scratch;
    DjVecF *gradients = at + count;
    DjVec origin = position_now(solver, members[0]);
    float parameters[DJ_MAX_PARAMETERS];
    float change = 0;
    float weight = 0;

    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        parameters[i] = block->parameter[i][0];
    for (int i = 0; i < count; i++)
        at[i] = narrow(dj_vec_sub(position_now(solver, members[i]), origin));

    float error = evaluate_many(constraint->def.kernel, at, count, parameters, gradients);

    for (int i = 0; i < count; i++) {
        change += dj_vecf_dot(gradients[i], solver->motions[members[i]].move);
        weight += dj_vecf_dot(gradients[i], gradients[i]) * solver->weights[members[i]];
    }

    Row row = {splat(error - block->excused[0][0]), splat(change), splat(weight)};
    float impulse = law_impulse(&block->law, 0, row, splat(block->impulse[0][0]), pass)[0];

    block->impulse[0][0] += impulse;
    for (int i = 0; i < count; i++) {
        DjVecF *move = &solver->motions[members[i]].move;

        *move =
            dj_vecf_sub(*move, dj_vecf_scale(gradients[i], impulse * solver->weights[members[i]]));
    }
}

void WIDE(dj_solve_many)(DjSolver *solver, const Batch *batch, Pass pass)
{
    for (int i = 0; i < batch->count; i++)
        solve_many(solver, &solver->rows.items[batch->first + i], pass);
}
