/* A bounding volume hierarchy with eight children at each node, built by median splits. Boxes that
 * move stay in their leaves, whose ancestors are refitted, until enough have moved to pay for a new
 * tree. What a search finds does not depend on the tree's shape. */
#include "solver/broad-phase.h"

#include <stdlib.h>

enum { CHANGES_PER_BOX = 6, MOST_LEVELS = 12 };

void dj_broad_phase_init(BroadPhase *phase, int count)
{
    *phase = (BroadPhase){dj_alloc_aligned(count, sizeof(Box)), count,
                          dj_alloc_aligned(count, sizeof(int)), .changes_left = -1};
    for (int i = 0; i < count; i++)
        phase->boxes[i] = EMPTY_BOX;
}

static void write_box(BroadPhase *phase, int place, Box box)
{
    BoxBlock *block = &phase->blocks.items[place / LANES];

    block->min_x[place % LANES] = box.min_x;
    block->max_x[place % LANES] = box.max_x;
    block->min_y[place % LANES] = box.min_y;
    block->max_y[place % LANES] = box.max_y;
}

void dj_broad_phase_set(BroadPhase *phase, int id, Box box)
{
    phase->boxes[id] = box;
    if (phase->changes_left < 0)
        return;
    if (phase->places[id] >= 0) {
        write_box(phase, phase->places[id], box);
        DJ_ARRAY_PUSH(phase->changed_leaves) = phase->places[id] / LANES;
        phase->changes_left--;
    } else if (box.min_x <= box.max_x) {
        broad_phase_invalidate(phase);
    }
}

static Box box_union(Box a, Box b)
{
    return (Box){dj_minf(a.min_x, b.min_x), dj_maxf(a.max_x, b.max_x), dj_minf(a.min_y, b.min_y),
                 dj_maxf(a.max_y, b.max_y)};
}

static void refit_parent(BroadPhase *phase, int index)
{
    const BoxBlock *block = &phase->blocks.items[index];
    Box all = EMPTY_BOX;

    for (int i = 0; i < LANES; i++)
        all = box_union(all,
                        (Box){block->min_x[i], block->max_x[i], block->min_y[i], block->max_y[i]});
    write_box(phase, phase->parents.items[index], all);
}

/* Twice the centre's coordinate. */
static float middle_of(const Box *box, bool upright)
{
    return upright ? box->min_y + box->max_y : box->min_x + box->max_x;
}

static bool is_tall(const Box *boxes, const int *ids, int count)
{
    Box spread = EMPTY_BOX;

    for (int i = 0; i < count; i++) {
        float x = middle_of(&boxes[ids[i]], false);
        float y = middle_of(&boxes[ids[i]], true);

        spread = box_union(spread, (Box){x, x, y, y});
    }
    return spread.max_y - spread.min_y > spread.max_x - spread.min_x;
}

/* Quickselect: puts the `wanted` boxes that lie lowest along the longer axis first. */
static void select_lowest(const Box *boxes, int *ids, int count, int wanted)
{
    bool upright = is_tall(boxes, ids, count);

    for (int first = 0, last = count - 1; first < last;) {
        float pivot = middle_of(&boxes[ids[first + (last - first) / 2]], upright);
        int low = first;
        int high = last;

        while (low <= high) {
            while (middle_of(&boxes[ids[low]], upright) < pivot)
                low++;
            while (middle_of(&boxes[ids[high]], upright) > pivot)
                high--;
            if (low <= high) {
                int id = ids[low];

                ids[low++] = ids[high];
                ids[high--] = id;
            }
        }
        first = wanted > high ? low : first;
        last = wanted < low ? high : last;
    }
}

/* Orders the ids so that each aligned run of a power of two lies close together. */
static void order_ids(const Box *boxes, int *ids, int count)
{
    int size = LANES;

    while (size < count)
        size *= 2;
    for (; size > LANES; size /= 2) {
        for (int first = 0; first + size / 2 < count; first += size)
            select_lowest(boxes, ids + first, DJ_MIN(size, count - first), size / 2);
    }
}

static void build(BroadPhase *phase)
{
    int sizes[MOST_LEVELS];
    int n_levels = 0;
    int n_blocks = 0;

    phase->ids.count = 0;
    for (int i = 0; i < phase->count; i++) {
        phase->places[i] = -1;
        if (phase->boxes[i].min_x <= phase->boxes[i].max_x)
            DJ_ARRAY_PUSH(phase->ids) = i;
    }
    order_ids(phase->boxes, phase->ids.items, phase->ids.count);
    for (int size = DJ_MAX(phase->ids.count, 1); n_levels == 0 || size > 1; n_blocks += size)
        sizes[n_levels++] = size = (size + LANES - 1) / LANES;
    DJ_ARRAY_RESIZE(phase->blocks, n_blocks);
    DJ_ARRAY_RESIZE(phase->parents, n_blocks);
    for (int place = 0; place < n_blocks * LANES; place++)
        write_box(phase, place, EMPTY_BOX);
    phase->first_leaf = n_blocks - sizes[0];
    for (int i = 0; i < phase->ids.count; i++) {
        int id = phase->ids.items[i];

        write_box(phase, phase->places[id] = phase->first_leaf * LANES + i, phase->boxes[id]);
        phase->blocks.items[phase->first_leaf + i / LANES].children[i % LANES] = id;
    }
    for (int level = 0, first = phase->first_leaf; level + 1 < n_levels; first -= sizes[++level]) {
        for (int i = 0; i < sizes[level]; i++) {
            int place = phase->parents.items[first + i] = (first - sizes[level + 1]) * LANES + i;

            phase->blocks.items[place / LANES].children[place % LANES] = first + i;
        }
    }
    phase->changes_left = CHANGES_PER_BOX * phase->ids.count;
}

void dj_broad_phase_update(BroadPhase *phase)
{
    bool refits_all =
        phase->changes_left < 0 || phase->changed_leaves.count * 3 > phase->blocks.count;

    if (phase->changes_left < 0)
        build(phase);
    for (int index = phase->blocks.count - 1; refits_all && index > 0; index--)
        refit_parent(phase, index);
    for (int i = 0; !refits_all && i < phase->changed_leaves.count; i++) {
        for (int index = phase->changed_leaves.items[i]; index > 0;
             index = phase->parents.items[index] / LANES)
            refit_parent(phase, index);
    }
    phase->changed_leaves.count = 0;
}

void dj_broad_phase_clear(BroadPhase *phase)
{
    free(phase->boxes);
    free(phase->places);
    free(phase->blocks.items);
    free(phase->parents.items);
    free(phase->changed_leaves.items);
    free(phase->ids.items);
}
