/* The palette's kits and its search. */
#include "editing.h"

#define KIT(name) "DjPalette > GtkExpander:" name
#define SEARCH "DjPalette > GtkSearchEntry"

#define assert_tool(name) g_assert_cmpstr(gui_property("DjCanvas", "tool"), ==, name)

static int count_tools(void)
{
    return gui_count("DjPalette > GtkToggleButton");
}

static void search_for(const char *text)
{
    gui_key("slash");
    gui_type(text);
}

static void test_kits(void)
{
    gui_start_level(BEAM);
    gui_box(KIT("Basics") " > #particle");
    gui_box(KIT("Basics") " > #pulley");
    gui_box(KIT("Bodies") " > #hinge-bodies");
    gui_box(KIT("Jewels") " > #ragdoll");
    gui_box(KIT("Machines") " > #truss");
    gui_box(KIT("Optics") " > #lens");
    gui_box(KIT("Jigsaw") " > #jigsaw");
    gui_box(KIT("Fields") " > #water");
    gui_box(KIT("Signals") " > #wire");
    gui_box(KIT("Art") " > #sign");
    gui_box(KIT("Sound") " > #sound");
    g_assert_cmpint(gui_count("DjPalette > GtkExpander"), ==, 10);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_folding_is_remembered(void)
{
    gui_start_level(BEAM);
    gui_click("DjPalette > GtkLabel:Basics");
    gui_wait(!gui_exists("DjPalette > #rod"));
    gui_key("r");
    assert_tool("rod");
    g_assert_true(gui_says("DjPalette > .in-hand", "Basics"));

    search_for("spring");
    gui_box("DjPalette > #spring");
    gui_key("Escape");
    gui_wait(!gui_exists("DjPalette > #spring"));
    quit();

    gui_start_level(BEAM);
    gui_box("DjPalette > #ragdoll");
    g_assert_false(gui_exists("DjPalette > #rod"));
    gui_click("DjPalette > GtkLabel:Basics");
    gui_box("DjPalette > #rod");
}

static void test_search(void)
{
    gui_start_level(BEAM);
    int all = count_tools();
    double canvas_left = gui_box("DjCanvas").min.x;

    search_for("rod");
    gui_wait(count_tools() == 3);
    assert_tool("select");
    g_assert_cmpfloat(gui_box("DjCanvas").min.x, ==, canvas_left);
    gui_screenshot("palette-search", NULL);
    gui_key("Return");
    assert_tool("rod");
    g_assert_true(gui_has_focus("DjCanvas"));
    gui_wait(count_tools() == all);

    search_for("jewels");
    gui_wait(count_tools() == 4);
    gui_click("DjPalette > #blade");
    assert_tool("blade");
    g_assert_cmpint(count_tools(), ==, 4);
    gui_key("w");
    gui_wait(count_tools() == all);

    search_for("glass"); /* Only a hint has it. */
    gui_key("Return");
    assert_tool("lens");
}

static void test_search_in_vain(void)
{
    gui_start_level(BEAM);
    click(0, 1);
    search_for("zeppelin");
    gui_box("DjPalette > No tool matches.");
    gui_key("Return");
    assert_tool("select");
    gui_key("Escape");
    gui_box("DjPalette > #rod");
    g_assert_cmpstr(gui_property(SEARCH, "text"), ==, "");
    g_assert_true(gui_has_focus("DjCanvas"));
    assert_selection("beam");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/palette/kits", test_kits);
    gui_add("/palette/folding-is-remembered", test_folding_is_remembered);
    gui_add("/palette/search", test_search);
    gui_add("/palette/search-in-vain", test_search_in_vain);
    return gui_run();
}
