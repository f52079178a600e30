/* Selecting parts, and moving, turning, scaling and flipping them. */
#include "editing.h"

/* The frame stands this many pixels off the selection, and its knob this many above that. */
#define FRAME 18
#define STALK 24

static void test_clicks(void)
{
    gui_start_level(CORNER "<particle id='far' at='-2 3'/>");
    click(0, 1);
    assert_selection("beam");
    click_holding("shift", -2, 3);
    assert_selection("beam far");
    click_holding("shift", 0, 1);
    assert_selection("far");
    click(2, -1);
    assert_selection("");

    click(-1, 1);
    click_holding("alt", -1, 1);
    assert_selection("beam");
    gui_key("ctrl+l");
    assert_selection("a b beam c post");
    gui_key("ctrl+a");
    assert_selection("a b beam c post far");
    gui_key("Escape bracketright bracketright");
    assert_selection("b");
    gui_double_click(gui_at(1, 1.5));
    assert_selection("a b beam c post");
}

static void test_box(void)
{
    gui_start_level(CORNER "<build-zone id='zone' from='-2.5 -1' to='2.5 3'/>");
    drag(0.5, 0.5, 1.5, 2.5);
    assert_selection("b c post");
    gui_key_down("shift");
    drag(-1.5, 0.5, -0.5, 1.5);
    gui_key_up("shift");
    assert_selection("a b c post");
}

static void test_move_and_nudge(void)
{
    gui_start_level(CORNER);
    const char *before = gui_level_xml();

    drag(-0.5, 1, -1.03, 0.02);
    assert_at(gui_level(), "a", -1.5, 0);
    assert_at(gui_level(), "b", 0.5, 0);
    assert_at(gui_level(), "c", 1, 2);
    gui_key("Right Right shift+Up ctrl+Down");
    assert_at(gui_level(), "a", -1, 0.975);
    gui_key("ctrl+z");
    assert_at(gui_level(), "a", -1.5, 0);
    gui_key("ctrl+z");
    assert_level_is(before);
}

static void test_handles(void)
{
    gui_start_level(CORNER);
    click(2, -1);
    gui_key("ctrl+a");

    DjVec corner = dj_vec_add(gui_at(1, 2), dj_vec(FRAME, -FRAME));
    gui_drag(corner, dj_vec_add(corner, dj_vec(80, -40)));
    assert_at(gui_level(), "a", -1, 1);
    assert_at(gui_level(), "c", 2, 2.5);
    gui_key("ctrl+z");

    gui_begin_drag(dj_vec_add(gui_at(0, 2), dj_vec(0, -FRAME - STALK)), gui_at(-2, 1.55));
    gui_screenshot("editing-rotate", "DjCanvas");
    gui_release(1);
    assert_at(gui_level(), "a", 0.5, 0.5);
    assert_at(gui_level(), "c", -0.5, 2.5);
}

static void test_flip_and_exact_numbers(void)
{
    gui_start_level(CORNER);
    click(2, -1);
    gui_key("ctrl+a shift+h");
    assert_at(gui_level(), "c", -1, 2);
    gui_key("shift+v");
    assert_at(gui_level(), "c", -1, 1);
    gui_key("ctrl+z ctrl+z ctrl+m");

    gui_wait(gui_exists("GtkListBoxRow:Move right"));
    gui_wait(gui_has_focus("GtkListBoxRow:Move right > GtkText"));
    gui_key("ctrl+a");
    gui_type("0.123");
    gui_click("GtkListBoxRow:Scale width > GtkText");
    gui_key("ctrl+a");
    gui_type("150");
    gui_screenshot("editing-exact", NULL);
    gui_enter("GtkListBoxRow:Rotate > GtkText", "90");
    gui_wait(!gui_exists("GtkListBoxRow:Move right"));
    assert_at(gui_level(), "c", -0.5 + 0.123, 3);
}

static void test_position_handles(void)
{
    gui_start_level("<view from='-2.5 -1' to='2.5 3'/><build-zone id='zone' from='0 0' to='1 1'/>");
    click(0.5, 1);
    assert_selection("zone");
    drag(1, 1, 2, 1.5);
    assert_xml("to=\"2 1.5\"");
    drag(-2.5, -1, -2, -0.5);
    assert_xml("<view from=\"-2 -0.5\" to=\"2.5 3\"");

    gui_command("Set Level’s Bounds");
    assert_xml("bounds-from=");
    gui_command("Clear Level’s View");
    assert_xml("<view bounds-from=");
}

static void test_keys_end_a_drag(void)
{
    static const char *const keys[] = {"Escape", "ctrl+z", "Delete"};

    gui_start_level(CORNER);
    const char *original = gui_level_xml();
    drag(1, 2, 2, 2);
    const char *moved = gui_level_xml();

    for (int i = 0; i < DJ_COUNT(keys); i++) {
        gui_begin_drag(gui_at(-1, 1), gui_at(-2, 2));
        assert_at(gui_level(), "a", -2, 2);
        gui_key(keys[i]);
        gui_glide(gui_at(-2, 0));
        gui_release(1);
        assert_level_is(moved);
    }
    gui_key("ctrl+z");
    assert_level_is(original);
}

static void test_groups_and_layers(void)
{
    gui_start_level("<layer name='back' locked='true'/>" CORNER
                    "<particle id='still' at='-2 3' layer='back'/>");
    click(-2, 3);
    assert_selection("");
    gui_key("ctrl+a ctrl+g Escape");
    click(0, 1);
    assert_selection("a b beam c post");
    gui_double_click(gui_at(1, 2));
    assert_selection("c");
    gui_key("ctrl+shift+g Escape");
    click(0, 1);
    assert_selection("beam");
}

static void test_context_menu(void)
{
    gui_start_level(CORNER);
    gui_click_button(gui_at(0.5, 1), 3);
    gui_wait(gui_exists("GtkPopoverMenu > Split"));
    gui_screenshot("editing-menu", NULL);
    gui_click("GtkPopoverMenu > Split");
    gui_wait(gui_count_parts("rod") == 3);
    g_assert_cmpstr(particle_at(0.5, 1), ==, gui_selection());
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/select/clicks", test_clicks);
    gui_add("/editing/select/box", test_box);
    gui_add("/editing/select/move-and-nudge", test_move_and_nudge);
    gui_add("/editing/select/handles", test_handles);
    gui_add("/editing/select/flip-and-exact-numbers", test_flip_and_exact_numbers);
    gui_add("/editing/select/position-handles", test_position_handles);
    gui_add("/editing/select/keys-end-a-drag", test_keys_end_a_drag);
    gui_add("/editing/select/groups-and-layers", test_groups_and_layers);
    gui_add("/editing/select/context-menu", test_context_menu);
    return gui_run();
}
