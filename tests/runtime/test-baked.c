/* The .djgame: what it holds, what it leaves out, and what its reader refuses. */
#include <dejeweled/format.h>

#include "support.h"

#define FIRST_CUTS "tests/release/1/packs/first-cuts/first-cuts.djproject"
#define EVERY_KIND \
    "<level version='1' title='Ünï'><!-- a private remark -->" \
    "<physics gravity='0 -1.62' substeps='8'/><property name='lives' type='integer' value='3'/>" \
    "<rules anchors-ref='a'><allow name='rod' cost='2.5'/></rules>" \
    "<particle id='a' at='0.1 1e-300' fixed='true' tags='x y' acme.note='kept'/>" \
    "<particle id='β' at='1 0'><acme.data>some text</acme.data></particle>" \
    "<optic id='o' on='a β' acts-as='lens'/><cue-track id='t' color='#12345678'/>" \
    "<solution><particle id='secret' at='7 7'/><input frame='3' action='left' value='1'/>" \
    "</solution></level>"

static GBytes *bake(const char *source, bool with_solutions)
{
    const char *path = test_path("out.djgame");
    g_auto(TestResult) result =
        test_cli("convert", source, "-o", path, "--unverified", "--set",
                 with_solutions ? "solutions=true" : "solutions=false", NULL);

    g_assert_cmpstr(result.status ? result.err : "", ==, "");
    return dj_read_file(path, NULL);
}

static DjPack *read_baked(GBytes *bytes, DjFault *fault)
{
    return dj_pack_read_baked(test_registry(), g_bytes_get_data(bytes, NULL),
                              g_bytes_get_size(bytes), fault);
}

static char *find(GBytes *bytes, const void *wanted, size_t size)
{
    return memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), wanted, size);
}

static bool holds(GBytes *bytes, const char *text)
{
    return find(bytes, text, strlen(text)) != NULL;
}

static void assert_same_levels(const char *source)
{
    g_autoptr(GBytes) bytes = bake(source, true);
    g_autoptr(DjPack) baked = read_baked(bytes, NULL);
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), source, NULL);

    g_assert_cmpint(dj_pack_n_levels(baked), ==, dj_pack_n_levels(pack));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        const DjLevel *level = dj_pack_level(pack, i), *copy = dj_pack_level(baked, i);

        g_assert_cmpint(dj_level_n_slots(copy), ==, dj_level_n_slots(level));
        for (int slot = 0; slot < dj_level_n_slots(level); slot++)
            g_assert_true(dj_part_equal(dj_level_get(copy, slot), dj_level_get(level, slot)));
        dj_level_foreach(level, slot)
            g_assert_cmpint(dj_level_find(copy, dj_part_id(dj_level_get(level, slot))), ==, slot);
    }
}

static void test_levels_come_back_whole(void)
{
    assert_same_levels(test_file("a.djlevel", EVERY_KIND));
    assert_same_levels(test_source_path(FIRST_CUTS));
}

static void test_the_same_input_gives_the_same_bytes(void)
{
    const char *source = test_source_path("data/packs/bright-ideas/bright-ideas.djproject");
    g_autoptr(GBytes) first = bake(source, false);
    g_autoptr(GBytes) second = bake(source, false);

    g_assert_true(g_bytes_equal(first, second));
}

static void test_solutions_remarks_and_folders_stay_behind(void)
{
    const char *source = test_file("a.djlevel", EVERY_KIND);
    g_autofree char *folder = g_path_get_dirname(source);
    g_autoptr(GBytes) with = bake(source, true);
    g_auto(TestResult) result =
        test_cli("convert", source, "-o", test_path("plain.djgame"), "--unverified", NULL);
    g_autoptr(GBytes) plain = dj_read_file(test_path("plain.djgame"), NULL);

    g_assert_true(holds(with, "secret"));
    g_assert_false(holds(plain, "secret"));
    g_assert_false(holds(with, "private remark"));
    g_assert_false(holds(with, folder));
}

/* A .djpack's identities are release 1's keys, where the project has written none down. */
static void test_identities_are_those_of_the_pack(void)
{
    test_file("Zoë.djlevel", EVERY_KIND);
    test_file("b.djlevel", EVERY_KIND);

    g_autoptr(GBytes) bytes =
        bake(test_file("p.djproject", "<project version='1' title='T' author='A'>"
                                      "<level file='Zoë.djlevel'/><level id='own' "
                                      "file='b.djlevel'/></project>"),
             false);
    g_autoptr(DjPack) pack = read_baked(bytes, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, "T\nA", -1);

    digest[16] = '\0';
    g_assert_cmpstr(dj_part_text(dj_pack_settings(pack), "id"), ==, digest);
    g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, 0), "id"), ==, "levels/Zoe.djlevel");
    g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, 1), "id"), ==, "own");
}

