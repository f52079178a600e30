/* The ids and assets that a part mentions, found by the reserved forms alone. */
#include "base/i18n.h"
#include "parts/level-struct.h"

const char *dj_rename_by_table(const char *id, void *table)
{
    return dj_table_pointer(table, id) ?: id;
}

/* The ids in a <prefab> are those of another file. */
static bool has_own_ids(const DjPart *part)
{
    return !DJ_GAME_ONLY && part->type && !part->is_part &&
           dj_text_equal(part->type_name, "prefab");
}

// NOLINTBEGIN(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.

void dj_part_foreach_link(const DjPart *part, DjLinkFunc visit, void *data)
{
    for (int i = 0; i < part->n_on; i++)
        visit(part->on[i], data);
    for (int i = 0; i < part->n_attributes; i++) {
        const DjAttribute *attribute = &part->attributes[i];
        for (int k = 0; attribute->property->kind == DJ_REFS && k < attribute->value.count; k++)
            visit(attribute->value.refs[k], data);
    }
    for (int i = 0; i < part->n_children && !has_own_ids(part); i++)
        dj_part_foreach_link(part->children[i], visit, data);
}

static void relink_references(DjPart *copy, const DjAttribute *attribute, DjRenameFunc rename,
                              void *data)
{
    DJ_AUTOFREE const char **kept = DJ_NEW(const char *, attribute->value.count + 1);
    int count = 0;

    for (int i = 0; i < attribute->value.count; i++)
        if ((kept[count] = rename(attribute->value.refs[i], data)))
            count++;
    if (count > 0 || attribute->value.count == 0)
        dj_part_set(copy, attribute->property->name, (DjValue){.refs = kept, .count = count});
    else
        dj_part_unset(copy, attribute->property->name);
}

DjPart *dj_part_relink(const DjPart *part, DjRenameFunc rename, void *data)
{
    DjPart *copy = dj_part_copy(part);

    for (int i = 0; i < part->n_on; i++) {
        const char *id = rename(part->on[i], data);
        if (id) {
            free(copy->on[i]);
            copy->on[i] = dj_text_copy(id);
        }
    }
    for (int i = 0; i < part->n_attributes; i++)
        if (part->attributes[i].property->kind == DJ_REFS)
            relink_references(copy, &part->attributes[i], rename, data);
    for (int i = 0; i < part->n_children && !has_own_ids(part); i++)
        dj_part_put_child(copy, i, dj_part_relink(part->children[i], rename, data));
    return copy;
}

/* A copy with the new paths, or NULL if the part and its children have no assets. */
static DjPart *move_assets(const DjPart *part, DjAssetFunc move, void *data)
{
    DjPart *copy = NULL;

    for (int i = 0; i < part->n_attributes; i++) {
        const DjAttribute *attribute = &part->attributes[i];
        if (attribute->property->kind != DJ_ASSET || !attribute->value.text[0])
            continue;
        DJ_AUTOFREE char *moved = move(attribute->value.text, data);
        copy = copy ? copy : dj_part_copy(part);
        dj_part_set_text(copy, attribute->property->name, moved);
    }
    for (int i = 0; i < part->n_children; i++) {
        DjPart *child = move_assets(part->children[i], move, data);
        if (child) {
            copy = copy ? copy : dj_part_copy(part);
            dj_part_put_child(copy, i, child);
        }
    }
    return copy;
}

// NOLINTEND(misc-no-recursion)

static void collect_link(const char *id, void *ids)
{
    dj_table_claim(ids, id);
}

void dj_part_collect_links(const DjPart *part, DjTable *ids)
{
    dj_part_foreach_link(part, collect_link, ids);
}

void dj_level_move_assets(DjLevel *level, DjAssetFunc move, void *data)
{
    for (int slot = 0; slot < level->n_slots; slot++) {
        const DjPart *part = dj_level_get(level, slot);
        DjPart *moved = part ? move_assets(part, move, data) : NULL;
        if (moved)
            dj_level_put(level, slot, moved);
    }
}

static bool check_count(const DjPart *part, DjFault *fault)
{
    int least = part->type->min_particles;
    int most = part->type->max_particles;

    if (part->n_on >= least && part->n_on <= most)
        return true;
    if (least == most)
        return dj_fail(fault, DJ_ERROR_INVALID,
                       least == 1 ? _("a <%s> is on %d particle, but “on” names %d")
                                  : _("a <%s> is on %d particles, but “on” names %d"),
                       part->type_name, least, part->n_on);
    if (part->n_on < least)
        return dj_fail(fault, DJ_ERROR_INVALID, _("a <%s> needs at least %d in “on”, but has %d"),
                       part->type_name, least, part->n_on);
    return dj_fail(fault, DJ_ERROR_INVALID, _("a <%s> takes at most %d in “on”, but has %d"),
                   part->type_name, most, part->n_on);
}

bool dj_level_check_on(const DjLevel *level, const DjPart *part, DjFault *fault)
{
    for (int i = 0; i < part->n_on; i++) {
        const DjPart *end = dj_level_get(level, dj_level_find(level, part->on[i]));
        if (!end)
            return dj_fail(fault, DJ_ERROR_INVALID, _("there is no particle “%s”"), part->on[i]);
        if (!dj_part_is_particle(end))
            return dj_fail(fault, DJ_ERROR_INVALID, _("“%s” is a <%s>, not a particle"), end->id,
                           end->type_name);
    }
    return !part->type || check_count(part, fault);
}
