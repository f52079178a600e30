/* Takes a part out of a build. */
#include "game/copies.h"
#include "game/judge.h"
#include "parts/bodies.h"
#include "world/part-search.h"

static const char *if_present(const char *id, void *level)
{
    return dj_level_find(level, id) >= 0 ? id : NULL;
}

/* Such as a wall's ends, which would otherwise stay behind as discs. */
static bool has_lost_its_purpose(DjActor actor, DjOrigin origin)
{
    bool comes_with_part =
        (origin == DJ_AN_END || origin == DJ_STAMPED) && dj_part_is_particle(dj_actor_part(actor));

    return !dj_level_check_on(actor.stage->level, dj_actor_part(actor), NULL) ||
           (origin == DJ_BOUGHT && dj_actor_lacks_line(actor)) ||
           (comes_with_part && !dj_actor_exists(dj_actor_first_on(actor)));
}

/* Whether it is a motor or the like, and the body that an arm of it was on in `whole` has gone. */
static bool has_lost_its_body(const DjLevel *level, const DjLevel *whole, const DjPart *part)
{
    for (int i = 1; dj_type_holds_an_angle(dj_part_type(part)) && i < dj_part_n_on(part); i++) {
        int end = dj_end_slot(whole, part, i);
        if (dj_level_body_member(whole, end).body && !dj_level_body_member(level, end).body)
            return true;
    }
    return false;
}

/* Returns whether any part went. */
static bool remove_dependants(DjLevel *build, const DjLevel *whole, int first_slot,
                              const DjRuling *rulings)
{
    DJ_AUTO(DjLevel) before = dj_level_copy(build);
    DjSearchIndex index = {0};
    DjStage stage = {before, .index = &index};

    for (int slot = first_slot - 1; (slot = dj_level_next(before, slot)) >= 0;)
        if (has_lost_its_purpose((DjActor){&stage, slot}, rulings[slot].origin) ||
            has_lost_its_body(before, whole, dj_level_get(before, slot)))
            dj_level_put(build, slot, NULL);
    dj_search_index_clear(&index);
    return dj_level_n_parts(build) < dj_level_n_parts(before);
}

/* A copy of a pattern goes as a whole. Its particles are then ends, and stay while others' parts
 * are on them. */
static void remove_copy(DjLevel *build, int first_slot, int slot, DjRuling *rulings)
{
    DJ_AUTOFREE DjInts members = dj_build_group_of(build, first_slot, slot);

    DJ_ARRAY_EACH(member, members) {
        DjPart *end = dj_part_is_particle(dj_level_get(build, *member))
                          ? dj_part_copy(dj_level_get(build, *member))
                          : NULL;

        if (end)
            dj_part_unset(end, "group");
        rulings[*member].origin = DJ_AN_END;
        dj_level_put(build, *member, end);
    }
}

void dj_build_remove(DjLevel *build, int first_slot, int slot)
{
    DJ_AUTOFREE DjRuling *rulings = dj_build_rulings(build, first_slot);
    DJ_AUTO(DjLevel) whole = dj_level_copy(build);

    if (slot >= first_slot &&
        (rulings[slot].origin == DJ_COPIED || rulings[slot].origin == DJ_MISCOPIED))
        remove_copy(build, first_slot, slot, rulings);
    else if (slot >= first_slot)
        dj_level_put(build, slot, NULL);
    while (remove_dependants(build, whole, first_slot, rulings))
        continue;
    for (int each = first_slot - 1; (each = dj_level_next(build, each)) >= 0;)
        dj_level_put(build, each, dj_part_relink(dj_level_get(build, each), if_present, build));
    dj_build_mend_ends(build, first_slot);
}
