/* Runs: whole frames of the simulation from the host's clock, up to a verdict and beyond. */
#include "base/i18n.h"
#include "game/game-struct.h"
#include "world/rest.h"

#define SLOW_SPEED 0.25
/* A longer gap between the host's frames is a pause, and is not caught up. */
#define MOST_SECONDS 0.15
/* So that a host whose clock gives exactly one frame gets one, despite rounding. */
#define FRAME_ROUNDING 1e-6

enum {
    IDLE_FRAMES = 30,         /* For which nothing must have happened, for a run to be at rest. */
    REPLAY_PAUSE_FRAMES = 12, /* To which a replay shortens a player's pause for thought. */
    SKIP_EFFORT = 2000000,    /* Frames times parts that one call may step through unseen. */
};

void dj_game_end_run(DjGame *game)
{
    DjGameRun *run = &game->run;

    dj_game_drop_own_sounds(game);
    dj_world_free(run->world);
    dj_frame_unref(run->previous);
    dj_frame_unref(run->latest);
    *run = (DjGameRun){0};
    dj_text_replace(&game->verdict, NULL);
    game->stars = 0;
    game->is_best = false;
    game->next_level = -1;
    game->effects.motes.count = 0;
    game->view.is_easing = dj_vec_length(game->view.follow) > 0;
    game->phase = DJ_PHASE_BUILDING;
    game->revision++;
}

static void capture(DjGameRun *run)
{
    dj_frame_unref(run->previous);
    run->previous = run->latest;
    run->latest = dj_frame_capture(run->world);
    if (!run->previous)
        run->previous = dj_frame_ref(run->latest);
}

static void conclude(DjGame *game, DjPhase phase)
{
    DjInputLog *input = &game->input;

    game->phase = phase;
    game->run.decided_frame = dj_world_frame(game->run.world);
    game->run.skip_to = 0;
    while (input->count > 0 && input->items[input->count - 1].frame >= game->run.decided_frame)
        input->count--;
    game->is_build_unsaved |= game->is_by_hand;
    game->revision++;
    /* The world runs on but takes no more input, so a key that is held now would stay down. */
    DJ_ARRAY_EACH(key, game->keys)
        dj_world_add_input(game->run.world,
                           &(DjInput){dj_world_frame(game->run.world), key->action.name});
    dj_game_play_sound(game, phase == DJ_PHASE_WON ? DJ_SOUND_WIN : DJ_SOUND_LOSE, 0.8, 1);
}

static void lose(DjGame *game, const char *reason, bool may_demote)
{
    conclude(game, DJ_PHASE_LOST);
    dj_game_record_loss(game, reason, may_demote);
}

/* The part that lost the level is marked, and its own event or else its type says why. */
static void lose_by_event(DjGame *game)
{
    DjWorld *world = game->run.world;
    int count, last = 0;
    const DjEvent *events = dj_world_events(world, &count);

    while (last < count - 1 && !dj_text_equal(events[last].name, DJ_EVENT_LOST))
        last++;

    DjActor culprit = dj_world_actor(world, events[last].slot);
    const DjPartType *type = dj_actor_type(culprit);
    if (events[last].slot < 0 || !type) {
        lose(game, _("Time ran out."), true);
        return;
    }

    bool has_cause = last > 0 && events[last - 1].slot == events[last].slot;
    const char *name = dj_actor_text(culprit, "name");
    /* Translators: %s is a part of the level or what befell it, such as "No-go area". */
    DJ_AUTOFREE char *reason = dj_text_printf(
        _("Failed: %s."),
        *name ? name
              : dj_registry_translate(dj_level_registry(game->build.level),
                                      has_cause ? events[last - 1].label : type->label));
    lose(game, reason, true);
}

static bool is_at_rest(const DjGame *game)
{
    return game->run.n_idle_frames >= IDLE_FRAMES;
}

static void judge(DjGame *game)
{
    DjOutcome outcome = dj_world_outcome(game->run.world);
    bool awaits_input = game->keys.count > 0 || game->takes_pointer;

    if (outcome == DJ_WON) {
        conclude(game, DJ_PHASE_WON);
        dj_game_record_win(game);
        dj_effects_celebrate(&game->effects);
    } else if (outcome == DJ_LOST) {
        lose_by_event(game);
    } else if (game->facts[game->level].has_goal && !awaits_input && is_at_rest(game)) {
        dj_game_announce_loss(game);
        lose(game, _("Everything has come to rest."), true);
    }
}

/* A frame that is skipped makes no sound and leaves no trail. */
static void step(DjGame *game, bool is_skipped)
{
    DjGameRun *run = &game->run;
    DjFault fault;
    int count;

    dj_game_flush_move(game);
    if (!dj_world_advance(run->world, &fault)) {
        run->is_broken_down = true;
        run->skip_to = 0;
        if (game->phase == DJ_PHASE_RUNNING)
            lose(game, fault.message, false);
        return;
    }
    run->n_idle_frames =
        dj_world_is_idle(run->world) ? DJ_MIN(run->n_idle_frames + 1, IDLE_FRAMES) : 0;
    if (!is_skipped) {
        const DjEvent *events = dj_world_events(run->world, &count);
        for (int i = 0; i < count; i++)
            DJ_ARRAY_PUSH(game->events) = events[i];
        capture(run);
        dj_game_react(game);
        dj_game_tally_goals(game);
        dj_game_extend_trail(game);
    }
    if (game->phase == DJ_PHASE_RUNNING)
        judge(game);
    game->replaced_sounds = 0;
}

