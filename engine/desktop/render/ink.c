#include "render/ink.h"

#include <pango/pangocairo.h>

#include "render/raster.h"
#include "render/trace.h"
#include "shapes/path.h"

/* The opacity of light whose colour is opaque. */
#define GLOW_OPACITY 0.42
#define DISC_CORE_OPACITY 0.58
#define STROKE_CORE_OPACITY 0.46

/* A path has no soft edge, so light is built up from this many sharp layers. */
#define SOFT_LAYERS 7
#define MOST_TEXT_PIXELS 4096

typedef struct {
    cairo_t *cr;
    const DjInking *inking;
    DjBox view;
    DjRaster *raster;    /* Or NULL. */
    PangoLayout *layout; /* Made for the first text. */
} Pen;

DjBox dj_cairo_clip_box(cairo_t *cr)
{
    DjBox box;

    cairo_clip_extents(cr, &box.min.x, &box.min.y, &box.max.x, &box.max.y);
    return box;
}

void dj_cairo_clip_to(cairo_t *cr, DjBox box)
{
    DjBox view = dj_cairo_clip_box(cr);
    double left = floor(MAX(box.min.x, view.min.x)), top = floor(MAX(box.min.y, view.min.y));
    double right = ceil(MIN(box.max.x, view.max.x)), bottom = ceil(MIN(box.max.y, view.max.y));

    cairo_new_path(cr);
    if (left < right && top < bottom)
        cairo_rectangle(cr, left, top, right - left, bottom - top);
    cairo_clip(cr);
}

/* A shape's spine is its line, circle or path. A band's profile is its `ring`, `inner` and `outer`,
 * with which it can follow any spine. */
typedef struct {
    GArray *bands;
    DjBand profile;
} Follower;

static void follow_segment(DjVec a, DjVec b, void *data)
{
    Follower *follower = data;

    follower->profile.a = a;
    follower->profile.b = b;
    g_array_append_val(follower->bands, follower->profile);
}

static void add_bands(const Pen *pen, const DjShape *shape, DjBand profile)
{
    Follower follower = {pen->inking->bands, profile};

    if (shape->kind == DJ_SHAPE_PATH) {
        DjPath path = dj_shape_list_path(pen->inking->list, shape);
        double tolerance =
            (profile.inner < profile.outer ? 0.5 : 0.15) / (pen->raster ? pen->raster->scale : 1);

        dj_path_flatten(&path, &(DjFlattener){follow_segment, &follower, tolerance,
                                              dj_box_grow(pen->view, profile.outer)});
    } else {
        follow_segment(shape->a, shape->b, &follower);
    }
}

static void raster_bands(const Pen *pen, DjColor color)
{
    GArray *bands = pen->inking->bands;

    if (bands->len > 0)
        dj_raster_union(pen->raster, (DjBand *)bands->data, (int)bands->len, color);
    g_array_set_size(bands, 0);
}

static void trace_spine(const Pen *pen, const DjShape *shape, double margin)
{
    static const DjVerb line[] = {DJ_MOVE_TO, DJ_LINE_TO};
    /* Folding moves dashes along, so it must be the same through any clip. */
    DjBox page = dj_box_union(pen->view, dj_shape_list_page(pen->inking->list));
    DjBox view = dj_box_grow(page, margin + 1);

    if (shape->kind == DJ_SHAPE_DISC) {
        dj_trace_capsule(pen->cr, view, shape->a, shape->a, shape->radius);
    } else if (shape->kind == DJ_SHAPE_PATH || shape->kind == DJ_SHAPE_IMAGE) {
        DjPath path = dj_shape_list_path(pen->inking->list, shape);
        dj_trace_path(pen->cr, view, &path);
    } else {
        dj_trace_path(pen->cr, view,
                      &(DjPath){line, DJ_COUNT(line), (DjVec[]){shape->a, shape->b}});
    }
}

/* For a disc, and for a stroke so wide that Cairo's own outline of it would overflow. */
static void fill_outline(const Pen *pen, const DjShape *shape, double ring, double reach)
{
    GArray *bands = pen->inking->bands;

    add_bands(pen, shape, (DjBand){.inner = reach, .outer = reach});
    for (guint i = 0; i < bands->len; i++) {
        const DjBand *band = &g_array_index(bands, DjBand, i);
        dj_trace_capsule(pen->cr, pen->view, band->a, band->b, ring + reach);
    }
    g_array_set_size(bands, 0);
    if (ring > reach) {
        dj_trace_capsule(pen->cr, pen->view, shape->a, shape->a, ring - reach);
        cairo_set_fill_rule(pen->cr, CAIRO_FILL_RULE_EVEN_ODD);
    }
    cairo_fill(pen->cr);
    cairo_set_fill_rule(pen->cr, CAIRO_FILL_RULE_WINDING);
}

