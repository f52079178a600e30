/* Exports pictures with the command line, and reads them back with other programs. */
#include <gdk-pixbuf/gdk-pixbuf.h>

#include "convert/convert.h"
#include "easel.h"

/* At 400 by 300 this is USUAL_CAMERA. After t seconds the ball is at 1 - 4.905 t^2. */
#define VIEW "<view from='-2 -1.5' to='2 1.5'/>"
#define BALL "<particle id='ball' at='0 1' radius='0.2'/>"
#define SOLUTION "<solution><particle id='extra' at='1 0' radius='0.2' fixed='true'/></solution>"
#define MACHINE \
    "<particle id='peg' at='1 -0.3' radius='0.1' fixed='true'/>" \
    "<particle id='a' at='-1 -0.5' fixed='true'/><particle id='b' at='1.5 -0.5' fixed='true'/>" \
    "<wall id='floor' on='a b' endless='true'/><rod id='rod' on='a ball'/>" BALL

static const char *level_file(const char *parts)
{
    g_autofree char *xml = g_strconcat("<level version='1' title='&lt;b>Fish &amp; (chips) é'>",
                                       parts, "</level>", NULL);
    return test_file("in.djlevel", xml);
}

/* `options` is "a=1 b=2". */
static TestResult try_export(const char *parts, const char *name, const char *options)
{
    g_auto(GStrv) settings = g_strsplit(options, " ", 0);
    const char *more[11] = {NULL};

    for (ptrdiff_t i = 0; settings[i]; i++) {
        more[2 * i] = "--set";
        more[2 * i + 1] = settings[i];
    }
    return test_cli("convert", level_file(parts), "-o", test_path(name), more[0], more[1], more[2],
                    more[3], more[4], more[5], more[6], more[7], more[8], more[9], NULL);
}

static const char *export(const char *parts, const char *name, const char *options)
{
    g_auto(TestResult) result = try_export(parts, name, options);

    assert_contains(result.err, "physics");
    g_assert_cmpint(result.status, ==, 0);
    return test_path(name);
}

static Image *read_png(const char *path)
{
    Image *image = cairo_image_surface_create_from_png(path);

    g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
    return image;
}

static void test_png_moment(void)
{
    g_autoptr(Image) start = read_png(export(VIEW BALL, "a.png", "width=400"));
    g_autoptr(Image) later = read_png(export(VIEW BALL, "b.png", "width=400 time=0.5"));

    assert_near(dj_box_centre(inked_box(start)).y, 50, 1);
    assert_near(dj_box_centre(inked_box(later)).y, 50 + 100 * 4.905 * 0.25, 1);
    assert_near(dj_box_size(inked_box(later)).x, 40, 2.5);
}

static void test_png_sizes(void)
{
    static const struct {
        const char *parts, *options;
        int width, height;
    } cases[] = {
        {BALL, "", 1600, 900},
        {BALL, "height=90", 160, 90},
        {VIEW BALL, "width=40", 40, 30},
        {BALL, "width=1 height=1", 1, 1},
        {BALL, "width=5001 height=3", 5001, 3},
        {"", "width=32", 32, 18},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(Image) image = read_png(export(cases[i].parts, "a.png", cases[i].options));

        g_assert_cmpint(cairo_image_surface_get_width(image), ==, cases[i].width);
        g_assert_cmpint(cairo_image_surface_get_height(image), ==, cases[i].height);
        assert_color(pixel_at(image, 0, 0) | 0xffffff00U, DJ_WHITE);
    }
}

static void test_png_options(void)
{
    g_autoptr(Image) plain = read_png(export(VIEW BALL SOLUTION, "a.png", "width=400"));
    g_autoptr(Image) solved =
        read_png(export(VIEW BALL SOLUTION, "b.png", "width=400 solution=true transparent=true"));

    assert_color(color_at(plain, 1.15, 0), DJ_WHITE);
    assert_color(color_at(solved, 1.15, 0), DJ_INK);
    assert_color(color_at(solved, -1, 0), 0);
}

static void test_framing_takes_in_the_moment(void)
{
    g_autoptr(Image) image = read_png(export(BALL, "a.png", "width=400 time=0.8"));
    DjBox box = inked_box(image);

    g_assert_false(dj_box_is_empty(box));
    assert_near(dj_box_size(box).y, dj_box_size(box).x, 1.5);
}

