#include <float.h>
#include <json-glib/json-glib.h>

#include "support.h"

static const char *level_file(const char *name, const char *parts)
{
    g_autofree char *xml = g_strconcat("<level version='1'>\n", parts, "\n</level>", NULL);

    return test_file(name, xml);
}

static const char *falling(void)
{
    return level_file("fall 日本.djlevel", "<particle id='é' at='1 100' velocity='2 0'/>");
}

static char **lines_of(TestResult result)
{
    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpint(result.status, ==, 0);
    char **lines = g_strsplit(g_strchomp(result.out), "\n", -1);
    test_result_clear(&result);
    return lines;
}

static double field(const char *row, int index)
{
    g_auto(GStrv) fields = g_strsplit(row, ",", -1);

    return g_ascii_strtod(fields[index], NULL);
}

static void assert_exits(TestResult result, int status, const char *message)
{
    assert_contains(result.err, message);
    g_assert_cmpint(result.status, ==, status);
    test_result_clear(&result);
}

static void test_simulate_prints_the_last_frame(void)
{
    g_auto(GStrv) rows = lines_of(test_cli("simulate", falling(), "--seconds", "2", NULL));

    g_assert_cmpuint(g_strv_length(rows), ==, 2);
    g_assert_cmpstr(rows[0], ==, "time,id,x,y,vx,vy");
    g_assert_true(g_str_has_prefix(rows[1], "2,é,"));
    assert_near(field(rows[1], 2), 5, 1e-3);
    assert_near(field(rows[1], 3), 100 - 9.81 * 2, 0.01);
    assert_near(field(rows[1], 5), -9.81 * 2, 0.01);
}

static void test_simulate_every(void)
{
    g_auto(GStrv) rows =
        lines_of(test_cli("simulate", falling(), "--seconds=1", "--every", "30", NULL));

    g_assert_cmpuint(g_strv_length(rows), ==, 4);
    g_assert_true(g_str_has_prefix(rows[1], "0,é,1,100,"));
    assert_near(field(rows[1], 4), 2, 2 * FLT_EPSILON);
    g_assert_cmpfloat(field(rows[2], 0), ==, 0.5);
}

static void test_simulate_forces(void)
{
    const char *path =
        level_file("hang.djlevel",
                   "<particle id='top' at='0 0' fixed='true'/><particle id='a' at='0 -1' mass='3'/>"
                   "<particle id='b' at='0 1'/><rod id='-A1' on='top a'/>"
                   "<rod id='weak' on='top b' strength='1'/>");
    g_auto(GStrv) rows = lines_of(test_cli("simulate", path, "--seconds", "0.2", "--forces", NULL));

    g_assert_cmpstr(rows[0], ==, "time,id,force,broken");
    g_assert_true(g_str_has_prefix(rows[1], "0.2,'-A1,"));
    assert_near(field(rows[1], 2), 3 * 9.81, 0.1);
    g_assert_cmpfloat(field(rows[1], 3), ==, 0);
    g_assert_cmpstr(rows[2], ==, "0.2,weak,0,1");
}

static void test_simulate_hash_is_the_worlds(void)
{
    g_auto(GStrv) rows =
        lines_of(test_cli("simulate", falling(), "--seconds", "1", "--hash", NULL));
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), falling(), NULL);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    test_run(world, 1);
    g_assert_cmpuint(g_strv_length(rows), ==, 1);
    g_assert_cmphex(g_ascii_strtoull(rows[0], NULL, 16), ==, dj_world_hash(world));
}

static void test_wrong_usage_exits_2(void)
{
    const char *out = test_path("out.png");

    assert_exits(test_cli(NULL, NULL), 2, "Usage");
    assert_exits(test_cli("juggle", NULL), 2, "“juggle”");
    assert_exits(test_cli("simulate", falling(), NULL), 2, "--seconds");
    assert_exits(test_cli("simulate", falling(), "--seconds", "-1", NULL), 2, "at least 0");
    assert_exits(test_cli("simulate", falling(), "--seconds", "1,5", NULL), 2, "point");
    assert_exits(test_cli("simulate", falling(), "--seconds=1", "--every=0", NULL), 2,
                 "at least 1");
    assert_exits(test_cli("check", NULL), 2, "FILE");
    assert_exits(test_cli("check", "--jsno", falling(), NULL), 2, "--jsno");
    assert_exits(test_cli("convert", falling(), NULL), 2, "-o");
    assert_exits(test_cli("convert", falling(), "-o", "out.xyz", NULL), 2, "--format");
    assert_exits(test_cli("convert", falling(), "-o", out, "--set", "wdth=3", NULL), 2, "wdth");
    assert_exits(test_cli("convert", falling(), "-o", out, "--set", "width=x", NULL), 2, "number");
}

