#include "level/instances.h"

#include "parts/level-struct.h"

static void instance_free(void *data)
{
    DjInstance *instance = data;

    g_free(instance->prefab);
    g_free(instance->key);
    g_array_unref(instance->slots);
    g_free(instance);
}

/* With `wanted`, only those whose keys are in it. */
static GPtrArray *list_instances(const DjLevel *level, GHashTable *wanted)
{
    GPtrArray *instances = g_ptr_array_new_with_free_func(instance_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(dj_text_hash, g_str_equal);

    dj_level_foreach(level, slot) {
        DJ_AUTOFREE char *key = dj_part_instance_key(dj_level_get(level, slot));
        if (!key || (wanted && !g_hash_table_contains(wanted, key)))
            continue;

        DjInstance *instance = g_hash_table_lookup(by_key, key);
        if (!instance) {
            instance = g_new(DjInstance, 1);
            *instance = (DjInstance){g_strndup(key, strrchr(key, '/') - key), g_strdup(key),
                                     g_array_new(FALSE, FALSE, sizeof(int))};
            g_ptr_array_add(instances, instance);
            g_hash_table_insert(by_key, instance->key, instance);
        }
        g_array_append_val(instance->slots, slot);
    }
    return instances;
}

GPtrArray *dj_level_instances(const DjLevel *level)
{
    return list_instances(level, NULL);
}

GPtrArray *dj_level_instances_among(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(dj_text_hash, g_str_equal, free, NULL);

    for (int i = 0; i < count; i++) {
        char *key = dj_part_instance_key(dj_level_get(level, slots[i]));
        if (key)
            g_hash_table_add(keys, key);
    }
    return g_hash_table_size(keys) > 0 ? list_instances(level, keys) : g_ptr_array_new();
}

/* ---- Records ---- */

bool dj_part_is_prefab_record(const DjPart *part)
{
    return part->type && !part->is_part && g_str_equal(part->type_name, DJ_PREFAB);
}

GHashTable *dj_level_prefab_records(const DjLevel *level)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    GHashTable *records = g_hash_table_new(dj_text_hash, g_str_equal);

    /* Backwards, so that the first of a name stands. */
    for (int i = root->n_children - 1; i >= 0; i--)
        if (dj_part_is_prefab_record(root->children[i]))
            g_hash_table_replace(records, (char *)dj_part_text(root->children[i], "name"),
                                 root->children[i]);
    return records;
}

char *dj_instance_path(const DjLevel *level, const DjInstance *instance)
{
    g_autoptr(GHashTable) records = dj_level_prefab_records(level);
    const DjPart *record = g_hash_table_lookup(records, instance->prefab);

    return record ? g_canonicalize_filename(dj_part_text(record, DJ_PREFAB_SOURCE),
                                            dj_level_folder(level))
                  : NULL;
}

/* `kept` has names, or is NULL for none. */
static void keep_records(DjLevel *level, GHashTable *kept)
{
    const DjPart *old = dj_level_get(level, DJ_SLOT_LEVEL);
    g_autoptr(DjPart) root = dj_part_copy(old);

    for (int i = old->n_children - 1; i >= 0; i--)
        if (dj_part_is_prefab_record(old->children[i]) &&
            !(kept && g_hash_table_contains(kept, dj_part_text(old->children[i], "name"))))
            dj_part_put_child(root, i, NULL);
    if (root->n_children < old->n_children)
        dj_level_put(level, DJ_SLOT_LEVEL, g_steal_pointer(&root));
}

void dj_level_drop_unused_prefabs(DjLevel *level)
{
    g_autoptr(GHashTable) records = dj_level_prefab_records(level);

    if (g_hash_table_size(records) == 0)
        return;

    g_autoptr(GPtrArray) instances = dj_level_instances(level);
    g_autoptr(GHashTable) used = g_hash_table_new(dj_text_hash, g_str_equal);
    for (guint i = 0; i < instances->len; i++)
        g_hash_table_add(used, ((DjInstance *)instances->pdata[i])->prefab);
    keep_records(level, used);
}

/* ---- Changing links ---- */

static void relink(DjLevel *level, const DjInstance *instance, const char *key)
{
    for (guint i = 0; i < instance->slots->len; i++) {
        int slot = g_array_index(instance->slots, int, i);
        DjPart *part = dj_part_copy(dj_level_get(level, slot));

        if (key)
            dj_part_link(part, key, dj_part_prefab_axes(part), dj_part_model_id(part));
        else
            dj_part_unset(part, DJ_PREFAB_PART);
        dj_level_put(level, slot, part);
    }
}

