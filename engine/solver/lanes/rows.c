/* Constraints of any kernel. The kernel gives C and its gradients at the start of the substep, and
 * the change of C is taken to be the gradients times the moves. */
#include "solver/constraints.h"
#include "solver/lanes/equations.h"
#include "solver/lanes/gather.h"

/* Central differences step by this much of the pose's size, and by no less than the second. */
#define DIFFERENCE_STEP (1.0F / 512)
#define LEAST_DIFFERENCE_STEP 1e-6F

/* In a machine, these give this many times more than links do, since their errors are less exact.
 */
#define EXTRA_GIVE 4.0F

#define UNROLLED _Pragma("GCC unroll 4")

static void call_kernel(const DjKernel *kernel, DjKernelBlock *poses, int count)
{
#if WIDTH == 1
    for (int i = 0; i < count * LANES; i++)
        kernel->scalar(&poses[i / LANES], i % LANES);
#elif WIDTH == 4
    kernel->vector(poses, count);
#else
    kernel->avx2(poses, count);
#endif
}

DJ_INLINE void write_poses(Motion *motions, const RowBlock *block, int n_particles,
                           DjKernelBlock *poses)
{
    EACH_LANE(lane) {
        Vecs origin = gather(motions, block->slot[0] + lane).offset;

        UNROLLED for (int i = 1; i < n_particles; i++)
        {
            Vecs shift = sub(gather(motions, block->slot[i] + lane).offset, origin);

            store_vecs(&poses->at[i], lane, add(load_vecs(&block->at[i], lane), shift));
        }
        UNROLLED for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
            store(poses->parameter[i], lane, load(block->parameter[i], lane));
    }
}

/* ---- Gradients that the kernel leaves out ---- */

DJ_INLINE float *coordinate(DjKernelVectors *vectors, int axis)
{
    return axis ? vectors->y : vectors->x;
}

typedef struct {
    float step[LANES], half_inverse[LANES], kept[LANES];
} Difference;

DJ_INLINE void choose_steps(const DjKernelBlock *poses, int n_particles, Difference *difference)
{
    EACH_LANE(lane) {
        Floats size = {0};

        UNROLLED for (int i = 1; i < n_particles; i++)
        {
            Vecs at = load_vecs(&poses->at[i], lane);

            size = most(size, most(magnitude(at.x), magnitude(at.y)));
        }

        Floats step = at_least(size * DIFFERENCE_STEP, LEAST_DIFFERENCE_STEP);

        store(difference->step, lane, step);
        store(difference->half_inverse, lane, 0.5F / step);
    }
}

/* Fills in the gradients by one coordinate of one particle. */
DJ_INLINE void differentiate(const DjKernel *kernel, DjKernelBlock *poses, Difference *differences,
                             int count, int particle, int axis)
{
    int n_rows = kernel->n_rows;

    for (int i = 0; i < count; i++) {
        float *at = coordinate(&poses[i].at[particle], axis);

        EACH_LANE(lane) {
            store(differences[i].kept, lane, load(at, lane));
            store(at, lane, load(at, lane) + load(differences[i].step, lane));
        }
    }
    call_kernel(kernel, poses, count);
    for (int i = 0; i < count; i++) {
        EACH_LANE(lane) {
            for (DjKernelRows *row = poses[i].row; row < poses[i].row + n_rows; row++)
                store(coordinate(&row->gradient[particle], axis), lane, load(row->value, lane));
            store(coordinate(&poses[i].at[particle], axis), lane,
                  load(differences[i].kept, lane) - load(differences[i].step, lane));
        }
    }
    call_kernel(kernel, poses, count);
    for (int i = 0; i < count; i++) {
        EACH_LANE(lane) {
            for (DjKernelRows *row = poses[i].row; row < poses[i].row + n_rows; row++) {
                float *gradient = coordinate(&row->gradient[particle], axis);

                store(gradient, lane,
                      (load(gradient, lane) - load(row->value, lane)) *
                          load(differences[i].half_inverse, lane));
            }
            store(coordinate(&poses[i].at[particle], axis), lane, load(differences[i].kept, lane));
        }
    }
}

DJ_INLINE void derive_gradients(const DjKernel *kernel, int n_particles, DjKernelBlock *poses,
                                int count)
{
    Difference differences[KERNEL_CHUNK];

    for (int i = 0; i < count; i++)
        choose_steps(&poses[i], n_particles, &differences[i]);
    for (int particle = 1; particle < n_particles; particle++) {
        differentiate(kernel, poses, differences, count, particle, 0);
        differentiate(kernel, poses, differences, count, particle, 1);
    }
    /* A kernel sees only differences of positions, so its gradients add up to zero. */
    for (int i = 0; i < count; i++) {
        for (DjKernelRows *row = poses[i].row; row < poses[i].row + kernel->n_rows; row++) {
            EACH_LANE(lane) {
                Vecs rest = {{0}, {0}};

                UNROLLED for (int particle = 1; particle < n_particles; particle++) rest =
                    sub(rest, load_vecs(&row->gradient[particle], lane));
                store_vecs(&row->gradient[0], lane, rest);
            }
        }
    }
}

/* ---- Kernels of up to four particles ---- */

DJ_INLINE Row read_row_of(const RowBlock *block, int lane, const DjKernelBlock *poses, int r,
                          const Motions *lanes, int n_particles)
{
    Row row = {load(poses->row[r].value, lane) - load(block->excused[r], lane), {0}, {0}};

    UNROLLED for (int i = 0; i < n_particles; i++)
    {
        Vecs gradient = load_vecs(&poses->row[r].gradient[i], lane);

        row.change += dot(gradient, lanes[i].move);
        row.weight += dot(gradient, gradient) * load(block->weight[i], lane);
    }
    return row;
}

