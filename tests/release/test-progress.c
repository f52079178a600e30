/* Progress that release 1 stored must always be found and read. */
#include "player/saved-game.h"
#include "support.h"

static void test_progress(void)
{
    const char *path = test_source_path("tests/release/1/game.djpack");
    g_autoptr(GError) error = NULL;
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), path, NULL);
    g_autoptr(DjSavedGame) game = dj_saved_game_new(pack, path);
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "dejeweled", NULL);
    DjScore best;
    int frame;

    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_auto(TestResult) copied =
        test_spawn("cp", "-r", test_source_path("tests/release/1/progress"), folder, NULL);
    g_assert_cmpint(copied.status, ==, 0);

    g_assert_true(dj_saved_game_load(game, NULL));
    g_assert_true(dj_saved_game_is_open(game, 2));
    g_assert_true(dj_saved_game_best(game, 1, &best));
    g_assert_cmpfloat(best.cost, ==, 20.5);
    g_assert_cmpint(best.frames, ==, 61);

    g_autoptr(DjPart) build = dj_saved_game_build(game, 1, &frame, &error);
    g_assert_no_error(error);
    g_assert_cmpint(frame, ==, 42);
    g_assert_true(dj_part_equal(build, dj_level_get(dj_pack_level(pack, 1), DJ_SLOT_SOLUTION)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/release-1/progress", test_progress);
    return g_test_run();
}
