/* A world's parts, named by handles, as they are removed and restored. */
#include <dejeweled/shapes.h>

#include "support.h"

#define HANGING \
    "<particle id='top' at='0 0' fixed='true'/><particle id='bob' at='0 -1' tags='load'/>" \
    "<rod id='arm' on='top bob'/>"

static void test_a_handle_outlives_callbacks_but_not_its_part(void)
{
    g_autoptr(DjWorld) world = test_world(HANGING);
    DjActor top = test_actor(world, "top");
    DjHandle arm = dj_actor_handle(test_actor(world, "arm"));

    test_run(world, 0.5);
    g_assert_cmpstr(dj_part_id(dj_actor_part(dj_actor_from_handle(top, arm))), ==, "arm");
    g_assert_false(dj_actor_exists(dj_actor_from_handle(top, (DjHandle){0})));

    dj_actor_remove(dj_actor_from_handle(top, arm));
    g_assert_false(dj_actor_exists(dj_actor_from_handle(top, arm)));
    g_assert_false(dj_actor_exists(dj_actor_first(top, "rod")));

    /* Nothing breaks, and it falls g t² / 2. A world keeps only its last step's events. */
    for (int frame = 0; frame < DJ_FRAME_RATE; frame++) {
        int n_events;

        test_run(world, DJ_FRAME_TIME);
        dj_world_events(world, &n_events);
        g_assert_cmpint(n_events, ==, 0);
    }
    assert_near(test_position(world, "bob").y, -1 - 9.81 / 2, 0.01);
}

static void test_parts_go_with_their_particle(void)
{
    g_autoptr(DjWorld) world =
        test_world(HANGING "<particle id='post' at='3 0' fixed='true' radius='0.5'/>"
                           "<particle id='ball' at='3 0.55'/>");
    DjActor top = test_actor(world, "top");
    DjHit hit;

    test_run(world, 2);
    assert_near(test_position(world, "ball").y, 0.55, 0.01);
    dj_actor_remove(test_actor(world, "bob"));
    dj_actor_remove(test_actor(world, "post"));
    g_assert_false(dj_actor_exists(test_actor(world, "arm")));
    g_assert_false(dj_actor_exists(dj_actor_first_tagged(top, "load")));
    g_assert_false(dj_actor_cast_ray(top, dj_vec(2, 0), dj_vec(4, 0), &hit));

    /* The ball had gone to sleep on the post. */
    test_run(world, 1);
    assert_near(test_position(world, "ball").y, 0.55 - 9.81 / 2, 0.1);
}

static int count_shapes(const DjFrame *frame)
{
    DjShapeList *list = dj_shape_list_new();
    int count;

    dj_shape_list_begin(list, &(DjCamera){.scale = 100, .width = 400, .height = 400}, 0);
    dj_shape_list_add_frame(list, frame);
    dj_shape_list_layer(list, DJ_DEPTH_LINE, &count);
    dj_shape_list_free(list);
    return count;
}

static void test_snapshots_and_frames_cover_removal(void)
{
    g_autoptr(DjWorld) world = test_world(HANGING);
    DjActor top = test_actor(world, "top");
    DjHandle arm = dj_actor_handle(test_actor(world, "arm"));
    g_autoptr(GBytes) snapshot = dj_world_snapshot(world);
    g_autoptr(DjFrame) before = dj_frame_capture(world);
    uint64_t hash = dj_world_hash(world);

    dj_actor_remove(test_actor(world, "arm"));
    g_autoptr(DjFrame) after = dj_frame_capture(world);
    g_assert_cmpuint(dj_world_hash(world), !=, hash);
    g_assert_cmpint(count_shapes(before), ==, 1);
    g_assert_cmpint(count_shapes(after), ==, 0);

    dj_world_restore(world, snapshot);
    g_assert_true(dj_actor_exists(dj_actor_from_handle(top, arm)));
    g_assert_cmpuint(dj_world_hash(world), ==, hash);
    test_run(world, 1);
    assert_near(test_position(world, "bob").y, -1, 1e-3);
}

/* Other parts still name what has gone, by its slot. */
static void test_bundled_parts_survive_any_removal(void)
{
    static const char *const files[] = {"data/examples/machine-shop.djlevel",
                                        "data/packs/first-cuts/chain-reaction.djlevel",
                                        "data/packs/bright-ideas/windmill.djlevel"};

    for (int i = 0; i < DJ_COUNT(files); i++) {
        g_autoptr(DjLevel) level = dj_level_load(test_registry(), test_source_path(files[i]), NULL);

        dj_level_foreach(level, slot) {
            g_autoptr(DjWorld) world = dj_world_new(level, NULL);

            test_run(world, 0.05);
            dj_actor_remove(dj_world_actor(world, slot));
            test_run(world, 0.1);

            g_autoptr(DjFrame) frame = dj_frame_capture(world);
            g_assert_false(dj_actor_exists(dj_frame_actor(frame, slot)));
            count_shapes(frame);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/handles/stale", test_a_handle_outlives_callbacks_but_not_its_part);
    g_test_add_func("/handles/particle", test_parts_go_with_their_particle);
    g_test_add_func("/handles/snapshots", test_snapshots_and_frames_cover_removal);
    g_test_add_func("/handles/bundled", test_bundled_parts_survive_any_removal);
    return g_test_run();
}
