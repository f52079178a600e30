/* What wires do to motors, pistons, doors, ropes and goals. */
#include "signals-support.h"
#include "world/rest.h"

/* 1 kg on an arm of 1 m, so that its inertia is 1 kg m². */
#define CRANK \
    WEIGHTLESS \
    "<particle id='hub' at='0 0' fixed='true'/><particle id='s' at='0 -1' fixed='true' " \
    "solid='false'/><particle id='tip' at='1 0'/><rod id='rod1' on='hub tip'/>"
#define HANGING "<particle id='a' at='0 2' fixed='true'/><particle id='b' at='0 0'/>"

static double spin_of_crank(DjWorld *world)
{
    return dj_vec_cross(test_position(world, "tip"), test_velocity(world, "tip"));
}

static void hold(DjWorld *world, const char *key, double seconds)
{
    test_key(world, key, true);
    test_run(world, seconds);
    test_key(world, key, false);
}

static void mirror(DjLevel *level)
{
    g_autoptr(GArray) slots = dj_slots_new(NULL, 0);

    dj_level_foreach(level, slot)
        if (!g_str_equal(dj_part_type_name(dj_level_get(level, slot)), "wire"))
            g_array_append_val(slots, slot);
    dj_edit_transform_carrying(level, DJ_SLOTS(slots), &MIRROR);
}

static void test_right_is_clockwise(void)
{
    g_autoptr(DjLevel) level =
        test_level(CRANK "<motor id='m' on='hub s tip' speed='120'/>"
                         "<key id='k' keys='left-right'/>" WIRE("k", "m", "speed"));

    for (int round = 0; round < 2; round++, mirror(level)) {
        g_autoptr(DjWorld) world = test_world_of(level);

        test_run(world, 0.2);
        assert_near(spin_of_crank(world), 0, 1e-3);
        hold(world, "key-right", 0.5);
        assert_within_percent(spin_of_crank(world), -120 * DJ_DEGREE, 1);
        hold(world, "key-left", 0.5);
        assert_within_percent(spin_of_crank(world), 120 * DJ_DEGREE, 1);
        test_run(world, 0.2);
        assert_near(spin_of_crank(world), 0, 1e-3);
    }
}

static void test_a_motor_coasts(void)
{
    g_autoptr(DjWorld) world = test_world(
        CRANK KEYS_Z_AND_X "<motor id='m' on='hub s tip' coasts='true'/>" WIRE("z", "m", "speed"));

    hold(world, "key-z", 0.5);
    test_run(world, 1);
    assert_within_percent(spin_of_crank(world), 90 * DJ_DEGREE, 1);

    /* It grips again without a jerk. */
    test_key(world, "key-z", true);
    for (int frame = 0; frame < 30; frame++) {
        step_frames(world, 1);
        assert_within_percent(spin_of_crank(world), 90 * DJ_DEGREE, 2);
    }
}

/* A stalled motor gives its torque, and the spin grows by that over the inertia. */
static void test_torque(void)
{
    g_autoptr(DjWorld) world =
        test_world(CRANK KEYS_Z_AND_X "<motor id='m' on='hub s tip' speed='720' torque='1'/>" WIRE(
            "z", "m", "torque") GAINED_WIRE("x", "m", "torque", "3"));

    test_run(world, 0.5);
    assert_near(spin_of_crank(world), 0, 1e-3);
    hold(world, "key-z", 1);
    assert_within_percent(spin_of_crank(world), 1, 3);

    g_autoptr(GBytes) snapshot = dj_world_snapshot(world);
    hold(world, "key-x", 1);
    assert_within_percent(spin_of_crank(world), 4, 3);
    assert_within_percent(fabs(test_force(world, "m")), 3, 3);

    uint64_t hash = dj_world_hash(world);
    dj_world_restore(world, snapshot);
    test_run(world, 1);
    g_assert_cmpuint(dj_world_hash(world), ==, hash);
}

/* Each moves at 0.5 m/s, which takes it 0.1 s to reach and as long to lose. */
static void test_lengths(void)
{
    static const struct {
        const char *part;
        double change;
    } cases[] = {{"<piston id='d' on='a b'/>", 0.5}, {"<rope id='d' on='a b' speed='0.5'/>", -1}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level =
            test_level(HANGING KEYS_Z_AND_X "%s" WIRE("z", "d", "length"), cases[i].part);
        g_autoptr(DjWorld) world = test_world_of(level);

        test_run(world, 2);
        assert_near(test_distance(world, "a", "b"), 2, 1e-3);
        g_assert_true(dj_world_is_idle(world));
        hold(world, "key-z", 0.55);
        assert_near(test_distance(world, "a", "b"), 2 + copysign(0.25, cases[i].change), 0.01);
        hold(world, "key-z", 2);
        assert_near(test_distance(world, "a", "b"), 2 + cases[i].change, 1e-3);

        g_autoptr(DjWorld) posed = posed_world(level, world);
        hold(posed, "key-z", 0.2);
        assert_near(test_distance(posed, "a", "b"), 2 + cases[i].change, 1e-3);
        test_run(posed, 2.5);
        assert_near(test_distance(posed, "a", "b"), 2, 1e-3);
    }
}

