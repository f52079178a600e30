/* What rigid constraints hold, the forces that they report, and how they break. */
#include <dejeweled/trig.h>

#include "measuring.h"
#include "scenes.h"

#define ANCHOR "<particle id='top' at='0 0' fixed='true'/>"

static double worst_stretch(const Scene *scene, const char *type, double seconds)
{
    g_autoptr(DjLevel) level = scene_level(scene, test_registry(), type);
    g_autoptr(DjWorld) world = test_world_of(level);
    g_autoptr(ScenePose) pose = scene_pose_new(scene);
    Totals before = totals_of(world);
    double worst = 0;

    for (int frame = 0; frame < seconds * DJ_FRAME_RATE; frame++) {
        run_frame(world);
        scene_pose_read(scene, world, pose);
        for (int i = 0; i < scene->n_rods; i++)
            worst = fmax(
                worst,
                dj_vec_distance(pose->ends[i][0], pose->ends[i][1]) / scene->rods[i].length - 1);
    }

    Totals after = totals_of(world);

    /* It may gain no more than a rise of a centimetre would give it. */
    g_assert_cmpfloat(after.kinetic + after.potential, <,
                      before.potential + before.mass * G * 0.01);
    return worst;
}

static void test_chain_swings(const void *type)
{
    g_autoptr(Scene) scene = scene_chain(100, 1000);

    g_assert_cmpfloat(worst_stretch(scene, type, 10), <, 1e-3);
}

/* It starts folded to half its length, so that the load snatches it taut. */
static void test_chain_is_snatched(const void *type)
{
    g_autoptr(Scene) scene = scene_chain(100, 1000);

    for (int i = 0; i < scene->n_points; i++)
        scene->points[i].at = dj_vec(0.05 * i, -0.05 * sqrt(3) * (i % 2));
    g_assert_cmpfloat(worst_stretch(scene, type, 6), <, 1e-3);
}

static void test_chain_hangs(void)
{
    g_autoptr(Scene) scene = scene_chain(100, 1000);

    for (int i = 0; i < scene->n_points; i++)
        scene->points[i].at = dj_vec(0, -0.1 * i);

    g_autoptr(DjLevel) level = scene_level(scene, test_registry(), "rod");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1);
    assert_within(dj_actor_position(dj_world_actor(world, DJ_FIRST_SLOT + 100), 0).y, -10, 1e-4);
    for (int i = 0; i < 100; i++)
        assert_within(dj_actor_force(dj_world_actor(world, DJ_FIRST_SLOT + 101 + i)),
                      (1099 - i) * G, 0.01);
}

/* Rods across one, two and three links break each chain into runs, and the two chains are solved
 * side by side. A link and the brace beside it bear all that hangs below. */
static void test_braced_chains(void)
{
    static const int lengths[] = {100, 37};
    g_autoptr(DjLevel) level = scene_empty_level(test_registry());
    const char *links[2][100], *braces[2][100] = {{NULL}};

    for (int chain = 0; chain < 2; chain++) {
        const char *joints[101] = {dj_level_add_particle(level, dj_vec(chain, 0), "fixed=true")};

        for (int i = 1; i <= lengths[chain]; i++) {
            joints[i] = dj_level_add_particle(level, dj_vec(chain, -0.1 * i), "solid=false;mass=%d",
                                              i < lengths[chain] ? 1 : 1000);
            links[chain][i - 1] =
                dj_level_add_part(level, "rod", DJ_ON(joints[i - 1], joints[i]), NULL);
        }
        for (int span = 1; span <= 3; span++) {
            int first = 9 * span + chain;
            const char *brace =
                dj_level_add_part(level, "rod", DJ_ON(joints[first], joints[first + span]), NULL);

            for (int i = first; i < first + span; i++)
                braces[chain][i] = brace;
        }
    }

    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1);
    for (int chain = 0; chain < 2; chain++) {
        for (int i = 0; i < lengths[chain]; i++)
            assert_within(test_force(world, links[chain][i]) +
                              (braces[chain][i] ? test_force(world, braces[chain][i]) : 0),
                          (999 + lengths[chain] - i) * G, 0.01);
    }
}

