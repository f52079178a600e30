/* Cut, copy, paste, duplicate, and stamps that the user saves. */
#include "editing.h"

static void paste(const char *keys, int parts_after)
{
    gui_key(keys);
    gui_wait(dj_level_n_parts(gui_level()) == parts_after);
}

static void assert_rod_joins(double x1, double y1, double x2, double y2)
{
    g_autofree char *on = g_strdup_printf("on=\"%s %s\"", particle_at(x1, y1), particle_at(x2, y2));

    assert_xml(on);
}

static void test_copy_and_paste(void)
{
    gui_start_level(BEAM);
    const char *before = gui_level_xml();

    click(0, 1);
    gui_key("ctrl+c");
    assert_contains(gui_clipboard(), "<rod id=\"beam\" on=\"a b\"/>");
    gui_move(gui_at(0.5, 2));
    paste("ctrl+v", 6);
    gui_move(gui_at(0, -1));
    paste("ctrl+v", 9);
    assert_rod_joins(-0.5, 2, 1.5, 2);
    assert_rod_joins(-1, -1, 1, -1);
    paste("ctrl+d", 12);
    assert_rod_joins(-0.75, -0.75, 1.25, -0.75);
    gui_key("ctrl+z ctrl+z ctrl+z");
    assert_level_is(before);
}

static void test_cut_into_another_level(void)
{
    gui_start_level(BEAM);
    click(0, 1);
    paste("ctrl+x", 0);
    gui_key("ctrl+n");
    gui_wait(gui_exists("DjCanvas"));
    int count = dj_level_n_parts(gui_level());
    paste("ctrl+shift+v", count + 3);
    assert_rod_joins(-1, 1, 1, 1);
}

static void test_from_a_chat(void)
{
    gui_start_level("%s", "");
    click(0, 0);
    gui_set_clipboard("See you at eight");
    gui_key("ctrl+v");
    gui_wait(gui_exists("~Nothing was pasted"));
    gui_set_clipboard("Try this:\n```xml\n<level version='1'>" BEAM "</level>\n```");
    paste("ctrl+shift+v", 3);
    assert_selection("a b beam");
}

static void save_stamp(const char *name)
{
    gui_command("Save as Stamp");
    gui_enter("GtkWindow:Save as Stamp > GtkText", name);
}

static void test_saved_stamp(void)
{
    gui_start_level(BEAM);
    click(0, 1);
    save_stamp("<b>Beam</b> 1/2");
    gui_wait(gui_exists("DjPalette > ~Beam"));
    save_stamp("<b>Beam</b> 1/2");
    gui_wait(gui_exists("~already"));
    gui_key("Escape");
    gui_wait(!gui_exists("~already"));
    gui_kill();

    gui_start_level("%s", "");
    gui_click("DjPalette > ~Beam");
    click(1, 0);
    assert_rod_joins(0, 0, 2, 0);
    gui_screenshot("editing-saved-stamp", NULL);
    gui_click("DjCanvas > @canvas.delete-stamp");
    gui_answer("Delete");
    gui_wait(!gui_exists("DjPalette > ~Beam"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/editing/clipboard/copy-and-paste", test_copy_and_paste);
    gui_add("/editing/clipboard/cut-into-another-level", test_cut_into_another_level);
    gui_add("/editing/clipboard/from-a-chat", test_from_a_chat);
    gui_add("/editing/clipboard/saved-stamp", test_saved_stamp);
    return gui_run();
}
