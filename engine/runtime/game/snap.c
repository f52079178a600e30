/* What lies under a player's pointer, and where a new point goes. */
#include "game/game-struct.h"
#include "game/plates.h"
#include "game/transform.h"
#include "shapes/measure.h"

#define MOUSE_REACH 13.0 /* Pixels. */
#define FINGER_REACH 24.0
#define ANGLE_STEP 15.0 /* Degrees. */
#define ZONE_ROUNDING 1e-6

double dj_game_reach(const DjGame *game)
{
    return (dj_game_is_touched(game) ? FINGER_REACH : MOUSE_REACH) / dj_game_camera(game).scale;
}

static bool may_build_on(const DjBuild *build, int slot)
{
    return slot >= build->first_slot ||
           dj_rules_is_anchor(build->level, dj_part_id(dj_level_get(build->level, slot)));
}

/* By the index among the player's parts: whether another part stands for this particle. To a
 * hand that `ties`, a part on just one, such as a magnet, is that particle, unless it has a host.
 */
static bool *find_hidden(const DjBuild *build, bool ties)
{
    int n_slots = dj_level_n_slots(build->level);
    bool *is_hidden = DJ_NEW(bool, n_slots - build->first_slot);

    for (int slot = build->first_slot; slot < n_slots; slot++) {
        const DjPart *part = dj_level_get(build->level, slot);
        if (!dj_part_type(part) || !(dj_part_type(part)->flags & DJ_HIDES_PARTICLES) ||
            (ties && dj_part_n_on(part) == 1 && dj_host_slot(build->level, part) < 0))
            continue;
        for (int end = 0; end < dj_part_n_on(part); end++)
            if (dj_end_slot(build->level, part, end) >= build->first_slot)
                is_hidden[dj_end_slot(build->level, part, end) - build->first_slot] = true;
    }
    return is_hidden;
}

/* From the slot `first` on. Anywhere in a large particle is near enough. */
static int nearest_particle(const DjGame *game, DjVec at, int first, int ignored, bool ties)
{
    const DjBuild *build = &game->build;
    DJ_AUTOFREE bool *is_hidden = find_hidden(build, ties);
    double reach = dj_game_reach(game), least = INFINITY;
    int nearest = -1;

    for (int slot = first - 1; (slot = dj_level_next(build->level, slot)) >= 0;) {
        const DjPart *part = dj_level_get(build->level, slot);
        if (!dj_part_is_particle(part) || slot == ignored ||
            (slot >= build->first_slot && is_hidden[slot - build->first_slot]))
            continue;
        double distance = dj_vec_distance(at, dj_part_vector(part, "at"));
        if (distance <= dj_max(reach, dj_part_number(part, "radius")) && distance <= least &&
            may_build_on(build, slot)) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}

/* Halfway along, if that is near. A point on a line is exact, so it is not rounded. */
static DjVec point_along(DjVec a, DjVec b, DjVec at, double reach)
{
    double fraction = dj_line_fraction(a, b, at);
    bool is_middle = fabs(fraction - 0.5) * dj_vec_distance(a, b) < reach / 2;

    return dj_vec_tidy(dj_vec_lerp(a, b, is_middle ? 0.5 : round(fraction * 1000) / 1000));
}

static DjSpot snap_to_line(const DjGame *game, DjVec at, int ignored)
{
    const DjLevel *level = game->build.level;
    DjSpot spot = dj_bare_spot(at);
    double least = dj_game_reach(game);

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_part_is_line(part))
            continue;
        int ends[] = {dj_end_slot(level, part, 0), dj_end_slot(level, part, 1)};
        DjVec a = dj_particle_at(level, ends[0]), b = dj_particle_at(level, ends[1]);
        double fraction = dj_line_fraction(a, b, at);
        double distance = dj_vec_distance(at, dj_vec_lerp(a, b, fraction));

        if (fraction > 0 && fraction < 1 && distance < least && ends[0] != ignored &&
            ends[1] != ignored && may_build_on(&game->build, ends[0]) &&
            may_build_on(&game->build, ends[1])) {
            least = distance;
            spot = (DjSpot){point_along(a, b, at, dj_game_reach(game)), -1, slot, -1};
        }
    }
    return spot;
}

/* On the topmost of the player's own plates, if one is there or just beside. */
static DjSpot snap_to_plate(const DjGame *game, DjVec at, double reach, int ignored)
{
    const DjLevel *level = game->build.level;

    for (int slot = dj_level_n_slots(level) - 1; slot >= game->build.first_slot; slot--) {
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_part_is_plate(part) ||
            (ignored && dj_part_is_on(part, dj_part_id(dj_level_get(level, ignored)))))
            continue;
        double distance = dj_plate_distance(level, slot, at);
        if (distance <= reach)
            return (DjSpot){distance > 0 ? dj_round_to_millimetre(dj_plate_nearest(level, slot, at))
                                         : at,
                            -1, -1, slot};
    }
    return dj_bare_spot(at);
}

