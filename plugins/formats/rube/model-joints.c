/* Hinges and constraints as Box2D's joints. A part that is not held here is reported. */
#include <glib/gi18n-lib.h>

#include "model.h"
#include "moments.h"

/* Radians a second. A frequency of 0 would make a mere damper rigid. */
#define LEAST_OMEGA 1e-3
/* Up to this many bodies on one point are all jointed in pairs, so that none collide. */
#define MOST_PAIRED 4

static Rigid *body_of(const Model *model, int index)
{
    return &model->bodies.items[index];
}

Link *model_add_link(Model *model, LinkKind kind, DjActor actor, int a, int b, DjVec anchor_b)
{
    Link *link = &DJ_ARRAY_PUSH(model->links);

    *link = (Link){kind, dj_actor_part(actor), a, b, anchor_b, anchor_b};
    /* As in a level, whatever joins a plain particle keeps it from colliding. */
    link->collides =
        body_of(model, a)->role == ROLE_PLATES && body_of(model, b)->role == ROLE_PLATES;
    model->is_held[actor.slot] = true;
    return link;
}

/* For finding joints, all static bodies are one. */
static int key_of(const Model *model, int body)
{
    return body_of(model, body)->is_static ? -1 : body;
}

void model_name_hub(Model *model, int particle)
{
    int index = model->links.count - 1;
    int a = key_of(model, model->links.items[index].a),
        b = key_of(model, model->links.items[index].b);

    model_remember(model, "hub", particle, MIN(a, b), MAX(a, b), index);
    for (int side = 0; side < 2; side++)
        if (model_recall(model, "axle", particle, side ? b : a, 0) < 0)
            model_remember(model, "axle", particle, side ? b : a, 0, index);
}

Link *model_find_link(Model *model, int particle, int a, int b)
{
    a = key_of(model, a);
    b = key_of(model, b);
    int index = model_recall(model, "hub", particle, MIN(a, b), MAX(a, b));

    return index < 0 ? NULL : &model->links.items[index];
}

void link_set_spring(Link *link, DjActor actor, double mass)
{
    if (!has_number(actor, "stiffness") || mass <= 0)
        return;

    double omega = fmax(sqrt(dj_actor_number(actor, "stiffness") / mass), LEAST_OMEGA);
    link->hertz = omega / (2 * DJ_PI);
    link->damping_ratio = dj_actor_number(actor, "damping") / (2 * mass * omega);
}

double link_mass(const Model *model, const Link *link)
{
    return reduced_mass(body_of(model, link->a)->mass, body_of(model, link->b)->mass);
}

static Link *add_hinge(Model *model, DjActor particle, int a, int b)
{
    if (key_of(model, a) == key_of(model, b))
        return NULL;

    Link *link =
        model_add_link(model, LINK_REVOLUTE, particle, a, b, dj_actor_position(particle, 0));
    link->collides = false;
    model_name_hub(model, particle.slot);
    return link;
}

static void gather_hinges(Model *model, DjActor particle)
{
    const DjInts *bodies = &model->bodies_at[particle.slot];
    int n_plates = 0;

    if (bodies->count == 0)
        return;

    int first = model_body_at(model, particle, 0);
    DJ_ARRAY_EACH(body, *bodies) {
        add_hinge(model, particle, first, *body);
        n_plates += body_of(model, *body)->role == ROLE_PLATES;
    }
    for (int i = 0; n_plates <= MOST_PAIRED && i < n_plates; i++)
        for (int k = i + 1; k < n_plates; k++)
            if (bodies->items[i] != first && bodies->items[k] != first)
                add_hinge(model, particle, bodies->items[i], bodies->items[k]);
}

