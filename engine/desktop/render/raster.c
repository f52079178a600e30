#include "render/raster.h"

#include "render/lanes.h"
#include "shapes/painter.h"
#include "shapes/path.h"

typedef enum {
    BLEND,   /* Lay the colour on. */
    GATHER,  /* Only note the greatest coverage of each pixel. */
    RELEASE, /* Lay the colour on as gathered, and forget the coverage. */
} Pass;

/* A band in pixels. */
typedef struct {
    DjVec a, b;
    float dx, dy, per_squared_length;
    float ring, outer, slope;
    float ramp[3]; /* The opacity out of 255, as a cubic: linear if sharp, else a smooth step. */
} Shader;

static bool find_transform(DjRaster *raster, cairo_t *cr)
{
    cairo_matrix_t m;
    DjVec scale, offset;

    cairo_get_matrix(cr, &m);
    cairo_surface_get_device_scale(raster->surface, &scale.x, &scale.y);
    cairo_surface_get_device_offset(raster->surface, &offset.x, &offset.y);

    DjTransform map = {{m.xx * scale.x, m.yx * scale.y},
                       {m.xy * scale.x, m.yy * scale.y},
                       {m.x0 * scale.x + offset.x, m.y0 * scale.y + offset.y}};
    raster->to_pixels = map;
    raster->scale = dj_vec_length(map.x_axis);
    return fabs(dj_vec_length(map.y_axis) / raster->scale - 1) < 0.01 &&
           fabs(dj_vec_dot(map.x_axis, map.y_axis)) < 0.01 * raster->scale * raster->scale;
}

static bool find_clip(DjRaster *raster, cairo_t *cr)
{
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_rectangle_list_t *clip = cairo_copy_clip_rectangle_list(cr);
    bool simple = clip->status == CAIRO_STATUS_SUCCESS && clip->num_rectangles == 1;

    if (simple) {
        const cairo_rectangle_t *r = clip->rectangles;

        find_transform(raster, cr);
        DjBox box = dj_box(
            dj_transform_point(&raster->to_pixels, dj_vec(r->x, r->y)),
            dj_transform_point(&raster->to_pixels, dj_vec(r->x + r->width, r->y + r->height)));
        raster->left = MAX((int)lround(box.min.x), 0);
        raster->top = MAX((int)lround(box.min.y), 0);
        raster->right = MIN((int)lround(box.max.x), cairo_image_surface_get_width(raster->surface));
        raster->bottom =
            MIN((int)lround(box.max.y), cairo_image_surface_get_height(raster->surface));
    }
    cairo_rectangle_list_destroy(clip);
    cairo_restore(cr);
    return simple && raster->left < raster->right && raster->top < raster->bottom;
}

bool dj_raster_begin(DjRaster *raster, cairo_t *cr, GByteArray *zeros)
{
    cairo_surface_t *surface = cairo_get_group_target(cr);

    if (cairo_status(cr) || cairo_surface_get_type(surface) != CAIRO_SURFACE_TYPE_IMAGE ||
        cairo_get_operator(cr) != CAIRO_OPERATOR_OVER)
        return false;
    cairo_format_t format = cairo_image_surface_get_format(surface);
    *raster = (DjRaster){surface, cairo_image_surface_get_data(surface),
                         cairo_image_surface_get_stride(surface), .zeros = zeros};
    if ((format != CAIRO_FORMAT_ARGB32 && format != CAIRO_FORMAT_RGB24) || !find_clip(raster, cr) ||
        !find_transform(raster, cr))
        return false;
    /* Cairo takes short cuts on a surface that it believes to be blank. */
    cairo_surface_flush(surface);
    cairo_surface_mark_dirty(surface);
    return true;
}

void dj_raster_end(DjRaster *raster)
{
    cairo_surface_mark_dirty(raster->surface);
}

/* False if nothing of the band can show. */
static bool prepare(const DjRaster *raster, const DjBand *band, DjColor color, Shader *shader)
{
    double ring = band->ring * raster->scale, outer = band->outer * raster->scale;
    double fade = outer - band->inner * raster->scale;
    float opacity = (float)dj_color_alpha(color);
    bool sharp = fade <= 0;

    if (sharp) {
        /* Anything thinner than a pixel is a pixel wide and paler. */
        opacity *= (float)MIN(2 * outer, 1);
        outer = MAX(outer, 0.5) + 0.5;
        fade = 1;
    }
    DjVec a = dj_transform_point(&raster->to_pixels, band->a);
    DjVec b = dj_transform_point(&raster->to_pixels, band->b);

    if (!dj_segment_clip(&a, &b, dj_box_grow(dj_raster_box(raster), ring + outer)))
        return false;
    DjVec along = dj_vec_sub(b, a);
    double squared = dj_vec_dot(along, along);
    *shader = (Shader){
        .a = a,
        .b = b,
        .dx = (float)along.x,
        .dy = (float)along.y,
        .per_squared_length = squared > 1e-12 ? (float)(1 / squared) : 0,
        .ring = (float)ring,
        .outer = (float)outer,
        .slope = (float)(1 / fade),
        .ramp = {sharp ? opacity : 0, sharp ? 0 : 3 * opacity, sharp ? 0 : -2 * opacity},
    };
    return true;
}

