/* Patterns, and the copies of them that a part spawns. */
#include "boundary.h"
#include "edit/edit.h"

#define CART \
    BOX(20, 0.5, 21, 1.5) \
    "<particle id='rim' at='20.3 0.5'/><disc id='wheel' on='a rim'/>" \
    "<particle id='bob' at='21 2.5'/><rod id='mast' on='c bob'/><motor id='motor1' on='a b rim'/>"

static const DjProperty properties[] = {
    {"pattern-ref", DJ_REFS, .flags = DJ_PATTERN},
    {"copies", DJ_INTEGER, .fallback.number = 2, .flags = DJ_COPIES},
};

static const DjPartType hatch = {"test.hatch", DJ_PROPERTIES(properties)};

static void build_bumper(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(double));
    dj_actor_watch(dj_actor_particle(self, 0));
}

static void sum_touches(DjActor self)
{
    DjTouch touch;

    for (int cursor = 0; dj_actor_next_touch(dj_actor_particle(self, 0), &cursor, &touch);)
        *(double *)dj_actor_state(self) += touch.impulse;
}

static const DjPartType bumper = {"test.bumper", .min_particles = 1, .max_particles = 1,
                                  .build = build_bumper, .follow = sum_touches};

static DjActor spawn_at(DjWorld *world, double x, double y, bool recycles)
{
    DjTransform place = dj_translation(dj_vec(x, y));

    return dj_actor_spawn(test_actor(world, "hatch"), &place, dj_vec(0, 0), recycles);
}

static DjActor first_copy(DjWorld *world, const char *id)
{
    return dj_actor_next_copy(test_actor(world, id));
}

static void test_a_copy_runs_as_the_pattern_would(void)
{
    g_autoptr(DjWorld) drawn = test_world(FLOOR CART);
    g_autoptr(DjWorld) world = test_world(FLOOR CART "<test.hatch id='hatch' pattern-ref='mast'/>");
    DjActor bob = first_copy(world, "bob");

    g_assert_true(dj_actor_is_pattern(test_actor(world, "rim")));
    g_assert_false(dj_actor_is_pattern(test_actor(world, "floor")));
    g_assert_false(dj_actor_exists(bob) || dj_actor_is_broken(bob));
    test_run(drawn, 0.6);
    /* Each life starts afresh, however the last one went. */
    for (int life = 0; life < 3; life++) {
        test_run(world, 0.25);
        spawn_at(world, -7.0 * life, 0, false);
        test_run(world, 0.6);
        g_assert_cmpint(dj_actor_frame(bob), ==, 36);
        assert_near(dj_actor_position(bob, 0).x + 7 * life, test_position(drawn, "bob").x, 1e-3);
        assert_near(dj_actor_position(bob, 0).y, test_position(drawn, "bob").y, 1e-3);
        dj_actor_release(first_copy(world, "mast"));
        dj_actor_set_mass(bob, 30);
        test_run(world, 0.5);
        dj_actor_remove_whole(bob);
        g_assert_false(dj_actor_exists(first_copy(world, "wheel")));
    }
    g_assert_false(dj_actor_exists(test_actor(world, "box")));
}

static void test_a_copy_is_turned_and_thrown(void)
{
    g_autoptr(DjWorld) world =
        test_world(WEIGHTLESS BOX(0, 0, 1, 1) "<test.hatch id='hatch' pattern-ref='box'/>");
    DjActor hatch_actor = test_actor(world, "hatch");

    g_assert_cmpfloat(dj_box_centre(dj_actor_pattern_box(hatch_actor)).y, ==, 0.5);
    dj_actor_spawn(hatch_actor, &(DjTransform){{0, 1}, {-1, 0}, {5, 5}}, dj_vec(2, 0), false);
    test_run(world, 1);
    assert_near(dj_vec_distance(dj_actor_position(first_copy(world, "b"), 0), dj_vec(7, 6)), 0,
                1e-4);
}

static void test_the_pool_is_bounded(void)
{
    g_autoptr(DjWorld) world =
        test_world("<view bounds-from='-9 -1' bounds-to='9 9'/><particle id='p' at='0 0'/>"
                   "<test.hatch id='hatch' pattern-ref='p'/>");
    DjActor first = spawn_at(world, 1, 8, false);
    DjHandle handle = dj_actor_handle(first);

    advance(world);
    DjActor second = spawn_at(world, 2, 0, false);
    g_assert_false(dj_actor_exists(spawn_at(world, 3, 8, false)));
    g_assert_cmpint(spawn_at(world, 3, 8, true).slot, ==, first.slot);
    g_assert_false(dj_actor_exists(dj_actor_from_handle(first, handle)));

    test_run(world, 1);
    g_assert_true(dj_actor_is_out_of_bounds(second));
    g_assert_cmpint(spawn_at(world, 4, 8, false).slot, ==, second.slot);
    test_run(world, 1);
    assert_near(dj_actor_position(second, 0).y, 8 - GRAVITY / 2, 0.01);
}

