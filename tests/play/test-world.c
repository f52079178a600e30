#include "proof/pose.h"
#include "race.h"

#define FLOOR \
    "<particle id='l' at='-1 0' fixed='true'/><particle id='r' at='1 0' fixed='true'/>" \
    "<wall id='floor' on='l r' endless='true'/>"

static void assert_cannot_run(const char *parts, const char *cause)
{
    g_autoptr(DjLevel) level = test_level("<particle id='a' at='0 0'/>\n%s", parts);
    g_autoptr(GError) error = NULL;

    g_assert_null(dj_world_new(level, &error));
    assert_contains(error->message, "test.djlevel:2: ");
    assert_contains(error->message, cause);
}

static void test_what_cannot_run_is_named(void)
{
    assert_cannot_run("<acme.winch id='w' on='a'/>", "w: no plugin provides the type “acme.winch”");
    assert_cannot_run("<race.relay id='w' next-ref='gone'/>", "“gone”");
    assert_cannot_run("<rod id='w' on='a a'/>", "both its ends");
    assert_cannot_run("<particle id='z' at='7 7'/><motor id='w' on='a z z'/>",
                      "w: it is on the particle “z” twice");
    assert_cannot_run("<particle id='z' at='7 7'/><door id='w' on='a z a'/>", "“a” twice");
    assert_cannot_run("<particle id='z' at='7 7'/><pin id='w' on='z a z'/>", "“z” twice");
    assert_cannot_run("<particle id='z' at='7 7'/><pulley id='w' on='a z a z'/>", "twice");
}

static int frame_of_event(DjWorld *world, const char *name, int last_frame)
{
    while (dj_world_frame(world) < last_frame) {
        int count;
        g_assert_true(dj_world_step(world, NULL));
        for (const DjEvent *event = dj_world_events(world, &count); count-- > 0; event++)
            if (g_str_equal(event->name, name))
                return event->frame;
    }
    return -1;
}

/* The goal sees a frame at the start of the next step. */
static void test_outcomes(void)
{
    static const struct {
        const char *speed, *event;
        int frame;
    } cases[] = {{"1", DJ_EVENT_WON, 61}, {"-1", DJ_EVENT_LOST, 62}, {"0.1", DJ_EVENT_LOST, 180}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjWorld) world = test_world("<physics gravity='0 0'/><rules time-limit='3'/>"
                                              "<particle id='a' at='0.01 0' velocity='%s 0'/>"
                                              "<race.finish id='goal' on='a'/>",
                                              cases[i].speed);
        g_assert_cmpint(frame_of_event(world, cases[i].event, 600), ==, cases[i].frame);
        test_run(world, 12);
        g_assert_cmpint(dj_world_outcome(world), ==, i == 0 ? DJ_WON : DJ_LOST);
    }
}

static void test_leaving_the_bounds(void)
{
    g_autoptr(DjWorld) world = test_world("<view bounds-from='-5 -5' bounds-to='5 5'/><particle "
                                          "id='a' at='0 0'/><race.boot id='b' on='a'/>");

    g_assert_cmpint(frame_of_event(world, DJ_EVENT_OUT_OF_BOUNDS, 600), ==,
                    (int)ceil(sqrt(2 * 5 / 9.81) * DJ_FRAME_RATE));
    g_assert_true(dj_actor_is_out_of_bounds(test_actor(world, "a")));
    g_assert_true(dj_actor_is_out_of_bounds(test_actor(world, "b")));
}

static void test_a_ring_of_starts_ends(void)
{
    g_autoptr(DjWorld) world =
        test_world("<race.relay id='a' next-ref='b'/><race.relay id='b' next-ref='a'/>");
    int count;

    g_assert_true(dj_world_step(world, NULL));
    dj_world_events(world, &count);
    g_assert_cmpint(count, ==, 2);
}

static DjWorld *kicked_world(const DjLevel *level)
{
    DjWorld *world = dj_world_new(level, NULL);

    dj_world_add_input(world, &(DjInput){90, "kick", .value = -2});
    dj_world_add_input(world, &(DjInput){20, "kick", .value = 3});
    return world;
}

static void test_snapshots_hold_state_randomness_and_touches(void)
{
    g_autoptr(DjLevel) level =
        test_level(FLOOR "<particle id='a' at='0 0.5' bounce='0.6'/><race.boot id='b' on='a'/>");
    g_autoptr(DjWorld) whole = kicked_world(level);
    g_autoptr(DjWorld) resumed = kicked_world(level);

    for (int frame = 0; frame < 150; frame++) {
        g_autoptr(GBytes) snapshot = dj_world_snapshot(whole);
        test_run(resumed, 0.05);
        dj_world_restore(resumed, snapshot);
        g_assert_true(dj_world_step(whole, NULL) && dj_world_step(resumed, NULL));
        g_assert_cmphex(dj_world_hash(resumed), ==, dj_world_hash(whole));
    }
}

static void test_empty_slots_do_not_change_the_hash(void)
{
    const char *parts = FLOOR "<particle id='a' at='0 1'/><race.boot id='b' on='a'/>";
    g_autoptr(DjLevel) edited = test_level("<particle id='gone' at='0 0'/>%s", parts);
    g_autoptr(DjWorld) fresh = test_world("%s", parts);

    dj_level_put(edited, dj_level_find(edited, "gone"), NULL);
    g_autoptr(DjWorld) world = dj_world_new(edited, NULL);
    test_run(world, 1);
    test_run(fresh, 1);
    g_assert_cmphex(dj_world_hash(world), ==, dj_world_hash(fresh));
}

