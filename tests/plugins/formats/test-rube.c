/* What R.U.B.E.'s scenes become, and what levels become in them. test-rube-box2d.c has how they
 * move. */
#include <dejeweled/format.h>
#include <dejeweled/polygon.h>

#include "converting.h"
#include "modules/modules.h"

/* Apostrophes stand for quotation marks. */
static const char *json_file(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return test_file("in.json", json);
}

/* With a label of 30 by 10 pixels, and no sky. */
static const char *copy_scene(void)
{
    g_autofree char *text = test_read(test_source_path(FIXTURES "scene.json"));
    cairo_surface_t *label = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 30, 10);

    g_assert_cmpint(cairo_surface_write_to_png(label, test_path("art/label.png")), ==, 0);
    cairo_surface_destroy(label);
    return test_file("scene.json", text);
}

static void assert_at(DjVec at, double x, double y)
{
    assert_near(at.x, x, 1e-5);
    assert_near(at.y, y, 1e-5);
}

/* All that should come through an export too. The crate is turned a quarter anticlockwise. */
static void assert_scene_is_whole(const DjLevel *level)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL),
                 *label = first_with(level, "name", "label");

    assert_at(dj_part_vector(dj_level_get(level, DJ_SLOT_PHYSICS), "gravity"), 0, -10);
    g_assert_false(dj_part_flag(dj_level_get(level, DJ_SLOT_PHYSICS), "sleep"));
    g_assert_cmpstr(designers_property(root, "lives"), ==, "integer 3");
    g_assert_cmpstr(designers_property(root, "pace"), ==, "number 1.25");
    g_assert_cmpstr(designers_property(root, "song"), ==, "text <Für Elise>");
    g_assert_cmpstr(designers_property(root, "dark"), ==, "flag true");
    g_assert_cmpstr(designers_property(root, "wind"), ==, "vector 2 -1");
    g_assert_cmpstr(designers_property(root, "tint"), ==, "color #11223344");
    g_assert_cmpstr(designers_property(first_with(level, "name", "axle"), "key"), ==, "text z");
    g_assert_cmpint(test_count_parts(level, "wall"), ==, 2 + 1 + 3 + 1);
    g_assert_cmpint(count_with(level, "disc", "tags", "sensor"), >=, 1);
    assert_box(walls_box(level, NULL), -9, 0, 9, 6, 1e-6);

    assert_at(dj_part_vector(label, "from"), 2, 5);
    assert_at(dj_part_vector(label, "to"), 2, 2);
    assert_near(dj_part_number(label, "stretch"), 0.5, 1e-9);
    assert_near(dj_part_number(label, "opacity"), 0.5, 1e-9);
    g_assert_true(dj_part_flag(label, "mirrored"));
    g_assert_true(g_str_has_suffix(dj_part_text(label, "image-file"), "art/label.png"));
    const DjPart *host = test_part(level, dj_part_get(label, "rides-ref").refs[0]);
    g_assert_cmpstr(dj_part_text(host, "name"), ==, "crate");
    g_assert_cmpstr(designers_property(host, "score"), ==, "integer 7");
    assert_near(dj_part_number(host, "density"), 4, 1e-6);
    assert_near(dj_part_number(host, "friction"), 0.25, 1e-9);
    assert_at(dj_part_vector(first_with(level, "name", "sky"), "to"), 10, 5);
}

static void test_scene(void)
{
    g_auto(Imported) scene = import("rube", copy_scene(), NULL);
    static const char *const notes[] = {
        "brought within it: “line 20”",
        "sense nothing: “eye”",
        "were left out: “speck”",
        "Inactive bodies",
        "do not give it: “cog”",
        "apart were left out: “pivot”",
        "unknown types were left out: “strange”",
        "distant stops: “rail”",
        "gone far: “lift”",
        "hidden fan",
        "cannot be read: “sky.png”",
    };

    assert_scene_is_whole(scene.level);
    assert_at(end_of(scene.level, test_part(scene.level, "body1"), 0), 2.5, 4);
    g_assert_cmpstr(designers_property(first_with(scene.level, "name", "pivot"), "oiled"), ==,
                    "flag false");
    g_assert_false(dj_part_flag(test_part(scene.level, "body6"), "solid"));
    for (int i = 0; i < DJ_COUNT(notes); i++)
        assert_contains(scene.notes, notes[i]);
    g_autoptr(DjWorld) world = dj_world_new(scene.level, NULL);
    test_run(world, 0.5);
    assert_near(dj_actor_mass(test_actor(world, "body3")), 2, 1e-3);
}

