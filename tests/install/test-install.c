#include "manual.h"
#include "modules/modules.h"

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

/* Writes to `file` the blocks in this language of one section of the walk-throughs. */
static void copy_from_walk_through(const char *heading, const char *language, const char *file)
{
    installed_run("sed -n '/^## %s$/,/^## /p' '%s' | sed -n '/^```%s$/,/^```$/{/^```/!p}' >%s",
                  heading, test_source_path("docs/walk-throughs.md"), language, file);
}

/* 40 N on 2 kg for a second, and then a second of free flight. */
static void test_the_rocket_flies(void)
{
    const double lift = 40 / 2.0 - 9.81;

    install();
    installed_run("dejeweled-cli new-plugin acme.rocket --kind part");
    copy_from_walk_through("A part with state and a force", "c", "acme.rocket/acme.rocket.c");
    const char *findings = build_and_check("acme.rocket");

    test_file("up.djlevel", "<level version='1'><particle id='p' at='0 0' mass='2'/>"
                            "<acme.rocket id='r' on='p' thrust='40'/></level>");
    assert_near(
        g_ascii_strtod(installed_run("DEJEWELED_PLUGIN_PATH=acme.rocket/build dejeweled-cli "
                                     "simulate up.djlevel --seconds 2 | tail -1 | cut -d, -f4"),
                       NULL),
        lift / 2 + lift - 9.81 / 2, 0.02);
    if (!dj_registry_find_format(test_registry(), "html"))
        return;

    /* A long has 64 bits here, and 32 in the browser. */
    assert_contains(findings, "WebAssembly against native: ok");
    assert_contains(installed_run("cd acme.rocket; sed -i s/int32_t/long/ acme.rocket.c\n"
                                  "meson compile -C build\n"
                                  "! dejeweled-cli check-plugin build/acme.rocket.so"),
                    "WebAssembly against native: FAILED: the bits differ from frame 0 on");
}

static void test_the_ground_goes_in_and_out(void)
{
    install();
    installed_run("dejeweled-cli new-plugin acme.ground --kind format");
    copy_from_walk_through("A format", "c", "acme.ground/acme.ground.c");
    assert_contains(build_and_check("acme.ground"), "import: ok");

    test_file("hills.ground", "0 0\n1.5 1\n\n3 -2\n");
    test_file("bad.ground", "0 0\n1\n");
    g_assert_cmpstr(
        installed_run("export DEJEWELED_PLUGIN_PATH=acme.ground/build\n"
                      "dejeweled-cli convert hills.ground -o h.djlevel --set friction=0.9\n"
                      "grep -c '<wall .*friction=\"0.9\"' h.djlevel\n"
                      "dejeweled-cli convert h.djlevel -o again.ground; cat again.ground"),
        ==, "2\n0 0\n1.5 1\n3 -2\n");
    assert_contains(installed_run("! DEJEWELED_PLUGIN_PATH=acme.ground/build dejeweled-cli convert "
                                  "bad.ground -o bad.djlevel 2>&1"),
                    "bad.ground:2: expected two numbers");
}

/* The ramp is √8.5 m long, at 10 a metre. */
static void test_the_terminal_game_is_won_and_lost(void)
{
    install();
    copy_from_walk_through("A game on the runtime", "c", "game.c");
    copy_from_walk_through("A game on the runtime", "xml", "ramp.djlevel");
    copy_from_walk_through("A game on the runtime", "sh", "commands");

    const char *won = installed_run("cc() { command cc " STRICT " \"$@\"; }; . ./commands");
    assert_contains(won, "Spent 29.1548 of 40\nLine from ");
    g_assert_true(g_str_has_suffix(won, "Won\n"));
    g_assert_true(g_str_has_suffix(installed_run("./game ramp.djgame </dev/null"), "Lost\n"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/install/own-files", test_programs_find_their_own_files);
    g_test_add_func("/install/headers-alone", test_each_header_compiles_alone);
    g_test_add_func("/install/new-plugins", test_new_plugins_work);
    g_test_add_func("/install/tutorial", test_the_tutorial_compiles_and_holds);
    g_test_add_func("/install/game", test_a_game_gets_the_same_hash);
    g_test_add_func("/walk-throughs/part", test_the_rocket_flies);
    g_test_add_func("/walk-throughs/format", test_the_ground_goes_in_and_out);
    g_test_add_func("/walk-throughs/game", test_the_terminal_game_is_won_and_lost);
    return g_test_run();
}
