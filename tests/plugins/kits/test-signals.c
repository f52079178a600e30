/* The sources of signals, the logic between them, and wires as parts of a level. */
#include <dejeweled/shapes.h>

#include "edit/clip.h"
#include "signals-support.h"
#include "world/rest.h"

static void test_gates(void)
{
    static const char *const tables[][2] = {{"and", "00010"}, {"or", "01110"}, {"not", "10001"}};

    for (int i = 0; i < DJ_COUNT(tables); i++) {
        /* The gate comes first in the level, and still answers within the frame. */
        g_autoptr(DjWorld) world = test_world(
            "<gate id='g' kind='%s'/>" KEYS_Z_AND_X WIRE("z", "g", "in") WIRE("x", "g", "in"),
            tables[i][0]);

        assert_plays(world, "g", ".zxb.", tables[i][1]);
    }
}

static void test_a_loop_is_one_frame_late(void)
{
    g_autoptr(DjWorld) world = test_world("<gate id='g' kind='not'/>" WIRE("g", "g", "in"));

    assert_plays(world, "g", "......", "101010");
    g_assert_false(dj_world_is_idle(world));
}

/* A latch that resets itself through a delay, and counts its own pulses. */
static void test_a_loop_survives_scrubbing(void)
{
    g_autoptr(DjLevel) level =
        test_level("<latch id='l'/><gate id='off' kind='not'/><delay id='d' delay='0.1'/>"
                   "<counter id='c' target='0'/>" WIRE("off", "l", "set") WIRE("l", "off", "in")
                       WIRE("l", "d", "in") WIRE("d", "l", "reset") WIRE("l", "c", "in"));
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 2);
    g_assert_cmpfloat(output_of(world, "c"), >, 5);
    assert_restores(level, 0.35, 60);
}

static bool shows_text(DjWorld *world, unsigned flags, const char *text)
{
    DjShapeList *list = dj_shape_list_new();
    bool is_shown = false;

    dj_shape_list_begin(list, &(DjCamera){{0, 0}, 80, 640, 480}, flags);
    dj_shape_list_add_world(list, world);
    for (int depth = DJ_DEPTH_BACKDROP, count; depth <= DJ_DEPTH_FRONT; depth++) {
        const DjShape *shapes = dj_shape_list_layer(list, depth, &count);

        for (int i = 0; i < count; i++)
            is_shown |= shapes[i].kind == DJ_SHAPE_TEXT && g_str_equal(shapes[i].text, text);
    }
    dj_shape_list_free(list);
    return is_shown;
}

static void test_a_wire_shows_designers_its_value(void)
{
    g_autoptr(DjWorld) world =
        test_world("<key id='z' at='0 2'/><particle id='a' at='-1 0' fixed='true'/>"
                   "<particle id='b' at='1 0' fixed='true'/><wall id='belt' on='a b' "
                   "speed='2.5'/>" WIRE("z", "belt", "speed"));

    step_frames(world, 1);
    g_assert_true(shows_text(world, DJ_RENDER_DESIGN, "0 m/s"));
    test_key(world, "key-z", true);
    step_frames(world, 1);
    g_assert_true(shows_text(world, DJ_RENDER_DESIGN, "2.5 m/s"));
    g_assert_false(shows_text(world, 0, "2.5 m/s"));
}

static void test_latch(void)
{
    g_autoptr(DjLevel) level =
        test_level(KEYS_Z_AND_X "<latch id='l'/>" WIRE("z", "l", "set") WIRE("x", "l", "reset"));
    g_autoptr(DjWorld) world = test_world_of(level);

    assert_plays(world, "l", ".z..x.bz.", "011100011");
    g_autoptr(DjWorld) posed = posed_world(level, world);
    assert_plays(posed, "l", "..x", "110");
}

static void test_counter(void)
{
    g_autoptr(DjWorld) world = test_world(
        KEYS_Z_AND_X "<counter id='c' target='2'/>" WIRE("z", "c", "in") WIRE("x", "c", "reset"));
    g_autoptr(DjLevel) level = test_level(
        KEYS_Z_AND_X "<counter id='c' target='0'/>" WIRE("z", "c", "in") WIRE("x", "c", "in"));
    g_autoptr(DjWorld) bare = test_world_of(level);

    assert_plays(world, "c", "zz.z.x.z.z", "0001100001");
    assert_plays(bare, "c", "zb.bz", "12244");
    g_autoptr(DjWorld) posed = posed_world(level, bare);
    assert_plays(posed, "c", "z.z", "445");
    assert_plays(posed, "c", "xz", "67");
}

