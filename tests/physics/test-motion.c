/* Falling, springs, pendulums and free bodies, against their closed forms. */
#include <dejeweled/trig.h>

#include "measuring.h"

#define ONE_HERTZ (4 * DJ_PI * DJ_PI) /* N/m, on 1 kg. */

static void test_free_fall(void)
{
    g_autoptr(DjWorld) world = test_world("<particle id='p' at='0 0' velocity='3 4'/>");

    test_run(world, 2);
    assert_within(test_position(world, "p").x, 6, 1e-5);
    assert_within(test_position(world, "p").y, 8 - 2 * G, 1e-3);
    assert_within(test_velocity(world, "p").y, 4 - 2 * G, 1e-4);
}

static void test_drag(void)
{
    g_autoptr(DjWorld) world =
        test_world("<physics drag='2'/><particle id='p' at='0 0' velocity='3 0'/>");

    test_run(world, 1);
    assert_within(test_velocity(world, "p").x, 3 * exp(-2), 1e-3);
    test_run(world, 6);
    assert_within(test_velocity(world, "p").y, -G / 2, 1e-3);
}

static void test_faint_drag(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<physics gravity='0 0' drag='0.0001'/><particle id='p' at='0 0' velocity='3 0'/>");

    test_run(world, 60);
    assert_within(log(3 / test_velocity(world, "p").x), 0.006, 0.05);
}

/* It starts 0.2 m long. */
static DjWorld *spring_world(int substeps, double damping)
{
    return test_world("<physics gravity='0 0' substeps='%d'/>"
                      "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='1.2 0'/>"
                      "<rod id='s' on='a b' length='1' stiffness='%.9g' damping='%g'/>",
                      substeps, ONE_HERTZ, damping);
}

static double spring_energy(DjWorld *world)
{
    return totals_of(world).kinetic + ONE_HERTZ * pow(test_position(world, "b").x - 1, 2) / 2;
}

static void test_spring_period_and_energy(const void *substeps)
{
    g_autoptr(DjWorld) world = spring_world(GPOINTER_TO_INT(substeps), 0);
    double energy = spring_energy(world);
    double before = 0.2;
    double last_crossing = 0;
    int crossings = 0;

    for (int frame = 1; frame <= 60 * DJ_FRAME_RATE; frame++) {
        run_frame(world);

        double now = test_position(world, "b").x - 1;

        if (before > 0 && now <= 0) {
            last_crossing = (frame + now / (before - now)) * DJ_FRAME_TIME;
            crossings++;
        }
        before = now;
        assert_within(spring_energy(world), energy, 0.02);
    }
    assert_within(last_crossing / (crossings - 0.75), 1, 0.005);
}

/* After whole periods, the energy has fallen by exp(-c t / m). */
static void test_spring_damping(const void *substeps)
{
    g_autoptr(DjWorld) world = spring_world(GPOINTER_TO_INT(substeps), 0.4);
    double energy = spring_energy(world);

    test_run(world, 5);
    assert_within(log(energy / spring_energy(world)) / 5, 0.4, 0.02);
}

/* Twenty springs in a row. Each stretches by the weight below it, however it is damped. */
static void test_sag_ignores_damping(void)
{
    for (int damping = 300; damping <= 3000; damping *= 10) {
        g_autoptr(DjLevel) level = test_level("<particle id='top' at='0 0' fixed='true'/>");
        const char *last = "top";

        for (int i = 1; i <= 20; i++) {
            const char *next =
                dj_level_add_particle(level, dj_vec(0, -0.2 * i), "mass=%d", i < 20 ? 1 : 10);

            dj_level_add_part(level, "rod", DJ_ON(last, next), "stiffness=10000;damping=%d",
                              damping);
            last = next;
        }

        g_autoptr(DjWorld) world = test_world_of(level);

        test_run(world, 15);
        assert_within(-4 - test_position(world, last).y, (20 * 10 + 190) * G / 10000, 0.01);
    }
}

