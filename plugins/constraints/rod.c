/* A rod keeps two particles a length apart. With a stiffness it is a spring. */

#include "distance.h"
#include "holding.h"
#include "pens.h"

#define MIN_BENDS 6
#define MAX_BENDS 40
#define BEND_PITCH 0.12 /* Metres of a spring at rest. */
#define COIL_RADIUS 0.05
#define STIFFEST_COIL 1e5 /* N/m. 100 kg stretch it by only a centimetre. */

static const DjProperty properties[] = {
    LENGTH_PROPERTY(DJ_HELP("The distance that it keeps between its ends."), drawn_length),
    HOLDING_PROPERTIES,
    {.name = "solid",
     .kind = DJ_FLAG,
     .label = N_("Solid"),
     .help = DJ_HELP("Whether things strike it, or pass through.")},
    THICKNESS_PROPERTY(0.1, "solid"),
    FRICTION_PROPERTY("solid"),
    BOUNCE_PROPERTY("solid"),
};

static bool is_spring(DjActor self)
{
    return isfinite(dj_actor_number(self, "stiffness"));
}

static void check(DjActor self)
{
    double length = dj_actor_number(self, "length");
    double drawn = drawn_length(self);

    check_ends_apart(self, 0, 1);
    if (!is_spring(self) && fabs(length - drawn) > 0.03 + 0.05 * drawn)
        dj_actor_warn(self, N_("it is rigid and %g m long, but its ends are %g m apart"), length,
                      drawn);
}

static void build(DjActor self)
{
    DjConstraintDef def = holding_def(self, &distance_kernel);

    def.parameters[0] = dj_actor_number(self, "length");
    def.joins = true;
    dj_actor_add_constraint(self, &def);
    if (dj_actor_flag(self, "solid")) {
        DjColliderDef surface = surface_def(self);

        dj_actor_add_collider(self, &surface, 0, 1);
    }
}

/* A zigzag with a straight lead at each end. */
static void paint_coil(DjPainter *painter, DjVec a, DjVec b, int n_bends, double radius,
                       const DjStyle *style)
{
    const double lead = 0.14;
    DjVec side = dj_vec_left(dj_vec_unit(dj_vec_sub(b, a)));
    DjVec points[MAX_BENDS + 4] = {a, dj_vec_lerp(a, b, lead)};

    for (int i = 0; i < n_bends; i++) {
        DjVec middle = dj_vec_lerp(a, b, lead + (1 - 2 * lead) * (i + 0.5) / n_bends);

        points[i + 2] = dj_vec_add_scaled(middle, side, i % 2 ? -radius : radius);
    }
    points[n_bends + 2] = dj_vec_lerp(a, b, 1 - lead);
    points[n_bends + 3] = b;
    dj_paint_polyline(painter, points, n_bends + 4, style);
}

static void paint_spring(DjActor self, DjPainter *painter, DjVec a, DjVec b)
{
    double length = dj_actor_number(self, "length");
    double radius = dj_min(COIL_RADIUS, dj_max(length, drawn_length(self)) / 12);

    if (radius < 1.5 * dj_painter_pixel(painter))
        dj_paint_line(painter, a, b, &thin_pen);
    else
        paint_coil(painter, a, b, (int)dj_min(dj_max(length / BEND_PITCH, MIN_BENDS), MAX_BENDS),
                   radius, &thin_pen);
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec a = dj_actor_position(self, 0);
    DjVec b = dj_actor_position(self, 1);
    bool is_solid = dj_actor_flag(self, "solid");

    if (!is_solid && dj_actor_number(self, "stiffness") < STIFFEST_COIL) {
        paint_spring(self, painter, a, b);
    } else if (is_solid || *dj_actor_text(self, "material")) {
        DjStyle beam = rod_pen;

        beam.width = dj_actor_number(self, "thickness");
        beam.core = is_solid ? DJ_WHITE : 0;
        dj_paint_line(painter, a, b, &beam);
    } else {
        dj_paint_line(painter, a, b, &rod_pen);
    }
}

static void rod_icon(DjPainter *painter)
{
    dj_paint_line(painter, dj_vec(-9, -6), dj_vec(9, 6), &blue_pen);
    paint_icon_joint(painter, dj_vec(-9, -6));
    paint_icon_joint(painter, dj_vec(9, 6));
}

static void spring_icon(DjPainter *painter)
{
    paint_coil(painter, dj_vec(-13, 0), dj_vec(13, 0), 8, 6, &blue_pen);
}

static const DjTool tools[] = {
    {.name = "rod",
     .label = N_("Rod"),
     .hint = N_("Drag from one end to the other."),
     .key = 'r',
     .order = 20,
     .gesture = DJ_GESTURE_DRAG,
     .icon = rod_icon},
    {.name = "spring",
     .label = N_("Spring"),
     .hint = N_("Drag from one end to the other."),
     .key = 's',
     .order = 30,
     .gesture = DJ_GESTURE_DRAG,
     .icon = spring_icon,
     .presets = "stiffness=200;damping=1"},
};

static const DjPartType rod = {
    .name = "rod",
    .label = N_("Rod"),
    .help = DJ_HELP("Keeps two particles a length apart. With a stiffness it is a spring."),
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

static const DjPartType *const types[] = {&rod, NULL};

DJ_PLUGIN(.label = N_("Rod"), .types = types);
