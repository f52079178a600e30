/* Between particles' Motions and lanes. Each Motion is read whole and then transposed, which is
 * about twice as fast as the processor's own gather. */
#pragma once

#include "solver/lanes/lanes.h"

DJ_INLINE Motion *motion_in(Motion *motions, MotionAddress address)
{
    return (Motion *)((char *)motions + address);
}

#if WIDTH == 1

DJ_INLINE Motions gather(Motion *motions, const MotionAddress *addresses)
{
    const Motion *motion = motion_in(motions, addresses[0]);

    return (Motions){{{motion->offset.x}, {motion->offset.y}},
                     {{motion->move.x}, {motion->move.y}}};
}

DJ_INLINE void scatter(Motion *motions, const MotionAddress *addresses, Motions lanes)
{
    *motion_in(motions, addresses[0]) =
        (Motion){{lanes.offset.x[0], lanes.offset.y[0]}, {lanes.move.x[0], lanes.move.y[0]}};
}

#else

#if WIDTH == 4
#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)

DJ_INLINE Floats read_row(Motion *motions, const MotionAddress *addresses)
{
    return load((const float *)motion_in(motions, addresses[0]), 0);
}

DJ_INLINE void write_row(Motion *motions, const MotionAddress *addresses, Floats row)
{
    store((float *)motion_in(motions, addresses[0]), 0, row);
}
#else
/* Eight lanes are two sets of four, shuffled alike. */
#define LOW(i) ((i) + ((i)&4))
#define SHUFFLE(a, b, i, j, k, l) \
    __builtin_shufflevector(a, b, LOW(i), LOW(j), LOW(k), LOW(l), LOW(i) + 4, LOW(j) + 4, \
                            LOW(k) + 4, LOW(l) + 4)

DJ_INLINE Floats read_row(Motion *motions, const MotionAddress *addresses)
{
    return _mm256_loadu2_m128((const float *)motion_in(motions, addresses[4]),
                              (const float *)motion_in(motions, addresses[0]));
}

DJ_INLINE void write_row(Motion *motions, const MotionAddress *addresses, Floats row)
{
    _mm256_storeu2_m128((float *)motion_in(motions, addresses[4]),
                        (float *)motion_in(motions, addresses[0]), row);
}
#endif

DJ_INLINE Motions transpose(Floats a, Floats b, Floats c, Floats d)
{
    Floats ab_low = SHUFFLE(a, b, 0, 4, 1, 5);
    Floats ab_high = SHUFFLE(a, b, 2, 6, 3, 7);
    Floats cd_low = SHUFFLE(c, d, 0, 4, 1, 5);
    Floats cd_high = SHUFFLE(c, d, 2, 6, 3, 7);

    return (Motions){
        {SHUFFLE(ab_low, cd_low, 0, 1, 4, 5), SHUFFLE(ab_low, cd_low, 2, 3, 6, 7)},
        {SHUFFLE(ab_high, cd_high, 0, 1, 4, 5), SHUFFLE(ab_high, cd_high, 2, 3, 6, 7)},
    };
}

DJ_INLINE Motions gather(Motion *motions, const MotionAddress *addresses)
{
    return transpose(read_row(motions, addresses), read_row(motions, addresses + 1),
                     read_row(motions, addresses + 2), read_row(motions, addresses + 3));
}

DJ_INLINE void scatter(Motion *motions, const MotionAddress *addresses, Motions lanes)
{
    Motions rows = transpose(lanes.offset.x, lanes.offset.y, lanes.move.x, lanes.move.y);

    write_row(motions, addresses, rows.offset.x);
    write_row(motions, addresses + 1, rows.offset.y);
    write_row(motions, addresses + 2, rows.move.x);
    write_row(motions, addresses + 3, rows.move.y);
}

#endif

/* The motions of the particles `to`, less those of the particles `from`. */
DJ_INLINE Motions gather_between(Motion *motions, const MotionAddress *from,
                                 const MotionAddress *to)
{
#if WIDTH == 1
    Motions first = gather(motions, from);
    Motions second = gather(motions, to);

    return (Motions){sub(second.offset, first.offset), sub(second.move, first.move)};
#else
    return transpose(read_row(motions, to) - read_row(motions, from),
                     read_row(motions, to + 1) - read_row(motions, from + 1),
                     read_row(motions, to + 2) - read_row(motions, from + 2),
                     read_row(motions, to + 3) - read_row(motions, from + 3));
#endif
}

/* Adds `change` to the particles' moves. */
DJ_INLINE void add_to_moves(Motion *motions, const MotionAddress *addresses, Vecs change)
{
#if WIDTH == 1
    Motions lanes = gather(motions, addresses);

    scatter(motions, addresses, (Motions){lanes.offset, add(lanes.move, change)});
#else
    MotionAddress own[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        own[i] = addresses[i];
    Motions rows = transpose(splat(0), splat(0), change.x, change.y);
    /* All are read before any is written. Empty lanes share one Motion, and would otherwise wait
     * for each other. */
    Floats sums[] = {
        read_row(motions, own) + rows.offset.x,
        read_row(motions, own + 1) + rows.offset.y,
        read_row(motions, own + 2) + rows.move.x,
        read_row(motions, own + 3) + rows.move.y,
    };

    for (int i = 0; i < 4; i++)
        write_row(motions, own + i, sums[i]);
#endif
}
