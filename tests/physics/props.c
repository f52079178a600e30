#include "props.h"

void add_room(Rig *rig, double half, double friction)
{
    DjVec corners[] = {{-half, 0}, {half, 0}, {half, 2 * half}, {-half, 2 * half}};

    for (int i = 0; i < 4; i++)
        rig_wall(rig, corners[i], corners[(i + 1) % 4], friction);
}

void scatter(Rig *rig, double half, int count, unsigned kinds, ThingDef like)
{
    double pitch = 3.2 * like.size;
    int columns = (int)(2 * half / pitch);

    for (int i = 0; i < count; i++) {
        ThingDef def = like;
        int row = i / columns;

        do
            def.kind = pick(rig, 0, N_KINDS - 1);
        while (!(kinds >> def.kind & 1));
        def.at = dj_vec_add(dj_vec((i % columns + 0.5) * pitch - half, (row + 0.5) * pitch),
                            any_vector(rig, 0.1 * like.size));
        def.size *= uniform(rig, 0.6, 1);
        def.width = like.size * uniform(rig, 0.6, 1);
        def.mass *= uniform(rig, 0.2, 1);
        def.angle = uniform(rig, -DJ_PI, DJ_PI);
        def.spin *= uniform(rig, -1, 1);
        def.velocity = any_vector(rig, dj_vec_length(like.velocity));
        rig_thing(rig, def);
    }
}

Thing *add_chain(Rig *rig, Kind kind, DjVec from, DjVec link, int count, double mass, bool ghost)
{
    const char *joint = rig_anchor(rig, from);
    double length = dj_vec_length(link);
    Thing *last = NULL;

    for (int i = 1; i <= count; i++) {
        DjVec end = dj_vec_add_scaled(from, link, i);
        ThingDef def = {kind, end, .mass = mass, .friction = 0.5, .ghost = ghost};

        if (kind == PARTICLE) {
            last = rig_thing(rig, def);
            rig_join(rig, "rod", DJ_ON(joint, last->id), NULL);
            joint = last->id;
            continue;
        }
        def.at = dj_vec_add_scaled(end, link, -0.5);
        def.angle = dj_atan2(link.y, link.x);
        def.width = length / 2;
        def.size = length / 8;
        last = rig_thing(rig, def);
        thing_carry(last, joint);
        joint = thing_point(rig, last, end);
    }
    return last;
}

Thing *add_car(Rig *rig, Kind wheels, double load, double speed, double torque)
{
    ThingDef wheel = {
        wheels, {0, CAR_WHEEL_RADIUS}, .size = CAR_WHEEL_RADIUS, .mass = 6.5, .friction = 1};
    const char **rear = rig_thing(rig, wheel)->points;

    wheel.at.x = 2;

    const char **front = rig_thing(rig, wheel)->points;

    rig_motor(rig, DJ_ON(rear[0], front[0], rear[1]), speed, torque);
    rig_motor(rig, DJ_ON(front[0], rear[0], front[1]), speed, torque);
    if (wheels == DISC) {
        Thing *chassis = rig_thing(
            rig, (ThingDef){BOX, {1, 0.6}, .size = 0.2, .width = 1.2, .mass = load, .friction = 1});

        thing_carry(chassis, rear[0]);
        thing_carry(chassis, front[0]);
        return chassis;
    }

    Thing *seat = rig_thing(rig, (ThingDef){PARTICLE, {1, 0.6}, .mass = load, .ghost = true});
    const char *frame[] = {rear[0], front[0], seat->id,
                           rig_thing(rig, (ThingDef){PARTICLE, {1, 1}, .ghost = true})->id};

    for (int i = 0; i < DJ_COUNT(frame); i++) {
        for (int j = 0; j < i; j++)
            rig_join(rig, "rod", DJ_ON(frame[j], frame[i]), NULL);
    }
    return seat;
}

/* Energy gives the speed at `low` from any later frame of the flight. */
double rebound_of(Rig *rig, const Thing *thing, double low)
{
    double arrival = sqrt(2 * rig->gravity * (thing->start.at.y - low));
    double fastest = 0;

    while (rig_until(rig, arrival / rig->gravity + 5 * DJ_FRAME_TIME)) {
        double speed = thing->now.velocity.y;
        double height = fmax(0, thing->now.at.y - low - CONTACT_TOLERANCE);

        if (speed > 0)
            fastest = fmax(fastest, sqrt(speed * speed + 2 * rig->gravity * height));
    }
    return fastest / arrival;
}

double greatest_gain(Rig *rig, double seconds)
{
    rig_start(rig);

    double start = rig_energy(rig);
    double gain = 0;

    while (rig_until(rig, seconds))
        gain = fmax(gain, rig_energy(rig) - start);
    return gain;
}

double greatest_speed(Rig *rig, double seconds)
{
    double top = 0;

    while (rig_until(rig, seconds))
        top = fmax(top, rig_top_speed(rig));
    return top;
}

void expect_same_bits(Rig *rig, guint first, Rig *alone, double seconds)
{
    while (rig_until(rig, seconds) && rig_until(alone, seconds)) {
        double difference = 0;

        for (guint i = 0; i < alone->points->len; i++) {
            const char *here = rig->points->pdata[first + i];
            const char *there = alone->points->pdata[i];

            difference += dj_vec_distance(test_position(rig->world, here),
                                          test_position(alone->world, there)) +
                          dj_vec_distance(test_velocity(rig->world, here),
                                          test_velocity(alone->world, there));
        }
        if (difference != 0) {
            expect_below(rig, "the first difference from the run alone", difference, 0);
            return;
        }
    }
}
