/* The CPU time and the peak memory of another process. */
#pragma once

#include <glib.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>

typedef struct {
    double milliseconds, mebibytes;
} Cost;

static inline double milliseconds(struct timeval time)
{
    return 1e3 * (double)time.tv_sec + 1e-3 * (double)time.tv_usec;
}

/* The best of `repeats`. */
static inline Cost measure(const char *const *command, int repeats)
{
    Cost best = {INFINITY, 0};

    while (repeats-- > 0) {
        struct rusage usage;
        GPid child;
        int status;
        g_assert_true(g_spawn_async(NULL, (char **)command, NULL,
                                    G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                        G_SPAWN_STDOUT_TO_DEV_NULL,
                                    NULL, NULL, &child, NULL));
        g_assert_true(wait4(child, &status, 0, &usage) == child && status == 0);
        best.milliseconds =
            fmin(best.milliseconds, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
        best.mebibytes = (double)usage.ru_maxrss / 1024;
    }
    return best;
}
