/* Finds the islands, which of them are crowds, heaps and blocks, and which are at rest. */
#include <string.h>

#include "solver/collision.h"
#include "solver/constraints.h"
#include "solver/impacts.h"
#include "solver/islands.h"
#include "solver/patch.h"
#include "solver/sets.h"

/* Less travel than this between two censuses, in metres, is rounding, unless it grows. */
#define LEAST_TRAVEL 2e-6

/* The things of a heap have at most this many nodes on average. A crate of rods has four. */
enum { HEAPED_THING_NODES = 6 };

/* A block's nodes move within BLOCK_SPREAD m/s of their mean, by the root mean square. Most of them
 * are within BLOCK_GAP moves of what lies ahead of them or behind. With wider gaps they land one by
 * one. */
#define BLOCK_SPREAD 0.25
enum { BLOCK_GAP = 12 };

typedef struct {
    Crowd crowd;
    bool is_restless;
    int n_grains;
    int n_from_blocks; /* Nodes that were in a block at the last census. */
    DjVec moves;       /* The sum over the nodes. */
    double squared_moves;
    /* Sums over the nodes' travels a, b and c in the last three periods between censuses. */
    double ends, bend; /* a.a + c.c, and |a - 2 b + c|^2 */
    double bb, bc, cc;
    double wandering;
} Island;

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
    DjVec move = widen(solver->motions[node].move);

    crowd_add(&island->crowd, solver, node, solver->nodes[node].assembly == node);
    island->n_grains += is_grain(solver, node);
    island->n_from_blocks += state->in_block;
    island->moves = dj_vec_add(island->moves, move);
    island->squared_moves += dj_vec_dot(move, move);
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
    dj_islands_set_asleep(solver, node, true);
}

#define EACH_IN_ISLAND(node, next, root) \
    for (int(node) = (root); (node) >= 0; (node) = (next)[node] == (root) ? -1 : (next)[node])

static bool is_packed(DjSolver *solver, int node, DjVec move)
{
    EACH_LISTED(shape, solver->shapes_at, node) {
        EACH_CONTACT_OF(link, solver, *shape) {
            Collision collision = dj_contact_collide(solver, link / 2, false);

            if (collision.distance - full_distance(solver, &solver->contacts.items[link / 2]) <
                BLOCK_GAP * fabs(dj_vec_dot(collision.normal, move)))
                return true;
        }
    }
    return false;
}

/* It is on its way, so a pile that lies where it is is no block. Grains make no stack, so they
 * count before their first step too. Gaps are judged by the move that a free fall would give by the
 * next census. */
static bool is_block(DjSolver *solver, const int *next, int root, const Island *island)
{
    int count = island->crowd.n_nodes;
    DjVec mean = dj_vec_scale(island->moves, 1.0 / count);
    DjVec fall = dj_vec_scale(widen(gravity_move(solver)), CENSUS_FRAMES * solver->def.substeps);
    double spread = BLOCK_SPREAD * solver->substep, blow = BLOW_SPEED * solver->substep;
    double squared_mean = dj_vec_dot(mean, mean);
    bool is_starting = island->squared_moves == 0 && island->n_grains > 0;

    if (island->squared_moves / count - squared_mean > spread * spread ||
        !(is_starting || squared_mean > blow * blow))
        return false;
    EACH_IN_ISLAND(node, next, root)
        count -= 2 * is_packed(solver, node, dj_vec_add(mean, fall));
    return count < 0;
}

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
    bool in_block = is_vast && is_block(solver, next, root, &island);
    bool is_of_small_things =
        island.crowd.n_nodes <= HEAPED_THING_NODES * island.crowd.n_assemblies;
    /* A block that is halfway through landing no longer moves as one. */
    bool may_heap = (!is_vast || in_block || 2 * island.n_from_blocks > island.crowd.n_nodes) &&
                    is_of_small_things;
    bool sleeps = solver->def.sleep && is_at_rest(&island);

    EACH_IN_ISLAND(node, next, root) {
        if (!is_moving(solver, node))
            continue;
        memset(solver->node_states[node].patch_work, 0,
               sizeof solver->node_states[node].patch_work);
        solver->node_states[node].in_crowd = in_crowd;
        solver->node_states[node].may_heap = may_heap;
        solver->node_states[node].may_stack = is_of_small_things && !is_grain(solver, node);
        solver->node_states[node].in_block = in_block;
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
