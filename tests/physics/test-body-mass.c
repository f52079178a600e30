/* A body's mass, inertia, nails, hinges and first motion are those of a uniform plate. */
#include "props.h"

/* Corners at any distances round the origin, so most are concave. Either way round. */
static Thing *add_star(Rig *rig, ThingDef def, int count)
{
    DjVec corners[DJ_MAX_CORNERS];
    double sense = pick(rig, 0, 1) ? 1 : -1;

    for (int i = 0; i < count; i++)
        corners[i] =
            dj_vec_turn(dj_vec(def.size * uniform(rig, 0.3, 1), 0), sense * 2 * DJ_PI * i / count);
    return rig_polygon(rig, def, corners, count);
}

enum { STAR = N_KINDS, MOST_CORNERS };

static Thing *add_any(Rig *rig, ThingDef def)
{
    def.size = uniform(rig, 0.2, 1);
    def.width = uniform(rig, 0.2, 1);
    def.angle = uniform(rig, -DJ_PI, DJ_PI);
    def.mass = rig->seed % 3 ? 0 : spread(rig, 0.01, 1000);
    if (rig->first >= STAR)
        return add_star(rig, def, rig->first == STAR ? pick(rig, 3, 20) : DJ_MAX_CORNERS);
    def.kind = rig->first;
    return rig_thing(rig, def);
}

static void weight(Rig *rig)
{
    Thing *body = add_any(rig, (ThingDef){0});
    const char *eye = thing_point(rig, body, dj_vec_add(body->start.at, dj_vec(0, 0.5)));
    const char *hook = rig_anchor(rig, dj_vec_add(body->start.at, dj_vec(0, 2)));
    const char *rod = rig_join(rig, "rod", DJ_ON(hook, eye), NULL);

    rig_run(rig, 1);
    expect_share(rig, "the weight", fabs(rig_force(rig, rod)), body->mass * G, 2e-3);
    expect_near(rig, "the tilt", body->now.angle, 0, 1e-3);
}

/* Times two swings of a body that is let go at `angle` from hanging straight down. */
static void expect_period(Rig *rig, const Thing *body, double angle, double inertia, double moment)
{
    double period = 2 * DJ_PI * sqrt(inertia / (moment * G)) * (1 + angle * angle / 16);
    double crossings[5] = {0};
    double before = angle;

    for (int count = 0; count < DJ_COUNT(crossings) && rig_until(rig, 3 * period);) {
        double now = angle + body->now.angle;

        if (before * now <= 0)
            crossings[count++] = rig_time(rig) - DJ_FRAME_TIME * now / (now - before);
        before = now;
    }
    expect_share(rig, "the period", (crossings[4] - crossings[0]) / 2, period, 2e-3);
}

static DjVec nail_above(DjVec centre, double distance, double angle)
{
    return dj_vec_add(centre, dj_vec_turn(dj_vec(0, distance), angle));
}

/* The nail may lie outside the outline. */
static void pendulum(Rig *rig)
{
    Thing *body = add_any(rig, (ThingDef){0});
    double arm = uniform(rig, 0.1, 1.2);
    DjVec nail = nail_above(body->start.at, arm, 0.2);

    thing_carry(body, rig_anchor(rig, nail));
    expect_period(rig, body, 0.2, body->inertia + body->mass * arm * arm, body->mass * arm);
    expect_near(rig, "the distance from the nail", dj_vec_distance(body->now.at, nail), arm, 1e-4);
}

