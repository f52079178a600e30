/* Shared by the tests of signals. */
#pragma once

#include "kit-support.h"

#define WIRE(from, to, input) \
    "<wire id='" from "-" to "-" input "' from-ref='" from "' to-ref='" to "' input='" input "'/>"
#define GAINED_WIRE(from, to, input, gain) \
    "<wire id='" from "-" to "-" input "' from-ref='" from "' to-ref='" to "' input='" input \
    "' gain='" gain "'/>"
#define KEYS_Z_AND_X "<key id='z'/><key id='x' keys='x'/>"
/* Its output is 1 from the first frame on. */
#define ALWAYS "<gate id='always' kind='not'/>"

static inline void step_frames(DjWorld *world, int count)
{
    while (count-- > 0)
        g_assert_true(dj_world_step(world, NULL));
}

static inline double output_of(DjWorld *world, const char *id)
{
    return dj_actor_output(test_actor(world, id));
}

/* Plays a frame for each character of `keys`: 'z', 'x', 'b' for both or '.' for neither. The part's
 * output in each must be the digit at the same place in `outputs`. */
static inline void assert_plays(DjWorld *world, const char *id, const char *keys,
                                const char *outputs)
{
    g_autoptr(GString) seen = g_string_new(NULL);

    for (; *keys; keys++) {
        test_key(world, "key-z", *keys == 'z' || *keys == 'b');
        test_key(world, "key-x", *keys == 'x' || *keys == 'b');
        step_frames(world, 1);
        g_string_append_printf(seen, "%g", output_of(world, id));
    }
    g_assert_cmpstr(seen->str, ==, outputs);
}

/* A world that starts from the present frame of `world`, whose level becomes that start. */
static inline DjWorld *posed_world(DjLevel *level, DjWorld *world)
{
    g_autoptr(DjFrame) frame = dj_frame_capture(world);

    g_assert_true(dj_edit_take_pose(level, frame, NULL));
    return test_world_of(level);
}
