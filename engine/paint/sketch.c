#include "paint/sketch.h"

#include "paint/path.h"

/* In pixels. */
#define HALO_WIDTH 4.5
#define LEAST_GLOW_REACH 3.0
#define LEAST_DECORATION 2.5
#define LEAST_OUTLINE 2.0 /* A smaller path is drawn as a dot. */
#define LEAST_TEXT 3.0
#define LEAST_CORE 2.5 /* The radius of the thinnest thing that has one. */

/* Below this many pixels to a metre, lines grow finer so that they do not run together. */
#define FULL_WIDTH_SCALE 36.0
#define LEAST_FINESSE 0.34

static DjColor recolor(const DjSketch *sketch, DjColor color, unsigned flags)
{
    DjColor alpha = dj_color_alpha(color);

    if (alpha == 0)
        return 0;
    if (flags & DJ_SHOWS_LOAD && sketch->load_color)
        return (sketch->load_color & ~0xffU) | alpha;
    return (color | 0xffU) == DJ_INK ? dj_color_fade(sketch->ink, alpha / 255.0) : color;
}

static void style_normally(const DjSketch *sketch, DjMark *mark, const DjStyle *style, double size)
{
    mark->stroke = recolor(sketch, style->stroke, style->flags);
    /* An outlined shape shows its load in the outline. */
    mark->fill = recolor(sketch, style->fill, style->stroke ? 0 : style->flags);
    mark->glow = recolor(sketch, style->glow, style->flags);
    if (mark->glow)
        mark->glow_reach = CLAMP(0.6 * size + 2 * mark->half_width, LEAST_GLOW_REACH,
                                 DJ_GLOW_PIXELS * sketch->finesse);
    if ((mark->kind == DJ_SHAPE_DISC && mark->fill ? size / 2 : mark->half_width) >= LEAST_CORE)
        mark->core = style->core;
}

/* A backdrop, or a faint fill such as a zone's, stays open so that what lies on it can be seen. */
static void style_flat(const DjSketch *sketch, DjMark *mark, const DjStyle *style)
{
    bool solid = dj_color_alpha(style->fill) >= 0x80 && sketch->depth != DJ_DEPTH_BACKDROP;

    mark->fill = solid ? sketch->look_color : 0;
    mark->stroke = style->stroke ? sketch->look_color : 0;
    if (sketch->look == DJ_LOOK_HALO && (style->stroke || style->fill)) {
        mark->stroke = sketch->look_color;
        mark->half_width += HALO_WIDTH * MAX(sketch->finesse, 0.5);
        mark->flags &= ~DJ_DASHED;
    }
}

static double stroke_width(const DjSketch *sketch, const DjStyle *style)
{
    double least = MAX(style->pixels * sketch->finesse, MIN(style->pixels, 1));
    double width = MAX(style->width * sketch->camera.scale, least);

    return width > 0 && isfinite(width) ? width : 1;
}

static DjVec to_pixels(const DjSketch *sketch, DjVec point)
{
    return dj_camera_to_pixels(&sketch->camera, point);
}

/* Swaps the two points for ones that lie beyond the picture on either side. */
static void stretch_line(const DjSketch *sketch, DjMark *mark, const DjShape *shape)
{
    DjVec along = dj_vec_unit(dj_vec_sub(shape->b, shape->a));
    DjVec middle = dj_box_centre(dj_sketch_page(sketch));
    double reach = dj_vec_length(dj_box_size(dj_sketch_page(sketch)));

    along.y = -along.y;
    DjVec start = to_pixels(sketch, shape->a);
    DjVec foot = dj_vec_add_scaled(start, along, dj_vec_dot(dj_vec_sub(middle, start), along));
    mark->a = dj_vec_add_scaled(foot, along, -reach);
    mark->b = dj_vec_add_scaled(foot, along, reach);
    mark->box = dj_box(mark->a, mark->b);
}

