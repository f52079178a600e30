/* Jewels, blades and collectors. */

#include "kit-support.h"

/* A level limb at this height, with a jewel in its middle. */
#define LIMB_FORMAT \
    "<particle id='a' at='-0.3 %g'/><particle id='b' at='0.3 %g'/><limb id='limb' on='a b' %s/>" \
    "<particle id='gem' at='0 %g' mass='0.1'/><jewel id='jewel' on='gem' in-ref='limb' %s/>"
#define LIMB(height, limb, jewel) (double)(height), (double)(height), limb, (double)(height), jewel

#define TUB_FORMAT \
    "<particle id='t1' at='-1 0.6' fixed='true'/><particle id='t2' at='-1 0' fixed='true'/>" \
    "<particle id='t3' at='1 0' fixed='true'/><particle id='t4' at='1 0.6' fixed='true'/>" \
    "<collector id='tub' on='t1 t2 t3 t4' %s/>"

#define THREE_LOOSE_JEWELS \
    "<particle id='p' at='0 1'/><jewel id='low' on='p' value='2' tags='red'/>" \
    "<particle id='q' at='0.5 6'/><jewel id='high' on='q' value='3'/>" \
    "<particle id='r' at='1.2 1'/><jewel id='wide' on='r' value='7'/>"

static int count_events(DjWorld *world, const char *name, double seconds)
{
    int total = 0;

    for (int frame = 0; frame < seconds * DJ_FRAME_RATE; frame++) {
        int count;

        test_run(world, DJ_FRAME_TIME);

        const DjEvent *events = dj_world_events(world, &count);

        for (int i = 0; i < count; i++)
            total += g_str_equal(events[i].name, name);
    }
    return total;
}

/* It lands at sqrt(2 g h): 3.6 m/s from 0.66 m, and 4.4 m/s from 1 m. */
static void test_toughness_is_a_change_of_speed(void)
{
    g_autoptr(DjWorld) soft = test_world(FLOOR LIMB_FORMAT, LIMB(0.72, "", "toughness='4'"));
    g_autoptr(DjWorld) hard = test_world(FLOOR LIMB_FORMAT, LIMB(1.06, "", "toughness='4'"));

    g_assert_cmpint(count_events(soft, "jewel-loose", 2), ==, 0);
    g_assert_cmpint(count_events(hard, "jewel-loose", 2), ==, 1);
}

static void test_jewel_turns_with_its_limb(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='1 0' velocity='0 5'/>"
        "<limb id='limb' on='a b'/><particle id='gem' at='0.6 0.03' mass='0.1'/>"
        "<jewel id='jewel' on='gem' in-ref='limb'/>");

    g_assert_cmpint(count_events(world, "jewel-loose", 1), ==, 0);
    assert_near(test_distance(world, "a", "gem"), hypot(0.6, 0.03), 1e-3);
    assert_near(test_angle(world, "a", "b", "gem"), atan2(0.03, 0.6) / DJ_DEGREE, 0.1);
}

static void test_jewel_rides_in_a_ball(void)
{
    g_autoptr(DjWorld) world = test_world(
        FLOOR "<particle id='ball' at='0 2' radius='0.3'/><particle id='gem' at='0.1 2'/>"
              "<jewel id='jewel' on='gem' in-ref='ball'/>");

    g_assert_cmpint(count_events(world, "jewel-loose", 0.5), ==, 0);
    assert_near(test_distance(world, "ball", "gem"), 0.1, 1e-4);
    g_assert_cmpint(count_events(world, "jewel-loose", 2), ==, 1);
    assert_near(test_position(world, "gem").y, 0.05, 1e-3);
}

static void test_torn_limb_drops_its_jewel(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS LIMB_FORMAT
        "<particle id='post' at='2 0' fixed='true'/><particle id='stake' at='-2 0' fixed='true'/>"
        "<rod id='tie' on='a stake'/><rod id='rack' on='b post' length='0.7' stiffness='200'/>",
        LIMB(0, "strength='100'", "toughness='1000'"));

    g_assert_cmpint(count_events(world, "jewel-loose", 0.5), ==, 1);
    g_assert_true(dj_actor_is_broken(test_actor(world, "limb")));
}

static void test_timer_frees_a_jewel(void)
{
    static const char *const links[] = {"starts-ref", "releases-ref"};

    for (int i = 0; i < DJ_COUNT(links); i++) {
        g_autoptr(DjWorld) world = test_world(FLOOR LIMB_FORMAT "<timer id='timer' %s='jewel'/>",
                                              LIMB(0.06, "", ""), links[i]);

        g_assert_cmpint(count_events(world, "jewel-loose", 3), ==, 1);
        assert_near(test_position(world, "gem").y, 0.05, 1e-3);
    }
}

static void test_blade_cuts_unless_blunt(void)
{
    for (int is_sharp = 0; is_sharp <= 1; is_sharp++) {
        g_autoptr(DjWorld) world =
            test_world(LIMB_FORMAT "<particle id='heel' at='0.1 -1' fixed='true'/><particle "
                                   "id='tip' at='0.1 0' fixed='true'/>"
                                   "<blade id='blade' on='heel tip' bluntness='%d'/>",
                       LIMB(0.2, "", "toughness='1000'"), is_sharp ? 10 : 100000);

        g_assert_cmpint(count_events(world, "jewel-loose", 0.5), ==, is_sharp);
        g_assert_cmpint(dj_actor_is_broken(test_actor(world, "limb")), ==, is_sharp);
    }
}