static void trace_sharp(const Pen *pen, const DjShape *shape, double ring, double reach,
                        bool dashed)
{
    double dashes[] = {3 + 3 * reach, 3 + 4 * reach};

    if (reach > DJ_RASTER_MOST_REACH || (shape->kind == DJ_SHAPE_DISC && ring == 0)) {
        fill_outline(pen, shape, ring, reach);
        return;
    }
    trace_spine(pen, shape, reach);
    cairo_set_line_width(pen->cr, 2 * reach);
    cairo_set_dash(pen->cr, dashes, dashed ? DJ_COUNT(dashes) : 0, 0);
    cairo_stroke(pen->cr);
}

static void trace_soft(const Pen *pen, const DjShape *shape, DjBand profile, DjColor color)
{
    double opacity = dj_color_alpha(color) / 255.0, so_far = 0;

    for (int i = 1; i <= SOFT_LAYERS; i++) {
        double t = (double)i / SOFT_LAYERS, wanted = opacity * t * t * (3 - 2 * t);
        double reach = profile.outer - (profile.outer - profile.inner) * (t - 0.5 / SOFT_LAYERS);

        if (reach <= 0)
            break;
        dj_set_color(pen->cr, dj_color_fade(color | 0xffU, (wanted - so_far) / (1 - so_far)));
        trace_sharp(pen, shape, profile.ring, reach, false);
        so_far = wanted;
    }
}

static bool can_raster(const Pen *pen, DjBand profile)
{
    return pen->raster &&
           (profile.ring + profile.outer) * pen->raster->scale < DJ_RASTER_MOST_REACH;
}

static void ink_band(const Pen *pen, const DjShape *shape, DjBand profile, DjColor color,
                     bool dashed)
{
    bool soft = profile.inner < profile.outer;

    if (!dashed && can_raster(pen, profile) && shape->kind != DJ_SHAPE_PATH) {
        profile.a = shape->a;
        profile.b = shape->b;
        dj_raster_band(pen->raster, &profile, color);
    } else if (!dashed && can_raster(pen, profile)) {
        add_bands(pen, shape, profile);
        raster_bands(pen, color);
    } else if (soft) {
        trace_soft(pen, shape, profile, color);
    } else {
        dj_set_color(pen->cr, color);
        trace_sharp(pen, shape, profile.ring, profile.outer, dashed);
    }
}

static bool is_solid_disc(const DjShape *shape)
{
    return shape->kind == DJ_SHAPE_DISC && shape->fill;
}

static double ring_of(const DjShape *shape)
{
    return shape->kind == DJ_SHAPE_DISC ? shape->radius : 0;
}

static void ink_glow(const Pen *pen, const DjShape *shape)
{
    double edge = shape->half_width + (is_solid_disc(shape) ? shape->radius : 0);
    DjBand profile = {.ring = is_solid_disc(shape) ? 0 : ring_of(shape),
                      .inner = edge - 0.6 * shape->glow_reach,
                      .outer = edge + shape->glow_reach};

    ink_band(pen, shape, profile, dj_color_fade(shape->glow, GLOW_OPACITY * pen->inking->glow),
             false);
}

static void fill_path(const Pen *pen, const DjShape *shape, DjColor color)
{
    DjPath path = dj_shape_list_path(pen->inking->list, shape);

    if (pen->raster && dj_raster_fill(pen->raster, &path, color))
        return;
    dj_set_color(pen->cr, color);
    trace_spine(pen, shape, 0);
    cairo_fill(pen->cr);
}

