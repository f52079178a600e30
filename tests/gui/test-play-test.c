/* The editor's play-test, shared builds and the preview in a browser. */
#include "modules/modules.h"
#include "ramp.h"

static void store_solution(void)
{
    gui_click("@play.accept");
    gui_wait(!gui_exists(SCENE));
}

static void assert_saved_level_verifies(const char *path)
{
    gui_save(path);

    g_auto(TestResult) result = test_cli("verify", path, NULL);
    g_assert_cmpint(result.status, ==, 0);
}

static void design_level(void)
{
    gui_click("DjStartPage > @win.new");
    gui_look_at(0, 1, 80);
    place_particle(-1, 3);
    gui_key("v");
    gui_click_at(gui_at(-1, 3));
    set_row("Tags", "ball");

    gui_click("DjPalette > Goal");
    gui_drag(gui_at(0.5, -1.5), gui_at(2.75, 1));
    set_row("Tag", "ball");

    gui_click("DjSidePanel > Rules");
    gui_click("DjSidePanel > Allow a tool");
    gui_type("wall");
    gui_key("Return");
    gui_click("DjSidePanel > Inspect");
}

static void test_from_canvas_to_player(void)
{
    const char *pack = test_path("ramp.djpack");

    gui_start(NULL);
    design_level();
    const char *unsolved = gui_level_xml();

    play_test();
    build_ramp();
    run_until("You Win");
    gui_screenshot("play-test", NULL);
    store_solution();
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    g_assert_cmpint(dj_part_n_children(dj_level_get(gui_level(), DJ_SLOT_SOLUTION)), ==, 3);
    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, unsolved);
    gui_key("ctrl+shift+z");

    gui_click("@win.export");
    gui_click("DjJobDialog > #accept_button");
    gui_choose_file(pack);
    gui_wait(!gui_exists("DjJobDialog"));
    gui_kill();

    start_playing(pack);
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    build_ramp();
    run_until("You Win");
}

static void test_unstored_build_is_kept(void)
{
    gui_start(test_file("ramp.djlevel", RAMP_LEVEL), NULL);
    const char *level = gui_level_xml();

    /* Running the stored solution makes no new build. */
    play_test();
    run_until("You Win");
    gui_key("alt+Left");
    gui_wait(!gui_exists(SCENE));
    play_test();
    g_assert_false(gui_exists("~your last build"));

    gui_click(".tools > #wall");
    drag_in_scene(-2, 0, -1.5, 0);
    gui_key("ctrl+Return");
    gui_wait(!gui_exists(SCENE));
    g_assert_cmpstr(gui_level_xml(), ==, level);

    play_test();
    g_assert_true(gui_exists("~your last build"));
    g_assert_cmpint(gui_count_parts("wall"), ==, 2);
    gui_key("ctrl+z");
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
}

static void test_recorded_input_is_proof(void)
{
    const char *path =
        gui_start_level("<physics gravity='0 0'/><particle id='base' at='0 1' fixed='true'/>"
                        "<particle id='tip' at='1 1'/>"
                        "<piston id='ram' on='base tip' drive='key-z' stroke='1' period='0.5'/>"
                        "<goal id='goal' from='1.5 0' to='2.5 2' parts-ref='tip'/>");

    play_test();
    gui_click("@play.run");
    gui_key_down("z");
    gui_wait(gui_says("#result", "You Win"));
    gui_key_up("z");

    /* The same with the key on the screen. */
    gui_click("@play.retry");
    gui_click("@play.run");
    gui_move(gui_on(".keys > #key-z"));
    gui_press(1);
    gui_wait(gui_says("#result", "You Win"));
    gui_release(1);
    store_solution();
    assert_saved_level_verifies(path);
}

static void test_a_players_build_becomes_the_solution(void)
{
    const char *level = test_file("ramp.djlevel", RAMP_LEVEL);
    const char *project = test_file("quarry.djproject", "<project version='1' title='Quarry'>"
                                                        "<level file='first.djlevel'/>"
                                                        "<level file='ramp.djlevel'/></project>");

    write_level("first.djlevel", "First");
    gui_start(export_pack_to(project, "quarry.djpack"), NULL);
    gui_click("@player.map");
    gui_click(".level-card[1]");
    build_ramp();
    drag_in_scene(-2, 0, -1.5, 0);
    gui_key("ctrl+c");
    const char *code = gui_clipboard();
    gui_kill();

    gui_start(project, NULL);
    gui_wait(shows_level("First"));
    gui_set_clipboard("Have a look at this!");
    gui_command("Watch a Copied Code");
    gui_wait(gui_exists("Cannot Watch This Build"));
    gui_key("Escape");
    gui_set_clipboard(code);
    gui_command("Watch a Copied Code");
    gui_wait(gui_says("#result", "This Build Wins"));
    store_solution();
    g_assert_cmpint(dj_part_n_children(dj_level_get(gui_level(), DJ_SLOT_SOLUTION)), ==, 6);
    assert_saved_level_verifies(level);
}

/* The desktop's browser is a program that copies the page that it is given. */
static void install_browser(const char *copy)
{
    g_autofree char *entry = g_strdup_printf(
        "[Desktop Entry]\nType=Application\nName=Browser\nMimeType=text/html;\nExec=cp %%f %s\n",
        copy);

    test_file("data/applications/browser.desktop", entry);
    test_file("data/applications/mimeapps.list",
              "[Default Applications]\ntext/html=browser.desktop\n");
    gui_setenv("XDG_DATA_HOME", test_path("data"));
}

static void test_preview(void)
{
    if (!dj_registry_format_for_path(test_registry(), "a.html", true)) {
        g_test_skip("This build has no browser player");
        return;
    }
    install_browser(test_path("shown.html"));
    /* It has a goal but no solution, so an export would refuse it. */
    gui_start(test_file("a.djlevel",
                        "<level version='1' title='Unproven'>" ONE_PARTICLE
                        "<goal id='g' from='1 1' to='2 2' parts-ref='first'/></level>"),
              NULL);
    gui_click("@win.preview");
    gui_wait(file_says(test_path("shown.html"), "<title>Unproven</title>"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/play-test/from-canvas-to-player", test_from_canvas_to_player);
    gui_add("/play-test/unstored-build-is-kept", test_unstored_build_is_kept);
    gui_add("/play-test/recorded-input-is-proof", test_recorded_input_is_proof);
    gui_add("/play-test/a-players-build-becomes-the-solution",
            test_a_players_build_becomes_the_solution);
    gui_add("/play-test/preview", test_preview);
    return gui_run();
}
