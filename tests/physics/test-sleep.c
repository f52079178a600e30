/* Only what is at rest sleeps, and what is at rest does. */
#include "props.h"

#define SHARE 0.02

static void faint_fall(Rig *rig)
{
    Thing *thing = rig_thing(rig, (ThingDef){rig->first, .size = 0.2});

    rig->gravity = spread(rig, 1e-4, 0.1);
    rig_run(rig, 10);
    expect_share(rig, "the fall", -thing->now.at.y, rig->gravity * 50, SHARE);
}

/* It lingers at each end of its swing. */
static void faint_swing(Rig *rig)
{
    double angle = uniform(rig, 2, 8) * DJ_DEGREE;
    Thing *bob =
        add_chain(rig, rig->first, dj_vec(0, 0), dj_vec_turn(dj_vec(0, -1), angle), 1, 1, false);
    double arm = dj_vec_length(bob->start.at);

    rig->gravity = spread(rig, 0.005, 0.5);

    double period = 2 * DJ_PI * sqrt((bob->inertia + arm * arm) / (rig->gravity * arm));

    for (int half = 1; half <= 2; half++) {
        rig_run(rig, period / 2);
        expect_share(rig, "x at the end of a swing", bob->now.at.x,
                     half == 1 ? -bob->start.at.x : bob->start.at.x, SHARE);
    }
}

static void nearly_balanced_pulley(Rig *rig)
{
    double mass = spread(rig, 0.5, 100);
    double excess = spread(rig, 1e-4, 1e-3);
    Thing *light = rig_thing(rig, (ThingDef){rig->first, {-1, -3}, .size = 0.2, .mass = mass});
    Thing *heavy =
        rig_thing(rig, (ThingDef){rig->first, {1, -3}, .size = 0.2, .mass = mass * (1 + excess)});
    const char *left = rig_anchor(rig, dj_vec(-1, 0));
    const char *right = rig_anchor(rig, dj_vec(1, 0));

    rig_join(rig, "pulley", DJ_ON(light->points[0], left, right, heavy->points[0]), NULL);
    rig_run(rig, 20);
    expect_share(rig, "the fall", -3 - heavy->now.at.y, G * excess / (2 + excess) * 200, SHARE);
}

/* A lean grows as cosh(t sqrt(m g d / I)). */
static void nearly_upright(Rig *rig)
{
    double lean = spread(rig, 2e-5, 1e-3);
    DjVec pole = dj_vec_turn(dj_vec(0, uniform(rig, 1, 4)), -lean);
    Thing *top = add_chain(rig, rig->first, dj_vec(0, 0), pole, 1, 1, false);
    double arm = dj_vec_length(top->start.at);

    rig->gravity = spread(rig, 0.1, G);

    double rate = sqrt(rig->gravity * arm / (top->inertia + arm * arm));

    rig_run(rig, acosh(0.1 / lean) / rate);
    expect_share(rig, "the lean", atan2(top->now.at.x, top->now.at.y),
                 lean * cosh(rate * rig_time(rig)), 0.05);
}

/* A disc rolls down it, and anything smooth slides. */
static void faint_slope(Rig *rig)
{
    double slope = spread(rig, 1e-4, 2e-3);
    bool rolls = rig->first == DISC;

    rig_place(rig, dj_vec(0, 0), -slope);
    rig_floor(rig, 0.5);

    Thing *thing = rig_thing(rig, (ThingDef){rig->first, {0, 0.3}, .size = 0.3, .friction = rolls});

    rig_run(rig, 15);
    expect_share(rig, "the distance", thing->now.at.x, (rolls ? 2.0 / 3 : 1) * G * slope * 225 / 2,
                 SHARE);
}

static void drifts(Rig *rig)
{
    rig_float(rig);

    double speed = spread(rig, 5e-4, 5e-3);
    Thing *thing = rig_thing(rig, (ThingDef){rig->first, .velocity = {speed, 0}, .size = 0.2});

    rig_run(rig, 10);
    expect_share(rig, "the distance", thing->now.at.x, 10 * speed, SHARE);
}

