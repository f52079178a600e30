/* The Inspect page: parts of every kind, many at once, and the level's settings. */
#include "steps.h"

#define SWING \
    "<particle id='top' at='0 2' fixed='true'/><particle id='bob' at='2 2' mass='2'/>" \
    "<rod id='arm' on='top bob'/>"

#define ROW(name) "DjInspector > #" name
#define FIELD(name) ROW(name) " > GtkEntry"

#define assert_field(name, expected) \
    g_assert_cmpstr(gui_property(FIELD(name), "text"), ==, expected)
#define await_field(name, expected) \
    gui_wait(g_str_equal(gui_property(FIELD(name), "text"), expected))

static void test_as_drawn_and_absent(void)
{
    gui_start_level(SWING);
    gui_click_at(gui_at(1, 2));
    await_field("length", "2");
    g_assert_true(gui_says(ROW("length"), "as drawn"));
    g_assert_cmpstr(gui_property(FIELD("stiffness"), "placeholder-text"), ==, "Rigid");
    gui_box("DjInspector > Force");

    gui_enter(FIELD("length"), "1.5 m");
    gui_enter(FIELD("stiffness"), "200");
    assert_xml("length=\"1.5\" stiffness=\"200\"");
    await_field("length", "1.5");
    gui_screenshot("inspector", NULL);
    gui_key("ctrl+z");
    assert_xml("length=\"1.5\"/>");
    gui_click(ROW("length") " > GtkButton");
    assert_xml("on=\"top bob\"/>");

    g_assert_false(gui_exists(ROW("thickness")));
    gui_click(ROW("solid") " > GtkSwitch");
    gui_box(ROW("thickness"));
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_a_bomb_shows_its_particle(void)
{
    gui_start_level("<particle id='shell' at='0 1' radius='0.15'/><bomb id='bomb' on='shell'/>");
    gui_click_at(gui_at(0, 1));
    g_assert_cmpstr(gui_selection(), ==, "bomb");
    await_field("radius", "0.15");
    gui_enter(FIELD("mass"), "4");
    gui_enter(FIELD("blast"), "90");
    assert_xml("radius=\"0.15\" mass=\"4\"");
    assert_xml("on=\"shell\" blast=\"90\"");
}

static void test_bad_input(void)
{
    gui_start_level(SWING);
    gui_click_at(gui_at(2, 2));
    gui_enter(FIELD("mass"), "-3");
    g_assert_true(gui_says(ROW("mass"), "It must be more than 0."));
    assert_field("mass", "-3");
    assert_xml("mass=\"2\"");
    gui_screenshot("inspector-refusal", "DjSidePanel");
    gui_key("Escape");
    assert_field("mass", "2");

    gui_enter(FIELD("id"), "top");
    g_assert_true(gui_exists(ROW("id") " > .error"));
    gui_enter(FIELD("id"), "weight");
    assert_xml("on=\"top weight\"");
}

static void test_typing_is_never_lost(void)
{
    const char *path = gui_start_level(SWING);

    gui_click_at(gui_at(2, 2));
    gui_click(FIELD("mass"));
    gui_key("5");
    gui_click_at(gui_at(0, 2));
    await_field("mass", "1");
    g_assert_cmpfloat(dj_part_number(test_part(gui_level(), "bob"), "mass"), ==, 5);

    gui_click(FIELD("mass"));
    gui_key("ctrl+a 7");
    g_assert_cmpfloat(dj_part_number(test_part(gui_save(path), "top"), "mass"), ==, 7);
}

static void test_follows_a_drag(void)
{
    gui_start_level(SWING);
    gui_begin_drag(gui_at(2, 2), gui_at(1, 1));
    await_field("at", "1");
    gui_key("Escape");
    gui_release(1);
    await_field("at", "2");
}

static void test_many_at_once(void)
{
    gui_start_level(SWING);
    gui_key("ctrl+a");
    gui_box("DjInspector > 2 selected");
    g_assert_cmpstr(gui_property(FIELD("mass"), "placeholder-text"), ==, "Mixed");
    g_assert_true(gui_says(ROW("fixed"), "Mixed"));
    gui_screenshot("inspector-many", "DjSidePanel");
    gui_enter(FIELD("at") "[1]", "3");
    gui_enter(FIELD("mass"), "4");
    assert_xml("id=\"top\" at=\"0 3\" fixed=\"true\" mass=\"4\"");
    assert_xml("id=\"bob\" at=\"2 3\" mass=\"4\"");
    gui_key("ctrl+z");
    assert_xml("id=\"top\" at=\"0 3\" fixed=\"true\"/>");
    assert_xml("id=\"bob\" at=\"2 3\" mass=\"2\"");
}

static void test_german(void)
{
    if (!gui_use_german())
        return;
    gui_start_level(SWING);
    gui_click_at(gui_at(2, 2));
    await_field("radius", "0,05");
    assert_contains(gui_text(ROW("friction")), "Reibung");
    gui_enter(FIELD("mass"), "1,5");
    assert_xml("mass=\"1.5\"");
}

static void select_by_name(const char *id)
{
    gui_key("ctrl+f");
    gui_type(id);
    gui_key("Return");
    gui_click("DjSidePanel > Inspect");
}

static void test_all_kinds(void)
{
    gui_setenv("DEJEWELED_PLUGIN_PATH", g_test_get_filename(G_TEST_BUILT, "gui", "sampler", NULL));
    gui_start_level(SWING "<test.sampler id='it'/>");
    select_by_name("sampler");
    assert_contains(gui_property(ROW("weight"), "tooltip-text"), "How <heavy> it is.");
    gui_enter(FIELD("weight"), "2.5");
    gui_enter(FIELD("teeth"), "12");
    gui_click(ROW("shiny") " > GtkSwitch");
    gui_enter(FIELD("motto"), "a < b");
    gui_click(ROW("shape") " > GtkDropDown");
    gui_click("GtkPopover > Square");
    gui_wait(!gui_exists("GtkPopover"));
    gui_enter(FIELD("tint"), "ff8800");
    gui_enter(FIELD("offset"), "-1");
    gui_enter(FIELD("path"), "0 0; 1 2");
    assert_xml("tint=\"#ff8800\" offset=\"-1 0\" path=\"0 0 1 2\"");
    gui_enter(FIELD("friends-ref"), "nobody");
    g_assert_true(gui_says(ROW("friends-ref"), "No part has the id “nobody”."));
    gui_click(ROW("friends-ref") " > GtkToggleButton");
    gui_click_at(gui_at(2, 2));
    gui_click(ROW("friends-ref") " > GtkToggleButton");
    g_assert_cmpstr(gui_selection(), ==, "it");
    gui_click(ROW("picture-file") " > Choose a file");
    gui_choose_file(test_file("sky.png", ""));
    await_field("picture-file", "sky.png");
    assert_xml("weight=\"2.5\" teeth=\"12\" shiny=\"true\" motto=\"a &lt; b\" shape=\"square\"");
    assert_xml("friends-ref=\"bob\" picture-file=\"sky.png\"");
    gui_screenshot("inspector-kinds", "DjSidePanel");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_placeholder(void)
{
    gui_start_level(SWING "<acme.winch id='lift' on='top' drum='0.2'><cable/></acme.winch>");
    select_by_name("winch");
    gui_box("DjInspector > ~No loaded plugin provides “acme.winch”");
    gui_enter(FIELD("drum"), "0.3");
    assert_xml("drum=\"0.3\"");
    assert_xml("<cable/>");
}

static void test_own_properties(void)
{
    gui_start_level(SWING);
    gui_click("Add a property");
    gui_type("par time");
    gui_key("Return");
    gui_enter(FIELD("par time"), "12,5");
    assert_xml("<property name=\"par time\" type=\"number\" value=\"12.5\"/>");

    gui_click_at(gui_at(2, 2));
    gui_wait(!gui_exists(ROW("par time")));
    gui_click("Add a property");
    gui_type("secret");
    gui_key("Tab space");
    gui_box("GtkPopover > On or off");
    gui_key("Down Down Return");
    gui_wait(!gui_exists("GtkPopover"));
    gui_click("DjInspector > Add");
    gui_click(ROW("secret") " > GtkSwitch");
    g_assert_cmpint(dj_part_n_children(test_part(gui_level(), "bob")), ==, 1);
    assert_xml("<property name=\"secret\" type=\"flag\" value=\"true\"/>");
    gui_click("Remove “secret”");
    g_assert_cmpint(dj_part_n_children(test_part(gui_level(), "bob")), ==, 0);
}

static void test_level_settings(void)
{
    gui_start_level(SWING);
    gui_enter(FIELD("title"), "Swing <b>");
    gui_wait(shows_level("Swing <b>"));
    gui_enter(FIELD("gravity") "[1]", "-1.62");
    gui_screenshot("inspector-level", NULL);
    gui_enter(FIELD("bounds-to"), "9");

    assert_xml("gravity=\"0 -1.62\"");
    assert_xml("bounds-to=\"9 0\"");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_long_text(void)
{
    gui_start_level(SWING);
    gui_enter(FIELD("title"), "Short");
    g_assert_cmpstr(gui_property(FIELD("title"), "shortened"), ==, "false");
    gui_enter(FIELD("title"), "A title that is a great deal longer than its row has room for");
    g_assert_cmpstr(gui_property(FIELD("title"), "shortened"), ==, "true");
    gui_click(FIELD("title"));
    g_assert_cmpstr(gui_property(FIELD("title"), "shortened"), ==, "false");
}

static void test_escape_reaches_the_canvas(void)
{
    gui_start_level(SWING);
    gui_click_at(gui_at(2, 2));
    gui_click(FIELD("mass"));
    gui_key("7 Escape");
    assert_field("mass", "2");
    g_assert_cmpstr(gui_selection(), ==, "bob");
    gui_key("Escape");
    g_assert_cmpstr(gui_selection(), ==, "");
    g_assert_true(gui_has_focus("DjCanvas"));
}

static void test_unit_and_label_focus_the_field(void)
{
    gui_start_level(SWING);
    gui_click_at(gui_at(2, 2));
    gui_click(ROW("mass") " > .dj-unit");
    gui_key("5 Return");
    gui_click(ROW("velocity") " > .dj-unit");
    gui_key("3 Return");
    gui_click(ROW("name") " > .dj-row-label");
    gui_key("r o d Return");

    const DjPart *bob = test_part(gui_level(), "bob");
    g_assert_cmpfloat(dj_part_number(bob, "mass"), ==, 5);
    g_assert_cmpfloat(dj_part_vector(bob, "velocity").y, ==, 3);
    g_assert_cmpstr(dj_part_text(bob, "name"), ==, "rod");
    g_assert_cmpstr(gui_property("DjCanvas", "tool"), ==, "select");
}

static void test_colour_chooser(void)
{
    gui_setenv("DEJEWELED_PLUGIN_PATH", g_test_get_filename(G_TEST_BUILT, "gui", "sampler", NULL));
    gui_start_level(SWING "<test.sampler id='it' tint='#123456'/>");
    select_by_name("sampler");
    gui_click(ROW("tint") " > DjColorButton");
    gui_click("GtkColorChooserDialog > GtkColorSwatch[0]");
    gui_screenshot("inspector-colour", NULL);
    gui_click("GtkColorChooserDialog > Select");
    /* The first colour of GNOME's palette. */
    await_field("tint", "#99c1f1");
    assert_xml("tint=\"#99c1f1\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/inspector/as-drawn-and-absent", test_as_drawn_and_absent);
    gui_add("/inspector/bad-input", test_bad_input);
    gui_add("/inspector/typing-is-never-lost", test_typing_is_never_lost);
    gui_add("/inspector/follows-a-drag", test_follows_a_drag);
    gui_add("/inspector/many-at-once", test_many_at_once);
    gui_add("/inspector/german", test_german);
    gui_add("/inspector/all-kinds", test_all_kinds);
    gui_add("/inspector/placeholder", test_placeholder);
    gui_add("/inspector/own-properties", test_own_properties);
    gui_add("/inspector/level", test_level_settings);
    gui_add("/inspector/long-text", test_long_text);
    gui_add("/inspector/escape-reaches-the-canvas", test_escape_reaches_the_canvas);
    gui_add("/inspector/unit-and-label-focus-the-field", test_unit_and_label_focus_the_field);
    gui_add("/inspector/colour-chooser", test_colour_chooser);
    gui_add("/inspector/covered-particle", test_a_bomb_shows_its_particle);
    return gui_run();
}
