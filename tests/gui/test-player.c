/* The player's window. */
#include "ramp.h"

#define PAD_LEVEL "<level version='1'><view from='-3 -2' to='3 4'/><test.pad id='pad'/></level>"
#define RAMP "<level file='ramp.djlevel'/>"
#define RELEASE_1_BUILD \
    "<?xml version='1.0' encoding='UTF-8'?>\n<level version='1'>\n<solution>" \
    "<particle id='p1' at='-2 2.5' fixed='true'/><particle id='p2' at='0.5 1' fixed='true'/>" \
    "<wall id='wall1' on='p1 p2'/></solution>\n</level>\n"
#define FINGERTIP 44

static const char *make_project(const char *settings, const char *entries)
{
    g_autofree char *project =
        g_strdup_printf("<project version='1' title='Quarry' %s>%s</project>", settings, entries);

    test_file("ramp.djlevel", RAMP_LEVEL);
    test_file("pad.djlevel", PAD_LEVEL);
    test_file("pad2.djlevel", PAD_LEVEL);
    test_file("free.djlevel", "<level version='1' title='Sandbox'>" ONE_PARTICLE "</level>");
    return test_file("quarry.djproject", project);
}

static const char *make_pack(const char *settings, const char *entries)
{
    return export_pack_to(make_project(settings, entries), "quarry.djpack");
}

static void choose_from_menu(const char *item)
{
    gui_click("Game Menu");
    gui_click(item);
}

static void test_win_unlocks_and_is_remembered(void)
{
    const char *project =
        make_project("", "<level file='ramp.djlevel' unlocks='spring' win-text='Rock &amp; roll' "
                         "loss-text='Too late'/><level file='free.djlevel'/>"
                         "<level file='pad.djlevel'/>");

    gui_start(export_pack_to(project, "quarry.djpack"), NULL);
    gui_wait(gui_says(".title-screen", "Quarry"));
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click("@player.map");
    gui_wait(gui_count("Locked") == 2);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click(".level-card:1. Ramp <b>");
    g_assert_true(gui_says(".tools", "10 per m"));
    g_assert_false(gui_exists(".tools > #spring"));
    run_until("Too late");
    gui_click("@play.retry");

    g_assert_false(gui_exists("~Draw a ramp."));
    gui_click("@play.hints");
    g_assert_true(gui_exists("~Draw a ramp."));
    build_ramp();
    run_until("Rock & roll");
    g_assert_cmpint(gui_count("#result > .earned"), ==, 3);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click("@play.accept");
    gui_wait(gui_exists("2. Sandbox"));
    quit();

    /* The baked form of the same pack has the same progress. */
    gui_start(export_pack_to(project, "quarry.djgame"), NULL);
    gui_click("@player.map");
    gui_wait(gui_exists("~Cost 30") && gui_says(".star-total", "3 / 6"));
    g_assert_true(gui_exists("Free play"));
    g_assert_false(gui_exists("Locked"));
    gui_click(".level-card[0]");
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
    g_assert_true(gui_exists(".tools > #spring"));
}

static void test_budget_and_edits(void)
{
    start_playing(make_pack("", RAMP));
    gui_click(".tools > #wall");
    gui_begin_drag(gui_in(SCENE, -2, 0), gui_in(SCENE, -0.05, 0));
    g_assert_true(gui_exists("20 left"));
    gui_glide(gui_in(SCENE, 2.9, 0));
    g_assert_true(gui_exists(".objection"));
    gui_key("Escape");
    gui_release(1);
    g_assert_true(gui_exists("40 left"));

    build_ramp();
    gui_click("@play.clear");
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    gui_click("@play.undo");
    gui_click(".tools > #move");
    drag_in_scene(0.5, 1, -0.05, 2.5);
    g_assert_true(gui_exists("20 left"));
    gui_click(".tools > #erase");
    gui_click_at(gui_in(SCENE, -1.5, 2.5));
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    gui_key("ctrl+z ctrl+z ctrl+y");
    g_assert_true(gui_exists("20 left"));
}

static void test_slider(void)
{
    const char *scale = ".setting:Friction > GtkScale";

    start_playing(make_pack("", RAMP));
    build_ramp();
    g_assert_cmpint(gui_count(".setting"), ==, 1);
    const char *before = gui_level_xml();

    gui_drag(gui_on(scale), dj_vec(gui_box(scale).max.x + 10, gui_on(scale).y));
    assert_xml("friction=\"0.8\"");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, before);
}

