/* Unite and Subtract. Expected areas are worked out by geometry, or by counting sample points. */
#include "bodies.h"

typedef GArray *(*Combine)(DjLevel *level, const int *plates, int count, GError **error);

/* Gives "", or the refusal, after which the level must be as it was. */
static const char *try_to(Combine edit, DjLevel *level, const char *ids)
{
    const char *before = xml_of(level);
    g_autoptr(GArray) plates = slots_of(level, ids);
    GError *error = NULL;
    g_autoptr(GArray) results = edit(level, DJ_SLOTS(plates), &error);

    if (results)
        return "";
    g_assert_cmpstr(xml_of(level), ==, before);
    g_assert_nonnull(error);
    return refusal_of(error);
}

static Census combine(Combine edit, DjLevel *level, const char *ids)
{
    g_assert_cmpstr(try_to(edit, level, ids), ==, "");
    return census_of(level);
}

static const char *text_of(const DjLevel *level, const char *id, const char *property)
{
    char *text = dj_part_format(test_part(level, id), property);

    g_test_queue_destroy(free, text);
    return text;
}

static void test_unite_keeps_values_points_and_references(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<view follow-ref='b'/>%s%s"
        "<particle id='h' at='1.5 1'/><particle id='top' at='1 5'/><rod id='r' on='top b4'/>"
        "<goal id='g' from='8 0' to='9 1' parts-ref='a b'/>",
        TEST_BOX("a", 0, 0, 2, 2, "bounce='0.5' tags='red' carries-ref='h'"),
        TEST_BOX("b", 1, 0, 3, 2, "bounce='0.5' tags='big' name='B' carries-ref='h'"));
    Census census = combine(dj_edit_unite, level, "a b");

    assert_near(census.area, 6, 1e-9);
    g_assert_cmpstr(all_ids(level), ==, "a1 a4 a b2 b3 b4 top r g");
    g_assert_cmpstr(carried_by(level, "a"), ==, "b4");
    g_assert_cmpstr(text_of(level, "a", "bounce"), ==, "0.5");
    g_assert_cmpstr(text_of(level, "a", "tags"), ==, "red big");
    g_assert_cmpstr(text_of(level, "a", "name"), ==, "B");
    g_assert_cmpstr(text_of(level, "g", "parts-ref"), ==, "a");
    g_assert_cmpstr(dj_part_get(dj_level_get(level, DJ_SLOT_VIEW), "follow-ref").refs[0], ==, "a");
}

static void test_unite_adds_masses(void)
{
    g_autoptr(DjLevel) level =
        test_level(TEST_BOX("a", 0, 0, 2, 2, "mass='5'") TEST_BOX("b", 2, 0, 3, 1, ""));

    combine(dj_edit_unite, level, "a b");
    assert_near(dj_part_number(test_part(level, "a"), "mass"), 5 + 10, 1e-9);
}

static void test_unite_refuses_to_change_behaviour(void)
{
    g_autoptr(DjLevel) car = test_level(CAR);
    g_autoptr(DjLevel) icy =
        test_level(TEST_BOX("a", 0, 0, 2, 2, "friction='0'") TEST_BOX("b", 1, 1, 3, 3, ""));

    assert_contains(try_to(dj_edit_unite, car, "c wheel"), "“drive” acts between");
    assert_contains(try_to(dj_edit_unite, icy, "a b"), "Friction");
}

static void test_a_frame_and_its_island_are_one_body(void)
{
    g_autoptr(DjLevel) level = test_level(
        TEST_BOX("s", 0, 0, 4, 1, "") TEST_BOX("n", 0, 3, 4, 4, "") TEST_BOX("w", 0, 0, 1, 4, "")
            TEST_BOX("e", 3, 0, 4, 4, "") TEST_BOX("far", 6, 0, 7, 1, ""));
    Census census = combine(dj_edit_unite, level, "s n w e far");

    assert_near(census.area, 16 - 4 + 1, 1e-6);
    g_assert_cmpint(census.n_plates, ==, 3);
    g_assert_cmpint(census.n_bodies, ==, 1);
    g_assert_cmpint(census.n_loose_particles, ==, 0);
}

