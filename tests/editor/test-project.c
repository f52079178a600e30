/* An open project: its order, its paths, and that no change to it is lost. */
#include <glib/gstdio.h>

#include "editor/document/project.h"
#include "level/identity.h"
#include "support.h"

static DjProject *project_of_three(void)
{
    const char *paths[] = {test_path("pack/a.djlevel"), test_path("pack/more/b.djlevel"),
                           test_path("développement 日本/c.djlevel"), NULL};

    DjProject *project = dj_project_create(test_path("pack/p.djproject"), NULL);
    g_assert_cmpint(dj_project_add_levels(project, paths), ==, 3);
    g_assert_cmpint(dj_project_add_levels(project, paths), ==, 0);
    return project;
}

#define A "a.djlevel;"
#define B "more/b.djlevel;"
#define C "../développement 日本/c.djlevel;"

static void assert_saved(DjProject *project, const char *expected)
{
    g_autoptr(DjPart) saved = dj_project_load(dj_project_path(project), NULL);
    g_autoptr(GString) files = g_string_new(NULL);

    for (int i = 0; i < dj_part_n_children(saved); i++)
        g_string_append_printf(files, "%s;", dj_part_text(dj_part_child(saved, i), "file"));
    g_assert_cmpstr(files->str, ==, expected);
}

static void test_each_change_is_saved(void)
{
    g_autoptr(DjProject) project = project_of_three();

    assert_saved(project, A B C);
    dj_project_move_level(project, 0, 2);
    assert_saved(project, B C A);
    dj_project_move_level(project, 1, 0);
    assert_saved(project, C B A);
    dj_project_remove_level(project, 1);
    assert_saved(project, C A);
    dj_project_undo(project);
    assert_saved(project, C B A);
}

static void test_saving_elsewhere(void)
{
    g_autoptr(DjProject) project = project_of_three();

    dj_project_remove_level(project, 0);
    g_assert_true(dj_project_write(project, test_path("q.djproject"), NULL));
    dj_project_undo(project);
    assert_saved(project, "pack/" A "pack/" B "développement 日本/c.djlevel;");
}

static void test_a_failed_write_loses_nothing(void)
{
    g_autoptr(DjProject) project = project_of_three();

    g_assert_cmpint(g_rename(test_path("pack"), test_path("away")), ==, 0);
    dj_project_move_level(project, 0, 1);
    g_assert_true(dj_project_is_unsaved(project));
    g_assert_cmpint(g_rename(test_path("away"), test_path("pack")), ==, 0);
    assert_saved(project, A B C);
    g_assert_true(dj_project_write(project, NULL, NULL));
    g_assert_false(dj_project_is_unsaved(project));
    assert_saved(project, B A C);
}