/* A level outlives its pack, and a part its level. */
static void test_pictures_bring_their_size(void)
{
    const char *source = test_source_path("data/packs/picture-box/first-flight.djlevel");
    g_autoptr(GBytes) bytes = bake(source, false);
    g_autoptr(DjLevel) original = dj_level_load(test_registry(), source, NULL);
    DjPack *pack = read_baked(bytes, NULL);
    DjLevel *level = dj_level_copy(dj_pack_level(pack, 0));
    g_autoptr(DjPart) puzzle = dj_part_ref(test_part(level, "puzzle"));
    const char *asset = dj_part_text(puzzle, "picture-file");
    DjVec size, expected;
    size_t n_bytes;

    dj_pack_free(pack);
    g_assert_true(dj_level_picture_size(original, "balloons.jpg", &expected, NULL));
    g_assert_true(dj_level_measure_picture(level, asset, &size, NULL));
    g_assert_true(size.x == expected.x && size.y == expected.y);
    g_assert_cmpmem(dj_level_baked_asset(level, asset, &n_bytes), 2, "\xff\xd8", 2);
    g_assert_false(dj_level_measure_picture(level, "other.jpg", &size, NULL));
    dj_level_free(level);
    g_assert_cmpstr(asset, ==, "1.jpg");
}

static void test_a_game_that_is_cut_short_is_refused(void)
{
    g_autoptr(GBytes) bytes = bake(test_file("a.djlevel", EVERY_KIND), true);

    for (size_t size = 0; size < g_bytes_get_size(bytes); size++) {
        g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(bytes, NULL), size);
        DjFault fault;

        g_assert_null(read_baked(start, &fault));
        assert_contains(fault.message, size < 9 ? "not a .djgame" : "damaged or cut short");
    }
}

static DjFault refusal_after(const void *before, const void *after, size_t size)
{
    g_autoptr(GBytes) bytes = bake(test_file("a.djlevel", EVERY_KIND), true);
    g_autoptr(GBytes) changed = g_bytes_new(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    DjFault fault;

    memcpy(find(changed, before, size), after, size);
    g_assert_null(read_baked(changed, &fault));
    return fault;
}

static void test_refusals_name_their_cause(void)
{
    DjFault version = refusal_after("\r\n\x01", "\r\n\x09", 3);
    DjFault type = refusal_after("cue-track", "acme.gear", 9);
    DjFault range = refusal_after(&(double){8}, &(double){1e9}, sizeof(double));
    DjFault finite = refusal_after(&(double){-1.62}, &(double){NAN}, sizeof(double));
    DjFault choice = refusal_after("lens", "lent", 4);
    DjFault encoding = refusal_after("Ünï", "\xff\xffnï", 4);

    g_assert_cmpint(version.code, ==, DJ_ERROR_UNSUPPORTED);
    assert_contains(version.message, "version 9");
    g_assert_cmpint(type.code, ==, DJ_ERROR_UNSUPPORTED);
    assert_contains(type.message, "“acme.gear”");
    assert_contains(range.message, "“substeps”");
    assert_contains(finite.message, "“gravity”");
    assert_contains(choice.message, "“acts-as”");
    assert_contains(encoding.message, "damaged");
}

static void test_a_missing_plugin_stops_the_export(void)
{
    g_auto(TestResult) result = test_cli(
        "convert", test_file("a.djlevel", "<level version='1'><acme.winch id='w'/></level>"), "-o",
        test_path("a.djgame"), NULL);

    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "“acme.winch”");
    g_assert_false(g_file_test(test_path("a.djgame"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/baked/whole", test_levels_come_back_whole);
    g_test_add_func("/baked/repeatable", test_the_same_input_gives_the_same_bytes);
    g_test_add_func("/baked/left-out", test_solutions_remarks_and_folders_stay_behind);
    g_test_add_func("/baked/identities", test_identities_are_those_of_the_pack);
    g_test_add_func("/baked/pictures", test_pictures_bring_their_size);
    g_test_add_func("/baked/cut-short", test_a_game_that_is_cut_short_is_refused);
    g_test_add_func("/baked/refusals", test_refusals_name_their_cause);
    g_test_add_func("/baked/missing-plugin", test_a_missing_plugin_stops_the_export);
    return g_test_run();
}
