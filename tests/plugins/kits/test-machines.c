/* The machines kit: signals, goals, ways to lose, and stamps. */

#include "kit-support.h"

/* It passes x = 2 after one second. */
#define RUNNER WEIGHTLESS "<particle id='ball' at='0 0' velocity='2 0' tags='cargo'/>"
#define WAITING_RAM \
    "<particle id='foot' at='0 5' fixed='true'/><particle id='head' at='1 5'/>" \
    "<piston id='ram' on='foot head' drive='push' waits='true'/>"

static int frame_of_outcome(DjWorld *world, DjOutcome outcome)
{
    while (dj_world_outcome(world) == DJ_UNDECIDED && dj_world_frame(world) < 600)
        test_run(world, DJ_FRAME_TIME);
    g_assert_cmpint(dj_world_outcome(world), ==, outcome);
    return dj_world_frame(world);
}

static void test_one_event_sets_off_the_next(void)
{
    g_autoptr(DjWorld) world = test_world(
        RUNNER WAITING_RAM "<trigger id='gate' from='2 -1' to='3 1' starts-ref='fuse'/>"
                           "<timer id='fuse' waits='true' delay='0.5' starts-ref='ram'/>");

    test_run(world, 1.45);
    assert_near(test_position(world, "head").x, 1, 1e-6);
    test_run(world, 0.55);
    assert_near(test_position(world, "head").x, 1.25, 0.02);
}

static void test_timer_releases_on_time(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='top' at='0 1' fixed='true'/><particle id='bob' at='0 0'/>"
                   "<rod id='rod' on='top bob'/><timer id='timer' delay='2' releases-ref='rod'/>");

    test_run(world, 3);
    assert_within_percent(test_velocity(world, "bob").y, -GRAVITY, 0.1);
}

static void test_trigger_catches_a_fast_subject_and_no_other(void)
{
    for (int tagged = 0; tagged <= 1; tagged++) {
        g_autoptr(DjWorld) world = test_world(
            WEIGHTLESS WAITING_RAM
            "<particle id='shot' at='0 0' velocity='100 0' tags='%s'/>"
            "<trigger id='gate' from='2.2 -1' to='2.21 1' tag='key' releases-ref='ram'/>",
            tagged ? "key" : "keys");

        test_run(world, 0.2);
        g_assert_cmpint(dj_actor_is_broken(test_actor(world, "ram")), ==, tagged);
    }
}

static void test_goal_needs_all_its_subjects(void)
{
    g_autoptr(DjWorld) world = test_world(
        RUNNER "<particle id='slow' at='0 0.5' velocity='1 0'/>"
               "<goal id='goal' from='2 -1' to='9 1' tag='cargo' parts-ref='slow' stay='0.5'/>");

    test_run(world, 1.5);
    g_assert_cmpfloat(test_progress(world, "goal").reached, ==, 1);
    g_assert_cmpfloat(test_progress(world, "goal").wanted, ==, 2);
    assert_near(frame_of_outcome(world, DJ_WON), 2.5 * DJ_FRAME_RATE, 2.5);
}

static void test_goal_is_not_met_in_passing(void)
{
    g_autoptr(DjWorld) passing =
        test_world(RUNNER "<goal id='goal' from='2 -1' to='3 1' tag='cargo' stay='1'/>");
    g_autoptr(DjWorld) empty = test_world(RUNNER "<goal id='goal' from='-1 -1' to='3 1'/>");

    frame_of_outcome(passing, DJ_UNDECIDED);
    frame_of_outcome(empty, DJ_UNDECIDED);
}

static DjOutcome outcome_of(const char *parts)
{
    g_autoptr(DjWorld) world = test_world("%s", parts);

    for (int frame = 0; frame < 120; frame++)
        g_assert_true(dj_world_step(world, NULL));
    return dj_world_outcome(world);
}

/* It moves 1 m in a frame, and so is seen only at whole metres. */
#define BULLET(id, x, y) \
    "<particle id='" id "' at='" x " " y "' velocity='60 0' bounce='1' tags='m'/>"
