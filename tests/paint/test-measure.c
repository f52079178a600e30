#include "easel.h"

#define PIXEL 0.01
#define CORNERS "<particle id='a' at='0 0'/><particle id='b' at='4 0'/><particle id='c' at='0 3'/>"

static double distance_to(const DjLevel *level, const char *id, double x, double y)
{
    DjStage stage = dj_stage_for_level(level);
    return dj_actor_distance((DjActor){&stage, dj_level_find(level, id)}, dj_vec(x, y), PIXEL);
}

static void test_distances(void)
{
    g_autoptr(DjLevel) level = easel_level(
        CORNERS "<wall id='thick' on='a b' thickness='0.4'/><wall id='floor' on='a b' "
                "endless='true' thickness='0.4'/><test.shape id='full' on='a b c' fill='#000000'/>"
                "<test.shape id='open' on='a b c' stroke='#000000' width='0.2'/>"
                "<test.shape id='arc' on='a b' sweep='-90' stroke='#000000' width='0.2'/>"
                "<test.shape id='frill' on='a b c' fill='#000000' decoration='true'/>");

    assert_near(distance_to(level, "thick", 7, 4), 4.8, 1e-9);
    assert_near(distance_to(level, "floor", 700, 4), 3.8, 1e-9);
    g_assert_cmpfloat(distance_to(level, "thick", 2, 0.1), ==, 0);
    g_assert_cmpfloat(distance_to(level, "full", 1, 1), ==, 0);
    assert_near(distance_to(level, "full", 4, 3), 2.4, 1e-9);
    assert_near(distance_to(level, "open", 1, 1), 0.9, 1e-9);
    assert_near(distance_to(level, "arc", 3, -4), 0.9, PIXEL / 2);
    assert_near(distance_to(level, "arc", 4, 2), 1.9, PIXEL / 2);
    g_assert_true(isinf(distance_to(level, "frill", 1, 1)));
}

static void test_bounds_and_reach(void)
{
    g_autoptr(DjLevel) level =
        easel_level("<particle id='a' at='0 0'/><particle id='b' at='1 0'/><rod id='rod' on='a b'/>"
                    "<test.shape id='arc' on='a b' sweep='135' stroke='#000000' width='0.2'/>");
    DjStage stage = dj_stage_for_level(level);
    DjActor arc = {&stage, dj_level_find(level, "arc")},
            rod = {&stage, dj_level_find(level, "rod")};
    DjBox box = dj_actor_bounds(arc, PIXEL);

    assert_near(box.min.x, -sqrt(0.5) - 0.1, 0.005);
    assert_near(box.max.y, 1.1, 0.005);

    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
    DjBox inked = inked_box(image);
    DjBox reach = dj_box_union(dj_actor_reach(arc, PIXEL), dj_actor_reach(rod, PIXEL));
    g_assert_true(dj_box_contains(reach, dj_camera_to_world(&USUAL_CAMERA, inked.min)));
    g_assert_true(dj_box_contains(reach, dj_camera_to_world(&USUAL_CAMERA, inked.max)));
}

static void test_strays(void)
{
    g_autoptr(DjLevel) level = easel_level("<particle id='stray' at='-131 2'/>");

    for (int i = 0; i < 12; i++)
        dj_level_add_particle(level, dj_vec(i % 4, i % 3), NULL);
    dj_level_add_particle(level, dj_vec(20, 0), NULL);
    DjBox box = dj_level_bounds(level, NULL, 0);
    assert_near(box.min.x, 0, 0.1);
    assert_near(box.max.x, 20, 0.1);

    int stray = dj_level_find(level, "stray");
    assert_near(dj_box_centre(dj_level_bounds(level, &stray, 1)).x, -131, 1e-9);
}

static void test_cameras(void)
{
    g_autoptr(DjLevel) empty = easel_level(" ");
    g_autoptr(DjLevel) level =
        easel_level("<view from='0 0' to='8 2' follow-ref='ball' follow-lag='0'/>"
                    "<particle id='ball' at='5 5'/>");
    DjCamera camera = dj_camera_for_level(level, NULL, 400, 300);
    DjVec corner = dj_camera_to_pixels(&camera, dj_vec(0, 2));

    g_assert_true(corner.x == 0 && corner.y == 100);
    g_assert_cmpfloat(dj_camera_to_world(&camera, dj_vec(400, 200)).y, ==, 0);

    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    test_run(world, 1);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    assert_near(dj_camera_for_level(level, frame, 400, 300).centre.y, 5 - 9.81 / 2, 0.01);

    DjCamera odd[] = {dj_camera_for_level(empty, NULL, 400, 300),
                      dj_camera_fit(dj_box(dj_vec(1, 1), dj_vec(1, 1)), 9, 9),
                      dj_camera_fit(dj_box(dj_vec(0, 0), dj_vec(1, 0)), 0, 0)};
    for (int i = 0; i < DJ_COUNT(odd); i++)
        g_assert_true(isfinite(odd[i].scale) && odd[i].scale > 0 && isfinite(odd[i].centre.x));
}

