/* Below its torque a motor loses no angle. At it, it slips, and it never runs fast to catch up. */
#include "props.h"

#define LOST_ANGLE 2e-3 /* Radians. */

/* A level arm on a hub at the origin: a weight on a rod, or a plate. */
typedef struct {
    Thing *thing;
    const char *hub, *mark, *tip;
    double length;
    double inertia; /* About the hub. */
    double load;    /* The torque of its weight while it is level. */
    double angle, spin;
} Arm;

static Arm add_arm(Rig *rig, double length, double mass, double spin)
{
    double reach = rig->first == PARTICLE ? length : length / 2;
    Arm arm = {.length = length};

    arm.hub = rig_anchor(rig, dj_vec(0, 0));
    arm.mark = rig_anchor(rig, dj_vec(-1, 0));
    arm.thing = rig_thing(rig, (ThingDef){rig->first,
                                          {reach, 0},
                                          {0, spin * reach},
                                          .spin = spin,
                                          .size = 0.05,
                                          .width = reach,
                                          .mass = mass});
    if (rig->first == PARTICLE) {
        arm.tip = arm.thing->id;
        rig_join(rig, "rod", DJ_ON(arm.hub, arm.tip), "solid='true'");
    } else {
        thing_carry(arm.thing, arm.hub);
        arm.tip = thing_point(rig, arm.thing, dj_vec(length, 0));
    }
    arm.inertia = arm.thing->inertia + mass * reach * reach;
    arm.load = mass * rig->gravity * reach;
    return arm;
}

static Arm any_arm(Rig *rig)
{
    double length = uniform(rig, 0.4, 2);

    return add_arm(rig, length, spread(rig, 0.2, 200), 0);
}

static const char *drive(Rig *rig, const Arm *arm, double speed, double torque)
{
    return rig_motor(rig, DJ_ON(arm->hub, arm->mark, arm->tip), speed, torque);
}

static bool turn_until(Rig *rig, Arm *arm, double seconds)
{
    if (!rig_until(rig, seconds))
        return false;

    DjVec tip = rig_position(rig, arm->tip);

    arm->angle += remainder(atan2(tip.y, tip.x) - arm->angle, 2 * DJ_PI);
    arm->spin = dj_vec_cross(tip, rig_velocity(rig, arm->tip)) / dj_vec_dot(tip, tip);
    return true;
}

static void turn(Rig *rig, Arm *arm, double until)
{
    while (turn_until(rig, arm, until))
        continue;
}

static void holds(Rig *rig)
{
    Arm arm = any_arm(rig);
    const char *motor = drive(rig, &arm, 0, arm.load / uniform(rig, 0.3, 0.97));

    if (rig->seed % 4 >= 2)
        rig->physics = "sleep='false'";
    turn(rig, &arm, 10);
    expect_near(rig, "the angle", arm.angle, 0, LOST_ANGLE);
    expect_share(rig, "the torque", fabs(rig_force(rig, motor)), arm.load, 0.01);
}

/* So light a shelf is on the verge of needing a patch, and its load chatters between the two. */
static void holds_shelf(Rig *rig)
{
    double mass = uniform(rig, 2, 3.5);
    int count = pick(rig, 6, 8);
    const Thing *shelf = rig_thing(rig, (ThingDef){BOX,
                                                   {0, -0.1},
                                                   .size = 0.1,
                                                   .width = 3.5,
                                                   .mass = mass,
                                                   .friction = 0.6,
                                                   .nailed = true});

    for (int i = 0; i < count; i++)
        rig_thing(rig, (ThingDef){BOX,
                                  {(i - (count - 1) / 2.0) * 0.505, 0.25},
                                  .size = 0.25,
                                  .mass = 2.5,
                                  .friction = 0.6});
    rig_motor(rig, DJ_ON(shelf->points[0], rig_anchor(rig, dj_vec(-3.5, -3)), shelf->points[1]), 0,
              (mass + 2.5 * count) * rig->gravity * 3.5 / uniform(rig, 0.3, 0.9));
    rig_run(rig, 4);
    expect_near(rig, "the angle", shelf->now.angle, 0, LOST_ANGLE);
}

