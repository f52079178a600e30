/* Finds the boxes that overlap one, in time that grows with their number and not their sizes. */
#pragma once

#include "base/memory.h"
#include "solver/blocks.h"

/* Empty if min_x > max_x. */
typedef struct {
    float min_x, max_x, min_y, max_y;
} Box;

#define EMPTY_BOX ((Box){INFINITY, -INFINITY, INFINITY, -INFINITY})

/* A node of the tree. Its children are blocks or, in a leaf, the boxes' ids. */
typedef struct {
    float min_x[LANES], max_x[LANES], min_y[LANES], max_y[LANES];
    int children[LANES];
} BoxBlock;

typedef struct {
    Box *boxes; /* By id. */
    int count;
    int *places;               /* By id: its leaf times LANES plus its lane, or -1. */
    DJ_ARRAY(BoxBlock) blocks; /* The root first, and the leaves last. */
    DjInts parents;            /* By block, as `places`. */
    int first_leaf;
    DjInts changed_leaves, ids;
    int changes_left; /* Until the tree is built afresh. */
} BroadPhase;

/* Fills `found` with the ids of the boxes that overlap this one, in no particular order. */
typedef void BoxSearchFunc(const BroadPhase *phase, Box box, DjInts *found);

/* The same with a solver's own choice of SIMD. */
struct DjSolver;
void dj_solver_search_boxes(const struct DjSolver *solver, const BroadPhase *phase, Box box,
                            DjInts *found);

/* All the boxes start empty. */
void dj_broad_phase_init(BroadPhase *phase, int count);
void dj_broad_phase_set(BroadPhase *phase, int id, Box box);
/* Call between setting boxes and searching. */
void dj_broad_phase_update(BroadPhase *phase);
void dj_broad_phase_clear(BroadPhase *phase);

/* Call after writing to `boxes` directly. */
static inline void broad_phase_invalidate(BroadPhase *phase)
{
    phase->changes_left = -1;
}
