/* Bodies among areas, sparks, jewels and blades. */
#include "../plugins/kits/optics-support.h"
#include "bodies.h"

#define LATE (2.5 * DJ_FRAME_TIME) /* An area sees a frame's motion in the next one. */
#define SLIDING(speed, more) \
    WEIGHTLESS TEST_BOX_OF("box", -1, -1, 1, 1, "velocity='" #speed " 0'", more)

static double time_of(const char *event, const char *parts)
{
    g_autoptr(DjWorld) world = test_world("%s", parts);

    return test_time_of(world, event, 3);
}

/* The box's front reaches x = 4 after 1.5 s, and its centre after 2 s. */
static void test_a_body_is_where_its_centre_is(void)
{
    assert_near(time_of("trigger", SLIDING(2, "") "<trigger id='t' from='4 -5' to='9 5'/>"), 2,
                LATE);
    assert_near(time_of("trigger",
                        SLIDING(2, "") "<trigger id='t' from='4 -5' to='9 5' parts-ref='box2'/>"),
                1.5, LATE);
    assert_near(time_of(DJ_EVENT_LOST,
                        SLIDING(2, "tags='a'") "<no-go id='n' from='4 -5' to='9 5' tag='a'/>"),
                2, LATE);
    g_assert_cmpfloat(time_of("trigger", SLIDING(2, "") "<trigger id='t' from='4 0.5' to='9 5'/>"),
                      ==, -1);
    g_assert_cmpfloat(
        time_of("trigger", SCENERY("s", 0, 0, 1, 1, "") "<trigger id='t' from='-9 -9' to='9 9'/>"),
        ==, -1);
    g_assert_cmpfloat(
        time_of(
            "trigger",
            SLIDING(2,
                    "") "<timer id='m' releases-ref='box'/><trigger id='t' from='4 -5' to='9 5'/>"),
        ==, -1);
}

#define SMALL_GOAL(more) "<goal id='g' from='4 -0.1' to='4.5 0.1' parts-ref='box' " more "/>"

static void test_a_goal_may_be_smaller_than_the_body(void)
{
    assert_clean(test_level(SLIDING(2, "") SMALL_GOAL("")));
    assert_near(time_of(DJ_EVENT_WON, SLIDING(2, "") SMALL_GOAL("stay='0.2'")), 2.2, LATE);
    g_assert_cmpfloat(time_of(DJ_EVENT_WON, SLIDING(2, "") SMALL_GOAL("stay='0.3'")), ==, -1);
    /* At 5 m a frame, no frame finds it inside. */
    assert_near(time_of(DJ_EVENT_WON, SLIDING(300, "") SMALL_GOAL("")), 0, LATE);
}

/* The x of the spark that has come furthest along a beam from the origin, after 2 s at 4 m/s. */
static double beam_reach(const char *parts, double *least_speed_x)
{
    g_autoptr(DjLevel) level = test_level(WEIGHTLESS "%s", parts);
    double reach = 0;

    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(0.1, 0), "width=0;speed=4;rate=2400");
    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 2);
    g_autoptr(GArray) sparks = test_sparks(world);
    test_foreach_spark(sparks, spark)
    {
        reach = fmax(reach, spark->at.x);
        if (least_speed_x)
            *least_speed_x = fmin(*least_speed_x, spark->velocity.x);
    }
    return reach;
}

static void test_bodies_absorb_sparks(void)
{
    const double spacing = 2 * 4.0 / 2400;

    assert_near(beam_reach(SCENERY("s", 3, -1, 4, 1, ""), NULL), 3, spacing);
    assert_near(beam_reach(AT("a", "2 -1") AT("b", "4 1")
                               AT("c", "4 -1") "<polygon id='p' on='a b c'/>",
                           NULL),
                3, spacing);
    assert_near(beam_reach(DISC("d", "4 0.6", "5 0.6", ""), NULL), 3.2, spacing);
    assert_near(beam_reach(DISC("d", "4 0", "5 0", ""), NULL), 3, spacing);
    assert_near(beam_reach(TEST_BOX_OF("b", 5, -1, 6, 1, "velocity='-1 0'", ""), NULL), 3, spacing);
    assert_near(beam_reach(SCENERY("s", 3, -1, 4, 1, "solid='false'"), NULL), 8, 0.1);
    /* The emitter lies inside this one. */
    assert_near(beam_reach(TEST_BOX("b", -1, -1, 1, 1, ""), NULL), 8, 0.1);
}

