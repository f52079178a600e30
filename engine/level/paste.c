/* Taking parts out of one level and putting them into another. */
#include "level/level-struct.h"

/* Brings the <layer> or the <group> records that parts name from one level to another. */
typedef struct {
    const char *element;
    GHashTable *offered, *held; /* Records by name. */
    GPtrArray *carried;
} Carrier;

static GHashTable *index_records(const DjLevel *level, const char *element)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    GHashTable *records = g_hash_table_new(dj_text_hash, g_str_equal);

    /* Backwards, so that the first of a name stands. */
    for (int i = root->n_children - 1; i >= 0; i--)
        if (g_str_equal(root->children[i]->type_name, element))
            g_hash_table_insert(records, (char *)dj_part_text(root->children[i], "name"),
                                root->children[i]);
    return records;
}

static Carrier carrier_new(const DjLevel *to, const DjLevel *from, const char *element,
                           GPtrArray *carried)
{
    return (Carrier){element, index_records(from, element), index_records(to, element), carried};
}

static void carrier_clear(Carrier *carrier)
{
    g_hash_table_unref(carrier->offered);
    g_hash_table_unref(carrier->held);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Carrier, carrier_clear)

/* Copies the record that `part` names, unless there is already one by the name that `copy` has. */
static void carry(Carrier *carrier, const DjPart *part, const DjPart *copy)
{
    const DjPart *record =
        g_hash_table_lookup(carrier->offered, dj_part_text(part, carrier->element));
    const char *name = dj_part_text(copy, carrier->element);

    if (!record || g_hash_table_contains(carrier->held, name))
        return;

    DjPart *renamed = dj_part_copy(record);
    dj_part_set_text(renamed, "name", name);
    g_ptr_array_add(carrier->carried, renamed);
    g_hash_table_insert(carrier->held, (char *)dj_part_text(renamed, "name"), renamed);
}

/* Takes the records. */
static void add_records(DjLevel *level, const GPtrArray *records)
{
    if (records->len == 0)
        return;

    DjPart *root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));
    for (guint i = 0; i < records->len; i++)
        dj_part_put_child(root, -1, records->pdata[i]);
    dj_level_put(level, DJ_SLOT_LEVEL, root);
}

static const char *look_up(const char *id, void *table)
{
    return g_hash_table_lookup(table, id);
}

DjLevel *dj_level_extract(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(dj_text_hash, g_str_equal);
    DjLevel *extract = dj_level_new(level->registry);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_auto(Carrier) layer_carrier = carrier_new(extract, level, "layer", records);
    g_auto(Carrier) group_carrier = carrier_new(extract, level, "group", records);

    dj_level_set_folder(extract, dj_level_folder(level));
    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        if (!part || !part->id)
            continue;
        g_hash_table_add(ids, part->id);
        for (int k = 0; k < part->n_on; k++)
            g_hash_table_add(ids, part->on[k]);
    }
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (g_hash_table_contains(ids, part->id)) {
            dj_level_add(extract, dj_part_relink(part, look_up, ids));
            carry(&layer_carrier, part, part);
            carry(&group_carrier, part, part);
        }
    }
    add_records(extract, records);
    return extract;
}

typedef struct {
    GHashTable *taken;
    GHashTable *renamed;
    GHashTable *numbers; /* For each stem, the last number that was tried. */
} Groups;

static void take_group_names(Groups *groups, const DjLevel *level)
{
    dj_level_foreach(level, slot) {
        const char *name = dj_part_text(dj_level_get(level, slot), "group");
        if (!g_hash_table_contains(groups->taken, name))
            g_hash_table_add(groups->taken, g_strdup(name));
    }
}

/* "doll" and "doll 2" both give "doll 3", if those two are taken. */
static const char *fresh_group(Groups *groups, const char *name)
{
    const char *known = name[0] ? g_hash_table_lookup(groups->renamed, name) : name;

    if (known)
        return known;

    const char *space = strrchr(name, ' ');
    bool numbered = space && space[1] && !space[1 + strspn(space + 1, G_CSET_DIGITS)];
    char *stem = g_strndup(name, numbered ? (size_t)(space - name) : strlen(name));
    int number = MAX(1, GPOINTER_TO_INT(g_hash_table_lookup(groups->numbers, stem)));
    char *fresh = g_strdup(name);
    while (g_hash_table_contains(groups->taken, fresh)) {
        g_free(fresh);
        fresh = g_strdup_printf("%s %d", stem, ++number);
    }
    g_hash_table_insert(groups->numbers, stem, GINT_TO_POINTER(number));
    g_hash_table_add(groups->taken, fresh);
    g_hash_table_insert(groups->renamed, (void *)name, fresh);
    return fresh;
}

int dj_level_paste(DjLevel *level, const DjLevel *pasted)
{
    g_autoptr(DjLevel) source = dj_level_rebase(pasted, dj_level_folder(level));
    g_autoptr(DjLevel) named = dj_level_copy(level);
    g_autoptr(GHashTable) ids = g_hash_table_new(dj_text_hash, g_str_equal);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) renamed = g_hash_table_new(dj_text_hash, g_str_equal);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    Groups groups = {taken, renamed, numbers};
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_auto(Carrier) layer_carrier = carrier_new(level, source, "layer", records);
    g_auto(Carrier) group_carrier = carrier_new(level, source, "group", records);
    int first = level->n_slots;

    /* Ids are settled on a copy first, so that the level never holds a part with stale links. */
    dj_level_foreach(source, slot) {
        const DjPart *part = dj_level_get(source, slot);
        int added = dj_level_add(named, dj_part_ref(part));
        g_hash_table_insert(ids, part->id, dj_level_get(named, added)->id);
        if (g_hash_table_size(taken) == 0 && dj_part_is_set(part, "group"))
            take_group_names(&groups, level);
    }
    dj_level_foreach(source, slot) {
        const DjPart *part = dj_level_get(source, slot);
        DjPart *copy = dj_part_relink(part, look_up, ids);
        copy->line = 0;
        dj_part_set_id(copy, look_up(part->id, ids));
        dj_part_set_text(copy, "group", fresh_group(&groups, dj_part_text(part, "group")));
        carry(&layer_carrier, part, copy);
        carry(&group_carrier, part, copy);
        dj_level_add(level, copy);
    }
    add_records(level, records);
    return first;
}
