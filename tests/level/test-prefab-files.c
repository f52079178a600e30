/* Prefabs as files: on the command line, in exports, and when they are missing or misused. */
#include <dejeweled/pack.h>

#include "support.h"

#define BALL(mass) "<particle id='ball' at='0 0' mass='" mass "'/>"
#define LEVEL(parts) "<level version='1'>" parts "</level>"
/* One instance of a prefab whose ball weighed 2 kg. */
#define INSTANCE(source) \
    "<prefab name='toy' source-file='" source \
    "'>" BALL("2") "</prefab>" \
                   "<particle id='p' at='3 4' mass='2' prefab-part='toy/1/ball'/>"

static double mass_in(const char *path)
{
    g_autoptr(DjLevel) level = test_load_level(path);

    return dj_part_number(test_part(level, "p"), "mass");
}

static void assert_refused(const char *level, const char *cause)
{
    g_auto(TestResult) check = test_cli("check", level, NULL);
    g_auto(TestResult) verify = test_cli("verify", level, NULL);
    g_auto(TestResult) simulate = test_cli("simulate", level, "--seconds", "1", NULL);
    g_auto(TestResult) export = test_cli("convert", level, "-o", test_path("out.djpack"), NULL);

    for (const TestResult *const *each =
             (const TestResult *[]){&check, &verify, &simulate, &export, NULL};
         *each; each++) {
        g_autofree char *said = g_strconcat((*each)->out, (*each)->err, NULL);
        g_assert_cmpint((*each)->status, ==, 1);
        assert_contains(said, cause);
    }
}

static void assert_kept(const char *level)
{
    g_auto(TestResult) save = test_cli("convert", level, "-o", level, NULL);
    g_autofree char *saved = test_read(level);

    g_assert_cmpint(save.status, ==, 0);
    assert_contains(save.err, "cannot be followed");
    assert_contains(saved, "prefab-part=\"toy/1/ball\"");
    assert_contains(saved, "<particle id=\"ball\" at=\"0 0\" mass=\"2\"/>");
    g_assert_cmpfloat(mass_in(level), ==, 2);
}

static void test_follows_on_loading(void)
{
    const char *level = test_file("levels/one.djlevel", LEVEL(INSTANCE("../prefabs/toy.djlevel")));

    test_file("prefabs/toy.djlevel", LEVEL(BALL("5")));
    g_assert_cmpfloat(mass_in(level), ==, 5);

    g_auto(TestResult) check = test_cli("check", level, NULL);
    g_assert_cmpint(check.status, ==, 0);
    g_assert_null(strstr(check.out, "warning"));

    g_auto(TestResult) schema = test_cli("schema", NULL);
    g_auto(TestResult) valid = test_spawn("xmllint", "--noout", "--relaxng",
                                          test_file("level.rng", schema.out), level, NULL);
    g_assert_cmpint(valid.status, ==, 0);
}

static void test_exports_are_flat(void)
{
    const char *project =
        test_file("game.djproject", "<project version='1'>"
                                    "<level file='levels/one.djlevel'/></project>");

    test_file("levels/one.djlevel", LEVEL(INSTANCE("../prefabs/toy.djlevel")));
    test_file("prefabs/toy.djlevel", LEVEL(BALL("5")));
    for (const char *const *name = DJ_ON("out.djpack", "out.djgame"); *name; name++) {
        g_auto(TestResult) export = test_cli("convert", project, "-o", test_path(*name), NULL);
        g_assert_cmpint(export.status, ==, 0);

        g_autoptr(DjPack) pack = dj_pack_load(test_registry(), test_path(*name), NULL);
        g_autofree char *xml = test_level_xml(dj_pack_level(pack, 0));
        assert_contains(xml, "<particle id=\"p\" at=\"3 4\" mass=\"5\"/>");
        g_assert_null(strstr(xml, "prefab"));
    }

    g_auto(TestResult) alone =
        test_cli("convert", test_path("levels/one.djlevel"), "-o", test_path("out.json"), NULL);
    g_assert_cmpint(alone.status, ==, 0);
    g_autofree char *json = test_read(test_path("out.json"));
    g_assert_null(strstr(json, "prefab"));
}

static void test_never_replaced_by_its_user(void)
{
    const char *level = test_file("one.djlevel", LEVEL(INSTANCE("prefabs/toy.djlevel")));
    const char *prefab = test_file("prefabs/toy.djlevel", LEVEL(BALL("5")));
    g_auto(TestResult) save = test_cli("convert", level, "-o", prefab, NULL);
    g_autofree char *kept = test_read(prefab);

    g_assert_cmpint(save.status, !=, 0);
    g_assert_cmpstr(kept, ==, LEVEL(BALL("5")));
}

