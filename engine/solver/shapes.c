#include "solver/shapes.h"

#include <stdlib.h>

#include "solver/constraints.h"

/* A leash's least radius: this much of the typical shape's, and at least the second, in metres. */
#define LEASH_MARGIN 0.6
#define LEAST_LEASH_MARGIN 0.005

typedef struct {
    int shape, preference;
    double radius;
} Rank;

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first;
    const Rank *b = second;

    if (a->radius != b->radius)
        return a->radius > b->radius ? -1 : 1;
    return a->preference != b->preference ? b->preference - a->preference : a->shape - b->shape;
}

/* Of shapes that are equally wide, one that is watched is touched first, then a collider. */
static ParticleIndex index_worn(const DjSolver *solver)
{
    int count = count_shapes(solver);
    Rank *ranks = dj_allocate(count, sizeof *ranks);
    Listings listings = {0};

    for (int i = 0; i < count; i++) {
        const Shape *shape = shape_at(solver, i);

        ranks[i] = (Rank){i, 2 * shape->watched + !is_disc(solver, i), shape->radius};
    }
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    for (int i = 0; i < count; i++) {
        const Shape *shape = shape_at(solver, ranks[i].shape);
        int n_ends = is_disc(solver, ranks[i].shape) ? !shape->replaced : 2;

        for (int end = 0; end < n_ends; end++)
            ARRAY_PUSH(listings) = (Listing){shape->ends[end], ranks[i].shape};
    }
    free(ranks);
    return dj_particle_index(listings, solver->n_particles);
}

static bool is_joint(const Constraint *constraint)
{
    return constraint->def.joins;
}

/* The harmonic mean, which a few large shapes do not sway. */
static double typical_radius(const DjSolver *solver)
{
    double sum = 0;
    int count = 0;

    for (int i = 0; i < solver->n_particles; i++) {
        int shape = dj_shapes_worn_against(solver, i, -1);

        if (shape >= 0 && !is_fixed(solver, i) && shape_at(solver, shape)->radius > 0) {
            sum += 1 / shape_at(solver, shape)->radius;
            count++;
        }
    }
    return count ? count / sum : 0;
}

void dj_shapes_prepare(DjSolver *solver)
{
    for (int i = 0; i < count_shapes(solver); i++) {
        const Shape *shape = shape_at(solver, i);

        solver->any_bounce |= shape->bounce > 0;
        for (int end = 0; shape->replaces_ends && end < 2; end++) {
            solver->discs.items[shape->ends[end]].replaced = true;
            solver->solid[shape->ends[end]] = false;
        }
    }
    solver->joints = dj_index_constraints(solver, is_joint);
    solver->worn = index_worn(solver);
    solver->leash_margin = (float)fmax(typical_radius(solver) * LEASH_MARGIN, LEAST_LEASH_MARGIN);
}

/* Whether the particle is an end of the shape, or is joined to one. */
static bool is_linked(const DjSolver *solver, int particle, const Shape *shape)
{
    if (particle == shape->ends[0] || particle == shape->ends[1])
        return true;
    for (int i = solver->joints.starts[particle]; i < solver->joints.starts[particle + 1]; i++) {
        int index = solver->joints.items[i];
        const Constraint *joint = &solver->constraints.items[index];
        const int *members = members_of(solver, joint);

        for (int j = 0; j < joint->n_members; j++) {
            if ((members[j] == shape->ends[0] || members[j] == shape->ends[1]) &&
                solver->constraint_states[index].enabled)
                return true;
        }
    }
    return false;
}

bool dj_shapes_ignore(const DjSolver *solver, int first, int second)
{
    const Shape *a = shape_at(solver, first);
    const Shape *b = shape_at(solver, second);

    return (a->family > 0 && a->family == b->family) || is_linked(solver, a->ends[0], b) ||
           (a->ends[1] != a->ends[0] && is_linked(solver, a->ends[1], b));
}

int dj_shapes_worn_against(const DjSolver *solver, int particle, int other)
{
    for (int i = solver->worn.starts[particle]; i < solver->worn.starts[particle + 1]; i++) {
        int shape = solver->worn.items[i];

        if (is_solid(solver, shape) && (other < 0 || !dj_shapes_ignore(solver, shape, other)))
            return shape;
    }
    return -1;
}
