/* Giving a level its art through the window. */
#include "../paint/quarters.h"
#include "editing.h"

#define ROW(name) "DjSidePanel > #" name

static void assert_vector(const DjPart *part, const char *name, double x, double y)
{
    assert_near(dj_vec_distance(dj_part_vector(part, name), dj_vec(x, y)), 0, 1e-6);
}

static void test_traced_body(void)
{
    const char *path = gui_start_level("%s", ""), *picture = write_quarters(200, 100);

    gui_drop_file(picture, gui_at(-1, 2));
    gui_wait(gui_count_parts("picture") == 1);
    g_assert_nonnull(particle_at(-2, 1.5));
    g_assert_cmpstr(gui_text(ROW("image-file") " > GtkText"), ==, "quarters.png");
    drag(-1.25, 2.25, -1.25, 1.25);
    assert_vector(dj_level_get(gui_level(), DJ_FIRST_SLOT + 5), "from", -2, 1);
    gui_screenshot("art-traced", NULL);
    gui_key("ctrl+z ctrl+z");
    g_assert_cmpint(dj_level_n_parts(gui_level()), ==, 0);

    gui_command("Body from Picture");
    gui_choose_file(picture);
    gui_wait(gui_count_parts("polygon") == 1);
    gui_save(path);
    g_autofree char *saved = test_read(path);
    assert_contains(saved, "image-file=\"quarters.png\"");

    gui_click("DjPalette > #jigsaw");
    gui_drop_file(picture, gui_at(1, 2));
    gui_wait(gui_count_parts("jigsaw") == 1);
}

static void test_tools(void)
{
    const char *picture = write_quarters(200, 50);

    gui_start_level(BEAM);
    gui_click("DjPalette > #picture");
    click(0.25, 1);
    gui_choose_file(picture);
    gui_wait(gui_count_parts("picture") == 1);
    g_assert_cmpstr(dj_part_get(selected_part(), "rides-ref").refs[0], ==, "beam");
    assert_vector(selected_part(), "to", 1, 1);
    gui_key("Escape v");
    click(0.5, 1.2);
    drag(1, 1, 1.5, 1.5);
    assert_vector(selected_part(), "to", 1.5, 1.5);

    gui_click("DjPalette > #sky");
    click(2, -1);
    gui_click("DjPalette > #sign");
    click(0, 3);
    gui_click(ROW("text") " > GtkText");
    gui_key("ctrl+a g o shift+Return u p Return");
    g_assert_cmpstr(dj_part_text(selected_part(), "text"), ==, "go\nup");
    gui_screenshot("art-tools", NULL);
}

static void test_look_section(void)
{
    gui_start_level(BEAM);
    click(0.25, 1);
    gui_wait(gui_exists(ROW("look")));
    g_assert_false(gui_exists(ROW("fill-color")));
    gui_click(ROW("look") " > Look");
    gui_enter(ROW("fill-color") " > GtkText", "#a0522d");
    g_assert_cmphex(dj_part_color(selected_part(), "fill-color"), ==, 0xa0522dff);
    gui_screenshot("art-look", NULL);
    gui_click(ROW("fill-color") " > .dj-reset");
    g_assert_false(dj_part_is_set(selected_part(), "fill-color"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/art/traced-body", test_traced_body);
    gui_add("/art/tools", test_tools);
    gui_add("/art/look-section", test_look_section);
    return gui_run();
}
