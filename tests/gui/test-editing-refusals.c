/* An edit that would lose something leaves the level alone, and the window says why. */
#include "editing.h"

#define LOCKED_ROD \
    "<layer name='Frame' locked='true'/><particle id='a' at='-2 0'/><particle id='b' at='0 0'/>" \
    "<rod id='kept' on='a b' layer='Frame'/><particle id='loose' at='2 1'/>"

#define assert_told(text) gui_wait(gui_exists("AdwToastWidget > ~" text))

static void test_locked_rod(void)
{
    gui_start_level(LOCKED_ROD);
    const char *before = gui_level_xml();

    drag(0, 0, 0, 2);
    assert_told("whose layer “Frame” is locked");
    gui_key("ctrl+a shift+h Right shift+f ctrl+x");
    assert_told("Nothing was cut");
    assert_level_is(before);

    gui_key("Delete");
    assert_told("“a” stays");
    g_assert_cmpstr(all_ids(gui_level()), ==, "a b kept");
    gui_screenshot("refusal-locked-rod", NULL);
}

static void test_weld(void)
{
    gui_start_level(
        "<particle id='a' at='-1 1' fixed='true'/><particle id='m' at='0 2' fixed='true'/>"
        "<particle id='b' at='1 1' fixed='true'/>"
        "<optic id='lens' on='a m b' acts-as='lens'/>"
        "<particle id='x' at='-2 -1' name='X'/><particle id='y' at='2 -1' name='Y'/>");
    const char *before = gui_level_xml();

    click(-1, 1);
    click_holding("shift", 1, 1);
    assert_selection("a b");
    gui_key("shift+w");
    assert_told("“lens” is on both particles");
    gui_screenshot("refusal-weld", NULL);
    drag(-2, -1, 2, -1);
    assert_told("differ in “Name”");
    assert_level_is(before);
}

static void test_split(void)
{
    gui_start_level(CORNER "<door id='d' on='b a c'/>");
    const char *before = gui_level_xml();

    click(-0.5, 1);
    gui_key("shift+x");
    assert_told("“d” needs “beam” to stay in one piece");
    assert_level_is(before);
}

static void test_last_subject(void)
{
    gui_start_level("<particle id='ball' at='-2 1' fixed='true'/>"
                    "<no-go id='pit' from='0 0' to='2 1' parts-ref='ball'/>");
    const char *before = gui_level_xml();

    click(-2, 1);
    gui_key("Delete");
    assert_told("“pit” would lose every part");
    assert_level_is(before);

    click(0.5, 1);
    assert_selection("pit");
    gui_command("Save as Stamp");
    gui_enter("GtkWindow:Save as Stamp > GtkText", "Pit");
    gui_wait(gui_exists("~which is not selected"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/refusals/locked-rod", test_locked_rod);
    gui_add("/editing/refusals/weld", test_weld);
    gui_add("/editing/refusals/split", test_split);
    gui_add("/editing/refusals/last-subject", test_last_subject);
    return gui_run();
}
