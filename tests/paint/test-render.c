#include "easel.h"

#define ENDS "<particle id='a' at='-1 0' fixed='true'/><particle id='b' at='1 0'/>"
#define ROD ENDS "<rod id='rod' on='a b'/>"
#define FLOOR \
    "<particle id='f1' at='-1.9 -0.2' fixed='true'/><particle id='f2' at='1.9 -0.2' " \
    "fixed='true'/>" \
    "<wall id='floor' on='f1 f2' endless='true'/>"
#define HUNG(strength) \
    "<particle id='a' at='0 1' fixed='true'/><particle id='b' at='0 0'/>" \
    "<rod id='rod' on='a b' strength='" strength "'/>"

/* One of everything, placed from (x, y). */
static DjLevel *sampler(double x, double y)
{
    return easel_level(
        "<particle id='a' at='%.3f %.3f' fixed='true'/><particle id='b' at='%.3f %.3f'/>"
        "<particle id='c' at='%.3f %.3f' radius='0.3'/><particle id='d' at='%.3f %.3f'/>"
        "<particle id='e' at='%.3f %.3f'/><rod id='r' on='a b'/><rod id='s' on='b c' "
        "stiffness='9'/>"
        "<rod id='t' on='a c' solid='true' thickness='0.2'/>"
        "<test.shape id='arc' on='d e' sweep='250' stroke='#ff000080' width='0.1'/>",
        x - 1.5, y - 1, x - 0.375, y + 1.125, x + 1, y - 0.75, x + 1, y + 0.75, x + 1.5, y + 0.75);
}

static int lightness(DjColor color)
{
    return (int)(color >> 24);
}

static void test_particles(void)
{
    g_autoptr(DjLevel) level = easel_level(ENDS "<particle id='ball' at='0 0' radius='0.4'/>");
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);

    assert_color(color_at(image, -1.04, 0.04), DJ_INK); /* Outside a disc of the same width. */
    assert_color(color_at(image, 1, 0), DJ_WHITE);
    g_assert_cmpint(color_distance(color_at(image, 1.04, 0), DJ_BLUE), <, 30);
    assert_color(color_at(image, 0.36, 0), DJ_INK);
    g_assert_cmpint(lightness(color_at(image, 0, 0)), >, 128);
    assert_color(color_at(image, 0.42, 0), DJ_WHITE);
}

static void test_glow_fades(void)
{
    g_autoptr(DjLevel) level = easel_level(ROD);
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);

    assert_color(color_at(image, 0, 0), DJ_BLUE);
    for (int y = 152; y < 160; y++)
        g_assert_cmpint(lightness(pixel_at(image, 200, y)), <,
                        lightness(pixel_at(image, 200, y + 1)));
    assert_color(pixel_at(image, 200, 165), DJ_WHITE);
}

/* Cairo's own scan conversion is the second opinion. */
static void test_raster_matches_paths(void)
{
    g_autoptr(DjLevel) level = sampler(0, 0);
    g_autoptr(Image) raster = easel_draw(level, USUAL_CAMERA, 0);
    g_autoptr(Image) paths = easel_draw(level, USUAL_CAMERA, DJ_RENDER_VECTOR);
    double mean;

    g_assert_cmpint(image_distance(raster, paths, &mean), <, 80);
    g_assert_cmpfloat(mean, <, 0.6);
}

static void test_far_from_origin(void)
{
    g_autoptr(DjLevel) near = sampler(0, 0);
    g_autoptr(DjLevel) far = sampler(9e5, -9e5);

    for (unsigned flags = 0; flags <= DJ_RENDER_VECTOR; flags += DJ_RENDER_VECTOR) {
        g_autoptr(Image) expected = easel_draw(near, USUAL_CAMERA, flags);
        g_autoptr(Image) image = easel_draw(far, (DjCamera){{9e5, -9e5}, 100, 400, 300}, flags);

        g_assert_cmpint(image_distance(image, expected, NULL), <=, 16);
    }
}

