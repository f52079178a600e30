/* Finds the boxes that overlap, in time that grows with their number and not their sizes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "solver/array.h"

typedef struct {
    float min_x, max_x, min_y, max_y;
    int id;
    int moving; /* Two boxes that do not move are never a pair. */
} Box;

typedef struct {
    ARRAY(Box) boxes; /* The caller fills these in. The search reorders them. */
    ARRAY(Box) spare;
    ARRAY(int) strip_ends, hits;
} BroadPhase;

typedef void BoxPairFunc(void *data, int first, int second);

/* Calls `found` with the ids of each pair once, in an order that only the boxes decide. */
void dj_broad_phase_search(BroadPhase *phase, BoxPairFunc *found, void *data);
void dj_broad_phase_clear(BroadPhase *phase);
