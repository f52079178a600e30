/* Keeps particles on the lines that they ride on, when an end of the line moves. */
#include "edit/edit.h"

#define ON_THE_LINE 1e-5 /* m */

typedef struct {
    const DjLevel *before;
    DjLevel *level;
    int first_slot;
    GArray *moved;     /* Slots, in the order in which they moved. */
    GHashTable *known; /* The same, as a set. */
} Carrier;

static bool may_carry(const Carrier *carrier, int particle)
{
    return particle >= carrier->first_slot &&
           !g_hash_table_contains(carrier->known, GINT_TO_POINTER(particle)) &&
           dj_is_selectable(carrier->level, particle) &&
           !dj_part_flag(dj_level_get(carrier->level, particle), "fixed");
}

static void carry(Carrier *carrier, int particle, DjVec to)
{
    DjPart *moved = dj_part_copy(dj_level_get(carrier->level, particle));

    dj_part_set_vector(moved, "at", dj_vec_tidy(to));
    dj_level_put(carrier->level, particle, moved);
    g_hash_table_add(carrier->known, GINT_TO_POINTER(particle));
    g_array_append_val(carrier->moved, particle);
}

static void carry_attached(Carrier *carrier, const DjPart *part)
{
    const DjLevel *before = carrier->before, *level = carrier->level;
    int particle = dj_end_slot(level, part, 0);
    DjVec at = dj_particle_at(level, particle);
    DjVec foot = dj_segment_nearest(dj_end_at(before, part, 1), dj_end_at(before, part, 2), at);

    if (may_carry(carrier, particle) && dj_vec_distance(foot, at) <= ON_THE_LINE)
        carry(carrier, particle,
              dj_segment_nearest(dj_end_at(level, part, 1), dj_end_at(level, part, 2), at));
}

static void carry_hosted(Carrier *carrier, const DjPart *part, const DjPart *host)
{
    const DjLevel *before = carrier->before, *level = carrier->level;
    int particle = dj_end_slot(level, part, 0), last = dj_part_n_on(host) - 1;
    DjVec at = dj_particle_at(level, particle);
    DjVec a = dj_end_at(before, host, 0), b = dj_end_at(before, host, last);
    double fraction = dj_line_fraction(a, b, at);
    DjVec aside = dj_vec_sub(at, dj_vec_lerp(a, b, fraction));

    a = dj_end_at(level, host, 0);
    b = dj_end_at(level, host, last);
    if (may_carry(carrier, particle))
        carry(carrier, particle, dj_vec_add(dj_vec_lerp(a, b, fraction), aside));
}

static void carry_guests(Carrier *carrier, int host)
{
    const DjLevel *level = carrier->level;
    g_autoptr(GArray) users = dj_select_users(level, host);

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        if (dj_part_n_on(user) == 1 && dj_host_slot(level, user) == host)
            carry_hosted(carrier, user, dj_level_get(level, host));
    }
}

static void carry_riders_of(Carrier *carrier, int particle)
{
    g_autoptr(GArray) users = dj_select_users(carrier->level, particle);

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(carrier->level, g_array_index(users, int, i));
        if (dj_part_attaches(user))
            carry_attached(carrier, user);
        else if (dj_part_n_on(user) > 0)
            carry_guests(carrier, g_array_index(users, int, i));
    }
}

void dj_edit_transform_carrying(DjLevel *level, const int *slots, int count, const DjTransform *map,
                                int first_slot)
{
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autoptr(GArray) moved = g_array_append_vals(dj_slots_new(NULL, 0), slots, count);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    Carrier carrier = {before, level, first_slot, moved, known};

    dj_edit_transform_only(level, slots, count, map);
    for (int i = 0; i < count; i++)
        g_hash_table_add(known, GINT_TO_POINTER(slots[i]));
    for (guint i = 0; i < moved->len; i++)
        if (dj_part_is_particle(dj_level_get(level, g_array_index(moved, int, i))))
            carry_riders_of(&carrier, g_array_index(moved, int, i));
}
