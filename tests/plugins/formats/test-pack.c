#include <glib/gstdio.h>

#include "convert/convert.h"
#include "easel.h"
#include "level/level-private.h"

static void write_level(const char *name, const char *title, const char *asset)
{
    g_autofree char *xml = g_strdup_printf(
        "<level version='1' title='%s'><particle id='a' at='0 0' radius='0.5' tune-file='%s'/>"
        "<solution><particle id='b' at='2 0' tune-file='%s'/></solution></level>",
        title, asset, asset);
    test_file(name, xml);
}

/* Levels and assets whose names clash, and an asset that two levels share. */
static const char *write_project(void)
{
    write_level("one/start.djlevel", "One", "tune.ogg");
    test_file("one/tune.ogg", "first tune");
    write_level("two/Start.djlevel", "Two", "TUNE.ogg");
    test_file("two/TUNE.ogg", "second tune");
    write_level("développement 日本/été 日.djlevel", "Three", "../one/tune.ogg");

    g_autoptr(DjPart) project = dj_project_new();
    const char *files[] = {"one/start.djlevel", "two/Start.djlevel",
                           "développement 日本/été 日.djlevel"};

    dj_part_set_text(project, "title", "Fish & <chips>");
    for (int i = 0; i < DJ_COUNT(files); i++) {
        DjPart *entry = dj_record_new("entry");

        dj_part_set_text(entry, "file", files[i]);
        dj_part_set_text(entry, "win-text", "Well done");
        dj_part_put_child(project, -1, entry);
    }
    g_assert_true(dj_project_save(project, test_path("game.djproject"), NULL));
    return test_path("game.djproject");
}

static const char *export(const char *source, const char *name)
{
    g_auto(TestResult) result =
        test_cli("convert", source, "-o", test_path(name), "--include", test_path(""), NULL);

    if (result.status != 0)
        g_error("%s", result.err);
    return test_path(name);
}

static void assert_tune(const DjLevel *level, const DjPart *part, const char *expected)
{
    g_autoptr(GBytes) tune = dj_level_read_asset(level, dj_part_text(part, "tune-file"), NULL);

    g_assert_nonnull(tune);
    g_assert_cmpmem(g_bytes_get_data(tune, NULL), g_bytes_get_size(tune), expected,
                    strlen(expected));
}

static void test_round_trip(void)
{
    const char *titles[] = {"One", "Two", "Three"};
    const char *tunes[] = {"first tune", "second tune", "first tune"};
    g_autoptr(DjPack) pack = test_load_pack(export(write_project(), "a.djpack"));

    g_assert_cmpstr(dj_part_text(dj_pack_settings(pack), "title"), ==, "Fish & <chips>");
    g_assert_cmpint(dj_pack_n_levels(pack), ==, DJ_COUNT(titles));
    for (int i = 0; i < DJ_COUNT(titles); i++) {
        const DjLevel *level = dj_pack_level(pack, i);
        const DjPart *entry = dj_pack_entry(pack, i);
        GBytes *png = dj_pack_file(pack, dj_part_text(entry, "thumbnail"));

        g_assert_cmpstr(dj_level_title(level), ==, titles[i]);
        g_assert_cmpstr(dj_part_text(entry, "win-text"), ==, "Well done");
        assert_tune(level, test_part(level, "a"), tunes[i]);
        assert_tune(level, dj_part_child(dj_level_get(level, DJ_SLOT_SOLUTION), 0), tunes[i]);

        g_file_set_contents(test_path("a.png"), g_bytes_get_data(png, NULL),
                            (gssize)g_bytes_get_size(png), NULL);
        g_autoptr(Image) thumbnail = cairo_image_surface_create_from_png(test_path("a.png"));
        assert_near(dj_box_centre(inked_box(thumbnail)).x, 240, 1);
    }
}

static void test_layout(void)
{
    if (!test_have_programs("unzip"))
        return;
    const char *path = export(write_project(), "a.djpack");
    g_auto(TestResult) check = test_spawn("unzip", "-t", path, NULL);
    g_auto(TestResult) list = test_spawn("unzip", "-Z1", path, NULL);

    g_assert_cmpint(check.status, ==, 0);
    g_assert_cmpstr(list.out, ==,
                    "pack.xml\n"
                    "assets/tune.ogg\nlevels/start.djlevel\nthumbnails/start.png\n"
                    "assets/TUNE-2.ogg\nlevels/Start-2.djlevel\nthumbnails/Start-2.png\n"
                    "levels/ete__.djlevel\nthumbnails/ete__.png\n");
}

static void assert_same_bytes(const char *first, const char *second)
{
    g_autoptr(GBytes) a = dj_read_file(first, NULL);
    g_autoptr(GBytes) b = dj_read_file(second, NULL);

    g_assert_true(g_bytes_equal(a, b));
}

static void test_same_bytes(void)
{
    const char *first = export(write_project(), "a.djpack");

    g_setenv("TZ", "NZST-12", TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    assert_same_bytes(export(write_project(), "b.djpack"), first);
    g_unsetenv("TZ");
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    assert_same_bytes(export(first, "c.djpack"), first);
}

static void test_missing_asset(void)
{
    const char *project = write_project();

    g_unlink(test_path("two/TUNE.ogg"));
    g_auto(TestResult) result =
        test_cli("convert", project, "-o", test_path("a.djpack"), "--include", test_path(""), NULL);
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "Start.djlevel");
    assert_contains(result.err, "TUNE.ogg");
    g_assert_false(g_file_test(test_path("a.djpack"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/round-trip", test_round_trip);
    g_test_add_func("/pack/layout", test_layout);
    g_test_add_func("/pack/same-bytes", test_same_bytes);
    g_test_add_func("/pack/missing-asset", test_missing_asset);
    return g_test_run();
}
