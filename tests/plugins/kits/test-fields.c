/* Water, fans, magnets, bombs and thrusters, against theory. */
#include "kit-support.h"
#include "world/rest.h"

#define POOL "<water id='water' from='-20 -50' to='20 0' "
#define RAFT TEST_BOX("raft", -1, 0.3, 1, 0.7, "")

static DjVec centre_of(DjWorld *world, const char *id)
{
    return dj_actor_centre(test_actor(world, id));
}

static DjVec drift_of(DjWorld *world, const char *id)
{
    return dj_actor_centre_velocity(test_actor(world, id));
}

/* Half as dense as the water, it floats half under, and rights itself. */
static void test_archimedes(void)
{
    g_autoptr(DjLevel) level = test_level(RAFT);

    test_transform(level, DJ_FIRST_SLOT,
                   dj_transform_about(dj_vec(0, 0.5), dj_vec(0.8, 0.6), dj_vec(-0.6, 0.8)));
    dj_level_add_part(level, "water", DJ_ON(NULL), "from=-20 -5;to=20 0");

    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 40);
    assert_near(centre_of(world, "raft").y, 0, 0.002);
    assert_near(test_position(world, "raft1").y, test_position(world, "raft2").y, 0.004);
    g_assert_true(dj_world_is_idle(world));
}

/* A segment of a quarter turn is (pi/2 - 1) / 2 pi of its disc, and its chord is r / sqrt 2 from
 * the centre. */
static void test_floating_discs(void)
{
    double share = (G_PI / 2 - 1) / (2 * G_PI);
    g_autoptr(DjWorld) world = test_world(
        POOL "drag='30'/><particle id='hub' at='0 0.4'/><particle id='rim' at='0.5 0.4'/>"
             "<disc id='disc' on='hub rim' density='%.9f'/>"
             "<particle id='buoy' at='3 0' radius='0.5' mass='%.9f'/>",
        20 * share, 20 * (1 - share) * G_PI / 4);

    test_run(world, 15);
    assert_near(test_position(world, "hub").y, 0.5 / sqrt(2), 0.002);
    assert_near(test_position(world, "buoy").y, -0.5 / sqrt(2), 0.004);
}

/* In its first frame a body gains the impulse of the lift, and of its moment. */
static void test_centroid_of_what_is_wet(void)
{
    /* An arch of 7 m^2, with its centre of mass at (1.5, 23/14). The legs are wet to a height of 1,
     * and the right one over half its width. */
    g_autoptr(DjWorld) arch = test_world("<water id='water' from='-1 -1' to='2.5 1' drag='0'/>"
                                         "<particle id='a' at='0 0'/><particle id='b' at='0 3'/>"
                                         "<particle id='c' at='3 3'/><particle id='d' at='3 0'/>"
                                         "<particle id='e' at='2 0'/><particle id='f' at='2 2'/>"
                                         "<particle id='g' at='1 2'/><particle id='h' at='1 0'/>"
                                         "<polygon id='it' on='a b c d e f g h'/>");
    double inertia = 10 * (13.5 + 9 * pow(1.0 / 7, 2) - 2 * 5.0 / 12 - 2 * pow(9.0 / 14, 2));

    test_run(arch, DJ_FRAME_TIME);
    assert_within_percent(drift_of(arch, "it").y, GRAVITY * (20 * 1.5 / 70 - 1) * DJ_FRAME_TIME,
                          0.1);
    assert_within_percent(dj_actor_spin(test_actor(arch, "it")),
                          20 * GRAVITY * (-1 + 0.5 * 0.75) / inertia * DJ_FRAME_TIME, 0.5);

    /* A quarter of a disc has its centroid 4 r / 3 pi from each of its straight sides. */
    g_autoptr(DjWorld) disc =
        test_world("<water id='water2' from='0 -5' to='5 0' drag='0'/>"
                   "<particle id='hub' at='0 0'/><particle id='rim' at='0 1'/>"
                   "<disc id='it' on='hub rim'/>");

    test_run(disc, DJ_FRAME_TIME);
    assert_within_percent(drift_of(disc, "it").y, -GRAVITY / 2 * DJ_FRAME_TIME, 0.1);
    assert_within_percent(dj_actor_spin(test_actor(disc, "it")),
                          20 * GRAVITY / 3 / (5 * G_PI) * DJ_FRAME_TIME, 0.5);
}

