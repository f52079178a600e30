#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#include "easel.h"

#define RED 0xff0000ffU
#define GREEN 0x00ff00ffU
#define BLUE 0x0000ffffU
#define BLACK 0x000000ffU

static DjLevel *picture_level(const char *attributes)
{
    return easel_level("<particle id='a' at='-1 -1'/><particle id='b' at='1 1'/>"
                       "<test.picture id='p' on='a b' picture-file='art' %s/>",
                       attributes);
}

/* Quarters, in reading order. */
static GString *encode(const char *type, int side, const DjColor colors[4])
{
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, g_str_equal(type, "png"), 8, side, side);
    g_autofree char *bytes = NULL;
    gsize size;

    for (int i = 0; i < 4; i++) {
        g_autoptr(GdkPixbuf) quarter = gdk_pixbuf_new_subpixbuf(
            pixbuf, i % 2 * side / 2, i / 2 * side / 2, side / 2, side / 2);
        gdk_pixbuf_fill(quarter, colors[i]);
    }
    g_assert_true(gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &size, type, NULL, NULL));
    return g_string_new_len(bytes, (gssize)size);
}

static void save(GString *file)
{
    g_assert_true(g_file_set_contents(test_path("art"), file->str, (gssize)file->len, NULL));
    g_string_free(file, TRUE);
}

static void assert_quarters(Image *image, const DjColor colors[4])
{
    for (int i = 0; i < 4; i++)
        assert_color(color_at(image, i % 2 - 0.5, i < 2 ? 0.5 : -0.5), colors[i]);
}

static void test_upright(void)
{
    g_autoptr(DjLevel) level = picture_level("");

    for (int side = 16; side <= 1024; side *= 8) {
        save(encode("png", side, (DjColor[]){RED, GREEN, BLUE, 0x00000080}));
        g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
        DjBox box = inked_box(image);

        assert_quarters(image, (DjColor[]){RED, GREEN, BLUE, 0x7f7f7fff});
        assert_color(pixel_at(image, 100, 50), RED);
        g_assert_true(box.min.x == 100 && box.min.y == 50 && box.max.x == 300 && box.max.y == 250);
    }
}

/* Exif's orientation 6 means that the picture must be turned a quarter clockwise. */
static void test_orientation(void)
{
    static const char exif[] = "\xff\xe1\0\x22"
                               "Exif\0\0MM\0*\0\0\0\x08"
                               "\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0";
    g_autoptr(DjLevel) level = picture_level("");

    save(g_string_insert_len(encode("jpeg", 64, (DjColor[]){RED, GREEN, BLUE, BLACK}), 2, exif,
                             sizeof exif - 1));
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
    assert_quarters(image, (DjColor[]){BLUE, RED, BLACK, GREEN});
}

static void test_pieces(void)
{
    g_autoptr(DjLevel) level = picture_level("columns='2' rows='2' gap='0.4'");

    save(encode("png", 256, (DjColor[]){RED, GREEN, BLUE, BLACK}));
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
    assert_color(color_at(image, -0.5, -0.5), BLUE);
    assert_color(color_at(image, 0.15, -0.5), BLACK);    /* Its knob is cut from its neighbour. */
    assert_color(color_at(image, 0.15, -0.9), DJ_WHITE); /* The gap. */
    assert_color(color_at(image, 0.55, -0.5), DJ_WHITE); /* The neighbour's hollow. */
    assert_color(color_at(image, 1.55, -0.5), DJ_WHITE); /* A knob beyond the picture's edge. */
}

static void test_turned_pieces_match_paths(void)
{
    g_autoptr(DjLevel) level = picture_level("columns='5' rows='4' gap='0.3' spin='0.7'");

    save(encode("png", 256, (DjColor[]){RED, GREEN, 0x0000ff80, BLACK}));
    for (int scale = 100; scale <= 900; scale *= 3) {
        DjCamera camera = {{0.1, 0.2}, scale, 400, 300};
        g_autoptr(Image) image = easel_draw(level, camera, 0);
        g_autoptr(Image) paths = easel_draw(level, camera, DJ_RENDER_VECTOR);
        double mean;

        g_assert_cmpint(image_distance(image, paths, &mean), <, 128);
        g_assert_cmpfloat(mean, <, 1);
    }
}

static void test_unreadable(void)
{
    g_autoptr(DjLevel) level = picture_level("");
    g_autoptr(Image) missing = easel_draw(level, USUAL_CAMERA, 0);
    GString *huge = encode("jpeg", 64, (DjColor[]){RED, RED, RED, RED});
    /* The frame header: its marker and length, the precision, then the height and the width. */
    char *header = memmem(huge->str, huge->len, "\xff\xc0\0\x11", 4);

    memset(header + 5, 0x7f, 4);
    GString *files[] = {huge, g_string_new(""), g_string_new("No picture"),
                        g_string_truncate(encode("png", 64, (DjColor[]){RED, RED, RED, RED}), 20)};

    g_assert_false(dj_box_is_empty(inked_box(missing)));
    for (int i = 0; i < DJ_COUNT(files); i++) {
        save(files[i]);
        g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
        g_assert_cmpint(image_distance(image, missing, NULL), ==, 0);
    }
}

static void test_file_changes(void)
{
    g_autoptr(DjLevel) level = picture_level("");
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    g_autoptr(Image) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 300);
    g_autoptr(cairo_t) cr = cairo_create(image);
    const DjColor versions[][4] = {{RED, RED, GREEN, GREEN}, {BLUE, BLACK, RED, GREEN}};

    for (int i = 0; i < DJ_COUNT(versions); i++) {
        save(encode("png", 32, versions[i]));
        dj_renderer_draw_level(renderer, cr, level, &USUAL_CAMERA, 0);
        assert_quarters(image, versions[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/images/upright", test_upright);
    g_test_add_func("/images/orientation", test_orientation);
    g_test_add_func("/images/pieces", test_pieces);
    g_test_add_func("/images/turned-pieces-match-paths", test_turned_pieces_match_paths);
    g_test_add_func("/images/unreadable", test_unreadable);
    g_test_add_func("/images/file-changes", test_file_changes);
    return g_test_run();
}
