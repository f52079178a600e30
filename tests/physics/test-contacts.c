/* Friction, bounce, families, and things that start overlapped. */
#include "measuring.h"

static void test_sliding_friction(void)
{
    g_autoptr(DjWorld) world =
        test_world(FLOOR "<particle id='p' at='0 0.05' velocity='5 0' friction='0.125'/>");

    /* The geometric mean of 0.125 and 0.5. */
    test_run(world, 3);
    assert_within(test_position(world, "p").x, 25 / (2 * 0.25 * G), 0.005);
    assert_near(test_position(world, "p").y, 0.05, 1e-5);
}

/* The slope is a kilometre long, and nothing sleeps, so only friction can hold the disc. */
static void test_static_friction(void)
{
    for (int steep = 0; steep < 2; steep++) {
        double slope = steep ? 0.52 : 0.48;
        double secant = sqrt(1 + slope * slope);
        g_autoptr(DjWorld) world =
            test_world("<physics sleep='false'/><particle id='a' at='-500 %g' "
                       "fixed='true'/><particle id='b' at='500 %g' fixed='true'/>"
                       "<wall id='slope' on='a b'/><particle id='p' at='0 %.12g'/>",
                       500 * slope, -500 * slope, 0.05 * secant);
        double slide = steep ? G * (slope - 0.5) / secant * 100 / 2 : 0;

        test_run(world, 10);
        assert_near(test_position(world, "p").x * secant, slide, 1e-4 + slide * 0.01);
    }
}

/* Dropped from 1 m. */
static double rebound_height(DjWorld *world, const char *id)
{
    double highest = 0;

    test_run(world, 0.5);
    for (int frame = 0; frame < 40; frame++) {
        run_frame(world);
        highest = fmax(highest, test_position(world, id).y - 0.05);
    }
    return highest;
}

static void test_bounce(void)
{
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        g_autoptr(DjWorld) world =
            test_world(FLOOR "<particle id='p' at='0 1.05' bounce='%g'/>", tenths / 10.0);

        assert_near(rebound_height(world, "p"), tenths * tenths / 100.0, 0.005);
    }
}

static void test_rigid_body_bounce(void)
{
    for (int tenths = 0; tenths <= 8; tenths += 8) {
        g_autoptr(DjWorld) world = test_world(
            FLOOR
            "<particle id='a' at='0 1.05' bounce='%g'/><particle id='b' at='1 1.05' bounce='%g'/>"
            "<particle id='c' at='0.5 1.85' mass='5'/>"
            "<rod id='ab' on='a b'/><rod id='bc' on='b c'/><rod id='ca' on='c a'/>",
            tenths / 10.0, tenths / 10.0);

        assert_near(rebound_height(world, "a"), tenths * tenths / 100.0, tenths ? 0.08 : 0.005);
    }
}

static void test_heavy_on_light(void)
{
    g_autoptr(DjWorld) world = test_world(
        FLOOR "<particle id='light' at='0 0.05'/><particle id='heavy' at='0 1.15' mass='100'/>");

    assert_near(rebound_height(world, "heavy"), 0.1, 0.01);
}

static void test_cradle(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<particle id='last' at='0.25 0' radius='0.0625' bounce='1'/><particle id='c' "
                   "at='0.125 0' radius='0.0625' bounce='1'/>"
                   "<particle id='b' at='0 0' radius='0.0625' bounce='1'/><particle id='first' "
                   "at='-1 0' velocity='3 0' bounce='1'/>");

    test_run(world, 1);
    assert_within(test_velocity(world, "last").x, 3, 1e-3);
    assert_within(totals_of(world).kinetic, 4.5, 1e-3);
}

/* A third of the way along, the ends take two thirds and one third. */
static void test_moving_wall(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<particle id='a' at='0 0' mass='100'/><particle id='b' at='3 0' mass='100'/>"
                   "<wall id='wall' on='a b'/><rod id='brace' on='a b'/><particle id='p' at='1 "
                   "0.1' velocity='0 -2'/>");
    double impulse = 2 / (1 + (4.0 / 9 + 1.0 / 9) / 100);

    test_run(world, 0.1);
    assert_within(test_velocity(world, "a").y, -impulse * 2 / 3 / 100, 0.01);
    assert_within(test_velocity(world, "b").y, -impulse / 3 / 100, 0.01);
}

static void test_endless_wall(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='a' at='0 0' fixed='true'/><particle id='b' at='1 0' "
                   "fixed='true'/><wall id='floor' on='a b' endless='true' thickness='0.2'/>"
                   "<particle id='far' at='5000 1'/><particle id='sunk' at='-3 -0.3'/>");

    test_run(world, 3);
    assert_near(test_position(world, "far").y, 0.15, 1e-4);
    assert_near(test_position(world, "sunk").y, 0.15, 1e-4);
}

