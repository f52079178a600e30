/* A plugin that is rebuilt, or that crashes or hangs, while the editor is open. */
#include "steps.h"

#define WINCH "<particle id='p' at='0 1'/><acme.winch id='w' on='p' speed='%d'/>"
#define SPEED "DjInspector > DjValueRow:Speed > GtkText"
#define TOAST "AdwToastWidget"
#define PLACEHOLDER "~no plugin provides the type"

/* It writes into the file that is there, as cp does. */
static void put_build(const char *build, const char *path)
{
    g_autofree char *name = g_strconcat(build, ".so", NULL);
    g_auto(TestResult) result =
        test_spawn("cp", g_test_get_filename(G_TEST_BUILT, "gui/winch", name, NULL), path, NULL);

    g_assert_cmpint(result.status, ==, 0);
}

static void rebuild(const char *build)
{
    put_build(build, test_path("build/acme.winch.so"));
}

static const char *start_with(int speed)
{
    rebuild("first");
    gui_setenv("DEJEWELED_PLUGIN_PATH", test_path("build"));
    gui_setenv("DEJEWELED_PLUGIN_PATIENCE", "0.5");
    return gui_start_level(WINCH, speed);
}

static void set_speed(const char *speed)
{
    gui_click_at(gui_at(0.35, 1));
    gui_wait(g_str_equal(gui_selection(), "w"));
    gui_enter(SPEED, speed);
}

static void test_a_rebuild_keeps_level_undo_and_view(void)
{
    start_with(3);
    set_speed("4");
    gui_look_at(0.5, 1.5, 60);
    g_assert_false(gui_exists("DjLivePane > Lost"));

    const char *edited = gui_level_xml();
    rebuild("second");
    gui_wait(gui_says("DjPalette", "Capstan"));
    gui_wait(gui_says("DjInspector", "Looseness"));
    gui_box(TOAST " > ~Loaded the plugin “acme.winch”");
    gui_box("DjTab > Lost");
    gui_screenshot("reloaded", NULL);
    g_assert_cmpstr(gui_level_xml(), ==, edited);
    g_assert_cmpstr(gui_selection(), ==, "w");
    assert_near(gui_camera("DjCanvas").scale, 60, 1e-9);

    gui_key("ctrl+z");
    assert_xml("speed=\"3\"");
    g_assert_false(is_marked_unsaved());
    gui_wait(gui_says("DjInspector", "Looseness"));
}

static void test_a_build_folder_may_come_later(void)
{
    g_autofree char *folder = g_build_filename(test_path(""), "late", "build", NULL);

    gui_setenv("DEJEWELED_PLUGIN_PATH", folder);
    gui_start_level(WINCH, 3);
    gui_box(PLACEHOLDER);
    put_build("first", test_path("late/build/acme.winch.so"));
    gui_wait(gui_says("DjPalette", "Winch") && !gui_exists(PLACEHOLDER));
}

static void test_a_bad_build_is_set_aside(void)
{
    const char *path = start_with(3);

    set_speed("4");
    rebuild("broken");
    gui_box(TOAST " > ~“acme.winch” is set aside: it crashed (SIGSEGV) in “paint”");
    rebuild("narrow");
    gui_box(TOAST " > ~it does not fit a level that is open: w: speed");
    g_assert_cmpstr(dj_part_text(test_part(gui_save(path), "w"), "speed"), ==, "4");
    rebuild("second");
    gui_wait(gui_says("DjPalette", "Capstan") && !gui_exists(PLACEHOLDER));
}

/* The edit that brings the fault out is kept, and can be undone. */
static void assert_survives(const char *speed, const char *fault)
{
    g_autofree char *news = g_strconcat(TOAST " > ~", fault, " of the part “w” (acme.winch)", NULL);
    g_autofree char *attribute = g_strdup_printf("speed=\"%s\"", speed);

    start_with(3);
    set_speed(speed);
    gui_box(news);
    gui_box(PLACEHOLDER);
    gui_screenshot("set-aside", NULL);
    assert_xml(attribute);
    gui_key("ctrl+z");
    assert_xml("speed=\"3\"");
}

static void test_a_crash_in_a_run(void)
{
    assert_survives("11", "it crashed (SIGSEGV) in “step”");
    gui_click(TOAST " > Details");
    gui_click("AdwPreferencesPage > Load Again");
    gui_wait(gui_says("DjPalette", "Winch") && !gui_exists(PLACEHOLDER));
}

