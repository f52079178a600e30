/* Nothing tunnels, crosses or turns inside out. */
#include <dejeweled/trig.h>

#include "measuring.h"
#include "scenes.h"

#define TOP_SPEED 500.0

/* A closed polygon of walls with no thickness, whose corners lie 1.5 m from the origin. */
static void add_cage(DjLevel *level, int sides, const char *presets)
{
    const char *corners[8];

    for (int i = 0; i < sides; i++)
        corners[i] = dj_level_add_particle(
            level, dj_vec_turn(dj_vec(1.5, 0), 2 * DJ_PI * i / sides), "fixed=true");
    for (int i = 0; i < sides; i++)
        dj_level_add_part(level, "wall", DJ_ON(corners[i], corners[(i + 1) % sides]), "%s",
                          presets);
}

static void assert_caged(DjWorld *world, int sides, const char *id)
{
    for (int i = 0; i < sides; i++) {
        DjVec outward = dj_vec_turn(dj_vec(1, 0), 2 * DJ_PI * (i + 0.5) / sides);

        g_assert_cmpfloat(dj_vec_dot(outward, test_position(world, id)), <,
                          1.5 * cos(DJ_PI / sides));
    }
}

/* Discs and limbs of mixed masses and sizes, all at the top speed. */
static void test_cage(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(DjLevel) level = test_level("%s", "");
        int sides = 3 + trial % 4;
        int count = 1 + trial % 7;
        const char *ids[7];

        add_cage(level, sides,
                 trial % 3 == 0   ? "bounce=0"
                 : trial % 3 == 1 ? "bounce=0.5"
                                  : "bounce=1");
        for (int i = 0; i < count; i++) {
            DjVec velocity =
                dj_vec_turn(dj_vec(TOP_SPEED, 0), g_rand_double_range(random, 0, 2 * DJ_PI));
            double mass = g_rand_double_range(random, 1, trial % 5 ? 1.1 : 20);

            ids[i] = dj_level_add_particle(
                level, dj_vec(0.17 * i - 0.5, g_rand_double_range(random, -0.1, 0.1)),
                "velocity=%g %g;mass=%g;radius=%g", velocity.x, velocity.y, mass,
                trial % 11 ? 0.05 : 0.005);
            if (i == 3 || i == 5)
                dj_level_add_part(level, "rod", DJ_ON(ids[i - 1], ids[i]), "solid=true");
        }

        g_autoptr(DjWorld) world = test_world_of(level);

        for (int frame = 0; frame < 15; frame++) {
            run_frame(world);
            for (int i = 0; i < count; i++)
                assert_caged(world, sides, ids[i]);
        }
    }
}

/* Wherever in a substep the hit falls, the target takes half the momentum. */
static void test_bullets(void)
{
    static const char *const targets[] = {
        "<particle id='target' at='0 0'/>",
        "<particle id='target' at='0 -1' mass='0.5'/><particle id='end' at='0 1' mass='0.5'/><rod "
        "id='rod' on='target end' solid='true' thickness='0.01'/>",
    };

    for (int i = 0; i < 40; i++) {
        g_autoptr(DjWorld) world = test_world(
            WEIGHTLESS "<particle id='bullet' at='%g 0' velocity='%g 0' radius='0.01'/>%s",
            -3 - 0.007 * i, TOP_SPEED, targets[i % 2]);

        test_run(world, 0.05);
        g_assert_cmpfloat(test_position(world, "bullet").x, <, test_position(world, "target").x);
        assert_within(test_velocity(world, "target").x, TOP_SPEED / 2, 0.01);
    }
}

/* The walls close at 4 degrees, so each pushes the disc almost straight into the other. */
static void test_wedge(void)
{
    static const double cases[][2] = {{0.01, 500}, {0.001, 100}, {0.05, 500}, {0.05, 20}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjWorld) world =
            test_world(WEIGHTLESS "<particle id='a' at='-1 0.2' fixed='true'/><particle id='b' "
                                  "at='-1 -0.2' fixed='true'/>"
                                  "<particle id='tip' at='5 0' fixed='true'/><wall id='upper' "
                                  "on='a tip'/><wall id='lower' on='b tip'/>"
                                  "<particle id='p' at='0 0.01' radius='%g' velocity='%g 0'/>",
                       cases[i][0], cases[i][1]);

        for (int frame = 0; frame < 30; frame++) {
            run_frame(world);

            DjVec at = test_position(world, "p");

            g_assert_cmpfloat(fabs(at.y), <, (5 - at.x) * 0.2 / 6);
        }
    }
}

static void test_near_miss(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='0 -1' "
                              "fixed='true'/><wall id='post' on='a b'/>"
                              "<particle id='p' at='-3 0.051' velocity='%g 0'/>",
                   TOP_SPEED);

    test_run(world, 0.05);
    assert_within(test_velocity(world, "p").x, TOP_SPEED, 1e-6);
    g_assert_cmpfloat(test_velocity(world, "p").y, ==, 0);
}

