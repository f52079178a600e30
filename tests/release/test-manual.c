/* The code that release 1's manual showed compiles and runs unchanged against today's copy. */
#include "manual.h"

#define MANUAL "tests/release/1/manual/"

/* As release 1's new-plugin did it. */
static void new_plugin(const char *name, const char *kind, const char *label, const char *extension)
{
    installed_run("mkdir %s; cd %s\n"
                  "fill() { sed 's/@NAME@/%s/g; s/@LABEL@/%s/g; s/@EXTENSION@/%s/g' '%s'/$1; }\n"
                  "fill %s.c >%s.c; fill meson.build.in >meson.build",
                  name, name, name, label, extension, test_source_path(MANUAL "templates"), kind,
                  name);
}

static void test_templates(void)
{
    install();
    new_plugin("acme.tie", "constraint", "Tie", "tie");
    new_plugin("hopper", "part", "Hopper", "hopper");
    new_plugin("acme.dots", "format", "Dots", "dots");
    assert_templates_work();
}

static void test_tutorial(void)
{
    install();
    new_plugin("acme.shelf", "constraint", "Shelf", "shelf");
    assert_tutorial_works(test_source_path(MANUAL "plugins.md"));
}

static void test_play_pack(void)
{
    install();
    assert_play_pack_works(test_source_path(MANUAL "play-pack.c"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/release-1/templates", test_templates);
    g_test_add_func("/release-1/tutorial", test_tutorial);
    g_test_add_func("/release-1/play-pack", test_play_pack);
    return g_test_run();
}
