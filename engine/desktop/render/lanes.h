/* The rasteriser's arithmetic, on four pixels at a time. */
#pragma once

#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "render/raster.h"

#define LANES 4
#define LANE_NUMBERS ((Floats){0, 1, 2, 3})

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES))); /* Premultiplied ARGB. */
typedef uint16_t Halves __attribute__((vector_size(4 * LANES)));

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE Floats magnitude(Floats values)
{
    return (Floats)((Ints)values & INT32_MAX);
}

/* Into the range from 0 to 1, even from NaN. */
ALWAYS_INLINE Floats saturate(Floats values)
{
#ifdef __SSE__
    return _mm_min_ps(_mm_max_ps(values, (Floats){0}), (Floats){0} + 1);
#else
    Ints over = values > 1;
    return (Floats)(((Ints)values & (values > 0) & ~over) | ((Ints)((Floats){0} + 1) & over));
#endif
}

ALWAYS_INLINE Ints nearest_ints(Floats positive)
{
    return __builtin_convertvector(positive + 0.5F, Ints);
}

ALWAYS_INLINE Words opaque_words(DjColor color)
{
    return (Words){0} + (0xff000000U | color >> 8);
}

/* Moves each channel towards `to`, by a share out of 255. Towards an opaque colour, that is OVER.
 */
ALWAYS_INLINE Words mix(Words from, Words to, Ints share)
{
    share += share >> 7;
    Halves weight = (Halves)(share | share << 16), rest = 256 - weight;
    Halves low = ((Halves)from & 0xff) * rest + ((Halves)to & 0xff) * weight + 128;
    Halves high = ((Halves)from >> 8) * rest + ((Halves)to >> 8) * weight + 128;

    return (Words)(low >> 8 | (high & 0xff00));
}

ALWAYS_INLINE guint8 *pixel_address(const DjRaster *raster, int x, int y)
{
    return raster->pixels + y * raster->stride + (ptrdiff_t)sizeof(uint32_t) * x;
}

/* Mixes the pixels from (x, y) on towards `to`, then adds `extra`. It stops at the clip. */
ALWAYS_INLINE void blend(const DjRaster *raster, int x, int y, Words to, Ints share, Words extra)
{
    guint8 *at = pixel_address(raster, x, y);
    Words whole, part = {0};

    if (G_LIKELY(x + LANES <= raster->right)) {
        memcpy(&whole, at, sizeof whole);
        whole = mix(whole, to, share) + extra;
        memcpy(at, &whole, sizeof whole);
    } else {
        memcpy(&part, at, sizeof(uint32_t) * (raster->right - x));
        part = mix(part, to, share) + extra;
        memcpy(at, &part, sizeof(uint32_t) * (raster->right - x));
    }
}

/* At least `size` bytes of zeros, which the caller must leave as zeros. */
static inline void *borrow_zeros(const DjRaster *raster, size_t size)
{
    if (raster->zeros->len < size)
        memset(g_byte_array_set_size(raster->zeros, size)->data, 0, size);
    return raster->zeros->data;
}
