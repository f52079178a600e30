/* Makes a picture: sketches the parts, decides how much light it can afford, and inks it. */
#include "level/level-private.h"
#include "paint/ink.h"
#include "paint/raster.h"
#include "paint/sheets.h"
#include "paint/trace.h"

#define REFLECTION_OPACITY 0.22
#define REFLECTION_PIXELS 170.0 /* It has faded out by the nearer of these two. */
#define REFLECTION_METRES 3.0
#define MOST_MIRRORS 3
#define MOST_REFLECTED_MARKS 2500

/* In a run, glow fades out as its area grows from this many square pixels to twice as many. A
 * level of many parts needs its time for the parts, so it glows only when seen from close by. */
#define GLOW_BUDGET 2e6
#define CROWDED_GLOW_BUDGET 2.5e5
#define MANY_PARTS 1500

struct DjRenderer {
    DjSketch *sketch;
    DjImages *images;
    DjSheets *sheets;
    GArray *bands;
    GByteArray *zeros;
};

/* Some of a stage's parts, or all of them if `slots` is NULL. */
typedef struct {
    DjStage *stage;
    const int *slots;
    int count;
} Parts;

DjRenderer *dj_renderer_new(void)
{
    DjRenderer *renderer = g_new(DjRenderer, 1);

    *renderer = (DjRenderer){dj_sketch_new(), dj_images_new(), dj_sheets_new(),
                             g_array_new(FALSE, FALSE, sizeof(DjBand)), g_byte_array_new()};
    return renderer;
}

void dj_renderer_free(DjRenderer *renderer)
{
    if (!renderer)
        return;
    dj_sketch_free(renderer->sketch);
    dj_images_free(renderer->images);
    dj_sheets_free(renderer->sheets);
    g_array_unref(renderer->bands);
    g_byte_array_unref(renderer->zeros);
    g_free(renderer);
}

/* NULL if there is no part in that place. */
static const DjPart *nth_part(const Parts *parts, int index, DjActor *actor)
{
    *actor = (DjActor){parts->stage, parts->slots ? parts->slots[index] : index};
    return actor->slot >= DJ_FIRST_SLOT ? dj_level_get(parts->stage->level, actor->slot) : NULL;
}

/* The slots of the particles that other parts stand for. A run knows these; a level does not. */
static GHashTable *find_covered(const Parts *parts)
{
    GHashTable *covered = g_hash_table_new(NULL, NULL);
    DjActor actor;

    for (int i = 0; i < parts->count; i++) {
        const DjPart *part = nth_part(parts, i, &actor);
        const DjPartType *type = part ? dj_part_type(part) : NULL;

        if (type && type->flags & DJ_HIDES_PARTICLES)
            for (int j = 0; j < dj_actor_n_particles(actor); j++)
                g_hash_table_add(covered, GINT_TO_POINTER(dj_actor_particle(actor, j).slot));
    }
    return covered;
}

/* The largest force, then the largest torque or the like; at least 1, so that noise stays blue. */
static void find_peaks(const Parts *parts, double peaks[2])
{
    DjActor actor;

    peaks[0] = peaks[1] = 1;
    for (int i = 0; i < parts->count; i++) {
        const DjPart *part = nth_part(parts, i, &actor);

        if (part && dj_part_type(part) && !dj_part_is_particle(part)) {
            double *peak = &peaks[dj_part_type(part)->force_unit != NULL];
            *peak = fmax(*peak, fabs(dj_actor_force(actor)));
        }
    }
}

static DjColor mix_colors(DjColor from, DjColor to, double fraction)
{
    DjColor mixed = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        double a = from >> shift & 0xff, b = to >> shift & 0xff;
        mixed |= (DjColor)lround(a + (b - a) * fraction) << shift;
    }
    return mixed;
}

