/* A door holds the angle at a hinge, or lets it swing between two stops. */

#include "angle.h"
#include "glide.h"
#include "holding.h"
#include "pens.h"

#include <string.h>

/* The dot form, with the arms a and b as in angle.h:
 *
 *     C = s (a . b - d)        gradients: s b for P1, s a for P2, and minus their sum for P0
 *
 * It needs no trigonometry, but cannot turn a straight hinge, and a mirror image satisfies it. */
DJ_INLINE void hold_dot_product(const DjPose *pose, DjRow *row)
{
    float scale = pose->parameter[1];

    row->value = scale * (dj_vecf_dot(pose->at[1], pose->at[2]) - pose->parameter[0]);
    row->gradient[1] = dj_vecf_scale(pose->at[2], scale);
    row->gradient[2] = dj_vecf_scale(pose->at[1], scale);
    row->gradient[0] = dj_vecf_scale(dj_vecf_add(pose->at[1], pose->at[2]), -scale);
}
DJ_KERNEL(dot_kernel, hold_dot_product, 3, 1, DJ_KERNEL_GRADIENTS);

/* Where the sine of its angle is below this, the dot form hardly turns the arms. */
#define WEAKEST_SINE 0.1

static double drawn_angle(DjActor self)
{
    return hinge_angle(self, dj_actor_drawn) / DJ_DEGREE;
}

static double quarter_turn(DjActor self)
{
    return 90;
}

static const DjChoice forms[] = {{"angle", N_("Angle")}, {"dot", N_("Dot product")}, {NULL}};

static const DjProperty properties[] = {
    {.name = "angle",
     .kind = DJ_NUMBER,
     .label = N_("Angle"),
     .help = DJ_HELP("From the first arm to the second, anticlockwise."),
     .unit = "°",
     .min = -360,
     .max = 360,
     .flags = DJ_HANDED | DJ_DRIVABLE,
     .as_drawn = drawn_angle,
     .usual_gain = quarter_turn},
    {.name = "min",
     .kind = DJ_NUMBER,
     .label = N_("Least angle"),
     .help = DJ_HELP("With both limits, it swings freely between them."),
     .unit = "°",
     .fallback = {.number = -INFINITY},
     .min = -360,
     .max = 360,
     .absent = N_("None")},
    {.name = "max",
     .kind = DJ_NUMBER,
     .label = N_("Greatest angle"),
     .help = DJ_HELP("With both limits, it swings freely between them."),
     .unit = "°",
     .fallback = {.number = INFINITY},
     .min = -360,
     .max = 360,
     .absent = N_("None")},
    STIFFNESS_PROPERTY("N·m/rad"),
    DAMPING_PROPERTY("N·m·s/rad"),
    STRENGTH_PROPERTY("N·m"),
    {.name = "form",
     .kind = DJ_CHOICE,
     .label = N_("Form"),
     .help = DJ_HELP("How the angle is measured. The dot product cannot hold a straight hinge."),
     .choices = forms},
    GLIDE_SPEED_PROPERTY(DJ_HELP("How fast wires turn it."), "°/s", 180),
    {.name = "turned",
     .kind = DJ_NUMBER,
     .label = N_("Turned"),
     .help = DJ_HELP("How far wires have already turned it at the start."),
     .unit = "°",
     .min = -720,
     .max = 720,
     .flags = DJ_HANDED | DJ_NEEDS_WIRE},
};

/* Radians. A door without limits has no play. */
typedef struct {
    double middle, play;
} Swing;

static double span_of_limits(DjActor self)
{
    return dj_actor_number(self, "max") - dj_actor_number(self, "min");
}

static bool has_limits(DjActor self)
{
    return isfinite(span_of_limits(self));
}

/* Degrees: its angle, with what wires have made of it so far. */
static double present_angle(DjActor self)
{
    const Glide *angle = dj_actor_state(self);

    return angle ? angle->value : dj_actor_number(self, "angle") + dj_actor_number(self, "turned");
}

/* Wires turn its stops by as much as they change its angle. */
static Swing swing_of(DjActor self)
{
    if (!has_limits(self))
        return (Swing){present_angle(self) * DJ_DEGREE, 0};

    double play = span_of_limits(self) / 2;
    double turned = present_angle(self) - own_number(self, "angle");

    return (Swing){(dj_actor_number(self, "min") + play + turned) * DJ_DEGREE, play * DJ_DEGREE};
}

static bool asks_for_dot_form(DjActor self)
{
    return strcmp(dj_actor_text(self, "form"), "dot") == 0;
}

static bool is_drawn_past_stops(DjActor self)
{
    Swing swing = swing_of(self);
    double off_middle = dj_wrap_angle(hinge_angle(self, dj_actor_drawn) - swing.middle);

    return fabs(off_middle) > swing.play + 5 * DJ_DEGREE;
}

static void check_stops(DjActor self)
{
    if (span_of_limits(self) >= 360)
        dj_actor_error(self, N_("min and max must be less than 360° apart"));
    else if (!DJ_GAME_ONLY && is_drawn_past_stops(self))
        dj_actor_warn(self, N_("it is drawn at %.0f°, outside its limits"), drawn_angle(self));
    if (!DJ_GAME_ONLY && asks_for_dot_form(self))
        dj_actor_warn(self, N_("a door with limits does not use the dot form"));
}

