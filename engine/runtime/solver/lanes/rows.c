/* Constraints whose kernels take up to four particles. The kernel gives C and its gradients at the
 * start of the substep, and the change of C is taken to be the gradients times the moves. */
#include "solver/lanes/differences.h"
#include "solver/lanes/equations.h"
#include "solver/lanes/gather.h"

/* In a direct solve these have this many times a link's compliance, since their errors are less
 * exact. */
#define EXTRA_COMPLIANCE 4.0F

DJ_INLINE Motions from_first(Motion *motions, const RowBlock *block, int lane, int member)
{
    return gather_between(motions, block->address[0] + lane, block->address[member] + lane);
}

DJ_INLINE void write_poses(Motion *motions, const RowBlock *block, int n_particles,
                           DjKernelBlock *poses)
{
    EACH_LANE(lane) {
        for (int i = 1; i < n_particles; i++)
            store_vecs(
                &poses->at[i], lane,
                add(load_vecs(&block->at[i], lane), from_first(motions, block, lane, i).offset));
        EACH_UNROLLED(i, 0, DJ_MAX_PARAMETERS)
            store(poses->parameter[i], lane, load(block->parameter[i], lane));
    }
}

/* The row as if nothing moved. */
DJ_INLINE Row still_row(const RowBlock *block, int lane, const DjKernelBlock *poses, int r,
                        int n_particles)
{
    Row row = {load(poses->row[r].value, lane) - load(block->error_offset[r], lane), {0}, {0}};

    for (int i = 0; i < n_particles; i++) {
        Vecs gradient = load_vecs(&poses->row[r].gradient[i], lane);

        row.inv_mass += dot(gradient, gradient) * load(block->inv_mass[i], lane);
    }
    return row;
}

/* C depends only on where the others are from the first particle, unless that is alone. */
DJ_INLINE Floats change_of(Motion *motions, const RowBlock *block, int lane,
                           const DjKernelBlock *poses, int r, int n_particles)
{
    Floats change = {0};

    if (n_particles == 1)
        return dot(load_vecs(&poses->row[r].gradient[0], lane),
                   gather(motions, block->address[0] + lane).move);
    for (int i = 1; i < n_particles; i++)
        change += dot(load_vecs(&poses->row[r].gradient[i], lane),
                      from_first(motions, block, lane, i).move);
    return change;
}

DJ_INLINE void solve_row(Motion *motions, RowBlock *block, int lane, const DjKernelBlock *poses,
                         int r, int n_particles, Pass pass)
{
    const ForceLawBlock *law = &block->law;
    Mask one_sided = load_mask(law->one_sided, lane);
    Mask enabled = load(law->spring, lane) > 0;

    if (pass == PASS_BACK &&
        !any((enabled & ~one_sided) | (load(block->memory[r].applied, lane) != 0)))
        return;

    Row row = still_row(block, lane, poses, r, n_particles);

    /* An explicit force does not depend on the moves, so one colour need not wait for another. */
    if (pass != PASS_FIRST ||
        any(one_sided | (load(law->spring, lane) * row.inv_mass > load(law->explicit_limit, lane))))
        row.change = change_of(motions, block, lane, poses, r, n_particles);
    /* A stop that is not reached would give no impulse. */
    if (pass == PASS_FIRST &&
        !any((enabled & (magnitude(row.error + row.change) > load(law->play, lane))) |
             (load(law->compliant, lane) > 0))) {
        store(block->memory[r].applied, lane, splat(0));
        return;
    }

    Floats impulse =
        row_impulse((Law){law, lane, true}, &block->memory[r], block->impulse[r], row, pass);

    for (int i = 0; i < n_particles; i++)
        add_to_moves(motions, block->address[i] + lane,
                     scale(load_vecs(&poses->row[r].gradient[i], lane),
                           -impulse * load(block->inv_mass[i], lane)));
}

/* Both rows from one reading of the moves. The second allows for what the first will do. */
DJ_INLINE void solve_plain(Motion *motions, RowBlock *block, int lane, const DjKernelBlock *poses,
                           int n_rows, int n_particles, Pass pass)
{
    Floats impulses[DJ_KERNEL_MAX_ROWS];

    impulses[0] = impulses[1] = splat(0);
    for (int r = 0; r < n_rows; r++) {
        Row row = still_row(block, lane, poses, r, n_particles);
        Floats coupling = {0};

        for (int i = 0; r > 0 && i < n_particles; i++)
            coupling += dot(load_vecs(&poses->row[0].gradient[i], lane),
                            load_vecs(&poses->row[r].gradient[i], lane)) *
                        load(block->inv_mass[i], lane);
        impulses[r] = (row.error + change_of(motions, block, lane, poses, r, n_particles) -
                       coupling * impulses[0]) *
                      only(row.inv_mass > 0, 1 / at_least(row.inv_mass, TINY));
        store(block->impulse[r], lane, load(block->impulse[r], lane) + impulses[r]);
        store(block->memory[r].applied, lane,
              pass == PASS_BACK ? load(block->memory[r].applied, lane) + impulses[r] : impulses[r]);
    }
    for (int i = 0; i < n_particles; i++) {
        Vecs push = scale(load_vecs(&poses->row[0].gradient[i], lane), impulses[0]);

        if (n_rows > 1)
            push = add(push, scale(load_vecs(&poses->row[1].gradient[i], lane), impulses[1]));
        add_to_moves(motions, block->address[i] + lane,
                     scale(push, -load(block->inv_mass[i], lane)));
    }
}