/* Gravity both helps and hinders in each turn. It starts at its speed. */
static void keeps_time(Rig *rig)
{
    double speed = spread(rig, 0.05, 12);
    double length = uniform(rig, 0.4, 2);
    Arm arm = add_arm(rig, length, spread(rig, 0.2, 200), speed);
    double worst = 0;

    drive(rig, &arm, speed, arm.load / uniform(rig, 0.3, 0.9));
    turn(rig, &arm, 1);

    double offset = arm.angle - speed;

    while (turn_until(rig, &arm, 10))
        worst = fmax(worst, fabs(arm.angle - offset - speed * rig_time(rig)));
    expect_below(rig, "the angle lost or gained", worst, LOST_ANGLE);
}

/* Work: I w^2 / 2 = load sin(a) - torque a, at the angle a below level. */
static void slips(Rig *rig)
{
    Arm arm = any_arm(rig);
    double torque = arm.load * uniform(rig, 0.2, 0.85);
    const char *motor = drive(rig, &arm, 0, torque);

    while (turn_until(rig, &arm, 5) && arm.angle > -0.3)
        continue;
    expect_share(rig, "the speed", -arm.spin,
                 sqrt(2 * (arm.load * sin(-arm.angle) + torque * arm.angle) / arm.inertia), 0.02);
    expect_share(rig, "the torque", fabs(rig_force(rig, motor)), torque, 0.01);
}

static void expect_run_up(Rig *rig, Arm *arm, double speed, double from, double takes)
{
    double fastest = 0;

    turn(rig, arm, from + takes / 4);

    double spin = arm->spin;
    double time = rig_time(rig);

    turn(rig, arm, from + 3 * takes / 4);
    expect_share(rig, "the acceleration", (arm->spin - spin) / (rig_time(rig) - time),
                 speed / takes, 0.02);
    while (turn_until(rig, arm, from + takes + 1))
        fastest = fmax(fastest, arm->spin);
    expect_share(rig, "the greatest speed", fastest, speed, 0.005);
    expect_share(rig, "the last speed", arm->spin, speed, 0.005);
}

static void runs_up(Rig *rig)
{
    rig_float(rig);

    Arm arm = any_arm(rig);
    double speed = spread(rig, 0.2, 20);
    double takes = uniform(rig, 0.3, 2);

    drive(rig, &arm, speed, arm.inertia * speed / takes);
    expect_run_up(rig, &arm, speed, 0, takes);
}

/* A rope stalls it for a second and is then let go. */
static void stalls(Rig *rig)
{
    rig_float(rig);

    Arm arm = any_arm(rig);
    double speed = spread(rig, 0.2, 10);
    double takes = uniform(rig, 0.3, 1);
    double torque = arm.inertia * speed / takes;
    const char *rope =
        rig_join(rig, "rope", DJ_ON(arm.tip, rig_anchor(rig, dj_vec(arm.length, -1))), NULL);

    drive(rig, &arm, speed, torque);
    rig_release(rig, rope, 1);
    turn(rig, &arm, 0.9);
    expect_near(rig, "the angle while stalled", arm.angle, 0, LOST_ANGLE);
    expect_share(rig, "the rope's pull", fabs(rig_force(rig, rope)), torque / arm.length, 0.02);
    expect_run_up(rig, &arm, speed, 1, takes);
}

/* The flipper is no heavier than the ball, but its motor can give the blow in a quarter of a
 * millisecond. So the ball leaves as from a wall that moves. */
