/* The pieces of a split part act as the whole did, or the split is refused. */
#include "helpers.h"

#define HANGING "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='0 -2' mass='%g'/>"

static int split(DjLevel *level, double fraction, GError **error)
{
    int joint = dj_edit_split(level, dj_level_find(level, "r"), fraction, error);

    assert_whole(level);
    return joint;
}

/* The greatest distance between the two runs' particles `b`, over three seconds. */
static double parting(DjWorld *whole, DjWorld *pieces)
{
    double greatest = 0;

    for (int i = 0; i < 30; i++) {
        test_run(whole, 0.1);
        test_run(pieces, 0.1);
        greatest =
            fmax(greatest, dj_vec_distance(test_position(whole, "b"), test_position(pieces, "b")));
    }
    return greatest;
}

/* A piece that kept the whole stiffness would double the sag. The joint adds its own weight. */
static void test_weight_bobs_alike(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 24; i++) {
        double mass = pow(10, g_rand_double_range(random, -1, 2));
        double sag = g_rand_double_range(random, 0.1, 0.6), stiffness = mass * 9.81 / sag;
        double damping = g_rand_double_range(random, 0.1, 0.5) * 2 * sqrt(stiffness * mass);
        g_autoptr(DjLevel) level =
            test_level(HANGING "<rod id='r' on='a b' stiffness='%g' damping='%g' %s/>", mass,
                       stiffness, damping, i % 3 ? "" : "length='1.95'");
        g_autoptr(DjWorld) whole = dj_world_new(level, NULL);

        int joint = split(level, g_rand_double_range(random, 0.1, 0.9), NULL);
        double added = dj_part_number(dj_level_get(level, joint), "mass") / mass;
        g_autoptr(DjWorld) pieces = dj_world_new(level, NULL);
        g_assert_cmpfloat(added, <, 0.1);
        g_assert_cmpfloat(parting(whole, pieces), <, (0.03 + added) * sag);
    }
}

static void test_rope_obeys_hooke(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<physics drag='6'/>" HANGING "<rope id='r' on='a b' stiffness='100' length='2.5'/>", 4.0);

    split(level, 0.3, NULL);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    test_run(world, 6);
    assert_near(test_position(world, "b").y, -2.5 - 4 * 9.81 / 100, 0.004);
}

static void test_pendulum_swings_alike(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0' fixed='true'/>"
                   "<particle id='b' at='0 -2' velocity='3 0' mass='20'/><rod id='r' on='a b'/>");
    g_autoptr(DjWorld) whole = dj_world_new(level, NULL);

    for (int i = 0; i < 3; i++)
        split(level, 0.5, NULL);
    g_autoptr(DjWorld) pieces = dj_world_new(level, NULL);
    g_assert_cmpfloat(parting(whole, pieces), <, 0.03);
}

static void test_values(void)
{
    g_autoptr(DjLevel) level = test_level(
        HANGING "<rod id='r' on='a b' length='6' stiffness='30' damping='3' strength='90' "
                "group='arm' tags='t'/>",
        1.0);
    int joint = split(level, 0.25, NULL);
    const DjPart *first = test_part(level, "r"), *second = dj_level_get(level, joint + 1);
    const char *id = dj_part_id(dj_level_get(level, joint));

    assert_at(level, id, 0, -0.5);
    g_assert_false(dj_part_flag(dj_level_get(level, joint), "fixed"));
    g_assert_false(dj_part_flag(dj_level_get(level, joint), "solid"));
    g_assert_cmpstr(dj_part_text(dj_level_get(level, joint), "group"), ==, "arm");
    g_assert_cmpstr(dj_part_on(first, 1), ==, id);
    g_assert_cmpstr(dj_part_on(second, 0), ==, id);
    g_assert_cmpstr(dj_part_on(second, 1), ==, "b");
    g_assert_cmpfloat(dj_part_number(first, "length"), ==, 1.5);
    g_assert_cmpfloat(dj_part_number(second, "length"), ==, 4.5);
    g_assert_cmpfloat(dj_part_number(first, "stiffness"), ==, 120);
    g_assert_cmpfloat(dj_part_number(second, "stiffness"), ==, 40);
    g_assert_cmpfloat(dj_part_number(second, "damping"), ==, 4);
    g_assert_cmpfloat(dj_part_number(second, "strength"), ==, 90);
    g_assert_true(dj_part_has_tag(second, "t"));
    g_assert_false(dj_edit_can_split(level, joint));
}

static void test_a_trapdoor_opens_whole(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='l' at='0 0' fixed='true'/><particle id='m' at='4 0' fixed='true'/>"
        "<wall id='r' on='l m'/><particle id='b' at='3 0.2' radius='0.2'/>"
        "<timer id='t' releases-ref='r'/>");
    g_autoptr(DjWorld) whole = dj_world_new(level, NULL);

    g_assert_true(dj_part_flag(dj_level_get(level, split(level, 0.5, NULL)), "fixed"));
    g_autoptr(DjWorld) pieces = dj_world_new(level, NULL);
    g_assert_cmpfloat(parting(whole, pieces), <, 1e-3);
    g_assert_cmpfloat(test_position(pieces, "b").y, <, -10);
}

static void test_a_jewel_stays_in_its_piece(void)
{
    g_autoptr(DjLevel) level = test_level(
        HANGING
        "<rod id='r' on='a b'/><particle id='g' at='0 -1.5'/><jewel id='j' on='g' in-ref='r'/>",
        1.0);
    int joint = split(level, 0.5, NULL);

    g_assert_cmpint(dj_host_slot(level, test_part(level, "j")), ==, joint + 1);
    g_assert_cmpint(dj_part_get(test_part(level, "j"), "in-ref").count, ==, 1);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"<wall id='r' on='a b'/>", "nothing would hold"},
        {"<rod id='r' on='a b'/><wall id='w' on='a b'/>", "“w” needs “r”"},
        {"<rod id='r' on='a b'/><pin id='p' on='c a b'/>", "“p” needs “r”"},
        {"<rod id='r' on='a b'/><door id='d' on='a b c'/>", "“d” needs “r”"},
        {"<rod id='r' on='a b'/><solution><pin id='p' on='c a b'/></solution>", "stored solution"},
        {"<rod id='r' on='a b' stiffness='1e12'/>", "“stiffness”"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(DjLevel) level =
            test_level(HANGING "<particle id='c' at='1 -1'/>%s", 1.0, cases[i][0]);
        const char *before = xml_of(level);

        g_assert_cmpint(split(level, 0.5, &error), ==, -1);
        assert_contains(error->message, cases[i][1]);
        g_assert_cmpstr(xml_of(level), ==, before);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/split/weight-bobs-alike", test_weight_bobs_alike);
    g_test_add_func("/edit/split/pendulum-swings-alike", test_pendulum_swings_alike);
    g_test_add_func("/edit/split/rope-obeys-hooke", test_rope_obeys_hooke);
    g_test_add_func("/edit/split/values", test_values);
    g_test_add_func("/edit/split/trapdoor-opens-whole", test_a_trapdoor_opens_whole);
    g_test_add_func("/edit/split/jewel-stays-in-its-piece", test_a_jewel_stays_in_its_piece);
    g_test_add_func("/edit/split/refusals", test_refusals);
    return g_test_run();
}