/* The first half of the wires come from one key, and the rest from the other. */
static void test_a_counter_tells_many_wires_apart(void)
{
    for (int n_wires = 128; n_wires <= 2048; n_wires *= 16) {
        g_autoptr(GString) wires = g_string_new(NULL);
        g_autofree char *counts = g_strdup_printf("%d%d%d", n_wires / 2, n_wires, n_wires * 3 / 2);

        for (int i = 0; i < n_wires; i++)
            g_string_append_printf(wires, "<wire id='w%d' from-ref='%c' to-ref='c' input='in'/>", i,
                                   i < n_wires / 2 ? 'z' : 'x');
        g_autoptr(DjWorld) world =
            test_world(KEYS_Z_AND_X "<counter id='c' target='0'/>%s", wires->str);
        assert_plays(world, "c", "zxz", counts);
    }
}

static void test_delay(void)
{
    g_autoptr(DjLevel) level =
        test_level(KEYS_Z_AND_X "<delay id='d' delay='0.05'/>" GAINED_WIRE("z", "d", "in", "7"));
    g_autoptr(DjWorld) world = test_world_of(level);

    assert_plays(world, "d", "z.zz.....z.", "00070770000");
    g_assert_false(dj_world_is_idle(world));
    g_autoptr(DjWorld) posed = posed_world(level, world);
    assert_plays(world, "d", "......", "070000");
    assert_plays(posed, "d", "......", "070000");
    g_assert_true(dj_world_is_idle(world));
}

static void test_scale(void)
{
    static const char *const tables[][2] = {
        {"gain='2' offset='1'", "1357"}, {"above='1'", "0011"}, {"above='0' below='3'", "0110"}};

    for (int i = 0; i < DJ_COUNT(tables); i++) {
        g_autoptr(DjWorld) world = test_world(KEYS_Z_AND_X "<scale id='s' %s/>" WIRE("z", "s", "in")
                                                  GAINED_WIRE("x", "s", "in", "2"),
                                              tables[i][0]);

        assert_plays(world, "s", ".zxb", tables[i][1]);
    }
}

static void test_a_pair_of_keys(void)
{
    g_autoptr(DjWorld) world = test_world("<key id='k' keys='down-up'/>");

    test_key(world, "key-down", true);
    test_key(world, "key-d", true);
    step_frames(world, 1);
    g_assert_cmpfloat(output_of(world, "k"), ==, -1);
    test_key(world, "key-up", true);
    step_frames(world, 1);
    g_assert_cmpfloat(output_of(world, "k"), ==, 0);
    test_key(world, "key-down", false);
    test_key(world, "key-up", false);
    step_frames(world, 1);

    /* A tap within one frame is not lost. */
    test_key(world, "key-up", true);
    test_key(world, "key-up", false);
    assert_plays(world, "k", "..", "10");
}

/* The ball of 1 kg weighs 9.81 N, and goes on pressing once it has fallen asleep. */
static void test_switch(void)
{
    for (int force = 9; force <= 11; force += 2) {
        g_autoptr(DjWorld) world =
            test_world("<particle id='a' at='-1 0' fixed='true'/><particle id='b' at='1 0' "
                       "fixed='true'/><switch id='s' on='a b' force='%d'/>"
                       "<particle id='ball' at='0 0.5' radius='0.1'/>"
                       "<timer id='timer1' delay='4' releases-ref='ball'/>",
                       force);

        test_run(world, 0.1);
        g_assert_cmpfloat(output_of(world, "s"), ==, 0);
        test_run(world, 3.4);
        g_assert_cmpfloat(output_of(world, "s"), ==, force < GRAVITY);
        assert_near(test_position(world, "ball").y, 0.15, 0.005);
        test_run(world, 0.7);
        g_assert_cmpfloat(output_of(world, "s"), ==, 0);
    }
}

/* 2 kg on an arm of 1.5 m, turned at 60°/s. */
static void test_sensors(void)
{
    const double omega = 60 * DJ_DEGREE;
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<particle id='hub' at='0 0' fixed='true'/><particle id='s' at='0 -1' "
        "fixed='true' solid='false'/><particle id='tip' at='1.5 0' mass='2'/>"
        "<rod id='arm' on='hub tip'/><motor id='m' on='hub s tip' speed='60' torque='1e5'/>"
        "<sensor id='turn' part-ref='arm'/><sensor id='angle' part-ref='m'/>"
        "<sensor id='spin' part-ref='m' measures='spin'/>"
        "<sensor id='speed' part-ref='tip' measures='speed'/>"
        "<sensor id='load' part-ref='arm' measures='load'/>");

    step_frames(world, DJ_FRAME_RATE + 1);
    assert_near(output_of(world, "turn"), 60, 0.1);
    assert_near(output_of(world, "angle"), 150, 0.1);
    assert_near(output_of(world, "spin"), 60, 0.5);
    assert_within_percent(output_of(world, "speed"), 1.5 * omega, 1);
    assert_within_percent(output_of(world, "load"), 2 * 1.5 * omega * omega, 3);
}

