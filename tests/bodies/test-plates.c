/* Plates in a running world. */
#include "bodies.h"

/* 20 kg at (1, 0.5) and 5 kg at (2, 0.5) have their centre at x = 1.2. */
#define HAMMER(a, b, c, d) \
    MOVING("a", "0 0", a) \
    MOVING("b", "2 0", b) \
    MOVING("c", "2 1", c) \
    MOVING("d", "0 1", d) \
    "<polygon id='shaft' on='a b c d'/><disc id='head' on='hub b' " \
    "carries-ref='c' mass='5'/>"

/* It spins at 2 rad/s about its centre, which flies at 3 m/s along x. */
static void test_a_welded_body_flies_by_its_centre(void)
{
    g_autoptr(DjWorld) world = test_world(WEIGHTLESS HAMMER("4 -2.4", "4 1.6", "2 1.6", "2 -2.4")
                                              MOVING("hub", "2 0.5", "3 1.6"));

    assert_near(dj_actor_mass(test_actor(world, "head")), 25, 1e-9);
    assert_vec(test_centre(world, "head"), 1.2, 0.5, 1e-6);
    test_run(world, 1);
    assert_vec(test_centre(world, "a"), 4.2, 0.5, 1e-3);
    assert_vec(dj_actor_centre_velocity(test_actor(world, "shaft")), 3, 0, 1e-3);
    assert_vec(test_position(world, "hub"), 4.2 + 0.8 * cos(2), 0.5 + 0.8 * sin(2), 2e-3);

    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    assert_vec(dj_actor_centre(dj_frame_actor(frame, test_actor(world, "head").slot)), 4.2, 0.5,
               1e-3);
}

/* Twice as wide and high is four times the weight, unless the mass is given. */
static void test_mass_follows_a_mirror_and_a_scale(void)
{
    g_autoptr(DjLevel) level =
        test_level(TEST_BOX("box", 1, 0, 2, 1, "") DISC("ball", "4 0", "4.5 0", "mass='3'"));

    test_transform(level, DJ_FIRST_SLOT, (DjTransform){{-2, 0}, {0, 2}});
    g_autoptr(DjWorld) world = test_world_of(level);
    assert_near(dj_actor_mass(test_actor(world, "box")), 40, 1e-9);
    assert_vec(test_centre(world, "box"), -3, 1, 1e-6);
    assert_near(dj_actor_mass(test_actor(world, "ball")), 3, 1e-9);
    assert_near(dj_actor_area(test_actor(world, "ball")), DJ_PI, 1e-9);
}

static void test_a_rope_bears_the_weight(void)
{
    g_autoptr(DjWorld) world =
        test_world(NAIL("top", "0 3") "<particle id='hub' at='0 1' mass='99'/>" AT(
            "rim",
            "0.5 1") "<disc id='ball' on='hub rim' density='4'/><rope id='rope' on='top hub'/>");

    test_run(world, 0.2);
    assert_within_percent(test_force(world, "rope"), 4 * DJ_PI * 0.25 * GRAVITY, 1);
}

static void assert_ray(DjWorld *world, DjVec from, DjVec to, const char *id, DjVec point,
                       DjVec normal)
{
    DjHit hit;

    g_assert_true(dj_actor_cast_ray(dj_world_actor(world, 0), from, to, &hit));
    g_assert_cmpstr(dj_part_id(dj_actor_part(hit.other)), ==, id);
    assert_vec(hit.point, point.x, point.y, 1e-6);
    assert_vec(hit.normal, normal.x, normal.y, 1e-6);
}

static void test_rays(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS TEST_BOX("ghost", -3, -1, -2, 2, "solid='false'") TEST_BOX("box", 0, 0, 1, 1, "")
            AT("a", "3 0") AT("b", "4 1") AT(
                "c", "4 0") "<polygon id='clockwise' on='a b c'/>" DISC("ball", "7 0", "8 0", ""));
    DjHit hit;

    assert_ray(world, dj_vec(-5, 0.6), dj_vec(9, 0.6), "box", dj_vec(0, 0.6), dj_vec(-1, 0));
    assert_ray(world, dj_vec(0.5, 0.6), dj_vec(9, 0.6), "clockwise", dj_vec(3.6, 0.6),
               dj_vec(-sqrt(0.5), sqrt(0.5)));
    assert_ray(world, dj_vec(5, 0.6), dj_vec(9, 0.6), "ball", dj_vec(6.2, 0.6), dj_vec(-0.8, 0.6));
    /* Into a corner, and then just past two, which have no discs. */
    g_assert_true(
        dj_actor_cast_ray(test_actor(world, "a"), dj_vec(-0.7, 1.7), dj_vec(0.4, 0.6), &hit));
    assert_vec(hit.point, 0, 1, 1e-6);
    g_assert_false(
        dj_actor_cast_ray(test_actor(world, "a"), dj_vec(-5, 1.01), dj_vec(5, 1.01), &hit));
}

