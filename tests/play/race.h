#pragma once

#include "support.h"

/* Adds the module of race-parts.c to the test's registry. Call it after g_test_init(). */
static inline void use_race_parts(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_BUILT, "play", NULL);

    g_setenv("DEJEWELED_PLUGIN_PATH", folder, TRUE);
}