/* The size of the batch's next chunk, after `done` blocks. */
DJ_INLINE int chunk_after(const Batch *batch, int done)
{
    return batch->count - done < KERNEL_CHUNK ? batch->count - done : KERNEL_CHUNK;
}

static __attribute__((noinline)) void evaluate_blocks(DjSolver *solver, const DjKernel *kernel,
                                                      int first, int count, int n_particles,
                                                      DjKernelBlock *poses)
{
    for (int i = 0; i < count; i++)
        write_poses(solver->motions, &solver->rows.items[first + i], n_particles, &poses[i]);
    if (!(kernel->traits & DJ_KERNEL_GRADIENTS))
        derive_gradients(kernel, n_particles, poses, count);
    call_kernel(kernel, poses, count);
}

/* C and its gradients for that chunk. Small batches of one kernel are evaluated in one call, so
 * that the processor can overlap them. */
DJ_INLINE const DjKernelBlock *evaluate(DjSolver *solver, const Batch *batch, int done,
                                        int n_particles)
{
    int wanted = batch->first + done;
    int first = batch->run_count > 0 ? batch->run_first : wanted;
    int count = batch->run_count > 0 ? batch->run_count : chunk_after(batch, done);
    bool is_kept = first + count <= KEPT_POSES;
    DjKernelBlock *poses = solver->poses + (is_kept ? KERNEL_CHUNK + first : 0);

    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a block's index is not negative.
    if (!is_kept || !(solver->poses_valid >> first & 1))
        evaluate_blocks(solver, batch->kernel, first, count, n_particles, poses);
    solver->poses_valid |= is_kept ? UINT64_C(1) << first : 0;
    return poses + (wanted - first);
}

DJ_INLINE void solve_batch(DjSolver *solver, const Batch *batch, int n_rows, int n_particles,
                           Pass pass)
{
    Motion *motions = solver->motions;

    for (int done = 0; done < batch->count; done += KERNEL_CHUNK) {
        RowBlock *blocks = solver->rows.items + batch->first + done;
        const DjKernelBlock *poses = evaluate(solver, batch, done, n_particles);

        for (int i = 0, count = chunk_after(batch, done); i < count; i++) {
            EACH_LANE(lane) {
                if (batch->is_plain)
                    solve_plain(motions, &blocks[i], lane, &poses[i], n_rows, n_particles, pass);
                for (int r = 0; !batch->is_plain && r < n_rows; r++)
                    solve_row(motions, &blocks[i], lane, &poses[i], r, n_particles, pass);
            }
        }
    }
}

void WIDE(dj_solve_rows)(DjSolver *solver, const Batch *batch, Pass pass)
{
    const DjKernel *kernel = batch->kernel;

#ifndef DJ_FEWEST_BYTES
    /* Most rows are angles, and their loops unroll once the counts are known. */
    if (kernel->n_rows == 1 && kernel->n_particles == 3) {
        solve_batch(solver, batch, 1, 3, pass);
        return;
    }
#endif
    solve_batch(solver, batch, kernel->n_rows, kernel->n_particles, pass);
}

DJ_INLINE void measure_block(Motion *motions, const RowBlock *block, int lane,
                             const DjKernelBlock *poses, int r, Equations *equations,
                             NewtonStep step)
{
    Floats steepness = {0};

    for (int i = 0; i < equations->n_particles; i++) {
        Vecs gradient = load_vecs(&poses->row[r].gradient[i], lane);

        steepness += dot(gradient, gradient);
        write_gradient(equations, lane, i, gradient, load(block->inv_mass[i], lane));
    }

    Row row = still_row(block, lane, poses, r, equations->n_particles);
    Floats compliance = steepness * (step.compliance * EXTRA_COMPLIANCE);

    row.change = change_of(motions, block, lane, poses, r, equations->n_particles);
    add_spring(&block->law, &block->memory[r], lane, &row, &compliance);
    write_equation(equations, lane, row, compliance, step);
    limit_equation(equations, lane, &block->law, load(block->impulse[r], lane));
}

void WIDE(dj_measure_rows)(DjSolver *solver, const Batch *batch, Equations *equations,
                           NewtonStep step)
{
    int n_rows = batch->kernel->n_rows;

    for (int done = 0; done < batch->count; done += KERNEL_CHUNK) {
        const RowBlock *blocks = solver->rows.items + batch->first + done;
        const DjKernelBlock *poses = evaluate(solver, batch, done, batch->kernel->n_particles);

        for (int i = 0; i < chunk_after(batch, done) * n_rows; i++, equations++) {
            EACH_LANE(lane)
                measure_block(solver->motions, &blocks[i / n_rows], lane, &poses[i / n_rows],
                              i % n_rows, equations, step);
        }
    }
}
