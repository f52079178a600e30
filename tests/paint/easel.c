#include "easel.h"

#include "modules/modules.h"

DjLevel *easel_level(const char *format, ...)
{
    static DjRegistry *registry;
    g_autoptr(GError) error = NULL;
    va_list arguments;

    if (!registry) {
        registry = dj_registry_new();
        g_assert_cmpstr(dj_registry_load(registry, SHAPES_MODULE)->failure, ==, NULL);
    }
    va_start(arguments, format);
    g_autofree char *parts = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *xml = g_strconcat("<level version='1'>", parts, "</level>", NULL);
    DjLevel *level = dj_level_load(registry, test_file("level.djlevel", xml), &error);

    g_assert_no_error(error);
    return level;
}

static Image *draw(const DjLevel *level, const DjFrame *frame, DjCamera camera, unsigned flags)
{
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    Image *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera.width, camera.height);
    g_autoptr(cairo_t) cr = cairo_create(image);

    if (frame)
        dj_renderer_draw_frame(renderer, cr, frame, &camera, flags);
    else
        dj_renderer_draw_level(renderer, cr, level, &camera, flags);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    return image;
}

Image *easel_draw(const DjLevel *level, DjCamera camera, unsigned flags)
{
    return draw(level, NULL, camera, flags);
}

Image *easel_draw_run(const DjLevel *level, double seconds, DjCamera camera, unsigned flags)
{
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, seconds);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    return draw(NULL, frame, camera, flags);
}

DjColor pixel_at(Image *image, int x, int y)
{
    g_assert_true(x >= 0 && x < cairo_image_surface_get_width(image));
    g_assert_true(y >= 0 && y < cairo_image_surface_get_height(image));

    uint32_t argb = ((const uint32_t *)(cairo_image_surface_get_data(image) +
                                        (ptrdiff_t)y * cairo_image_surface_get_stride(image)))[x];
    return argb << 8 |
           (cairo_image_surface_get_format(image) == CAIRO_FORMAT_RGB24 ? 0xff : argb >> 24);
}

DjColor color_at(Image *image, double x, double y)
{
    DjVec at = dj_camera_to_pixels(&USUAL_CAMERA, dj_vec(x, y));
    return pixel_at(image, (int)lround(at.x), (int)lround(at.y));
}

int color_distance(DjColor a, DjColor b)
{
    int most = 0;

    for (int shift = 0; shift < 32; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return most;
}

int image_distance(Image *a, Image *b, double *mean)
{
    int width = cairo_image_surface_get_width(a), height = cairo_image_surface_get_height(a);
    int most = 0;
    double sum = 0;

    g_assert_cmpint(cairo_image_surface_get_width(b), ==, width);
    g_assert_cmpint(cairo_image_surface_get_height(b), ==, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int distance = color_distance(pixel_at(a, x, y), pixel_at(b, x, y));
            most = MAX(most, distance);
            sum += distance;
        }
    }
    if (mean)
        *mean = sum / width / height;
    return most;
}

DjBox inked_box(Image *image)
{
    DjBox box = dj_box_empty();

    for (int y = 0; y < cairo_image_surface_get_height(image); y++)
        for (int x = 0; x < cairo_image_surface_get_width(image); x++)
            if (pixel_at(image, x, y) != DJ_WHITE)
                box = dj_box_union(box, dj_box(dj_vec(x, y), dj_vec(x + 1, y + 1)));
    return box;
}
