#include "solver/islands.h"

#include "solver/constraints.h"
#include "solver/impacts.h"
#include "solver/patch.h"
#include "solver/sets.h"

/* A node is still once it has stayed within STILL_DISTANCE metres for STILL_FRAMES frames. Distance
 * is a better test than speed, which never reaches zero in a pile and briefly does in a swing. */
#define STILL_DISTANCE 5e-4F
enum { STILL_FRAMES = 3 * CENSUS_FRAMES };

/* Less travel than this between two censuses, in metres, is rounding, unless it grows. */
#define LEAST_TRAVEL 2e-6

/* The things of a heap have at most this many nodes on average. A crate of rods has four. */
enum { HEAPED_THING_NODES = 6 };

typedef struct {
    Crowd crowd;
    bool is_restless;
    /* Sums over the nodes' travels a, b and c in the last three periods between censuses. */
    double ends, bend; /* a.a + c.c, and |a - 2 b + c|^2 */
    double bb, bc, cc;
    double wandering;
} Island;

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

static void set_asleep(DjSolver *solver, int node, bool asleep)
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

        set_asleep(solver, node, false);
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

static int *join_by_constraints(DjSolver *solver)
{
    sets_reset(solver->per_node, solver->n_nodes);
    for (int i = 0; i < solver->constraints.count; i++) {
        if (solver->constraint_states[i].enabled)
            dj_sets_join(solver, solver->per_node, &solver->constraints.items[i]);
    }
    return solver->per_node;
}

double dj_islands_linked_mass(DjSolver *solver, int node)
{
    int *parents = join_by_constraints(solver);
    double mass = 0;

    for (int i = 0; i < solver->n_nodes; i++)
        mass += set_root(parents, i) == set_root(parents, node) ? mass_of(solver, i) : 0;
    return mass;
}

static void count_node(DjSolver *solver, int node, Island *island)
{
    NodeState *state = &solver->node_states[node];

    crowd_add(&island->crowd, solver, node, solver->nodes[node].assembly == node);
    island->is_restless |= state->still_frames < STILL_FRAMES || state->is_drifting ||
                           (solver->nodes[node].may_ring &&
                            state->wandering > CENSUS_FRAMES * LEAST_TRAVEL * LEAST_TRAVEL);
    for (int i = 0; !island->is_restless && i < 3; i++) {
        double a = state->periods[0].along[i], b = state->periods[1].along[i],
               c = state->periods[2].along[i];

        island->ends += a * a + c * c;
        island->bend += (a - 2 * b + c) * (a - 2 * b + c);
        island->bb += b * b;
        island->bc += b * c;
        island->cc += c * c;
    }
    island->wandering += state->wandering;
    state->wandering = 0;
    state->periods[0] = state->periods[1];
    state->periods[1] = state->periods[2];
    state->periods[2] = (Travel){0};
}

/* Jitter has no trend. However slow it is, an island is not at rest while it keeps going the same
 * way, or while its travel changes steadily, as at the end of a slow swing. */
static bool is_at_rest(const Island *island)
{
    bool goes_on = island->bc > 0.9 * sqrt(island->bb * island->cc) && island->cc > island->bb / 4;
    bool is_steady = island->bend < 0.04 * island->ends;
    double rounding = LEAST_TRAVEL * LEAST_TRAVEL * island->crowd.n_nodes;
    bool vibrates = 4 * island->ends < CENSUS_FRAMES * island->wandering;
    bool grows = island->cc > 1.1 * island->bb && island->cc > rounding * 1e-4;

    return !island->is_restless && (vibrates || !((goes_on && (grows || island->cc > rounding)) ||
                                                  (is_steady && island->ends > 2 * rounding)));
}

/* Makes each island a circular list, and returns the next of each node. In `per_node`, an island's
 * lowest node is its own parent. */
static const int *find_islands(DjSolver *solver)
{
    int *parents = join_by_constraints(solver);
    int *next = parents + solver->n_nodes;

    DJ_ARRAY_EACH(contact, solver->contacts) {
        for (int i = 0, first = -1; contact->shapes[0] >= 0 && !is_sleeping(contact) && i < 4;
             i++) {
            int node = contact_node(solver, contact, i);

            if (!is_fixed(solver, node) && node != first)
                set_unite(parents, first = first < 0 ? node : first, node);
        }
    }
    for (int i = 0; i < solver->n_nodes; i++) {
        int root = set_root(parents, i);

        next[i] = root == i ? i : next[root];
        next[root] = i;
    }
    return next;
}

/* `last` is the last node of its island that was put to sleep, or itself. */
static void put_to_sleep(DjSolver *solver, int node, int last)
{
    int *link = &solver->node_states[last].next_asleep;

    solver->node_states[node].next_asleep = *link;
    *link = node;
    solver->motions[node].move = dj_vecf(0, 0);
    solver->motions[turning_of(solver, node)].move.x = 0;
    set_asleep(solver, node, true);
}

#define EACH_IN_ISLAND(node, next, root) \
    for (int(node) = (root); (node) >= 0; (node) = (next)[node] == (root) ? -1 : (next)[node])

static void review_island(DjSolver *solver, const int *next, int root)
{
    Island island = {0};
    int last_asleep = -1;

    EACH_IN_ISLAND(node, next, root) {
        if (is_moving(solver, node))
            count_node(solver, node, &island);
    }

    bool is_vast = island.crowd.n_nodes > MOST_PATCH_NODES;
    bool in_crowd = is_vast || is_crowd(&island.crowd);
    bool may_heap =
        !is_vast && island.crowd.n_nodes <= HEAPED_THING_NODES * island.crowd.n_assemblies;
    bool sleeps = solver->def.sleep && is_at_rest(&island);

    EACH_IN_ISLAND(node, next, root) {
        if (!is_moving(solver, node))
            continue;
        solver->node_states[node].patch_work = 0;
        solver->node_states[node].in_crowd = in_crowd;
        solver->node_states[node].may_heap = may_heap;
        if (sleeps) {
            put_to_sleep(solver, node, last_asleep < 0 ? node : last_asleep);
            last_asleep = node;
        }
    }
}

void dj_islands_take_census(DjSolver *solver)
{
    const int *next = find_islands(solver);

    for (int i = 0; i < solver->n_nodes; i++) {
        if (solver->per_node[i] == i)
            review_island(solver, next, i);
    }
    DJ_ARRAY_EACH(contact, solver->contacts) {
        if (contact->shapes[0] >= 0 && !is_sleeping(contact) && !is_held(solver, contact))
            dj_impacts_review(solver, contact);
    }
}
