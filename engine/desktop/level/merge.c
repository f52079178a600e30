/* Joining whole levels. What cannot be kept is noted. */
#include "level/merge.h"

#include <glib/gi18n-lib.h>

#include "level/host.h"

typedef struct {
    const char *name; /* Of the file that is merged in. */
    GPtrArray *notes;
} Merge;

static char *record_key(const DjPart *record)
{
    const DjAttribute *name = dj_part_attribute(record, "name");

    return record->type && name ? g_strconcat(record->type_name, " ", name->value.text, NULL)
                                : NULL;
}

static void note_clash(const Merge *merge, const char *element, const char *name)
{
    /* Translators: a file, then such as "property" or "layer", then its name. */
    g_ptr_array_add(merge->notes,
                    g_strdup_printf(_("%s: its <%s> “%s” was left out, as an earlier input has a "
                                      "different one"),
                                    merge->name, element, name));
}

static void merge_attributes(const Merge *merge, DjPart *record, const DjPart *other)
{
    for (int i = 0; i < other->n_attributes; i++) {
        const char *name = other->attributes[i].property->name;
        g_autofree char *offered = dj_part_format(other, name);
        g_autofree char *held = dj_part_is_set(record, name) ? dj_part_format(record, name) : NULL;

        if (!held)
            dj_part_parse(record, name, offered, NULL);
        else if (!g_str_equal(held, offered))
            g_ptr_array_add(merge->notes,
                            g_strdup_printf(_("%s: its %s=\"%s\" was left out, as an earlier input "
                                              "has a different one"),
                                            merge->name, name, offered));
    }
}

static void merge_children(const Merge *merge, DjPart *record, const DjPart *other)
{
    g_autoptr(GHashTable) held = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);

    for (int i = record->n_children - 1; i >= 0; i--) {
        char *key = record_key(record->children[i]);
        if (key)
            g_hash_table_insert(held, key, record->children[i]);
    }
    for (int i = 0; i < other->n_children; i++) {
        const DjPart *child = other->children[i];
        g_autofree char *key = record_key(child);
        const DjPart *namesake = key ? g_hash_table_lookup(held, key) : NULL;

        if (!namesake)
            dj_part_put_child(record, -1, dj_part_ref(child));
        else if (!dj_part_equal(namesake, child))
            note_clash(merge, child->type_name, dj_part_text(child, "name"));
    }
}

static void append_comments(char **comments, const char *more)
{
    if (!more || g_strcmp0(*comments, more) == 0)
        return;
    g_autofree char *own = *comments;
    *comments = own ? g_strconcat(own, "\n", more, NULL) : g_strdup(more);
}

static void merge_root(const Merge *merge, DjLevel *level, const DjPart *other)
{
    DjPart *root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));

    merge_attributes(merge, root, other);
    merge_children(merge, root, other);
    append_comments(&root->comments, other->comments);
    append_comments(&root->closing_comments, other->closing_comments);
    dj_level_put(level, DJ_SLOT_LEVEL, root);
}

/* A level has one of each setting. */
static void note_settings(const Merge *merge, const DjLevel *level, const DjLevel *other)
{
    for (int slot = DJ_SLOT_PHYSICS; slot <= DJ_SLOT_SOLUTION; slot++) {
        const DjPart *lost = dj_level_get(other, slot);

        if (!dj_part_is_blank(lost) && !dj_part_equal(lost, dj_level_get(level, slot)))
            g_ptr_array_add(merge->notes,
                            g_strdup_printf(_("%s: its <%s> was left out, as only the first "
                                              "input's is kept"),
                                            merge->name, lost->type_name));
    }
}

void dj_level_merge(DjLevel *level, const DjLevel *other, GPtrArray *notes)
{
    const Merge merge = {dj_level_name(other), notes};
    g_autoptr(DjPart) root = NULL;

    note_settings(&merge, level, other);
    dj_level_paste_with_root(level, other, &root);
    merge_root(&merge, level, root);
    dj_origin_merge(&level->host->origin, &other->host->origin);
}

void dj_level_keep_records(DjLevel *level, const DjLevel *before, const char *name,
                           GPtrArray *notes)
{
    const DjPart *old = dj_level_get(before, DJ_SLOT_LEVEL);
    g_autoptr(DjPart) imported = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);

    if (dj_level_n_parts(before) > 0 || dj_part_is_blank(old))
        return;
    /* An importer that only added to the records has left the old ones among its own. */
    for (int i = 0; i < old->n_children; i++)
        g_hash_table_add(present, old->children[i]);
    for (int i = imported->n_children - 1; i >= 0; i--)
        if (g_hash_table_contains(present, imported->children[i]))
            dj_part_put_child(imported, i, NULL);
    dj_level_put(level, DJ_SLOT_LEVEL, dj_part_ref(old));
    merge_root(&(Merge){name, notes}, level, imported);
}
