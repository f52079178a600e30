/* A level that starts from a frame of its run goes on as that run did. */
#include "edit/select.h"
#include "game/place.h"
#include "helpers.h"

/* Returns the run, which stands at the frame that was taken. */
static DjWorld *take_pose_at(DjLevel *level, double seconds)
{
    DjWorld *world = dj_world_new(level, NULL);

    test_run(world, seconds);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_true(dj_edit_take_pose(level, frame, NULL));
    assert_whole(level);
    return world;
}

static void assert_goes_on_alike(DjLevel *level, double seconds, const char *id, double tolerance)
{
    g_autoptr(DjWorld) old = take_pose_at(level, seconds);
    g_autoptr(DjWorld) posed = dj_world_new(level, NULL);

    for (int i = 0; i < 10; i++) {
        test_run(old, 0.2);
        test_run(posed, 0.2);
        assert_near(dj_vec_distance(test_position(old, id), test_position(posed, id)), 0,
                    tolerance);
    }
}

static void test_a_cut_limb_stays_cut(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='l' at='-5 0' fixed='true'/><particle id='r' at='5 0' fixed='true'/>"
        "<wall id='floor' on='l r'/><particle id='a' at='0 2' fixed='true'/>"
        "<particle id='b' at='0 1'/><limb id='arm' on='a b' strength='5'/>");

    assert_goes_on_alike(level, 2, "b", 0.01);
    g_assert_cmpint(dj_level_find(level, "arm"), ==, -1);
}

static void test_a_torn_doll_lies_still(void)
{
    const DjStamp *stamp = dj_registry_find_stamp(test_registry(), "ragdoll");
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    g_autoptr(DjLevel) level = dj_stamp_make(test_registry(), stamp, options);
    int n_limbs = 0;

    dj_level_add_part(level, "wall",
                      DJ_ON(dj_level_add_particle(level, dj_vec(-9, -2), "fixed=true"),
                            dj_level_add_particle(level, dj_vec(9, -2), "fixed=true")),
                      "endless=true");
    dj_level_foreach(level, slot)
        if (g_str_equal(dj_part_type_name(dj_level_get(level, slot)), "limb") && n_limbs++ % 3 == 1)
            dj_level_add_part(level, "timer", NULL, "delay=0.1;releases-ref=%s",
                              dj_part_id(dj_level_get(level, slot)));

    g_autoptr(DjWorld) old = take_pose_at(level, 10);
    g_autoptr(DjWorld) posed = dj_world_new(level, NULL);
    test_run(posed, 0.1);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        g_assert_false(dj_actor_is_broken(test_actor(old, dj_part_id(part))));
        if (dj_part_is_particle(part))
            assert_near(
                dj_vec_distance(test_position(posed, dj_part_id(part)), dj_part_vector(part, "at")),
                0, 0.06);
    }
}

/* The ball falls straight onto the place where an end of the wall was. */
static void test_a_released_wall_leaves_no_posts(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='l' at='0 0' fixed='true'/><particle id='r' at='4 0' fixed='true'/>"
        "<wall id='w' on='l r'/><particle id='ball' at='0 5' radius='0.2'/>"
        "<timer id='t' delay='0.1' releases-ref='w'/>");
    g_autoptr(DjWorld) old = take_pose_at(level, 0.5);
    g_autoptr(DjWorld) posed = dj_world_new(level, NULL);

    test_run(posed, 2);
    g_assert_cmpfloat(test_position(posed, "ball").y, <, -10);
}

static void test_a_released_particle_still_joins(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 2' fixed='true'/><particle id='b' at='0 1'/>"
                   "<rod id='r' on='a b'/><timer id='t' delay='0.1' releases-ref='b'/>");

    assert_goes_on_alike(level, 0.5, "b", 1e-3);
    g_assert_false(dj_part_flag(test_part(level, "b"), "solid"));
}

static void test_drives_go_on(void)
{
    static const char *const drives[] = {
        "<piston id='d' on='a b' phase='30' waits='true'/>",
        "<piston id='d' on='a b' drive='push' period='3' waits='true'/>",
        "<rod id='r' on='a b'/><motor id='d' on='a c b' waits='true'/>",
    };

    for (int i = 0; i < DJ_COUNT(drives); i++) {
        g_autoptr(DjLevel) level =
            test_level("<physics gravity='0 0'/><particle id='a' at='0 0' fixed='true'/>"
                       "<particle id='c' at='0 -3' fixed='true'/><particle id='b' at='1 0'/>%s"
                       "<timer id='t' delay='0.3' starts-ref='d'/>",
                       drives[i]);
        assert_goes_on_alike(level, 1, "b", 0.02);
    }
}

