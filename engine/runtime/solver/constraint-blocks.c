#include <string.h>

#include "solver/constraints.h"
#include "solver/direct-solve.h"

/* A breakable constraint's impulse is capped at what breaks it, so the body that breaks it keeps
 * the rest of its momentum. The cap is this factor above the strength, so that the force can exceed
 * it. */
#define BREAKING_ALLOWANCE 1.001

enum { PREFETCHED_BLOCKS = 8 };

RowImpulses dj_constraint_impulses(const DjSolver *solver, const Constraint *constraint, int row)
{
    int index = constraint->place / LANES;
    int lane = constraint->place % LANES;

    if (constraint->kind == BATCH_RODS)
        return (RowImpulses){&solver->links.items[index].impulse[lane]};
    if (constraint->kind == BATCH_HINGES) {
        DjKernelVectors *applied = &solver->hinges.items[index].applied;

        return (RowImpulses){NULL, row ? &applied->y[lane] : &applied->x[lane]};
    }
    if (constraint->kind == BATCH_LINKS) {
        LinkColdData *cold = &solver->link_cold_data.items[index];

        return (RowImpulses){&solver->links.items[index].impulse[lane], &cold->memory.applied[lane],
                             &cold->memory, &cold->law};
    }

    RowBlock *block = &solver->rows.items[index];

    return (RowImpulses){&block->impulse[row][lane], &block->memory[row].applied[lane],
                         &block->memory[row], &block->law};
}

static void write_force_law(const DjSolver *solver, const Constraint *constraint,
                            ForceLawBlock *law, int lane)
{
    const DjConstraintDef *def = &constraint->def;
    double h = solver->substep;

    law->spring[lane] = is_rigid(def) ? 1 : (float)(def->stiffness * h * h);
    law->damper[lane] = has_damper(def) ? (float)(lesser(def->damping, 1e15) * h) : 0;
    law->compliant[lane] = is_rigid(def) ? 0 : 1;
    law->explicit_limit[lane] = is_stiff(constraint) ? 0 : 2.0F / (float)constraint->spring_degree;
    law->play[lane] = (float)def->play;
    law->low[lane] = (float)(def->min_force * h * h);
    law->high[lane] = (float)(def->max_force * h * h);
    law->breaking_impulse[lane] =
        (float)(def->strength * BREAKING_ALLOWANCE * h * DJ_FRAME_TIME + 1e-20);
    law->one_sided[lane] = -is_one_sided(def);
}

DJ_INLINE void rebase_link(DjSolver *solver, int index, int lane)
{
    LinkBlock *block = &solver->links.items[index];
    double length = solver->link_cold_data.items[index].length[lane];
    DjVec span =
        span_between(solver, node_in(block->address[0][lane]), node_in(block->address[1][lane]));

    set_lane_vector(&block->span, lane, narrow(span));
    block->excess[lane] = (float)(dj_vec_dot(span, span) - length * length);
}

static void rebase_row(const DjSolver *solver, RowBlock *block, int lane, int n_particles)
{
    DjVec origin = solver->positions[node_in(block->address[0][lane])];

    for (int i = 1; i < n_particles; i++) {
        DjVec at = solver->positions[node_in(block->address[i][lane])];

        set_lane_vector(&block->at[i], lane, narrow(dj_vec_sub(at, origin)));
    }
}

static void rebase_hinge(const DjSolver *solver, HingeBlock *block, int lane)
{
    DjVec span = dj_vec_sub(solver->positions[node_in(block->address[1][lane])],
                            solver->positions[node_in(block->address[0][lane])]);

    set_lane_vector(&block->span, lane, narrow(span));
}