/* Gravity pulls sideways here, and the lift is against it. */
static void test_terminal_speed(void)
{
    g_autoptr(DjWorld) world =
        test_world("<physics gravity='4 0'/>"
                   "<water id='water' from='-50 -50' to='50 50' drag='2' flow='0 1.5'/>" TEST_BOX(
                       "stone", 0, 0, 1, 1, "density='50'"));

    test_run(world, 0.5);
    assert_within_percent(drift_of(world, "stone").y, 1.5 * (1 - exp(-1)), 0.5);
    test_run(world, 6);
    assert_within_percent(drift_of(world, "stone").x, 4 * (1 - 20.0 / 50) / 2, 0.1);
    assert_within_percent(drift_of(world, "stone").y, 1.5, 0.1);
}

/* Without drag it bobs with omega^2 = rho g w / m, and for ever as high. */
static void test_bobbing(void)
{
    g_autoptr(DjWorld) world = test_world(POOL "drag='0'/>" TEST_BOX("raft", -1, -0.1, 1, 0.3, ""));
    double omega = sqrt(20 * GRAVITY * 2 / 8), highest = 0;

    test_run(world, 2);
    assert_near(centre_of(world, "raft").y, 0.1 * cos(2 * omega), 0.002);
    test_run(world, 30);
    for (int frame = 0; frame < 60; frame++) {
        test_run(world, DJ_FRAME_TIME);
        highest = fmax(highest, centre_of(world, "raft").y);
    }
    assert_within_percent(highest, 0.1, 2);
}

static void test_waters_side_by_side(void)
{
    g_autoptr(DjWorld) one = test_world(POOL "/>" RAFT);
    g_autoptr(DjWorld) two = test_world("<water id='water' from='-20 -50' to='0.3 0'/>"
                                        "<water id='water2' from='20 0' to='0.3 -50'/>" RAFT);

    test_run(one, 3);
    test_run(two, 3);
    assert_near(dj_vec_distance(test_position(one, "raft1"), test_position(two, "raft1")), 0, 1e-3);
}

/* Two plates that are one body are pushed once. */
static void test_fan(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<fan id='fan' from='-9 -9' to='9 9' force='6 -3'/>"
        "<particle id='in' at='0 5' mass='2'/><particle id='out' at='0 9.1'/>" TEST_BOX(
            "box", 0, 0, 1, 1,
            "") "<particle id='tip' at='2 0'/><polygon id='polygon' on='box2 box3 tip'/>");

    test_run(world, 1);
    assert_within_percent(test_velocity(world, "in").x, 3, 0.1);
    assert_within_percent(drift_of(world, "box").y, -3.0 / 15, 0.1);
    assert_near(dj_actor_spin(test_actor(world, "box")), 0, 1e-6);
    assert_near(test_velocity(world, "out").x, 0, 1e-12);
}

static void test_subjects_and_starting(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<fan id='fan' from='-9 -9' to='9 9' force='1 0' power='2' waits='true' "
                   "tag='kite' parts-ref='bar'/>"
                   "<timer id='timer' delay='1' starts-ref='fan'/>"
                   "<timer id='timer2' delay='2' releases-ref='fan'/>"
                   "<particle id='kite' at='0 5' tags='kite'/><particle id='stone' at='0 4'/>"
                   "<particle id='a' at='0 0'/><particle id='b' at='0 1'/>"
                   "<rod id='bar' on='a b'/>");

    test_run(world, 3);
    assert_near(test_velocity(world, "kite").x, 2, 0.04);
    assert_near(test_velocity(world, "b").x, 2, 0.04);
    assert_near(test_velocity(world, "stone").x, 0, 1e-12);
}