static void ink_text(Pen *pen, const DjShape *shape)
{
    PangoRectangle size;

    cairo_save(pen->cr);
    cairo_translate(pen->cr, shape->a.x, shape->a.y);
    cairo_rotate(pen->cr, shape->angle);
    if (!pen->layout)
        pen->layout = pango_cairo_create_layout(pen->cr);
    pango_cairo_update_layout(pen->cr, pen->layout);
    PangoFontDescription *font = pango_font_description_from_string("Sans");
    pango_font_description_set_absolute_size(font,
                                             MIN(shape->radius, MOST_TEXT_PIXELS) * PANGO_SCALE);
    pango_layout_set_font_description(pen->layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(pen->layout, shape->text, -1);
    pango_layout_get_pixel_extents(pen->layout, NULL, &size);

    dj_set_color(pen->cr, shape->fill);
    cairo_move_to(pen->cr, -shape->b.x * size.width, (shape->b.y - 1) * size.height);
    pango_cairo_show_layout(pen->cr, pen->layout);
    cairo_new_path(pen->cr);
    cairo_restore(pen->cr);
}

static void ink_image(const Pen *pen, const DjShape *shape)
{
    const DjInking *inking = pen->inking;
    DjImage *image =
        inking->level ? dj_images_get(inking->images, inking->level, shape->text) : NULL;
    DjImageUse use = {
        dj_shape_list_place(inking->list, shape), dj_shape_list_crop(inking->list, shape),
        dj_shape_list_path(inking->list, shape), dj_color_alpha(shape->fill) / 255.0, shape->flags};

    if (image) {
        dj_image_draw(image, pen->cr, pen->raster, pen->view, use);
        return;
    }
    fill_path(pen, shape, dj_color_fade(DJ_GREY, 0.2));
    dj_set_color(pen->cr, DJ_RED);
    trace_sharp(pen, shape, 0, 0.75, true);
}

static void ink_sheet(const Pen *pen, const DjShape *shape)
{
    cairo_save(pen->cr);
    dj_cairo_clip_to(pen->cr, shape->box);
    cairo_set_source_surface(pen->cr, shape->pixels, shape->a.x, shape->a.y);
    cairo_paint(pen->cr);
    cairo_restore(pen->cr);
}

static void ink_body(Pen *pen, const DjShape *shape)
{
    if (shape->kind == DJ_SHAPE_KEPT) {
        ink_sheet(pen, shape);
        return;
    }
    if (shape->kind == DJ_SHAPE_TEXT) {
        ink_text(pen, shape);
        return;
    }
    if (shape->kind == DJ_SHAPE_IMAGE) {
        ink_image(pen, shape);
        return;
    }
    if (is_solid_disc(shape)) {
        ink_band(pen, shape, (DjBand){.inner = shape->radius, .outer = shape->radius}, shape->fill,
                 false);
    } else if (shape->kind == DJ_SHAPE_PATH && shape->fill) {
        fill_path(pen, shape, shape->fill);
    }
    if (shape->stroke)
        ink_band(pen, shape,
                 (DjBand){.ring = ring_of(shape),
                          .inner = shape->half_width,
                          .outer = shape->half_width},
                 shape->stroke, shape->flags & DJ_DASHED);
}

static bool shows(const Pen *pen, const DjShape *shape)
{
    if (pen->inking->reflection &&
        (shape->kind == DJ_SHAPE_TEXT || shape->kind == DJ_SHAPE_ENDLESS ||
         shape->flags & (DJ_DASHED | DJ_OVERLAY)))
        return false;
    return dj_box_overlaps(shape->box, pen->view);
}

static void ink_disc_core(const Pen *pen, const DjShape *shape)
{
    ink_band(pen, shape, (DjBand){.inner = 0.2 * shape->radius, .outer = 0.72 * shape->radius},
             dj_color_fade(shape->core, DISC_CORE_OPACITY), false);
}

static void ink_stroke_cores(const Pen *pen, const DjShape *shapes, int count)
{
    DjColor color = dj_color_fade(shapes->core, STROKE_CORE_OPACITY);
    bool united = true;

    for (int i = 0; i < count; i++)
        united &=
            can_raster(pen, (DjBand){.ring = ring_of(&shapes[i]), .outer = shapes[i].half_width});
    for (const DjShape *shape = shapes; shape < shapes + count; shape++) {
        DjBand profile = {.ring = ring_of(shape), .outer = 0.85 * shape->half_width};

        if (!shows(pen, shape))
            continue;
        if (united)
            add_bands(pen, shape, profile);
        else
            ink_band(pen, shape, profile, color, false);
    }
    if (united)
        raster_bands(pen, color);
}

static bool has_stroke_core(const DjShape *shape)
{
    return shape->core && !is_solid_disc(shape);
}

/* Glow goes under all the shapes of its depth. Strokes of one colour that follow each other get
 * their cores together, so that the light runs on through a figure's joints. */
static void ink_layer(Pen *pen, const DjShape *shapes, int count)
{
    for (int i = 0; pen->inking->glow > 0 && i < count; i++)
        if (shapes[i].glow && shows(pen, &shapes[i]))
            ink_glow(pen, &shapes[i]);

    for (int i = 0, run = 0; i < count; i++) {
        const DjShape *shape = &shapes[i], *next = i + 1 < count ? shape + 1 : NULL;

        if (shows(pen, shape)) {
            ink_body(pen, shape);
            if (shape->core && is_solid_disc(shape))
                ink_disc_core(pen, shape);
        }
        if (!has_stroke_core(shape))
            continue;
        run++;
        if (!next || !has_stroke_core(next) || next->stroke != shape->stroke ||
            next->core != shape->core) {
            ink_stroke_cores(pen, shape + 1 - run, run);
            run = 0;
        }
    }
}

void dj_ink(cairo_t *cr, const DjInking *inking, DjDepth first, DjDepth last)
{
    DjRaster raster;
    Pen pen = {cr, inking, dj_cairo_clip_box(cr)};

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    if (!inking->vector && dj_raster_begin(&raster, cr, inking->zeros))
        pen.raster = &raster;
    for (DjDepth depth = first; depth <= last; depth++) {
        int count;
        const DjShape *shapes = dj_shape_list_layer(inking->list, depth, &count);
        ink_layer(&pen, shapes, count);
    }
    if (pen.raster)
        dj_raster_end(pen.raster);
    g_clear_object(&pen.layout);
    cairo_restore(cr);
}
