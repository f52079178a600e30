/* The example games of docs/examples, on an installed copy, played with a real pointer. */
#include <cairo-xlib.h>
#include <dejeweled/game.h>
#include <dejeweled/pack.h>
#include <sys/wait.h>

#include "gui-private.h"
#include "installed.h"

enum { WIDTH = 960, HEIGHT = 600 };

#define PACKS "tests/release/1/packs/"
#define FIRST_CUTS PACKS "first-cuts/first-cuts.djproject"
#define SDL_GAME "./sdl-game"
#define LOVE_GAME \
    "LD_LIBRARY_PATH=$(pkg-config --variable=libdir dejeweled-runtime-1) love love-game"

static struct {
    GPid pid;
    Window window;
    DjCamera camera; /* Of the first level. */
    DjVec corner;
} game;

static const char *title(void)
{
    g_auto(TestResult) result = test_spawn("xdotool", "getactivewindow", "getwindowname", NULL);

    g_assert_cmpint(waitpid(game.pid, NULL, WNOHANG), ==, 0);
    g_test_queue_free(result.out);
    return g_steal_pointer(&result.out);
}

static void start(const char *command, const char *project)
{
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), test_source_path(project), NULL);
    DjGame *twin = dj_game_new(g_steal_pointer(&pack));

    g_assert_true(dj_game_enter(twin, 0, NULL));
    dj_game_set_viewport(twin, WIDTH, HEIGHT, (DjBox){{0, 0}, {WIDTH, HEIGHT}});
    game.camera = dj_game_camera(twin);
    dj_game_free(twin);

    installed_run("dejeweled-cli convert '%s' -o game.djgame", test_source_path(project));
    game.pid =
        installed_start(die_with_parent, "DISPLAY=%s %s game.djgame", g_getenv("DISPLAY"), command);
    gui_wait(strstr(title(), " | "));

    g_auto(TestResult) place =
        test_spawn("xdotool", "getactivewindow", "getwindowgeometry", "--shell", NULL);
    g_auto(GStrv) fields = g_strsplit_set(place.out, "=\n", -1);
    game.window = g_ascii_strtoull(fields[1], NULL, 10);
    game.corner = dj_vec(g_ascii_strtod(fields[3], NULL), g_ascii_strtod(fields[5], NULL));
}

static void quit(void)
{
    int status;

    g_assert_no_errno(kill(game.pid, SIGTERM));
    g_assert_cmpint(waitpid(game.pid, &status, 0), ==, game.pid);
    g_assert_cmpint(status, ==, 0);
}

static void press(const char *key)
{
    g_auto(TestResult) result = test_spawn("xdotool", "key", key, NULL);

    g_assert_cmpint(result.status, ==, 0);
}

static DjVec on_screen(DjVec point)
{
    return dj_vec_add(game.corner, dj_camera_to_pixels(&game.camera, point));
}

static cairo_surface_t *capture(void)
{
    Display *display = XOpenDisplay(NULL);
    cairo_surface_t *screen = cairo_xlib_surface_create(
        display, game.window, DefaultVisual(display, DefaultScreen(display)), WIDTH, HEIGHT);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(picture);

    cairo_set_source_surface(cairo, screen, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_device_finish(cairo_surface_get_device(screen));
    cairo_surface_destroy(screen);
    XCloseDisplay(display);
    return picture;
}

static void screenshot(const char *name, const char *moment)
{
    const char *folder = g_test_get_filename(G_TEST_BUILT, "screenshots", NULL);
    g_autofree char *path = g_strdup_printf("%s/%s-%s.png", folder, name, moment);
    cairo_surface_t *picture = capture();

    g_mkdir_with_parents(folder, 0777);
    g_assert_cmpint(cairo_surface_write_to_png(picture, path), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(picture);
}

static DjColor color_at(DjVec point)
{
    DjVec at = dj_camera_to_pixels(&game.camera, point);
    cairo_surface_t *picture = capture();
    const void *pixels = cairo_image_surface_get_data(picture);
    DjColor color = ((const uint32_t *)pixels)[(int)at.y * WIDTH + (int)at.x] << 8 | 0xff;

    cairo_surface_destroy(picture);
    return color;
}

/* The first level's jewels fall short of the tub unless a wall leads them there. */
static void build_and_win(const char *name, const char *command)
{
    const DjVec from = {-3.8, 1.7}, to = {-1.2, 0.8}, middle = dj_vec_lerp(from, to, 0.5);

    start(command, FIRST_CUTS);
    assert_contains(title(), "Mind the Gap | Building | Wall | Cost 0 |");
    gui_wait(color_at(dj_vec(-0.5, 3.925)) == DJ_INK);
    g_assert_cmphex(color_at(dj_vec(3, 3)), ==, DJ_WHITE);

    gui_drag(on_screen(from), on_screen(to));
    gui_wait(strstr(title(), "Cost 28 |"));
    press("z");
    gui_wait(strstr(title(), "Cost 0 |"));
    gui_drag(on_screen(from), on_screen(to));
    gui_move(on_screen(dj_vec(3, 3)));
    gui_wait(strstr(title(), "Cost 28 |") && color_at(middle) == DJ_INK);
    screenshot(name, "built");

    press("space");
    gui_wait(strstr(title(), "| Won |"));
    screenshot(name, "won");
    press("Return");
    gui_wait(strstr(title(), "Knock, Knock | Building"));
    screenshot(name, "next");
    quit();
}

static void test_sdl(void)
{
    install();
    installed_run("cc -O2 " STRICT " '%s' $(pkg-config --cflags --libs dejeweled-runtime-1 sdl2) "
                  "-o sdl-game",
                  test_source_path("docs/examples/sdl-game.c"));
    g_assert_null(strstr(installed_run("objdump -p sdl-game"), "libdejeweled-1"));
    build_and_win("sdl", SDL_GAME);
}

static void test_love(void)
{
    install();
    installed_run("cp -r '%s' love-game", test_source_path("docs/examples/love"));
    build_and_win("love", LOVE_GAME);

    start(LOVE_GAME, FIRST_CUTS);
    assert_contains(title(), "Knock, Knock | Building");
    quit();

    start(LOVE_GAME, PACKS "picture-box/picture-box.djproject");
    gui_wait(strstr(title(), "| Running |"));
    screenshot("love", "jigsaw");
    quit();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/games/sdl", test_sdl);
    gui_add("/games/love", test_love);
    return gui_run();
}
