/* The Rules page, and which rules it lists. */
#include "editing.h"

#define GOAL "<goal id='goal' from='1 -1' to='2 0' parts-ref='b'/>"
#define ALLOW_WALL "<rules><allow name='wall'/></rules>"

#define ROW(name) "DjRulesPage > #" name
#define FIELD(name) ROW(name) " > GtkEntry"

static void open_rules(const char *parts)
{
    gui_start_level(BEAM "%s", parts);
    gui_click("DjSidePanel > Rules");
    gui_box(ROW("hint"));
}

static void test_setting_rules(void)
{
    open_rules(GOAL);
    click(0, 1);
    add_from_menu("Allow a tool", "spring");
    gui_enter(FIELD("time-limit"), "20");
    gui_enter(FIELD("budget"), "400");
    gui_enter(FIELD("anchors-ref"), "a");
    gui_enter(FIELD("cost"), "20");
    gui_enter(FIELD("most"), "4");
    add_from_menu("Let players change a property", "rod stiffness");
    gui_enter(FIELD("min"), "50");
    gui_enter(FIELD("max"), "10");
    g_assert_true(gui_says(ROW("max"), "cannot be above"));
    gui_enter(FIELD("max"), "900");
    gui_screenshot("rules", "DjSidePanel");

    assert_selection("beam");
    assert_xml("<rules time-limit=\"20\" budget=\"400\" anchors-ref=\"a\">");
    assert_xml("<allow name=\"spring\" cost=\"20\" most=\"4\"/>");
    assert_xml("<range name=\"rod.stiffness\" min=\"50\" max=\"900\"/>");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click("Remove “Spring”");
    g_assert_null(strstr(gui_level_xml(), "<allow"));
}

static void test_costs_have_units(void)
{
    open_rules("<material name='Oak' tool='rod'/><rules><allow name='Oak'/><allow name='box'/>"
               "<allow name='ragdoll'/></rules>");
    g_assert_true(g_str_has_suffix(g_strchomp((char *)gui_text(ROW("cost[0]"))), "/m"));
    g_assert_true(gui_says(ROW("cost[1]"), "/m²"));
    g_assert_false(gui_says(ROW("cost[2]"), "/m"));
}

static void test_an_anchor_is_picked_without_its_group(void)
{
    open_rules(ALLOW_WALL "<particle id='top' at='2 3' fixed='true' group='tower'/>"
                          "<particle id='foot' at='2 0' fixed='true' group='tower'/>");
    gui_click(ROW("anchors-ref") " > GtkToggleButton");
    click(2, 3);
    gui_key("Return");
    assert_xml("anchors-ref=\"top\"");
}

static void test_help_for_players(void)
{
    open_rules(GOAL ALLOW_WALL);
    gui_enter(FIELD("par"), "25");
    g_assert_false(gui_exists(ROW("second-hint")));
    gui_enter(FIELD("hint"), "Wait.");
    gui_box(ROW("second-hint"));
    g_assert_false(gui_exists(ROW("third-hint")));
    gui_enter(FIELD("second-hint"), "Let it swing.");
    gui_box(ROW("third-hint"));
    gui_enter(FIELD("demo"), "0 1 2 0.5");
    assert_xml(
        "<rules par=\"25\" hint=\"Wait.\" second-hint=\"Let it swing.\" demo=\"0 1 2 0.5\">");
}

