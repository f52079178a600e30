/* Every constraint acts on a body through its points, with the force and torque of statics. */
#include "props.h"

static Thing *add_beam(Rig *rig)
{
    return rig_thing(rig, (ThingDef){rig->first, .size = rig->first == DISC ? 0.5 : 0.1, .width = 1,
                                     .mass = spread(rig, 0.1, 500), .friction = 0.5});
}

static const char *const hangers[] = {"rod", "rope",   "piston",         "pulley",
                                      "pin", "slider", "stranger.apart", "stranger.level"};

/* Holds a point up from above. */
static const char *add_hanger(Rig *rig, const char *point, double x)
{
    const char *type = hangers[rig->second];
    const char *on[] = {point, rig_anchor(rig, dj_vec(x, 1)), NULL, NULL, NULL};

    if (g_str_equal(type, "pulley") || g_str_equal(type, "pin"))
        on[2] = rig_anchor(rig, dj_vec(x + 1, 1));
    if (g_str_equal(type, "pulley"))
        on[3] = rig_anchor(rig, dj_vec(x + 1, 0));
    if (g_str_equal(type, "slider")) {
        on[1] = rig_anchor(rig, dj_vec(x - 1, 0));
        on[2] = rig_anchor(rig, dj_vec(x + 1, 0));
    }
    return rig_join(rig, type, on, "%s", g_str_equal(type, "piston") ? "waits='true'" : "");
}

/* Nailed at a from its centre and held at b on the other side, it puts a / (a + b) on the hanger.
 */
static void lever(Rig *rig)
{
    Thing *beam = add_beam(rig);
    double a = uniform(rig, 0.2, 1);
    double b = uniform(rig, 0.2, 1);
    const char *hanger = add_hanger(rig, thing_point(rig, beam, dj_vec(b, 0)), b);

    thing_carry(beam, rig_anchor(rig, dj_vec(-a, 0)));
    rig_run(rig, 1);
    expect_share(rig, "the force", fabs(rig_force(rig, hanger)), beam->mass * G * a / (a + b),
                 0.01);
    expect_near(rig, "the tilt", beam->now.angle, 0, 1e-3);
}

/* In faint gravity, one frame's force is within a few roundings of a kernel's floats. */
static double mean_force(Rig *rig, const char *part, int frames)
{
    double sum = 0;

    for (int i = 0; i < frames; i++) {
        rig_step(rig);
        sum += rig_force(rig, part);
    }
    return fabs(sum) / frames;
}

/* When one of two hangers goes, the other's force falls to m g / (1 + m b^2 / I). */
static void one_hanger_goes(Rig *rig)
{
    Thing *beam = add_beam(rig);
    double b = uniform(rig, 0.3, 1);

    /* In faint gravity it hardly turns while the force is read. */
    rig->gravity = 0.5;

    const char *stays = add_hanger(rig, thing_point(rig, beam, dj_vec(b, 0)), b);

    rig_release(rig, add_hanger(rig, thing_point(rig, beam, dj_vec(-b, 0)), -b), 0.5);
    rig_run(rig, 0.2);
    expect_share(rig, "the force before", mean_force(rig, stays, 12), beam->mass * rig->gravity / 2,
                 0.01);
    rig_run(rig, 0.2);
    expect_share(rig, "the force after", fabs(rig_force(rig, stays)),
                 beam->mass * rig->gravity / (1 + beam->mass * b * b / beam->inertia), 0.01);
}

static void breaks(Rig *rig)
{
    Thing *beam = add_beam(rig);
    bool is_weak = rig->seed % 4 < 2;
    const char *rod = rig_join(
        rig, "rod", DJ_ON(thing_point(rig, beam, dj_vec(1, 0)), rig_anchor(rig, dj_vec(1, 1))),
        "strength='%.17g'", beam->mass * G / 2 * (is_weak ? 0.95 : 1.05));

    thing_carry(beam, rig_anchor(rig, dj_vec(-1, 0)));
    rig_run(rig, 1);
    expect_that(rig, "the rod breaks just if it is weak",
                dj_actor_is_broken(test_actor(rig->world, rod)) == is_weak);
}

