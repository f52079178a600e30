/* The public list of shapes, as a game's renderer sees it. */
#include <dejeweled/shapes.h>

#include "support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjShapeList, dj_shape_list_free)

static const DjCamera camera = {{1, 1}, 100, 400, 300};
static const DjStyle pen = {.stroke = DJ_INK, .width = 0.1};

static DjShapeList *begin(unsigned flags)
{
    DjShapeList *list = dj_shape_list_new();

    dj_shape_list_begin(list, &camera, flags);
    return list;
}

static void test_shapes_are_in_pixels_and_culled(void)
{
    g_autoptr(DjShapeList) list = begin(0);
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='2 0.5' radius='0.3'/><particle id='far' at='90 0'/>");
    int count;

    dj_shape_list_add_level(list, level);

    const DjShape *disc = dj_shape_list_layer(list, DJ_DEPTH_PARTICLE, &count);
    g_assert_cmpint(count, ==, 1);
    g_assert_cmpint(disc->kind, ==, DJ_SHAPE_DISC);
    assert_near(disc->a.x, 300, 1e-9);
    assert_near(disc->a.y, 200, 1e-9);
    assert_near(disc->radius, 30, 1e-9);
}

static void test_curves_can_be_straightened(void)
{
    g_autoptr(DjShapeList) list = begin(DJ_RENDER_STRAIGHT);
    int count;

    dj_paint_arc(dj_shape_list_painter(list, DJ_DEPTH_FRONT), camera.centre, 1, 0, DJ_PI, &pen);

    const DjShape *arc = dj_shape_list_layer(list, DJ_DEPTH_FRONT, &count);
    DjPath path = dj_shape_list_path(list, arc);
    assert_near(arc->half_width, 5, 1e-9);
    g_assert_cmpint(path.n_verbs, >, 8);
    for (int i = 1; i < path.n_verbs; i++) {
        DjVec middle = dj_vec_lerp(path.points[i - 1], path.points[i], 0.5);

        g_assert_cmpint(path.verbs[i], ==, DJ_LINE_TO);
        assert_near(dj_vec_distance(middle, dj_vec(200, 150)), 100, 0.3);
    }
}

static int count_captions(double pixels_a_metre)
{
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    g_autoptr(DjLevel) level =
        test_level("<goal id='g' from='0 0' to='2 2' name='The far side of the river'/>");
    int captions = 0, count;

    dj_shape_list_begin(list, &(DjCamera){{1, 1}, pixels_a_metre, 400, 300}, 0);
    dj_shape_list_add_level(list, level);
    for (int depth = DJ_DEPTH_BACKDROP; depth <= DJ_DEPTH_FRONT; depth++) {
        const DjShape *shapes = dj_shape_list_layer(list, depth, &count);

        for (int i = 0; i < count; i++)
            captions += shapes[i].kind == DJ_SHAPE_TEXT;
    }
    return captions;
}

static void test_caption_stays_in_its_area(void)
{
    g_assert_cmpint(count_captions(120), ==, 1);
    g_assert_cmpint(count_captions(50), ==, 0);
}

/* Far more than one block of the list's memory holds. */
static void test_text_stays_put(void)
{
    enum { COUNT = 3000 };
    g_autoptr(DjShapeList) list = begin(0);
    char text[16];
    int count;

    for (int i = 0; i < COUNT; i++) {
        g_snprintf(text, sizeof text, "%d", i);
        dj_paint_text(dj_shape_list_painter(list, DJ_DEPTH_LINE), camera.centre, dj_vec(0, 0), text,
                      12, DJ_INK);
    }

    const DjShape *shapes = dj_shape_list_layer(list, DJ_DEPTH_LINE, &count);
    g_assert_cmpint(count, ==, COUNT);
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpint(g_ascii_strtoll(shapes[i].text, NULL, 10), ==, i);
}

static void paint_dot(DjActor self, DjPainter *painter)
{
    dj_paint_disc(painter, camera.centre, 0.5, &pen);
}

static void *keep(DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor, DjBox *box,
                  DjVec *shift, void *last_key)
{
    *(uint64_t *)last_key = key;
    *shift = dj_vec(3, 4);
    return last_key;
}

static void test_a_host_can_keep_pixels(void)
{
    g_autoptr(DjShapeList) list = begin(0);
    DjPainter *painter = dj_shape_list_painter(list, DJ_DEPTH_LINE);
    uint64_t key = 0;
    int count;

    dj_paint_kept(painter, (DjActor){0}, paint_dot, 7, camera.centre);
    dj_shape_list_set_keeper(list, keep, &key);
    dj_paint_kept(painter, (DjActor){0}, paint_dot, 7, camera.centre);

    const DjShape *shapes = dj_shape_list_layer(list, DJ_DEPTH_LINE, &count);
    g_assert_cmpint(count, ==, 2);
    g_assert_cmpint(shapes[0].kind, ==, DJ_SHAPE_DISC);
    g_assert_cmpint(shapes[1].kind, ==, DJ_SHAPE_KEPT);
    g_assert_true(shapes[1].pixels == &key && key == 7 && shapes[1].a.y == 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shapes/pixels", test_shapes_are_in_pixels_and_culled);
    g_test_add_func("/shapes/straight", test_curves_can_be_straightened);
    g_test_add_func("/shapes/text", test_text_stays_put);
    g_test_add_func("/shapes/caption", test_caption_stays_in_its_area);
    g_test_add_func("/shapes/keeper", test_a_host_can_keep_pixels);
    return g_test_run();
}