void dj_constraint_load(DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];
    const ConstraintState *state = &solver->constraint_states[index];
    int block = constraint->place / LANES;
    int lane = constraint->place % LANES;
    double progress = frame_progress(solver);
    double time = progress * DJ_FRAME_TIME;

    if (constraint->place < 0)
        return;
    if (constraint->kind == BATCH_HINGES) {
        HingeBlock *hinges = &solver->hinges.items[block];

        set_lane_vector(&hinges->error_offset, lane,
                        dj_vecf(state->error_offset[0], state->error_offset[1]));
    } else if (is_link(constraint)) {
        double length = greater(state->parameters[0] + state->rates[0] * time +
                                    dj_ramps_error_offset(solver, index, 0, progress),
                                0);

        solver->link_cold_data.items[block].length[lane] = length;
        solver->links.items[block].length[lane] = (float)length;
        rebase_link(solver, block, lane);
    } else {
        RowBlock *rows = &solver->rows.items[block];

        for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
            rows->parameter[i][lane] = (float)(state->parameters[i] + state->rates[i] * time);
        if (constraint->def.limits_by_parameter && state->enabled) {
            rows->law.high[lane] = (float)(state->parameters[DJ_MAX_PARAMETERS - 1] *
                                           solver->substep * solver->substep);
            rows->law.low[lane] = -rows->law.high[lane];
        }
        for (int row = 0; row < DJ_KERNEL_MAX_ROWS; row++)
            rows->error_offset[row][lane] =
                (float)dj_ramps_error_offset(solver, index, row, progress);
    }
}

static void add_link_block(DjSolver *solver)
{
    LinkBlock *block = memset(&DJ_ARRAY_PUSH(solver->links), 0, sizeof *block);
    LinkColdData *cold = memset(&DJ_ARRAY_PUSH(solver->link_cold_data), 0, sizeof *cold);

    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < 2; i++)
            block->address[i][lane] = spare_address(solver, i);
        cold->constraint[lane] = -1;
    }
}

static void add_row_block(DjSolver *solver)
{
    RowBlock *block = memset(&DJ_ARRAY_PUSH(solver->rows), 0, sizeof *block);

    for (int lane = 0; lane < LANES; lane++) {
        for (int i = 0; i < DJ_KERNEL_MAX_PARTICLES; i++)
            block->address[i][lane] = spare_address(solver, i);
        block->constraint[lane] = -1;
    }
}

static void add_hinge_block(DjSolver *solver)
{
    HingeBlock *block = memset(&DJ_ARRAY_PUSH(solver->hinges), 0, sizeof *block);

    for (int i = 0; i < 2 * LANES; i++) {
        block->address[i / LANES][i % LANES] = empty_address(solver);
        block->turning.address[i / LANES][i % LANES] = empty_address(solver);
        block->constraint[i % LANES] = -1;
    }
}

static Batch *last_batch(const DjSolver *solver)
{
    return &solver->batches.items[solver->batches.count - 1];
}

/* The lane after that of `previous` if the two may share a block, or else a new block's first. */
static int next_place(DjSolver *solver, const Constraint *constraint, const Constraint *previous)
{
    bool same_batch = previous && shares_batch(constraint, previous);
    bool is_hinge = constraint->kind == BATCH_HINGES;
    int block = is_link(constraint) ? solver->links.count
                : is_hinge          ? solver->hinges.count
                                    : solver->rows.count;

    if (same_batch && (previous->place + 1) % LANES != 0)
        return previous->place + 1;
    if (!same_batch)
        DJ_ARRAY_PUSH(solver->batches) = (Batch){
            constraint->kind,
            constraint->def.kernel,
            block,
            .system = constraint->system,
            .colour = constraint->colour,
            .is_plain = is_plain(&constraint->def),
        };
    last_batch(solver)->count++;
    for (int later = constraint->category + 1; later <= N_CATEGORIES; later++)
        solver->category_starts[later] = solver->batches.count;
    (is_link(constraint) ? add_link_block : is_hinge ? add_hinge_block : add_row_block)(solver);
    return block * LANES;
}

static void write_members(const DjSolver *solver, const Constraint *constraint,
                          MotionAddress (*addresses)[LANES], float (*inv_masses)[LANES])
{
    for (int i = 0; i < constraint->n_members; i++) {
        int node = member_node(solver, constraint, i);

        addresses[i][constraint->place % LANES] = address_of(node);
        inv_masses[i][constraint->place % LANES] = solver->inv_masses[node];
    }
}

