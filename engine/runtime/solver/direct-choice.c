/* Chooses the constraints to solve directly: those of a connected stiff assembly of particles that
 * would stretch under iteration, if its matrix is cheap to factorise. If it is not, only the chains
 * in it are tried. */
#include <stdlib.h>

#include "solver/constraints.h"
#include "solver/direct-solve.h"
#include "solver/sets.h"

/* Under the whole assembly's weight, a link stretches by this fraction of one substep's free
 * fall. */
#define COMPLIANCE_SCALE 0.05

typedef struct {
    double mass, lightest;
    int first, count; /* Of its constraints, which `next` links. */
    bool has_springs;
} Assembly;

static bool is_eligible(const DjSolver *solver, const Constraint *constraint)
{
    return is_stiff(constraint) && constraint->def.play == 0 && !is_on_a_body(solver, constraint) &&
           constraint->kind != BATCH_GENERAL && first_free_node(solver, constraint) >= 0;
}

/* One for each node; only those of the sets' roots are filled in. */
static Assembly *find_assemblies(DjSolver *solver, const bool *candidates, int *next)
{
    Assembly *assemblies = dj_alloc_aligned(solver->n_nodes, sizeof *assemblies);
    int *parents = solver->per_node;

    for (int i = 0; i < solver->n_nodes; i++) {
        parents[i] = i;
        assemblies[i] = (Assembly){0, INFINITY, -1, 0};
    }
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        if (candidates[i])
            dj_sets_join(solver, parents, constraint);
    }
    for (int i = 0; i < solver->n_nodes; i++) {
        Assembly *assembly = &assemblies[set_root(parents, i)];
        double mass = mass_of(solver, i);

        assembly->mass += mass;
        assembly->lightest = fmin(assembly->lightest, mass);
    }
    for (int i = solver->constraints.count - 1; i >= 0; i--) {
        if (!candidates[i])
            continue;

        int particle = first_free_node(solver, &solver->constraints.items[i]);
        Assembly *assembly = &assemblies[set_root(parents, particle)];

        next[i] = assembly->first;
        assembly->first = i;
        assembly->count++;
        assembly->has_springs |= !is_rigid(&solver->constraints.items[i].def);
    }
    return assemblies;
}

/* False if it needs a direct solve but is too costly to factorise. */
static bool consider(DjSolver *solver, const Assembly *assembly, const int *next)
{
    if (assembly->count < 2)
        return true;

    int node = first_free_node(solver, &solver->constraints.items[assembly->first]);
    bool stretches =
        solver->nodes[node].is_heavy && assembly->mass >= HEAVY_ASSEMBLY * assembly->lightest;

    if (!stretches && !assembly->has_springs)
        return true;

    int *constraints = dj_alloc_aligned(assembly->count, sizeof *constraints);

    for (int i = 0, index = assembly->first; index >= 0; index = next[index])
        constraints[i++] = index;

    bool cheap = dj_direct_is_cheap(solver, constraints, assembly->count);

    for (int i = 0; cheap && i < assembly->count; i++) {
        solver->constraints.items[constraints[i]].system = solver->systems.count;
        solver->constraints.items[constraints[i]].category = CATEGORY_DIRECT;
    }
    if (cheap)
        DJ_ARRAY_PUSH(solver->systems) = (LinearSystem){
            .count = assembly->count, .compliance = (float)(COMPLIANCE_SCALE / assembly->mass)};
    free(constraints);
    return cheap;
}

/* Leaves as candidates only those of the assemblies that failed. */
static void make_systems(DjSolver *solver, bool *candidates)
{
    int *next = dj_alloc_aligned(solver->constraints.count, sizeof *next);
    Assembly *assemblies = find_assemblies(solver, candidates, next);

    for (int i = 0; i < solver->n_nodes; i++) {
        bool failed = !consider(solver, &assemblies[i], next);

        for (int index = assemblies[i].first; index >= 0; index = next[index])
            candidates[index] = failed;
    }
    free(assemblies);
    free(next);
}

/* Leaves as candidates only the links that have an end where at most two constraints meet. */
static void keep_chains(DjSolver *solver, bool *candidates)
{
    int *degrees = dj_alloc_aligned(solver->n_nodes, sizeof *degrees);

    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        for (int member = 0; candidates[i] && member < constraint->n_members; member++)
            degrees[members_of(solver, constraint)[member]]++;
    }
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        const int *ends = members_of(solver, constraint);

        candidates[i] = candidates[i] && is_link(constraint) &&
                        ((degrees[ends[0]] <= 2 && !is_fixed(solver, ends[0])) ||
                         (degrees[ends[1]] <= 2 && !is_fixed(solver, ends[1])));
    }
    free(degrees);
}

void dj_direct_choose(DjSolver *solver)
{
    bool *candidates = dj_alloc_aligned(solver->constraints.count, sizeof *candidates);

    for (int i = 0; i < solver->constraints.count; i++)
        candidates[i] = is_eligible(solver, &solver->constraints.items[i]);
    make_systems(solver, candidates);
    keep_chains(solver, candidates);
    make_systems(solver, candidates);
    free(candidates);
}
