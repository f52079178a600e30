/* Warns of rules and materials that would not do what they seem to. */
#include "proof/check.h"

#include "game/allowances.h"
#include "game/copies.h"
#include "game/rules.h"
#include "parts/materials.h"

static bool names_property(const DjRegistry *registry, const char *name)
{
    const char *dot = strrchr(name, '.');
    DJ_AUTOFREE char *type = dot ? dj_text_copy_some(name, dot - name) : NULL;
    DJ_AUTO(DjPart) part = type ? dj_part_new(registry, type) : NULL;

    return part && dj_part_find_property(part, dot + 1);
}

static void check_range(DjActor rules, const DjPart *range)
{
    const char *name = dj_part_text(range, "name");

    if (!names_property(dj_level_registry(dj_actor_level(rules)), name))
        dj_actor_warn(rules, N_("“%s” has a range, but there is no such property"), name);
    else if (dj_part_number(range, "min") > dj_part_number(range, "max"))
        dj_actor_warn(rules, N_("the range of “%s” ends before it starts"), name);
}

static void check_allowance(DjActor rules, const DjPart *record)
{
    DjAllowance allowance = dj_allowance_read(dj_actor_level(rules), record);

    if (dj_allowance_gives(&allowance))
        return;
    if (dj_level_material(dj_actor_level(rules), allowance.name))
        dj_actor_warn(rules, N_("“%s” is allowed, but that material has no tool to draw it with"),
                      allowance.name);
    else
        dj_actor_warn(rules, N_("“%s” is allowed, but there is no such tool"), allowance.name);
}

typedef struct {
    DjActor user;
    const bool *is_unplaced;
} Linker;

static void check_link_to_pattern(const char *id, void *data)
{
    const Linker *linker = data;
    int slot = dj_level_find(dj_actor_level(linker->user), id);

    if (slot >= 0 && linker->is_unplaced[slot])
        dj_actor_warn(linker->user,
                      N_("it names “%s”, of which players place only copies. Group it with that "
                         "part, or find the copies by a tag"),
                      id);
}

static void check_material(DjActor actor)
{
    const char *name = dj_part_material_name(dj_actor_part(actor));

    if (name && !dj_level_material(dj_actor_level(actor), name))
        dj_actor_warn(actor, N_("there is no material “%s”"), name);
}

void dj_check_rules(DjStage *stage)
{
    const DjPart *rules = dj_level_get(stage->level, DJ_SLOT_RULES);
    DJ_AUTOFREE bool *is_unplaced = dj_rules_find_unplaced(stage->level);

    for (int i = 0; i < dj_part_n_children(rules); i++) {
        const DjPart *rule = dj_part_child(rules, i);

        if (dj_text_equal(dj_part_type_name(rule), "range"))
            check_range((DjActor){stage, DJ_SLOT_RULES}, rule);
        else if (dj_text_equal(dj_part_type_name(rule), "allow"))
            check_allowance((DjActor){stage, DJ_SLOT_RULES}, rule);
    }
    dj_level_foreach(stage->level, slot) {
        check_material((DjActor){stage, slot});
        if (!is_unplaced[slot])
            dj_part_foreach_link(dj_level_get(stage->level, slot), check_link_to_pattern,
                                 &(Linker){{stage, slot}, is_unplaced});
    }
}
