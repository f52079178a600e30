/* A run that the game ends early has the verdict that the whole run would. */
#include "parts/ends.h"
#include "player.h"

/* Returns whether the game ended the run early. */
static bool assert_verdict_of_whole_run(DjGame *game)
{
    g_autoptr(DjLevel) level =
        dj_level_copy(dj_pack_level(dj_game_pack(game), dj_game_status(game).level));
    dj_level_put(level, DJ_SLOT_SOLUTION, dj_game_solution(game));

    DjPhase phase = game_play_out(game);
    DjWorld *played = dj_game_world(game);
    bool is_early = dj_world_outcome(played) == DJ_UNDECIDED;
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);

    while (dj_world_outcome(world) == DJ_UNDECIDED) {
        g_assert_true(dj_world_step(world, NULL));
        if (dj_world_frame(world) == dj_world_frame(played))
            g_assert_cmpuint(dj_world_hash(world), ==, dj_world_hash(played));
    }
    g_assert_cmpint(phase, ==, dj_world_outcome(world) == DJ_WON ? DJ_PHASE_WON : DJ_PHASE_LOST);
    dj_game_stop(game);
    return is_early;
}

/* On an anchor, or anywhere in view. */
static DjVec random_point(const DjGame *game, GRand *random)
{
    const DjLevel *level = dj_game_level(game);
    DjValue anchors = dj_part_get(dj_level_get(level, DJ_SLOT_RULES), "anchors-ref");
    DjCamera camera = dj_game_camera(game);

    if (anchors.count > 0 && g_rand_int_range(random, 0, 3) > 0)
        return dj_particle_at(
            level, dj_level_find(level, anchors.refs[g_rand_int_range(random, 0, anchors.count)]));

    double x = g_rand_double(random) * camera.width;
    return dj_camera_to_world(&camera, dj_vec(x, g_rand_double(random) * camera.height));
}

static void build_at_random(DjGame *game, GRand *random)
{
    dj_game_clear(game);
    for (int i = 0; i < 2000 && (i < 30 || !game_part(game, 0)); i++) {
        if (i % 6 == 0)
            dj_game_choose_tool(game, g_rand_int_range(random, 0, dj_game_n_tools(game) - 2));
        game_tap(game, random_point(game, random), MOUSE);
    }
    for (int i = 0; i < dj_game_n_settings(game); i++) {
        DjSetting setting = dj_game_setting(game, i);
        dj_game_change_setting(game, i, g_rand_double_range(random, setting.min, setting.max));
    }
}

/* Runs each level bare, solved, and then with random builds. Gives how many runs ended early. */
static int count_early_ends(DjGame *taken, int n_rounds)
{
    g_autoptr(DjGame) game = taken;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int n_early = 0;

    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++) {
        game_enter(game, i);
        for (int round = 0; dj_game_level_status(game, i).has_goal && round < n_rounds; round++) {
            if (round == 1)
                game_set_stored_solution(game);
            else if (round > 1 && dj_game_n_tools(game) > 0)
                build_at_random(game, random);
            n_early += assert_verdict_of_whole_run(game);
        }
    }
    return n_early;
}

static void test_ending_early_changes_no_verdict(void)
{
    g_assert_cmpint(count_early_ends(game_released("first-cuts"), 8) +
                        count_early_ends(game_released("bright-ideas"), 8),
                    >, 20);
    g_assert_cmpint(count_early_ends(game_bundled("first-cuts"), 3), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/early-ends/verdicts", test_ending_early_changes_no_verdict);
    return g_test_run();
}
