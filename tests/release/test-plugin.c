/* A module that was built against the headers of release 1 must always load and work. */
#include "support.h"

#define HANGING \
    "<particle id='top' at='0 0' fixed='true'/><particle id='bob' at='0 -1' mass='2'/>" \
    "<one.tie id='tie' on='top bob' stiffness='50'/>"
#define SHELF \
    "<particle id='a' at='-1 0' fixed='true'/><particle id='b' at='1 0' fixed='true'/>" \
    "<one.shelf id='shelf' on='a b'/><particle id='ball' at='0 1'/>"

static void assert_cli(TestResult result)
{
    g_assert_cmpstr(result.status == 0 ? "" : result.err, ==, "");
    g_assert_cmpint(result.status, ==, 0);
    test_result_clear(&result);
}

static void test_it_passes_the_audit(void)
{
    assert_cli(test_cli("check-plugin", MODULE, NULL));
}

static void test_tables(void)
{
    const DjPartType *tie = dj_registry_find_type(test_registry(), "one.tie");
    const DjStamp *plumb = dj_registry_find_stamp(test_registry(), "one.plumb");
    g_autoptr(DjPart) options = dj_part_new_options(plumb->properties, plumb->n_properties);
    g_autoptr(DjLevel) level = dj_level_new(test_registry());

    g_assert_cmpstr(tie->tools[1].presets, ==, "stiffness=10");
    g_assert_cmpint(tie->tools[1].gesture, ==, DJ_GESTURE_DRAG);
    g_assert_cmpstr(tie->properties[2].choices[1].name, ==, "dashed");
    g_assert_cmpint(tie->properties[0].flags, ==, DJ_LENGTH);
    plumb->make(level, options);
    g_assert_cmpint(dj_level_n_parts(level), ==, 3);
}

/* A spring comes to rest stretched by mg / k. */
static void test_constraint(void)
{
    g_autoptr(DjWorld) world = test_world(HANGING);

    test_run(world, 5);
    assert_near(test_position(world, "bob").y, -1 - 2 * 9.81 / 50, 0.005);
    assert_near(dj_actor_force(test_actor(world, "tie")), 2 * 9.81, 0.25);
}

static void test_collider_and_goal(void)
{
    g_autoptr(DjLevel) level = test_level(SHELF);
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);

    test_run(world, 0.5);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
    test_run(world, 1);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
    assert_near(test_position(world, "ball").y, 0.5 / 2 + 0.05, 0.005);
}

static void test_painting(void)
{
    const char *level = test_file("a.djlevel", "<level version='1'>" HANGING "</level>");

    assert_cli(test_cli("convert", level, "-o", test_path("a.svg"), NULL));
    g_autofree char *drawing = test_read(test_path("a.svg"));
    g_assert_true(g_regex_match_simple("rgb\\(100%, ?0%, ?100%\\)", drawing, 0, 0));
}

static void test_format(void)
{
    assert_cli(test_cli("convert", test_file("in.tally", "|||"), "-o", test_path("out.tally"),
                        "--set", "round=true", NULL));
    g_autofree char *written = test_read(test_path("out.tally"));
    g_assert_cmpstr(written, ==, "ooo");
}

int main(int argc, char **argv)
{
    g_autofree char *folder = g_path_get_dirname(MODULE);

    g_setenv("DEJEWELED_PLUGIN_PATH", folder, TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/release-1/plugin/audit", test_it_passes_the_audit);
    g_test_add_func("/release-1/plugin/tables", test_tables);
    g_test_add_func("/release-1/plugin/constraint", test_constraint);
    g_test_add_func("/release-1/plugin/collider-and-goal", test_collider_and_goal);
    g_test_add_func("/release-1/plugin/painting", test_painting);
    g_test_add_func("/release-1/plugin/format", test_format);
    return g_test_run();
}
