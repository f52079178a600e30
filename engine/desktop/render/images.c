#include "render/images.h"

#include "level/pictures.h"
#include "render/sprite.h"
#include "render/trace.h"
#include "shapes/path.h"

#define MOST_CACHED_BYTES (256 << 20)
#define N_SIZES 13
/* A sprite has sides of up to 2 to this power. Larger pictures are few, and Cairo draws them. */
#define SPRITE_BITS 8
#define MOST_CROPPED_AREA 3

struct DjImage {
    /* Each is half as wide and high as the last, and made when first needed. The first is NULL
     * if the picture could not be read. */
    cairo_surface_t *sizes[N_SIZES];
    DjSprite *sprites[SPRITE_BITS + 1]; /* By the power of 2 that holds the longer side. */
    gint64 stamp;
    guint drawing; /* The last in which it was used. */
    /* The parts that have been shown alone, by their rectangles. Each is a picture of its own, so
     * that neither sampling nor halving reaches its neighbours. NULL until there is one. */
    GHashTable *crops;
    double cropped_area; /* Of all those, in whole pictures. */
};

struct DjImages {
    GHashTable *by_key;
    guint drawing, edition;
    GHashTable *by_asset; /* Those of this drawing. It saves working out their keys. */
};

static void convert_opaque_row(const guint8 *from, uint32_t *to, int width)
{
    for (int x = 0; x < width; x++, from += 3)
        to[x] = 0xff000000U | (uint32_t)from[0] << 16 | (uint32_t)from[1] << 8 | from[2];
}

/* Cairo's colours are multiplied by their opacity. */
static void convert_clear_row(const guint8 *from, uint32_t *to, int width)
{
    for (int x = 0; x < width; x++, from += 4) {
        uint32_t alpha = from[3], pixel = alpha;

        for (int c = 0; c < 3; c++)
            pixel = pixel << 8 | (from[c] * alpha + 127) / 255;
        to[x] = pixel;
    }
}

static cairo_surface_t *surface_from_pixbuf(const GdkPixbuf *pixbuf)
{
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    cairo_surface_t *surface = cairo_image_surface_create(
        channels == 4 ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height);

    if (cairo_surface_status(surface)) {
        cairo_surface_destroy(surface);
        return NULL;
    }
    for (ptrdiff_t y = 0; y < height; y++) {
        const guint8 *from = gdk_pixbuf_read_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
        uint32_t *to = (uint32_t *)(cairo_image_surface_get_data(surface) +
                                    y * cairo_image_surface_get_stride(surface));

        if (channels == 4)
            convert_clear_row(from, to, width);
        else
            convert_opaque_row(from, to, width);
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static cairo_surface_t *decode(const DjLevel *level, const char *asset)
{
    g_autoptr(GdkPixbuf) upright = dj_picture_decode(level, asset);

    return upright ? surface_from_pixbuf(upright) : NULL;
}

static void image_free(void *data)
{
    DjImage *image = data;

    for (int i = 0; i < N_SIZES; i++)
        cairo_surface_destroy(image->sizes[i]);
    for (int i = 0; i <= SPRITE_BITS; i++)
        g_free(image->sprites[i]);
    g_clear_pointer(&image->crops, g_hash_table_unref);
    g_free(image);
}

DjImages *dj_images_new(void)
{
    DjImages *images = g_new0(DjImages, 1);

    images->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, image_free);
    images->by_asset = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return images;
}

void dj_images_free(DjImages *images)
{
    g_hash_table_unref(images->by_key);
    g_hash_table_unref(images->by_asset);
    g_free(images);
}

static void add_bytes(void *key, void *value, void *data)
{
    cairo_surface_t *surface = ((DjImage *)value)->sizes[0];

    if (surface)
        *(gint64 *)data += (gint64)cairo_image_surface_get_stride(surface) *
                           cairo_image_surface_get_height(surface);
}

static gboolean is_idle(void *key, void *value, void *data)
{
    return ((DjImage *)value)->drawing != ((DjImages *)data)->drawing;
}

void dj_images_begin(DjImages *images)
{
    gint64 bytes = 0;

    /* A drawing with no pictures, such as a halo, says nothing of which are still wanted. */
    if (g_hash_table_size(images->by_asset) == 0)
        return;
    g_hash_table_foreach(images->by_key, add_bytes, &bytes);
    if (bytes > MOST_CACHED_BYTES)
        g_hash_table_foreach_remove(images->by_key, is_idle, images);
    images->drawing++;
    g_hash_table_remove_all(images->by_asset);
}

static DjImage *find_image(DjImages *images, const DjLevel *level, const char *asset)
{
    g_autofree char *key = dj_picture_key(level, asset);
    DjImage *image = g_hash_table_lookup(images->by_key, key);

    if (image && image->drawing == images->drawing)
        return image;
    gint64 stamp = dj_picture_stamp(level, key);
    if (!image || image->stamp != stamp) {
        image = g_new0(DjImage, 1);
        image->sizes[0] = decode(level, asset);
        image->stamp = stamp;
        images->edition++;
        g_hash_table_replace(images->by_key, g_steal_pointer(&key), image);
    }
    image->drawing = images->drawing;
    return image;
}

DjImage *dj_images_get(DjImages *images, const DjLevel *level, const char *asset)
{
    DjImage *image = g_hash_table_lookup(images->by_asset, asset);

    if (!image) {
        image = find_image(images, level, asset);
        g_hash_table_insert(images->by_asset, g_strdup(asset), image);
    }
    return image->sizes[0] ? image : NULL;
}

guint dj_images_edition(const DjImages *images)
{
    return images->edition;
}

static DjVec size_of(cairo_surface_t *surface)
{
    return dj_vec(cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface));
}

