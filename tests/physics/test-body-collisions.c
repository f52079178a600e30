/* What a body strikes, what it passes through, and that nothing tunnels at 500 m/s. */
#include "props.h"

#define TOP_SPEED 500.0

static Thing *add_body(Rig *rig, Kind kind, DjVec at, DjVec velocity)
{
    return rig_thing(rig, (ThingDef){kind, at, velocity, .size = 0.3, .mass = 2});
}

/* ---- Passing through ---- */

typedef enum { UNLINKED, BY_ROPE, BY_SPRING, BY_FAMILY, NOT_SOLID, N_LINKS } Link;

static const char *const link_names[] = {"unlinked", "rope", "spring", "family", "not-solid"};

static void meets(Rig *rig)
{
    rig_float(rig);

    Link link = rig->second;
    ThingDef def = {rig->first, .size = 0.3, .mass = 2, .family = link == BY_FAMILY ? "kin" : NULL};
    Thing *target = rig_thing(rig, def);

    def.kind = rig->seed % 4 < 2 ? DISC : BOX;
    def.at.x = -1;
    def.velocity.x = 2;
    def.ghost = link == NOT_SOLID;

    Thing *body = rig_thing(rig, def);

    if (link == BY_ROPE || link == BY_SPRING)
        rig_join(rig, link == BY_ROPE ? "rope" : "rod", DJ_ON(body->points[0], target->points[0]),
                 "%s", link == BY_ROPE ? "length='5'" : "stiffness='1e-6'");
    rig_run(rig, 1);
    expect_near(rig, "the target's speed", target->now.velocity.x, link >= BY_FAMILY ? 0 : 1, 0.01);
}

/* Two plates on one nail swing through each other as each would alone, but a third strikes them. */
static void hinged_pass(Rig *rig)
{
    const char *nail = rig_anchor(rig, dj_vec(0, 0));
    Thing *blades[2];

    rig->gravity = 0;
    for (int i = 0; i < 2; i++) {
        double side = i ? -1 : 1;

        blades[i] = rig_thing(
            rig,
            (ThingDef){
                rig->first, {side, 0}, {0, 2}, .spin = 2 * side, .size = 0.3, .friction = 0.5});
        thing_carry(blades[i], nail);
    }
    add_body(rig, BOX, dj_vec(0, -1), dj_vec(0, 0));
    rig_run(rig, 1.5);
    for (int i = 0; i < 2; i++)
        expect_share(rig, "a blade's angle", blades[i]->now.angle, i ? -3 : 3, 2e-3);
    rig_run(rig, 1);
    expect_below(rig, "a blade's spin after the third body", fabs(blades[0]->now.spin), 1.9);
}

/* A solid rod or a wall from the body's nail lies across the path of its rim. */
static void own_rod_passes(Rig *rig)
{
    Thing *body = rig_thing(rig, (ThingDef){rig->first, .spin = 3, .size = 0.5, .friction = 1});
    const char *nail = thing_carry(body, rig_anchor(rig, dj_vec(0, 0)));

    rig->gravity = 0;
    if (rig->seed % 2)
        rig_join(rig, "wall", DJ_ON(nail, rig_anchor(rig, dj_vec(2, 0))), "thickness='0.1'");
    else
        rig_join(rig, "rod", DJ_ON(nail, rig_point(rig, dj_vec(2, 0), NULL)), "solid='true'");
    rig_run(rig, 2);
    expect_share(rig, "the angle", body->now.angle, 6, 1e-3);
}

/* Neither a corner nor a carried point has a disc. */
static void points_pass(Rig *rig)
{
    Thing *body = rig_thing(rig, (ThingDef){rig->first, {0, 0.5}, .size = 0.3, .friction = 0.5});
    Thing *ball = rig_thing(rig, (ThingDef){PARTICLE, {2, 3}, .size = 0.2});

    rig_floor(rig, 0.5);
    thing_carry(body, rig_point(rig, dj_vec(0, 0.1), "radius='0.09'"));
    thing_carry(body, rig_point(rig, dj_vec(2, 1.5), "radius='0.3'"));
    rig_run(rig, 1.5);
    expect_near(rig, "the body's height", body->now.at.y, 0.3, CONTACT_TOLERANCE);
    expect_near(rig, "the body's tilt", body->now.angle, 0, 2e-3);
    expect_below(rig, "the ball's distance from below its start",
                 dj_vec_distance(ball->now.at, dj_vec(2, 0.2)), CONTACT_TOLERANCE);
}

