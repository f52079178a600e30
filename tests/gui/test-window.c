/* Getting about: tabs, recent files, the start page, commands and the layout. */
#include <glib/gstdio.h>

#include "steps.h"

#define PALETTE "DjCommandPalette"
#define QUIET_TIME (2 * G_TIME_SPAN_SECOND)

static void test_tabs(void)
{
    const char *first = write_level("first.djlevel", "First");

    gui_start(first, write_level("second.djlevel", "Second"), NULL);
    g_assert_cmpint(count_tabs(), ==, 2);
    g_assert_true(shows_level("Second"));
    place_particle(1, 1);

    gui_click("AdwTab:First");
    g_assert_cmpint(gui_count_parts("particle"), ==, 1);
    g_assert_false(is_marked_unsaved());
    gui_key("ctrl+z ctrl+Page_Down");
    g_assert_true(shows_level("• Second"));
    g_assert_cmpint(gui_count_parts("particle"), ==, 2);

    /* A file that is open, by whatever path, comes to the front. */
    g_assert_cmpint(symlink(first, test_path("link.djlevel")), ==, 0);
    gui_open(test_path("link.djlevel"));
    g_assert_true(shows_level("First"));
    g_assert_cmpint(count_tabs(), ==, 2);
    gui_key("ctrl+w");
    g_assert_true(shows_level("Second"));
    place_particle(2, 1);
}

static void test_dragged_tab_stays_in_the_window(void)
{
    gui_start(write_level("first.djlevel", "First"), write_level("second.djlevel", "Second"), NULL);
    place_particle(1, 1);
    gui_begin_drag(gui_on("AdwTab:~Second"), gui_at(0, 0));
    gui_glide(dj_vec(5, 5));
    g_assert_cmpint(count_tabs(), ==, 2);
    gui_release(1);
    g_assert_true(shows_level("• Second"));

    gui_drag(gui_on("AdwTab:~Second"), dj_vec_sub(gui_on("AdwTab:First"), dj_vec(40, 0)));
    gui_wait(gui_on("AdwTab:~Second").x < gui_on("AdwTab:First").x);
}

static void test_recent_files(void)
{
    const char *gone = write_level("gone.djlevel", "Gone");

    gui_start(write_level("kept.djlevel", "Kept"), gone, NULL);
    quit();
    g_unlink(gone);

    gui_start(NULL);
    gui_click("DjStartPage > gone.djlevel");
    gui_answer("Close");
    gui_wait(!gui_exists("DjStartPage > gone.djlevel"));
    gui_click("DjStartPage > kept.djlevel");
    gui_wait(shows_level("Kept"));
    gui_key("ctrl+w");
    gui_command("kept");
    gui_wait(shows_level("Kept"));

    gui_command("clear recent");
    gui_key("ctrl+w");
    gui_box("DjStartPage");
    g_assert_false(gui_exists("DjStartPage > kept.djlevel"));
}

static void test_example_opens_as_a_copy(void)
{
    gui_start(NULL);
    gui_wait(gui_count("@win.open-copy") >= 5);
    gui_screenshot("start-page", NULL);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click("@win.open-copy");
    g_assert_cmpint(dj_level_n_parts(gui_level()), >, 3);
    assert_contains(gui_text("#title"), "Not saved yet");

    gui_key("alt+Home");
    gui_click("#back_button");
    gui_key("ctrl+s");
    gui_box("GtkFileChooserDialog");
}

static void test_drop_opens(void)
{
    gui_start(NULL);
    gui_drop_file(write_level("first.djlevel", "First"), gui_on("Draw It and Watch It Run"));
    gui_wait(shows_level("First"));
    gui_drop_file(write_level("second.djlevel", "Second"), gui_in("DjCanvas", 0, 0));
    gui_wait(shows_level("Second"));
}

