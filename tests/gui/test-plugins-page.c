/* The Plugins page: what each module adds, why one failed, and switching one off. */
#include "steps.h"

#define PAGE "AdwPreferencesPage"
#define DOOR PAGE " > GtkListBoxRow:~door.so"

static void open_page(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_command("Plugins");
    gui_box(PAGE " > ~native code that runs with your rights");
}

static void test_listing(void)
{
    g_autofree char *folder = g_path_get_dirname(test_file("<junk> & co.so", "Not a module"));

    gui_setenv("DEJEWELED_PLUGIN_PATH", folder);
    open_page();
    gui_box(PAGE " > GtkListBoxRow:<junk> & co > .error");
    gui_screenshot("plugins-page", NULL);
    gui_box(DOOR " > Parts: Door");
    gui_box(PAGE " > ~Exports: PNG");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_switching_off(void)
{
    open_page();
    gui_click(DOOR " > GtkSwitch");
    gui_box(DOOR " > ~next starts");
    gui_key("Escape");
    gui_wait(!gui_exists(PAGE));
    g_assert_true(gui_says("DjPalette", "Door"));
    quit();

    open_page();
    g_assert_true(gui_exists("DjPalette > Pin"));
    g_assert_false(gui_says("DjPalette", "Door"));
    gui_box(DOOR " > Switched off.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/plugins-page/listing", test_listing);
    gui_add("/plugins-page/switching-off", test_switching_off);
    return gui_run();
}