/* A mirror that nears at 1 m/s sends a spark of 4 m/s back at 6. */
static void test_a_body_carries_a_mirror(void)
{
    double least = 0;

    beam_reach(TEST_BOX_OF("b", 5, -1, 6, 1, "velocity='-1 0'", "") "<optic id='m' on='b1 b4'/>",
               &least);
    assert_near(least, -6, 1e-2);
}

#define GEM(at, more) "<particle id='g' at='" at "' mass='0.1'/><jewel id='gem' on='g' " more "/>"

/* A fall of 0.5 m lasts 0.32 s and ends at 3.1 m/s. */
static void test_a_fall_frees_a_jewel_from_a_body(void)
{
    assert_clean(test_level(FLOOR TEST_BOX("box", 0, 0.5, 2, 2.5, "") GEM("1 2", "in-ref='box'")));
    assert_near(time_of("jewel-loose",
                        FLOOR TEST_BOX("box", 0, 0.5, 2, 2.5, "") GEM("1 2", "in-ref='box'")),
                sqrt(1 / GRAVITY), LATE);
    g_assert_cmpfloat(time_of("jewel-loose", FLOOR TEST_BOX("box", 0, 0.5, 2, 2.5, "")
                                                 GEM("1 2", "in-ref='box' toughness='4'")),
                      ==, -1);
    assert_reported(test_level(TEST_BOX("box", 0, 0, 1, 1, "") GEM("3 3", "in-ref='box'")),
                    "it lies outside “box”");
    assert_reported(test_level(TEST_BOX("box", 0, 0, 1, 1, "carries-ref='g'") GEM("0.5 0.5", "")),
                    "it can never fall out");

    /* It falls out through its body, on to the floor. */
    g_autoptr(DjWorld) world =
        test_world(FLOOR TEST_BOX("box", 0, 0.5, 2, 2.5, "") GEM("1 2", "in-ref='box'"));
    test_run(world, 3);
    assert_near(test_position(world, "g").y, 0.05, 2e-3);
}

static void test_a_jewel_turns_with_its_disc(void)
{
    g_autoptr(DjWorld) world = test_world(WEIGHTLESS NAIL("hub", "0 0") MOVING(
        "rim", "1 0", "0 1") "<disc id='wheel' on='hub rim' mass='1000'/>" GEM("0 0.5",
                                                                               "in-ref='wheel'"));

    test_run(world, 1);
    assert_vec(test_position(world, "g"), -0.5 * sin(1), 0.5 * cos(1), 2e-3);
}

/* The box's front is 1.94 m from the limb's face. */
static void test_a_body_knocks_a_jewel_out(void)
{
    assert_near(time_of("jewel-loose",
                        SLIDING(4, "") AT("a", "3 -0.5") AT(
                            "b", "3 0.5") "<limb id='limb' on='a b'/>" GEM("3 0", "in-ref='limb'")),
                1.94 / 4, LATE);
}

/* The blade's tip is 0.93 m from the limb's face. The bare box only pushes the limb. */
static void test_a_body_carries_a_blade(void)
{
#define LIMB AT("a", "3 -0.5") AT("b", "3 0.5") "<limb id='limb' on='a b'/>"
    assert_near(time_of(DJ_EVENT_RELEASE,
                        SLIDING(2, "carries-ref='heel tip'") MOVING("heel", "0.5 0", "2 0")
                            MOVING("tip", "2 0", "2 0") "<blade id='blade' on='heel tip'/>" LIMB),
                0.93 / 2, LATE);
    g_assert_cmpfloat(time_of(DJ_EVENT_RELEASE, SLIDING(2, "") LIMB), ==, -1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bodies/a-body-is-where-its-centre-is", test_a_body_is_where_its_centre_is);
    g_test_add_func("/bodies/a-goal-may-be-smaller", test_a_goal_may_be_smaller_than_the_body);
    g_test_add_func("/bodies/bodies-absorb-sparks", test_bodies_absorb_sparks);
    g_test_add_func("/bodies/a-body-carries-a-mirror", test_a_body_carries_a_mirror);
    g_test_add_func("/bodies/a-fall-frees-a-jewel", test_a_fall_frees_a_jewel_from_a_body);
    g_test_add_func("/bodies/a-jewel-turns-with-its-disc", test_a_jewel_turns_with_its_disc);
    g_test_add_func("/bodies/a-body-knocks-a-jewel-out", test_a_body_knocks_a_jewel_out);
    g_test_add_func("/bodies/a-body-carries-a-blade", test_a_body_carries_a_blade);
    return g_test_run();
}
