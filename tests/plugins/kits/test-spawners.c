/* Spawners and sinks, and how the other kits treat what they bring and take. */
#include "signals-support.h"
#include "world/rest.h"

/* Its mouth is at the origin, and points along x. */
#define SPAWNER \
    "<particle id='foot' at='-0.5 0' fixed='true' solid='false'/>" \
    "<particle id='mouth' at='0 0' fixed='true' solid='false'/>" \
    "<spawner id='spawner' on='foot mouth' "
#define BALL "<particle id='ball' at='-5 5' radius='0.1' tags='ball'/>"
#define GUN BALL SPAWNER "pattern-ref='ball' "

static DjActor first_copy(DjWorld *world, const char *id)
{
    return dj_actor_next_copy(test_actor(world, id));
}

static int n_alive(DjWorld *world, const char *id)
{
    int count = 0;

    for (DjActor copy = first_copy(world, id); copy.slot >= 0; copy = dj_actor_next_copy(copy))
        count += dj_actor_exists(copy);
    return count;
}

static void test_launch(void)
{
    g_autoptr(DjWorld) world = test_world(GUN "speed='3' interval='0.5' total='3'/>");

    test_run(world, 1);
    assert_near(dj_actor_position(first_copy(world, "ball"), 0).x, 3, 1e-4);
    assert_near(dj_actor_position(first_copy(world, "ball"), 0).y, -GRAVITY / 2, 0.01);
    g_assert_cmpint(n_alive(world, "ball"), ==, 2);
    test_run(world, 1.5);
    g_assert_cmpfloat(output_of(world, "spawner"), ==, 3);
}

static void test_recycling(void)
{
    for (int recycles = 0; recycles < 2; recycles++) {
        g_autoptr(DjWorld) world =
            test_world(WEIGHTLESS GUN "speed='1' interval='0.5' copies='3' recycles='%s'/>",
                       recycles ? "true" : "false");

        test_run(world, 5);
        g_assert_cmpint(n_alive(world, "ball"), ==, 3);
        g_assert_cmpfloat(output_of(world, "spawner"), ==, recycles ? 10 : 3);
    }
}

/* At 0.5 m/s a ball takes 0.4 s to clear the room that the next one needs. */
static void test_waits_for_room(void)
{
    g_autoptr(DjWorld) slow = test_world(WEIGHTLESS GUN "speed='0.5' interval='0'/>");
    g_autoptr(DjWorld) stuck = test_world("<physics gravity='0 0'/>" GUN "interval='0.1'/>");

    test_run(slow, 1.8);
    g_assert_cmpint(n_alive(slow, "ball"), ==, 5);
    test_run(stuck, 5);
    g_assert_cmpint(n_alive(stuck, "ball"), ==, 1);
    g_assert_true(dj_world_is_idle(stuck));
}

static void test_starts(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS GUN "speed='1' waits='true'/><timer id='timer' delay='1' starts-ref='spawner'/>"
                       "<timer id='timer2' delay='2' starts-ref='spawner'/>");

    for (int expected = 0; expected <= 2; expected++) {
        test_run(world, 0.9);
        g_assert_cmpint(n_alive(world, "ball"), ==, expected);
    }
}

/* After a quarter turn of its wheel it fires along y, and the rim's speed adds to the launch. */
static void test_on_a_body(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS TEST_BOX(
            "plank", 5, 5, 5.4, 5.1,
            "") "<particle id='hub' at='0 0' fixed='true'/>"
                "<particle id='rim' at='0.5 0' velocity='0 %.9f'/>"
                "<particle id='mouth' at='1 0' velocity='0 %.9f'/>"
                "<disc id='disc' on='hub rim' carries-ref='mouth'/>"
                "<timer id='timer' delay='1' starts-ref='spawner'/>"
                "<spawner id='spawner' on='rim mouth' pattern-ref='plank' speed='2' waits='true'/>",
        G_PI / 4, G_PI / 2);

    test_run(world, 1.5);

    DjActor plank = first_copy(world, "plank");
    DjVec side = dj_vec_sub(dj_actor_position(plank, 1), dj_actor_position(plank, 0));
    assert_near(dj_vec_distance(dj_actor_centre_velocity(plank), dj_vec(-G_PI / 2, 2)), 0, 0.02);
    assert_near(dj_vec_distance(side, dj_vec(0, 0.4)), 0, 0.005);
}

/* The fastest crosses the sink between two frames. Each is taken whole, and counts once. */
static void test_sink(void)
{
    for (int speed = 5; speed <= 45; speed += 40) {
        g_autoptr(DjWorld) world = test_world(
            WEIGHTLESS
            "<particle id='a' at='5 5'/><particle id='b' at='5 5.3'/>"
            "<rod id='bar' on='a b'/>" SPAWNER
            "pattern-ref='bar' speed='%d' interval='0.5' copies='2' recycles='false' total='6'/>"
            "<sink id='sink' from='2 -1' to='2.05 1'/>",
            speed);

        test_run(world, 4);
        g_assert_cmpfloat(output_of(world, "sink"), ==, 6);
        g_assert_cmpint(n_alive(world, "b"), ==, 0);
    }
}