static void write_hinge(DjSolver *solver, const Constraint *constraint, HingeBlock *block, int lane)
{
    write_members(solver, constraint, block->address, block->inv_mass);
    for (int i = 0; i < 2; i++) {
        int node = member_node(solver, constraint, i);

        block->turning.address[i][lane] = address_of(turning_of(solver, node));
        block->turning.inv_inertia[i][lane] =
            is_moving(solver, node) ? inv_inertia_of(solver, node) : 0;
        set_lane_vector(&block->arms[i], lane,
                        narrow(drawn_arm(solver, members_of(solver, constraint)[i])));
    }
    block->squared_alarm[lane] = solver->nodes[member_node(solver, constraint, 1)].is_stressable
                                     ? solver->alarm * solver->alarm
                                     : INFINITY;
    rebase_hinge(solver, block, lane);
}

static void write_constraint(DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];
    int lane = constraint->place % LANES;
    bool enabled = solver->constraint_states[index].enabled;

    if (is_link(constraint)) {
        LinkBlock *block = &solver->links.items[constraint->place / LANES];
        LinkColdData *cold = &solver->link_cold_data.items[constraint->place / LANES];

        write_members(solver, constraint, block->address, block->inv_mass);
        if (enabled)
            write_force_law(solver, constraint, &cold->law, lane);
        cold->constraint[lane] = index;
    } else if (constraint->kind == BATCH_HINGES) {
        write_hinge(solver, constraint, &solver->hinges.items[constraint->place / LANES], lane);
        solver->hinges.items[constraint->place / LANES].constraint[lane] = index;
    } else {
        RowBlock *block = &solver->rows.items[constraint->place / LANES];

        if (enabled)
            write_force_law(solver, constraint, &block->law, lane);
        block->constraint[lane] = index;
        if (constraint->kind == BATCH_ROWS) {
            write_members(solver, constraint, block->address, block->inv_mass);
            rebase_row(solver, block, lane, constraint->n_members);
        }
    }
    dj_constraint_load(solver, index);
}

static void copy_float(float *outside, float *in_block, bool into_block)
{
    if (in_block)
        *(into_block ? in_block : outside) = *(into_block ? outside : in_block);
}

/* Copies what changes in a constraint's block out of it, or back in. */
static void carry(DjSolver *solver, int index, bool into_block)
{
    Constraint *constraint = &solver->constraints.items[index];
    int lane = constraint->place % LANES;

    for (int row = 0; row < constraint->def.kernel->n_rows; row++) {
        RowImpulses impulses = dj_constraint_impulses(solver, constraint, row);
        float *damping = solver->constraint_states[index].damping[row];

        copy_float(&constraint->carried[row][0], impulses.of_frame, into_block);
        copy_float(&constraint->carried[row][1], impulses.of_substep, into_block);
        if (impulses.memory && solver->constraint_states[index].enabled) {
            copy_float(&damping[0], &impulses.memory->damping[lane], into_block);
            copy_float(&damping[1], &impulses.memory->correction[lane], into_block);
        }
    }
}

static bool is_active(const DjSolver *solver, int index)
{
    const Constraint *constraint = &solver->constraints.items[index];

    for (int i = 0; solver->constraint_states[index].enabled && i < constraint->n_members; i++) {
        if (is_moving(solver, member_node(solver, constraint, i)))
            return true;
    }
    return false;
}

/* A system's factorisation has a row for each of its constraints, so all are active or none is. */
static bool is_system_active(const DjSolver *solver, const LinearSystem *system)
{
    for (int i = system->first; i < system->first + system->count; i++) {
        if (is_active(solver, solver->solving_order[i]))
            return true;
    }
    return false;
}

static void empty_blocks(DjSolver *solver)
{
    for (int i = 0; i < solver->constraints.count; i++) {
        Constraint *constraint = &solver->constraints.items[i];

        memset(constraint->carried, 0, sizeof constraint->carried);
        if (constraint->place >= 0)
            carry(solver, i, false);
        constraint->place = -1;
    }
    memset(solver->category_starts, 0, sizeof solver->category_starts);
    solver->batches.count = solver->links.count = solver->link_cold_data.count = 0;
    solver->hinges.count = solver->rows.count = 0;
    solver->poses_valid = 0;
}

static void find_runs(DjSolver *solver)
{
    Batch *start = NULL;

    DJ_ARRAY_EACH(batch, solver->batches) {
        if (batch->kind != BATCH_ROWS || batch->count > KERNEL_CHUNK ||
            batch->first + batch->count > KEPT_POSES)
            continue;
        if (!start || start->kernel != batch->kernel ||
            start->first + start->run_count != batch->first ||
            start->run_count + batch->count > KERNEL_CHUNK)
            start = batch;
        batch->run_first = start->first;
        start->run_count += batch->count;
        for (Batch *member = start + 1; member <= batch; member++)
            member->run_count = member->kind == BATCH_ROWS ? start->run_count : 0;
    }
}

