/* Finding the move that Duplicate repeats. */
#include "helpers.h"

#define CORNER \
    "<particle id='a' at='1 0'/><particle id='b' at='2 0'/><particle id='c' at='2 1'/>" \
    "<rod id='ab' on='a b'/><rod id='bc' on='b c'/>"

typedef struct {
    DjLevel *level;
    GArray *originals, *copies;
    int first;
} Twins;

static void twins_clear(Twins *twins)
{
    dj_level_free(twins->level);
    g_array_unref(twins->originals);
    g_array_unref(twins->copies);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Twins, twins_clear)

static Twins twins_new(DjTransform map)
{
    Twins twins = {test_level(CORNER)};

    twins.originals = dj_slots_from(twins.level, 0);
    twins.first = dj_edit_duplicate(twins.level, twins.originals, &map, 1, NULL);
    twins.copies = dj_slots_from(twins.level, twins.first);
    return twins;
}

static void assert_last_move(const Twins *twins, DjTransform expected)
{
    DjTransform map;

    g_assert_true(
        dj_find_last_move(twins->level, twins->originals, twins->first, twins->copies, &map));
    assert_near(dj_vec_distance(map.origin, expected.origin), 0, 1e-8);
    assert_near(dj_vec_distance(map.x_axis, expected.x_axis), 0, 1e-8);
    assert_near(dj_vec_distance(map.y_axis, expected.y_axis), 0, 1e-8);
}

static void test_move_turn_and_scale(void)
{
    DjTransform maps[] = {
        dj_translation(dj_vec(0.3, -2)),
        dj_rotation_about(dj_vec(0.5, 3), 25),
        dj_transform_about(dj_vec(1, 1), dj_vec(0.6, 0.3), dj_vec(-0.3, 0.6)),
    };

    for (int i = 0; i < DJ_COUNT(maps); i++) {
        g_auto(Twins) twins = twins_new(maps[i]);
        assert_last_move(&twins, maps[i]);
    }
}

static void test_reshaped_copy_gives_the_move_of_its_centre(void)
{
    g_auto(Twins) twins = twins_new(dj_translation(dj_vec(5, 0)));
    DjTransform lift = dj_translation(dj_vec(0, 3));

    dj_edit_transform_only(twins.level, &twins.first, 1, &lift);
    assert_last_move(&twins, dj_translation(dj_vec(5, 1)));
}

static void test_welded_copy(void)
{
    DjTransform move = dj_translation(dj_vec(1, 1));
    g_auto(Twins) twins = twins_new(move);

    g_assert_true(
        dj_edit_weld(twins.level, &twins.first, 1, dj_level_find(twins.level, "c"), NULL));
    g_array_remove_index(twins.copies, 0);
    assert_last_move(&twins, move);
}

static void test_no_move(void)
{
    g_auto(Twins) on_top = twins_new(dj_translation(dj_vec(0, 0)));
    g_auto(Twins) moved = twins_new(dj_translation(dj_vec(1, 0)));
    DjTransform map;

    g_assert_false(
        dj_find_last_move(on_top.level, on_top.originals, on_top.first, on_top.copies, &map));
    g_assert_false(
        dj_find_last_move(moved.level, moved.originals, moved.first, moved.originals, &map));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/duplicate/move-turn-and-scale", test_move_turn_and_scale);
    g_test_add_func("/duplicate/reshaped-copy", test_reshaped_copy_gives_the_move_of_its_centre);
    g_test_add_func("/duplicate/welded-copy", test_welded_copy);
    g_test_add_func("/duplicate/no-move", test_no_move);
    return g_test_run();
}
