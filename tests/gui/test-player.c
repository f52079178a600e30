/* Play-test and the player. */
#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>

#include "steps.h"

#define PANE "DjLivePane"
#define CANVAS "DjBuildView > DjCanvas"

/* A ramp from the player sends the falling ball into the goal. */
#define RAMP_LEVEL \
    "<level version='1' title='Ramp &lt;b&gt;'><view from='-3 -2' to='3 4'/>" \
    "<rules budget='40' time-limit='3' hint='Draw a ramp.'>" \
    "<allow name='wall' cost='10'/><allow name='spring'/>" \
    "<range name='wall.friction' min='0' max='0.8'/></rules>" \
    "<particle id='ball' at='-1 3' radius='0.15'/>" \
    "<goal id='goal' from='0.5 -1.5' to='3 1' parts-ref='ball'/>" \
    "<solution><particle id='a' at='-2 2.5' fixed='true'/><particle id='b' at='0.5 1' " \
    "fixed='true'/>" \
    "<wall id='w' on='a b'/></solution></level>"
#define PAD_LEVEL "<level version='1'><view from='-3 -2' to='3 4'/><test.pad id='pad'/></level>"

static const char *make_pack(const char *settings, const char *entries)
{
    g_autofree char *project =
        g_strdup_printf("<project version='1' title='Quarry' %s>%s</project>", settings, entries);

    test_file("ramp.djlevel", RAMP_LEVEL);
    test_file("pad.djlevel", PAD_LEVEL);
    test_file("pad2.djlevel", PAD_LEVEL);
    test_file("free.djlevel", "<level version='1' title='Sandbox'>" ONE_PARTICLE "</level>");

    g_auto(TestResult) result = test_cli("convert", test_file("quarry.djproject", project), "-o",
                                         test_path("quarry.djpack"), NULL);
    g_assert_cmpint(result.status, ==, 0);
    gui_setenv("DEJEWELED_PLUGIN_PATH", PAD_FOLDER);
    return test_path("quarry.djpack");
}

static void quit(void)
{
    gui_key("ctrl+q");
    gui_wait_exit();
}

static void build_ramp(void)
{
    gui_look_at(0, 1, 60);
    gui_key("w");
    gui_drag(gui_in(CANVAS, -2, 2.5), gui_in(CANVAS, 0.5, 1));
    gui_key("Escape");
}

static void run_until(const char *result)
{
    gui_click("DjBuildView > @live.play");
    gui_wait(gui_says("#result", result));
}

static void design_level(void)
{
    gui_click("DjStartPage > @win.new");
    gui_look_at(0, 1, 80);
    place_particle(-1, 3);
    gui_key("v");
    gui_click_at(gui_at(-1, 3));
    gui_enter("DjSidePanel > GtkListBoxRow:Tags > GtkText", "ball");

    gui_click("DjPalette > Goal");
    gui_drag(gui_at(0.5, -1.5), gui_at(2.75, 1));
    gui_enter("DjSidePanel > GtkListBoxRow:Tag > GtkText", "ball");

    gui_click("DjPalette > Select");
    gui_click_at(gui_at(-2.5, -1.5));
    gui_click("DjSidePanel > Allow a tool");
    gui_type("wall");
    gui_key("Return");
}

static void test_from_canvas_to_player(void)
{
    const char *pack = test_path("ramp.djpack");

    gui_start(NULL);
    design_level();
    const char *unsolved = gui_level_xml();

    gui_key("ctrl+Return");
    build_ramp();
    run_until("Won");
    gui_screenshot("play-test", NULL);
    gui_click("@build.accept");
    gui_wait(!gui_exists("DjBuildView"));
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

    gui_start(pack, NULL);
    gui_click(".level-card");
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    build_ramp();
    run_until("You Win");
}

static void test_win_unlocks_and_is_remembered(void)
{
    const char *pack = make_pack("", "<level file='ramp.djlevel' unlocks='spring' "
                                     "win-text='Rock &amp; roll' loss-text='Too late'/>"
                                     "<level file='free.djlevel'/><level file='pad.djlevel'/>");

    gui_start(pack, NULL);
    gui_wait(gui_count("Locked") == 2);
    gui_click(".level-card:1. Ramp <b>");
    g_assert_true(gui_exists("Draw a ramp."));
    run_until("Too late");
    gui_click("#retry_button");
    build_ramp();
    gui_wait(gui_exists("Spent 30 of 40"));
    run_until("Rock & roll");
    gui_screenshot("player-won", NULL);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");

    gui_click("@build.accept");
    gui_wait(gui_exists("2. Sandbox"));
    g_assert_false(gui_exists("DjCanvas"));
    quit();

    gui_start(pack, NULL);
    gui_wait(gui_exists("~Best: Cost 30"));
    g_assert_true(gui_exists("Free play"));
    g_assert_false(gui_exists("Locked"));
    gui_screenshot("player-levels", NULL);
    gui_click(".level-card[0]");
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
}

