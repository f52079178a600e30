/* A plugin's mistakes are named, with the part and the callback: by check-plugin, and in use. */
#include "support.h"

#define LEVEL \
    "<level version='1'><particle id='a' at='0 0' fixed='true'/><particle id='b' at='2 0'/>" \
    "<acme.all id='mine' on='a b'/><key id='k'/>" \
    "<wire id='w' from-ref='k' to-ref='mine' input='power'/></level>"

static const char *module_path(void)
{
    return g_test_get_filename(G_TEST_BUILT, "cli/mistaken/mistaken.so", NULL);
}

/* Only a hang is given little time, since on a busy machine anything may take long. */
static void choose_mistake(const char *mistake)
{
    bool hangs = g_str_has_suffix(mistake, "hang") || g_str_has_suffix(mistake, "sleep");

    g_setenv("MISTAKE", mistake, TRUE);
    g_setenv("DEJEWELED_PLUGIN_PATIENCE",
             g_str_equal(mistake, "write hang") ? "0.01"
             : hangs                            ? "0.1"
                                                : "",
             TRUE);
}

/* That one check fails, in these words. */
static void assert_fails(const char *mistake, const char *check, const char *words)
{
    choose_mistake(mistake);

    g_auto(TestResult) result = test_cli("check-plugin", module_path(), NULL);
    g_autofree char *heading = g_strconcat(": ", check, ": FAILED: ", NULL);

    g_test_message("%s", mistake);
    assert_contains(result.out, heading);
    assert_contains(strstr(result.out, heading), words);
    g_assert_cmpint(result.status, ==, 1);
}

static void test_without_a_mistake_all_passes(void)
{
    choose_mistake("");

    g_auto(TestResult) result = test_cli("check-plugin", module_path(), NULL);
    g_assert_cmpstr(result.status == 0 ? "" : result.out, ==, "");
    assert_contains(result.out, "acme.all: calls in their phases: ok");
    assert_contains(result.out, "acme.bytes: import: ok");
    assert_contains(result.out, "WebAssembly against native: not checked: there is no NAME.wasm.o");
}

static void test_every_callback_is_called(void)
{
    g_auto(GStrv) callbacks = g_strsplit(
        "check transform cost schedule build input step follow start solve paint progress "
        "take_pose is_pending takes_action trace drive react distance as_drawn usual_gain kernel "
        "icon is_support make recognises read write",
        " ", -1);

    for (char **callback = callbacks; *callback; callback++) {
        g_autofree char *mistake = g_strconcat(*callback, " crash", NULL);
        g_autofree char *words = g_strdup_printf("it crashed (SIGSEGV) in “%s” of ", *callback);

        assert_fails(mistake, "no crash or hang", words);
    }
}

static void test_each_way_to_die(void)
{
    static const char *const cases[][2] = {
        {"step abort", "it crashed (SIGABRT) in “step” of the part “all1” (acme.all)"},
        {"step recurse", "it crashed (SIGSEGV) in “step”"},
        {"follow hang", "it hung in “follow” of the part “all1”"},
        {"build sleep", "it hung in “build”"},
        {"kernel hang", "it hung in “kernel” of the part “all1”"},
        {"write hang", "it hung in “write” of acme.bytes"},
        {"react exit", "it called exit() in “react”"},
        {"step vanish", "it ended the program"},
        {"load crash", "while it was loaded"},
        {"paint state", "in “paint” of the part “all1” (acme.all), on the level as drawn"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_fails(cases[i][0], "no crash or hang", cases[i][1]);
}

static void test_each_misuse(void)
{
    static const char *const cases[][3] = {
        {"drive misspell", "property names",
         "“drive” of the part “all1” (acme.all): <acme.all> has no property \"powr\""},
        {"take_pose set", "property names", "“take_pose” sets “powr”"},
        {"make set", "property names", "“make” sets “fixd”"},
        {"build emit", "calls in their phases",
         "it called dj_actor_emit(), which is only for: step"},
        {"paint emit", "calls in their phases", "“paint” of the part"},
        {"step reserve", "calls in their phases",
         "dj_actor_reserve_state(), which is only for: build"},
        {"paint write", "calls in their phases", "“paint” changed the world"},
        {"distance emit", "calls in their phases", "“distance” changed the world"},
        {"step particle", "indices in range", "a particle that the part is not on"},
        {"step constraint", "indices in range", "dj_actor_set_enabled() a constraint that"},
        {"step parameter", "indices in range", "dj_actor_set_parameter() a wrong index"},
        {"step force", "finite results", "dj_actor_apply_force() a number that is not finite"},
        {"build nan", "finite results", "dj_actor_add_constraint() a number"},
        {"paint nan", "finite results", "“paint” of the part"},
        {"cost nan", "finite results", "“cost” of the part"},
        {"distance nan", "finite results", "“distance” of the part"},
        {"read silent", "import", "without setting an error"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_fails(cases[i][0], cases[i][1], cases[i][2]);
}

static void use_module(void)
{
    g_autofree char *folder = g_path_get_dirname(module_path());

    g_setenv("DEJEWELED_PLUGIN_PATH", folder, TRUE);
}

static void test_a_run_names_the_culprit(void)
{
    static const char *const cases[][2] = {
        {"step crash", "mistaken.so: it crashed (SIGSEGV) in “step” of the part “mine” (acme.all)"},
        {"kernel crash", "in “kernel” of the part “mine”"},
        {"step exit", "mistaken.so: it called exit() in “step” of the part “mine”"},
        {"usual_gain crash", "mistaken.so: it crashed (SIGSEGV) in "},
        {"usual_gain hang", "mistaken.so: it hung in "},
        {"check hang", "it hung in “check” of the part “mine”"},
        {"step force", "at frame 5; the plugin “mistaken” gave dj_actor_apply_force() a number "
                       "that is not finite, in “step” of the part “mine”"},
        {"build nan", "in “build” of the part “mine”"},
        {"kernel nan", "in the kernel of the part “mine” (acme.all), of the plugin “mistaken”"},
    };

    use_module();
    for (int i = 0; i < DJ_COUNT(cases); i++) {
        choose_mistake(cases[i][0]);

        g_auto(TestResult) result =
            test_cli("simulate", test_file("a.djlevel", LEVEL), "--seconds", "1", NULL);
        assert_contains(result.err, cases[i][1]);
        g_assert_cmpint(result.status, ==, 1);
    }
}

static void test_a_crashed_export_writes_nothing(void)
{
    use_module();
    choose_mistake("paint crash");

    g_auto(TestResult) result =
        test_cli("convert", test_file("a.djlevel", LEVEL), "-o", test_path("a.svg"), NULL);
    assert_contains(result.err, "in “paint” of the part “mine”");
    g_assert_false(g_file_test(test_path("a.svg"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mistakes/none", test_without_a_mistake_all_passes);
    g_test_add_func("/mistakes/every-callback", test_every_callback_is_called);
    g_test_add_func("/mistakes/deaths", test_each_way_to_die);
    g_test_add_func("/mistakes/misuse", test_each_misuse);
    g_test_add_func("/mistakes/in-a-run", test_a_run_names_the_culprit);
    g_test_add_func("/mistakes/in-an-export", test_a_crashed_export_writes_nothing);
    return g_test_run();
}
