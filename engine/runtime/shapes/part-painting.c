/* What a part looks like: its type's own painting, or the engine's for particles, for parts of
 * unknown type and for types that leave it out. */
#include "parts/bodies.h"
#include "parts/core.h"
#include "parts/ends.h"
#include "parts/patterns.h"
#include "shapes/look.h"
#include "shapes/painter.h"
#include "world/calls.h"

/* A particle at least this wide or this heavy is a mass rather than a joint. */
#define MASS_RADIUS 0.075
#define MASS_KILOGRAMS 5

/* On the canvas. Its grid and its trails lie under the parts, and must show through a background.
 */
#define PATTERN_OPACITY 0.45
#define BACKGROUND_OPACITY 0.4

/* A particle's mark keeps its size on screen, until the camera draws so far back that marks would
 * bury the level. */
static double mark_radius(const DjPainter *painter)
{
    return DJ_CLAMP(0.1, painter->pixel, 4.75 * painter->pixel);
}

static void paint_joint(DjPainter *painter, DjVec at, double radius)
{
    double width = DJ_MIN(2 * painter->pixel, 0.42 * radius);

    if (radius < 2.5 * painter->pixel)
        dj_paint_disc(painter, at, radius, &(DjStyle){.fill = DJ_BLUE});
    else
        dj_paint_disc(painter, at, radius,
                      &(DjStyle){.stroke = DJ_BLUE, .fill = DJ_WHITE, .width = width});
}

/* The stroke rounds its corners. */
static void paint_square(DjPainter *painter, DjVec at, double radius, DjColor color)
{
    dj_paint_box(painter, dj_box_grow((DjBox){at, at}, 0.8 * radius),
                 &(DjStyle){.stroke = color, .fill = color, .width = 0.8 * radius});
}

static void paint_particle(DjActor actor, DjPainter *painter, bool covered)
{
    const DjPart *part = dj_actor_part(actor);
    DjVec at = dj_actor_position(actor, 0);
    double radius = dj_part_number(part, "radius"), mark = mark_radius(painter);
    bool fixed = dj_part_flag(part, "fixed"), wide = radius >= MASS_RADIUS;
    DjBodyMember point = dj_level_body_member(dj_actor_level(actor), actor.slot);

    /* A body's point has no disc, and may lie on a dark plate. */
    if (point.body && fixed && (painter->design || (point.is_joint && !covered))) {
        paint_square(painter, at, (point.is_joint ? 1 : 0.6) * mark + painter->pixel, DJ_WHITE);
        paint_square(painter, at, (point.is_joint ? 1 : 0.6) * mark, DJ_INK);
    } else if (point.is_joint && !covered) {
        paint_joint(painter, at, mark);
    } else if (covered || point.body) {
        if (painter->design && fixed)
            paint_square(painter, at, 0.6 * mark, DJ_INK);
        else if (painter->design)
            paint_joint(painter, at, 0.6 * mark);
    } else if (fixed && wide && radius > 1.5 * mark) {
        dj_paint_disc(painter, at, radius, &(DjStyle){.fill = DJ_INK});
        paint_square(painter, at, 0.5 * mark, DJ_WHITE);
    } else if (fixed) {
        paint_square(painter, at, mark, DJ_INK);
    } else if (wide || dj_part_number(part, "mass") >= MASS_KILOGRAMS) {
        dj_paint_disc(painter, at, DJ_MAX(radius, wide ? painter->pixel : 1.2 * mark),
                      &(DjStyle){.fill = DJ_INK, .core = DJ_WHITE});
    } else {
        paint_joint(painter, at, DJ_MAX(radius, mark));
    }
}

static void paint_links(DjActor actor, DjPainter *painter, const DjStyle *style)
{
    int count = dj_actor_n_particles(actor);

    if (count == 1)
        dj_paint_disc(painter, dj_actor_position(actor, 0), 2 * mark_radius(painter), style);
    for (int i = 1; i < count; i++)
        dj_paint_line(painter, dj_actor_position(actor, i - 1), dj_actor_position(actor, i), style);
}

