/* The forecast and playback, with their thread but without a window. */
#include "editor/live/live-private.h"
#include "support.h"

#define GRAVITY 9.81

#define PENDULUM \
    "<particle id='top' at='0 3' fixed='true'/><particle id='a' at='1 3'/>" \
    "<particle id='b' at='1 4'/><rod id='ra' on='top a'/><rod id='rb' on='a b'/>"
#define THROW "<particle id='a' at='0 0' velocity='1 0'/>"
/* The ball falls, unless the solution's rod holds it. */
#define HELD_BALL \
    "<rules anchors-ref='top ball'><allow name='rod' cost='10'/></rules>" \
    "<particle id='top' at='0 3' fixed='true'/><particle id='ball' at='0 1'/>" \
    "<solution><rod id='tie' on='top ball'/></solution>"

#define await(condition) \
    while (!(condition)) \
    g_main_context_iteration(NULL, TRUE)

static DjLive *live_on(DjLevel *level)
{
    g_autoptr(DjDocument) document = dj_document_new(level);

    return dj_live_new(document);
}

static const DjFrame *await_frame(DjLive *live)
{
    await(dj_live_frame(live) && live->answered == live->asked);
    return live->frame;
}

static DjVec position_in(const DjFrame *frame, const char *id)
{
    return dj_actor_position(dj_frame_actor(frame, dj_level_find(dj_frame_level(frame), id)), 0);
}

static void put_at(DjLevel *level, const char *id, DjVec at)
{
    DjPart *particle = dj_part_copy(test_part(level, id));

    dj_part_set_vector(particle, "at", at);
    dj_level_put(level, dj_level_find(level, id), particle);
}

static void move(DjLive *live, const char *id, DjVec at)
{
    put_at(dj_document_begin(live->document, "Move", NULL), id, at);
    dj_document_commit(live->document);
}

static void activate(DjLive *live, const char *action)
{
    g_assert_true(g_action_group_get_action_enabled(dj_live_actions(live), action));
    g_action_group_activate_action(dj_live_actions(live), action, NULL);
}

/* One tick of a 60 Hz display, once the last has been answered. */
static void tick(DjLive *live)
{
    await_frame(live);
    dj_live_tick(live, live->last_tick + G_USEC_PER_SEC / 60);
    await_frame(live);
}

static void test_forecasts_ten_seconds(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW));
    int slot = dj_level_find(live->level, "a");

    dj_document_select(live->document, &slot, 1);
    await(dj_live_trail(live) && dj_live_trail(live)->particles->len == 1 &&
          dj_live_trail(live)->n_frames == DJ_PAGE_FRAMES + 1);
    g_assert_cmpint(live->forecast->length, ==, 600);
    assert_near(dj_trail_point(dj_live_trail(live), 0, DJ_PAGE_FRAMES).x, 10, 1e-4);
}

static void test_same_at_any_speed(void)
{
    g_autoptr(DjWorld) world = test_world(PENDULUM);
    DjVec expected[200];
    const double speeds[] = {0.3, 1, 2.5, 4};

    for (int frame = 0; frame < DJ_COUNT(expected); frame++) {
        expected[frame] = test_position(world, "b");
        g_assert_true(dj_world_step(world, NULL));
    }
    for (int i = 0; i < DJ_COUNT(speeds); i++) {
        g_autoptr(DjLive) live = live_on(test_level(PENDULUM));

        dj_live_set_speed(live, speeds[i]);
        dj_live_set_playing(live, true);
        while (dj_live_position(live) < 180) {
            tick(live);
            int frame = (int)live->asked;
            DjVec between = dj_vec_lerp(expected[frame], expected[frame + 1], live->asked - frame);
            double error = dj_vec_distance(position_in(live->frame, "b"), between);
            g_assert_cmpfloat(error, <=, live->asked == frame ? 0 : 1e-6);
        }
    }
}

