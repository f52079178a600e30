#include <stddef.h>
#include <stdlib.h>

#include "solver/constraints.h"
#include "solver/elimination.h"
#include "solver/machine.h"

/* The most multiplications that a factorisation may take: so many, and so many more a row. */
enum { WORK = 4000, WORK_PER_ROW = 6 };

typedef struct {
    const Constraint *constraint;
    Address lane;
} PlannedRow;

typedef struct {
    ARRAY(PlannedRow) rows;
    Neighbours *graph;
    int *order;
} Plan;

/* One row's hold on one particle. */
typedef struct {
    int row;
    int previous; /* On the same particle, or -1. */
} Hold;

static void clear_plan(Plan *plan)
{
    free(plan->rows.items);
    free(plan->graph);
    free(plan->order);
}

/* Rows that share a free particle are neighbours. */
static bool link_rows(DjSolver *solver, Plan *plan)
{
    int *last_holds = solver->per_particle;
    ARRAY(Hold) holds = {0};
    bool fits = true;

    ARRAY_RESERVE(holds, 2 * plan->rows.count);
    ARRAY_EACH(row, plan->rows) {
        for (int i = 0; i < row->constraint->n_members; i++)
            last_holds[members_of(solver, row->constraint)[i]] = -1;
    }
    for (int row = 0; fits && row < plan->rows.count; row++) {
        const Constraint *constraint = plan->rows.items[row].constraint;

        for (int i = 0; i < constraint->n_members; i++) {
            int particle = members_of(solver, constraint)[i];

            if (is_fixed(solver, particle))
                continue;
            for (int hold = last_holds[particle]; hold >= 0; hold = holds.items[hold].previous)
                fits &= dj_neighbours_link(plan->graph, row, holds.items[hold].row);
            ARRAY_PUSH(holds) = (Hold){row, last_holds[particle]};
            last_holds[particle] = holds.count - 1;
        }
    }
    free(holds.items);
    return fits;
}

/* The rows are always taken in the order of their constraints' indexes, so that the plan that is
 * used is the one that was found to be cheap. */
static bool make_plan(DjSolver *solver, const int *constraints, int count, Plan *plan)
{
    for (int i = 0; i < count; i++) {
        const Constraint *constraint = &solver->constraints.items[constraints[i]];

        for (int row = 0; row < constraint->def.kernel->n_rows; row++)
            ARRAY_PUSH(plan->rows) = (PlannedRow){
                constraint,
                (constraint->equation / LANES + row) * (int)(sizeof(Equations) / sizeof(float)) +
                    constraint->equation % LANES,
            };
    }
    plan->graph = dj_allocate(plan->rows.count, sizeof *plan->graph);
    plan->order = dj_allocate(plan->rows.count, sizeof *plan->order);
    return link_rows(solver, plan) &&
           dj_eliminate(plan->graph, plan->rows.count, WORK + WORK_PER_ROW * plan->rows.count,
                        plan->order);
}

bool dj_machine_is_cheap(DjSolver *solver, const int *constraints, int count)
{
    Plan plan = {0};
    bool cheap = make_plan(solver, constraints, count, &plan);

    clear_plan(&plan);
    return cheap;
}

static void add_equations(const DjSolver *solver, Machine *machine, int n_particles)
{
    Equations equations = {.n_particles = n_particles};

    for (int i = 0; i < DJ_KERNEL_MAX_PARTICLES * LANES; i++)
        equations.slot[i / LANES][i % LANES] = empty_slot(solver);
    ARRAY_PUSH(machine->equations) = equations;
}

/* The equations mirror the blocks that the constraints will be put in. One more, of no particles,
 * stays zero. */
static void lay_out_equations(DjSolver *solver, Machine *machine)
{
    const Constraint *previous = NULL;

    for (int i = machine->first; i < machine->first + machine->count; i++) {
        Constraint *constraint = &solver->constraints.items[solver->solving_order[i]];
        bool follows =
            previous && shares_batch(constraint, previous) && (previous->equation + 1) % LANES != 0;
        int equation = follows ? previous->equation + 1 : machine->equations.count * LANES;

        for (int row = 0; row < constraint->def.kernel->n_rows; row++) {
            if (!follows)
                add_equations(solver, machine, constraint->n_members);
            for (int member = 0; member < constraint->n_members; member++)
                machine->equations.items[equation / LANES + row].slot[member][equation % LANES] =
                    slot_of(members_of(solver, constraint)[member]);
        }
        constraint->equation = equation;
        previous = constraint;
    }
    add_equations(solver, machine, 0);
}

