/* The motor, piston, rope, slider, pulley and balloon, against textbook values. */

#include "../parts-support.h"

#define ROTOR \
    "<particle id='hub' at='0 0' fixed='true'/><particle id='frame' at='2 0' fixed='true'/>" \
    "<particle id='end' at='1 0' mass='2'/><rod id='arm' on='hub end'/>"
#define RAM "<particle id='foot' at='0 0' fixed='true'/><particle id='head' at='0 1' mass='3'/>"
#define SLOPE \
    "<particle id='a' at='0 3' fixed='true' solid='false'/>" \
    "<particle id='b' at='4 0' fixed='true' solid='false'/><particle id='car' at='0.4 2.7'/>"

static void test_motor_keeps_its_speed(void)
{
    g_autoptr(DjWorld) world =
        test_world(ROTOR "<motor id='motor' on='hub frame end' speed='-100' torque='1e6'/>");

    test_run(world, 10);
    assert_near(test_angle(world, "hub", "frame", "end"), 3 * 360 - 1000, 0.1);
}

/* Short of its speed, it turns through torque t^2 / (2 I). */
static void test_motor_is_limited_by_torque(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS ROTOR "<motor id='motor' on='hub frame end' speed='720' torque='4'/>");

    test_run(world, 1);
    assert_within_percent(test_angle(world, "hub", "frame", "end"), 1 / DJ_DEGREE, 1);
    assert_within_percent(test_force(world, "motor"), -4, 1);
}

static void test_waiting_motor_holds_still(void)
{
    g_autoptr(DjWorld) world =
        test_world(ROTOR "<motor id='motor' on='hub frame end' waits='true'/>");

    test_run(world, 2);
    assert_near(test_angle(world, "hub", "frame", "end"), 0, 0.05);
    assert_within_percent(test_force(world, "motor"), -2 * GRAVITY, 1);
}

static void test_piston_follows_a_wave(void)
{
    g_autoptr(DjWorld) world =
        test_world(RAM "<piston id='ram' on='foot head' stroke='0.6' period='1.5' phase='90'/>");

    for (int tenth = 1; tenth <= 30; tenth++) {
        test_run(world, 0.1);
        assert_near(test_position(world, "head").y, 1 + 0.3 * sin(2 * G_PI * tenth / 15), 1e-3);
    }
}

static void test_piston_follows_its_key(void)
{
    g_autoptr(DjWorld) world = test_world(RAM "<piston id='ram' on='foot head' drive='key-x'/>");

    test_key(world, "key-z", true);
    test_run(world, 1);
    assert_near(test_position(world, "head").y, 1, 1e-4);
    test_key(world, "key-x", true);
    test_run(world, 0.5);
    assert_near(test_position(world, "head").y, 1.25, 1e-3);
    test_run(world, 2);
    assert_near(test_position(world, "head").y, 1.5, 1e-4);
    test_key(world, "key-x", false);
    test_run(world, 2);
    assert_near(test_position(world, "head").y, 1, 1e-4);
}

static void test_piston_is_limited_by_force(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS RAM
        "<piston id='ram' on='foot head' drive='push' stroke='5' period='0.1' force='6'/>");

    test_run(world, 1);
    assert_within_percent(test_velocity(world, "head").y, 6.0 / 3, 1);
    assert_reported(test_level(RAM "<piston id='ram' on='foot head' stroke='-2'/>"),
                    "shorter than nothing");
}

static void test_rope_only_pulls(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<particle id='top' at='0 0' fixed='true'/><particle id='bob' at='0 -1' mass='2'/>"
        "<rope id='rope' on='top bob' length='3'/>");

    test_run(world, 0.5);
    assert_within_percent(test_velocity(world, "bob").y, -GRAVITY * 0.5, 0.01);
    g_assert_cmpfloat(test_force(world, "rope"), ==, 0);
    test_run(world, 2);
    assert_near(test_position(world, "bob").y, -3, 1e-3);
    assert_within_percent(test_force(world, "rope"), 2 * GRAVITY, 1);
}

/* A bead on a 3-4-5 slope: a = g sin, and the rail bears m g cos. */
static void test_slider_runs_to_its_stop(void)
{
    g_autoptr(DjWorld) world = test_world(SLOPE "<slider id='slider' on='car a b' max='0.8'/>");

    test_run(world, 0.5);
    assert_within_percent(dj_vec_length(test_velocity(world, "car")), 0.6 * GRAVITY * 0.5, 0.5);
    assert_within_percent(fabs(test_force(world, "slider")), 0.8 * GRAVITY, 1);
    test_run(world, 2);
    assert_near(test_position(world, "car").x, 3.2, 1e-3);
    assert_near(test_position(world, "car").y, 0.6, 1e-3);
}

