/* Constraints whose kernels take up to four particles. The kernel gives C and its gradients at the
 * start of the substep, and the change of C is taken to be the gradients times the moves. */
#include "solver/lanes/differences.h"
#include "solver/lanes/equations.h"
#include "solver/lanes/gather.h"

/* In a machine, these give this many times what links do, since their errors are less exact. */
#define EXTRA_GIVE 4.0F

DJ_INLINE void write_poses(Motion *motions, const RowBlock *block, int n_particles,
                           DjKernelBlock *poses)
{
    EACH_LANE(lane) {
        Vecs origin = gather(motions, block->slot[0] + lane).offset;

        EACH_UNROLLED(i, 1, n_particles) {
            Vecs shift = sub(gather(motions, block->slot[i] + lane).offset, origin);

            store_vecs(&poses->at[i], lane, add(load_vecs(&block->at[i], lane), shift));
        }
        EACH_UNROLLED(i, 0, DJ_MAX_PARAMETERS)
            store(poses->parameter[i], lane, load(block->parameter[i], lane));
    }
}

DJ_INLINE Row read_row_of(const RowBlock *block, int lane, const DjKernelBlock *poses, int r,
                          const Motions *lanes, int n_particles)
{
    Row row = {load(poses->row[r].value, lane) - load(block->excused[r], lane), {0}, {0}};

    EACH_UNROLLED(i, 0, n_particles) {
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

    EACH_UNROLLED(i, 0, n_particles)
        lanes[i] = gather(motions, block->slot[i] + lane);
    for (int r = 0; r < n_rows; r++) {
        Row row = read_row_of(block, lane, poses, r, lanes, n_particles);
        Floats spent = load(block->impulse[r], lane);
        Floats impulse = law_impulse(&block->law, lane, row, spent, pass);

        acted |= impulse != 0;
        store(block->impulse[r], lane, spent + impulse);
        EACH_UNROLLED(i, 0, n_particles) {
            lanes[i].move = sub(lanes[i].move, scale(load_vecs(&poses->row[r].gradient[i], lane),
                                                     impulse * load(block->weight[i], lane)));
        }
    }
    /* Limits are idle most of the time, and the next batch then need not wait for this one. */
    if (!any(acted))
        return;
    EACH_UNROLLED(i, 0, n_particles)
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

void WIDE(dj_solve_rows)(DjSolver *solver, const Batch *batch, Pass pass)
{
    /* Each count gets its own copy of the loops, with the particles in registers. */
    switch (batch->kernel->n_particles) {
    case 0:
        WIDE(dj_solve_many)(solver, batch, pass);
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
