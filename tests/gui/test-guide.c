/* Follows docs/guide.md from an empty canvas to a web page. Its screenshots are the guide's. */
#include "steps.h"

#define WINDOW "DjWindow"
#define RULE(name) "DjRulesPage > #" name " > GtkEntry"

static void draw(const char *key, double x1, double y1, double x2, double y2)
{
    gui_key(key);
    gui_drag(gui_at(x1, y1), gui_at(x2, y2));
}

static void draw_a_machine(void)
{
    draw("w", -2.75, 0, 2.75, 0);
    draw("r", -2.5, 3, -0.5, 3);
    gui_key("v");
    gui_click_at(gui_at(-0.5, 3));
    gui_click("DjSidePanel > GtkListBoxRow:Fixed > GtkSwitch");
    gui_click_at(gui_at(-2.5, 3));
    set_row("Mass", "20");
    set_row("Radius", "0.25");
    gui_click_at(gui_at(2, 3));
    gui_key("g");
    gui_click_at(gui_at(0, 0));
    g_assert_cmpint(gui_count_parts("jewel"), ==, 3);
}

static void watch_the_forecast(void)
{
    gui_key("v");
    gui_click_at(gui_at(-2.5, 3));
    gui_key("F5");
    gui_wait(gui_frame() > 60);
    gui_key("F5");
    gui_screenshot("guide-forecast", WINDOW);
}

static void make_it_a_puzzle(void)
{
    gui_look_at(2, 0.5, 45);
    gui_click("DjPalette > Collector");
    gui_click_at(gui_at(5.75, -2));
    gui_click("DjPalette > Build zone");
    gui_drag(gui_at(2.5, -1.5), gui_at(5.5, 0.5));
    gui_key("Escape Escape");
    set_row("Title", "Swing");
    gui_click("DjSidePanel > Rules");
    add_from_menu("Allow a tool", "wall");
    gui_enter(RULE("cost"), "10");
    gui_enter(RULE("time-limit"), "8");
    gui_enter(RULE("budget"), "50");
    gui_enter(RULE("hint"), "Mind the gap.");
    save_as(test_path("swing.djlevel"));
}

static void win_it(void)
{
    play_test();
    drag_in_scene(2.75, -0.5, 5, -1.25);
    run_until("You Win");
    gui_move(gui_in(SCENE, 0, 2));
    gui_screenshot("guide-play-test", WINDOW);
    gui_click("Store as Solution");
    gui_save(test_path("swing.djlevel"));
}

static void ship_it(const char *page)
{
    gui_click("DjSidePanel > Pack");
    gui_click("DjPackPanel > New Project…");
    gui_choose_file(test_path("swings.djproject"));
    gui_enter("DjPackPanel > #title > GtkEntry", "Swings and Slides");
    gui_click("DjPackPanel > Add the Open Level");
    gui_click("@win.export");
    pick("Format", "Web page");
    gui_click("DjJobDialog > Export…");
    gui_choose_file(page);
    gui_wait(!gui_exists("DjJobDialog"));
    gui_screenshot("guide-pack", WINDOW);
}

static void test_from_canvas_to_page(void)
{
    const char *page = test_path("swings.html");

    gui_start(NULL);
    gui_resize(1430, 720);
    gui_key("ctrl+n");
    gui_look_at(0, 1.25, 75);
    draw_a_machine();
    watch_the_forecast();
    make_it_a_puzzle();
    win_it();
    ship_it(page);
    g_assert_true(file_says(page, "<title>Swings and Slides</title>"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/guide/from-canvas-to-page", test_from_canvas_to_page);
    return gui_run();
}