/* Each shape has an edge through the origin, and is dark below it. */
static void test_extreme_zoom(void)
{
    static const char *const shapes[] = {
        "<particle id='a' at='-3 -4' radius='5' fixed='true'/>",
        "<particle id='a' at='-90 -0.5'/><particle id='b' at='70 -0.5'/>"
        "<wall id='w' on='a b' thickness='1'/>",
        "<particle id='a' at='-90 -30'/><particle id='b' at='60 20'/><particle id='c' at='0 -80'/>"
        "<test.shape id='s' on='a b c' fill='#1d2733'/>",
        "<particle id='a' at='-3 -4'/><particle id='b' at='1.5 -4'/>"
        "<test.shape id='s' on='a b' sweep='170' width='1' stroke='#1d2733'/>",
    };

    for (int i = 0; i < 2 * DJ_COUNT(shapes); i++) {
        g_autoptr(DjLevel) level = easel_level("%s", shapes[i / 2]);

        for (int power = 3; power <= 9; power += 2) {
            g_autoptr(Image) image = easel_draw(level, (DjCamera){{0, 0}, pow(10, power), 100, 100},
                                                i % 2 ? DJ_RENDER_VECTOR : 0);

            assert_color(pixel_at(image, 50, 46), DJ_WHITE);
            assert_color(pixel_at(image, 50, 53), DJ_INK);
        }
    }
}

static void test_thin_line_at_extreme_zoom(void)
{
    g_autoptr(DjLevel) level = easel_level("<particle id='a' at='-700 -700'/><particle id='b' "
                                           "at='900 900'/><rod id='rod' on='a b'/>");

    for (unsigned flags = 0; flags <= DJ_RENDER_VECTOR; flags += DJ_RENDER_VECTOR) {
        g_autoptr(Image) image = easel_draw(level, (DjCamera){{0, 0}, 1e7, 100, 100}, flags);

        assert_color(pixel_at(image, 10, 89), DJ_BLUE);
        assert_color(pixel_at(image, 90, 9), DJ_BLUE);
        assert_color(pixel_at(image, 10, 10), DJ_WHITE);
    }
}

static void test_device_scale(void)
{
    g_autoptr(DjLevel) level = easel_level(ROD);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    g_autoptr(Image) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 800, 600);

    cairo_surface_set_device_scale(image, 2, 2);
    g_autoptr(cairo_t) cr = cairo_create(image);
    dj_renderer_draw_level(renderer, cr, level, &USUAL_CAMERA, 0);

    /* Three units wide is exactly six pixels, with a sharp edge. */
    for (int y = 297; y < 303; y++)
        assert_color(pixel_at(image, 550, y), DJ_BLUE);
    g_assert_cmpint(lightness(pixel_at(image, 550, 296)), >, 170);
    g_assert_cmpint(lightness(pixel_at(image, 550, 303)), >, 170);
}

/* The canvas redraws a patch through a clip, with only the parts that the index finds there. */
static void test_patches_leave_no_seams(void)
{
    g_autoptr(DjLevel) level = sampler(0, 0);
    g_autoptr(Image) whole = easel_draw(level, USUAL_CAMERA, DJ_RENDER_DESIGN | DJ_RENDER_CLEAR);
    g_autoptr(Image) image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 400, 300);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjPartIndex *index = dj_part_index_new(level);
    DjStage stage = dj_stage_for_level(level);

    for (int x = 0; x < 400; x += 37) {
        for (int y = 0; y < 300; y += 41) {
            g_autoptr(cairo_t) cr = cairo_create(image);
            DjBox box = dj_box(dj_camera_to_world(&USUAL_CAMERA, dj_vec(x, y)),
                               dj_camera_to_world(&USUAL_CAMERA, dj_vec(x + 37, y + 41)));
            g_autoptr(GArray) slots = dj_part_index_query(index, box, 0.01);

            cairo_rectangle(cr, x, y, 37, 41);
            cairo_clip(cr);
            dj_renderer_draw_parts(renderer, cr, &stage, (int *)slots->data, (int)slots->len,
                                   &USUAL_CAMERA, DJ_RENDER_DESIGN, DJ_LOOK_NORMAL, 0);
        }
    }
    g_assert_cmpint(image_distance(image, whole, NULL), <=, 2);
    dj_part_index_free(index);
}

