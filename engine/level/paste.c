/* Taking parts out of one level and putting them into another. */
#include "level/level-struct.h"

/* Copies the <layer> or <group> that the part names, unless `to` has one called `name`. */
static void carry_record(DjLevel *to, const DjLevel *from, const DjPart *part, const char *element,
                         const char *name)
{
    const DjPart *source = dj_level_get(from, DJ_SLOT_LEVEL);
    const DjPart *record =
        dj_part_child(source, dj_part_find_child(source, element, dj_part_text(part, element)));

    if (!record || dj_part_find_child(dj_level_get(to, DJ_SLOT_LEVEL), element, name) >= 0)
        return;

    DjPart *root = dj_part_copy(dj_level_get(to, DJ_SLOT_LEVEL));
    DjPart *copy = dj_part_copy(record);
    dj_part_set_text(copy, "name", name);
    dj_part_put_child(root, -1, copy);
    dj_level_put(to, DJ_SLOT_LEVEL, root);
}

static void carry_records(DjLevel *to, const DjLevel *from, const DjPart *part, const DjPart *copy)
{
    carry_record(to, from, part, "layer", dj_part_text(copy, "layer"));
    carry_record(to, from, part, "group", dj_part_text(copy, "group"));
}

static const char *look_up(const char *id, void *table)
{
    return g_hash_table_lookup(table, id);
}

DjLevel *dj_level_extract(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    DjLevel *extract = dj_level_new(level->registry);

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
            carry_records(extract, level, part, part);
        }
    }
    return extract;
}

typedef struct {
    GHashTable *taken;
    GHashTable *renamed;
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
    int stem = (int)(numbered ? (size_t)(space - name) : strlen(name));
    char *fresh = g_strdup(name);
    for (int number = 2; g_hash_table_contains(groups->taken, fresh); number++) {
        g_free(fresh);
        fresh = g_strdup_printf("%.*s %d", stem, name, number);
    }
    g_hash_table_add(groups->taken, fresh);
    g_hash_table_insert(groups->renamed, (void *)name, fresh);
    return fresh;
}

int dj_level_paste(DjLevel *level, const DjLevel *pasted)
{
    g_autoptr(DjLevel) source = dj_level_rebase(pasted, dj_level_folder(level));
    g_autoptr(DjLevel) named = dj_level_copy(level);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) renamed = g_hash_table_new(g_str_hash, g_str_equal);
    Groups groups = {taken, renamed};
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
        carry_records(level, source, part, copy);
        dj_level_add(level, copy);
    }
    return first;
}