static void test_missing_or_spoiled(void)
{
    const char *level = test_file("one.djlevel", LEVEL(INSTANCE("prefabs/toy.djlevel")));

    assert_refused(level, "the prefab “toy” cannot be followed");
    assert_kept(level);
    test_file("prefabs/toy.djlevel", "<level version='1'><particle");
    assert_refused(level, "toy.djlevel:1");
    test_file("prefabs/toy.djlevel", LEVEL(""));
    assert_refused(level, "has no parts");
    assert_kept(level);
    assert_refused(
        test_file("two.djlevel", LEVEL("<particle id='p' at='0 0' prefab-part='toy/1/a'/>")),
        "no <prefab> of that name");
}

static void test_circular(void)
{
    const char *level = test_file("one.djlevel", LEVEL(INSTANCE("prefabs/toy.djlevel")));

    test_file("prefabs/toy.djlevel", LEVEL(BALL("5") INSTANCE("other.djlevel")));
    test_file("prefabs/other.djlevel", LEVEL(BALL("6") INSTANCE("toy.djlevel")));
    assert_refused(level, "toy.djlevel: this prefab contains itself");
    assert_kept(level);
    assert_refused(test_file("prefabs/self.djlevel", LEVEL(INSTANCE("self.djlevel"))),
                   "contains itself");
}

static void test_private_level_is_out_of_reach(void)
{
    test_file("mine/prefabs/secret.djlevel", LEVEL(BALL("5")));
    test_file("mine/prefabs/toy.djlevel", LEVEL(BALL("5")));

    const char *climbing =
        test_file("gift/one.djlevel", LEVEL(INSTANCE("../mine/prefabs/secret.djlevel")));
    const char *linked = test_file("gift/two.djlevel", LEVEL(INSTANCE("prefabs/toy.djlevel")));
    const char *above = test_file("three.djlevel", LEVEL(INSTANCE("mine/prefabs/secret.djlevel")));

    g_assert_cmpint(symlink(test_path("mine/prefabs"), test_path("gift/prefabs")), ==, 0);
    for (const char *const *level = DJ_ON(climbing, linked, above); *level; level++) {
        assert_refused(*level, "it is not in a folder called “prefabs”");
        assert_kept(*level);
    }
}

/* Each file holds the one before it a hundred times. */
static void test_too_many_parts(void)
{
    const char *path = test_file("prefabs/0.djlevel", LEVEL(BALL("2")));

    for (int depth = 1; depth <= 5; depth++) {
        g_autoptr(GString) xml = g_string_new("<level version='1'>");
        g_autofree char *name = g_strdup_printf("prefabs/%d.djlevel", depth);

        g_string_append_printf(xml, "<prefab name='toy' source-file='%d.djlevel'>%s</prefab>",
                               depth - 1, BALL("2"));
        for (int i = 0; i < (depth < 3 ? 100 : 300); i++)
            g_string_append_printf(xml, "<particle id='p%d' at='%d 0' prefab-part='toy/%d/ball'/>",
                                   i, i, i);
        path = test_file(name, g_string_append(xml, "</level>")->str);
    }

    g_auto(TestResult) result = test_cli("simulate", path, "--seconds", "1", NULL);
    assert_contains(result.err, "its instances would have more than 1000000 parts");
}

static void test_converted_elsewhere(void)
{
    const char *level = test_file("here/one.djlevel", LEVEL(INSTANCE("prefabs/toy.djlevel")));
    const char *copy = test_path("copy.djlevel");

    test_file("here/prefabs/toy.djlevel", LEVEL(BALL("5")));
    g_auto(TestResult) convert = test_cli("convert", level, "-o", copy, NULL);
    g_auto(TestResult) simulate = test_cli("simulate", copy, "--seconds", "1", NULL);

    assert_contains(convert.err, "unlinked");
    g_assert_cmpint(simulate.status, ==, 0);
    g_assert_cmpfloat(mass_in(copy), ==, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prefab-files/follows-on-loading", test_follows_on_loading);
    g_test_add_func("/prefab-files/exports-are-flat", test_exports_are_flat);
    g_test_add_func("/prefab-files/never-replaced", test_never_replaced_by_its_user);
    g_test_add_func("/prefab-files/missing-or-spoiled", test_missing_or_spoiled);
    g_test_add_func("/prefab-files/circular", test_circular);
    g_test_add_func("/prefab-files/out-of-reach", test_private_level_is_out_of_reach);
    g_test_add_func("/prefab-files/too-many-parts", test_too_many_parts);
    g_test_add_func("/prefab-files/converted-elsewhere", test_converted_elsewhere);
    return g_test_run();
}
