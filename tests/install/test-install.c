#include <inttypes.h>

#include "installed.h"

#define STRICT "-Wall -Wextra -Wno-missing-field-initializers -Wno-unused-parameter -Werror"
#define TWO_PARTICLES "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='3 4'/>"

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

static void test_a_constraint_needs_no_glib(void)
{
    installed_run("printf '#include <dejeweled/%%s.h>\\n' plugin kernel | "
                  "cc -x c -fsyntax-only -I '%s/include/dejeweled-1' -",
                  install());
}

static void build_and_check(const char *name)
{
    assert_contains(installed_run("cd %s; CFLAGS='" STRICT
                                  "' meson setup build; meson compile -C build\n"
                                  "dejeweled-cli check-plugin build/%s.so",
                                  name, name),
                    ": ok");
}

/* Where the particle "b" is after half a second. */
static DjVec simulate_with(const char *name)
{
    g_autofree char *xml =
        g_strdup_printf("<level version='1'>" TWO_PARTICLES "<%s id='x' on='%s'/></level>", name,
                        g_str_has_suffix(name, "hopper") ? "b" : "a b");

    test_file("try.djlevel", xml);
    g_auto(GStrv) row = g_strsplit(installed_run("DEJEWELED_PLUGIN_PATH=%s/build dejeweled-cli "
                                                 "simulate try.djlevel --seconds 0.5 | tail -1",
                                                 name),
                                   ",", -1);
    return dj_vec(g_ascii_strtod(row[2], NULL), g_ascii_strtod(row[3], NULL));
}

static void test_new_plugins_work(void)
{
    install();
    installed_run("dejeweled-cli new-plugin acme.tie; dejeweled-cli new-plugin hopper --kind part\n"
                  "dejeweled-cli new-plugin acme.dots --kind format");
    build_and_check("acme.tie");
    build_and_check("hopper");
    build_and_check("acme.dots");

    assert_near(simulate_with("hopper").y, 4 + 4 * 0.5 - 9.81 * 0.125, 0.01);
    assert_near(dj_vec_length(simulate_with("acme.tie")), 5, 1e-3);
    g_assert_cmpstr(
        installed_run(
            "export DEJEWELED_PLUGIN_PATH=acme.dots/build\n"
            "dejeweled-cli convert try.djlevel -o out.dots --set scale=0.5; cat out.dots"),
        ==, "a 0 0\nb 1.5 2\n");
}

static void test_the_tutorial_compiles_and_holds(void)
{
    install();
    installed_run("dejeweled-cli new-plugin acme.shelf\n"
                  "sed -n '/^```c$/,/^```$/{/^```/!p}' '%s' >acme.shelf/acme.shelf.c",
                  test_source_path("docs/plugins.md"));
    build_and_check("acme.shelf");
    g_assert_cmpfloat(dj_vec_distance(simulate_with("acme.shelf"), dj_vec(3, 4)), <, 1e-3);
}

static void test_a_game_gets_the_same_hash(void)
{
    const char *level = test_source_path("data/packs/first-cuts/wrecking-ball.djlevel");
    g_autoptr(DjLevel) edited = dj_level_load(test_registry(), level, NULL);
    g_autoptr(DjWorld) world = dj_world_new_solved(edited, NULL);

    install();
    const char *printed =
        installed_run("dejeweled-cli convert '%s' -o one.djpack\n"
                      "cc " STRICT " '%s' $(pkg-config --cflags --libs dejeweled-1) -o play-pack\n"
                      "./play-pack one.djpack",
                      level, test_source_path("docs/examples/play-pack.c"));
    test_run(world, 10);
    g_autofree char *hash = g_strdup_printf("hash %016" PRIx64, dj_world_hash(world));
    assert_contains(printed, hash);
    assert_contains(printed, ": " DJ_EVENT_WON);
    assert_contains(printed, " is at ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/install/own-files", test_programs_find_their_own_files);
    g_test_add_func("/install/headers-alone", test_each_header_compiles_alone);
    g_test_add_func("/install/no-glib", test_a_constraint_needs_no_glib);
    g_test_add_func("/install/new-plugins", test_new_plugins_work);
    g_test_add_func("/install/tutorial", test_the_tutorial_compiles_and_holds);
    g_test_add_func("/install/game", test_a_game_gets_the_same_hash);
    return g_test_run();
}
