/* The instruction sets that the solver can use. All give the same bits. */
#pragma once

#include "base/private.h"

typedef enum {
    DJ_SIMD_SCALAR,
    DJ_SIMD_VECTOR, /* Four lanes: SSE2, or NEON on Arm. */
    DJ_SIMD_AVX2,
} DjSimd;

/* The widest that this processor supports. It supports the narrower ones too. */
DJ_PRIVATE DjSimd dj_simd_best(void);
DJ_PRIVATE const char *dj_simd_name(DjSimd simd);

/* The loops of dj_simd_best(). */
const struct SimdLoops *dj_simd_best_loops(void);
/* Those that a new solver uses. A game's runtime takes the best, in standalone/host.c, and so has
 * no need of the scalar loops. The desktop library obeys DEJEWELED_SIMD, in simd-choice.c. */
const struct SimdLoops *dj_simd_chosen_loops(void);
