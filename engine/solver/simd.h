/* Which instructions the solver steps with. Every path gives the same bits. */
#pragma once

#include "private.h"

typedef enum {
    DJ_SIMD_SCALAR,
    DJ_SIMD_VECTOR, /* Four lanes: SSE2, or NEON on Arm. */
    DJ_SIMD_AVX2,
} DjSimd;

/* The widest path that this processor runs. It runs the narrower ones too. */
DJ_PRIVATE DjSimd dj_simd_best(void);
/* The best path, unless DEJEWELED_SIMD asks for `scalar` or `sse2`. */
DJ_PRIVATE DjSimd dj_simd_chosen(void);
DJ_PRIVATE const char *dj_simd_name(DjSimd path);
