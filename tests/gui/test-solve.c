/* Find Solutions: its cards and its map, and the pack page's chart. */
#include "../search/levels.h"
#include "steps.h"

#define PAGE "DjFindsPage"
#define CHART "DjPackChart"
/* A wall of 1.25 m. */
#define OWN_SOLUTION \
    "<solution><particle id='p1' at='-0.4 1.9' fixed='true'/>" \
    "<particle id='p2' at='0.6 1.15' fixed='true'/><wall id='ramp' on='p1 p2'/></solution>"

static void find_and_stop(void)
{
    gui_command("Find Solutions");
    gui_box(PAGE " > .dj-find");
    if (gui_exists(PAGE " > ~Stop searching"))
        gui_click(PAGE " > ~Stop searching");
    gui_box(PAGE " > Search Further");
}

static double number_in(int slot, const char *name)
{
    return dj_part_number(dj_level_get(gui_level(), slot), name);
}

static const char *third_id_of_solution(void)
{
    return dj_part_id(dj_part_child(dj_level_get(gui_level(), DJ_SLOT_SOLUTION), 2));
}

static void test_cards(void)
{
    gui_start_level(DROP OWN_SOLUTION);
    find_and_stop();
    g_assert_true(gui_says(PAGE, "proves nothing"));
    g_assert_true(gui_says(PAGE " > .dj-find", "your 12.5"));
    g_assert_true(gui_says(PAGE " > .dj-find", "nudged runs"));
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");

    gui_click(PAGE " > .dj-find-picture");
    gui_box("DjTab > A found solution");
    gui_screenshot("finds", NULL);
    g_assert_cmpstr(third_id_of_solution(), ==, "ramp");

    gui_click(PAGE " > Set Par");
    g_assert_cmpfloat(number_in(DJ_SLOT_RULES, "par"), <=, 30);
    gui_click(PAGE " > Keep");
    g_assert_cmpstr(third_id_of_solution(), !=, "ramp");
    g_assert_false(gui_says(PAGE, "has changed"));
    gui_click("DjSidePanel > Inspect");
    gui_box("DjChecksList > ~Solution wins at");

    gui_key("ctrl+z ctrl+z");
    g_assert_cmpstr(third_id_of_solution(), ==, "ramp");
    g_assert_false(dj_part_is_set(dj_level_get(gui_level(), DJ_SLOT_RULES), "par"));
}

/* Pixels of the canvas that are more red and more blue than green, as only the map's are. */
static int count_violet(void)
{
    cairo_surface_t *shot =
        cairo_image_surface_create_from_png(gui_screenshot("win-map", "DjCanvas"));
    const guint32 *pixels = (const void *)cairo_image_surface_get_data(shot);
    int count = 0;

    for (int i = cairo_image_surface_get_stride(shot) / 4 * cairo_image_surface_get_height(shot);
         i-- > 0;) {
        int red = (int)(pixels[i] >> 16 & 255), green = (int)(pixels[i] >> 8 & 255);
        count += red > green + 4 && (int)(pixels[i] & 255) > red + 4;
    }
    cairo_surface_destroy(shot);
    return count;
}

static void test_the_map_and_an_edit(void)
{
    gui_start_level(DROP);
    find_and_stop();
    gui_wait(count_violet() > 100);
    gui_click(PAGE " > Map the wins");
    gui_wait(count_violet() < 100);
    gui_click(PAGE " > Map the wins");

    place_particle(-2, 2);
    gui_box(PAGE " > ~The level has changed");
    g_assert_cmpstr(gui_property(PAGE " > GtkButton:Keep", "sensitive"), ==, "false");
    gui_wait(count_violet() < 100);
    gui_key("ctrl+z");
    gui_wait(count_violet() > 100);

    gui_click(PAGE " > Search Further");
    gui_box(PAGE " > GtkProgressBar");
    quit();
}

static void test_no_win(void)
{
    gui_start_level(DROP_WITH(""));
    gui_key("ctrl+5");
    gui_click(PAGE " > Find Solutions");
    gui_box(PAGE " > No win in 1 run");
}

/* The first level lacks the wall that it unlocks. */
static void test_chart(void)
{
    test_file("locked.djlevel", "<level version='1' title='Locked'>" DROP "</level>");
    test_file("loose.djlevel", "<level version='1' title='Loose'>" DROP_WITH(
                                   ALLOW_WALL "<allow name='mirror'/>") OWN_SOLUTION "</level>");
    write_level("free.djlevel", "Free");
    gui_start(test_file("three.djproject",
                        "<project version='1'><level file='locked.djlevel' unlocks='wall'/>"
                        "<level file='loose.djlevel'/><level file='free.djlevel'/>"
                        "<level file='gone.djlevel'/></project>"),
              NULL);
    gui_click(CHART " > Search All");
    gui_box(CHART " > GtkListBoxRow:4. gone.djlevel > .error");
    gui_box(CHART " > Search All");
    gui_screenshot("pack-chart", NULL);
    g_assert_true(gui_says(CHART " > GtkListBoxRow:1. Locked", "No win"));
    g_assert_true(gui_says(CHART " > GtkListBoxRow:2. Loose", "against a par of 13"));
    g_assert_true(gui_says(CHART " > GtkListBoxRow:2. Loose", "No find needs “Mirror”"));
    g_assert_true(gui_says(CHART " > GtkListBoxRow:3. Free", "Sandbox"));
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");

    gui_command("Find Solutions");
    gui_box(PAGE " > No win in 1 run");
    gui_click("DjSidePanel > Pack");
    gui_click(CHART " > GtkListBoxRow:2. Loose");
    gui_wait(shows_level("Loose"));
    place_particle(-2, 2);
    gui_box(CHART " > Changed since");
}

static void test_a_level_that_makes_no_world(void)
{
    test_file("tangle.djlevel", "<level version='1'>" TANGLE "</level>");
    gui_start(
        test_file("one.djproject", "<project version='1'><level file='tangle.djlevel'/></project>"),
        NULL);
    gui_click(CHART " > Search All");
    gui_box(CHART " > ~" TANGLE_FAULT);
    gui_command("Find Solutions");
    gui_box(PAGE " > ~" TANGLE_FAULT);
    gui_screenshot("finds-no-world", NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/solve/cards", test_cards);
    gui_add("/solve/map", test_the_map_and_an_edit);
    gui_add("/solve/no-win", test_no_win);
    gui_add("/solve/chart", test_chart);
    gui_add("/solve/no-world", test_a_level_that_makes_no_world);
    return gui_run();
}