static void test_pasted_builds(void)
{
    gui_start(make_pack("", "<level file='ramp.djlevel'/><level file='pad.djlevel'/>"), NULL);
    gui_click(".level-card[0]");
    build_ramp();
    gui_click("@build.copy");
    const char *fair = gui_clipboard();

    gui_set_clipboard("<solution><particle id='a' at='-2 2.5' fixed='true'/>"
                      "<particle id='b' at='0.5 1' fixed='true'/>"
                      "<wall id='w' on='a b' thickness='0.2'/></solution>");
    gui_click("@build.paste");
    gui_wait(gui_exists("This build cannot win"));
    run_until("Against the Rules");
    gui_screenshot("player-broken-rules", NULL);
    gui_click_at(gui_in(CANVAS, 2, 3));
    gui_key("alt+Left");
    g_assert_true(gui_exists("Locked"));

    gui_click(".level-card[0]");
    gui_set_clipboard("Have a look at this!");
    gui_click("@build.paste");
    gui_wait(gui_exists("Cannot Paste This Build"));
    gui_key("Escape");
    gui_set_clipboard(fair);
    gui_click("@build.paste");
    gui_wait(!gui_exists("This build cannot win"));
    run_until("You Win");
}

static void test_ranges_hold(void)
{
    const char *friction = "DjBuildView > GtkListBoxRow:Friction > GtkText";

    gui_start(make_pack("", "<level file='ramp.djlevel'/>"), NULL);
    gui_click(".level-card");
    build_ramp();
    g_assert_false(gui_exists("GtkListBoxRow:Thickness"));
    gui_enter(friction, "0.25");
    const char *within = gui_level_xml();
    assert_contains(within, "friction=\"0.25\"");
    gui_enter(friction, "5");
    g_assert_null(strstr(gui_level_xml(), "friction=\"5\""));

    gui_click("@build.clear");
    g_assert_cmpint(gui_count_parts("wall"), ==, 0);
    gui_click("@build.undo");
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
}

static void press_pad(const char *expected)
{
    gui_click_at(gui_in(PANE, 1, 0));
    gui_wait(gui_says(PANE, expected));
}

static void test_slider(void)
{
    const char *scale = "DjBuildView > #friction > GtkScale";

    gui_start(make_pack("", "<level file='ramp.djlevel'/>"), NULL);
    gui_click(".level-card");
    g_assert_true(gui_says("#adjustables", "Wall: Friction"));
    g_assert_true(gui_says("DjPalette", "10 per m"));
    build_ramp();
    g_assert_false(gui_exists("#adjustables"));
    const char *before = gui_level_xml();

    DjBox track = gui_box(scale);
    gui_drag(gui_on(scale), dj_vec(track.max.x + 10, gui_on(scale).y));
    assert_contains(gui_level_xml(), "friction=\"0.8\"");
    gui_key("Left");
    assert_contains(gui_level_xml(), "friction=\"0.79\"");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, before);
}

static void test_way_back_from_play_test(void)
{
    gui_start(test_file("ramp.djlevel", RAMP_LEVEL), NULL);
    gui_key("ctrl+Return");
    gui_click_at(gui_on(CANVAS));
    gui_key("alt+Left");
    gui_wait(!gui_exists("DjBuildView"));
}

static void test_unstored_build_is_kept(void)
{
    gui_start(test_file("ramp.djlevel", RAMP_LEVEL), NULL);
    const char *level = gui_level_xml();

    gui_key("ctrl+Return");
    gui_box(CANVAS);
    gui_key("ctrl+a");
    gui_key("Down");
    const char *build = gui_level_xml();
    gui_key("ctrl+Return");
    gui_wait(!gui_exists("DjBuildView"));
    g_assert_cmpstr(gui_level_xml(), ==, level);

    gui_key("ctrl+Return");
    gui_wait(gui_exists("~your last build"));
    g_assert_cmpstr(gui_level_xml(), ==, build);
}

static void test_pointer_game(void)
{
    const char *pack = make_pack("demote='true'", "<level file='pad.djlevel'/>"
                                                  "<level file='pad2.djlevel' loss-text='Down'/>");

    gui_start(pack, NULL);
    gui_click(".level-card[0]");
    gui_wait(gui_says(PANE, "Presses 0 / 3"));
    g_assert_false(gui_exists("DjPalette"));
    gui_click_at(gui_in(PANE, -1, 0));
    press_pad("1 / 3");
    press_pad("2 / 3");
    quit();

    gui_start(pack, NULL);
    gui_click(".level-card[0]");
    gui_wait(gui_says(PANE, "2 / 3"));
    press_pad("3 / 3");
    gui_click("@build.accept");

    gui_wait(gui_exists("Level 2") && gui_says(PANE, "0 / 3"));
    gui_click_button(gui_in(PANE, 1, 0), 3);
    gui_wait(gui_says("#result", "You Lose"));
    g_assert_false(gui_exists("#retry_button"));
    gui_click("@build.accept");
    gui_wait(gui_exists("Level 1"));
    gui_click("@player.back");
    g_assert_true(gui_exists("Locked"));
}

