/* Within a tier, constraints of one colour share no free particle.
 *
 * A sweep through three or more colours is not a symmetric map. It can turn an error a little each
 * substep instead of shrinking it, and a wheel with many spokes then shakes itself apart. Sweeping
 * back through the colours makes the map symmetric, which rules that out. */
#include <stdlib.h>
#include <string.h>

#include "solver/constraints.h"
#include "solver/machine.h"

/* See is_plain_mesh(). */
enum { LARGE_MESH = 1000, MESH_DEGREE = 4 };

typedef struct {
    int tier, machine, colour, kind, kernel, index;
} Rank;

typedef enum { LINKS = 1 << 0, ROWS = 1 << 1, BOTH = LINKS | ROWS } Choice;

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

/* Colours the tier's constraints, or only its links or only the rest, from `first` up. Returns the
 * first colour that it leaves unused. */
static int colour_some(DjSolver *solver, Tier tier, Choice choice, int first)
{
    int next_alone = first + N_COLOURS;
    int end = first;

    memset(solver->colours_used, 0, (size_t)solver->n_particles * sizeof *solver->colours_used);
    ARRAY_EACH(constraint, solver->constraints) {
        if (tier_of(constraint) == tier && choice & (is_link(constraint) ? LINKS : ROWS)) {
            int colour = take_colour(solver, constraint);

            constraint->colour = colour < 0 ? next_alone++ : first + colour;
            if (constraint->colour >= end)
                end = constraint->colour + 1;
        }
    }
    return end;
}

/* About the most that the sum of weight * |gradient|^2 will be. Other kernels' gradients are not
 * known here; an angle's, on arms 0.1 m long, count 100 times. */
static double likely_weight(const DjSolver *solver, const Constraint *constraint)
{
    double weight = 0;

    for (int i = 0; i < constraint->n_members; i++)
        weight += solver->free_weights[members_of(solver, constraint)[i]];
    return weight * (is_link(constraint) ? 1 : 100);
}

/* Whether a spring is too stiff to be a plain force, so that the order of solving matters to it. */
static bool is_stiff(const DjSolver *solver, const Constraint *constraint)
{
    double spring = constraint->def.stiffness * solver->substep * solver->substep;

    return is_rigid(&constraint->def) ||
           spring * likely_weight(solver, constraint) * constraint->crowd > 1;
}

static void find_brakes(DjSolver *solver)
{
    ARRAY_EACH(constraint, solver->constraints) {
        if (has_brake(&constraint->def)) {
            solver->any_brakes = true;
            solver->any_stiff_brakes |=
                constraint->def.damping * solver->substep * likely_weight(solver, constraint) > 1;
        }
    }
}

/* Large meshes of equal masses, with few rods at each, are stable in one sweep (by their
 * eigenvalues, however they are sheared) and are where a second would cost most. */
static bool is_plain_mesh(DjSolver *solver)
{
    int *degrees = memset(solver->per_particle, 0, (size_t)solver->n_particles * sizeof *degrees);
    int count = 0;

    ARRAY_EACH(constraint, solver->constraints) {
        const int *ends = members_of(solver, constraint);

        if (tier_of(constraint) != TIER_FIRM)
            continue;
        if (constraint->n_members != 2)
            return false;
        for (int i = 0; i < 2; i++) {
            float own = solver->free_weights[ends[i]];
            float other = solver->free_weights[ends[1 - i]];

            if (own > 0 && (++degrees[ends[i]] > MESH_DEGREE || (other > 0 && other != own)))
                return false;
        }
        count++;
    }
    return count >= LARGE_MESH;
}

static bool needs_sweeping_back(DjSolver *solver, Tier tier)
{
    bool many_colours = false;
    bool stiff = false;

    ARRAY_EACH(constraint, solver->constraints) {
        if (tier_of(constraint) == tier) {
            many_colours |= constraint->colour >= 2;
            stiff |= is_stiff(solver, constraint);
        }
    }
    return many_colours && stiff &&
           (tier == TIER_SOFT || (tier == TIER_FIRM && !is_plain_mesh(solver)));
}

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first;
    const Rank *b = second;

    if (a->tier != b->tier)
        return a->tier - b->tier;
    if (a->machine != b->machine)
        return a->machine - b->machine;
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
        ranks[i] = (Rank){tier_of(constraint),
                          constraint->machine,
                          constraint->colour,
                          constraint->kind,
                          is_link(constraint) ? 0 : kernel,
                          i};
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
    find_brakes(solver);
    dj_machines_choose(solver);
    for (int tier = 0; tier < N_TIERS; tier++) {
        colour_some(solver, tier, BOTH, 0);
        solver->swept_back[tier] = needs_sweeping_back(solver, tier);
        /* More colours then cost nothing, and kinds that are coloured apart fill fewer blocks. */
        if (solver->swept_back[tier])
            colour_some(solver, tier, ROWS, colour_some(solver, tier, LINKS, 0));
    }
    sort_constraints(solver);
    dj_machines_plan(solver);
}

ParticleIndex dj_index_constraints(const DjSolver *solver, bool (*wanted)(const Constraint *))
{
    Listings listings = {0};

    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        for (int member = 0; wanted(constraint) && member < constraint->n_members; member++)
            ARRAY_PUSH(listings) = (Listing){members_of(solver, constraint)[member], i};
    }
    return dj_particle_index(listings, solver->n_particles);
}
