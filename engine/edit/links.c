#include "edit/links.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"

bool dj_part_is_on(const DjPart *part, const char *id)
{
    for (int i = 0; i < dj_part_n_on(part); i++)
        if (g_str_equal(dj_part_on(part, i), id))
            return true;
    return false;
}

bool dj_part_attaches(const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);

    for (int i = 0; type && i < type->n_tools; i++)
        if (type->tools[i].gesture == DJ_GESTURE_ATTACH)
            return dj_part_n_on(part) == 3;
    return false;
}

int dj_host_slot(const DjLevel *level, const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);

    for (int i = 0; type && i < type->n_tools; i++) {
        if (!type->tools[i].host)
            continue;
        DjValue hosts = dj_part_get(part, type->tools[i].host);
        return hosts.count > 0 ? dj_level_find(level, hosts.refs[0]) : -1;
    }
    return -1;
}

GArray *dj_select_users(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    int count = 0;

    if (!part || slot < DJ_FIRST_SLOT)
        return dj_slots_new(NULL, 0);
    const int *users = dj_level_users(level, dj_part_id(part), &count);
    return dj_slots_new(users, count);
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
