#include "render/sprite.h"

#include "shapes/path.h"

/* In texels. Sampling fades out within the first, and the second leaves room for rounding. */
#define BORDER 2
#define FRACTION_BITS 16

/* A premultiplied colour with 16 bits to each channel, so that one multiplication by up to 256
 * scales all four. Alpha is the highest. */
typedef uint64_t Wide;

#define CHANNELS 0x00ff00ff00ff00ffU
#define HALVES 0x0080008000800080U

struct DjSprite {
    int width, height; /* Without the border. */
    Wide texels[];
};

static inline Wide widen(uint32_t pixel)
{
    return (pixel | (Wide)pixel << 24) & CHANNELS;
}

static inline uint32_t narrow(Wide color)
{
    return (uint32_t)(color | color >> 24);
}

DjSprite *dj_sprite_new(cairo_surface_t *image, int zoom)
{
    int width = zoom * cairo_image_surface_get_width(image), stride = width + 2 * BORDER;
    int height = zoom * cairo_image_surface_get_height(image), rows = height + 2 * BORDER;
    g_autofree uint32_t *pixels = g_new0(uint32_t, (size_t)stride * rows);
    cairo_surface_t *framed = cairo_image_surface_create_for_data(
        (guchar *)pixels, CAIRO_FORMAT_ARGB32, stride, rows, stride * (int)sizeof *pixels);
    cairo_t *cr = cairo_create(framed);
    DjSprite *sprite = g_malloc(sizeof *sprite + sizeof(Wide) * stride * rows);

    cairo_translate(cr, BORDER, BORDER);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_scale(cr, zoom, zoom);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(framed);

    sprite->width = width;
    sprite->height = height;
    for (int i = 0; i < stride * rows; i++)
        sprite->texels[i] = widen(pixels[i]);
    return sprite;
}

static inline int64_t to_fixed(double texels)
{
    return (int64_t)(texels * (1 << FRACTION_BITS));
}

/* `at` is where the first pixel samples the sprite, counted from the centre of its first texel.
 * `opacity` is out of 256. */
static void draw_span(const DjSprite *sprite, uint32_t *pixels, int count, DjVec at, DjVec step,
                      unsigned opacity)
{
    const ptrdiff_t stride = sprite->width + 2 * BORDER;
    const int64_t du = to_fixed(step.x), dv = to_fixed(step.y);
    int64_t u = to_fixed(at.x), v = to_fixed(at.y);

    for (int i = 0; i < count; i++, u += du, v += dv) {
        const Wide *near = sprite->texels + (v >> FRACTION_BITS) * stride + (u >> FRACTION_BITS);
        /* The four bilinear weights add up to 256. */
        Wide right = u >> (FRACTION_BITS - 8) & 0xff, down = v >> (FRACTION_BITS - 8) & 0xff;
        Wide both = right * down >> 8;
        Wide sum = near[0] * (256 + both - right - down) + near[1] * (right - both) +
                   near[stride] * (down - both) + near[stride + 1] * both;
        Wide color = (sum + HALVES) >> 8 & CHANNELS;

        if (opacity < 256)
            color = color * opacity >> 8 & CHANNELS;
        pixels[i] = narrow(color + (widen(pixels[i]) * (256 - (color >> 48)) >> 8 & CHANNELS));
    }
}

/* Narrows the columns to those at which start + column * step lies within a side of this size, or
 * the texel beyond either end. */
static void keep_within(double start, double step, int size, double columns[2])
{
    double low = BORDER - 1 - start, high = BORDER + size - start;

    if (fabs(step) > 1e-9) {
        columns[0] = MAX(columns[0], (step > 0 ? low : high) / step);
        columns[1] = MIN(columns[1], (step > 0 ? high : low) / step);
    } else if (low > 0 || high < 0) {
        columns[1] = -1;
    }
}

void dj_sprite_draw(const DjSprite *sprite, const DjRaster *raster, const DjTransform *place,
                    double opacity)
{
    DjTransform shown = dj_transform_then(*place, raster->to_pixels);
    DjTransform to_texels = dj_transform_then(
        dj_transform_invert(&shown), (DjTransform){{sprite->width, 0},
                                                   {0, -sprite->height},
                                                   {BORDER - 0.5, BORDER - 0.5 + sprite->height}});
    DjVec step = to_texels.x_axis;
    unsigned weight = (unsigned)lround(256 * opacity);
    DjQuad quad;

    dj_quad_path(&quad, &shown);
    DjBox box = dj_box_grow(dj_curve_box(quad.corners), 1);
    int top = (int)CLAMP(box.min.y, raster->top, raster->bottom);
    int bottom = (int)CLAMP(box.max.y + 1, raster->top, raster->bottom);

    for (int y = top; y < bottom; y++) {
        DjVec start = dj_transform_point(&to_texels, dj_vec(0.5, y + 0.5));
        double columns[] = {raster->left, raster->right - 1};

        keep_within(start.x, step.x, sprite->width, columns);
        keep_within(start.y, step.y, sprite->height, columns);
        if (columns[0] > columns[1])
            continue;
        int first = (int)columns[0] + ((int)columns[0] < columns[0]);
        draw_span(sprite, (uint32_t *)(raster->pixels + y * raster->stride) + first,
                  (int)columns[1] + 1 - first, dj_vec_add_scaled(start, step, first), step, weight);
    }
}
