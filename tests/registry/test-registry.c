#include <glib/gstdio.h>
#include <unistd.h>

#include "modules/modules.h"
#include "support.h"

static const DjModule *find_module(const DjRegistry *registry, const char *name)
{
    for (int i = 0; i < dj_registry_n_modules(registry); i++)
        if (g_str_equal(dj_registry_module(registry, i)->name, name))
            return dj_registry_module(registry, i);
    g_assert_not_reached();
}

/* A folder that holds these bundled modules and no others. */
static const char *folder_with(const char *const *names)
{
    for (; *names; names++) {
        g_autofree char *file = g_strconcat("modules/", *names, ".so", NULL);
        g_assert_no_errno(symlink(find_module(test_registry(), *names)->path, test_path(file)));
    }
    return test_path("modules");
}

static void test_bundled_modules_all_load(void)
{
    const DjRegistry *registry = test_registry();

    g_assert_cmpint(dj_registry_n_modules(registry), >=, 4);
    for (int i = 0; i < dj_registry_n_modules(registry); i++) {
        g_assert_cmpstr(dj_registry_module(registry, i)->failure, ==, NULL);
        g_assert_true(dj_registry_module(registry, i)->is_bundled);
    }
}

static void test_removing_a_module_removes_its_type(void)
{
    const char *folders[] = {folder_with(DJ_ON("rod", "pin", "wall")), NULL};
    g_autoptr(DjRegistry) registry = dj_registry_new_full(folders, NULL);

    g_assert_nonnull(dj_registry_find_type(registry, "particle"));
    g_assert_nonnull(dj_registry_find_type(registry, "rod"));
    g_assert_null(dj_registry_find_type(registry, "door"));
    g_assert_null(dj_registry_find_tool(registry, "door", NULL));
}

static void test_switching_off_hides_stamps_that_need_it(void)
{
    g_autoptr(DjRegistry) registry = dj_registry_new_full(NULL, DJ_ON("rod"));

    g_assert_nonnull(dj_registry_find_stamp(test_registry(), "crate"));
    g_assert_true(find_module(registry, "rod")->switched_off);
    g_assert_null(dj_registry_find_type(registry, "rod"));
    g_assert_null(dj_registry_find_stamp(registry, "crate"));
}

static void test_bad_modules_are_skipped_with_reasons(void)
{
    const char *folders[] = {g_test_get_filename(G_TEST_BUILT, "registry", NULL),
                             folder_with(DJ_ON("rod")), NULL};

    test_file("modules/junk.so", "This is no module.");
    g_autoptr(DjRegistry) registry = dj_registry_new_full(folders, NULL);

    assert_contains(find_module(registry, "wrong_abi")->failure, "ABI 2");
    assert_contains(find_module(registry, "no_symbol")->failure, "dj_plugin");
    assert_contains(find_module(registry, "clash")->failure, "“particle” is already taken");
    assert_contains(find_module(registry, "reserved")->failure, "“physics” is already taken");
    assert_contains(find_module(registry, "misnamed")->failure, "“target” is misnamed");
    assert_contains(find_module(registry, "needs")->failure, "“solid”, which is not a flag");
    assert_contains(find_module(registry, "gesture")->failure, "unknown gesture");
    assert_contains(find_module(registry, "host")->failure, "the host of the tool “acme.tool”");
    assert_contains(find_module(registry, "junk")->failure, "junk.so");
    g_assert_null(dj_registry_find_type(registry, "acme.sound"));
    g_assert_nonnull(dj_registry_find_type(registry, "rod"));
}

static void test_an_empty_path_item_is_not_the_current_folder(void)
{
    g_autofree char *before = g_get_current_dir();
    int n_usual = dj_registry_n_modules(test_registry());

    test_file("junk.so", "");
    g_assert_no_errno(g_chdir(test_path("")));
    g_setenv("DEJEWELED_PLUGIN_PATH", "::", TRUE);
    g_autoptr(DjRegistry) registry = dj_registry_new();
    g_assert_no_errno(g_chdir(before));
    g_assert_cmpint(dj_registry_n_modules(registry), ==, n_usual);
}

/* The bundled "rod" is switched off, so that copies of it can stand for a stranger's module. */
static void test_a_build_hides_an_installed_copy(void)
{
    const char *original = find_module(test_registry(), "rod")->path;
    const char *installed = test_path("installed/mine.so"), *built = test_path("build/mine.so");
    g_autofree char *path = g_strjoin(":", test_path("build"), test_path("installed"), NULL);

    g_assert_no_errno(symlink(original, installed));
    g_assert_no_errno(symlink(original, built));
    g_setenv("DEJEWELED_PLUGIN_PATH", path, TRUE);

    g_autoptr(DjRegistry) registry = dj_registry_new_full(NULL, DJ_ON("rod"));
    g_autofree char *users = dj_user_plugin_folder();
    g_auto(GStrv) folders = dj_plugin_folders();
    const DjModule *last = dj_registry_module(registry, dj_registry_n_modules(registry) - 1);

    g_assert_cmpstr(find_module(registry, "mine")->path, ==, built);
    g_assert_nonnull(find_module(registry, "mine")->plugin);
    g_assert_cmpstr(last->hidden_by, ==, built);
    g_assert_cmpstr(last->failure, ==, NULL);
    g_assert_cmpstr(folders[2], ==, users);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/registry/bundled-modules-all-load", test_bundled_modules_all_load);
    g_test_add_func("/registry/removing-a-module", test_removing_a_module_removes_its_type);
    g_test_add_func("/registry/switching-off", test_switching_off_hides_stamps_that_need_it);
    g_test_add_func("/registry/bad-modules", test_bad_modules_are_skipped_with_reasons);
    g_test_add_func("/registry/empty-path-item", test_an_empty_path_item_is_not_the_current_folder);
    g_test_add_func("/registry/build-hides-installed", test_a_build_hides_an_installed_copy);
    return g_test_run();
}