static void flipper(Rig *rig)
{
    rig_float(rig);

    double speed = uniform(rig, 4, 10);
    double mass = spread(rig, 0.05, 2);
    double bounce = uniform(rig, 0.4, 0.9);
    double along = uniform(rig, 0.4, 0.8);
    double meeting = uniform(rig, 0.5, 0.8);
    Arm arm = add_arm(rig, 1, mass * uniform(rig, 0.2, 1), speed);
    Thing *ball = rig_thing(rig, (ThingDef){rig->second, dj_vec_turn(dj_vec(along, 0.1), meeting),
                                            .size = 0.05, .mass = mass, .bounce = bounce});
    double leaving = (1 + bounce) * speed * along;

    drive(rig, &arm, speed, mass * leaving * along / 2.5e-4);
    turn(rig, &arm, meeting / speed + 2 * DJ_FRAME_TIME);
    expect_share(rig, "the ball's speed", dj_vec_length(ball->now.velocity), leaving, 0.02);
    expect_near(rig, "the flipper's angle", arm.angle, speed * rig_time(rig), LOST_ANGLE);
}

/* Gives the torque that each of two wheels needs on the hill. Unloaded, a car on WHEELs weighs
 * 14 kg, and one on DISCs 13. */
static double add_hill(Rig *rig, double load)
{
    double slope = uniform(rig, 3, 20) * DJ_DEGREE;

    rig_place(rig, dj_vec(0, 0), -slope);
    rig_floor(rig, 1);
    return (load + 14) * G * sin(slope) * CAR_WHEEL_RADIUS / 2;
}

static void braked_car(Rig *rig)
{
    double load = spread(rig, 10, 1000);
    double needed = add_hill(rig, load);
    Thing *car = add_car(rig, rig->first, load, 0, needed * uniform(rig, 1.3, 4));

    if (rig->seed % 4 >= 2)
        rig->physics = "sleep='false'";
    rig_run(rig, 6);
    expect_below(rig, "the distance moved", dj_vec_distance(car->now.at, car->start.at), 0.01);
}

static void climbing_car(Rig *rig)
{
    double load = spread(rig, 10, 1000);
    double needed = add_hill(rig, load);
    double speed = uniform(rig, 0.5, 1.5);
    Thing *car = add_car(rig, DISC, load, speed, needed * uniform(rig, 2, 3));

    rig_run(rig, 2);

    double from = car->now.at.x;

    rig_run(rig, 4);
    expect_share(rig, "the climb", from - car->now.at.x, 4 * speed * CAR_WHEEL_RADIUS, 0.005);
}

/* Brakes that are too weak leave (1 - share) of the pull. The wheels' inertia adds half their mass.
 */
static void runaway_car(Rig *rig)
{
    double load = spread(rig, 10, 1000);
    double needed = add_hill(rig, load);
    double torque = needed * uniform(rig, 0.2, 0.7);
    Thing *car = add_car(rig, DISC, load, 0, torque);
    double pull = 2 * (needed * (load + 13) / (load + 14) - torque) / CAR_WHEEL_RADIUS;

    rig_run(rig, 0.5);

    double speed = car->now.velocity.x;

    rig_run(rig, 1);
    expect_share(rig, "the acceleration", car->now.velocity.x - speed, pull / (load + 19.5), 0.02);
}

int main(int argc, char **argv)
{
    unsigned arms = 1 << PARTICLE | 1 << BOX;

    laws_init(&argc, &argv);
    law_add_kinds(holds, 12, "/motor/holds", arms);
    law_add(holds_shelf, 24, 0, 0, "/motor/holds-shelf");
    law_add_kinds(keeps_time, 12, "/motor/keeps-time", arms);
    law_add_kinds(slips, 12, "/motor/slips", arms);
    law_add_kinds(runs_up, 12, "/motor/runs-up", arms);
    law_add_kinds(stalls, 12, "/motor/stalls", arms);
    law_add_pairs(flipper, 12, "/motor/flipper", arms, ROUND);
    law_add_kinds(braked_car, 8, "/motor/braked-car", 1 << WHEEL | 1 << DISC);
    law_add(climbing_car, 8, 0, 0, "/motor/climbing-car");
    law_add(runaway_car, 8, 0, 0, "/motor/runaway-car");
    return g_test_run();
}
