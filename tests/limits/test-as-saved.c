/* A file as people really save it gives the same as a clean one, or a message with the cause. */
#include "convert/convert.h"
#include "support.h"

typedef struct {
    const char *name, *text;
    /* NULL for XML, which says what encoding it is in. */
    const char *advice;
} Sample;

static const Sample samples[] = {
    {"cave.djlevel", "<level version='1' title='Été'>\n<particle id='é' at='1 2'/>\n</level>\n"},
    {"cave.djproject", "<project version='1' title='Été'>\n</project>\n"},
    {"cave.svg", "<svg>\n<path id='Été' d='M 0 0\nL 100 50'/>\n</svg>\n"},
    {"cave.tmx", "<map>\n<objectgroup>\n<object name='Été' width='9' height='9'/>\n"
                 "</objectgroup>\n</map>\n"},
    {"cave.xsp", "#1.0 Été\nmass 1 10 20 0 0 1 1\nmass 2 30 20 0 0 1 1\nspng 1 1 2 5 0 20\n",
     "UTF-8"},
    {"cave.csv", "0.500000000,Été\n1.500000000,Hiver\n", "UTF-8"},
};

/* All that was read, as text; or the error. */
static char *read_as(const char *name, const char *text, const char *encoding)
{
    const char *path = test_path(name);
    size_t size;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    g_autoptr(GError) error = NULL;

    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    if (dj_path_is_pack(path)) {
        g_autoptr(DjPack) pack = dj_pack_load(test_registry(), path, &error);
        return g_strdup(pack ? dj_part_text(dj_pack_settings(pack), "title") : error->message);
    }
    g_autoptr(DjLevel) level = dj_level_open(test_registry(), path, NULL, &error);
    return level ? test_level_xml(level) : g_strdup(error->message);
}

static void assert_reads(const char *name, const char *text, const char *encoding,
                         const char *expected)
{
    g_autofree char *read = read_as(name, text, encoding);

    assert_contains(read, expected);
}

static void test_as_saved(const void *data)
{
    const Sample *sample = data;
    const char *name = sample->name;
    g_autofree char *clean = read_as(name, sample->text, "UTF-8");
    g_autofree char *marked = g_strconcat("\xef\xbb\xbf", sample->text, NULL);
    g_autofree char *upper = g_ascii_strup(strchr(name, '.'), -1);
    g_autofree char *far = g_strconcat("日本 (é)/cave", upper, NULL);

    g_assert_null(strstr(clean, name));
    assert_reads(name, marked, "UTF-8", clean);
    assert_reads(far, sample->text, "UTF-8", clean);
    for (const char *const *ending = DJ_ON("\r\n", "\r", " \t\n \n  "); *ending; ending++) {
        g_autoptr(GString) text = g_string_new(sample->text);
        g_string_replace(text, "\n", *ending, 0);
        assert_reads(name, text->str, "UTF-8", clean);
    }
    assert_reads(name, marked, "UTF-16LE", sample->advice ?: clean);
    assert_reads(name, marked, "UTF-16BE", sample->advice ?: clean);
    if (sample->advice)
        return;

    g_autofree char *declared =
        g_strconcat("<?xml version='1.0' encoding='ISO-8859-1'?>", sample->text, NULL);
    assert_reads(name, declared, "ISO-8859-1", clean);
    assert_reads(name, sample->text, "ISO-8859-1", "UTF-8");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < DJ_COUNT(samples); i++) {
        g_autofree char *path = g_strconcat("/as-saved/", strchr(samples[i].name, '.') + 1, NULL);
        g_test_add_data_func(path, &samples[i], test_as_saved);
    }
    return g_test_run();
}
