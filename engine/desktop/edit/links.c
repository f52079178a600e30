#include "edit/links.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"

bool dj_type_keeps_a_length(const DjPartType *type)
{
    for (int i = 0; type && i < type->n_properties; i++)
        if (type->properties[i].as_drawn && (type->properties[i].flags & DJ_LENGTH))
            return true;
    return false;
}

GArray *dj_select_users(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);

    if (!part || slot < DJ_FIRST_SLOT)
        return dj_slots_new(NULL, 0);
    g_autoptr(GArray) users = dj_level_users(level, dj_part_id(part));
    return dj_slots_new(DJ_SLOTS(users));
}

typedef struct {
    const char *from, *to;
} Redirection;

static const char *redirect_id(const char *id, void *data)
{
    const Redirection *redirection = data;
    return g_str_equal(id, redirection->from) ? redirection->to : id;
}

/* A stored solution's parts are children of its slot, and may be on the level's particles. */
static DjPart *without_children_on(const DjPart *part, const char *id)
{
    DjPart *copy = dj_part_copy(part);

    for (int i = dj_part_n_children(copy) - 1; i >= 0; i--)
        if (dj_part_is_on(dj_part_child(copy, i), id))
            dj_part_put_child(copy, i, NULL);
    return copy;
}

void dj_edit_redirect(DjLevel *level, int slot, const char *id)
{
    g_autofree char *old_id = g_strdup(dj_part_id(dj_level_get(level, slot)));
    g_autoptr(GArray) users = dj_select_users(level, slot);
    Redirection redirection = {old_id, id};

    for (guint i = 0; i < users->len; i++) {
        int user = g_array_index(users, int, i);
        const DjPart *part = dj_level_get(level, user);
        g_autoptr(DjPart) kept = id ? dj_part_ref(part) : without_children_on(part, old_id);
        dj_level_put(level, user, dj_part_relink(kept, redirect_id, &redirection));
    }
}

void dj_edit_drop_repeated_refs(DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    DjPart *copy = dj_part_copy(part);

    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        if (property->kind != DJ_REFS)
            continue;
        DjValue value = dj_part_get(part, property->name);
        g_autofree const char **refs = g_new0(const char *, value.count + 1);
        int kept = 0;
        for (int r = 0; r < value.count; r++)
            if (!g_strv_contains(refs, value.refs[r]))
                refs[kept++] = value.refs[r];
        dj_part_set(copy, property->name, (DjValue){.refs = refs, .count = kept});
    }
    dj_level_put(level, slot, copy);
}

// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
DjPart *dj_part_referring_also(const DjPart *part, const char *id, const char *also)
{
    DjPart *copy = dj_part_copy(part);

    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        DjValue value = dj_part_get(part, property->name);
        if (property->kind != DJ_REFS || value.count == 0 || !g_strv_contains(value.refs, id) ||
            g_strcmp0(property->name, dj_host_property(part)) == 0)
            continue;
        g_autofree const char **refs =
            g_memdup2((const void *)value.refs, (value.count + 1) * sizeof(char *));
        refs[value.count] = also;
        dj_part_set(copy, property->name, (DjValue){.refs = refs, .count = value.count + 1});
    }
    for (int i = 0; i < dj_part_n_children(part); i++)
        dj_part_put_child(copy, i, dj_part_referring_also(dj_part_child(part, i), id, also));
    return copy;
}

bool dj_edit_rename(DjLevel *level, int slot, const char *id, GError **error)
{
    g_return_val_if_fail(slot >= DJ_FIRST_SLOT && dj_level_get(level, slot), false);

    if (dj_level_find(level, id) == slot)
        return true;
    if (!dj_id_is_valid(id)) {
        g_set_error_literal(error, DJ_ERROR, DJ_ERROR_INVALID,
                            _("An id is made of letters, digits, “_”, “-” and “.”."));
        return false;
    }
    if (dj_level_id_is_taken(level, id)) {
        g_set_error(error, DJ_ERROR, DJ_ERROR_INVALID, _("Another part has the id “%s”."), id);
        return false;
    }
    dj_edit_redirect(level, slot, id);
    DjPart *renamed = dj_part_copy(dj_level_get(level, slot));
    dj_part_set_id(renamed, id);
    dj_level_put(level, slot, renamed);
    return true;
}