static void test_there_and_back(void)
{
    g_auto(Imported) scene = import("rube", copy_scene(), NULL);
    g_autofree char *notes = export_level("rube", scene.level, test_path("out.json"));
    g_auto(Imported) again = import("rube", test_path("out.json"), NULL);
    g_autofree char *text = test_read(test_path("out.json"));

    g_assert_null(strstr(notes, "cannot hold"));
    assert_contains(text, "\"file\":\"art/label.png\"");
    assert_scene_is_whole(again.level);
}

static void test_into_a_level(void)
{
    const char *path = copy_scene();
    g_autoptr(DjLevel) own = test_level("<physics gravity='1 0'/><particle id='p1' at='0 0'/>");
    g_auto(Imported) once = try_import("rube", path, NULL, own);
    g_auto(Imported) twice = try_import("rube", path, NULL, once.level);
    const char *family = dj_part_text(test_part(once.level, "body2"), "family");

    assert_at(dj_part_vector(dj_level_get(twice.level, DJ_SLOT_PHYSICS), "gravity"), 1, 0);
    assert_contains(once.notes, "<physics> was left out");
    g_assert_cmpint(dj_level_n_parts(twice.level), ==, 2 * dj_level_n_parts(once.level) - 1);
    g_assert_cmpint(count_with(twice.level, "disc", "family", family), ==, 2);
}

/* Each ball hangs from the ground, but they must still strike each other. */
static void test_a_cradle_keeps_colliding(void)
{
    g_auto(Imported) scene = import("rube",
                                    json_file("{'body':[{'fixture':[{'circle':{'radius':0.1}}]},"
                                              "{'type':2,'position':{'x':-1,'y':-3},'fixture':[{'"
                                              "density':1,'circle':{'radius':0.5}}]},"
                                              "{'type':2,'position':{'x':1,'y':-3},'fixture':[{'"
                                              "density':1,'circle':{'radius':0.5}}]}],"
                                              "'joint':[{'type':'rope','bodyB':1,'maxLength':4},{'"
                                              "type':'rope','name':'b','bodyB':2,'maxLength':4}]}"),
                                    NULL);

    g_assert_cmpstr(dj_part_text(test_part(scene.level, "body1"), "family"), !=, "");
    g_assert_cmpstr(dj_part_text(test_part(scene.level, "body2"), "family"), ==, "");
    assert_contains(scene.notes, "can collide here, though not in Box2D: “b”");
}

static void test_known_by_content(void)
{
    static const char *const cases[][2] = {
        {"{'allowSleep':true,'body':[]}", "rube"},
        {"\xef\xbb\xbf// Hello\n{'gravity':0}", "rube"},
        {"{'properties':[{'body':1}],'layers':[]}", "tmj"},
        {"{'format':'dejeweled','levels':[{'layers':[],'gravity':0}]}", NULL},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        const DjFormat *format =
            dj_registry_format_for_path(test_registry(), json_file(cases[i][0]), false);
        g_assert_cmpstr(format ? format->name : NULL, ==, cases[i][1]);
    }
    g_assert_cmpstr(dj_registry_format_for_path(test_registry(), "a.json", true)->name, ==, "json");

    g_auto(TestResult) result = test_cli("check", json_file("{'a':\n1,,}"), NULL);
    assert_contains(result.err, "in.json:2: this is not valid JSON");
}

