/* What release 1 wrote must always open whole. The files in 1/ are never edited. */
#include "level/level-private.h"
#include "level/pack-private.h"
#include "proof/verify.h"
#include "support.h"

#define GAME "tests/release/1/game/"
#define PACKS "tests/release/1/packs/"

/* Only what bears a stranger's prefix may be unknown. */
static void assert_understood(const DjPart *part)
{
    if (g_str_has_prefix(dj_part_type_name(part), "acme."))
        return;
    g_assert_nonnull(dj_part_type(part));
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const char *name = dj_part_nth_set(part, i)->name;
        if (!g_str_has_prefix(name, "acme."))
            g_assert_cmpstr(dj_part_declaration(part, name) ? name : "unknown", ==, name);
    }
}

/* Nothing is lost if saving gives back the file, and every part and attribute is known. */
static void assert_whole(const DjLevel *level, const char *path)
{
    g_autofree char *stored = test_read(path);
    g_autofree char *saved = test_level_xml(level);

    g_assert_cmpstr(saved, ==, stored);
    for (int slot = 0; slot < dj_level_n_slots(level); slot++)
        if (dj_level_get(level, slot))
            assert_understood(dj_level_get(level, slot));
}

static void test_levels(void)
{
    for (const char *const *name = DJ_ON("forms", "catch", "parts"); *name; name++) {
        g_autofree char *file = g_strconcat(GAME, *name, ".djlevel", NULL);
        g_autoptr(DjPack) pack = test_load_pack(test_source_path(file));

        assert_whole(dj_pack_level(pack, 0), test_source_path(file));
    }
}

static void assert_bundled_pack(const char *name, int n_levels, int n_goals)
{
    g_autofree char *project = g_strdup_printf(PACKS "%s/%s.djproject", name, name);
    g_autoptr(DjPack) pack = test_load_pack(test_source_path(project));
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, false, NULL, NULL, NULL, NULL);
    int n_won = 0;

    g_assert_cmpint(dj_pack_n_levels(pack), ==, n_levels);
    assert_understood(dj_pack_settings(pack));
    for (int i = 0; i < n_levels; i++) {
        const DjPart *entry = dj_pack_entry(pack, i);
        const DjVerdict *verdict = verdicts->pdata[i];
        g_autofree char *file = g_strconcat(PACKS, name, "/", dj_part_text(entry, "file"), NULL);

        assert_understood(entry);
        assert_whole(dj_pack_level(pack, i), test_source_path(file));
        g_assert_cmpstr(verdict->errors->len ? verdict->errors->pdata[0] : "", ==, "");
        n_won += verdict->win_frame >= 0;
    }
    g_assert_cmpint(n_won, ==, n_goals);
}

static void test_bundled_packs(void)
{
    assert_bundled_pack("first-cuts", 15, 15);
    assert_bundled_pack("picture-box", 4, 4);
    assert_bundled_pack("bright-ideas", 10, 9);
}

static void assert_is_the_game(const DjPack *pack)
{
    const DjPart *settings = dj_pack_settings(pack);
    const DjLevel *forms = dj_pack_level(pack, 0);
    g_autoptr(GBytes) note =
        dj_level_read_asset(forms, dj_part_text(test_part(forms, "winch"), "note-file"), NULL);
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, false, NULL, NULL, NULL, NULL);

    g_assert_cmpstr(dj_part_text(settings, "title"), ==, "Release 1");
    g_assert_cmpstr(dj_part_text(settings, "author"), ==, "Dejeweled");
    g_assert_true(dj_part_flag(settings, "demote"));
    g_assert_cmpint(dj_pack_n_levels(pack), ==, 3);
    g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, 0), "unlocks"), ==, "rod spring");
    g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, 1), "win-text"), ==, "Caught.");
    g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, 1), "loss-text"), ==, "Dropped.");
    g_assert_cmpfloat(dj_part_vector(test_part(forms, "日本"), "at").x, ==, -2.123456789012);
    g_assert_cmpmem(g_bytes_get_data(note, NULL), g_bytes_get_size(note), "An asset.\n", 10);
    g_assert_cmpint(dj_level_n_parts(dj_pack_level(pack, 2)), ==, 29);
    for (guint i = 0; i < verdicts->len; i++)
        g_assert_cmpuint(((DjVerdict *)verdicts->pdata[i])->errors->len, ==, 0);

    /* A pendulum of 2 m, let go from level, is 30° past the bottom after 1.008 s. */
    const DjVerdict *caught = verdicts->pdata[1];
    assert_near(caught->win_frame * DJ_FRAME_TIME, 1.008, 2 * DJ_FRAME_TIME);
    assert_near(caught->cost, 20, 1e-9);
}

static void test_project(void)
{
    g_autoptr(DjPack) project = test_load_pack(test_source_path(GAME "game.djproject"));

    assert_is_the_game(project);
}

static void test_pack(void)
{
    g_autoptr(DjPack) pack = test_load_pack(test_source_path("tests/release/1/game.djpack"));
    g_autofree char *unpacked = dj_pack_unpack(pack, test_path("game"), NULL);
    g_autoptr(DjPack) project = test_load_pack(unpacked);

    assert_is_the_game(pack);
    assert_is_the_game(project);
    g_assert_cmpfloat(dj_part_number(dj_pack_settings(pack), "physics"), ==, 1);
    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        g_assert_nonnull(dj_pack_file(pack, dj_part_text(dj_pack_entry(pack, i), "thumbnail")));
}

static double physics_of_export(const char *from, const char *option)
{
    g_auto(TestResult) result =
        test_cli("convert", from, "-o", test_path("out.djpack"), option, NULL);
    g_autoptr(DjPack) pack = test_load_pack(test_path("out.djpack"));

    g_assert_cmpint(result.status, ==, 0);
    return dj_part_number(dj_pack_settings(pack), "physics");
}

static void test_only_a_verified_pack_has_a_physics_version(void)
{
    const char *pack = test_source_path("tests/release/1/game.djpack");

    g_assert_cmpfloat(physics_of_export(pack, NULL), ==, DJ_PHYSICS_VERSION);
    g_assert_cmpfloat(physics_of_export(pack, "--unverified"), ==, 0);
}

static TestResult verify_under_other_physics(const char *solution)
{
    g_autofree char *stored = test_read(test_source_path(GAME "catch.djlevel"));
    g_autoptr(GString) level = g_string_new(stored);

    g_string_replace(level, "<rod id=\"swing\" on=\"hook ball\" strength=\"500\"/>", solution, 1);
    test_file("a.djlevel", level->str);
    return test_cli("verify",
                    test_file("a.djproject", "<project version='1' physics='900'>"
                                             "<level file='a.djlevel'/></project>"),
                    NULL);
}

static void test_other_physics(void)
{
    g_auto(TestResult) holds =
        verify_under_other_physics("<rod id='r' on='hook ball' strength='500'/>");
    g_auto(TestResult) fails = verify_under_other_physics("");
    g_autofree char *said = g_strconcat(fails.out, fails.err, NULL);

    g_assert_cmpint(holds.status, ==, 0);
    g_assert_cmpint(fails.status, ==, 1);
    assert_contains(said, "verified with physics version 900");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/release-1/levels", test_levels);
    g_test_add_func("/release-1/project", test_project);
    g_test_add_func("/release-1/pack", test_pack);
    g_test_add_func("/release-1/bundled-packs", test_bundled_packs);
    g_test_add_func("/physics-version/recorded", test_only_a_verified_pack_has_a_physics_version);
    g_test_add_func("/physics-version/other", test_other_physics);
    return g_test_run();
}