static void test_a_copy_feels_its_touches(void)
{
    g_autoptr(DjWorld) world =
        test_world(FLOOR "<particle id='p' at='0 0.05' mass='3'/><test.bumper id='it' on='p'/>"
                         "<test.hatch id='hatch' pattern-ref='p'/>");

    test_run(world, 1);
    spawn_at(world, 0, 1, false);
    test_run(world, 2);
    assert_near(*(double *)dj_actor_state(first_copy(world, "it")), 3 * GRAVITY * 2, 0.3);
}

static void spawn_now_and_then(DjWorld *world)
{
    if (dj_world_frame(world) % 20 == 0)
        spawn_at(world, dj_world_frame(world) % 60 / 10.0, 1, true);
}

static void test_snapshots_cover_copies(void)
{
    g_autoptr(DjLevel) level = test_level(FLOOR CART "<test.hatch id='hatch' pattern-ref='box'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    for (int i = 0; i < 30; i++) {
        spawn_now_and_then(world);
        advance(world);
    }
    assert_replays(world, level, 120, spawn_now_and_then);
}

static void test_a_pattern_may_hold_a_spawner(void)
{
    g_autoptr(DjWorld) world =
        test_world("<particle id='shot' at='0 0'/><particle id='gun' at='1 0' group='tank'/>"
                   "<test.hatch id='barrel' pattern-ref='shot' copies='3' group='tank'/>"
                   "<test.hatch id='hatch' pattern-ref='gun'/>");
    DjTransform place = dj_translation(dj_vec(0, 0));
    int n_shots = 0;

    for (DjActor shot = first_copy(world, "shot"); shot.slot >= 0; shot = dj_actor_next_copy(shot))
        n_shots++;
    g_assert_cmpint(n_shots, ==, 2L * 3);
    spawn_at(world, 0, 0, false);

    DjActor shot = dj_actor_spawn(first_copy(world, "barrel"), &place, dj_vec(0, 0), false);
    g_assert_cmpint(dj_actor_original(shot).slot, ==, test_actor(world, "shot").slot);
}

static void assert_refused(DjLevel *level, const char *reason)
{
    DjFault fault;

    g_assert_null(dj_world_create(level, &fault));
    assert_contains(fault.message, reason);
    dj_level_free(level);
}

static void test_what_cannot_be_spawned_is_refused(void)
{
    assert_refused(
        test_level("<particle id='p' at='0 0' group='g'/><particle id='q' at='1 0' group='h'/>"
                   "<test.hatch id='hatch2' pattern-ref='q' copies='1' group='g'/>"
                   "<test.hatch id='hatch3' pattern-ref='p' copies='1' group='h'/>"
                   "<test.hatch id='hatch4' pattern-ref='p'/>"),
        "a part of what it spawns");
    assert_refused(
        test_level(BOX(0, 0, 1, 1) "<test.hatch id='hatch5' pattern-ref='a' copies='50000'/>"),
        "more than 200000 parts");
    assert_refused(test_level("<particle id='a' at='0 0' fixed='true'/>"
                              "<particle id='b' at='1 0' fixed='true'/><disc id='disc6' on='a b'/>"
                              "<test.hatch id='hatch7' pattern-ref='a'/>"),
                   "scenery cannot be spawned");
}

static void test_a_pose_keeps_the_pattern_and_drops_what_was_removed(void)
{
    g_autoptr(DjLevel) level =
        test_level(FLOOR BOX(0, 0, 1, 1) "<particle id='p' at='3 3'/>"
                                         "<test.hatch id='hatch' pattern-ref='p'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    spawn_at(world, 0, 0, false);
    dj_actor_remove_whole(test_actor(world, "box"));
    test_run(world, 1);

    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    g_assert_true(dj_edit_take_pose(level, frame, NULL));
    g_assert_cmpfloat(dj_part_vector(test_part(level, "p"), "at").y, ==, 3);
    g_assert_cmpint(dj_level_n_parts(level), ==, 5);
}

int main(int argc, char **argv)
{
    static const DjPartType *const types[] = {&hatch, &bumper, NULL};

    g_test_init(&argc, &argv, NULL);
    add_types(types);
    g_test_add_func("/spawning/as-drawn", test_a_copy_runs_as_the_pattern_would);
    g_test_add_func("/spawning/turned", test_a_copy_is_turned_and_thrown);
    g_test_add_func("/spawning/pool", test_the_pool_is_bounded);
    g_test_add_func("/spawning/touches", test_a_copy_feels_its_touches);
    g_test_add_func("/spawning/snapshots", test_snapshots_cover_copies);
    g_test_add_func("/spawning/nested", test_a_pattern_may_hold_a_spawner);
    g_test_add_func("/spawning/refused", test_what_cannot_be_spawned_is_refused);
    g_test_add_func("/spawning/pose", test_a_pose_keeps_the_pattern_and_drops_what_was_removed);
    return g_test_run();
}
