/* The library exports what its headers declare and no more, and its ABI number is honest. */
#include <dejeweled/format.h>
#include <dejeweled/kernel.h>

#include "support.h"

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
    /* Only a game's runtime has that one. */
    g_assert_cmpstr(MISSING(DECLARED("DJ_API", "engine/include"), EXPORTED(PUBLIC)), ==,
                    "dj_registry_new_bundled\n");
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

/* A module that was built for this ABI number holds these structs. Any change to one of them must
 * raise the number, so that the loader refuses the module and says why. The figures are those of
 * release 1's headers on a 64-bit machine. */
static void test_the_abi_number_covers_the_structs(void)
{
    g_assert_cmpint(DJ_ABI, ==, 1);
    g_assert_cmpuint(sizeof(DjActor), ==, 16);
    g_assert_cmpuint(sizeof(DjProperty), ==, 160);
    g_assert_cmpuint(sizeof(DjChoice), ==, 32);
    g_assert_cmpuint(sizeof(DjTool), ==, 104);
    g_assert_cmpuint(sizeof(DjAction), ==, 40);
    g_assert_cmpuint(sizeof(DjPartType), ==, 256);
    g_assert_cmpuint(sizeof(DjStamp), ==, 104);
    g_assert_cmpuint(sizeof(DjFormat), ==, 88);
    g_assert_cmpuint(sizeof(DjStyle), ==, 56);
    g_assert_cmpuint(sizeof(DjKernelBlock), ==, 960);
    g_assert_cmpuint(offsetof(DjProperty, needs), ==, 120);
    g_assert_cmpuint(offsetof(DjTool, host), ==, 64);
    g_assert_cmpuint(offsetof(DjPartType, progress), ==, 184);
    g_assert_cmpuint(offsetof(DjStamp, make), ==, 64);
    g_assert_cmpuint(offsetof(DjPlugin, text_domain), ==, 40);
    g_assert_cmpuint(offsetof(DjKernel, of_many), ==, 48);
    g_assert_cmpuint(offsetof(DjConstraintDef, strength), ==, 72);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/soname", test_soname);
    g_test_add_func("/library/exports", test_exports_match_the_headers);
    g_test_add_func("/library/modules", test_modules_use_and_export_no_more);
    g_test_add_func("/library/abi", test_the_abi_number_covers_the_structs);
    return g_test_run();
}
