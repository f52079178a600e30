/* Arithmetic on WIDTH floats at once, where the build sets WIDTH to 1, 4 or 8.
 *
 * Each lane gets the same IEEE operations whatever the width, which is why every path gives the
 * same bits. any() may therefore only skip work that would have changed nothing. */
#pragma once

#include <string.h>

#include "solver/path.h"

#if WIDTH == 8
#include <immintrin.h>
#define X86(operation) _mm256_##operation##_ps
#elif WIDTH == 4 && defined(__SSE2__)
#include <emmintrin.h>
#define X86(operation) _mm_##operation##_ps
#endif

#define PASTE(name, width) name##_##width
#define WITH_WIDTH(name, width) PASTE(name, width)
/* The name of this width's copy of a function. */
#define WIDE(name) WITH_WIDTH(name, WIDTH)

#define EACH_LANE(lane) for (int(lane) = 0; (lane) < LANES; (lane) += WIDTH)
#define EACH_UNROLLED(i, first, end) \
    _Pragma("GCC unroll 4") for (int(i) = (first); (i) < (end); (i)++)

Upset WIDE(dj_solve_links)(DjSolver *solver, const Batch *batch, Pass pass);
void WIDE(dj_solve_rows)(DjSolver *solver, const Batch *batch, Pass pass);
void WIDE(dj_solve_many)(DjSolver *solver, const Batch *batch, Pass pass);
Upset WIDE(dj_solve_contacts)(DjSolver *solver, Pass pass);
/* Solves so many lanes of one block, one after another. */
Upset dj_solve_contacts_in_turn(DjSolver *solver, Pass pass, BatchKind kind, int block, int lane,
                                int count);
void WIDE(dj_solve_machine)(DjSolver *solver, Machine *machine, const Batch *batches, Pass pass);
int WIDE(dj_sweep_strip)(const Strip *strip, int allowance, BoxPairFunc *found, void *data);

typedef float Floats __attribute__((vector_size(4 * WIDTH)));
typedef int32_t Mask __attribute__((vector_size(4 * WIDTH)));

typedef struct {
    Floats x, y;
} Vecs;

typedef struct {
    Vecs offset, move;
} Motions;

/* How many blocks go through one short loop before the next loop takes them. */
enum { CHUNK = 8 };

/* Keeps a divisor off zero. */
#define TINY 1e-30F

DJ_INLINE Floats splat(float value)
{
    return value - (Floats){0};
}

DJ_INLINE Floats load(const float *lanes, int lane)
{
    Floats value;
    memcpy(&value, lanes + lane, sizeof value);
    return value;
}

DJ_INLINE Mask load_mask(const int32_t *lanes, int lane)
{
    Mask value;
    memcpy(&value, lanes + lane, sizeof value);
    return value;
}

DJ_INLINE void store(float *lanes, int lane, Floats value)
{
    typedef Floats Unaligned __attribute__((aligned(4)));

    *(Unaligned *)(lanes + lane) = value;
}

DJ_INLINE Floats pick(Mask mask, Floats chosen, Floats otherwise)
{
    return (Floats)((mask & (Mask)chosen) | (~mask & (Mask)otherwise));
}

/* The value where the mask is set, and zero elsewhere. */
DJ_INLINE Floats only(Mask mask, Floats value)
{
    return (Floats)(mask & (Mask)value);
}

DJ_INLINE Floats magnitude(Floats value)
{
    return (Floats)((Mask)value & INT32_MAX);
}

#ifdef X86

DJ_INLINE Floats least(Floats a, Floats b)
{
    return X86(min)(a, b);
}

DJ_INLINE Floats most(Floats a, Floats b)
{
    return X86(max)(a, b);
}

DJ_INLINE Floats root(Floats value)
{
    return X86(sqrt)(value);
}

/* One for each lane, the first lowest. */
DJ_INLINE unsigned bits_of(Mask mask)
{
    return (unsigned)X86(movemask)((Floats)mask);
}

#else

DJ_INLINE Floats least(Floats a, Floats b)
{
    return pick(a < b, a, b);
}

DJ_INLINE Floats most(Floats a, Floats b)
{
    return pick(a > b, a, b);
}

DJ_INLINE Floats root(Floats value)
{
    for (int i = 0; i < WIDTH; i++)
        value[i] = sqrtf(value[i]);
    return value;
}

DJ_INLINE unsigned bits_of(Mask mask)
{
    unsigned bits = 0;

    for (int i = 0; i < WIDTH; i++)
        bits |= (unsigned)mask[i] & 1U << i;
    return bits;
}

#endif

DJ_INLINE bool any(Mask mask)
{
    return bits_of(mask) != 0;
}

/* Both keep a NaN in `value`, so that it is found. */
DJ_INLINE Floats at_least(Floats value, float floor)
{
    return most(splat(floor), value);
}

DJ_INLINE Floats clamp(Floats value, Floats low, Floats high)
{
    return least(high, most(low, value));
}

DJ_INLINE Vecs load_vecs(const DjKernelVectors *vectors, int lane)
{
    return (Vecs){load(vectors->x, lane), load(vectors->y, lane)};
}

DJ_INLINE void store_vecs(DjKernelVectors *vectors, int lane, Vecs v)
{
    store(vectors->x, lane, v.x);
    store(vectors->y, lane, v.y);
}

DJ_INLINE Vecs add(Vecs a, Vecs b)
{
    return (Vecs){a.x + b.x, a.y + b.y};
}

DJ_INLINE Vecs sub(Vecs a, Vecs b)
{
    return (Vecs){a.x - b.x, a.y - b.y};
}

DJ_INLINE Vecs scale(Vecs v, Floats factor)
{
    return (Vecs){v.x * factor, v.y * factor};
}

DJ_INLINE Floats dot(Vecs a, Vecs b)
{
    return a.x * b.x + a.y * b.y;
}

DJ_INLINE Floats cross(Vecs a, Vecs b)
{
    return a.x * b.y - a.y * b.x;
}

DJ_INLINE Vecs left(Vecs v)
{
    return (Vecs){-v.y, v.x};
}