static void test_escapes(void)
{
    g_auto(Imported) scene =
        import("rube",
               json_file("{'body':[],'customProperties':[{'name':'n','float':-25E-1},{'name':'s',"
                         "'string':'\\'\\\\\\/\\t\\u00e9\\uD83D\\ude00\\udc00'}]}"),
               NULL);
    const DjPart *root = dj_level_get(scene.level, DJ_SLOT_LEVEL);

    g_assert_cmpstr(designers_property(root, "n"), ==, "number -2.5");
    g_assert_cmpstr(designers_property(root, "s"), ==, "text \"\\/\té\U0001f600\ufffd\ufffd\ufffd");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"{'body':[\n{'angle':'1,5'}]}", "in.json:2: “angle” must be a number"},
        {"{'body':[{'angle':'7FC00000'}]}", "“angle” must be a number"},
        {"{'body':[{'angle':1e999}]}", "“angle” must be a number"},
        {"{'body':[{'type':3}]}", "“type” is 3"},
        {"{'body':[{'position':[1,2]}]}", "an object with x and y"},
        {"{'body':[{'type':2,'position':{'x':1e20}}]}", "km from the origin"},
        {"{'body':[7]}", "a list of objects"},
        {"{'body':[{'fixture':[{'chain':{'vertices':{'x':[1],'y':[]}}}]}]}", "the same length"},
        {"{'body':[{}],'joint':[{'type':'weld',\n\n'bodyB':1}]}", "in.json:3: “bodyB” is 1"},
        {"{'body':[{}],'joint':[{'type':'gear','joint2':-1}]}", "“joint2” is -1"},
        {"{'body':[],'image':[{'file':'a.png','body':0}]}", "“body” is 0"},
        {"{'body':[\n{", "in.json:2: this is not valid JSON"},
        {"{'body':[],\r\r\n}",
         "in.json:3: this is not valid JSON: parse error: invalid object key"},
        {"{'body':[{},]}", "unallowed token"},
        {"{'body':[] 'joint':[]}", "I expect ',' or '}'"},
        {"{'body' []}", "separated by a colon"},
        {"{'body':[{'angle':1.e3}]}", "a digit is required"},
        {"{'body':[{'name':'C:\\art'}]}", "occurs before a character which it may not"},
        {"{'body':[{'name':'\\u12'}]}", "non-hex"},
        {"{'body':[{'name':'a\n'}]}", "invalid character inside string"},
        {"{'body':[]}/*\n*/{}", "in.json:2: this is not valid JSON: parse error: trailing garbage"},
        {"{'body':[{'name':'\xe9'}]}", "not UTF-8"},
        {"[]", "not an object"},
        {"{'layers':[]}", "not a R.U.B.E. scene"},
        {"{'metaworld':{}}", "own project file"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_refused("rube", json_file(cases[i][0]), cases[i][1]);
}

static const char *repeated(const char *head, const char *item, int count, const char *tail)
{
    g_autoptr(GString) text = g_string_new(head);

    for (int i = 0; i < count; i++)
        g_string_append(text, item);
    return json_file(g_string_append(text, tail)->str);
}

static void test_limits(void)
{
    g_autoptr(GString) zeros = g_string_new("0");
    for (int i = 0; i < 256; i++)
        g_string_append(zeros, ",0");
    g_autofree char *polygon =
        g_strdup_printf("{'body':[{'fixture':[{'polygon':{'vertices':{'x':[%s],'y':[%s]}}}]}]}",
                        zeros->str, zeros->str);

    assert_refused("rube", json_file(polygon), "more than 256 vertices");
    assert_refused("rube", repeated("{'body':", "[", 100, ""), "nested more than 100 deep");
    assert_refused("rube", repeated("{", "'a':0,", 500, "'body':[]}"), "more than 500 members");
    assert_refused("rube", repeated("{'body':[", "{},", DJ_MAX_PARTS, "{}]}"),
                   "more than 1000000 parts");
}

static void test_export_report(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='1 0' fixed='true'/>"
        "<particle id='c' at='0 1'/><particle id='d' at='1 1'/>"
        "<wall id='floor' on='a b' endless='true' speed='1'/><rod id='weak' on='a c' strength='9'/>"
        "<piston id='ram' on='b d'/><door id='loose' on='d b c'/>"
        "<goal id='g' from='0 0' to='1 1' parts-ref='c'/><goal id='h' from='0 0' to='1 1' "
        "parts-ref='d'/>");
    g_autofree char *notes = export_level("rube", level, test_path("out.json"));

    assert_contains(notes, "left out: door (1), goal (2).");
    assert_contains(notes, "Nothing breaks in Box2D: “weak”");
    assert_contains(notes, "first length in Box2D: “ram”");
    assert_contains(notes, "after a kilometre: “floor”");
    assert_contains(notes, "became plain ones: “floor”");
}

