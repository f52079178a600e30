/* Bodies roll, slide, tip, stack and cross seams as theory says. */
#include "props.h"

/* What the ground is made of. Its top is y = 0, from x = -5 on. */
typedef enum { ENDLESS, WALLS, LOOSE_WALLS, TILES, ONE_POLYGON, N_GROUNDS } Ground;

static const char *const ground_names[] = {"endless", "walls", "loose-walls", "tiles", "polygon"};

static void make_scenery(Rig *rig, Thing *body)
{
    for (int i = 0; i < 2; i++)
        thing_carry(body, rig_anchor(rig, dj_vec_add(body->start.at, dj_vec(0.01 * i, 0))));
}

/* Its underside is saw-toothed, so that any division into convex pieces has seams on top. */
static void add_ground_polygon(Rig *rig, const double *seams, int count, double friction)
{
    DjVec corners[DJ_MAX_CORNERS];

    for (int i = 0; i < count; i++) {
        corners[i] = dj_vec(seams[i], 0);
        corners[2 * count - 1 - i] = dj_vec(seams[i], i % 2 ? -0.3 : -1);
    }
    make_scenery(rig, rig_polygon(rig, (ThingDef){.friction = friction}, corners, 2 * count));
}

/* The first seam is at `from`, and the last at about `to`. */
static void add_ground(Rig *rig, Ground ground, double from, double to, double friction)
{
    double seams[40] = {-5};
    int count = DJ_COUNT(seams);
    const char *previous = rig_anchor(rig, dj_vec(-5, 0));

    for (int i = 1; i < count; i++)
        seams[i] = from + (to - from) * (i - uniform(rig, 0.2, 1)) / (count - 2);
    seams[count - 1] += 5;
    if (ground == ENDLESS)
        rig_floor(rig, friction);
    if (ground == ONE_POLYGON)
        add_ground_polygon(rig, seams, count, friction);
    for (int i = 1; i < count; i++) {
        double half = (seams[i] - seams[i - 1]) / 2;

        if (ground == WALLS) {
            const char *next = rig_anchor(rig, dj_vec(seams[i], 0));

            rig_join(rig, "wall", DJ_ON(previous, next), "friction='%.17g'", friction);
            previous = next;
        } else if (ground == LOOSE_WALLS) {
            rig_wall(rig, dj_vec(seams[i - 1], 0), dj_vec(seams[i], 0), friction);
        } else if (ground == TILES) {
            make_scenery(rig, rig_thing(rig, (ThingDef){BOX,
                                                        {seams[i] - half, -0.25},
                                                        .size = 0.25,
                                                        .width = half,
                                                        .friction = friction}));
        }
    }
}

static Thing *add_on_slope(Rig *rig, ThingDef def, double slope)
{
    rig_place(rig, dj_vec(0, 0), -slope);
    add_ground(rig, rig->second, 0.5, 12, def.friction);
    def.at.y = def.size;
    def.mass = spread(rig, 0.01, 1000);
    return rig_thing(rig, def);
}

/* The change of its motion over one second. */
static Motion acceleration_of(Rig *rig, const Thing *thing)
{
    rig_run(rig, 0.25);

    Motion before = thing->now;

    rig_run(rig, 1);
    return (Motion){.velocity = dj_vec_sub(thing->now.velocity, before.velocity),
                    .spin = thing->now.spin - before.spin};
}

/* Rolling needs mu >= tan / 3. */
static void rolls(Rig *rig)
{
    double slope = uniform(rig, 1, 45) * DJ_DEGREE;
    double radius = spread(rig, 0.03, 2);
    double friction = tan(slope) / 3 * spread(rig, 1.15, 10);
    Thing *disc = add_on_slope(rig, (ThingDef){DISC, .size = radius, .friction = friction}, slope);

    expect_share(rig, "the acceleration", acceleration_of(rig, disc).velocity.x,
                 2 * G * sin(slope) / 3, 0.005);
    expect_share(rig, "the arc rolled", -disc->now.angle * radius, disc->now.at.x, 0.005);
}

static void slips(Rig *rig)
{
    double slope = uniform(rig, 10, 60) * DJ_DEGREE;
    double radius = spread(rig, 0.1, 2);
    double friction = tan(slope) / 3 * uniform(rig, 0.1, 0.85);
    Motion gained = acceleration_of(
        rig, add_on_slope(rig, (ThingDef){DISC, .size = radius, .friction = friction}, slope));

    expect_share(rig, "the acceleration", gained.velocity.x,
                 G * (sin(slope) - friction * cos(slope)), 0.01);
    expect_share(rig, "the angular acceleration", -gained.spin,
                 2 * friction * G * cos(slope) / radius, 0.01);
}

