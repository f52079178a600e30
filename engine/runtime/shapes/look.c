#include "shapes/look.h"

#include "parts/core.h"
#include "parts/materials.h"
#include "shapes/path.h"
#include "world/stage.h"

/* So that a designer can find what players cannot see. */
#define LEAST_DESIGN_OPACITY 0.2
#define OUTLINE_PIXELS 1.5

DjColor dj_color_mix(DjColor from, DjColor to, double fraction)
{
    DjColor mixed = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        double a = from >> shift & 0xff, b = to >> shift & 0xff;
        mixed |= (DjColor)lround(a + (b - a) * fraction) << shift;
    }
    return mixed;
}

/* Amber at half the strength, and red at all of it. */
static DjColor loaded(const DjLookPainter *look, DjColor own)
{
    return look->load < 0.5 ? dj_color_mix(own, DJ_AMBER, 2 * look->load)
                            : dj_color_mix(DJ_AMBER, DJ_RED, 2 * look->load - 1);
}

static void pass_on(const DjLookPainter *look, DjPrimitive shape, DjStyle style)
{
    DjColor *colors[] = {&style.stroke, &style.fill, &style.glow, &style.core};

    for (int i = 0; i < DJ_COUNT(colors); i++)
        *colors[i] = dj_color_fade(*colors[i], look->opacity);
    shape.style = &style;
    look->target->take(look->target, &shape);
}

/* Fills a path, a disc of this radius, or all within this radius of a line. */
static void pass_texture(const DjLookPainter *look, DjPrimitive shape, double radius)
{
    DjCapsule capsule;
    DjPath outline;

    if (shape.kind != DJ_SHAPE_PATH) {
        DjVec end = shape.kind == DJ_SHAPE_DISC ? shape.a : shape.b;

        outline = dj_capsule_path(&capsule, shape.a, end, radius);
        shape.path = &outline;
        shape.box = dj_box_grow(dj_box(shape.a, end), radius);
    }
    shape.kind = DJ_SHAPE_IMAGE;
    shape.text = look->texture;
    shape.place = &look->texture_place;
    pass_on(look, shape, (DjStyle){.fill = DJ_WHITE, .flags = shape.style->flags | DJ_TILED});
}

static bool has_outline(const DjLookPainter *look)
{
    return look->outline_width > 0 && (look->outline || isfinite(look->outline_width));
}

/* Sets the stroke of a filled shape. */
static void set_outline(const DjLookPainter *look, DjStyle *style)
{
    if (look->outline_width == 0)
        style->stroke = 0;
    if (!has_outline(look))
        return;
    if (isfinite(look->outline_width)) {
        style->width = look->outline_width;
        style->pixels = 1;
    } else if (!style->stroke) {
        style->pixels = OUTLINE_PIXELS;
    }
    style->stroke = look->outline ?: style->stroke ?: DJ_INK;
}

static void take_filled(const DjLookPainter *look, const DjPrimitive *shape, DjStyle style)
{
    set_outline(look, &style);
    if (look->texture) {
        if (look->fill)
            pass_on(look, *shape, (DjStyle){.fill = look->fill, .flags = style.flags});
        pass_texture(look, *shape, shape->radius);
        style.fill = 0;
    } else if (look->fill) {
        style.fill = look->fill;
    }
    if (look->has_own_load)
        style.fill = loaded(look, style.fill ?: DJ_AMBER & ~0xffU);
    pass_on(look, *shape, style);
}

/* The casing is a wider stroke underneath. Over a texture, the load is a tint. */
static void take_line(const DjLookPainter *look, const DjPrimitive *shape, DjStyle style)
{
    double pixel = look->painter.pixel, width = DJ_MAX(style.width, style.pixels * pixel);

    if (has_outline(look)) {
        double extra = isfinite(look->outline_width) ? look->outline_width : OUTLINE_PIXELS * pixel;
        pass_on(look, *shape,
                (DjStyle){.stroke = look->outline ?: DJ_INK,
                          .width = width + 2 * extra,
                          .flags = style.flags & DJ_DASHED});
        style.width = width;
    }
    style.stroke = look->fill ?: style.stroke;
    if (look->texture && shape->kind == DJ_SHAPE_LINE) {
        if (look->fill)
            pass_on(look, *shape, (DjStyle){.stroke = look->fill, .width = width});
        pass_texture(look, *shape, width / 2);
        if (!look->has_own_load)
            return;
        style.stroke = DJ_AMBER & ~0xffU;
    }
    if (look->has_own_load) {
        style.stroke = loaded(look, style.stroke);
        style.glow = style.glow ? style.stroke : 0;
    }
    pass_on(look, *shape, style);
}

