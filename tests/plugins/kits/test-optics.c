/* Sparks against the laws of optics. */
#include "optics-support.h"

static GArray *sparks_after(const DjLevel *level, double seconds)
{
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, seconds);
    return test_sparks(world);
}

/* Fires at the origin from a metre away, and gives the first spark, half a metre on. */
static Spark fire_at_origin(const DjLevel *scene, DjVec direction)
{
    g_autoptr(DjLevel) level = dj_level_copy(scene);

    test_add_line(level, "emitter", dj_vec_scale(direction, -1), dj_vec(0, 0), "width=0;speed=3");
    g_autoptr(GArray) sparks = sparks_after(level, 0.5);
    return g_array_index(sparks, Spark, 0);
}

/* The line y = x^2 / 4f, to x = 1.5 each way. Each reflected path must pass through (0, f). */
static void check_parabola(double f, int n_knots)
{
    g_autoptr(DjLevel) level = test_dark_room();
    g_autofree DjVec *knots = g_new(DjVec, n_knots);
    double worst = 0;
    int reflected = 0;

    for (int i = 0; i < n_knots; i++) {
        double x = 3.0 * i / (n_knots - 1) - 1.5;
        knots[i] = dj_vec(x, x * x / (4 * f));
    }
    test_add_on(level, "optic", knots, n_knots, PEG, "");
    test_add_line(level, "emitter", dj_vec(0, 1), dj_vec(0, 0), "width=2.99;rate=6000");

    g_autoptr(GArray) sparks = sparks_after(level, 0.45);
    test_foreach_spark(sparks, spark)
    {
        DjVec to_focus = dj_vec_sub(dj_vec(0, f), spark->at);
        if (spark->velocity.y < -3.999)
            continue;
        worst = fmax(worst, fabs(dj_vec_cross(dj_vec_unit(spark->velocity), to_focus)));
        reflected++;
    }
    g_test_message("f = %g m, %d knots: the worst miss is %.4f%%", f, n_knots, 100 * worst / f);
    g_assert_cmpint(reflected, >, 1000);
    g_assert_cmpfloat(worst, <, 0.001 * f);
}

static void test_parabola(void)
{
    check_parabola(2, 13);
    check_parabola(1, 21);
    check_parabola(5, 9);
}

/* Glass below the x axis. */
static DjLevel *glass_floor(const char *presets)
{
    DjLevel *level = test_dark_room();

    test_add_line(level, "optic", dj_vec(-5, 0), dj_vec(5, 0), presets);
    return level;
}

static void test_snell(void)
{
    g_autoptr(DjLevel) level = glass_floor("acts-as=lens;index=1.33");

    for (int degrees = 0; degrees < 90; degrees += 4) {
        double angle = degrees * DJ_DEGREE;
        Spark spark = fire_at_origin(level, dj_vec(sin(angle), -cos(angle)));
        assert_near(atan2(spark.velocity.x, -spark.velocity.y), asin(sin(angle) / 1.33), 1e-12);
        assert_near(dj_vec_length(spark.velocity), 3, 1e-12);
    }
}

static void test_critical_angle(void)
{
    g_autoptr(DjLevel) level = glass_floor("acts-as=lens");
    double under = asin(1 / 1.5) - 1e-6, over = asin(1 / 1.5) + 1e-6;
    Spark out = fire_at_origin(level, dj_vec(sin(under), cos(under)));
    Spark back = fire_at_origin(level, dj_vec(sin(over), cos(over)));

    g_assert_cmpfloat(out.at.y, >, 0);
    assert_near(atan2(out.velocity.x, out.velocity.y), asin(1.5 * sin(under)), 1e-9);
    g_assert_cmpfloat(back.at.y, <, 0);
    assert_near(atan2(back.velocity.x, -back.velocity.y), over, 1e-12);
}

static void add_ring(DjLevel *level, double sense, const char *presets)
{
    DjVec knots[32];

    for (int i = 0; i < DJ_COUNT(knots); i++)
        knots[i] = dj_vec_turn(dj_vec(1, 0), sense * 2 * DJ_PI * i / DJ_COUNT(knots));
    test_add_on(level, "optic", knots, DJ_COUNT(knots), PEG, presets);
}

