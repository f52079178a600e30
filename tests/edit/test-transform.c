#include "helpers.h"

#define HINGE \
    "<particle id='h' at='0 0'/><particle id='a' at='2 0' velocity='3 0'/>" \
    "<particle id='b' at='0 1'/><rod id='ha' on='h a' length='2.5'/><rod id='hb' on='h b'/>" \
    "<door id='held' on='h a b' angle='80'/><door id='free' on='h a b' min='10' max='120'/>"

static void transform(DjLevel *level, const char *ids, DjTransform map)
{
    g_autoptr(GArray) slots = slots_of(level, ids);

    g_autoptr(GArray) moving = dj_select_spanned(level, DJ_SLOTS(slots));
    dj_edit_transform_only(level, DJ_SLOTS(moving), &map);
    assert_whole(level);
}

static double number(const DjLevel *level, const char *id, const char *name)
{
    return dj_part_number(test_part(level, id), name);
}

static DjTransform scaling(double x, double y)
{
    return dj_transform_about(dj_vec(0, 0), dj_vec(x, 0), dj_vec(0, y));
}

static void test_move_saves_tidy_numbers(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='a' at='0.1 0'/><particle id='b' at='1 0'/>"
                                          "<particle id='c' at='5 5'/><rod id='r' on='a b'/>");

    transform(level, "r", dj_translation(dj_vec(0.2, -1)));
    assert_contains(xml_of(level), "id=\"a\" at=\"0.3 -1\"");
    assert_at(level, "b", 1.2, -1);
    assert_at(level, "c", 5, 5);
}

static void test_turn(void)
{
    g_autoptr(DjLevel) level = test_level(HINGE);
    const char *before = xml_of(level);

    transform(level, "h a b", dj_rotation_about(dj_vec(1, 0), 90));
    assert_contains(xml_of(level), "id=\"a\" at=\"1 1\" velocity=\"0 3\"");
    g_assert_cmpfloat(number(level, "ha", "length"), ==, 2.5);
    g_assert_cmpfloat(number(level, "held", "angle"), ==, 80);
    transform(level, "h a b", dj_rotation_about(dj_vec(1, 0), 270));
    g_assert_cmpstr(xml_of(level), ==, before);

    transform(level, "h a b", dj_rotation_about(dj_vec(0, 0), 30));
    assert_at(level, "a", sqrt(3), 1);
    g_assert_cmpfloat(number(level, "ha", "length"), ==, 2.5);
    g_assert_false(dj_part_is_set(test_part(level, "a"), "radius"));
}

static void test_flip(void)
{
    g_autoptr(DjLevel) level = test_level(HINGE);
    const char *before = xml_of(level);

    transform(level, "h a b", scaling(-1, 1));
    assert_contains(xml_of(level), "id=\"a\" at=\"-2 0\" velocity=\"-3 0\"");
    g_assert_cmpfloat(number(level, "held", "angle"), ==, -80);
    g_assert_cmpfloat(number(level, "free", "min"), ==, -120);
    g_assert_cmpfloat(number(level, "free", "max"), ==, -10);
    transform(level, "h a b", scaling(-1, 1));
    g_assert_cmpstr(xml_of(level), ==, before);
}

static void test_flipped_floor_still_faces_up(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='l' at='-1 0' fixed='true'/><particle id='r' at='3 0' fixed='true'/>"
        "<wall id='floor' on='l r' endless='true'/>");

    transform(level, "floor", scaling(-1, 1));
    const DjPart *floor = test_part(level, "floor");
    g_assert_cmpfloat(dj_end_at(level, floor, 0).x, <, dj_end_at(level, floor, 1).x);
}

static void test_scale(void)
{
    g_autoptr(DjLevel) level = test_level(HINGE);

    transform(level, "h a b", scaling(2, 8));
    assert_at(level, "a", 4, 0);
    assert_at(level, "b", 0, 8);
    g_assert_cmpfloat(number(level, "ha", "length"), ==, 5);
    g_assert_false(dj_part_is_set(test_part(level, "hb"), "length"));
    g_assert_cmpfloat(dj_part_vector(test_part(level, "a"), "velocity").x, ==, 3);
}

static void test_partly_moved_part_keeps_its_values(void)
{
    g_autoptr(DjLevel) level = test_level(HINGE);

    transform(level, "a", scaling(-3, 1));
    g_assert_cmpfloat(number(level, "ha", "length"), ==, 2.5);
    g_assert_cmpfloat(number(level, "held", "angle"), ==, 80);
}