static void test_command_palette(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_key("ctrl+shift+p");
    gui_box(PALETTE);
    gui_screenshot("command-palette", NULL);
    g_assert_false(gui_exists(PALETTE " > Undo"));
    gui_type("no such thing");
    gui_key("Return");
    g_assert_true(gui_exists("No command matches."));
    gui_key("Escape");

    gui_command("spring");
    g_assert_cmpstr(gui_property("DjCanvas", "tool"), ==, "spring");
    gui_command("sel all");
    g_assert_cmpstr(gui_selection(), ==, "first");

    gui_key("ctrl+shift+p");
    gui_box(PALETTE);
    gui_type("save");
    gui_key("Down Return");
    gui_box("GtkFileChooserDialog");
}

static void test_keys_work_after_a_menu(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_key("F10");
    gui_click("GtkPopover > GtkModelButton:Select");
    gui_click("GtkPopover > Select All");
    g_assert_cmpstr(gui_selection(), ==, "first");
    gui_key("F10");
    gui_click("GtkPopover > Edit");
    gui_key("Escape Delete");
    g_assert_cmpint(gui_count_parts("particle"), ==, 0);
}

/* The editor's keys must not reach the level behind a play-test. */
static void test_play_test_takes_over(void)
{
    gui_start_level(ONE_PARTICLE);
    place_particle(1, 1);
    gui_key("ctrl+Return");
    g_assert_false(gui_exists("DjSidePanel"));
    gui_key("ctrl+z ctrl+a Delete ctrl+w ctrl+Page_Down ctrl+Return");
    gui_box("DjSidePanel");
    g_assert_cmpint(gui_count_parts("particle"), ==, 2);
    g_assert_true(gui_has_focus("DjCanvas"));
}

static void test_no_key_has_two_commands(void)
{
    gui_start_level(ONE_PARTICLE);
    g_auto(GStrv) keys = g_strsplit(gui_command_keys(), "\n", -1);

    g_assert_cmpint(g_strv_length(keys), >, 50);
    for (char **key = keys; *key; key++)
        if (g_strv_contains((const char *const *)key + 1, *key))
            g_test_fail_printf("Two commands are on %s", *key);
}

static void test_help_windows(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_key("F1");
    assert_contains(gui_text("#shortcuts_window"), "Save As…\nShift+Ctrl+S");
    assert_contains(gui_text("#shortcuts_window"), "Rod\nR");
    gui_screenshot("shortcuts", NULL);
    gui_key("Escape");

    gui_key("F10");
    gui_click("GtkPopover > About Dejeweled");
    assert_contains(gui_text("AdwAboutWindow"), DJ_VERSION);
}