/* A ball turns a ray by 2 (i - r), whichever way round it was drawn. */
static void test_ball_lens(void)
{
    for (int sense = -1; sense <= 1; sense += 2) {
        g_autoptr(DjLevel) level = test_dark_room();
        add_ring(level, sense, "acts-as=lens");
        test_add_line(level, "emitter", dj_vec(-2, 0.6), dj_vec(0, 0.6), "width=0");
        g_autoptr(GArray) sparks = sparks_after(level, 1);
        DjVec velocity = g_array_index(sparks, Spark, 0).velocity;
        assert_near(atan2(-velocity.y, velocity.x), 2 * (asin(0.6) - asin(0.4)), 2e-4);
    }
}

static void test_both(void)
{
    g_autoptr(DjLevel) level = glass_floor("acts-as=both;reflectance=0.25");
    int reflected = 0, refracted = 0;

    test_add_line(level, "emitter", dj_vec(-0.3, 0.4), dj_vec(0, 0), "rate=4000");
    g_autoptr(GArray) sparks = sparks_after(level, 1);
    test_foreach_spark(sparks, spark)
    {
        reflected += fabs(spark->velocity.y - 4 * 0.8) < 1e-9;
        refracted += fabs(spark->velocity.x - 4 * 0.6 / 1.5) < 1e-9;
    }
    g_assert_cmpint(reflected + refracted, >, 3400);
    assert_near((double)reflected / (reflected + refracted), 0.25, 0.025);
}

static void assert_all_kept(DjWorld *world, int least, double radius)
{
    g_autoptr(GArray) sparks = test_sparks(world);

    g_assert_cmpint(sparks->len, >=, least);
    test_foreach_spark(sparks, spark) g_assert_cmpfloat(dj_vec_length(spark->at), <=, radius);
}

/* Beams aimed exactly at knots, and a fast fan that makes a million strikes. */
static void test_ring_holds(void)
{
    g_autoptr(DjLevel) level = test_dark_room();

    add_ring(level, 1, "");
    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(1, 0), "width=0;speed=6");
    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(0, 1), "width=0;speed=60");
    test_add_line(level, "emitter", dj_vec(0.9, 0), dj_vec(1, 0),
                  "width=0;spread=360;speed=200;rate=600");
    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 4);
    assert_all_kept(world, 4 * 720, 1.0001);
}

static const DjVec corners[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* Four mirrors that share their corners, with beams into each corner and a lens along a side. */
static void test_corners_hold(void)
{
    g_autoptr(DjLevel) level = test_dark_room();

    test_add_line(level, "optic", corners[1], corners[0], "acts-as=lens");
    for (int i = 0; i < 4; i++) {
        test_add_line(level, "optic", corners[i], corners[(i + 1) % 4], "");
        test_add_line(level, "emitter", dj_vec(0, 0), corners[i], "width=0;speed=30");
        test_add_line(level, "emitter", dj_vec(0, 0), corners[i], "width=1e-7;speed=7");
    }
    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 4);
    assert_all_kept(world, 8 * 240, G_SQRT2);
}

/* A box that a motor spins, whose walls move faster than the sparks start. */
static void test_spinning_box_holds(void)
{
    g_autoptr(DjLevel) level = test_dark_room();
    const char *hub = dj_level_add_particle(level, dj_vec(0, 0), PEG);
    const char *post = dj_level_add_particle(level, dj_vec(3, 0), PEG);
    const char *ends[4];

    for (int i = 0; i < 4; i++)
        ends[i] = dj_level_add_particle(level, corners[i], "solid=false");
    for (int i = 0; i < 4; i++) {
        dj_level_add_part(level, "rod", DJ_ON(hub, ends[i]), NULL);
        dj_level_add_part(level, "rod", DJ_ON(ends[i], ends[(i + 1) % 4]), NULL);
        dj_level_add_part(level, "optic", DJ_ON(ends[i], ends[(i + 1) % 4]), NULL);
    }
    dj_level_add_part(level, "motor", DJ_ON(hub, post, ends[0]), "speed=360");
    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(1, 0), "spread=360;speed=2;rate=600");

    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 4);
    g_assert_cmpfloat(dj_vec_length(dj_actor_velocity(test_actor(world, ends[0]), 0)), >, 8);
    assert_all_kept(world, 2400, G_SQRT2 + 1e-3);
}

/* As a ball from a bat: v becomes 2 w - v. */
static void test_moving_mirror(void)
{
    g_autoptr(DjLevel) level = test_dark_room();

    test_add_on(level, "optic", (DjVec[]){{0.5, -1}, {0.5, 1}}, 2, "solid=false;velocity=-1 0", "");
    assert_near(fire_at_origin(level, dj_vec(1, 0)).velocity.x, -5, 1e-3);
}