static void add_path(DjSketch *sketch, DjMark *mark, const DjPath *path)
{
    int count = dj_path_n_points(path);

    mark->first_verb = (int)sketch->verbs->len;
    mark->n_verbs = path->n_verbs;
    mark->first_point = (int)sketch->points->len;
    g_array_append_vals(sketch->verbs, path->verbs, path->n_verbs);
    g_array_set_size(sketch->points, mark->first_point + count);
    for (int i = 0; i < count; i++)
        g_array_index(sketch->points, DjVec, mark->first_point + i) =
            to_pixels(sketch, path->points[i]);
}

static void add_place(DjSketch *sketch, DjMark *mark, const DjTransform *place)
{
    double scale = sketch->camera.scale;
    DjVec points[] = {{scale * place->x_axis.x, -scale * place->x_axis.y},
                      {scale * place->y_axis.x, -scale * place->y_axis.y},
                      to_pixels(sketch, place->origin)};

    mark->place = (int)sketch->points->len;
    g_array_append_vals(sketch->points, points, DJ_COUNT(points));
}

static void make_dot(DjMark *mark, double size)
{
    mark->kind = DJ_SHAPE_DISC;
    mark->a = mark->b = dj_box_centre(mark->box);
    mark->radius = size / 2 + mark->half_width;
    mark->fill = mark->stroke ? mark->stroke : mark->fill;
    mark->stroke = 0;
    mark->half_width = 0;
}

static void add_geometry(DjSketch *sketch, DjMark *mark, const DjShape *shape, double size)
{
    if (mark->kind == DJ_SHAPE_LINE) {
        mark->a = to_pixels(sketch, shape->a);
        mark->b = to_pixels(sketch, shape->b);
    } else if (mark->kind == DJ_SHAPE_DISC) {
        mark->a = mark->b = to_pixels(sketch, shape->a);
        mark->radius = shape->radius * sketch->camera.scale;
    } else if (mark->kind == DJ_SHAPE_TEXT) {
        mark->a = to_pixels(sketch, shape->a);
        mark->b = shape->b;
        mark->radius = shape->style->pixels;
    } else if (mark->kind == DJ_SHAPE_PATH && sketch->simplifies && size < LEAST_OUTLINE) {
        make_dot(mark, size);
    } else if (shape->path) {
        add_path(sketch, mark, shape->path);
    }
    if (mark->kind == DJ_SHAPE_IMAGE)
        add_place(sketch, mark, shape->place);
    if (shape->text)
        mark->text = g_string_chunk_insert_const(sketch->texts, shape->text);
}

static void count_glow(DjSketch *sketch, const DjMark *mark, double size)
{
    double width = 2 * (mark->half_width + mark->glow_reach);
    double length = MIN(size, sketch->camera.width) * (mark->kind == DJ_SHAPE_LINE ? 1 : 3);

    sketch->glow_area += MIN(width, sketch->camera.height) * (length + width);
}

static void take_shape(DjPainter *painter, const DjShape *shape)
{
    DjSketch *sketch = (DjSketch *)painter;
    const DjStyle *style = shape->style;
    DjMark mark = {.kind = shape->kind, .flags = style->flags};
    bool flat = sketch->look != DJ_LOOK_NORMAL;

    if (shape->kind == DJ_SHAPE_ENDLESS)
        stretch_line(sketch, &mark, shape);
    else
        mark.box = dj_box(to_pixels(sketch, shape->box.min), to_pixels(sketch, shape->box.max));
    DjVec sides = dj_box_size(mark.box);
    double size = MAX(sides.x, sides.y), margin = 0;

    if (style->stroke)
        mark.half_width = stroke_width(sketch, style) / 2;
    if (style->flags & DJ_DECORATION &&
        (sketch->look == DJ_LOOK_HALO ||
         (sketch->simplifies && size + 2 * mark.half_width < LEAST_DECORATION)))
        return;
    if (shape->kind == DJ_SHAPE_TEXT) {
        if (sketch->simplifies && style->pixels < LEAST_TEXT)
            return;
        margin = size; /* Its box is only a guess. */
    }
    if (flat && shape->kind == DJ_SHAPE_IMAGE)
        mark.kind = DJ_SHAPE_PATH;
    if (flat)
        style_flat(sketch, &mark, style);
    else
        style_normally(sketch, &mark, style, size);

    mark.box = dj_box_grow(mark.box, margin + mark.half_width + mark.glow_reach + 1);
    if (!isfinite(size) || !dj_box_overlaps(mark.box, sketch->view))
        return;
    add_geometry(sketch, &mark, shape, size);
    if (mark.glow)
        count_glow(sketch, &mark, size);
    dj_sketch_add(sketch, &mark);
}

