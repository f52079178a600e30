/* An open project: its order, its paths, and that no change to it is lost. */
#include <glib/gstdio.h>

#include "editor/panels/project.h"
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/each-change-is-saved", test_each_change_is_saved);
    g_test_add_func("/project/saving-elsewhere", test_saving_elsewhere);
    g_test_add_func("/project/a-failed-write-loses-nothing", test_a_failed_write_loses_nothing);
    g_test_add_func("/project/another-program-changes-it", test_another_program_changes_it);
    return g_test_run();
}