static void test_a_pose_keeps_the_design(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='top' at='0 0' fixed='true'/><particle id='bob' at='0 -2' velocity='0 -1'/>"
        "<rod id='spring' on='top bob' stiffness='10' damping='6'/>");
    DjWorld *world = dj_world_new(level, NULL);

    test_run(world, 10);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    dj_world_free(world);
    dj_level_take_pose(level, frame);

    assert_near(dj_part_vector(test_part(level, "bob"), "at").y, -2 - 9.81 / 10, 0.01);
    g_assert_false(dj_part_is_set(test_part(level, "bob"), "velocity"));
    g_assert_cmpfloat(dj_part_number(test_part(level, "spring"), "length"), ==, 2);
}

static void test_a_crowd_is_named(void)
{
    g_autoptr(DjLevel) level = dj_level_new(test_registry());
    g_autoptr(GError) error = NULL;

    for (int i = 0; i < 1000; i++)
        dj_level_add_particle(level, dj_vec(0, 0), NULL);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    g_assert_false(dj_world_step(world, &error));
    g_assert_error(error, DJ_ERROR, DJ_ERROR_UNSTABLE);
    assert_contains(error->message, "far too many shapes overlap it at frame 1");
}

static void assert_hit(DjActor self, DjVec from, DjVec to, const char *id, DjVec at, DjVec normal)
{
    DjHit hit;

    g_assert_true(dj_actor_cast_ray(self, from, to, &hit));
    g_assert_cmpstr(dj_part_id(dj_actor_part(hit.other)), ==, id);
    assert_near(dj_vec_distance(hit.point, at), 0, 1e-9);
    assert_near(dj_vec_distance(hit.normal, normal), 0, 1e-9);
    assert_near(hit.fraction, dj_vec_distance(from, at) / dj_vec_distance(from, to), 1e-9);
}

/* The rays that miss a centre meet the circle at a 3-4-5 triangle. */
static void test_rays(void)
{
    g_autoptr(DjWorld) world = test_world(
        FLOOR "<particle id='ball' at='0 3' radius='0.5' fixed='true'/>"
              "<particle id='ghost' at='0 5' radius='0.5' fixed='true' solid='false'/>"
              "<particle id='a' at='4 2' radius='1.5' fixed='true'/>"
              "<particle id='b' at='4 6' fixed='true'/><wall id='post' on='a b' thickness='1'/>");
    DjActor ball = test_actor(world, "ball");
    DjHit hit;

    assert_hit(ball, dj_vec(0.3, 9), dj_vec(0.3, -1), "ball", dj_vec(0.3, 3.4), dj_vec(0.6, 0.8));
    assert_hit(ball, dj_vec(0, 3), dj_vec(0, -1), "floor", dj_vec(0, 0), dj_vec(0, 1));
    assert_hit(ball, dj_vec(-20, 1), dj_vec(-22, -1), "floor", dj_vec(-21, 0), dj_vec(0, 1));
    assert_hit(ball, dj_vec(1, 2), dj_vec(9, 2), "post", dj_vec(3.5, 2), dj_vec(-1, 0));
    assert_hit(ball, dj_vec(9, 3), dj_vec(-9, 3), "post", dj_vec(4.5, 3), dj_vec(1, 0));
    assert_hit(ball, dj_vec(4.3, 9), dj_vec(4.3, 0), "post", dj_vec(4.3, 6.4), dj_vec(0.6, 0.8));
    g_assert_false(dj_actor_cast_ray(ball, dj_vec(0, 9), dj_vec(0, 3.6), &hit));
    g_assert_false(dj_actor_cast_ray(ball, dj_vec(0, 7), dj_vec(9, 7), &hit));
    g_assert_false(dj_actor_cast_ray(ball, dj_vec(2, -1), dj_vec(2, 1), &hit));
    g_assert_false(dj_actor_cast_ray(ball, dj_vec(2, 1), dj_vec(2, 1), &hit));

    g_autoptr(DjFrame) before = dj_frame_capture(world);
    dj_actor_set_solid(test_actor(world, "ghost"), true);
    dj_actor_release(test_actor(world, "post"));
    assert_hit(ball, dj_vec(9, 5), dj_vec(-9, 5), "ghost", dj_vec(0.5, 5), dj_vec(1, 0));
    assert_hit(dj_frame_actor(before, ball.slot), dj_vec(-9, 5), dj_vec(9, 5), "post",
               dj_vec(3.5, 5), dj_vec(-1, 0));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    use_race_parts();
    g_test_add_func("/world/cannot-run", test_what_cannot_run_is_named);
    g_test_add_func("/world/outcomes", test_outcomes);
    g_test_add_func("/world/bounds", test_leaving_the_bounds);
    g_test_add_func("/world/ring-of-starts", test_a_ring_of_starts_ends);
    g_test_add_func("/world/snapshots", test_snapshots_hold_state_randomness_and_touches);
    g_test_add_func("/world/empty-slots", test_empty_slots_do_not_change_the_hash);
    g_test_add_func("/world/pose", test_a_pose_keeps_the_design);
    g_test_add_func("/world/crowd", test_a_crowd_is_named);
    g_test_add_func("/world/rays", test_rays);
    return g_test_run();
}