static void test_sink_behind_a_wall(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS FLOOR "<particle id='ball' at='0 1' velocity='0 -27' bounce='1'/>"
                                    "<sink id='sink' from='-1 -1' to='1 -0.01'/>");

    test_run(world, 0.2);
    g_assert_cmpfloat(test_velocity(world, "ball").y, >, 0);
    g_assert_cmpfloat(output_of(world, "sink"), ==, 0);
}

static DjOutcome outcome_after(double seconds, const char *parts)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS GUN "speed='1' interval='1' copies='2'/>%s", parts);

    test_run(world, seconds);
    return dj_world_outcome(world);
}

static void test_copies_are_subjects(void)
{
    static const char *const subjects[] = {"", "tag='ball'", "parts-ref='ball'"};

    for (int i = 0; i < DJ_COUNT(subjects); i++) {
        g_autofree char *ahead =
            g_strdup_printf("<no-go id='no-go' from='1.5 -1' to='2 1' %s/>", subjects[i]);
        /* It covers the pattern, and the way from there to the mouth. */
        g_autofree char *behind =
            g_strdup_printf("<no-go id='no-go2' from='-6 1' to='-1 6' %s/>", subjects[i]);

        g_assert_cmpint(outcome_after(1.4, ahead), ==, DJ_UNDECIDED);
        g_assert_cmpint(outcome_after(1.6, ahead), ==, DJ_LOST);
        g_assert_cmpint(outcome_after(5, behind), ==, DJ_UNDECIDED);
    }
    g_assert_cmpint(outcome_after(5, "<protect id='protect' parts-ref='ball'/>"), ==, DJ_UNDECIDED);
    g_assert_cmpint(
        outcome_after(
            1, "<protect id='protect2' tag='ball'/><sink id='sink' from='0.5 -1' to='1 1'/>"),
        ==, DJ_LOST);
    g_assert_cmpint(outcome_after(1.9, "<fan id='fan' from='-1 -1' to='9 9' parts-ref='ball'/>"
                                       "<no-go id='no-go3' from='-9 3' to='9 4'/>"),
                    ==, DJ_LOST);
}

/* One copy serves for all three. */
static void test_collector_counts_copies(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='gem' at='5 5'/><jewel id='jewel' on='gem'/>" SPAWNER
                   "pattern-ref='jewel' interval='1' copies='1'/>"
                   "<particle id='a' at='-1 -1' fixed='true'/>"
                   "<particle id='b' at='-1 -2' fixed='true'/>"
                   "<particle id='c' at='1 -2' fixed='true'/>"
                   "<particle id='d' at='1 -1' fixed='true'/>"
                   "<collector id='tub' on='a b c d' value='3'/>");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 2.2);
    g_assert_cmpfloat(test_progress(world, "tub").reached, ==, 2);
    test_run(world, 0.7);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
    assert_clean(g_steal_pointer(&level));
}

/* The pattern lies across the beam all along, but only its copy casts a shadow. */
#define BEAM \
    WEIGHTLESS TEST_BOX("lid", -0.2, 1, 0.2, 1.4, "") SPAWNER \
        "pattern-ref='lid' waits='true'/><timer id='timer' delay='2' starts-ref='spawner'/>" \
        "<particle id='lamp' at='0 2' fixed='true'/><particle id='aim' at='0 1.8' fixed='true'/>" \
        "<emitter id='emitter' on='lamp aim' width='0.1'/>" \
        "<particle id='end' at='0 -1' fixed='true'/>"

static void test_sparks_meet_copies(void)
{
    g_autoptr(DjLevel) level = test_level(BEAM "<red-portal id='portal' on='end' sparks='1000'/>");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 3);
    double caught = test_progress(world, "portal").reached;
    g_assert_cmpfloat(caught, >, 60);
    test_run(world, 1);
    g_assert_cmpfloat(test_progress(world, "portal").reached, <=, caught);
    assert_restores(level, 1.5, 90);
}

static void test_ragdolls_restore(void)
{
    g_autoptr(DjLevel) level = test_level("%s", "");

    test_stamp(level, "ragdoll", NULL);
    const char *doll = NULL;
    dj_level_foreach(level, slot)
        if (g_str_equal(dj_part_type_name(dj_level_get(level, slot)), "ragdoll"))
            doll = dj_part_id(dj_level_get(level, slot));
    const char *foot = dj_level_add_particle(level, dj_vec(4, 4), "fixed=true;solid=false");
    const char *mouth = dj_level_add_particle(level, dj_vec(5, 4), "fixed=true;solid=false");
    dj_level_add_part(level, "spawner", DJ_ON(foot, mouth),
                      "pattern-ref=%s;interval=0.7;copies=2;speed=2", doll);
    const char *sink = dj_level_add_part(level, "sink", DJ_ON(NULL), "from=0 -3;to=20 -1");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 3.4);
    g_assert_cmpfloat(output_of(world, sink), ==, 4);
    assert_restores(level, 0.9, 120);
}