static void test_level_that_cannot_run(void)
{
    const char *parts = BALL "<acme.winch id='winch' on='ball'/>";
    g_auto(TestResult) drawn = try_export(parts, "a.png", "width=100");
    g_auto(TestResult) run = try_export(parts, "b.png", "time=1");

    g_assert_cmpint(drawn.status, ==, 0);
    assert_contains(drawn.err, "acme.winch");
    g_assert_cmpint(run.status, ==, 1);
    assert_contains(run.err, "acme.winch");
    g_assert_false(g_file_test(test_path("b.png"), G_FILE_TEST_EXISTS));
}

static void assert_looks_like_png(const char *path)
{
    g_autoptr(Image) expected = read_png(export(VIEW MACHINE, "ours.png", "width=800 time=0.3"));
    g_autoptr(Image) image = read_png(path);
    double mean;

    g_assert_cmpint(image_distance(image, expected, &mean), <, 160);
    g_assert_cmpfloat(mean, <, 0.6);
    /* The peg's reflection, which is too faint to move those figures. */
    g_assert_cmphex(pixel_at(expected, 612, 440), !=, DJ_WHITE);
    g_assert_cmpint(color_distance(pixel_at(image, 612, 440), pixel_at(expected, 612, 440)), <, 8);
}

static void test_svg(void)
{
    const char *path = export(VIEW MACHINE, "a.svg", "width=800 time=0.3");
    g_autofree char *text = test_read(path);

    assert_contains(text, "<title>&lt;b&gt;Fish &amp; (chips) é</title>");
    g_assert_null(strstr(text, "<image"));
    if (!test_have_programs("rsvg-convert"))
        return;
    g_auto(TestResult) result = test_spawn("rsvg-convert", path, "-o", test_path("a.png"), NULL);
    g_assert_cmpint(result.status, ==, 0);
    assert_looks_like_png(test_path("a.png"));
}

static void test_pdf(void)
{
    const char *path = export(VIEW MACHINE, "a.pdf", "width=800 time=0.3");

    if (!test_have_programs("pdfinfo pdfimages pdftoppm"))
        return;
    g_auto(TestResult) info = test_spawn("pdfinfo", path, NULL);
    g_auto(TestResult) images = test_spawn("pdfimages", "-list", path, NULL);
    g_auto(TestResult) result =
        test_spawn("pdftoppm", "-png", "-singlefile", "-r", "96", path, test_path("a"), NULL);

    assert_contains(info.out, "<b>Fish & (chips) é");
    g_assert_null(strstr(info.out, "CreationDate"));
    g_assert_cmpint(images.status, ==, 0);
    g_assert_null(strstr(images.out, "image"));
    g_assert_cmpint(result.status, ==, 0);
    assert_looks_like_png(test_path("a.png"));
}

/* In hundredths of a second, by giflib. */
static int gif_length(const char *path, int *n_pictures)
{
    g_auto(TestResult) result = test_spawn("giftext", path, NULL);
    const char *key = "DelayTime: ";
    int length = 0;

    assert_contains(result.out, "GIF file terminated normally");
    *n_pictures = 0;
    for (const char *at = result.out; (at = strstr(at, key)); at++, ++*n_pictures)
        length += (int)g_ascii_strtoll(at + strlen(key), NULL, 10);
    return length;
}

static void test_gif_timing(void)
{
    int count;

    if (!test_have_programs("giftext"))
        return;
    g_assert_cmpint(gif_length(export(MACHINE, "a.gif", "width=96"), &count), ==, 500);
    g_assert_cmpint(
        gif_length(export(VIEW BALL, "a.gif", "width=96 time=0.1 seconds=0.5 fps=30"), &count), ==,
        50);
    g_assert_cmpint(count, ==, 15);
    g_assert_cmpint(
        gif_length(export(VIEW BALL, "a.gif", "width=96 seconds=0.2 speed=0.1"), &count), ==, 200);
    g_assert_cmpint(gif_length(export("", "a.gif", "width=8 seconds=0.001"), &count), ==, 4);
}