static void test_keyboard_alone(void)
{
    gui_start(make_pack("", RAMP), NULL);
    gui_wait(gui_has_focus("@player.continue"));
    gui_key("Return");
    gui_box(SCENE);
    gui_key("w Left Return Right Right Right Right Down Down Return");
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
    gui_key("space");
    gui_wait(gui_says("#result", "Not This Time"));
    gui_key("Return Delete alt+Left");
    gui_wait(gui_has_focus(".level-card"));
}

static void test_a_key_starts_a_level_without_tools(void)
{
    test_file("keyed.djlevel", "<level version='1'><key id='z'/>" ONE_PARTICLE "</level>");
    start_playing(make_pack("", "<level file='keyed.djlevel'/>"));
    g_assert_false(gui_exists(".running"));
    gui_key("z");
    gui_box(".running");
}

static void test_view_and_preferences(void)
{
    start_playing(make_pack("", RAMP));
    DjCamera fitted = gui_camera(SCENE);
    DjVec ball = gui_in(SCENE, -1, 3);

    gui_click_button(ball, 4);
    g_assert_cmpfloat(gui_camera(SCENE).scale, >, fitted.scale);
    assert_near(dj_vec_distance(gui_in(SCENE, -1, 3), ball), 0, 1);
    gui_press(2);
    gui_glide(dj_vec_add(ball, dj_vec(60, 0)));
    gui_release(2);
    assert_near(gui_in(SCENE, -1, 3).x, ball.x + 60, 2);
    gui_key("Home");
    assert_near(gui_camera(SCENE).scale, fitted.scale, 1e-9);
    gui_key("F11");
    gui_wait(gui_camera(SCENE).width > 2 * fitted.width);
    gui_click("@play.slow");
    g_assert_cmpstr(gui_property("@play.slow", "active"), ==, "true");
    gui_kill();

    gui_setting("muted", "true");
    start_playing(test_path("quarry.djpack"));
    g_assert_cmpstr(gui_property("@play.muted", "icon-name"), ==, "audio-volume-muted-symbolic");
    gui_key("ctrl+m");
    g_assert_cmpstr(gui_property("@play.muted", "active"), ==, "false");
}

static void assert_controls_fit(void)
{
    static const char *const controls[] = {"@player.back", "@play.hints", "@play.muted",
                                           "@play.undo",   "#wall",       "#erase",
                                           "@play.slow",   "@play.run"};
    DjBox scene = gui_box(SCENE), boxes[DJ_COUNT(controls)];

    for (int i = 0; i < DJ_COUNT(controls); i++) {
        boxes[i] = gui_box(controls[i]);
        g_assert_true(dj_box_contains(scene, boxes[i].min) && dj_box_contains(scene, boxes[i].max));
        g_assert_cmpfloat(MIN(dj_box_size(boxes[i]).x, dj_box_size(boxes[i]).y), >=, FINGERTIP);
        for (int k = 0; k < i; k++)
            g_assert_false(dj_box_overlaps(dj_box_grow(boxes[i], -1), boxes[k]));
    }
}

static void test_phone(void)
{
    start_playing(make_pack("", RAMP));
    gui_resize(360, 640);
    gui_wait(gui_camera(SCENE).width <= 360);
    build_ramp();
    assert_controls_fit();
    gui_click("@play.hints");
    g_assert_cmpfloat(dj_box_size(gui_box(".hint")).y, <, dj_box_size(gui_box("#hints")).y);
    gui_screenshot("player-upright", SCENE);
    gui_resize(640, 360);
    gui_wait(gui_camera(SCENE).height <= 360);
    assert_controls_fit();
    run_until("You Win");
    gui_screenshot("player-sideways", SCENE);
    gui_click("All Levels[1]");
    gui_box(".level-card");
}

