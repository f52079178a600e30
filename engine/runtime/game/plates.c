#include "game/plates.h"

#include "world/problems.h"

DjPlateOutline dj_plate_outline(const DjLevel *level, int plate)
{
    DjStage stage = dj_stage_for_level(level);
    DjPlateOutline outline = {0};

    outline.count = dj_actor_outline((DjActor){&stage, plate}, outline.corners, &outline.radius);
    return outline;
}

double dj_plate_distance(const DjLevel *level, int plate, DjVec at)
{
    DjPlateOutline outline = dj_plate_outline(level, plate);

    return dj_polygon_distance(outline.corners, outline.count, at) - outline.radius;
}

DjVec dj_plate_nearest(const DjLevel *level, int plate, DjVec at)
{
    DjPlateOutline outline = dj_plate_outline(level, plate);
    DjVec nearest = dj_polygon_nearest(outline.corners, outline.count, at);

    return dj_vec_add_scaled(nearest, dj_vec_unit(dj_vec_sub(at, nearest)), outline.radius);
}

char *dj_plate_fault(const DjLevel *level, int plate)
{
    DJ_AUTO(DjProblems) problems = dj_problems_new();
    DjStage stage = {level, .problems = problems};

    dj_check_plate((DjActor){&stage, plate});
    return problems->count > 0 ? dj_text_copy(problems->items[0].reason) : NULL;
}

bool dj_part_has_point(const DjPart *part, const char *id)
{
    for (int i = dj_part_n_points(part) - 1; i >= 0; i--)
        if (dj_text_equal(dj_part_point(part, i), id))
            return true;
    return false;
}

DjInts dj_plates_of(const DjLevel *level, int particle)
{
    int first = dj_level_body_member(level, particle).plate;
    DjInts plates = {0};

    for (int slot = dj_level_n_slots(level) - 1; first > 0 && slot >= first; slot--) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_part_is_plate(part) &&
            dj_part_has_point(part, dj_part_id(dj_level_get(level, particle))))
            DJ_ARRAY_PUSH(plates) = slot;
    }
    return plates;
}

static void set_carried(DjLevel *level, int plate, int particle, bool is_carried)
{
    const DjPart *part = dj_level_get(level, plate);
    const char *id = dj_part_id(dj_level_get(level, particle));
    DJ_AUTOFREE const char **refs = DJ_NEW(const char *, dj_part_n_points(part) + 2);
    int count = 0;

    if (!dj_carries_property(part))
        return;
    for (int i = dj_part_n_on(part); i < dj_part_n_points(part); i++)
        if (!dj_text_equal(dj_part_point(part, i), id))
            refs[count++] = dj_part_point(part, i);
    if (is_carried)
        refs[count++] = id;

    DjPart *changed = dj_part_copy(part);
    dj_part_set(changed, dj_carries_property(part), (DjValue){.refs = refs, .count = count});
    dj_level_put(level, plate, changed);
}

void dj_plate_attach(DjLevel *level, int plate, int particle)
{
    if (!dj_part_has_point(dj_level_get(level, plate), dj_part_id(dj_level_get(level, particle))))
        set_carried(level, plate, particle, true);
}

bool dj_plate_takes(const DjLevel *level, int plate, const DjPart *particle)
{
    return !dj_part_flag(particle, "fixed") ||
           dj_plate_distance(level, plate, dj_part_vector(particle, "at")) < -DJ_ON_THE_EDGE;
}

void dj_plate_detach(DjLevel *level, int plate, int particle)
{
    set_carried(level, plate, particle, false);
}

/* `is_driven` marks the bodies that move whole, and their points. */
static bool must_follow(const DjLevel *level, int plate, const bool *moves, const bool *is_driven,
                        bool with_hinged)
{
    const DjPart *part = dj_level_get(level, plate);
    bool is_all_marked = true;

    for (int i = 0; i < dj_part_n_on(part); i++) {
        int end = dj_end_slot(level, part, i);
        if (with_hinged && (is_driven[end] || (i == 0 && dj_part_is_disc(part) && moves[end])))
            return true;
        is_all_marked &= moves[end];
    }
    return is_all_marked || is_driven[dj_level_body_member(level, plate).body];
}

static bool moves_a_point(const DjLevel *level, const bool *moves)
{
    for (int slot = DJ_FIRST_SLOT, end = dj_level_n_slots(level); slot < end; slot++)
        if (moves[slot] && dj_level_body_member(level, slot).body)
            return true;
    return false;
}

void dj_plates_follow(const DjLevel *level, bool *moves, bool with_hinged)
{
    if (!moves_a_point(level, moves))
        return;

    DJ_AUTOFREE bool *is_driven = DJ_NEW(bool, dj_level_n_slots(level));
    DJ_AUTOFREE DjInts waiting = {0};

    dj_level_foreach(level, slot)
        if (dj_part_is_plate(dj_level_get(level, slot)))
            DJ_ARRAY_PUSH(waiting) = slot;
    for (int n_before = 0; waiting.count != n_before;) {
        n_before = waiting.count;
        waiting.count = 0;
        for (int i = 0; i < n_before; i++) {
            int plate = waiting.items[i];
            const DjPart *part = dj_level_get(level, plate);

            if (!must_follow(level, plate, moves, is_driven, with_hinged)) {
                waiting.items[waiting.count++] = plate;
                continue;
            }
            moves[plate] = is_driven[dj_level_body_member(level, plate).body] = true;
            for (int k = 0; k < dj_part_n_points(part); k++) {
                int point = dj_point_slot(level, part, k);
                if (dj_part_is_particle(dj_level_get(level, point)))
                    moves[point] = is_driven[point] = true;
            }
        }
    }
}

static bool has_left(const DjLevel *level, const DjLevel *before, int plate, int point)
{
    const DjPart *particle = dj_level_get(level, point), *old = dj_level_get(before, point);

    return particle != old && dj_part_is_particle(old) &&
           dj_plate_covers(before, plate, dj_part_vector(old, "at")) &&
           !dj_plate_covers(level, plate, dj_part_vector(particle, "at"));
}

int dj_plates_let_go(DjLevel *level, const DjLevel *before, int first)
{
    int loser = -1;

    for (int slot = first - 1; (slot = dj_level_next(before, slot)) >= 0;) {
        const DjPart *part = dj_level_get(before, slot);

        for (int i = dj_part_n_on(part); dj_part_is_plate(part) && i < dj_part_n_points(part); i++)
            if (has_left(level, before, slot, dj_point_slot(before, part, i))) {
                dj_plate_detach(level, slot, dj_point_slot(before, part, i));
                loser = slot;
            }
    }
    return loser;
}

static bool keeps_to_itself(const DjLevel *level, const DjPart *user, const char *id)
{
    if (dj_part_is_disc(user) && dj_text_equal(dj_part_on(user, 0), id))
        return false;
    return dj_part_is_plate(user) ? dj_part_has_point(user, id)
                                  : dj_part_is_on(user, id) && dj_host_slot(level, user) >= 0;
}

bool dj_plate_catch(DjLevel *level, int plate, int particle)
{
    const char *id = dj_part_id(dj_level_get(level, particle));

    dj_level_foreach(level, slot)
        if (keeps_to_itself(level, dj_level_get(level, slot), id))
            return false;
    if (!dj_plate_takes(level, plate, dj_level_get(level, particle)))
        return false;
    dj_plate_attach(level, plate, particle);
    return true;
}
