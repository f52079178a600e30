/* Gears, conveyors and one-way walls, against theory. */
#include <dejeweled/shapes.h>

#include "../parts-support.h"
#include "world/rest.h"

/* Wheels with moments of inertia of 1 and 0.25 kg m^2. */
#define WHEELS \
    "<particle id='hub1' at='0 0' fixed='true'/><particle id='rim1' at='0 1'/>" \
    "<disc id='big' on='hub1 rim1' mass='2'/><particle id='hub2' at='2 0' fixed='true'/>" \
    "<particle id='rim2' at='2.5 0'/><disc id='small' on='hub2 rim2' mass='2'/>" \
    "<particle id='stator' at='-2 0' fixed='true'/><gear id='gear' on='hub1 rim1 hub2 rim2' "

static double spin_of(DjWorld *world, const char *id)
{
    return dj_actor_spin(test_actor(world, id));
}

/* Degrees from the x axis. */
static double heading_of(DjWorld *world, const char *hub, const char *rim)
{
    DjVec arm = dj_vec_sub(test_position(world, rim), test_position(world, hub));

    return atan2(arm.y, arm.x) / DJ_DEGREE;
}

/* No tooth is lost in many turns, slow or at 20 turns a second. */
static void test_ratio(void)
{
    static const double cases[][2] = {{-2.3, 400}, {0.37, -1000}, {-1.7, 7000}, {17.5, 300}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        double ratio = cases[i][0], turned = 0, last = 90;
        g_autoptr(DjWorld) world =
            test_world(WHEELS "ratio='%g'/>"
                              "<motor id='motor' on='hub1 stator rim1' speed='%g' torque='5000'/>",
                       ratio, cases[i][1]);

        for (int frame = 0; frame < 300; frame++) {
            test_run(world, DJ_FRAME_TIME);
            turned += remainder(heading_of(world, "hub1", "rim1") - last, 360);
            last = heading_of(world, "hub1", "rim1");
        }
        assert_within_percent(turned, 5 * cases[i][1], 2);
        assert_near(remainder(heading_of(world, "hub2", "rim2") - ratio * turned, 360), 0, 0.5);
    }
}

/* The motor meets the inertia I1 + ratio^2 I2, and the gear bears what the second wheel takes. */
static void test_torque(void)
{
    g_autoptr(DjWorld) world =
        test_world(WHEELS "ratio='-2'/>"
                          "<motor id='motor' on='hub1 stator rim1' speed='7200' torque='6'/>");

    test_run(world, 2);
    assert_within_percent(spin_of(world, "big"), 6.0 / 2 * 2, 1);
    assert_within_percent(spin_of(world, "small"), -12, 1);
    assert_within_percent(fabs(test_force(world, "gear")), 0.25 * 6, 2);
}

/* In a fixed ring of radius R, a sun of radius r turns the carrier r / (R + r) as fast. */
static void test_planetary_train(void)
{
    g_autoptr(DjLevel) level = test_level(
        WEIGHTLESS "<particle id='axis' at='0 0' fixed='true'/><particle id='sun' at='0 0.5'/>"
                   "<disc id='disc' on='axis sun' solid='false'/>"
                   "<particle id='ring' at='-1.5 0' solid='false' fixed='true'/>"
                   "<particle id='pin' at='1 0'/><particle id='planet' at='1.5 0'/>"
                   "<disc id='disc2' on='pin planet'/><rod id='rod' on='axis pin'/>"
                   "<gear id='gear' on='axis sun pin planet'/>"
                   "<gear id='gear2' on='axis ring pin planet' ratio='3'/>"
                   "<motor id='motor' on='axis ring sun' speed='360' torque='1e5'/>");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 5.5);
    assert_near(heading_of(world, "axis", "pin"), 5.5 * 90 - 360, 1);
    assert_restores(level, 0.4, 60);
}

static void test_gear_sleeps_and_breaks(void)
{
    g_autoptr(DjWorld) resting = test_world(WHEELS "/>");
    g_autoptr(DjWorld) strained =
        test_world(WHEELS "strength='0.5'/><motor id='motor' on='hub1 stator rim1' torque='5'/>");

    test_run(resting, 3);
    g_assert_true(dj_world_is_idle(resting));
    test_run(strained, 1);
    g_assert_true(dj_actor_is_broken(test_actor(strained, "gear")));
    assert_reported(test_level("<particle id='a' at='0 0'/><particle id='b' at='1 0'/>"
                               "<particle id='c' at='0 0'/><particle id='d' at='0 1'/>"
                               "<gear id='gear' on='a b c d'/>"),
                    "hubs are on one spot");
}

