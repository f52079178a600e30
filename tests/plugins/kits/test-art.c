/* Pictures, backdrops and signs, by the pixels that they give. */
#include "easel.h"
#include "game/transform.h"
#include "quarters.h"

#define PICTURE(values) \
    "<picture id='p' image-file='quarters.png' from='-1 0' to='1 0' " values "/>"
#define WEIGHTLESS "<physics gravity='0 0' drag='0'/>"

static void assert_box(DjBox box, double left, double top, double right, double bottom)
{
    assert_near(box.min.x, left, 1.5);
    assert_near(box.min.y, top, 1.5);
    assert_near(box.max.x, right, 1.5);
    assert_near(box.max.y, bottom, 1.5);
}

static Image *draw(const DjLevel *level)
{
    return easel_draw(level, USUAL_CAMERA, 0);
}

static void flip(DjLevel *level, const char *id)
{
    dj_edit_transform_only(level, &(int){dj_level_find(level, id)}, 1,
                           &(DjTransform){{-1, 0}, {0, 1}});
}

static void test_picture_keeps_its_aspect(void)
{
    write_quarters(64, 32);
    g_autoptr(DjLevel) level = easel_level(PICTURE(""));
    g_autoptr(Image) image = draw(level);

    assert_box(inked_box(image), 100, 100, 300, 200);
    assert_color(color_at(image, -0.5, 0.25), TOP_LEFT);
    flip(level, "p");

    g_autoptr(Image) mirrored = draw(level);
    assert_color(color_at(mirrored, 0.5, 0.25), TOP_LEFT);
    assert_color(color_at(mirrored, 0.5, -0.25), BOTTOM_LEFT);
}

/* The colour at a point of a picture that is 2 by 1 about the origin; 0 within `blur` of an edge.
 */
static DjColor color_of_quarters(DjVec at, double blur)
{
    static const DjColor colors[] = {TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT};
    double beyond = MAX(fabs(at.x) - 1, fabs(at.y) - 0.5);

    if (beyond > blur)
        return DJ_WHITE;
    if (beyond > -blur || MIN(fabs(at.x), fabs(at.y)) < blur)
        return 0;
    return colors[(at.x > 0) + 2 * (at.y < 0)];
}

/* Shrunk and enlarged, and running off every side of the page. */
static void test_small_turned_pictures(void)
{
    write_quarters(128, 64);
    for (int i = 0; i < 12; i++) {
        double half = 0.1 + 0.06 * i;
        DjVec along = {cos(i), sin(i)}, end = dj_vec_scale(along, half);
        g_autoptr(DjLevel) level =
            easel_level("<picture id='p' image-file='quarters.png' from='%g %g' to='%g %g'/>",
                        -end.x, -end.y, end.x, end.y);
        DjCamera camera = {{0.02 * i, 0}, 100, 90, 70};
        g_autoptr(Image) image = easel_draw(level, camera, 0);

        for (int y = 0; y < camera.height; y++) {
            for (int x = 0; x < camera.width; x++) {
                DjVec at =
                    dj_vec_scale(dj_camera_to_world(&camera, dj_vec(x + 0.5, y + 0.5)), 1 / half);
                DjColor wanted = color_of_quarters(
                    dj_vec(dj_vec_dot(along, at), dj_vec_cross(along, at)), 0.01 / half);

                if (wanted)
                    assert_color(pixel_at(image, x, y), wanted);
            }
        }
    }
}

static void test_faint_picture(void)
{
    write_quarters(32, 32);
    g_autoptr(DjLevel) level = easel_level(PICTURE("opacity='0.4'"));

    for (unsigned flags = 0; flags <= DJ_RENDER_VECTOR; flags += DJ_RENDER_VECTOR) {
        g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, flags);
        assert_color(color_at(image, -0.5, 0.5), 0xff9999ff);
    }
}

