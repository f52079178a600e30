/* Decides which constraints make up machines: those of a rigid assembly that would stretch if it
 * were solved piecemeal, and whose matrix is cheap to factorise. Failing that, its chains. */
#include <stdlib.h>

#include "solver/constraints.h"
#include "solver/islands.h"
#include "solver/machine.h"

/* An assembly this many times heavier than its lightest particle is worth solving directly. */
#define LEAST_MASS_RATIO 12.0
/* Under its whole weight, a machine's link gives by this much of one substep's free fall. */
#define GIVE 0.05

typedef struct {
    double mass, lightest;
    int first, count; /* Of its constraints, which `next` links. */
} Assembly;

static int first_free_member(const DjSolver *solver, const Constraint *constraint)
{
    for (int i = 0; i < constraint->n_members; i++) {
        if (!is_fixed(solver, members_of(solver, constraint)[i]))
            return members_of(solver, constraint)[i];
    }
    return -1;
}

static bool is_eligible(const DjSolver *solver, const Constraint *constraint)
{
    return is_rigid(&constraint->def) && constraint->def.play == 0 &&
           constraint->kind != BATCH_MANY && first_free_member(solver, constraint) >= 0;
}

/* One for each particle; only those of the sets' roots are filled in. */
static Assembly *find_assemblies(DjSolver *solver, const bool *candidates, int *next)
{
    Assembly *assemblies = dj_allocate(solver->n_particles, sizeof *assemblies);
    int *parents = solver->per_particle;

    for (int i = 0; i < solver->n_particles; i++) {
        parents[i] = i;
        assemblies[i] = (Assembly){0, INFINITY, -1, 0};
    }
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        if (candidates[i])
            dj_sets_join(solver, parents, members_of(solver, constraint), constraint->n_members);
    }
    for (int i = 0; i < solver->n_particles; i++) {
        Assembly *assembly = &assemblies[set_root(parents, i)];
        double mass = is_fixed(solver, i) ? 0 : 1 / (double)solver->free_weights[i];

        assembly->mass += mass;
        assembly->lightest = fmin(assembly->lightest, mass);
    }
    for (int i = solver->constraints.count - 1; i >= 0; i--) {
        if (!candidates[i])
            continue;

        int particle = first_free_member(solver, &solver->constraints.items[i]);
        Assembly *assembly = &assemblies[set_root(parents, particle)];

        next[i] = assembly->first;
        assembly->first = i;
        assembly->count++;
    }
    return assemblies;
}

/* False if it needs to be a machine but cannot. */
static bool consider(DjSolver *solver, const Assembly *assembly, const int *next)
{
    if (assembly->count < 2 || assembly->mass < LEAST_MASS_RATIO * assembly->lightest)
        return true;

    int *constraints = dj_allocate(assembly->count, sizeof *constraints);

    for (int i = 0, index = assembly->first; index >= 0; index = next[index])
        constraints[i++] = index;

    bool cheap = dj_machine_is_cheap(solver, constraints, assembly->count);

    for (int i = 0; cheap && i < assembly->count; i++)
        solver->constraints.items[constraints[i]].machine = solver->machines.count;
    if (cheap)
        ARRAY_PUSH(solver->machines) =
            (Machine){.count = assembly->count, .give = (float)(GIVE / assembly->mass)};
    free(constraints);
    return cheap;
}

/* Leaves as candidates only those of the assemblies that failed. */
static void make_machines(DjSolver *solver, bool *candidates)
{
    int *next = dj_allocate(solver->constraints.count, sizeof *next);
    Assembly *assemblies = find_assemblies(solver, candidates, next);

    for (int i = 0; i < solver->n_particles; i++) {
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
    int *degrees = dj_allocate(solver->n_particles, sizeof *degrees);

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

void dj_machines_choose(DjSolver *solver)
{
    bool *candidates = dj_allocate(solver->constraints.count, sizeof *candidates);

    for (int i = 0; i < solver->constraints.count; i++)
        candidates[i] = is_eligible(solver, &solver->constraints.items[i]);
    make_machines(solver, candidates);
    keep_chains(solver, candidates);
    make_machines(solver, candidates);
    free(candidates);
}