static char *pick(DjPartIndex *index, const DjLevel *level, double x, double y)
{
    g_autoptr(GArray) slots = dj_part_index_pick(index, dj_vec(x, y), 0.05, PIXEL);
    GString *ids = g_string_new(NULL);

    for (guint i = 0; i < slots->len; i++)
        g_string_append_printf(ids, "%s ",
                               dj_part_id(dj_level_get(level, g_array_index(slots, int, i))));
    return g_strchomp(g_string_free(ids, FALSE));
}

static void test_pick(void)
{
    g_autoptr(DjLevel) level = easel_level(
        "<layer name='off' hidden='true'/><layer name='held' locked='true'/>" CORNERS
        "<rod id='lower' on='a b'/><rod id='upper' on='a b'/><rod id='unseen' on='a b' "
        "layer='off'/>"
        "<rod id='locked' on='a b' layer='held'/><test.shape id='area' on='a b c' fill='#000000'/>"
        "<wall id='slope' on='b c' endless='true'/>");
    DjPartIndex *index = dj_part_index_new(level);
    g_autofree char *corner = pick(index, level, 0, 0);
    g_autofree char *far = pick(index, level, 4004, -3000);
    g_autofree char *nothing = pick(index, level, 2, -0.2);

    g_assert_cmpstr(corner, ==, "a upper lower area");
    g_assert_cmpstr(far, ==, "slope");
    g_assert_cmpstr(nothing, ==, "");
    dj_part_index_free(index);
}

static DjVec random_point(GRand *random)
{
    double spread = pow(10, g_rand_double_range(random, 0, 3));
    double y = g_rand_double_range(random, -spread, spread);

    return dj_vec(g_rand_double_range(random, -spread, spread), y);
}

static void assert_query(DjPartIndex *index, const DjLevel *level, DjBox box)
{
    g_autoptr(GArray) found = dj_part_index_query(index, box, PIXEL);
    DjStage stage = dj_stage_for_level(level);
    guint next = 0;

    dj_level_foreach(level, slot) {
        DjBox reach = dj_actor_reach((DjActor){&stage, slot}, PIXEL);

        if (next < found->len && g_array_index(found, int, next) == slot) {
            g_assert_true(dj_box_overlaps(reach, dj_box_grow(box, 1)));
            next++;
        } else {
            g_assert_false(dj_box_overlaps(reach, box));
        }
    }
    g_assert_cmpuint(next, ==, found->len);
}

static void test_index_follows_edits(void)
{
    g_autoptr(DjLevel) level = easel_level(CORNERS);
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    DjPartIndex *index = dj_part_index_new(level);

    for (int step = 0; step < 400; step++) {
        int slot = g_rand_int_range(random, DJ_FIRST_SLOT, dj_level_n_slots(level));
        const DjPart *part = dj_level_get(level, slot);

        if (!part) {
            continue;
        } else if (step % 2) {
            const char *last = dj_level_add_particle(level, random_point(random), NULL);
            dj_part_index_invalidate(index, dj_level_find(level, last));
            slot = dj_level_find(level, dj_level_add_part(level, "rod", DJ_ON("a", last), NULL));
        } else if (dj_part_is_particle(part)) {
            DjPart *moved = dj_part_copy(part);
            dj_part_set_vector(moved, "at", random_point(random));
            dj_level_put(level, slot, moved);
        } else {
            dj_level_put(level, slot, NULL);
        }
        dj_part_index_invalidate(index, slot);
        assert_query(index, level, dj_box(random_point(random), random_point(random)));
    }
    assert_query(index, level, dj_box_grow((DjBox){0}, INFINITY));
    dj_part_index_free(index);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/measure/distances", test_distances);
    g_test_add_func("/measure/bounds-and-reach", test_bounds_and_reach);
    g_test_add_func("/measure/strays", test_strays);
    g_test_add_func("/measure/cameras", test_cameras);
    g_test_add_func("/measure/pick", test_pick);
    g_test_add_func("/measure/index-follows-edits", test_index_follows_edits);
    return g_test_run();
}
