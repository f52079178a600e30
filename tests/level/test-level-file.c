#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "level/level-private.h"
#include "support.h"

#define HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static const char *const written = HEAD
    "<!-- Before. -->\n"
    "<level version=\"1\" title=\"A &amp; &lt;B&gt; &quot;日本&quot;&#10;two\" mood=\"calm\">\n"
    "  <physics gravity=\"0 -1.62\" substeps=\"8\"/>\n"
    "  <view from=\"0 0\" to=\"8 4.5\"/>\n"
    "  <rules budget=\"0\" anchors-ref=\"top\">\n"
    "    <allow name=\"rod\" cost=\"2\"/>\n"
    "  </rules>\n"
    "  <layer name=\"back\" hidden=\"true\"/>\n"
    "  <rod id=\"arm\" on=\"top гиря\" length=\"1\" colour=\"teal\"/>\n"
    "  <!-- One. -->\n"
    "  <!-- Two. -->\n"
    "  <particle id=\"top\" at=\"0 2\" fixed=\"true\"/>\n"
    "  <particle id=\"гиря\" at=\"0.1 0.30000000000000004\"><property name=\"hp\" type=\"integer\" "
    "value=\"3\"/></particle>\n"
    "  <acme.winch id=\"w\" on=\"top\" xmlns:a=\"urn:a\" a:pulls-ref=\"arm\"><drum turns=\"3\">"
    "some <b>bold</b> text</drum><!-- Last. --></acme.winch>\n"
    "  <solution>\n"
    "    <particle id=\"s\" at=\"1 1\"/>\n"
    "    <input frame=\"0\" action=\"left\" value=\"1\"/>\n"
    "  </solution>\n"
    "</level>\n";

static DjLevel *parse(const char *text, gssize size, GError **error)
{
    g_autoptr(GBytes) xml = g_bytes_new(text, size < 0 ? strlen(text) : (size_t)size);

    return dj_level_parse(test_registry(), xml, "in.djlevel", error);
}

static void assert_reads_as(const char *text, gssize size, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) level = parse(text, size, &error);

    g_assert_no_error(error);
    g_autofree char *saved = test_level_xml(level);
    g_assert_cmpstr(saved, ==, expected);
}

static void test_open_then_save_changes_nothing(void)
{
    assert_reads_as(written, -1, written);
}

static void test_defaults_and_layout_are_dropped(void)
{
    assert_reads_as("<level version='1'><physics gravity='0 -9.81' substeps='32' drag='0'/>\r\n"
                    "<particle\tmass=' 1.0 ' at=' +1.50\n-0 ' id=' a ' fixed='TRUE' >\n</particle>"
                    "</level>",
                    -1,
                    HEAD "<level version=\"1\">\n"
                         "  <particle id=\"a\" at=\"1.5 0\" fixed=\"true\"/>\n</level>\n");
}

static void test_encodings(void)
{
    static const char *const cases[][2] = {
        {"UTF-8", "\xef\xbb\xbf"},
        {"UTF-16LE", "\xef\xbb\xbf"},
        {"UTF-16BE", "\xef\xbb\xbf"},
        {"ISO-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *text = g_strconcat(cases[i][1], "<level version='1' title='Été'/>", NULL);
        gsize size;
        g_autofree char *encoded = g_convert(text, -1, cases[i][0], "UTF-8", NULL, &size, NULL);
        assert_reads_as(encoded, (gssize)size,
                        HEAD "<level version=\"1\" title=\"Été\">\n</level>\n");
    }
}

static void assert_refused(const char *text, const char *start, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) level = parse(text, -1, &error);

    g_assert_null(level);
    g_autofree char *place = g_strndup(error->message, strlen(start));
    g_assert_cmpstr(place, ==, start);
    assert_contains(error->message, cause);
}

static void test_bad_parts_are_named_with_their_line(void)
{
    static const char *const cases[][2] = {
        {"<particle id='b'/>", "“at” is missing"},
        {"<particle at='0 0'/>", "needs an id"},
        {"<particle id='b c' at='0 0'/>", "not a valid id"},
        {"<particle id='a' at='0 0'/>", "already used on line 2"},
        {"<particle id='b' at='0,5 1'/>", "decimals with a point"},
        {"<particle id='b' at='1'/>", "two numbers"},
        {"<particle id='b' at='1 2 3'/>", "two numbers"},
        {"<particle id='b' at='1-2'/>", "two numbers"},
        {"<particle id='b' at='nan 0'/>", "two numbers"},
        {"<particle id='b' at='0 1e999'/>", "two numbers"},
        {"<particle id='b' at='0 0' mass='0'/>", "mass=\"0\": must be above 0"},
        {"<particle id='b' at='0 0' mass='2kg'/>", "expected a number"},
        {"<particle id='b' at='0 0' fixed='maybe'/>", "true or false"},
        {"<rod id='r' on='a z'/>", "no particle “z”"},
        {"<rod id='r' on='a r'/>", "not a particle"},
        {"<rod id='r' on='a'/>", "is on 2 particles"},
        {"<door id='d' on='a a a' form='round'/>", "one of: angle, dot"},
        {"<physics substeps='1.5'/>", "whole number"},
        {"<physics substeps='100000'/>", "at most 1024"},
        {"<physics/><physics/>", "already a <physics>"},
        {"words<view/>", "text outside"},
        {"<particle id='b' at='0 0'></rod>", ""},
        {"<particle id='&b;'/>", ""},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "<level version='1'>\n<particle id='a' at='0 0'/>\n%s\n</level>", cases[i][0]);
        assert_refused(text, "in.djlevel:3: ", cases[i][1]);
    }
}