/* Its angular momentum about the ground is kept, so it ends up rolling at (2 v - w r) / 3. It then
 * keeps that speed. */
static void skids(Rig *rig)
{
    double radius = spread(rig, 0.1, 1);
    double speed = uniform(rig, 2, 5);
    double backspin = uniform(rig, -1, 1);
    Thing *disc = add_on_slope(rig,
                               (ThingDef){DISC, .velocity = {speed, 0}, .spin = backspin / radius,
                                          .size = radius, .friction = 0.5},
                               0);

    rig_run(rig, 3);
    expect_share(rig, "the speed", disc->now.velocity.x, (2 * speed - backspin) / 3, 0.005);
    expect_share(rig, "the rim's speed", -disc->now.spin * radius, disc->now.velocity.x, 0.005);
}

static void slides(Rig *rig)
{
    double slope = uniform(rig, 10, 40) * DJ_DEGREE;
    double friction = tan(slope) * uniform(rig, 0, 0.85);
    Thing *box =
        add_on_slope(rig, (ThingDef){BOX, .size = 0.2, .width = 0.4, .friction = friction}, slope);

    expect_share(rig, "the acceleration", acceleration_of(rig, box).velocity.x,
                 G * (sin(slope) - friction * cos(slope)), 0.01);
    expect_near(rig, "the tilt", box->now.angle, 0, 2e-3);
}

/* It tips once its centre is beyond its lower corner: when tan(slope) passes width over height. */
static void tips(Rig *rig)
{
    double shape = uniform(rig, 0.15, 0.7);
    bool falls = rig->seed % 4 < 2;
    double slope = atan(shape * (falls ? 1.05 : 0.95));
    Thing *box =
        add_on_slope(rig, (ThingDef){BOX, .size = 0.5, .width = 0.5 * shape, .friction = 2}, slope);

    while (rig_until(rig, 3) && box->now.angle > -0.3)
        continue;
    if (!falls) {
        expect_near(rig, "the tilt", box->now.angle, 0, 2e-3);
        return;
    }

    /* It has turned about that corner, keeping its energy. */
    double arm = 0.5 * hypot(1, shape);
    double lean = slope - atan(shape);
    double drop = arm * (cos(lean) - cos(lean - box->now.angle));

    expect_below(rig, "the tilt", box->now.angle, -0.3);
    expect_share(rig, "the spin", -box->now.spin,
                 sqrt(2 * box->mass * G * drop / (box->inertia + box->mass * arm * arm)), 0.02);
}

/* A box, or a rolling disc. On two seeds in three there is friction, and a slope that cancels it.
 */
static void crosses_seams(Rig *rig)
{
    double speed = spread(rig, 0.5, 40);
    double size = uniform(rig, 0.1, 0.5);
    bool is_disc = rig->first == DISC;
    double friction = is_disc ? 0.5 : 0.2 * (rig->seed % 3);
    double bump = 0, velocity_change = 0, rim_change = 0;

    rig_place(rig, any_vector(rig, 50), is_disc ? 0 : -atan(friction));
    add_ground(rig, rig->second, size + 0.3 * speed, size + 2 * speed, friction);

    Thing *thing = rig_thing(rig, (ThingDef){rig->first,
                                             {0, size},
                                             {speed, 0},
                                             .spin = is_disc ? -speed / size : 0,
                                             .size = size,
                                             .friction = friction});

    rig_run(rig, 0.25);

    Motion steady = thing->now;

    while (rig_until(rig, 2)) {
        bump = fmax(bump, fabs(thing->now.at.y - steady.at.y));
        velocity_change =
            fmax(velocity_change, dj_vec_distance(thing->now.velocity, steady.velocity));
        rim_change = fmax(rim_change, fabs(thing->now.spin - steady.spin) * size);
    }
    expect_below(rig, "the greatest bump", bump, 2e-4);
    expect_below(rig, "the greatest change of velocity", velocity_change, 0.01 + 1e-3 * speed);
    expect_below(rig, "the greatest change of spin at the rim", rim_change, 0.01 + 1e-3 * speed);
}

/* ---- Stacks ---- */

