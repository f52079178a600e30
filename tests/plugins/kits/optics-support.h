/* Shared by the tests and the benchmark of the optics kit. */
#pragma once

#include "../../../plugins/kits/optics/sparks.h"
#include "kit-support.h"

#define PEG "fixed=true;solid=false"

static inline DjLevel *test_dark_room(void)
{
    return test_level("<physics gravity='0 0'/>");
}

/* A part on new particles at these points. Returns its id. */
static inline const char *test_add_on(DjLevel *level, const char *type, const DjVec *points,
                                      int count, const char *particle_presets, const char *presets)
{
    g_autofree const char **on = g_new0(const char *, count + 1);

    for (int i = 0; i < count; i++)
        on[i] = dj_level_add_particle(level, points[i], "%s", particle_presets);
    return dj_level_add_part(level, type, on, "%s", presets);
}

static inline const char *test_add_line(DjLevel *level, const char *type, DjVec a, DjVec b,
                                        const char *presets)
{
    return test_add_on(level, type, (DjVec[]){a, b}, 2, PEG, presets);
}

/* The sparks (Spark) that are alight. */
static inline GArray *test_sparks(DjWorld *world)
{
    GArray *sparks = g_array_new(FALSE, FALSE, sizeof(Spark));

    for (DjActor actor = dj_actor_first(dj_world_actor(world, 0), "emitter");
         dj_actor_exists(actor); actor = dj_actor_next(actor, "emitter")) {
        const Emitter *emitter = dj_actor_state(actor);
        for (int i = 0; i < emitter->capacity; i++)
            if (emitter->sparks[i].frames_left > 0)
                g_array_append_val(sparks, emitter->sparks[i]);
    }
    return sparks;
}

static inline int test_n_sparks(DjWorld *world)
{
    g_autoptr(GArray) sparks = test_sparks(world);

    return (int)sparks->len;
}

#define test_foreach_spark(sparks, spark) \
    for (const Spark *(spark) = (const Spark *)(sparks)->data; \
         (spark) < (const Spark *)(sparks)->data + (sparks)->len; (spark)++)
