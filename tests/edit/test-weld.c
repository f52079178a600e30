/* A weld keeps what was set on both particles, or refuses. */
#include "edit/weld-values.h"
#include "helpers.h"

static bool weld(DjLevel *level, const char *ids, const char *into, GError **error)
{
    g_autoptr(GArray) slots = slots_of(level, ids);
    bool welded = dj_edit_weld(level, DJ_SLOTS(slots), dj_level_find(level, into), error);

    assert_whole(level);
    return welded;
}

static void test_keeps_values_either_way(void)
{
    static const char *const ids[] = {"ball", "end"};

    for (int i = 0; i < 2; i++) {
        g_autoptr(DjLevel) level = test_level(
            "<view follow-ref='ball'/><particle id='end' at='0 0' tags='a b'/><!-- heavy -->"
            "<particle id='ball' at='0 0' mass='5' radius='0.3' bounce='0.8' name='Bob' tags='b c' "
            "family='f' fixed='true' hue='red'><property name='score' value='9'/></particle>");
        const char *into = ids[1 - i];

        g_assert_true(weld(level, ids[i], into, NULL));
        const DjPart *welded = test_part(level, into);
        g_assert_cmpfloat(dj_part_number(welded, "mass"), ==, 5);
        g_assert_cmpfloat(dj_part_number(welded, "radius"), ==, 0.3);
        g_assert_cmpfloat(dj_part_number(welded, "bounce"), ==, 0.8);
        g_assert_cmpstr(dj_part_text(welded, "name"), ==, "Bob");
        g_assert_cmpstr(dj_part_text(welded, "tags"), ==, i ? "b c a" : "a b c");
        g_assert_cmpstr(dj_part_text(welded, "family"), ==, "f");
        g_assert_cmpstr(dj_part_text(welded, "hue"), ==, "red");
        g_assert_true(dj_part_flag(welded, "fixed"));
        g_assert_cmpint(dj_part_find_child(welded, "property", "score"), ==, 0);
        assert_contains(xml_of(level), "<!-- heavy -->");
        g_assert_cmpstr(dj_part_get(dj_level_get(level, DJ_SLOT_VIEW), "follow-ref").refs[0], ==,
                        into);
    }
}

static void test_conserves_mass_and_momentum(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0' mass='0.5' velocity='6 0' radius='0.2'/>"
                   "<particle id='b' at='0 0' mass='0.5' radius='0.4'/>"
                   "<particle id='c' at='0 0' mass='2' velocity='0 3'/>");

    g_assert_true(weld(level, "b c", "a", NULL));
    g_assert_cmpfloat(dj_part_number(test_part(level, "a"), "mass"), ==, 3);
    g_assert_cmpfloat(dj_part_number(test_part(level, "a"), "radius"), ==, 0.4);
    assert_near(dj_part_vector(test_part(level, "a"), "velocity").x, 1, 1e-9);
    assert_near(dj_part_vector(test_part(level, "a"), "velocity").y, 2, 1e-9);
}

/* Two equal springs with a weight on each become two springs under one weight, and sag alike. */
static void test_parallel_springs_both_stay(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='top' at='0 0' fixed='true'/><particle id='a' at='0 -1' mass='2'/>"
        "<particle id='b' at='0 -1' mass='2'/><rod id='ra' on='top a' stiffness='50' damping='20'/>"
        "<rod id='rb' on='top b' stiffness='50' damping='20'/>");

    g_assert_true(weld(level, "b", "a", NULL));
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    test_run(world, 5);
    assert_near(test_position(world, "a").y, -1 - 2 * 9.81 / 50, 0.005);
}

static void test_plain_lines_go(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<rules anchors-ref='a b'/><particle id='a' at='0 0'/><particle id='b' at='2 0'/>"
        "<particle id='c' at='1 1'/><rod id='ab' on='a b'/><rod id='bc' on='b c'/>"
        "<rod id='ca' on='c a'/>");

    g_assert_true(weld(level, "a", "b", NULL));
    g_assert_cmpstr(all_ids(level), ==, "b c bc");
    assert_at(level, "b", 2, 0);
    g_assert_false(dj_part_is_set(test_part(level, "b"), "mass"));
    assert_contains(xml_of(level), "anchors-ref=\"b\"");
}