static void test_slider_terminal_speed(void)
{
    g_autoptr(DjWorld) world = test_world(SLOPE "<slider id='slider' on='car a b' damping='10'/>");

    test_run(world, 2);
    assert_within_percent(dj_vec_length(test_velocity(world, "car")), 0.6 * GRAVITY / 10, 1);
    assert_reported(test_level(SLOPE "<slider id='slider' on='car a b' min='0.9' max='0.1'/>"),
                    "swapped");
}

/* Atwood's machine with a ratio r: T = g (1 + r) / (1 / m1 + r^2 / m2). */
static void test_pulley_is_atwoods_machine(void)
{
    for (int ratio = 1; ratio <= 2; ratio++) {
        g_autoptr(DjWorld) world = test_world(
            "<particle id='light' at='0 0'/><particle id='a' at='0 5' fixed='true'/>"
            "<particle id='b' at='1 5' fixed='true'/><particle id='heavy' at='1 0' mass='3'/>"
            "<pulley id='pulley' on='light a b heavy' ratio='%d'/>",
            ratio);
        double tension = GRAVITY * (1 + ratio) / (1 + ratio * ratio / 3.0);

        test_run(world, 1);
        assert_within_percent(test_force(world, "pulley"), tension, 1);
        assert_within_percent(test_velocity(world, "light").y, tension - GRAVITY, 1);
        assert_within_percent(test_velocity(world, "heavy").y, ratio * tension / 3 - GRAVITY, 1);
    }
}

#define SQUARE \
    "<particle id='a' at='0 1'/><particle id='b' at='1 1'/><particle id='c' at='1 2'/>" \
    "<particle id='d' at='0 2'/>"

static double area_of_square(DjWorld *world)
{
    DjVec rising = dj_vec_sub(test_position(world, "c"), test_position(world, "a"));
    DjVec falling = dj_vec_sub(test_position(world, "d"), test_position(world, "b"));

    return dj_vec_cross(rising, falling) / 2;
}

/* Pumped up to 1.21 m², each edge of a square is stretched by 0.1 m. */
static void test_balloon_stretches_its_skin(void)
{
    static const char *const orders[] = {"a b c d", "d c b a"};

    for (int i = 0; i < DJ_COUNT(orders); i++) {
        g_autoptr(DjWorld) world =
            test_world("<physics gravity='0 0' drag='5'/>" SQUARE
                       "<balloon id='skin' on='%s' area='1.21' stiffness='500'/>",
                       orders[i]);

        test_run(world, 3);
        assert_within_percent(test_distance(world, "a", "b"), 1.1, 0.1);
        assert_within_percent(test_force(world, "skin"), -2 * 500 * 0.1 / 1.1, 1);
    }
}

static void test_balloon_keeps_its_area_when_it_lands(void)
{
    g_autoptr(DjWorld) world =
        test_world(FLOOR SQUARE "<balloon id='skin' on='a b c d' stiffness='300'/>");

    for (int frame = 0; frame < 120; frame++) {
        test_run(world, DJ_FRAME_TIME);
        assert_within_percent(area_of_square(world), 1, 0.5);
    }
    assert_near(test_position(world, "a").y, 0.03, 0.02);
}

static void test_balloon_passes_each_particle_once(void)
{
    static const char *const rings[] = {"a b c a", "a b c b d"};

    for (int i = 0; i < DJ_COUNT(rings); i++) {
        g_autoptr(DjLevel) level = test_level(SQUARE "<balloon id='skin' on='%s'/>", rings[i]);
        g_autoptr(GError) error = NULL;

        g_assert_null(dj_world_new(level, &error));
        assert_contains(error->message, "twice");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/motor/speed", test_motor_keeps_its_speed);
    g_test_add_func("/motor/torque", test_motor_is_limited_by_torque);
    g_test_add_func("/motor/waits", test_waiting_motor_holds_still);
    g_test_add_func("/piston/wave", test_piston_follows_a_wave);
    g_test_add_func("/piston/key", test_piston_follows_its_key);
    g_test_add_func("/piston/force", test_piston_is_limited_by_force);
    g_test_add_func("/rope/only-pulls", test_rope_only_pulls);
    g_test_add_func("/slider/slope", test_slider_runs_to_its_stop);
    g_test_add_func("/slider/damping", test_slider_terminal_speed);
    g_test_add_func("/pulley/atwood", test_pulley_is_atwoods_machine);
    g_test_add_func("/balloon/skin", test_balloon_stretches_its_skin);
    g_test_add_func("/balloon/landing", test_balloon_keeps_its_area_when_it_lands);
    g_test_add_func("/balloon/no-repeats", test_balloon_passes_each_particle_once);
    return g_test_run();
}