static void test_recorded_input_is_proof(void)
{
    const char *path =
        gui_start_level("<physics gravity='0 0'/><particle id='base' at='0 1' fixed='true'/>"
                        "<particle id='tip' at='1 1'/>"
                        "<piston id='ram' on='base tip' drive='key-z' stroke='1' period='0.5'/>"
                        "<goal id='goal' from='1.5 0' to='2.5 2' parts-ref='tip'/>");

    gui_key("ctrl+Return");
    gui_wait(gui_says("DjBuildView > " PANE, "Click here to play"));
    gui_click("DjBuildView > @live.play");
    gui_key_down("z");
    gui_wait(gui_says("#result", "Won"));
    gui_key_up("z");
    gui_click("@build.accept");
    gui_wait(!gui_exists("DjBuildView"));
    gui_save(path);

    g_auto(TestResult) result = test_cli("verify", path, NULL);
    g_assert_cmpint(result.status, ==, 0);
}

static void test_failures_are_told(void)
{
    const char *pack = make_pack("", "<level file='ramp.djlevel'/>");
    const char *not_a_folder = test_path("data/dejeweled/progress");

    g_assert_cmpint(g_mkdir_with_parents(test_path("data/dejeweled"), 0700), ==, 0);
    g_assert_true(g_file_set_contents(not_a_folder, "", 0, NULL));
    gui_setenv("XDG_DATA_HOME", test_path("data"));
    gui_start(pack, NULL);
    gui_click(".level-card");
    gui_click("@player.back");
    gui_wait(gui_exists("Cannot Save Your Progress"));
    gui_key("Escape");
    gui_key("ctrl+w");
    gui_answer("Close Anyway");
    gui_wait_exit();

    gui_start(test_file("t\xf6rn.djpack", "PK"), NULL);
    gui_wait(gui_exists("Cannot Play This Pack") && gui_exists("~rn.djpack"));
}

static cairo_status_t append_bytes(void *array, const unsigned char *data, unsigned size)
{
    g_byte_array_append(array, data, size);
    return CAIRO_STATUS_SUCCESS;
}

static void add_to_zip(struct archive *zip, const char *name, const void *data, size_t size)
{
    struct archive_entry *entry = archive_entry_new();

    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    g_assert_cmpint(archive_write_header(zip, entry), ==, ARCHIVE_OK);
    archive_write_data(zip, data, size);
    archive_entry_free(entry);
}

static void add_png(struct archive *zip, const char *name, int width, int height)
{
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_A1, width, height);
    g_autoptr(GByteArray) png = g_byte_array_new();

    cairo_surface_write_to_png_stream(picture, append_bytes, png);
    cairo_surface_destroy(picture);
    add_to_zip(zip, name, png->data, png->len);
}

static void test_vast_thumbnail_is_not_decoded(void)
{
    static const char level[] = "<level version='1'/>";
    static const char manifest[] = "<pack version='1'><level file='a' thumbnail='small.png'/>"
                                   "<level file='b' thumbnail='vast.png'/></pack>";
    struct archive *zip = archive_write_new();

    archive_write_set_format_zip(zip);
    g_assert_cmpint(archive_write_open_filename(zip, test_path("odd.djpack")), ==, ARCHIVE_OK);
    add_to_zip(zip, "pack.xml", manifest, strlen(manifest));
    add_to_zip(zip, "a", level, strlen(level));
    add_to_zip(zip, "b", level, strlen(level));
    add_png(zip, "small.png", 480, 270);
    add_png(zip, "vast.png", 8000, 8000);
    archive_write_free(zip);

    gui_start(test_path("odd.djpack"), NULL);
    gui_wait(gui_count(".level-card") == 2);
    g_assert_true(gui_exists(".level-card[0] > GtkPicture"));
    g_assert_false(gui_exists(".level-card[1] > GtkPicture"));
}

int main(int argc, char **argv)
{
    g_setenv("DEJEWELED_PLUGIN_PATH", PAD_FOLDER, TRUE);
    g_test_init(&argc, &argv, NULL);
    gui_add("/player/from-canvas-to-player", test_from_canvas_to_player);
    gui_add("/player/win-unlocks-and-is-remembered", test_win_unlocks_and_is_remembered);
    gui_add("/player/pasted-builds", test_pasted_builds);
    gui_add("/player/ranges-hold", test_ranges_hold);
    gui_add("/player/slider", test_slider);
    gui_add("/player/way-back-from-play-test", test_way_back_from_play_test);
    gui_add("/player/unstored-build-is-kept", test_unstored_build_is_kept);
    gui_add("/player/pointer-game", test_pointer_game);
    gui_add("/player/recorded-input-is-proof", test_recorded_input_is_proof);
    gui_add("/player/failures-are-told", test_failures_are_told);
    gui_add("/player/vast-thumbnail-is-not-decoded", test_vast_thumbnail_is_not_decoded);
    return gui_run();
}
