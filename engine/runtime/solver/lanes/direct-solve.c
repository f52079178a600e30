/* One pass of the direct solve.
 *
 * The first step applies impulses along the gradients at the start of the substep, which conserves
 * energy. Its equations are linearised, so links that turn quickly end a little off their lengths.
 * Further Newton steps correct that, and can only remove energy. */
#include "solver/lanes/equations.h"
#include "solver/lanes/gather.h"

/* The limits on Newton steps in a pass, and on solves in a step as rows are clamped (an active set
 * method). */
enum { MOST_NEWTON_STEPS = 12, MOST_SOLVES = 5 };

/* Systems are solved two at a time, so that the processor has one's work to do while it waits for
 * the other's results. */
#ifdef DJ_FEWEST_BYTES
enum { MOST_TOGETHER = 1 };
#else
enum { MOST_TOGETHER = 2 };
#endif

typedef struct {
    LinearSystem *system;
    const Batch *batches; /* Its first. */
} Task;

static Equations *after_batch(Equations *equations, const Batch *batch)
{
    return equations + (ptrdiff_t)batch->count * batch->kernel->n_rows;
}

static void measure(DjSolver *solver, LinearSystem *system, const Batch *batch, NewtonStep step)
{
    for (Equations *equations = system->equations.items; equations->n_particles; batch++) {
        if (batch->kind == BATCH_ROWS)
            WIDE(dj_measure_rows)(solver, batch, equations, step);
        else
            WIDE(dj_measure_links)(solver, batch, equations, step);
        equations = after_batch(equations, batch);
    }
}

static bool is_strained(DjSolver *solver, LinearSystem *system, const Batch *batch)
{
    for (Equations *equations = system->equations.items; equations->n_particles; batch++) {
        if (batch->kind != BATCH_ROWS && WIDE(dj_links_strained)(solver, batch, equations))
            return true;
        equations = after_batch(equations, batch);
    }
    return false;
}

DJ_INLINE Mask clamp_to_limits(Equations *equations, int lane)
{
    Floats wanted = load(equations->impulse, lane);
    Floats diagonal = load(equations->diagonal, lane);
    Floats impulse = clamp(wanted, load(equations->low, lane), load(equations->high, lane));
    Mask clamped = (impulse != wanted) & (diagonal < CLAMPED);

    store(equations->impulse, lane, impulse);
    store(equations->diagonal, lane, pick(clamped, splat(CLAMPED), diagonal));
    store(equations->error, lane, pick(clamped, impulse * CLAMPED, load(equations->error, lane)));
    return clamped;
}

/* True if an impulse passed a limit. Its row is then held at that limit in the next solve. */
static bool enforce_limits(LinearSystem *system, const Batch *batch)
{
    Mask clamped = {0};

    for (Equations *equations = system->equations.items; equations->n_particles; batch++) {
        Equations *end = after_batch(equations, batch);

        for (; batch->kind != BATCH_RODS && equations < end; equations++) {
            EACH_LANE(lane)
                clamped |= clamp_to_limits(equations, lane);
        }
        equations = end;
    }
    return any(clamped);
}

DJ_INLINE void apply_equations(Motion *motions, Equations *equations, int n_particles,
                               float *accumulated, RowMemory *memory)
{
    EACH_LANE(lane) {
        Floats impulse = load(equations->impulse, lane);

        store(accumulated, lane, load(accumulated, lane) + impulse);
        store(equations->applied, lane, load(equations->applied, lane) + impulse);
        if (memory)
            store(memory->applied, lane, load(equations->applied, lane));
        for (int i = 0; i < n_particles; i++)
            add_to_moves(motions, equations->address[i] + lane,
                         scale(load_vecs(&equations->weighted_gradient[i], lane), -impulse));
    }
}

static void apply(DjSolver *solver, LinearSystem *system, const Batch *batch)
{
    Motion *motions = solver->motions;

    for (Equations *equations = system->equations.items; equations->n_particles; batch++) {
        for (int i = batch->first; i < batch->first + batch->count; i++) {
            if (batch->kind != BATCH_ROWS)
                apply_equations(
                    motions, equations++, 2, solver->links.items[i].impulse,
                    batch->kind == BATCH_RODS ? NULL : &solver->link_cold_data.items[i].memory);
            for (int row = 0; batch->kind == BATCH_ROWS && row < batch->kernel->n_rows; row++)
                apply_equations(motions, equations++, batch->kernel->n_particles,
                                solver->rows.items[i].impulse[row],
                                &solver->rows.items[i].memory[row]);
        }
    }
}

static void run_newton_step(DjSolver *solver, const Task *tasks, const Task *end, bool refining)
{
    for (const Task *task = tasks; task < end; task++)
        measure(solver, task->system, task->batches,
                (NewtonStep){task->system->compliance, refining});
    if (MOST_TOGETHER > 1 && end - tasks > 1)
        dj_direct_solve_both(tasks[0].system, tasks[1].system);
    else
        dj_direct_solve(tasks[0].system);
    for (const Task *task = tasks; task < end; task++) {
        for (int solves = 1; enforce_limits(task->system, task->batches) && solves < MOST_SOLVES;
             solves++)
            dj_direct_solve(task->system);
        apply(solver, task->system, task->batches);
    }
}

static void solve_together(DjSolver *solver, Task *tasks, const Task *end)
{
    for (int steps = 1; end > tasks; steps++) {
        Task *kept = tasks;

        run_newton_step(solver, tasks, end, steps > 1);
        for (const Task *task = tasks; steps < MOST_NEWTON_STEPS && task < end; task++) {
            if (is_strained(solver, task->system, task->batches))
                *kept++ = *task;
        }
        end = kept;
    }
}

void WIDE(dj_solve_systems)(DjSolver *solver, const Batch *batch, const Batch *end)
{
    Task tasks[MOST_TOGETHER];
    int count = 0;

    for (int last = -1; batch < end; last = batch++->system) {
        if (batch->system != last)
            tasks[count++] = (Task){&solver->systems.items[batch->system], batch};
        if (count == MOST_TOGETHER || batch + 1 == end) {
            solve_together(solver, tasks, tasks + count);
            count = 0;
        }
    }
}