/* A pure damper to the world is what the body's own damping does. */
static void gather_pin(Model *model, DjActor pin)
{
    int a = model_common_body(model, pin, 1, 2), b = model_body_at(model, pin, 0);
    double distance = dj_actor_number(pin, "distance");

    if (a < 0)
        return;
    model->is_held[pin.slot] = true;
    if (key_of(model, a) == key_of(model, b))
        return;
    if (distance == 0 && dj_actor_number(pin, "stiffness") == 0 && body_of(model, a)->is_static) {
        body_of(model, b)->linear_damping +=
            dj_actor_number(pin, "damping") / body_of(model, b)->mass;
        return;
    }

    bool is_hinge = distance == 0 && !has_number(pin, "stiffness");
    Link *link = model_add_link(model, is_hinge ? LINK_REVOLUTE : LINK_DISTANCE, pin, a, b,
                                dj_actor_position(pin, 0));
    link->anchor_a = dj_vec_lerp(dj_actor_position(pin, 1), dj_actor_position(pin, 2),
                                 dj_actor_number(pin, "fraction"));
    link->length = distance;
    link_set_spring(link, pin, link_mass(model, link));
    if (is_hinge)
        model_name_hub(model, dj_actor_particle(pin, 0).slot);
    else if (distance == 0 && link->damping_ratio > 0)
        model_remark(model, N_("A springy pin is damped only along its stretch in Box2D"), pin);
}

/* From the first particle to the last. NULL if there is nothing for it to move. */
static Link *add_span(Model *model, LinkKind kind, DjActor actor)
{
    int last = dj_actor_n_particles(actor) - 1;
    int a = model_body_at(model, actor, 0), b = model_body_at(model, actor, last);

    model->is_held[actor.slot] = true;
    if (key_of(model, a) == key_of(model, b))
        return NULL;

    Link *link = model_add_link(model, kind, actor, a, b, dj_actor_position(actor, last));
    link->anchor_a = dj_actor_position(actor, 0);
    link->length = dj_actor_number(actor, "length");
    link->collides |= kind != LINK_DISTANCE;
    if (kind == LINK_DISTANCE)
        link_set_spring(link, actor, link_mass(model, link));
    else if (has_number(actor, "stiffness"))
        model_remark(model, N_("Ropes and pulleys do not stretch in Box2D"), actor);
    return link;
}

static void gather_pulley(Model *model, DjActor pulley)
{
    int last = dj_actor_n_particles(pulley) - 1;
    double between = 0;

    for (int i = 1; i < last; i++) {
        if (!dj_actor_is_fixed(dj_actor_particle(pulley, i)))
            return;
        between += i == 1 ? 0
                          : dj_vec_distance(dj_actor_position(pulley, i - 1),
                                            dj_actor_position(pulley, i));
    }

    Link *link = add_span(model, LINK_PULLEY, pulley);
    if (!link)
        return;
    link->length -= between;
    link->ratio = dj_actor_number(pulley, "ratio");
    link->ground_a = dj_actor_position(pulley, 1);
    link->ground_b = dj_actor_position(pulley, last - 1);
    model_remark(model, N_("A pulley’s rope cannot go slack in Box2D"), pulley);
}

/* The joint at the hub of a door or a motor. `sense` is -1 if the first arm's body is its B. */
static Link *find_pivot(Model *model, DjActor actor, double *sense)
{
    DjActor hub = dj_actor_particle(actor, 0);
    int first = model_common_body(model, actor, 0, 1),
        second = model_common_body(model, actor, 0, 2);
    int a = first >= 0 ? first : model_body_at(model, actor, 1);
    int b = second >= 0 ? second : model_body_at(model, actor, 2);
    Link *link = model_find_link(model, hub.slot, a, b);

    if (!link && first >= 0 && second >= 0) {
        link = add_hinge(model, hub, a, b);
        model->is_held[actor.slot] = !link;
    }
    /* A plain particle has no arm. */
    if (!link || body_of(model, a)->role == ROLE_PARTICLE ||
        body_of(model, b)->role == ROLE_PARTICLE)
        return NULL;
    *sense = key_of(model, link->a) == key_of(model, a) ? 1 : -1;
    return link;
}