static void test_fixing(void)
{
    static const struct {
        const char *id, *into;
    } cases[] = {{"bare", "tip"},
                 {"wall-end", "tip"},
                 {"pivot", "loose"},
                 {"pivot", "tip"},
                 {"tip", "pivot"}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level = test_level(
            "<particle id='pivot' at='0 0' fixed='true'/><particle id='bob' at='1 0'/>"
            "<rod id='r' on='pivot bob'/><particle id='root' at='3 0' fixed='true'/>"
            "<particle id='tip' at='4 0'/><rod id='s' on='root tip'/><particle id='loose' at='5 "
            "5'/>"
            "<particle id='bare' at='7 0' fixed='true'/><particle id='far' at='9 0' fixed='true'/>"
            "<particle id='wall-end' at='8 0' fixed='true'/><wall id='w' on='wall-end far'/>");

        g_assert_true(weld(level, cases[i].id, cases[i].into, NULL));
        g_assert_true(dj_part_flag(test_part(level, cases[i].into), "fixed"));
    }
}

static void test_refusals(void)
{
    static const struct {
        const char *a, *b, *rest, *reason;
    } cases[] = {
        {"", "", "<optic id='lens' on='a c b' acts-as='lens'/>", "“lens” is on both"},
        {"", "", "<optic id='lens' on='a b'/>", "“lens” is on both"},
        {"", "", "<door id='d' on='c a b'/>", "“d” is on both"},
        {"", "", "<rod id='r' on='a b' stiffness='9'/>", "“r” is on both"},
        {"", "", "<rod id='r' on='a b'/><timer id='t' releases-ref='r'/>", "“r” is on both"},
        {"", "", "<rod id='r' on='b c'/><jewel id='j' on='a' in-ref='r'/>", "“j” sits in “r”"},
        {"", "", "<solution><rod id='s' on='a b'/></solution>", "stored solution"},
        {"", "", "<rod id='r' on='a c' layer='L'/>", "“L” is locked"},
        {"mass='3'", "layer='L'", "", "“L” is locked"},
        {"name='x'", "name='y'", "", "“Name”"},
        {"friction='0'", "friction='1'", "", "“Friction”"},
        {"solid='false'", "radius='1'", "", "“Solid”"},
        {"hue='red'", "hue='blue'", "", "“hue”"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(DjLevel) level =
            test_level("<layer name='L' locked='true'/><particle id='a' at='0 0' %s/>"
                       "<particle id='b' at='1 0' %s/><particle id='c' at='0 1'/>%s",
                       cases[i].a, cases[i].b, cases[i].rest);
        const char *before = xml_of(level);

        g_assert_false(weld(level, "a", "b", &error));
        assert_contains(error->message, cases[i].reason);
        g_assert_cmpstr(xml_of(level), ==, before);
    }
}

static void test_a_default_that_overrides_a_material(void)
{
    g_autoptr(DjLevel) level =
        test_level("<material name='Glass' opacity='0.5'/><particle id='a' at='0 0'/>"
                   "<particle id='b' at='0 0' opacity='1' material='Glass'/>");
    const DjPart *particles[] = {test_part(level, "a"), test_part(level, "b")};
    g_autoptr(DjPart) welded = dj_weld_values(particles, 2, NULL);

    g_assert_cmpstr(dj_part_text(welded, "material"), ==, "Glass");
    g_assert_true(dj_part_is_set(welded, "opacity"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/weld/keeps-values-either-way", test_keeps_values_either_way);
    g_test_add_func("/edit/weld/conserves-mass-and-momentum", test_conserves_mass_and_momentum);
    g_test_add_func("/edit/weld/parallel-springs-both-stay", test_parallel_springs_both_stay);
    g_test_add_func("/edit/weld/plain-lines-go", test_plain_lines_go);
    g_test_add_func("/edit/weld/fixing", test_fixing);
    g_test_add_func("/edit/weld/refusals", test_refusals);
    g_test_add_func("/edit/weld/material-override", test_a_default_that_overrides_a_material);
    return g_test_run();
}
