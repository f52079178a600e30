/* What edits do to a picture that rides on a part. */
#include "edit/poser.h"
#include "helpers.h"

#define BOX \
    "<particle id='a' at='0 0'/><particle id='b' at='2 0'/><particle id='c' at='2 2'/>" \
    "<particle id='d' at='0 2'/><polygon id='host' on='a b c d'/>" \
    "<picture id='p' from='0 1' to='2 1' rides-ref='host'/>"
#define ARM \
    "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='2 0'/>" \
    "<rod id='host' on='a b'/><picture id='p' from='0 0' to='2 0' rides-ref='host'/>"

static void assert_ends(const DjLevel *level, DjVec from, DjVec to)
{
    assert_near(dj_vec_distance(dj_part_vector(test_part(level, "p"), "from"), from), 0, 1e-4);
    assert_near(dj_vec_distance(dj_part_vector(test_part(level, "p"), "to"), to), 0, 1e-4);
}

static void test_transforms(void)
{
    g_autoptr(DjLevel) level = test_level(BOX);

    transform_carrying(level, "host", (DjTransform){{-2, 0}, {0, 2}, {1, 0}});
    assert_ends(level, dj_vec(1, 2), dj_vec(-3, 2));
    g_assert_true(dj_part_flag(test_part(level, "p"), "mirrored"));
    transform_carrying(level, "host p", dj_translation(dj_vec(0, 1)));
    assert_ends(level, dj_vec(1, 3), dj_vec(-3, 3));
    transform_carrying(level, "a", dj_translation(dj_vec(0.5, -0.5)));
    assert_ends(level, dj_vec(1, 3), dj_vec(-3, 3));
    transform_carrying(level, "p", dj_translation(dj_vec(0, 1)));
    assert_ends(level, dj_vec(1, 4), dj_vec(-3, 4));
    assert_at(level, "b", -3, 1);
}

static void test_one_end_moves(void)
{
    g_autoptr(DjLevel) dragged = test_level(ARM);
    g_autoptr(DjLevel) posed = test_level(ARM);
    g_autoptr(DjPoser) poser = dj_poser_new(posed, dj_level_find(posed, "b"));

    transform_carrying(dragged, "b", dj_translation(dj_vec(-2, 4)));
    assert_ends(dragged, dj_vec(0, 1), dj_vec(0, 3));
    dj_poser_pull(poser, dj_vec(0, 5));
    dj_poser_apply(poser, posed);
    assert_ends(posed, dj_vec(0, 0), dj_vec(0, 2));
}

static void test_copy_and_delete(void)
{
    g_autoptr(DjLevel) level = test_level(BOX);
    g_autoptr(GArray) host = slots_of(level, "host");
    int first = duplicate_by(level, host, dj_vec(5, 0));
    const DjPart *copy = dj_level_get(level, first + 5);

    g_assert_cmpint(dj_ridden_slot(level, copy), ==, first + 4);
    g_assert_cmpfloat(dj_part_vector(copy, "from").x, ==, 5);

    g_autoptr(DjLevel) clip = dj_edit_cut(level, DJ_SLOTS(host), NULL);
    g_assert_cmpstr(all_ids(clip), ==, "a b c d host p");
    g_assert_cmpint(dj_level_n_parts(level), ==, 6);
    assert_whole(level);
}

static void test_take_pose(void)
{
    g_autoptr(DjLevel) level = test_level(ARM);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    test_run(world, 0.5);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_true(dj_edit_take_pose(level, frame, NULL));
    g_assert_cmpfloat(test_position(world, "b").y, <, -1);
    assert_ends(level, dj_vec(0, 0), test_position(world, "b"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/riding/transforms", test_transforms);
    g_test_add_func("/riding/one-end", test_one_end_moves);
    g_test_add_func("/riding/copy-and-delete", test_copy_and_delete);
    g_test_add_func("/riding/take-pose", test_take_pose);
    return g_test_run();
}
