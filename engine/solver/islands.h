/* An island is a set of particles that constraints or contacts link. It sleeps and wakes as one. */
#pragma once

#include "solver/state.h"

/* Wakes the particle's island if it sleeps, and keeps it from sleeping for a while. */
void dj_islands_wake(DjSolver *solver, int particle);
void dj_islands_wake_members(DjSolver *solver, int constraint);
/* At the end of a frame: puts to sleep the islands that have been still. */
void dj_islands_settle(DjSolver *solver);
/* Notes how far a particle went in this frame. */
void dj_islands_track(DjSolver *solver, int particle, DjVecF travel);
/* The mass of all that constraints link to the particle, itself included. */
double dj_islands_linked_mass(DjSolver *solver, int particle);
/* Works out `weights` and the counts from the particles' states. */
void dj_islands_weigh(DjSolver *solver);

/* Sets of particles, as a forest: `parents[i]` is i at a root. */
static inline int set_root(int *parents, int item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

/* Joins the sets of those particles that are not fixed. */
void dj_sets_join(const DjSolver *solver, int *parents, const int *particles, int count);
