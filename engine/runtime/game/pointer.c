/* Gives the pointer to whatever has a use for it: a tool, the run or the view. */
#include "base/i18n.h"
#include "game/game-struct.h"

/* A press that strays further than this many pixels is a drag. */
#define MOUSE_SLOP 4.0
#define FINGER_SLOP 9.0
/* Pointers further off than this many pixels are taken to be here. */
#define FURTHEST 1e5

void dj_game_drop_gesture(DjGame *game)
{
    DjHand *hand = &game->hand;

    hand->use = DJ_HAND_FREE;
    hand->spots.count = hand->path.count = 0;
    hand->spot = dj_bare_spot(hand->at);
    hand->target = -1;
    hand->has_just_begun = hand->leads_on = hand->is_halted = false;
    game->are_traces_stale = true;
    dj_draft_clear(&game->draft);
}

static bool makes_parts(const DjGameOffer *offer)
{
    return offer->kind == DJ_OFFER_TOOL || offer->kind == DJ_OFFER_STAMP;
}

/* The part that a press would take hold of, or -1. A tool that has run out moves parts, and so does
 * the plain particle's on a particle that is there already. */
static int part_to_take(const DjGame *game)
{
    const DjGameOffer *offer = dj_game_offer(game);
    const DjTool *tool = offer->with.tool;
    bool is_plain = tool && dj_text_equal(offer->with.type->name, "particle") && !tool->presets;

    if (game->hand.spots.count > 0 ||
        (makes_parts(offer) && offer->status.n_left != 0 && !is_plain))
        return -1;

    int slot = dj_game_pick(game, game->hand.at);
    return slot >= 0 && is_plain && offer->status.n_left != 0 &&
                   !dj_part_is_particle(dj_level_get(game->build.level, slot))
               ? -1
               : slot;
}

static void hover(DjGame *game)
{
    int slot = part_to_take(game);

    if (slot < 0 && makes_parts(dj_game_offer(game))) {
        dj_making_move(game);
        return;
    }
    if (game->draft.level)
        dj_game_drop_gesture(game);
    game->hand.spot = dj_bare_spot(game->hand.at);
    game->hand.target = slot;
}

static void press_in_build(DjGame *game)
{
    DjHand *hand = &game->hand;
    const DjGameOffer *offer = dj_game_offer(game);
    int slot = part_to_take(game);

    dj_text_replace(&game->notice, NULL);
    if (slot < 0 && makes_parts(offer)) {
        hand->use = DJ_HAND_MAKES;
        dj_making_press(game);
        return;
    }
    dj_game_drop_gesture(game);
    hand->target = slot;
    hand->use = slot >= 0 ? DJ_HAND_MOVES : DJ_HAND_PANS;
    if (offer->kind != DJ_OFFER_ERASE && slot >= 0)
        dj_game_select(game, slot);
}

static void press(DjGame *game)
{
    DjHand *hand = &game->hand;

    hand->pressed_pixels = hand->pixels;
    hand->pressed_at = hand->at;
    hand->has_dragged = false;
    if (game->phase == DJ_PHASE_BUILDING && dj_game_offer(game))
        press_in_build(game);
    else
        hand->use = dj_game_play_pointer(game, DJ_POINTER_PRESS) ? DJ_HAND_PLAYS : DJ_HAND_PANS;
}

static bool is_erasing(const DjGame *game)
{
    return dj_game_offer(game)->kind == DJ_OFFER_ERASE;
}

static void move(DjGame *game, DjVec by)
{
    DjHand *hand = &game->hand;

    if (hand->use == DJ_HAND_PANS)
        dj_game_pan(game, by);
    else if (game->phase != DJ_PHASE_BUILDING)
        dj_game_play_pointer(game, DJ_POINTER_MOVE);
    else if (hand->use == DJ_HAND_MAKES)
        dj_making_move(game);
    else if (hand->use == DJ_HAND_MOVES && is_erasing(game))
        hand->target = dj_game_pick(game, hand->at);
    else if (hand->use == DJ_HAND_MOVES)
        dj_moving_move(game);
    else if (dj_game_offer(game))
        hover(game);
}

