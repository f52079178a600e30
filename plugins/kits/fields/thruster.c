/* A thruster pushes its first particle towards its second. On a body it turns with that body, and
 * on two particles of its own it is a rocket. */

#include "fields.h"

static const DjProperty properties[] = {
    {.name = "thrust",
     .kind = DJ_NUMBER,
     .label = N_("Thrust"),
     .help = DJ_HELP("Its force, from its tail towards its nose."),
     .unit = "N",
     .fallback = {.number = 40},
     .max = 1e12},
    {.name = "fuel",
     .kind = DJ_NUMBER,
     .label = N_("Fuel"),
     .help = DJ_HELP("How long it can burn for, in all."),
     .unit = "s",
     .fallback = {.number = INFINITY},
     .max = 3600,
     .absent = N_("Unlimited")},
    POWER_PROPERTY,
    WAITS_PROPERTY,
};

static void build(DjActor self)
{
    build_field(self);
    hold_aim(self);
}

static double frames_of_fuel(DjActor self)
{
    const Field *field = dj_actor_state(self);

    return round(dj_actor_number(self, "fuel") * DJ_FRAME_RATE) - (field ? field->count : 0);
}

static double burning_power(DjActor self)
{
    return frames_of_fuel(self) > 0 ? power_of(self) : 0;
}

/* The force acts along its axis as that will lie half a frame from now. A body's centre of mass
 * turns with it, so the lever about that centre turns too. */
static void step(DjActor self)
{
    Field *field = dj_actor_state(self);
    double power = burning_power(self);

    if (power == 0)
        return;

    DjActor tail = dj_actor_particle(self, 0);
    DjVec at = dj_actor_position(self, 0), axis = dj_vec_sub(dj_actor_position(self, 1), at);
    DjVec swing = dj_vec_sub(dj_actor_velocity(self, 1), dj_actor_velocity(self, 0));
    DjVec slip = dj_vec_sub(dj_actor_velocity(self, 0), dj_actor_centre_velocity(tail));

    dj_actor_apply_force(tail,
                         dj_vec_scale(dj_vec_unit(dj_vec_add_scaled(axis, swing, field->lead)),
                                      power * dj_actor_number(self, "thrust")),
                         dj_vec_add_scaled(at, slip, field->lead));
    field->count += isfinite(frames_of_fuel(self));
}

/* What it holds up will fall when the fuel is gone. */
static bool will_run_out(DjActor self)
{
    return burning_power(self) != 0 && isfinite(frames_of_fuel(self));
}

static bool take_pose(DjActor self, DjPart *posed)
{
    if (isfinite(frames_of_fuel(self)))
        dj_part_set_number(posed, "fuel", frames_of_fuel(self) / DJ_FRAME_RATE);
    return take_field_pose(self, posed);
}

/* `flame` is the length of its flame, in widths of the rocket. */
static void paint_rocket(DjPainter *painter, DjVec tail, DjVec nose, double width, double flame)
{
    DjVec axis = dj_vec_scale(dj_vec_unit(dj_vec_sub(nose, tail)), width);
    double length = dj_vec_distance(tail, nose) / width;
    const DjVec fire[] = {{-0.2, 0.35},
                          {-0.2 - flame / 4, 0.48},
                          {-0.2 - flame, 0},
                          {-0.2 - flame / 4, -0.48},
                          {-0.2, -0.35}};
    const DjVec fins[] = {{0.9, 0.45}, {-0.3, 0.95}, {-0.3, -0.95}, {0.9, -0.45}};
    const DjVec hull[] = {
        {-0.3, 0.5}, {length - 0.5, 0.5}, {length + 0.4, 0}, {length - 0.5, -0.5}, {-0.3, -0.5}};

    if (flame > 0)
        paint_along(painter, tail, axis, fire, DJ_COUNT(fire),
                    &(DjStyle){.fill = DJ_AMBER, .glow = DJ_RED, .flags = DJ_DECORATION});
    paint_along(painter, tail, axis, fins, DJ_COUNT(fins), &(DjStyle){.fill = DJ_RED});
    paint_along(painter, tail, axis, hull, DJ_COUNT(hull),
                &(DjStyle){.stroke = DJ_INK, .fill = DJ_WHITE, .pixels = 1.5});
}

static void paint(DjActor self, DjPainter *painter)
{
    double power = dj_actor_is_running(self) ? burning_power(self) : 0;
    double flicker = 3 + 0.6 * dj_sin(50 * dj_actor_time(self));

    paint_rocket(painter, dj_actor_position(self, power < 0), dj_actor_position(self, power >= 0),
                 dj_min(0.14, dj_max(drawn_length(self), SAME_SPOT) / 2),
                 flicker * dj_min(fabs(power), 1.5));
}

static void icon(DjPainter *painter)
{
    paint_rocket(painter, dj_vec(-2, -2), dj_vec(9, 9), 7, 1.9);
}

static const DjTool tools[] = {
    {.name = "thruster",
     .label = N_("Thruster"),
     .hint = N_("Drag the way that it is to push, starting on a body or in empty space."),
     .order = 262,
     .gesture = DJ_GESTURE_AIM,
     .icon = icon},
};

const DjPartType thruster_type = {
    .name = "thruster",
    .label = N_("Thruster"),
    .help = DJ_HELP("Pushes whatever it is on, and turns with it."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES,
    .depth = DJ_DEPTH_BODY,
    .check = check_aim,
    .build = build,
    .step = step,
    .start = start_field,
    .is_pending = will_run_out,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
};
