/* The clock, keys and the pointer in a run, and runs that end early. */
#include "player.h"

#define FLOOR \
    "<particle id='l' at='-9 0' fixed='true'/><particle id='r' at='9 0' fixed='true'/>" \
    "<wall id='floor' on='l r' endless='true'/>"
#define BALL "<particle id='ball' at='0 1'/>"
#define FAR_GOAL "<goal id='goal' from='7 5' to='8 6' parts-ref='ball'/>"
#define LIMIT "<rules time-limit='30'/>"

static int frame_of(DjGame *game)
{
    return dj_world_frame(dj_game_world(game));
}

static void test_the_clock(void)
{
    static const int rates[] = {24, 60, 75, 144};
    g_autoptr(DjGame) game = game_of_level(VIEW BALL);

    for (int i = 0; i < DJ_COUNT(rates); i++) {
        dj_game_run(game, NULL);
        for (int tick = 0; tick < 2 * rates[i]; tick++)
            dj_game_advance(game, 1.0 / rates[i]);
        g_assert_cmpint(frame_of(game), ==, 120);
        dj_game_stop(game);
    }
    dj_game_set_slow(game, true);
    dj_game_run(game, NULL);
    game_wait(game, 2);
    g_assert_cmpint(frame_of(game), ==, 30);
    dj_game_set_slow(game, false);
    dj_game_advance(game, 3600);
    dj_game_advance(game, NAN);
    dj_game_advance(game, -1);
    g_assert_cmpint(frame_of(game), ==, 39);
}

static void test_motion_is_even_between_frames(void)
{
    g_autoptr(DjGame) game =
        game_of_level(VIEW "<physics gravity='0 0'/><particle id='ball' at='0 1' velocity='3 0'/>");
    g_autoptr(DjShapeList) list = dj_shape_list_new();

    dj_game_run(game, NULL);
    game_wait(game, DJ_FRAME_TIME);
    for (int tick = 1, count; tick < 30; tick++) {
        dj_game_advance(game, 1.0 / 144);
        dj_game_draw(game, list, 0);
        assert_near(dj_shape_list_layer(list, DJ_DEPTH_PARTICLE, &count)->a.x,
                    400 + 80 * 3.0 * tick / 144, 0.01);
    }
}

static void assert_ends(const char *parts, DjPhase phase, double earliest, double latest)
{
    g_autoptr(DjGame) game = game_of_level(LIMIT FLOOR BALL "%s", parts);

    g_assert_cmpint(game_play_out(game), ==, phase);
    g_assert_cmpfloat(dj_game_status(game).time, >=, earliest);
    g_assert_cmpfloat(dj_game_status(game).time, <=, latest);
}

#define POSTS "<particle id='a' at='3 2' fixed='true'/><particle id='b' at='4 2' fixed='true'/>"
#define HUNG "<particle id='c' at='3 1'/>"
#define KEYED_PISTON POSTS HUNG "<piston id='p' on='a c' drive='key-z'/>"

static void test_what_is_pending(void)
{
    assert_ends(FAR_GOAL, DJ_PHASE_LOST, 0.5, 3);
    assert_ends("<goal id='g' from='-1 -1' to='1 0.5' parts-ref='ball' stay='10'/>", DJ_PHASE_WON,
                10, 11);
    assert_ends(POSTS HUNG "<rod id='rod' on='a c'/><timer id='t' delay='9' releases-ref='rod'/>"
                           "<goal id='g' from='2 -1' to='4 0.5' parts-ref='c'/>",
                DJ_PHASE_WON, 9, 10);
    assert_ends(FAR_GOAL "<timer id='t' waits='true' releases-ref='floor'/>", DJ_PHASE_LOST, 0, 3);
    assert_ends(FAR_GOAL POSTS HUNG "<piston id='p' on='a c' drive='push'/>", DJ_PHASE_LOST, 1, 5);
    assert_ends(FAR_GOAL KEYED_PISTON, DJ_PHASE_LOST, 30, 30);
    assert_ends(FAR_GOAL POSTS HUNG "<piston id='p' on='a c'/>", DJ_PHASE_LOST, 30, 30);
    assert_ends(FAR_GOAL POSTS HUNG
                "<rod id='rod' on='a c'/><motor id='m' on='a b c' waits='true'/>",
                DJ_PHASE_LOST, 0, 3);
    assert_ends(FAR_GOAL POSTS "<emitter id='e' on='a b'/>", DJ_PHASE_LOST, 30, 30);
    assert_ends(FAR_GOAL POSTS "<emitter id='e' on='a b' life='2' cues-ref='track'/>"
                               "<cue-track id='track'/><cue id='cue' track-ref='track' time='8'/>",
                DJ_PHASE_LOST, 10, 11);
}