static void test_slow_motion_glides(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW));
    double stride = 1;

    dj_live_set_playing(live, true);
    tick(live);
    dj_live_set_slowed(live, true);
    for (int i = 0; i < 60; i++) {
        double before = position_in(live->frame, "a").x;
        tick(live);
        double next = (position_in(live->frame, "a").x - before) * DJ_FRAME_RATE;
        g_assert_cmpfloat(next, >, MAX(stride - 0.15, 0.1));
        g_assert_cmpfloat(next, <, stride + 1e-3);
        stride = next;
    }
    g_assert_cmpfloat(stride, <, 0.2);
}

static void test_plays_on_or_loops(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW));

    dj_live_seek(live, DJ_PAGE_FRAMES - 2);
    dj_live_set_playing(live, true);
    for (int i = 0; i < 6; i++)
        tick(live);
    g_assert_cmpint(dj_frame_number(live->frame), >, 600);
    g_assert_cmpint(live->span, ==, 1200);

    activate(live, "reset");
    activate(live, "loop");
    dj_live_seek(live, DJ_PAGE_FRAMES - 2);
    dj_live_set_playing(live, true);
    for (int i = 0; i < 6; i++)
        tick(live);
    g_assert_cmpint(dj_frame_number(live->frame), <, 6);
}

static void test_timeline_reaches_the_time_limit(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW "<rules time-limit='25'/>"));
    g_autoptr(DjLive) endless = live_on(test_level(THROW "<rules time-limit='3000'/>"));

    g_assert_cmpint(live->span, ==, 1800);
    g_assert_cmpint(endless->span, ==, 3600);
    dj_live_seek(live, 22 * DJ_FRAME_RATE);
    move(live, "a", dj_vec(1, 0));
    assert_near(position_in(await_frame(live), "a").x, 23, 1e-3);
    activate(live, "reset");
    g_assert_cmpint(live->span, ==, 1800);
}

/* Edits come far faster than this level can reach 3 s, and never pause. */
static void test_drag_is_not_starved(void)
{
    DjLevel *level = test_level(THROW);
    for (int i = 0; i < 500; i++)
        dj_level_add_particle(level, dj_vec(i, 5), NULL);
    g_autoptr(DjLive) live = live_on(level);
    double x = 0, last_shown = 3;

    dj_live_seek(live, 3 * DJ_FRAME_RATE);
    await_frame(live);
    dj_document_begin(live->document, "Move", NULL);
    for (int n_shown = 0; n_shown < 3; g_usleep(200)) {
        put_at(dj_document_rewind(live->document), "a", dj_vec(x += 0.01, 0));
        dj_document_show_progress(live->document);
        while (g_main_context_iteration(NULL, FALSE))
            continue;
        g_assert_cmpint(dj_frame_number(live->frame), ==, 180);
        if (position_in(live->frame, "a").x > last_shown + 0.005) {
            last_shown = position_in(live->frame, "a").x;
            n_shown++;
        }
    }
    dj_document_commit(live->document);
    assert_near(position_in(await_frame(live), "a").x, x + 3, 1e-3);
}

/* If it were finished first, this would take hours. */
static void test_stale_work_is_dropped(void)
{
    g_autoptr(DjLive) live = live_on(test_level(PENDULUM));

    await_frame(live);
    dj_live_seek(live, G_MAXINT / 2);
    await(live->forecast && live->forecast->length > 2 * DJ_PAGE_FRAMES);
    move(live, "b", dj_vec(2, 3));
    dj_live_seek(live, 0);
    assert_near(position_in(await_frame(live), "b").x, 2, 1e-9);
}

static void test_ghost_is_the_run_before_the_edit(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW));

    dj_live_seek(live, DJ_FRAME_RATE);
    move(live, "a", dj_vec(10, 0));
    dj_document_begin(live->document, "Move", NULL);
    for (int x = 20; x < 23; x++) {
        put_at(dj_document_rewind(live->document), "a", dj_vec(x, 0));
        dj_document_show_progress(live->document);
    }
    await(live->ghost_frame);
    assert_near(position_in(live->ghost_frame, "a").x, 11, 1e-4);

    dj_document_cancel(live->document);
    await(live->ghost_frame);
    assert_near(position_in(live->ghost_frame, "a").x, 1, 1e-4);
    assert_near(position_in(await_frame(live), "a").x, 11, 1e-4);
}

