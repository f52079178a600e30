/* Setting up materials and players' prefabs on the Rules page, and playing with them. */
#include "editing.h"

#define MATERIAL_ROW(name) "#materials > #" name
#define FIELD(name) MATERIAL_ROW(name) " > GtkEntry"
#define BALL \
    "<particle id='hub' at='2 3'/><particle id='rim' at='2.4 3'/><disc id='ball' on='hub rim'/>"

static void open_rules(void)
{
    gui_click("DjSidePanel > Rules");
    gui_box("#materials");
}

static void give(const char *search)
{
    add_from_menu("Give players a prefab or the selection", search);
}

static void test_materials(void)
{
    gui_start_level(BEAM);
    open_rules();
    gui_click("#materials > #Road");
    gui_box(MATERIAL_ROW("friction"));
    gui_click("#materials > #Timber");
    gui_wait(!gui_exists(MATERIAL_ROW("friction")));
    gui_enter(FIELD("strength"), "777");
    gui_enter("#materials > GtkEntry:Timber", "Oak beam");
    assert_xml("<allow name=\"Oak beam\" cost=\"10\"/>");
    gui_enter(FIELD("longest"), "3");
    gui_screenshot("materials", NULL);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");

    click(0, 1);
    gui_click("DjSidePanel > Inspect");
    gui_click("Choose a material");
    gui_click("GtkPopover > Oak beam");
    gui_wait(gui_says("DjInspector > #strength", "777"));
    gui_enter("DjInspector > #damping > GtkEntry", "0");
    assert_xml("material=\"Oak beam\" damping=\"0\"");
    gui_screenshot("material-inherited", NULL);
    gui_click("Go back to the material’s value");
    assert_xml("material=\"Oak beam\"/>");

    const char *before = gui_level_xml();
    open_rules();
    gui_click("#materials > Remove “Oak beam”");
    g_assert_null(strstr(gui_level_xml(), "Oak"));
    assert_xml("strength=\"777\"");
    gui_key("ctrl+z");
    assert_level_is(before);
}

static void test_prefabs(void)
{
    gui_start_level(BALL CORNER "<view from='-3 -2' to='3 4'/>");
    click(2, 3.2);
    make_prefab("Wheel");
    open_rules();

    click(0, 1);
    give("selected");
    gui_wait(gui_exists("~is joined to these parts"));
    g_assert_null(strstr(gui_level_xml(), "<allow"));
    click_holding("Shift_L", 1, 1.5);
    give("selected");
    gui_enter("DjRulesPage > GtkEntry:Piece", "Bracket");
    assert_xml("<allow name=\"Bracket\" pattern-ref=\"a b beam c post\"/>");
    give("Wheel");
    g_assert_cmpint(gui_count_parts("disc"), ==, 2);
    gui_click("#materials > #Timber");
    gui_click("#materials > #Road");
    gui_click("#materials > #Cable");
    gui_click("Edit “Cable”");
    gui_screenshot("players-prefabs", NULL);

    play_test();
    gui_click(".tools > ~Wheel");
    gui_click_at(gui_in(SCENE, -2, 2));
    gui_click(".tools > #Timber");
    gui_begin_drag(gui_in(SCENE, -2, 2), gui_in(SCENE, 2, 0));
    gui_screenshot("players-own-tools", NULL);
    gui_release(1);
    g_assert_cmpint(gui_count_parts("disc"), ==, 3);
    g_assert_cmpint(gui_count_parts("rod"), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/own-tools/materials", test_materials);
    gui_add("/own-tools/prefabs", test_prefabs);
    return gui_run();
}