static void test_another_program_changes_it(void)
{
    g_autoptr(DjProject) project = project_of_three();

    test_file("pack/p.djproject", "<project version='1' title='Theirs'/>");
    while (dj_project_n_levels(project) > 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpstr(dj_project_title(project), ==, "Theirs");
    dj_project_undo(project);
    assert_saved(project, A B C);
}

/* The pack's identity and then its levels', as the saved file gives them. */
static GStrv saved_ids(DjProject *project)
{
    const char *path = dj_project_path(project);
    g_autoptr(DjPart) saved = dj_project_load(path, NULL);
    g_autofree char *id = dj_manifest_id(saved, path);
    g_auto(GStrv) levels = dj_manifest_level_ids(saved, path);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();

    g_strv_builder_add(all, id);
    g_strv_builder_addv(all, (const char **)levels);
    return g_strv_builder_end(all);
}

static void set_text(DjProject *project, const char *property, const char *text)
{
    DjPart *manifest = dj_part_copy(dj_project_manifest(project));

    dj_part_set_text(manifest, property, text);
    dj_project_set_manifest(project, manifest);
}

static void test_changes_keep_identities(void)
{
    const char *path =
        test_file("old.djproject", "<project version='1'><level file='日本.djlevel'/>"
                                   "<level file='中国.djlevel'/></project>");
    g_autoptr(DjProject) project = dj_project_open(path, NULL);
    g_auto(GStrv) before = saved_ids(project);

    g_assert_cmpstr(before[1], ==, "levels/__.djlevel");
    g_assert_cmpstr(before[2], ==, "levels/__-2.djlevel");
    dj_project_move_level(project, 1, 0);
    g_assert_true(dj_project_write(project, test_path("elsewhere.djproject"), NULL));
    set_text(project, "title", "New");
    set_text(project, "author", "Another");
    dj_project_remove_level(project, 1);
    dj_project_add_levels(
        project, (const char *[]){test_path("한국.djlevel"), test_path("日本.djlevel"), NULL});

    g_auto(GStrv) after = saved_ids(project);
    g_assert_cmpstr(after[0], ==, before[0]);
    g_assert_cmpstr(after[1], ==, before[2]);
    g_assert_false(g_strv_contains((const char *const *)before, after[2]));
    g_assert_cmpstr(after[3], ==, before[1]);

    while (dj_project_can_undo(project))
        dj_project_undo(project);
    g_auto(GStrv) undone = saved_ids(project);
    g_assert_cmpstrv(undone, before);
}

static void test_retitling_writes_the_old_key_down(void)
{
    const char *path =
        test_file("old.djproject", "<project version='1' title='Quarry' author='Ann'/>");
    g_autoptr(DjProject) project = dj_project_open(path, NULL);

    set_text(project, "title", "Mine");
    g_auto(GStrv) ids = saved_ids(project);
    /* printf 'Quarry\nAnn' | sha256sum */
    g_assert_cmpstr(ids[0], ==, "3086279a25629423");
}

static void test_new_projects_have_their_own_ids(void)
{
    g_autoptr(DjProject) first = project_of_three();
    g_auto(GStrv) first_ids = saved_ids(first);
    g_autoptr(DjProject) second = project_of_three();
    g_auto(GStrv) second_ids = saved_ids(second);

    for (int i = 0; first_ids[i]; i++)
        g_assert_false(g_strv_contains((const char *const *)second_ids, first_ids[i]));
}

static void test_duplicate_ids_are_refused(void)
{
    static const char *const entries[] = {
        "<level id='x' file='a.djlevel'/>\n<level id='x' file='b.djlevel'/>",
        "<level id='levels/b.djlevel' file='a.djlevel'/>\n<level file='b.djlevel'/>",
    };

    for (int i = 0; i < DJ_COUNT(entries); i++) {
        g_autofree char *xml = g_strdup_printf("<project version='1'>%s</project>", entries[i]);
        g_autoptr(GError) error = NULL;
        g_assert_null(dj_project_open(test_file("p.djproject", xml), &error));
        assert_contains(error->message,
                        ":2: the levels “a.djlevel” and “b.djlevel” both have the id");
    }
}

static void test_through_a_linked_folder(void)
{
    g_assert_cmpint(symlink("games/pack", test_path("link")), ==, 0);
    test_file("games/shared.djlevel", "<level version='1'/>");
    test_file("games/pack/own.djlevel", "<level version='1'/>");
    test_file("games/pack/p.djproject",
              "<project version='1'><level file='../shared.djlevel'/></project>");

    g_autoptr(DjProject) project = dj_project_open(test_path("link/p.djproject"), NULL);
    g_assert_cmpint(dj_project_find_level(project, test_path("games/shared.djlevel")), ==, 0);
    dj_project_add_levels(project, (const char *[]){test_path("link/own.djlevel"), NULL});
    assert_saved(project, "../shared.djlevel;own.djlevel;");
    g_assert_cmpint(dj_project_find_level(project, test_path("link/own.djlevel")), ==, 1);
}

static void test_renaming_keeps_identities(void)
{
    const char *path = test_file("old.djproject", "<project version='1'><level file='a.djlevel'/>"
                                                  "<level file='gone.djlevel'/></project>");
    const char *first = test_file("a.djlevel", "A"), *found = test_file("in/b.djlevel", "B");
    const char *const refused[] = {test_file("taken.djlevel", "T"), test_path("in/a.djlevel"),
                                   test_path("gone.djlevel")};
    g_autoptr(DjProject) project = dj_project_open(path, NULL);
    g_auto(GStrv) before = saved_ids(project);

    for (int i = 0; i < DJ_COUNT(refused); i++)
        g_assert_false(dj_project_rename_level(project, first, refused[i], NULL));
    set_text(project, "title", "New");
    g_assert_true(dj_project_rename_level(project, first, test_path("new.djlevel"), NULL));
    g_assert_true(dj_project_rename_level(project, test_path("gone.djlevel"), found, NULL));
    dj_project_undo(project);
    assert_saved(project, "new.djlevel;in/b.djlevel;");

    g_autofree char *renamed = test_read(test_path("new.djlevel"));
    g_auto(GStrv) after = saved_ids(project);
    g_assert_cmpstr(renamed, ==, "A");
    g_assert_cmpstrv(after, before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/each-change-is-saved", test_each_change_is_saved);
    g_test_add_func("/project/saving-elsewhere", test_saving_elsewhere);
    g_test_add_func("/project/a-failed-write-loses-nothing", test_a_failed_write_loses_nothing);
    g_test_add_func("/project/another-program-changes-it", test_another_program_changes_it);
    g_test_add_func("/project/changes-keep-identities", test_changes_keep_identities);
    g_test_add_func("/project/retitling", test_retitling_writes_the_old_key_down);
    g_test_add_func("/project/new-ids", test_new_projects_have_their_own_ids);
    g_test_add_func("/project/duplicate-ids", test_duplicate_ids_are_refused);
    g_test_add_func("/project/through-a-linked-folder", test_through_a_linked_folder);
    g_test_add_func("/project/renaming", test_renaming_keeps_identities);
    return g_test_run();
}