static void test_hint_follows_the_tool(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_key("d");
    assert_contains(gui_text("DjTab > #hint"), "hinge");
    gui_key("v");
    gui_click_at(gui_at(0, 0));
    g_assert_false(gui_says("DjTab > #hint", "hinge"));
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static double width_of(const char *selector)
{
    return dj_box_size(gui_box(selector)).x;
}

/* Drags the divider on the widget's right. */
static void widen(const char *selector, double distance)
{
    DjBox box = gui_box(selector);
    DjVec divider = dj_vec(box.max.x, dj_box_centre(box).y);

    gui_drag(divider, dj_vec_add(divider, dj_vec(distance, 0)));
}

static void test_layout_is_remembered(void)
{
    gui_start_level(ONE_PARTICLE);
    double first_panel = width_of("DjSidePanel");
    widen("DjLivePane", -60);
    widen("DjCanvas", 80);
    double panel = width_of("DjSidePanel"), canvas = width_of("DjCanvas");
    g_assert_cmpfloat(panel, >, first_panel + 50);
    g_assert_cmpfloat(canvas, >, width_of("DjLivePane") + 100);
    gui_key("shift+m F9 ctrl+q");
    gui_wait_exit();

    gui_start_level(ONE_PARTICLE);
    g_assert_false(gui_exists("DjSidePanel"));
    g_assert_false(gui_exists("DjMinimap"));
    gui_key("F9");
    assert_near(width_of("DjSidePanel"), panel, 1);
    assert_near(width_of("DjCanvas"), canvas, 1);
    gui_key("shift+F9");
    gui_wait(!gui_exists("DjLivePane"));
}

static void test_hidden_divider_takes_no_clicks(void)
{
    gui_start_level("%s", "");
    DjBox canvas = gui_box("DjCanvas");
    DjVec divider = {canvas.max.x, dj_box_centre(canvas).y};

    gui_key("p shift+F9");
    gui_wait(width_of("DjCanvas") > dj_box_size(canvas).x + 100);
    gui_click_at(divider);
    g_assert_cmpint(gui_count_parts("particle"), ==, 1);

    gui_key("shift+F9");
    gui_wait(gui_exists("DjLivePane"));
    gui_drag(divider, dj_vec_add(divider, dj_vec(-60, 0)));
    g_assert_cmpfloat(width_of("DjCanvas"), <, dj_box_size(canvas).x - 50);
}

/* How often the editor's threads have been woken or set aside, and their time on a core. */
static char *read_activity(void)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", gui_pid());
    g_autoptr(GDir) dir = g_dir_open(tasks, 0, NULL);
    GString *activity = g_string_new(NULL);

    for (const char *task; (task = g_dir_read_name(dir));) {
        g_autofree char *status_path = g_build_filename(tasks, task, "status", NULL);
        g_autofree char *status = NULL;
        if (g_file_get_contents(status_path, &status, NULL, NULL)) {
            const char *switches = strstr(status, "voluntary_ctxt_switches");
            g_string_append_printf(activity, "%c %s", strstr(status, "State:")[7], switches);
        }
    }
    return g_string_free(activity, FALSE);
}

static bool sleeps_for_a_while(void)
{
    g_autofree char *before = read_activity();

    g_usleep(QUIET_TIME);
    g_autofree char *after = read_activity();
    return g_str_equal(before, after) && !strchr(after, 'R');
}

/* One tab is paused with unsaved changes, and another is left playing behind it. */
static void test_idle_editor_never_wakes(void)
{
    gui_start_level("<particle id='falling' at='0 0'/>");
    g_assert_false(sleeps_for_a_while());
    gui_key("ctrl+n");
    place_particle(1, 1);
    gui_wait(sleeps_for_a_while());
}

static void test_no_display(void)
{
    g_auto(TestResult) result =
        test_spawn("env", "-u", "DISPLAY", "GDK_BACKEND=x11",
                   g_test_get_filename(G_TEST_BUILT, "../app/editor/dejeweled", NULL), NULL);

    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "no display");
    assert_contains(result.err, "dejeweled-cli");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/window/tabs", test_tabs);
    gui_add("/window/dragged-tab-stays-in-the-window", test_dragged_tab_stays_in_the_window);
    gui_add("/window/recent-files", test_recent_files);
    gui_add("/window/example-opens-as-a-copy", test_example_opens_as_a_copy);
    gui_add("/window/drop-opens", test_drop_opens);
    gui_add("/window/command-palette", test_command_palette);
    gui_add("/window/keys-work-after-a-menu", test_keys_work_after_a_menu);
    gui_add("/window/play-test-takes-over", test_play_test_takes_over);
    gui_add("/window/no-key-has-two-commands", test_no_key_has_two_commands);
    gui_add("/window/help-windows", test_help_windows);
    gui_add("/window/hint-follows-the-tool", test_hint_follows_the_tool);
    gui_add("/window/layout-is-remembered", test_layout_is_remembered);
    gui_add("/window/idle-editor-never-wakes", test_idle_editor_never_wakes);
    gui_add("/window/no-display", test_no_display);
    gui_add("/window/hidden-divider", test_hidden_divider_takes_no_clicks);
    return gui_run();
}