/* Four pixels of a row, on their way from a place to an opacity. */
typedef struct {
    union {
        Floats distance;
        Ints opacity;
    };
    int x, y;
} Quartet;

/* Each step of shading is a loop of its own over a batch. Its rounds are independent and short, so
 * the processor overlaps them; one long chain for each quartet takes twice the time. */
#define BATCH 64

ALWAYS_INLINE void measure_batch(const Shader *s, Quartet *batch, int count)
{
    for (Quartet *q = batch; q < batch + count; q++) {
        Floats xs = (float)(q->x + 0.5 - s->a.x) + LANE_NUMBERS;
        float y = (float)(q->y + 0.5 - s->a.y);
        Floats along = saturate((xs * s->dx + y * s->dy) * s->per_squared_length);
        Floats across = xs - along * s->dx, down = y - along * s->dy;
        Floats squared = across * across + down * down, distance;

        for (int i = 0; i < LANES; i++)
            distance[i] = sqrtf(squared[i]);
        q->distance = distance;
    }
}

ALWAYS_INLINE void shade_batch(const Shader *s, Quartet *batch, int count)
{
    for (Quartet *q = batch; q < batch + count; q++) {
        Floats t = saturate((s->outer - magnitude(q->distance - s->ring)) * s->slope);
        q->opacity = nearest_ints(t * s->ramp[0] + t * t * (s->ramp[1] + t * s->ramp[2]));
    }
}

static ptrdiff_t coverage_stride(const DjRaster *raster)
{
    return raster->right - raster->left + LANES;
}

ALWAYS_INLINE void apply(const DjRaster *raster, const Quartet *q, Words opaque, Pass pass)
{
    if (pass == BLEND) {
        blend(raster, q->x, q->y, opaque, q->opacity, (Words){0});
        return;
    }
    guint8 *noted = raster->zeros->data + (q->y - raster->top) * coverage_stride(raster) +
                    (q->x - raster->left);
    if (pass == GATHER) {
        for (int i = 0; i < LANES; i++)
            noted[i] = MAX(noted[i], q->opacity[i]);
    } else if (noted[0] | noted[1] | noted[2] | noted[3]) {
        blend(raster, q->x, q->y, opaque, (Ints){noted[0], noted[1], noted[2], noted[3]},
              (Words){0});
        memset(noted, 0, LANES);
    }
}

ALWAYS_INLINE void run_batch(const DjRaster *raster, const Shader *shader, Quartet *batch,
                             int count, DjColor color, Pass pass)
{
    if (pass != RELEASE) {
        measure_batch(shader, batch, count);
        shade_batch(shader, batch, count);
    }
    for (int i = 0; i < count; i++)
        apply(raster, &batch[i], opaque_words(color), pass);
}

/* Visits the pixels of each row that lie in the band's box and in the strip along its line. */
ALWAYS_INLINE void run_pass(const DjRaster *target, const DjBand *band, DjColor color, Pass pass)
{
    /* A copy, so that the compiler need not fear that writing pixels changes it. */
    const DjRaster raster = *target;
    Shader shader;

    if (!prepare(&raster, band, color, &shader))
        return;
    const Shader s = shader;
    Quartet batch[BATCH];
    int count = 0;
    double reach = s.ring + s.outer, hole = s.per_squared_length > 0 ? 0 : s.ring - s.outer;
    DjBox box = dj_box_grow(dj_box(s.a, s.b), reach);
    bool slants = fabsf(s.dy) > 1;
    double lean = slants ? s.dx / s.dy : 0, spread = slants ? reach * sqrt(1 + lean * lean) : 1e9;
    double left = MAX(box.min.x, raster.left), right = MIN(box.max.x, raster.right);
    int bottom = (int)MIN(box.max.y + 0.5, raster.bottom);

    for (int y = (int)MAX(box.min.y + 0.5, raster.top); y < bottom; y++) {
        double down = y + 0.5 - s.a.y, middle = s.a.x + down * lean;
        int x = (int)(MAX(left, middle - spread) + 0.5);
        int end = (int)(MIN(right, middle + spread) + 0.5);
        double gap = hole > 2 * LANES && fabs(down) < hole ? sqrt(hole * hole - down * down) : 0;

        for (; x < end; x += LANES) {
            double across = x + 0.5 - s.a.x;

            if (gap > 0 && across > -gap && across + LANES < gap)
                continue;
            batch[count].x = x;
            batch[count].y = y;
            if (++count == BATCH) {
                run_batch(&raster, &s, batch, count, color, pass);
                count = 0;
            }
        }
    }
    run_batch(&raster, &s, batch, count, color, pass);
}

void dj_raster_band(DjRaster *raster, const DjBand *band, DjColor color)
{
    run_pass(raster, band, color, BLEND);
}

void dj_raster_union(DjRaster *raster, const DjBand *bands, int count, DjColor color)
{
    if (count == 1) {
        dj_raster_band(raster, bands, color);
        return;
    }
    borrow_zeros(raster, coverage_stride(raster) * (raster->bottom - raster->top));
    for (int i = 0; i < count; i++)
        run_pass(raster, &bands[i], color, GATHER);
    for (int i = 0; i < count; i++)
        run_pass(raster, &bands[i], color, RELEASE);
}
