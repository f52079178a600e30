/* No energy comes from nowhere. */
#include "props.h"

/* Of the energy that a scene starts with or can get by falling. */
#define GAIN 0.02

static void groove(Rig *rig)
{
    ThingDef def = {rig->first, .size = uniform(rig, 0.1, 0.2)};
    double left = uniform(rig, 5, 70) * DJ_DEGREE;
    double right = rig->seed % 3 ? uniform(rig, 5, 70) * DJ_DEGREE : left;

    def.friction = pick(rig, 0, 1) * 0.5;
    def.bounce = fmin(1, uniform(rig, 0.3, 1.2));
    def.at =
        dj_vec_turn(dj_vec(0, 1 + 1.5 * def.size / sin((left + right) / 2)), (left - right) / 2);
    def.angle = rig->seed % 3 ? uniform(rig, 0, DJ_PI) : 0;
    rig_wall(rig, dj_vec(0, 0), dj_vec_turn(dj_vec(0, 20), left), 0.5);
    rig_wall(rig, dj_vec(0, 0), dj_vec_turn(dj_vec(0, 20), -right), 0.5);

    Thing *thing = rig_thing(rig, def);

    /* It can fall about a metre or more. */
    expect_below(rig, "the gain in height", greatest_gain(rig, 4) / (thing->mass * G), GAIN);
}

enum { SMOOTH, ROUGH, FALLING };

static void gas(Rig *rig)
{
    double friction = rig->second == SMOOTH ? 0 : uniform(rig, 0.2, 1);
    double scale = 0;

    rig->gravity = rig->second == FALLING ? G : 0;
    add_room(rig, 2, friction);
    scatter(rig, 2, 30, rig->first,
            (ThingDef){.velocity = {5, 0},
                       .spin = 5,
                       .size = 0.2,
                       .mass = 4,
                       .friction = friction,
                       .bounce = 1});
    rig_start(rig);

    double start = rig_energy(rig);

    for (guint i = 0; i < rig->things->len; i++) {
        const Thing *thing = rig->things->pdata[i];

        scale += thing->kinetic + thing->mass * rig->gravity * thing->start.at.y;
    }
    expect_below(rig, "the gain", greatest_gain(rig, 6) / scale, GAIN);
    if (rig->second == SMOOTH)
        expect_above(rig, "the share kept", rig_energy(rig) / start, 0.9);
}

/* One rough, elastic thing tumbles on a floor, so no other's loss can hide its gain. Friction and
 * Newton's rule of impact, taken together without care, make energy at a corner. */
static void tumbling(Rig *rig)
{
    ThingDef def = {rig->first, {0, 1.5}, .size = uniform(rig, 0.08, 0.3), .bounce = 1};

    def.width = uniform(rig, 0.2, 1);
    def.angle = uniform(rig, 0, DJ_PI);
    def.spin = uniform(rig, -10, 10);
    def.velocity = any_vector(rig, 5);
    def.friction = spread(rig, 0.1, 2);
    rig_floor(rig, def.friction);

    Thing *thing = rig_thing(rig, def);

    rig_start(rig);

    double scale = thing->kinetic + thing->mass * G * def.at.y;

    expect_below(rig, "the gain", greatest_gain(rig, 4) / scale, GAIN);
}

static void chain(Rig *rig)
{
    int links = pick(rig, 3, 30);
    double length = uniform(rig, 0.1, 0.4);
    double mass = spread(rig, 0.1, 10);
    double angle = uniform(rig, 0, 1);

    add_chain(rig, rig->first, dj_vec(0, 0), dj_vec_turn(dj_vec(length, 0), angle), links, mass,
              true);

    double fall = links * mass * G * links * length / 2 * (1 + sin(angle));

    expect_below(rig, "the gain", greatest_gain(rig, 30) / fall, GAIN);
}