static cairo_surface_t *halve(cairo_surface_t *surface)
{
    DjVec size = size_of(surface), half = {ceil(size.x / 2), ceil(size.y / 2)};
    cairo_surface_t *halved = cairo_image_surface_create(cairo_image_surface_get_format(surface),
                                                         (int)half.x, (int)half.y);
    cairo_t *cr = cairo_create(halved);

    cairo_scale(cr, half.x / size.x, half.y / size.y);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    return halved;
}

/* The smallest size with at least `wanted` pixels each way. Sampling it bilinearly is cheap, and
 * skips none of its pixels. */
static cairo_surface_t *size_for(DjImage *image, DjVec wanted)
{
    int i = 0;

    for (; i + 1 < N_SIZES; i++) {
        DjVec size = size_of(image->sizes[i]);

        if (size.x < 2 * wanted.x || size.y < 2 * wanted.y)
            break;
        if (!image->sizes[i + 1])
            image->sizes[i + 1] = halve(image->sizes[i]);
    }
    return image->sizes[i];
}

/* With at least `wanted` pixels each way; or NULL if that is too large, or under a pixel. */
static const DjSprite *sprite_for(DjImage *image, DjVec wanted)
{
    cairo_surface_t *surface = size_for(image, wanted);
    DjVec size = size_of(surface);
    int bits = 0, zoom = 1;

    while (1 << bits < MAX(size.x, size.y))
        bits++;
    for (; bits <= SPRITE_BITS && (zoom * size.x < wanted.x || zoom * size.y < wanted.y); bits++)
        zoom *= 2;
    if (bits > SPRITE_BITS || MIN(wanted.x, wanted.y) < 1)
        return NULL;
    if (!image->sprites[bits])
        image->sprites[bits] = dj_sprite_new(surface, zoom);
    return image->sprites[bits];
}

static bool stays_inside(const DjPath *clip, const cairo_matrix_t *to_image, DjVec size)
{
    DjBox box = dj_box_grow((DjBox){{0, 0}, size}, 0.01);

    for (int i = dj_path_n_points(clip) - 1; i >= 0; i--) {
        DjVec point = clip->points[i];

        cairo_matrix_transform_point(to_image, &point.x, &point.y);
        if (!dj_box_contains(box, point))
            return false;
    }
    return true;
}

