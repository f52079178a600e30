/* Dragging the player's own parts. */
#include "game/game-struct.h"
#include "game/plates.h"
#include "game/transform.h"
#include "parts/materials.h"

#define ON_THE_LINE 1e-5 /* m */

static void place_particle(DjLevel *level, int slot, DjVec at)
{
    DjPart *moved = dj_part_copy(dj_level_get(level, slot));

    dj_part_set_vector(moved, "at", at);
    dj_level_put(level, slot, moved);
}

/* The part with its stamp, their particles and the plates that follow, if they are the player's. */
static DjInts find_moving(const DjBuild *build, int slot)
{
    DJ_AUTOFREE DjInts group = dj_build_group_of(build->level, build->first_slot, slot);
    DJ_AUTOFREE bool *moves = DJ_NEW(bool, dj_level_n_slots(build->level));
    DjInts slots = {0};

    DJ_ARRAY_EACH(member, group) {
        const DjPart *part = dj_level_get(build->level, *member);
        moves[*member] = true;
        for (int end = 0; end < dj_part_n_on(part); end++)
            moves[dj_end_slot(build->level, part, end)] = true;
    }
    dj_plates_follow(build->level, moves, true);
    for (int each = build->first_slot; each < dj_level_n_slots(build->level); each++)
        if (moves[each])
            DJ_ARRAY_PUSH(slots) = each;
    return slots;
}

/* For an open line that hides its particles: the end, 0 or the last, that was taken; or -1. */
static int held_end(const DjGame *game, const DjPart *part)
{
    const DjLevel *level = game->build.level;
    int last = dj_part_n_on(part) - 1;

    if (last < 1 || !dj_part_type(part) || !(dj_part_type(part)->flags & DJ_HIDES_PARTICLES) ||
        dj_part_is_set(part, "group"))
        return -1;

    double span = dj_vec_distance(dj_end_at(level, part, 0), dj_end_at(level, part, last));
    double reach = dj_min(dj_game_reach(game), span / 3);
    if (dj_vec_distance(dj_end_at(level, part, 0), game->hand.pressed_at) < reach)
        return 0;
    return dj_vec_distance(dj_end_at(level, part, last), game->hand.pressed_at) < reach ? last : -1;
}

/* The turn and scaling about `pivot` that takes `from` to `to`. */
static DjTransform swing(DjVec pivot, DjVec from, DjVec to)
{
    DjVec old_arm = dj_vec_sub(from, pivot), arm = dj_vec_sub(to, pivot);
    DjVec x_axis = dj_vec_scale(dj_vec(dj_vec_dot(old_arm, arm), dj_vec_cross(old_arm, arm)),
                                1 / dj_vec_dot(old_arm, old_arm));

    return dj_transform_about(pivot, x_axis, dj_vec_left(x_axis));
}

static void move_whole(const DjGame *game, DjLevel *level, DjVec shift)
{
    const DjPart *part = dj_level_get(game->build.level, game->hand.target);
    DJ_AUTOFREE DjInts slots = find_moving(&game->build, game->hand.target);
    int end = held_end(game, part);

    if (end < 0) {
        dj_edit_move_only(level, slots.items, slots.count, shift);
        return;
    }

    DjVec held = dj_end_at(level, part, end);
    DjTransform map =
        swing(dj_end_at(level, part, dj_part_n_on(part) - 1 - end), held, dj_vec_add(held, shift));
    DJ_ARRAY_EACH(slot, slots)
        if (dj_part_is_particle(dj_level_get(level, *slot)))
            place_particle(
                level, *slot,
                dj_round_to_millimetre(dj_transform_point(&map, dj_particle_at(level, *slot))));
}

/* A disc goes along with its centre. */
static void shift_particle(const DjBuild *build, DjLevel *level, int slot, DjVec to)
{
    DJ_AUTOFREE DjInts slots = find_moving(build, slot);
    DjVec shift = dj_vec_sub(to, dj_particle_at(build->level, slot));

    DJ_ARRAY_EACH(each, slots)
        if (dj_level_body_member(build->level, *each).body &&
            dj_level_get(level, *each) == dj_level_get(build->level, *each))
            dj_edit_move_only(level, each, 1, shift);
    place_particle(level, slot, to);
}

static bool has_moved_whole(const DjLevel *before, const DjLevel *level, const DjPart *part)
{
    for (int i = 0; i < dj_part_n_on(part); i++)
        if (dj_vec_distance(dj_end_at(before, part, i), dj_end_at(level, part, i)) == 0)
            return false;
    return true;
}

