/* Stored levels rely on release 1's properties and defaults, and scripts on its manual's options
 * and flags. */
#include <dejeweled/format.h>

#include "modules/modules.h"
#include "support.h"

/* The fields of each line are separated by tabs. The test owns them. */
static GPtrArray *read_table(const char *path)
{
    g_autofree char *text = test_read(test_source_path(path));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            g_ptr_array_add(rows, g_strsplit(*line, "\t", -1));
    g_assert_cmpuint(rows->len, >, 0);
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, rows);
    return rows;
}

static DjPart *new_blank(const char *sort, const char *name)
{
    const DjStamp *stamp = dj_registry_find_stamp(test_registry(), name);
    const DjFormat *format = dj_registry_find_format(test_registry(), name);

    if (g_str_equal(sort, "stamp") && stamp)
        return dj_part_new_options(stamp->properties, stamp->n_properties);
    if (g_str_equal(sort, "format") && format)
        return dj_part_new_options(format->properties, format->n_properties);
    g_assert_cmpstr(sort, ==, "element");
    DjPart *part = dj_part_new(test_registry(), name);
    g_assert_nonnull(dj_part_type(part));
    return part;
}

static void assert_declared(DjPart *blank, const char *name, const char *fallback, char **accepted)
{
    g_assert_nonnull(dj_part_find_property(blank, name));
    g_autofree char *found = dj_part_format(blank, name);

    g_assert_cmpstr(found, ==, fallback);
    for (; *accepted; accepted++) {
        g_autoptr(GError) error = NULL;
        dj_part_parse(blank, name, *accepted, &error);
        g_assert_no_error(error);
    }
}

static void test_properties(void)
{
    const GPtrArray *rows = read_table("tests/release/1/properties.tsv");

    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_test_message("%s %s %s", row[0], row[1], row[2] ?: "");
        g_autoptr(DjPart) blank = new_blank(row[0], row[1]);
        if (row[2])
            assert_declared(blank, row[2], row[3], row + 4);
    }
}

static void test_flags(void)
{
    const GPtrArray *rows = read_table("tests/release/1/flags.tsv");

    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        g_auto(TestResult) help = test_cli(row[0], "--help", NULL);
        g_auto(GStrv) words = g_strsplit_set(help.out, " ,=\n", -1);

        g_assert_cmpint(help.status, ==, 0);
        for (char **flag = row + 1; *flag; flag++)
            g_assert_cmpstr(g_strv_contains((const char **)words, *flag) ? *flag : "", ==, *flag);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/release-1/properties", test_properties);
    g_test_add_func("/release-1/flags", test_flags);
    return g_test_run();
}
