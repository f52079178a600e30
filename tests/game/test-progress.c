/* Unlocking, stars, hints, and progress as it is stored. */
#include "player.h"

/* The ball wins unless a rod holds it. */
#define BALL "<particle id='hook' at='0 4' fixed='true'/><particle id='ball' at='0 2'/>"
#define GOAL "<goal id='g' from='-1 -2' to='1 0' parts-ref='ball'/>"
#define TOOLS \
    "<allow name='rod' cost='10'/><allow name='spring'/><allow name='rope'/><allow name='motor'/>"
#define LEVEL(rules, body) \
    "<level version='1'>" VIEW "<rules " rules ">" TOOLS "</rules>" body "</level>"
#define USUAL \
    LEVEL("anchors-ref='hook ball' budget='50' par='10' hint='One' third-hint='Two'", BALL GOAL)
#define HOLD "<rod id='r' on='hook ball'/>"

static DjGame *open_project(const char *settings, const char *entries)
{
    g_autofree char *project =
        g_strdup_printf("<project version='1' title='Quarry' %s>%s</project>", settings, entries);

    return game_load(test_file("q.djproject", project));
}

/* Three levels with goals, and a sandbox after the first. */
static DjGame *open_game(const char *settings)
{
    test_file("a [1].djlevel", USUAL);
    test_file("free.djlevel", LEVEL("", BALL));
    test_file("b.djlevel", USUAL);
    test_file("c.djlevel", USUAL);
    return open_project(settings, "<level file='a [1].djlevel' unlocks='spring rope'/>"
                                  "<level file='free.djlevel'/>"
                                  "<level file='b.djlevel' unlocks=' rope&#13;motor'/>"
                                  "<level file='c.djlevel'/>");
}

/* "o" for each open level and "-" for each locked one. */
static void assert_open(const DjGame *game, const char *expected)
{
    char found[5] = "";

    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++)
        found[i] = dj_game_level_status(game, i).is_open ? 'o' : '-';
    g_assert_cmpstr(found, ==, expected);
}

/* With a loose rod of this cost. */
static DjGameStatus win(DjGame *game, int level, int cost)
{
    g_autofree char *build = g_strdup_printf(
        "<particle id='p' at='9 0'/><particle id='q' at='9 %de-1'/><rod id='r' on='p q'/>", cost);

    game_enter(game, level);
    game_set_build(game, build);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
    return dj_game_status(game);
}

/* Returns the next level. */
static int lose(DjGame *game, int level)
{
    game_enter(game, level);
    game_set_build(game, HOLD);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
    return dj_game_status(game).next_level;
}

static void test_wins_unlock(void)
{
    g_autoptr(DjGame) game = open_game("");
    g_autoptr(DjGame) again = open_game("");

    assert_open(game, "o---");
    g_assert_false(dj_game_enter(game, 1, NULL));
    game_enter(game, 0);
    g_assert_cmpint(dj_game_n_tools(game), ==, 3);
    game_set_build(game, "<rope id='r' on='hook ball'/>");
    g_assert_false(dj_game_run(game, NULL));
    g_assert_cmpstr(win(game, 0, 20).verdict, ==, "New tool: Spring\nNew tool: Rope");
    g_assert_cmpint(lose(game, 2), ==, 2);

    game_take_progress(again, game);
    assert_open(again, "ooo-");
    g_assert_cmpint(dj_game_suggested_level(again), ==, 2);
    game_enter(again, 2);
    g_assert_cmpint(game_find_tool(again, "rope"), >=, 0);
    g_assert_cmpint(game_find_tool(again, "motor"), ==, -1);
    game_assert_parts(again, "rod");
}

static void test_stars(void)
{
    g_autoptr(DjGame) game = open_game("");

    g_assert_cmpint(win(game, 0, 31).stars, ==, 1);
    g_assert_cmpint(win(game, 0, 30).stars, ==, 2);
    g_assert_true(dj_game_status(game).is_best);
    g_assert_cmpint(win(game, 0, 10).stars, ==, 3);
    g_assert_false(win(game, 0, 11).is_best);
    g_assert_cmpint(dj_game_level_status(game, 0).stars, ==, 3);
    g_assert_cmpfloat(dj_game_level_status(game, 0).best_cost, ==, 10);
}