/* At quarter speed, the picture at 1.24 s is the run at 0.31 s, which is between two frames. */
static void test_gif_pixels(void)
{
    const char *path = export(VIEW BALL, "a.gif", "width=400 seconds=0.5 speed=0.25");

    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    g_autoptr(GdkPixbufAnimation) animation = gdk_pixbuf_animation_new_from_file(path, NULL);
    g_autoptr(GdkPixbufAnimationIter) iter =
        gdk_pixbuf_animation_get_iter(animation, &(GTimeVal){0});
    gdk_pixbuf_animation_iter_advance(iter, &(GTimeVal){1, 250000});
    g_assert_true(gdk_pixbuf_save(gdk_pixbuf_animation_iter_get_pixbuf(iter), test_path("a.png"),
                                  "png", NULL, NULL));
    G_GNUC_END_IGNORE_DEPRECATIONS

    g_autoptr(Image) image = read_png(test_path("a.png"));
    double height = 1 - 4.905 * 0.31 * 0.31;
    assert_near(dj_box_centre(inked_box(image)).y, 150 - 100 * height, 0.75);
    g_assert_cmphex(color_at(image, 0.17, height), ==, DJ_INK);
}

typedef struct {
    GCancellable *cancellable;
    double fraction;
} Watcher;

static void cancel_half_way(double fraction, void *data)
{
    Watcher *watcher = data;

    g_assert_cmpfloat(fraction, >=, watcher->fraction);
    watcher->fraction = fraction;
    if (fraction > 0.5)
        g_cancellable_cancel(watcher->cancellable);
}

static void test_gif_cancel(void)
{
    const DjFormat *format = dj_registry_find_format(test_registry(), "gif");
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), level_file(MACHINE), NULL);
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Watcher watcher = {cancellable};
    g_auto(DjJob) job = {format, options, .cancellable = cancellable, .progress = cancel_half_way,
                         .progress_data = &watcher};

    dj_part_set_number(options, "width", 64);
    g_assert_false(dj_export(&job, pack, test_path("a.gif"), &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_near(watcher.fraction, 0.5, 0.05);
    g_assert_false(g_file_test(test_path("a.gif"), G_FILE_TEST_EXISTS));
}

static void test_too_many_vectors(void)
{
    g_autoptr(GString) parts = g_string_new(VIEW);

    for (int i = 0; i <= 100000; i++)
        g_string_append_printf(parts,
                               "<particle id='p%d' at='%de-3 %de-3' fixed='true' solid='false'/>",
                               i, i % 1000, i / 1000);
    g_auto(TestResult) result = try_export(parts->str, "a.pdf", "");
    assert_contains(result.err, "SVG and PDF take at most 100000");
    g_assert_false(g_file_test(test_path("a.pdf"), G_FILE_TEST_EXISTS));
}

/* Each circle is 10 m in radius as it is read, and takes 100 walls to stay within 5 mm. */
static void test_no_svg_is_written_that_cannot_be_read(void)
{
    g_autoptr(GString) parts = g_string_new(VIEW);

    for (int i = 0; i < 5000; i++)
        g_string_append_printf(parts, "<particle id='p%d' at='0 0' radius='1.25' solid='false'/>",
                               i);
    g_auto(TestResult) result = try_export(parts->str, "a.svg", "width=3200");
    assert_contains(result.err, "a.svg: not written");
    assert_contains(result.err, "more than 1000000 parts");
    g_assert_false(g_file_test(test_path("a.svg"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pictures/png-moment", test_png_moment);
    g_test_add_func("/pictures/png-sizes", test_png_sizes);
    g_test_add_func("/pictures/png-options", test_png_options);
    g_test_add_func("/pictures/framing-takes-in-the-moment", test_framing_takes_in_the_moment);
    g_test_add_func("/pictures/level-that-cannot-run", test_level_that_cannot_run);
    g_test_add_func("/pictures/svg", test_svg);
    g_test_add_func("/pictures/pdf", test_pdf);
    g_test_add_func("/pictures/too-many-vectors", test_too_many_vectors);
    g_test_add_func("/pictures/unreadable-svg", test_no_svg_is_written_that_cannot_be_read);
    g_test_add_func("/pictures/gif-timing", test_gif_timing);
    g_test_add_func("/pictures/gif-pixels", test_gif_pixels);
    g_test_add_func("/pictures/gif-cancel", test_gif_cancel);
    return g_test_run();
}
