/* Sweeps one strip of the broad phase. */
#include "solver/lanes/lanes.h"

static Mask overlapping(const Strip *strip, int i, int from)
{
    Mask kin = load_mask(strip->clusters, from) == strip->clusters[i];
    Mask shared = load_mask(strip->shuns, from) & strip->shuns[i];
    Mask shunned = shared & ((kin & SHUNS_KIN) | (~kin & SHUNS_OTHERS));
    /* A pair may share several strips. It belongs to the one where the higher box begins. */
    Mask elsewhere = shared & BEGAN_LOWER;

    return (load(strip->min_x, from) <= strip->max_x[i]) &
           (load(strip->min_y, from) <= strip->max_y[i]) &
           (load(strip->max_y, from) >= strip->min_y[i]) & ((shunned | elsewhere) == 0);
}

/* Each pair costs one of the allowance, as does each further run of 64 boxes that is looked at. */
int WIDE(dj_sweep_strip)(const Strip *strip, int allowance, BoxPairFunc *found, void *data)
{
    for (int i = 0; allowance >= 0 && i < strip->count; i++) {
        for (int from = i + 1; strip->min_x[from] <= strip->max_x[i];) {
            uint64_t hits = 0;
            int first = from;

            allowance -= first > i + 1;
            for (; from - first < 64 && strip->min_x[from] <= strip->max_x[i]; from += WIDTH)
                hits |= (uint64_t)bits_of(overlapping(strip, i, from)) << (from - first);
            for (; hits; hits &= hits - 1, allowance--)
                found(data, strip->ids[i], strip->ids[first + __builtin_ctzll(hits)]);
        }
    }
    return allowance;
}