static void test_a_released_shelf_drops_its_load(void)
{
    g_autoptr(DjWorld) world = test_world(SCENERY("shelf", -1, -1, 1, 0, "") TEST_BOX(
        "load", -0.5, 0, 0.5, 1, "") "<timer id='t' delay='2' releases-ref='shelf'/>");

    test_run(world, 2);
    assert_near(test_centre(world, "load").y, 0.5, 2e-3);
    test_run(world, 1);
    assert_near(test_centre(world, "load").y, 0.5 - GRAVITY / 2, 0.02);
}

static void test_removing_a_carried_point_removes_the_plate(void)
{
    g_autoptr(DjWorld) world = test_world(SCENERY("shelf", -1, -1, 1, 0, "carries-ref='p'")
                                              AT("p", "0 -0.5") AT("marble", "0 0.05"));

    dj_actor_remove(test_actor(world, "p"));
    g_assert_false(dj_actor_exists(test_actor(world, "shelf")));
    test_run(world, 1);
    assert_near(test_position(world, "marble").y, 0.05 - GRAVITY / 2, 0.02);
}

static void test_a_body_is_lost_once(void)
{
    g_autoptr(DjWorld) world = test_world("<view bounds-from='-5 -5' bounds-to='5 5'/>" TEST_BOX(
        "box", 0, 0, 1, 1, "") "<protect id='p' parts-ref='box'/>");
    int count;

    g_assert_cmpfloat(test_time_of(world, DJ_EVENT_OUT_OF_BOUNDS, 2), >, 1);
    const DjEvent *events = dj_world_events(world, &count);
    g_assert_cmpint(count, ==, 1);
    g_assert_cmpint(events->slot, ==, test_actor(world, "box").slot);
    g_assert_cmpfloat(test_time_of(world, DJ_EVENT_OUT_OF_BOUNDS, 3), ==, -1);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_LOST);
}

/* The plank falls flat. Its pose keeps its shape and its mass, and scenery stays to the bit. */
static void test_use_this_pose(void)
{
    g_autoptr(DjLevel) level = test_level(
        NAIL("g1", "-5 -1") NAIL("g2", "5 -1") AT("g3", "5.1 0")
            AT("g4", "-5.1 0") "<polygon id='ground' on='g1 g2 g3 g4'/>" AT("a", "0 0.1")
                AT("b", "1.6 1.3") AT("c", "1.48 1.46")
                    AT("d", "-0.12 0.26") "<polygon id='plank' on='a b c d'/>" SCENERY(
                        "gate", 3, 1, 4, 2, "carries-ref='eye'") AT("eye", "3.5 1.5")
                        NAIL("peg", "3.5 3") "<rod id='r' on='eye peg'/><timer id='t' "
                                             "releases-ref='gate' waits='false' delay='0.1'/>");
    g_autoptr(DjWorld) world = test_world_of(level);
    g_autoptr(DjPart) corner = dj_part_ref(test_part(level, "g3"));

    test_run(world, 3);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_true(dj_edit_take_pose(level, frame, NULL));
    g_autoptr(DjWorld) posed = test_world_of(level);
    assert_near(test_centre(posed, "plank").y, 0.1, 2e-3);
    assert_near(test_distance(posed, "a", "c"), hypot(2, 0.2), 1e-5);
    assert_near(dj_actor_mass(test_actor(posed, "plank")), 4, 1e-4);
    g_assert_true(dj_part_equal(corner, test_part(level, "g3")));
    g_assert_cmpint(dj_level_find(level, "gate"), <, 0);
    g_assert_false(dj_part_flag(test_part(level, "eye"), "solid"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bodies/a-welded-body-flies-by-its-centre",
                    test_a_welded_body_flies_by_its_centre);
    g_test_add_func("/bodies/mass-follows-a-mirror-and-a-scale",
                    test_mass_follows_a_mirror_and_a_scale);
    g_test_add_func("/bodies/a-rope-bears-the-weight", test_a_rope_bears_the_weight);
    g_test_add_func("/bodies/rays", test_rays);
    g_test_add_func("/bodies/a-released-shelf-drops-its-load",
                    test_a_released_shelf_drops_its_load);
    g_test_add_func("/bodies/removing-a-carried-point",
                    test_removing_a_carried_point_removes_the_plate);
    g_test_add_func("/bodies/a-body-is-lost-once", test_a_body_is_lost_once);
    g_test_add_func("/bodies/use-this-pose", test_use_this_pose);
    return g_test_run();
}