/* The tip moves at 500 m/s, and the disc is at rest. */
static void test_swung_bat(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS "<particle id='grip' at='0 0' fixed='true'/><particle id='tip' at='4 "
                              "0' velocity='0 %g' mass='1000'/>"
                              "<rod id='bat' on='grip tip' solid='true' "
                              "thickness='0.02'/><particle id='ball' at='0 3' friction='0'/>",
                   TOP_SPEED);

    run_frame(world);
    g_assert_cmpfloat(dj_vec_length(test_velocity(world, "ball")), >, 0.7 * TOP_SPEED);
}

static void test_limbs_never_cross(void)
{
    for (guint32 seed = 1; seed <= 20; seed++) {
        g_autoptr(Scene) scene = scene_ragdolls(3, 10, seed);
        g_autoptr(DjLevel) level = scene_level(scene, test_registry(), "rod");
        g_autoptr(DjWorld) world = test_world_of(level);
        g_autoptr(ScenePose) pose = scene_pose_new(scene);

        for (int tenth = 0; tenth < 40; tenth++) {
            test_run(world, 0.1);
            scene_pose_read(scene, world, pose);
            g_assert_cmpint(scene_overlap(scene, pose).crossed, ==, 0);
        }
        g_assert_cmpfloat(scene_overlap(scene, pose).worst, <, 1e-3);
    }
}

static double doubled_area(DjWorld *world, const char *a, const char *b, const char *c)
{
    DjVec origin = test_position(world, a);

    return dj_vec_cross(dj_vec_sub(test_position(world, b), origin),
                        dj_vec_sub(test_position(world, c), origin));
}

static void test_triangle_lands(void)
{
    static const struct {
        double mass, height, speed;
    } cases[] = {{1, 0.8, 500},  {1, 0.1, 50},   {10, 0.1, 20},
                 {10, 0.3, 100}, {100, 0.3, 30}, {100, 0.8, 100}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        double speed = cases[i].speed;
        g_autoptr(DjWorld) world =
            test_world(FLOOR "<particle id='a' at='-0.5 0.1' velocity='0 -%g'/><particle id='b' "
                             "at='0.5 0.1' velocity='0 -%g'/>"
                             "<particle id='c' at='0 %g' velocity='0 -%g' mass='%g'/><rod id='ab' "
                             "on='a b'/><rod id='bc' on='b c'/><rod id='ca' on='c a'/>",
                       speed, speed, 0.1 + cases[i].height, speed, cases[i].mass);

        test_run(world, 1);
        assert_within(doubled_area(world, "a", "b", "c"), cases[i].height, 0.02);
    }
}

/* A square of `size` particles a side, each bay braced by one diagonal, lands on a corner. */
static void land_lattice(int size, double speed)
{
    g_autoptr(DjLevel) level = test_level(FLOOR);
    const char *ids[8][8];

    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            ids[y][x] =
                dj_level_add_particle(level, dj_vec_turn(dj_vec(0.3 * x + 0.2, 0.3 * y + 0.2), 0.3),
                                      "velocity=0 -%g", speed);
            if (x > 0)
                dj_level_add_part(level, "rod", DJ_ON(ids[y][x - 1], ids[y][x]), NULL);
            if (y > 0)
                dj_level_add_part(level, "rod", DJ_ON(ids[y - 1][x], ids[y][x]), NULL);
            if (x > 0 && y > 0)
                dj_level_add_part(level, "rod", DJ_ON(ids[y - 1][x - 1], ids[y][x]), NULL);
        }
    }

    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1.5);
    for (int y = 1; y < size; y++) {
        for (int x = 1; x < size; x++) {
            assert_within(doubled_area(world, ids[y - 1][x - 1], ids[y - 1][x], ids[y][x]), 0.09,
                          0.1);
            assert_within(doubled_area(world, ids[y - 1][x - 1], ids[y][x], ids[y][x - 1]), 0.09,
                          0.1);
        }
    }
}

static void test_lattice_lands(void)
{
    for (int size = 2; size <= 8; size *= 2) {
        land_lattice(size, 20);
        land_lattice(size, 100);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tunnelling/cage", test_cage);
    g_test_add_func("/tunnelling/bullets", test_bullets);
    g_test_add_func("/tunnelling/wedge", test_wedge);
    g_test_add_func("/tunnelling/near-miss", test_near_miss);
    g_test_add_func("/tunnelling/swung-bat", test_swung_bat);
    g_test_add_func("/crossing/ragdolls", test_limbs_never_cross);
    g_test_add_func("/landing/triangle", test_triangle_lands);
    g_test_add_func("/landing/lattice", test_lattice_lands);
    return g_test_run();
}