static Image *draw_fine(const DjLevel *level, DjCamera camera)
{
    Image *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera.width, camera.height);
    g_autoptr(cairo_t) cr = cairo_create(image);
    g_autoptr(DjRenderer) renderer = dj_renderer_new_fine();

    dj_renderer_draw_level(renderer, cr, level, &camera, 0);
    return image;
}

/* From afar, the rods' middles are 4 pixels apart. */
static void test_fine_lines_stay_apart(void)
{
    g_autoptr(DjLevel) level = easel_level(
        ROD "<particle id='c' at='-1 -0.1'/><particle id='d' at='1 -0.1'/><rod id='s' on='c d'/>");
    const DjCamera afar = {{0, 0}, 40, 400, 300};
    g_autoptr(Image) usual = easel_draw(level, afar, 0);
    g_autoptr(Image) fine = draw_fine(level, afar);
    g_autoptr(Image) usual_close = easel_draw(level, USUAL_CAMERA, 0);
    g_autoptr(Image) fine_close = draw_fine(level, USUAL_CAMERA);

    g_assert_cmpint(color_distance(pixel_at(usual, 200, 151), DJ_WHITE), >, 100);
    assert_color(pixel_at(fine, 200, 151), DJ_WHITE);
    g_assert_cmpint(color_distance(pixel_at(fine, 200, 150), DJ_WHITE), >, 100);
    g_assert_cmpint(image_distance(fine_close, usual_close, NULL), ==, 0);
}

static void test_depth_beats_order(void)
{
    g_autoptr(DjLevel) level = easel_level(
        "<particle id='ball' at='0 0' radius='0.2'/>" ROD
        "<particle id='p' at='-1.5 -1'/><particle id='q' at='1.5 -1'/><particle id='r' at='0 1'/>"
        "<test.shape id='under' on='p q r' fill='#ff0000'/>"
        "<test.shape id='over' on='p q r' fill='#00ff00'/>");
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);

    assert_color(color_at(image, 0.17, 0), DJ_INK);
    assert_color(color_at(image, 0.4, 0), DJ_BLUE);
    assert_color(color_at(image, 0, -0.5), 0x00ff00ff);
}

static void test_reflection(void)
{
    g_autoptr(DjLevel) level =
        easel_level(FLOOR "<particle id='a' at='0.5 -0.2' fixed='true'/><particle id='b' "
                          "at='0.5 1.4' fixed='true'/><wall id='post' on='a b' thickness='0.1'/>");
    g_autoptr(Image) frame = easel_draw_run(level, 0, USUAL_CAMERA, 0);
    g_autoptr(Image) canvas = easel_draw(level, USUAL_CAMERA, DJ_RENDER_DESIGN);

    g_assert_cmpint(lightness(color_at(frame, 0.5, -0.4)), >, 190);
    g_assert_cmpint(lightness(color_at(frame, 0.5, -0.4)), <,
                    lightness(color_at(frame, 0.5, -1.2)));
    g_assert_cmpint(lightness(color_at(frame, 0.5, -1.2)), <, 250);
    assert_color(color_at(frame, -0.5, -0.4), DJ_WHITE);
    assert_color(color_at(frame, -1.99, -0.2), DJ_INK);
    assert_color(color_at(canvas, 0.5, -0.4), DJ_WHITE);

    /* The post is now wholly above the picture. */
    g_autoptr(Image) below = easel_draw_run(level, 0, (DjCamera){{0, -1.9}, 100, 400, 300}, 0);
    assert_color(pixel_at(below, 250, 30), color_at(frame, 0.5, -0.7));
}

