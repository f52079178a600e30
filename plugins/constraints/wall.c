/* A wall keeps things out. It adds a collider, and the engine solves the contacts:
 *
 *     C = (P0 - Pt) . N - d >= 0        gradients: N, -(1 - t) N and -t N
 *
 * where Pt is the wall's nearest point to the particle P0, a fraction t of the way along. */

#include "conveyor.h"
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
    SURFACE_SPEED_PROPERTY(DJ_HELP("How fast its surface runs from its first end to its second."),
                           0, NULL),
    {.name = "one-way",
     .kind = DJ_FLAG,
     .label = N_("One-way"),
     .help =
         DJ_HELP("It stops only what comes from its left, so draw a platform from left to right.")},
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
    def.speed = dj_actor_number(self, "speed");
    def.one_way = dj_actor_flag(self, "one-way");
    dj_actor_add_collider(self, &def, 0, 1);
}

/* A mirror would put the solid side on the left, unless the ends change places. */
static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    const DjPart *part = dj_actor_part(self);
    const char *ends[] = {dj_part_on(part, 1), dj_part_on(part, 0)};

    if (!dj_transform_mirrors(map) ||
        !(dj_part_flag(part, "endless") || dj_part_flag(part, "one-way")))
        return;
    dj_part_set_on(moved, ends, DJ_COUNT(ends));
    dj_part_set_number(moved, "speed", 0 - dj_part_number(part, "speed"));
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

/* Arrowheads on the right of a -> b, `depth` deep, which point the way that things pass. */
static void paint_way_through(DjPainter *painter, DjVec a, DjVec b, double gap, double depth)
{
    DjVec through = dj_vec_left(dj_vec_unit(dj_vec_sub(b, a)));
    int count = (int)dj_max(dj_min(dj_vec_distance(a, b) / (2 * depth), MAX_HATCHES), 1);

    for (int i = 0; i < count; i++)
        paint_arrowhead(painter,
                        dj_vec_add_scaled(dj_vec_lerp(a, b, (i + 0.5) / count), through, -gap),
                        through, depth, DJ_GREY);
}

static void paint_endless(DjPainter *painter, DjVec a, DjVec b, DjStyle style)
{
    bool is_floor = a.y == b.y && a.x < b.x;

    if (is_floor)
        style.flags = DJ_MIRROR;
    else
        paint_hatching(painter, a, b, style.width / 2 + 10 * dj_painter_pixel(painter), DJ_GREY);
    dj_paint_endless_line(painter, a, b, &style);
}

static void paint(DjActor self, DjPainter *painter)
{
    DjVec a = dj_actor_position(self, 0);
    DjVec b = dj_actor_position(self, 1);
    double speed = dj_actor_number(self, "speed"), pixel = dj_painter_pixel(painter);
    DjStyle style = {.stroke = DJ_INK, .width = dj_actor_number(self, "thickness"), .pixels = 4};

    if (dj_actor_flag(self, "one-way"))
        paint_way_through(painter, a, b, style.width / 2 + 3 * pixel, dj_min(7 * pixel, 0.15));
    if (dj_actor_flag(self, "endless"))
        paint_endless(painter, a, b, style);
    else
        dj_paint_line(painter, a, b, &style);
    paint_running(painter, a, b, speed, dj_actor_time(self));
}

static void icon(DjPainter *painter)
{
    paint_hatching(painter, dj_vec(-10, 3), dj_vec(12, 3), 7, DJ_INK);
    dj_paint_line(painter, dj_vec(-12, 3), dj_vec(12, 3),
                  &(DjStyle){.stroke = DJ_INK, .pixels = 4});
}

static void conveyor_icon(DjPainter *painter)
{
    dj_paint_line(painter, dj_vec(-8, 0), dj_vec(8, 0), &(DjStyle){.stroke = DJ_INK, .pixels = 11});
    for (int i = -1; i <= 1; i++)
        paint_arrowhead(painter, dj_vec(7 * i + 3, 0), dj_vec(1, 0), 5.5, DJ_AMBER);
}

static void one_way_icon(DjPainter *painter)
{
    paint_way_through(painter, dj_vec(-13, 4), dj_vec(13, 4), 4, 6.5);
    dj_paint_line(painter, dj_vec(-12, 4), dj_vec(12, 4),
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
    {.name = "conveyor",
     .label = N_("Conveyor"),
     .hint = N_("Drag the way that it is to carry things."),
     .order = 76,
     .gesture = DJ_GESTURE_CHAIN,
     .icon = conveyor_icon,
     .presets = "speed=1;friction=1;thickness=0.12",
     .particle_presets = "fixed=true"},
    {.name = "one-way",
     .label = N_("One-way"),
     .hint = N_("Drag from left to right for a platform that things can jump up through."),
     .order = 77,
     .gesture = DJ_GESTURE_CHAIN,
     .icon = one_way_icon,
     .presets = "one-way=true",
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
    .drive = drive_surface,
    .paint = paint,
    .transform = DJ_FOR_DESIGNERS(transform),
    .cost = drawn_length,
};

static const DjPartType *const types[] = {&wall, NULL};

DJ_PLUGIN(.label = N_("Wall"), .types = types);
