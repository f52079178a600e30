/* A player draws, joins and moves bodies. */
#include "player.h"

static DjGame *game_with_bodies(void)
{
    return game_of_level(VIEW "<rules><allow name='ball' cost='10'/><allow name='box' cost='10'/>"
                              "<allow name='polygon' cost='10'/><allow name='rod'/>"
                              "<allow name='motor'/></rules>"
                              "<build-zone id='zone' from='-4 0' to='4 5'/>");
}

static int n_carried(const DjGame *game, int index)
{
    return dj_part_get(game_part(game, index), "carries-ref").count;
}

#define A_BOX "particle particle particle particle polygon"

static void test_a_car(const void *pointer)
{
    g_autoptr(DjGame) game = game_with_bodies();
    unsigned flags = GPOINTER_TO_UINT(pointer);

    game_choose(game, "box");
    game_drag(game, flags, POINTS({-2, 1}, {2, 2}));
    assert_near(dj_game_status(game).cost, 40, 1e-9);
    game_choose(game, "ball");
    game_drag(game, flags, POINTS({-1, 0.97}, {-1, 0.5}));
    game_choose(game, "motor");
    game_tap(game, dj_vec(-1, 1), flags);
    game_assert_parts(game, A_BOX " particle particle disc motor");
    game_assert_at(game, 5, -1, 1);
    g_assert_cmpint(n_carried(game, 4), ==, 1);
    g_assert_cmpstr(dj_part_on(game_part(game, 8), 2), ==, dj_part_id(game_part(game, 6)));

    /* The chassis takes the wheel along, and the hub takes only the wheel. */
    game_choose(game, DJ_TOOL_MOVE);
    game_drag(game, flags, POINTS({0.5, 1.5}, {0.5, 2.5}));
    game_assert_at(game, 6, -1, 1.5);
    game_drag(game, flags, POINTS({-1, 2}, {-1, 1}));
    game_assert_at(game, 6, -1, 0.5);
    game_assert_at(game, 0, -2, 2);
    g_assert_cmpint(n_carried(game, 4), ==, 0);

    /* The motor goes with its wheel. */
    game_choose(game, DJ_TOOL_ERASE);
    game_tap(game, dj_vec(-0.62, 1.1), MOUSE);
    game_assert_parts(game, A_BOX);
}

static void test_machines(void)
{
    g_autoptr(DjGame) game = game_of_level(
        VIEW
        "<rules><allow name='box'/><allow name='ball'/><allow name='thruster'/>"
        "<allow name='gear'/><allow name='fan' cost='5'/><allow name='fixed-magnet'/></rules>");

    /* The drag leaves the box, and so the thruster's nose stops at its edge. */
    game_choose(game, "box");
    game_drag(game, MOUSE, POINTS({-4, 1}, {-2, 2}));
    game_choose(game, "thruster");
    game_drag(game, MOUSE, POINTS({-3, 1.5}, {-3, 2.5}));
    g_assert_cmpint(n_carried(game, 4), ==, 2);
    game_assert_at(game, 6, -3, 2);

    game_choose(game, "ball");
    game_drag(game, MOUSE, POINTS({0, 1}, {0, 2}));
    game_drag(game, MOUSE, POINTS({2.5, 1}, {2.5, 2}));
    game_choose(game, "gear");
    game_tap(game, dj_vec(-0.5, 0.7), MOUSE);
    game_tap(game, dj_vec(3, 0.7), MOUSE);

    double cost = dj_game_status(game).cost;
    game_choose(game, "fan");
    game_drag(game, MOUSE, POINTS({0, 3}, {1, 5}));
    assert_near(dj_game_status(game).cost - cost, 2 * 5, 1e-9);
    game_choose(game, "fixed-magnet");
    game_tap(game, dj_vec(3, 5), MOUSE);
    game_assert_parts(game, A_BOX " particle particle thruster particle particle disc particle "
                                  "particle disc gear fan particle magnet");
    g_assert_null(dj_game_status(game).objection);
}

static void test_a_stack_is_not_joined(void)
{
    g_autoptr(DjGame) game = game_with_bodies();

    game_choose(game, "box");
    game_drag(game, MOUSE, POINTS({0, 0}, {1, 1}));
    game_tap(game, dj_vec(0, 1), MOUSE);
    game_tap(game, dj_vec(1, 2), MOUSE);
    game_assert_parts(game, A_BOX " " A_BOX);
    game_choose(game, "rod");
    game_drag(game, MOUSE, POINTS({0.5, 1.5}, {3, 3}));
    g_assert_cmpint(n_carried(game, 4), ==, 0);
    g_assert_cmpint(n_carried(game, 9), ==, 1);
}

static void test_polygons(void)
{
    g_autoptr(DjGame) game = game_with_bodies();
    const DjVec bow_tie[] = {{0, 1}, {2, 1}, {0, 3}, {2, 3}, {0, 1}};
    const DjVec wedge[] = {{0, 1}, {2, 1}, {0, 3}, {0, 1}};

    game_choose(game, "polygon");
    for (int i = 0; i < DJ_COUNT(bow_tie); i++)
        game_tap(game, bow_tie[i], MOUSE);
    game_assert_parts(game, "");
    assert_contains(dj_game_status(game).objection, "crosses");
    game_choose(game, "box");
    game_choose(game, "polygon");
    for (int i = 0; i < DJ_COUNT(wedge); i++)
        game_tap(game, wedge[i], MOUSE);
    game_assert_parts(game, "particle particle particle polygon");
    assert_near(dj_game_status(game).cost, 20, 1e-9);
    game_choose(game, DJ_TOOL_ERASE);
    game_tap(game, dj_vec(0.6, 1.6), MOUSE);
    game_assert_parts(game, "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/making/bodies/car/mouse", GUINT_TO_POINTER(MOUSE), test_a_car);
    g_test_add_data_func("/making/bodies/car/finger", GUINT_TO_POINTER(FINGER), test_a_car);
    g_test_add_func("/making/bodies/stack", test_a_stack_is_not_joined);
    g_test_add_func("/making/bodies/polygons", test_polygons);
    g_test_add_func("/making/bodies/machines", test_machines);
    return g_test_run();
}
