/* Shared by the tests of what knows bodies. */
#pragma once

#include "../plugins/kits/kit-support.h"

#define AT(id, at) "<particle id='" id "' at='" at "'/>"
#define NAIL(id, at) "<particle id='" id "' at='" at "' fixed='true'/>"
#define MOVING(id, at, velocity) "<particle id='" id "' at='" at "' velocity='" velocity "'/>"

#define SCENERY(id, left, bottom, right, top, more) \
    TEST_BOX_OF(id, left, bottom, right, top, "fixed='true'", more)
/* Its centre is `id` and 0, and the point of its rim `id` and 1. */
#define DISC(id, centre, rim, more) \
    AT(id "0", centre) AT(id "1", rim) "<disc id='" id "' on='" id "0 " id "1' " more "/>"

#define assert_vec(value, expected_x, expected_y, tolerance) \
    G_STMT_START \
    { \
        DjVec found = (value); \
        assert_near(found.x, expected_x, tolerance); \
        assert_near(found.y, expected_y, tolerance); \
    } \
    G_STMT_END

static inline DjVec test_centre(DjWorld *world, const char *id)
{
    return dj_actor_centre(test_actor(world, id));
}

/* Steps until an event of this name, and gives the time; or -1 after `seconds`. */
static inline double test_time_of(DjWorld *world, const char *name, double seconds)
{
    while (dj_world_frame(world) < seconds * DJ_FRAME_RATE) {
        int count;
        g_assert_true(dj_world_step(world, NULL));
        const DjEvent *events = dj_world_events(world, &count);

        for (int i = 0; i < count; i++)
            if (g_str_equal(events[i].name, name))
                return dj_world_frame(world) * DJ_FRAME_TIME;
    }
    return -1;
}
