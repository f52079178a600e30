/* One pass over a machine.
 *
 * The first round pulls along the gradients at the start of the substep, which keeps energy. Its
 * equations are linear, so if the links turn quickly it leaves them a little off their lengths.
 * Further rounds mend that by Newton's method, which only ever takes energy away. */
#include "solver/lanes/equations.h"
#include "solver/lanes/gather.h"

/* Rounds in a pass, and solves in a round as rows are pinned to their limits. */
enum { MOST_ROUNDS = 12, MOST_SOLVES = 5 };

static Equations *after_batch(Equations *equations, const Batch *batch)
{
    return equations + (ptrdiff_t)batch->count * batch->kernel->n_rows;
}

static void measure(DjSolver *solver, Machine *machine, const Batch *batch, Round round)
{
    for (Equations *equations = machine->equations.items; equations->n_particles; batch++) {
        if (batch->kind == BATCH_ROWS)
            WIDE(dj_measure_rows)(solver, batch, equations, round);
        else
            WIDE(dj_measure_links)(solver, batch, equations, round);
        equations = after_batch(equations, batch);
    }
}

static bool is_strained(DjSolver *solver, Machine *machine, const Batch *batch)
{
    for (Equations *equations = machine->equations.items; equations->n_particles; batch++) {
        if (batch->kind != BATCH_ROWS &&
            WIDE(dj_links_strained)(solver, batch, equations, machine->give))
            return true;
        equations = after_batch(equations, batch);
    }
    return false;
}

DJ_INLINE Mask pin_to_limits(Equations *equations, int lane)
{
    Floats wanted = load(equations->impulse, lane);
    Floats diagonal = load(equations->diagonal, lane);
    Floats impulse = clamp(wanted, load(equations->low, lane), load(equations->high, lane));
    Mask pinned = (impulse != wanted) & (diagonal < PINNED);

    store(equations->impulse, lane, impulse);
    store(equations->diagonal, lane, pick(pinned, splat(PINNED), diagonal));
    store(equations->error, lane, pick(pinned, impulse * PINNED, load(equations->error, lane)));
    return pinned;
}

/* True if an impulse passed a limit. Its row is then held at that limit in the next solve. */
static bool enforce_limits(Machine *machine, const Batch *batch)
{
    Mask pinned = {0};

    for (Equations *equations = machine->equations.items; equations->n_particles; batch++) {
        Equations *end = after_batch(equations, batch);

        for (; batch->kind != BATCH_RODS && equations < end; equations++) {
            EACH_LANE(lane)
                pinned |= pin_to_limits(equations, lane);
        }
        equations = end;
    }
    return any(pinned);
}

DJ_INLINE void apply_equations(Motion *motions, Equations *equations, int n_particles, float *spent)
{
    EACH_LANE(lane) {
        Floats impulse = load(equations->impulse, lane);

        store(spent, lane, load(spent, lane) + impulse);
        store(equations->applied, lane, load(equations->applied, lane) + impulse);
        for (int i = 0; i < n_particles; i++)
            shove(motions, equations->slot[i] + lane,
                  scale(load_vecs(&equations->shove[i], lane), -impulse));
    }
}

static void apply(DjSolver *solver, Machine *machine, const Batch *batch)
{
    Motion *motions = solver->motions;

    for (Equations *equations = machine->equations.items; equations->n_particles; batch++) {
        for (int i = batch->first; i < batch->first + batch->count; i++) {
            if (batch->kind != BATCH_ROWS)
                apply_equations(motions, equations++, 2, solver->links.items[i].impulse);
            for (int row = 0; batch->kind == BATCH_ROWS && row < batch->kernel->n_rows; row++)
                apply_equations(motions, equations++, batch->kernel->n_particles,
                                solver->rows.items[i].impulse[row]);
        }
    }
}

static void run_round(DjSolver *solver, Machine *machine, const Batch *batches, Round round)
{
    int solves = 0;

    measure(solver, machine, batches, round);
    do
        dj_machine_solve(machine);
    while (enforce_limits(machine, batches) && ++solves < MOST_SOLVES);
    apply(solver, machine, batches);
}

void WIDE(dj_solve_machine)(DjSolver *solver, Machine *machine, const Batch *batches, Pass pass)
{
    run_round(solver, machine, batches, (Round){machine->give, pass, false});
    for (int rounds = 1; rounds < MOST_ROUNDS && is_strained(solver, machine, batches); rounds++)
        run_round(solver, machine, batches, (Round){machine->give, PASS_REPEAT, true});
}