static void test_walls_absorb(void)
{
    g_autoptr(DjLevel) level = test_dark_room();

    test_add_line(level, "wall", dj_vec(1, 50), dj_vec(1, 51), "endless=true");
    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(1, 0), "");
    g_autoptr(DjWorld) world = test_world_of(level);
    test_run(world, 2);
    assert_all_kept(world, 14, 1.02);
}

/* At a steady rate of turn, a spark is back after one period, having kept its speed. */
static void test_eddy(void)
{
    g_autoptr(DjLevel) level = test_dark_room();
    double radius = 4 / DJ_PI;

    test_add_on(level, "field", &(DjVec){0, 0}, 1, PEG, "radius=5;turn=180");
    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(1, 0), "width=0");
    g_autoptr(GArray) sparks = sparks_after(level, 2 + DJ_FRAME_TIME);
    const Spark *first = &g_array_index(sparks, Spark, 0);
    assert_near(dj_vec_length(first->at), 0, 1e-9);
    assert_near(dj_vec_length(first->velocity), 4, 1e-9);
    assert_near(dj_vec_distance(first[60].at, first->at), 2 * radius, 1e-3);
    g_assert_cmpfloat(first[60].at.y, >, 0);
}

/* On a spiral of constant pitch, the radius shrinks at the speed times the pitch's sine. */
static void test_whirlpool(void)
{
    g_autoptr(DjLevel) level = test_dark_room();

    test_add_on(level, "field", &(DjVec){0, 0}, 1, PEG,
                "form=whirlpool;radius=9;turn=-7200;inflow=30");
    test_add_line(level, "emitter", dj_vec(8, 0), dj_vec(8, -1), "width=0;speed=2");
    g_autoptr(GArray) sparks = sparks_after(level, 3 + DJ_FRAME_TIME);
    const Spark *first = &g_array_index(sparks, Spark, 0);
    assert_near(dj_vec_length(first->at), 8 - 3 * 2 * 0.5, 0.02);
    g_assert_cmpfloat(dj_vec_cross(first->at, first->velocity), <, 0);
}

static void test_ink(void)
{
    g_autoptr(DjLevel) level = test_dark_room();

    add_ring(level, 1, "");
    const char *straight = test_add_line(level, "optic", dj_vec(0, 0), dj_vec(3, 4), "");
    g_autoptr(DjWorld) world = test_world_of(level);
    const DjPartType *type = dj_registry_find_type(test_registry(), "optic");
    assert_near(type->cost(dj_actor_first(dj_world_actor(world, 0), "optic")), 2 * DJ_PI, 1e-4);
    assert_near(type->cost(test_actor(world, straight)), 5, 1e-12);
}

static void test_a_lost_mirror_reflects_nothing(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<physics gravity='0 0'/><view bounds-from='-9 -2' bounds-to='9 2'/>"
        "<particle id='a' at='1 -1' fixed='true'/><particle id='b' at='1 1.99' velocity='0 5'/>"
        "<particle id='c' at='0 0' fixed='true'/><particle id='d' at='0.5 0' fixed='true'/>"
        "<optic id='mirror' on='a b'/><emitter id='lamp' on='c d'/>");

    test_run(world, 1);
    g_assert_true(dj_actor_is_out_of_bounds(test_actor(world, "mirror")));
    g_autoptr(GArray) sparks = test_sparks(world);
    g_assert_cmpuint(sparks->len, ==, 60);
    test_foreach_spark(sparks, spark) assert_near(spark->velocity.x, 4, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/optics/parabola", test_parabola);
    g_test_add_func("/optics/snell", test_snell);
    g_test_add_func("/optics/critical-angle", test_critical_angle);
    g_test_add_func("/optics/ball-lens", test_ball_lens);
    g_test_add_func("/optics/both", test_both);
    g_test_add_func("/optics/ring-holds", test_ring_holds);
    g_test_add_func("/optics/corners-hold", test_corners_hold);
    g_test_add_func("/optics/spinning-box-holds", test_spinning_box_holds);
    g_test_add_func("/optics/moving-mirror", test_moving_mirror);
    g_test_add_func("/optics/walls-absorb", test_walls_absorb);
    g_test_add_func("/optics/eddy", test_eddy);
    g_test_add_func("/optics/whirlpool", test_whirlpool);
    g_test_add_func("/optics/ink", test_ink);
    g_test_add_func("/optics/lost-mirror", test_a_lost_mirror_reflects_nothing);
    return g_test_run();
}
