/* A rope is a rod that only pulls. */

#include "distance.h"
#include "holding.h"
#include "pens.h"

static const DjProperty properties[] = {
    LENGTH_PROPERTY(DJ_HELP("The furthest that its ends can be apart."), drawn_length),
    HOLDING_PROPERTIES,
};

static void check(DjActor self)
{
    if (dj_actor_number(self, "length") < SAME_SPOT)
        check_ends_apart(self, 0, 1);
}

static void build(DjActor self)
{
    DjConstraintDef def = holding_def(self, &distance_kernel);

    def.parameters[0] = dj_actor_number(self, "length");
    def.min_force = 0;
    dj_actor_add_constraint(self, &def);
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
    double length = dj_actor_number(self, "length");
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
    .flags = DJ_CAN_SPLIT,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .paint = paint,
    .cost = paid_length,
};

static const DjPartType *const types[] = {&rope, NULL};

DJ_PLUGIN(.label = N_("Rope"), .types = types);
