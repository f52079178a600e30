/* Plays the bundled packs in the player's window, from each level's solution. The slow mode
 * (-m slow) plays them to the end, on a desktop and on a phone; otherwise two levels are played. */
#include <dejeweled/game.h>

#include "game/rules.h"
#include "game/share.h"
#include "level/identity.h"
#include "steps.h"

#define QUICK_LEVELS 2

/* The designer's parts or, in a game that is played by hand, all of the solution's input. */
static void append_build(GString *progress, const DjPack *pack, int index)
{
    const DjLevel *level = dj_pack_level(pack, index);
    const DjPart *stored = dj_level_get(level, DJ_SLOT_SOLUTION);
    const char *id = dj_part_text(dj_pack_entry(pack, index), "id");
    DJ_AUTOFREE DjInputLog input = dj_level_solution_input(level);
    g_autoptr(DjLevel) build = dj_solution_build(level, stored, NULL);
    g_autoptr(DjPart) solution =
        dj_solution_new(build, dj_level_n_slots(level), input.items, input.count);
    g_autofree char *code =
        dj_share_write(dj_part_text(dj_pack_settings(pack), "id"), id, solution);

    g_string_append_printf(progress, "\nlevel %s\nbuild %s\n", id, code);
    if (dj_part_n_children(stored) == 0 && input.count > 0)
        g_string_append_printf(progress, "frame %d\n", input.items[input.count - 1].frame + 1);
}

/* Progress with no win, and with each level's solution as its half-made build. */
static const char *write_builds(const DjPack *pack)
{
    g_autoptr(GString) progress = g_string_new(NULL);

    g_string_printf(progress, "dejeweled-progress 1\npack %s\n",
                    dj_part_text(dj_pack_settings(pack), "id"));
    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        if (dj_level_has_goal(dj_pack_level(pack, i)))
            append_build(progress, pack, i);
    return test_file("builds.djprogress", progress->str);
}

static void take_picture(const char *tour, const char *what, int level)
{
    g_autofree char *name = g_strdup_printf("%s-%s-%02d", tour, what, level);

    gui_screenshot(name, "DjPlayerWindow");
}

/* The key for an action of one of the level's parts, or NULL if it is the pointer's. */
static const char *key_for(const DjLevel *level, const char *action)
{
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(level, slot));

        for (int i = 0; type && i < type->n_actions; i++)
            if (g_str_equal(type->actions[i].name, action))
                return type->actions[i].key;
    }
    return NULL;
}

/* Holds keys as the level's solution does, by the clock that the player sees, until the result. */
static void work_keys(const DjLevel *level)
{
    DJ_AUTOFREE DjInputLog input = dj_level_solution_input(level);
    double limit = dj_part_number(dj_level_get(level, DJ_SLOT_RULES), "time-limit");
    g_autoptr(GPtrArray) held = g_ptr_array_new();

    DJ_ARRAY_EACH(each, input) {
        const char *key = key_for(level, each->action);

        if (!key)
            continue;
        gui_wait(gui_exists("#result") ||
                 g_ascii_strtod(gui_text("#clock"), NULL) <= limit - each->frame * DJ_FRAME_TIME);
        (each->value ? gui_key_down : gui_key_up)(key);
        g_ptr_array_remove(held, (void *)key);
        if (each->value)
            g_ptr_array_add(held, (void *)key);
    }
    gui_box("#result");
    for (guint i = 0; i < held->len; i++)
        gui_key_up(held->pdata[i]);
}

static void win(const char *tour, const DjLevel *solved, int level)
{
    if (gui_exists("@play.run"))
        gui_click("@play.run");
    work_keys(solved);
    take_picture(tour, "won", level);
    g_assert_true(gui_says("#result", "You Win"));
    g_assert_cmpint(gui_count("#result > .earned"), ==, DJ_MOST_STARS);
    gui_click("@play.accept");
}

static void play(const char *name, int width, int height)
{
    g_autofree char *project = g_strdup_printf("data/packs/%s/%s.djproject", name, name);
    g_autofree char *tour = g_strdup_printf("%s-%d", name, width);
    const char *path = export_pack_to(test_source_path(project), "pack.djgame");
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), test_source_path(project), NULL);
    int count = g_test_slow() ? dj_pack_n_levels(pack) : QUICK_LEVELS;

    dj_pack_resolve_identities(pack, project);
    gui_start(path, NULL);
    gui_click("Game Menu");
    gui_click("Load Progress…");
    gui_choose_file(write_builds(pack));
    gui_resize(width, height);
    take_picture(tour, "title", 0);
    gui_click("@player.continue");
    for (int i = 0; i < count; i++) {
        g_assert_cmpfloat(dj_box_size(gui_box(SCENE)).x, <=, width);
        take_picture(tour, "level", i + 1);
        if (dj_level_has_goal(dj_pack_level(pack, i)))
            win(tour, dj_pack_level(pack, i), i + 1);
    }
    if (gui_exists(SCENE))
        gui_click("@player.back");
    gui_wait(gui_has_focus(".next"));
    take_picture(tour, "map", 0);
    g_assert_cmpint(gui_count("Locked"), ==, MAX(dj_pack_n_levels(pack) - count - 1, 0));
}

static void play_all(int width, int height)
{
    static const char *const packs[] = {"first-cuts", "bright-ideas", "picture-box",
                                        "public-works"};

    for (int i = 0; i < (g_test_slow() ? DJ_COUNT(packs) : 1); i++) {
        play(packs[i], width, height);
        quit();
    }
}

static void test_upright(void)
{
    play_all(360, 640);
}

/* The lorry is built by hand from a pattern and a material, and driven by its key. */
static void test_lorry(void)
{
    const char *source = test_source_path("data/packs/public-works/uphill-work.djlevel");
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), source, NULL);

    start_playing(export_pack_to(source, "lorry.djgame"));
    gui_resize(360, 640);
    gui_click(".tools > ~Small Wheel");
    gui_click_at(gui_in(SCENE, -4.65, 0.28));
    gui_click(".tools > #Steel");
    drag_in_scene(-4.75, 0.62, -4.65, 0.2);
    drag_in_scene(-5.5, 0.62, -4.65, 0.2);
    take_picture("lorry", "level", 1);
    win("lorry", level, 1);
}

/* Six tools are too wide for this window, and the last must still be in sight. */
static void test_erase_needs_no_scrolling(void)
{
    const char *source = test_source_path("data/packs/public-works/grand-opening.djlevel");

    start_playing(export_pack_to(source, "opening.djgame"));
    gui_resize(360, 640);

    DjBox strip = gui_box(".tools");
    gui_click_at(dj_vec(strip.max.x - 25, dj_box_centre(strip).y));
    g_assert_cmpstr(gui_property(".tools > #erase", "active"), ==, "true");
}

static void test_sideways(void)
{
    play_all(640, 360);
}

static void test_desktop(void)
{
    play_all(1200, 700);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/packs/upright", test_upright);
    gui_add("/packs/lorry", test_lorry);
    gui_add("/packs/many-tools", test_erase_needs_no_scrolling);
    if (g_test_slow()) {
        gui_add("/packs/sideways", test_sideways);
        gui_add("/packs/desktop", test_desktop);
    }
    return gui_run();
}
