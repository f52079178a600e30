/* Springs and motors come first, so that rigid constraints have the later word. Within each of the
 * two, constraints of one colour share no free particle. */
#include <stdlib.h>
#include <string.h>

#include "solver/constraints.h"

typedef struct {
    int colour, kind, kernel, index;
} Rank;

static BatchKind kind_of(const DjConstraintDef *def)
{
    if (def->kernel->of_many)
        return BATCH_MANY;
    if (!(def->kernel->traits & DJ_KERNEL_DISTANCE))
        return BATCH_ROWS;
    return is_firm(def) && !is_one_sided(def) && isinf(def->strength) && def->parameters[0] > 0
               ? BATCH_RODS
               : BATCH_LINKS;
}

static void count_crowds(DjSolver *solver)
{
    int *springs = memset(solver->per_particle, 0, (size_t)solver->n_particles * sizeof *springs);

    ARRAY_EACH(constraint, solver->constraints) {
        for (int i = 0; !is_rigid(&constraint->def) && i < constraint->n_members; i++)
            springs[members_of(solver, constraint)[i]] += constraint->def.kernel->n_rows;
    }
    ARRAY_EACH(constraint, solver->constraints) {
        constraint->crowd = 1;
        for (int i = 0; i < constraint->n_members; i++) {
            int particle = members_of(solver, constraint)[i];

            if (!is_fixed(solver, particle) && springs[particle] > constraint->crowd)
                constraint->crowd = springs[particle];
        }
    }
}

/* The lowest colour that is free at all its particles, or -1. */
static int take_colour(DjSolver *solver, const Constraint *constraint)
{
    const int *members = members_of(solver, constraint);
    uint64_t used = 0;

    for (int i = 0; i < constraint->n_members; i++)
        used |= solver->colours_used[members[i]];
    if (used == UINT64_MAX || constraint->kind == BATCH_MANY)
        return -1;

    int colour = __builtin_ctzll(~used);

    for (int i = 0; i < constraint->n_members; i++) {
        if (!is_fixed(solver, members[i]))
            solver->colours_used[members[i]] |= UINT64_C(1) << colour;
    }
    return colour;
}

/* Uses colours from `first`, and returns the next that is unused. */
static int colour_tier(DjSolver *solver, bool firm, int first)
{
    int next_alone = first + N_COLOURS;

    memset(solver->colours_used, 0, (size_t)solver->n_particles * sizeof *solver->colours_used);
    ARRAY_EACH(constraint, solver->constraints) {
        if (is_firm(&constraint->def) == firm) {
            int colour = take_colour(solver, constraint);

            constraint->colour = colour < 0 ? next_alone++ : first + colour;
        }
    }
    return next_alone;
}

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first;
    const Rank *b = second;

    if (a->colour != b->colour)
        return a->colour - b->colour;
    if (a->kind != b->kind)
        return a->kind - b->kind;
    return a->kernel != b->kernel ? a->kernel - b->kernel : a->index - b->index;
}

static void sort_constraints(DjSolver *solver)
{
    int count = solver->constraints.count;
    Rank *ranks = dj_allocate(count, sizeof *ranks);
    /* Kernels are numbered as they are met, because their addresses differ from run to run. */
    ARRAY(const DjKernel *) kernels = {0};

    for (int i = 0; i < count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        int kernel = 0;

        while (kernel < kernels.count && kernels.items[kernel] != constraint->def.kernel)
            kernel++;
        if (kernel == kernels.count)
            ARRAY_PUSH(kernels) = constraint->def.kernel;
        ranks[i] =
            (Rank){constraint->colour, constraint->kind, is_link(constraint) ? 0 : kernel, i};
    }
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    solver->solving_order = dj_allocate(count, sizeof *solver->solving_order);
    for (int i = 0; i < count; i++)
        solver->solving_order[i] = ranks[i].index;
    free(kernels.items);
    free(ranks);
}

void dj_constraints_order(DjSolver *solver)
{
    ARRAY_EACH(constraint, solver->constraints)
        constraint->kind = kind_of(&constraint->def);
    count_crowds(solver);
    colour_tier(solver, true, colour_tier(solver, false, 0));
    sort_constraints(solver);
}
