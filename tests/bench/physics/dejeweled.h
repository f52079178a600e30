/* Dejeweled, as the benchmarks run it: through a level, its plugins and a world. */
#pragma once

#include <dejeweled/registry.h>
#include <dejeweled/world.h>

#include "bench.h"
#include "scenes.h"

/* Loaded when it is first asked for. */
const DjRegistry *bench_registry(void);

static inline DjWorld *world_new(const DjLevel *level)
{
    g_autoptr(GError) error = NULL;
    DjWorld *world = dj_world_new(level, &error);

    g_assert_no_error(error);
    return world;
}

/* Returns the milliseconds that it took. */
static inline double world_run(DjWorld *world, int frames)
{
    g_autoptr(GError) error = NULL;
    double start = bench_cpu_ms();

    for (int i = 0; i < frames; i++) {
        dj_world_step(world, &error);
        g_assert_no_error(error);
    }
    return bench_cpu_ms() - start;
}
