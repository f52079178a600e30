/* A long truss: a third particles, and two thirds rods. */
#pragma once

#include <dejeweled/level.h>

static inline void write_truss(const DjRegistry *registry, const char *path, int n_parts)
{
    g_autoptr(DjLevel) level = dj_level_new(registry);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *earlier[2] = {NULL, NULL};

    for (int i = 0; dj_level_n_parts(level) < n_parts; i++) {
        const char *joint =
            dj_level_add_particle(level, dj_vec(i / 2.0, i % 2 + g_rand_double(random)), NULL);
        for (int k = 0; k < 2 && earlier[k]; k++)
            dj_level_add_part(level, "rod", DJ_ON(earlier[k], joint), "strength=900");
        earlier[1] = earlier[0];
        earlier[0] = joint;
    }
    g_assert_true(dj_level_save(level, path, NULL));
}
