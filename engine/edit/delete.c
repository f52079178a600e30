#include "edit/edit.h"
#include "edit/place.h"

/* Whether the part is on `id`, or must refer to something and refers to that alone. */
static bool depends_on(const DjPart *part, const char *id)
{
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        if (property->kind != DJ_REFS || !(property->flags & DJ_REQUIRED))
            continue;
        DjValue value = dj_part_get(part, property->name);
        if (value.count == 1 && g_str_equal(value.refs[0], id))
            return true;
    }
    return dj_part_is_on(part, id);
}

/* Takes the part out, and adds to `doomed` those that must follow it. */
static void delete_one(DjLevel *level, int slot, GArray *doomed)
{
    g_autoptr(GArray) users = dj_select_users(level, slot);
    const char *id = dj_part_id(dj_level_get(level, slot));

    for (guint i = 0; i < users->len; i++) {
        int user = g_array_index(users, int, i);
        if (depends_on(dj_level_get(level, user), id))
            g_array_append_val(doomed, user);
    }
    dj_edit_redirect(level, slot, NULL);
    dj_level_put(level, slot, NULL);
}

void dj_edit_delete(DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) doomed = dj_slots_new(slots, count);

    while (doomed->len > 0) {
        int slot = g_array_index(doomed, int, doomed->len - 1);
        g_array_set_size(doomed, doomed->len - 1);
        if (slot >= DJ_FIRST_SLOT && dj_level_get(level, slot))
            delete_one(level, slot, doomed);
    }
}

static bool is_as_made(const DjLevel *level, const DjPart *particle, const DjTool *tool)
{
    static const char *const incidental[] = {"at", "group", "layer"};
    g_autoptr(DjPart) made = dj_tool_new_particle(dj_level_registry(level), tool, dj_vec(0, 0));

    dj_part_set_id(made, dj_part_id(particle));
    for (int i = 0; i < DJ_COUNT(incidental); i++)
        dj_part_set(made, incidental[i], dj_part_get(particle, incidental[i]));
    return dj_part_equal(made, particle);
}

/* Whether the particle is there only for the sake of a part of this type. */
static bool is_mere_end(const DjLevel *level, int particle, const DjPartType *type)
{
    for (int i = 0; type && i < type->n_tools; i++)
        if (is_as_made(level, dj_level_get(level, particle), &type->tools[i]))
            return true;
    return type && (type->flags & DJ_HIDES_PARTICLES);
}

void dj_edit_delete_with_ends(DjLevel *level, const int *slots, int count, int first_slot)
{
    g_autoptr(GArray) ends = dj_slots_new(NULL, 0);

    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        for (int end = 0; end < dj_part_n_on(part); end++) {
            int particle = dj_end_slot(level, part, end);
            if (particle >= first_slot && is_mere_end(level, particle, dj_part_type(part)))
                g_array_append_val(ends, particle);
        }
    }
    dj_edit_delete(level, slots, count);

    for (guint i = 0; i < ends->len; i++) {
        int particle = g_array_index(ends, int, i);
        g_autoptr(GArray) users = dj_select_users(level, particle);
        if (users->len == 0 && dj_is_selectable(level, particle))
            dj_level_put(level, particle, NULL);
    }
}