static void add_entry(const DjSolver *solver, Machine *machine, const PlannedRow *first,
                      const PlannedRow *second, int row)
{
    const int vector = sizeof(DjKernelVectors) / sizeof(float);
    const int shoves = offsetof(Equations, shove) / sizeof(float);
    Address zero = (machine->equations.count - 1) * (int)(sizeof(Equations) / sizeof(float));
    Entry entry = {{zero, zero}, row};

    for (int i = 0; i < first->constraint->n_members; i++) {
        int particle = members_of(solver, first->constraint)[i];

        for (int j = 0; !is_fixed(solver, particle) && j < second->constraint->n_members; j++) {
            Product product = {first->lane + shoves + i * vector, second->lane + j * vector};

            if (members_of(solver, second->constraint)[j] != particle)
                continue;
            if (entry.product.shove == zero)
                entry.product = product;
            else
                ARRAY_PUSH(machine->extras) = (ExtraProduct){product, machine->entries.count};
        }
    }
    ARRAY_PUSH(machine->entries) = entry;
}

/* `first_entries` and `ranks` are by row, before ordering. */
static int entry_between(const Plan *plan, const int *ranks, const int *first_entries, int a, int b)
{
    int earlier = ranks[a] < ranks[b] ? a : b;

    return first_entries[earlier] + dj_neighbours_find(&plan->graph[earlier], a + b - earlier);
}

static void write_plan(const DjSolver *solver, Machine *machine, const Plan *plan)
{
    int count = plan->rows.count;
    int *ranks = dj_allocate(2 * count, sizeof *ranks);
    int *first_entries = ranks + count;

    for (int i = 0; i < count; i++)
        ranks[plan->order[i]] = i;
    for (int i = 0; i < count; i++) {
        const PlannedRow *row = &plan->rows.items[plan->order[i]];
        const Neighbours *later = &plan->graph[plan->order[i]];

        first_entries[plan->order[i]] = machine->entries.count;
        ARRAY_PUSH(machine->pivots) = (Pivot){row->lane, later->count};
        for (int j = 0; j < later->count; j++)
            add_entry(solver, machine, row, &plan->rows.items[later->rows[j]],
                      ranks[later->rows[j]]);
    }
    for (int row = 0; row < count; row++) {
        const Neighbours *later = &plan->graph[plan->order[row]];

        for (int i = 0; i < later->count; i++) {
            for (int j = 0; j < i; j++)
                ARRAY_PUSH(machine->updates) =
                    entry_between(plan, ranks, first_entries, later->rows[i], later->rows[j]);
        }
    }
    free(ranks);
}

static void count_chained(Machine *machine)
{
    int row = 0;

    while (machine->extras.count == 0 && machine->pivots.items[row].n_entries == 1 &&
           machine->entries.items[row].row == row + 2)
        row++;
    machine->n_chained = row - row % 2;
}

static int compare_indexes(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

static void plan_machine(DjSolver *solver, Machine *machine)
{
    int *constraints = dj_allocate(machine->count, sizeof *constraints);
    Plan plan = {0};

    for (int i = 0; i < machine->count; i++)
        constraints[i] = solver->solving_order[machine->first + i];
    qsort(constraints, (size_t)machine->count, sizeof *constraints, compare_indexes);
    lay_out_equations(solver, machine);
    make_plan(solver, constraints, machine->count, &plan);
    ARRAY_RESERVE(machine->entries, plan.rows.count);
    write_plan(solver, machine, &plan);
    count_chained(machine);
    clear_plan(&plan);
    free(constraints);
}

void dj_machines_plan(DjSolver *solver)
{
    for (int i = solver->constraints.count - 1; i >= 0; i--) {
        int machine = solver->constraints.items[solver->solving_order[i]].machine;

        if (machine >= 0)
            solver->machines.items[machine].first = i;
    }
    ARRAY_EACH(machine, solver->machines)
        plan_machine(solver, machine);
}

void dj_machines_free(DjSolver *solver)
{
    ARRAY_EACH(machine, solver->machines) {
        free(machine->equations.items);
        free(machine->pivots.items);
        free(machine->entries.items);
        free(machine->extras.items);
        free(machine->updates.items);
    }
    free(solver->machines.items);
}
