/* A motor is a hinge whose angle advances steadily, with a limit on its torque. Below the limit it
 * loses no angle. At it, it slips, and does not catch up. */

#include "angle.h"
#include "holding.h"

typedef struct {
    double angle; /* Where it should be at the start of the next frame. */
    bool running;
    bool coasts, is_coasting;
} Motor;

/* N m. A limit of exactly nothing would leave the solver no room. */
#define LEAST_TORQUE 1e-6
#define TORQUE_PARAMETER (DJ_MAX_PARAMETERS - 1)

static const DjProperty properties[] = {
    {.name = "speed",
     .kind = DJ_NUMBER,
     .label = N_("Speed"),
     .help = DJ_HELP("How fast the second arm turns anticlockwise from the first."),
     .unit = "°/s",
     .fallback = {.number = 90},
     .min = -7200,
     .max = 7200,
     .flags = DJ_HANDED | DJ_DRIVABLE},
    {.name = "torque",
     .kind = DJ_NUMBER,
     .label = N_("Torque"),
     .help = DJ_HELP("The most that it can give. Under a greater load it stalls."),
     .unit = "N·m",
     .fallback = {.number = 500},
     .max = 1e12,
     .flags = DJ_DRIVABLE},
    WAITS_PROPERTY,
    {.name = "coasts",
     .kind = DJ_FLAG,
     .label = N_("Coasts"),
     .help = DJ_HELP("While it waits or its speed is 0, it turns freely instead of braking.")},
};

static void check(DjActor self)
{
    check_ends_apart(self, 0, 1);
    check_ends_apart(self, 0, 2);
}

static void build(DjActor self)
{
    Motor *motor = dj_actor_reserve_state(self, sizeof *motor);
    DjConstraintDef def = dj_constraint_def(&angle_kernel);

    motor->angle = hinge_angle(self, dj_actor_drawn);
    motor->running = !dj_actor_flag(self, "waits");
    motor->coasts = dj_actor_flag(self, "coasts");
    def.parameters[0] = motor->angle;
    def.max_force = dj_actor_number(self, "torque");
    def.min_force = -def.max_force;
    def.slips = true;
    def.limits_by_parameter = def.max_force > 0;
    def.parameters[TORQUE_PARAMETER] = def.max_force;
    dj_actor_add_constraint(self, &def);
}

static void drive(DjActor self)
{
    dj_actor_set_parameter(self, 0, TORQUE_PARAMETER,
                           dj_max(dj_actor_number(self, "torque"), LEAST_TORQUE), 0);
}

/* When it grips again, it goes on from the angle to which it has coasted. */
static void set_coasting(DjActor self, Motor *motor, bool is_coasting)
{
    motor->is_coasting = is_coasting;
    if (!is_coasting) {
        motor->angle = hinge_angle(self, dj_actor_position);
        dj_actor_set_parameter(self, 0, 0, motor->angle, 0);
    }
    dj_actor_set_enabled(self, 0, !is_coasting);
}

static void step(DjActor self)
{
    Motor *motor = dj_actor_state(self);
    double rate = motor->running ? dj_actor_number(self, "speed") * DJ_DEGREE : 0;

    motor->angle = dj_wrap_angle(motor->angle + dj_actor_slip(self, 0));
    if (motor->coasts && motor->is_coasting != (rate == 0))
        set_coasting(self, motor, rate == 0);
    dj_actor_set_parameter(self, 0, 0, motor->angle, rate);
    motor->angle = dj_wrap_angle(motor->angle + rate * DJ_FRAME_TIME);
}

static bool is_turning(DjActor self)
{
    const Motor *motor = dj_actor_state(self);

    return motor->running && !dj_actor_is_broken(self) && dj_actor_number(self, "speed") != 0;
}

static void start(DjActor self)
{
    Motor *motor = dj_actor_state(self);

    motor->running = true;
}

static bool take_pose(DjActor self, DjPart *posed)
{
    const Motor *motor = dj_actor_state(self);

    dj_part_set_flag(posed, "waits", !motor->running);
    return !dj_actor_is_broken(self);
}

/* An arrow most of the way round a circle. `sense` is 1 for anticlockwise, or -1. */
static void paint_turning(DjPainter *painter, DjVec centre, double radius, double heading,
                          double sense, const DjStyle *style)
{
    double sweep = sense * 280 * DJ_DEGREE;
    DjVec spoke = dj_vec_turn(dj_vec(radius, 0), heading + sweep);
    DjVec onward = dj_vec_scale(dj_vec_left(spoke), sense);

    dj_paint_arc(painter, centre, radius, heading, sweep, style);
    paint_arrowhead(painter, dj_vec_add_scaled(dj_vec_add(centre, spoke), onward, 0.55), onward,
                    0.6 * radius, style->stroke);
}

static void paint(DjActor self, DjPainter *painter)
{
    const Motor *motor = dj_actor_state(self);
    bool running = motor ? motor->running : !dj_actor_flag(self, "waits");
    DjStyle pen = {.stroke = running ? DJ_BLUE : DJ_GREY, .pixels = 2.5};

    paint_arm_guides(self, painter);
    paint_turning(painter, dj_actor_position(self, 0),
                  dj_min(0.18, 0.45 * drawn_distance(self, 0, 2)), arm_heading(self, 2),
                  copysign(1, dj_actor_number(self, "speed")), &pen);
}

static void icon(DjPainter *painter)
{
    paint_turning(painter, dj_vec(0, 0), 10, 60 * DJ_DEGREE, 1, &blue_pen);
    dj_paint_disc(painter, dj_vec(0, 0), 3, &ink_fill);
}

/* The hub, and the particle that the motor pushes against. */
static bool is_stator(int index, int count)
{
    return index < 2;
}

static const DjTool tools[] = {
    {.name = "motor",
     .label = N_("Motor"),
     .hint = N_("Click a body’s hinge. Or click the hub, then a particle to push against, then "
                "the end of the arm to turn."),
     .key = 'm',
     .order = 70,
     .gesture = DJ_GESTURE_PICK,
     .icon = icon,
     .is_support = is_stator},
};

static const DjPartType motor_type = {
    .name = "motor",
    .label = N_("Motor"),
    .help = DJ_HELP("Turns one arm against another, about a hub."),
    .min_particles = 3,
    .max_particles = 3,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .force_unit = "N·m",
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .drive = drive,
    .step = step,
    .is_pending = is_turning,
    .start = start,
    .paint = paint,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
};

static const DjPartType *const types[] = {&motor_type, NULL};

DJ_PLUGIN(.label = N_("Motor"), .types = types);