/* ---- Resting on ---- */

typedef enum { PEGS, WALL_ENDS, FIXED_CORNERS, THICK_WALL, N_PROPS } Prop;

static const char *const prop_names[] = {"pegs", "wall-ends", "corners", "thick-wall"};

/* Two points at x = -0.2 and 0.2 bear a plank, or cradle a disc. */
static void rests_on(Rig *rig)
{
    double radius = rig->second == PEGS || rig->second == THICK_WALL ? 0.1 : 0;
    double reach = 0.5 + radius;
    double height =
        rig->first == BOX || rig->second == THICK_WALL ? reach : sqrt(reach * reach - 0.04);

    for (int side = -1; side <= 1; side += 2) {
        DjVec tip = {0.2 * side, 0};
        DjVec spike[] = {{0, 0}, {-0.1, -1}, {0.1, -1}};

        if (rig->second == PEGS)
            rig_point(rig, tip, "fixed='true' radius='0.1'");
        if (rig->second == WALL_ENDS)
            rig_wall(rig, tip, dj_vec(tip.x, -1), 0.5);
        if (rig->second == FIXED_CORNERS) {
            const char *nail = rig_anchor(rig, dj_vec(tip.x, -0.5));
            thing_carry(
                rig_polygon(rig, (ThingDef){.at = tip, .friction = 0.5, .nailed = true}, spike, 3),
                nail);
        }
    }
    if (rig->second == THICK_WALL)
        rig_join(rig, "wall",
                 DJ_ON(rig_anchor(rig, dj_vec(-0.2, 0)), rig_anchor(rig, dj_vec(0.2, 0))),
                 "thickness='0.2'");

    Thing *body = rig_thing(rig, (ThingDef){rig->first,
                                            {0, height + 0.2},
                                            .size = 0.5,
                                            .width = 1,
                                            .mass = spread(rig, 0.1, 1000),
                                            .friction = 0.5});

    rig_run(rig, 2.5);
    expect_below(rig, "the distance from its seat",
                 dj_vec_distance(body->now.at, dj_vec(0, height)), CONTACT_TOLERANCE);
    expect_that(rig, "it sleeps", rig_sleeps(rig));
}

/* A shelf hangs by a rod at each end, and they share its load as a lever does. The shelf is a
 * solid rod between two particles, or between points of two other bodies. */
static void rests_on_shelf(Rig *rig)
{
    double x = uniform(rig, -0.5, 0.5);
    const char *ends[2];
    const char *hangers[2];

    for (int i = 0; i < 2; i++) {
        DjVec at = {i ? 1 : -1, 0};
        Thing *end = rig_thing(rig, (ThingDef){rig->second, at, .size = 0.1, .mass = 1});

        ends[i] = end->points[0];
        hangers[i] = rig_join(rig, "rod", DJ_ON(ends[i], rig_anchor(rig, dj_vec(at.x, 1))), NULL);
    }
    rig_join(rig, "rod", DJ_ON(ends[0], ends[1]), "solid='true'");

    Thing *load = rig_thing(
        rig,
        (ThingDef){
            rig->first, {x, 0.25}, .size = 0.2, .mass = spread(rig, 0.5, 200), .friction = 0.5});

    rig_run(rig, 1);
    expect_near(rig, "the load's height", load->now.at.y, 0.25, CONTACT_TOLERANCE);
    for (int i = 0; i < 2; i++)
        expect_share(rig, "a hanger's force", fabs(rig_force(rig, hangers[i])),
                     G * (1 + load->mass * (1 + (i ? x : -x)) / 2), 0.01);
}

