/* The driving game among the examples. */
#include "player.h"

static void test_solution_wins(void)
{
    g_autoptr(DjGame) game = game_example("pumpkin-run");
    int n_chimes = 0, n_horns = 0, n_bonks = 0;

    game_set_stored_solution(game);
    g_assert_true(dj_game_run(game, NULL));
    while (dj_game_status(game).phase == DJ_PHASE_RUNNING) {
        dj_game_advance(game, DJ_FRAME_TIME);
        for (DjSound sound; dj_game_next_sound(game, &sound);) {
            n_chimes += sound.asset && g_str_has_suffix(sound.asset, "chime.mp3");
            n_horns += sound.asset && g_str_has_suffix(sound.asset, "horn.mp3");
            n_bonks += sound.asset && g_str_has_suffix(sound.asset, "bonk.mp3");
        }
    }
    g_assert_cmpint(dj_game_status(game).phase, ==, DJ_PHASE_WON);
    /* There are five stars, the solution sounds the horn once, and three pumpkins drop in. */
    g_assert_cmpint(n_chimes, ==, 5);
    g_assert_cmpint(n_horns, ==, 1);
    g_assert_cmpint(n_bonks, >=, 1);
    /* Right is held at the win. The truck must still stop at the barn, which stands from 83 to 91
     * m, and the camera with it. */
    for (int second = 0; second < 3; second++) {
        game_wait(game, 1);
        assert_near(dj_game_camera(game).centre.x, 87, 4);
    }
}

static void test_flat_out_spills_the_load(void)
{
    g_autoptr(DjGame) game = game_example("pumpkin-run");

    game_set_build(game, "<input frame='70' action='key-right' value='1'/>");
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
    assert_contains(dj_game_status(game).verdict, "A pumpkin fell off");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pumpkin-run/solution", test_solution_wins);
    g_test_add_func("/pumpkin-run/flat-out", test_flat_out_spills_the_load);
    return g_test_run();
}