static void test_collector_counts_value(void)
{
    g_autoptr(DjWorld) world = test_world(THREE_LOOSE_JEWELS TUB_FORMAT, "value='5'");

    test_run(world, 0.8);
    g_assert_cmpfloat(test_progress(world, "tub").reached, ==, 2);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
    test_run(world, 2);
    g_assert_cmpfloat(test_progress(world, "tub").reached, ==, 5);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
}

static void test_collector_wants_all_of_its_kind(void)
{
    g_autoptr(DjWorld) all = test_world(THREE_LOOSE_JEWELS TUB_FORMAT, "");
    g_autoptr(DjWorld) red = test_world(THREE_LOOSE_JEWELS TUB_FORMAT, "tag='red'");

    g_assert_cmpint(count_events(all, "jewel-collected", 3), ==, 2);
    g_assert_cmpfloat(test_progress(all, "tub").wanted, ==, 12);
    g_assert_cmpint(dj_world_outcome(all), ==, DJ_UNDECIDED);
    g_assert_cmpint(count_events(red, "jewel-collected", 3), ==, 1);
    g_assert_cmpint(dj_world_outcome(red), ==, DJ_WON);
}

static void test_collector_ignores_a_jewel_still_set(void)
{
    g_autoptr(DjWorld) world = test_world(LIMB_FORMAT TUB_FORMAT, LIMB(0.1, "", ""), "");

    g_assert_cmpint(count_events(world, "jewel-collected", 2), ==, 0);
}

static void test_checks(void)
{
    assert_reported(test_level(TUB_FORMAT, ""), "no jewel");
    assert_reported(test_level(THREE_LOOSE_JEWELS TUB_FORMAT, "value='13'"), "worth only 12");
    assert_reported(
        test_level("<particle id='p' at='0 5' radius='1'/><jewel id='boulder' on='p'/>" TUB_FORMAT,
                   ""),
        "smaller than “boulder”");
    assert_reported(test_level(LIMB_FORMAT, 0.0, 0.0, "", 2.0, ""), "lies outside “limb”");
    assert_reported(test_level("<particle id='p' at='0 0'/><jewel id='jewel' on='p' in-ref='p'/>"),
                    "cannot hold it");
}

static void test_a_lost_collector_takes_nothing(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<view bounds-from='-2 -9' bounds-to='2 9'/><particle id='a' at='-1 1' fixed='true'/>"
        "<particle id='b' at='-1 0' fixed='true'/><particle id='c' at='1 0' fixed='true'/>"
        "<particle id='d' at='1.99 1' velocity='5 0'/><collector id='tub' on='a b c d'/>"
        "<particle id='e' at='0 2'/><jewel id='gem' on='e'/>");

    test_run(world, 1);
    g_assert_true(dj_actor_is_out_of_bounds(test_actor(world, "tub")));
    g_assert_cmpfloat(test_progress(world, "tub").reached, ==, 0);
}

/* At 1 m a frame it strikes the bottom between two frames that both see it 0.5 m from there. */
static DjOutcome shoot_at_tub(double y, double speed)
{
    g_autoptr(DjLevel) level = test_level(
        WEIGHTLESS "<particle id='p' at='0 %g' velocity='0 %g' bounce='1'/><jewel id='j' on='p'/>",
        y, speed);

    test_stamp(level, "collector", NULL);
    g_autoptr(DjWorld) world = test_world_of(level);
    for (int frame = 0; frame < 10; frame++)
        g_assert_true(dj_world_step(world, NULL));
    return dj_world_outcome(world);
}

static void test_collector_is_swept(void)
{
    g_assert_cmpint(shoot_at_tub(2.57, -60), ==, DJ_WON);
    g_assert_cmpint(shoot_at_tub(-2.57, 60), ==, DJ_UNDECIDED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/jewel/toughness", test_toughness_is_a_change_of_speed);
    g_test_add_func("/jewel/in-a-limb", test_jewel_turns_with_its_limb);
    g_test_add_func("/jewel/in-a-ball", test_jewel_rides_in_a_ball);
    g_test_add_func("/jewel/torn", test_torn_limb_drops_its_jewel);
    g_test_add_func("/jewel/freed", test_timer_frees_a_jewel);
    g_test_add_func("/jewel/cut", test_blade_cuts_unless_blunt);
    g_test_add_func("/jewel/checks", test_checks);
    g_test_add_func("/collector/value", test_collector_counts_value);
    g_test_add_func("/collector/all", test_collector_wants_all_of_its_kind);
    g_test_add_func("/collector/still-set", test_collector_ignores_a_jewel_still_set);
    g_test_add_func("/collector/lost", test_a_lost_collector_takes_nothing);
    g_test_add_func("/collector/swept", test_collector_is_swept);
    return g_test_run();
}