/* From the far end of an ellipse with a = 2 and e = 0.5, whose period is 2 pi sqrt(a^3 / GM). */
static void test_kepler(void)
{
    double gm = 2 * G_PI * G_PI, nearest = INFINITY;
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<particle id='sun' at='0 0' fixed='true'/>"
                              "<magnet id='magnet' on='sun' pull='%.9f' by-mass='true'/>"
                              "<particle id='planet' at='3 0' mass='7' velocity='0 %.9f'/>",
                   gm, sqrt(gm * (2.0 / 3 - 0.5)));

    for (int frame = 0; frame < 4 * DJ_FRAME_RATE; frame++) {
        test_run(world, DJ_FRAME_TIME);
        nearest = fmin(nearest, test_distance(world, "sun", "planet"));
    }
    assert_near(nearest, 1, 0.002);
    assert_near(dj_vec_distance(test_position(world, "planet"), dj_vec(3, 0)), 0, 0.01);
    test_run(world, 9 * 4);
    assert_near(test_distance(world, "sun", "planet"), 3, 0.003);
}

static void test_magnet_recoils(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<particle id='m' at='0 0' mass='4'/>"
                   "<magnet id='magnet' on='m' pull='16' falloff='1.5' range='5'/>"
                   "<particle id='near' at='4 0' mass='2'/><particle id='far' at='4 4'/>");

    test_run(world, 0.1);
    assert_within_percent(test_velocity(world, "near").x, -16.0 / 8 / 2 * 0.1, 0.2);
    assert_within_percent(test_velocity(world, "m").x, -test_velocity(world, "near").x / 2, 0.01);
    assert_near(dj_vec_length(test_velocity(world, "far")), 0, 1e-12);
}

static void test_bomb(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<particle id='shell' at='0 0'/>"
                   "<bomb id='bomb' on='shell' blast='10' range='4' fuse='0.5'/>"
                   "<particle id='near' at='1.1 0' radius='0.1'/>"
                   "<particle id='far' at='-3.1 0' radius='0.1'/>"
                   "<particle id='beyond' at='3 3'/><particle id='hidden' at='0 -2'/>"
                   "<particle id='a' at='-1 -1' fixed='true'/>"
                   "<particle id='b' at='1 -1' fixed='true'/><wall id='wall' on='a b'/>" TEST_BOX(
                       "plank", -1, 2, 1, 2.25, ""));

    test_run(world, 0.5);
    assert_near(test_velocity(world, "near").x, 0, 1e-12);
    test_run(world, 1);
    assert_within_percent(test_velocity(world, "near").x, 10 * 0.2 * 0.75, 0.1);
    assert_within_percent(test_velocity(world, "far").x, -10 * 0.2 * 0.25, 0.1);
    assert_within_percent(drift_of(world, "plank").y, 10 * 2 * 0.5 / 5, 0.1);
    assert_near(test_velocity(world, "beyond").x, 0, 1e-12);
    assert_near(test_velocity(world, "hidden").y, 0, 1e-12);
    g_assert_false(dj_actor_exists(test_actor(world, "shell")));
}

/* A kilogram that stops dead gives an impulse of its speed. */
static void test_mine(void)
{
    for (int speed = 1; speed <= 3; speed += 2) {
        g_autoptr(DjWorld) world =
            test_world(WEIGHTLESS "<particle id='shell' at='0 0' fixed='true'/>"
                                  "<bomb id='bomb' on='shell' waits='true' shock='2'/>"
                                  "<particle id='ball' at='-0.5 0' velocity='%d 0'/>",
                       speed);

        test_run(world, 1);
        assert_near(test_velocity(world, "ball").x, speed > 2 ? -60 * 0.1 * (1 - 0.05 / 2) : 0,
                    0.02);
    }
}

static void test_rocket(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='tail' at='0 0'/><particle id='nose' at='0.3 0.4'/>"
                   "<thruster id='thruster' on='tail nose' thrust='50' fuel='1'/>");

    test_run(world, 2);
    assert_within_percent(test_velocity(world, "nose").x, 15, 0.2);
    assert_near(test_velocity(world, "nose").y, 20 - 2 * GRAVITY, 0.03);
}