void dj_constraints_arrange(DjSolver *solver)
{
    const Constraint *previous = NULL;
    bool active = false;

    empty_blocks(solver);
    for (int i = 0; i < solver->constraints.count; i++) {
        int index = solver->solving_order[i];
        Constraint *constraint = &solver->constraints.items[index];
        const LinearSystem *system =
            constraint->system < 0 ? NULL : &solver->systems.items[constraint->system];

        if (!system || system->first == i)
            active = system ? is_system_active(solver, system) : is_active(solver, index);
        if (!active)
            continue;
        constraint->place = next_place(solver, constraint, previous);
        write_constraint(solver, index);
        carry(solver, index, true);
        last_batch(solver)->has_dampers |= has_damper(&constraint->def);
        last_batch(solver)->has_limits |= has_limits(&constraint->def);
        if (constraint->kind == BATCH_RODS && !solver->constraint_states[index].enabled)
            last_batch(solver)->kind = BATCH_LINKS;
        previous = constraint;
    }
    find_runs(solver);
    solver->constraints_stale = false;
}

void dj_constraint_break(DjSolver *solver, int index, double force)
{
    dj_solver_set_enabled(solver, index, false);
    solver->forces[index] = force;
    DJ_ARRAY_PUSH(solver->events) = (DjSolverEvent){DJ_SOLVER_BROKE, index};
}

static void break_overloaded(DjSolver *solver)
{
    DJ_ARRAY_EACH(index, solver->breakable) {
        double force = solver->forces[*index];

        if (!solver->constraint_states[*index].enabled) {
            solver->forces[*index] = 0;
        } else if (fabs(force) > solver->constraints.items[*index].def.strength) {
            dj_constraint_break(solver, *index, force);
        }
    }
}

static void finish_links(DjSolver *solver, double per_impulse)
{
    for (int i = 0; i < solver->links.count; i++) {
        const LinkColdData *cold = &solver->link_cold_data.items[i];
        float *impulses = solver->links.items[i].impulse;

        if (i + PREFETCHED_BLOCKS < solver->links.count) {
            __builtin_prefetch(cold[PREFETCHED_BLOCKS].length);
            __builtin_prefetch(cold[PREFETCHED_BLOCKS].constraint);
        }
        for (int lane = 0; lane < LANES && cold->constraint[lane] >= 0; lane++) {
            solver->forces[cold->constraint[lane]] = impulses[lane] * per_impulse;
            rebase_link(solver, i, lane);
        }
        memset(impulses, 0, LANES * sizeof *impulses);
    }
}

static void finish_rows(DjSolver *solver, RowBlock *block, double per_impulse)
{
    for (int lane = 0; lane < LANES && block->constraint[lane] >= 0; lane++) {
        const Constraint *constraint = &solver->constraints.items[block->constraint[lane]];
        DjVec impulse = dj_vec(block->impulse[0][lane], block->impulse[1][lane]);

        solver->forces[block->constraint[lane]] =
            (constraint->def.kernel->n_rows == 1 ? impulse.x : dj_vec_length(impulse)) *
            per_impulse;
        if (constraint->kind == BATCH_ROWS)
            rebase_row(solver, block, lane, constraint->n_members);
    }
    memset(block->impulse, 0, sizeof block->impulse);
}

void dj_constraints_finish(DjSolver *solver)
{
    double per_impulse = 1 / (solver->substep * DJ_FRAME_TIME);

    finish_links(solver, per_impulse);
    DJ_ARRAY_EACH(block, solver->hinges) {
        for (int lane = 0; lane < LANES && block->constraint[lane] >= 0; lane++)
            rebase_hinge(solver, block, lane);
    }
    DJ_ARRAY_EACH(block, solver->rows)
        finish_rows(solver, block, per_impulse);
    DJ_ARRAY_EACH(index, solver->damped) {
        if (solver->constraints.items[*index].place >= 0)
            carry(solver, *index, false);
    }
    break_overloaded(solver);
}
