/* The live pane, the timeline and the forecast on the canvas. */
#include "steps.h"

#define PANE "DjLivePane"
#define PENDULUM \
    "<particle id='top' at='0 3' fixed='true'/><particle id='bob' at='2 3' mass='2' " \
    "radius='0.2'/>" \
    "<rod id='arm' on='top bob'/>"
/* At 3 s the ball is 1.5 m to the right of where it was drawn. */
#define DRIFT \
    "<physics gravity='0 0'/><particle id='ball' at='-2 1' velocity='0.5 0' radius='0.3'/>"

typedef bool (*Shade)(int red, int green, int blue);

static bool is_ink(int red, int green, int blue)
{
    return red < 190;
}

static bool is_grey(int red, int green, int blue)
{
    return red < 245 && abs(red - blue) < 25;
}

static bool is_warm(int red, int green, int blue)
{
    return red > blue + 30;
}

/* The share of such pixels in a square of the world, `reach` metres to each side. */
static double share_near(const char *widget, double x, double y, double reach, Shade shade)
{
    cairo_surface_t *picture =
        cairo_image_surface_create_from_png(gui_screenshot("forecast", widget));
    DjCamera camera = gui_camera(widget);
    DjVec from = dj_camera_to_pixels(&camera, dj_vec(x - reach, y + reach));
    int side = (int)(2 * reach * camera.scale), count = 0;

    g_assert_cmpfloat(MIN(from.x, from.y), >=, 0);
    g_assert_cmpfloat(from.x + side, <, cairo_image_surface_get_width(picture));
    g_assert_cmpfloat(from.y + side, <, cairo_image_surface_get_height(picture));
    for (int row = (int)from.y; row < (int)from.y + side; row++) {
        const uint32_t *pixel =
            (const uint32_t *)(cairo_image_surface_get_data(picture) +
                               (ptrdiff_t)row * cairo_image_surface_get_stride(picture)) +
            (int)from.x;
        for (int i = 0; i < side; i++)
            count += shade((int)(pixel[i] >> 16 & 255), (int)(pixel[i] >> 8 & 255),
                           (int)(pixel[i] & 255));
    }
    cairo_surface_destroy(picture);
    return (double)count / (side * side);
}

static bool pane_shows_ball(double x, double y)
{
    return share_near(PANE, x, y, 0.25, is_ink) > 0.3;
}

static DjVec along(const char *selector, double fraction, double inset)
{
    DjBox box = dj_box_grow(gui_box(selector), -inset);

    return dj_vec(box.min.x + fraction * dj_box_size(box).x, dj_box_centre(box).y);
}

static DjVec on_timeline(double seconds)
{
    return along("#timeline", seconds / 10, 14);
}

static void pause_at(double seconds)
{
    gui_click_at(on_timeline(seconds));
    g_assert_cmpfloat(fabs(gui_frame() - seconds * DJ_FRAME_RATE), <=, 2);
}

static void start_paused(const char *parts)
{
    gui_start_level("%s", parts);
    gui_click("@live.reset");
    g_assert_cmpint(gui_frame(), ==, 0);
}

static void test_transport(void)
{
    start_paused(DRIFT);
    gui_click("@live.step-forward");
    gui_key("period period comma");
    g_assert_cmpint(gui_frame(), ==, 2);

    gui_begin_drag(on_timeline(1), on_timeline(8));
    gui_wait(pane_shows_ball(2, 1));
    gui_glide(on_timeline(2));
    gui_wait(pane_shows_ball(-1, 1));
    gui_release(1);

    gui_click("@live.loop");
    pause_at(9.8);
    gui_click("@live.play");
    gui_wait(gui_frame() < 9 * DJ_FRAME_RATE);
    gui_click("@live.loop");
    pause_at(9.8);
    gui_key("F5");
    gui_wait(gui_frame() > 10.2 * DJ_FRAME_RATE);

    gui_key_down("space");
    gui_wait(gui_says(PANE, "Slow motion"));
    gui_key_up("space");
    gui_wait(!gui_says(PANE, "Slow motion"));
}

static void test_drag_shows_the_future(void)
{
    start_paused(DRIFT);
    pause_at(3);
    gui_wait(pane_shows_ball(-0.5, 1));
    gui_begin_drag(gui_at(-2, 1), gui_at(-2, 3));
    gui_wait(pane_shows_ball(-0.5, 3));
    gui_glide(gui_at(-1, 2));
    gui_wait(pane_shows_ball(0.5, 2));
    gui_release(1);

    /* The ghost of the run before, in the pane and as a path on the canvas. */
    gui_wait(share_near(PANE, -0.5, 1, 0.15, is_grey) > 0.9 && !pane_shows_ball(-0.5, 1));
    gui_wait(share_near("DjCanvas", 1.1, 1, 0.1, is_warm) > 0.03);
    /* The new path, and an onion skin a little after the playhead. */
    gui_wait(share_near("DjCanvas", 2.6, 2, 0.1, is_ink) > 0.01);
    gui_wait(share_near("DjCanvas", 0.9, 2.12, 0.05, is_grey) > 0.9);
    gui_screenshot("forecast-drag", NULL);
}

/* Let go from the horizontal, the rod pulls three times the weight, 58.9 N, at the bottom. */
static void test_plot_and_loads(void)
{
    start_paused(PENDULUM);
    gui_click_at(gui_at(1, 3));
    gui_wait(gui_says("#plot", "Force") && gui_says("#plot", "peak 58."));
    gui_click_at(gui_at(2, 3));
    gui_wait(gui_says("#plot", "Speed") && gui_says("#plot", "peak 6.2"));

    pause_at(0.83);
    g_assert_cmpfloat(share_near(PANE, 0, 2, 0.3, is_warm), ==, 0);
    gui_click("@live.loads");
    gui_wait(share_near(PANE, 0, 2, 0.3, is_warm) > 0.01);
    gui_screenshot("forecast-loads", NULL);
}

