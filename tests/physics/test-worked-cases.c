/* One small level for each law, with its answer worked out by theory. Seed 2 is its mirror image.
 */
#include "props.h"

#define CRATE_SIZE 0.34

static Thing *add_crate(Rig *rig, double height, double bounce)
{
    return rig_thing(rig, (ThingDef){CRATE,
                                     {0, height + CRATE_SIZE},
                                     .size = CRATE_SIZE,
                                     .friction = 0.5,
                                     .bounce = bounce});
}

static void ball_on_crate(Rig *rig)
{
    rig_floor(rig, 0.5);
    add_crate(rig, 0, 0);

    Thing *ball = rig_thing(
        rig, (ThingDef){PARTICLE, {0, 2.78}, .size = 0.1, .friction = 0.5, .bounce = 0.8});

    expect_near(rig, "the rebound", rebound_of(rig, ball, 0.78), 0.8, 0.015);
}

static void cradle(Rig *rig)
{
    static const double places[] = {-0.1, 0.101, 0.402, 0.603, 0.804};
    Thing *balls[DJ_COUNT(places)];

    rig->gravity = 0;
    for (int i = 0; i < DJ_COUNT(places); i++)
        balls[i] = rig_thing(rig, (ThingDef){PARTICLE,
                                             {places[i], 0},
                                             {i < 2 ? 2 : 0, 0},
                                             .size = 0.1,
                                             .friction = 0.5,
                                             .bounce = 1});
    rig_run(rig, 0.5);
    for (int i = 0; i < DJ_COUNT(places); i++)
        expect_near(rig, "a ball's speed", balls[i]->now.velocity.x, i < 3 ? 0 : 2, 0.02);
}

static Thing *drop_crate(Rig *rig)
{
    const char *left = rig_anchor(rig, dj_vec(-rig->hand, 0));
    const char *right = rig_anchor(rig, dj_vec(rig->hand, 0));

    rig_join(rig, "wall", DJ_ON(left, right), "endless='true' bounce='0.8'");
    return add_crate(rig, 1.5, 0);
}

static void far_wheels(Rig *rig)
{
    g_autoptr(Rig) alone = rig_new(rig->seed);
    Thing *crate = drop_crate(rig);
    double highest = 0;

    drop_crate(alone);
    rig_wall(rig, dj_vec(290, 10), dj_vec(500, 10), 0.5);
    for (int i = 0; i < 8; i++)
        rig_thing(rig, (ThingDef){WHEEL,
                                  {300 + 2 * i, 10.54},
                                  {5, 0},
                                  .angle = 0.07 * i,
                                  .spin = -10,
                                  .size = 0.54,
                                  .mass = 6.5,
                                  .friction = 1});
    expect_same_bits(rig, 0, alone, 0.8);
    while (rig_until(rig, 1.3))
        highest = fmax(highest, crate->now.at.y - CRATE_SIZE);
    expect_near(rig, "the rebound against the drop", highest / 1.5, 0.64, 0.015);
}

static void groove(Rig *rig)
{
    for (int side = -1; side <= 1; side += 2)
        rig_wall(rig, dj_vec(0, 0), dj_vec(1.5 * side, 1.5 * sqrt(3)), 0.5);

    Thing *ball = rig_thing(rig, (ThingDef){PARTICLE, {0, 1.1}, .bounce = 0.8});
    double highest = 0;

    while (rig_until(rig, 4))
        highest = fmax(highest, ball->now.at.y);
    expect_below(rig, "the greatest height", highest, 1.1);
}

/* Each wheel needs 144 of its 500 N m. */
static void braked_car(Rig *rig)
{
    rig_place(rig, dj_vec(0, 0), 10 * DJ_DEGREE);
    rig_floor(rig, 1);

    Thing *seat = add_car(rig, WHEEL, 300, 0, 500);

    rig_run(rig, 6);
    expect_below(rig, "the distance moved", dj_vec_distance(seat->now.at, seat->start.at), 0.05);
}

