/* Faults while saving and exporting. */
#include "convert/convert.h"
#include "faults.h"
#include "modules/modules.h"

static char *find(const char *name)
{
    return g_strdup(test_path(name));
}

static bool save_level(const char *name, int edition, GError **error)
{
    g_autoptr(DjLevel) level = faults_level(edition);

    return dj_level_save(level, test_path(name), error);
}

static bool save_project(const char *name, int edition, GError **error)
{
    g_autoptr(DjPart) project = dj_project_new();

    dj_part_set_text(project, "title", edition == 1 ? "Old" : "New");
    return dj_project_save(project, test_path(name), error);
}

static bool export(const char *name, int edition, GError **error)
{
    const DjFormat *format = dj_registry_format_for_path(test_registry(), name, true);
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options};
    g_autoptr(DjLevel) level = faults_level(edition);
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_pack_add(pack, level);
    return dj_export(&job, pack, test_path(name), error);
}

/* A limit on the size of files stands in for a full disk. */
static void test_the_command_line_tells(void)
{
    const char *level = test_source_path("data/examples/trebuchet.djlevel");

    for (const char *const *name = DJ_ON("a.djlevel", "a.json"); *name; name++) {
        const char *path = test_file(*name, "old");
        g_auto(TestResult) result =
            test_spawn("sh", "-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", test_cli_path(),
                       "convert", level, "-o", path, NULL);
        g_autofree char *left = test_read(path);

        g_assert_cmpint(result.status, ==, 1);
        assert_contains(result.err, path);
        assert_contains(result.err, "File too large");
        g_assert_cmpstr(left, ==, "old");
    }

    g_auto(TestResult) printed =
        test_spawn("sh", "-c", "exec \"$@\" >/dev/full", "sh", test_cli_path(), "simulate", level,
                   "--seconds", "0", NULL);
    g_assert_cmpint(printed.status, ==, 1);
    assert_contains(printed.err, "could not be written");
}

int main(int argc, char **argv)
{
    static const Writer writers[] = {
        {"a.djlevel", save_level, find},
        {"a.djproject", save_project, find},
        {"a.djpack", export, find},
        {"a.json", export, find},
    };

    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < DJ_COUNT(writers); i++)
        faults_add(&writers[i]);
    g_test_add_func("/faults/command-line", test_the_command_line_tells);
    return g_test_run();
}