/* The rod breaks where 3 m g sin(a) = 40 N, which is 0.56 s into the swing. */
static void test_event_marks(void)
{
    start_paused("<particle id='top' at='0 3' fixed='true'/><particle id='bob' at='2 3' mass='2'/>"
                 "<rod id='arm' on='top bob' strength='40'/>");
    DjVec mark = dj_vec(on_timeline(0.56).x, gui_box("#timeline").min.y + 12);
    gui_move(dj_vec_add(mark, dj_vec(1, 0)));
    gui_move(mark);
    gui_wait(gui_exists("~(arm)"));
    gui_click_at(mark);
    g_assert_cmpint(abs(gui_frame() - 34), <=, 1);
}

static void test_meters(void)
{
    start_paused(PENDULUM);
    const char *before = gui_level_xml();

    gui_drag(along("#gravity", 0.9, 4), along("#gravity", 0.25, 4));
    const DjPart *physics = dj_level_get(gui_level(), DJ_SLOT_PHYSICS);
    assert_near(dj_part_vector(physics, "gravity").y, -5, 0.25);
    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, before);

    gui_begin_drag(along("#drag", 0.5, 4), along("#drag", 0.9, 4));
    gui_key("Escape");
    gui_release(1);
    gui_click_at(along("#speed", 0.9, 4));
    g_assert_cmpstr(gui_level_xml(), ==, before);

    gui_click_at(along("#substeps", 0, 4));
    gui_key("Right");
    g_assert_cmpfloat(dj_part_number(dj_level_get(gui_level(), DJ_SLOT_PHYSICS), "substeps"), ==,
                      2);
}

static void test_grab_and_use_pose(void)
{
    start_paused("<physics gravity='0 0' drag='3'/><particle id='ball' at='-2 1' radius='0.3'/>");
    const char *before = gui_level_xml();

    gui_wait(pane_shows_ball(-2, 1));
    gui_begin_drag(gui_in(PANE, -2, 1), gui_in(PANE, 1, 2));
    gui_wait(pane_shows_ball(1, 2));
    int frame = gui_frame();
    gui_wait(gui_frame() > frame + 30);
    gui_release(1);
    g_assert_cmpstr(gui_level_xml(), ==, before);

    gui_click("@live.use-pose");
    assert_near(dj_vec_distance(dj_part_vector(test_part(gui_level(), "ball"), "at"), dj_vec(1, 2)),
                0, 0.1);
    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, before);
}

static void test_keys_and_goal(void)
{
    start_paused("<physics gravity='0 0'/><particle id='base' at='0 1' fixed='true'/>"
                 "<particle id='tip' at='1 1'/>"
                 "<piston id='ram' on='base tip' drive='key-z' stroke='1' period='0.5'/>"
                 "<goal id='goal' from='1.5 0' to='2.5 2' parts-ref='tip'/>");
    gui_wait(gui_says(PANE, "0 / 1") && gui_says(PANE, "Click here to play"));
    g_assert_true(gui_says(PANE, "Z pistons"));
    g_assert_false(gui_says(PANE, "X pistons"));
    gui_click_at(gui_in(PANE, -2, 3));
    gui_wait(gui_frame() > 5);
    gui_key_down("space");
    gui_wait(gui_says(PANE, "Slow motion"));
    gui_key_up("space");
    gui_key_down("z");
    gui_wait(gui_says(PANE, "1 / 1") && gui_says(PANE, "Won"));
    gui_key_up("z");
    gui_click("@live.reset");
    pause_at(9);
    gui_wait(gui_says(PANE, "0 / 1"));
}

static void test_view_follows(void)
{
    start_paused("<view from='-4 -1' to='0 3' follow-ref='ball'/>" DRIFT);
    pause_at(8);
    gui_wait(fabs(gui_camera(PANE).centre.x - 2) < 0.05);
}

/* Its pictures come from another thread. */
static void test_large_level(void)
{
    g_autoptr(GString) parts = g_string_new(DRIFT);

    for (int i = 0; i < 1200; i++)
        g_string_append_printf(parts, "<particle id='p%d' at='%d -1' fixed='true'/>", i, i);
    start_paused(parts->str);
    pause_at(3);
    gui_begin_drag(gui_at(-2, 1), gui_at(-2, 3));
    gui_wait(pane_shows_ball(-0.5, 3));
    gui_release(1);
    gui_key("ctrl+z F5");
    gui_wait(gui_frame() > 4 * DJ_FRAME_RATE);
    quit();
}

static void test_cannot_run(void)
{
    gui_start_level(ONE_PARTICLE "<acme.winch id='w' on='first'/>");
    gui_wait(gui_says(PANE, "cannot run") && gui_says(PANE, "acme.winch"));
    gui_screenshot("forecast-cannot-run", NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/forecast/transport", test_transport);
    gui_add("/forecast/drag-shows-the-future", test_drag_shows_the_future);
    gui_add("/forecast/plot-and-loads", test_plot_and_loads);
    gui_add("/forecast/event-marks", test_event_marks);
    gui_add("/forecast/meters", test_meters);
    gui_add("/forecast/grab-and-use-pose", test_grab_and_use_pose);
    gui_add("/forecast/keys-and-goal", test_keys_and_goal);
    gui_add("/forecast/view-follows", test_view_follows);
    gui_add("/forecast/large-level", test_large_level);
    gui_add("/forecast/cannot-run", test_cannot_run);
    return gui_run();
}