/* A damper alone lets a load down at the speed where it bears the weight. */
static void test_dashpot(void)
{
    for (int damping = 10; damping <= 100000; damping *= 10) {
        g_autoptr(DjWorld) world =
            test_world("<physics sleep='false'/><particle id='a' at='0 0' fixed='true'/><particle "
                       "id='b' at='0 -1'/>"
                       "<rod id='dashpot' on='a b' stiffness='0' damping='%d'/>",
                       damping);

        test_run(world, 1);
        assert_within(test_velocity(world, "b").y, -G / damping, 0.01);
    }
}

static void test_pendulum(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='top' at='0 1' fixed='true'/>"
                   "<particle id='bob' at='1 1'/><rod id='arm' on='top bob'/>");

    for (int frame = 0; frame < 60 * DJ_FRAME_RATE; frame++) {
        run_frame(world);

        Totals totals = totals_of(world);

        assert_within(totals.kinetic + totals.potential, G, 1e-3);
    }
}

static void assert_momenta_kept(DjWorld *world)
{
    Totals before = totals_of(world);

    test_run(world, 20);

    Totals after = totals_of(world);

    assert_near(dj_vec_distance(after.momentum, before.momentum), 0,
                1e-4 * dj_vec_length(before.momentum));
    assert_within(after.angular_momentum, before.angular_momentum, 1e-3);
}

static void test_free_linkage(const void *mass)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS "<particle id='a' at='0 0' velocity='0.3 -2' mass='%s'/><particle id='b' at='1 "
                   "0' velocity='0 3'/>"
                   "<particle id='c' at='1 1' velocity='-2 1' mass='2'/><particle id='d' at='2 "
                   "1.5' solid='false'/>"
                   "<particle id='e' at='0.5 0' solid='false'/><particle id='f' at='0.5 -1' "
                   "velocity='1 0' solid='false'/>"
                   "<rod id='ab' on='a b'/><rod id='bc' on='b c'/><rod id='cd' on='c d' "
                   "stiffness='300' damping='1'/>"
                   "<door id='knee' on='b a c'/><pin id='pin' on='e a b'/><rod id='ef' on='e f'/>",
        (const char *)mass);

    assert_momenta_kept(world);
}

static void test_glancing_collision(void)
{
    g_autoptr(DjWorld) world = test_world(
        WEIGHTLESS
        "<particle id='ball' at='-1 0.3' velocity='4 0' mass='3' friction='0' bounce='1'/>"
        "<particle id='a' at='0 -0.5'/><particle id='b' at='0.1 0.5'/><rod id='bat' on='a b' "
        "solid='true'/>");

    assert_momenta_kept(world);
    g_assert_cmpfloat(test_velocity(world, "ball").x, <, 3);
}

/* A hub with many spokes is where a one-way sweep would gain energy. */
static void test_wheel_spins_on(const void *presets)
{
    for (int spokes = 6; spokes <= 48; spokes *= 2) {
        g_autoptr(DjLevel) level =
            test_level(WEIGHTLESS "<particle id='hub' at='0 0' velocity='0.1 0'/>");
        const char *rim[48];

        for (int i = 0; i < spokes; i++) {
            DjVec at = dj_vec_turn(dj_vec(1, 0), 2 * DJ_PI * i / spokes);

            rim[i] = dj_level_add_particle(level, at, "velocity=%g %g", -5 * at.y, 5 * at.x);
        }
        for (int i = 0; i < spokes; i++) {
            dj_level_add_part(level, "rod", DJ_ON("hub", rim[i]), "%s", (const char *)presets);
            dj_level_add_part(level, "rod", DJ_ON(rim[i], rim[(i + 1) % spokes]), "%s",
                              (const char *)presets);
        }

        g_autoptr(DjWorld) world = test_world_of(level);

        test_run(world, 5);
        assert_within(totals_of(world).kinetic, spokes * 12.5, 2e-3);
    }
}

