#include "edit/select.h"

#include "edit/riding.h"
#include "game/plates.h"

static int compare_slots(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void dj_slots_sort(GArray *slots)
{
    guint kept = 0;

    g_array_sort(slots, compare_slots);
    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        if (kept == 0 || g_array_index(slots, int, kept - 1) != slot)
            g_array_index(slots, int, kept++) = slot;
    }
    g_array_set_size(slots, kept);
}

GArray *dj_slots_new(const int *slots, int count)
{
    GArray *array = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), slots, count);

    dj_slots_sort(array);
    return array;
}

bool dj_slots_contain(const GArray *slots, int slot)
{
    return slots->len > 0 && bsearch(&slot, slots->data, slots->len, sizeof slot, compare_slots);
}

GArray *dj_slots_from(const DjLevel *level, int first)
{
    GArray *slots = dj_slots_new(NULL, 0);

    for (int slot = MAX(first, DJ_FIRST_SLOT); slot < dj_level_n_slots(level); slot++)
        if (dj_level_get(level, slot))
            g_array_append_val(slots, slot);
    return slots;
}

bool dj_is_selectable(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);

    return part && slot >= DJ_FIRST_SLOT && !dj_level_layer_flag(level, part, "hidden") &&
           !dj_level_layer_flag(level, part, "locked");
}

GArray *dj_select_all(const DjLevel *level)
{
    GArray *slots = dj_slots_new(NULL, 0);

    dj_level_foreach(level, slot)
        if (dj_is_selectable(level, slot))
            g_array_append_val(slots, slot);
    return slots;
}

GArray *dj_select_members(const DjLevel *level, const char *property, const char *name)
{
    GArray *slots = dj_slots_new(NULL, 0);

    dj_level_foreach(level, slot)
        if (g_str_equal(dj_part_text(dj_level_get(level, slot), property), name))
            g_array_append_val(slots, slot);
    return slots;
}

GArray *dj_select_particles(const DjLevel *level, const int *slots, int count)
{
    GArray *found = dj_slots_new(NULL, 0);

    for (int i = 0; i < count; i++)
        if (dj_part_is_particle(dj_level_get(level, slots[i])))
            g_array_append_val(found, slots[i]);
    dj_slots_sort(found);
    return found;
}

GArray *dj_select_with_particles(const DjLevel *level, const int *slots, int count)
{
    GArray *found = dj_slots_new(slots, count);

    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        for (int end = 0; end < dj_part_n_on(part); end++) {
            int particle = dj_end_slot(level, part, end);
            g_array_append_val(found, particle);
        }
    }
    dj_slots_sort(found);
    return found;
}

GArray *dj_select_with_points(const DjLevel *level, const int *slots, int count)
{
    GArray *found = dj_slots_new(slots, count);

    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        for (int k = 0; k < dj_part_n_points(part); k++) {
            int point = dj_point_slot(level, part, k);
            if (dj_part_is_particle(dj_level_get(level, point)))
                g_array_append_val(found, point);
        }
    }
    dj_slots_sort(found);
    return found;
}

static bool is_spanned(const DjLevel *level, const DjPart *part, const GArray *particles)
{
    for (int end = 0; end < dj_part_n_on(part); end++)
        if (!dj_slots_contain(particles, dj_end_slot(level, part, end)))
            return false;
    return dj_part_n_on(part) > 0;
}

GArray *dj_select_spanned(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) given = dj_select_with_particles(level, slots, count);
    GArray *found = g_array_copy(given);

    for (guint i = 0; i < given->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(given, int, i));
        g_autoptr(GArray) all =
            dj_level_users(level, dj_part_is_particle(part) ? dj_part_id(part) : NULL);
        const int *users = (const int *)all->data;
        for (guint u = 0; u < all->len; u++)
            if (is_spanned(level, dj_level_get(level, users[u]), given))
                g_array_append_val(found, users[u]);
    }
    dj_slots_sort(found);
    dj_slots_add_riders(level, found);
    return found;
}

typedef struct {
    GArray *found; /* Also the queue of a breadth-first search. */
    GHashTable *seen;
} Search;

static void visit(Search *search, int slot)
{
    if (slot >= DJ_FIRST_SLOT && g_hash_table_add(search->seen, GINT_TO_POINTER(slot)))
        g_array_append_val(search->found, slot);
}

static void visit_neighbours(Search *search, const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    g_autoptr(GArray) all = dj_level_users(level, dj_part_id(part));
    const int *users = (const int *)all->data;
    int n_users = (int)all->len;

    for (int i = 0; i < dj_part_n_points(part); i++)
        visit(search, dj_point_slot(level, part, i));
    visit(search, dj_host_slot(level, part));
    for (int i = 0; i < n_users; i++) {
        const DjPart *user = dj_level_get(level, users[i]);
        if (dj_part_has_point(user, dj_part_id(part)) || dj_host_slot(level, user) == slot)
            visit(search, users[i]);
    }
}

GArray *dj_select_connected(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {dj_slots_new(NULL, 0), seen};

    for (int i = 0; i < count; i++)
        visit(&search, slots[i]);
    for (guint i = 0; i < search.found->len; i++)
        visit_neighbours(&search, level, g_array_index(search.found, int, i));
    dj_slots_sort(search.found);
    return search.found;
}
