#include "paint/raster.h"

#include <string.h>

#include "paint/painter.h"
#include "paint/path.h"

/* Pixels are shaded four at a time. */
#define LANES 4
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint16_t Halves __attribute__((vector_size(4 * LANES)));

#define ALWAYS_INLINE static inline __attribute__((always_inline))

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
    float softness; /* 0 for a linear edge and 1 for a smooth step. */
    float opacity;  /* Out of 255. */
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

bool dj_raster_begin(DjRaster *raster, cairo_t *cr, GByteArray *coverage)
{
    cairo_surface_t *surface = cairo_get_group_target(cr);

    if (cairo_status(cr) || cairo_surface_get_type(surface) != CAIRO_SURFACE_TYPE_IMAGE ||
        cairo_get_operator(cr) != CAIRO_OPERATOR_OVER)
        return false;
    cairo_format_t format = cairo_image_surface_get_format(surface);
    *raster = (DjRaster){surface, cairo_image_surface_get_data(surface),
                         cairo_image_surface_get_stride(surface), .coverage = coverage};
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
    double fade = outer - band->inner * raster->scale, opacity = dj_color_alpha(color);
    bool sharp = fade <= 0;

    if (sharp) {
        /* Anything thinner than a pixel is a pixel wide and paler. */
        opacity *= MIN(2 * outer, 1);
        outer = MAX(outer, 0.5) + 0.5;
        fade = 1;
    }
    DjVec a = dj_transform_point(&raster->to_pixels, band->a);
    DjVec b = dj_transform_point(&raster->to_pixels, band->b);
    DjBox clip = {{raster->left, raster->top}, {raster->right, raster->bottom}};

    if (!dj_segment_clip(&a, &b, dj_box_grow(clip, ring + outer)))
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
        .softness = sharp ? 0 : 1,
        .opacity = (float)opacity,
    };
    return true;
}

ALWAYS_INLINE float saturate(float value)
{
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

/* The opacity of four pixels, the first of which has its centre at (x, y) from the band's start. */
ALWAYS_INLINE Words shade(const Shader *s, float x, float y)
{
    int32_t opacity[LANES];
    Words words;

#pragma omp simd
    for (int i = 0; i < LANES; i++) {
        float px = x + (float)i;
        float along = saturate((px * s->dx + y * s->dy) * s->per_squared_length);
        float ex = px - along * s->dx, ey = y - along * s->dy;
        float t = saturate((s->outer - fabsf(sqrtf(ex * ex + ey * ey) - s->ring)) * s->slope);

        t += s->softness * t * (t * (3 - 2 * t) - 1);
        opacity[i] = (int32_t)(t * s->opacity + 0.5F);
    }
    memcpy(&words, opacity, sizeof words);
    return words;
}

/* With premultiplied pixels, OVER is a mix towards the opaque colour. */
ALWAYS_INLINE Words mix(Words pixels, Words opaque, Words opacity)
{
    opacity += opacity >> 7;
    Halves weight = (Halves)(opacity | opacity << 16), rest = 256 - weight;
    Halves low = ((Halves)pixels & 0xff) * rest + ((Halves)opaque & 0xff) * weight + 128;
    Halves high = ((Halves)pixels >> 8) * rest + ((Halves)opaque >> 8) * weight + 128;

    return (Words)(low >> 8 | (high & 0xff00));
}

/* The clip may end after fewer than four pixels. */
ALWAYS_INLINE void blend(guint8 *at, int room, Words opaque, Words opacity)
{
    Words pixels = {0};

    if (G_LIKELY(room >= LANES)) {
        memcpy(&pixels, at, sizeof pixels);
        pixels = mix(pixels, opaque, opacity);
        memcpy(at, &pixels, sizeof pixels);
    } else {
        memcpy(&pixels, at, sizeof(uint32_t) * room);
        pixels = mix(pixels, opaque, opacity);
        memcpy(at, &pixels, sizeof(uint32_t) * room);
    }
}

static ptrdiff_t coverage_stride(const DjRaster *raster)
{
    return raster->right - raster->left + LANES;
}

ALWAYS_INLINE void run_lanes(const DjRaster *raster, const Shader *shader, Words opaque, Pass pass,
                             int x, int y, float from_x, float from_y)
{
    guint8 *pixels = raster->pixels + y * raster->stride + (ptrdiff_t)sizeof(uint32_t) * x;
    int room = raster->right - x;

    if (pass == BLEND) {
        blend(pixels, room, opaque, shade(shader, from_x, from_y));
        return;
    }
    guint8 *noted =
        raster->coverage->data + (y - raster->top) * coverage_stride(raster) + (x - raster->left);
    if (pass == GATHER) {
        Words opacity = shade(shader, from_x, from_y);
        for (int i = 0; i < LANES; i++)
            noted[i] = MAX(noted[i], opacity[i]);
    } else if (noted[0] | noted[1] | noted[2] | noted[3]) {
        blend(pixels, room, opaque, (Words){noted[0], noted[1], noted[2], noted[3]});
        memset(noted, 0, LANES);
    }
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
    Words opaque = (Words){0} + (0xff000000U | color >> 8);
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
            if (across <= -gap || across + LANES >= gap)
                run_lanes(&raster, &s, opaque, pass, x, y, (float)across, (float)down);
        }
    }
}

void dj_raster_band(DjRaster *raster, const DjBand *band, DjColor color)
{
    run_pass(raster, band, color, BLEND);
}

void dj_raster_union(DjRaster *raster, const DjBand *bands, int count, DjColor color)
{
    guint size = coverage_stride(raster) * (raster->bottom - raster->top);

    if (count == 1) {
        dj_raster_band(raster, bands, color);
        return;
    }
    /* The second pass leaves it all zero again. */
    if (raster->coverage->len < size)
        memset(g_byte_array_set_size(raster->coverage, size)->data, 0, size);
    for (int i = 0; i < count; i++)
        run_pass(raster, &bands[i], color, GATHER);
    for (int i = 0; i < count; i++)
        run_pass(raster, &bands[i], color, RELEASE);
}
