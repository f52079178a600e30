/* A rope is a rod that only pulls. */

#include "distance.h"
#include "glide.h"
#include "holding.h"
#include "pens.h"

/* A wire reels in half of it. */
static double usual_pull(DjActor self)
{
    return -own_number(self, "length") / 2;
}

static const DjProperty properties[] = {
    DRIVABLE_LENGTH_PROPERTY(DJ_HELP("The furthest that its ends can be apart."), drawn_length,
                             usual_pull),
    HOLDING_PROPERTIES,
    GLIDE_SPEED_PROPERTY(DJ_HELP("How fast wires reel it in or out."), "m/s", 1),
    {.name = "extension",
     .kind = DJ_NUMBER,
     .label = N_("Extension"),
     .help = DJ_HELP("How much wires have already let it out at the start."),
     .unit = "m",
     .min = -1e6,
     .max = 1e6,
     .flags = DJ_LENGTH | DJ_NEEDS_WIRE},
};

static void check(DjActor self)
{
    if (dj_actor_number(self, "length") < SAME_SPOT)
        check_ends_apart(self, 0, 1);
}

static double first_length(DjActor self)
{
    return dj_max(dj_actor_number(self, "length") + dj_actor_number(self, "extension"), 0);
}

static void build(DjActor self)
{
    Glide *length = dj_actor_reserve_state(self, sizeof *length);
    DjConstraintDef def = holding_def(self, &distance_kernel);

    def.parameters[0] = length->value = first_length(self);
    def.min_force = 0;
    dj_actor_add_constraint(self, &def);
}

static void step(DjActor self)
{
    Glide *length = dj_actor_state(self);
    double before = length->value;

    glide_towards(length, dj_actor_number(self, "length"), dj_actor_number(self, "speed"));
    dj_actor_set_parameter(self, 0, 0, before, length->speed);
}

static bool take_pose(DjActor self, DjPart *posed)
{
    if (dj_actor_n_wires(self, "length") > 0)
        write_glide(self, posed, "length", "extension");
    return !dj_actor_is_broken(self);
}

/* A parabola, whose control points lie 4/3 of its sag below the chord. */
static void paint_sagging(DjPainter *painter, DjVec a, DjVec b, double sag, const DjStyle *style)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO, DJ_CURVE_TO};
    DjVec drop = dj_vec(0, -sag * 4 / 3);
    DjVec points[] = {a, dj_vec_add(dj_vec_lerp(a, b, 1.0 / 3), drop),
                      dj_vec_add(dj_vec_lerp(a, b, 2.0 / 3), drop), b};

    dj_paint_path(painter, &(DjPath){verbs, DJ_COUNT(verbs), points}, style);
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec a = dj_actor_position(self, 0);
    DjVec b = dj_actor_position(self, 1);
    const Glide *reeled = dj_actor_state(self);
    double length = reeled ? reeled->value : first_length(self);
    double span = dj_vec_distance(a, b);
    /* A shallow parabola is 8 sag^2 / (3 span) longer than its chord. */
    double sag = sqrt(3.0 / 16 * dj_max(length * length - span * span, 0));

    paint_sagging(painter, a, b, sag, &cord_pen);
}

static void icon(DjPainter *painter)
{
    paint_sagging(painter, dj_vec(-10, 6), dj_vec(10, 6), 14, &cord_pen);
    paint_icon_joint(painter, dj_vec(-10, 6));
    paint_icon_joint(painter, dj_vec(10, 6));
}

static const DjTool tools[] = {
    {.name = "rope",
     .label = N_("Rope"),
     .hint = N_("Drag from one end to the other."),
     .order = 100,
     .gesture = DJ_GESTURE_DRAG,
     .icon = icon},
};

static const DjPartType rope = {
    .name = "rope",
    .label = N_("Rope"),
    .help =
        DJ_HELP("Keeps two particles within a length of each other. It pulls but never pushes."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_CAN_SPLIT | DJ_STEPS_IF_WIRED,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .step = step,
    .is_pending = is_gliding,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
    .cost = paid_length,
};

static const DjPartType *const types[] = {&rope, NULL};

DJ_PLUGIN(.label = N_("Rope"), .types = types);