static void take(DjPainter *painter, const DjPrimitive *shape)
{
    DjLookPainter *look = (DjLookPainter *)painter;
    DjStyle style = *shape->style;
    /* An area's tint is decoration only so that clicks reach what lies in it. */
    bool is_tint = look->may_be_tint && !style.stroke && !(style.flags & DJ_OVERLAY);

    look->may_be_tint = false;
    if (shape->kind == DJ_SHAPE_TEXT || !(style.stroke || style.fill)) {
        pass_on(look, *shape, style);
    } else if (style.flags & DJ_DECORATION && !is_tint) {
        /* Such as a wheel's spoke, which goes with the outline. */
        if (style.stroke)
            style.stroke = look->outline_width == 0 ? 0 : look->outline ?: style.stroke;
        pass_on(look, *shape, style);
    } else if (shape->kind == DJ_SHAPE_IMAGE) {
        DjStyle frame = {0};

        pass_on(look, *shape, style);
        set_outline(look, &frame);
        if (frame.stroke)
            pass_on(look, (DjPrimitive){DJ_SHAPE_PATH, .box = shape->box, .path = shape->path},
                    frame);
    } else {
        /* The usual light suits only the usual colours. */
        if (look->fill || look->texture)
            style.glow = style.core = 0;
        if (look->has_own_load)
            style.flags &= ~DJ_SHOWS_LOAD;
        (style.fill ? take_filled : take_line)(look, shape, style);
    }
}

/* It starts at the part's first particle and runs towards its second, so it moves with the part, in
 * the editor as in a run. Scenery and areas share the world's axes, so that neighbours join. */
static DjTransform place_texture(DjActor actor, DjVec picture, double width)
{
    int count =
        dj_actor_is_plate(actor) && dj_actor_is_fixed(actor) ? 0 : dj_actor_n_particles(actor);
    DjVec origin = count > 0 ? dj_actor_position(actor, 0) : dj_vec(0, 0);
    DjVec along =
        dj_vec_unit(count > 1 ? dj_vec_sub(dj_actor_position(actor, 1), origin) : dj_vec(1, 0));
    DjVec up = dj_vec_scale(dj_vec_left(along), width * picture.y / picture.x);

    /* A line, or a disc's spoke, runs through the middle of the picture. */
    if (count == 1 || count == 2)
        origin = dj_vec_add_scaled(origin, up, -0.5);
    if (count == 1 || (count == 2 && dj_actor_is_plate(actor)))
        origin = dj_vec_add_scaled(origin, along, -width / 2);
    return (DjTransform){dj_vec_scale(along, width), up, origin};
}

/* 0 stands for the type's own colour, so a clear black that is set becomes another clear one. */
static DjColor read_color(DjActor actor, DjCoreProperty which, const char *name)
{
    const DjPart *part = dj_actor_part(actor);

    if (!dj_part_has_core(part, which) ||
        !dj_part_is_set(dj_value_holder(dj_actor_level(actor), part, name), name))
        return 0;
    return dj_actor_color(actor, name) ?: 0x100;
}

static void read_look(DjLookPainter *look, DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);

    look->fill = read_color(actor, DJ_CORE_FILL_COLOR, "fill-color");
    look->outline = read_color(actor, DJ_CORE_OUTLINE_COLOR, "outline-color");
    if (dj_part_has_core(part, DJ_CORE_OUTLINE_WIDTH))
        look->outline_width = dj_actor_number(actor, "outline-width");
    if (dj_part_has_core(part, DJ_CORE_OPACITY))
        look->opacity *= dj_actor_number(actor, "opacity");
    if (dj_part_has_core(part, DJ_CORE_TEXTURE_FILE) && *dj_actor_text(actor, "texture-file")) {
        look->texture = dj_actor_text(actor, "texture-file");
        look->texture_place = place_texture(
            actor, dj_painter_picture_size(look->target, actor, look->texture),
            dj_part_has_core(part, DJ_CORE_TEXTURE_SIZE) ? dj_actor_number(actor, "texture-size")
                                                         : 1);
    }
    look->may_be_tint = dj_actor_n_particles(actor) == 0;
    look->has_own_load = dj_actor_is_running(actor) && isfinite(dj_actor_strength(actor)) &&
                         dj_part_material_name(part);
    if (look->has_own_load)
        look->load = dj_min(fabs(dj_actor_force(actor)) / dj_actor_strength(actor), 1);
}

DjPainter *dj_look_painter_begin(DjLookPainter *look, DjActor actor, DjPainter *target,
                                 double opacity)
{
    bool may_have_look = dj_part_may_have_look(dj_actor_part(actor));

    if (!may_have_look && opacity == 1)
        return target;
    /* Kept pixels would not follow the look, so this painter keeps none. */
    *look = (DjLookPainter){{take, target->pixel, target->design, .list = target->list},
                            target,
                            .outline_width = INFINITY,
                            .opacity = opacity};
    if (may_have_look)
        read_look(look, actor);
    if (target->design)
        look->opacity = dj_max(look->opacity, LEAST_DESIGN_OPACITY);
    if (look->opacity == 1 && !look->fill && !look->outline && !isfinite(look->outline_width) &&
        !look->texture && !look->has_own_load)
        return target;
    return look->opacity > 0 ? &look->painter : NULL;
}