/* Red means about to break. What cannot break is measured against the peak, and stops at amber. */
static DjColor load_color(DjActor actor, const DjPartType *type, const double peaks[2])
{
    static const DjColor ramp[] = {DJ_BLUE, 0x22b8b0ffU, DJ_AMBER, DJ_RED};
    double force = fabs(dj_actor_force(actor)), strength = dj_actor_strength(actor);
    double load =
        isfinite(strength) ? 3 * force / strength : 2 * force / peaks[type->force_unit != NULL];

    load = fmin(fmax(load, 0), 3);
    int step = MIN((int)load, 2);
    return mix_colors(ramp[step], ramp[step + 1], load - step);
}

static void sketch_parts(DjSketch *sketch, const Parts *parts, unsigned flags)
{
    const DjLevel *level = parts->stage->level;
    bool running = parts->stage->cast != NULL, loads = running && flags & DJ_RENDER_LOADS;
    bool layered =
        flags & DJ_RENDER_DESIGN && dj_part_n_children(dj_level_get(level, DJ_SLOT_LEVEL)) > 0;
    g_autoptr(GHashTable) covered = running ? NULL : find_covered(parts);
    double peaks[2] = {1, 1};
    DjActor actor;

    if (loads)
        find_peaks(parts, peaks);
    for (int i = 0; i < parts->count; i++) {
        const DjPart *part = nth_part(parts, i, &actor);

        if (!part || (layered && dj_level_layer_flag(level, part, "hidden")))
            continue;
        bool particle = dj_part_is_particle(part);
        sketch->depth = dj_part_depth(part);
        if (loads && !particle && dj_part_type(part))
            sketch->load_color = load_color(actor, dj_part_type(part), peaks);
        dj_actor_paint(actor, &sketch->painter,
                       particle &&
                           (running ? dj_actor_is_hidden(actor)
                                    : g_hash_table_contains(covered, GINT_TO_POINTER(actor.slot))));
    }
}

static double affordable_glow(const DjSketch *sketch, const DjStage *stage)
{
    bool crowded = dj_level_n_parts(stage->level) > MANY_PARTS;

    /* The canvas is drawn in patches, so there it must not depend on what is in view. */
    if (!stage->cast)
        return !crowded;
    return dj_clamp_unit(2 - sketch->glow_area / (crowded ? CROWDED_GLOW_BUDGET : GLOW_BUDGET));
}

static double reflection_depth(const DjCamera *camera)
{
    return MIN(REFLECTION_PIXELS, REFLECTION_METRES * camera->scale);
}

