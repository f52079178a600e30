/* Shared by the tests of what a part can do to a world. They add types of their own, so that they
 * do not depend on the kits. */
#pragma once

#include "support.h"

#define GRAVITY 9.81
#define WEIGHTLESS "<physics gravity='0 0'/>"
#define FLOOR \
    "<particle id='west' at='-50 0' fixed='true'/><particle id='east' at='50 0' fixed='true'/>" \
    "<wall id='floor' on='west east'/>"
/* A metre square of 10 kg, with its lower left corner at x, y, and its opposite at x2, y2. */
#define BOX(x, y, x2, y2) \
    "<particle id='a' at='" #x " " #y "'/><particle id='b' at='" #x2 " " #y "'/>" \
    "<particle id='c' at='" #x2 " " #y2 "'/><particle id='d' at='" #x " " #y2 "'/>" \
    "<polygon id='box' on='a b c d'/>"

static inline void add_types(const DjPartType *const *types)
{
    static DjPlugin plugin = {DJ_ABI, sizeof plugin, "Test"};

    plugin.types = types;
    g_assert_true(dj_registry_add((DjRegistry *)test_registry(), &plugin, NULL));
}

static inline void advance(DjWorld *world)
{
    g_assert_true(dj_world_advance(world, NULL));
}

static inline DjVec centre_of(DjWorld *world, const char *id)
{
    return dj_actor_centre(test_actor(world, id));
}

static inline DjVec velocity_of(DjWorld *world, const char *id)
{
    return dj_actor_centre_velocity(test_actor(world, id));
}

/* Runs on twice from one snapshot, the second time in another world. `act` comes before each frame.
 */
static inline void assert_replays(DjWorld *world, const DjLevel *level, int n_frames,
                                  void (*act)(DjWorld *))
{
    g_autoptr(GBytes) snapshot = dj_world_snapshot(world);
    g_autoptr(DjWorld) other = dj_world_new(level, NULL);

    dj_world_restore(other, snapshot);
    for (int i = 0; i < n_frames; i++) {
        if (act) {
            act(world);
            act(other);
        }
        advance(world);
        advance(other);
        g_assert_cmphex(dj_world_hash(other), ==, dj_world_hash(world));
    }
}