static void test_par_comes_from_the_solution_even_in_an_export(void)
{
    const char *path = test_file(
        "a.djlevel", LEVEL("budget='50'", BALL GOAL
                           "<solution><particle id='p' at='9 0'/><particle id='q' at='9 1.23'/>"
                           "<rod id='r' on='p q'/></solution>"));
    g_auto(TestResult) result =
        test_cli("convert", path, "-o", test_path("a.djgame"), "--unverified", NULL);
    g_autoptr(DjGame) source = game_load(path);
    g_autoptr(DjGame) baked = game_load(test_path("a.djgame"));
    g_autoptr(DjGame) unsolved = game_of_level("<rules budget='50'/>" BALL GOAL);

    g_assert_cmpint(result.status, ==, 0);
    g_assert_cmpfloat(dj_game_level_status(source, 0).par, ==, 13);
    g_assert_cmpfloat(dj_game_level_status(baked, 0).par, ==, 13);
    g_assert_cmpfloat(dj_game_level_status(unsolved, 0).par, ==, 50);
}

static void test_demotion(void)
{
    g_autoptr(DjGame) game = open_game("demote='true'");

    g_assert_cmpint(lose(game, 0), ==, 0);
    win(game, 0, 10);
    win(game, 2, 10);
    lose(game, 2);
    assert_open(game, "oooo");

    g_autofree char *older = dj_game_save_progress(game);
    g_assert_cmpint(lose(game, 3), ==, 2);
    free(dj_game_save_progress(game));
    g_assert_true(dj_game_load_progress(game, older, strlen(older), NULL));
    assert_open(game, "ooo-");
    dj_game_stop(game);
    g_assert_cmpint(dj_game_status(game).level, ==, 2);
    g_assert_true(dj_game_level_status(game, 2).is_won);
    g_assert_cmpint(lose(game, 2), ==, 0);
    assert_open(game, "o---");
}

static void test_hints_open_one_at_a_time(void)
{
    g_autoptr(DjGame) game = open_game("");
    g_autoptr(DjGame) again = open_game("");

    game_enter(game, 0);
    g_assert_cmpint(dj_game_n_hints(game), ==, 2);
    g_assert_null(dj_game_hint(game, 0));
    dj_game_open_hint(game);
    game_take_progress(again, game);
    game_enter(again, 0);
    g_assert_cmpstr(dj_game_hint(again, 0), ==, "One");
    g_assert_null(dj_game_hint(again, 1));
    dj_game_open_hint(again);
    dj_game_open_hint(again);
    g_assert_cmpstr(dj_game_hint(again, 1), ==, "Two");
    g_assert_null(dj_game_hint(again, 2));
}

static void test_two_windows_lose_nothing(void)
{
    g_autoptr(DjGame) first = open_game("");
    g_autoptr(DjGame) second = open_game("");

    win(first, 0, 20);
    game_enter(second, 0);
    game_set_build(second, HOLD);
    game_take_progress(second, first);
    assert_open(second, "ooo-");
    game_enter(second, 0);
    game_assert_parts(second, "rod");
    g_assert_true(dj_game_has_unsaved_progress(second));
    free(dj_game_save_progress(second));
    g_assert_false(dj_game_has_unsaved_progress(second));
}

static void test_a_newer_export(void)
{
    g_autoptr(DjGame) old = open_game("");
    g_autoptr(DjGame) restored = open_game("");

    win(old, 0, 20);
    win(old, 2, 10);
    lose(old, 2);
    test_file("b.djlevel", LEVEL("", "<particle id='ball' at='0 2'/>" GOAL));

    g_autoptr(DjGame) newer =
        open_project("", "<level file='c.djlevel'/><level file='b.djlevel'/>");
    game_take_progress(newer, old);
    g_assert_false(dj_game_level_status(newer, 0).is_won);
    g_assert_cmpint(dj_game_level_status(newer, 1).best_frames, >, 0);
    game_enter(newer, 1);
    assert_contains(dj_game_status(newer).objection, "no longer fits");
    game_assert_parts(newer, "");

    game_take_progress(restored, newer);
    g_assert_true(dj_game_level_status(restored, 0).is_won);
    game_enter(restored, 2);
    game_assert_parts(restored, "rod");
}

