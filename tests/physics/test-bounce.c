/* Any two things part at their bounce times the speed at which they met. */
#include "props.h"

#define TOLERANCE 0.02

static ThingDef any_thing(Rig *rig, Kind kind)
{
    ThingDef def = {kind};

    def.size = uniform(rig, 0.15, 0.5);
    def.mass = spread(rig, 0.5, 10);
    def.friction = uniform(rig, 0, 1);
    return def;
}

static void head_on(Rig *rig)
{
    rig_float(rig);

    ThingDef left = any_thing(rig, rig->first);
    ThingDef right = any_thing(rig, rig->second);
    double bounce = uniform(rig, 0, 1);
    double approach = spread(rig, 1, 40);
    double time = uniform(rig, 2, 3) * DJ_FRAME_TIME;

    /* The larger bounce counts, whichever has it. */
    left.bounce = pick(rig, 0, 1) ? bounce : bounce / 3;
    right.bounce = left.bounce < bounce ? bounce : 0;
    left.velocity.x = approach * uniform(rig, 0, 1);
    right.velocity.x = left.velocity.x - approach;
    right.at.x = left.size + right.size + approach * time;

    Thing *a = rig_thing(rig, left);
    Thing *b = rig_thing(rig, right);

    rig_run(rig, 5 * DJ_FRAME_TIME);
    expect_near(rig, "the rebound", (b->now.velocity.x - a->now.velocity.x) / approach, bounce,
                TOLERANCE);
    expect_near(rig, "the momentum", rig_momentum(rig).x,
                a->mass * left.velocity.x + b->mass * right.velocity.x,
                1e-4 * (a->mass + b->mass) * approach);
}

/* The floor backs the lower thing, so their masses do not matter. */
static void dropped_on(Rig *rig)
{
    ThingDef upper = any_thing(rig, rig->first);
    ThingDef lower = any_thing(rig, rig->second);
    double low = 2 * lower.size + upper.size;

    lower.at.y = lower.size;
    upper.at.y = low + uniform(rig, 1, 4);
    upper.bounce = uniform(rig, 0.3, 1);
    rig_floor(rig, 0.5);
    rig_thing(rig, lower);
    expect_near(rig, "the rebound", rebound_of(rig, rig_thing(rig, upper), low), upper.bounce,
                TOLERANCE);
}

/* A smooth wall leaves the speed along it alone, however flat the approach. */
static void glancing(Rig *rig)
{
    rig_float(rig);

    ThingDef def = any_thing(rig, rig->first);
    double along = spread(rig, 0.5, 50);

    def.velocity = dj_vec(along, -spread(rig, 1, 20));
    def.at.y = def.size - def.velocity.y * uniform(rig, 2, 3) * DJ_FRAME_TIME;
    def.bounce = uniform(rig, 0, 1);
    rig_floor(rig, 0);

    Thing *thing = rig_thing(rig, def);

    rig_run(rig, 5 * DJ_FRAME_TIME);
    expect_near(rig, "the rebound", -thing->now.velocity.y / def.velocity.y, def.bounce, TOLERANCE);
    expect_share(rig, "the speed along the wall", thing->now.velocity.x, along, 1e-3);
}

/* A smooth ball strikes at a distance d from the centre. The impulse is
 * (1 + e) v / (1/m + 1/M + d^2/I). */
static void off_centre(Rig *rig)
{
    rig_float(rig);

    Thing *target = rig_thing(
        rig, (ThingDef){rig->second, .size = 1, .width = 0.2, .mass = spread(rig, 4, 40)});
    double offset = uniform(rig, -0.8, 0.8);
    double speed = uniform(rig, 1, 10);
    ThingDef def = {rig->first, .velocity = {speed, 0}, .size = 0.1, .mass = 1};

    def.at = dj_vec(-0.3 - speed * uniform(rig, 2, 2.9) * DJ_FRAME_TIME, offset);
    def.bounce = uniform(rig, 0.2, 1);

    Thing *ball = rig_thing(rig, def);
    double impulse =
        (1 + def.bounce) * speed / (1 + 1 / target->mass + offset * offset / target->inertia);

    rig_run(rig, 4 * DJ_FRAME_TIME);
    expect_share(rig, "the ball's impulse", speed - ball->now.velocity.x, impulse, TOLERANCE);
    expect_near(rig, "the target's angular impulse", target->inertia * target->now.spin,
                -offset * impulse, TOLERANCE * impulse);
}

