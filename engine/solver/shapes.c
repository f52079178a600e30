#include "solver/shapes.h"

#include <stdlib.h>

/* A leash's least radius: this much of the typical shape's, and at least the second, in metres. */
#define LEASH_MARGIN 0.6
#define LEAST_LEASH_MARGIN 0.005

typedef struct {
    int particle, item;
    double width;
    int preference;
} Entry;

typedef ARRAY(Entry) Entries;

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;

    if (a->particle != b->particle)
        return a->particle - b->particle;
    if (a->width != b->width)
        return a->width > b->width ? -1 : 1;
    return a->preference != b->preference ? b->preference - a->preference : a->item - b->item;
}

/* Takes the entries. */
static ParticleIndex make_index(Entries entries, int n_particles)
{
    ParticleIndex index = {dj_allocate(n_particles + 1, sizeof(int)),
                           dj_allocate(entries.count, sizeof(int))};

    if (entries.items)
        qsort(entries.items, (size_t)entries.count, sizeof(Entry), compare_entries);
    ARRAY_EACH(entry, entries) {
        index.starts[entry->particle + 1]++;
        index.items[entry - entries.items] = entry->item;
    }
    for (int i = 0; i < n_particles; i++)
        index.starts[i + 1] += index.starts[i];
    free(entries.items);
    return index;
}

static ParticleIndex index_joints(const DjSolver *solver)
{
    Entries entries = {0};

    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];

        for (int member = 0; constraint->def.joins && member < constraint->n_members; member++)
            ARRAY_PUSH(entries) = (Entry){members_of(solver, constraint)[member], i};
    }
    return make_index(entries, solver->n_particles);
}

/* Of shapes that are equally wide, one that is watched is touched first, then a collider. */
static ParticleIndex index_worn(const DjSolver *solver)
{
    Entries entries = {0};

    for (int i = 0; i < count_shapes(solver); i++) {
        const Shape *shape = shape_at(solver, i);
        int n_ends = !is_disc(solver, i) ? 2 : !shape->replaced;

        for (int end = 0; end < n_ends; end++)
            ARRAY_PUSH(entries) = (Entry){shape->ends[end], i, shape->radius,
                                          2 * shape->watched + !is_disc(solver, i)};
    }
    return make_index(entries, solver->n_particles);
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
    solver->joints = index_joints(solver);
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