#define LINE_GOAL(from, to) "<goal id='g' from='" from " -1' to='" to " 1' tag='m'/>"
#define BACKSTOP \
    "<particle id='a' at='3.55 -1' fixed='true'/><particle id='b' at='3.55 1' fixed='true'/>" \
    "<wall id='w' on='a b'/>"

static void test_goal_is_swept(void)
{
    static const struct {
        const char *parts;
        DjOutcome outcome;
    } cases[] = {
        {"<particle id='p' at='0 10' tags='m'/><goal id='g' from='-1 0' to='1 0.15' tag='m'/>",
         DJ_WON},
        {WEIGHTLESS BULLET("p", "0", "0") LINE_GOAL("3.3", "3.4"), DJ_WON},
        {WEIGHTLESS BULLET("p", "0", "2") LINE_GOAL("3.3", "3.4"), DJ_UNDECIDED},
        /* Both cross within one frame, but they must be inside together. */
        {WEIGHTLESS BULLET("p", "0", "0") BULLET("q", "0.05", "0.5") LINE_GOAL("3.3", "3.4"),
         DJ_WON},
        {WEIGHTLESS BULLET("p", "0", "0") BULLET("q", "0.2", "0.5") LINE_GOAL("3.3", "3.4"),
         DJ_UNDECIDED},
        /* It turns at 3.5 m, between two frames that both see it at 3 m. */
        {WEIGHTLESS BULLET("p", "0", "0") BACKSTOP LINE_GOAL("3.3", "3.4"), DJ_WON},
        {WEIGHTLESS BULLET("p", "0", "0") BACKSTOP LINE_GOAL("3.6", "5"), DJ_UNDECIDED},
        {WEIGHTLESS "<view bounds-from='-1 -1' bounds-to='3.5 1'/>" BULLET("p", "0", "0")
             LINE_GOAL("3.3", "3.4"),
         DJ_WON},
        {WEIGHTLESS "<view bounds-from='-1 -1' bounds-to='3.2 1'/>" BULLET("p", "0", "0")
             LINE_GOAL("3.3", "9"),
         DJ_UNDECIDED},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_test_message("%s", cases[i].parts);
        g_assert_cmpint(outcome_of(cases[i].parts), ==, cases[i].outcome);
    }
}

static DjLevel *plank_and_goal(const char *corner)
{
    return test_level(
        "<particle id='a' at='5 0' tags='cargo'/><particle id='b' at='7 0' tags='cargo'/>"
        "<rod id='plank' on='a b'/><goal id='goal' from='0 0' to='%s' tag='cargo'/>",
        corner);
}

static void test_goal_warns_if_too_small(void)
{
    assert_reported(plank_and_goal("1 1"), "its area is smaller than");
    assert_clean(plank_and_goal("0.2 2.2"));
    assert_clean(plank_and_goal("1.6 1.6"));
    assert_reported(
        test_level(
            "<particle id='a' at='5 0' radius='0.45'/><particle id='b' at='7 0' radius='0.45'/>"
            "<goal id='goal' from='0 0' to='1 1' parts-ref='a b'/>"),
        "smaller than all that must fit");
}

static void test_checks_of_wiring(void)
{
    assert_reported(test_level(RUNNER "<goal id='goal' from='0 0' to='1 1' tag='crago'/>"),
                    "no part has the tag “crago”");
    assert_reported(test_level(RUNNER "<timer id='timer' starts-ref='ball'/>"),
                    "“ball” is not something that can be started");
    assert_reported(test_level("<timer id='timer'/>"), "starts nothing");
}

static void test_ways_to_lose(void)
{
    g_autoptr(DjWorld) entering = test_world(RUNNER "<no-go id='pit' from='2 -1' to='3 1'/>");
    g_autoptr(DjWorld) breaking =
        test_world(WEIGHTLESS WAITING_RAM
                   "<timer id='timer' releases-ref='ram'/><protect id='care' parts-ref='ram'/>");
    g_autoptr(DjWorld) leaving = test_world(
        RUNNER "<view bounds-from='-2 -2' bounds-to='2 2'/><protect id='care' tag='cargo'/>");

    assert_near(frame_of_outcome(entering, DJ_LOST), DJ_FRAME_RATE, 3.5);
    assert_near(frame_of_outcome(breaking, DJ_LOST), DJ_FRAME_RATE, 3.5);
    assert_near(frame_of_outcome(leaving, DJ_LOST), DJ_FRAME_RATE, 3.5);
}