/* A cup is not its convex hull. */
static void falls_into_cup(Rig *rig)
{
    static const DjVec cup[] = {{-1, 0},    {1, 0},      {1, 1.5},    {0.8, 1.5},
                                {0.8, 0.2}, {-0.8, 0.2}, {-0.8, 1.5}, {-1, 1.5}};
    double x = uniform(rig, -0.5, 0.5);

    rig_floor(rig, 0.5);
    rig_polygon(rig, (ThingDef){.friction = 0.5}, cup, DJ_COUNT(cup));

    Thing *thing = rig_thing(rig, (ThingDef){rig->first, {x, 2}, .size = 0.2, .friction = 0.5});

    rig_run(rig, 1.5);
    expect_below(rig, "the distance from the cup's bottom",
                 dj_vec_distance(thing->now.at, dj_vec(x, 0.4)), 2 * CONTACT_TOLERANCE);
}

/* A body is solid throughout, so what starts wholly inside is put out, by the nearest way. */
static void starts_inside(Rig *rig)
{
    rig_float(rig);

    Thing *large = rig_thing(rig, (ThingDef){rig->second, .size = 1, .mass = 1000});
    Thing *small =
        rig_thing(rig, (ThingDef){rig->first, {uniform(rig, 0.6, 0.85), 0}, .size = 0.1});

    expect_below(rig, "the greatest speed", greatest_speed(rig, 4), 1);
    expect_above(rig, "the distance", small->now.at.x - large->now.at.x, 1.1 - CONTACT_TOLERANCE);
}

/* ---- Tunnelling ---- */

static DjVec cage_corner(int sides, int index, double radius)
{
    return dj_vec_turn(dj_vec(radius, 0), 2 * DJ_PI * index / sides);
}

/* Its sides are walls of no thickness, or polygons a centimetre thick. */
static void caged(Rig *rig)
{
    int sides = 3 + (int)rig->seed % 4;
    int count = pick(rig, 1, 4);
    double escape = -INFINITY;

    for (int i = 0; i < sides; i++) {
        DjVec bar[] = {cage_corner(sides, i, 2), cage_corner(sides, i, 2.015),
                       cage_corner(sides, i + 1, 2.015), cage_corner(sides, i + 1, 2)};

        if (rig->second) {
            const char *nail = rig_anchor(rig, bar[2]);
            thing_carry(rig_polygon(rig, (ThingDef){.friction = 0.5, .nailed = true}, bar, 4),
                        nail);
        } else {
            rig_wall(rig, bar[0], bar[3], 0.5);
        }
    }
    for (int i = 0; i < count; i++) {
        ThingDef def = {rig->first, {0.45 * i - 0.6, 0}, .size = spread(rig, 0.01, 0.15)};

        def.width = spread(rig, 0.01, 0.15);
        def.velocity = dj_vec_turn(dj_vec(TOP_SPEED, 0), uniform(rig, 0, 2 * DJ_PI));
        def.angle = uniform(rig, 0, DJ_PI);
        def.spin = uniform(rig, -100, 100);
        def.mass = spread(rig, 1, 20);
        def.friction = 0.5 * pick(rig, 0, 1);
        def.bounce = 0.5 * (rig->seed % 3);
        rig_thing(rig, def);
    }
    while (rig_until(rig, 0.25)) {
        for (int i = 0; i < count * sides; i++) {
            const Thing *thing = rig->things->pdata[rig->things->len - 1 - i / sides];

            escape = fmax(
                escape, dj_vec_dot(cage_corner(2 * sides, 2 * (i % sides) + 1, 1), thing->now.at) -
                            2 * cos(DJ_PI / sides));
        }
    }
    expect_below(rig, "the furthest that a centre gets beyond a side", escape, 0);
}

typedef enum { THIN_PLATE, SMALL_DISC, SMALL_PARTICLE, FREE_ROD, CARRIED_ROD, N_TARGETS } Target;

static const char *const target_names[] = {"plate", "disc", "particle", "rod", "carried-rod"};

static void add_target(Rig *rig)
{
    static const ThingDef whole[] = {
        [THIN_PLATE] = {BOX, .size = 1, .width = 0.005, .mass = 1},
        [SMALL_DISC] = {DISC, .size = 0.02, .mass = 1},
        [SMALL_PARTICLE] = {PARTICLE, .size = 0.02, .mass = 1},
    };
    const char *ends[2];

    if (rig->second < FREE_ROD) {
        rig_thing(rig, whole[rig->second]);
        return;
    }
    for (int i = 0; i < 2; i++)
        ends[i] = rig_thing(rig, (ThingDef){rig->second == FREE_ROD ? PARTICLE : DISC,
                                            {0, i ? 1 : -1},
                                            .mass = 0.5})
                      ->points[0];
    rig_join(rig, "rod", DJ_ON(ends[0], ends[1]), "solid='true' thickness='0.01'");
}