static void test_a_hole(void)
{
    g_autoptr(DjLevel) level = test_level(TEST_BOX(
        "b", -2, -2, 2, 2,
        "mass='16' carries-ref='centre'") "<particle id='centre' at='0 0'/>"
                                          "<particle id='rim' at='1 0'/><disc id='drill' "
                                          "on='centre rim'/>"
                                          "<goal id='g' from='8 0' to='9 1' parts-ref='b'/>");
    Census census = combine(dj_edit_subtract, level, "b drill");
    DjValue subjects = dj_part_get(test_part(level, "g"), "parts-ref");

    assert_near(census.area, 16 - DJ_PI, 0.005);
    g_assert_cmpint(census.n_plates, ==, 2);
    g_assert_cmpint(census.n_bodies, ==, 1);
    g_assert_cmpint(dj_level_find(level, "centre"), <, 0);
    g_assert_cmpint(subjects.count, ==, 2);
    assert_near(dj_part_number(test_part(level, subjects.refs[0]), "mass") +
                    dj_part_number(test_part(level, subjects.refs[1]), "mass"),
                census.area, 1e-6);
}

static void test_pieces_fall_apart_with_what_they_carry(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='p1' at='0 0' velocity='0 0'/><particle id='p2' at='5 0' velocity='0 5'/>"
        "<particle id='p3' at='5 1' velocity='-1 5'/><particle id='p4' at='0 1' velocity='-1 0'/>"
        "<particle id='eye' at='4.5 0.5' velocity='-0.5 4.5'/>"
        "<polygon id='plank' on='p1 p2 p3 p4' carries-ref='eye'/>" TEST_BOX("saw", 3, -1, 4, 2,
                                                                            ""));
    Census census = combine(dj_edit_subtract, level, "plank saw");

    g_assert_cmpint(census.n_bodies, ==, 2);
    assert_near(area_of(level, dj_level_find(level, "plank")), 3, 1e-9);
    g_assert_cmpint(dj_level_body_member(level, dj_level_find(level, "eye")).body, ==,
                    dj_level_body_member(level, dj_level_find(level, "p2")).body);
    /* Both still turn at 1 rad/s about the origin. */
    dj_level_foreach(level, slot)
        if (dj_part_is_particle(dj_level_get(level, slot)))
            assert_near(dj_vec_distance(dj_part_vector(dj_level_get(level, slot), "velocity"),
                                        dj_vec_left(dj_particle_at(level, slot))),
                        0, 1e-8);
}

static void test_pieces_of_scenery_are_scenery(void)
{
    g_autoptr(DjLevel) level =
        test_level(TEST_BOX("ground", 0, 0, 5, 1, "") TEST_BOX("saw", 3, -1, 4, 2, ""));

    dj_edit_weld_bodies(level, dj_bare_spot(dj_vec(1, 0.5)), NULL);
    g_assert_cmpint(combine(dj_edit_subtract, level, "ground saw").n_scenery, ==, 2);
}

static void test_subtract_refusals(void)
{
    g_autoptr(DjLevel) level = test_level(
        TEST_BOX("small", 1, 1, 2, 2, "") TEST_BOX("big", 0, 0, 3, 3, "")
            TEST_BOX("far", 8, 8, 9, 9, "") TEST_BOX(
                "hung", 2, 2, 4, 4, "") "<particle id='p' at='9 4'/><rod id='r' on='hung3 p'/>");

    assert_contains(try_to(dj_edit_subtract, level, "small big"), "Nothing would be left");
    assert_contains(try_to(dj_edit_subtract, level, "big far"), "overlaps none");
    assert_contains(try_to(dj_edit_subtract, level, "big hung"), "“r” needs “hung”");
}

static int add_star(DjLevel *level, GRand *random, int n_corners)
{
    const char *ids[DJ_MAX_CORNERS + 1] = {NULL};
    DjVec centre = {g_rand_double(random), g_rand_double(random)};

    for (int i = 0; i < n_corners; i++) {
        DjVec spoke = dj_rotation_about(centre, 360.0 * i / n_corners).x_axis;
        ids[i] = dj_level_add_particle(
            level, dj_vec_add_scaled(centre, spoke, g_rand_double_range(random, 0.5, 1.5)), NULL);
    }
    return dj_level_find(level, dj_level_add_part(level, "polygon", ids, NULL));
}