static void check(DjActor self)
{
    const DjPart *part = dj_actor_part(self);

    check_ends_apart(self, 0, 1);
    check_ends_apart(self, 0, 2);
    if (dj_part_is_set(part, "min") != dj_part_is_set(part, "max"))
        dj_actor_error(self, N_("give both min and max, or neither"));
    else if (has_limits(self) && check_limits(self))
        check_stops(self);
    else if (!DJ_GAME_ONLY && asks_for_dot_form(self) &&
             fabs(dj_sin(swing_of(self).middle)) < WEAKEST_SINE)
        dj_actor_warn(self, N_("the dot form cannot hold a hinge this straight"));
}

/* The scale makes C grow as the angle does near `angle`, so that stiffness and strength mean the
 * same in both forms. */
static void use_dot_form(DjActor self, double angle, DjConstraintDef *def)
{
    double arms = drawn_distance(self, 0, 1) * drawn_distance(self, 0, 2);
    double sine = dj_sin(angle);

    def->kernel = &dot_kernel;
    def->parameters[0] = arms * dj_cos(angle);
    def->parameters[1] =
        -1 / copysign(dj_max(arms, SAME_SPOT) * dj_max(fabs(sine), WEAKEST_SINE), sine);
}

static DjConstraintDef present_def(DjActor self)
{
    Swing swing = swing_of(self);
    DjConstraintDef def = holding_def(self, &angle_kernel);

    def.parameters[0] = swing.middle;
    def.play = swing.play;
    if (asks_for_dot_form(self) && !has_limits(self))
        use_dot_form(self, swing.middle, &def);
    return def;
}

static void build(DjActor self)
{
    Glide angle = {present_angle(self)};

    *(Glide *)dj_actor_reserve_state(self, sizeof angle) = angle;
    add_with_play(self, present_def(self));
}

static void step(DjActor self)
{
    DjConstraintDef before = present_def(self);

    glide_towards(dj_actor_state(self), dj_actor_number(self, "angle"),
                  dj_actor_number(self, "speed"));

    DjConstraintDef after = present_def(self);

    dj_actor_set_parameter(self, 0, 0, before.parameters[0],
                           (after.parameters[0] - before.parameters[0]) * DJ_FRAME_RATE);
    dj_actor_set_parameter(self, 0, 1, before.parameters[1], 0);
}

static bool take_pose(DjActor self, DjPart *posed)
{
    if (dj_actor_n_wires(self, "angle") > 0)
        write_glide(self, posed, "angle", "turned");
    return !dj_actor_is_broken(self);
}

static void set_mirrored(DjPart *moved, const char *name, double opposite)
{
    if (isfinite(opposite))
        dj_part_set_number(moved, name, 0 - opposite);
    else
        dj_part_unset(moved, name);
}

static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    if (dj_transform_mirrors(map)) {
        set_mirrored(moved, "min", dj_actor_number(self, "max"));
        set_mirrored(moved, "max", dj_actor_number(self, "min"));
    }
}

static void paint_stops(DjActor self, DjPainter *painter, double radius)
{
    static const DjStyle pen = {.stroke = DJ_GREY, .pixels = 1.5, .flags = DJ_SHOWS_LOAD};
    Swing swing = swing_of(self);
    DjVec hinge = dj_actor_position(self, 0);
    double start = arm_heading(self, 1) + swing.middle - swing.play;

    dj_paint_arc(painter, hinge, radius, start, 2 * swing.play, &pen);
    for (int stop = 0; stop < 2; stop++) {
        DjVec spoke = dj_vec_turn(dj_vec(radius, 0), start + 2 * swing.play * stop);

        dj_paint_line(painter, dj_vec_add_scaled(hinge, spoke, 0.8),
                      dj_vec_add_scaled(hinge, spoke, 1.2), &pen);
    }
}

static void paint(DjActor self, DjPainter *painter)
{
    static const DjStyle pen = {.stroke = DJ_INK, .pixels = 1.5, .flags = DJ_SHOWS_LOAD};
    DjVec hinge = dj_actor_position(self, 0);
    double shorter_arm = dj_min(drawn_distance(self, 0, 1), drawn_distance(self, 0, 2));
    double radius = dj_min(0.25, 0.45 * shorter_arm);

    paint_arm_guides(self, painter);
    if (has_limits(self)) {
        paint_stops(self, painter, radius);
    } else {
        double angle = swing_of(self).middle;

        angle += dj_wrap_angle(hinge_angle(self, dj_actor_position) - angle);
        dj_paint_arc(painter, hinge, radius, arm_heading(self, 1), angle, &pen);
    }
}

static void icon(DjPainter *painter)
{
    static const DjVec arms[] = {{12, -9}, {-10, -9}, {5, 10}};

    dj_paint_arc(painter, arms[1], 14, 0, 52 * DJ_DEGREE, &ink_pen);
    dj_paint_polyline(painter, arms, DJ_COUNT(arms), &(DjStyle){.stroke = DJ_BLUE, .pixels = 2.5});
}

static const DjTool tools[] = {
    {.name = "door",
     .label = N_("Door"),
     .hint = N_("Click the hinge, then the end of each arm."),
     .key = 'd',
     .order = 60,
     .gesture = DJ_GESTURE_PICK,
     .icon = icon},
};

static const DjPartType door = {
    .name = "door",
    .label = N_("Door"),
    .help = DJ_HELP("Holds the angle between two arms at a hinge, or limits it."),
    .min_particles = 3,
    .max_particles = 3,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_STEPS_IF_WIRED,
    .force_unit = "N·m",
    .check = check,
    .build = build,
    .step = step,
    .is_pending = is_gliding,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
    .transform = DJ_FOR_DESIGNERS(transform),
};

static const DjPartType *const types[] = {&door, NULL};

DJ_PLUGIN(.label = N_("Door"), .types = types);
