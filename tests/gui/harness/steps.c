#include "steps.h"

const char *write_level(const char *name, const char *title)
{
    g_autofree char *xml =
        g_markup_printf_escaped("<level version='1' title='%s'>" ONE_PARTICLE "</level>\n", title);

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

void make_prefab(const char *name)
{
    gui_key("shift+k");
    gui_wait(gui_exists("GtkWindow:Name"));
    gui_type(name);
    gui_key("Return");
}

void set_row(const char *title, const char *text)
{
    g_autofree char *field = g_strdup_printf("DjSidePanel > GtkListBoxRow:%s > GtkText", title);

    gui_enter(field, text);
}

void add_from_menu(const char *button, const char *search)
{
    gui_click(button);
    gui_enter("GtkPopover > GtkSearchEntry", search);
    gui_wait(!gui_exists("GtkPopover"));
}

void save_as(const char *path)
{
    gui_key("ctrl+shift+s");
    gui_choose_file(path);
}

DjWorld *saved_world(const char *path)
{
    return test_world_of(gui_save(path));
}

int count_saved_parts(const char *path)
{
    g_autoptr(DjLevel) level = test_load_level(path);

    return dj_level_n_parts(level);
}

bool file_says(const char *path, const char *part)
{
    g_autofree char *contents = NULL;

    return g_file_get_contents(path, &contents, NULL, NULL) && strstr(contents, part);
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

void quit(void)
{
    gui_key("ctrl+q");
    gui_wait_exit();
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

void play_test(void)
{
    gui_key("ctrl+Return");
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
