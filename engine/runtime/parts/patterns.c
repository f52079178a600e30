#include "parts/patterns.h"

#include "parts/level-struct.h"
#include "solver/sets.h"

static const DjAttribute *flagged_references(const DjPart *part, DjPropertyFlags flag)
{
    for (int i = 0; part && i < part->n_attributes; i++)
        if ((part->attributes[i].property->flags & flag) &&
            part->attributes[i].property->kind == DJ_REFS)
            return &part->attributes[i];
    return NULL;
}

static DjValue references_of(const DjPart *part, DjPropertyFlags flag)
{
    const DjAttribute *attribute = flagged_references(part, flag);

    return attribute ? attribute->value : (DjValue){0};
}

const char *dj_pattern_property(const DjPart *part)
{
    const DjAttribute *attribute = flagged_references(part, DJ_PATTERN);

    return attribute ? attribute->property->name : NULL;
}

int dj_part_n_pattern_owners(const DjPart *part)
{
    int count = dj_pattern_property(part) != NULL;

    for (int i = 0; part && i < part->n_children; i++)
        count += dj_pattern_property(part->children[i]) != NULL;
    return count;
}

/* `other` is -1 for none. */
static void unite(int *parents, int slot, int other)
{
    if (other >= 0)
        set_unite(parents, slot, other);
}

/* Gives the slots that the part names as a pattern. A group that holds both, such as a cannon with
 * its ball, gets the number -1. */
static void note_owner(const DjLevel *level, const DjPart *owner, DjInts *named, DjTable *groups)
{
    DjValue refs = references_of(owner, DJ_PATTERN);

    for (int i = 0; i < refs.count; i++) {
        int slot = dj_level_find(level, refs.refs[i]);
        if (slot < 0)
            continue;
        const char *group = dj_part_text(dj_level_get(level, slot), "group");
        DJ_ARRAY_PUSH(*named) = slot;
        if (owner->is_part && dj_text_equal(group, dj_part_text(owner, "group")))
            dj_table_claim(groups, group)->number = -1;
    }
}

void dj_level_find_patterns(const DjLevel *level, DjBodyMember *members)
{
    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);
    DJ_AUTOFREE int *parents = DJ_NEW(int, level->n_slots);
    DJ_AUTOFREE DjInts named = {0};
    DJ_AUTOFREE DjTable groups = {0}; /* By name: its first slot. */

    sets_reset(parents, level->n_slots);
    dj_table_claim(&groups, "")->number = -1;
    for (int i = 0; i < rules->n_children; i++)
        note_owner(level, rules->children[i], &named, &groups);
    dj_level_foreach(level, slot)
        note_owner(level, dj_level_get(level, slot), &named, &groups);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        DjTableCell *group = dj_table_claim(&groups, dj_part_text(part, "group"));
        DjValue hosts = references_of(part, DJ_RIDES);

        group->number = group->number ?: slot;
        unite(parents, slot, group->number);
        for (int i = dj_part_n_points(part) - 1; i >= 0; i--)
            unite(parents, slot, dj_level_find(level, dj_part_point(part, i)));
        for (int i = 0; i < hosts.count; i++)
            unite(parents, slot, dj_level_find(level, hosts.refs[i]));
    }
    DJ_ARRAY_EACH(slot, named)
        members[set_root(parents, *slot)].pattern = set_root(parents, *slot);
    dj_level_foreach(level, slot)
        members[slot].pattern = members[set_root(parents, slot)].pattern;
}

bool dj_level_is_pattern(const DjLevel *level, int slot)
{
    return level->n_pattern_owners > 0 && dj_level_body_member(level, slot).pattern;
}

DjInts dj_pattern_slots(const DjLevel *level, const DjPart *owner)
{
    DjValue refs = references_of(owner, DJ_PATTERN);
    DJ_AUTOFREE DjInts roots = {0};
    DjInts slots = {0};

    for (int i = 0; i < refs.count; i++)
        DJ_ARRAY_PUSH(roots) =
            dj_level_body_member(level, dj_level_find(level, refs.refs[i])).pattern ?: -1;
    DJ_ARRAY_SORT(roots, dj_compare_ints, NULL);
    for (int slot = DJ_FIRST_SLOT; refs.count > 0 && slot < level->n_slots; slot++)
        if (dj_ints_contain(&roots, dj_level_body_member(level, slot).pattern))
            DJ_ARRAY_PUSH(slots) = slot;
    return slots;
}
