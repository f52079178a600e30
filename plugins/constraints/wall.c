/* A wall keeps things out. It adds a collider, and the engine solves the contacts:
 *
 *     C = (P0 - Pt) . N - d >= 0        gradients: N, -(1 - t) N and -t N
 *
 * where Pt is the wall's nearest point to the particle P0, a fraction t of the way along. */

#include "holding.h"
#include "pens.h"

#define MAX_HATCHES 60

static const DjProperty properties[] = {
    THICKNESS_PROPERTY(0, NULL),
    {.name = "endless",
     .kind = DJ_FLAG,
     .label = N_("Endless"),
     .help = DJ_HELP("It runs on for ever and is solid on its right, so draw a floor from left to "
                     "right.")},
    FRICTION_PROPERTY(NULL),
    BOUNCE_PROPERTY(NULL),
};

static void check(DjActor self)
{
    if (dj_actor_flag(self, "endless") && drawn_length(self) < SAME_SPOT)
        dj_actor_error(self, N_("an endless wall needs its ends apart, to give it a direction"));
    else
        check_ends_apart(self, 0, 1);
}

static void build(DjActor self)
{
    DjColliderDef def = surface_def(self);

    def.endless = dj_actor_flag(self, "endless");
    def.replaces_ends = true;
    dj_actor_add_collider(self, &def, 0, 1);
}

/* A mirror would put the solid side on the left, unless the ends change places. */
static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    const DjPart *part = dj_actor_part(self);
    const char *ends[] = {dj_part_on(part, 1), dj_part_on(part, 0)};

    if (dj_transform_mirrors(map) && dj_part_flag(part, "endless"))
        dj_part_set_on(moved, ends, DJ_COUNT(ends));
}

/* Slanted strokes on the right of a -> b. */
static void paint_hatching(DjPainter *painter, DjVec a, DjVec b, double size, DjColor color)
{
    DjVec along = dj_vec_unit(dj_vec_sub(b, a));
    DjVec slant = dj_vec_add_scaled(dj_vec_scale(along, -0.6), dj_vec_left(along), -1);
    DjStyle style = {.stroke = color, .pixels = 1.5, .flags = DJ_DECORATION};
    int count = (int)dj_min(dj_vec_distance(a, b) / size, MAX_HATCHES);

    for (int i = 0; i < count; i++) {
        DjVec root = dj_vec_lerp(a, b, (i + 0.75) / count);

        dj_paint_line(painter, root, dj_vec_add_scaled(root, slant, size), &style);
    }
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec a = dj_actor_position(self, 0);
    DjVec b = dj_actor_position(self, 1);
    DjStyle style = {.stroke = DJ_INK, .width = dj_actor_number(self, "thickness"), .pixels = 4};
    bool is_floor = a.y == b.y && a.x < b.x;

    if (!dj_actor_flag(self, "endless")) {
        dj_paint_line(painter, a, b, &style);
        return;
    }
    if (is_floor)
        style.flags = DJ_MIRROR;
    else
        paint_hatching(painter, a, b, style.width / 2 + 10 * dj_painter_pixel(painter), DJ_GREY);
    dj_paint_endless_line(painter, a, b, &style);
}

static void icon(DjPainter *painter)
{
    paint_hatching(painter, dj_vec(-10, 3), dj_vec(12, 3), 7, DJ_INK);
    dj_paint_line(painter, dj_vec(-12, 3), dj_vec(12, 3),
                  &(DjStyle){.stroke = DJ_INK, .pixels = 4});
}

static const DjTool tools[] = {
    {.name = "wall",
     .label = N_("Wall"),
     .hint = N_("Drag from one end to the other, or click each corner in turn."),
     .key = 'w',
     .order = 50,
     .gesture = DJ_GESTURE_CHAIN,
     .icon = icon,
     .particle_presets = "fixed=true"},
};

static const DjPartType wall = {
    .name = "wall",
    .label = N_("Wall"),
    .help = DJ_HELP("Keeps things out. If its ends are free, it moves when it is struck."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES | DJ_CAN_SPLIT,
    .check = check,
    .build = build,
    .paint = paint,
    .transform = DJ_FOR_DESIGNERS(transform),
    .cost = drawn_length,
};

static const DjPartType *const types[] = {&wall, NULL};

DJ_PLUGIN(.label = N_("Wall"), .types = types);