static void bungee(Rig *rig)
{
    const char *end = rig_anchor(rig, dj_vec(0, 0));
    double stretch = 0;

    rig->physics = "drag='3'";
    for (int i = 1; i <= 10; i++) {
        double mass = i < 10 ? 0.05 : 20;
        Thing *knot =
            rig_thing(rig, (ThingDef){PARTICLE, {0, -0.3 * i}, .mass = mass, .ghost = true});

        rig_join(rig, "rope", DJ_ON(end, knot->id), "stiffness='2000' damping='100'");
        end = knot->id;
        stretch += i * mass * G / 2000;
    }
    rig_run(rig, 10);
    expect_share(rig, "the stretch", -3 - rig_position(rig, end).y, stretch, 0.01);
}

/* Friction holds up to 26.6 degrees. */
static void pallet(Rig *rig)
{
    rig_place(rig, dj_vec(0, 0), -22 * DJ_DEGREE);
    rig_floor(rig, 0.5);
    rig_thing(rig, (ThingDef){CRATE, {0, 0.2}, .size = 0.2, .width = 1.54, .friction = 0.5});

    Thing *load = rig_thing(
        rig, (ThingDef){CRATE, {0, 0.6}, .size = 0.2, .width = 1.04, .mass = 100, .friction = 0.5});

    rig_run(rig, 1);

    DjVec settled = load->now.at;

    rig_run(rig, 9);
    expect_below(rig, "the creep", dj_vec_distance(load->now.at, settled), 5e-3);
}

static void heavy_on_crate(Rig *rig)
{
    rig_floor(rig, 0.5);
    add_crate(rig, 0, 0);

    Thing *weight =
        rig_thing(rig, (ThingDef){PARTICLE, {0, 1.98}, .size = 0.3, .mass = 400, .friction = 0.5});

    expect_below(rig, "the rebound", rebound_of(rig, weight, 0.98), 0.1);
}

static void short_chain(Rig *rig)
{
    const char *previous = rig_anchor(rig, dj_vec(0, 0));

    for (int i = 1; i <= 15; i++) {
        const char *next =
            i < 15 ? rig_point(rig, dj_vec(i, 0), NULL) : rig_anchor(rig, dj_vec(i, 0));

        rig_join(rig, "rod", DJ_ON(previous, next), "length='0.99'");
        previous = next;
    }
    expect_below(rig, "the greatest speed", greatest_speed(rig, 3), 5);
}

/* The 20 particles' centre can fall 2.1 m. */
static void long_chain(Rig *rig)
{
    add_chain(rig, PARTICLE, dj_vec(0, 0), dj_vec(0.2, 0), 20, 1, true);
    expect_below(rig, "the gain against the fall", greatest_gain(rig, 120) / (20 * G * 2.1), 0.02);
}

static void pulley(Rig *rig)
{
    Thing *light = rig_thing(rig, (ThingDef){PARTICLE, {-1, -2}, .mass = 10});
    const char *left = rig_anchor(rig, dj_vec(-1, 0));
    const char *right = rig_anchor(rig, dj_vec(1, 0));
    Thing *heavy = rig_thing(rig, (ThingDef){PARTICLE, {1, -2}, .mass = 10.001});

    rig_join(rig, "pulley", DJ_ON(light->id, left, right, heavy->id), NULL);
    rig_run(rig, 30);
    expect_near(rig, "the fall", -2 - heavy->now.at.y, G * 0.001 / 20.001 * 30 * 30 / 2, 0.005);
}

static void faint_gravity(Rig *rig)
{
    Thing *bob = add_chain(rig, PARTICLE, dj_vec(0, 0), dj_vec_turn(dj_vec(0, -1), 5 * DJ_DEGREE),
                           1, 1, false);

    rig->gravity = 0.01;
    rig_run(rig, 31.4);
    expect_near(rig, "x after half a period", bob->now.at.x, -bob->start.at.x, 1e-3);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        Law *law;
    } cases[] = {
        {"ball-on-crate", ball_on_crate},
        {"cradle", cradle},
        {"far-wheels", far_wheels},
        {"groove", groove},
        {"braked-car", braked_car},
        {"bungee", bungee},
        {"pallet", pallet},
        {"heavy-on-crate", heavy_on_crate},
        {"short-chain", short_chain},
        {"long-chain", long_chain},
        {"pulley", pulley},
        {"faint-gravity", faint_gravity},
    };

    laws_init(&argc, &argv);
    for (int i = 0; i < DJ_COUNT(cases); i++)
        law_add(cases[i].law, 2, 0, 0, "/case/%s", cases[i].name);
    return g_test_run();
}
