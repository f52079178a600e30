/* A player's keys and pointer during a run. */
#include "game/game-struct.h"
#include "world/rest.h"

/* A finger's tap this soon after another, and within reach of it, is also a secondary click. */
#define DOUBLE_TAP_SECONDS 0.7

static bool share_a_key(const DjAction *a, const DjAction *b)
{
    return a == b || (a->key && *a->key && dj_text_equal(a->key, b->key));
}

/* The designer's own words for the part's keys, or NULL. */
static const char *own_label(const DjPart *part)
{
    for (int i = 0; i < dj_part_n_set(part); i++)
        if (dj_part_nth_set(part, i)->flags & DJ_LABELS_KEYS)
            return dj_part_text(part, dj_part_nth_set(part, i)->name);
    return NULL;
}

/* A key has one button, however many actions are on it. */
static void add_key(DjGame *game, const DjAction *action, const char *label)
{
    DjGameKey key = {*action}, *button = NULL;
    bool is_known = false;

    key.action.label =
        label ?: dj_registry_translate(dj_level_registry(game->build.level), action->label);
    DJ_ARRAY_EACH(known, game->keys) {
        is_known |= dj_text_equal(known->action.name, action->name);
        if (!button && share_a_key(&known->action, action))
            button = known;
    }
    if (button && label)
        button->action.label = label;
    if (is_known)
        return;
    DJ_ARRAY_PUSH(game->keys) = key;
    if (!button) {
        game->keys.items[game->keys.count - 1] = game->keys.items[game->n_buttons];
        game->keys.items[game->n_buttons++] = key;
    }
}

void dj_game_survey_level(DjGame *game)
{
    const DjLevel *level = game->build.level;
    DjStage stage = dj_stage_for_level(level);
    DJ_AUTOFREE bool *is_unplaced = dj_rules_find_unplaced(level);

    game->keys.count = game->n_buttons = 0;
    game->music = dj_level_music(level);
    game->takes_pointer = false;
    game->needs_no_moves = dj_level_needs_no_moves(level);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        const DjPartType *type = dj_part_type(part);

        if (is_unplaced[slot])
            continue;
        game->takes_pointer |= type && (type->flags & DJ_TAKES_POINTER);
        for (int i = 0; type && i < type->n_actions; i++)
            if (dj_actor_takes_action((DjActor){&stage, slot}, type->actions[i].name))
                add_key(game, &type->actions[i], own_label(part));
    }
}

/* Whether the player's input reaches the world just now. */
static bool accepts_input(const DjGame *game)
{
    return game->phase == DJ_PHASE_RUNNING && !game->is_replay &&
           dj_world_frame(game->run.world) >= game->run.skip_to;
}

/* Whether recorded input is still to come. */
static bool is_scripted(const DjGame *game)
{
    return game->input.count > 0 &&
           game->input.items[game->input.count - 1].frame > dj_world_frame(game->run.world);
}

/* The player's input takes over from any that was recorded. */
static void send(DjGame *game, const char *action, double value)
{
    DjWorld *world = game->run.world;
    DjInput input = {dj_world_frame(world), action, game->run.pointer, value};
    int first;

    game->run.has_move = false;
    dj_input_log_add(&game->input, &input);
    for (first = game->input.count; first > 0 && game->input.items[first - 1].frame == input.frame;)
        first--;
    dj_world_cut_input(world, input.frame);
    for (int i = first; i < game->input.count; i++)
        dj_world_add_input(world, &game->input.items[i]);
    if (game->is_by_hand && !dj_text_equal(action, DJ_INPUT_MOVE))
        game->is_build_unsaved = true;
}

void dj_game_flush_move(DjGame *game)
{
    if (game->run.has_move && accepts_input(game) && !is_scripted(game))
        send(game, game->run.is_grabbing ? DJ_INPUT_DRAG : DJ_INPUT_MOVE, 0);
    game->run.has_move = false;
}

/* In a sandbox, where there is nothing to win, a player may take hold of things. */
static bool grab(DjGame *game, DjPointerAction action)
{
    DjGameRun *run = &game->run;
    double reach = ceil(dj_game_reach(game) * 1000) / 1000;

    if (action == DJ_POINTER_PRESS &&
        dj_stage_find_grip(dj_world_actor(run->world, 0).stage, run->pointer, reach) >= 0) {
        send(game, DJ_INPUT_GRAB, reach);
        run->is_grabbing = true;
    } else if (action == DJ_POINTER_MOVE) {
        run->has_move = run->is_grabbing;
    } else if (run->is_grabbing && action != DJ_POINTER_SECONDARY) {
        send(game, DJ_INPUT_DROP, 0);
        run->is_grabbing = false;
    }
    return run->is_grabbing;
}

static void note_tap(DjGame *game)
{
    DjHand *hand = &game->hand;
    double gap = dj_vec_distance(hand->pixels, hand->tapped_pixels) / dj_game_camera(game).scale;

    if (hand->since_tap < DOUBLE_TAP_SECONDS && gap < dj_game_reach(game))
        send(game, DJ_INPUT_SECONDARY, 0);
    hand->tapped_pixels = hand->pixels;
    hand->since_tap = 0;
}

bool dj_game_play_pointer(DjGame *game, DjPointerAction action)
{
    const DjHand *hand = &game->hand;

    if (!accepts_input(game))
        return false;
    if (!game->takes_pointer && game->facts[game->level].has_goal)
        return false;
    /* A cancelled drag is let go where it began. */
    game->run.pointer =
        dj_round_to_millimetre(action == DJ_POINTER_CANCEL ? hand->pressed_at : hand->at);
    if (!game->takes_pointer)
        return grab(game, action);
    if (action == DJ_POINTER_MOVE)
        game->run.has_move = hand->use == DJ_HAND_PLAYS || !game->needs_no_moves;
    else
        send(game,
             action == DJ_POINTER_PRESS       ? DJ_INPUT_PRESS
             : action == DJ_POINTER_SECONDARY ? DJ_INPUT_SECONDARY
                                              : DJ_INPUT_RELEASE,
             0);
    if (action == DJ_POINTER_RELEASE && dj_game_is_touched(game) && !hand->has_dragged)
        note_tap(game);
    return true;
}

int dj_game_n_keys(const DjGame *game)
{
    return game->n_buttons;
}

DjAction dj_game_key(const DjGame *game, int index)
{
    DJ_REQUIRE(index >= 0 && index < game->n_buttons, (DjAction){"", "", ""});
    return game->keys.items[index].action;
}

void dj_game_press_key(DjGame *game, int index, bool is_down)
{
    if (index < 0 || index >= game->n_buttons || game->keys.items[index].is_down == is_down)
        return;

    DjFault fault;
    if (is_down && game->offers.count == 0 && !dj_game_run(game, &fault))
        dj_text_replace(&game->notice, dj_text_copy(fault.message));
    DJ_ARRAY_EACH(key, game->keys) {
        if (!share_a_key(&key->action, &game->keys.items[index].action))
            continue;
        key->is_down = is_down;
        if (accepts_input(game) && (is_down || !is_scripted(game)))
            send(game, key->action.name, is_down);
    }
}

void dj_game_send_held_keys(DjGame *game)
{
    DJ_ARRAY_EACH(key, game->keys)
        if (key->is_down && accepts_input(game) && game->build.script.count == 0)
            send(game, key->action.name, 1);
}