/* Two of the door's three points are the body's, so their gradients must be summed. */
static void door_holds(Rig *rig)
{
    Thing *beam = add_beam(rig);
    double a = uniform(rig, 0.2, 1);
    const char *hub = thing_carry(beam, rig_anchor(rig, dj_vec(-a, 0)));
    const char *mark = rig_anchor(rig, dj_vec(-a, 1));
    const char *arm = thing_point(rig, beam, dj_vec_add(dj_vec(-a, 0), any_vector(rig, 1)));
    const char *door = rig_join(rig, "door", DJ_ON(hub, mark, arm), NULL);

    rig_run(rig, 1);
    expect_share(rig, "the torque", fabs(rig_force(rig, door)), beam->mass * G * a, 0.01);
    expect_near(rig, "the tilt", beam->now.angle, 0, 1e-3);
}

static void door_stops(Rig *rig)
{
    Thing *beam = add_beam(rig);
    double swing = uniform(rig, 10, 80);
    const char *hub = thing_carry(beam, rig_anchor(rig, dj_vec(-1, 0)));
    const char *mark = rig_anchor(rig, dj_vec(1, 0));
    double lowest = 0;

    rig_join(rig, "door", DJ_ON(hub, mark, thing_point(rig, beam, dj_vec(0.5, 0))),
             "min='%.17g' max='%.17g'", -swing, swing);
    while (rig_until(rig, 2))
        lowest = fmin(lowest, beam->now.angle);
    expect_near(rig, "the lowest angle", lowest, -swing * DJ_DEGREE, 2e-3);
    expect_near(rig, "the angle at rest", beam->now.angle, -swing * DJ_DEGREE, 2e-3);
}

/* Two free discs on one hub share the motor's speed inversely as their inertias. */
static void motor_reacts(Rig *rig)
{
    rig_float(rig);

    Thing *stator = add_beam(rig);
    Thing *rotor = rig_thing(rig, (ThingDef){DISC, .size = 0.3, .mass = spread(rig, 0.1, 500)});
    double speed = uniform(rig, 1, 10);
    double reduced = 1 / (1 / stator->inertia + 1 / rotor->inertia);

    thing_carry(stator, rotor->points[0]);
    rig_motor(rig, DJ_ON(rotor->points[0], stator->points[1], rotor->points[1]), speed,
              reduced * speed / 0.2);
    rig_run(rig, 1);
    expect_near(rig, "the rotor's spin", rotor->now.spin, speed * reduced / rotor->inertia,
                0.005 * speed);
    expect_near(rig, "the stator's spin", stator->now.spin, -speed * reduced / stator->inertia,
                0.005 * speed);
}

static void piston_lifts(Rig *rig)
{
    Thing *beam = add_beam(rig);
    const char *end = thing_point(rig, beam, dj_vec(1, 0));
    double stroke = uniform(rig, 0.1, 0.8);

    thing_carry(beam, rig_anchor(rig, dj_vec(-1, 0)));
    rig_join(rig, "piston", DJ_ON(rig_anchor(rig, dj_vec(1, -1)), end),
             "drive='push' stroke='%.17g'", stroke);
    rig_run(rig, 1.5);
    expect_near(rig, "the length", dj_vec_distance(rig_position(rig, end), dj_vec(1, -1)),
                1 + stroke, 5e-4);
}

/* Two runners on one smooth track keep it from turning. */
static void runs_on_track(Rig *rig)
{
    double slope = uniform(rig, 5, 80) * DJ_DEGREE;

    rig_place(rig, dj_vec(0, 0), -slope);

    Thing *beam = add_beam(rig);
    const char *from = rig_anchor(rig, dj_vec(-2, 0.3));
    const char *to = rig_anchor(rig, dj_vec(20, 0.3));

    for (int side = -1; side <= 1; side += 2)
        rig_join(rig, "slider", DJ_ON(thing_point(rig, beam, dj_vec(0.4 * side, 0.3)), from, to),
                 NULL);
    rig_run(rig, 1);
    expect_share(rig, "the speed", beam->now.velocity.x, G * sin(slope), 2e-3);
    expect_near(rig, "the tilt", beam->now.angle, 0, 1e-3);
}

static const char *const riders[] = {"pin", "stranger.midway", "slider"};

/* A weight is tied between two points of a nailed body, and the two swing as one. A slider's weight
 * runs on the body, which pushes it only sideways. Either way energy is kept. */
