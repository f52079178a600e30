/* Aligning and distributing. */
#include "bodies.h"
#include "edit/align.h"

/* Boxes 1, 2 and 0.5 m wide, and 1, 2 and 3 m high. */
#define BOXES \
    TEST_BOX("a", 0, 0, 1, 1, "") TEST_BOX("b", 2, 2, 4, 4, "") TEST_BOX("c", 9.5, -1, 10, 2, "")
#define LOCKED "<layer name='set' locked='true'/>"

/* Each gives "" or the refusal. */
static const char *align(DjLevel *level, const char *ids, DjAxis axis, double place)
{
    g_autoptr(GArray) slots = slots_of(level, ids);
    GError *error = NULL;

    dj_edit_align(level, DJ_SLOTS(slots), axis, place, &error);
    return refusal_of(error);
}

static const char *distribute(DjLevel *level, const char *ids, DjAxis axis, DjEvenness evenness)
{
    g_autoptr(GArray) slots = slots_of(level, ids);
    GError *error = NULL;

    dj_edit_distribute(level, DJ_SLOTS(slots), axis, evenness, &error);
    return refusal_of(error);
}

static void test_edges_and_centres(void)
{
    static const struct {
        DjAxis axis;
        double place;
        DjVec a, b; /* Lower left corners. */
    } cases[] = {
        {DJ_AXIS_X, 0, {0, 0}, {0, 2}},     {DJ_AXIS_X, 0.5, {4.5, 0}, {4, 2}},
        {DJ_AXIS_X, 1, {9, 0}, {8, 2}},     {DJ_AXIS_Y, 0, {0, -1}, {2, -1}},
        {DJ_AXIS_Y, 0.5, {0, 1}, {2, 0.5}}, {DJ_AXIS_Y, 1, {0, 3}, {2, 2}},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level = test_level(BOXES);

        g_assert_cmpstr(align(level, "a b c", cases[i].axis, cases[i].place), ==, "");
        assert_at(level, "a1", cases[i].a.x, cases[i].a.y);
        assert_at(level, "b1", cases[i].b.x, cases[i].b.y);
        assert_near(census_of(level).area, 6.5, 1e-9);
    }
}

static void test_wholes_keep_their_shape(void)
{
    g_autoptr(DjLevel) level = test_level(
        CAR "<particle id='ball' at='5 0.25' radius='0.25'/>"
            "<particle id='p' at='7 3' group='pair'/><particle id='q' at='8 4' group='pair'/>"
            "<particle id='tip' at='9 4'/><rod id='r' on='q tip'/>");

    g_assert_cmpstr(align(level, "c ball p", DJ_AXIS_Y, 0), ==, "");
    assert_at(level, "ball", 5, 0.25);
    assert_at(level, "axle", 0.5, 0.5);
    assert_at(level, "c1", 0, 0.5);
    assert_at(level, "p", 7, 0);
    assert_at(level, "tip", 9, 1);
}

static void test_inside_a_group(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='p' at='0 0' group='g'/><particle id='q' at='1 1' group='g'/>"
                   "<particle id='s' at='2 2' group='g'/><rod id='r' on='q s' group='g'/>");

    assert_contains(align(level, "p q s r", DJ_AXIS_Y, 0), "two or more");
    g_assert_cmpstr(align(level, "p r", DJ_AXIS_Y, 0), ==, "");
    assert_at(level, "q", 1, 0);
    assert_at(level, "s", 2, 1);
}

static void test_particles_of_one_thing(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0'/><particle id='b' at='1 1'/><particle id='c' at='4 0.5'/>"
        "<rod id='ab' on='a b'/><rod id='bc' on='b c'/>");

    assert_contains(align(level, "ab bc", DJ_AXIS_Y, 0), "two or more");
    g_assert_cmpstr(align(level, "a b c", DJ_AXIS_Y, 0), ==, "");
    g_assert_cmpstr(distribute(level, "a b c", DJ_AXIS_X, DJ_EVEN_CENTRES), ==, "");
    assert_at(level, "b", 2, 0);
    assert_at(level, "c", 4, 0);
}

static void test_no_body_is_flattened(void)
{
    g_autoptr(DjLevel) level = test_level(BOXES);
    const char *before = xml_of(level);

    assert_contains(align(level, "a1 a2 a3 a4", DJ_AXIS_Y, 0), "cannot have that shape");
    g_assert_cmpstr(xml_of(level), ==, before);
}

static void test_distribute(void)
{
    g_autoptr(DjLevel) level = test_level(BOXES);

    g_assert_cmpstr(distribute(level, "a b c", DJ_AXIS_X, DJ_EVEN_CENTRES), ==, "");
    assert_at(level, "b1", (0.5 + 9.75) / 2 - 1, 2);
    g_assert_cmpstr(distribute(level, "a b c", DJ_AXIS_X, DJ_EVEN_GAPS), ==, "");
    assert_at(level, "b1", 1 + (8.5 - 2) / 2, 2);
    assert_at(level, "a1", 0, 0);
    assert_at(level, "c1", 9.5, -1);
    assert_contains(distribute(level, "a a1 b", DJ_AXIS_X, DJ_EVEN_GAPS), "three or more");
}

static void test_distribute_keeps_the_order_in_space(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='a' at='0 8'/><particle id='b' at='1 0'/>"
                                          "<particle id='c' at='2 9'/><particle id='d' at='3 1'/>");

    g_assert_cmpstr(distribute(level, "a b c d", DJ_AXIS_Y, DJ_EVEN_CENTRES), ==, "");
    assert_at(level, "d", 3, 3);
    assert_at(level, "a", 0, 6);
}

static void test_locks(void)
{
    g_autoptr(DjLevel) level =
        test_level(LOCKED BOXES "<particle id='p' at='5 -3'/><particle id='q' at='6 -3'/>"
                                "<rod id='held' on='p q' layer='set'/>");
    const char *before = xml_of(level);

    assert_contains(align(level, "a b p", DJ_AXIS_Y, 1), "“held”, whose layer “set” is locked");
    g_assert_cmpstr(xml_of(level), ==, before);
    g_assert_cmpstr(align(level, "a b p", DJ_AXIS_Y, 0), ==, "");
    assert_at(level, "b1", 2, -3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/align/edges-and-centres", test_edges_and_centres);
    g_test_add_func("/align/wholes-keep-their-shape", test_wholes_keep_their_shape);
    g_test_add_func("/align/inside-a-group", test_inside_a_group);
    g_test_add_func("/align/particles-of-one-thing", test_particles_of_one_thing);
    g_test_add_func("/align/no-body-is-flattened", test_no_body_is_flattened);
    g_test_add_func("/align/distribute", test_distribute);
    g_test_add_func("/align/distribute-keeps-the-order", test_distribute_keeps_the_order_in_space);
    g_test_add_func("/align/locks", test_locks);
    return g_test_run();
}
