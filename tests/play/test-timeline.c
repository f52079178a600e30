#include "boundary.h"
#include "proof/timeline-trail.h"
#include "proof/timeline.h"

/* A double pendulum, a rod that snaps, bouncing balls and a piston on a key: any slip shows. */
static DjLevel *busy_level(void)
{
    return test_level(
        "<particle id='top' at='0 3' fixed='true'/>"
        "<particle id='a' at='1 3'/><particle id='b' at='1 4'/>"
        "<rod id='ra' on='top a'/><rod id='rb' on='a b'/>"
        "<particle id='c' at='-1 3' mass='2'/><rod id='weak' on='top c' strength='40'/>"
        "<particle id='d' at='0.02 1' radius='0.2' bounce='0.8'/>"
        "<particle id='e' at='0 0.3' radius='0.3'/>"
        "<particle id='l' at='-5 0' fixed='true'/>"
        "<particle id='r' at='5 0' fixed='true'/>"
        "<wall id='floor' on='l r' endless='true'/>"
        "<particle id='tip' at='4 0.05'/><piston id='ram' on='r tip' drive='key-z'/>");
}

static DjTimeline *timeline_of(const DjLevel *level)
{
    g_autoptr(GError) error = NULL;
    DjTimeline *timeline = dj_timeline_new(level, NULL, &error);

    g_assert_no_error(error);
    return timeline;
}

/* Returns the number of moves that it took. */
static int seek(DjTimeline *timeline, int frame)
{
    int moves = 1;

    while (!dj_timeline_approach(timeline, frame))
        moves++;
    return moves;
}

static uint64_t hash_at(DjTimeline *timeline, int frame)
{
    seek(timeline, frame);
    g_assert_cmpint(dj_world_frame(dj_timeline_world(timeline)), ==, frame);
    return dj_world_hash(dj_timeline_world(timeline));
}

/* The hashes of an uninterrupted run, from frame 0. */
static uint64_t *plain_run(const DjLevel *level, const DjInput *input, int n_inputs, int last)
{
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    uint64_t *hashes = g_new(uint64_t, last + 1);

    for (int i = 0; i < n_inputs; i++)
        dj_world_add_input(world, &input[i]);
    for (int frame = 0; frame <= last; frame++) {
        hashes[frame] = dj_world_hash(world);
        g_assert_true(dj_world_step(world, NULL));
    }
    return hashes;
}

static void test_any_order(void)
{
    g_autoptr(DjLevel) level = busy_level();
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    g_autofree uint64_t *expected = plain_run(level, NULL, 0, 600);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (int i = 0; i < 200; i++) {
        int frame = g_rand_int_range(random, 0, 601);
        g_assert_cmpuint(hash_at(timeline, frame), ==, expected[frame]);
        if (g_rand_boolean(random))
            dj_frame_unref(dj_timeline_capture(timeline));
    }
    for (int frame = 600; frame >= 540; frame--)
        g_assert_cmpuint(hash_at(timeline, frame), ==, expected[frame]);
}

static void test_keyframes_are_bounded(void)
{
    const int last = 5 * 60 * DJ_FRAME_RATE;
    g_autoptr(DjLevel) level = test_level("<physics substeps='2'/>"
                                          "<particle id='a' at='0 0' velocity='1 0'/>");
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    g_autofree uint64_t *expected = plain_run(level, NULL, 0, last);

    while (!dj_timeline_approach(timeline, last))
        g_assert_cmpint(dj_timeline_n_keyframes(timeline), <=, DJ_MOST_KEYFRAMES);
    for (int frame = last - 1; frame > 0; frame -= 1777) {
        g_assert_cmpint(seek(timeline, frame), <=, 2 * last / DJ_MOST_KEYFRAMES + 1);
        g_assert_cmpuint(hash_at(timeline, frame), ==, expected[frame]);
    }
}

static void test_viewer_and_forecast_take_turns(void)
{
    g_autoptr(DjLevel) level = busy_level();
    g_autoptr(DjTimeline) timeline = timeline_of(level);

    seek(timeline, 200);
    for (int i = 1; i < 100; i++) {
        g_assert_cmpint(seek(timeline, i), <=, 2);
        dj_frame_unref(dj_timeline_capture(timeline));
        g_assert_cmpint(seek(timeline, 200 + i), <=, 2);
    }
}

