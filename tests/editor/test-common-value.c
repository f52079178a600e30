/* One property on many parts, declared or a designer's own. */
#include "editor/panels/records.h"
#include "support.h"

#define TRIANGLE \
    "<particle id='a' at='0 0'/><particle id='b' at='3 0' mass='2'/><particle id='c' at='3 4'/>" \
    "<rod id='ab' on='a b'/><rod id='ac' on='a c'/><wall id='bc' on='b c'/>"

enum { A = DJ_FIRST_SLOT, B, C, AB, AC, BC };

#define SLOTS(...) (const int[]){__VA_ARGS__}, DJ_COUNT(((const int[]){__VA_ARGS__}))

static const DjProperty *declared(const DjLevel *level, int slot, const char *name)
{
    return dj_part_find_property(dj_level_get(level, slot), name);
}

static void test_mixed_and_as_drawn(void)
{
    g_autoptr(DjLevel) level = test_level(TRIANGLE);
    DjCommonValue mass = dj_common_value(level, SLOTS(A, C), declared(level, A, "mass"));
    DjCommonValue length = dj_common_value(level, SLOTS(AC), declared(level, AC, "length"));

    g_assert_true(!mass.mixed && !mass.set && mass.value.number == 1);
    mass = dj_common_value(level, SLOTS(A, B, C), declared(level, A, "mass"));
    g_assert_true(mass.mixed && mass.set);
    g_assert_true(!length.set && length.value.number == 5);
    g_assert_true(dj_common_value(level, SLOTS(AB, AC), declared(level, AC, "length")).mixed);
}

static void test_one_axis(void)
{
    g_autoptr(DjLevel) level = test_level(TRIANGLE);
    const DjProperty *at = declared(level, A, "at");
    DjVec common = dj_common_value(level, SLOTS(B, C), at).value.vector;

    g_assert_true(common.x == 3 && isnan(common.y));
    dj_common_value_set(level, SLOTS(B, C), at, &(DjValue){.vector = {7, NAN}});
    g_autofree char *xml = test_level_xml(level);
    assert_contains(xml, "id=\"b\" at=\"7 0\"");
    assert_contains(xml, "id=\"c\" at=\"7 4\"");
}

static bool offers(const DjLevel *level, const char *first, const char *second, const char *name)
{
    const DjPart *parts[] = {test_part(level, first), test_part(level, second)};
    g_autoptr(GPtrArray) properties = dj_common_properties(parts, 2);

    for (guint i = 0; i < properties->len; i++)
        if (g_str_equal(((const DjProperty *)properties->pdata[i])->name, name))
            return true;
    return false;
}

static void test_properties_in_common(void)
{
    g_autoptr(DjLevel) level =
        test_level(TRIANGLE "<winch id='v' drum='1' gear='2'/><winch id='w' drum='3'/>");

    g_assert_true(offers(level, "ab", "ac", "length"));
    g_assert_true(offers(level, "ab", "bc", "friction"));
    g_assert_false(offers(level, "ab", "bc", "length"));
    g_assert_true(offers(level, "v", "w", "drum"));
    g_assert_false(offers(level, "v", "w", "gear"));
}

static void test_own_properties(void)
{
    g_autoptr(DjLevel) level = test_level(TRIANGLE);
    const DjProperty score = {"score", DJ_INTEGER};

    g_assert_true(dj_own_property_add(level, SLOTS(A), "score", DJ_INTEGER, NULL));
    dj_own_property_set(level, SLOTS(A), &score, &(DjValue){.number = 7});
    g_assert_false(dj_own_property_add(level, SLOTS(A), "score", DJ_INTEGER, NULL));
    g_assert_false(dj_own_property_add(level, SLOTS(A, B), "score", DJ_TEXT, NULL));
    g_assert_false(dj_own_property_add(level, SLOTS(A), "", DJ_TEXT, NULL));
    g_autoptr(GArray) before = dj_own_properties(level, SLOTS(A, B));
    g_assert_cmpint(before->len, ==, 0);

    g_assert_true(dj_own_property_add(level, SLOTS(A, B), "score", DJ_INTEGER, NULL));
    g_autoptr(GArray) after = dj_own_properties(level, SLOTS(A, B));
    g_assert_cmpint(after->len, ==, 1);
    g_assert_true(dj_own_property_value(level, SLOTS(A, B), &score).mixed);
    g_autofree char *xml = test_level_xml(level);
    assert_contains(xml, "<property name=\"score\" type=\"integer\" value=\"7\"/>");
    assert_contains(xml, "<property name=\"score\" type=\"integer\" value=\"0\"/>");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/common-value/mixed-and-as-drawn", test_mixed_and_as_drawn);
    g_test_add_func("/common-value/one-axis", test_one_axis);
    g_test_add_func("/common-value/properties-in-common", test_properties_in_common);
    g_test_add_func("/common-value/own-properties", test_own_properties);
    return g_test_run();
}