/* A pendulum, a spring and a slide down a slope, drawn about this point. */
static DjWorld *world_about(DjVec origin)
{
    /* The first four are fixed. */
    const DjVec at[] = {{0, 2}, {3, 2}, {5, 2}, {15, -5}, {1, 2}, {3, 0.5}, {5.5, 2}};
    g_autoptr(DjLevel) level = test_level("%s", "");
    const char *ids[DJ_COUNT(at)];

    for (int i = 0; i < DJ_COUNT(at); i++)
        ids[i] = dj_level_add_particle(level, dj_vec_add(origin, at[i]), "fixed=%s",
                                       i < 4 ? "true" : "false");
    dj_level_add_part(level, "rod", DJ_ON(ids[0], ids[4]), NULL);
    dj_level_add_part(level, "rod", DJ_ON(ids[1], ids[5]), "stiffness=50");
    dj_level_add_part(level, "wall", DJ_ON(ids[2], ids[3]), NULL);
    return test_world_of(level);
}

static void test_far_from_origin(void)
{
    const DjVec far = {10000.1, -10000.3};
    g_autoptr(DjWorld) here = world_about(dj_vec(0, 0));
    g_autoptr(DjWorld) there = world_about(far);

    test_run(here, 3);
    test_run(there, 3);
    for (int slot = DJ_FIRST_SLOT; slot < DJ_FIRST_SLOT + 7; slot++) {
        DjVec expected = dj_vec_add(dj_actor_position(dj_world_actor(here, slot), 0), far);

        assert_near(dj_vec_distance(dj_actor_position(dj_world_actor(there, slot), 0), expected), 0,
                    1e-5);
    }
    g_assert_cmpfloat(dj_actor_position(dj_world_actor(here, DJ_FIRST_SLOT + 6), 0).x, >, 8);
}

static void test_non_finite(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='calm' at='0 0'/><particle id='wild' at='5 0'/>");
    g_autoptr(GError) error = NULL;

    test_run(world, 0.1);
    dj_actor_set_velocity(test_actor(world, "wild"), 0, dj_vec(NAN, 0));
    g_assert_false(dj_world_step(world, &error));
    g_assert_error(error, DJ_ERROR, DJ_ERROR_UNSTABLE);
    assert_contains(error->message, "wild");
    assert_contains(error->message, "frame 7");
    g_assert_false(dj_world_step(world, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/motion/free-fall", test_free_fall);
    g_test_add_func("/motion/drag", test_drag);
    g_test_add_func("/motion/faint-drag", test_faint_drag);
    for (int substeps = 8; substeps <= 128; substeps *= 2) {
        g_autofree char *period = g_strdup_printf("/spring/period-and-energy/%d", substeps);
        g_autofree char *damping = g_strdup_printf("/spring/damping/%d", substeps);

        g_test_add_data_func(period, GINT_TO_POINTER(substeps), test_spring_period_and_energy);
        g_test_add_data_func(damping, GINT_TO_POINTER(substeps), test_spring_damping);
    }
    g_test_add_func("/spring/sag-ignores-damping", test_sag_ignores_damping);
    g_test_add_func("/spring/dashpot", test_dashpot);
    g_test_add_func("/motion/pendulum", test_pendulum);
    g_test_add_data_func("/momentum/linkage", "1", test_free_linkage);
    g_test_add_data_func("/momentum/heavy-linkage", "50", test_free_linkage);
    g_test_add_func("/momentum/collision", test_glancing_collision);
    g_test_add_data_func("/wheel/rigid", "damping=0", test_wheel_spins_on);
    g_test_add_data_func("/wheel/stiff-springs", "stiffness=1e9", test_wheel_spins_on);
    g_test_add_func("/motion/far-from-origin", test_far_from_origin);
    g_test_add_func("/motion/non-finite", test_non_finite);
    return g_test_run();
}
