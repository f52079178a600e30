/* The Outline page: finding and selecting parts, groups and layers. */
#include "steps.h"

#define PARTS \
    "<particle id='top' at='0 2' fixed='true'/><particle id='bob' at='2 2' name='Heavy one'/>" \
    "<rod id='arm' on='top bob'/><particle id='ball' at='-1 1'/>"

#define LIST "DjOutline > GtkListView"
#define LAYERS "DjLayersList"

static const char *text_of(const char *id, const char *property)
{
    return dj_part_text(test_part(gui_level(), id), property);
}

static void start(void)
{
    gui_start_level(PARTS);
    gui_click("DjSidePanel > Outline");
}

static void test_selection_goes_both_ways(void)
{
    start();
    gui_click(LIST " > arm");
    g_assert_cmpstr(gui_selection(), ==, "arm");
    gui_key_down("ctrl");
    gui_click(LIST " > ball");
    gui_key_up("ctrl");
    g_assert_cmpstr(gui_selection(), ==, "arm ball");

    gui_click_at(gui_at(0, 2));
    gui_key_down("ctrl");
    gui_click(LIST " > ball");
    gui_key_up("ctrl");
    g_assert_cmpstr(gui_selection(), ==, "top ball");
    gui_key("Delete");
    gui_wait(!gui_says(LIST, "ball"));
}

static void test_groups(void)
{
    start();
    gui_click(LIST " > arm");
    gui_click("Group the selection");
    gui_type("Swing");
    gui_key("Return");
    g_assert_cmpstr(text_of("bob", "group"), ==, "Swing");
    gui_click(LIST " > ball");
    gui_click(LIST " > Swing");
    g_assert_cmpstr(gui_selection(), ==, "top bob arm");
    gui_screenshot("outline-group", "DjSidePanel");
    gui_click("Remove the group and keep its parts");
    g_assert_cmpstr(text_of("bob", "group"), ==, "");
}

static void test_layers(void)
{
    start();
    gui_click("Add a layer");
    gui_type("Scenery");
    gui_key("Return");
    gui_click(LIST " > ball");
    gui_click(LAYERS " > Move the selection here[1]");
    g_assert_cmpstr(text_of("ball", "layer"), ==, "Scenery");
    place_particle(1, 0);
    assert_xml("at=\"1 0\" layer=\"Scenery\"");

    gui_click(LAYERS " > Lock the layer");
    gui_key("v");
    gui_click_at(gui_at(-1, 1));
    g_assert_cmpstr(gui_selection(), ==, "");
    gui_click(LAYERS " > Hide the layer");
    assert_xml("<layer name=\"Scenery\" locked=\"true\" hidden=\"true\"/>");
    gui_screenshot("outline-layers", NULL);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");

    gui_click(LAYERS " > Remove the layer and keep its parts");
    g_assert_cmpstr(text_of("ball", "layer"), ==, "");
    gui_key("ctrl+z");
    g_assert_cmpstr(text_of("ball", "layer"), ==, "Scenery");
}

static void test_fifty_thousand_parts(void)
{
    g_autoptr(GString) parts = g_string_new(NULL);

    for (int i = 0; i < 50000; i++)
        g_string_append_printf(parts, "<particle id='p%d' at='%d %d' fixed='true' solid='false'/>",
                               i, i % 250, i / 250);
    gui_start_level("%s", parts->str);
    gui_key("ctrl+f");
    gui_type("p4999");
    gui_click(LIST " > p49999");
    g_assert_cmpstr(gui_selection(), ==, "p49999");

    gui_enter("DjOutline > GtkSearchEntry", "particle");
    gui_click("DjSidePanel > Inspect");
    gui_box("DjInspector > 50000 selected");
    gui_enter("DjInspector > #mass > GtkEntry", "3");
    g_assert_cmpfloat(dj_part_number(test_part(gui_level(), "p31234"), "mass"), ==, 3);
}

/* The rod moves with its two ends, so it joins their group. */
static void test_grouping_as_on_the_canvas(void)
{
    start();
    g_assert_cmpstr(gui_property("Group the selection", "sensitive"), ==, "false");
    gui_click(LIST " > top");
    gui_key_down("ctrl");
    gui_click(LIST " > ~bob");
    gui_key_up("ctrl");
    g_assert_cmpstr(gui_selection(), ==, "top bob");
    gui_click("Group the selection");
    g_assert_cmpstr(gui_selection(), ==, "top bob arm");
    g_assert_cmpstr(text_of("arm", "group"), ==, "Group");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/outline/selection-goes-both-ways", test_selection_goes_both_ways);
    gui_add("/outline/groups", test_groups);
    gui_add("/outline/layers", test_layers);
    gui_add("/outline/fifty-thousand-parts", test_fifty_thousand_parts);
    gui_add("/outline/grouping-as-on-the-canvas", test_grouping_as_on_the_canvas);
    return gui_run();
}
