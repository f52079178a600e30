/* The plane is cut into level strips, and each strip is swept from left to right. Strips wrap
 * round, so a few far-flung boxes cost nothing. */
#include "solver/broad-phase.h"

#include <dejeweled/kernel-math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_BOXES = 48, RADIX_BITS = 8, RADIX = 1 << RADIX_BITS };

/* A strip's height, in typical boxes. */
#define STRIP_HEIGHT 2.0F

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

/* An integer that sorts as the box's left side does. */
static uint32_t sort_key(const Box *box)
{
    uint32_t bits;

    memcpy(&bits, &box->min_x, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static void insertion_sort(Box *boxes, int count)
{
    for (int i = 1; i < count; i++) {
        Box box = boxes[i];
        int place = i;

        for (; place > 0 && boxes[place - 1].min_x > box.min_x; place--)
            boxes[place] = boxes[place - 1];
        boxes[place] = box;
    }
}

static void radix_pass(const Box *from, Box *to, int count, int shift)
{
    int starts[RADIX + 1] = {0};

    for (int i = 0; i < count; i++)
        starts[(sort_key(&from[i]) >> shift) % RADIX + 1]++;
    for (int digit = 1; digit < RADIX; digit++)
        starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++)
        to[starts[(sort_key(&from[i]) >> shift) % RADIX]++] = from[i];
}

static void radix_sort(Box *boxes, Box *spare, int count)
{
    for (int shift = 0; shift < 32; shift += 2 * RADIX_BITS) {
        radix_pass(boxes, spare, count, shift);
        radix_pass(spare, boxes, count, shift + RADIX_BITS);
    }
}

static Strips choose_strips(const BroadPhase *phase)
{
    Strips strips = {0, 1};
    int n_moving = 0;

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

static int last_strip(Strips strips, const Box *box, int first)
{
    int last = strip_at(strips, box->max_y);

    return last - first < strips.count ? last : first + strips.count - 1;
}

/* Copies each box into every strip that it touches, keeping their order. */
static void fill_strips(BroadPhase *phase, Strips strips)
{
    int mask = strips.count - 1;
    int *ends = ARRAY_RESERVE(phase->strip_ends, strips.count + 1);

    memset(ends, 0, ((size_t)strips.count + 1) * sizeof *ends);
    ARRAY_EACH(box, phase->boxes) {
        int first = strip_at(strips, box->min_y);

        for (int strip = last_strip(strips, box, first); strip >= first; strip--)
            ends[(strip & mask) + 1]++;
    }
    for (int strip = 0; strip < strips.count; strip++)
        ends[strip + 1] += ends[strip];
    ARRAY_RESERVE(phase->spare, ends[strips.count]);
    ARRAY_EACH(box, phase->boxes) {
        int first = strip_at(strips, box->min_y);

        for (int strip = last_strip(strips, box, first); strip >= first; strip--)
            phase->spare.items[ends[strip & mask]++] = *box;
    }
}

typedef struct {
    Strips strips;
    int *hits;
    BoxPairFunc *found;
    void *data;
} Search;

static void sweep_strip(const Search *search, int strip, const Box *boxes, int count)
{
    for (int i = 0; i < count; i++) {
        Box box = boxes[i];
        int n_hits = 0;

        /* Whether two boxes overlap cannot be predicted, so this loop does not branch on it. */
        for (int j = i + 1; j < count && boxes[j].min_x <= box.max_x; j++) {
            search->hits[n_hits] = j;
            n_hits += (boxes[j].min_y <= box.max_y) & (boxes[j].max_y >= box.min_y) &
                      (boxes[j].moving | box.moving);
        }
        for (int hit = 0; hit < n_hits; hit++) {
            const Box *other = &boxes[search->hits[hit]];
            /* A pair may share several strips. It belongs to the lowest. */
            int lowest = strip_at(search->strips, dj_maxf(box.min_y, other->min_y));

            if ((lowest & (search->strips.count - 1)) == strip)
                search->found(search->data, box.id, other->id);
        }
    }
}

void dj_broad_phase_search(BroadPhase *phase, BoxPairFunc *found, void *data)
{
    drop_idle_boxes(phase);

    int count = phase->boxes.count;
    Search search = {{0, 1}, ARRAY_RESERVE(phase->hits, count), found, data};

    if (count <= FEW_BOXES) {
        insertion_sort(phase->boxes.items, count);
        sweep_strip(&search, 0, phase->boxes.items, count);
        return;
    }
    radix_sort(phase->boxes.items, ARRAY_RESERVE(phase->spare, count), count);
    search.strips = choose_strips(phase);
    fill_strips(phase, search.strips);
    for (int strip = 0, start = 0; strip < search.strips.count; strip++) {
        int end = phase->strip_ends.items[strip];

        sweep_strip(&search, strip, phase->spare.items + start, end - start);
        start = end;
    }
}

void dj_broad_phase_clear(BroadPhase *phase)
{
    free(phase->boxes.items);
    free(phase->spare.items);
    free(phase->strip_ends.items);
    free(phase->hits.items);
}
