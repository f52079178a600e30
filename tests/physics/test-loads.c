/* Heavy on light stops dead, and what friction can hold does not creep. Even seeds are mirrored. */
#include "props.h"

#define DEAD 0.05  /* A rebound, against the speed of arrival. */
#define CREEP 5e-3 /* Metres in 9 s. */

static void expect_dead_stop(Rig *rig, ThingDef heavy, double top, int contacts)
{
    double low = top + heavy.size;

    heavy.at.y = low + uniform(rig, 0.5, 2);
    heavy.friction = 0.5;

    Thing *weight = rig_thing(rig, heavy);

    expect_below(rig, "the rebound", rebound_of(rig, weight, low), DEAD);
    rig_run(rig, 0.5);
    expect_near(rig, "the height at rest", weight->now.at.y, low, contacts * CONTACT_TOLERANCE);
    expect_below(rig, "the speed at rest", dj_vec_length(weight->now.velocity), 0.01);
}

/* Onto a stack of one to three. */
static void lands_on_stack(Rig *rig)
{
    int count = 1 + (int)rig->seed % 3;
    double size = uniform(rig, 0.25, 0.4);
    double mass = spread(rig, 0.5, 5);

    rig_floor(rig, 0.5);
    for (int i = 0; i < count; i++)
        rig_thing(
            rig,
            (ThingDef){
                rig->second, {0, (2 * i + 1) * size}, .size = size, .mass = mass, .friction = 0.5});
    expect_dead_stop(rig, (ThingDef){rig->first, .size = 0.2, .mass = mass * spread(rig, 10, 1000)},
                     2 * count * size, count + 1);
}

static void lands_on_rollers(Rig *rig)
{
    int count = pick(rig, 2, 4);

    rig_floor(rig, 0.5);
    for (int i = 0; i < count; i++)
        rig_thing(rig, (ThingDef){rig->second,
                                  {1.4 * i / (count - 1) - 0.7, 0.15},
                                  .size = 0.15,
                                  .mass = 1,
                                  .friction = 0.5});
    expect_dead_stop(rig,
                     (ThingDef){rig->first, .size = 0.2, .width = 1, .mass = spread(rig, 10, 1000)},
                     0.3, 2);
}

/* Sideways, with no weight to hold them together: the light one is caught against a wall. */
static void rams(Rig *rig)
{
    rig_float(rig);

    double speed = spread(rig, 1, 20);
    double gap = uniform(rig, 0, 0.05);

    rig_floor(rig, 0.5);
    rig_thing(rig,
              (ThingDef){rig->second, {0, 0.3 + gap}, .size = 0.3, .mass = 2, .friction = 0.5});

    Thing *ram = rig_thing(rig, (ThingDef){rig->first,
                                           {0, 0.9},
                                           {0, -speed},
                                           .size = 0.2,
                                           .mass = spread(rig, 20, 2000),
                                           .friction = 0.5});

    rig_run(rig, 0.25);
    expect_near(rig, "the rebound", ram->now.velocity.y / speed, 0, DEAD);
}

/* A boulder lands on gravel that is millions of times lighter. */
static void crushes_gravel(Rig *rig)
{
    add_room(rig, 3, 0.5);
    scatter(rig, 0.5, 20, 1 << rig->first,
            (ThingDef){.size = 0.008, .mass = 1e-3, .friction = 0.5});

    Thing *boulder = rig_thing(
        rig,
        (ThingDef){
            rig->first, {0, 3.5}, .size = 2.2, .mass = spread(rig, 1e3, 1e4), .friction = 0.5});

    expect_below(rig, "the gain", greatest_gain(rig, 2) / (boulder->mass * G * 1.3), 0.02);
    expect_near(rig, "the boulder's height", boulder->now.at.y, 2.21, 0.01 + CONTACT_TOLERANCE);
}

