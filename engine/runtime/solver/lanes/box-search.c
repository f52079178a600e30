/* Walking the broad phase's tree, eight boxes at a time. The walk is breadth first, and no branch
 * depends on which boxes are hit, since a processor cannot predict that. */
#include "solver/lanes/lanes.h"

/* Appends the block's children that overlap the box. */
DJ_INLINE void append_hits(const BoxBlock *block, Box box, DjInts *queue)
{
    int *items = DJ_ARRAY_RESERVE(*queue, queue->count + LANES);
    int count = queue->count;
    unsigned hits = 0;

    EACH_LANE(lane)
        hits |= bits_of((load(block->min_x, lane) <= box.max_x) &
                        (load(block->max_x, lane) >= box.min_x) &
                        (load(block->min_y, lane) <= box.max_y) &
                        (load(block->max_y, lane) >= box.min_y))
                << lane;
    for (int lane = 0; lane < LANES; lane++) {
        items[count] = block->children[lane];
        count += (int)(hits >> lane & 1);
    }
    queue->count = count;
}

/* `found` is the queue too. All leaves are equally deep, so the ids come last in it. */
void WIDE(dj_search_boxes)(const BroadPhase *phase, Box box, DjInts *found)
{
    int next = 0;

    found->count = 0;
    DJ_ARRAY_PUSH(*found) = 0;
    while (next < found->count && found->items[next] < phase->first_leaf)
        append_hits(&phase->blocks.items[found->items[next++]], box, found);

    int n_blocks = found->count;

    while (next < n_blocks)
        append_hits(&phase->blocks.items[found->items[next++]], box, found);
    found->count -= n_blocks;
    memmove(found->items, found->items + n_blocks, (size_t)found->count * sizeof *found->items);
}