static void test_sharing(void)
{
    start_playing(make_pack("", RAMP "<level file='pad.djlevel'/>"));
    build_ramp();
    choose_from_menu("Share This Build");
    g_autofree char *link = g_strconcat("https://example.org/quarry.html#", gui_clipboard(), NULL);
    gui_click("@play.clear");
    gui_key("alt+Left");

    gui_set_clipboard("Have a look at this!");
    gui_key("ctrl+v");
    gui_wait(gui_exists("Cannot Watch This Build"));
    gui_key("Escape");
    gui_set_clipboard(link);
    choose_from_menu("Watch a Copied Code");
    gui_wait(gui_says("#result", "This Build Wins"));
    gui_click("@play.retry");
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);

    gui_set_clipboard("<level version='1'/>");
    gui_key("ctrl+v");
    gui_wait(gui_exists("There is no build in this text."));
    gui_key("Escape");
    gui_set_clipboard(RELEASE_1_BUILD);
    choose_from_menu("Watch a Copied Code");
    gui_wait(gui_says("#result", "This Build Wins"));
    gui_click("@play.retry");
    gui_key("alt+Left");
    g_assert_true(gui_exists("Locked"));
}

static void press_pad(const char *expected)
{
    gui_click_at(gui_in(SCENE, 1, 0));
    gui_wait(gui_says("#counters", expected));
}

static void test_pointer_game(void)
{
    const char *pack = make_pack("demote='true'", "<level file='pad.djlevel'/>"
                                                  "<level file='pad2.djlevel' loss-text='Down'/>");

    start_playing(pack);
    gui_wait(gui_says("#counters", "Presses 0 / 3"));
    g_assert_false(gui_exists(".tools > GtkToggleButton"));
    gui_click_at(gui_in(SCENE, -1, 0));
    press_pad("1 / 3");
    press_pad("2 / 3");
    quit();

    start_playing(pack);
    gui_wait(gui_says("#counters", "2 / 3"));
    press_pad("3 / 3");
    gui_click("@play.accept");

    gui_wait(gui_exists("Level 2") && gui_says("#counters", "0 / 3"));
    gui_click_button(gui_in(SCENE, 1, 0), 3);
    gui_wait(gui_says("#result", "Down"));
    g_assert_false(gui_exists("@play.retry"));
    gui_click("@play.accept");
    gui_wait(gui_exists("Level 1"));
    gui_click("@player.back");
    g_assert_true(gui_exists("Locked"));
}

static void test_progress_travels(void)
{
    const char *pack = make_pack("", RAMP "<level file='pad.djlevel'/>");
    const char *file = test_path("mine.djprogress");

    start_playing(pack);
    build_ramp();
    run_until("You Win");
    choose_from_menu("Save Progress to a File…");
    gui_choose_file(file);
    gui_wait(g_file_test(file, G_FILE_TEST_EXISTS));
    gui_kill();

    gui_setenv("XDG_DATA_HOME", test_path("elsewhere"));
    gui_start(pack, NULL);
    gui_click("@player.map");
    g_assert_true(gui_exists("Locked"));
    choose_from_menu("Load Progress…");
    gui_choose_file(file);
    gui_wait(gui_exists("~Cost 30") && !gui_exists("Locked"));
}

static void test_failures_are_told(void)
{
    const char *pack = make_pack("", RAMP);

    test_file("data/dejeweled/progress", ""); /* Where a folder should be. */
    gui_setenv("XDG_DATA_HOME", test_path("data"));
    start_playing(pack);
    gui_wait(gui_exists("Cannot Save Your Progress"));
    gui_key("Escape");
    gui_key("ctrl+w");
    gui_answer("Close Anyway");
    gui_wait_exit();

    gui_start(test_file("t\xf6rn.djpack", "PK"), NULL);
    gui_wait(gui_exists("Cannot Play This Pack") && gui_exists("~rn.djpack"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

    /* For the command line that makes the packs, as well as for the player. */
    g_autofree char *pad = g_test_build_filename(G_TEST_BUILT, "gui", "pad", NULL);
    g_setenv("DEJEWELED_PLUGIN_PATH", pad, TRUE);
    gui_add("/player/win-unlocks-and-is-remembered", test_win_unlocks_and_is_remembered);
    gui_add("/player/budget-and-edits", test_budget_and_edits);
    gui_add("/player/slider", test_slider);
    gui_add("/player/keyboard-alone", test_keyboard_alone);
    gui_add("/player/key-starts", test_a_key_starts_a_level_without_tools);
    gui_add("/player/view-and-preferences", test_view_and_preferences);
    gui_add("/player/phone", test_phone);
    gui_add("/player/sharing", test_sharing);
    gui_add("/player/pointer-game", test_pointer_game);
    gui_add("/player/progress-travels", test_progress_travels);
    gui_add("/player/failures-are-told", test_failures_are_told);
    return gui_run();
}
