/* Wires between a stranger's parts, and the camera that follows one. */
#include <dejeweled/shapes.h>

#include "boundary.h"

static const DjProperty properties[] = {
    {"in", DJ_NUMBER, .min = -100, .max = 100, .flags = DJ_DRIVABLE},
    {"lit", DJ_FLAG, .flags = DJ_DRIVABLE},
    {"add", DJ_NUMBER},
    {"to-ref", DJ_REFS},
    {"input", DJ_TEXT, .fallback.text = "in"},
    {"gain", DJ_NUMBER, .fallback.number = 1},
};

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(int32_t));
    for (int i = 0; i < dj_actor_n_refs(self, "to-ref"); i++)
        dj_actor_connect(self, dj_actor_nth_ref(self, "to-ref", i), dj_actor_text(self, "input"),
                         dj_actor_number(self, "gain"));
}

static void step(DjActor self)
{
    dj_actor_set_output(self, dj_actor_number(self, "in") + dj_actor_number(self, "add"));
}

static void count_call(DjActor self)
{
    ++*(int32_t *)dj_actor_state(self);
}

/* Its output is `in` plus `add`. Its state counts its calls of `drive` and `start`. */
static const DjPartType adder = {
    "test.adder", DJ_PROPERTIES(properties), .flags = DJ_HAS_OUTPUT, .build = build,
    .step = step, .start = count_call,       .drive = count_call};

static double output_of(DjWorld *world, const char *id)
{
    return dj_actor_output(test_actor(world, id));
}

static int n_calls(DjWorld *world, const char *id)
{
    return *(int32_t *)dj_actor_state(test_actor(world, id));
}

static void test_a_signal_crosses_a_long_chain_in_one_frame(void)
{
    g_autoptr(GString) xml = g_string_new("<test.adder id='n0' in='50'/>");

    for (int i = 1; i < 20000; i++)
        g_string_append_printf(xml, "<test.adder id='n%d' to-ref='n%d' add='%d'/>", i, i - 1,
                               i == 19999 ? 7 : 0);

    g_autoptr(DjWorld) world = test_world("%s", xml->str);
    advance(world);
    g_assert_cmpfloat(output_of(world, "n0"), ==, 7);
}

static void test_wires_add_up_within_the_range(void)
{
    g_autoptr(DjWorld) world =
        test_world("<test.adder id='sum'/><test.adder id='full'/><test.adder id='lamp'/>"
                   "<test.adder id='less' add='3' gain='-2' to-ref='sum'/>"
                   "<test.adder id='both' add='10' to-ref='sum full'/>"
                   "<test.adder id='more' add='99' to-ref='full'/>"
                   "<test.adder id='switch' add='0.5' to-ref='lamp' input='lit'/>");

    test_run(world, 1);
    g_assert_cmpfloat(output_of(world, "sum"), ==, 4);
    g_assert_cmpfloat(output_of(world, "full"), ==, 100);
    g_assert_true(dj_actor_flag(test_actor(world, "lamp"), "lit"));
    g_assert_cmpint(dj_actor_n_wires(test_actor(world, "sum"), "in"), ==, 2);
    g_assert_cmpfloat(dj_actor_wire_value(test_actor(world, "sum"), "in", 0), ==, -6);
    g_assert_cmpint(n_calls(world, "sum"), ==, 1);

    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_cmpfloat(dj_actor_number(dj_frame_actor(frame, test_actor(world, "sum").slot), "in"),
                      ==, 4);
}

static void test_a_loop_takes_one_frame(void)
{
    g_autoptr(DjLevel) level =
        test_level("<test.adder id='a' add='1' to-ref='b'/><test.adder id='b' to-ref='c'/>"
                   "<test.adder id='c' to-ref='a'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    test_run(world, 0.5);
    g_assert_cmpfloat(output_of(world, "a"), ==, 30);
    assert_replays(world, level, 10, NULL);
}

static void test_an_edge_acts_each_time_that_it_comes_on(void)
{
    g_autoptr(DjWorld) world = test_world(
        FLOOR "<test.adder id='copy' input='start' to-ref='bell'/><test.adder id='bell'/>"
              "<test.adder id='flop' add='1' gain='-1' to-ref='flop copy'/>"
              "<test.adder id='bias' add='1' to-ref='copy'/>"
              "<test.adder id='trapdoor' add='1' input='release' to-ref='floor'/>");

    test_run(world, 1);
    g_assert_cmpint(n_calls(world, "bell"), ==, 30);
    g_assert_true(dj_actor_is_broken(test_actor(world, "floor")));
}

static double camera_x(DjWorld *world)
{
    g_autoptr(DjFrame) frame = dj_frame_capture(world);

    return dj_camera_for_level(dj_world_level(world), frame, 400, 300).centre.x;
}

/* After a sudden stop from v, a critically damped spring is v t exp(-t / lag) ahead. */
static void test_the_camera_follows_without_lag_or_jolt(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<view from='-10 -5' to='10 5' follow-ref='p' follow-lag='0.5'/>"
                              "<particle id='p' at='0 0' velocity='4 0'/>");

    test_run(world, 1);
    assert_near(camera_x(world), 4, 1e-3);
    dj_actor_set_velocity(test_actor(world, "p"), 0, dj_vec(0, 0));
    test_run(world, 0.5);
    assert_near(camera_x(world), 4 + 4 * 0.5 * exp(-1), 0.03);
    test_run(world, 6);
    assert_near(camera_x(world), 4, 1e-3);
}

int main(int argc, char **argv)
{
    static const DjPartType *const types[] = {&adder, NULL};

    g_test_init(&argc, &argv, NULL);
    add_types(types);
    g_test_add_func("/wires/chain", test_a_signal_crosses_a_long_chain_in_one_frame);
    g_test_add_func("/wires/sum", test_wires_add_up_within_the_range);
    g_test_add_func("/wires/loop", test_a_loop_takes_one_frame);
    g_test_add_func("/wires/edges", test_an_edge_acts_each_time_that_it_comes_on);
    g_test_add_func("/camera/follow", test_the_camera_follows_without_lag_or_jolt);
    return g_test_run();
}