/* Its centre stays where it is. */
static void spins(Rig *rig)
{
    double spin = spread(rig, 2e-3, 1);
    Thing *wheel =
        rig_thing(rig, (ThingDef){rig->first, .spin = spin, .size = 0.5, .nailed = true});

    rig_run(rig, 10);
    expect_share(rig, "the angle", wheel->now.angle, 10 * spin, SHARE);
}

static void slow_motor(Rig *rig)
{
    double speed = spread(rig, 1e-4, 1e-2);
    Thing *wheel = rig_thing(rig, (ThingDef){rig->first, .size = 0.3, .nailed = true});

    rig_motor(rig, DJ_ON(wheel->points[0], rig_anchor(rig, dj_vec(1, 1)), wheel->points[1]), speed,
              500);
    rig_run(rig, 10);
    expect_share(rig, "the angle", wheel->now.angle, 10 * speed, SHARE);
}

/* A dashpot lets its load down at a steady m g / c. */
static void sinks(Rig *rig)
{
    double speed = spread(rig, 5e-4, 1e-2);
    Thing *load = rig_thing(rig, (ThingDef){rig->first, {0, -1}, .size = 0.2, .mass = 2});

    rig_join(rig, "rod", DJ_ON(rig_anchor(rig, dj_vec(0, 0)), load->points[0]),
             "stiffness='0' damping='%.17g'", 2 * G / speed);
    rig_run(rig, 10);
    expect_share(rig, "the fall", -1 - load->now.at.y, 10 * speed, SHARE);
}

/* Its swing is far less than a sleeper may drift, but nothing damps it. */
static void rings(Rig *rig)
{
    double stiffness = spread(rig, 4e4, 4e5);
    Thing *load = rig_thing(rig, (ThingDef){rig->first, {0, -1}, .size = 0.2, .mass = 1});
    double lowest = 0;

    rig_join(rig, "rod", DJ_ON(rig_anchor(rig, dj_vec(0, 0)), load->points[0]),
             "stiffness='%.17g' damping='0'", stiffness);
    rig_run(rig, 3);
    expect_that(rig, "it is awake", !rig_sleeps(rig));
    while (rig_until(rig, 9))
        lowest = fmax(lowest, -1 - load->now.at.y);
    expect_share(rig, "the greatest stretch", lowest, 2 * G / stiffness, SHARE);
}

/* ---- At rest ---- */

static void rests(Rig *rig)
{
    double slope = rig->first == DISC ? 0 : uniform(rig, 0, 0.4);

    rig->gravity = rig->seed % 3 ? G : spread(rig, 0.1, 50);
    rig_place(rig, any_vector(rig, 100), -slope);
    rig_floor(rig, 0.5);
    rig_thing(
        rig,
        (ThingDef){
            rig->first, {0, 0.3}, .size = 0.3, .mass = spread(rig, 0.01, 1000), .friction = 0.5});
    rig_run(rig, 3);
    expect_that(rig, "it sleeps", rig_sleeps(rig));
}

/* Discs are left out, since nothing stops one that rolls or rocks. */
static void heap(Rig *rig)
{
    add_room(rig, 1.5, 0.5);
    scatter(rig, 1.5, 16, rig->first,
            (ThingDef){.velocity = {1, 0}, .size = 0.2, .mass = 5, .friction = 0.5, .bounce = 0.2});
    rig_run(rig, 10);
    expect_that(rig, "it sleeps", rig_sleeps(rig));
}

static void hanging_chain(Rig *rig)
{
    int links = pick(rig, 1, 10);

    rig->physics = "drag='3'";
    add_chain(rig, rig->first, dj_vec(0, 0), dj_vec_turn(dj_vec(0, -0.2), uniform(rig, 0, 0.5)),
              links, 1, true);
    rig_run(rig, 15);
    expect_that(rig, "it sleeps", rig_sleeps(rig));
}

