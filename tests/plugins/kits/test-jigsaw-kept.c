/* What dj_paint_kept() shows must be what painting afresh would. */
#include "easel.h"
#include "jigsaw-support.h"

/* A pixel is 1/64 m, so that drags by whole pixels are exact. */
static const DjCamera camera = {{0, 0}, 64, 400, 260};

/* A page that is off the pixels by a hair keeps nothing. */
static Image *draw(DjRenderer *renderer, DjWorld *world, const DjCamera *view, int density,
                   double offset)
{
    Image *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, view->width * density,
                                              view->height * density);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);

    cairo_surface_set_device_scale(image, density, density);

    g_autoptr(cairo_t) cr = cairo_create(image);
    cairo_translate(cr, offset, 0);
    dj_renderer_draw_frame(renderer, cr, frame, view, 0);
    return image;
}

/* Blending in two steps rounds differently, by a few levels in 255. */
static void assert_true_to_life(DjRenderer *renderer, DjWorld *world, const DjCamera *view,
                                int density)
{
    g_autoptr(DjRenderer) fresh = dj_renderer_new();
    g_autoptr(Image) kept = draw(renderer, world, view, density, 0);
    g_autoptr(Image) direct = draw(fresh, world, view, density, 1e-9);
    double mean;

    g_assert_cmpint(image_distance(kept, direct, &mean), <=, 8);
}

static DjVec random_pixel(GRand *random)
{
    int x = g_rand_int_range(random, -200, 200), y = g_rand_int_range(random, -130, 130);

    return dj_vec(x / camera.scale, y / camera.scale);
}

/* From a puzzle that is half done, so that groups are carried too, and off the page. */
static void test_play(const void *density)
{
    const char *actions[] = {DJ_INPUT_PRESS,     DJ_INPUT_MOVE, DJ_INPUT_MOVE, DJ_INPUT_RELEASE,
                             DJ_INPUT_SECONDARY, "turn-piece",  "lay-out",     "switch-table"};
    g_autoptr(DjLevel) level = jigsaw_level(120, 90, 12, "");
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    while (n_joins(world) < 6)
        dj_world_step(world, NULL);

    g_autoptr(GBytes) half_done = dj_world_snapshot(world);
    DjVec group = piece_at(world, 0, 0).centre;

    group = dj_vec(round(group.x * camera.scale) / camera.scale,
                   round(group.y * camera.scale) / camera.scale);
    for (int round = 0; round < 6; round++) {
        dj_world_restore(world, half_done);
        dj_world_cut_input(world, dj_world_frame(world));
        send(world, DJ_INPUT_RELEASE, random_pixel(random));
        send(world, DJ_INPUT_PRESS, group);
        for (int i = 0; i < 12; i++) {
            assert_true_to_life(renderer, world, &camera, GPOINTER_TO_INT(density));
            send(world, actions[g_rand_int_range(random, 0, DJ_COUNT(actions))],
                 random_pixel(random));
        }
    }
}

static void test_other_changes(void)
{
    g_autoptr(DjWorld) world = jigsaw_world(120, 90, 12, "");
    g_autoptr(DjRenderer) renderer = dj_renderer_new();

    assert_true_to_life(renderer, world, &camera, 1);
    test_picture("picture.png", 2, 1);
    assert_true_to_life(renderer, world, &camera, 1);
    assert_true_to_life(renderer, world, &(DjCamera){{0.5, 0}, 64, 400, 260}, 1);
    assert_true_to_life(renderer, world, &camera, 2);

    g_autoptr(DjWorld) other = jigsaw_world(120, 90, 12, "seed='1'");
    assert_true_to_life(renderer, other, &camera, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/kept/play", GINT_TO_POINTER(1), test_play);
    g_test_add_data_func("/kept/play-dense", GINT_TO_POINTER(2), test_play);
    g_test_add_func("/kept/other-changes", test_other_changes);
    return g_test_run();
}