static void test_a_wire_spawns_one(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS GUN "speed='2'/><key id='z'/>"
                                  "<wire id='w' from-ref='z' to-ref='spawner' input='active'/>");

    for (int presses = 0; presses < 3; presses++) {
        test_run(world, 0.5);
        g_assert_cmpint(n_alive(world, "ball"), ==, presses);
        test_key(world, "key-z", true);
        test_run(world, 2);
        test_key(world, "key-z", false);
    }
}

#define PIT "from='-1 0' to='1 1'"

static void test_sink_takes_what_is_hinged(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='hub' at='-3 5'/><particle id='rim' at='-2.7 5'/><disc id='wheel' "
                   "on='hub rim'/>" TEST_BOX("car", -0.5, 4.5, 0.5, 5.5,
                                             "carries-ref='hub'") "<sink id='sink' " PIT "/>");

    test_run(world, 2);
    g_assert_false(dj_actor_exists(test_actor(world, "car")));
    g_assert_false(dj_actor_exists(test_actor(world, "wheel")));
    g_assert_cmpfloat(output_of(world, "sink"), ==, 1);
}

static void test_sink_hides_no_arrival(void)
{
    static const char *const areas[] = {"<goal id='a' parts-ref='p' " PIT "/>",
                                        "<no-go id='a' " PIT "/>"};

    for (int i = 0; i < 12; i++) {
        g_autoptr(DjWorld) world = test_world(
            "<particle id='p' at='0 %d'/><sink id='sink' " PIT "/>%s", 2 + i / 2, areas[i % 2]);
        test_run(world, 1.5);
        g_assert_cmpint(dj_world_outcome(world), ==, i % 2 ? DJ_LOST : DJ_WON);
    }
}

/* The spawner steps first, and wants its only copy back as soon as that is sunk. */
static void test_a_sunk_copy_is_seen(void)
{
    g_autoptr(DjWorld) world = test_world(
        GUN "interval='0' copies='1' recycles='false'/><sink id='sink' from='-1 -3' to='1 -2'/>"
            "<goal id='goal' parts-ref='ball' from='-1 -3' to='1 -2'/>");

    test_run(world, 1);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
}

static void test_a_goal_wants_no_more_than_the_total(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS GUN "interval='0.5' total='3' speed='1'/>"
                                  "<goal id='goal' parts-ref='ball' from='0.1 -1' to='9 1'/>");

    test_run(world, 1);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
    test_run(world, 0.3);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
}

#define TWO_PATTERNS(n_balls, n_timers) \
    WEIGHTLESS GUN \
        "interval='0.3' speed='2' copies='" #n_balls "' recycles='false'/>" \
        "<particle id='a' at='0 9' fixed='true'/><particle id='b' at='1 9' fixed='true'/>" \
        "<spawner id='other' on='a b' pattern-ref='case' copies='" #n_timers "'/>" \
        "<particle id='case' at='9 9' group='clock'/><timer id='timer' delay='1' group='clock'/>" \
        "<wire id='w' from-ref='timer' to-ref='ball' input='release'/>"

static void test_a_wire_between_patterns(void)
{
    g_autoptr(DjWorld) world = test_world(TWO_PATTERNS(3, 1));
    g_autoptr(DjLevel) huge = test_level(TWO_PATTERNS(2000, 2000));
    g_autoptr(GError) error = NULL;
    int n_released = 0;

    test_run(world, 1.2);
    for (DjActor copy = first_copy(world, "ball"); copy.slot >= 0; copy = dj_actor_next_copy(copy))
        n_released += dj_actor_is_broken(copy);
    g_assert_cmpint(n_released, ==, 3);
    g_assert_null(dj_world_new(huge, &error));
    assert_contains(error->message, "more than 2000000 connections");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spawner/launch", test_launch);
    g_test_add_func("/spawner/recycling", test_recycling);
    g_test_add_func("/spawner/waits-for-room", test_waits_for_room);
    g_test_add_func("/spawner/starts", test_starts);
    g_test_add_func("/spawner/on-a-body", test_on_a_body);
    g_test_add_func("/spawner/subjects", test_copies_are_subjects);
    g_test_add_func("/spawner/collector", test_collector_counts_copies);
    g_test_add_func("/spawner/sparks", test_sparks_meet_copies);
    g_test_add_func("/spawner/ragdolls-restore", test_ragdolls_restore);
    g_test_add_func("/sink/takes", test_sink);
    g_test_add_func("/sink/behind-a-wall", test_sink_behind_a_wall);
    g_test_add_func("/spawner/wired", test_a_wire_spawns_one);
    g_test_add_func("/sink/hinged", test_sink_takes_what_is_hinged);
    g_test_add_func("/sink/hides-no-arrival", test_sink_hides_no_arrival);
    g_test_add_func("/sink/copy-is-seen", test_a_sunk_copy_is_seen);
    g_test_add_func("/spawner/goal-and-total", test_a_goal_wants_no_more_than_the_total);
    g_test_add_func("/spawner/wire-between-patterns", test_a_wire_between_patterns);
    return g_test_run();
}