/* Nothing rubs or strikes, so it must not lose its energy either. */
static void double_pendulum(Rig *rig)
{
    double length = uniform(rig, 0.5, 1.5);

    add_chain(rig, rig->first, dj_vec(0, 0), dj_vec(length, 0), 2, 1, true);
    rig_run(rig, 10);
    expect_near(rig, "the change", rig_energy(rig) / (2 * G * length), 0, GAIN);
}

/* A bar that is nailed at a corner, at up to 2,000 turns a minute. */
static void whirling(Rig *rig)
{
    ThingDef def = {BOX, .spin = uniform(rig, 50, 210), .size = 0.05, .nailed = true};

    def.width = uniform(rig, 0.2, 1);
    def.velocity = dj_vec_scale(dj_vec_left(dj_vec(def.width, def.size)), def.spin);
    rig_float(rig);

    Thing *bar = rig_thing(rig, def);

    rig_run(rig, 5);
    expect_share(rig, "the spin", bar->now.spin, def.spin, GAIN);
}

/* ---- Lengths and angles that cannot all hold ---- */

/* An error of up to 0.2 m that closes in a quarter of a second needs about 1 m/s. */
static void expect_calm(Rig *rig)
{
    expect_below(rig, "the greatest speed", greatest_speed(rig, 3), 5);
}

static const char *add_weight(Rig *rig, DjVec at)
{
    return rig_point(rig, at, "mass='%g'", spread(rig, 0.2, 20));
}

static void short_chain(Rig *rig)
{
    int links = pick(rig, 2, 20);
    double link = uniform(rig, 0.2, 1);
    double length = link - uniform(rig, 0.01, 0.2) / links;
    const char *previous = rig_anchor(rig, dj_vec(0, 0));

    for (int i = 1; i <= links; i++) {
        DjVec at = dj_vec(i * link, 0);
        const char *next = i < links ? add_weight(rig, at) : rig_anchor(rig, at);

        rig_join(rig, rig->seed % 3 ? "rod" : "rope", DJ_ON(previous, next), "length='%.17g'",
                 length);
        previous = next;
    }
    expect_calm(rig);
}

static void long_side(Rig *rig)
{
    const char *left = add_weight(rig, dj_vec(-0.5, 0));
    const char *right = add_weight(rig, dj_vec(0.5, 0));
    const char *apex = add_weight(rig, dj_vec(0, uniform(rig, 0.01, 0.15)));

    rig_float(rig);
    rig_join(rig, "rod", DJ_ON(left, apex), NULL);
    rig_join(rig, "rod", DJ_ON(apex, right), NULL);
    rig_join(rig, "rod", DJ_ON(left, right), "length='%g'", uniform(rig, 1.06, 1.2));
    expect_calm(rig);
}

static void two_lengths(Rig *rig)
{
    const char *first = add_weight(rig, dj_vec(0, 0));
    const char *second = add_weight(rig, dj_vec(1, 0));

    rig->gravity = 0;
    rig_join(rig, "rod", DJ_ON(first, second), NULL);
    rig_join(rig, "rod", DJ_ON(first, second), "length='%g'", uniform(rig, 0.8, 1.2));
    expect_calm(rig);
}

static void wrong_diagonal(Rig *rig)
{
    rig_floor(rig, 0.5);

    Thing *square = rig_thing(
        rig, (ThingDef){
                 rig->first, {0, 0.5}, .size = 0.5, .mass = spread(rig, 1, 100), .friction = 0.5});

    rig_join(rig, "rod", DJ_ON(square->points[0], square->points[2]), "length='%g'",
             uniform(rig, 1.22, 1.5));
    expect_calm(rig);
    expect_below(rig, "the distance walked", dj_vec_distance(square->now.at, square->start.at),
                 0.2);
}

/* A door at a corner of a square asks for another angle than its shape allows. */
static void wrong_angle(Rig *rig)
{
    rig_float(rig);

    Thing *square =
        rig_thing(rig, (ThingDef){rig->first, .size = 0.5, .mass = spread(rig, 1, 100)});

    rig_join(rig, "door", DJ_ON(square->points[0], square->points[1], square->points[3]),
             "angle='%g'", rig->hand * uniform(rig, 75, 105));
    expect_calm(rig);
    expect_below(rig, "the spin", fabs(square->now.spin), 0.1);
}

