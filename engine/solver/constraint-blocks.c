#include <string.h>

#include "solver/constraints.h"
#include "solver/machine.h"

/* A breakable constraint gives no more than it takes to break it, so whatever breaks it flies on.
 * The allowance lets the force pass the strength. */
#define BREAKING_ALLOWANCE 1.001

static float *impulse_of(const DjSolver *solver, const Constraint *constraint, int row)
{
    int block = constraint->place / LANES;
    int lane = constraint->place % LANES;

    return is_link(constraint) ? &solver->links.items[block].impulse[lane]
                               : &solver->rows.items[block].impulse[row][lane];
}

static void write_law(const DjSolver *solver, const Constraint *constraint, LawBlock *law, int lane)
{
    const DjConstraintDef *def = &constraint->def;
    double h = solver->substep;
    /* Each of a spring's sweeps does an equal share. */
    double share = tier_of(constraint) == TIER_SOFT && solver->swept_back[TIER_SOFT] ? 0.5 : 1;
    double damping = fmin(def->damping, 1e15) * h;
    bool rigid = is_rigid(def);

    law->spring[lane] = rigid ? 1 : (float)(def->stiffness * h * h * share);
    law->damper[lane] = rigid || has_brake(def) ? 0 : (float)(damping * share);
    law->brake[lane] = has_brake(def) ? (float)damping : 0;
    law->give[lane] = rigid ? 0 : 1;
    law->explicit_limit[lane] = rigid ? 0 : (float)(share / constraint->crowd);
    law->play[lane] = (float)def->play;
    law->low[lane] = (float)(def->min_force * h * h * share);
    law->high[lane] = (float)(def->max_force * h * h * share);
    law->budget[lane] = (float)(def->strength * BREAKING_ALLOWANCE * h * DJ_FRAME_TIME + 1e-20);
    law->one_sided[lane] = -is_one_sided(def);
    law->firm[lane] = -is_firm(def);
}

static void rebase_link(DjSolver *solver, int index, int lane)
{
    LinkBlock *block = &solver->links.items[index];
    double length = solver->link_notes.items[index].length[lane];
    DjVec span =
        span_between(solver, particle_in(block->slot[0][lane]), particle_in(block->slot[1][lane]));

    set_lane_vector(&block->span, lane, narrow(span));
    block->excess[lane] = (float)(dj_vec_dot(span, span) - length * length);
}

static void rebase_row(const DjSolver *solver, RowBlock *block, int lane, int n_particles)
{
    DjVec origin =
        n_particles ? solver->positions[particle_in(block->slot[0][lane])] : dj_vec(0, 0);

    for (int i = 1; i < n_particles; i++) {
        DjVec at = solver->positions[particle_in(block->slot[i][lane])];

        set_lane_vector(&block->at[i], lane, narrow(dj_vec_sub(at, origin)));
    }
}

void dj_constraint_load(DjSolver *solver, int index, double progress)
{
    const Constraint *constraint = &solver->constraints.items[index];
    const ConstraintState *state = &solver->constraint_states[index];
    int block = constraint->place / LANES;
    int lane = constraint->place % LANES;
    double time = progress * DJ_FRAME_TIME;

    if (constraint->place < 0)
        return;
    if (is_link(constraint)) {
        double length =
            state->parameters[0] + state->rates[0] * time + dj_ramps_excused(state, 0, progress);

        solver->link_notes.items[block].length[lane] = length < 0 ? 0 : length;
        solver->links.items[block].length[lane] = length < 0 ? 0 : (float)length;
        rebase_link(solver, block, lane);
        return;
    }

    RowBlock *rows = &solver->rows.items[block];

    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        rows->parameter[i][lane] = (float)(state->parameters[i] + state->rates[i] * time);
    for (int row = 0; row < DJ_KERNEL_MAX_ROWS; row++)
        rows->excused[row][lane] = (float)dj_ramps_excused(state, row, progress);
}

static void add_link_block(DjSolver *solver)
{
    LinkBlock *block = memset(&ARRAY_PUSH(solver->links), 0, sizeof *block);
    LinkNotes *notes = memset(&ARRAY_PUSH(solver->link_notes), 0, sizeof *notes);

    for (int lane = 0; lane < LANES; lane++) {
        block->slot[0][lane] = block->slot[1][lane] = empty_slot(solver);
        notes->constraint[lane] = -1;
    }
}

static void add_row_block(DjSolver *solver)
{
    RowBlock *block = memset(&ARRAY_PUSH(solver->rows), 0, sizeof *block);

    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < DJ_KERNEL_MAX_PARTICLES; i++)
            block->slot[i][lane] = empty_slot(solver);
        block->constraint[lane] = -1;
    }
}

static Batch *last_batch(const DjSolver *solver)
{
    return &solver->constraint_batches.items[solver->constraint_batches.count - 1];
}

/* The lane after that of `previous` if the two may share a block, or else a new block's first. */
static int next_place(DjSolver *solver, const Constraint *constraint, const Constraint *previous)
{
    bool same_batch = previous && shares_batch(constraint, previous);
    int block = is_link(constraint) ? solver->links.count : solver->rows.count;

    if (same_batch && (previous->place + 1) % LANES != 0)
        return previous->place + 1;
    if (!same_batch)
        ARRAY_PUSH(solver->constraint_batches) =
            (Batch){constraint->kind, constraint->def.kernel, block, 0, constraint->machine};
    last_batch(solver)->count++;
    solver->constraint_work += 1 + solver->swept_back[tier_of(constraint)];
    for (int later = (int)tier_of(constraint) + 1; later <= N_TIERS; later++)
        solver->tier_starts[later] = solver->constraint_batches.count;
    if (is_link(constraint))
        add_link_block(solver);
    else
        add_row_block(solver);
    return block * LANES;
}

