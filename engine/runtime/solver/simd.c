#include "solver/simd.h"

#include "solver/loops.h"

#ifdef HAVE_AVX2_LOOPS
#include <cpuid.h>

/* The processor must have AVX2, and the system must save its registers, which XCR0 tells. This
 * takes a few microseconds; __builtin_cpu_supports() would add 5 kB to a game's runtime. */
static bool has_avx2(void)
{
    enum { SAVES_XMM_AND_YMM = 6 };
    unsigned eax, ebx, ecx, edx;

    __cpuid(1, eax, ebx, ecx, edx);
    if (!(ecx & bit_OSXSAVE) || !(ecx & bit_AVX))
        return false;
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & SAVES_XMM_AND_YMM) == SAVES_XMM_AND_YMM &&
           __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_AVX2);
}
#endif

DjSimd dj_simd_best(void)
{
#ifdef HAVE_AVX2_LOOPS
    if (has_avx2())
        return DJ_SIMD_AVX2;
#endif
    return DJ_SIMD_VECTOR;
}

const SimdLoops *dj_simd_best_loops(void)
{
#ifdef HAVE_AVX2_LOOPS
    if (dj_simd_best() == DJ_SIMD_AVX2)
        return &dj_loops_8;
#endif
    return &dj_loops_4;
}
