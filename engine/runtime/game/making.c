/* Building with a tool or a stamp. A part is made when the pointer is let go, so that a finger can
 * see it and adjust it first. Whatever a drag makes, two taps make too. */
#include "base/i18n.h"
#include "game/game-struct.h"
#include "parts/patterns.h"

/* A stroke's particles lie this share of the level's width apart, or these pixels if less. */
#define STROKE_SHARE (1.0 / 36)
#define STROKE_PIXELS 28.0
#define CORNER_PIXELS 2.5
/* A stroke closes if it ends within reach of its start, having gone this many reaches. */
#define LEAST_LOOP 6

static DjTypedTool tool_of(const DjGame *game)
{
    return dj_game_offer(game)->with;
}

static DjMethod method_of(const DjGame *game)
{
    DjTypedTool with = tool_of(game);

    return with.tool ? dj_tool_method(with.type, with.tool) : DJ_BY_CLICK;
}

static bool chains(const DjGame *game)
{
    return method_of(game) == DJ_BY_POINTS &&
           dj_tool_chains(tool_of(game).type, tool_of(game).tool);
}

static bool has_gesture(const DjGame *game, DjGesture gesture)
{
    return tool_of(game).tool && tool_of(game).tool->gesture == gesture;
}

/* Whether the first spot is a hinge of bodies, which is all that a motor needs. */
static bool drives(const DjGame *game)
{
    const DjHand *hand = &game->hand;
    DjMaker maker = dj_game_maker(game, game->build.level);

    return hand->spots.count > 0 && dj_maker_can_drive(&maker, hand->spots.items[0].particle);
}

static int least_spots(const DjGame *game)
{
    DjTypedTool with = tool_of(game);

    return method_of(game) == DJ_BY_POINTS ? dj_tool_least_points(with.type, with.tool) : 2;
}

/* A chain is made link by link. */
static int most_spots(const DjGame *game)
{
    DjTypedTool with = tool_of(game);

    return method_of(game) == DJ_BY_POINTS && !chains(game)
               ? dj_tool_most_points(with.type, with.tool)
               : 2;
}

/* The index of the gathered spot that the pointer is on, or -1. */
static int gathered_under(const DjGame *game)
{
    const DjHand *hand = &game->hand;

    for (int i = hand->spots.count - 1; i >= 0; i--) {
        DjSpot spot = hand->spots.items[i];
        if (spot.particle >= 0
                ? spot.particle == hand->spot.particle
                : hand->spot.particle < 0 &&
                      dj_vec_distance(spot.at, hand->spot.at) < dj_game_reach(game) / 2)
            return i;
    }
    return -1;
}

/* The end stops at the material's greatest length, or on what lies there and is not too far. */
static void stop_at_longest(DjGame *game, DjVec from, DjSnapping snapping)
{
    DjSpot *spot = &game->hand.spot;
    double longest = dj_tool_longest(tool_of(game));

    if (dj_vec_distance(from, spot->at) <= longest + DJ_DRAWN_WITHIN)
        return;

    DjVec stop = dj_hold_within(spot->at, from, longest);
    *spot = dj_game_snap(game, stop, snapping);
    if (dj_vec_distance(from, spot->at) > longest + DJ_DRAWN_WITHIN)
        *spot = dj_bare_spot(stop);
}

/* A copy takes the place only of a player's own end. Any other particle would just pull it aside.
 */
static bool misleads_copy(const DjGame *game, int particle)
{
    return particle >= 0 && dj_pattern_property(dj_game_offer(game)->allow) &&
           (particle < game->build.first_slot ||
            dj_part_is_set(dj_level_get(game->build.level, particle), "group"));
}