static int count_plates_at(const DjLevel *level, DjVec at)
{
    int count = 0;

    dj_level_foreach(level, slot)
        count +=
            dj_part_is_plate(dj_level_get(level, slot)) && dj_plate_distance(level, slot, at) < 0;
    return count;
}

/* Spiky stars, of up to 256 corners each, give many holes, slivers and over 256 corners. */
static void test_random_outlines(void)
{
    for (int seed = 0; seed < 24; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(DjLevel) level = test_level("%s", "");
        int n_corners = seed < 4 ? DJ_MAX_CORNERS : 3 + seed;
        int first = add_star(level, random, n_corners), second = add_star(level, random, n_corners);
        g_autoptr(DjLevel) before = dj_level_copy(level);
        g_autoptr(GError) error = NULL;
        bool unites = seed % 2;
        g_autoptr(GArray) results =
            (unites ? dj_edit_unite : dj_edit_subtract)(level, (int[]){first, second}, 2, &error);

        g_assert_no_error(error);
        Census census = census_of(level);
        g_assert_cmpint(census.n_loose_particles, ==, 0);
        g_assert_true(!unites || census.n_bodies == 1);
        for (int i = 0; i < 200; i++) {
            DjVec at = {g_rand_double_range(random, -1, 2), g_rand_double_range(random, -1, 2)};
            double a = dj_plate_distance(before, first, at);
            double b = dj_plate_distance(before, second, at);
            if (fmin(fabs(a), fabs(b)) > 1e-3)
                g_assert_cmpint(count_plates_at(level, at), ==,
                                unites ? a < 0 || b < 0 : a < 0 && b > 0);
        }
    }
}

#define OAK "<material name='Oak' density='40'/>"
#define OAK_PAIR(first, second) \
    OAK TEST_BOX("a", 0, 0, 2, 2, first) TEST_BOX("b", 2, 0, 3, 1, second)

static void test_unite_weighs_by_the_material(void)
{
    g_autoptr(DjLevel) level = test_level(OAK_PAIR("mass='5' material='Oak'", "material='Oak'"));

    combine(dj_edit_unite, level, "a b");
    assert_near(dj_part_number(test_part(level, "a"), "mass"), 5 + 40, 1e-9);
}

/* The default density is 10. */
static void test_unite_keeps_a_default_that_overrides(void)
{
    g_autoptr(DjLevel) level =
        test_level(OAK_PAIR("density='10' material='Oak'", "density='10' material='Oak'"));

    combine(dj_edit_unite, level, "a b");
    assert_contains(xml_of(level), "density=\"10\"");
}

static void test_unite_compares_what_a_material_gives(void)
{
    g_autoptr(DjLevel) first =
        test_level(OAK_PAIR("material='Oak' density='10'", "material='Oak'"));
    g_autoptr(DjLevel) second =
        test_level(OAK_PAIR("material='Oak'", "material='Oak' density='10'"));
    g_autoptr(DjLevel) alike =
        test_level(OAK_PAIR("material='Oak'", "material='Oak' density='40'"));

    assert_contains(try_to(dj_edit_unite, first, "a b"), "Density");
    assert_contains(try_to(dj_edit_unite, second, "a b"), "Density");
    g_assert_cmpint(combine(dj_edit_unite, alike, "a b").n_plates, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/unite/keeps", test_unite_keeps_values_points_and_references);
    g_test_add_func("/unite/masses", test_unite_adds_masses);
    g_test_add_func("/unite/refusals", test_unite_refuses_to_change_behaviour);
    g_test_add_func("/unite/frame", test_a_frame_and_its_island_are_one_body);
    g_test_add_func("/subtract/hole", test_a_hole);
    g_test_add_func("/subtract/pieces", test_pieces_fall_apart_with_what_they_carry);
    g_test_add_func("/subtract/scenery", test_pieces_of_scenery_are_scenery);
    g_test_add_func("/subtract/refusals", test_subtract_refusals);
    g_test_add_func("/combine/random", test_random_outlines);
    g_test_add_func("/unite/material-mass", test_unite_weighs_by_the_material);
    g_test_add_func("/unite/material-override", test_unite_keeps_a_default_that_overrides);
    g_test_add_func("/unite/material-difference", test_unite_compares_what_a_material_gives);
    return g_test_run();
}
