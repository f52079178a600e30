/* The rod, pin, wall and door, against textbook values. */

#include "../parts-support.h"

#define HINGE \
    "<particle id='hinge' at='0 0' fixed='true'/><particle id='frame' at='1 0' fixed='true'/>"
#define LEVER \
    "<physics drag='5'/><particle id='a' at='0 0' fixed='true'/><particle id='b' at='4 0'/>" \
    "<particle id='top' at='4 2' fixed='true'/><rod id='beam' on='a b'/><rod id='tie' on='b " \
    "top'/>"

/* Seconds from one upward crossing of x = `middle` to the next, averaged over five swings. */
static double period_in_x(DjWorld *world, const char *id, double middle)
{
    double first = 0;
    double last = 0;

    for (int crossings = 0; crossings <= 5;) {
        double before = test_position(world, id).x - middle;

        test_run(world, DJ_FRAME_TIME);
        g_assert_cmpfloat(dj_world_frame(world) * DJ_FRAME_TIME, <, 60);

        double after = test_position(world, id).x - middle;

        if (before < 0 && after >= 0) {
            last = (dj_world_frame(world) - after / (after - before)) * DJ_FRAME_TIME;
            if (crossings++ == 0)
                first = last;
        }
    }
    return (last - first) / 5;
}

static void test_pendulum_period(void)
{
    g_autoptr(DjWorld) world =
        test_world("<physics sleep='false'/><particle id='top' at='0 0' fixed='true'/>"
                   "<particle id='bob' at='0 -2' velocity='0.2 0'/><rod id='arm' on='top bob'/>");

    assert_within_percent(period_in_x(world, "bob", 0), 2 * G_PI * sqrt(2 / GRAVITY), 0.1);
}

static void test_spring_obeys_hooke(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<particle id='top' at='0 0' fixed='true'/><particle id='bob' at='0 -1' mass='2'/>"
        "<rod id='spring' on='top bob' stiffness='200' damping='30'/>");

    test_run(world, 3);
    assert_within_percent(-1 - test_position(world, "bob").y, 2 * GRAVITY / 200, 0.5);
    assert_within_percent(test_force(world, "spring"), 2 * GRAVITY, 0.5);
}

static void test_rod_breaks_past_its_strength(void)
{
    for (int strength = 19; strength <= 20; strength++) {
        g_autoptr(DjWorld) world = test_world(
            "<particle id='top' at='0 0' fixed='true'/><particle id='bob' at='0 -1' mass='2'/>"
            "<rod id='rod' on='top bob' strength='%d'/>",
            strength);

        test_run(world, 1);
        g_assert_cmpint(dj_actor_is_broken(test_actor(world, "rod")), ==, strength < 2 * GRAVITY);
    }
}

static void test_only_a_solid_rod_is_struck(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<particle id='a' at='-1 0' fixed='true'/><particle id='b' at='1 0' fixed='true'/>"
        "<particle id='c' at='-1 1' fixed='true'/><particle id='d' at='1 1' fixed='true'/>"
        "<rod id='low' on='a b' solid='true' thickness='0.2'/><rod id='high' on='c d'/>"
        "<particle id='ball' at='0 2'/>");

    test_run(world, 2);
    assert_near(test_position(world, "ball").y, 0.1 + 0.05, 1e-3);
}

static void test_ends_on_one_spot(void)
{
    static const char xml[] = "<particle id='a' at='1 1'/><particle id='b' at='1 1'/>"
                              "<rod id='rod' on='a b' length='0.5' stiffness='100' damping='10'/>";
    g_autoptr(DjWorld) world = test_world("%s", xml);

    assert_reported(test_level("%s", xml), "same spot");
    test_run(world, 2);
    assert_near(test_distance(world, "a", "b"), 0.5, 1e-3);
}