static void test_only_what_applies(void)
{
    open_rules("");
    g_assert_true(gui_says("DjRulesPage", "sandbox"));
    g_assert_cmpint(gui_count("DjRulesPage > DjValueRow"), ==, 1);
    g_assert_false(gui_says("DjRulesPage", "Building"));
    g_assert_false(gui_says("DjRulesPage", "Players may change"));

    gui_click("DjPalette > #goal");
    drag(1, -1, 2, 0);
    gui_box(ROW("time-limit"));
    g_assert_false(gui_says("DjRulesPage", "sandbox"));
    g_assert_false(gui_exists(ROW("par")));

    add_from_menu("Allow a tool", "wall");
    gui_box(ROW("par"));
    gui_box(ROW("budget"));
    g_assert_false(gui_exists(ROW("demo-tool")));
    add_from_menu("Allow a tool", "rope");
    gui_box(ROW("demo-tool"));

    gui_key("ctrl+z ctrl+z ctrl+z");
    gui_wait(gui_count("DjRulesPage > DjValueRow") == 1);
}

static void test_what_is_set_is_never_hidden(void)
{
    open_rules("<rules budget='5' third-hint='Look up.'><range name='rod.length'/></rules>");
    gui_box(ROW("budget"));
    gui_box(ROW("third-hint"));
    gui_box("DjRulesPage > Rod: Length");
}

static void test_menus_offer_what_players_can_use(void)
{
    open_rules("<rules><allow name='wall'/><allow name='truss'/></rules>");
    gui_click("Let players change a property");
    const char *properties = gui_text("GtkPopover > GtkListBox");
    assert_contains(properties, "Wall: Friction");
    assert_contains(properties, "Rod: Strength");
    g_assert_null(strstr(properties, "Motor"));
    gui_key("Escape");
    gui_wait(!gui_exists("GtkPopover"));

    gui_click("Allow a tool");
    g_assert_null(strstr(gui_text("GtkPopover > GtkListBox"), "Jigsaw"));
}

static void test_typing_is_kept_for_its_own_level(void)
{
    open_rules("");
    gui_click(FIELD("hint"));
    gui_type("Half typed");
    gui_key("ctrl+n");
    gui_wait(dj_level_n_parts(gui_level()) == 0);
    g_assert_null(strstr(gui_level_xml(), "Half typed"));
    gui_key("ctrl+Page_Up");
    assert_xml("hint=\"Half typed\"");
}

static void test_tools_are_listed_in_order(void)
{
    open_rules(GOAL ALLOW_WALL);
    gui_click("Allow a tool");
    g_auto(GStrv) tools = g_strsplit(gui_text("GtkPopover > GtkListBox"), "\n", -1);
    g_assert_cmpuint(g_strv_length(tools), >, 10);
    for (int i = 1; tools[i] && *tools[i]; i++)
        g_assert_cmpint(g_ascii_toupper(*tools[i - 1]), <=, g_ascii_toupper(*tools[i]));
}

/* Two lines of a small font fit a row. Wrapped, "Time limit" would be narrower than "Budget". */
static void test_labels_with_room_do_not_wrap(void)
{
    gui_use_font("Cantarell 8");
    open_rules(GOAL ALLOW_WALL);
    DjBox two_words = gui_box("DjRulesPage > .dj-row-label:Time limit");
    DjBox one_word = gui_box("DjRulesPage > .dj-row-label:Budget");
    g_assert_cmpfloat(two_words.max.x - two_words.min.x, >, one_word.max.x - one_word.min.x);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/rules/setting-rules", test_setting_rules);
    gui_add("/rules/costs-have-units", test_costs_have_units);
    gui_add("/rules/anchor-without-its-group", test_an_anchor_is_picked_without_its_group);
    gui_add("/rules/help-for-players", test_help_for_players);
    gui_add("/rules/only-what-applies", test_only_what_applies);
    gui_add("/rules/what-is-set-is-never-hidden", test_what_is_set_is_never_hidden);
    gui_add("/rules/menus-offer-what-players-can-use", test_menus_offer_what_players_can_use);
    gui_add("/rules/typing-is-kept-for-its-own-level", test_typing_is_kept_for_its_own_level);
    gui_add("/rules/tools-are-listed-in-order", test_tools_are_listed_in_order);
    gui_add("/rules/labels-with-room-do-not-wrap", test_labels_with_room_do_not_wrap);
    return gui_run();
}