static void test_bad_input_exits_1(void)
{
    const char *bad = level_file("bad.djlevel", "<rod id='r' on='a b'/>");
    const char *out = test_file("out.json", "old");

    assert_exits(test_cli("simulate", bad, "--seconds", "1", NULL), 1, "bad.djlevel:2: r: ");
    assert_exits(test_cli("check", bad, falling(), NULL), 1, "bad.djlevel:2: r: ");
    assert_exits(test_cli("verify", test_path("absent.djlevel"), NULL), 1, "absent.djlevel: ");
    assert_exits(test_cli("convert", bad, "-o", out, NULL), 1, "bad.djlevel:2: r: ");
    assert_exits(test_cli("convert", falling(), "-o", "/nowhere/a.json", NULL), 1,
                 "/nowhere/a.json");

    g_autofree char *kept = test_read(out);
    g_assert_cmpstr(kept, ==, "old");
}

static void test_an_export_is_not_taken_for_a_level(void)
{
    const char *json = test_file("export.json", "{}");
    const char *level = test_file("kept.djlevel", "old");

    assert_exits(test_cli("check", json, NULL), 1, "export.json: the format “json” can be");
    assert_exits(test_cli("convert", json, "-o", level, NULL), 1, "not imported");
    assert_exits(test_cli("convert", falling(), "-o", level, "--format", "png", NULL), 2,
                 "not imported");

    g_autofree char *kept = test_read(level);
    g_assert_cmpstr(kept, ==, "old");
}

static void test_a_merge_says_what_it_leaves_out(void)
{
    const char *moon = level_file("moon.djlevel", "<physics gravity='0 -1.6'/>");
    const char *out = test_path("merged.djlevel");

    assert_exits(test_cli("convert", falling(), moon, "-o", out, NULL), 0,
                 "moon.djlevel: its <physics> was left out");
    g_strfreev(lines_of(test_cli("convert", moon, falling(), moon, "-o", out, NULL)));
}

static void test_a_level_out_of_a_pack_says_where_its_assets_are(void)
{
    const char *level = level_file("sky.djlevel", "<acme.sky id='s' art-file='sky.txt'/>");
    const char *pack = test_path("sky.djpack");

    assert_exits(
        test_cli("convert", level, "-o", pack, "--include", test_file("sky.txt", "blue"), NULL), 0,
        "");
    assert_exits(test_cli("convert", pack, "-o", test_path("bare.json"), NULL), 0,
                 "stay in the pack");
}

static void test_slips_in_a_project_are_found(void)
{
    const char *empty = test_file("empty.djproject", "<project version='1'/>");
    const char *project =
        test_file("slips.djproject", "<project version='1' titel='A'>\n"
                                     "<level file='a.djlevel' unlocks='rod  crate rdo'/>\n"
                                     "<level file='a.djlevel' unlock='pin'/></project>");

    level_file("a.djlevel", "");
    g_auto(GStrv) lines = lines_of(test_cli("check", project, NULL));
    g_assert_cmpuint(g_strv_length(lines), ==, 3);
    assert_contains(lines[0], "slips.djproject:1: warning: there is no attribute “titel”");
    assert_contains(lines[1], "slips.djproject:2: warning: “rdo” is unlocked");
    assert_contains(lines[2], "slips.djproject:3: warning: there is no attribute “unlock”");
    assert_exits(test_cli("verify", empty, NULL), 1, "empty.djproject: it lists no levels");
    assert_exits(test_cli("convert", empty, "-o", test_path("e.djpack"), NULL), 1, "no levels");
}

static void test_each_command_has_help(void)
{
    static const char *const commands[] = {"simulate",   "convert",      "check",
                                           "verify",     "solve",        "plugins",
                                           "new-plugin", "check-plugin", "schema"};
    g_auto(TestResult) overview = test_cli("--help", NULL);

    for (int i = 0; i < DJ_COUNT(commands); i++) {
        g_auto(TestResult) help = test_cli(commands[i], "--help", NULL);
        g_auto(TestResult) topic = test_cli("help", commands[i], NULL);
        g_assert_cmpstr(topic.out, ==, help.out);
        assert_contains(overview.out, commands[i]);
        assert_contains(help.out, commands[i]);
        g_assert_cmpint(help.status, ==, 0);
    }
}

static JsonObject *first_item(JsonNode *root, const char *list)
{
    return json_array_get_object_element(
        json_object_get_array_member(json_node_get_object(root), list), 0);
}

