/* The file in which the player keeps a game's progress. */
#include <glib/gstdio.h>

#include "level/identity.h"
#include "player/progress-file.h"
#include "support.h"

/* The ball starts in its goal, so any run wins. */
#define LEVEL \
    "<level version='1'><rules hint='Wait.'/><particle id='ball' at='0 2'/>" \
    "<goal id='g' from='-1 0' to='1 3' parts-ref='ball'/></level>"

typedef struct {
    DjGame *game;
    DjProgressFile *file;
} Player;

static Player start_pack(const char *title)
{
    g_autofree char *text =
        g_strdup_printf("<project version='1' title='%s'><level file='a.djlevel'/>"
                        "<level file='b.djlevel'/></project>",
                        title);
    const char *path = test_file("q.djproject", text);

    test_file("a.djlevel", LEVEL);
    test_file("b.djlevel", LEVEL);
    DjPack *pack = dj_pack_load(test_registry(), path, NULL);
    dj_pack_resolve_identities(pack, path);

    Player player = {dj_game_new(pack)};
    player.file = dj_progress_file_new(player.game);
    g_test_queue_destroy((GDestroyNotify)dj_game_free, player.game);
    g_test_queue_destroy((GDestroyNotify)dj_progress_file_free, player.file);
    g_assert_true(dj_progress_file_load(player.file, path, NULL));
    return player;
}

static Player start(void)
{
    return start_pack("Quarry");
}

static void win(Player player)
{
    g_assert_true(dj_game_enter(player.game, 0, NULL));
    g_assert_true(dj_game_run(player.game, NULL));
    while (dj_game_status(player.game).phase == DJ_PHASE_RUNNING)
        dj_game_advance(player.game, DJ_FRAME_TIME);
    g_assert_cmpint(dj_game_status(player.game).phase, ==, DJ_PHASE_WON);
}

static bool has_won(Player player)
{
    return dj_game_level_status(player.game, 0).is_won;
}

static void test_two_windows_lose_nothing(void)
{
    Player first = start(), second = start();

    win(first);
    g_assert_true(dj_progress_file_save(first.file, NULL));
    g_assert_true(dj_game_enter(second.game, 0, NULL));
    dj_game_open_hint(second.game);
    g_assert_true(dj_progress_file_save(second.file, NULL));

    Player again = start();
    g_assert_true(has_won(again));
    g_assert_true(dj_game_level_status(again.game, 1).is_open);
    g_assert_true(dj_game_enter(again.game, 0, NULL));
    g_assert_cmpstr(dj_game_hint(again.game, 0), ==, "Wait.");
    g_assert_false(has_won(start_pack("Another")));
}

static void assert_holds(const char *path, const char *suffix, const char *expected)
{
    g_autofree char *name = g_strconcat(path, suffix, NULL);
    g_autofree char *text = test_read(name);

    g_assert_cmpstr(text, ==, expected);
}

static void test_damaged_files_are_kept(void)
{
    Player player = start();
    const char *path = dj_progress_file_path(player.file);
    g_autoptr(GError) error = NULL;

    win(player);
    g_assert_true(dj_progress_file_save(player.file, NULL));
    g_assert_true(g_file_set_contents(path, "rubbish", -1, NULL));
    g_assert_false(dj_progress_file_load(player.file, "q.djproject", &error));
    assert_contains(error->message, ".damaged");

    g_assert_true(g_file_set_contents(path, "more rubbish", -1, NULL));
    g_assert_true(dj_progress_file_save(player.file, NULL));
    assert_holds(path, ".damaged", "rubbish");
    assert_holds(path, ".damaged-2", "more rubbish");
    g_assert_true(has_won(start()));
}

static void test_failed_save_is_tried_again(void)
{
    Player player = start();
    const char *path = dj_progress_file_path(player.file);
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(g_mkdir_with_parents(path, 0700), ==, 0);
    win(player);
    g_assert_false(dj_progress_file_save(player.file, &error));
    assert_contains(error->message, path);
    g_rmdir(path);
    g_assert_true(dj_progress_file_save(player.file, NULL));
    g_assert_true(has_won(start()));
}

static void test_export_and_import(void)
{
    Player first = start(), second = start(), stranger = start_pack("Another");
    const char *copy = test_path("mine.djprogress");

    win(first);
    g_assert_true(dj_progress_file_export(first.file, copy, NULL));
    g_assert_true(dj_progress_file_save(first.file, NULL));
    g_assert_true(has_won(start()));

    g_assert_cmpint(g_unlink(dj_progress_file_path(first.file)), ==, 0);
    g_assert_false(dj_progress_file_import(stranger.file, copy, NULL));
    g_assert_false(dj_progress_file_import(second.file, test_file("empty", ""), NULL));
    g_assert_true(dj_progress_file_import(second.file, copy, NULL));
    g_assert_true(dj_progress_file_save(second.file, NULL));
    g_assert_true(has_won(start()));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/progress-file/two-windows-lose-nothing", test_two_windows_lose_nothing);
    g_test_add_func("/progress-file/damaged-files-are-kept", test_damaged_files_are_kept);
    g_test_add_func("/progress-file/failed-save-is-tried-again", test_failed_save_is_tried_again);
    g_test_add_func("/progress-file/export-and-import", test_export_and_import);
    return g_test_run();
}