/* The pointer moves at 3 m/s, but is reported only at every third frame. */
static void test_throw(void)
{
    g_autoptr(DjLive) live =
        live_on(test_level("<physics gravity='0 0'/><particle id='a' at='0 0'/>"));

    dj_live_send_input(live, DJ_INPUT_GRAB, dj_vec(0, 0), 0.1);
    for (int frame = 3; frame <= 30; frame += 3) {
        dj_live_seek(live, frame);
        dj_live_send_input(live, DJ_INPUT_DRAG, dj_vec(3 * frame * DJ_FRAME_TIME, 0), 0);
    }
    dj_live_send_input(live, DJ_INPUT_DROP, dj_vec(1.5, 0), 0);
    dj_live_seek(live, 90);
    assert_near(position_in(await_frame(live), "a").x, 1.5 + 3, 0.4);

    /* A drag that comes to nothing keeps the throw, and a reset still forgets it. */
    put_at(dj_document_begin(live->document, "Move", NULL), "a", dj_vec(0, 1));
    dj_document_show_progress(live->document);
    dj_document_cancel(live->document);
    g_assert_cmpfloat(position_in(await_frame(live), "a").x, >, 4);
    dj_live_reset(live);
    dj_live_seek(live, 90);
    g_assert_cmpfloat(position_in(await_frame(live), "a").x, ==, 0);
}

static void test_stops_where_the_run_fails(void)
{
    g_autoptr(DjLive) live = live_on(test_level("<physics gravity='0 -1e38'/>" THROW));

    await(live->forecast && live->forecast->failure);
    g_assert_true(live->forecast->starts);
    dj_live_set_speed(live, 4);
    dj_live_set_playing(live, true);
    while (dj_live_is_playing(live))
        tick(live);
    g_assert_cmpint(dj_live_position(live), ==, live->forecast->length);
    g_assert_true(isfinite(position_in(await_frame(live), "a").y));
}

static void test_use_pose_is_one_edit(void)
{
    g_autoptr(DjLive) live = live_on(test_level(PENDULUM));
    g_autofree char *before = test_level_xml(live->level);

    dj_live_seek(live, 40);
    DjVec posed = position_in(await_frame(live), "b");
    activate(live, "use-pose");
    g_assert_cmpint(dj_frame_number(await_frame(live)), ==, 0);
    assert_near(dj_vec_distance(position_in(live->frame, "b"), posed), 0, 1e-4);

    dj_document_undo(live->document);
    g_autofree char *after = test_level_xml(dj_document_level(live->document));
    g_assert_cmpstr(after, ==, before);
    g_assert_null(dj_history_undo_label(dj_document_history(live->document)));
}

static void test_a_pose_leaves_out_what_broke(void)
{
    g_autoptr(DjLive) live =
        live_on(test_level("<particle id='top' at='0 3' fixed='true'/><particle id='a' at='0 2'/>"
                           "<particle id='b' at='0 1'/><rod id='strong' on='top a'/>"
                           "<rod id='weak' on='a b' strength='5'/>"));

    dj_live_seek(live, DJ_FRAME_RATE);
    await_frame(live);
    activate(live, "use-pose");
    g_assert_cmpint(dj_level_find(dj_document_level(live->document), "weak"), ==, -1);
    g_assert_cmpint(dj_level_find(dj_document_level(live->document), "strong"), >=, 0);
    assert_near(position_in(await_frame(live), "b").y, 1 - GRAVITY / 2, 0.2);
}