static void gather_motor(Model *model, DjActor motor)
{
    double sense;
    Link *link = find_pivot(model, motor, &sense);

    if (!link || link->has_motor || link->kind == LINK_PRISMATIC)
        return;
    model->is_held[motor.slot] = link->has_motor = true;
    link->part = dj_actor_part(motor);
    link->speed = sense * dj_actor_number(motor, "speed") * DJ_DEGREE;
    link->effort = dj_actor_number(motor, "torque");
    if (dj_actor_flag(motor, "waits")) {
        link->speed = 0;
        model_remark(model, N_("Motors that wait have a speed of 0"), motor);
    }
}

/* The joint's angle at which the door's is `degrees`. */
static double angle_from_drawn(DjActor door, double degrees, double sense)
{
    DjVec hub = dj_actor_position(door, 0);
    double drawn = dj_angle_between(dj_vec_sub(dj_actor_position(door, 1), hub),
                                    dj_vec_sub(dj_actor_position(door, 2), hub));

    return sense * dj_wrap_angle(degrees * DJ_DEGREE - drawn);
}

/* A door that holds an angle is a weld, which takes the place of a hinge that does nothing else. */
static void gather_door(Model *model, DjActor door)
{
    double sense;
    Link *link = find_pivot(model, door, &sense);

    if (!link || (link->kind != LINK_REVOLUTE && link->kind != LINK_WELD))
        return;
    if (has_number(door, "min")) {
        if (link->has_limits || link->kind == LINK_WELD)
            return;

        double least = dj_actor_number(door, "min"),
               play = (dj_actor_number(door, "max") - least) / 2;
        double middle = angle_from_drawn(door, least + play, sense);

        model->is_held[door.slot] = link->has_limits = true;
        link->lower = middle - play * DJ_DEGREE;
        link->upper = middle + play * DJ_DEGREE;
        link->part = link->has_motor ? link->part : dj_actor_part(door);
        if (has_number(door, "stiffness") || dj_actor_number(door, "damping") > 0)
            model_remark(model, N_("A hinge’s stops are rigid and undamped in Box2D"), door);
        return;
    }

    Link weld = {
        LINK_WELD,      dj_actor_part(door),
        link->a,        link->b,
        link->anchor_a, link->anchor_b,
        link->collides, .angle = angle_from_drawn(door, dj_actor_number(door, "angle"), sense)};
    link_set_spring(&weld, door,
                    reduced_mass(body_of(model, weld.a)->inertia, body_of(model, weld.b)->inertia));
    model->is_held[door.slot] = true;
    if (link->kind == LINK_WELD || link->has_limits || link->has_motor || link->is_geared)
        DJ_ARRAY_PUSH(model->links) = weld;
    else
        *link = weld;
}

/* The hinge of one of a gear's wheels, turned round if need be so that the wheel is its B; or -1.
 */
static int find_axle(Model *model, DjActor gear, int hub)
{
    int wheel = model_common_body(model, gear, hub, hub + 1);
    int index =
        wheel < 0 ? -1 : model_recall(model, "axle", dj_actor_particle(gear, hub).slot, wheel, 0);
    Link *link = index < 0 ? NULL : &model->links.items[index];

    if (!link || link->kind != LINK_REVOLUTE || (link->b != wheel && link->is_geared))
        return -1;
    if (link->b != wheel)
        *link = (Link){link->kind,     link->part,     link->b,       link->a,
                       link->anchor_b, link->anchor_a, link->collides};
    link->is_geared = true;
    return index;
}

/* Against the world, a ratio of 1 only keeps the body from turning, or slows it. */
static bool hold_rotation(Model *model, DjActor gear)
{
    int first = model_common_body(model, gear, 0, 1), second = model_common_body(model, gear, 2, 3);
    double stiffness = dj_actor_number(gear, "stiffness");

    if (first < 0 || second < 0 || !body_of(model, first)->is_static ||
        dj_actor_number(gear, "ratio") != 1 || (stiffness != 0 && isfinite(stiffness)))
        return false;

    Rigid *body = body_of(model, second);
    if (stiffness > 0)
        body->inertia = body->spin = 0;
    else if (body->inertia > 0)
        body->angular_damping += dj_actor_number(gear, "damping") / body->inertia;
    return model->is_held[gear.slot] = true;
}

