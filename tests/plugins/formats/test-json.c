#include <json-glib/json-glib.h>
#include <locale.h>

#include "converting.h"
#include "locales.h"

static const char *export_everything(const char *format, const char *name)
{
    g_autoptr(DjLevel) level = load_everything();
    const char *path = test_path(name);
    g_free(export_level(format, level, path));
    return path;
}

static JsonNode *read_json(const char *path)
{
    g_autofree char *text = test_read(path);
    g_autoptr(GError) error = NULL;
    JsonNode *root = json_from_string(text, &error);
    g_assert_no_error(error);
    return root;
}

/* Follows a path such as "levels/0/parts". */
static JsonNode *find(JsonNode *node, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++) {
        node = JSON_NODE_HOLDS_ARRAY(node)
                   ? json_array_get_element(json_node_get_array(node),
                                            g_ascii_strtoull(*step, NULL, 10))
                   : json_object_get_member(json_node_get_object(node), *step);
        g_assert_nonnull(node);
    }
    return node;
}

static void assert_json(JsonNode *root, const char *path, const char *expected)
{
    g_autofree char *text = json_to_string(find(root, path), FALSE);
    g_assert_cmpstr(g_strdelimit(text, "\"", '\''), ==, expected);
}

static void test_contents(void)
{
    static const char *const cases[][2] = {
        {"level/title", "'<b>Été</b> & \\'co\\''"},
        {"properties", "{'difficulty':{'type':'integer','value':3}}"},
        {"physics", "{'gravity':[0.5,-9],'substeps':16,'drag':0,'sleep':true}"},
        {"view/follow-ref", "['bob']"},
        {"view/bounds-to", "null"},
        {"rules/allow", "[{'name':'rod','pattern-ref':[],'cost':2.5,'most':null}]"},
        {"layers/0",
         "{'name':'Back','hidden':true,'locked':false,'properties':{},'parts':['left','floor']}"},
        {"layers/1/parts", "[]"},
        {"layers/2/name", "'Undeclared'"},
        {"groups/0/parts", "['arm','top','bob']"},
        {"parts/0/on", "['top','bob']"},
        {"parts/0/name", "'=1+1'"},
        {"parts/0/tags", "['long','thin']"},
        {"parts/0/values/length", "5"}, /* A 3-4-5 triangle. */
        {"parts/0/values/stiffness", "null"},
        {"parts/0/drawn", "['length']"},
        {"parts/2/values/friction", "0.5"},
        {"parts/2/values/colour", "'red'"},
        {"parts/2/properties/mass/value", "' a\\t\\'b\\'\\\\\\n<c> '"},
        {"parts/2/properties/lit/value", "true"},
        {"parts/2/properties/tint/value", "'#11223344'"},
        {"parts/2/properties/aim/value", "[1.5,-2]"},
        {"parts/6/drawn", "[]"},
        {"parts/8/values", "{'speed':'fast','lost-ref':['gone','arm'],"
                           "'starts-ref':['arm','spring'],'sound-file':'art/whirr.wav'}"},
        {"parts/8/children/0/children/0/type", "'tooth'"},
        {"parts/8/children/0/children/1/values/text", "'a < b'"},
        {"solution/input", "[{'frame':3,'action':'press','at':[1,2],'value':0}]"},
    };
    g_autoptr(JsonNode) root = read_json(export_everything("json", "level.json"));
    JsonNode *level = find(root, "levels/0");
    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_json(level, cases[i][0], cases[i][1]);

    g_assert_cmpfloat(json_node_get_double(find(level, "parts/3/values/at/0")), ==,
                      -2.123456789012);
    g_assert_cmpfloat(json_node_get_double(find(level, "parts/2/properties/score/value")), ==,
                      1e22);
    assert_near(json_node_get_double(find(level, "parts/7/values/angle")),
                (atan(3 / 4.0) + atan(2.123456789012 / 4.1)) / DJ_DEGREE, 1e-6);
    assert_near(json_node_get_double(find(level, "solution/parts/0/values/length")), hypot(4, 4.1),
                1e-9);
}

