#include "shapes/shape-list.h"

#include "shapes/path.h"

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

/* They are searched in turn, so with more it is as quick to ask the host. */
#define MOST_KNOWN_PICTURES 256

static DjColor recolor(const DjShapeList *list, DjColor color, unsigned flags)
{
    DjColor alpha = dj_color_alpha(color);

    if (alpha == 0)
        return 0;
    if (flags & DJ_SHOWS_LOAD && list->load_color)
        return (list->load_color & ~0xffU) | alpha;
    return (color | 0xffU) == DJ_INK ? dj_color_fade(list->ink, alpha / 255.0) : color;
}

static void style_normally(const DjShapeList *list, DjShape *shape, const DjStyle *style,
                           double size)
{
    shape->stroke = recolor(list, style->stroke, style->flags);
    /* An outlined shape shows its load in the outline. */
    shape->fill = recolor(list, style->fill, style->stroke ? 0 : style->flags);
    shape->glow = recolor(list, style->glow, style->flags);
    if (shape->glow)
        shape->glow_reach = DJ_CLAMP(0.6 * size + 2 * shape->half_width, LEAST_GLOW_REACH,
                                     DJ_GLOW_PIXELS * list->finesse);
    if ((shape->kind == DJ_SHAPE_DISC && shape->fill ? size / 2 : shape->half_width) >= LEAST_CORE)
        shape->core = style->core;
}

/* A backdrop, or a faint fill such as a zone's, stays open so that what lies on it can be seen. */
static void style_flat(const DjShapeList *list, DjShape *shape, const DjStyle *style)
{
    bool solid = dj_color_alpha(style->fill) >= 0x80 && list->depth != DJ_DEPTH_BACKDROP;

    /* A picture may be mostly clear, so its rectangle is not filled. */
    if (shape->kind == DJ_SHAPE_IMAGE) {
        solid &= !(style->flags & DJ_UNCLIPPED);
        shape->kind = DJ_SHAPE_PATH;
    }
    shape->fill = solid ? list->look_color : 0;
    shape->stroke = style->stroke ? list->look_color : 0;
    if (list->look == DJ_LOOK_HALO && (style->stroke || style->fill)) {
        shape->stroke = list->look_color;
        shape->half_width += HALO_WIDTH * DJ_MAX(list->finesse, 0.5);
        shape->flags &= ~DJ_DASHED;
    }
}

static double stroke_width(const DjShapeList *list, const DjStyle *style)
{
    double least = DJ_MAX(style->pixels * list->finesse, DJ_MIN(style->pixels, 1));
    double width = DJ_MAX(style->width * list->camera.scale, least);

    return width > 0 && isfinite(width) ? width : 1;
}

static DjVec to_pixels(const DjShapeList *list, DjVec point)
{
    return dj_camera_to_pixels(&list->camera, point);
}

/* Swaps the two points for ones that lie beyond the picture on either side. */
static void stretch_line(const DjShapeList *list, DjShape *shape, const DjPrimitive *primitive)
{
    DjVec along = dj_vec_unit(dj_vec_sub(primitive->b, primitive->a));
    DjVec middle = dj_box_centre(dj_shape_list_page(list));
    double reach = dj_vec_length(dj_box_size(dj_shape_list_page(list)));

    along.y = -along.y;
    DjVec start = to_pixels(list, primitive->a);
    DjVec foot = dj_vec_add_scaled(start, along, dj_vec_dot(dj_vec_sub(middle, start), along));
    shape->a = dj_vec_add_scaled(foot, along, -reach);
    shape->b = dj_vec_add_scaled(foot, along, reach);
    shape->box = dj_box(shape->a, shape->b);
}

typedef struct {
    DjShapeList *list;
    int first_verb;
} Outline;

static void add_segment(DjVec a, DjVec b, void *data)
{
    const Outline *outline = data;
    DjShapeList *list = outline->list;
    DjVec start = to_pixels(list, a);

    if (list->verbs.count == outline->first_verb ||
        dj_vec_distance(list->points.items[list->points.count - 1], start) > 0) {
        DJ_ARRAY_PUSH(list->verbs) = DJ_MOVE_TO;
        DJ_ARRAY_PUSH(list->points) = start;
    }
    DJ_ARRAY_PUSH(list->verbs) = DJ_LINE_TO;
    DJ_ARRAY_PUSH(list->points) = to_pixels(list, b);
}

