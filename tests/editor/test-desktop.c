/* What a desktop reads of the editor, by the usual validators. */
#include <cairo.h>

#include "support.h"

#define ID "org.dejeweled.Editor"

static const char *built(const char *name)
{
    return g_test_get_filename(G_TEST_BUILT, "..", "data", name, NULL);
}

static void test_desktop_file(void)
{
    if (!test_have_programs("desktop-file-validate"))
        return;
    g_auto(TestResult) result = test_spawn("desktop-file-validate", built(ID ".desktop"), NULL);

    g_assert_cmpstr(result.out, ==, "");
    g_assert_cmpint(result.status, ==, 0);
}

static void test_metainfo(void)
{
    if (!test_have_programs("appstreamcli"))
        return;
    g_auto(TestResult) result =
        test_spawn("appstreamcli", "validate", "--no-net", built(ID ".metainfo.xml"), NULL);

    if (result.status != 0)
        g_test_fail_printf("%s", result.out);
}

/* Each of our extensions has a type, which the desktop file and the metainfo both claim. */
static void test_mime_types(void)
{
    static const char *const extensions[] = {"djlevel", "djproject", "djpack", "xsp", "xsp.gz"};

    if (!test_have_programs("update-mime-database"))
        return;
    g_autofree char *source = test_read(test_source_path("data/" ID ".mime.xml"));
    test_file("mime/packages/" ID ".xml", source);
    g_auto(TestResult) result = test_spawn("update-mime-database", test_path("mime"), NULL);
    g_assert_cmpint(result.status, ==, 0);

    g_autofree char *globs = test_read(test_path("mime/globs"));
    g_autofree char *desktop = test_read(built(ID ".desktop"));
    g_autofree char *metainfo = test_read(built(ID ".metainfo.xml"));
    for (int i = 0; i < DJ_COUNT(extensions); i++) {
        g_autofree char *pattern = g_strdup_printf("(?m)^(.+):\\*\\.%s$", extensions[i]);
        g_auto(GStrv) pieces = g_regex_split_simple(pattern, globs, 0, 0);
        g_assert_cmpint(g_strv_length(pieces), ==, 3);
        assert_contains(desktop, pieces[1]);
        assert_contains(metainfo, pieces[1]);
    }
}

static void test_icons(void)
{
    static const char *const icons[] = {"data/icons/" ID ".svg", "data/icons/" ID "-symbolic.svg"};

    for (int i = 0; i < DJ_COUNT(icons) && test_have_programs("rsvg-convert"); i++) {
        g_auto(TestResult) result = test_spawn("rsvg-convert", "-o", test_path("icon.png"),
                                               test_source_path(icons[i]), NULL);
        cairo_surface_t *picture = cairo_image_surface_create_from_png(test_path("icon.png"));
        g_assert_cmpint(result.status, ==, 0);
        g_assert_cmpint(cairo_image_surface_get_width(picture), ==, i == 0 ? 128 : 16);
        g_assert_cmpint(cairo_image_surface_get_height(picture), ==, i == 0 ? 128 : 16);
        cairo_surface_destroy(picture);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/desktop/desktop-file", test_desktop_file);
    g_test_add_func("/desktop/metainfo", test_metainfo);
    g_test_add_func("/desktop/mime-types", test_mime_types);
    g_test_add_func("/desktop/icons", test_icons);
    return g_test_run();
}