static void test_door(void)
{
    g_autoptr(DjLevel) level =
        test_level(CRANK ALWAYS "<door id='d' on='hub s tip'/>" WIRE("always", "d", "angle"));

    for (int round = 0; round < 2; round++, mirror(level)) {
        g_autoptr(DjWorld) world = test_world_of(level);
        double sign = round ? -1 : 1;

        test_run(world, 0.3);
        assert_near(spin_of_crank(world), sign * DJ_PI, 0.03);
        test_run(world, 1);
        assert_near(dj_vec_distance(test_position(world, "tip"), dj_vec(0, 1)), 0, 2e-3);
    }

    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 1);
    g_autoptr(DjWorld) posed = posed_world(level, world);
    for (int i = 0; i < 5; i++) {
        test_run(posed, 0.1);
        assert_near(dj_vec_distance(test_position(posed, "tip"), dj_vec(0, 1)), 0, 2e-3);
    }
}

static void test_wired_goals(void)
{
    for (const char *const *parts = DJ_ON("", "parts-ref='ball'"); *parts; parts++) {
        g_autoptr(DjWorld) world =
            test_world(WEIGHTLESS KEYS_Z_AND_X
                       "<particle id='ball' at='0 0'/>"
                       "<goal id='g' from='-1 -1' to='1 1' %s/>" WIRE("z", "g", "active"),
                       *parts);

        test_run(world, 0.2);
        g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
        assert_plays(world, "z", "z", "1");
        g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
    }

    g_autoptr(DjWorld) world =
        test_world(KEYS_Z_AND_X "<no-go id='n' from='0 0' to='1 1'/>" WIRE("x", "n", "start"));
    assert_plays(world, "x", "x", "1");
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_LOST);
}

static void test_count_and_distance(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<particle id='particle1' at='0.5 0.5' tags='t'/><particle "
                              "id='particle2' at='-2 0.2' velocity='1 0' tags='t'/>"
                              "<particle id='particle3' at='9 9' tags='t'/><goal id='g' from='0 0' "
                              "to='1 1' tag='t' count='2'/>");
    DjActor goal = test_actor(world, "g");

    test_run(world, 0.5);
    assert_near(dj_actor_type(goal)->distance(goal), 1.5, 0.02);
    g_assert_cmpfloat(test_progress(world, "g").reached, ==, 1);
    g_assert_cmpfloat(test_progress(world, "g").wanted, ==, 2);
    test_run(world, 1.4);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
    test_run(world, 0.2);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
    g_assert_cmpfloat(dj_actor_type(goal)->distance(goal), ==, 0);
    assert_reported(test_level("<particle id='p' at='0 0'/>"
                               "<goal id='goal1' from='0 0' to='1 1' parts-ref='p' count='2'/>"),
                    "its count is 2, but it has only 1");
}

/* A copy leaves each second, and takes 0.5 s to reach the goal. */
static void test_a_goal_counts_copies(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<particle id='ball' at='3 0' tags='t'/>"
                              "<particle id='foot' at='-1 0' fixed='true' solid='false'/>"
                              "<particle id='mouth' at='0 0' fixed='true' solid='false'/>"
                              "<spawner id='gun' on='foot mouth' pattern-ref='ball' interval='1' "
                              "speed='2'/><goal id='g' from='1 -1' to='20 1' tag='t' count='3'/>");

    test_run(world, 2.4);
    g_assert_cmpfloat(test_progress(world, "g").reached, ==, 2);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
    test_run(world, 0.2);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/driven/clockwise", test_right_is_clockwise);
    g_test_add_func("/driven/coasting", test_a_motor_coasts);
    g_test_add_func("/driven/torque", test_torque);
    g_test_add_func("/driven/lengths", test_lengths);
    g_test_add_func("/driven/door", test_door);
    g_test_add_func("/driven/goals", test_wired_goals);
    g_test_add_func("/driven/count", test_count_and_distance);
    g_test_add_func("/driven/copies", test_a_goal_counts_copies);
    return g_test_run();
}