/* The planks snap taut under it, which must not throw it back up. Odd seeds start with slack. */
static void lands_on_planks(Rig *rig)
{
    int count = pick(rig, 2, 5);
    DjVec link = dj_vec_turn(dj_vec(0.5, 0), rig->seed % 2 ? -uniform(rig, 0.1, 0.4) : 0);
    double mass = spread(rig, 0.5, 5);
    const char *middle = NULL;

    for (int side = -1; side <= 1; side += 2) {
        DjVec step = {side * link.x, link.y};
        Thing *last = add_chain(rig, BOX, dj_vec_scale(step, -count), step, count, mass, false);

        middle = middle ? thing_carry(last, middle) : thing_point(rig, last, dj_vec(0, 0));
    }

    ThingDef def = {rig->first, {uniform(rig, -0.3, 0.3), 1.4}, .size = 0.3, .friction = 0.5};

    def.mass = mass * spread(rig, 10, 1000);
    rig_thing(rig, def);
    expect_below(rig, "the gain in height", greatest_gain(rig, 3) / (def.mass * G), 0.02);
}

/* The tube is too narrow for two abreast, so each is wedged against a side by the one above. */
static void wedged_in_tube(Rig *rig)
{
    double size = uniform(rig, 0.1, 0.3);
    double aside = size * uniform(rig, 0.2, 0.9);
    double rise = 2 * sqrt(size * size - aside * aside);
    double friction = uniform(rig, 0, 0.8);
    int count = pick(rig, 2, 8);

    rig_floor(rig, friction);
    for (int side = -1; side <= 1; side += 2)
        rig_wall(rig, dj_vec(side * (size + aside), 0), dj_vec(side * (size + aside), 9), friction);
    for (int i = 0; i < count; i++)
        rig_thing(rig, (ThingDef){rig->first,
                                  {i % 2 ? aside : -aside, size + i * (rise + 0.02)},
                                  .size = size,
                                  .mass = i < count - 1 ? 1 : spread(rig, 1, 300),
                                  .friction = friction});
    rig_run(rig, 3);
    expect_below(rig, "the greatest speed", greatest_speed(rig, 5), 0.01);
}

static void lands_on_loose_balls(Rig *rig)
{
    add_room(rig, 1, 0.5);
    scatter(rig, 1, pick(rig, 6, 18), 1 << rig->first,
            (ThingDef){.size = 0.1, .mass = 1, .friction = 0.5});

    ThingDef def = {BOX, {0, 1.6}, .size = 0.2, .width = 0.7, .friction = 0.5};

    def.mass = spread(rig, 30, 1000);
    rig_thing(rig, def);
    expect_below(rig, "the gain in height", greatest_gain(rig, 3) / (def.mass * G), 0.02);
}

static void expect_no_creep(Rig *rig, const Thing *thing)
{
    /* Sleep must not be what holds it. */
    if (rig->seed % 4 >= 2)
        rig->physics = "sleep='false'";
    rig_run(rig, 1);

    DjVec settled = thing->now.at;

    expect_below(rig, "the slip in settling", fabs(settled.x - thing->start.at.x), 0.01);
    rig_run(rig, 9);
    expect_below(rig, "the creep", dj_vec_distance(thing->now.at, settled), CREEP);
}

static Thing *add_loaded_pallet(Rig *rig, double slope, double under, double friction)
{
    rig_place(rig, dj_vec(0, 0), -slope);
    /* The geometric mean of the floor's and the pallet's is `under`. */
    rig_floor(rig, under * under / friction);
    rig_thing(
        rig,
        (ThingDef){
            rig->second, {0, 0.2}, .size = 0.2, .width = 1.5, .mass = 4, .friction = friction});

    ThingDef load = {rig->first, {uniform(rig, -0.4, 0.4), 0.6}, .size = 0.2, .width = 0.8};

    load.mass = spread(rig, 4, 2000);
    load.friction = friction;
    return rig_thing(rig, load);
}