/* A kilogram weighs 9.81 N. */
static void test_loads(void)
{
    g_autoptr(DjLevel) strained = easel_level(HUNG("9.82"));
    g_autoptr(DjLevel) easy = easel_level(HUNG("100000"));
    g_autoptr(Image) red = easel_draw_run(strained, 0.2, USUAL_CAMERA, DJ_RENDER_LOADS);
    g_autoptr(Image) plain = easel_draw_run(strained, 0.2, USUAL_CAMERA, 0);
    g_autoptr(Image) blue = easel_draw_run(easy, 0.2, USUAL_CAMERA, DJ_RENDER_LOADS);

    assert_color(color_at(red, 0, 0.5), DJ_RED);
    assert_color(color_at(plain, 0, 0.5), DJ_BLUE);
    assert_color(color_at(blue, 0, 0.5), DJ_BLUE);
}

static void test_broken_and_lost(void)
{
    g_autoptr(DjLevel) weak = easel_level(HUNG("2"));
    g_autoptr(DjLevel) bounded = easel_level("<view bounds-from='-1 -0.2' bounds-to='1 1'/>"
                                             "<particle id='ball' at='0 0' radius='0.1'/>");
    g_autoptr(Image) broken = easel_draw_run(weak, 0.2, USUAL_CAMERA, 0);
    g_autoptr(Image) falling = easel_draw_run(bounded, 0.1, USUAL_CAMERA, 0);
    g_autoptr(Image) lost = easel_draw_run(bounded, 0.4, USUAL_CAMERA, 0);

    assert_color(color_at(broken, 0, 0.5), DJ_WHITE);
    assert_color(color_at(broken, 0, 1), DJ_INK);
    g_assert_false(dj_box_is_empty(inked_box(falling)));
    g_assert_true(dj_box_is_empty(inked_box(lost)));
}

static void test_only_designers(void)
{
    g_autoptr(DjLevel) layered = easel_level("<layer name='back' hidden='true'/>"
                                             "<particle id='a' at='0 0' layer='back'/>");
    g_autoptr(DjLevel) covered = easel_level(ENDS "<test.shape id='unseen' on='a b'/>");
    const struct {
        Image *image;
        bool blank;
    } cases[] = {
        {easel_draw(layered, USUAL_CAMERA, DJ_RENDER_DESIGN), true},
        {easel_draw_run(layered, 0, USUAL_CAMERA, 0), false},
        {easel_draw(covered, USUAL_CAMERA, DJ_RENDER_DESIGN), false},
        {easel_draw(covered, USUAL_CAMERA, 0), true},
        {easel_draw_run(covered, 0, USUAL_CAMERA, 0), true},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_assert_cmpint(dj_box_is_empty(inked_box(cases[i].image)), ==, cases[i].blank);
        cairo_surface_destroy(cases[i].image);
    }
}

static int count_gaps(Image *image)
{
    int gaps = 0;

    for (int x = 120; x < 280; x++)
        gaps += pixel_at(image, x, 150) == DJ_WHITE && pixel_at(image, x - 1, 150) != DJ_WHITE;
    return gaps;
}

static void test_placeholder_and_default(void)
{
    g_autoptr(DjLevel) unknown =
        easel_level(ENDS "<acme.winch id='w' on='a b'/><acme.cue id='c'/>");
    g_autoptr(DjLevel) plain = easel_level(ENDS "<test.plain id='p' on='a b'/>");
    g_autoptr(Image) dashed = easel_draw(unknown, USUAL_CAMERA, DJ_RENDER_DESIGN);
    g_autoptr(Image) thin = easel_draw(plain, USUAL_CAMERA, 0);

    g_assert_cmpint(count_gaps(dashed), >, 8);
    g_assert_cmpfloat(inked_box(dashed).min.y, <, 135); /* Its label. */
    g_assert_cmpint(count_gaps(thin), ==, 0);
    g_assert_cmpfloat(dj_box_size(inked_box(thin)).y, ==, 2);
}

static void test_text_is_plain(void)
{
    g_autoptr(DjLevel) level = easel_level(
        "<particle id='a' at='-1 0'/><test.shape id='t' on='a' caption='&lt;b>&lt;/b> &amp;'/>");
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
    DjBox box = inked_box(image);

    assert_near(box.min.x, 101, 4);
    g_assert_cmpfloat(box.max.x, >, 170);
    g_assert_cmpfloat(box.max.y, <=, 150);
}

