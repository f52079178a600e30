#include "edit/wholes.h"

#include "edit/edit.h"
#include "edit/organise.h"
#include "parts/bodies.h"

static const char *group_of(const DjLevel *level, int slot)
{
    return dj_part_text(dj_level_get(level, slot), DJ_GROUP);
}

/* The slots of each group, by its name. */
static GHashTable *index_groups(const DjLevel *level)
{
    GHashTable *groups =
        g_hash_table_new_full(dj_text_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);

    dj_level_foreach(level, slot) {
        const char *name = group_of(level, slot);
        if (!*name)
            continue;
        if (!g_hash_table_contains(groups, name))
            g_hash_table_insert(groups, (char *)name, dj_slots_new(NULL, 0));
        g_array_append_val(g_hash_table_lookup(groups, name), slot);
    }
    return groups;
}

static bool are_some_of(const DjLevel *level, const GArray *members, const GArray *selection)
{
    for (guint i = 0; i < selection->len; i++)
        if (!dj_slots_contain(members, g_array_index(selection, int, i)))
            return false;
    for (guint i = 0; i < members->len; i++) {
        int slot = g_array_index(members, int, i);
        if (dj_is_selectable(level, slot) && !dj_slots_contain(selection, slot))
            return true;
    }
    return false;
}

/* Marks its slots in `is_taken`, and uses up the groups that it reaches. */
static GArray *gather_whole(const DjLevel *level, int seed, GHashTable *groups, bool *is_taken)
{
    GArray *whole = dj_slots_new(NULL, 0);
    g_autoptr(GArray) seeds = dj_slots_new(&seed, 1);

    for (guint s = 0; s < seeds->len; s++) {
        if (is_taken[g_array_index(seeds, int, s)])
            continue;
        g_autoptr(GArray) connected = dj_select_connected(level, &g_array_index(seeds, int, s), 1);
        g_array_append_vals(whole, connected->data, connected->len);
        for (guint i = 0; i < connected->len; i++) {
            int slot = g_array_index(connected, int, i);
            const GArray *members = g_hash_table_lookup(groups, group_of(level, slot));
            is_taken[slot] = true;
            if (members) {
                g_array_append_vals(seeds, members->data, members->len);
                g_hash_table_remove(groups, group_of(level, slot));
            }
        }
    }
    dj_slots_sort(whole);
    return whole;
}

GPtrArray *dj_select_wholes(DjLevel *level, const int *slots, int count)
{
    GPtrArray *wholes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) selection = dj_slots_new(slots, count);
    g_autoptr(GHashTable) groups = index_groups(level);
    g_autofree bool *is_taken = g_new0(bool, dj_level_n_slots(level));
    const char *first_group = count > 0 ? group_of(level, slots[0]) : "";
    const GArray *members = g_hash_table_lookup(groups, first_group);

    dj_level_index_users(level);
    if (members && are_some_of(level, members, selection))
        g_hash_table_remove(groups, first_group);
    for (int i = 0; i < count; i++)
        if (slots[i] >= DJ_FIRST_SLOT && !is_taken[slots[i]])
            g_ptr_array_add(wholes, gather_whole(level, slots[i], groups, is_taken));
    return wholes;
}

DjBox dj_whole_extent(const DjLevel *level, const GArray *whole)
{
    DjBox extent = dj_edit_extent(level, DJ_SLOTS(whole));

    for (guint i = 0; i < whole->len; i++) {
        int slot = g_array_index(whole, int, i);
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_part_is_particle(part) || !dj_part_is_set(part, "radius") ||
            dj_level_body_member(level, slot).body)
            continue;
        DjVec at = dj_particle_at(level, slot);
        extent = dj_box_union(extent, dj_box_grow(dj_box(at, at), dj_part_number(part, "radius")));
    }
    return extent;
}