static void add_path(DjShapeList *list, DjShape *shape, const DjPath *path)
{
    shape->first_verb = list->verbs.count;
    shape->first_point = list->points.count;
    if (list->flags & DJ_RENDER_STRAIGHT) {
        Outline outline = {list, shape->first_verb};
        dj_path_flatten(path, &(DjFlattener){add_segment, &outline, 0.25 / list->camera.scale,
                                             dj_camera_box(&list->camera)});
    } else {
        int count = dj_path_n_points(path);

        /* An array that is resized gets little to spare, and more paths will follow. */
        if (shape->first_point + count > list->points.capacity) {
            DJ_ARRAY_RESERVE(list->verbs, 2 * shape->first_verb);
            DJ_ARRAY_RESERVE(list->points, 2 * shape->first_point);
        }
        DJ_ARRAY_RESIZE(list->verbs, shape->first_verb + path->n_verbs);
        memcpy(&list->verbs.items[shape->first_verb], path->verbs, path->n_verbs * sizeof(DjVerb));
        DJ_ARRAY_RESIZE(list->points, shape->first_point + count);
        for (int i = 0; i < count; i++)
            list->points.items[shape->first_point + i] = to_pixels(list, path->points[i]);
    }
    shape->n_verbs = list->verbs.count - shape->first_verb;
}

static const char *add_text(DjShapeList *list, const char *text)
{
    enum { BLOCK_SIZE = 4096 };
    int size = (int)strlen(text) + 1;

    for (;; list->n_full_text_blocks++) {
        if (list->n_full_text_blocks == list->text_blocks.count)
            DJ_ARRAY_PUSH(list->text_blocks) = (DjText){0};

        DjText *block = &list->text_blocks.items[list->n_full_text_blocks];
        if (block->count == 0)
            DJ_ARRAY_RESERVE(*block, DJ_MAX(size, BLOCK_SIZE));
        if (size <= block->capacity - block->count) {
            block->count += size;
            return memcpy(block->items + block->count - size, text, size);
        }
    }
}

static void add_place(DjShapeList *list, DjShape *shape, const DjPrimitive *image)
{
    const DjTransform *place = image->place;
    DjBox crop = image->crop ? *image->crop : (DjBox){{0, 0}, {1, 1}};
    double scale = list->camera.scale;
    DjVec points[] = {{scale * place->x_axis.x, -scale * place->x_axis.y},
                      {scale * place->y_axis.x, -scale * place->y_axis.y},
                      to_pixels(list, place->origin),
                      crop.min,
                      crop.max};

    shape->place = list->points.count;
    for (int i = 0; i < DJ_COUNT(points); i++)
        DJ_ARRAY_PUSH(list->points) = points[i];
}

static void make_dot(DjShape *shape, double size)
{
    shape->kind = DJ_SHAPE_DISC;
    shape->a = shape->b = dj_box_centre(shape->box);
    shape->radius = size / 2 + shape->half_width;
    shape->fill = shape->stroke ? shape->stroke : shape->fill;
    shape->stroke = 0;
    shape->half_width = 0;
}

static void add_geometry(DjShapeList *list, DjShape *shape, const DjPrimitive *primitive,
                         double size)
{
    if (shape->kind == DJ_SHAPE_LINE) {
        shape->a = to_pixels(list, primitive->a);
        shape->b = to_pixels(list, primitive->b);
    } else if (shape->kind == DJ_SHAPE_DISC) {
        shape->a = shape->b = to_pixels(list, primitive->a);
        shape->radius = primitive->radius * list->camera.scale;
    } else if (shape->kind == DJ_SHAPE_TEXT) {
        shape->a = to_pixels(list, primitive->a);
        shape->b = primitive->b;
        shape->radius = primitive->style->pixels;
        shape->angle = 0 - primitive->radius;
    } else if (shape->kind == DJ_SHAPE_PATH && list->simplifies && size < LEAST_OUTLINE) {
        make_dot(shape, size);
    } else if (primitive->path) {
        add_path(list, shape, primitive->path);
    }
    if (shape->kind == DJ_SHAPE_IMAGE)
        add_place(list, shape, primitive);
    if (primitive->text)
        shape->text = add_text(list, primitive->text);
}