/* The green cell must show no red or blue, however it is sampled. */
static void test_cells_do_not_bleed(void)
{
    for (int side = 4; side <= 1024; side *= 16) {
        write_quarters(side + 2, side + 2);
        g_autoptr(DjLevel) level =
            easel_level("<backdrop id='b' from='0 0' to='1 0' "
                        "color='#00ff00'/>" PICTURE("columns='2' rows='2' cell='5'"));
        g_autoptr(DjLevel) alone = easel_level(PICTURE("columns='2' rows='2' cell='1'"));
        g_autoptr(Image) placed = draw(alone);

        assert_box(inked_box(placed), 100, 50, 300, 250);
        for (int scale = 11; scale < 200; scale *= 11) {
            g_autoptr(Image) image = easel_draw(level, (DjCamera){{0.9, -0.9}, scale, 40, 40}, 0);
            for (int i = 0; i < 40 * 40; i++)
                assert_color(pixel_at(image, i % 40, i / 40), TOP_RIGHT);
        }
    }
}

static void test_frames(void)
{
    static const DjColor shown[] = {TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT};

    write_quarters(8, 8);
    g_autoptr(DjLevel) level =
        easel_level(PICTURE("columns='2' rows='2' cell='1' frames='3' frame-rate='10'"));
    for (int i = 0; i < DJ_COUNT(shown); i++) {
        g_autoptr(Image) image = easel_draw_run(level, 0.1 * i, USUAL_CAMERA, 0);
        assert_color(color_at(image, 0, 0), shown[i]);
    }
}

/* Each host makes a quarter turn in a second, and lies after its picture in the level. */
static void test_picture_rides(void)
{
    static const char *const hosts[] = {
        "<particle id='a' at='0 0'/><particle id='b' at='1 0' velocity='0 1.5707963'/>"
        "<disc id='host' on='a b'/>",
        "<particle id='a' at='-1 0' velocity='0 -1.5707963'/>"
        "<particle id='b' at='1 0' velocity='0 1.5707963'/><rod id='host' on='a b' solid='true'/>",
    };

    write_quarters(32, 32);
    for (int i = 0; i < DJ_COUNT(hosts); i++) {
        g_autoptr(DjLevel) level =
            easel_level(WEIGHTLESS PICTURE("rides-ref='host'") "%s", hosts[i]);
        g_autoptr(Image) image = easel_draw_run(level, 1, USUAL_CAMERA, 0);

        assert_color(color_at(image, -0.04, -0.5), TOP_LEFT);
        assert_color(color_at(image, 0.5, 0.5), BOTTOM_RIGHT);
    }

    g_autoptr(DjLevel) level = easel_level(
        WEIGHTLESS PICTURE("rides-ref='host'") "<particle id='host' at='0 0' radius='0.5' "
                                               "velocity='1 0' draw-order='4'/>");
    g_autoptr(Image) image = easel_draw_run(level, 1, USUAL_CAMERA, 0);
    assert_color(color_at(image, 0.9, 0.1), TOP_LEFT);
}

static void test_picture_goes_with_its_host(void)
{
    write_quarters(32, 32);
    g_autoptr(DjLevel) level = easel_level(PICTURE(
        "rides-ref='host'") "<particle id='a' at='0 1' fixed='true'/>"
                            "<particle id='b' at='0 -1'/><rod id='host' on='a b' strength='1'/>");
    g_autoptr(Image) whole = easel_draw_run(level, 0, USUAL_CAMERA, 0);
    g_autoptr(Image) broken = easel_draw_run(level, 0.2, USUAL_CAMERA, 0);

    assert_color(color_at(whole, -0.5, 0.5), TOP_LEFT);
    assert_color(color_at(broken, -0.5, 0.5), DJ_WHITE);
}

/* The camera is 8 m to the side, so a picture with a parallax of 0.25 has passed by 2 m: half of a
 * repeat. On the canvas it has passed by two whole repeats. */
