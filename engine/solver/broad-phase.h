/* Finds the boxes that overlap, in time that grows with their number and not their sizes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "solver/array.h"

typedef struct {
    float min_x, max_x, min_y, max_y;
    int id;
    int cluster;
    /* Two boxes are no pair if they share a bit: of the first when they are of one cluster, or else
     * of the second. Boxes that do not move must share one. */
    uint8_t shuns_kin, shuns_others;
    bool moving;
} Box;

/* Shapes that do not overlap come nowhere near these, which bound the time and the memory. */
enum { MOST_PAIRS = 100000, MOST_PAIRS_PER_BOX = 64 };

enum { SHUNS_KIN = 0xff, SHUNS_OTHERS = 0xff00, BEGAN_LOWER = 0x10000 };

/* Boxes in order of their left sides, then enough that overlap nothing to fill any lanes. */
typedef struct {
    float *min_x, *max_x, *min_y, *max_y;
    int32_t *ids, *clusters, *shuns;
    int count;
} Strip;

typedef struct {
    ARRAY(Box) boxes; /* The caller fills these in. */
    ARRAY(uint64_t) order, spare;
    ARRAY(int) strip_ends;
    ARRAY(float) sides;
    ARRAY(int32_t) labels;
} BroadPhase;

typedef void BoxPairFunc(void *data, int first, int second);
/* Returns what is left of `allowance`, and stops once that is below zero. */
typedef int StripFunc(const Strip *strip, int allowance, BoxPairFunc *found, void *data);

/* Calls `found` with the ids of each pair (twice, if both are very tall), in an order that only the
 * boxes decide. Gives up and returns false if the boxes are too crowded. */
bool dj_broad_phase_search(BroadPhase *phase, StripFunc *sweep, BoxPairFunc *found, void *data);
void dj_broad_phase_clear(BroadPhase *phase);