static cairo_surface_t *copy_rectangle(cairo_surface_t *whole, cairo_rectangle_int_t part)
{
    cairo_surface_t *copy =
        cairo_image_surface_create(cairo_image_surface_get_format(whole), part.width, part.height);
    cairo_t *cr = cairo_create(copy);

    cairo_set_source_surface(cr, whole, -part.x, -part.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    return copy;
}

/* The pixels that lie wholly between two fractions of a side, and at least one. */
static void find_span(double from, double to, int side, int *start, int *length)
{
    const double rounding = 1e-6;

    *start = (int)fmin(fmax(ceil(from * side - rounding), 0), side - 1);
    *length = (int)fmax(fmin(floor(to * side + rounding), side) - *start, 1);
}

static guint hash_rectangle(const void *key)
{
    return (guint)((*(const guint64 *)key * 0x9e3779b97f4a7c15U) >> 32);
}

static DjImage *crop_of(DjImage *image, DjBox crop)
{
    DjVec size = size_of(image->sizes[0]);
    cairo_rectangle_int_t part;

    find_span(crop.min.x, crop.max.x, (int)size.x, &part.x, &part.width);
    find_span(1 - crop.max.y, 1 - crop.min.y, (int)size.y, &part.y, &part.height);

    gint64 key = (gint64)part.x << 48 | (gint64)part.y << 32 | part.width << 16 | part.height;
    DjImage *found = image->crops ? g_hash_table_lookup(image->crops, &key) : NULL;

    if (found)
        return found;
    if (!image->crops || image->cropped_area > MOST_CROPPED_AREA) {
        g_clear_pointer(&image->crops, g_hash_table_unref);
        image->crops = g_hash_table_new_full(hash_rectangle, g_int64_equal, g_free, image_free);
        image->cropped_area = 0;
    }
    found = g_new0(DjImage, 1);
    found->sizes[0] = copy_rectangle(image->sizes[0], part);
    image->cropped_area += part.width * (part.height / size.x / size.y);
    g_hash_table_insert(image->crops, g_memdup2(&key, sizeof key), found);
    return found;
}

/* Cairo places a pattern in 16.16 fixed point, so the repeats are counted from `point`. */
static void start_near(cairo_matrix_t *to_image, DjVec point, DjVec size)
{
    cairo_matrix_transform_point(to_image, &point.x, &point.y);
    to_image->x0 -= size.x * floor(point.x / size.x);
    to_image->y0 -= size.y * floor(point.y / size.y);
}

/* The image is the crop itself, and `place` is the crop's. */
static void fill_clip(DjImage *image, cairo_t *cr, DjRaster *raster, DjBox view,
                      const DjImageUse *use)
{
    DjVec shown = {dj_vec_length(use->place.x_axis), dj_vec_length(use->place.y_axis)};
    bool tiles = use->flags & DJ_TILED;
    cairo_surface_t *surface =
        raster ? size_for(image, dj_vec_scale(shown, raster->scale)) : image->sizes[0];
    DjVec size = size_of(surface);
    DjTransform from_image = {dj_vec_scale(use->place.x_axis, 1 / size.x),
                              dj_vec_scale(use->place.y_axis, -1 / size.y),
                              dj_vec_add(use->place.origin, use->place.y_axis)};
    cairo_matrix_t to_image = dj_cairo_matrix(&from_image);

    if (cairo_matrix_invert(&to_image) != CAIRO_STATUS_SUCCESS ||
        (raster &&
         dj_raster_fill_image(raster, &use->clip, surface, &from_image, use->opacity, tiles)))
        return;
    cairo_save(cr);
    if (tiles) {
        start_near(&to_image, dj_box_centre(view), size);
    } else if (!stays_inside(&use->clip, &to_image, size)) {
        DjQuad quad;
        DjPath whole = dj_quad_path(&quad, &use->place);

        dj_trace_path(cr, view, &whole);
        cairo_clip(cr);
    }
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_t *pattern = cairo_get_source(cr);
    cairo_pattern_set_matrix(pattern, &to_image);
    cairo_pattern_set_filter(pattern, raster ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_GOOD);
    /* Unpadded, the outermost pixels would fade into the nothing around them. */
    cairo_pattern_set_extend(pattern, tiles    ? CAIRO_EXTEND_REPEAT
                                      : raster ? CAIRO_EXTEND_PAD
                                               : CAIRO_EXTEND_NONE);
    dj_trace_path(cr, view, &use->clip);
    if (use->opacity < 1) {
        cairo_clip(cr);
        cairo_paint_with_alpha(cr, use->opacity);
    } else {
        cairo_fill(cr);
    }
    cairo_restore(cr);
}

void dj_image_draw(DjImage *image, cairo_t *cr, DjRaster *raster, DjBox view, DjImageUse use)
{
    DjTransform place = use.place = dj_transform_then(dj_box_place(use.crop), use.place);
    DjVec shown = {dj_vec_length(place.x_axis), dj_vec_length(place.y_axis)};

    if (use.crop.max.x - use.crop.min.x < 1 || use.crop.max.y - use.crop.min.y < 1)
        image = crop_of(image, use.crop);

    /* A sprite that is much sheared would have a long, soft edge. */
    bool is_sprite = raster && (use.flags & (DJ_TILED | DJ_UNCLIPPED)) == DJ_UNCLIPPED &&
                     fabs(dj_vec_cross(place.x_axis, place.y_axis)) > shown.x * shown.y / 2;
    const DjSprite *sprite =
        is_sprite ? sprite_for(image, dj_vec_scale(shown, raster->scale)) : NULL;

    if (sprite)
        dj_sprite_draw(sprite, raster, &place, use.opacity);
    else
        fill_clip(image, cr, raster, view, &use);
}
