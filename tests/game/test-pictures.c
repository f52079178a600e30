/* What a player sees. Each picture is kept in the build's tests/game folder, to be looked at. */
#include <dejeweled/render.h>

#include "player.h"

typedef struct {
    int width, height;
    unsigned pointer;
} Screen;

static const Screen desk = {900, 600, MOUSE}, phone = {360, 640, FINGER};

/* Copies one of release 1's levels, adds a demonstration, and gives the copy's path. */
static const char *demonstrated(const char *level)
{
    g_autofree char *path = g_strdup_printf("tests/release/1/packs/%s.djlevel", level);
    g_autofree char *stored = test_read(test_source_path(path));
    g_autoptr(GString) text = g_string_new(stored);

    g_string_replace(text, "<rules ", "<rules demo='-3.8 1.6 -1.2 0.8' ", 1);
    return test_file("level.djlevel", text->str);
}

static DjGame *open_on(const Screen *screen, const char *path)
{
    DjGame *game = game_load(path);

    dj_game_set_viewport(game, screen->width, screen->height,
                         (DjBox){{0, 50}, {screen->width, screen->height - 70}});
    dj_game_set_counter(game, dj_vec(screen->width - 60, 25));
    game_enter(game, 0);
    return game;
}

/* Keeps the picture, and counts its pixels that have just this colour. */
static int look(DjGame *game, const char *name, DjColor color)
{
    DjCamera camera = dj_game_camera(game);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, camera.width, camera.height);
    cairo_t *cr = cairo_create(surface);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjShapeList *list = dj_renderer_prepare(renderer, cr, dj_game_level(game), &camera);
    g_autofree char *file = g_strdup_printf("%s-%d.png", name, camera.width);
    g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "game", file, NULL);
    int count = 0;

    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    dj_game_draw(game, list, 0);
    dj_renderer_draw_shapes(renderer, cr, list, dj_game_level(game));
    g_assert_cmpint(cairo_surface_write_to_png(surface, path), ==, CAIRO_STATUS_SUCCESS);

    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(surface);
    for (int i = 0; i < camera.width * camera.height; i++)
        count += pixels[i] << 8 == (color & ~0xffU);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return count;
}

static int count_shapes(DjGame *game, DjDepth depth)
{
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    int count;

    dj_game_draw(game, list, 0);
    dj_shape_list_layer(list, depth, &count);
    return count;
}

static void test_a_first_level(const void *data)
{
    const Screen *screen = data;
    g_autoptr(DjGame) game = open_on(screen, demonstrated("first-cuts/mind-the-gap"));
    int n_still = count_shapes(game, DJ_DEPTH_AREA);

    game_wait(game, 1.6);
    g_assert_true(dj_game_status(game).is_animating);
    g_assert_cmpint(look(game, "demonstration", DJ_RED), ==, 0);
    game_hold(game, screen->pointer, POINTS({-3.5, 1.6}, {1.8, 1.2}));
    g_assert_cmpint(look(game, "refused", DJ_RED), >, 400);
    game_point(game, DJ_POINTER_RELEASE, dj_vec(-2, 1.6), screen->pointer);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
    dj_game_stop(game);
    g_assert_cmpint(count_shapes(game, DJ_DEPTH_AREA), ==, n_still + 5);

    dj_game_clear(game);
    game_hold(game, screen->pointer, POINTS({-3.8, 1.6}, {-1.2, 0.8}));
    g_assert_cmpint(look(game, "trail", DJ_RED), ==, 0);
    game_point(game, DJ_POINTER_RELEASE, dj_vec(-1.2, 0.8), screen->pointer);
    game_wait(game, 1);
    g_assert_false(dj_game_status(game).is_animating);

    int n_jewels = count_shapes(game, DJ_DEPTH_FRONT);
    dj_game_run(game, NULL);
    while (dj_game_goal(game, 0).reached == 0)
        game_wait(game, DJ_FRAME_TIME);
    g_assert_cmpfloat(game_heard(game, DJ_SOUND_COLLECT), >, 0);
    game_wait(game, 0.3);
    look(game, "collecting", 0);
    g_assert_cmpint(count_shapes(game, DJ_DEPTH_FRONT), >, n_jewels + 10);
    game_play_out(game);
    game_wait(game, 0.7);
    look(game, "won", 0);
    g_assert_cmpint(count_shapes(game, DJ_DEPTH_FRONT), >, n_jewels + 100);

    dj_game_stop(game);
    dj_game_set_reduced_motion(game, true);
    game_play_out(game);
    game_wait(game, 0.7);
    g_assert_cmpint(count_shapes(game, DJ_DEPTH_FRONT), ==, n_jewels);
}

/* Whether a line of the beam passes near this point. */
static bool is_lit(DjGame *game, DjVec at)
{
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    DjCamera camera = dj_game_camera(game);
    int count;

    dj_game_draw(game, list, 0);

    const DjShape *shapes = dj_shape_list_layer(list, DJ_DEPTH_AREA, &count);
    for (int i = 0; i < count; i++)
        if (!shapes[i].fill && dj_box_contains(shapes[i].box, dj_camera_to_pixels(&camera, at)))
            return true;
    return false;
}

static void test_the_beam_follows_what_is_held(const void *data)
{
    const Screen *screen = data;
    g_autoptr(DjGame) game = open_on(screen, demonstrated("bright-ideas/first-light"));

    g_assert_true(is_lit(game, dj_vec(3, 1.6)));
    g_assert_false(is_lit(game, dj_vec(1.2, 0)));
    game_hold(game, screen->pointer, POINTS({0.7, 2.1}, {1.7, 1.1}));
    look(game, "beam", 0);
    g_assert_false(is_lit(game, dj_vec(3, 1.6)));
    g_assert_true(is_lit(game, dj_vec(1.2, 0)));
}

static void test_anchors_show(const void *data)
{
    const Screen *screen = data;
    g_autoptr(DjGame) game = game_released("first-cuts");

    dj_game_set_viewport(game, screen->width, screen->height, dj_box_empty());
    game_enter(game, 7);
    game_drag(game, screen->pointer, POINTS({-1, 1}, {0.5, 1}));
    game_wait(game, 1);
    game_tap(game, dj_vec(-1, 1), screen->pointer);
    g_assert_cmpint(look(game, "anchors", DJ_AMBER), >, 180);
}

static void *keep_nothing(DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor, DjBox *box,
                          DjVec *shift, void *count)
{
    ++*(int *)count;
    return NULL;
}

static void test_the_hosts_keeper_stays(const void *screen)
{
    g_autoptr(DjGame) game =
        open_on(screen, test_source_path("data/packs/picture-box/picture-box.djproject"));
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    int count = 0;

    game_wait(game, 1.6);
    look(game, "jigsaw", 0);
    dj_shape_list_set_keeper(list, keep_nothing, &count);
    dj_game_draw(game, list, 0);
    count = 0;
    dj_game_draw(game, list, 0);
    g_assert_cmpint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/pictures/first-level/desk", &desk, test_a_first_level);
    g_test_add_data_func("/pictures/first-level/phone", &phone, test_a_first_level);
    g_test_add_data_func("/pictures/beam/desk", &desk, test_the_beam_follows_what_is_held);
    g_test_add_data_func("/pictures/beam/phone", &phone, test_the_beam_follows_what_is_held);
    g_test_add_data_func("/pictures/anchors/desk", &desk, test_anchors_show);
    g_test_add_data_func("/pictures/anchors/phone", &phone, test_anchors_show);
    g_test_add_data_func("/pictures/keeper", &desk, test_the_hosts_keeper_stays);
    return g_test_run();
}
