/* Arithmetic on WIDTH floats at once, where the build sets WIDTH to 1, 4 or 8.
 *
 * Each lane gets the same IEEE operations whatever the width, so every width gives the same bits.
 * any() may therefore only skip work that would have changed nothing. */
#pragma once

#include <string.h>

#include "solver/loops.h"

#if WIDTH == 8
#include <immintrin.h>
#define X86(operation) _mm256_##operation##_ps
#elif WIDTH == 4 && defined(__SSE2__)
#include <emmintrin.h>
#define X86(operation) _mm_##operation##_ps
#elif WIDTH == 4 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define WASM(operation) wasm_f32x4_##operation
#endif

#define PASTE(name, width) name##_##width
#define WITH_WIDTH(name, width) PASTE(name, width)
/* The name of this width's copy of a function. */
#define WIDE(name) WITH_WIDTH(name, WIDTH)

#define EACH_LANE(lane) for (int(lane) = 0; (lane) < LANES; (lane) += WIDTH)

/* For a long function with several callers. */
#ifdef DJ_FEWEST_BYTES
#define INLINE_IF_ROOM static __attribute__((noinline))
#else
#define INLINE_IF_ROOM DJ_INLINE
#endif

void WIDE(dj_solve_links)(DjSolver *solver, const Batch *batch, Pass pass);
void WIDE(dj_solve_hinges)(DjSolver *solver, const Batch *batch, Pass pass);
void WIDE(dj_solve_rows)(DjSolver *solver, const Batch *batch, Pass pass);
void WIDE(dj_solve_systems)(DjSolver *solver, const Batch *batch, const Batch *end);
void WIDE(dj_solve_discs)(DjSolver *solver, ContactGroup *group);
void WIDE(dj_solve_segments)(DjSolver *solver, ContactGroup *group);
void WIDE(dj_solve_manifolds)(DjSolver *solver, ContactGroup *group);
void WIDE(dj_warm_start)(DjSolver *solver, ContactGroup *group);
void WIDE(dj_rebase_contacts)(DjSolver *solver, ContactGroup *group, ContactKind kind);
void WIDE(dj_search_boxes)(const BroadPhase *phase, Box box, DjInts *found);

/* Metres. A friction anchor keeps this much slip, so that rounding cannot ratchet it along. */
#define SLIP_NOISE 4e-7F

typedef float Floats __attribute__((vector_size(4 * WIDTH)));
typedef int32_t Mask __attribute__((vector_size(4 * WIDTH)));

typedef struct {
    Floats x, y;
} Vecs;

typedef struct {
    Vecs offset, move;
} Motions;

/* How many blocks go through one short loop before the next loop takes them. */
enum { CHUNK = 4 };

/* Fetches the block two chunks further on. A large scene's blocks do not fit in the nearer caches.
 */
DJ_INLINE void prefetch_ahead(const void *block, int size)
{
#ifndef DJ_FEWEST_BYTES
    _Pragma("GCC unroll 32") for (int i = 0; i < size; i += 64)
        __builtin_prefetch((const char *)block + (ptrdiff_t)2 * CHUNK * size + i);
#endif
}

/* Keeps a divisor off zero. */
#define TINY 1e-30F
/* Whatever decays is set to zero below this, long before it or its square would be a subnormal
 * float, which some processors are a hundred times slower on. */
#define NEGLIGIBLE 1e-15F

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

#elif defined(WASM)

/* pmin(b, a) is a < b ? a : b, which treats NaN and signed zeros as the other paths do. */
DJ_INLINE Floats least(Floats a, Floats b)
{
    return (Floats)WASM(pmin)((v128_t)b, (v128_t)a);
}

DJ_INLINE Floats most(Floats a, Floats b)
{
    return (Floats)WASM(pmax)((v128_t)b, (v128_t)a);
}

DJ_INLINE Floats root(Floats value)
{
    return (Floats)WASM(sqrt)((v128_t)value);
}

DJ_INLINE unsigned bits_of(Mask mask)
{
    return wasm_i32x4_bitmask((v128_t)mask);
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

/* The square of its length, which a tiny component cannot make subnormal. */
DJ_INLINE Floats squared_length(Vecs v)
{
    Vecs raised = {v.x + NEGLIGIBLE, v.y + NEGLIGIBLE};

    return dot(raised, raised);
}

DJ_INLINE Floats cross(Vecs a, Vecs b)
{
    return a.x * b.y - a.y * b.x;
}

DJ_INLINE Vecs left(Vecs v)
{
    return (Vecs){-v.y, v.x};
}

/* `rotation` is a cosine and a sine. */
DJ_INLINE Vecs rotate(Vecs v, Vecs rotation)
{
    return (Vecs){v.x * rotation.x - v.y * rotation.y, v.x * rotation.y + v.y * rotation.x};
}

/* To second order in the angle. */
DJ_INLINE Vecs turn_slightly(Vecs v, Floats angle)
{
    return add(v, scale(sub(left(v), scale(v, angle * 0.5F)), angle));
}

DJ_INLINE Floats flush_tiny(Floats value)
{
    return only(~(magnitude(value) < NEGLIGIBLE), value);
}

DJ_INLINE Vecs flush_vecs(Vecs v)
{
    return (Vecs){flush_tiny(v.x), flush_tiny(v.y)};
}