static void write_members(const DjSolver *solver, const Constraint *constraint,
                          Slot (*slots)[LANES], float (*weights)[LANES])
{
    for (int i = 0; i < constraint->def.kernel->n_particles; i++) {
        int particle = members_of(solver, constraint)[i];

        slots[i][constraint->place % LANES] = slot_of(particle);
        weights[i][constraint->place % LANES] = solver->weights[particle];
    }
}

static void write_constraint(DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];
    int lane = constraint->place % LANES;
    bool enabled = solver->constraint_states[index].enabled;

    if (is_link(constraint)) {
        LinkBlock *block = &solver->links.items[constraint->place / LANES];
        LinkNotes *notes = &solver->link_notes.items[constraint->place / LANES];

        write_members(solver, constraint, block->slot, block->weight);
        if (enabled)
            write_law(solver, constraint, &notes->law, lane);
        notes->constraint[lane] = index;
    } else {
        RowBlock *block = &solver->rows.items[constraint->place / LANES];

        write_members(solver, constraint, block->slot, block->weight);
        if (enabled)
            write_law(solver, constraint, &block->law, lane);
        block->constraint[lane] = index;
        rebase_row(solver, block, lane, constraint->def.kernel->n_particles);
    }
    dj_constraint_load(solver, index, 0);
}

static bool is_active(const DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];

    for (int i = 0; solver->constraint_states[index].enabled && i < constraint->n_members; i++) {
        if (is_moving(solver, members_of(solver, constraint)[i]))
            return true;
    }
    return false;
}

/* A machine's plan has a place for each of its constraints, so all go in or none. */
static bool is_machine_active(const DjSolver *solver, const Machine *machine)
{
    for (int i = machine->first; i < machine->first + machine->count; i++) {
        if (is_active(solver, solver->solving_order[i]))
            return true;
    }
    return false;
}

void dj_constraints_arrange(DjSolver *solver)
{
    const Constraint *previous = NULL;
    bool active = false;

    ARRAY_EACH(constraint, solver->constraints) {
        for (int row = 0; row < constraint->def.kernel->n_rows; row++)
            constraint->carried[row] =
                constraint->place < 0 ? 0 : *impulse_of(solver, constraint, row);
        constraint->place = -1;
    }
    solver->constraint_batches.count = solver->constraint_work = 0;
    memset(solver->tier_starts, 0, sizeof solver->tier_starts);
    solver->links.count = solver->link_notes.count = solver->rows.count = 0;
    for (int i = 0; i < solver->constraints.count; i++) {
        int index = solver->solving_order[i];
        Constraint *constraint = &solver->constraints.items[index];
        const Machine *machine =
            constraint->machine < 0 ? NULL : &solver->machines.items[constraint->machine];

        if (!machine || machine->first == i)
            active = machine ? is_machine_active(solver, machine) : is_active(solver, index);
        if (!active)
            continue;
        if (machine && machine->first == i)
            solver->constraint_work += (machine->pivots.count * 4 + machine->updates.count) / 16;
        constraint->place = next_place(solver, constraint, previous);
        write_constraint(solver, index);
        last_batch(solver)->brakes |= has_brake(&constraint->def);
        if (constraint->kind == BATCH_RODS && !solver->constraint_states[index].enabled)
            last_batch(solver)->kind = BATCH_LINKS;
        for (int row = 0; row < constraint->def.kernel->n_rows; row++)
            *impulse_of(solver, constraint, row) = constraint->carried[row];
        previous = constraint;
    }
    solver->constraints_stale = false;
}

void dj_constraints_rebase(DjSolver *solver)
{
    for (int i = 0; i < solver->links.count; i++) {
        const int *constraints = solver->link_notes.items[i].constraint;

        for (int lane = 0; lane < LANES && constraints[lane] >= 0; lane++)
            rebase_link(solver, i, lane);
        memset(solver->links.items[i].impulse, 0, sizeof solver->links.items[i].impulse);
    }
    ARRAY_EACH(block, solver->rows) {
        int n_particles = solver->constraints.items[block->constraint[0]].def.kernel->n_particles;

        for (int lane = 0; lane < LANES && block->constraint[lane] >= 0; lane++)
            rebase_row(solver, block, lane, n_particles);
        memset(block->impulse, 0, sizeof block->impulse);
    }
}

void dj_constraints_finish(DjSolver *solver)
{
    double per_impulse = 1 / (solver->substep * DJ_FRAME_TIME);

    for (int i = 0; i < solver->links.count; i++) {
        const int *constraints = solver->link_notes.items[i].constraint;

        for (int lane = 0; lane < LANES && constraints[lane] >= 0; lane++)
            solver->forces[constraints[lane]] = solver->links.items[i].impulse[lane] * per_impulse;
    }
    ARRAY_EACH(block, solver->rows) {
        int n_rows = solver->constraints.items[block->constraint[0]].def.kernel->n_rows;

        for (int lane = 0; lane < LANES && block->constraint[lane] >= 0; lane++) {
            DjVec impulse = dj_vec(block->impulse[0][lane], block->impulse[1][lane]);

            solver->forces[block->constraint[lane]] =
                (n_rows == 1 ? impulse.x : dj_vec_length(impulse)) * per_impulse;
        }
    }
    ARRAY_EACH(index, solver->breakable) {
        double force = solver->forces[*index];

        if (!solver->constraint_states[*index].enabled) {
            solver->forces[*index] = 0;
        } else if (fabs(force) > solver->constraints.items[*index].def.strength) {
            dj_solver_set_enabled(solver, *index, false);
            solver->forces[*index] = force;
            ARRAY_PUSH(solver->events) = (DjSolverEvent){DJ_SOLVER_BROKE, *index};
        }
    }
}
