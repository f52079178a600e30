/* Seeded random numbers. Each takes the generator's state, and moves it on. */
#pragma once

#include <dejeweled/trig.h>

#include "world/world-struct.h"

typedef uint64_t DjChance;

static inline double dj_chance_between(DjChance *chance, double low, double high)
{
    return low + (high - low) * dj_random_next(chance);
}

static inline bool dj_chance_of(DjChance *chance, double probability)
{
    return dj_random_next(chance) < probability;
}

/* From 0 to `count` - 1. */
static inline int dj_chance_below(DjChance *chance, int count)
{
    return (int)(dj_random_next(chance) * count);
}

/* Log-uniform: each order of magnitude between the two is as likely. Both must be positive. */
static inline double dj_chance_scale(DjChance *chance, double low, double high)
{
    return low * pow(high / low, dj_random_next(chance));
}

static inline DjVec dj_chance_direction(DjChance *chance)
{
    return dj_vec_turn(dj_vec(1, 0), dj_chance_between(chance, 0, 2 * DJ_PI));
}

/* Two independent standard normal numbers, by the Box-Muller transform. */
static inline DjVec dj_chance_normal(DjChance *chance)
{
    double radius = sqrt(-2 * log(1 - dj_random_next(chance)));

    return dj_vec_scale(dj_chance_direction(chance), radius);
}

/* Folds a number into a hash, which can also seed a generator. */
static inline uint64_t dj_hash_mix(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U;
}

/* The same for the interval of this width that holds `number`. */
static inline uint64_t dj_hash_cell(uint64_t hash, double number, double width)
{
    return dj_hash_mix(hash, (uint64_t)llround(number / width));
}
