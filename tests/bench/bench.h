/* Shared by the benchmarks. */
#pragma once

#include <time.h>

/* The CPU time of this thread, in milliseconds, which other programs disturb least. */
static inline double bench_cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}