/* A net is too dense to solve directly, but the chain that hangs from it is not. */
static void test_chain_on_net(void)
{
    g_autoptr(Scene) scene = scene_net(40, 40);
    g_autoptr(DjLevel) level = scene_level(scene, test_registry(), "rod");
    const char *first = dj_part_id(dj_level_get(level, DJ_FIRST_SLOT + 60));
    const char *last = first;

    for (int i = 1; i <= 30; i++) {
        const char *next = dj_level_add_particle(level, dj_vec(2, -0.1 - 0.1 * i),
                                                 "solid=false;mass=%d", i < 30 ? 1 : 300);

        dj_level_add_part(level, "rod", DJ_ON(last, next), NULL);
        last = next;
    }

    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 0.5);
    g_assert_cmpfloat(test_distance(world, first, last), <, 3 * 1.001);
}

/* A bracket on a wall: a level tie and a strut at 45 degrees. */
static void test_bracket(const void *mass)
{
    double weight = g_ascii_strtod(mass, NULL) * G;
    g_autoptr(DjWorld) world =
        test_world(ANCHOR "<particle id='low' at='0 -2' fixed='true'/><particle id='tip' at='2 0'/>"
                          "<particle id='load' at='2 -1' mass='%s'/>"
                          "<rod id='tie' on='top tip'/><rod id='strut' on='low tip'/><rod "
                          "id='hanger' on='tip load'/>",
                   (const char *)mass);

    test_run(world, 0.5);
    assert_within(test_force(world, "hanger"), weight, 0.01);
    assert_within(test_force(world, "tie"), weight + G, 0.01);
    assert_within(test_force(world, "strut"), -(weight + G) * G_SQRT2, 0.01);
}

/* A beam of 2 m on a hinge that a door holds level, with a load pinned a quarter of the way out. */
static void test_beam(const void *mass)
{
    double weight = g_ascii_strtod(mass, NULL) * G;
    g_autoptr(DjWorld) world =
        test_world(ANCHOR "<particle id='mark' at='0 1' fixed='true'/><particle id='tip' at='2 0'/>"
                          "<particle id='load' at='0.5 0' mass='%s'/><rod id='beam' on='top tip'/>"
                          "<door id='hinge' on='top mark tip'/><pin id='pin' on='load top tip'/>",
                   (const char *)mass);

    test_run(world, 0.5);
    assert_within(test_force(world, "pin"), weight, 0.01);
    assert_within(fabs(test_force(world, "hinge")), 2 * G + 0.5 * weight, 0.01);
    assert_near(test_position(world, "tip").y, 0, 1e-3);
}

/* Three equally stiff rods to one load, the outer two at 45 degrees: more than statics needs. The
 * middle one stretches by d and each outer one by d / sqrt 2, so the middle takes half. */
static void test_redundant_rods(void)
{
    g_autoptr(DjWorld) world = test_world(
        ANCHOR
        "<particle id='left' at='-1 0' fixed='true'/><particle id='right' at='1 0' fixed='true'/>"
        "<particle id='ring' at='0 -1'/><particle id='load' at='0 -2' mass='99'/><rod id='hanger' "
        "on='ring load'/>"
        "<rod id='l' on='left ring'/><rod id='m' on='top ring'/><rod id='r' on='right ring'/>");

    test_run(world, 0.5);
    assert_within(test_force(world, "m"), 50 * G, 0.01);
    assert_within(test_force(world, "l"), 50 * G / G_SQRT2, 0.01);
    assert_within(test_force(world, "r"), 50 * G / G_SQRT2, 0.01);
}

/* A cantilever of ten square bays. At the wall, the top chord balances the moment of all the rest
 * about the lower anchor, and does so from the first frame, without ringing. */