static void aim(DjGame *game)
{
    DjHand *hand = &game->hand;
    const DjTool *tool = tool_of(game).tool;
    const DjSpot *last = hand->spots.count > 0 ? &hand->spots.items[hand->spots.count - 1] : NULL;
    DjMethod method = method_of(game);
    DjSnapping snapping = {.from = last ? &last->at : NULL};
    bool is_centre = !last && has_gesture(game, DJ_GESTURE_CIRCLE);

    hand->target = tool && tool->host ? dj_game_pick_host(game, hand->at) : -1;
    if (method == DJ_BY_ATTACHING) {
        snapping = (DjSnapping){last != NULL, true, !last,
                                .ignored = last ? DJ_MAX(last->particle, 0) : 0};
    } else if ((method == DJ_BY_BOX && !is_centre) || has_gesture(game, DJ_GESTURE_OUTLINE) ||
               (tool && tool->host)) {
        snapping.no_particles = true;
    } else if (tool) {
        snapping.to_plates = true;
        snapping.to_lines = method != DJ_BY_STROKE && !(hand->flags & DJ_POINTER_NO_SNAP) &&
                            dj_game_maker(game, NULL).tie.tool != NULL;
    }
    hand->spot = dj_game_snap(game, hand->at, snapping);
    if (misleads_copy(game, hand->spot.particle))
        hand->spot = dj_game_snap(game, hand->at, (DjSnapping){.no_particles = true});
    if (last && most_spots(game) == 2 && method == DJ_BY_POINTS)
        stop_at_longest(game, last->at, snapping);
}

static void make_stamp(const DjGame *game, DjLevel *level)
{
    DjAllowance allowance = dj_allowance_read(game->build.bare, dj_game_offer(game)->allow);

    dj_allowance_place(level, game->build.first_slot, &allowance, game->hand.spot);
}

static void make_stroke(const DjGame *game, const DjMaker *maker)
{
    const DjHand *hand = &game->hand;
    const DjPoints *path = &hand->path;
    double pixel = 1 / dj_game_camera(game).scale, reach = dj_game_reach(game);
    double width = game->view.fitted.width / game->view.fitted.scale;
    DJ_AUTOFREE DjPoints points = dj_stroke_choose_points(
        maker->with.type, maker->with.tool, path,
        dj_min(STROKE_SHARE * width, STROKE_PIXELS * pixel), CORNER_PIXELS * pixel);
    DJ_AUTOFREE DjSpot *spots = DJ_NEW(DjSpot, points.count);
    bool is_loop = dj_points_length(path) > LEAST_LOOP * reach &&
                   dj_vec_distance(path->items[0], path->items[path->count - 1]) < reach;

    for (int i = 0; i < points.count; i++)
        spots[i] = dj_bare_spot(dj_round_to_millimetre(points.items[i]));
    spots[0] = hand->spots.items[0];
    if ((hand->spot.particle >= 0 || hand->spot.plate >= 0) && !hand->is_halted)
        spots[points.count - 1] = hand->spot;
    dj_maker_stroke(maker, spots, points.count, is_loop);
}

static void make_from_points(DjGame *game, const DjMaker *maker)
{
    DjHand *hand = &game->hand;
    int count = hand->spots.count + (gathered_under(game) < 0);

    DJ_ARRAY_RESERVE(hand->spots, hand->spots.count + 1);
    hand->spots.items[hand->spots.count] = hand->spot;
    dj_maker_points(maker, hand->spots.items, count, false);
}

/* Whether the gathered spots, with the pointer's, are enough for a part. */
static bool is_whole(const DjGame *game)
{
    const DjHand *hand = &game->hand;

    switch (method_of(game)) {
    case DJ_BY_CLICK:
        return true;
    case DJ_BY_ATTACHING:
        return hand->spot.line >= 0;
    case DJ_BY_STROKE:
        return hand->path.count > 1 && dj_points_length(&hand->path) > dj_game_reach(game) / 2;
    default:
        return drives(game) || hand->spots.count + (gathered_under(game) < 0) >= least_spots(game);
    }
}

static void make(DjGame *game, DjLevel *level)
{
    const DjHand *hand = &game->hand;
    DjMaker maker = dj_game_maker(game, level);
    DjSpot first = hand->spots.count > 0 ? hand->spots.items[0] : hand->spot;

    if (!maker.with.tool)
        make_stamp(game, level);
    else if (method_of(game) == DJ_BY_CLICK)
        dj_maker_click(&maker, hand->spot, hand->target, NULL);
    else if (method_of(game) == DJ_BY_BOX)
        dj_maker_box(&maker, first, hand->spot.at);
    else if (method_of(game) == DJ_BY_ATTACHING)
        dj_maker_attach(&maker, first, hand->spot.line);
    else if (method_of(game) == DJ_BY_STROKE)
        make_stroke(game, &maker);
    else if (drives(game))
        dj_maker_drive(&maker, first.particle);
    else
        make_from_points(game, &maker);
}