/* On the rim of a nailed disc it gives a steady torque, through many turns. */
static void test_thruster_turns_with_its_body(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<particle id='hub' at='0 0' fixed='true'/><particle id='rim' at='1 0'/>"
                   "<particle id='nose' at='1 0.3'/>"
                   "<disc id='wheel' on='hub rim' mass='2' carries-ref='nose'/>"
                   "<thruster id='thruster' on='rim nose' thrust='3'/>");

    test_run(world, 4);
    assert_within_percent(dj_actor_spin(test_actor(world, "wheel")), 3 * 4, 1);
}

static void test_snapshots(void)
{
    g_autoptr(DjLevel) level = test_level(
        POOL "flow='1 0'/>" RAFT
             "<fan id='fan' from='-3 0' to='3 2' force='-9 2'/><particle id='m' at='2 1'/>"
             "<magnet id='magnet' on='m' falloff='1.3'/><particle id='shell' at='0 3'/>"
             "<bomb id='bomb' on='shell' fuse='0.8'/>"
             "<thruster id='thruster' on='raft1 raft2' fuel='1'/>");

    assert_restores(level, 0.5, 90);
}

static void test_problems_are_named(void)
{
    assert_reported(test_level("<water id='water' from='0 0' to='1 0'/>"), "no size");
    assert_reported(test_level("<fan id='fan' from='0 0' to='1 1' tag='kite'/>"),
                    "no part has the tag");
    assert_reported(test_level("<particle id='a' at='0 0'/><particle id='b' at='0 0'/>"
                               "<thruster id='thruster' on='a b'/>"),
                    "points nowhere");
    assert_clean(test_level(POOL "/>" RAFT));
}

/* Each works for the one second that the key is held. */
static void test_wires(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<key id='z'/><wire id='w' from-ref='z' to-ref='fan magnet jet' input='power'/>"
        "<fan id='fan' from='-9 9' to='9 11' force='2 0'/><particle id='kite' at='0 10'/>"
        "<particle id='m' at='9 20' fixed='true'/><particle id='nail' at='0 20'/>"
        "<magnet id='magnet' on='m' pull='2' falloff='0' parts-ref='nail'/>"
        "<particle id='tail' at='0 30'/><particle id='nose' at='1 30'/>"
        "<thruster id='jet' on='tail nose' thrust='4'/>");

    test_run(world, 0.5);
    test_key(world, "key-z", true);
    test_run(world, 1);
    test_key(world, "key-z", false);
    test_run(world, 0.5);
    assert_within_percent(test_velocity(world, "kite").x, 2, 0.1);
    assert_within_percent(test_velocity(world, "nail").x, 2, 0.1);
    assert_within_percent(test_velocity(world, "nose").x, 2, 0.1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fields/water/archimedes", test_archimedes);
    g_test_add_func("/fields/water/discs", test_floating_discs);
    g_test_add_func("/fields/water/centroid", test_centroid_of_what_is_wet);
    g_test_add_func("/fields/water/terminal-speed", test_terminal_speed);
    g_test_add_func("/fields/water/bobbing", test_bobbing);
    g_test_add_func("/fields/water/side-by-side", test_waters_side_by_side);
    g_test_add_func("/fields/fan", test_fan);
    g_test_add_func("/fields/subjects-and-starting", test_subjects_and_starting);
    g_test_add_func("/fields/magnet/kepler", test_kepler);
    g_test_add_func("/fields/magnet/recoils", test_magnet_recoils);
    g_test_add_func("/fields/bomb/blast", test_bomb);
    g_test_add_func("/fields/bomb/mine", test_mine);
    g_test_add_func("/fields/thruster/rocket", test_rocket);
    g_test_add_func("/fields/thruster/on-a-body", test_thruster_turns_with_its_body);
    g_test_add_func("/fields/snapshots", test_snapshots);
    g_test_add_func("/fields/problems", test_problems_are_named);
    g_test_add_func("/fields/wires", test_wires);
    return g_test_run();
}