static void test_ignoring(void)
{
    static const struct {
        const char *family, *link;
        bool passes;
    } cases[] = {
        {"", "", false},
        {"family='kin'", "", true},
        {"", "<rod id='link' on='a b' stiffness='0'/>", true},
        {"",
         "<particle id='c' at='0 5'/><rod id='ac' on='a c' stiffness='0'/><rod id='bc' on='b c' "
         "stiffness='0'/>",
         false},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjWorld) world =
            test_world(WEIGHTLESS "<particle id='a' at='-1 0' velocity='2 0' "
                                  "family='kin'/><particle id='b' at='0 0' %s/>%s",
                       cases[i].family, cases[i].link);

        test_run(world, 1);
        assert_within(test_velocity(world, "a").x, cases[i].passes ? 2 : 1, 1e-3);
    }
}

/* The pieces share their ends, or only meet there. */
static void test_wall_joints(void)
{
    const double speeds[] = {1, 10, 100, 500};
    const DjVec along = {0.8, -0.6};

    for (int i = 0; i < 2 * DJ_COUNT(speeds); i++) {
        double speed = speeds[i / 2];
        DjVec start = dj_vec_scale(dj_vec_left(along), 0.1);
        g_autoptr(DjLevel) level = test_level(
            "<particle id='p' at='%.9g %.9g' velocity='%g %g' friction='0' bounce='0.5'/>", start.x,
            start.y, speed * along.x, speed * along.y);
        const char *end = NULL;

        for (int piece = -1; piece < 40; piece++) {
            double length = (speed + G) / 40;
            const char *from =
                end && i % 2 ? end
                             : dj_level_add_particle(level, dj_vec_scale(along, piece * length),
                                                     "fixed=true");

            end = dj_level_add_particle(level, dj_vec_scale(along, (piece + 1) * length),
                                        "fixed=true");
            dj_level_add_part(level, "wall", DJ_ON(from, end), "thickness=0.1");
        }

        g_autoptr(DjWorld) world = test_world_of(level);

        for (int frame = 0; frame < DJ_FRAME_RATE; frame++) {
            run_frame(world);
            assert_near(dj_vec_cross(along, test_position(world, "p")), 0.1, 1e-4);
        }
        assert_within(dj_vec_dot(along, test_velocity(world, "p")), speed + 0.6 * G, 1e-3);
    }
}

static void assert_parts_gently(DjWorld *world, double seconds)
{
    for (int frame = 0; frame < seconds * DJ_FRAME_RATE; frame++) {
        Totals totals = totals_of(world);

        g_assert_cmpfloat(sqrt(2 * totals.kinetic / totals.mass), <, 0.5);
        run_frame(world);
    }
}

static void test_overlapped_discs(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<particle id='a' at='0 0' radius='0.3'/><particle id='b' at='0 0' radius='0.2'/>"
        "<particle id='c' at='0.1 0.1'/>");

    assert_parts_gently(world, 4);
    g_assert_cmpfloat(test_distance(world, "a", "b"), >, 0.5);
    g_assert_cmpfloat(test_distance(world, "a", "c"), >, 0.35);
}

static void test_crossed_limbs_part(void)
{
    g_autoptr(DjWorld) world =
        test_world(FLOOR "<particle id='hand' at='0 -0.4'/><particle id='elbow' at='0.3 "
                         "-0.1'/><particle id='shoulder' at='0.6 0.5'/>"
                         "<rod id='forearm' on='hand elbow' solid='true'/><rod id='arm' on='elbow "
                         "shoulder' solid='true'/>");

    test_run(world, 6);
    g_assert_cmpfloat(test_position(world, "hand").y, >, 0.049);
    g_assert_cmpfloat(test_position(world, "elbow").y, >, 0.049);
    g_assert_cmpfloat(test_position(world, "shoulder").y, >, 0.049);
}

static void test_crossed_rods_part(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<particle id='a' at='-1 0'/><particle id='b' at='1 0'/><rod id='ab' "
                              "on='a b' solid='true'/>"
                              "<particle id='c' at='0 -0.3'/><particle id='d' at='0 1'/><rod "
                              "id='cd' on='c d' solid='true'/>");

    assert_parts_gently(world, 2);
    g_assert_cmpfloat(test_position(world, "c").y - test_position(world, "a").y, >, 0.1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/friction/sliding", test_sliding_friction);
    g_test_add_func("/friction/static", test_static_friction);
    g_test_add_func("/bounce/disc", test_bounce);
    g_test_add_func("/bounce/rigid-body", test_rigid_body_bounce);
    g_test_add_func("/bounce/heavy-on-light", test_heavy_on_light);
    g_test_add_func("/bounce/cradle", test_cradle);
    g_test_add_func("/wall/moving", test_moving_wall);
    g_test_add_func("/wall/endless", test_endless_wall);
    g_test_add_func("/wall/joints", test_wall_joints);
    g_test_add_func("/contacts/ignoring", test_ignoring);
    g_test_add_func("/overlapped/discs", test_overlapped_discs);
    g_test_add_func("/overlapped/limbs-through-a-floor", test_crossed_limbs_part);
    g_test_add_func("/overlapped/crossed-rods", test_crossed_rods_part);
    return g_test_run();
}