static void test_events_are_kept_once(void)
{
    g_autoptr(DjLevel) level = busy_level();
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    const GArray *events = dj_timeline_events(timeline);

    seek(timeline, 120);
    seek(timeline, 0);
    for (int frame = 0; frame <= 120; frame++)
        seek(timeline, frame);
    g_assert_cmpuint(events->len, ==, 1);

    DjEvent event = g_array_index(events, DjEvent, 0);
    g_assert_cmpstr(event.name, ==, DJ_EVENT_BREAK);
    g_assert_cmpint(event.slot, ==, dj_level_find(level, "weak"));
    seek(timeline, event.frame - 1);
    g_assert_false(dj_actor_is_broken(test_actor(dj_timeline_world(timeline), "weak")));
    seek(timeline, event.frame);
    g_assert_true(dj_actor_is_broken(test_actor(dj_timeline_world(timeline), "weak")));

    dj_timeline_add_input(timeline, &(DjInput){event.frame - 1, "key-z", .value = 1});
    g_assert_cmpuint(events->len, ==, 0);
}

static void test_input_rewrites_the_future(void)
{
    const DjInput input[] = {{50, "key-z", .value = 1}, {90, "key-z", .value = 0}};
    g_autoptr(DjLevel) level = busy_level();
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    g_autofree uint64_t *expected = plain_run(level, input, 2, 200);
    uint64_t untouched = hash_at(timeline, 200);

    for (int i = 0; i < 2; i++) {
        dj_frame_unref(dj_timeline_capture(timeline));
        dj_timeline_add_input(timeline, &input[i]);
        g_assert_cmpint(dj_timeline_length(timeline), ==, input[i].frame);
        g_assert_cmpuint(hash_at(timeline, 200), !=, untouched);
    }
    for (int frame = 200; frame >= 0; frame -= 7)
        g_assert_cmpuint(hash_at(timeline, frame), ==, expected[frame]);
}

static void test_trying_a_key_leaves_no_mark(void)
{
    const DjInput press = {20, "key-z", .value = 1};
    g_autoptr(DjLevel) level = busy_level();
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    g_autofree uint64_t *expected = plain_run(level, &press, 1, 60);

    dj_timeline_add_input(timeline, &press);
    seek(timeline, 10);
    g_assert_true(dj_timeline_answers_to(timeline, "key-z"));
    g_assert_false(dj_timeline_answers_to(timeline, "key-x"));
    g_assert_cmpuint(hash_at(timeline, 60), ==, expected[60]);
    g_assert_cmpuint(hash_at(timeline, 1), ==, expected[1]);
}

static void test_taking_over_lets_go(void)
{
    const DjInput recorded[] = {
        {5, "left", .value = 1}, {8, "left", .value = 0},     {10, "up", .value = 1},
        {12, DJ_INPUT_PRESS},    {14, DJ_INPUT_MOVE, {3, 4}}, {40, "up", .value = 0},
        {50, DJ_INPUT_RELEASE},
    };
    DJ_AUTOFREE DjInputLog log = {0};
    g_autoptr(GString) story = g_string_new(NULL);

    for (int i = 0; i < DJ_COUNT(recorded); i++)
        dj_input_log_add(&log, &recorded[i]);
    dj_input_log_add(&log, &(DjInput){20, "down", .value = 1});
    for (int i = 5; i < log.count; i++) {
        const DjInput *input = &log.items[i];
        g_string_append_printf(story, "%d %s %g; ", input->frame, input->action, input->value);
    }
    g_assert_cmpstr(story->str, ==, "20 up 0; 20 release 0; 20 down 1; ");
    g_assert_cmpfloat(log.items[6].at.x, ==, 3);
}

static DjTrail *trace(DjTimeline *timeline, const char *id, int first, int last)
{
    DjWorld *world = dj_timeline_world(timeline);
    int slot = dj_level_find(dj_world_level(world), id);
    DjTrail *trail = dj_trail_new(world, &slot, 1, first, last, true);

    for (int frame = 0; frame <= last + 5; frame++) {
        seek(timeline, frame);
        dj_trail_offer(trail, world);
    }
    g_assert_cmpint(trail->n_frames, ==, last - first + 1);
    return trail;
}