void dj_instances_unlink(DjLevel *level, const GPtrArray *instances)
{
    for (guint i = 0; i < instances->len; i++)
        relink(level, instances->pdata[i], NULL);
}

void dj_level_unlink_all(DjLevel *level)
{
    g_autoptr(GPtrArray) instances = dj_level_instances(level);

    dj_instances_unlink(level, instances);
    keep_records(level, NULL);
}

void dj_instances_extract(DjLevel *extract, const DjLevel *level)
{
    g_autoptr(GPtrArray) taken = dj_level_instances(extract);

    if (taken->len == 0)
        return;

    g_autoptr(GPtrArray) all = dj_level_instances(level);
    g_autoptr(GHashTable) by_key = g_hash_table_new(dj_text_hash, g_str_equal);
    g_autoptr(GHashTable) records = dj_level_prefab_records(level);
    DjPart *root = dj_part_copy(dj_level_get(extract, DJ_SLOT_LEVEL));

    for (guint i = 0; i < all->len; i++)
        g_hash_table_insert(by_key, ((DjInstance *)all->pdata[i])->key, all->pdata[i]);
    for (guint i = 0; i < taken->len; i++) {
        const DjInstance *piece = taken->pdata[i], *whole = g_hash_table_lookup(by_key, piece->key);
        const DjPart *record = g_hash_table_lookup(records, piece->prefab);

        if (piece->slots->len < whole->slots->len)
            relink(extract, piece, NULL);
        else if (record && g_hash_table_remove(records, piece->prefab))
            dj_part_put_child(root, -1, dj_part_ref(record));
    }
    dj_level_put(extract, DJ_SLOT_LEVEL, root);
}

/* Gives the name under which `root` has this record, adding it if need be. Another version of the
 * same file gets a name of its own, so that the instances of each keep their overrides. */
static const char *hold_record(DjPart *root, GHashTable *held, const DjPart *record)
{
    g_autoptr(DjPart) copy = dj_part_copy(record);
    const DjPart *namesake;

    for (int number = 2; (namesake = g_hash_table_lookup(held, dj_part_text(copy, "name")));
         number++) {
        if (dj_part_equal(namesake, copy))
            return dj_part_text(namesake, "name");

        g_autofree char *name = g_strdup_printf("%s %d", dj_part_text(record, "name"), number);
        dj_part_set_text(copy, "name", name);
    }
    dj_part_put_child(root, -1, dj_part_ref(copy));
    g_hash_table_insert(held, (char *)dj_part_text(copy, "name"), copy);
    return dj_part_text(copy, "name");
}

void dj_instances_renumber(DjLevel *source, DjLevel *level)
{
    g_autoptr(GPtrArray) incoming = dj_level_instances(source);

    if (incoming->len > 0) {
        g_autoptr(GPtrArray) present = dj_level_instances(level);
        g_autoptr(GHashTable) offered = dj_level_prefab_records(source);
        g_autoptr(GHashTable) held = dj_level_prefab_records(level);
        g_autoptr(GHashTable) taken = g_hash_table_new(dj_text_hash, g_str_equal);
        g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL); /* By offered record. */
        g_autoptr(DjPart) root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));
        guint number = present->len;

        for (guint i = 0; i < present->len; i++)
            g_hash_table_add(taken, ((DjInstance *)present->pdata[i])->key);
        for (guint i = 0; i < incoming->len; i++) {
            DjPart *record =
                g_hash_table_lookup(offered, ((DjInstance *)incoming->pdata[i])->prefab);
            g_autofree char *key = NULL;

            if (record && !g_hash_table_contains(names, record))
                g_hash_table_insert(names, record, (char *)hold_record(root, held, record));
            while (record && (!key || g_hash_table_contains(taken, key))) {
                g_free(key);
                key =
                    g_strdup_printf("%s/%u", (char *)g_hash_table_lookup(names, record), ++number);
            }
            relink(source, incoming->pdata[i], key);
        }
        if (root->n_children > dj_level_get(level, DJ_SLOT_LEVEL)->n_children)
            dj_level_put(level, DJ_SLOT_LEVEL, g_steal_pointer(&root));
    }
    keep_records(source, NULL);
}