static void test_notes(void)
{
    g_autoptr(DjLevel) level = load_everything();
    g_autofree char *notes = export_level("json", level, test_path("level.json"));
    assert_contains(notes, "1 part is of an unknown type");
    assert_contains(notes, "names 1 picture or sound");
}

static const char *export_two_levels(void)
{
    const char *path = test_path("pack.json");
    test_file("a.djlevel", "<level version='1' title='A'/>");
    test_file("b.djlevel", "<level version='1' title='B'><particle id='p' at='0 0'/></level>");
    const char *project =
        test_file("pack.djproject",
                  "<project version='1' title='Both' demote='true'>"
                  "<level file='b.djlevel' win-text='Yes'/><level file='a.djlevel'/></project>");
    g_auto(TestResult) result = test_cli("convert", project, "-o", path, NULL);
    g_assert_cmpint(result.status, ==, 0);
    return path;
}

static void test_pack(void)
{
    g_autoptr(JsonNode) root = read_json(export_two_levels());
    assert_json(root, "pack/title", "'Both'");
    assert_json(root, "pack/demote", "true");
    assert_json(root, "levels/0/entry/win-text", "'Yes'");
    assert_json(root, "levels/1/level/title", "'A'");
    assert_json(root, "levels/1/parts", "[]");
}

static int validate(const char *path)
{
    g_auto(TestResult) result =
        test_spawn("jsonschema", "-i", path, test_source_path("data/dejeweled.schema.json"), NULL);
    g_test_message("%.2000s", result.err);
    return result.status;
}

static void test_schema(void)
{
    if (!test_have_programs("jsonschema"))
        return;
    const char *path = export_everything("json", "level.json");
    g_assert_cmpint(validate(path), ==, 0);
    g_assert_cmpint(validate(export_two_levels()), ==, 0);

    g_autofree char *text = test_read(path);
    g_autoptr(GString) wrong = g_string_new(text);
    g_assert_cmpuint(g_string_replace(wrong, "\"type\":\"flag\"", "\"type\":\"color\"", 1), ==, 1);
    g_assert_cmpint(validate(test_file("wrong.json", wrong->str)), ==, 1);
}

static bool use_german_numbers(void)
{
    const char *folder = test_german_locale("ISO-8859-1");

    if (!folder)
        return false;
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.ISO-8859-1"));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    return true;
}

/* Every format that reads or writes numbers as text, one after another. */
static char *convert_everything(void)
{
    g_auto(Imported) svg = import("svg", test_source_path(FIXTURES "everything.svg"), NULL);
    g_auto(Imported) tmx = import("tmx", export_everything("tmx", "level.tmx"), NULL);
    g_auto(Imported) xsp =
        import("xspringies", test_file("a.xsp", "#1.0\nmass 1 1.5 2 0 0 0.5 1\n"), NULL);
    g_auto(GStrv) texts = g_new0(char *, 6);
    texts[0] = test_read(export_everything("json", "level.json"));
    texts[1] = test_read(test_path("level.tmx"));
    texts[2] = test_level_xml(svg.level);
    texts[3] = test_level_xml(tmx.level);
    texts[4] = test_level_xml(xsp.level);
    return g_strjoinv("", texts);
}

static void test_locale(void)
{
    g_autofree char *plain = convert_everything();
    if (!use_german_numbers())
        return;
    g_autofree char *german = convert_everything();
    g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
    g_assert_cmpstr(german, ==, plain);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json/contents", test_contents);
    g_test_add_func("/json/notes", test_notes);
    g_test_add_func("/json/pack", test_pack);
    g_test_add_func("/json/schema", test_schema);
    g_test_add_func("/json/locale", test_locale);
    return g_test_run();
}
