/* DEJEWELED_SIMD=scalar or DEJEWELED_SIMD=sse2 narrows the loops, to compare their results. */
#include <stdlib.h>
#include <string.h>

#include "solver/loops.h"
#include "solver/simd.h"

const char *dj_simd_name(DjSimd simd)
{
    static const char *const names[] = {"scalar", "sse2", "avx2"};

    return names[simd];
}

static bool is_wanted(DjSimd simd)
{
    const char *wanted = getenv("DEJEWELED_SIMD");

    return wanted && strcmp(wanted, dj_simd_name(simd)) == 0;
}

const SimdLoops *dj_simd_chosen_loops(void)
{
    if (is_wanted(DJ_SIMD_SCALAR))
        return &dj_loops_1;
    return is_wanted(DJ_SIMD_VECTOR) ? &dj_loops_4 : dj_simd_best_loops();
}
