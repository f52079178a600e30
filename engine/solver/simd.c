#include "solver/simd.h"

#include <stdlib.h>
#include <string.h>

DjSimd dj_simd_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return DJ_SIMD_AVX2;
#endif
    return DJ_SIMD_VECTOR;
}

DjSimd dj_simd_chosen(void)
{
    const char *wanted = getenv("DEJEWELED_SIMD");
    DjSimd best = dj_simd_best();

    for (DjSimd path = DJ_SIMD_SCALAR; wanted && path < best; path++) {
        if (strcmp(wanted, dj_simd_name(path)) == 0)
            return path;
    }
    return best;
}

const char *dj_simd_name(DjSimd path)
{
    static const char *const names[] = {"scalar", "sse2", "avx2"};

    return names[path];
}
