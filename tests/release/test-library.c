/* The library exports what its headers declare and no more, and all that release 1 did. */
#include "support.h"

#define FROZEN "tests/release/1/include"
#define DECLARED(mark, folder) \
    "grep -rhzoP --include='*.h' '(?m)^" mark "[^;(]*?\\b\\Kdj_\\w+(?=\\()' " folder \
    " | tr '\\0' '\\n' | sort -u"
/* Those that start with two underscores are the toolchain's, as in a sanitized build. */
#define SYMBOLS(which, files) \
    "nm -D --" which "-only --format=just-symbols " files " | sed '/^__/d'"
#define EXPORTED(version) SYMBOLS("defined", "\"$0\"") " | sed -n 's/@@" version "$//p' | sort -u"
#define PUBLIC "DEJEWELED_1[.0-9]*"
#define PRIVATE "DEJEWELED_PRIVATE_" DJ_VERSION

/* Runs at the top of the tree, with the library as $0 and the bundled modules as $@. The test owns
 * what it printed. */
static const char *shell(const char *script)
{
    g_autofree char *whole = g_strconcat(
        "mapfile -t all < <(find \"$1\" -name '*.so'); set -- \"${all[@]}\"; ", script, NULL);
    g_auto(TestResult) result = test_spawn("env", "-C", test_source_path("."), "bash", "-eo",
                                           "pipefail", "-c", whole, LIBRARY, MODULES, NULL);

    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpint(result.status, ==, 0);
    g_test_queue_free(result.out);
    return g_steal_pointer(&result.out);
}

/* The lines of the first that the second lacks. */
#define MISSING(first, second) shell("comm -23 <(" first ") <(" second ")")

static void test_soname(void)
{
    g_assert_cmpstr(shell("objdump -p \"$0\" | awk '/SONAME/ { print $2 }'"), ==,
                    "libdejeweled-1.so.1\n");
}

static void test_exports_match_the_headers(void)
{
    assert_contains(shell(EXPORTED(PUBLIC)), "dj_level_load\n");
    assert_contains(shell(EXPORTED(PRIVATE)), "dj_verify\n");
    g_assert_cmpstr(MISSING(DECLARED("DJ_API", "engine/include"), EXPORTED(PUBLIC)), ==, "");
    g_assert_cmpstr(MISSING(EXPORTED(PUBLIC), DECLARED("DJ_API", "engine/include")), ==, "");
    g_assert_cmpstr(MISSING(EXPORTED(PRIVATE), DECLARED("DJ_PRIVATE", "engine")), ==, "");
}

static void test_modules_use_and_export_no_more(void)
{
    const char *used = shell(SYMBOLS("undefined", "\"$@\"") " | sort -u");

    assert_contains(used, "dj_actor_add_constraint@DEJEWELED_1\n");
    g_assert_null(strstr(used, "DEJEWELED_PRIVATE"));
    g_assert_cmpstr(shell("for module; do " SYMBOLS("defined", "\"$module\"") "; done | sort -u"),
                    ==, "dj_plugin\n");
}

/* A compiler refuses to declare a function again with other types. */
static void test_release_1_is_all_there(void)
{
    assert_contains(shell(DECLARED("DJ_API", FROZEN)), "dj_level_load\n");
    g_assert_cmpstr(MISSING(DECLARED("DJ_API", FROZEN), EXPORTED("DEJEWELED_1")), ==, "");
    shell("{ (cd " FROZEN "; printf '#include <%s>\\n' dejeweled/*.h);"
          "  grep -rhzoP '(?m)^DJ_API[^;]*;' " FROZEN " | tr '\\0' '\\n'; } |"
          "cc -fsyntax-only -Werror -xc - -Iengine/include $(pkg-config --cflags gio-2.0 cairo)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/soname", test_soname);
    g_test_add_func("/library/exports", test_exports_match_the_headers);
    g_test_add_func("/library/modules", test_modules_use_and_export_no_more);
    g_test_add_func("/release-1/functions", test_release_1_is_all_there);
    return g_test_run();
}