DJ_INLINE void solve_block(Motion *motions, RowBlock *block, int lane, const DjKernelBlock *poses,
                           int n_particles, int n_rows, Pass pass)
{
    Motions lanes[DJ_KERNEL_MAX_PARTICLES];
    Mask acted = {0};

    UNROLLED for (int i = 0; i < n_particles; i++) lanes[i] =
        gather(motions, block->slot[i] + lane);
    for (int r = 0; r < n_rows; r++) {
        Row row = read_row_of(block, lane, poses, r, lanes, n_particles);
        Floats spent = load(block->impulse[r], lane);
        Floats impulse = law_impulse(&block->law, lane, row, spent, pass);

        acted |= impulse != 0;
        store(block->impulse[r], lane, spent + impulse);
        UNROLLED for (int i = 0; i < n_particles; i++)
        {
            lanes[i].move = sub(lanes[i].move, scale(load_vecs(&poses->row[r].gradient[i], lane),
                                                     impulse * load(block->weight[i], lane)));
        }
    }
    /* Limits are idle most of the time, and the next batch then need not wait for this one. */
    if (!any(acted))
        return;
    UNROLLED for (int i = 0; i < n_particles; i++)
        scatter(motions, block->slot[i] + lane, lanes[i]);
}

/* The size of the batch's next chunk, after so many blocks. */
DJ_INLINE int chunk_after(const Batch *batch, int done)
{
    return batch->count - done < KERNEL_CHUNK ? batch->count - done : KERNEL_CHUNK;
}

/* C and its gradients for that chunk. */
DJ_INLINE const DjKernelBlock *evaluate(DjSolver *solver, const Batch *batch, int done,
                                        int n_particles)
{
    int first = batch->first + done;
    int count = chunk_after(batch, done);
    DjKernelBlock *poses = solver->poses;

    if (first + count <= KEPT_POSES) {
        poses += KERNEL_CHUNK + first;
        if (solver->posed >> first & 1)
            return poses;
        solver->posed |= UINT64_C(1) << first;
    }
    for (int i = 0; i < count; i++)
        write_poses(solver->motions, &solver->rows.items[first + i], n_particles, &poses[i]);
    if (!(batch->kernel->traits & DJ_KERNEL_GRADIENTS))
        derive_gradients(batch->kernel, n_particles, poses, count);
    call_kernel(batch->kernel, poses, count);
    return poses;
}

DJ_INLINE void solve_batch(DjSolver *solver, const Batch *batch, int n_particles, Pass pass)
{
    Motion *motions = solver->motions;
    int n_rows = batch->kernel->n_rows;

    for (int done = 0; done < batch->count; done += KERNEL_CHUNK) {
        RowBlock *blocks = solver->rows.items + batch->first + done;
        const DjKernelBlock *poses = evaluate(solver, batch, done, n_particles);

        for (int i = 0, count = chunk_after(batch, done); i < count; i++) {
            EACH_LANE(lane)
                solve_block(motions, &blocks[i], lane, &poses[i], n_particles, n_rows, pass);
        }
    }
}

DJ_INLINE void measure_block(Motion *motions, const RowBlock *block, int lane,
                             const DjKernelBlock *poses, int r, Equations *equations, Round round)
{
    Motions lanes[DJ_KERNEL_MAX_PARTICLES];
    Floats steepness = {0};

    for (int i = 0; i < equations->n_particles; i++) {
        Vecs gradient = load_vecs(&poses->row[r].gradient[i], lane);

        lanes[i] = gather(motions, block->slot[i] + lane);
        steepness += dot(gradient, gradient);
        write_gradient(equations, lane, i, gradient, load(block->weight[i], lane));
    }

    Row row = read_row_of(block, lane, poses, r, lanes, equations->n_particles);

    write_equation(equations, lane, row, steepness * (round.give * EXTRA_GIVE), round);
    limit_equation(equations, lane, &block->law, load(block->impulse[r], lane), round);
}

void WIDE(dj_measure_rows)(DjSolver *solver, const Batch *batch, Equations *equations, Round round)
{
    int n_rows = batch->kernel->n_rows;

    for (int done = 0; done < batch->count; done += KERNEL_CHUNK) {
        const RowBlock *blocks = solver->rows.items + batch->first + done;
        const DjKernelBlock *poses = evaluate(solver, batch, done, batch->kernel->n_particles);

        for (int i = 0; i < chunk_after(batch, done) * n_rows; i++, equations++) {
            EACH_LANE(lane)
                measure_block(solver->motions, &blocks[i / n_rows], lane, &poses[i / n_rows],
                              i % n_rows, equations, round);
        }
    }
}

/* ---- Kernels of many ---- */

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

void WIDE(dj_solve_rows)(DjSolver *solver, const Batch *batch, Pass pass)
{
    /* Each count gets its own copy of the loops, with the particles in registers. */
    switch (batch->kernel->n_particles) {
    case 0:
        for (int i = 0; i < batch->count; i++)
            solve_many(solver, &solver->rows.items[batch->first + i], pass);
        break;
    case 1:
        solve_batch(solver, batch, 1, pass);
        break;
    case 2:
        solve_batch(solver, batch, 2, pass);
        break;
    case 3:
        solve_batch(solver, batch, 3, pass);
        break;
    default:
        solve_batch(solver, batch, 4, pass);
    }
}
