/* The installed runtime, as a game's programmer meets it. */
#include "installed.h"

#define LIBRARY "$(pkg-config --variable=libdir dejeweled-runtime-1)/libdejeweled-runtime-1"

static void test_it_needs_only_the_c_library(void)
{
    install();
    g_assert_cmpstr(installed_run("objdump -p " LIBRARY
                                  ".so | awk '/NEEDED|SONAME/ { print $2 }' | "
                                  "sort"),
                    ==, "libc.so.6\nlibdejeweled-runtime-1.so.1\nlibm.so.6\n");
    g_assert_cmpstr(installed_run("pkg-config --print-requires --print-requires-private "
                                  "dejeweled-runtime-1"),
                    ==, "");
}

static void test_each_header_compiles_alone(void)
{
    install();
    const char *tried = installed_run(
        "flags=\"$(pkg-config --cflags dejeweled-runtime-1) -fsyntax-only " STRICT "\"\n"
        "for header in " RUNTIME_HEADERS "; do\n"
        "  echo \"#include <dejeweled/$header>\" | tee one\n"
        "  cc -x c -std=c11 -Wpedantic $flags one\n"
        "  c++ -x c++ -std=c++11 $flags one\n"
        "done");

    assert_contains(tried, "dejeweled/runtime/world.h");
}

/* The compiler lists what the headers declare, so this does not depend on list-symbols.sh. */
static void test_it_exports_its_headers_and_no_more(void)
{
    install();
    const char *declared =
        installed_run("printf '#include <dejeweled/%%s>\\n' " RUNTIME_HEADERS " >all.c\n"
                      "gcc -c all.c $(pkg-config --cflags dejeweled-runtime-1) -aux-info declared\n"
                      "grep -oP ' extern [^(]*\\b\\Kdj_\\w+' declared | sort -u");

    assert_contains(declared, "dj_game_open\n");
    g_assert_cmpstr(installed_run("nm -D --defined-only " LIBRARY ".so | "
                                  "awk '$2 != \"A\" { sub(/@.*/, \"\", $3); print $3 }' | sort"),
                    ==, declared);
    g_assert_cmpstr(
        installed_run("nm -g --defined-only " LIBRARY ".a | awk 'NF == 3 && $3 !~ /^dj_/'"), ==,
        "");
}

static void test_a_static_game_with_its_own_types(void)
{
    const char *level = test_source_path("tests/consumers/own-types.djlevel");

    install();
    installed_run(
        "dejeweled-cli new-plugin acme.tie; dejeweled-cli new-plugin acme.hopper --kind part\n"
        "for name in acme.*; do (cd $name; meson setup build; meson compile -C build); done\n"
        "'%s' cc replay",
        test_source_path("tests/consumers/link-replay.sh"));
    const char *desktop =
        installed_run("export DEJEWELED_PLUGIN_PATH=acme.tie/build:acme.hopper/build\n"
                      "dejeweled-cli convert '%s' -o own.djgame\n"
                      "printf '1 5 '; dejeweled-cli simulate '%s' --seconds 5 --hash",
                      level, level);

    g_assert_null(strstr(installed_run("objdump -p replay"), "NEEDED"));
    g_assert_cmpstr(installed_run("rm -r root; ./replay hashes own.djgame"), ==, desktop);
}

static void test_size(void)
{
    if (!IS_SIZE_LIMITED) {
        g_test_skip("The limit is for the default optimisation, with GCC on x86-64");
        return;
    }
    install();
    installed_run("'%s' " LIBRARY ".so", test_source_path("tests/bench/runtime-size.sh"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/libraries", test_it_needs_only_the_c_library);
    g_test_add_func("/runtime/headers-alone", test_each_header_compiles_alone);
    g_test_add_func("/runtime/exports", test_it_exports_its_headers_and_no_more);
    g_test_add_func("/runtime/static-with-own-types", test_a_static_game_with_its_own_types);
    g_test_add_func("/runtime/size", test_size);
    return g_test_run();
}
