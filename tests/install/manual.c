#include "manual.h"

#include <inttypes.h>

#define TWO_PARTICLES "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='3 4'/>"

const char *build_and_check(const char *name)
{
    const char *findings =
        installed_run("cd %s; CFLAGS='" STRICT "' meson setup build; meson compile -C build\n"
                      "dejeweled-cli check-plugin build/%s.so",
                      name, name);

    assert_contains(findings, ": ok");
    return findings;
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

void assert_templates_work(void)
{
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

void assert_tutorial_works(const char *page)
{
    installed_run("sed -n '/^```c$/,/^```$/{/^```/!p}' '%s' >acme.shelf/acme.shelf.c", page);
    build_and_check("acme.shelf");
    g_assert_cmpfloat(dj_vec_distance(simulate_with("acme.shelf"), dj_vec(3, 4)), <, 1e-3);
}

void assert_play_pack_works(const char *source)
{
    const char *level = test_source_path("tests/release/1/packs/first-cuts/wrecking-ball.djlevel");
    g_autoptr(DjLevel) edited = dj_level_load(test_registry(), level, NULL);
    g_autoptr(DjWorld) world = dj_world_new_solved(edited, NULL);

    const char *printed =
        installed_run("dejeweled-cli convert '%s' -o one.djpack\n"
                      "cc " STRICT " '%s' $(pkg-config --cflags --libs dejeweled-1) -o play-pack\n"
                      "./play-pack one.djpack",
                      level, source);
    test_run(world, 10);
    g_autofree char *hash = g_strdup_printf("hash %016" PRIx64, dj_world_hash(world));
    assert_contains(printed, hash);
    assert_contains(printed, ": " DJ_EVENT_WON);
    assert_contains(printed, " is at ");
}
