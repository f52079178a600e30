#include "collections.h"

static void collection_free(void *collection)
{
    g_array_unref(((Collection *)collection)->slots);
    g_free(collection);
}

static Collection *find_or_add(GPtrArray *list, GHashTable *by_name, const char *name)
{
    Collection *collection = g_hash_table_lookup(by_name, name);
    if (!collection) {
        collection = g_new0(Collection, 1);
        collection->name = name;
        collection->slots = g_array_new(FALSE, FALSE, sizeof(int));
        g_ptr_array_add(list, collection);
        g_hash_table_insert(by_name, (gpointer)name, collection);
    }
    return collection;
}

GPtrArray *collections_list(const DjLevel *level, const char *kind)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(collection_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(dj_text_hash, g_str_equal);
    find_or_add(list, by_name, "");

    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    for (int i = 0; i < dj_part_n_children(root); i++) {
        const DjPart *child = dj_part_child(root, i);
        if (g_str_equal(dj_part_type_name(child), kind))
            find_or_add(list, by_name, dj_part_text(child, "name"))->record = child;
    }
    dj_level_foreach(level, slot) {
        const char *name = dj_part_text(dj_level_get(level, slot), kind);
        g_array_append_val(find_or_add(list, by_name, name)->slots, slot);
    }
    return list;
}

GHashTable *collections_names(const DjLevel *level, const char *kind)
{
    GHashTable *names = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) list = collections_list(level, kind);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_insert(names, g_strdup(((Collection *)list->pdata[i])->name), NULL);
    return names;
}

/* Each name's value is the last number tried after it. */
const char *collections_claim_name(GHashTable *names, const char *wanted)
{
    int number = MAX(GPOINTER_TO_INT(g_hash_table_lookup(names, wanted)), 1);
    char *name = g_strdup(wanted);
    while (g_hash_table_contains(names, name)) {
        g_free(name);
        name = g_strdup_printf("%s %d", wanted, ++number);
    }
    g_hash_table_insert(names, name, NULL);
    g_hash_table_insert(names, g_strdup(wanted), GINT_TO_POINTER(number));
    return name;
}