static void test_truss(void)
{
    g_autoptr(DjLevel) level = test_level(ANCHOR "<particle id='low' at='0 -1' fixed='true'/>");
    const char *upper = "top";
    const char *lower = "low";
    const char *chord = NULL;

    for (int bay = 1; bay <= 10; bay++) {
        const char *next_upper = dj_level_add_particle(level, dj_vec(bay, 0), NULL);
        const char *next_lower = dj_level_add_particle(level, dj_vec(bay, -1), NULL);
        const char *top_rod = dj_level_add_part(level, "rod", DJ_ON(upper, next_upper), NULL);

        dj_level_add_part(level, "rod", DJ_ON(lower, next_lower), NULL);
        dj_level_add_part(level, "rod", DJ_ON(next_upper, next_lower), NULL);
        dj_level_add_part(level, "rod", DJ_ON(lower, next_upper), NULL);
        chord = chord ? chord : top_rod;
        upper = next_upper;
        lower = next_lower;
    }

    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 0.1);
    for (int frame = 0; frame < 30; frame++) {
        run_frame(world);
        assert_within(test_force(world, chord), 2 * 55 * G, 0.01);
    }
}

static int count_breaks(DjWorld *world, double seconds)
{
    int breaks = 0;

    for (int frame = 0; frame < seconds * DJ_FRAME_RATE; frame++) {
        int count;

        run_frame(world);
        for (const DjEvent *event = dj_world_events(world, &count); count-- > 0; event++)
            breaks += g_str_equal(event->name, DJ_EVENT_BREAK) &&
                      event->slot == test_actor(world, "weak").slot;
    }
    return breaks;
}

static void test_strength(const void *mass)
{
    double weight = g_ascii_strtod(mass, NULL) * G;

    for (int weak = 0; weak < 2; weak++) {
        g_autoptr(DjWorld) world = test_world(
            ANCHOR "<particle id='mid' at='0 -1'/><particle id='load' at='0 -2' mass='%s'/>"
                   "<rod id='sound' on='top mid'/><rod id='weak' on='mid load' strength='%g'/>",
            (const char *)mass, weight * (weak ? 0.98 : 1.02));

        g_assert_cmpint(count_breaks(world, 1), ==, weak);
        assert_near(test_position(world, "load").y, weak ? -2 - G / 2 : -2, weak ? 0.2 : 1e-3);
        assert_near(test_force(world, "weak"), weak ? 0 : weight, weight * 0.01);
    }
}

/* A rod of 60 N can take 1 N s in the frame that breaks it. */
static void test_breaking_takes_little(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS ANCHOR "<particle id='ball' at='1 0' velocity='10 0'/>"
                                     "<rod id='weak' on='top ball' strength='60'/>");

    g_assert_cmpint(count_breaks(world, 0.5), ==, 1);
    assert_within(test_velocity(world, "ball").x, 9, 0.01);
}

static void test_wrong_length_closes_gently(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<particle id='a' at='0 0'/><particle id='b' at='1 0'/><particle id='c' at='1.5 1'/>"
        "<rod id='ab' on='a b' length='2'/><rod id='bc' on='b c'/>");

    test_run(world, 1);
    assert_within(test_distance(world, "a", "b"), 2, 1e-4);
    g_assert_cmpfloat(totals_of(world).kinetic, <, 1);
}

static void test_impossible_rods(void)
{
    g_autoptr(DjWorld) world =
        test_world(ANCHOR "<particle id='far' at='3 0' fixed='true'/><particle id='p' at='1.5 0'/>"
                          "<rod id='a' on='top p' length='1'/><rod id='b' on='p far' length='1'/>");

    test_run(world, 2);
    g_assert_cmpfloat(dj_vec_length(test_velocity(world, "p")), <, 0.01);
}