static void reflect_in(cairo_t *cr, DjInking inking, const DjMark *mirror)
{
    /* With y down, a quarter turn "left" points to the mirror's right: into the floor. */
    DjVec down = dj_vec_left(dj_vec_unit(dj_vec_sub(mirror->b, mirror->a)));
    DjVec at = dj_vec_lerp(mirror->a, mirror->b, 0.5);
    DjVec fade = dj_vec_scale(down, reflection_depth(&inking.sketch->camera));
    DjTransform flip = dj_transform_about(at, dj_vec_add_scaled(dj_vec(1, 0), down, -2 * down.x),
                                          dj_vec_add_scaled(dj_vec(0, 1), down, -2 * down.y));
    DjBox band = dj_box_union(dj_box(mirror->a, mirror->b),
                              dj_box(dj_vec_add(mirror->a, fade), dj_vec_add(mirror->b, fade)));
    cairo_matrix_t matrix = dj_cairo_matrix(&flip);
    cairo_pattern_t *mask = cairo_pattern_create_linear(at.x, at.y, at.x + fade.x, at.y + fade.y);

    cairo_pattern_add_color_stop_rgba(mask, 0, 0, 0, 0, 0);
    cairo_pattern_add_color_stop_rgba(mask, 0.004, 0, 0, 0, REFLECTION_OPACITY);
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
    guint n_marks = 0;
    int n_mirrors = 0;

    for (int i = 0; i < DJ_N_DEPTHS; i++)
        n_marks += inking->sketch->layers[i]->len;
    if (n_marks > MOST_REFLECTED_MARKS && !inking->vector)
        return;
    for (int i = 0; i < DJ_N_DEPTHS; i++) {
        const GArray *layer = inking->sketch->layers[i];

        for (guint j = 0; j < layer->len && n_mirrors < MOST_MIRRORS; j++) {
            const DjMark *mark = &g_array_index(layer, DjMark, j);

            if (mark->kind == DJ_SHAPE_ENDLESS && mark->flags & DJ_MIRROR) {
                reflect_in(cr, *inking, mark);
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
        dj_cairo_clip_to(cr, inking->sketch->bounds);
        cairo_push_group(cr);
    }
    dj_ink(cr, inking, DJ_DEPTH_BACKDROP, DJ_DEPTH_FRONT);
    if (faint) {
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, dj_color_alpha(color) / 255.0);
    }
}

static DjInking begin_inking(DjRenderer *renderer, const DjLevel *level, bool vector)
{
    dj_images_begin(renderer->images);
    return (DjInking){renderer->sketch, level,     renderer->images, renderer->bands,
                      renderer->zeros,  .glow = 1, .vector = vector};
}

void dj_renderer_draw_parts(DjRenderer *renderer, cairo_t *cr, DjStage *stage, const int *slots,
                            int count, const DjCamera *camera, unsigned flags, DjLook look,
                            DjColor color)
{
    g_return_if_fail(camera->scale > 0);

    Parts parts = {stage, slots, slots ? count : dj_level_n_slots(stage->level)};
    DjSketch *sketch = renderer->sketch;
    DjInking inking = begin_inking(renderer, stage->level, flags & DJ_RENDER_VECTOR);
    bool reflects =
        !slots && look == DJ_LOOK_NORMAL && (stage->cast || !(flags & DJ_RENDER_DESIGN));

    cairo_save(cr);
    dj_sketch_begin(sketch, camera, flags);
    dj_cairo_clip_to(cr, sketch->view);
    /* What is reflected into the picture may itself lie outside it. */
    sketch->view = dj_box_grow(dj_cairo_clip_box(cr), reflects ? 2 * reflection_depth(camera) : 0);
    sketch->look = look;
    sketch->look_color = color | 0xffU;
    if (look == DJ_LOOK_NORMAL && !(flags & DJ_RENDER_CUT))
        dj_sheets_begin(renderer->sheets, sketch, &inking, cr);
    sketch_parts(sketch, &parts, flags);

    if (look != DJ_LOOK_NORMAL) {
        draw_flat(cr, &inking, color);
    } else {
        inking.glow = inking.vector ? 1 : affordable_glow(sketch, stage);
        dj_ink(cr, &inking, DJ_DEPTH_BACKDROP, DJ_DEPTH_BACKDROP);
        if (reflects)
            draw_reflections(cr, &inking);
        dj_ink(cr, &inking, DJ_DEPTH_AREA, DJ_DEPTH_FRONT);
    }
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

static void paint_generic_icon(DjPainter *painter)
{
    static const DjVec diamond[] = {{0, 10}, {10, 0}, {0, -10}, {-10, 0}};

    dj_paint_polygon(painter, diamond, DJ_COUNT(diamond),
                     &(DjStyle){.stroke = DJ_BLUE, .pixels = 2});
    dj_paint_disc(painter, dj_vec(0, 0), 2.5, &(DjStyle){.fill = DJ_INK});
}

void dj_renderer_draw_icon(DjRenderer *renderer, cairo_t *cr, DjIconFunc icon, int size,
                           DjColor ink)
{
    const DjCamera camera = {.scale = 1, .width = 32, .height = 32};
    DjSketch *sketch = renderer->sketch;
    DjInking inking = begin_inking(renderer, NULL, false);

    g_return_if_fail(size > 0);

    dj_sketch_begin(sketch, &camera, DJ_RENDER_DESIGN | DJ_RENDER_VECTOR);
    sketch->finesse = 1;
    sketch->ink = ink;
    (icon ? icon : paint_generic_icon)(&sketch->painter);

    cairo_save(cr);
    cairo_scale(cr, (double)size / camera.width, (double)size / camera.height);
    dj_cairo_clip_to(cr, sketch->view);
    dj_ink(cr, &inking, DJ_DEPTH_LINE, DJ_DEPTH_LINE);
    cairo_restore(cr);
}
