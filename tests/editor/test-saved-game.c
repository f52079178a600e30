/* The player's progress and builds, without a window. */
#include <glib/gstdio.h>

#include "player/build.h"
#include "player/saved-game.h"
#include "support.h"

#define LEVEL(body) "<level version='1'><particle id='ball' at='0 2'/>" body "</level>"
#define GOAL "<goal id='g' from='1 0' to='2 1' parts-ref='ball'/>"

/* Three levels with goals, and free play after the first. */
static DjPack *load_pack(const char *settings)
{
    g_autofree char *project = g_strdup_printf("<project version='1' title='Quarry' %s>"
                                               "<level file='a [1].djlevel' unlocks='spring rope'/>"
                                               "<level file='free.djlevel'/>"
                                               "<level file='b.djlevel' unlocks=' rope&#13;motor'/>"
                                               "<level file='c.djlevel'/></project>",
                                               settings);
    g_autoptr(GError) error = NULL;

    test_file("a [1].djlevel", LEVEL(GOAL));
    test_file("free.djlevel", LEVEL(""));
    test_file("b.djlevel", LEVEL(GOAL));
    test_file("c.djlevel", LEVEL(GOAL));
    DjPack *pack = dj_pack_load(test_registry(), test_file("q.djproject", project), &error);
    g_assert_no_error(error);
    return pack;
}

static DjSavedGame *open_game(const DjPack *pack)
{
    DjSavedGame *game = dj_saved_game_new(pack, "anywhere.djpack");

    g_assert_true(dj_saved_game_load(game, NULL));
    return game;
}

/* "o" for each open level and "-" for each locked one. */
static void assert_open(const DjSavedGame *game, const char *expected)
{
    char found[5] = "";

    for (int i = 0; i < 4; i++)
        found[i] = dj_saved_game_is_open(game, i) ? 'o' : '-';
    g_assert_cmpstr(found, ==, expected);
}

static void test_wins_unlock(void)
{
    g_autoptr(DjPack) pack = load_pack("");
    g_autoptr(DjSavedGame) game = open_game(pack);
    g_auto(GStrv) at_first = dj_saved_game_locked_tools(game);

    assert_open(game, "o---");
    g_assert_cmpuint(g_strv_length(at_first), ==, 3);
    g_assert_true(dj_saved_game_win(game, 0, (DjScore){50, 100}));
    g_assert_false(dj_saved_game_win(game, 0, (DjScore){60, 10}));
    g_assert_true(dj_saved_game_win(game, 0, (DjScore){50, 90}));
    g_assert_cmpint(dj_saved_game_lose(game, 2), ==, 2);
    g_assert_true(dj_saved_game_save(game, NULL));

    g_autoptr(DjSavedGame) again = open_game(pack);
    g_auto(GStrv) locked = dj_saved_game_locked_tools(again);
    DjScore best;
    assert_open(again, "ooo-");
    g_assert_cmpstrv(locked, ((const char *[]){"motor", NULL}));
    g_assert_true(dj_saved_game_best(again, 0, &best));
    g_assert_cmpfloat(best.cost, ==, 50);
    g_assert_cmpint(best.frames, ==, 90);
}

static void test_demotion(void)
{
    g_autoptr(DjPack) pack = load_pack("demote='true'");
    g_autoptr(DjSavedGame) game = open_game(pack);

    g_assert_cmpint(dj_saved_game_lose(game, 0), ==, 0);
    dj_saved_game_win(game, 0, (DjScore){0, 1});
    dj_saved_game_win(game, 2, (DjScore){0, 1});
    assert_open(game, "oooo");
    g_assert_cmpint(dj_saved_game_lose(game, 3), ==, 2);
    assert_open(game, "ooo-");
    g_assert_true(dj_saved_game_best(game, 2, &(DjScore){0}));
    g_assert_cmpint(dj_saved_game_lose(game, 2), ==, 0);
    assert_open(game, "o---");
}

static void test_two_windows_lose_nothing(void)
{
    g_autoptr(DjPack) pack = load_pack("");
    g_autoptr(DjSavedGame) first = open_game(pack);
    g_autoptr(DjSavedGame) second = open_game(pack);
    g_autoptr(DjPart) build = dj_solution_from_text(test_registry(), "<solution/>", "text", NULL);

    dj_saved_game_win(first, 0, (DjScore){5, 1});
    g_assert_true(dj_saved_game_save(first, NULL));
    dj_saved_game_set_build(second, 0, build, 0);
    g_assert_true(dj_saved_game_save(second, NULL));

    g_autoptr(DjSavedGame) again = open_game(pack);
    assert_open(again, "ooo-");
}