/* A particle that is attached to a line, or sits in a host, keeps its place along it. */
static void carry_riders(const DjBuild *build, DjLevel *level)
{
    const DjLevel *before = build->level;

    for (int slot = build->first_slot; slot < dj_level_n_slots(before); slot++) {
        const DjPart *part = dj_level_get(before, slot);
        const DjPart *host = dj_level_get(before, dj_host_slot(before, part));
        const DjPart *line = dj_part_attaches(part) ? part : host;
        int rider = line && dj_part_n_on(part) > 0 ? dj_end_slot(before, part, 0) : -1;

        if (rider < build->first_slot || dj_part_n_on(line) == 0 ||
            dj_level_get(level, rider) != dj_level_get(before, rider))
            continue;

        int ends[] = {line == part, dj_part_n_on(line) - 1};
        DjVec a = dj_end_at(before, line, ends[0]), b = dj_end_at(before, line, ends[1]);
        DjVec at = dj_particle_at(before, rider);
        double fraction = dj_line_fraction(a, b, at);
        DjVec aside = dj_vec_sub(at, dj_vec_lerp(a, b, fraction));
        DjVec foot =
            dj_vec_lerp(dj_end_at(level, line, ends[0]), dj_end_at(level, line, ends[1]), fraction);

        /* What sits in a plate stays put while only a corner moves. */
        if (dj_part_is_plate(host) && !has_moved_whole(before, level, host))
            continue;
        if (line == host || dj_vec_length(aside) <= ON_THE_LINE)
            shift_particle(build, level, rider, dj_vec_tidy(dj_vec_add(foot, aside)));
    }
}

/* Only the end of a part joins another particle; a weight on its own would just vanish. */
static bool may_merge(const DjBuild *build, int particle)
{
    DjStage stage = dj_stage_for_level(build->level);

    return dj_actor_exists(dj_actor_first_on((DjActor){&stage, particle}));
}

/* Two points of one body cannot be made one, and a disc's rim moves with its centre. */
static DjSpot find_landing(const DjGame *game, DjVec at)
{
    const DjBuild *build = &game->build;
    int held = game->hand.target;
    DjSnapping snapping = {!may_merge(build, held), .to_plates = true, .ignored = held};
    DjSpot spot = dj_game_snap(game, at, snapping);
    DJ_AUTOFREE DjInts plates = dj_plates_of(build->level, spot.particle);

    DJ_ARRAY_EACH(plate, plates)
        snapping.no_particles |= dj_part_has_point(dj_level_get(build->level, *plate),
                                                   dj_part_id(dj_level_get(build->level, held)));
    return snapping.no_particles ? dj_game_snap(game, at, snapping) : spot;
}

/* The nearest place, roughly, that the lines of materials on the particle can reach: each in turn
 * draws it within its greatest length. */
static DjVec hold_by_materials(const DjBuild *build, int particle, DjVec at)
{
    enum { N_ROUNDS = 24 };
    DjStage stage = dj_stage_for_level(build->level);
    DjActor end = {&stage, particle};
    DJ_AUTOFREE DJ_ARRAY(struct Tether {
        DjVec from;
        double longest;
    }) tethers = {0};

    for (DjActor line = dj_actor_first_on(end); dj_actor_exists(line);
         line = dj_actor_next_on(line, end)) {
        const DjPart *material = dj_part_material(build->level, dj_actor_part(line));
        if (material && dj_part_is_line(dj_actor_part(line)))
            DJ_ARRAY_PUSH(tethers) =
                (struct Tether){dj_actor_drawn(line, dj_actor_particle(line, 0).slot == particle),
                                dj_part_number(material, "longest")};
    }
    for (int i = 0; i < N_ROUNDS; i++)
        DJ_ARRAY_EACH(tether, tethers)
            at = dj_hold_within(at, tether->from, tether->longest);
    return at;
}

void dj_moving_move(DjGame *game)
{
    DjHand *hand = &game->hand;
    const DjBuild *build = &game->build;
    const DjPart *part = dj_level_get(build->level, hand->target);
    DjVec shift = dj_round_to_millimetre(dj_vec_sub(hand->at, hand->pressed_at));

    if (!hand->has_dragged)
        return;

    DjLevel *level = dj_level_copy(build->level);
    hand->spot = dj_bare_spot(hand->at);
    if (dj_part_is_particle(part) && !dj_part_is_set(part, "group")) {
        DjVec to =
            hold_by_materials(build, hand->target, dj_vec_add(dj_part_vector(part, "at"), shift));
        hand->spot = find_landing(game, to);
        if (dj_vec_distance(hold_by_materials(build, hand->target, hand->spot.at), hand->spot.at) >
            DJ_DRAWN_WITHIN)
            hand->spot = dj_bare_spot(to);
        shift_particle(build, level, hand->target, hand->spot.at);
    } else {
        move_whole(game, level, shift);
    }
    carry_riders(build, level);
    dj_plates_let_go(level, build->level, build->first_slot);
    if (hand->spot.plate >= 0 && !dj_plate_catch(level, hand->spot.plate, hand->target))
        hand->spot.plate = -1;
    if (hand->spot.particle >= 0)
        dj_build_merge(level, build->first_slot, hand->target, hand->spot.particle);
    dj_game_propose(game, level);
    game->are_traces_stale = true;
}

void dj_moving_release(DjGame *game)
{
    if (dj_game_commit(game, game->hand.target))
        dj_game_play_sound(game, DJ_SOUND_BUILD, 0.5, 1.2);
    dj_game_drop_gesture(game);
}