static void paint_placeholder(DjActor actor, DjPainter *painter)
{
    int count = dj_actor_n_particles(actor);

    if (count == 0)
        return;
    paint_links(actor, painter, &(DjStyle){.stroke = DJ_RED, .pixels = 1.5, .flags = DJ_DASHED});

    DjVec at = dj_vec_lerp(dj_actor_position(actor, 0), dj_actor_position(actor, count > 1), 0.5);
    at.y += 2.5 * mark_radius(painter);
    if (painter->design)
        dj_paint_text(painter, at, dj_vec(0.5, 0), dj_part_type_name(dj_actor_part(actor)), 11,
                      DJ_RED);
}

/* Its slot is -1 if the part rides on none. */
static DjActor host_of(DjActor actor)
{
    const char *name = dj_rides_property(dj_actor_part(actor));

    return name ? dj_actor_nth_ref(actor, name, 0) : (DjActor){actor.stage, -1};
}

static int draw_order(DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);

    return dj_part_may_have_look(part) && dj_part_has_core(part, DJ_CORE_DRAW_ORDER)
               ? (int)dj_actor_number(actor, "draw-order")
               : 0;
}

static bool has_left_the_run(DjActor actor, bool stays_when_broken)
{
    return !dj_actor_exists(actor) || dj_actor_is_out_of_bounds(actor) ||
           (!stays_when_broken && dj_actor_is_broken(actor));
}

/* From 0 to 1, before the part's own look. A rider shares the fate of its host. */
static double visibility(DjActor actor, const DjPainter *painter)
{
    const DjPartType *type = dj_actor_type(actor);

    if (dj_actor_is_running(actor)) {
        DjActor host = host_of(actor);

        return !has_left_the_run(actor, !type || type->flags & DJ_PAINTS_BROKEN) &&
               (host.slot < 0 || !has_left_the_run(host, false));
    }
    if (dj_level_is_pattern(dj_actor_level(actor), actor.slot))
        return painter->design ? PATTERN_OPACITY : 0;
    if (!DJ_GAME_ONLY && painter->design && type && type->depth == DJ_DEPTH_BACKDROP &&
        draw_order(actor) < 0 && host_of(actor).slot < 0)
        return BACKGROUND_OPACITY;
    return 1;
}

void dj_actor_paint(DjActor actor, DjPainter *painter, bool covered)
{
    static const DjStyle thin = {.stroke = DJ_GREY, .pixels = 1.5, .flags = DJ_SHOWS_LOAD};
    const DjPart *part = dj_actor_part(actor);
    double opacity = part ? visibility(actor, painter) : 0;
    DjLookPainter look;

    painter = opacity > 0 ? dj_look_painter_begin(&look, actor, painter, opacity) : NULL;
    if (!painter)
        return;

    const DjPartType *type = dj_part_type(part);
    if (!type)
        paint_placeholder(actor, painter);
    else if (type->paint)
        DJ_CALL(actor, "paint", type->paint(actor, painter));
    else if (dj_part_is_particle(part))
        paint_particle(actor, painter, covered);
    else
        paint_links(actor, painter, &thin);
}

DjDepth dj_part_depth(const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);

    if (dj_part_is_particle(part))
        return DJ_DEPTH_PARTICLE;
    return type ? DJ_CLAMP(type->depth, DJ_DEPTH_BACKDROP, DJ_DEPTH_FRONT) : DJ_DEPTH_LINE;
}

DjStacking dj_actor_stacking(DjActor actor)
{
    DjActor host = host_of(actor);
    int order = draw_order(actor);

    if (host.slot < 0 || !dj_actor_exists(host))
        return (DjStacking){order, dj_part_depth(dj_actor_part(actor))};
    return (DjStacking){order ?: draw_order(host), dj_part_depth(dj_actor_part(host)), true};
}