/* Wherever in a substep the hit falls, an equal mass takes half the momentum. */
static void bullet(Rig *rig)
{
    rig->gravity = 0;
    add_target(rig);

    Thing *shot = rig_thing(
        rig,
        (ThingDef){rig->first, {uniform(rig, -4, -3), 0}, {TOP_SPEED, 0}, .size = 0.02, .mass = 1});

    rig_step(rig);
    expect_share(rig, "the bullet's speed", shot->now.velocity.x, TOP_SPEED / 2, 0.01);
    expect_share(rig, "the momentum", rig_momentum(rig).x, TOP_SPEED, 1e-3);
}

/* The tip moves at 500 m/s, and strikes the ball at three quarters of that. */
static void swung_bat(Rig *rig)
{
    double spin = TOP_SPEED / 4;
    Thing *bat = rig_thing(
        rig, (ThingDef){
                 BOX, {2, 0}, {0, 2 * spin}, .spin = spin, .size = 0.01, .width = 2, .mass = 1000});
    double meeting = uniform(rig, 1.2, 1.9);
    Thing *ball = rig_thing(rig, (ThingDef){rig->first, dj_vec_turn(dj_vec(3, 0), meeting),
                                            .angle = meeting, .mass = 1});

    rig->gravity = 0;
    thing_carry(bat, rig_anchor(rig, dj_vec(0, 0)));
    rig_step(rig);
    expect_above(rig, "the ball's speed", dj_vec_length(ball->now.velocity), 0.7 * TOP_SPEED);
}

static void near_miss(Rig *rig)
{
    rig_float(rig);
    rig_wall(rig, dj_vec(0, 0), dj_vec(0, -1), 0.5);
    add_body(rig, BOX, dj_vec(1, -0.3), dj_vec(0, 0));

    Thing *shot =
        add_body(rig, rig->first, dj_vec(uniform(rig, -4, -3), 0.305), dj_vec(TOP_SPEED, 0));

    rig_run(rig, 0.05);
    expect_below(rig, "the change of velocity",
                 dj_vec_distance(shot->now.velocity, shot->start.velocity), 0.01);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    for (int kind = 0; kind < WHEEL; kind++) {
        const char *name = kind_names[kind];
        bool is_body = BODIES >> kind & 1;

        for (int link = 0; link < N_LINKS; link++)
            law_add(meets, 4, kind, link, "/meets/%s/%s", link_names[link], name);
        for (int prop = 0; is_body && prop < N_PROPS; prop++)
            law_add(rests_on, 4, kind, prop, "/rests-on/%s/%s", prop_names[prop], name);
        for (int target = 0; kind != CRATE && target < N_TARGETS; target++)
            law_add(bullet, 20, kind, target, "/tunnelling/bullet/%s-%s", name,
                    target_names[target]);
    }
    law_add_kinds(hinged_pass, 2, "/passes/hinged", BODIES);
    law_add_kinds(own_rod_passes, 2, "/passes/own-rod", BODIES);
    law_add_kinds(points_pass, 2, "/passes/points", BODIES);
    law_add_pairs(rests_on_shelf, 6, "/rests-on/shelf", SOLIDS, ROUND);
    law_add_kinds(falls_into_cup, 4, "/rests-on/cup", SOLIDS);
    law_add_pairs(starts_inside, 4, "/starts-inside", ROUND | BODIES, BODIES);
    for (int kind = DISC; kind <= BOX; kind++) {
        law_add(caged, 100, kind, false, "/tunnelling/cage/walls/%s", kind_names[kind]);
        law_add(caged, 100, kind, true, "/tunnelling/cage/polygons/%s", kind_names[kind]);
    }
    law_add(caged, 100, PARTICLE, true, "/tunnelling/cage/polygons/particle");
    law_add_kinds(swung_bat, 12, "/tunnelling/swung-bat", ROUND | BODIES);
    law_add_kinds(near_miss, 12, "/tunnelling/near-miss", BODIES);
    return g_test_run();
}
