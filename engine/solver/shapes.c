#include "solver/shapes.h"

#include <stdlib.h>

#include "solver/constraints.h"
#include "solver/islands.h"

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

static void unite(int *parents, int first, int second)
{
    int root = set_root(parents, first);

    parents[root] = set_root(parents, second);
}

static void find_clusters(DjSolver *solver)
{
    int *parents = solver->per_particle;
    /* For each root, the family that all its shapes share, or 0. */
    int *families = parents + solver->n_particles;

    for (int i = 0; i < solver->n_particles; i++) {
        parents[i] = i;
        families[i] = shape_at(solver, i)->family;
    }
    ARRAY_EACH(collider, solver->colliders)
        unite(parents, collider->ends[0], collider->ends[1]);
    ARRAY_EACH(constraint, solver->constraints) {
        for (int i = 1; is_joint(constraint) && i < constraint->n_members; i++)
            unite(parents, members_of(solver, constraint)[0], members_of(solver, constraint)[i]);
    }
    for (int i = 0; i < count_shapes(solver); i++) {
        Shape *shape = shape_at(solver, i);

        shape->cluster = set_root(parents, shape->ends[0]);
        if (families[shape->cluster] != shape->family)
            families[shape->cluster] = 0;
    }
    for (int i = 0; i < count_shapes(solver); i++)
        shape_at(solver, i)->one_family = families[shape_at(solver, i)->cluster] > 0;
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
    find_clusters(solver);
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

bool dj_shapes_linked(const DjSolver *solver, const Shape *a, const Shape *b)
{
    return is_linked(solver, a->ends[0], b) ||
           (a->ends[1] != a->ends[0] && is_linked(solver, a->ends[1], b));
}