/* Moments about a: the tie holds the beam's end, and a quarter of the load. */
static void test_pin_shares_a_load_as_a_lever(void)
{
    for (int drop = 0; drop <= 1; drop++) {
        g_autoptr(DjWorld) world = test_world(
            LEVER "<particle id='load' at='1 %d' mass='8'/><pin id='pin' on='load a b'/>", -drop);

        test_run(world, 2);
        assert_within_percent(test_force(world, "tie"), (1 + 8 / 4.0) * GRAVITY, 1);
        assert_within_percent(test_force(world, "pin"), 8 * GRAVITY, 1);
        assert_near(test_position(world, "load").y, -drop, 1e-3);
    }
}

static void test_pin_as_drawn(void)
{
    g_autoptr(DjWorld) world =
        test_world(LEVER "<particle id='on' at='3 0.000009'/><pin id='near' on='on a b'/>"
                         "<particle id='off' at='1 0.5'/><pin id='far' on='off a b'/>");

    assert_near(dj_actor_number(test_actor(world, "near"), "fraction"), 0.75, 1e-12);
    g_assert_cmpfloat(dj_actor_number(test_actor(world, "near"), "distance"), ==, 0);
    assert_near(dj_actor_number(test_actor(world, "far"), "distance"), 0.5, 1e-12);
}

/* On a 3-4-5 slope, a = g (sin - mu cos). */
static void test_wall_friction(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<particle id='a' at='-4 3' fixed='true'/><particle id='b' at='4 -3' fixed='true'/>"
        "<wall id='slope' on='a b' friction='0.8'/><particle id='box' at='0.03 0.04' "
        "friction='0.2'/>");

    test_run(world, 1);
    assert_within_percent(dj_vec_length(test_velocity(world, "box")), GRAVITY * (0.6 - 0.4 * 0.8),
                          1);
}

static void test_wall_bounce_and_ends(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<particle id='a' at='-1 0' fixed='true'/><particle id='b' at='1 0' fixed='true'/>"
        "<wall id='wall' on='a b' bounce='0.5'/><particle id='under' at='0 -1' velocity='0 4'/>"
        "<particle id='past' at='1.07 1' velocity='0 -4'/>");

    test_run(world, 1);
    assert_within_percent(test_velocity(world, "under").y, -2, 1);
    assert_near(test_position(world, "past").y, -3, 1e-4);
}

static void test_endless_wall(void)
{
    g_autoptr(DjWorld) world = test_world(FLOOR "<particle id='ball' at='100 1'/>");

    test_run(world, 2);
    assert_near(test_position(world, "ball").y, 0.05, 1e-3);
    assert_reported(test_level("<particle id='a' at='0 0'/><particle id='b' at='0 0'/>"
                               "<wall id='wall' on='a b' endless='true'/>"),
                    "needs its ends apart");
}

/* A 2 kg weight, 1.5 m out, in each form. */
static void test_door_holds_a_torque(void)
{
    static const char *const forms[] = {"angle", "dot"};

    for (int i = 0; i < DJ_COUNT(forms); i++) {
        g_autoptr(DjWorld) world =
            test_world("<particle id='hinge' at='0 0' fixed='true'/><particle id='frame' at='0 1' "
                       "fixed='true'/>"
                       "<particle id='end' at='-1.5 0' mass='2'/><rod id='arm' on='hinge end'/>"
                       "<door id='door' on='hinge frame end' form='%s'/>",
                       forms[i]);

        test_run(world, 2);
        assert_near(test_angle(world, "hinge", "frame", "end"), 90, 0.05);
        assert_within_percent(test_force(world, "door"), 2 * GRAVITY * 1.5, 1);
    }
}

/* A torsion pendulum: T = 2 pi sqrt(I / k). */
static void test_springy_door(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS HINGE "<particle id='end' at='0 2' mass='0.5' velocity='0.3 0'/>"
                                    "<rod id='arm' on='hinge end'/>"
                                    "<door id='door' on='hinge frame end' stiffness='50'/>");

    assert_within_percent(period_in_x(world, "end", 0), 2 * G_PI * sqrt(0.5 * 2 * 2 / 50), 0.5);
}