/* As this release writes it, and as a text editor may save it. It must always be read. */
static void test_the_stored_form(void)
{
    static const char text[] =
        "\xef\xbb\xbf"
        "dejeweled-progress 1\r\npack Quarry\r\nlast b.djlevel\r\n"
        "\r\nlevel a%20[1].djlevel\r\npassed\r\nbest 20.5 61\r\nhints 1\r\n"
        "a-later-key 5\r\nbuild "
        "dj1fWEADWEgWzFdLmRqbGV2ZWwCAAEAAQIDAbkX5TIAAAADcm9kAgAABGhvb2sCAAAAp84";
    g_autoptr(DjGame) game = open_game("");

    g_assert_true(dj_game_load_progress(game, text, strlen(text), NULL));
    g_assert_cmpfloat(dj_game_level_status(game, 0).best_cost, ==, 20.5);
    g_assert_cmpint(dj_game_level_status(game, 0).best_frames, ==, 61);
    game_enter(game, 0);
    g_assert_nonnull(dj_game_hint(game, 0));
    game_assert_parts(game, "particle rod");
    game_assert_at(game, 0, 1.5, 3.25);
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(DjGame) game = open_game("");
    DjFault fault;

    g_assert_false(dj_game_load_progress(game, text, strlen(text), &fault));
    assert_contains(fault.message, message);
    assert_open(game, "o---");
}

#define PASSED "level a%20[1].djlevel\npassed\n"

static void test_bad_progress_changes_nothing(void)
{
    assert_refused("", "not a player’s progress");
    assert_refused("dejeweled-progress 2\npack Quarry\n" PASSED, "newer");
    assert_refused("dejeweled-progress 1\npack Mine\n" PASSED, "another game");
    assert_refused("dejeweled-progress 1\n" PASSED, "which game");
    assert_refused("dejeweled-progress 1\npack Quarry\n" PASSED "best 1e999 3\n", "line 5");
}

/* The levels have been drawn again since, so the builds that won them no longer fit. */
static void test_wins_of_release_1_are_kept(const void *name)
{
    g_autoptr(DjGame) old = game_released(name);
    g_autoptr(DjGame) game = game_fresh(name);
    int count = dj_pack_n_levels(dj_game_pack(old));

    for (int i = 0; i < count; i++) {
        game_enter(old, i);
        if (dj_game_level_status(old, i).has_goal)
            game_set_stored_solution(old);
    }
    game_take_progress(game, old);
    for (int i = 0; i < count; i++) {
        g_assert_cmpstr(dj_game_level_status(game, i).title, ==,
                        dj_game_level_status(old, i).title);
        g_assert_true(dj_game_level_status(game, i).is_won ||
                      !dj_game_level_status(old, i).has_goal);
        game_enter(game, i);
        dj_game_clear(game);
        g_assert_true(dj_game_run(game, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/progress/wins-unlock", test_wins_unlock);
    g_test_add_func("/progress/stars", test_stars);
    g_test_add_func("/progress/par", test_par_comes_from_the_solution_even_in_an_export);
    g_test_add_func("/progress/demotion", test_demotion);
    g_test_add_func("/progress/hints", test_hints_open_one_at_a_time);
    g_test_add_func("/progress/two-windows", test_two_windows_lose_nothing);
    g_test_add_func("/progress/newer-export", test_a_newer_export);
    g_test_add_data_func("/progress/release-1/first-cuts", "first-cuts",
                         test_wins_of_release_1_are_kept);
    g_test_add_data_func("/progress/release-1/bright-ideas", "bright-ideas",
                         test_wins_of_release_1_are_kept);
    g_test_add_func("/progress/stored-form", test_the_stored_form);
    g_test_add_func("/progress/bad", test_bad_progress_changes_nothing);
    return g_test_run();
}
