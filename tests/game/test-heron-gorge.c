/* The bridge puzzle among the examples, built as a player builds. */
#include "player.h"

static const DjVec left_ledge = {-3.75, -2}, right_ledge = {3.5, -2.25}, pylon = {-5, 3.5};

/* One part from each point to the next. */
static void lay(DjGame *game, const char *material, const DjVec *points, int count)
{
    game_choose(game, material);
    for (int i = 0; i + 1 < count; i++) {
        double cost = dj_game_status(game).cost;

        game_drag(game, MOUSE, &points[i], 2);
        g_assert_cmpfloat(dj_game_status(game).cost, >, cost);
    }
}

static DjGame *gorge_with_deck(void)
{
    DjGame *game = game_example("heron-gorge");

    lay(game, "Road", POINTS({-4, 0}, {-2, 0}, {0, 0}, {2, 0}, {4, 0}));
    return game;
}

static DjGame *gorge_with_props(void)
{
    DjGame *game = gorge_with_deck();

    lay(game, "Timber", POINTS(left_ledge, {-2, 0}));
    lay(game, "Timber", POINTS(right_ledge, {2, 0}));
    return game;
}

static void assert_wins(DjGame *game, int stars)
{
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
    g_assert_cmpint(dj_game_status(game).stars, ==, stars);
}

static void test_solution_wins(void)
{
    g_autoptr(DjGame) game = game_example("heron-gorge");

    game_set_stored_solution(game);
    assert_wins(game, 3);
}

static void test_a_joint_that_nothing_holds_loses(void)
{
    g_autoptr(DjGame) bare = gorge_with_deck();
    g_autoptr(DjGame) propped = gorge_with_props();

    g_assert_cmpint(game_play_out(bare), ==, DJ_PHASE_LOST);
    g_assert_cmpstr(dj_game_status(bare).verdict, ==, "Failed: The van is in the river.");
    g_assert_cmpint(game_play_out(propped), ==, DJ_PHASE_LOST);
}

/* Only Cable reaches across, and the van falls through that. */
static void test_no_single_part_wins(void)
{
    static const struct {
        const char *material;
        double cost;
    } cases[] = {{"Road", 2.2 * 20}, {"Timber", 3 * 10}, {"Steel", 4 * 25}, {"Cable", 8 * 12}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjGame) game = game_example("heron-gorge");

        lay(game, cases[i].material, POINTS({-4, 0}, {4, 0}));
        assert_near(dj_game_status(game).cost, cases[i].cost, 0.05);
        g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
    }
}

static void test_truss_wins(void)
{
    g_autoptr(DjGame) game = gorge_with_deck();

    lay(game, "Timber",
        POINTS({-4, 0}, {-3, 1.6}, {-2, 0}, {-1, 1.6}, {0, 0}, {1, 1.6}, {2, 0}, {3, 1.6}, {4, 0}));
    lay(game, "Timber", POINTS({-3, 1.6}, {-1, 1.6}, {1, 1.6}, {3, 1.6}));
    assert_wins(game, 1);
}

static void test_stays_win(void)
{
    g_autoptr(DjGame) game = gorge_with_deck();

    lay(game, "Cable", POINTS({-2, 0}, pylon, {0, 0}));
    lay(game, "Steel", POINTS(right_ledge, {2, 0}));
    assert_wins(game, 2);
}

static void test_barge_wins(void)
{
    g_autoptr(DjGame) game = gorge_with_props();

    game_choose(game, "Barge");
    game_tap(game, dj_vec(0, -2.9), MOUSE);
    lay(game, "Timber", POINTS({-1, -2.55}, {0, 0}, {1, -2.55}));
    assert_wins(game, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/heron-gorge/solution", test_solution_wins);
    g_test_add_func("/heron-gorge/loose-joints", test_a_joint_that_nothing_holds_loses);
    g_test_add_func("/heron-gorge/single-part", test_no_single_part_wins);
    g_test_add_func("/heron-gorge/truss", test_truss_wins);
    g_test_add_func("/heron-gorge/stays", test_stays_win);
    g_test_add_func("/heron-gorge/barge", test_barge_wins);
    return g_test_run();
}