static void carries_rider(Rig *rig)
{
    Thing *beam = add_beam(rig);
    Thing *rider = rig_thing(
        rig,
        (ThingDef){PARTICLE, {0.5, 0}, .mass = beam->mass * spread(rig, 0.1, 10), .ghost = true});
    const char *inner = thing_point(rig, beam, dj_vec(-4, 0));
    const char *outer = thing_point(rig, beam, dj_vec(5, 0));

    thing_carry(beam, rig_anchor(rig, dj_vec(-0.5, 0)));
    rig_join(rig, riders[rig->second], DJ_ON(rider->id, inner, outer), NULL);
    rig_run(rig, 0.5);
    expect_below(rig, "the angle", beam->now.angle, -0.3);
    expect_near(rig, "the change of energy", rig_energy(rig) / (beam->kinetic + rider->kinetic), 0,
                0.01);
    expect_near(rig, "the rider's distance from the line",
                dj_vec_turn(dj_vec_sub(rider->now.at, dj_vec(-0.5, 0)), -beam->now.angle).y, 0,
                2e-4);
}

/* A balloon of three corners, one of them the body's, keeps its area as the body hangs from it. */
static void hangs_from_balloon(Rig *rig)
{
    Thing *beam = rig_thing(rig, (ThingDef){rig->first, .size = 0.3, .mass = uniform(rig, 5, 50)});
    const char *eye = thing_point(rig, beam, dj_vec(0, 0.5));
    const char *left = rig_anchor(rig, dj_vec(-0.5, 1.5));
    const char *right = rig_anchor(rig, dj_vec(0.5, 1.5));

    rig->physics = "drag='2'";
    rig_join(rig, "balloon", DJ_ON(eye, right, left), NULL);
    rig_run(rig, 2);
    expect_near(rig, "the eye's height", rig_position(rig, eye).y, 0.5, 1e-3);
}

/* A constraint whose points all belong to one body has nothing to do, and must do nothing. */
static void within_one_body(Rig *rig)
{
    rig_float(rig);

    double spin = uniform(rig, -10, 10);
    Thing *body =
        rig_thing(rig, (ThingDef){rig->first, .velocity = {1, 0}, .spin = spin, .size = 0.5});
    const char *a = thing_point(rig, body, dj_vec(-0.3, 0.1));
    const char *b = thing_point(rig, body, dj_vec(0.4, 0.2));
    const char *c = thing_point(rig, body, dj_vec(0, -0.6));

    rig_join(rig, "rod", DJ_ON(a, b), "solid='true'");
    rig_join(rig, "rod", DJ_ON(b, c), "stiffness='1000' damping='100' length='0.3'");
    rig_join(rig, "door", DJ_ON(a, b, c), NULL);
    rig_join(rig, "pin", DJ_ON(c, a, b), NULL);
    rig_join(rig, "stranger.apart", DJ_ON(a, c), NULL);
    rig_run(rig, 3);
    expect_near(rig, "the spin", body->now.spin, spin, 0.02);
    expect_below(rig, "the distance from its course", dj_vec_distance(body->now.at, dj_vec(3, 0)),
                 2e-3);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    for (int kind = DISC; kind <= BOX; kind++) {
        for (int i = 0; i < DJ_COUNT(hangers); i++) {
            law_add(lever, 4, kind, i, "/lever/%s/%s", hangers[i], kind_names[kind]);
            law_add(one_hanger_goes, 4, kind, i, "/let-go/%s/%s", hangers[i], kind_names[kind]);
        }
        for (int i = 0; i < DJ_COUNT(riders); i++)
            law_add(carries_rider, 4, kind, i, "/rider/%s/%s", riders[i], kind_names[kind]);
    }
    law_add_kinds(breaks, 8, "/breaks", BODIES);
    law_add_kinds(door_holds, 8, "/door/holds", BODIES);
    law_add_kinds(door_stops, 6, "/door/stops", BODIES);
    law_add_kinds(motor_reacts, 8, "/motor/reacts", BODIES);
    law_add_kinds(piston_lifts, 4, "/piston/lifts", BODIES);
    law_add_kinds(runs_on_track, 6, "/slider/track", BODIES);
    law_add_kinds(hangs_from_balloon, 4, "/balloon/hangs", BODIES);
    law_add_kinds(within_one_body, 4, "/within-one-body", BODIES);
    return g_test_run();
}