/* What can be said against the pointer's spot before there is a part to judge; or NULL. */
static const char *objection_to_spot(const DjGame *game)
{
    const DjHand *hand = &game->hand;
    bool is_choosing_line = method_of(game) == DJ_BY_ATTACHING && hand->spots.count > 0;

    if (dj_game_offer(game)->status.n_left == 0)
        return _("You have no more of these. Move or erase one instead.");
    if (hand->spot.particle < 0 && !hand->is_halted && !is_choosing_line &&
        !dj_rules_may_build_at(game->build.level, hand->spot.at))
        return _("You can only build inside a build zone, or on an anchor.");
    return NULL;
}

static void preview(DjGame *game)
{
    const char *objection = objection_to_spot(game);

    dj_draft_clear(&game->draft);
    if (is_whole(game)) {
        DjLevel *level = dj_level_copy(game->build.level);
        make(game, level);
        dj_game_propose(game, level);
    }
    if (objection && (game->draft.objection || !game->draft.level))
        dj_text_replace(&game->draft.objection, dj_text_copy(objection));
    game->are_traces_stale = true;
}

/* Other objections, such as that an outline crosses itself, may pass as the line goes on. */
static bool has_gone_too_far(const DjGame *game)
{
    const DjPoints *path = &game->hand.path;

    return game->draft.objection && path->count > 2 &&
           (game->draft.cost > dj_part_number(dj_game_rules(game), "budget") ||
            !dj_rules_may_build_at(game->build.level, path->items[path->count - 1]));
}

/* A line goes only as far as the budget and the build zones let it. */
static void extend_stroke(DjGame *game)
{
    DjHand *hand = &game->hand;
    bool is_drawn = hand->has_just_begun && hand->use == DJ_HAND_MAKES;

    /* After a tap, it is a straight line to the pointer. */
    if (!is_drawn)
        hand->path.count = 1;
    DJ_ARRAY_PUSH(hand->path) = is_drawn && hand->spot.particle >= 0 ? hand->at : hand->spot.at;
    hand->is_halted = false;
    preview(game);
    if (is_drawn && has_gone_too_far(game)) {
        hand->path.count--;
        hand->is_halted = true;
        preview(game);
    }
}

void dj_making_move(DjGame *game)
{
    DjHand *hand = &game->hand;
    bool is_idle = hand->use == DJ_HAND_FREE && hand->spots.count == 0;

    /* A drag is a whole link, wherever the last one ended. */
    if (hand->leads_on && hand->use == DJ_HAND_MAKES && hand->has_dragged) {
        hand->spots.items[0] =
            dj_game_snap(game, hand->pressed_at, (DjSnapping){.to_plates = true});
        hand->leads_on = false;
        hand->has_just_begun = true;
    }
    aim(game);
    if (is_idle && (method_of(game) != DJ_BY_CLICK || objection_to_spot(game))) {
        game->are_traces_stale |= game->draft.level != NULL;
        dj_draft_clear(&game->draft);
    } else if (method_of(game) == DJ_BY_STROKE && hand->spots.count > 0) {
        extend_stroke(game);
    } else {
        preview(game);
    }
}

void dj_making_press(DjGame *game)
{
    DjHand *hand = &game->hand;
    DjMethod method = method_of(game);

    aim(game);
    hand->has_just_begun = hand->spots.count == 0 && method != DJ_BY_CLICK;
    if (hand->has_just_begun && objection_to_spot(game)) {
        dj_text_replace(&game->notice, dj_text_copy(objection_to_spot(game)));
        dj_game_play_sound(game, DJ_SOUND_REFUSE, 0.5, 1);
        dj_game_drop_gesture(game);
        hand->use = DJ_HAND_PANS;
        return;
    }
    if (hand->has_just_begun) {
        DJ_ARRAY_PUSH(hand->spots) = hand->spot;
        DJ_ARRAY_PUSH(hand->path) = hand->spot.at;
        preview(game);
    } else {
        dj_making_move(game);
    }
}

/* The part that the tool is for, rather than a particle that came with it. */
static int wanted_slot(const DjGame *game)
{
    const DjLevel *level = game->draft.level;

    for (int slot = dj_level_n_slots(level) - 1; slot >= dj_level_n_slots(game->build.level);
         slot--) {
        const DjPart *part = dj_level_get(level, slot);
        if (part && (!tool_of(game).type || dj_part_type(part) == tool_of(game).type))
            return slot;
    }
    return game->hand.spot.particle >= game->build.first_slot ? game->hand.spot.particle : -1;
}

