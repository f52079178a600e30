#include "game/allowances.h"

#include <dejeweled/runtime/pack.h>

#include "game/copies.h"
#include "game/rules.h"
#include "parts/materials.h"
#include "parts/patterns.h"
#include "world/stage.h"

static bool is_allow(const DjPart *record)
{
    return dj_text_equal(dj_part_type_name(record), "allow");
}

DjAllowance dj_allowance_read(const DjLevel *level, const DjPart *record)
{
    const DjRegistry *registry = dj_level_registry(level);
    DjAllowance allowance = {record, dj_part_text(record, "name")};
    const DjPart *material = dj_level_material(level, allowance.name);
    DjTypedTool with = {.material = material};

    if (dj_pattern_property(record)) {
        DJ_AUTOFREE DjInts slots = dj_pattern_slots(level, record);
        allowance.is_pattern = slots.count > 0;
        return allowance;
    }
    with.tool = dj_registry_find_tool(
        registry, material ? dj_part_text(material, "tool") : allowance.name, &with.type);
    if (with.tool && !(material && dj_text_equal(with.type->name, "particle")))
        allowance.with = with;
    else if (!material)
        allowance.stamp = dj_registry_find_stamp(registry, allowance.name);
    return allowance;
}

/* Materials come first and patterns last, each in the order of the rules. */
static int order_of(const DjAllowance *allowance)
{
    if (allowance->with.tool)
        return allowance->with.material ? -1 : allowance->with.tool->order;
    return allowance->stamp ? allowance->stamp->order : 0;
}

static int compare_allowances(const void *a, const void *b, void *unused)
{
    return dj_compare_tool_orders(order_of(a), order_of(b));
}

DjAllowances dj_rules_allowances(const DjLevel *level)
{
    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);
    DjAllowances allowances = {0};

    for (int i = 0; i < dj_part_n_children(rules); i++) {
        const DjPart *rule = dj_part_child(rules, i);
        if (!is_allow(rule) || dj_rules_allowance(level, dj_part_text(rule, "name")) != rule)
            continue;

        DjAllowance allowance = dj_allowance_read(level, rule);
        if (dj_allowance_gives(&allowance) && dj_part_number(rule, "most") > 0)
            DJ_ARRAY_PUSH(allowances) = allowance;
    }
    DJ_ARRAY_SORT(allowances, compare_allowances, NULL);
    return allowances;
}

const DjAllowance *dj_allowances_find(const DjAllowances *allowances, const char *name)
{
    DJ_ARRAY_EACH(allowance, *allowances)
        if (dj_text_equal(allowance->name, name))
            return allowance;
    return NULL;
}

static const char *redirect(const char *id, void *data)
{
    const char **ids = data;

    return dj_text_equal(id, ids[0]) ? ids[1] : id;
}

void dj_build_merge(DjLevel *build, int first_slot, int particle, int into)
{
    DJ_AUTO(DjLevel) before = dj_level_copy(build);
    const char *ids[] = {dj_part_id(dj_level_get(before, particle)),
                         dj_part_id(dj_level_get(before, into))};

    dj_level_put(build, particle, NULL);
    for (int slot = first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;)
        dj_level_put(build, slot, dj_part_relink(dj_level_get(build, slot), redirect, ids));
}

static void place_stamp(DjLevel *build, const DjStamp *stamp, DjVec at)
{
    DJ_AUTO(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    DJ_AUTO(DjLevel) parts = dj_stamp_make(dj_level_registry(build), stamp, options);

    dj_move_new_parts(build, dj_level_append(build, parts, NULL), at);
}

/* A copy must stay whole, so it is the spot's particle that gives way, if that is just an end. */
void dj_allowance_place(DjLevel *build, int first_slot, const DjAllowance *allowance, DjSpot spot)
{
    DjStage stage = dj_stage_for_level(build);
    int first = dj_level_n_slots(build);

    if (allowance->stamp)
        place_stamp(build, allowance->stamp, spot.at);
    else
        dj_copy_place(build, allowance->record, spot.at);

    int hub = spot.particle >= 0 ? dj_find_new_particle_at(build, first, spot.at) : -1;
    if (hub >= 0 && allowance->stamp)
        dj_build_merge(build, first_slot, hub, spot.particle);
    else if (hub >= 0 && spot.particle >= first_slot &&
             !dj_part_is_set(dj_level_get(build, spot.particle), "group") &&
             dj_actor_exists(dj_actor_first_on((DjActor){&stage, spot.particle})))
        dj_build_merge(build, first_slot, spot.particle, hub);
}

char *dj_unlock_word(const char *name)
{
    char *word = dj_text_copy(name);

    for (char *space = word; *(space += strcspn(space, DJ_SPACES));)
        *space = '_';
    return word;
}

const char *dj_pack_own_tool(const DjPack *pack, const char *word)
{
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        DJ_AUTOFREE DjAllowances allowances = dj_rules_allowances(dj_pack_level(pack, i));

        DJ_ARRAY_EACH(allowance, allowances) {
            DJ_AUTOFREE char *own = dj_unlock_word(allowance->name);
            if ((allowance->with.material || allowance->is_pattern) && dj_text_equal(own, word))
                return allowance->name;
        }
    }
    return NULL;
}
