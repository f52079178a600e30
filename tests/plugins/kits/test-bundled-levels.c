/* The examples, and the packs First Cuts and Public Works. */

#include "kit-support.h"

#include "proof/verify.h"

static GPtrArray *levels_in(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(test_source_path(folder), 0, NULL);

    for (const char *name; (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ".djlevel"))
            g_ptr_array_add(paths, g_build_filename(test_source_path(folder), name, NULL));
    g_assert_cmpuint(paths->len, >=, 5);
    return paths;
}

static void test_files_are_clean(const void *folder)
{
    g_autoptr(GPtrArray) paths = levels_in(folder);

    for (guint i = 0; i < paths->len; i++) {
        DjLevel *level = test_load_level(paths->pdata[i]);
        g_autofree char *stored = test_read(paths->pdata[i]);
        g_autofree char *written = test_level_xml(level);

        g_assert_cmpstr(written, ==, stored);
        assert_clean(level);
    }
}

static DjBox view_of(const DjLevel *level)
{
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);

    return dj_box(dj_part_vector(view, "from"), dj_part_vector(view, "to"));
}

static double furthest_travel(DjWorld *world)
{
    double furthest = 0;

    for (DjActor particle = dj_actor_first(dj_world_actor(world, DJ_SLOT_LEVEL), "particle");
         dj_actor_exists(particle); particle = dj_actor_next(particle, "particle"))
        furthest = MAX(
            furthest, dj_vec_distance(dj_actor_position(particle, 0), dj_actor_drawn(particle, 0)));
    return furthest;
}

static void test_examples_move_and_stay_near(void)
{
    g_autoptr(GPtrArray) paths = levels_in("data/examples");

    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(DjLevel) level = test_load_level(paths->pdata[i]);
        g_autoptr(DjWorld) world = test_world_of(level);

        g_test_message("%s", dj_level_name(level));
        test_run(world, 0.6);
        g_assert_cmpfloat(furthest_travel(world), >, 0.3);
        test_run(world, 15);
        g_assert_cmpfloat(furthest_travel(world), <, dj_vec_length(dj_box_size(view_of(level))));
    }
}

static void test_opening_level_spills_jewels_by_itself(void)
{
    g_autoptr(DjLevel) level =
        test_load_level(test_source_path("data/packs/first-cuts/wrecking-ball.djlevel"));
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 4);
    g_assert_cmpfloat(test_progress(world, "tub1").reached, >, 0);
}

static void test_first_cuts_is_proven(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = levels_in("data/packs/first-cuts");
    g_autoptr(DjPack) pack =
        test_load_pack(test_source_path("data/packs/first-cuts/first-cuts.djproject"));

    /* Under the sanitizers the nudged runs would take many minutes, and reach no new code. */
    bool nudges = !g_getenv("DEJEWELED_SANITIZED");
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, nudges, NULL, NULL, NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(verdicts->len, >=, 12);
    g_assert_cmpuint(verdicts->len, ==, paths->len);
    for (guint i = 0; i < verdicts->len; i++) {
        const DjVerdict *verdict = verdicts->pdata[i];

        g_test_message("%s", verdict->name);
        g_assert_true(verdict->has_goal);
        g_assert_cmpstr(verdict->errors->len > 0 ? verdict->errors->pdata[0] : NULL, ==, NULL);
        if (nudges)
            g_assert_cmpint(verdict->n_nudged_wins, >=, 80);
    }
}

static void test_public_works_is_proven(void)
{
    g_autoptr(DjPack) pack =
        test_load_pack(test_source_path("data/packs/public-works/public-works.djproject"));
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, false, NULL, NULL, NULL, NULL);

    g_assert_cmpuint(verdicts->len, ==, 12);
    for (guint i = 0; i < verdicts->len; i++) {
        const DjVerdict *verdict = verdicts->pdata[i];

        g_test_message("%s", verdict->name);
        g_assert_cmpstr(verdict->errors->len > 0 ? verdict->errors->pdata[0] : NULL, ==, NULL);
        g_assert_cmpint(verdict->win_frame, >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/examples/clean", "data/examples", test_files_are_clean);
    g_test_add_func("/examples/run", test_examples_move_and_stay_near);
    g_test_add_data_func("/first-cuts/clean", "data/packs/first-cuts", test_files_are_clean);
    g_test_add_func("/first-cuts/opening", test_opening_level_spills_jewels_by_itself);
    g_test_add_func("/first-cuts/proven", test_first_cuts_is_proven);
    g_test_add_data_func("/public-works/clean", "data/packs/public-works", test_files_are_clean);
    g_test_add_func("/public-works/proven", test_public_works_is_proven);
    return g_test_run();
}
