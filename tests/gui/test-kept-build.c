/* A play-test's build that was not stored outlasts its tab, the editor and a crash. */
#include "steps.h"

#define PUZZLE \
    "<view from='-3 -2' to='3 4'/><rules><allow name='wall'/></rules>" \
    "<particle id='ball' at='-1 3'/><goal id='goal' from='1 -1' to='3 1' parts-ref='ball'/>"

static void build_a_wall(void)
{
    play_test();
    drag_in_scene(-1, 1, 0.5, 0.5);
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
}

static void assert_build_is_back(void)
{
    gui_box("DjTab");
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    play_test();
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
}

static bool state_has(const char *pattern)
{
    g_auto(TestResult) result = test_spawn("find", gui_home(), "-path", pattern, NULL);

    return *result.out != '\0';
}

static void test_quitting(void)
{
    gui_setting("autosave-interval", "60");
    const char *path = gui_start_level(PUZZLE);

    build_a_wall();
    quit();
    gui_start(path, NULL);
    assert_build_is_back();
    gui_screenshot("kept-build", NULL);

    /* Undo leads back to the level's own solution, here none, and then nothing is kept. */
    gui_key("ctrl+z");
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    quit();
    g_assert_false(state_has("*/builds/*"));
}

static void test_saving_elsewhere_and_closing(void)
{
    gui_start_level(PUZZLE);
    build_a_wall();
    gui_key("ctrl+Return ctrl+shift+s");
    gui_choose_file(test_path("copy.djlevel"));
    gui_wait(shows_level("copy"));
    gui_key("ctrl+w");
    gui_open(test_path("copy.djlevel"));
    assert_build_is_back();
}

static void test_crash(void)
{
    gui_setting("autosave-interval", "0.1");
    const char *path = gui_start_level(PUZZLE);

    build_a_wall();
    gui_wait(state_has("*/builds/*.djlevel"));
    gui_kill();
    gui_start(path, NULL);
    assert_build_is_back();
}

static void test_crash_before_the_first_save(void)
{
    gui_setting("autosave-interval", "0.1");
    gui_start(NULL);
    gui_key("ctrl+n");
    gui_click("DjSidePanel > Rules");
    add_from_menu("Allow a tool", "wall");
    build_a_wall();
    gui_wait(state_has("*/recovery/*/build.djlevel") && state_has("*/recovery/*/unsaved.djlevel"));
    gui_kill();
    gui_start(NULL);
    gui_answer("Recover");
    assert_build_is_back();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/kept-build/quitting", test_quitting);
    gui_add("/kept-build/saving-elsewhere-and-closing", test_saving_elsewhere_and_closing);
    gui_add("/kept-build/crash", test_crash);
    gui_add("/kept-build/crash-before-the-first-save", test_crash_before_the_first_save);
    return gui_run();
}