static void finish(DjGame *game)
{
    DjHand *hand = &game->hand;
    DjSpot end = hand->spot;
    bool leads_on = chains(game) && !hand->has_just_begun && end.particle < 0;
    bool is_made = dj_game_commit(game, game->draft.level ? wanted_slot(game) : -1);

    if (!is_made && game->notice && hand->spots.count > 1)
        return;
    dj_game_drop_gesture(game);
    if (!is_made)
        return;
    dj_game_play_sound(game, DJ_SOUND_BUILD, 0.7, 1);
    dj_effects_ring(&game->effects, end.at, DJ_BLUE);
    end.particle = dj_find_new_particle_at(game->build.level, game->build.first_slot, end.at);
    if (leads_on && end.particle >= 0 && dj_game_offer(game)->status.n_left != 0) {
        DJ_ARRAY_PUSH(hand->spots) = hand->spot = (DjSpot){end.at, end.particle, -1, -1};
        hand->leads_on = true;
    }
}

static void wait_for_more(DjGame *game)
{
    game->hand.path.count = DJ_MIN(game->hand.path.count, 1);
    dj_draft_clear(&game->draft);
    dj_game_play_sound(game, DJ_SOUND_BUTTON, 0.5, 1 + 0.12 * DJ_MIN(game->hand.spots.count, 6));
}

static void release_on_point(DjGame *game)
{
    DjHand *hand = &game->hand;
    int count = hand->spots.count;
    bool is_new = gathered_under(game) < 0;

    if (drives(game) ||
        (is_new ? count + 1 >= most_spots(game) || objection_to_spot(game)
                : count >= (hand->has_just_begun ? most_spots(game) : least_spots(game)))) {
        finish(game);
    } else if (is_new) {
        DJ_ARRAY_PUSH(hand->spots) = hand->spot;
        wait_for_more(game);
    } else if (count == 1 && (!hand->has_just_begun || hand->has_dragged)) {
        dj_game_drop_gesture(game);
    } else {
        wait_for_more(game);
    }
}

void dj_making_release(DjGame *game)
{
    DjHand *hand = &game->hand;
    DjMethod method = method_of(game);

    if (method == DJ_BY_POINTS || method == DJ_BY_BOX)
        release_on_point(game);
    else if (is_whole(game) && (method != DJ_BY_ATTACHING || !hand->has_just_begun ||
                                hand->has_dragged || hand->spots.items[0].particle < 0))
        finish(game);
    else if (hand->has_just_begun && !hand->has_dragged)
        wait_for_more(game);
    else
        dj_game_drop_gesture(game);
}

const char *dj_making_prompt(const DjGame *game)
{
    const DjHand *hand = &game->hand;
    bool is_down = hand->use == DJ_HAND_MAKES;

    if (hand->is_halted)
        return _("The line can go no further. Let go to keep it.");
    if (hand->spots.count == 0)
        return dj_game_offer(game)->status.n_left == 0
                   ? _("Drag your part to move it, or run the level.")
                   : dj_game_offer(game)->status.hint;
    if (is_down && is_whole(game))
        return _("Let go to build it.");
    if (method_of(game) == DJ_BY_ATTACHING)
        return _("Now choose the line to tie it to.");
    if (hand->leads_on || hand->spots.count >= least_spots(game))
        return _("Choose the next point, or the last one again to finish.");
    if (has_gesture(game, DJ_GESTURE_CIRCLE))
        return _("Now choose a point of its rim.");
    if (has_gesture(game, DJ_GESTURE_RECTANGLE))
        return _("Now choose the opposite corner.");
    return most_spots(game) == 2 ? _("Now choose the other end.") : _("Now choose the next point.");
}

bool dj_making_replay(DjGame *game, const DjVec *points, int count, DjLevel *level)
{
    DjHand *hand = &game->hand;
    DjMethod method = method_of(game);

    hand->spots.count = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0)
            DJ_ARRAY_PUSH(hand->spots) = hand->spot;
        hand->at = points[i];
        aim(game);
        if (method != DJ_BY_ATTACHING && gathered_under(game) >= 0)
            return false;
    }
    if (method == DJ_BY_STROKE) {
        DjMaker maker = dj_game_maker(game, level);

        DJ_ARRAY_PUSH(hand->spots) = hand->spot;
        dj_maker_stroke(&maker, hand->spots.items, count, false);
        return true;
    }
    if (!is_whole(game))
        return false;
    make(game, level);
    return true;
}