/* An A-frame on ice, whose feet press into the floor a thousand times harder than they weigh. */
static void test_heavy_frame_settles(void)
{
    g_autoptr(DjWorld) world = test_world(
        FLOOR
        "<particle id='a' at='-1 0.05' friction='0'/><particle id='b' at='1 0.05' friction='0'/>"
        "<particle id='c' at='0 1.05' mass='1000'/><rod id='tie' on='a b'/><rod id='ac' on='a "
        "c'/><rod id='bc' on='b c'/>");

    test_run(world, 5);
    assert_within(test_force(world, "tie"), 500 * G, 0.01);
}

static void test_same_spot(const void *length)
{
    g_autoptr(DjWorld) world =
        test_world(ANCHOR "<particle id='a' at='0 0'/><rod id='rod' on='top a' length='%s'/>",
                   (const char *)length);

    test_run(world, 2);
    assert_near(test_distance(world, "top", "a"), g_ascii_strtod(length, NULL), 1e-3);
}

/* A motor drives the arm against each stop in turn. */
static void test_limits_past_half_a_turn(void)
{
    for (int sense = -1; sense <= 1; sense += 2) {
        g_autoptr(DjWorld) world = test_world(
            WEIGHTLESS ANCHOR
            "<particle id='mark' at='2 0' fixed='true' solid='false'/><particle id='tip' at='1 0'/>"
            "<rod id='arm' on='top tip'/><door id='door' on='top mark tip' min='-200' max='45'/>"
            "<motor id='motor' on='top mark tip' speed='%d' torque='50'/>",
            180 * sense);
        DjVec stop = dj_vec_turn(dj_vec(1, 0), (sense < 0 ? -200 : 45) * DJ_DEGREE);

        test_run(world, 3);
        assert_near(dj_vec_distance(test_position(world, "tip"), stop), 0, 1e-3);
        assert_within(fabs(test_force(world, "door")), 50, 0.01);
    }
}

static void test_swapped_limits(void)
{
    g_autoptr(DjLevel) level =
        test_level(ANCHOR "<particle id='a' at='1 0'/><particle id='b' at='0 1'/>"
                          "<door id='elbow' on='top a b' min='45' max='-200'/>");
    g_autoptr(GError) error = NULL;

    g_assert_null(dj_world_new(level, &error));
    assert_contains(error->message, "elbow");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/chain/swings/rods", "rod", test_chain_swings);
    g_test_add_data_func("/chain/swings/ropes", "rope", test_chain_swings);
    g_test_add_data_func("/chain/snatched/rods", "rod", test_chain_is_snatched);
    g_test_add_data_func("/chain/snatched/ropes", "rope", test_chain_is_snatched);
    g_test_add_func("/chain/hangs", test_chain_hangs);
    g_test_add_func("/chain/braced", test_braced_chains);
    g_test_add_func("/chain/on-a-net", test_chain_on_net);
    g_test_add_data_func("/statics/bracket/light", "2", test_bracket);
    g_test_add_data_func("/statics/bracket/heavy", "500", test_bracket);
    g_test_add_data_func("/statics/beam/light", "2", test_beam);
    g_test_add_data_func("/statics/beam/heavy", "500", test_beam);
    g_test_add_func("/statics/redundant-rods", test_redundant_rods);
    g_test_add_func("/statics/heavy-frame", test_heavy_frame_settles);
    g_test_add_func("/start/impossible-rods", test_impossible_rods);
    g_test_add_func("/statics/truss", test_truss);
    g_test_add_data_func("/breaking/light", "3", test_strength);
    g_test_add_data_func("/breaking/heavy", "300", test_strength);
    g_test_add_func("/breaking/takes-little", test_breaking_takes_little);
    g_test_add_func("/start/wrong-length", test_wrong_length_closes_gently);
    g_test_add_data_func("/start/same-spot/no-length", "0", test_same_spot);
    g_test_add_data_func("/start/same-spot/with-length", "1", test_same_spot);
    g_test_add_func("/limits/past-half-a-turn", test_limits_past_half_a_turn);
    g_test_add_func("/limits/swapped", test_swapped_limits);
    return g_test_run();
}
