/* Walking the broad phase's tree, eight boxes at a time. */
#include "solver/lanes/lanes.h"

void WIDE(dj_search_boxes)(const BroadPhase *phase, Box box, DjInts *found)
{
    Floats min_x = splat(box.min_x), max_x = splat(box.max_x);
    Floats min_y = splat(box.min_y), max_y = splat(box.max_y);
    int waiting[MOST_LEVELS * LANES] = {0};
    int n_waiting = 1;

    found->count = 0;
    while (n_waiting > 0) {
        int index = waiting[--n_waiting];
        const BoxBlock *block = &phase->blocks.items[index];
        unsigned hits = 0;

        EACH_LANE(lane)
            hits |=
                bits_of((load(block->min_x, lane) <= max_x) & (load(block->max_x, lane) >= min_x) &
                        (load(block->min_y, lane) <= max_y) & (load(block->max_y, lane) >= min_y))
                << lane;

        bool is_leaf = index >= phase->first_leaf;
        int *list = is_leaf ? DJ_ARRAY_RESERVE(*found, found->count + LANES) : waiting;
        int *count = is_leaf ? &found->count : &n_waiting;

        for (; hits; hits &= hits - 1)
            list[(*count)++] = block->children[__builtin_ctz(hits)];
    }
}
