#include "steps.h"

const char *write_level(const char *name, const char *title)
{
    g_autofree char *folder = g_path_get_dirname(test_path(name));
    g_autofree char *xml =
        g_markup_printf_escaped("<level version='1' title='%s'>" ONE_PARTICLE "</level>\n", title);

    g_mkdir_with_parents(folder, 0777);
    return test_file(name, xml);
}

void place_particle(double x, double y)
{
    int before = gui_count_parts("particle");

    gui_look_at(0, 1, 80);
    gui_key("p");
    gui_click_at(gui_at(x, y));
    g_assert_cmpint(gui_count_parts("particle"), ==, before + 1);
}

int count_saved_parts(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), path, &error);

    g_assert_no_error(error);
    return dj_level_n_parts(level);
}

bool is_marked_unsaved(void)
{
    return g_str_has_prefix(gui_property("DjWindow", "title"), "• ");
}

bool shows_level(const char *title)
{
    g_autofree char *ending = g_strconcat(title, " – Dejeweled", NULL);

    return g_str_has_suffix(gui_property("DjWindow", "title"), ending);
}

int count_tabs(void)
{
    return (int)g_ascii_strtoll(gui_property("AdwTabView", "n-pages"), NULL, 10);
}

void pick(const char *row_title, const char *item)
{
    g_autofree char *row = g_strconcat("AdwComboRow:", row_title, NULL);
    g_autofree char *choice = g_strconcat("GtkPopover > ", item, NULL);

    gui_click(row);
    gui_click(choice);
    gui_wait(!gui_exists("GtkPopover"));
}

const char *export_pack_to(const char *source, const char *name)
{
    g_auto(TestResult) result = test_cli("convert", source, "-o", test_path(name), NULL);

    g_assert_cmpint(result.status, ==, 0);
    return test_path(name);
}

void start_playing(const char *pack)
{
    gui_start(pack, NULL);
    gui_click("@player.continue");
    gui_box(SCENE);
}

void run_until(const char *result)
{
    gui_click("@play.run");
    gui_wait(gui_says("#result", result));
}

void drag_in_scene(double x1, double y1, double x2, double y2)
{
    gui_drag(gui_in(SCENE, x1, y1), gui_in(SCENE, x2, y2));
}

void quit(void)
{
    gui_key("ctrl+q");
    gui_wait_exit();
}
