/* Waking nodes, and following how still they are. */
#include "solver/islands.h"

#include "solver/constraints.h"
#include "solver/contacts.h"

static void set_inv_mass(DjSolver *solver, int node, float inv_mass)
{
    solver->n_moving += (inv_mass > 0) - is_moving(solver, node);
    solver->inv_masses[node] = inv_mass;
    solver->gravity_moves[node].move = inv_mass > 0 ? gravity_move(solver) : dj_vecf(0, 0);
    solver->constraints_stale = true;
}

void dj_islands_update_mass(DjSolver *solver, int node)
{
    set_inv_mass(solver, node,
                 solver->node_states[node].lost || is_asleep(solver, node)
                     ? 0
                     : solver->nodes[node].inv_mass);
}

void dj_islands_update_masses(DjSolver *solver)
{
    for (int i = 0; i < solver->n_nodes; i++)
        dj_islands_update_mass(solver, i);
}

void dj_islands_set_asleep(DjSolver *solver, int node, bool asleep)
{
    set_inv_mass(solver, node, asleep ? 0 : solver->nodes[node].inv_mass);
    EACH_LISTED(shape, solver->shapes_at, node) {
        EACH_CONTACT_OF(link, solver, *shape)
            dj_contact_set_asleep(solver, link / 2, asleep);
    }
}

void dj_islands_wake(DjSolver *solver, int node)
{
    solver->node_states[node].still_frames = 0;
    while (is_asleep(solver, node)) {
        NodeState *state = &solver->node_states[node];

        dj_islands_set_asleep(solver, node, false);
        node = state->next_asleep;
        state->next_asleep = -1;
        state->still_frames = 0;
        state->drift = (Travel){0};
    }
}

void dj_islands_wake_members(DjSolver *solver, int constraint)
{
    const Constraint *changed = &solver->constraints.items[constraint];

    for (int i = 0; i < changed->n_members; i++)
        dj_islands_wake(solver, member_node(solver, changed, i));
}

void dj_islands_track(DjSolver *solver, int node, Travel travel)
{
    NodeState *state = &solver->node_states[node];
    float squared = 0;

    for (int i = 0; i < 3; i++) {
        state->periods[2].along[i] += travel.along[i];
        state->drift.along[i] += travel.along[i];
        state->wandering += travel.along[i] * travel.along[i];
        squared += state->drift.along[i] * state->drift.along[i];
    }
    state->still_frames = (int8_t)(state->still_frames + (state->still_frames < STILL_FRAMES));
    if (squared > STILL_DISTANCE * STILL_DISTANCE) {
        state->drift = (Travel){0};
        state->still_frames = 0;
    }
}
