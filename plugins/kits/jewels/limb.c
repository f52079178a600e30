/* A ragdoll's limbs, and the blades that cut them. */

#include "jewels.h"

#include "distance.h"
#include "holding.h"

#define BLADE_THICKNESS 0.02

static const DjProperty limb_properties[] = {
    LENGTH_PROPERTY(DJ_HELP("The distance that it keeps between its ends."), drawn_length),
    STRENGTH_PROPERTY("N"),
    THICKNESS_PROPERTY(0.12, NULL),
    FRICTION_PROPERTY(NULL),
    BOUNCE_PROPERTY(NULL),
};

static void check_length(DjActor self)
{
    check_ends_apart(self, 0, 1);
}

static void hold_length(DjActor self, double strength)
{
    DjConstraintDef def = dj_constraint_def(&distance_kernel);

    def.parameters[0] = dj_actor_number(self, "length");
    def.strength = strength;
    def.joins = true;
    dj_actor_add_constraint(self, &def);
}

static void build_limb(DjActor self)
{
    DjColliderDef surface = surface_def(self);

    hold_length(self, dj_actor_number(self, "strength"));
    dj_actor_add_collider(self, &surface, 0, 1);
}

/* Of a torn limb, only the two joints are left. */
static void paint_limb(DjActor self, DjPainter *painter)
{
    DjStyle style = body_pen;

    style.width = dj_actor_number(self, "thickness");
    if (!dj_actor_is_broken(self)) {
        dj_paint_line(painter, dj_actor_position(self, 0), dj_actor_position(self, 1), &style);
        return;
    }
    for (int end = 0; end < 2; end++)
        dj_paint_disc(painter, dj_actor_position(self, end), style.width / 2,
                      &(DjStyle){.fill = DJ_INK, .core = DJ_WHITE});
}

const DjPartType limb_type = {
    .name = "limb",
    .label = N_("Limb"),
    .help = DJ_HELP("A body part. It can hold jewels, be torn by a load and be cut by a blade."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(limb_properties),
    .flags = DJ_HIDES_PARTICLES | DJ_PAINTS_BROKEN,
    .depth = DJ_DEPTH_BODY,
    .check = DJ_FOR_DESIGNERS(check_length),
    .build = build_limb,
    .paint = paint_limb,
    .cost = drawn_length,
};

static const DjProperty blade_properties[] = {
    LENGTH_PROPERTY(DJ_HELP("The distance that it keeps between its ends."), drawn_length),
    {.name = "bluntness",
     .kind = DJ_NUMBER,
     .label = N_("Bluntness"),
     .help = DJ_HELP("How hard it must press on a limb to cut it."),
     .unit = "N",
     .fallback = {.number = 10},
     .max = 1e12},
};

static void build_blade(DjActor self)
{
    DjColliderDef edge = dj_collider_def();

    hold_length(self, INFINITY);
    edge.thickness = BLADE_THICKNESS;
    edge.friction = 0;
    edge.replaces_ends = true;
    dj_actor_add_collider(self, &edge, 0, 1);
    dj_actor_watch(self);
}

static void step_blade(DjActor self)
{
    DjTouch touch;

    for (int cursor = 0; dj_actor_next_touch(self, &cursor, &touch);)
        if (dj_actor_type(touch.other) == &limb_type && !dj_actor_is_broken(touch.other) &&
            touch.impulse * DJ_FRAME_RATE >= dj_actor_number(self, "bluntness"))
            dj_actor_release(touch.other);
}

/* A double-edged leaf of steel. */
static void paint_steel(DjPainter *painter, DjVec a, DjVec b, double half_width)
{
    static const DjStyle steel = {.stroke = DJ_INK, .fill = 0xdde4ecff, .pixels = 1.5};
    DjVec side = dj_vec_scale(dj_vec_left(dj_vec_unit(dj_vec_sub(b, a))), half_width);
    DjVec heel = dj_vec_lerp(a, b, 0.12);
    DjVec shoulder = dj_vec_lerp(a, b, 0.7);
    DjVec outline[] = {a, dj_vec_add(heel, side),     dj_vec_add(shoulder, side),
                       b, dj_vec_sub(shoulder, side), dj_vec_sub(heel, side)};

    dj_paint_polygon(painter, outline, DJ_COUNT(outline), &steel);
    dj_paint_line(painter, heel, shoulder,
                  &(DjStyle){.stroke = DJ_GREY, .pixels = 1, .flags = DJ_DECORATION});
}

static void paint_blade(DjActor self, DjPainter *painter)
{
    paint_steel(painter, dj_actor_position(self, 0), dj_actor_position(self, 1),
                dj_min(0.04, drawn_length(self) / 8));
}

static void blade_icon(DjPainter *painter)
{
    paint_steel(painter, dj_vec(-11, -11), dj_vec(11, 11), 3.5);
}

static const DjTool blade_tools[] = {
    {.name = "blade",
     .label = N_("Blade"),
     .hint = N_("Drag from its heel to its tip."),
     .order = 150,
     .gesture = DJ_GESTURE_DRAG,
     .icon = blade_icon},
};

const DjPartType blade_type = {
    .name = "blade",
    .label = N_("Blade"),
    .help = DJ_HELP("A rigid edge that cuts the limbs that it touches."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(blade_properties),
    DJ_TOOLS(blade_tools),
    .check = DJ_FOR_DESIGNERS(check_length),
    .build = build_blade,
    .step = step_blade,
    .is_pending = dj_never_pending,
    .paint = paint_blade,
    .cost = drawn_length,
};