static void pallet_holds(Rig *rig)
{
    double friction = uniform(rig, 0.2, 0.9);
    double slope = atan(friction * uniform(rig, 0.5, 0.92));

    expect_no_creep(rig, add_loaded_pallet(rig, slope, friction, friction));
}

/* The floor is too smooth, so the two slide as one at g (sin - mu cos). */
static void pallet_slides(Rig *rig)
{
    double slope = uniform(rig, 10, 30) * DJ_DEGREE;
    double under = tan(slope) * uniform(rig, 0.3, 0.9);
    Thing *load = add_loaded_pallet(rig, slope, under, 1);

    rig_run(rig, 0.5);

    double speed = load->now.velocity.x;

    rig_run(rig, 1);
    expect_share(rig, "the acceleration", load->now.velocity.x - speed,
                 G * (sin(slope) - under * cos(slope)), 0.03);
}

/* A plank at the angle a to a rough floor leans on a smooth wall. It needs mu = cot(a) / 2. */
static void ladder(Rig *rig)
{
    double angle = uniform(rig, 45, 75) * DJ_DEGREE;
    double friction = uniform(rig, 1.2, 2) / (2 * tan(angle));
    DjVec centre = {-cos(angle) - 0.01 * sin(angle), sin(angle) + 0.01 * cos(angle)};

    rig_floor(rig, friction);
    rig_wall(rig, dj_vec(0, 0), dj_vec(0, 3), 0);
    expect_no_creep(rig,
                    rig_thing(rig, (ThingDef){BOX, centre, .angle = angle, .size = 0.01, .width = 1,
                                              .mass = spread(rig, 1, 100), .friction = friction}));
}

/* A weight hangs over a table's edge from a block that friction can just hold. */
static void tethered(Rig *rig)
{
    double mass = spread(rig, 1, 200);
    Thing *block = rig_thing(
        rig, (ThingDef){
                 rig->first, {0, 0.15}, .size = 0.15, .width = 0.5, .mass = mass, .friction = 0.5});
    const char *eye = block->points[block->n_points > 1 ? 1 : 0];
    double height = block->drawn[block->n_points > 1 ? 1 : 0].y;
    const char *wheel = rig_anchor(rig, dj_vec(2, height));
    const char *drop = rig_anchor(rig, dj_vec(2.2, height));
    Thing *weight = rig_thing(
        rig, (ThingDef){PARTICLE, {2.2, -1}, .mass = 0.5 * mass * uniform(rig, 0.5, 0.9)});

    rig_wall(rig, dj_vec(-2, 0), dj_vec(1.9, 0), 0.5);
    rig_join(rig, "pulley", DJ_ON(eye, wheel, drop, weight->id), NULL);
    expect_no_creep(rig, block);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    law_add_pairs(lands_on_stack, 9, "/heavy/on-stack", SOLIDS, SQUARE);
    law_add_pairs(lands_on_rollers, 6, "/heavy/on-rollers", SQUARE, ROUND);
    law_add_pairs(rams, 8, "/heavy/rams", SOLIDS, SQUARE);
    law_add_kinds(crushes_gravel, 3, "/heavy/on-gravel", ROUND);
    law_add_kinds(lands_on_planks, 8, "/heavy/on-planks", ROUND);
    law_add_kinds(wedged_in_tube, 8, "/heavy/in-tube", ROUND);
    law_add_kinds(lands_on_loose_balls, 6, "/heavy/on-loose-balls", ROUND);
    law_add_pairs(pallet_holds, 8, "/creep/pallet", SQUARE | 1 << PARTICLE, SQUARE);
    law_add_pairs(pallet_slides, 6, "/creep/sliding-pallet", SQUARE, SQUARE);
    law_add(ladder, 8, 0, 0, "/creep/ladder");
    law_add_kinds(tethered, 8, "/creep/tethered", SQUARE | 1 << PARTICLE);
    return g_test_run();
}