static void test_stamps_have_their_parts_and_mass(void)
{
    static const struct {
        const char *name, *option, *value;
        int n_particles, n_rods;
        double mass;
    } cases[] = {
        {"wheel", "spokes", "48", 49, 96, 6.5}, {"crate", "mass", "10", 4, 6, 10},
        {"chain", "links", "5", 6, 5, 2},       {"truss", "bays", "3", 7, 11, 9},
        {"net", "hung", "false", 35, 58, 3.5},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        DjLevel *level = test_level("%s", "");
        double mass = 0;

        test_stamp(level, cases[i].name, cases[i].option, cases[i].value, NULL);
        dj_level_foreach(level, slot)
            if (dj_part_is_particle(dj_level_get(level, slot)))
                mass += dj_part_number(dj_level_get(level, slot), "mass");
        g_assert_cmpint(dj_level_n_parts(level), ==, cases[i].n_particles + cases[i].n_rods);
        assert_within_percent(mass, cases[i].mass, 0.1);
        assert_clean(level);
    }
}

/* Its hub is one of 49 equal masses, so I = 48/49 m r^2, and a = g sin / (1 + 48/49). Each corner
 * of the rim costs a little more. */
static void test_wheel_rolls(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<physics gravity='2 -9.6'/><particle id='a' at='-1 -0.54' fixed='true'/>"
        "<particle id='b' at='1 -0.54' fixed='true'/><wall id='road' on='a b' endless='true'/>");
    int hub = dj_level_n_slots(level);

    test_stamp(level, "wheel", "spokes", "48", NULL);

    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1);
    assert_within_percent(dj_actor_velocity(dj_world_actor(world, hub), 0).x, 2 / (1 + 48.0 / 49),
                          10);
}

static void test_an_area_behind_a_wall_is_not_entered(void)
{
    static const char scene[] =
        WEIGHTLESS "<particle id='a' at='3 -1' fixed='true'/><particle id='b' at='3 1' "
                   "fixed='true'/><wall id='w' on='a b'/>"
                   "<particle id='ball' at='%g 0' velocity='30 0' bounce='1'/>"
                   "<no-go id='pit' from='%g -1' to='%g 1'/>";

    /* The ball turns at x = 2.95, at a different moment of the frame from each start. */
    for (int i = 0; i < 5; i++) {
        g_autoptr(DjWorld) behind = test_world(scene, i * 0.1, 3.02, 4.0);
        g_autoptr(DjWorld) before = test_world(scene, i * 0.1, 2.9, 3.0);

        test_run(behind, 0.5);
        test_run(before, 0.5);
        g_assert_cmpint(dj_world_outcome(behind), !=, DJ_LOST);
        g_assert_cmpint(dj_world_outcome(before), ==, DJ_LOST);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/signal/chain", test_one_event_sets_off_the_next);
    g_test_add_func("/signal/timer", test_timer_releases_on_time);
    g_test_add_func("/signal/fast-subject", test_trigger_catches_a_fast_subject_and_no_other);
    g_test_add_func("/signal/checks", test_checks_of_wiring);
    g_test_add_func("/goal/all-subjects", test_goal_needs_all_its_subjects);
    g_test_add_func("/goal/in-passing", test_goal_is_not_met_in_passing);
    g_test_add_func("/goal/too-small", test_goal_warns_if_too_small);
    g_test_add_func("/failure/ways", test_ways_to_lose);
    g_test_add_func("/stamps/parts-and-mass", test_stamps_have_their_parts_and_mass);
    g_test_add_func("/stamps/wheel-rolls", test_wheel_rolls);
    g_test_add_func("/goal/swept", test_goal_is_swept);
    g_test_add_func("/failure/behind-a-wall", test_an_area_behind_a_wall_is_not_entered);
    return g_test_run();
}
