/* A puzzle's chance comes from its own seed rather than the world's, so that the canvas can show
 * the cut that will be played. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Chance;

/* A hash of both, by SplitMix64's steps. */
static inline uint64_t stir(uint64_t seed, uint64_t word)
{
    uint64_t z = seed + (word + 1) * 0x9e3779b97f4a7c15U;

    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

static inline double chance_between(Chance *chance, double low, double high)
{
    chance->state = stir(chance->state, 0);
    return low + (high - low) * (double)(chance->state >> 11) * 0x1p-53;
}

static inline int chance_below(Chance *chance, int count)
{
    return (int)chance_between(chance, 0, count);
}

/* Takes one of the first `*count` items out, and puts the last in its place. */
static inline int chance_take(Chance *chance, int *items, int *count)
{
    int index = chance_below(chance, *count), taken = items[index];

    items[index] = items[--*count];
    return taken;
}