static void test_a_hang_in_a_run(void)
{
    assert_survives("12", "it hung in “step”");
    gui_key("ctrl+w");
    gui_wait(!gui_exists("DjCanvas"));
}

/* With no limit to its patience, the guard never ends the hang, so a wait would never end. */
static void test_a_hung_tab_closes(void)
{
    rebuild("first");
    gui_setenv("DEJEWELED_PLUGIN_PATH", test_path("build"));
    gui_setenv("DEJEWELED_PLUGIN_PATIENCE", "0");
    gui_start_level(WINCH, 12);
    gui_wait(gui_says("DjPalette", "Winch"));
    gui_key("ctrl+w");
    gui_wait(!gui_exists("DjCanvas"));
    gui_key("ctrl+n");
    gui_box("DjCanvas");
    gui_kill();
}

static void test_a_hang_on_the_canvas(void)
{
    assert_survives("14", "it hung in “paint”");
}

/* "Load Again" skips the trial that found the fault. */
static void test_a_crash_in_the_palette(void)
{
    start_with(3);
    rebuild("bad_icon");
    gui_click(TOAST " > Details");
    gui_click("AdwPreferencesPage > Load Again");
    gui_wait(!gui_exists("AdwPreferencesPage"));
    gui_box(TOAST " > ~it crashed (SIGSEGV) in “icon” of acme.winch");
    gui_box(PLACEHOLDER);
}

static void test_the_next_start_remembers(void)
{
    const char *path = start_with(13);

    gui_box(TOAST " > ~it crashed (SIGSEGV) in “paint”");
    gui_kill();
    /* The fault would not show in this level. */
    g_file_set_contents(path, "<level version='1'>" ONE_PARTICLE "</level>", -1, NULL);
    gui_start(path, NULL);
    gui_box(TOAST " > ~is set aside: it crashed (SIGSEGV) in “paint” of the part “w”");
    g_assert_false(gui_says("DjPalette", "Winch"));
}

static void test_nan_is_traced(void)
{
    start_with(15);
    gui_box("DjTab > ~gave dj_actor_set_velocity() a number that is not finite, in “step” of");
    gui_screenshot("not-finite", NULL);
}

static bool editor_takes_later_launches(void)
{
    g_auto(TestResult) result =
        test_spawn("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
                   "org.freedesktop.DBus.NameHasOwner", "string:org.dejeweled.Editor", NULL);

    assert_contains(result.out, "boolean");
    return strstr(result.out, "boolean true");
}

/* It neither hands its files to another editor, nor takes theirs. */
static void test_a_launch_with_a_path_stands_apart(void)
{
    gui_start(NULL);
    g_assert_true(editor_takes_later_launches());
    gui_kill();
    gui_wait(!editor_takes_later_launches());
    start_with(3);
    g_assert_false(editor_takes_later_launches());
}

static bool offers_command(const char *label)
{
    gui_key("ctrl+shift+p");
    gui_box("DjCommandPalette");

    bool is_listed = gui_says("DjCommandPalette", label);
    gui_key("Escape");
    gui_wait(!gui_exists("DjCommandPalette"));
    return is_listed;
}

/* Tracing needs a type for pictures, which here comes from a copy of the bundled kit. */
static void test_commands_follow_the_plugins(void)
{
    gui_setting("switched-off-plugins", "['art']");
    start_with(3);
    g_assert_false(offers_command("Body from Picture"));
    put_build("../../../plugins/art", test_path("build/acme.art.so"));
    gui_box("DjPalette > #picture");
    g_assert_true(offers_command("Body from Picture"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/reloading/keeps-all", test_a_rebuild_keeps_level_undo_and_view);
    gui_add("/reloading/late-folder", test_a_build_folder_may_come_later);
    gui_add("/reloading/bad-build", test_a_bad_build_is_set_aside);
    gui_add("/reloading/crash-in-a-run", test_a_crash_in_a_run);
    gui_add("/reloading/hang-in-a-run", test_a_hang_in_a_run);
    gui_add("/reloading/hung-tab-closes", test_a_hung_tab_closes);
    gui_add("/reloading/hang-on-the-canvas", test_a_hang_on_the_canvas);
    gui_add("/reloading/crash-in-the-palette", test_a_crash_in_the_palette);
    gui_add("/reloading/next-start", test_the_next_start_remembers);
    gui_add("/reloading/nan", test_nan_is_traced);
    gui_add("/reloading/own-process", test_a_launch_with_a_path_stands_apart);
    gui_add("/reloading/commands", test_commands_follow_the_plugins);
    return gui_run();
}
