/* The plane is cut into level strips, and each strip is swept from left to right. Strips wrap
 * round, so a few far-flung boxes cost nothing. */
#include "solver/broad-phase.h"

#include <dejeweled/kernel-math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_BOXES = 32, RADIX_BITS = 8, RADIX = 1 << RADIX_BITS, PADDING = 8 };

/* Up to so many boxes, dealing them into strips costs more than it saves. */
enum { ONE_STRIP = 400 };

/* A strip's height, in typical boxes. */
#define STRIP_HEIGHT 3.0F

typedef struct {
    float per_metre;
    int count; /* A power of two. */
} Strips;

/* Scenery that is far from everything that moves need not be sorted. */
static void drop_idle_boxes(BroadPhase *phase)
{
    Box busy = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    int kept = 0;

    ARRAY_EACH(box, phase->boxes) {
        if (box->moving) {
            busy = (Box){dj_minf(busy.min_x, box->min_x), dj_maxf(busy.max_x, box->max_x),
                         dj_minf(busy.min_y, box->min_y), dj_maxf(busy.max_y, box->max_y)};
        }
    }
    ARRAY_EACH(box, phase->boxes) {
        if (box->min_x <= busy.max_x && box->max_x >= busy.min_x && box->min_y <= busy.max_y &&
            box->max_y >= busy.min_y)
            phase->boxes.items[kept++] = *box;
    }
    phase->boxes.count = kept;
}

/* The high half sorts as the box's left side does, and the low half is its index. */
static uint64_t sort_key(const Box *boxes, int index)
{
    uint32_t bits;

    memcpy(&bits, &boxes[index].min_x, sizeof bits);
    return (uint64_t)(bits >> 31 ? ~bits : bits | 1U << 31) << 32 | (uint32_t)index;
}

static void insertion_sort(uint64_t *keys, int count)
{
    for (int i = 1; i < count; i++) {
        uint64_t key = keys[i];
        int place = i;

        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static void radix_pass(const uint64_t *from, uint64_t *to, int count, int shift)
{
    int starts[RADIX + 1] = {0};

    for (int i = 0; i < count; i++)
        starts[(from[i] >> shift) % RADIX + 1]++;
    for (int digit = 1; digit < RADIX; digit++)
        starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++)
        to[starts[(from[i] >> shift) % RADIX]++] = from[i];
}

static void sort_boxes(BroadPhase *phase)
{
    int count = phase->boxes.count;
    uint64_t *keys = ARRAY_RESERVE(phase->order, count);
    uint64_t *spare = ARRAY_RESERVE(phase->spare, count);

    phase->order.count = count;
    for (int i = 0; i < count; i++)
        keys[i] = sort_key(phase->boxes.items, i);
    if (count <= FEW_BOXES)
        insertion_sort(keys, count);
    for (int shift = 32; count > FEW_BOXES && shift < 64; shift += 2 * RADIX_BITS) {
        radix_pass(keys, spare, count, shift);
        radix_pass(spare, keys, count, shift + RADIX_BITS);
    }
}

static Strips choose_strips(const BroadPhase *phase)
{
    Strips strips = {0, 1};
    int n_moving = 0;

    if (phase->boxes.count <= ONE_STRIP)
        return strips;
    /* The mean of the inverse heights, which a few huge boxes do not sway. */
    ARRAY_EACH(box, phase->boxes) {
        if (box->moving) {
            strips.per_metre += 1 / dj_maxf(box->max_y - box->min_y, 1e-3F);
            n_moving++;
        }
    }
    strips.per_metre /= STRIP_HEIGHT * (float)n_moving;
    while (strips.count * strips.count < phase->boxes.count)
        strips.count *= 2;
    return strips;
}

static int strip_at(Strips strips, float y)
{
    float place = dj_maxf(-1e9F, dj_minf(y * strips.per_metre, 1e9F));

    return (int)place - (place < 0);
}

/* How many strips the box lies in, counting from `first`. */
static int count_strips(Strips strips, const Box *box, int first)
{
    int span = strip_at(strips, box->max_y) - first + 1;

    return span < strips.count ? span : strips.count;
}

/* Lists the boxes of each strip in `spare`, keeping their order. */
static void deal_boxes(BroadPhase *phase, Strips strips)
{
    int mask = strips.count - 1;
    int *ends = ARRAY_RESERVE(phase->strip_ends, strips.count + 1);

    memset(ends, 0, ((size_t)strips.count + 1) * sizeof *ends);
    ARRAY_EACH(box, phase->boxes) {
        int first = strip_at(strips, box->min_y);

        for (int i = count_strips(strips, box, first) - 1; i >= 0; i--)
            ends[((first + i) & mask) + 1]++;
    }
    for (int strip = 0; strip < strips.count; strip++)
        ends[strip + 1] += ends[strip];
    ARRAY_RESERVE(phase->spare, ends[strips.count]);
    ARRAY_EACH(key, phase->order) {
        uint32_t index = (uint32_t)*key;
        int first = strip_at(strips, phase->boxes.items[index].min_y);

        for (int i = count_strips(strips, &phase->boxes.items[index], first) - 1; i >= 0; i--)
            phase->spare.items[ends[(first + i) & mask]++] = (uint64_t)(i > 0) << 32 | index;
    }
}

/* Each entry is a box's index, with a 1 in the high half if the box began in a lower strip. */
static Strip fill_strip(BroadPhase *phase, const uint64_t *entries, int count)
{
    ptrdiff_t size = count + PADDING;
    float *sides = ARRAY_RESERVE(phase->sides, 4 * (count + PADDING));
    int32_t *labels = ARRAY_RESERVE(phase->labels, 3 * (count + PADDING));
    Strip strip = {sides,  sides + size,  sides + 2 * size,  sides + 3 * size,
                   labels, labels + size, labels + 2 * size, count};

    for (int i = 0; i < count; i++) {
        const Box *box = &phase->boxes.items[(uint32_t)entries[i]];

        strip.min_x[i] = box->min_x;
        strip.max_x[i] = box->max_x;
        strip.min_y[i] = box->min_y;
        strip.max_y[i] = box->max_y;
        strip.ids[i] = box->id;
        strip.clusters[i] = box->cluster;
        strip.shuns[i] =
            box->shuns_kin | box->shuns_others << 8 | (entries[i] >> 32 ? BEGAN_LOWER : 0);
    }
    for (int i = count; i < size; i++)
        strip.min_x[i] = NAN;
    return strip;
}

bool dj_broad_phase_search(BroadPhase *phase, StripFunc *sweep, BoxPairFunc *found, void *data)
{
    drop_idle_boxes(phase);
    sort_boxes(phase);

    Strips strips = choose_strips(phase);
    int allowance = MOST_PAIRS + MOST_PAIRS_PER_BOX * phase->boxes.count;

    deal_boxes(phase, strips);
    for (int i = 0, start = 0; allowance >= 0 && i < strips.count;
         start = phase->strip_ends.items[i++]) {
        Strip strip =
            fill_strip(phase, phase->spare.items + start, phase->strip_ends.items[i] - start);

        allowance = sweep(&strip, allowance, found, data);
    }
    return allowance >= 0;
}

void dj_broad_phase_clear(BroadPhase *phase)
{
    free(phase->boxes.items);
    free(phase->order.items);
    free(phase->spare.items);
    free(phase->strip_ends.items);
    free(phase->sides.items);
    free(phase->labels.items);
}
