/* Faults in what is written unasked: autosaves and a player's progress. That the window passes the
 * message on is tested in gui/. */
#include "editor/recovery.h"
#include "faults.h"
#include "level/pack-private.h"
#include "player/saved-game.h"

/* As an editor that has recovered the copy which the last one left. */
static bool autosave(const char *name, int edition, GError **error)
{
    g_autoptr(DjLevel) level = faults_level(edition);
    g_autoptr(GPtrArray) copies = dj_recovery_claim_all();

    g_assert_cmpint(copies->len, ==, edition - 1);
    if (copies->len == 0)
        g_ptr_array_add(copies, dj_recovery_new());
    return dj_recovery_write(copies->pdata[0], level, test_path("a.djlevel"), "stamp", error);
}

static char *find_autosave(const char *name)
{
    g_autofree char *root = g_build_filename(g_get_user_state_dir(), "dejeweled/recovery", NULL);
    g_autoptr(GDir) copies = g_dir_open(root, 0, NULL);

    return g_build_filename(root, g_dir_read_name(copies), "unsaved.djlevel", NULL);
}

static DjPack *new_pack(void)
{
    g_autoptr(DjLevel) level = faults_level(1);
    DjPack *pack = dj_pack_new();

    dj_pack_add(pack, level);
    return pack;
}

static bool store_progress(const char *name, int edition, GError **error)
{
    g_autoptr(DjPack) pack = new_pack();
    g_autoptr(DjSavedGame) game = dj_saved_game_new(pack, name);

    g_assert_true(dj_saved_game_load(game, NULL));
    dj_saved_game_win(game, 0, (DjScore){100 - edition, 60});
    return dj_saved_game_save(game, error);
}

static char *find_progress(const char *name)
{
    g_autoptr(DjPack) pack = new_pack();
    g_autoptr(DjSavedGame) game = dj_saved_game_new(pack, name);

    return g_strdup(dj_saved_game_path(game));
}

int main(int argc, char **argv)
{
    static const Writer writers[] = {
        {"autosave", autosave, find_autosave},
        {"progress", store_progress, find_progress},
    };

    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (int i = 0; i < DJ_COUNT(writers); i++)
        faults_add(&writers[i]);
    return g_test_run();
}
