/* A snapshot is the parts of the state whose size is fixed, then the contacts and each group of
 * them that is not empty, each after its count. */
#include <string.h>

#include "solver/constraints.h"
#include "solver/contacts.h"
#include "solver/islands.h"

typedef enum { MEASURE, SAVE, RESTORE } Direction;

typedef struct {
    Direction direction;
    char *bytes;
    size_t size;
} Stream;

static void transfer(Stream *stream, void *state, int count, size_t item_size)
{
    size_t size = (size_t)count * item_size;

    if (stream->direction == SAVE && size > 0)
        memcpy(stream->bytes + stream->size, state, size);
    else if (stream->direction == RESTORE && size > 0)
        memcpy(state, stream->bytes + stream->size, size);
    stream->size += size;
}

#define TRANSFER(stream, items, count) transfer(stream, items, count, sizeof *(items))

#define TRANSFER_ARRAY(stream, array) \
    do { \
        TRANSFER(stream, &(array).count, 1); \
        if ((stream)->direction == RESTORE && (array).count > 0) \
            DJ_ARRAY_RESERVE(array, (array).count); \
        TRANSFER(stream, (array).items, (array).count); \
    } while (0)

static void transfer_groups(Stream *stream, DjSolver *solver)
{
    uint32_t in_use[(N_GROUPS + 31) / 32] = {0};

    for (int i = 0; i < N_GROUPS; i++)
        in_use[i / 32] |= (uint32_t)(solver->groups[i].count > 0) << i % 32;
    TRANSFER(stream, in_use, DJ_COUNT(in_use));
    for (int i = 0; i < N_GROUPS; i++) {
        ContactGroup *group = &solver->groups[i];

        if (in_use[i / 32] >> i % 32 & 1) {
            TRANSFER(stream, &group->count, 1);
            TRANSFER_ARRAY(stream, group->bytes);
        } else if (stream->direction == RESTORE) {
            group->count = group->bytes.count = 0;
        }
    }
}

/* It changes the solver only to restore it. */
static size_t transfer_state(Stream stream, DjSolver *solver)
{
    TRANSFER(&stream, &solver->run, 1);
    TRANSFER(&stream, solver->positions, solver->n_nodes);
    TRANSFER(&stream, solver->motions, count_motions(solver));
    TRANSFER(&stream, solver->circles, count_motions(solver) / LANES);
    TRANSFER(&stream, solver->node_states, solver->n_nodes);
    TRANSFER(&stream, solver->body_states, solver->bodies.count);
    TRANSFER(&stream, solver->constraint_states, solver->constraints.count);
    TRANSFER(&stream, solver->forces, solver->constraints.count);
    TRANSFER(&stream, solver->solid, solver->n_shapes);
    TRANSFER(&stream, solver->first_links, solver->n_shapes);
    TRANSFER(&stream, solver->broad_phase.boxes, solver->n_shapes);
    for (int i = 0; i < solver->n_nodes; i++)
        TRANSFER(&stream, &solver->nodes[i].inv_mass, 1);
    TRANSFER(&stream, solver->bodies.items, solver->bodies.count);
    TRANSFER(&stream, solver->belts.items, solver->belts.count);
    TRANSFER_ARRAY(&stream, solver->pushes);
    TRANSFER_ARRAY(&stream, solver->one_way_pairs);
    TRANSFER_ARRAY(&stream, solver->contacts);
    TRANSFER_ARRAY(&stream, solver->mean_impulses);
    transfer_groups(&stream, solver);
    return stream.size;
}

size_t dj_solver_snapshot_size(const DjSolver *solver)
{
    return transfer_state((Stream){MEASURE}, (DjSolver *)solver);
}

void dj_solver_save(const DjSolver *solver, void *snapshot)
{
    transfer_state((Stream){SAVE, snapshot}, (DjSolver *)solver);
}

void dj_solver_restore(DjSolver *solver, const void *snapshot)
{
    transfer_state((Stream){RESTORE, (char *)snapshot}, solver);
    DJ_ARRAY_EACH(constraint, solver->constraints)
        constraint->place = -1;
    for (int i = 0; i < solver->bodies.count; i++)
        set_lane_vector(&solver->rotations[i / LANES], i % LANES,
                        narrow(solver->body_states[i].rotation));

    /* A frame that failed may have left anything in these. */
    solver->events.count = solver->touches.count = solver->renewing.count = 0;
    dj_touches_clear(solver);
    broad_phase_invalidate(&solver->broad_phase);
    dj_islands_update_masses(solver);
    dj_ramps_find(solver);
    dj_contacts_restore(solver);
}

static uint64_t mix(uint64_t hash, double value)
{
    uint64_t bits;

    value += 0.0; /* Turns -0 into 0. */
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t dj_solver_hash(const DjSolver *solver)
{
    uint64_t hash = 1;

    for (int i = 0; i < solver->n_nodes; i++) {
        hash = mix(mix(hash, solver->positions[i].x), solver->positions[i].y);
        hash = mix(mix(hash, solver->motions[i].move.x), solver->motions[i].move.y);
    }
    for (int i = 0; i < solver->bodies.count; i++) {
        hash = mix(mix(hash, solver->body_states[i].rotation.x), solver->body_states[i].rotation.y);
        hash = mix(hash, spin_of(solver, solver->n_plain + i));
    }
    for (int i = 0; i < solver->constraints.count; i++)
        hash = mix(mix(hash, solver->forces[i]), solver->constraint_states[i].enabled);
    for (int i = 0; i < solver->n_shapes; i++)
        hash = mix(hash, solver->solid[i]);
    return hash;
}
