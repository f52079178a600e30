/* Draws a shape list with Cairo, with as much glow and reflection as it can afford. */
#include "render/editing.h"
#include "render/ink.h"
#include "render/raster.h"
#include "render/sheets.h"
#include "render/trace.h"

#define MOST_MIRRORS 3
#define MOST_REFLECTED_SHAPES 2500

/* In a run, glow fades out as its area grows from this many square pixels to twice as many. A
 * level of many parts needs its time for the parts, so it glows only when seen from close by. */
#define GLOW_BUDGET 2e6
#define CROWDED_GLOW_BUDGET 2.5e5
#define MANY_PARTS 1500

/* Pixels to a metre. A fine renderer draws as any other from the first on, and has no glow below
 * the second. */
#define FINE_FULL_SCALE 80.0
#define FINE_UNLIT_SCALE 40.0
#define LEAST_FINESSE 0.34 /* A line of 3 pixels keeps one. */

struct DjRenderer {
    DjShapeList *list;
    DjImages *images;
    DjSheets *sheets;
    GArray *bands;
    GByteArray *zeros;
    bool is_fine;
};

DjRenderer *dj_renderer_new(void)
{
    DjRenderer *renderer = g_new(DjRenderer, 1);

    *renderer = (DjRenderer){dj_shape_list_new(), dj_images_new(), dj_sheets_new(),
                             g_array_new(FALSE, FALSE, sizeof(DjBand)), g_byte_array_new()};
    return renderer;
}

DjRenderer *dj_renderer_new_fine(void)
{
    DjRenderer *renderer = dj_renderer_new();

    renderer->is_fine = true;
    return renderer;
}

void dj_renderer_free(DjRenderer *renderer)
{
    if (!renderer)
        return;
    dj_shape_list_free(renderer->list);
    dj_images_free(renderer->images);
    dj_sheets_free(renderer->sheets);
    g_array_unref(renderer->bands);
    g_byte_array_unref(renderer->zeros);
    g_free(renderer);
}

static double affordable_glow(const DjShapeList *list, const DjLevel *level)
{
    bool crowded = level && dj_level_n_parts(level) > MANY_PARTS;

    /* The canvas is drawn in patches, so there it must not depend on what is in view. */
    if (!list->is_of_run)
        return !crowded;
    return dj_clamp_unit(2 - list->glow_area / (crowded ? CROWDED_GLOW_BUDGET : GLOW_BUDGET));
}

static void reflect_in(cairo_t *cr, DjInking inking, const DjShape *mirror)
{
    /* With y down, a quarter turn "left" points to the mirror's right: into the floor. */
    DjVec down = dj_vec_left(dj_vec_unit(dj_vec_sub(mirror->b, mirror->a)));
    DjVec at = dj_vec_lerp(mirror->a, mirror->b, 0.5);
    DjVec fade = dj_vec_scale(down, dj_reflection_depth(&inking.list->camera));
    DjTransform flip = dj_transform_about(at, dj_vec_add_scaled(dj_vec(1, 0), down, -2 * down.x),
                                          dj_vec_add_scaled(dj_vec(0, 1), down, -2 * down.y));
    DjBox band = dj_box_union(dj_box(mirror->a, mirror->b),
                              dj_box(dj_vec_add(mirror->a, fade), dj_vec_add(mirror->b, fade)));
    cairo_matrix_t matrix = dj_cairo_matrix(&flip);
    cairo_pattern_t *mask = cairo_pattern_create_linear(at.x, at.y, at.x + fade.x, at.y + fade.y);

    cairo_pattern_add_color_stop_rgba(mask, 0, 0, 0, 0, 0);
    cairo_pattern_add_color_stop_rgba(mask, 0.004, 0, 0, 0, DJ_REFLECTION_OPACITY);
    cairo_pattern_add_color_stop_rgba(mask, 1, 0, 0, 0, 0);
    inking.reflection = true;
    inking.glow = 0;

    cairo_save(cr);
    /* Cairo 1.16 misplaces a masked group in SVG unless the group starts at the origin. */
    if (!inking.vector)
        dj_cairo_clip_to(cr, band);
    cairo_push_group(cr);
    dj_cairo_clip_to(cr, band);
    cairo_transform(cr, &matrix);
    dj_ink(cr, &inking, DJ_DEPTH_AREA, DJ_DEPTH_FRONT);
    cairo_pop_group_to_source(cr);
    cairo_mask(cr, mask);
    cairo_restore(cr);
    cairo_pattern_destroy(mask);
}

static void draw_reflections(cairo_t *cr, const DjInking *inking)
{
    int n_shapes = 0;
    int n_mirrors = 0;

    for (int i = 0; i < DJ_N_DEPTHS; i++)
        n_shapes += inking->list->layers[i].count;
    if (n_shapes > MOST_REFLECTED_SHAPES && !inking->vector)
        return;
    for (int i = 0; i < DJ_N_DEPTHS; i++) {
        DJ_ARRAY_EACH(shape, inking->list->layers[i]) {
            if (shape->kind == DJ_SHAPE_ENDLESS && shape->flags & DJ_MIRROR &&
                n_mirrors < MOST_MIRRORS) {
                reflect_in(cr, *inking, shape);
                n_mirrors++;
            }
        }
    }
}

/* Flat shapes are drawn opaque and made faint together, so that overlaps do not show. */
static void draw_flat(cairo_t *cr, const DjInking *inking, DjColor color)
{
    bool faint = dj_color_alpha(color) < 0xff;

    if (faint) {
        dj_cairo_clip_to(cr, inking->list->bounds);
        cairo_push_group(cr);
    }
    dj_ink(cr, inking, DJ_DEPTH_BACKDROP, DJ_DEPTH_FRONT);
    if (faint) {
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, dj_color_alpha(color) / 255.0);
    }
}