/* An L of three unit squares has its centre at 5/6 each way, and I = 11/6 at a density of 1. */
static void concave_by_hand(Rig *rig)
{
    static const DjVec corners[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    Thing *body = rig_polygon(rig, (ThingDef){0}, corners, DJ_COUNT(corners));

    thing_carry(body, rig_anchor(rig, nail_above(dj_vec(5.0 / 6, 5.0 / 6), 0.5, 0.2)));
    expect_period(rig, body, 0.2, 11.0 / 6 + 3 * 0.25, 3 * 0.5);
}

/* Plates that share two points are one body, even where each is welded only to the next. */
static void welded(Rig *rig)
{
    Thing *plates[4];
    int count = pick(rig, 2, DJ_COUNT(plates));
    DjVec centre = {0, 0};
    double mass = 0;
    double inertia = 0;

    g_assert(count >= 2);
    for (int i = 0; i < count; i++) {
        plates[i] = add_any(rig, (ThingDef){.at = any_vector(rig, 1)});
        mass += plates[i]->mass;
        centre = dj_vec_lerp(centre, plates[i]->start.at, plates[i]->mass / mass);
        for (int j = 0; i > 0 && j < 2; j++)
            thing_carry(plates[i], j ? plates[i - 1]->points[1]
                                     : thing_point(rig, plates[i - 1], any_vector(rig, 1)));
    }

    DjVec nail = nail_above(centre, 0.5, 0.2);

    for (int i = 0; i < count; i++) {
        double arm = dj_vec_distance(plates[i]->start.at, nail);

        inertia += plates[i]->inertia + plates[i]->mass * arm * arm;
    }
    thing_carry(plates[count - 1], rig_anchor(rig, nail));
    expect_period(rig, plates[0], 0.2, inertia, mass * 0.5);
    expect_near(rig, "the twist", plates[0]->now.angle - plates[count - 1]->now.angle, 0, 1e-5);
}

/* A particle's own mass and radius count for nothing once it is a point of a body. */
static void massless_points(Rig *rig)
{
    Thing *body = add_any(rig, (ThingDef){0});

    thing_carry(body, rig_point(rig, any_vector(rig, 3), "mass='500' radius='2'"));
    thing_carry(body, rig_anchor(rig, nail_above(body->start.at, 0.5, 0.2)));
    expect_period(rig, body, 0.2, body->inertia + body->mass * 0.25, body->mass * 0.5);
}

static void flies(Rig *rig)
{
    double spin = uniform(rig, -60, 60);
    Thing *body = add_any(rig, (ThingDef){.velocity = any_vector(rig, 20), .spin = spin});
    const char *outrigger = thing_point(rig, body, dj_vec_add(body->start.at, dj_vec(3, 0)));

    rig_run(rig, 3);

    DjVec expected = dj_vec_add_scaled(body->start.at, body->start.velocity, 3);

    expected.y -= G * 9 / 2;
    /* Each substep's gravity comes before its move, which adds g t h / 2. */
    expect_below(rig, "the distance from the parabola", dj_vec_distance(body->now.at, expected),
                 0.01);
    expect_share(rig, "the angle", body->now.angle, 3 * spin, 1e-3);
    expect_share(rig, "the spin", body->now.spin, spin, 1e-3);
    expect_near(rig, "the outrigger's reach",
                dj_vec_distance(rig_position(rig, outrigger), body->now.at), 3, 1e-4);
}

/* Least squares over the corners: their mean velocity at their mean place, and
 * w = sum(r x v) / sum(r^2). */
static void best_fit(Rig *rig)
{
    static const DjVec corners[] = {{-1, -0.5}, {1, -0.5}, {1, 0.5}, {-1, 0.5}};
    const char *points[5] = {NULL};
    DjVec mean = {0, 0};
    double spin = 0;

    rig_float(rig);
    for (int i = 0; i < 4; i++) {
        DjVec velocity = any_vector(rig, 2);
        DjVec placed = dj_transform_vector(&rig->frame, velocity);

        points[i] = rig_point(rig, corners[i], "velocity='%.17g %.17g'", placed.x, placed.y);
        mean = dj_vec_add_scaled(mean, velocity, 0.25);
        spin += dj_vec_cross(corners[i], velocity) / 5;
    }
    rig_join(rig, "polygon", points, NULL);
    rig_run(rig, 1);
    for (int i = 0; i < 4; i++)
        expect_below(rig, "a corner's distance from its place",
                     dj_vec_distance(rig_position(rig, points[i]),
                                     dj_vec_add(mean, dj_vec_turn(corners[i], spin))),
                     1e-3);
}

/* Nothing acts from outside, and a hinge does no work. */
static void hinged(Rig *rig)
{
    rig_float(rig);

    DjVec hinge = any_vector(rig, 1);
    Thing *pair[2];

    for (int i = 0; i < 2; i++) {
        DjVec at = dj_vec_add(hinge, any_vector(rig, 1));

        /* Each turns about the hinge, which starts at rest. */
        double spin = uniform(rig, -4, 4);
        ThingDef def = {
            rig->first,   at,          dj_vec_scale(dj_vec_left(dj_vec_sub(at, hinge)), spin),
            .spin = spin, .size = 0.5, .mass = spread(rig, 0.1, 100)};

        pair[i] = rig_thing(rig, def);
    }
    thing_carry(pair[1], thing_point(rig, pair[0], hinge));
    rig_start(rig);

    DjVec momentum = rig_momentum(rig);
    double angular = rig_angular_momentum(rig, hinge);
    double energy = rig_energy(rig);
    double scale = sqrt(2 * energy * (pair[0]->mass + pair[1]->mass));
    DjVec ends[2];

    rig_run(rig, 5);
    for (int i = 0; i < 2; i++)
        ends[i] = dj_vec_add(pair[i]->now.at,
                             dj_vec_turn(dj_vec_sub(hinge, pair[i]->start.at), pair[i]->now.angle));
    expect_below(rig, "the gap at the hinge", dj_vec_distance(ends[0], ends[1]), 2e-4);
    expect_below(rig, "the change of momentum",
                 dj_vec_distance(rig_momentum(rig), momentum) / scale, 2e-3);
    expect_near(rig, "the angular momentum", rig_angular_momentum(rig, hinge), angular,
                0.01 * scale);
    expect_share(rig, "the energy", rig_energy(rig), energy, 0.01);
}

/* Three discs on one nail each keep their own spin. */
static void one_axle(Rig *rig)
{
    const char *axle = rig_anchor(rig, dj_vec(0, 0));
    Thing *discs[3];

    for (int i = 0; i < DJ_COUNT(discs); i++) {
        discs[i] = rig_thing(rig, (ThingDef){DISC, .spin = uniform(rig, -10, 10),
                                             .size = 0.3 + 0.2 * i, .friction = 1});
        thing_carry(discs[i], axle);
    }
    rig_run(rig, 3);
    for (int i = 0; i < DJ_COUNT(discs); i++) {
        expect_share(rig, "a disc's angle", discs[i]->now.angle, 3 * discs[i]->start.spin, 1e-3);
        expect_below(rig, "its distance from the axle", dj_vec_length(discs[i]->now.at), 1e-4);
    }
}

static void heavy_on_hinges(Rig *rig)
{
    int links = pick(rig, 5, 30);
    Thing *last = add_chain(rig, BOX, dj_vec(0, 0), dj_vec(0.3, 0), links, 1, true);
    DjVec end = {0.3 * links, 0};
    Thing *load = rig_thing(rig, (ThingDef){DISC, end, .size = 0.4, .mass = spread(rig, 10, 1000)});
    double longest = 0;

    thing_carry(last, load->points[0]);
    while (rig_until(rig, 4))
        longest = fmax(longest, dj_vec_length(load->now.at));
    expect_below(rig, "the stretch", longest / end.x - 1, 1e-3);
}

/* Two fixed points hold it to the bit, whatever strikes it. */
static void scenery(Rig *rig)
{
    Thing *body = add_any(rig, (ThingDef){.friction = 0.5});

    for (int i = 0; i < 2; i++)
        thing_carry(body, rig_anchor(rig, dj_vec(0.01 * i, 0)));

    Thing *ball = rig_thing(rig, (ThingDef){PARTICLE, {0, 3}, {0, -20}, .size = 0.5, .mass = 1e4});

    rig_start(rig);

    DjVec before = body->now.at;

    rig_run(rig, 0.25);
    expect_below(rig, "the scenery's move",
                 dj_vec_distance(body->now.at, before) + fabs(body->now.angle), 1e-12);
    expect_above(rig, "the ball's distance from a free fall",
                 dj_vec_distance(ball->now.at, dj_vec(0, -2 - G / 32)), 0.2);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int outline, seeds;
    } shapes[] = {{"disc", DISC, 8},
                  {"box", BOX, 8},
                  {"concave", STAR, 12},
                  {"most-corners", MOST_CORNERS, 2}};

    laws_init(&argc, &argv);
    for (int i = 0; i < DJ_COUNT(shapes); i++) {
        const char *name = shapes[i].name;

        law_add(weight, shapes[i].seeds, shapes[i].outline, 0, "/mass/weight/%s", name);
        law_add(pendulum, shapes[i].seeds, shapes[i].outline, 0, "/mass/pendulum/%s", name);
        law_add(welded, shapes[i].seeds, shapes[i].outline, 0, "/mass/welded/%s", name);
        law_add(massless_points, 2, shapes[i].outline, 0, "/mass/massless-points/%s", name);
        law_add(flies, shapes[i].seeds, shapes[i].outline, 0, "/start/flies/%s", name);
        law_add(scenery, 3, shapes[i].outline, 0, "/scenery/%s", name);
    }
    law_add(concave_by_hand, 2, 0, 0, "/mass/concave-by-hand");
    law_add(best_fit, 8, 0, 0, "/start/best-fit");
    law_add_kinds(hinged, 12, "/hinge/free", BODIES);
    law_add(one_axle, 4, 0, 0, "/hinge/one-axle");
    law_add(heavy_on_hinges, 6, 0, 0, "/hinge/heavy-load");
    return g_test_run();
}
