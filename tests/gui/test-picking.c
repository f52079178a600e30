/* Picking the parts that a property refers to, and rows that stay under the pointer. */
#include "../paint/quarters.h"
#include "editing.h"

#define BALLS \
    "<particle id='ball' at='-2 2' radius='0.2'/><particle id='other' at='-1 3' radius='0.2'/>"
#define PICKER(name) "DjInspector > #" name " > GtkToggleButton"
#define SUBJECTS PICKER("parts-ref")
#define ANCHORS "DjRulesPage > #anchors-ref > GtkToggleButton"

static void draw_goal_and_pick(void)
{
    gui_start_level(BALLS);
    gui_click("DjPalette > #goal");
    drag(1, 0, 2.5, 1);
    gui_click(SUBJECTS);
    click(-2, 2);
    assert_selection("ball");
    g_assert_cmpint(gui_count_parts("goal"), ==, 1);
}

static void assert_picking_is_over(void)
{
    g_assert_cmpstr(gui_property(SUBJECTS, "active"), ==, "false");
    g_assert_cmpstr(dj_part_type_name(selected_part()), ==, "goal");
}

static void test_with_a_tool_in_hand(void)
{
    draw_goal_and_pick();
    gui_screenshot("picking", NULL);
    gui_click(SUBJECTS);
    assert_picking_is_over();
    assert_xml("parts-ref=\"ball\"");

    gui_click(SUBJECTS);
    click_holding("shift", -1, 3);
    gui_key("Return");
    assert_picking_is_over();
    assert_xml("parts-ref=\"ball other\"");
}

static void test_a_traced_body_is_one_part(void)
{
    gui_start_level("%s", "");
    gui_drop_file(write_quarters(200, 100), gui_at(-1, 2));
    gui_wait(gui_count_parts("picture") == 1);
    click(2, 0);
    gui_click(PICKER("follow-ref"));
    click(-1.25, 2.25);
    gui_key("Return");
    assert_xml("follow-ref=\"polygon1\"");
}

static void test_cancelling(void)
{
    static const char *const keys[] = {"Escape", "r", "ctrl+z", "ctrl+n ctrl+w"};

    draw_goal_and_pick();
    const char *level = gui_level_xml();
    for (int i = 0; i < DJ_COUNT(keys); i++) {
        gui_key(keys[i]);
        assert_picking_is_over();
        assert_level_is(level);
        gui_click(SUBJECTS);
        click(-2, 2);
    }

    /* With the focus in a field, which has its own use for Escape. */
    gui_click("DjInspector > #parts-ref > GtkText");
    gui_key("Escape");
    assert_picking_is_over();
    assert_level_is(level);
}

static void test_nothing_is_edited_meanwhile(void)
{
    draw_goal_and_pick();
    const char *level = gui_level_xml();

    gui_key("Delete Up ctrl+d");
    drag(-2, 2, -2, 0);
    assert_level_is(level);
    drag(-2.75, 1.5, -0.5, 3.5);
    assert_selection("ball other");
}

static double top_of(const char *selector)
{
    return gui_box(selector).min.y;
}

static void test_rows_stay_while_picking(void)
{
    gui_start_level(BALLS "<rules><allow name='rod'/></rules>");
    gui_click("DjSidePanel > Rules");
    gui_click(ANCHORS);
    DjVec tick = gui_on(ANCHORS);

    click(-2, 2);
    gui_key("F5");
    gui_wait(gui_frame() > 10);
    gui_click_at(tick);
    assert_xml("anchors-ref=\"ball\"");
}

static void test_row_stays_while_checks_change(void)
{
    static const char *const row = "DjInspector > #follow-ref";

    gui_start_level(BALLS "<particle id='twin' at='-2 2' radius='0.2'/>"
                          "<goal id='goal' from='1 0' to='2 1' parts-ref='other'/>");
    gui_key("ctrl+a Delete");
    gui_wait(gui_says("DjChecksList", "No problems found"));
    double height = dj_box_size(gui_box("DjChecksList")).y;
    gui_move(gui_on(row));
    double top = top_of(row);

    gui_key("ctrl+z");
    gui_wait(gui_says("DjChecksList", "twin"));
    g_assert_cmpfloat(top_of(row), ==, top);
    g_assert_cmpfloat(dj_box_size(gui_box("DjChecksList")).y, >, height);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/picking/with-a-tool-in-hand", test_with_a_tool_in_hand);
    gui_add("/picking/traced-body", test_a_traced_body_is_one_part);
    gui_add("/picking/cancelling", test_cancelling);
    gui_add("/picking/nothing-is-edited-meanwhile", test_nothing_is_edited_meanwhile);
    gui_add("/picking/rows-stay-while-picking", test_rows_stay_while_picking);
    gui_add("/picking/row-stays-while-checks-change", test_row_stays_while_checks_change);
    return gui_run();
}