static void test_warnings_alone_exit_0(void)
{
    const char *path = level_file("odd.djlevel", "<acme.winch id='w'/>");
    g_auto(GStrv) lines = lines_of(test_cli("check", path, NULL));
    g_auto(TestResult) json = test_cli("check", "--json", path, NULL);
    g_autoptr(JsonNode) root = json_from_string(json.out, NULL);
    JsonObject *problem = first_item(root, "problems");

    assert_contains(lines[0], "odd.djlevel:2: warning: w: ");
    g_assert_cmpstr(json_object_get_string_member(problem, "id"), ==, "w");
    g_assert_cmpint(json_object_get_int_member(problem, "line"), ==, 2);
    assert_exits(test_cli("simulate", path, "--seconds", "1", NULL), 1, "“acme.winch”");
}

static void test_plugins_lists_paths(void)
{
    g_auto(TestResult) text = test_cli("plugins", NULL);
    g_auto(TestResult) json = test_cli("plugins", "--json", NULL);
    g_autoptr(JsonNode) root = json_from_string(json.out, NULL);
    const char *path = json_object_get_string_member(first_item(root, "modules"), "path");

    g_assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
    assert_contains(text.out, path);
    assert_contains(text.out, "part door");
    assert_contains(text.out, "writes djpack");
}

static void test_levels_merge_or_become_a_pack(void)
{
    const char *merged = test_path("both.djlevel");
    const char *pack = test_path("both.djpack");
    g_autofree char *folder = g_strconcat(test_path("unpacked"), "/", NULL);

    assert_exits(test_cli("convert", falling(), falling(), "-o", merged, NULL), 0, "");
    assert_exits(test_cli("convert", falling(), merged, "-o", pack, NULL), 0, "");
    assert_exits(test_cli("simulate", pack, "--seconds", "0", NULL), 2, "--level");

    g_auto(GStrv) project = lines_of(test_cli("convert", pack, "-o", folder, NULL));
    g_auto(GStrv) rows =
        lines_of(test_cli("simulate", project[0], "--level=2", "--seconds=0", NULL));
    g_assert_cmpuint(g_strv_length(rows), ==, 3);
    g_assert_true(g_str_has_prefix(rows[2], "0,é1,1,100,"));
}

static void test_an_unproven_level_stops_the_export(void)
{
    const char *level =
        level_file("unfair.djlevel", "<particle id='a' at='0 0'/><race.finish id='g' on='a'/>");
    const char *pack = test_path("out.djpack");
    g_autofree char *race = g_test_build_filename(G_TEST_BUILT, "play", NULL);

    g_setenv("DEJEWELED_PLUGIN_PATH", race, TRUE);
    assert_exits(test_cli("verify", level, NULL), 1, "unfair.djlevel");
    assert_exits(test_cli("convert", falling(), level, "-o", pack, NULL), 1, "unfair.djlevel");
    g_assert_false(g_file_test(pack, G_FILE_TEST_EXISTS));
    assert_exits(test_cli("convert", level, "-o", pack, "--unverified", NULL), 0, "");
    assert_exits(test_cli("verify", "--json", pack, NULL), 1, "out.djpack/levels/unfair.djlevel");
}

static void test_a_huge_cost_is_a_json_number(void)
{
    const char *level = level_file(
        "dear.djlevel", "<rules time-limit='0.1'><allow name='particle' cost='1e20'/></rules>"
                        "<goal id='g' from='0 0' to='1 1' tag='ball'/>"
                        "<solution><particle id='a' at='5 5'/></solution>");
    g_auto(TestResult) result = test_cli("verify", "--json", level, NULL);

    assert_contains(result.out, "\"cost\" : 1e+20,\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/simulate/last-frame", test_simulate_prints_the_last_frame);
    g_test_add_func("/cli/simulate/every", test_simulate_every);
    g_test_add_func("/cli/simulate/forces", test_simulate_forces);
    g_test_add_func("/cli/simulate/hash", test_simulate_hash_is_the_worlds);
    g_test_add_func("/cli/wrong-usage", test_wrong_usage_exits_2);
    g_test_add_func("/cli/bad-input", test_bad_input_exits_1);
    g_test_add_func("/cli/help", test_each_command_has_help);
    g_test_add_func("/cli/check/warnings", test_warnings_alone_exit_0);
    g_test_add_func("/cli/check/project", test_slips_in_a_project_are_found);
    g_test_add_func("/cli/convert/packed-assets",
                    test_a_level_out_of_a_pack_says_where_its_assets_are);
    g_test_add_func("/cli/plugins", test_plugins_lists_paths);
    g_test_add_func("/cli/convert/several", test_levels_merge_or_become_a_pack);
    g_test_add_func("/cli/convert/merge-notes", test_a_merge_says_what_it_leaves_out);
    g_test_add_func("/cli/convert/export-only", test_an_export_is_not_taken_for_a_level);
    g_test_add_func("/cli/convert/unproven", test_an_unproven_level_stops_the_export);
    g_test_add_func("/cli/verify/huge-cost", test_a_huge_cost_is_a_json_number);
    return g_test_run();
}