static DjInking inking_for(DjRenderer *renderer, const DjShapeList *list, const DjLevel *level)
{
    return (DjInking){list,
                      level,
                      renderer->images,
                      renderer->bands,
                      renderer->zeros,
                      .glow = 1,
                      .vector = list->flags & DJ_RENDER_VECTOR};
}

static void ink_scene(cairo_t *cr, DjInking inking)
{
    inking.glow *= inking.vector ? 1 : affordable_glow(inking.list, inking.level);
    dj_ink(cr, &inking, DJ_DEPTH_BACKDROP, DJ_DEPTH_BACKDROP);
    if (inking.list->reflects)
        draw_reflections(cr, &inking);
    dj_ink(cr, &inking, DJ_DEPTH_AREA, DJ_DEPTH_FRONT);
}

/* With `keeps`, the list may keep pixels for dj_paint_kept(), if `cr` is a surface of pixels. */
static DjShapeList *begin_list(DjRenderer *renderer, cairo_t *cr, const DjLevel *level,
                               const DjCamera *camera, unsigned flags, bool keeps)
{
    DjShapeList *list = renderer->list;

    dj_images_begin(renderer->images);
    dj_shape_list_begin(list, camera, flags);
    if (renderer->is_fine)
        list->finesse = CLAMP(camera->scale / FINE_FULL_SCALE, LEAST_FINESSE, 1);
    dj_shape_list_set_keeper(list, NULL, NULL);
    if (keeps && !(flags & DJ_RENDER_CUT)) {
        DjInking inking = inking_for(renderer, list, level);
        dj_sheets_begin(renderer->sheets, list, &inking, cr);
    }
    return list;
}

DjShapeList *dj_renderer_prepare(DjRenderer *renderer, cairo_t *cr, const DjLevel *level,
                                 const DjCamera *camera)
{
    g_return_val_if_fail(camera->scale > 0, renderer->list);
    return begin_list(renderer, cr, level, camera, 0, true);
}

void dj_renderer_draw_shapes(DjRenderer *renderer, cairo_t *cr, const DjShapeList *list,
                             const DjLevel *level)
{
    if (list != renderer->list)
        dj_images_begin(renderer->images);
    cairo_save(cr);
    dj_cairo_clip_to(cr, dj_shape_list_page(list));
    ink_scene(cr, inking_for(renderer, list, level));
    cairo_restore(cr);
}

void dj_renderer_draw_parts(DjRenderer *renderer, cairo_t *cr, DjStage *stage, const int *slots,
                            int count, const DjCamera *camera, unsigned flags, DjLook look,
                            DjColor color)
{
    g_return_if_fail(camera->scale > 0);

    cairo_save(cr);
    dj_cairo_clip_to(cr, (DjBox){{0, 0}, {camera->width, camera->height}});

    DjShapeList *list =
        begin_list(renderer, cr, stage->level, camera, flags, look == DJ_LOOK_NORMAL);
    DjInking inking = inking_for(renderer, list, stage->level);

    if (renderer->is_fine)
        inking.glow = dj_clamp_unit((camera->scale - FINE_UNLIT_SCALE) /
                                    (FINE_FULL_SCALE - FINE_UNLIT_SCALE));
    list->view = dj_cairo_clip_box(cr);
    list->look = look;
    list->look_color = color | 0xffU;
    dj_shape_list_add_parts(list, stage, slots, count);
    if (look == DJ_LOOK_NORMAL)
        ink_scene(cr, inking);
    else
        draw_flat(cr, &inking, color);
    cairo_restore(cr);
}

static void draw_stage(DjRenderer *renderer, cairo_t *cr, DjStage *stage, const DjCamera *camera,
                       unsigned flags)
{
    if (!(flags & DJ_RENDER_CLEAR)) {
        cairo_save(cr);
        dj_set_color(cr, DJ_WHITE);
        cairo_new_path(cr);
        cairo_rectangle(cr, 0, 0, camera->width, camera->height);
        cairo_fill(cr);
        cairo_restore(cr);
    }
    dj_renderer_draw_parts(renderer, cr, stage, NULL, 0, camera, flags, DJ_LOOK_NORMAL, 0);
}

void dj_renderer_draw_level(DjRenderer *renderer, cairo_t *cr, const DjLevel *level,
                            const DjCamera *camera, unsigned flags)
{
    DjStage stage = dj_stage_for_level(level);
    draw_stage(renderer, cr, &stage, camera, flags);
}

void dj_renderer_draw_frame(DjRenderer *renderer, cairo_t *cr, const DjFrame *frame,
                            const DjCamera *camera, unsigned flags)
{
    draw_stage(renderer, cr, dj_frame_actor(frame, DJ_SLOT_LEVEL).stage, camera, flags);
}

void dj_renderer_draw_icon(DjRenderer *renderer, cairo_t *cr, DjIconFunc icon, int size,
                           DjColor ink)
{
    g_return_if_fail(size > 0);

    dj_shape_list_set_icon(renderer->list, icon, ink);

    DjInking inking = inking_for(renderer, renderer->list, NULL);
    inking.vector = false;
    cairo_save(cr);
    cairo_scale(cr, (double)size / DJ_ICON_SIZE, (double)size / DJ_ICON_SIZE);
    dj_cairo_clip_to(cr, renderer->list->view);
    dj_ink(cr, &inking, DJ_DEPTH_LINE, DJ_DEPTH_LINE);
    cairo_restore(cr);
}
