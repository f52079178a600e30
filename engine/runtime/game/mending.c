/* Brings a player's parts back within the rules, after what they depended on has changed. */
#include "game/allowances.h"
#include "game/copies.h"
#include "game/judge.h"
#include "parts/materials.h"
#include "parts/patterns.h"

/* Takes `part`, which gets the id of the one that it replaces. */
static void replace(DjLevel *build, int slot, DjPart *part)
{
    dj_part_set_id(part, dj_part_id(dj_level_get(build, slot)));
    dj_level_put(build, slot, part);
}

/* An end that kept its kilogram, once the plain part that brought it had gone, would be a free
 * weight. */
void dj_build_mend_ends(DjLevel *build, int first_slot)
{
    DJ_AUTOFREE DjRuling *rulings = dj_build_rulings(build, first_slot);

    for (int slot = first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        DjTypedTool with = rulings[slot].made_by;
        if (rulings[slot].origin != DJ_REFUSED || !with.tool)
            continue;

        DjPart *end =
            dj_tool_new_particle(dj_level_registry(build), with.tool, dj_particle_at(build, slot));
        dj_part_make_of(end, dj_end_material(with));
        replace(build, slot, end);
    }
}

static void remake_of_material(DjLevel *build, int slot, DjTypedTool with)
{
    const DjPart *old = dj_level_get(build, slot);
    DJ_AUTOFREE DjInts ends = {0};

    for (int i = 0; i < dj_part_n_on(old); i++)
        DJ_ARRAY_PUSH(ends) = dj_end_slot(build, old, i);
    if (dj_end_material(with) && dj_type_takes(with.type, ends.count))
        replace(build, slot, dj_typed_tool_new_part(build, with, ends.items, ends.count));
}

static void remake_copy(DjLevel *build, int first, const DjPart *allow, DjRuling *rulings)
{
    DJ_AUTOFREE DjInts members = dj_build_group_of(build, first, first);
    DJ_AUTOFREE DjInts pattern = dj_pattern_slots(build, allow);

    dj_copy_remake(build, &pattern, &members);
    DJ_ARRAY_EACH(member, members)
        rulings[*member].origin = DJ_COPIED;
}

void dj_build_follow_rules(DjLevel *build, int first_slot)
{
    DJ_AUTOFREE DjRuling *rulings = dj_build_rulings(build, first_slot);
    DJ_AUTOFREE DjAllowances allowances = dj_rules_allowances(build);

    for (int slot = first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        const DjPart *part = dj_level_get(build, slot);
        DJ_AUTOFREE char *source = dj_copy_source(part);
        const DjAllowance *allowance =
            dj_allowances_find(&allowances, source ?: dj_part_material_name(part));

        if (allowance && rulings[slot].origin == DJ_MISCOPIED)
            remake_copy(build, slot, allowance->record, rulings);
        else if (allowance && rulings[slot].origin == DJ_REFUSED)
            remake_of_material(build, slot, allowance->with);
    }
}