static void test_riders_stay_on_their_lines(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0'/><particle id='b' at='4 0'/><rod id='arm' on='a b'/>"
                   "<particle id='pivot' at='2 0'/><pin id='n' on='pivot a b'/>"
                   "<particle id='hung' at='3 -1'/><pin id='m' on='hung a b'/>"
                   "<particle id='gem' at='1 0'/><jewel id='j' on='gem' in-ref='arm'/>");
    int end = dj_level_find(level, "b");
    DjTransform along = dj_translation(dj_vec(4, 0)), up = dj_translation(dj_vec(0, 8));

    dj_edit_transform_carrying(level, &end, 1, &along);
    assert_at(level, "pivot", 2, 0);
    assert_at(level, "gem", 2, 0);
    dj_edit_transform_carrying(level, &end, 1, &up);
    assert_at(level, "pivot", 1, 1);
    assert_at(level, "gem", 2, 2);
    assert_at(level, "hung", 3, -1);
}

static void test_area_and_placeholder(void)
{
    g_autoptr(DjLevel) level =
        test_level("<build-zone id='z' from='0 0' to='2 1'/><particle id='p' at='4 4'/>"
                   "<acme.winch id='w' on='p' speed='3'><drum size='2'/></acme.winch>");
    g_autoptr(GArray) slots = slots_of(level, "z w");

    transform(level, "z w", dj_translation(dj_vec(1, 1)));
    DjBox extent = dj_edit_extent(level, DJ_SLOTS(slots));
    g_assert_cmpfloat(extent.min.x, ==, 1);
    g_assert_cmpfloat(extent.max.y, ==, 5);
    assert_contains(xml_of(level), "to=\"3 2\"");
    assert_contains(xml_of(level), "speed=\"3\"");
    assert_contains(xml_of(level), "<drum size=\"2\"/>");
}

/* The motor, a jewel and a pinned weight are hidden, so only the rest is selected. */
static void test_hidden_parts_follow_a_flip(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<layer name='h' hidden='true'/><particle id='hub' at='1 0' fixed='true'/>"
        "<particle id='base' at='1 -1' fixed='true'/><particle id='tip' at='3 0'/>"
        "<rod id='arm' on='hub tip'/><motor id='m' on='hub base tip' speed='40' layer='h'/>"
        "<particle id='w' at='1.5 0' layer='h' solid='false'/><pin id='p' on='w hub tip' "
        "layer='h'/>"
        "<particle id='g' at='2.5 0.1' layer='h'/><jewel id='j' on='g' in-ref='arm' layer='h'/>");
    g_autoptr(DjWorld) before = dj_world_new(level, NULL);
    g_autoptr(GArray) all = dj_select_all(level);
    DjTransform mirror = dj_transform_about(dj_vec(0, 0), dj_vec(-1, 0), dj_vec(0, 1));
    static const char *const ids[] = {"tip", "w", "g"};

    dj_edit_transform_carrying(level, DJ_SLOTS(all), &mirror);
    g_autoptr(DjWorld) after = dj_world_new(level, NULL);
    test_run(before, 1);
    test_run(after, 1);
    for (int i = 0; i < DJ_COUNT(ids); i++) {
        assert_near(test_position(after, ids[i]).x, -test_position(before, ids[i]).x, 1e-3);
        assert_near(test_position(after, ids[i]).y, test_position(before, ids[i]).y, 1e-3);
    }
}

static void test_stretched_pulley_stays_taut(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0'/><particle id='w' at='0 3'/><particle id='b' at='4 3'/>"
        "<pulley id='p' on='a w b' length='7'/>");
    g_autoptr(GArray) all = dj_select_all(level);
    DjTransform wider = dj_transform_about(dj_vec(0, 0), dj_vec(2, 0), dj_vec(0, 1));

    dj_edit_transform_only(level, DJ_SLOTS(all), &wider);
    assert_near(dj_part_number(test_part(level, "p"), "length"), 3 + 8, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/transform/move-saves-tidy-numbers", test_move_saves_tidy_numbers);
    g_test_add_func("/edit/transform/turn", test_turn);
    g_test_add_func("/edit/transform/flip", test_flip);
    g_test_add_func("/edit/transform/flipped-floor-faces-up", test_flipped_floor_still_faces_up);
    g_test_add_func("/edit/transform/scale", test_scale);
    g_test_add_func("/edit/transform/partly-moved-part", test_partly_moved_part_keeps_its_values);
    g_test_add_func("/edit/transform/riders", test_riders_stay_on_their_lines);
    g_test_add_func("/edit/transform/area-and-placeholder", test_area_and_placeholder);
    g_test_add_func("/edit/transform/hidden-parts-follow-a-flip", test_hidden_parts_follow_a_flip);
    g_test_add_func("/edit/transform/stretched-pulley-stays-taut",
                    test_stretched_pulley_stays_taut);
    return g_test_run();
}
