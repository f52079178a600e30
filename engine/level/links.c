/* The ids and assets that a part mentions, found by the reserved forms alone. */
#include "level/part-private.h"
#include "registry/values.h"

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
    for (int i = 0; i < part->n_children; i++)
        dj_part_foreach_link(part->children[i], visit, data);
}

static void relink_references(DjPart *copy, const DjAttribute *attribute, DjRenameFunc rename,
                              void *data)
{
    g_autofree const char **kept = g_new(const char *, attribute->value.count + 1);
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
            g_free(copy->on[i]);
            copy->on[i] = g_strdup(id);
        }
    }
    for (int i = 0; i < part->n_attributes; i++)
        if (part->attributes[i].property->kind == DJ_REFS)
            relink_references(copy, &part->attributes[i], rename, data);
    for (int i = 0; i < part->n_children; i++)
        dj_part_put_child(copy, i, dj_part_relink(part->children[i], rename, data));
    return copy;
}

DjPart *dj_part_move_assets(const DjPart *part, DjAssetFunc move, void *data)
{
    DjPart *copy = NULL;

    for (int i = 0; i < part->n_attributes; i++) {
        const DjAttribute *attribute = &part->attributes[i];
        if (attribute->property->kind != DJ_ASSET || !attribute->value.text[0])
            continue;
        g_autofree char *moved = move(attribute->value.text, data);
        copy = copy ? copy : dj_part_copy(part);
        dj_part_set_text(copy, attribute->property->name, moved);
    }
    for (int i = 0; i < part->n_children; i++) {
        DjPart *child = dj_part_move_assets(part->children[i], move, data);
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
    g_hash_table_add(ids, (char *)id);
}

void dj_part_collect_links(const DjPart *part, GHashTable *ids)
{
    dj_part_foreach_link(part, collect_link, ids);
}