/* The three angles round a hub do not make a full turn. */
static void angles_round_a_hub(Rig *rig)
{
    const char *hub = add_weight(rig, dj_vec(0, 0));
    const char *arms[3];

    rig->gravity = 0;
    for (int i = 0; i < 3; i++) {
        arms[i] = add_weight(rig, dj_vec_turn(dj_vec(0.7, 0), 2 * DJ_PI * i / 3));
        rig_join(rig, "rod", DJ_ON(hub, arms[i]), NULL);
    }
    for (int i = 0; i < 3; i++)
        rig_join(rig, "door", DJ_ON(hub, arms[i], arms[(i + 1) % 3]), "angle='%g'",
                 rig->hand * uniform(rig, 122, 135));
    expect_calm(rig);
}

/* A rod pulls at a chain of hinged plates that is already straight. */
static void plates_too_short(Rig *rig)
{
    int links = pick(rig, 1, 8);
    Thing *last =
        add_chain(rig, BOX, dj_vec(0, 0), dj_vec(0.5, 0), links, spread(rig, 0.2, 20), true);
    const char *end = thing_point(rig, last, dj_vec(0.5 * links, 0));
    const char *hook = rig_anchor(rig, dj_vec(0.5 * links + 1, 0));

    rig_join(rig, "rod", DJ_ON(end, hook), "length='%g'", uniform(rig, 0.8, 0.99));
    expect_calm(rig);
}

/* Things that are drawn overlapping part gently. */
static void overlapping(Rig *rig)
{
    rig_float(rig);

    Thing *a = rig_thing(rig, (ThingDef){rig->first, .size = 0.3, .bounce = 0.9});
    DjVec at = {uniform(rig, 0.53, 0.59), 0};
    Thing *b =
        rig_thing(rig, (ThingDef){rig->second, at, .size = 0.3, .mass = spread(rig, 0.2, 20)});

    expect_below(rig, "the greatest speed", greatest_speed(rig, 1), 1);
    expect_above(rig, "the distance", dj_vec_distance(a->now.at, b->now.at),
                 0.6 - CONTACT_TOLERANCE);
}

int main(int argc, char **argv)
{
    static const char *const surfaces[] = {"smooth", "rough", "falling"};

    laws_init(&argc, &argv);
    law_add_kinds(groove, 18, "/energy/groove", SOLIDS);
    for (int surface = 0; surface < DJ_COUNT(surfaces); surface++) {
        for (int kind = 0; kind < WHEEL; kind++)
            law_add(gas, 2, 1 << kind, surface, "/energy/gas/%s/%s", surfaces[surface],
                    kind_names[kind]);
        law_add(gas, 2, SOLIDS, surface, "/energy/gas/%s/mixed", surfaces[surface]);
    }
    law_add_kinds(tumbling, 30, "/energy/tumbling", SQUARE | BODIES);
    law_add_kinds(chain, 5, "/energy/chain", 1 << PARTICLE | 1 << BOX);
    law_add_kinds(double_pendulum, 6, "/energy/double-pendulum", 1 << PARTICLE | 1 << BOX);
    law_add(whirling, 6, 0, 0, "/energy/whirling");
    law_add(short_chain, 12, 0, 0, "/contradiction/short-chain");
    law_add(long_side, 12, 0, 0, "/contradiction/long-side");
    law_add(two_lengths, 8, 0, 0, "/contradiction/two-lengths");
    law_add_kinds(wrong_diagonal, 8, "/contradiction/diagonal", SQUARE);
    law_add_kinds(wrong_angle, 8, "/contradiction/angle", SQUARE);
    law_add(angles_round_a_hub, 8, 0, 0, "/contradiction/angles-round-a-hub");
    law_add(plates_too_short, 8, 0, 0, "/contradiction/plates-too-short");
    law_add_pairs(overlapping, 4, "/energy/overlapping", SOLIDS, SOLIDS);
    return g_test_run();
}
