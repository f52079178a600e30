#include "manual.h"

static void test_programs_find_their_own_files(void)
{
    const char *prefix = install();
    const char *modules = installed_run("dejeweled-cli plugins");

    assert_contains(modules, prefix);
    assert_contains(modules, "part rod");
    g_assert_null(strstr(modules, BUILD_ROOT));
    g_assert_null(strstr(installed_run("ldd '%s'/bin/*", prefix), BUILD_ROOT));
    g_assert_null(strstr(installed_run("ldd '%s/bin/dejeweled-cli'", prefix), "libgtk"));
    installed_run("dejeweled-cli convert '%s/share/dejeweled/examples/trebuchet.djlevel' -o t.png",
                  prefix);
}

static void test_each_header_compiles_alone(void)
{
    installed_run("flags=$(pkg-config --cflags dejeweled-1)\n"
                  "for header in '%s'/include/dejeweled-1/dejeweled/*.h; do\n"
                  "  echo \"#include <dejeweled/${header##*/}>\" >one\n"
                  "  cc -x c -std=c11 -Wpedantic " STRICT " -fsyntax-only $flags one\n"
                  "  c++ -x c++ -std=c++11 " STRICT " -fsyntax-only $flags one\n"
                  "done",
                  install());
}

static void test_new_plugins_work(void)
{
    install();
    installed_run("dejeweled-cli new-plugin acme.tie; dejeweled-cli new-plugin hopper --kind part\n"
                  "dejeweled-cli new-plugin acme.dots --kind format");
    assert_templates_work();
}

static void test_the_tutorial_compiles_and_holds(void)
{
    install();
    installed_run("dejeweled-cli new-plugin acme.shelf");
    assert_tutorial_works(test_source_path("docs/plugins.md"));
}

static void test_a_game_gets_the_same_hash(void)
{
    install();
    assert_play_pack_works(test_source_path("docs/examples/play-pack.c"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/install/own-files", test_programs_find_their_own_files);
    g_test_add_func("/install/headers-alone", test_each_header_compiles_alone);
    g_test_add_func("/install/new-plugins", test_new_plugins_work);
    g_test_add_func("/install/tutorial", test_the_tutorial_compiles_and_holds);
    g_test_add_func("/install/game", test_a_game_gets_the_same_hash);
    return g_test_run();
}