static void release(DjGame *game)
{
    DjHand *hand = &game->hand;

    if (hand->use == DJ_HAND_PLAYS)
        dj_game_play_pointer(game, DJ_POINTER_RELEASE);
    else if (hand->use == DJ_HAND_MAKES)
        dj_making_release(game);
    else if (hand->use == DJ_HAND_MOVES && !is_erasing(game))
        dj_moving_release(game);
    else if (hand->use == DJ_HAND_MOVES && hand->target >= 0)
        dj_game_erase(game, hand->target);
    else if (hand->use == DJ_HAND_PANS && !hand->has_dragged && game->phase == DJ_PHASE_BUILDING)
        dj_game_select(game, -1);
    hand->use = DJ_HAND_FREE;
    hand->has_just_begun = false;
}

static void cancel(DjGame *game)
{
    if (game->hand.use == DJ_HAND_PLAYS)
        dj_game_play_pointer(game, DJ_POINTER_CANCEL);
    dj_game_drop_gesture(game);
}

/* A finger that rests while it builds is only taking aim. */
static void use_secondary(DjGame *game)
{
    if (game->phase != DJ_PHASE_BUILDING) {
        dj_game_play_pointer(game, DJ_POINTER_SECONDARY);
        return;
    }
    if (dj_game_is_touched(game) || !dj_game_offer(game))
        return;

    bool is_busy = game->hand.use != DJ_HAND_FREE || game->hand.spots.count > 0;
    int slot = is_busy ? -1 : dj_game_pick(game, game->hand.at);
    dj_game_drop_gesture(game);
    if (slot >= 0)
        dj_game_erase(game, slot);
}

static void leave(DjGame *game)
{
    if (game->hand.use != DJ_HAND_FREE)
        return;
    game->hand.is_over = false;
    game->hand.target = -1;
    game->are_traces_stale |= game->draft.level != NULL;
    dj_draft_clear(&game->draft);
}

/* Returns how far the pointer has come, in pixels. */
static DjVec track(DjGame *game, DjVec pixels, unsigned flags)
{
    DjHand *hand = &game->hand;
    DjCamera camera = dj_game_camera(game);

    pixels =
        dj_vec(DJ_CLAMP(pixels.x, -FURTHEST, FURTHEST), DJ_CLAMP(pixels.y, -FURTHEST, FURTHEST));

    DjVec by = dj_vec_sub(pixels, hand->pixels);
    hand->flags = flags;
    hand->pixels = pixels;
    hand->at = dj_camera_to_world(&camera, pixels);
    hand->is_over = true;
    if (hand->use != DJ_HAND_FREE && dj_vec_distance(pixels, hand->pressed_pixels) >
                                         (dj_game_is_touched(game) ? FINGER_SLOP : MOUSE_SLOP))
        hand->has_dragged = true;
    return by;
}

void dj_game_pointer(DjGame *game, DjPointerAction action, DjVec at, unsigned flags)
{
    if (game->phase == DJ_PHASE_MAP)
        return;
    if (action == DJ_POINTER_CANCEL || action == DJ_POINTER_LEAVE) {
        (action == DJ_POINTER_CANCEL ? cancel : leave)(game);
        return;
    }
    if (isnan(at.x) || isnan(at.y))
        return;
    /* The host may have missed a release. */
    if (action == DJ_POINTER_PRESS && game->hand.use != DJ_HAND_FREE)
        cancel(game);

    DjVec by = track(game, at, flags);
    if (action == DJ_POINTER_PRESS) {
        press(game);
    } else if (action == DJ_POINTER_MOVE) {
        move(game, by);
    } else if (action == DJ_POINTER_SECONDARY) {
        use_secondary(game);
    } else if (action == DJ_POINTER_RELEASE && game->hand.use != DJ_HAND_FREE) {
        if (by.x != 0 || by.y != 0)
            move(game, by);
        release(game);
        if (dj_game_is_touched(game))
            leave(game);
    }
}

const char *dj_game_prompt(const DjGame *game)
{
    const DjGameOffer *offer = dj_game_offer(game);

    if (game->phase != DJ_PHASE_BUILDING || !offer)
        return NULL;

    const char *prompt = makes_parts(offer) ? dj_making_prompt(game) : offer->status.hint;
    return *prompt ? prompt : NULL;
}
