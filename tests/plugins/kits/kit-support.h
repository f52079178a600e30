/* Shared by the tests of the bundled kits. */
#pragma once

#include "../parts-support.h"

/* Adds a stamp's parts around the origin. Its options are names and values that end with NULL. */
G_GNUC_NULL_TERMINATED static inline void test_stamp(DjLevel *level, const char *name, ...)
{
    const DjStamp *stamp = dj_registry_find_stamp(test_registry(), name);
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    va_list arguments;

    va_start(arguments, name);
    for (const char *option; (option = va_arg(arguments, const char *));)
        g_assert_true(dj_part_parse(options, option, va_arg(arguments, const char *), NULL));
    va_end(arguments);
    stamp->make(level, options);
}

static inline DjProgress test_progress(DjWorld *world, const char *id)
{
    DjActor goal = test_actor(world, id);

    return dj_part_type(dj_actor_part(goal))->progress(goal);
}
