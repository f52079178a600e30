/* Progress that release 1 stored must always be found and read. */
#include "editor/document/project.h"
#include "game/rules.h"
#include "game/share.h"
#include "level/identity.h"
#include "player/progress-file.h"
#include "support.h"

static void copy(const char *from, const char *to)
{
    g_auto(TestResult) copied = test_spawn("cp", "-r", from, to, NULL);

    g_assert_cmpint(copied.status, ==, 0);
}

static void install_progress(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "dejeweled", NULL);

    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    copy(test_source_path("tests/release/1/progress"), folder);
}

static void assert_build_is_the_solution(DjGame *game, int index)
{
    const DjLevel *level = dj_pack_level(dj_game_pack(game), index);
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
    g_autoptr(DjPart) parts = dj_solution_new(build, dj_level_n_slots(level), NULL, 0);
    g_autofree char *expected =
        dj_share_write(dj_game_id(game), dj_game_level_status(game, index).id, parts);

    g_assert_true(dj_game_enter(game, index, NULL));

    g_autofree char *found = dj_game_share(game);
    g_assert_cmpint(dj_part_n_children(parts), >, 0);
    g_assert_cmpstr(found, ==, expected);
}

/* Only the level at `index` has been won, with its own solution. */
static void assert_progress(const char *path, int index)
{
    DjPack *pack = dj_pack_load(test_registry(), path, NULL);

    dj_pack_resolve_identities(pack, path);

    DjGame *game = dj_game_new(pack);
    g_autoptr(DjProgressFile) file = dj_progress_file_new(game);
    g_test_queue_destroy((GDestroyNotify)dj_game_free, game);
    g_assert_true(dj_progress_file_load(file, path, NULL));
    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        g_assert_cmpint(dj_game_level_status(game, i).is_won, ==, i == index);
    g_assert_true(dj_game_level_status(game, 2).is_open);
    g_assert_cmpfloat(dj_game_level_status(game, index).best_cost, ==, 20.5);
    g_assert_cmpint(dj_game_level_status(game, index).best_frames, ==, 61);
    assert_build_is_the_solution(game, index);
}

static const char *export(const char *project, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(project);
    g_auto(TestResult) result = test_cli("convert", project, "-o", test_path(name), "--unverified",
                                         "--include", folder, NULL);

    g_assert_cmpint(result.status, ==, 0);
    return test_path(name);
}

static void test_progress(void)
{
    install_progress();
    assert_progress(test_source_path("tests/release/1/game.djpack"), 1);
    assert_progress(export(test_source_path("tests/release/1/game/game.djproject"), "again.djpack"),
                    1);
}

/* The level that was won is renamed and moved, and a copy of it takes its old name. */
static void test_a_new_edition(void)
{
    install_progress();
    copy(test_source_path("tests/release/1/game"), test_path("game"));
    copy(test_path("game/catch.djlevel"), test_path("game/日本.djlevel"));

    g_autoptr(DjProject) project = dj_project_open(test_path("game/game.djproject"), NULL);
    DjPart *manifest = dj_part_copy(dj_project_manifest(project));
    DjPart *entry = dj_part_copy(dj_part_child(manifest, 1));

    dj_part_set_text(manifest, "title", "Second edition");
    dj_part_set_text(entry, "file", "日本.djlevel");
    dj_part_put_child(manifest, 1, entry);
    dj_project_set_manifest(project, manifest);
    dj_project_add_levels(project, (const char *[]){test_path("game/catch.djlevel"), NULL});
    dj_project_move_level(project, 1, 0);
    assert_progress(export(dj_project_path(project), "second.djpack"), 0);
}

static void assert_same_identities(const char *first, const char *second)
{
    g_autoptr(DjPack) a = dj_pack_load(test_registry(), first, NULL);
    g_autoptr(DjPack) b = dj_pack_load(test_registry(), second, NULL);
    g_autofree char *a_id = dj_manifest_id(dj_pack_settings(a), first);
    g_autofree char *b_id = dj_manifest_id(dj_pack_settings(b), second);
    g_auto(GStrv) a_levels = dj_manifest_level_ids(dj_pack_settings(a), first);
    g_auto(GStrv) b_levels = dj_manifest_level_ids(dj_pack_settings(b), second);

    g_assert_cmpstr(a_id, ==, b_id);
    g_assert_cmpstrv(a_levels, b_levels);
}

/* With no title, a pack's key comes from its file's name. */
static void test_exporting_and_unpacking_keep_the_keys(void)
{
    test_file("日本.djlevel", "<level version='1'/>");
    test_file("中国.djlevel", "<level version='1'/>");
    const char *project = test_file(
        "old.djproject", "<project version='1'>"
                         "<level file='日本.djlevel'/><level file='中国.djlevel'/></project>");
    const char *exported = export(project, "old.djpack");
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), exported, NULL);
    g_autofree char *unpacked = dj_pack_unpack(pack, test_path("elsewhere"), NULL);

    g_assert_false(dj_part_is_set(dj_pack_settings(pack), "id"));
    g_assert_false(dj_part_is_set(dj_pack_entry(pack, 0), "id"));
    assert_same_identities(project, exported);
    assert_same_identities(exported, export(unpacked, "new.djpack"));
}

/* In a project, release 1 named the group after the entry's own `file`. */
static void test_a_project_that_was_played_unexported(void)
{
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "dejeweled", "progress",
                                             "94fe611c3df68a41.ini", NULL);

    install_progress();
    g_auto(TestResult) renamed = test_spawn("sed", "-i", "s|Level levels/|Level |", path, NULL);
    g_assert_cmpint(renamed.status, ==, 0);
    assert_progress(test_source_path("tests/release/1/game/game.djproject"), 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/release-1/progress", test_progress);
    g_test_add_func("/release-1/new-edition", test_a_new_edition);
    g_test_add_func("/release-1/unexported", test_a_project_that_was_played_unexported);
    g_test_add_func("/release-1/unpacking", test_exporting_and_unpacking_keep_the_keys);
    return g_test_run();
}
