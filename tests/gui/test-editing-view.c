/* Panning, zooming and the minimap. */
#include "editing.h"

static DjCamera camera(void)
{
    return gui_camera("DjCanvas");
}

static void assert_centre(double x, double y)
{
    assert_near(camera().centre.x, x, 0.02);
    assert_near(camera().centre.y, y, 0.02);
}

static void test_wheel_zooms_at_the_pointer(void)
{
    gui_start_level(BEAM);
    DjVec pointer = gui_at(2, 2.5);

    gui_click_button(pointer, 4);
    gui_click_button(pointer, 4);
    g_assert_cmpfloat(camera().scale, >, 100);
    assert_near(dj_vec_distance(gui_at(2, 2.5), pointer), 0, 1.5);
    gui_click_button(pointer, 5);
    gui_click_button(pointer, 5);
    assert_near(camera().scale, 80, 1e-6);
}

static void test_pan(void)
{
    gui_start_level(BEAM);
    const char *before = gui_level_xml();

    gui_move(gui_at(0, 0));
    gui_press(2);
    gui_glide(gui_at(1, 0.5));
    gui_release(2);
    assert_centre(-1, 0.5);

    gui_key("r");
    gui_key_down("space");
    drag(0, 1, -1, 1);
    gui_key_up("space");
    assert_centre(0, 0.5);
    assert_level_is(before);

    gui_key("v Left");
    g_assert_cmpfloat(camera().centre.x, <, 0);
}

static void test_fit_and_minimap(void)
{
    gui_start_level(BEAM "<particle id='far' at='21 1'/><rod id='long' on='b far'/>");
    gui_wait(g_str_equal(gui_property("DjMinimap", "can-target"), "true"));
    gui_screenshot("editing-minimap", "DjCanvas");
    gui_click("DjMinimap");
    assert_near(camera().centre.x, 10, 0.3);

    gui_click("DjCanvas > Zoom to Fit");
    DjCamera fitted = camera();
    g_assert_true(dj_box_contains(dj_camera_box(&fitted), dj_vec(-1, 1)));
    g_assert_true(dj_box_contains(dj_camera_box(&fitted), dj_vec(21, 1)));
    g_assert_cmpstr(gui_property("DjMinimap", "can-target"), ==, "false");
}

static void test_hint_follows_the_tool(void)
{
    gui_start_level(BEAM);
    gui_key("d");
    assert_contains(gui_property("DjCanvas", "hint"), "hinge");
    g_assert_cmpstr(gui_property("DjPalette > #door", "active"), ==, "true");
    assert_contains(gui_property("DjPalette > #door", "tooltip-text"), "(D)");
    click(0, 2);
    assert_contains(gui_property("DjCanvas", "hint"), "Escape");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_new_level_is_seen_from_close_by(void)
{
    gui_start(NULL);
    gui_key("ctrl+n");
    gui_box("DjCanvas");
    DjCamera first = camera();
    g_assert_cmpfloat(first.scale, >=, 80);
    g_assert_true(dj_box_contains(dj_camera_box(&first), dj_vec(-3, -1)));
    g_assert_true(dj_box_contains(dj_camera_box(&first), dj_vec(3, 4)));
}

static void test_toast_hides_neither_level_nor_timeline(void)
{
    gui_start_level(BEAM);
    gui_set_clipboard("No level");
    gui_key("ctrl+v");
    double top = gui_box("AdwToastWidget").min.y;
    g_assert_cmpfloat(top, >, gui_box("DjCanvas").max.y);
    g_assert_cmpfloat(top, >, gui_box("DjLivePane").max.y);
    g_assert_cmpfloat(top, >=, gui_box("DjTab > @live.loads").max.y);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/view/wheel-zooms-at-the-pointer", test_wheel_zooms_at_the_pointer);
    gui_add("/editing/view/pan", test_pan);
    gui_add("/editing/view/fit-and-minimap", test_fit_and_minimap);
    gui_add("/editing/view/hint-follows-the-tool", test_hint_follows_the_tool);
    gui_add("/editing/view/new-level-is-seen-from-close-by", test_new_level_is_seen_from_close_by);
    gui_add("/editing/view/toast-hides-nothing", test_toast_hides_neither_level_nor_timeline);
    return gui_run();
}