static void test_build_survives(void)
{
    g_autoptr(DjPack) pack = load_pack("");
    g_autoptr(DjSavedGame) game = open_game(pack);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjPart) build = dj_solution_from_text(
        test_registry(),
        "\n <solution><particle id='é' at='0.1 0.3' name='a;b\\n &lt;#'/><rod id='r' on='é ball'/>"
        "<input frame='7' action='key-z' value='1'/></solution>\r\n",
        "text", &error);

    g_assert_no_error(error);
    dj_saved_game_set_build(game, 0, build, 42);
    g_assert_true(dj_saved_game_save(game, NULL));

    g_autoptr(DjSavedGame) again = open_game(pack);
    int frame;
    g_autoptr(DjPart) restored = dj_saved_game_build(again, 0, &frame, &error);
    g_assert_no_error(error);
    g_assert_cmpint(frame, ==, 42);
    g_assert_cmpint(dj_part_n_children(restored), ==, 3);
    g_assert_true(dj_part_equal(restored, build));
}

static void test_damaged_file_is_kept(void)
{
    g_autoptr(DjPack) pack = load_pack("");
    g_autoptr(DjSavedGame) game = open_game(pack);
    g_autofree char *aside = g_strconcat(dj_saved_game_path(game), ".damaged", NULL);
    g_autoptr(GError) error = NULL;

    dj_saved_game_win(game, 0, (DjScore){0, 1});
    g_assert_true(dj_saved_game_save(game, NULL));
    g_assert_true(g_file_set_contents(dj_saved_game_path(game), "rubbish", -1, NULL));
    g_assert_false(dj_saved_game_load(game, &error));
    assert_contains(error->message, aside);

    g_autofree char *kept = test_read(aside);
    g_assert_cmpstr(kept, ==, "rubbish");
}

static void test_failed_save_is_tried_again(void)
{
    g_autoptr(DjPack) pack = load_pack("");
    g_autoptr(DjSavedGame) game = open_game(pack);
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(g_mkdir_with_parents(dj_saved_game_path(game), 0700), ==, 0);
    dj_saved_game_win(game, 0, (DjScore){0, 1});
    g_assert_false(dj_saved_game_save(game, &error));
    assert_contains(error->message, dj_saved_game_path(game));
    g_rmdir(dj_saved_game_path(game));
    g_assert_true(dj_saved_game_save(game, NULL));

    g_autoptr(DjSavedGame) again = open_game(pack);
    assert_open(again, "ooo-");
}

static guint count_faults(const char *solution_text, const char *locked)
{
    g_autoptr(DjLevel) level = test_level("<rules anchors-ref='ball'><allow name='rod'/></rules>"
                                          "<particle id='ball' at='0 2'/>" GOAL);
    g_autofree char *text = g_strdup_printf("<solution>%s</solution>", solution_text);
    g_autoptr(DjPart) solution = dj_solution_from_text(test_registry(), text, "text", NULL);
    g_autoptr(DjLevel) build = dj_solution_build(level, solution, NULL);
    g_autoptr(GArray) input = dj_solution_input(solution);
    g_autoptr(GPtrArray) faults = dj_build_faults(build, dj_level_n_slots(level),
                                                  (const char *[]){locked, NULL}, input, NULL);

    return faults->len;
}

static void test_faults(void)
{
    const char *rod = "<particle id='p' at='1 2'/><rod id='r' on='p ball'/>";

    g_assert_cmpuint(count_faults(rod, NULL), ==, 0);
    g_assert_cmpuint(count_faults(rod, "rod"), >, 0);
    g_assert_cmpuint(count_faults("<input frame='1' action='key-z' value='1'/>", NULL), ==, 0);
    g_assert_cmpuint(count_faults("<input frame='1' action='key-z' value='90'/>", NULL), ==, 1);
    g_assert_cmpuint(count_faults("<input frame='1' action='grab' value='1'/>", NULL), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/saved-game/wins-unlock", test_wins_unlock);
    g_test_add_func("/saved-game/demotion", test_demotion);
    g_test_add_func("/saved-game/two-windows-lose-nothing", test_two_windows_lose_nothing);
    g_test_add_func("/saved-game/build-survives", test_build_survives);
    g_test_add_func("/saved-game/damaged-file-is-kept", test_damaged_file_is_kept);
    g_test_add_func("/saved-game/failed-save-is-tried-again", test_failed_save_is_tried_again);
    g_test_add_func("/saved-game/faults", test_faults);
    return g_test_run();
}