/* A steady torque drives it to each stop in turn; -200° reads as 160°. */
static void test_door_limits_past_a_half_turn(void)
{
    for (int sense = -1; sense <= 1; sense += 2) {
        g_autoptr(DjWorld) world = test_world(
            WEIGHTLESS HINGE "<particle id='end' at='0 -0.5'/><rod id='arm' on='hinge end'/>"
                             "<door id='door' on='hinge frame end' min='-200' max='45'/>"
                             "<motor id='drive' on='hinge frame end' speed='%d' torque='5'/>",
            120 * sense);

        test_run(world, 3);
        assert_near(test_angle(world, "hinge", "frame", "end"), sense > 0 ? 45 : 160, 0.2);
    }
}

/* Between the stops, the spin decays as exp(-c t / I). */
static void test_hinge_friction(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS HINGE
                   "<particle id='end' at='0 1' velocity='-1 0'/><rod id='arm' on='hinge end'/>"
                   "<door id='door' on='hinge frame end' min='10' max='300' damping='1'/>");

    test_run(world, 1);
    assert_within_percent(dj_vec_length(test_velocity(world, "end")), exp(-1), 1);
}

static DjLevel *door_with(const char *attributes)
{
    return test_level(
        HINGE "<particle id='end' at='0 1'/><door id='door' on='hinge frame end' %s/>", attributes);
}

static void test_door_checks(void)
{
    assert_clean(door_with("min='-200' max='100'"));
    assert_reported(door_with("min='45' max='-200'"), "min (45) is above max (-200)");
    assert_reported(door_with("min='-180' max='180'"), "less than 360°");
    assert_reported(door_with("min='10'"), "both min and max");
    assert_reported(door_with("min='0' max='45'"), "outside its limits");
    assert_reported(door_with("form='dot' angle='180'"), "cannot hold");
}

static void test_mirror_keeps_limits_and_floors(void)
{
    g_autoptr(DjLevel) level =
        test_level(FLOOR HINGE "<particle id='end' at='0 1'/>"
                               "<door id='door' on='hinge frame end' min='10' max='200'/>");

    test_transform(level, DJ_FIRST_SLOT, MIRROR);
    g_assert_cmpfloat(dj_part_number(test_part(level, "door"), "min"), ==, -200);
    g_assert_cmpfloat(dj_part_number(test_part(level, "door"), "max"), ==, -10);
    g_assert_cmpstr(dj_part_on(test_part(level, "floor"), 0), ==, "east");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rod/pendulum-period", test_pendulum_period);
    g_test_add_func("/rod/hooke", test_spring_obeys_hooke);
    g_test_add_func("/rod/strength", test_rod_breaks_past_its_strength);
    g_test_add_func("/rod/solid", test_only_a_solid_rod_is_struck);
    g_test_add_func("/rod/ends-on-one-spot", test_ends_on_one_spot);
    g_test_add_func("/pin/lever", test_pin_shares_a_load_as_a_lever);
    g_test_add_func("/pin/as-drawn", test_pin_as_drawn);
    g_test_add_func("/wall/friction", test_wall_friction);
    g_test_add_func("/wall/bounce-and-ends", test_wall_bounce_and_ends);
    g_test_add_func("/wall/endless", test_endless_wall);
    g_test_add_func("/door/torque", test_door_holds_a_torque);
    g_test_add_func("/door/springy", test_springy_door);
    g_test_add_func("/door/limits", test_door_limits_past_a_half_turn);
    g_test_add_func("/door/friction", test_hinge_friction);
    g_test_add_func("/door/checks", test_door_checks);
    g_test_add_func("/mirror/limits-and-floors", test_mirror_keeps_limits_and_floors);
    return g_test_run();
}