static Image *draw_look(const DjLevel *level, DjLook look, DjColor color)
{
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    Image *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 400, 300);
    g_autoptr(cairo_t) cr = cairo_create(image);
    DjStage stage = dj_stage_for_level(level);

    dj_renderer_draw_parts(renderer, cr, &stage, NULL, 0, &USUAL_CAMERA, 0, look, color);
    return image;
}

static void test_flat_looks(void)
{
    g_autoptr(DjLevel) level = easel_level(ROD);
    g_autoptr(Image) ghost = draw_look(level, DJ_LOOK_SILHOUETTE, 0x00000040);
    g_autoptr(Image) halo = draw_look(level, DJ_LOOK_HALO, DJ_AMBER);

    assert_color(color_at(ghost, 0, 0), 0x00000040);
    assert_color(color_at(ghost, 0.98, 0), 0x00000040); /* Where rod and particle overlap. */
    assert_color(color_at(ghost, 0, 0.04), 0);
    assert_color(color_at(halo, 0, 0.04), DJ_AMBER);
    assert_color(color_at(halo, 0, 0.09), 0);
}

static void paint_bad_shapes(DjPainter *painter)
{
    DjStyle style = {.stroke = DJ_RED, .fill = DJ_RED, .glow = DJ_RED};

    dj_paint_line(painter, dj_vec(NAN, 0), dj_vec(1, 1), &style);
    dj_paint_disc(painter, dj_vec(0, 0), INFINITY, &style);
    dj_paint_arc(painter, dj_vec(0, 0), 5, NAN, 1, &style);
    dj_paint_polygon(painter, NULL, 0, &style);
    dj_paint_polygon(painter, (DjVec[]){{0, 0}, {INFINITY, 1}, {5, 5}}, 3, &style);
    dj_paint_line(painter, dj_vec(1e300, 9e299), dj_vec(1e299, 1e300), &style);
    dj_paint_text(painter, dj_vec(99, 99), dj_vec(0, 0), "\xff", 10, DJ_RED);
    dj_paint_box(painter, (DjBox){{0, 0}, {14, 14}}, &(DjStyle){.fill = DJ_INK});
}

static void test_icon_survives_bad_shapes(void)
{
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    g_autoptr(Image) image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 64);
    g_autoptr(cairo_t) cr = cairo_create(image);

    dj_renderer_draw_icon(renderer, cr, paint_bad_shapes, 64, DJ_GREEN);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            assert_color(pixel_at(image, x, y),
                         x >= 32 && x < 60 && y >= 4 && y < 32 ? DJ_GREEN : 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/particles", test_particles);
    g_test_add_func("/render/glow-fades", test_glow_fades);
    g_test_add_func("/render/raster-matches-paths", test_raster_matches_paths);
    g_test_add_func("/render/far-from-origin", test_far_from_origin);
    g_test_add_func("/render/extreme-zoom", test_extreme_zoom);
    g_test_add_func("/render/thin-line-at-extreme-zoom", test_thin_line_at_extreme_zoom);
    g_test_add_func("/render/device-scale", test_device_scale);
    g_test_add_func("/render/patches-leave-no-seams", test_patches_leave_no_seams);
    g_test_add_func("/render/fine-lines-stay-apart", test_fine_lines_stay_apart);
    g_test_add_func("/render/depth-beats-order", test_depth_beats_order);
    g_test_add_func("/render/reflection", test_reflection);
    g_test_add_func("/render/loads", test_loads);
    g_test_add_func("/render/broken-and-lost", test_broken_and_lost);
    g_test_add_func("/render/only-designers", test_only_designers);
    g_test_add_func("/render/placeholder-and-default", test_placeholder_and_default);
    g_test_add_func("/render/text-is-plain", test_text_is_plain);
    g_test_add_func("/render/flat-looks", test_flat_looks);
    g_test_add_func("/render/icon-survives-bad-shapes", test_icon_survives_bad_shapes);
    return g_test_run();
}
