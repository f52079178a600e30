/* An island is a set of nodes that constraints or contacts link. It sleeps and wakes as one.
 *
 * A crowd is an island of many separate things, such as a pile. Impacts never cease in it and
 * mostly do not matter, so only those that bounce or could crush get a patch, and only a small one.
 *
 * A heap is a crowd of small stiff things, which would land as a column of springs, so all its hard
 * impacts get a patch too. Ragdolls fold up by themselves, and a crowd of over MOST_PATCH_NODES has
 * too many, unless it is a block: closely packed, and moving as one.
 *
 * A stack is such a crowd of bodies or frames, which are softer than lone particles. It would store
 * the energy even of things that land one by one, so those that land on a quiet one get a patch. */
#pragma once

#include "solver/nodes.h"

/* The islands are found afresh after this many frames. */
enum { CENSUS_FRAMES = 15 };

/* A node is still once it has stayed within STILL_DISTANCE metres for STILL_FRAMES frames. Distance
 * is a better test than speed, which never reaches zero in a pile and briefly does in a swing. */
#define STILL_DISTANCE 5e-4F
enum { STILL_FRAMES = 3 * CENSUS_FRAMES };

/* A lone particle. */
static inline bool is_grain(const DjSolver *solver, int node)
{
    return !is_body(solver, node) && !has_stiff_constraints(solver, node);
}

typedef struct {
    int n_nodes, n_assemblies;
    double mass, heaviest;
    float greatest_inv_mass;
    bool has_heavy_assembly;
    bool has_newcomer; /* A node that was in no crowd. */
} Crowd;

static inline void crowd_add(Crowd *crowd, const DjSolver *solver, int node, bool is_new_assembly)
{
    double mass = mass_of(solver, node);

    crowd->has_heavy_assembly |= solver->nodes[node].is_heavy;
    crowd->has_newcomer |= !solver->node_states[node].in_crowd;
    crowd->n_nodes++;
    crowd->n_assemblies += is_new_assembly;
    crowd->mass += mass;
    crowd->heaviest = greater(crowd->heaviest, mass);
    crowd->greatest_inv_mass = dj_maxf(crowd->greatest_inv_mass, solver->nodes[node].inv_mass);
}

enum { FEW_NODES_WITH_A_LOAD = 300 };

/* Whether it is a crowd, unless it has a load. */
static inline bool is_numerous(const Crowd *crowd)
{
    enum { FEW_NODES = 48, FEW_LINKED_NODES = 25 };

    return crowd->n_assemblies > 2 &&
           (crowd->n_nodes > FEW_NODES || crowd->n_nodes - crowd->n_assemblies > FEW_LINKED_NODES);
}

/* Something far heavier than the rest needs patches to bear it, so it takes more to make a crowd.
 * One that has proved too costly for them stays a crowd, so that it can settle. */
static inline bool is_crowd(const Crowd *crowd)
{
    enum { HEAVY = 60 };
    bool has_load = crowd->has_heavy_assembly ||
                    crowd->heaviest * crowd->n_nodes > HEAVY * (crowd->mass - crowd->heaviest);

    return is_numerous(crowd) &&
           (!has_load || !crowd->has_newcomer || crowd->n_nodes > FEW_NODES_WITH_A_LOAD);
}

/* islands.c */

/* Wakes the node's island if it sleeps, and keeps it from sleeping for a while. */
void dj_islands_wake(DjSolver *solver, int node);
void dj_islands_wake_members(DjSolver *solver, int constraint);
/* One node and its contacts, without the rest of its island. */
void dj_islands_set_asleep(DjSolver *solver, int node, bool asleep);
/* Notes how far a node went in this frame. */
void dj_islands_track(DjSolver *solver, int node, Travel travel);
/* Derives `inv_masses` and `n_moving` from the nodes' states. */
void dj_islands_update_mass(DjSolver *solver, int node);
void dj_islands_update_masses(DjSolver *solver);

/* census.c */

/* Between frames: finds the crowds, and puts to sleep the islands that are at rest. */
void dj_islands_take_census(DjSolver *solver);
/* The mass of all that constraints link to the node, itself included. */
double dj_islands_linked_mass(DjSolver *solver, int node);