/* A bob on a rod of 1 m, or a plate nailed 1 m from where it is struck, has the mass I / 1 m^2. */
static void pendulum_struck(Rig *rig)
{
    rig_float(rig);

    double mass = spread(rig, 0.5, 50);
    Thing *target = rig->first == PARTICLE
                        ? add_chain(rig, PARTICLE, dj_vec(0, 1), dj_vec(0, -1), 1, mass, false)
                        : add_chain(rig, BOX, dj_vec(0, 1), dj_vec(0, -1.6), 1, mass, false);
    double arm = 1 - target->start.at.y;
    double felt = target->inertia + mass * arm * arm;
    double bounce = uniform(rig, 0.2, 1);
    Thing *ball = rig_thing(
        rig,
        (ThingDef){PARTICLE, {-target->def.size - 0.22, 0}, {3, 0}, .size = 0.1, .bounce = bounce});

    rig_run(rig, 4 * DJ_FRAME_TIME);
    expect_share(rig, "the ball's impulse", 3 - ball->now.velocity.x,
                 (1 + bounce) * 3 / (1 + 1 / felt), TOLERANCE);
}

/* With gaps between them, equal things swap their speeds in pairs: as many leave as came. */
static void cradle(Rig *rig)
{
    Thing *row[8];
    int count = pick(rig, 3, DJ_COUNT(row));
    int moving = pick(rig, 1, count - 1);
    ThingDef def = any_thing(rig, rig->first);
    double speed = uniform(rig, 1, 4);
    double gap = uniform(rig, 2e-3, 1e-2);

    /* A row of round things that is not quite straight scatters, so it lies along an axis. */
    rig->gravity = 0;
    def.bounce = 1;
    for (int i = 0; i < count; i++) {
        def.at.x = i * (2 * def.size + gap) + (i < moving ? 0 : 0.1);
        def.velocity.x = i < moving ? speed : 0;
        row[i] = rig_thing(rig, def);
    }
    rig_run(rig, 0.5);
    for (int i = 0; i < count; i++)
        expect_near(rig, "a speed against the first", row[i]->now.velocity.x / speed,
                    i >= count - moving, TOLERANCE);
}

/* The flights form a geometric series, so the bouncing ends at t (1 + e) / (1 - e). */
static void dies_away(Rig *rig)
{
    ThingDef def = any_thing(rig, rig->first);

    def.bounce = uniform(rig, 0.3, 0.8);
    def.at.y = def.size + 1;
    rig_floor(rig, 0.5);

    Thing *thing = rig_thing(rig, def);

    expect_near(rig, "the rebound", rebound_of(rig, thing, def.size), def.bounce, TOLERANCE);
    rig_run(rig, sqrt(2 / G) * (1 + def.bounce) / (1 - def.bounce));
    expect_near(rig, "the height", thing->now.at.y, def.size, CONTACT_TOLERANCE);
    expect_below(rig, "the vertical speed", fabs(thing->now.velocity.y), 0.01);
}

/* Speed along the floor is no impact. */
static void slides_quietly(Rig *rig)
{
    ThingDef def = any_thing(rig, rig->first);
    double highest = 0;

    def.bounce = 1;
    def.at.y = def.size;
    def.velocity.x = spread(rig, 1, 50);
    rig_floor(rig, 0);

    Thing *thing = rig_thing(rig, def);

    while (rig_until(rig, 2))
        highest = fmax(highest, thing->now.at.y - def.size);
    expect_below(rig, "the greatest hop", highest, CONTACT_TOLERANCE);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    law_add_pairs(head_on, 20, "/bounce/head-on", SOLIDS, SOLIDS);
    law_add_pairs(dropped_on, 12, "/bounce/dropped-on", SOLIDS, SOLIDS);
    law_add_kinds(glancing, 20, "/bounce/glancing", SOLIDS);
    law_add_pairs(off_centre, 20, "/bounce/off-centre", ROUND, SQUARE);
    law_add_kinds(pendulum_struck, 20, "/bounce/pendulum", 1 << PARTICLE | 1 << BOX);
    law_add_kinds(cradle, 12, "/bounce/cradle", SOLIDS);
    law_add_kinds(dies_away, 6, "/bounce/dies-away", SOLIDS);
    law_add_kinds(slides_quietly, 6, "/bounce/slides-quietly", SOLIDS);
    return g_test_run();
}