static void win_late(DjActor self)
{
    if (dj_actor_frame(self) == 600)
        dj_actor_decide(self, DJ_WON);
}

static void reserve_count(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(int));
}

static DjProgress read_count(DjActor self)
{
    return (DjProgress){"Count", *(const int *)dj_actor_state(self), 3};
}

static void test_a_part_that_does_not_say_is_pending(void)
{
    static const DjPartType type = {"test.late",
                                    "Late",
                                    "Late",
                                    .flags = DJ_IS_GOAL,
                                    .build = reserve_count,
                                    .step = win_late,
                                    .progress = read_count};
    static const DjPartType *const types[] = {&type, NULL};
    static const DjPlugin plugin = {DJ_ABI, sizeof plugin, "Late", types};
    DjRegistry *registry = dj_registry_new_empty();

    g_assert_true(dj_registry_add(registry, &plugin, NULL));

    DjGame *game = dj_game_new(dj_pack_load(
        registry, test_file("a.djlevel", "<level version='1'><test.late id='a'/></level>"), NULL));
    game_enter(game, 0);
    g_assert_cmpfloat(dj_game_goal(game, 0).wanted, ==, 3);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
    dj_game_free(game);
    dj_registry_free(registry);
}

static void test_a_verdict_says_why(void)
{
    g_autoptr(DjGame) game =
        game_of_level(LIMIT BALL FAR_GOAL "<no-go id='pit' from='-1 -2' to='1 -1'/>");

    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
    g_assert_cmpstr(dj_game_status(game).verdict, ==, "Failed: No-go area.");
    g_assert_cmpfloat(game_heard(game, DJ_SOUND_LOSE), >, 0);
    dj_game_stop(game);
    g_assert_null(dj_game_status(game).verdict);
    g_assert_null(dj_game_world(game));

    g_autoptr(DjGame) named =
        game_of_level(LIMIT BALL FAR_GOAL "<no-go id='pit' name='Lava' from='-1 -2' to='1 -1'/>");
    g_assert_cmpint(game_play_out(named), ==, DJ_PHASE_LOST);
    g_assert_cmpstr(dj_game_status(named).verdict, ==, "Failed: Lava.");
}

static void test_a_sandbox_runs_on_and_can_be_handled(void)
{
    g_autoptr(DjGame) game = game_of_level(VIEW LIMIT FLOOR BALL);

    dj_game_run(game, NULL);
    game_wait(game, 40);
    game_hold(game, MOUSE, POINTS({0, 0.1}, {2, 3}));
    game_wait(game, 2);
    g_assert_cmpint(dj_game_status(game).phase, ==, DJ_PHASE_RUNNING);
    assert_near(test_position(dj_game_world(game), "ball").y, 3, 0.1);
}

static void test_a_player_takes_over_from_recorded_keys(void)
{
    g_autoptr(DjGame) game = game_of_level(KEYED_PISTON);

    game_set_build(game, "<input frame='0' action='key-z' value='1'/>"
                         "<input frame='300' action='key-z' value='0'/>");
    dj_game_run(game, NULL);
    game_wait(game, 2);
    assert_near(test_position(dj_game_world(game), "c").y, 0.5, 0.01);
    dj_game_press_key(game, 0, true);
    game_wait(game, 6);
    assert_near(test_position(dj_game_world(game), "c").y, 0.5, 0.01);
    dj_game_press_key(game, 0, false);
    game_wait(game, 2);
    assert_near(test_position(dj_game_world(game), "c").y, 1, 0.01);
}

static void test_a_key_starts_a_level_without_tools(void)
{
    g_autoptr(DjGame) game = game_of_level(KEYED_PISTON);
    g_autoptr(DjGame) with_tools =
        game_of_level("<rules><allow name='wall'/></rules>" KEYED_PISTON);

    dj_game_press_key(with_tools, 0, true);
    g_assert_cmpint(dj_game_status(with_tools).phase, ==, DJ_PHASE_BUILDING);

    dj_game_press_key(game, 0, true);
    g_assert_cmpint(dj_game_status(game).phase, ==, DJ_PHASE_RUNNING);
    game_wait(game, 2);
    assert_near(test_position(dj_game_world(game), "c").y, 0.5, 0.01);
    dj_game_stop(game);
    dj_game_press_key(game, 0, false);
    g_assert_cmpint(dj_game_status(game).phase, ==, DJ_PHASE_BUILDING);
}