static void take_cut(DjPainter *painter, const DjShape *shape)
{
    /* A thousandth of an inch, which cutters' drivers take as a line to cut and not to engrave. */
    static const DjStyle hairline = {.stroke = 0xff0000ffU, .pixels = 0.096};
    DjShape line = *shape;

    line.style = &hairline;
    if (shape->style->flags & DJ_CUT)
        take_shape(painter, &line);
}

void dj_sketch_add(DjSketch *sketch, const DjMark *mark)
{
    sketch->bounds = dj_box_union(sketch->bounds, mark->box);
    g_array_append_vals(dj_sketch_layer(sketch, sketch->depth), mark, 1);
}

DjSketch *dj_sketch_new(void)
{
    DjSketch *sketch = g_new0(DjSketch, 1);

    for (int i = 0; i < DJ_N_DEPTHS; i++)
        sketch->layers[i] = g_array_new(FALSE, FALSE, sizeof(DjMark));
    sketch->verbs = g_array_new(FALSE, FALSE, sizeof(DjVerb));
    sketch->points = g_array_new(FALSE, FALSE, sizeof(DjVec));
    sketch->texts = g_string_chunk_new(1024);
    return sketch;
}

void dj_sketch_free(DjSketch *sketch)
{
    for (int i = 0; i < DJ_N_DEPTHS; i++)
        g_array_unref(sketch->layers[i]);
    g_array_unref(sketch->verbs);
    g_array_unref(sketch->points);
    g_string_chunk_free(sketch->texts);
    g_free(sketch);
}

void dj_sketch_begin(DjSketch *sketch, const DjCamera *camera, unsigned flags)
{
    for (int i = 0; i < DJ_N_DEPTHS; i++)
        g_array_set_size(sketch->layers[i], 0);
    g_array_set_size(sketch->verbs, 0);
    g_array_set_size(sketch->points, 0);
    g_string_chunk_clear(sketch->texts);
    sketch->bounds = dj_box_empty();
    sketch->glow_area = 0;

    sketch->painter = (DjPainter){flags & DJ_RENDER_CUT ? take_cut : take_shape, 1 / camera->scale,
                                  flags & DJ_RENDER_DESIGN};
    sketch->camera = *camera;
    sketch->view = dj_sketch_page(sketch);
    sketch->depth = DJ_DEPTH_LINE;
    sketch->look = DJ_LOOK_NORMAL;
    sketch->ink = DJ_INK;
    sketch->load_color = 0;
    sketch->finesse = CLAMP(camera->scale / FULL_WIDTH_SCALE, LEAST_FINESSE, 1);
    sketch->simplifies = !(flags & DJ_RENDER_VECTOR);
}

DjPath dj_mark_path(const DjSketch *sketch, const DjMark *mark)
{
    return (DjPath){&g_array_index(sketch->verbs, DjVerb, mark->first_verb), mark->n_verbs,
                    &g_array_index(sketch->points, DjVec, mark->first_point)};
}

DjTransform dj_mark_place(const DjSketch *sketch, const DjMark *mark)
{
    const DjVec *points = &g_array_index(sketch->points, DjVec, mark->place);
    return (DjTransform){points[0], points[1], points[2]};
}
