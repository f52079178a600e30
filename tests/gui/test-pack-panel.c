/* The Pack page: from no project to an exported pack. */
#include <dejeweled/pack.h>
#include <glib/gstdio.h>

#include "../editor/catch.h"
#include "steps.h"

#define PACK "DjPackPanel"
#define LEVELS "DjPackLevels"

static const char *level_file(const char *name, const char *title, const char *children)
{
    g_autofree char *xml =
        g_strdup_printf("<level version='1' title='%s'>%s</level>", title, children);

    return test_file(name, xml);
}

static void await_order(const char *project, const char *expected)
{
    gui_box(expected);
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), project, NULL);
    int index = (int)g_ascii_strtoll(expected, NULL, 10) - 1;
    g_assert_cmpstr(dj_level_title(dj_pack_level(pack, index)), ==, strchr(expected, ' ') + 1);
}

static const char *start_with_three(void)
{
    const char *project = test_file("three.djproject",
                                    "<project version='1' title='Three'><level file='a.djlevel'/>"
                                    "<level file='b.djlevel'/><level file='c.djlevel'/></project>");

    level_file("a.djlevel", "Free", ONE_PARTICLE);
    level_file("b.djlevel", "Caught", CAUGHT);
    level_file("c.djlevel", "Dropped", DROPPED);
    gui_start(project, NULL);
    gui_box(LEVELS " > 3. Dropped");
    return project;
}

static void test_making_a_pack(void)
{
    const char *project = test_path("mine.djproject");

    gui_start(level_file("first.djlevel", "Caught", CAUGHT), NULL);
    gui_click("DjSidePanel > Pack");
    gui_click(PACK " > New Project…");
    gui_choose_file(project);
    gui_enter(PACK " > #title > GtkEntry", "Cuts & Co");
    gui_enter(PACK " > #author > GtkEntry", "Me");
    gui_click(PACK " > #demote > GtkSwitch");
    gui_click(PACK " > Add the Open Level");
    gui_enter(PACK " > #win-text > GtkEntry", "Well caught");
    gui_click(PACK " > Unlock a tool");
    gui_click("GtkPopover > Spring");
    gui_click(PACK " > Add level files");
    gui_choose_file(write_level("more/second.djlevel", "Second"));
    gui_box(LEVELS " > 2. Second");
    g_assert_true(file_says(project, "title=\"Cuts &amp; Co\" author=\"Me\" demote=\"true\""));
    g_assert_true(
        file_says(project, "\"first.djlevel\" win-text=\"Well caught\" unlocks=\"spring\""));
    g_assert_true(file_says(project, "file=\"more/second.djlevel\"/>"));
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");

    gui_click(PACK " > Export Pack…");
    gui_click("DjJobDialog > .suggested-action");
    gui_choose_file(test_path("mine.djpack"));
    gui_wait(g_file_test(test_path("mine.djpack"), G_FILE_TEST_EXISTS));
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), test_path("mine.djpack"), NULL);
    g_assert_cmpint(dj_pack_n_levels(pack), ==, 2);
}

static void test_reordering(void)
{
    const char *project = start_with_three();

    gui_begin_drag(gui_on(LEVELS " > 3. Dropped"), gui_on(LEVELS " > 2. Caught"));
    gui_glide(gui_on(LEVELS " > 1. Free"));
    gui_release(1);
    await_order(project, "1. Dropped");

    gui_click(LEVELS " > 2. Free");
    gui_key("alt+Down");
    await_order(project, "3. Free");
    gui_key("alt+Up alt+Up");
    await_order(project, "1. Free");
    gui_key("Delete");
    await_order(project, "1. Dropped");
    gui_click(PACK " > Undo the last change to the pack");
    await_order(project, "1. Free");
}

static void test_verifying_and_opening(void)
{
    start_with_three();
    gui_click(PACK " > Verify All");
    gui_box("~1 level is not proven winnable.");
    gui_box(LEVELS " > GtkListBoxRow:2. Caught > Solution wins at 1.4 s");
    gui_box(LEVELS " > GtkListBoxRow:3. Dropped > .error");
    gui_screenshot("pack-panel", NULL);

    /* The button hid itself while it had the focus. */
    double panel_edge = gui_box("DjSidePanel").min.x;
    gui_key("Home");
    g_assert_cmpfloat(gui_box("DjSidePanel").min.x, ==, panel_edge);

    gui_double_click(gui_on(LEVELS " > 2. Caught"));
    gui_wait(shows_level("Caught"));
    place_particle(1, 1.5);
    gui_wait(!gui_says(LEVELS, "Solution wins"));
}

static void test_a_missing_level(void)
{
    const char *project = start_with_three();

    g_assert_cmpint(g_remove(test_path("c.djlevel")), ==, 0);
    gui_box(LEVELS " > GtkListBoxRow:3. c.djlevel > .error");
    gui_click(PACK " > Verify All");
    gui_box(LEVELS " > Solution wins at 1.4 s");
    g_assert_true(file_says(project, "c.djlevel"));
}

static void test_renaming(void)
{
    const char *project = start_with_three();

    gui_click(PACK " > Rename the level’s file, or find it");
    gui_choose_file(test_path("first.djlevel"));
    gui_wait(file_says(project, "file=\"first.djlevel\" id=\"levels/a.djlevel\""));
    gui_screenshot("pack-renamed", NULL);

    /* The tab has followed its file, so saving does not bring the old name back. */
    g_assert_cmpint(g_unlink(test_path("first.djlevel")), ==, 0);
    gui_key("ctrl+s");
    gui_wait(g_file_test(test_path("first.djlevel"), G_FILE_TEST_EXISTS));
    g_assert_false(g_file_test(test_path("a.djlevel"), G_FILE_TEST_EXISTS));
}

/* Both solutions use the wall, which is the reward for the first level. */
static void test_verifying_with_a_locked_tool(void)
{
    level_file("a.djlevel", "Early", CAUGHT);
    level_file("b.djlevel", "Late", CAUGHT);
    gui_start(test_file("two.djproject",
                        "<project version='1'><level file='a.djlevel' unlocks='wall'/>"
                        "<level file='b.djlevel'/></project>"),
              NULL);
    gui_box(LEVELS " > 2. Late");
    gui_click(PACK " > Verify All");
    gui_box("~1 level is not proven winnable.");
    gui_box(LEVELS " > GtkListBoxRow:2. Late > Solution wins at 1.4 s");
    gui_screenshot("pack-locked-tool", NULL);
    assert_contains(gui_text(LEVELS " > GtkListBoxRow:1. Early"),
                    "a tool that no earlier level unlocks");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/pack-panel/making-a-pack", test_making_a_pack);
    gui_add("/pack-panel/reordering", test_reordering);
    gui_add("/pack-panel/verifying-and-opening", test_verifying_and_opening);
    gui_add("/pack-panel/a-missing-level", test_a_missing_level);
    gui_add("/pack-panel/renaming", test_renaming);
    gui_add("/pack-panel/a-locked-tool", test_verifying_with_a_locked_tool);
    return gui_run();
}