static DjVec snap_to_angle(DjVec from, DjVec at)
{
    DjVec along = dj_vec_sub(at, from);
    double degrees = round(dj_atan2(along.y, along.x) / DJ_DEGREE / ANGLE_STEP) * ANGLE_STEP;
    DjVec heading = dj_rotation_about(from, degrees).x_axis;

    return dj_vec_add_scaled(from, heading, dj_vec_dot(along, heading));
}

static double clamp_to_millimetres(double number, double min, double max)
{
    return dj_min(dj_max(number, ceil(min * 1000 - ZONE_ROUNDING) / 1000),
                  floor(max * 1000 + ZONE_ROUNDING) / 1000);
}

/* A point that just misses a build zone goes to its edge. */
static DjVec draw_into_zones(const DjGame *game, DjVec at)
{
    DJ_AUTOFREE DjZones zones = dj_rules_zones(game->build.level);
    double least = dj_game_reach(game);
    DjVec nearest = at;

    DJ_ARRAY_EACH(zone, zones) {
        DjVec inside = {clamp_to_millimetres(at.x, zone->min.x, zone->max.x),
                        clamp_to_millimetres(at.y, zone->min.y, zone->max.y)};
        if (dj_vec_distance(inside, at) <= least) {
            least = dj_vec_distance(inside, at);
            nearest = inside;
        }
    }
    return nearest;
}

DjSpot dj_game_snap(const DjGame *game, DjVec at, DjSnapping snapping)
{
    bool snaps = !(game->hand.flags & DJ_POINTER_NO_SNAP);
    const DjPartType *type = dj_game_offer(game)->with.type;
    bool ties = snapping.to_plates && !(type && (type->flags & DJ_HIDES_PARTICLES));
    int particle = snaps && !snapping.no_particles
                       ? nearest_particle(game, at, DJ_FIRST_SLOT, snapping.ignored, ties)
                       : -1;

    if (particle >= 0)
        return dj_particle_spot(game->build.level, particle);

    bool keeps_angle = snapping.from && (game->hand.flags & DJ_POINTER_ANGLES);
    DjSpot spot = snapping.to_lines && !keeps_angle ? snap_to_line(game, at, snapping.ignored)
                                                    : dj_bare_spot(at);
    if (spot.line >= 0)
        return spot;
    spot.at = keeps_angle ? dj_round_to_millimetre(snap_to_angle(*snapping.from, at))
                          : draw_into_zones(game, dj_round_to_millimetre(at));
    double reach = snaps && !keeps_angle ? dj_game_reach(game) / 2 : 0;
    return snapping.to_plates ? snap_to_plate(game, spot.at, reach, snapping.ignored) : spot;
}

DjVec dj_hold_within(DjVec at, DjVec from, double longest)
{
    double length = dj_vec_distance(from, at);

    return length > longest ? dj_round_to_millimetre(dj_vec_lerp(from, at, longest / length)) : at;
}

static double distance_to(const DjGame *game, int slot, DjVec at)
{
    DjStage stage = dj_stage_for_level(game->build.level);

    return dj_actor_distance((DjActor){&stage, slot}, at, 1 / dj_game_camera(game).scale);
}

int dj_game_pick(const DjGame *game, DjVec at)
{
    const DjBuild *build = &game->build;
    int particle = nearest_particle(game, at, build->first_slot, 0, false), nearest = -1;
    double least = dj_game_reach(game);

    for (int slot = build->first_slot; slot < dj_level_n_slots(build->level); slot++) {
        const DjPart *part = dj_level_get(build->level, slot);
        double distance = dj_part_is_particle(part) ? INFINITY : distance_to(game, slot, at);

        /* What lies on a plate must still be within reach. */
        if (dj_part_is_plate(part))
            distance = dj_max(distance, dj_game_reach(game) / 2);
        if (distance <= least) {
            least = distance;
            nearest = slot;
        }
    }
    if (particle < 0 || nearest < 0)
        return DJ_MAX(particle, nearest);

    /* A small part's particles are all within reach of its middle, which must still take it. */
    const DjPart *part = dj_level_get(build->level, nearest);
    DjVec middle = {0, 0};
    if (!dj_part_is_line(part) && !dj_part_is_polygon(part))
        return particle;
    for (int i = 0; i < dj_part_n_on(part); i++)
        middle =
            dj_vec_add_scaled(middle, dj_end_at(build->level, part, i), 1.0 / dj_part_n_on(part));
    return dj_vec_distance(at, middle) < dj_vec_distance(at, dj_particle_at(build->level, particle))
               ? nearest
               : particle;
}

int dj_game_pick_host(const DjGame *game, DjVec at)
{
    const DjBuild *build = &game->build;
    double least = dj_game_reach(game) / 2;
    int nearest = -1;

    dj_level_foreach(build->level, slot) {
        const DjPart *part = dj_level_get(build->level, slot);
        if (dj_part_n_on(part) == 0 || dj_part_type(part) == dj_game_offer(game)->with.type ||
            !may_build_on(build, slot))
            continue;
        double distance = distance_to(game, slot, at);
        if (distance <= least) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}
