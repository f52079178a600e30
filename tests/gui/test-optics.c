/* The optics kit, in the player and in the editor. */
#include "steps.h"

#define DIALOG "DjJobDialog"
#define PACK "data/packs/bright-ideas/"

static void test_draw_a_mirror_and_win(void)
{
    start_playing(
        export_pack_to(test_source_path(PACK "bright-ideas.djproject"), "bright-ideas.djpack"));
    drag_in_scene(0.7, 2.1, 1.7, 1.1);
    g_assert_cmpint(gui_count_parts("optic"), ==, 1);
    gui_wait(gui_exists("15 left"));
    gui_screenshot("optics-drawn", SCENE);
    run_until("A small turn");
    gui_screenshot("optics-won", SCENE);

    gui_click("@play.accept");
    gui_wait(gui_exists("2. Periscope"));
    run_until("Quick, straight strokes");
    gui_click("@play.accept");
    gui_wait(gui_exists("1. First Light"));
}

static void test_music_plays_along(void)
{
    gui_start(test_source_path(PACK "little-waltz.djlevel"), NULL);
    if (gui_frame() == 0)
        gui_click("@live.play");
    gui_wait(gui_frame() > 150);

    DjBox timeline = gui_box("#timeline");
    gui_move(
        dj_vec(timeline.min.x + 14 + 0.14 * (dj_box_size(timeline).x - 28), timeline.min.y + 27));
    gui_wait(gui_exists("~Bar 2 at 1.40 s (bars)"));
    gui_screenshot("optics-waltz", NULL);
    quit();
}

static void test_music_with_no_back_end(void)
{
    gui_setenv("GTK_MEDIA", "none");
    test_music_plays_along();
}

static void test_import_asks(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_key("ctrl+i");
    gui_choose_file(test_file("beats.csv", "FRAME,LABEL\n22050,one\n44100,two\n"));
    gui_click(DIALOG " > #accept_button");
    gui_wait(gui_says("#result_text", "sample rate"));
    g_assert_true(gui_says("DjJobQuestion", "22050,one"));
    gui_screenshot("optics-question", NULL);
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
    gui_click("DjJobQuestion > GtkText");
    gui_type("44100");
    gui_click(DIALOG " > #accept_button");
    gui_wait(!gui_exists(DIALOG));
    g_assert_cmpint(gui_count_parts("cue"), ==, 2);
    assert_xml("time=\"0.5\"");
}

static void test_dropped_file_leads_to_the_question(void)
{
    gui_start_level(ONE_PARTICLE);
    gui_drop_file(test_file("beats.csv", "1,2,3\n2,3,4\n"), gui_at(0, 1));
    gui_answer("Import with Options…");
    gui_click(DIALOG " > #accept_button");
    gui_wait(gui_exists("DjJobQuestion") && gui_says("DjJobQuestion", "1,2,3"));
    gui_screenshot("optics-dropped", DIALOG);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/optics/draw-and-win", test_draw_a_mirror_and_win);
    gui_add("/optics/music", test_music_plays_along);
    gui_add("/optics/silence", test_music_with_no_back_end);
    gui_add("/optics/import-asks", test_import_asks);
    gui_add("/optics/dropped-file-leads-to-the-question", test_dropped_file_leads_to_the_question);
    return gui_run();
}
