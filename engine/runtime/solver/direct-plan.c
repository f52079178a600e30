#include <stddef.h>
#include <stdlib.h>

#include "solver/constraints.h"
#include "solver/direct-solve.h"
#include "solver/elimination.h"

/* A factorisation may take WORK multiplications, plus WORK_PER_ROW for each row. */
enum { WORK = 4000, WORK_PER_ROW = 6 };

typedef struct {
    const Constraint *constraint;
    FloatIndex lane;
} PlannedRow;

typedef struct {
    DJ_ARRAY(PlannedRow) rows;
    Neighbours *graph;
    int *order;
} Plan;

/* Records that a row acts on a particle. */
typedef struct {
    int row;
    int previous; /* On the same particle, or -1. */
} Incidence;

static void clear_plan(Plan *plan)
{
    free(plan->rows.items);
    free(plan->graph);
    free(plan->order);
}

/* Rows that share a free particle are neighbours. */
static bool link_rows(DjSolver *solver, Plan *plan)
{
    int *last_incidences = solver->per_node;
    DJ_ARRAY(Incidence) incidences = {0};
    bool fits = true;

    DJ_ARRAY_RESERVE(incidences, 2 * plan->rows.count);
    DJ_ARRAY_EACH(row, plan->rows) {
        for (int i = 0; i < row->constraint->n_members; i++)
            last_incidences[members_of(solver, row->constraint)[i]] = -1;
    }
    for (int row = 0; fits && row < plan->rows.count; row++) {
        const Constraint *constraint = plan->rows.items[row].constraint;

        for (int i = 0; i < constraint->n_members; i++) {
            int particle = members_of(solver, constraint)[i];

            if (is_fixed(solver, particle))
                continue;
            for (int incidence = last_incidences[particle]; incidence >= 0;
                 incidence = incidences.items[incidence].previous)
                fits &= dj_neighbours_link(plan->graph, row, incidences.items[incidence].row);
            DJ_ARRAY_PUSH(incidences) = (Incidence){row, last_incidences[particle]};
            last_incidences[particle] = incidences.count - 1;
        }
    }
    free(incidences.items);
    return fits;
}

/* The rows are always taken in the order of their constraints' indexes, so that the plan that is
 * used has the entries of the one that was found to be cheap. */
static bool make_plan(DjSolver *solver, const int *constraints, int count, Plan *plan)
{
    for (int i = 0; i < count; i++) {
        const Constraint *constraint = &solver->constraints.items[constraints[i]];

        for (int row = 0; row < constraint->def.kernel->n_rows; row++)
            DJ_ARRAY_PUSH(plan->rows) = (PlannedRow){
                constraint,
                (constraint->equation / LANES + row) * (int)(sizeof(Equations) / sizeof(float)) +
                    constraint->equation % LANES,
            };
    }
    plan->graph = dj_alloc_aligned(plan->rows.count, sizeof *plan->graph);
    plan->order = dj_alloc_aligned(plan->rows.count, sizeof *plan->order);
    return link_rows(solver, plan) &&
           dj_eliminate(plan->graph, plan->rows.count, WORK + WORK_PER_ROW * plan->rows.count,
                        plan->order);
}

bool dj_direct_is_cheap(DjSolver *solver, const int *constraints, int count)
{
    Plan plan = {0};
    bool cheap = make_plan(solver, constraints, count, &plan);

    clear_plan(&plan);
    return cheap;
}

static void add_equations(const DjSolver *solver, LinearSystem *system, int n_particles)
{
    Equations equations = {.n_particles = n_particles};

    for (int i = 0; i < DJ_KERNEL_MAX_PARTICLES * LANES; i++)
        equations.address[i / LANES][i % LANES] = empty_address(solver);
    DJ_ARRAY_PUSH(system->equations) = equations;
}

/* The equations have the same layout as the blocks that the constraints will be put in. A last one,
 * with no particles, stays zero and ends the list. */
static void lay_out_equations(DjSolver *solver, LinearSystem *system)
{
    const Constraint *previous = NULL;

    for (int i = system->first; i < system->first + system->count; i++) {
        Constraint *constraint = &solver->constraints.items[solver->solving_order[i]];
        bool follows =
            previous && shares_batch(constraint, previous) && (previous->equation + 1) % LANES != 0;
        int equation = follows ? previous->equation + 1 : system->equations.count * LANES;

        for (int row = 0; row < constraint->def.kernel->n_rows; row++) {
            if (!follows)
                add_equations(solver, system, constraint->n_members);
            for (int member = 0; member < constraint->n_members; member++)
                system->equations.items[equation / LANES + row].address[member][equation % LANES] =
                    address_of(members_of(solver, constraint)[member]);
        }
        constraint->equation = equation;
        previous = constraint;
    }
    add_equations(solver, system, 0);
}

