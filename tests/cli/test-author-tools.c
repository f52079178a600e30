#include "modules/modules.h"
#include "support.h"

/* Each level and project that is bundled, by its extension. */
static GPtrArray *bundled_files(const char *suffix)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(paths, g_strdup(test_source_path("data")));
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GDir) listing = g_dir_open(paths->pdata[i], 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            g_ptr_array_add(paths, g_build_filename(paths->pdata[i], name, NULL));
        if (g_str_has_suffix(paths->pdata[i], suffix))
            g_ptr_array_add(found, g_strdup(paths->pdata[i]));
    }
    g_assert_cmpuint(found->len, >, 0);
    return found;
}

static void test_each_check_can_fail(void)
{
    static const char *const cases[][3] = {
        {"gradient.so", "acme.link: gradients: FAILED: row[0].gradient[1] is (",
         "differences give ("},
        {"division.so", "acme.link: finite results: FAILED: ", "row[0].gradient[0] is not finite"},
        {"vector.so", "acme.link: scalar against vector: FAILED: ", "on the scalar path"},
        {"default.so", "acme.link: XML round trip: FAILED: ", "gears=\"0\": must be at least 1"},
        {"drawn.so", "acme.link: XML round trip: FAILED: ", "length=\"-"},
        {"state.so", "acme.link: snapshot replay: FAILED: ", "dj_actor_reserve_state()"},
        {"export.so", "acme.count: repeatable export: FAILED: ", "different bytes"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        const char *module = g_test_get_filename(G_TEST_BUILT, "cli/faulty", cases[i][0], NULL);
        g_auto(TestResult) result = test_cli("check-plugin", module, NULL);
        g_auto(GStrv) pieces = g_strsplit(result.out, "FAILED", -1);
        assert_contains(result.out, cases[i][1]);
        assert_contains(result.out, cases[i][2]);
        g_assert_cmpuint(g_strv_length(pieces), ==, 2);
        g_assert_cmpint(result.status, ==, 1);
    }
}

static void test_a_sound_module_passes_and_junk_does_not(void)
{
    g_auto(TestResult) sound = test_cli(
        "check-plugin", g_test_get_filename(G_TEST_BUILT, "cli/faulty/none.so", NULL), NULL);
    g_auto(TestResult) junk = test_cli("check-plugin", test_file("junk.so", "junk"), NULL);

    assert_contains(sound.out, "acme.link: gradients: ok");
    g_assert_cmpint(sound.status, ==, 0);
    assert_contains(junk.err, "junk.so");
    g_assert_cmpint(junk.status, ==, 1);
}

static void test_every_bundled_module_passes(void)
{
    g_autoptr(GPtrArray) projects = bundled_files(".djproject");
    g_autoptr(GString) script = g_string_new(NULL);

    for (guint i = 0; i < projects->len; i++) {
        g_autofree char *quoted = g_shell_quote(projects->pdata[i]);
        g_string_append_printf(script, " --level %s", quoted);
    }
    g_string_prepend(script, "exec \"$0\" check-plugin \"$1\"");
    for (int i = 0; i < dj_registry_n_modules(test_registry()); i++) {
        g_auto(TestResult) result = test_spawn("sh", "-c", script->str, test_cli_path(),
                                               dj_registry_module(test_registry(), i)->path, NULL);
        g_assert_cmpstr(result.err, ==, "");
        g_assert_cmpstr(result.status == 0 ? "" : result.out, ==, "");
        assert_contains(result.out, ": ok");
    }
}

static TestResult validate(const char *schema, const char *level)
{
    return test_spawn("xmllint", "--noout", "--relaxng", schema, level, NULL);
}

static void test_the_schema_accepts_every_bundled_level(void)
{
    g_auto(TestResult) written = test_cli("schema", NULL);
    const char *schema = test_file("level.rng", written.out);
    g_autoptr(GPtrArray) levels = bundled_files(".djlevel");

    g_ptr_array_add(
        levels,
        g_strdup(test_file("scripts.djlevel", "<level version='1'><particle id='玉_é-1.a' at='1e-3 "
                                              "0'><property name='a'/></particle></level>")));
    for (guint i = 0; i < levels->len; i++) {
        g_auto(TestResult) result = validate(schema, levels->pdata[i]);
        g_assert_cmpstr(result.status == 0 ? "" : result.err, ==, "");
    }
}

static void test_the_schema_refuses_mistakes(void)
{
    static const char *const mistakes[] = {
        "<particle id='a'/>",
        "<particle id='a' at='1'/>",
        "<particle id='a/b' at='0 0'/>",
        "<particle id='a' at='0 0' mass='0'/>",
        "<particle id='a' at='0 0' masss='1'/>",
        "<rod id='r' on='a'/>",
        "<door id='d' on='a b c' form='round'/>",
        "<winch id='w'/>",
    };
    g_auto(TestResult) written = test_cli("schema", NULL);
    const char *schema = test_file("level.rng", written.out);

    for (int i = 0; i < DJ_COUNT(mistakes); i++) {
        g_autofree char *xml = g_strconcat("<level version='1'>", mistakes[i], "</level>", NULL);
        g_auto(TestResult) result = validate(schema, test_file("bad.djlevel", xml));
        assert_contains(result.err, "fails to validate");
    }
}

static void test_new_plugin_refuses_to_do_harm(void)
{
    const char *mine = test_file("mine/mine.c", "my work");
    g_auto(TestResult) existing = test_cli("new-plugin", test_path("mine"), NULL);
    g_auto(TestResult) taken = test_cli("new-plugin", test_path("rod"), NULL);
    g_auto(TestResult) invalid = test_cli("new-plugin", test_path("it's"), NULL);
    g_autofree char *kept = test_read(mine);

    g_assert_cmpint(existing.status, ==, 1);
    g_assert_cmpstr(kept, ==, "my work");
    assert_contains(taken.err, "acme.rod");
    g_assert_cmpint(invalid.status, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check-plugin/each-check-can-fail", test_each_check_can_fail);
    g_test_add_func("/check-plugin/sound-and-junk", test_a_sound_module_passes_and_junk_does_not);
    g_test_add_func("/check-plugin/bundled", test_every_bundled_module_passes);
    g_test_add_func("/schema/bundled-levels", test_the_schema_accepts_every_bundled_level);
    g_test_add_func("/schema/mistakes", test_the_schema_refuses_mistakes);
    g_test_add_func("/new-plugin/refusals", test_new_plugin_refuses_to_do_harm);
    return g_test_run();
}
