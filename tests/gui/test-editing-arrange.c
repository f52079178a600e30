/* Align, distribute, arrays, and the move that Duplicate repeats. */
#include "editing.h"

#define DIALOG "GtkWindow:Count"
#define OPTION(name) DIALOG " > #" name

#define RAMP \
    "<particle id='w0' at='-2 -1' fixed='true'/><particle id='w1' at='0 -1' fixed='true'/>" \
    "<particle id='w2' at='2 -1' fixed='true'/><wall id='left' on='w0 w1'/>" \
    "<wall id='right' on='w1 w2'/><particle id='bead' at='-2 0'/>"

static void type_option(const char *field, const char *text)
{
    gui_click(field);
    gui_key("ctrl+a");
    gui_type(text);
    gui_key("Tab");
}

static void test_align_and_distribute(void)
{
    gui_start_level(BEAM "<particle id='p' at='-2.5 2'/><particle id='q' at='2 3'/>");
    const char *before = gui_level_xml();

    gui_key("ctrl+a alt+x");
    assert_at(gui_level(), "a", -1.25, 1);
    assert_at(gui_level(), "b", 0.75, 1);
    gui_click_button(gui_at(0, 1), 3);
    gui_click("GtkPopover > Align and Distribute");
    gui_box("GtkPopover > Align Top");
    gui_screenshot("editing-align-menu", NULL);
    gui_click("GtkPopover > Align Top");
    assert_at(gui_level(), "b", 0.75, 3);
    assert_at(gui_level(), "p", -2.5, 3);
    gui_key("ctrl+z ctrl+z");
    assert_level_is(before);
}

static void test_one_thing_cannot_be_aligned(void)
{
    gui_start_level(CORNER);
    const char *before = gui_level_xml();

    gui_key("ctrl+a alt+s");
    gui_box("AdwToastWidget > ~two or more things");
    assert_level_is(before);
}

static void test_line(void)
{
    gui_start_level(BEAM);
    const char *before = gui_level_xml();

    click(0, 1);
    gui_key("shift+a");
    gui_wait(gui_count_parts("rod") == 6);
    type_option(OPTION("count") " > GtkEntry", "3");
    gui_wait(gui_count_parts("rod") == 3);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click(DIALOG " > Apply");
    gui_wait(!gui_exists(DIALOG));
    g_assert_cmpint(gui_count_parts("particle"), ==, 4);
    g_assert_nonnull(particle_at(5, 1));
    gui_key("ctrl+z");
    assert_level_is(before);
}

static void test_refusal_and_cancel(void)
{
    gui_start_level(BEAM);
    const char *before = gui_level_xml();

    click(0, 1);
    gui_key("shift+a");
    type_option(OPTION("step") " > GtkEntry", "0");
    gui_box(DIALOG " > ~in one place");
    assert_level_is(before);
    type_option(OPTION("step") " > GtkEntry", "3");
    gui_wait(gui_count_parts("rod") == 6);
    g_assert_false(gui_exists(DIALOG " > ~in one place"));

    gui_click(OPTION("count") " > GtkEntry");
    gui_key("ctrl+a 4 Escape");
    gui_wait(!gui_exists(DIALOG));
    assert_level_is(before);
    g_assert_cmpstr(gui_property("@win.undo", "sensitive"), ==, "false");
}

static void test_circle(void)
{
    gui_start_level("<particle id='hub' at='-1 1' fixed='true'/><particle id='tip' at='0 1'/>"
                    "<rod id='spoke' on='hub tip'/>");
    click(-0.5, 1);
    gui_key("shift+o");
    gui_wait(gui_count_parts("rod") == 6);
    gui_screenshot("editing-array-circle", NULL);
    gui_enter(OPTION("count") " > GtkEntry", "4");
    gui_wait(!gui_exists(DIALOG));
    g_assert_cmpint(gui_count_parts("particle"), ==, 5);
    g_assert_nonnull(particle_at(-1, 2));
}

static void test_along_a_path(void)
{
    gui_start_level(RAMP);
    click(-2, 0);
    gui_key("shift+p");
    assert_contains(gui_property("DjCanvas", "hint"), "Click the path");
    gui_key("Escape");
    assert_selection("bead");

    gui_key("shift+p");
    click(0, -1);
    gui_key("Return");
    gui_box("AdwToastWidget > ~A path is");

    gui_key("shift+p");
    click(1, -1);
    gui_key("Return");
    gui_enter(OPTION("count") " > GtkEntry", "5");
    gui_wait(!gui_exists(DIALOG));
    for (int x = -2; x <= 2; x++)
        g_assert_nonnull(particle_at(x, 0));
}

static void test_duplicate_repeats_the_move(void)
{
    gui_start_level(BEAM);
    click(0, 1);
    gui_key("ctrl+d");
    drag(-0.25, 1.25, -0.5, 0);
    gui_key("ctrl+d");
    g_assert_nonnull(particle_at(-1, -1));
    g_assert_nonnull(particle_at(1, -1));

    gui_key("Up Up shift+l ctrl+d");
    g_assert_nonnull(particle_at(-0.5, -0.5));
    g_assert_nonnull(particle_at(1.5, -0.5));

    /* The first has had no move. */
    click(0.5, 1);
    gui_key("ctrl+d");
    g_assert_nonnull(particle_at(-0.75, 1.25));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/arrange/align-and-distribute", test_align_and_distribute);
    gui_add("/editing/arrange/one-thing-cannot-be-aligned", test_one_thing_cannot_be_aligned);
    gui_add("/editing/arrange/line", test_line);
    gui_add("/editing/arrange/refusal-and-cancel", test_refusal_and_cancel);
    gui_add("/editing/arrange/circle", test_circle);
    gui_add("/editing/arrange/path", test_along_a_path);
    gui_add("/editing/arrange/duplicate-repeats-the-move", test_duplicate_repeats_the_move);
    return gui_run();
}