static bool is_skipping(const DjGame *game)
{
    return dj_world_frame(game->run.world) < game->run.skip_to;
}

static void skip(DjGame *game)
{
    int most = SKIP_EFFORT / (10 + 20 * dj_level_n_parts(game->build.level));

    for (int i = 0; i <= most && is_skipping(game); i++)
        step(game, true);
    capture(&game->run);
    capture(&game->run);
    dj_game_tally_goals(game);
}

/* Recorded input for a level that is played by hand is mostly pauses. */
static void shorten_pause(DjGame *game)
{
    int frame = dj_world_frame(game->run.world), next = game->input.count;

    while (next > 0 && game->input.items[next - 1].frame >= frame)
        next--;
    if (next < game->input.count && is_at_rest(game))
        game->run.skip_to = game->input.items[next].frame - REPLAY_PAUSE_FRAMES;
}

bool dj_game_start_run(DjGame *game, int skip_to, DjFault *fault)
{
    DjWorld *world = dj_world_create_with_input(game->build.level, &game->build.script, fault);

    if (!world)
        return false;
    dj_game_end_run(game);
    dj_game_drop_gesture(game);
    dj_text_replace(&game->notice, NULL);
    free(game->input.items);
    game->input = dj_input_log_copy(&game->build.script);
    game->run = (DjGameRun){world, .skip_to = skip_to};
    game->hand.since_tap = INFINITY;
    game->phase = DJ_PHASE_RUNNING;
    dj_game_start_trail(game);
    dj_game_send_held_keys(game);
    skip(game);
    return true;
}

bool dj_game_run(DjGame *game, DjFault *fault)
{
    if (game->phase == DJ_PHASE_MAP)
        return dj_fail(fault, DJ_ERROR_USAGE, _("No level is being played."));
    if (game->phase != DJ_PHASE_BUILDING)
        return true;
    if (game->build.objection) {
        dj_game_play_sound(game, DJ_SOUND_REFUSE, 0.7, 1);
        return dj_fail(fault, DJ_ERROR_INVALID, "%s", game->build.objection);
    }
    dj_game_play_sound(game, DJ_SOUND_BUTTON, 0.8, 1.25);
    return dj_game_start_run(game, 0, fault);
}

void dj_game_stop(DjGame *game)
{
    if (!game->run.world)
        return;
    dj_game_play_sound(game, DJ_SOUND_BUTTON, 0.8, 0.85);
    if (game->is_replay) {
        if (!dj_game_enter(game, game->level, NULL))
            dj_game_leave(game);
    } else if (!dj_game_is_open(game, game->level) && game->next_level >= 0) {
        if (!dj_game_enter(game, game->next_level, NULL))
            dj_game_leave(game);
    } else if (game->is_by_hand) {
        if (game->input.count > 0 && game->phase == DJ_PHASE_RUNNING)
            dj_game_remember_step(game);
        game->build.script.count = 0;
        dj_game_start_run(game, 0, NULL);
    } else {
        dj_game_end_run(game);
        dj_game_drop_gesture(game);
        dj_game_tally_goals(game);
    }
}

bool dj_game_is_run_moving(const DjGame *game)
{
    return game->run.world && !game->run.is_broken_down &&
           (game->phase == DJ_PHASE_RUNNING || !is_at_rest(game));
}

void dj_game_advance(DjGame *game, double seconds)
{
    DjGameRun *run = &game->run;

    game->events.count = 0;
    if (game->phase == DJ_PHASE_MAP || !(seconds > 0))
        return;
    game->hand.since_tap += seconds;
    seconds = dj_min(seconds, MOST_SECONDS);
    game->clock += seconds;
    dj_effects_advance(&game->effects, seconds);
    if (run->world && game->is_by_hand && game->phase == DJ_PHASE_RUNNING && !is_skipping(game))
        shorten_pause(game);
    if (run->world && is_skipping(game))
        skip(game);
    else if (run->world)
        run->owed += seconds * (game->is_slow ? SLOW_SPEED : 1) * DJ_FRAME_RATE;

    int n_frames = (int)(run->owed + FRAME_ROUNDING);
    run->owed -= n_frames;
    for (int i = 0; i < n_frames && !run->is_broken_down; i++)
        step(game, false);
    dj_game_ease_view(game, seconds);
}

const DjEvent *dj_game_events(const DjGame *game, int *count)
{
    *count = game->events.count;
    return game->events.items;
}

void dj_game_set_slow(DjGame *game, bool is_slow)
{
    game->revision += game->is_slow != is_slow;
    game->is_slow = is_slow;
}
