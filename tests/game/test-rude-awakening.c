/* The chain reaction among the examples, mended as a player mends it. */
#include "player.h"

static void stand_domino(DjGame *game, double x)
{
    game_choose(game, "Domino");
    game_tap(game, dj_vec(x, 7.2), MOUSE);
}

static void lay_chute(DjGame *game)
{
    game_choose(game, "Wood");
    game_drag(game, MOUSE, POINTS({-3.5, 2}, {-1, 1.5}));
}

static void test_solution_wins(void)
{
    g_autoptr(DjGame) game = game_example("rude-awakening");

    game_set_stored_solution(game);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
    g_assert_cmpint(dj_game_status(game).stars, ==, 3);
}

static void test_bare_level_loses(void)
{
    g_autoptr(DjGame) game = game_example("rude-awakening");

    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
}

static void test_both_links_are_needed(void)
{
    g_autoptr(DjGame) no_domino = game_example("rude-awakening");
    g_autoptr(DjGame) no_chute = game_example("rude-awakening");

    lay_chute(no_domino);
    g_assert_cmpint(game_play_out(no_domino), ==, DJ_PHASE_LOST);
    stand_domino(no_chute, 2.56);
    g_assert_cmpint(game_play_out(no_chute), ==, DJ_PHASE_LOST);
    assert_contains(dj_game_status(no_chute).verdict, "The bomb went down the drain");
}

static void test_two_dominoes_win_for_fewer_stars(void)
{
    g_autoptr(DjGame) game = game_example("rude-awakening");

    stand_domino(game, 2.3);
    stand_domino(game, 2.8);
    lay_chute(game);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
    g_assert_cmpint(dj_game_status(game).stars, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rude-awakening/solution", test_solution_wins);
    g_test_add_func("/rude-awakening/bare", test_bare_level_loses);
    g_test_add_func("/rude-awakening/both-links", test_both_links_are_needed);
    g_test_add_func("/rude-awakening/two-dominoes", test_two_dominoes_win_for_fewer_stars);
    return g_test_run();
}