static void test_backdrop(void)
{
    write_quarters(64, 32);
    g_autoptr(DjLevel) level = easel_level("<particle id='a' at='0 0'/><backdrop id='b' "
                                           "image-file='quarters.png' from='-2 0' to='2 0' "
                                           "parallax='0.25' color='#ff8000'/>");
    DjCamera camera = {{8, 0}, 100, 400, 300};
    g_autoptr(Image) played = easel_draw(level, camera, 0);
    g_autoptr(Image) designed = easel_draw(level, camera, DJ_RENDER_DESIGN);
    DjPartIndex *index = dj_part_index_new(level);
    g_autoptr(GArray) far = dj_part_index_query(index, dj_camera_box(&camera), 0.01);

    assert_color(pixel_at(played, 10, 100), TOP_RIGHT);
    assert_color(pixel_at(played, 210, 100), TOP_LEFT);
    assert_color(pixel_at(played, 210, 54), TOP_LEFT);
    assert_color(pixel_at(played, 210, 48), 0xff8000ff);
    assert_color(pixel_at(designed, 10, 100), TOP_LEFT);
    g_assert_cmpuint(far->len, ==, 1);
    g_assert_cmpfloat(dj_level_bounds(level, NULL, 0).max.x, <, 0.1);
    dj_part_index_free(index);
}

/* A backdrop 1 m above the middle of the view is there at the start, whatever its parallax. Once
 * the camera has risen by 1 m, it has sunk on the screen by its parallax. */
static void test_backdrop_starts_as_drawn(void)
{
    write_quarters(64, 32);
    for (int quarters = 0; quarters <= 2; quarters++) {
        g_autoptr(DjLevel) level =
            easel_level("<view from='3 -1.5' to='7 1.5'/><backdrop id='b' from='4 1' to='6 1' "
                        "image-file='quarters.png' parallax='%de-2' color='#ff8000'/>",
                        25 * quarters);

        for (int rise = 0; rise <= 1; rise++) {
            g_autoptr(Image) image = easel_draw(level, (DjCamera){{5, rise}, 100, 400, 300}, 0);
            int bottom = 100 + 25 * quarters * rise;

            assert_color(pixel_at(image, 150, bottom - 4), BOTTOM_LEFT);
            assert_color(pixel_at(image, 150, bottom + 4), 0xff8000ff);
        }
    }
}

static DjVec size_of_sign(const char *values, double scale)
{
    g_autoptr(DjLevel) level = easel_level("<sign id='s' board='false' height='0.4' %s/>", values);
    g_autoptr(Image) image = easel_draw(level, (DjCamera){{0, 0}, scale, 400, 300}, 0);

    return dj_box_size(inked_box(image));
}

static void test_sign(void)
{
    DjVec line = size_of_sign("text='HHHH'", 100);

    assert_near(size_of_sign("text='HHHH'", 200).x, 2 * line.x, 6);
    assert_near(size_of_sign("text='HHHH' angle='90'", 100).y, line.x, 4);
    assert_near(size_of_sign("text='HHHH&#10;H&#10;H'", 100).y, line.y + 2 * 1.25 * 40, 2);
    g_assert_cmpfloat(size_of_sign("text='&lt;b>H&lt;/b>'", 100).x, >, line.x);

    g_autoptr(DjLevel) level = easel_level("<sign id='s' at='1 0' angle='30' text='A&#10;B'/>");
    g_autofree char *xml = test_level_xml(level);
    assert_contains(xml, "A&#10;B");
    flip(level, "s");
    assert_near(dj_part_number(test_part(level, "s"), "angle"), -30, 1e-6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/art/aspect", test_picture_keeps_its_aspect);
    g_test_add_func("/art/turned", test_small_turned_pictures);
    g_test_add_func("/art/faint", test_faint_picture);
    g_test_add_func("/art/cells", test_cells_do_not_bleed);
    g_test_add_func("/art/frames", test_frames);
    g_test_add_func("/art/rides", test_picture_rides);
    g_test_add_func("/art/goes-with-host", test_picture_goes_with_its_host);
    g_test_add_func("/art/backdrop", test_backdrop);
    g_test_add_func("/art/backdrop-starts-as-drawn", test_backdrop_starts_as_drawn);
    g_test_add_func("/art/sign", test_sign);
    return g_test_run();
}