static double number_after(const char *text, const char *key)
{
    return g_ascii_strtod(strchr(strstr(text, key), ':') + 1, NULL);
}

static void test_a_hinge_keeps_its_first_stops(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='hub' at='0 0'/><particle id='a' at='1 0'/><particle id='b' at='1 1'/>"
        "<particle id='c' at='-1 0'/><particle id='d' at='-1 1'/>"
        "<polygon id='right' on='hub a b'/><polygon id='left' on='hub c d'/>"
        "<door id='first' on='hub a c' min='170' max='200'/>"
        "<door id='second' on='hub a c' min='100' max='260'/>");
    g_autofree char *notes = export_level("rube", level, test_path("out.json"));
    g_autofree char *text = test_read(test_path("out.json"));

    assert_contains(notes, "left out: door (1).");
    assert_near(number_after(text, "upperLimit") - number_after(text, "lowerLimit"), 30 * DJ_DEGREE,
                1e-5);
}

static void test_patterns_are_left_out(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='1 0' fixed='true'/>"
        "<particle id='drop' at='0 5'/><spawner id='tap' on='a b' pattern-ref='drop'/>"
        "<fan id='lift' from='-9 -9' to='9 9' force='0 1' parts-ref='drop'/>");
    g_autofree char *notes = export_level("rube", level, test_path("out.json"));
    g_autofree char *text = test_read(test_path("out.json"));

    assert_contains(notes, "only to be spawned were left out: “drop”");
    assert_contains(notes, "spawner (1), fan (1)");
    g_assert_null(strstr(text, "drop"));
}

/* A star of n points with radii R and r has an area of n R r sin(pi / n). */
static void test_convex_pieces(void)
{
    const int n_points = 20;
    g_autoptr(GString) parts = g_string_new(NULL);
    g_autoptr(GString) on = g_string_new(NULL);
    double area = 0;

    for (int i = 0; i < 2 * n_points; i++) {
        DjVec at = dj_vec_turn(dj_vec(i % 2 ? 2 : 3, 0), -G_PI * i / n_points);
        g_string_append_printf(parts, "<particle id='p%d' at='%.9f %.9f'/>", i, at.x, at.y);
        g_string_append_printf(on, " p%d", i);
    }
    g_autoptr(DjLevel) level = test_level("%s<polygon id='star' on='%s'/>", parts->str, on->str);
    g_free(export_level("rube", level, test_path("out.json")));
    g_auto(Imported) again = import("rube", test_path("out.json"), NULL);
    dj_level_foreach(again.level, slot) {
        const DjPart *piece = dj_level_get(again.level, slot);
        int count = g_str_equal(dj_part_type_name(piece), "polygon") ? dj_part_n_on(piece) : 0;
        DjVec at[8];

        g_assert_cmpint(count, <=, DJ_COUNT(at));
        for (int i = 0; i < count; i++)
            at[i] = end_of(again.level, piece, i);
        for (int i = 0; i < count; i++)
            g_assert_cmpfloat(dj_vec_cross(dj_vec_sub(at[(i + 1) % count], at[i]),
                                           dj_vec_sub(at[(i + 2) % count], at[i])),
                              >, -1e-5);
        area += count > 0 ? dj_polygon_area(at, count) : 0;
    }
    assert_near(area, n_points * 6 * sin(G_PI / n_points), 1e-4);
    g_assert_cmpint(test_count_parts(again.level, "polygon"), <=, 2 * (gint64)n_points);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rube/scene", test_scene);
    g_test_add_func("/rube/there-and-back", test_there_and_back);
    g_test_add_func("/rube/into-a-level", test_into_a_level);
    g_test_add_func("/rube/a-cradle-keeps-colliding", test_a_cradle_keeps_colliding);
    g_test_add_func("/rube/known-by-content", test_known_by_content);
    g_test_add_func("/rube/escapes", test_escapes);
    g_test_add_func("/rube/refusals", test_refusals);
    g_test_add_func("/rube/limits", test_limits);
    g_test_add_func("/rube/export-report", test_export_report);
    g_test_add_func("/rube/first-stops", test_a_hinge_keeps_its_first_stops);
    g_test_add_func("/rube/patterns-are-left-out", test_patterns_are_left_out);
    g_test_add_func("/rube/convex-pieces", test_convex_pieces);
    return g_test_run();
}