static void count_glow(DjShapeList *list, const DjShape *shape, double size)
{
    double width = 2 * (shape->half_width + shape->glow_reach);
    double length = DJ_MIN(size, list->camera.width) * (shape->kind == DJ_SHAPE_LINE ? 1 : 3);

    list->glow_area += DJ_MIN(width, list->camera.height) * (length + width);
}

static void add_shape(DjShapeList *list, const DjShape *shape)
{
    list->bounds = dj_box_union(list->bounds, shape->box);
    DJ_ARRAY_PUSH(list->layers[list->depth - DJ_DEPTH_BACKDROP]) = *shape;
}

static void take_shape(DjPainter *painter, const DjPrimitive *primitive)
{
    DjShapeList *list = (DjShapeList *)painter;
    const DjStyle *style = primitive->style;
    DjShape shape = {.kind = primitive->kind, .flags = style->flags | list->added_flags};
    bool flat = list->look != DJ_LOOK_NORMAL;

    if (primitive->kind == DJ_SHAPE_ENDLESS)
        stretch_line(list, &shape, primitive);
    else
        shape.box =
            dj_box(to_pixels(list, primitive->box.min), to_pixels(list, primitive->box.max));
    DjVec sides = dj_box_size(shape.box);
    double size = DJ_MAX(sides.x, sides.y), margin = 0;

    if (style->stroke)
        shape.half_width = stroke_width(list, style) / 2;
    if (style->flags & DJ_DECORATION &&
        (list->look == DJ_LOOK_HALO ||
         (list->simplifies && size + 2 * shape.half_width < LEAST_DECORATION)))
        return;
    if (primitive->kind == DJ_SHAPE_TEXT) {
        if (list->simplifies && style->pixels < LEAST_TEXT)
            return;
        margin = size; /* Its box is only a guess. */
    }
    /* A picture is its own silhouette, but a backdrop would bury what lies behind the ghost. */
    if (list->look == DJ_LOOK_SILHOUETTE && style->flags & DJ_UNCLIPPED &&
        list->depth != DJ_DEPTH_BACKDROP)
        flat = false;
    if (list->look == DJ_LOOK_SILHOUETTE && style->flags & DJ_OVERLAY)
        return;
    if (flat)
        style_flat(list, &shape, style);
    else
        style_normally(list, &shape, style, size);

    shape.box = dj_box_grow(shape.box, margin + shape.half_width + shape.glow_reach + 1);
    if (!isfinite(size) || !dj_box_overlaps(shape.box, list->view))
        return;
    add_geometry(list, &shape, primitive, size);
    if (shape.glow)
        count_glow(list, &shape, size);
    add_shape(list, &shape);
}

static void take_cut(DjPainter *painter, const DjPrimitive *primitive)
{
    /* A thousandth of an inch, which cutters' drivers take as a line to cut and not to engrave. */
    static const DjStyle hairline = {.stroke = 0xff0000ffU, .pixels = 0.096};
    DjPrimitive line = *primitive;

    line.style = &hairline;
    if (primitive->style->flags & DJ_CUT)
        take_shape(painter, &line);
}

static void keep(DjPainter *painter, DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor)
{
    DjShapeList *list = (DjShapeList *)painter;
    DjShape shape = {DJ_SHAPE_KEPT};

    if (!list->keeper || list->look != DJ_LOOK_NORMAL || (list->flags & DJ_RENDER_CUT))
        paint(self, painter);
    else if ((shape.pixels =
                  list->keeper(self, paint, key, anchor, &shape.box, &shape.a, list->keeper_data)))
        add_shape(list, &shape);
}

DjBox dj_painter_view(const DjPainter *painter)
{
    return painter->list ? dj_camera_box(&painter->list->camera) : dj_box_empty();
}