/* The ball falls 2 m in 0.64 s, which is within the seventh tenth. */
static void test_events_are_those_of_the_last_advance(void)
{
    g_autoptr(DjGame) game = game_of_level("<view bounds-from='-1 -1' bounds-to='1 2'/>" BALL);

    dj_game_run(game, NULL);
    for (int tenth = 1; tenth <= 10; tenth++) {
        int count;

        dj_game_advance(game, 0.1);
        const DjEvent *events = dj_game_events(game, &count);
        g_assert_cmpint(count, ==, tenth == 7);
        if (count == 0)
            continue;
        g_assert_cmpstr(events->name, ==, DJ_EVENT_OUT_OF_BOUNDS);
        g_assert_cmpint(events->slot, ==, dj_level_find(dj_game_level(game), "ball"));
        assert_near(events->frame, sqrt(2 * 2 / 9.81) * DJ_FRAME_RATE, 1);
    }
}

static double loudest_impact(const char *ball, int *count)
{
    g_autoptr(DjGame) game = game_of_level(FLOOR POSTS "%s", ball);
    double loudest = 0;

    dj_game_run(game, NULL);
    *count = 0;
    for (int i = 0; i < 180; i++) {
        dj_game_advance(game, DJ_FRAME_TIME);
        double volume = game_heard(game, DJ_SOUND_IMPACT);
        *count += volume > 0;
        loudest = fmax(loudest, volume);
    }
    return loudest;
}

static void test_harder_blows_are_louder(void)
{
    int count;
    double soft = loudest_impact("<particle id='p' at='0 0.3'/>", &count);

    g_assert_cmpint(count, ==, 1);
    g_assert_cmpfloat(loudest_impact("<particle id='p' at='0 6'/>", &count), >, soft);
    g_assert_cmpint(count, ==, 1);
    loudest_impact("<particle id='p' at='1.5 2'/><rod id='rod' on='a p'/>", &count);
    g_assert_cmpint(count, ==, 0);
}

static uint64_t hash_of(DjGame *game)
{
    return dj_world_hash(dj_game_world(game));
}

static void test_a_jigsaw_resumes(void)
{
    g_autoptr(DjGame) game = game_bundled("picture-box");
    g_autoptr(DjGame) again = game_bundled("picture-box");

    game_enter(game, 0);
    g_assert_false(dj_game_status(game).has_run_button);
    g_assert_cmpint(dj_game_status(game).phase, ==, DJ_PHASE_RUNNING);
    for (int i = 0; i < 8; i++) {
        game_hold(game, FINGER, POINTS({-2 + 0.4 * i, 0.3}, {-1, -1}));
        game_wait(game, 0.2);
        game_point(game, DJ_POINTER_RELEASE, dj_vec(-1, -1), FINGER);
        game_wait(game, 20);
    }
    game_take_progress(again, game);
    game_enter(again, 0);
    g_assert_cmpint(frame_of(again), ==, frame_of(game));
    g_assert_cmpuint(hash_of(again), ==, hash_of(game));

    dj_game_stop(again);
    g_assert_cmpint(frame_of(again), ==, 0);
    dj_game_undo(again);
    g_assert_cmpuint(hash_of(again), ==, hash_of(game));
}

static void test_a_double_tap_turns(void)
{
    g_autoptr(DjGame) tapped = game_bundled("picture-box");
    g_autoptr(DjGame) clicked = game_bundled("picture-box");

    game_enter(tapped, 0);
    game_enter(clicked, 0);
    for (int i = 0; i < 2; i++) {
        game_tap(tapped, dj_vec(0, 0), FINGER);
        game_tap(clicked, dj_vec(0, 0), MOUSE);
    }
    game_point(clicked, DJ_POINTER_SECONDARY, dj_vec(0, 0), MOUSE);
    game_wait(tapped, 1);
    game_wait(clicked, 1);
    g_assert_cmpuint(hash_of(tapped), ==, hash_of(clicked));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runs/clock", test_the_clock);
    g_test_add_func("/runs/between-frames", test_motion_is_even_between_frames);
    g_test_add_func("/runs/pending", test_what_is_pending);
    g_test_add_func("/runs/silent-part", test_a_part_that_does_not_say_is_pending);
    g_test_add_func("/runs/verdict", test_a_verdict_says_why);
    g_test_add_func("/runs/sandbox", test_a_sandbox_runs_on_and_can_be_handled);
    g_test_add_func("/runs/taking-over", test_a_player_takes_over_from_recorded_keys);
    g_test_add_func("/runs/key-starts", test_a_key_starts_a_level_without_tools);
    g_test_add_func("/runs/events", test_events_are_those_of_the_last_advance);
    g_test_add_func("/runs/impacts", test_harder_blows_are_louder);
    g_test_add_func("/runs/resuming", test_a_jigsaw_resumes);
    g_test_add_func("/runs/double-tap", test_a_double_tap_turns);
    return g_test_run();
}