static void test_trail_of_a_throw(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='a' at='0 0' velocity='3 4'/>");
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    g_autoptr(DjTrail) trail = trace(timeline, "a", 30, 90);

    for (int i = 0; i < trail->n_frames; i++) {
        double t = (30 + i) * DJ_FRAME_TIME;
        assert_near(dj_trail_point(trail, 0, i).x, 3 * t, 1e-5);
        assert_near(dj_trail_point(trail, 0, i).y, 4 * t - GRAVITY * t * t / 2, 5e-3);
        assert_near(g_array_index(trail->values, double, i), hypot(3, 4 - GRAVITY * t), 1e-2);
    }
    g_assert_cmpint(dj_frame_number(trail->skins->pdata[2]), ==, 30 + 2 * DJ_SKIN_SPACING);

    g_autoptr(DjTrail) copy = dj_trail_copy(trail);
    dj_trail_forget_after(trail, 30 + DJ_SKIN_SPACING - 1);
    g_assert_cmpint(dj_trail_next(trail), ==, 30 + DJ_SKIN_SPACING);
    g_assert_cmpuint(trail->skins->len, ==, 1);
    g_assert_cmpuint(copy->values->len, ==, 61);
}

/* Let go from the horizontal, a pendulum pulls three times its weight at the bottom. */
static void test_trail_of_a_rod(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='top' at='0 0' fixed='true'/>"
                                          "<particle id='bob' at='1 0' mass='2'/>"
                                          "<rod id='arm' on='top bob'/>");
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    g_autoptr(DjTrail) trail = trace(timeline, "arm", 0, 60);
    double peak = 0;

    for (guint i = 0; i < trail->values->len; i++)
        peak = MAX(peak, g_array_index(trail->values, double, i));
    assert_near(peak, 3 * 2 * GRAVITY, 0.5);
    g_assert_cmpuint(trail->particles->len, ==, 1);
    g_assert_cmpint(g_array_index(trail->particles, int, 0), ==, dj_level_find(level, "bob"));
}

static void test_a_release_is_no_break(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='top' at='0 1' fixed='true'/><particle id='bob' at='0 0'/>"
                   "<rod id='rod' on='top bob'/><timer id='timer' delay='1' releases-ref='rod'/>");
    g_autoptr(DjTimeline) timeline = timeline_of(level);
    const GArray *events = dj_timeline_events(timeline);

    seek(timeline, 90);
    g_assert_cmpuint(events->len, ==, 2);

    DjEvent event = g_array_index(events, DjEvent, 1);
    g_assert_cmpint(event.slot, ==, dj_level_find(level, "rod"));
    g_assert_cmpstr(event.name, ==, DJ_EVENT_RELEASE);
    g_assert_cmpstr(event.label, ==, "Released");
    g_assert_cmphex(event.color, !=, DJ_RED);
}

static int first_bad_frame;

static void step_fickle(DjActor self)
{
    if (dj_actor_frame(self) >= first_bad_frame)
        dj_actor_set_velocity(self, 0, dj_vec(NAN, 0));
}

/* So it is when a plugin is stopped, or keeps state of its own. */
static void test_a_known_frame_may_fail(void)
{
    static const DjPartType fickle = {"test.fickle", .min_particles = 1, .max_particles = 1,
                                      .step = step_fickle};
    static const DjPartType *const types[] = {&fickle, NULL};

    add_types(types);
    first_bad_frame = 100;

    g_autoptr(DjLevel) level =
        test_level("<particle id='p' at='0 0'/><test.fickle id='f' on='p'/>");
    g_autoptr(DjTimeline) timeline = timeline_of(level);

    seek(timeline, 200);
    g_assert_cmpint(dj_timeline_length(timeline), ==, 100);
    first_bad_frame = 33;
    seek(timeline, 40);
    g_assert_cmpint(dj_timeline_length(timeline), ==, 33);
    g_assert_cmpint(dj_world_frame(dj_timeline_world(timeline)), ==, 33);
    assert_contains(dj_timeline_failure(timeline)->message, "non-finite at frame 34");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/timeline/any-order", test_any_order);
    g_test_add_func("/timeline/keyframes-are-bounded", test_keyframes_are_bounded);
    g_test_add_func("/timeline/viewer-and-forecast-take-turns",
                    test_viewer_and_forecast_take_turns);
    g_test_add_func("/timeline/events-are-kept-once", test_events_are_kept_once);
    g_test_add_func("/timeline/input-rewrites-the-future", test_input_rewrites_the_future);
    g_test_add_func("/timeline/trying-a-key-leaves-no-mark", test_trying_a_key_leaves_no_mark);
    g_test_add_func("/timeline/taking-over-lets-go", test_taking_over_lets_go);
    g_test_add_func("/timeline/trail-of-a-throw", test_trail_of_a_throw);
    g_test_add_func("/timeline/trail-of-a-rod", test_trail_of_a_rod);
    g_test_add_func("/timeline/a-release-is-no-break", test_a_release_is_no_break);
    g_test_add_func("/timeline/a-known-frame-may-fail", test_a_known_frame_may_fail);
    return g_test_run();
}
