/* Graph colouring: within a category, constraints of one colour share no free node.
 *
 * A Gauss-Seidel sweep through three or more colours is not a symmetric map. It can rotate an error
 * a little each substep instead of shrinking it, which makes a wheel with many spokes unstable. So
 * such constraints are swept down to colour 0 and up again (symmetric Gauss-Seidel). */
#include <stdlib.h>
#include <string.h>

#include "solver/constraints.h"
#include "solver/direct-solve.h"

/* A constraint that finds none of the colours in a mask free gets one of its own. */
enum { N_COLOURS = 64, FIRST_ROW_COLOUR = 1 << 28 };

/* See is_in_plain_mesh(). */
enum { LARGE_MESH = 400, MESH_DEGREE = 4 };

typedef struct {
    int category, system, colour, kind, kernel, node, index;
} Rank;

typedef enum { JOINTS = 1 << 0, ROWS = 1 << 1, BOTH = JOINTS | ROWS } Choice;

/* The lowest colour that is free at all its nodes, or -1. */
static int take_colour(const DjSolver *solver, const Constraint *constraint, uint64_t *colours)
{
    uint64_t used = 0;

    for (int i = 0; i < constraint->n_members; i++)
        used |= colours[member_node(solver, constraint, i)];
    if (used == UINT64_MAX)
        return -1;

    int colour = __builtin_ctzll(~used);

    for (int i = 0; i < constraint->n_members; i++) {
        if (!is_fixed(solver, member_node(solver, constraint, i)))
            colours[member_node(solver, constraint, i)] |= UINT64_C(1) << colour;
    }
    return colour;
}

/* Colours the category's constraints, or only its links and hinges or only the rest, from `first`
 * up. */
static void colour_some(DjSolver *solver, Category category, Choice choice, int first)
{
    DJ_AUTOFREE uint64_t *colours = DJ_NEW(uint64_t, solver->n_nodes);
    int next_alone = first + N_COLOURS;

    DJ_ARRAY_EACH(constraint, solver->constraints) {
        if (constraint->category == category &&
            choice & (constraint->kind < BATCH_ROWS ? JOINTS : ROWS)) {
            int colour = take_colour(solver, constraint, colours);

            constraint->colour = colour < 0 ? next_alone++ : first + colour;
        }
    }
}

/* A large mesh with few rods or hinges at each node is stable with one sweep. It is also where a
 * second sweep would cost most. */
static bool is_in_plain_mesh(const DjSolver *solver, const Constraint *constraint,
                             const int *degrees)
{
    for (int i = 0; constraint->kind < BATCH_ROWS && i < 2; i++) {
        if (degrees[member_node(solver, constraint, i)] > MESH_DEGREE)
            return false;
    }
    return constraint->kind < BATCH_ROWS;
}

static void choose_one_way(DjSolver *solver)
{
    DJ_AUTOFREE int *degrees = DJ_NEW(int, 3 * (size_t)solver->n_nodes);
    int *sizes = degrees + solver->n_nodes; /* These two by assembly. */
    int *top_colours = sizes + solver->n_nodes;

    colour_some(solver, CATEGORY_SYMMETRIC, BOTH, 0);
    for (int choosing = 0; choosing < 2; choosing++) {
        DJ_ARRAY_EACH(constraint, solver->constraints) {
            int node = first_free_node(solver, constraint);

            if (constraint->category != CATEGORY_SYMMETRIC || node < 0)
                continue;

            int assembly = solver->nodes[node].assembly;

            if (choosing) {
                if (top_colours[assembly] < 2 || (sizes[assembly] >= LARGE_MESH &&
                                                  is_in_plain_mesh(solver, constraint, degrees)))
                    constraint->category = CATEGORY_ONE_WAY;
                continue;
            }
            sizes[assembly]++;
            top_colours[assembly] = DJ_MAX(top_colours[assembly], constraint->colour);
            for (int i = 0; i < constraint->n_members; i++)
                degrees[member_node(solver, constraint, i)] +=
                    !is_fixed(solver, member_node(solver, constraint, i));
        }
    }
}

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first;
    const Rank *b = second;

    if (a->category != b->category)
        return a->category - b->category;
    if (a->system != b->system)
        return a->system - b->system;
    if (a->colour != b->colour)
        return a->colour - b->colour;
    if (a->kind != b->kind)
        return a->kind - b->kind;
    if (a->kernel != b->kernel)
        return a->kernel - b->kernel;
    /* Within a colour the order changes no result, and that of the nodes suits the cache. */
    return a->system < 0 && a->node != b->node ? a->node - b->node : a->index - b->index;
}

static void sort_constraints(DjSolver *solver)
{
    int count = solver->constraints.count;
    Rank *ranks = dj_alloc_aligned(count, sizeof *ranks);
    /* Kernels are numbered as they are met, because their addresses differ from run to run. */
    DJ_ARRAY(const DjKernel *) kernels = {0};

    for (int i = 0; i < count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        int kernel = 0;

        while (kernel < kernels.count && kernels.items[kernel] != constraint->def.kernel)
            kernel++;
        if (kernel == kernels.count)
            DJ_ARRAY_PUSH(kernels) = constraint->def.kernel;
        ranks[i] =
            (Rank){constraint->category,
                   constraint->system,
                   constraint->colour,
                   constraint->kind,
                   constraint->kind == BATCH_ROWS ? 2 * kernel + is_plain(&constraint->def) : 0,
                   first_free_node(solver, constraint),
                   i};
    }
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    solver->solving_order = dj_alloc_aligned(count, sizeof *solver->solving_order);
    for (int i = 0; i < count; i++)
        solver->solving_order[i] = ranks[i].index;
    free(kernels.items);
    free(ranks);
}

void dj_constraints_order(DjSolver *solver)
{
    dj_direct_choose(solver);
    choose_one_way(solver);
    for (int category = 0; category < CATEGORY_SYMMETRIC; category++)
        colour_some(solver, category, BOTH, 0);
    /* With a symmetric sweep more colours do no harm, and colouring the kinds separately fills
     * fewer blocks. */
    colour_some(solver, CATEGORY_SYMMETRIC, JOINTS, 0);
    colour_some(solver, CATEGORY_SYMMETRIC, ROWS, FIRST_ROW_COLOUR);
    sort_constraints(solver);
    dj_direct_plan(solver);
}
