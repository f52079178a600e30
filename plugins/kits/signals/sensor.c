/* A sensor gives the angle, spin, speed or load of one part. */

#include "angle.h"
#include "signals.h"

static const DjChoice measures[] = {{"angle", N_("Angle")},
                                    {"spin", N_("Spin")},
                                    {"speed", N_("Speed")},
                                    {"load", N_("Load")},
                                    {NULL}};

static const DjProperty properties[] = {
    MARKER_PROPERTY,
    {.name = "part-ref",
     .kind = DJ_REFS,
     .label = N_("Part"),
     .help = DJ_HELP("The part that it measures."),
     .flags = DJ_RIDES},
    {.name = "measures",
     .kind = DJ_CHOICE,
     .label = N_("Measures"),
     .help = DJ_HELP("An angle is in degrees anticlockwise: between the arms of a door or a motor, "
                     "or else from the start. A spin is in °/s, a speed in m/s and a load in N or "
                     "N·m."),
     .choices = measures},
    {.name = "turned",
     .kind = DJ_NUMBER,
     .label = N_("Turned"),
     .help = DJ_HELP("The angle that a part has as it is drawn."),
     .unit = "°",
     .min = -180,
     .max = 180,
     .flags = DJ_HANDED | DJ_HIDDEN},
};

static DjActor part_of(DjActor self)
{
    return dj_actor_nth_ref(self, "part-ref", 0);
}

static void check(DjActor self)
{
    DjActor part = part_of(self);

    if (dj_actor_n_refs(self, "part-ref") != 1 || dj_actor_n_particles(part) == 0)
        dj_actor_warn(self, N_("give it one particle, body or constraint to measure"));
    else if (has_choice(self, "measures", "load") &&
             (dj_actor_is_plate(part) || dj_part_is_particle(dj_actor_part(part))))
        dj_actor_warn(self, N_("“%s” bears no load: measure what holds it"),
                      dj_part_id(dj_actor_part(part)));
}

/* Radians a second, of the line from the part's first particle to this one. */
static double spin_of_arm(DjActor part, int end)
{
    DjVec arm = dj_vec_sub(dj_actor_position(part, end), dj_actor_position(part, 0));
    DjVec motion = dj_vec_sub(dj_actor_velocity(part, end), dj_actor_velocity(part, 0));
    double square = dj_vec_dot(arm, arm);

    return square > 0 ? dj_vec_cross(arm, motion) / square : 0;
}

static double spin_of(DjActor part)
{
    if (is_hinge(part))
        return spin_of_arm(part, 2) - spin_of_arm(part, 1);
    return dj_actor_n_particles(part) > 1 ? spin_of_arm(part, 1) : dj_actor_spin(part);
}

static double angle_of(DjActor self, DjActor part)
{
    if (is_hinge(part))
        return hinge_angle(part, dj_actor_position);

    DjVec axis = dj_actor_motion(part).x_axis;

    return dj_wrap_angle(dj_atan2(axis.y, axis.x) + dj_actor_number(self, "turned") * DJ_DEGREE);
}

static double speed_of(DjActor part)
{
    DjVec sum = {0, 0};

    for (int i = 0; i < n_places(part); i++)
        sum = dj_vec_add(sum, motion_of(part, i).velocity);
    return dj_vec_length(sum) / n_places(part);
}

static double reading(DjActor self)
{
    DjActor part = part_of(self);

    if (!dj_actor_exists(part) || dj_actor_n_particles(part) == 0)
        return 0;
    if (has_choice(self, "measures", "angle"))
        return angle_of(self, part) / DJ_DEGREE;
    if (has_choice(self, "measures", "spin"))
        return spin_of(part) / DJ_DEGREE;
    return has_choice(self, "measures", "speed") ? speed_of(part) : fabs(dj_actor_force(part));
}

static void step(DjActor self)
{
    dj_actor_set_output(self, reading(self));
}

static bool take_pose(DjActor self, DjPart *posed)
{
    DjActor part = part_of(self);

    if (dj_actor_exists(part) && dj_actor_n_particles(part) > 0 && !is_hinge(part))
        dj_part_set_number(posed, "turned", DJ_CLAMP(angle_of(self, part) / DJ_DEGREE, -180, 180));
    return true;
}

/* The line starts at the mark, which stays put, and follows the part. */
static void paint(DjActor self, DjPainter *painter)
{
    static const DjStyle lead = {
        .stroke = WIRE_COLOR, .pixels = 1, .flags = DJ_DASHED | DJ_DECORATION};

    if (dj_painter_is_design(painter) && dj_actor_exists(part_of(self)))
        dj_paint_line(painter, dj_actor_vector(self, "at"), centre_of(part_of(self)), &lead);
    paint_chip(self, painter, choice_label(self, "measures"));
}

static void icon(DjPainter *painter)
{
    static const DjVec needle[] = {{0, -5}, {4, 3}};

    paint_chip_icon(painter, needle, DJ_COUNT(needle));
    dj_paint_arc(painter, needle[0], 9, 0.15 * DJ_PI, 0.7 * DJ_PI,
                 &(DjStyle){.stroke = DJ_GREY, .pixels = 1.5});
}

static const DjTool tools[] = {
    {.name = "sensor",
     .label = N_("Sensor"),
     .hint = N_("Click the part to measure, then choose its angle, spin, speed or load."),
     .order = 344,
     .gesture = DJ_GESTURE_CLICK,
     .icon = icon,
     .host = "part-ref"},
};

const DjPartType sensor_type = {
    .name = "sensor",
    .label = N_("Sensor"),
    .help = DJ_HELP("Gives a part’s angle, spin, speed or load as a signal."),
    DJ_PROPERTIES(properties),
    WIRING_TOOLS(tools),
    CHIP_FIELDS,
    .check = DJ_FOR_DESIGNERS(check),
    .step = step,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = DJ_FOR_DESIGNERS(paint),
};
