/* A snapshot is the parts of the state whose size is fixed, then a count, then the contacts. */
#include <string.h>

#include "solver/constraints.h"
#include "solver/contacts.h"
#include "solver/islands.h"

typedef struct {
    void *bytes;
    size_t size;
} Region;

enum { N_REGIONS = 8 };

typedef struct {
    Region regions[N_REGIONS];
} Layout;

static Layout layout_of(const DjSolver *solver)
{
    size_t n_particles = (size_t)solver->n_particles;
    size_t n_constraints = (size_t)solver->constraints.count;

    return (Layout){{
        {(void *)&solver->run, sizeof solver->run},
        {solver->positions, n_particles * sizeof *solver->positions},
        {solver->motions, n_particles * sizeof *solver->motions},
        {solver->leashes, (size_t)particle_blocks(solver) * sizeof *solver->leashes},
        {solver->particles, n_particles * sizeof *solver->particles},
        {solver->constraint_states, n_constraints * sizeof *solver->constraint_states},
        {solver->forces, n_constraints * sizeof *solver->forces},
        {solver->solid, (size_t)count_shapes(solver) * sizeof *solver->solid},
    }};
}

size_t dj_solver_snapshot_size(const DjSolver *solver)
{
    Layout layout = layout_of(solver);
    size_t size = sizeof(int) + (size_t)solver->contacts.count * sizeof(Contact);

    for (int i = 0; i < N_REGIONS; i++)
        size += layout.regions[i].size;
    return size;
}

static char *put(char *cursor, const void *bytes, size_t size)
{
    return (char *)memcpy(cursor, bytes, size) + size;
}

static const char *take(const char *cursor, void *bytes, size_t size)
{
    memcpy(bytes, cursor, size);
    return cursor + size;
}

void dj_solver_save(const DjSolver *solver, void *snapshot)
{
    Layout layout = layout_of(solver);
    char *cursor = snapshot;

    for (int i = 0; i < N_REGIONS; i++)
        cursor = put(cursor, layout.regions[i].bytes, layout.regions[i].size);
    cursor = put(cursor, &solver->contacts.count, sizeof(int));
    for (int i = 0; i < solver->contacts.count; i++) {
        Contact contact = current_contact(solver, i);

        cursor = put(cursor, &contact, sizeof contact);
    }
}

void dj_solver_restore(DjSolver *solver, const void *snapshot)
{
    Layout layout = layout_of(solver);
    const char *cursor = snapshot;
    int n_contacts;

    for (int i = 0; i < N_REGIONS; i++)
        cursor = take(cursor, layout.regions[i].bytes, layout.regions[i].size);
    cursor = take(cursor, &n_contacts, sizeof n_contacts);
    ARRAY_RESIZE(solver->contacts, n_contacts);
    take(cursor, solver->contacts.items, (size_t)n_contacts * sizeof(Contact));

    /* A frame that failed may have left anything in these. */
    solver->motions[particle_in(empty_slot(solver))] = (Motion){0};
    ARRAY_EACH(constraint, solver->constraints)
        constraint->place = -1;
    dj_touches_clear(solver);

    solver->events.count = solver->touches.count = 0;
    dj_islands_weigh(solver);
    dj_ramps_find(solver);
    dj_contacts_arrange(solver);
}

static uint64_t mix(uint64_t hash, double value)
{
    uint64_t bits;

    value += 0.0; /* Makes one zero of the two. */
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t dj_solver_hash(const DjSolver *solver)
{
    uint64_t hash = 1;

    for (int i = 0; i < solver->n_particles; i++) {
        hash = mix(mix(hash, solver->positions[i].x), solver->positions[i].y);
        hash = mix(mix(hash, solver->motions[i].move.x), solver->motions[i].move.y);
    }
    for (int i = 0; i < solver->constraints.count; i++)
        hash = mix(mix(hash, solver->forces[i]), solver->constraint_states[i].enabled);
    for (int i = 0; i < count_shapes(solver); i++)
        hash = mix(hash, solver->solid[i]);
    return hash;
}
