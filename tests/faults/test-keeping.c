/* Faults in what is written unasked: autosaves and a player's progress. That the window passes the
 * message on is tested in gui/. */
#include "editor/document/recovery.h"
#include "faults.h"
#include "level/identity.h"
#include "level/pack-private.h"
#include "player/progress-file.h"

/* As an editor that has recovered the copy which the last one left. */
static bool autosave(const char *name, int edition, GError **error)
{
    g_autoptr(DjLevel) level = faults_level(edition);
    g_autoptr(GPtrArray) copies = dj_recovery_claim_all();

    g_assert_cmpint(copies->len, ==, edition - 1);
    if (copies->len == 0)
        g_ptr_array_add(copies, dj_recovery_new());
    return dj_recovery_write(copies->pdata[0], level, NULL, test_path("a.djlevel"), "stamp", error);
}

static char *find_autosave(const char *name)
{
    g_autofree char *root = g_build_filename(g_get_user_state_dir(), "dejeweled/recovery", NULL);
    g_autoptr(GDir) copies = g_dir_open(root, 0, NULL);

    return g_build_filename(root, g_dir_read_name(copies), "unsaved.djlevel", NULL);
}

static DjGame *new_game(const char *name)
{
    g_autoptr(DjLevel) level = faults_level(1);
    DjPack *pack = dj_pack_new();

    dj_pack_add(pack, level);
    dj_pack_add(pack, level);
    dj_pack_set_identities(pack, name, (const char *[]){"one", "two"});

    DjGame *game = dj_game_new(pack);
    g_test_queue_destroy((GDestroyNotify)dj_game_free, game);
    return game;
}

/* The editions differ in the level that was last played. */
static bool store_progress(const char *name, int edition, GError **error)
{
    DjGame *game = new_game(name);
    g_autoptr(DjProgressFile) file = dj_progress_file_new(game);

    g_assert_true(dj_progress_file_load(file, name, NULL));
    g_assert_true(dj_game_enter(game, edition - 1, NULL));
    return dj_progress_file_save(file, error);
}

static char *find_progress(const char *name)
{
    g_autoptr(DjProgressFile) file = dj_progress_file_new(new_game(name));

    return g_strdup(dj_progress_file_path(file));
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