static void test_solution_and_trials(void)
{
    g_autoptr(DjLive) live = live_on(test_level(HELD_BALL));

    dj_live_seek(live, DJ_FRAME_RATE);
    assert_near(position_in(await_frame(live), "ball").y, 1, 1e-3);
    await(live->forecast && live->forecast->cost > 0);
    assert_near(live->forecast->cost, 20, 1e-9);

    activate(live, "solution");
    assert_near(position_in(await_frame(live), "ball").y, 1 - GRAVITY / 2, 1e-2);
    activate(live, "solution");

    dj_live_open_trial(live, &(DjTrial){DJ_TRIAL_WITHOUT, .part = "tie"});
    g_assert_true(dj_live_is_playing(live));
    g_assert_cmpint(dj_level_find(dj_frame_level(await_frame(live)), "tie"), <, 0);
    activate(live, "close-trial");
    g_assert_cmpint(dj_level_find(dj_frame_level(await_frame(live)), "tie"), >, 0);
}

static void test_broken_solution_is_left_out(void)
{
    g_autoptr(DjLive) live = live_on(test_level(HELD_BALL));
    DjLevel *level = dj_document_begin(live->document, "Delete", NULL);

    dj_level_put(level, dj_level_find(level, "top"), NULL);
    dj_document_commit(live->document);
    await(live->forecast && live->forecast->notice);
    assert_contains(live->forecast->notice, "tie");
    g_assert_true(live->forecast->starts);
}

static void test_says_why_it_cannot_run(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW "<acme.winch id='w' on='a'/>"));

    await(live->forecast);
    g_assert_false(live->forecast->starts);
    assert_contains(live->forecast->failure, "acme.winch");
    g_assert_true(g_str_has_prefix(live->forecast->failure, "w: "));

    DjLevel *level = dj_document_begin(live->document, "Delete", NULL);
    dj_level_put(level, dj_level_find(level, "w"), NULL);
    dj_document_commit(live->document);
    await(live->forecast->starts);
    g_assert_null(live->forecast->failure);
}

static void test_suspended_until_resumed(void)
{
    g_autoptr(DjLive) live = live_on(test_level(THROW));
    g_autoptr(DjLive) other = live_on(test_level(PENDULUM));

    await_frame(live);
    dj_live_set_suspended(live, true);
    move(live, "a", dj_vec(5, 0));
    dj_live_seek(other, 10 * DJ_PAGE_FRAMES);
    await_frame(other);
    g_assert_null(dj_live_frame(live));
    dj_live_set_suspended(live, false);
    assert_near(position_in(await_frame(live), "a").x, 5, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/live/forecasts-ten-seconds", test_forecasts_ten_seconds);
    g_test_add_func("/live/same-at-any-speed", test_same_at_any_speed);
    g_test_add_func("/live/slow-motion-glides", test_slow_motion_glides);
    g_test_add_func("/live/plays-on-or-loops", test_plays_on_or_loops);
    g_test_add_func("/live/drag-is-not-starved", test_drag_is_not_starved);
    g_test_add_func("/live/stale-work-is-dropped", test_stale_work_is_dropped);
    g_test_add_func("/live/ghost-is-the-run-before-the-edit",
                    test_ghost_is_the_run_before_the_edit);
    g_test_add_func("/live/throw", test_throw);
    g_test_add_func("/live/stops-where-the-run-fails", test_stops_where_the_run_fails);
    g_test_add_func("/live/use-pose-is-one-edit", test_use_pose_is_one_edit);
    g_test_add_func("/live/a-pose-leaves-out-what-broke", test_a_pose_leaves_out_what_broke);
    g_test_add_func("/live/solution-and-trials", test_solution_and_trials);
    g_test_add_func("/live/broken-solution-is-left-out", test_broken_solution_is_left_out);
    g_test_add_func("/live/says-why-it-cannot-run", test_says_why_it_cannot_run);
    g_test_add_func("/live/suspended-until-resumed", test_suspended_until_resumed);
    g_test_add_func("/live/timeline-reaches-the-time-limit", test_timeline_reaches_the_time_limit);
    return g_test_run();
}