static void add_extra(LinearSystem *system, Product product)
{
    DJ_ARRAY_PUSH(system->extras) = (ExtraProduct){product, system->entries.count};
    system->pivots.items[system->pivots.count - 1].is_joined = true;
}

static void add_entry(const DjSolver *solver, LinearSystem *system, const PlannedRow *first,
                      const PlannedRow *second, int row)
{
    const int vector = sizeof(DjKernelVectors) / sizeof(float);
    const int weighted_gradients = offsetof(Equations, weighted_gradient) / sizeof(float);
    FloatIndex zero = (system->equations.count - 1) * (int)(sizeof(Equations) / sizeof(float));
    Entry entry = {{zero, zero}, row};

    for (int i = 0; i < first->constraint->n_members; i++) {
        int particle = members_of(solver, first->constraint)[i];

        for (int j = 0; !is_fixed(solver, particle) && j < second->constraint->n_members; j++) {
            Product product = {first->lane + weighted_gradients + i * vector,
                               second->lane + j * vector};

            if (members_of(solver, second->constraint)[j] != particle)
                continue;
            if (entry.product.weighted_gradient == zero)
                entry.product = product;
            else
                add_extra(system, product);
        }
    }
    DJ_ARRAY_PUSH(system->entries) = entry;
}

/* `first_entries` and `ranks` are by row, before ordering. */
static int entry_between(const Plan *plan, const int *ranks, const int *first_entries, int a, int b)
{
    int earlier = ranks[a] < ranks[b] ? a : b;

    return first_entries[earlier] + dj_neighbours_find(&plan->graph[earlier], a + b - earlier);
}

static void write_plan(const DjSolver *solver, LinearSystem *system, const Plan *plan)
{
    int count = plan->rows.count;
    int *ranks = dj_alloc_aligned(2 * count, sizeof *ranks);
    int *first_entries = ranks + count;

    for (int i = 0; i < count; i++)
        ranks[plan->order[i]] = i;
    for (int i = 0; i < count; i++) {
        const PlannedRow *row = &plan->rows.items[plan->order[i]];
        const Neighbours *later = &plan->graph[plan->order[i]];

        first_entries[plan->order[i]] = system->entries.count;
        DJ_ARRAY_PUSH(system->pivots) = (Pivot){row->lane, (int16_t)later->count};
        for (int j = 0; j < later->count; j++)
            add_entry(solver, system, row, &plan->rows.items[later->rows[j]],
                      ranks[later->rows[j]]);
    }
    for (int row = 0; row < count; row++) {
        const Neighbours *later = &plan->graph[plan->order[row]];

        for (int i = 0; i < later->count; i++) {
            for (int j = 0; j < i; j++)
                DJ_ARRAY_PUSH(system->updates) =
                    entry_between(plan, ranks, first_entries, later->rows[i], later->rows[j]);
        }
    }
    free(ranks);
}

static void find_pairs(LinearSystem *system)
{
    Pivot *pivots = system->pivots.items;
    const Entry *entry = system->entries.items;
    bool waits = false; /* The last row is chained, and in no pair. */

    for (int row = 0; row < system->pivots.count; row++) {
        bool leads_on = pivots[row].n_entries == 1 && entry->row == row + 2;
        bool is_chained = leads_on && !pivots[row].is_joined;

        if (waits && is_chained)
            pivots[row - 1].starts_pair = true;
        waits = is_chained && !waits;
        for (int i = 0; i < pivots[row].n_entries; i++)
            pivots[entry++->row].is_joined |= !leads_on;
    }
}

static int compare_indexes(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

static void plan_system(DjSolver *solver, LinearSystem *system)
{
    int *constraints = dj_alloc_aligned(system->count, sizeof *constraints);
    Plan plan = {0};

    for (int i = 0; i < system->count; i++)
        constraints[i] = solver->solving_order[system->first + i];
    qsort(constraints, (size_t)system->count, sizeof *constraints, compare_indexes);
    lay_out_equations(solver, system);
    make_plan(solver, constraints, system->count, &plan);
    dj_elimination_balance(plan.graph, plan.rows.count, plan.order);
    DJ_ARRAY_RESERVE(system->entries, plan.rows.count);
    write_plan(solver, system, &plan);
    find_pairs(system);
    clear_plan(&plan);
    free(constraints);
}

void dj_direct_plan(DjSolver *solver)
{
    for (int i = solver->constraints.count - 1; i >= 0; i--) {
        int system = solver->constraints.items[solver->solving_order[i]].system;

        if (system >= 0)
            solver->systems.items[system].first = i;
    }
    DJ_ARRAY_EACH(system, solver->systems)
        plan_system(solver, system);
}

void dj_direct_free(DjSolver *solver)
{
    DJ_ARRAY_EACH(system, solver->systems) {
        free(system->equations.items);
        free(system->pivots.items);
        free(system->entries.items);
        free(system->extras.items);
        free(system->updates.items);
    }
    free(solver->systems.items);
}