static void test_timers(void)
{
    g_autoptr(DjLevel) level =
        test_level("<timer id='once' delay='0.05'/><timer id='t' delay='0.1' repeats='true'/>");
    g_autoptr(DjWorld) world = test_world_of(level);
    g_autoptr(DjWorld) brief = test_world("<timer id='t' delay='0.05' repeats='true' pulse='0'/>");

    assert_plays(brief, "t", "..........", "0001001001");
    assert_plays(world, "once", ".....", "00011");
    assert_plays(world, "t", "........", "01110001");
    g_autoptr(DjWorld) posed = posed_world(level, world);
    assert_plays(posed, "t", "........", "11000111");
    g_assert_cmpfloat(output_of(posed, "once"), ==, 1);
}

/* At 6 m/s the ball moves 0.1 m in a frame. */
static void test_triggers(void)
{
    for (int repeats = 0; repeats < 2; repeats++) {
        g_autoptr(DjWorld) world =
            test_world(WEIGHTLESS "<particle id='a' at='0 0' velocity='6 0'/>"
                                  "<particle id='b' at='-0.7 0.5' velocity='6 0'/>"
                                  "<trigger id='t' from='0.15 -1' to='0.35 1' repeats='%s'/>",
                       repeats ? "true" : "false");

        assert_plays(world, "t", "..............", repeats ? "00111000011100" : "00111111111111");
    }
}

static void test_a_wire_starts_and_releases(void)
{
    g_autoptr(DjWorld) world = test_world(
        KEYS_Z_AND_X
        "<timer id='t' delay='0.05' waits='true'/><particle id='a' at='0 0' "
        "fixed='true'/><particle id='b' at='0 -1'/><rod id='r' on='a b'/>" WIRE("z", "t", "start")
            WIRE("t", "r", "release"));

    assert_plays(world, "t", "....z..", "0000000");
    g_assert_false(dj_actor_is_broken(test_actor(world, "r")));
    assert_plays(world, "t", ".", "1");
    g_assert_true(dj_actor_is_broken(test_actor(world, "r")));
}

static void test_mistakes(void)
{
    assert_reported(test_level(FLOOR "<latch id='l'/>" WIRE("floor", "l", "set")),
                    "“floor” has no output for a wire to carry");
    assert_reported(test_level(FLOOR KEYS_Z_AND_X WIRE("z", "floor", "friction")),
                    "“floor” has no input “friction” that a wire can drive");
    assert_reported(test_level(FLOOR KEYS_Z_AND_X WIRE("z", "floor", "start")), "no input “start”");
    assert_reported(test_level(FLOOR KEYS_Z_AND_X
                               "<wire id='w' from-ref='z x' to-ref='floor' input='release'/>"),
                    "exactly one");
    assert_reported(test_level("<timer id='timer2'/>"), "it starts nothing and releases nothing");
    assert_clean(
        test_level("<timer id='t'/><goal id='g' from='0 0' to='1 1'/>" WIRE("t", "g", "active")));
}

static int count_copied_wires(const DjLevel *level, const char *first, const char *second)
{
    const int slots[] = {dj_level_find(level, first), dj_level_find(level, second)};
    g_autoptr(DjLevel) clip = dj_clip_new(level, slots, DJ_COUNT(slots));

    return test_count_parts(clip, "wire");
}

static void test_a_wire_goes_with_its_ends(void)
{
    for (const char *const *end = DJ_ON("z", "l"); *end; end++) {
        g_autoptr(DjLevel) level = test_level(
            KEYS_Z_AND_X "<latch id='l'/><wire id='w' from-ref='z' to-ref='l' input='set'/>");

        g_assert_cmpint(count_copied_wires(level, "z", "l"), ==, 1);
        g_assert_cmpint(count_copied_wires(level, "x", *end), ==, 0);
        g_assert_cmpint(count_copied_wires(level, "w", *end), ==, 0);
        dj_edit_delete(level, (const int[]){dj_level_find(level, *end)}, 1);
        g_assert_cmpint(dj_level_find(level, "w"), ==, -1);
        g_assert_cmpint(dj_level_n_parts(level), ==, 2);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/signals/gates", test_gates);
    g_test_add_func("/signals/loop", test_a_loop_is_one_frame_late);
    g_test_add_func("/signals/loop-restores", test_a_loop_survives_scrubbing);
    g_test_add_func("/signals/shown-value", test_a_wire_shows_designers_its_value);
    g_test_add_func("/signals/latch", test_latch);
    g_test_add_func("/signals/counter", test_counter);
    g_test_add_func("/signals/counter-of-many-wires", test_a_counter_tells_many_wires_apart);
    g_test_add_func("/signals/delay", test_delay);
    g_test_add_func("/signals/scale", test_scale);
    g_test_add_func("/signals/pair", test_a_pair_of_keys);
    g_test_add_func("/signals/switch", test_switch);
    g_test_add_func("/signals/sensors", test_sensors);
    g_test_add_func("/signals/timers", test_timers);
    g_test_add_func("/signals/triggers", test_triggers);
    g_test_add_func("/signals/start-and-release", test_a_wire_starts_and_releases);
    g_test_add_func("/signals/mistakes", test_mistakes);
    g_test_add_func("/signals/ends", test_a_wire_goes_with_its_ends);
    return g_test_run();
}
