/* Making one particle of several. */
#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/weld-values.h"
#include "level/instances.h"
#include "modules/error.h"

int dj_find_twin_of(const DjLevel *level, const DjPart *part, int except)
{
    g_autoptr(GArray) all =
        dj_level_users(level, dj_part_n_on(part) > 0 ? dj_part_on(part, 0) : NULL);
    const int *users = (const int *)all->data;
    int count = (int)all->len;

    for (int i = 0; i < count; i++)
        if (users[i] != except && users[i] >= DJ_FIRST_SLOT &&
            dj_part_repeats(part, dj_level_get(level, users[i])))
            return users[i];
    return -1;
}

static bool acts_as_spring(const DjPart *part)
{
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (int i = 0; i < count; i++)
        if ((properties[i].flags & (DJ_STIFFNESS | DJ_DAMPING)) &&
            isnormal(dj_part_number(part, properties[i].name)))
            return true;
    return false;
}

/* Whether it is a line that carries nothing but its two ends: no value, and no reference to it.
 * Only such a part may go when a weld shrinks it to a point or lays it on its twin. */
static bool is_plain_line(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    g_autoptr(GArray) users = dj_select_users(level, slot);

    return dj_edit_can_split(level, slot) && dj_is_selectable(level, slot) && users->len == 0 &&
           dj_part_n_children(part) == 0 && !acts_as_spring(part) &&
           dj_part_n_set(part) == dj_part_is_set(part, "group") + dj_part_is_set(part, "layer") +
                                      dj_part_is_set(part, DJ_PREFAB_PART);
}

typedef struct {
    DjLevel *level;
    GArray *particles; /* Slots, the survivor's among them. */
    GArray *collapsed; /* The plain lines between them. */
} Weld;

static int count_welded_ends(const Weld *weld, const DjPart *part)
{
    int count = 0;

    for (int end = 0; end < dj_part_n_on(part); end++)
        count += dj_slots_contain(weld->particles, dj_end_slot(weld->level, part, end));
    return count;
}

static bool check_user(Weld *weld, int slot, GError **error)
{
    const DjPart *user = dj_level_get(weld->level, slot);
    const DjPart *host = dj_level_get(weld->level, dj_host_slot(weld->level, user));
    int n_ends = count_welded_ends(weld, user);

    for (int i = 0; slot == DJ_SLOT_SOLUTION && i < dj_part_n_children(user); i++)
        if (count_welded_ends(weld, dj_part_child(user, i)) > 1)
            return dj_refuse(error, _("A part of the stored solution lies between the particles, "
                                      "so they cannot be welded."));
    if (n_ends > 0 && host && count_welded_ends(weld, host) > 0)
        return dj_refuse(error, _("“%s” sits in “%s”, so it cannot be welded to that."),
                         dj_part_id(user), dj_part_id(host));
    if (n_ends < 2 || dj_part_is_polygon(user))
        return true;
    if (!is_plain_line(weld->level, slot))
        return dj_refuse(error, _("“%s” is on both particles, and welding them would destroy it."),
                         dj_part_id(user));
    g_array_append_val(weld->collapsed, slot);
    return true;
}

/* A disc goes along with its centre, and so keeps its size. */
static void bring_disc(DjLevel *level, int particle, int into)
{
    DJ_AUTOFREE DjInts plates = dj_plates_of(level, particle);

    DJ_ARRAY_EACH(plate, plates) {
        const DjPart *part = dj_level_get(level, *plate);
        DjTransform move = dj_translation(
            dj_vec_sub(dj_particle_at(level, into), dj_particle_at(level, particle)));

        if (dj_part_is_disc(part) && dj_end_slot(level, part, 0) == particle &&
            !dj_part_has_point(part, dj_part_id(dj_level_get(level, into))))
            dj_edit_transform_carrying(level, &particle, 1, &move);
    }
}

static void redirect(DjLevel *level, int particle, int into, GArray *relinked)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);
    g_autofree char *id = g_strdup(dj_part_id(dj_level_get(level, into)));

    dj_edit_redirect(level, particle, id);
    for (guint i = 0; i < users->len; i++) {
        int user = g_array_index(users, int, i);
        dj_edit_drop_repeated_refs(level, user);
        if (dj_part_is_plate(dj_level_get(level, user)))
            dj_edit_drop_repeated_points(level, user);
    }
    dj_level_put(level, particle, NULL);
    g_array_append_vals(relinked, users->data, users->len);
}

static void drop_twins(DjLevel *level, const GArray *relinked)
{
    for (guint i = 0; i < relinked->len; i++) {
        int slot = g_array_index(relinked, int, i);
        int twin = is_plain_line(level, slot)
                       ? dj_find_twin_of(level, dj_level_get(level, slot), slot)
                       : -1;
        if (twin >= 0 && is_plain_line(level, twin))
            dj_level_put(level, slot, NULL);
    }
}

static bool check_users(Weld *weld, GError **error)
{
    g_autoptr(GArray) users = dj_slots_new(NULL, 0);

    for (guint i = 0; i < weld->particles->len; i++) {
        g_autoptr(GArray) own =
            dj_select_users(weld->level, g_array_index(weld->particles, int, i));
        g_array_append_vals(users, own->data, own->len);
    }
    dj_slots_sort(users);
    for (guint i = 0; i < users->len; i++)
        if (!check_user(weld, g_array_index(users, int, i), error))
            return false;
    return true;
}

bool dj_edit_weld(DjLevel *level, const int *particles, int count, int into, GError **error)
{
    dj_level_index_users(level);

    g_autoptr(GArray) all = dj_slots_new(particles, count);
    g_return_val_if_fail(!dj_slots_contain(all, into), false);

    g_autoptr(GArray) collapsed = dj_slots_new(NULL, 0);
    g_autoptr(GArray) relinked = dj_slots_new(NULL, 0);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)dj_part_unref);
    Weld weld = {level, all, collapsed};

    dj_slots_sort(g_array_append_val(all, into));
    if (!dj_check_unlocked(level, particles, count, error) || !check_users(&weld, error))
        return false;
    g_ptr_array_add(values, dj_part_ref(dj_level_get(level, into)));
    for (int i = 0; i < count; i++)
        g_ptr_array_add(values, dj_part_ref(dj_level_get(level, particles[i])));

    g_autoptr(DjPart) welded = dj_weld_values((const DjPart **)values->pdata, count + 1, error);
    if (!welded)
        return false;
    /* Building onto a locked part is allowed, as long as that part stays as it is. */
    if (dj_find_lock(level, into) >= 0) {
        dj_part_set_text(welded, "group", dj_part_text(values->pdata[0], "group"));
        dj_part_set_text(welded, "layer", dj_part_text(values->pdata[0], "layer"));
    }
    if (!dj_part_equal(welded, values->pdata[0]) && !dj_check_unlocked(level, &into, 1, error))
        return false;

    g_autoptr(DjLevel) before = dj_level_copy(level);
    for (int i = 0; i < count; i++)
        bring_disc(level, particles[i], into);
    dj_level_put(level, into, g_steal_pointer(&welded));
    dj_edit_delete(level, DJ_SLOTS(collapsed));
    for (int i = 0; i < count; i++)
        redirect(level, particles[i], into, relinked);
    drop_twins(level, relinked);
    if (dj_find_spoiled_plate(level, before, error) < 0)
        return true;
    dj_level_adopt(level, before);
    return false;
}