#define CRATE TEST_BOX("crate", -0.5, 0, 0.5, 0.3, "friction='0.25'")
#define ENDS "<particle id='a' at='-20 0' fixed='true'/><particle id='b' at='20 0' fixed='true'/>"
#define BELT ENDS "<wall id='wall' on='a b' friction='0.25' speed='2' "
#define SLAB \
    ENDS "<particle id='c' at='0 -1' fixed='true'/>" \
         "<polygon id='polygon' on='a c b' friction='0.25' speed='2'/>"

/* Friction speeds the crate up at mu g until it has the belt's speed. A mirror turns that round. */
static void test_conveyors(void)
{
    static const char *const belts[] = {BELT "/>", BELT "one-way='true'/>", BELT "endless='true'/>",
                                        SLAB};

    for (int i = 0; i < DJ_COUNT(belts); i++) {
        g_autoptr(DjLevel) level = test_level("%s" CRATE, belts[i]);

        for (int sense = 1; sense >= -1; sense -= 2) {
            g_autoptr(DjWorld) world = test_world_of(level);

            test_run(world, 0.5);
            assert_within_percent(test_velocity(world, "crate1").x, sense * 0.25 * GRAVITY * 0.5,
                                  2);
            test_run(world, 2);
            assert_within_percent(test_velocity(world, "crate1").x, sense * 2, 0.5);
            test_transform(level, DJ_FIRST_SLOT, MIRROR);
        }
        assert_restores(level, 0.3, 40);
    }
}

/* Thrown from below, it rises as if nothing were there, and then lands on top. */
static void test_one_way(void)
{
    g_autoptr(DjLevel) level = test_level(ENDS "<wall id='wall' on='a b' one-way='true'/>"
                                               "<particle id='ball' at='0 -1' velocity='0 6'/>");

    for (int mirrors = 0; mirrors < 2; mirrors++) {
        g_autoptr(DjWorld) world = test_world_of(level);

        test_run(world, 0.5);
        assert_near(test_position(world, "ball").y, -1 + 3 - GRAVITY / 8, 0.005);
        test_run(world, 2);
        assert_near(test_position(world, "ball").y, 0.05, 0.002);
        test_transform(level, DJ_FIRST_SLOT, MIRROR);
    }
    assert_restores(level, 0.2, 70);
}

/* The crate has fallen asleep by the time that the belt starts. */
static void test_wired_conveyors(void)
{
    static const char *const belts[] = {BELT "/>", SLAB};

    for (int i = 0; i < DJ_COUNT(belts); i++) {
        g_autoptr(DjWorld) world =
            test_world("%s" CRATE "<key id='z'/>"
                       "<wire id='w' from-ref='z' to-ref='%s' input='speed'/>",
                       belts[i], i ? "polygon" : "wall");

        test_run(world, 3);
        assert_near(test_position(world, "crate1").x, -0.5, 1e-3);
        test_key(world, "key-z", true);
        test_run(world, 1.5);
        assert_within_percent(test_velocity(world, "crate1").x, 2, 0.5);
    }
}

/* Both gears of the middle wheel paint it, and each tooth of one must lie on a tooth of the other.
 */
static void test_an_idler_has_one_set_of_teeth(void)
{
    g_autoptr(DjLevel) level = test_level(
        WHEELS "/><particle id='hub3' at='2 1.2' fixed='true'/><particle id='rim3' at='2 1.9'/>"
               "<gear id='next' on='hub2 rim2 hub3 rim3'/>");
    const DjCamera camera = {{2, 0}, 100, 800, 800};
    DjShapeList *list = dj_shape_list_new();
    int count, n_teeth = 0, n_pairs = 0;

    dj_shape_list_begin(list, &camera, 0);
    dj_shape_list_add_level(list, level);

    const DjShape *shapes = dj_shape_list_layer(list, DJ_DEPTH_LINE, &count);
    for (int i = 0; i < count; i++) {
        if (shapes[i].kind != DJ_SHAPE_LINE ||
            fabs(dj_vec_distance(shapes[i].a, dj_vec(400, 400)) - 46) > 0.1)
            continue;
        n_teeth++;
        for (int k = 0; k < i; k++)
            n_pairs +=
                shapes[k].kind == DJ_SHAPE_LINE && dj_vec_distance(shapes[k].a, shapes[i].a) < 1e-6;
    }
    g_assert_cmpint(n_pairs, >, 5);
    g_assert_cmpint(n_teeth, ==, n_pairs + n_pairs);
    dj_shape_list_free(list);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gear/ratio", test_ratio);
    g_test_add_func("/gear/torque", test_torque);
    g_test_add_func("/gear/planetary-train", test_planetary_train);
    g_test_add_func("/gear/idler", test_an_idler_has_one_set_of_teeth);
    g_test_add_func("/gear/sleeps-and-breaks", test_gear_sleeps_and_breaks);
    g_test_add_func("/surface/conveyors", test_conveyors);
    g_test_add_func("/surface/one-way", test_one_way);
    g_test_add_func("/surface/wired", test_wired_conveyors);
    return g_test_run();
}