/* Box2D holds q1 + ratio q2. */
static void gather_gear(Model *model, DjActor gear)
{
    if (hold_rotation(model, gear) || dj_actor_number(gear, "ratio") == 0)
        return;

    int axles[] = {find_axle(model, gear, 0), find_axle(model, gear, 2)};
    if (axles[0] < 0 || axles[1] < 0)
        return;

    Link first = model->links.items[axles[0]], second = model->links.items[axles[1]];
    if (first.b == second.b)
        return;

    Link *link = model_add_link(model, LINK_GEAR, gear, first.b, second.b, second.anchor_b);
    link->ratio = -1 / dj_actor_number(gear, "ratio");
    memcpy(link->geared, axles, sizeof axles);
    if (key_of(model, first.a) != key_of(model, second.a) || has_number(gear, "stiffness"))
        model_remark(model,
                     N_("Box2D’s gears are rigid, and each wheel turns against its own carrier"),
                     gear);
}

/* One that pushes the bodies which it names straight up or down changes their weight. */
static void gather_fan(Model *model, DjActor fan)
{
    DjVec gravity = dj_part_vector(dj_level_get(model->level, DJ_SLOT_PHYSICS), "gravity");
    DjVec force = dj_vec_scale(dj_actor_vector(fan, "force"), dj_actor_number(fan, "power"));

    if (dj_actor_flag(fan, "waits") ||
        !(fabs(dj_vec_cross(force, gravity)) < 1e-6 * fabs(dj_vec_dot(force, gravity))))
        return;
    for (int i = 0; i < dj_actor_n_refs(fan, "parts-ref"); i++) {
        int index = model_body_of(model, dj_actor_nth_ref(fan, "parts-ref", i));
        if (index < 0 || body_of(model, index)->is_static)
            continue;
        body_of(model, index)->gravity_scale +=
            dj_vec_dot(force, gravity) / dj_vec_dot(gravity, gravity) / body_of(model, index)->mass;
        model->is_held[fan.slot] = true;
    }
    if (model->is_held[fan.slot])
        model_remark(model, N_("Fans on named parts became gravity scales, which act everywhere"),
                     fan);
}

/* Gears may turn a hinge round, so they come before what gives it a direction. */
void model_gather_joints(Model *model)
{
    dj_level_foreach(model->level, slot)
        if (dj_part_is_particle(dj_level_get(model->level, slot)))
            gather_hinges(model, dj_world_actor(model->world, slot));
    model_foreach(model, pin, DJ_ON("pin"))
        gather_pin(model, pin);
    model_gather_sliders(model);
    model_foreach(model, rod, DJ_ON("rod", "limb"))
        if (!model_fold_into_track(model, rod))
            add_span(model, LINK_DISTANCE, rod);
    model_foreach(model, piston, DJ_ON("piston"))
        if (!model_fold_into_track(model, piston) && add_span(model, LINK_DISTANCE, piston))
            model_remark(model, N_("Pistons keep their first length in Box2D"), piston);
    model_foreach(model, rope, DJ_ON("rope"))
        add_span(model, LINK_ROPE, rope);
    model_foreach(model, pulley, DJ_ON("pulley"))
        gather_pulley(model, pulley);
    model_foreach(model, gear, DJ_ON("gear"))
        gather_gear(model, gear);
    model_foreach(model, motor, DJ_ON("motor"))
        gather_motor(model, motor);
    for (int round = 0; round < 2; round++)
        model_foreach(model, door, DJ_ON("door"))
            if (has_number(door, "min") == (round == 0))
                gather_door(model, door);
    model_foreach(model, fan, DJ_ON("fan"))
        gather_fan(model, fan);
}