static void expect_standing(Rig *rig, int contacts_high)
{
    double sideways = 0;
    double sunk = 0;
    double tilt = 0;

    rig_run(rig, rig->second ? 10 : 4);
    for (guint i = 0; i < rig->things->len; i++) {
        const Thing *thing = rig->things->pdata[i];

        sideways = fmax(sideways, fabs(thing->now.at.x - thing->start.at.x));
        sunk = fmax(sunk, fabs(thing->now.at.y - thing->start.at.y));
        tilt = fmax(tilt, fabs(thing->now.angle));
    }
    expect_below(rig, "the greatest move sideways", sideways, 0.01);
    expect_below(rig, "the greatest move up or down", sunk, contacts_high * CONTACT_TOLERANCE);
    expect_below(rig, "the greatest tilt", tilt, 5e-3);
    if (!rig->second)
        expect_that(rig, "it sleeps", rig_sleeps(rig));
}

static Thing *add_brick(Rig *rig, DjVec at, double width, double height, double mass)
{
    rig->physics = rig->second ? "sleep='false'" : "";
    return rig_thing(rig, (ThingDef){BOX, at, .size = height / 2, .width = width / 2, .mass = mass,
                                     .friction = 0.5});
}

static void tower(Rig *rig)
{
    int count = pick(rig, 5, 20);
    double side = spread(rig, 0.2, 1.5);

    rig_floor(rig, 0.5);
    for (int i = 0; i < count; i++)
        add_brick(rig, dj_vec(side * uniform(rig, -0.05, 0.05), (i + 0.5) * side), side, side, 0);
    expect_standing(rig, count);
}

/* Each is up to 4 times as heavy as the one below. */
static void top_heavy(Rig *rig)
{
    double mass = 1;

    rig_floor(rig, 0.5);
    for (int i = 0; i < 6; i++) {
        add_brick(rig, dj_vec(uniform(rig, -0.05, 0.05), (i + 0.5) * 0.5), 1, 0.5, mass);
        mass *= uniform(rig, 2, 4);
    }
    expect_standing(rig, 6);
}

static void pyramid(Rig *rig)
{
    int base = pick(rig, 6, 12);
    double side = spread(rig, 0.2, 1.5);

    rig_floor(rig, 0.5);
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++)
            add_brick(rig, dj_vec((i + 0.5 * row) * side, (row + 0.5) * side), side, side, 0);
    }
    expect_standing(rig, base);
}

/* The k-th brick from the top can jut out by 1 / 2k of its length. */
static void overhang(Rig *rig)
{
    int count = pick(rig, 2, 5);
    bool falls = rig->seed % 4 >= 2;
    double end = 0;

    rig_wall(rig, dj_vec(-3, 0), dj_vec(0, 0), 0.5);
    for (int k = count; k >= 1; k--) {
        end += (falls ? 1.1 : 0.9) / (2 * k);
        add_brick(rig, dj_vec(end - 0.5, (count - k + 0.5) * 0.15), 1, 0.15, 0);
    }
    if (!falls) {
        expect_standing(rig, count);
        return;
    }

    const Thing *top = rig->things->pdata[count - 1];

    rig_run(rig, 3);
    expect_below(rig, "the top brick's height", top->now.at.y, -1);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    for (int ground = 0; ground < N_GROUNDS; ground++) {
        const char *name = ground_names[ground];

        law_add(rolls, 8, 0, ground, "/rolling/rolls/%s", name);
        law_add(slips, 6, 0, ground, "/rolling/slips/%s", name);
        law_add(skids, 4, 0, ground, "/rolling/skids/%s", name);
        law_add(slides, 6, 0, ground, "/sliding/%s", name);
        law_add(tips, 8, 0, ground, "/tipping/%s", name);
        law_add(crosses_seams, 12, BOX, ground, "/seams/box/%s", name);
        law_add(crosses_seams, 6, DISC, ground, "/seams/disc/%s", name);
    }
    for (int awake = 0; awake < 2; awake++) {
        const char *name = awake ? "awake" : "sleeps";

        law_add(tower, 6, 0, awake, "/stack/tower/%s", name);
        law_add(top_heavy, 4, 0, awake, "/stack/top-heavy/%s", name);
        law_add(pyramid, 2, 0, awake, "/stack/pyramid/%s", name);
        law_add(overhang, 8, 0, awake, "/stack/overhang/%s", name);
    }
    return g_test_run();
}