static void test_bad_files(void)
{
    g_autoptr(GString) deep = g_string_new("<level version='1'>");

    assert_refused("", "in.djlevel:1: ", "empty");
    assert_refused("<map version='1'/>", "in.djlevel:1: ", "expected <level>");
    assert_refused("<level/>", "in.djlevel:1: ", "version");
    assert_refused("<level version='2'><particle/></level>", "in.djlevel:1: ", "newer Dejeweled");
    assert_refused("<level version='1'>\n<particle id='a' at='0 0'/>", "in.djlevel:2: ", "");
    assert_refused("<!DOCTYPE level [<!ENTITY a 'b'>]><level version='1' title='&a;'/>",
                   "in.djlevel:1: ", "DOCTYPE");
    for (int i = 0; i < 100; i++)
        g_string_append(deep, "<a>");
    assert_refused(deep->str, "in.djlevel:1: ", "nested");
}

static void test_any_text_can_be_saved(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='a' at='0 0'/>");
    DjPart *named = dj_part_copy(test_part(level, "a"));

    dj_part_set_text(named, "name", " tab\t bell\a bad\xff ]]> ");
    dj_level_put(level, dj_level_find(level, "a"), named);
    g_autofree char *saved = test_level_xml(level);
    g_autoptr(DjLevel) again = parse(saved, -1, NULL);
    g_assert_cmpstr(dj_part_text(test_part(again, "a"), "name"), ==, " tab\t bell� bad� ]]> ");
}

static void test_save_as_keeps_assets(void)
{
    const char *first =
        test_file("développement 日本/a.djlevel",
                  "<level version='1'><acme.sky id='s' art-file='art/sky.txt'/></level>");
    const char *second = test_path("elsewhere/deep/b.djlevel");

    test_file("développement 日本/art/sky.txt", "blue");
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), first, NULL);
    g_assert_true(dj_level_save(level, second, NULL));

    g_autoptr(DjLevel) moved = dj_level_load(test_registry(), second, NULL);
    const char *asset = dj_part_text(test_part(moved, "s"), "art-file");
    g_autoptr(GBytes) bytes = dj_level_read_asset(moved, asset, NULL);
    g_assert_cmpstr(asset, ==, "../../développement 日本/art/sky.txt");
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "blue", 4);
}

/* A limit on file size fails a write midway, as a full disk does. */
static void test_a_failed_save_leaves_the_old_file(void)
{
    const char *path = test_file("full/a.djlevel", "old");
    g_autoptr(DjLevel) level = parse(written, -1, NULL);
    g_autoptr(GError) error = NULL;
    struct rlimit usual;

    g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}));
    bool saved = dj_level_save(level, path, &error);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));

    g_autofree char *contents = test_read(path);
    g_autoptr(GDir) folder = g_dir_open(test_path("full"), 0, NULL);
    g_assert_false(saved);
    assert_contains(error->message, path);
    g_assert_cmpstr(contents, ==, "old");
    g_assert_cmpstr(g_dir_read_name(folder), ==, "a.djlevel");
    g_assert_null(g_dir_read_name(folder));
}

static void test_saving_keeps_links_and_permissions(void)
{
    const char *target = test_file("real.djlevel", "old");
    const char *link = test_path("link.djlevel");
    g_autoptr(DjLevel) level = parse(written, -1, NULL);
    GStatBuf status;

    g_assert_no_errno(g_chmod(target, 0600));
    g_assert_no_errno(symlink(target, link));
    g_assert_true(dj_level_save(level, link, NULL));

    g_autofree char *contents = test_read(target);
    g_assert_cmpstr(contents, ==, written);
    g_assert_no_errno(g_stat(target, &status));
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level-file/open-then-save", test_open_then_save_changes_nothing);
    g_test_add_func("/level-file/defaults-and-layout", test_defaults_and_layout_are_dropped);
    g_test_add_func("/level-file/encodings", test_encodings);
    g_test_add_func("/level-file/bad-parts", test_bad_parts_are_named_with_their_line);
    g_test_add_func("/level-file/bad-files", test_bad_files);
    g_test_add_func("/level-file/any-text", test_any_text_can_be_saved);
    g_test_add_func("/level-file/save-as-keeps-assets", test_save_as_keeps_assets);
    g_test_add_func("/level-file/failed-save", test_a_failed_save_leaves_the_old_file);
    g_test_add_func("/level-file/links-and-permissions", test_saving_keeps_links_and_permissions);
    return g_test_run();
}