DjVec dj_painter_picture_size(DjPainter *painter, DjActor self, const char *asset)
{
    DjShapeList *list = painter->list;
    DjVec size;

    for (int i = 0; list && i < list->known_pictures.count; i++)
        if (strcmp(list->known_pictures.items[i].asset, asset) == 0)
            return list->known_pictures.items[i].size;
    if (!dj_level_measure_picture(dj_actor_level(self), asset, &size, NULL))
        size = dj_vec(1, 1);
    if (list && list->known_pictures.count < MOST_KNOWN_PICTURES)
        DJ_ARRAY_PUSH(list->known_pictures) = (DjKnownPicture){add_text(list, asset), size};
    return size;
}

DjShapeList *dj_shape_list_new(void)
{
    DjShapeList *list = DJ_NEW(DjShapeList, 1);

    dj_shape_list_begin(list, &(DjCamera){.scale = 1}, 0);
    return list;
}

void dj_shape_list_free(DjShapeList *list)
{
    if (!list)
        return;
    for (int i = 0; i < DJ_N_DEPTHS; i++)
        free(list->layers[i].items);
    DJ_ARRAY_EACH(block, list->text_blocks)
        free(block->items);
    free(list->text_blocks.items);
    free(list->verbs.items);
    free(list->points.items);
    free(list->late_parts.items);
    free(list->known_pictures.items);
    free(list);
}

void dj_shape_list_set_keeper(DjShapeList *list, DjKeeperFunc keeper, void *data)
{
    list->keeper = keeper;
    list->keeper_data = data;
}

void dj_shape_list_begin(DjShapeList *list, const DjCamera *camera, unsigned flags)
{
    DJ_REQUIRE(camera->scale > 0);

    for (int i = 0; i < DJ_N_DEPTHS; i++)
        list->layers[i].count = 0;
    DJ_ARRAY_EACH(block, list->text_blocks)
        block->count = 0;
    list->verbs.count = list->points.count = list->n_full_text_blocks = 0;
    list->known_pictures.count = 0;
    list->is_of_run = list->reflects = false;
    list->bounds = dj_box_empty();
    list->glow_area = 0;

    list->painter = (DjPainter){flags & DJ_RENDER_CUT ? take_cut : take_shape, 1 / camera->scale,
                                flags & DJ_RENDER_DESIGN, keep, list};
    list->flags = flags;
    list->camera = *camera;
    list->view = dj_shape_list_page(list);
    list->depth = DJ_DEPTH_LINE;
    list->look = DJ_LOOK_NORMAL;
    list->ink = DJ_INK;
    list->load_color = 0;
    list->added_flags = 0;
    list->finesse = DJ_CLAMP(camera->scale / FULL_WIDTH_SCALE, LEAST_FINESSE, 1);
    list->simplifies = !(flags & DJ_RENDER_VECTOR);
}

DjPainter *dj_shape_list_painter(DjShapeList *list, DjDepth depth)
{
    list->depth = DJ_CLAMP(depth, DJ_DEPTH_BACKDROP, DJ_DEPTH_FRONT);
    return &list->painter;
}

const DjCamera *dj_shape_list_camera(const DjShapeList *list)
{
    return &list->camera;
}

const DjShape *dj_shape_list_layer(const DjShapeList *list, DjDepth depth, int *count)
{
    *count = 0;
    DJ_REQUIRE(depth >= DJ_DEPTH_BACKDROP && depth <= DJ_DEPTH_FRONT, NULL);

    *count = list->layers[depth - DJ_DEPTH_BACKDROP].count;
    return list->layers[depth - DJ_DEPTH_BACKDROP].items;
}

DjPath dj_shape_list_path(const DjShapeList *list, const DjShape *shape)
{
    if (shape->n_verbs == 0)
        return (DjPath){0};
    return (DjPath){&list->verbs.items[shape->first_verb], shape->n_verbs,
                    &list->points.items[shape->first_point]};
}

DjTransform dj_shape_list_place(const DjShapeList *list, const DjShape *shape)
{
    const DjVec *points = &list->points.items[shape->place];
    return (DjTransform){points[0], points[1], points[2]};
}

DjBox dj_shape_list_crop(const DjShapeList *list, const DjShape *shape)
{
    return (DjBox){list->points.items[shape->place + 3], list->points.items[shape->place + 4]};
}