static void test_a_timer_goes_on(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 2' fixed='true'/><particle id='b' at='0 1'/><rod id='r' on='a b'/>"
        "<timer id='first' delay='0.5' starts-ref='second e'/>"
        "<timer id='second' delay='1' waits='true' releases-ref='r'/>"
        "<particle id='c' at='5 0' fixed='true'/><particle id='d' at='6 0' fixed='true'/>"
        "<emitter id='e' on='c d' waits='true'/>");

    assert_goes_on_alike(level, 1, "b", 1e-3);
    g_assert_true(dj_part_flag(test_part(level, "first"), "waits"));
    g_assert_false(dj_part_flag(test_part(level, "e"), "waits"));
}

/* The jewel lies inside a thick limb, which would push it out were they no longer one family. */
static void test_a_loose_jewel_stays_loose(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<physics gravity='0 0'/><particle id='a' at='0 0' fixed='true'/>"
        "<particle id='b' at='2 0' fixed='true'/><limb id='arm' on='a b' thickness='0.5'/>"
        "<particle id='g' at='1 0.1'/><jewel id='j' on='g' in-ref='arm' leap='0'/>"
        "<timer id='t' delay='0.1' starts-ref='j'/>");

    assert_goes_on_alike(level, 0.5, "g", 1e-3);
    g_assert_false(dj_part_is_set(test_part(level, "j"), "in-ref"));
}

static void test_a_lock_refuses(void)
{
    g_autoptr(DjLevel) level =
        test_level("<layer name='L' locked='true'/><particle id='a' at='0 2' layer='L'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    g_autoptr(GError) error = NULL;

    test_run(world, 1);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_false(dj_edit_take_pose(level, frame, &error));
    assert_contains(error->message, "“L” is locked");
    assert_at(level, "a", 0, 2);
}

static void test_a_filter_refuses(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 2' fixed='true'/><particle id='b' at='0 1'/>"
                   "<rod id='r' on='a b' strength='5'/>"
                   "<no-go id='pit' from='5 0' to='6 1' parts-ref='r'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    g_autoptr(GError) error = NULL;

    test_run(world, 0.5);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_false(dj_edit_take_pose(level, frame, &error));
    assert_contains(error->message, "“pit” would lose every part");
}

static void test_a_held_piston_goes_back_at_its_own_speed(void)
{
    g_autoptr(DjLevel) level =
        test_level("<physics gravity='0 0'/><particle id='a' at='0 0' fixed='true'/>"
                   "<particle id='b' at='1 0'/><piston id='d' on='a b' drive='key-z'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    dj_world_add_input(world, &(DjInput){.action = "key-z", .value = 1});
    test_run(world, 2);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_true(dj_edit_take_pose(level, frame, NULL));

    /* It is 0.5 m out, and a stroke takes 1 s. */
    g_autoptr(DjWorld) posed = dj_world_new(level, NULL);
    test_run(posed, 0.5);
    assert_near(test_position(posed, "b").x, 1.25, 1e-3);
    test_run(posed, 1);
    assert_near(test_position(posed, "b").x, 1, 1e-3);
}

static void test_fuses_and_fuel_burn_on(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<physics gravity='0 0'/><particle id='tail' at='0 0'/><particle id='nose' at='1 0'/>"
        "<thruster id='jet' on='tail nose' thrust='2' fuel='1'/>"
        "<particle id='early' at='0 9'/><bomb id='first' on='early' fuse='0.4'/>"
        "<particle id='late' at='0 1'/><bomb id='second' on='late' fuse='0.8'/>");

    dj_world_free(take_pose_at(level, 0.5));
    assert_near(dj_part_number(test_part(level, "jet"), "fuel"), 0.5, 1e-9);
    assert_near(dj_part_number(test_part(level, "second"), "fuse"), 0.3, 1e-9);
    g_assert_cmpfloat(dj_part_number(test_part(level, "first"), "blast"), ==, 0);
    dj_world_free(take_pose_at(level, 0.5));
    g_assert_cmpint(dj_level_find(level, "first"), ==, -1);
    g_assert_cmpint(dj_level_find(level, "early"), ==, -1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/take-pose/cut-limb-stays-cut", test_a_cut_limb_stays_cut);
    g_test_add_func("/edit/take-pose/torn-doll-lies-still", test_a_torn_doll_lies_still);
    g_test_add_func("/edit/take-pose/wall-leaves-no-posts", test_a_released_wall_leaves_no_posts);
    g_test_add_func("/edit/take-pose/particle-still-joins", test_a_released_particle_still_joins);
    g_test_add_func("/edit/take-pose/drives-go-on", test_drives_go_on);
    g_test_add_func("/edit/take-pose/timer-goes-on", test_a_timer_goes_on);
    g_test_add_func("/edit/take-pose/loose-jewel-stays-loose", test_a_loose_jewel_stays_loose);
    g_test_add_func("/edit/take-pose/lock-refuses", test_a_lock_refuses);
    g_test_add_func("/edit/take-pose/filter-refuses", test_a_filter_refuses);
    g_test_add_func("/edit/take-pose/held-piston", test_a_held_piston_goes_back_at_its_own_speed);
    g_test_add_func("/edit/take-pose/fuses-and-fuel", test_fuses_and_fuel_burn_on);
    return g_test_run();
}