static void parked_car(Rig *rig)
{
    rig_place(rig, dj_vec(0, 0), uniform(rig, 0, 0.2));
    rig_floor(rig, 1);
    add_car(rig, rig->first, spread(rig, 10, 300), 0, 500);
    rig_run(rig, 4);
    expect_that(rig, "it sleeps", rig_sleeps(rig));
}

static void loses_its_shelf(Rig *rig)
{
    int below = (int)rig->seed % 3;
    Thing *top = rig_thing(
        rig, (ThingDef){rig->first, {0, 0.2 + 0.4 * below}, .size = 0.2, .friction = 0.5});

    for (int i = 0; i < below; i++)
        rig_thing(rig, (ThingDef){BOX, {0, 0.2 + 0.4 * i}, .size = 0.2, .friction = 0.5});
    rig_release(rig, rig_wall(rig, dj_vec(-1, 0), dj_vec(1, 0), 0.5), 3);
    rig_run(rig, 2.5);
    expect_that(rig, "it sleeps", rig_sleeps(rig));
    rig_run(rig, 1.25);
    expect_near(rig, "the speed of falling", -top->now.velocity.y, G, 1.5 * G * DJ_FRAME_TIME);
}

/* However slowly the other comes, the two go on together. */
static void nudged(Rig *rig)
{
    rig_float(rig);

    double speed = spread(rig, 5e-3, 5);
    Thing *sleeper = rig_thing(rig, (ThingDef){rig->second, .size = 0.3, .mass = 3});

    rig_thing(rig,
              (ThingDef){rig->first, {-0.5 - 3 * speed, 0}, {speed, 0}, .size = 0.2, .mass = 1});
    rig_run(rig, 4);
    expect_share(rig, "the speed", sleeper->now.velocity.x, speed / 4, SHARE);
}

int main(int argc, char **argv)
{
    unsigned links = 1 << PARTICLE | 1 << BOX;
    unsigned wheels = 1 << WHEEL | 1 << DISC;

    laws_init(&argc, &argv);
    law_add_kinds(faint_fall, 6, "/awake/faint-fall", SOLIDS);
    law_add_kinds(faint_swing, 6, "/awake/faint-swing", links);
    law_add_kinds(nearly_balanced_pulley, 6, "/awake/pulley", ROUND);
    law_add_kinds(nearly_upright, 8, "/awake/nearly-upright", links);
    law_add_kinds(faint_slope, 6, "/awake/faint-slope", SOLIDS);
    law_add_kinds(drifts, 6, "/awake/drifts", SOLIDS);
    law_add_kinds(spins, 6, "/awake/spins", wheels);
    law_add_kinds(slow_motor, 4, "/awake/slow-motor", wheels);
    law_add_kinds(sinks, 6, "/awake/sinks", ROUND);
    law_add_kinds(rings, 6, "/awake/rings", ROUND);
    law_add_kinds(rests, 9, "/asleep/rests", SOLIDS);
    law_add(heap, 4, 1 << PARTICLE, 0, "/asleep/heap/particle");
    law_add(heap, 4, 1 << CRATE, 0, "/asleep/heap/crate");
    law_add(heap, 4, 1 << BOX, 0, "/asleep/heap/box");
    law_add(heap, 4, SQUARE | 1 << PARTICLE, 0, "/asleep/heap/mixed");
    law_add_kinds(hanging_chain, 4, "/asleep/chain", links);
    law_add_kinds(parked_car, 4, "/asleep/parked-car", wheels);
    law_add_kinds(loses_its_shelf, 3, "/wakes/loses-its-shelf", SOLIDS);
    law_add_pairs(nudged, 4, "/wakes/nudged", SOLIDS, SQUARE);
    return g_test_run();
}
