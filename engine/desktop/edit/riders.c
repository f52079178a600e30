/* Keeps particles on the lines that they ride on, when an end of the line moves, and bodies whole.
 */
#include "edit/bodies.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/riding.h"
#include "edit/wires.h"

#define ON_THE_LINE 1e-5 /* m */

typedef struct {
    const DjLevel *before;
    DjLevel *level;
    const DjTransform *map;
    GArray *mapped;    /* The slots that `map` was applied to. */
    GArray *moved;     /* Slots, in the order in which they moved. */
    GHashTable *known; /* The same, as a set. */
    GHashTable *towed; /* The bodies that are shifted by a point of theirs, but are not mapped. */
} Carrier;

static bool may_carry(const Carrier *carrier, int particle)
{
    return particle >= 0 && !g_hash_table_contains(carrier->known, GINT_TO_POINTER(particle)) &&
           dj_find_lock(carrier->level, particle) < 0 &&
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

/* Whether the part's particles, from this one on, have all moved as one piece. */
static bool has_moved_whole(const Carrier *carrier, const DjPart *part, int first_end)
{
    for (int end = first_end; end < dj_part_n_on(part); end++)
        if (!dj_slots_contain(carrier->mapped, dj_end_slot(carrier->level, part, end)))
            return false;
    return true;
}

static void *body_key(const Carrier *carrier, const DjPart *plate)
{
    return GINT_TO_POINTER(
        dj_level_body_member(carrier->before, dj_level_find(carrier->before, dj_part_id(plate)))
            .body);
}

static bool is_towed(const Carrier *carrier, const DjPart *plate)
{
    return g_hash_table_contains(carrier->towed, body_key(carrier, plate));
}

/* Shifts the plate as far as this point of it has gone. A disc always follows its centre. */
static void tow(Carrier *carrier, const DjPart *plate, int point)
{
    const DjLevel *before = carrier->before;
    DjVec shift = dj_vec_sub(dj_particle_at(carrier->level, point), dj_particle_at(before, point));

    if (dj_part_is_disc(plate) && dj_end_slot(before, plate, 0) == point)
        g_hash_table_add(carrier->towed, body_key(carrier, plate));
    for (int i = 0; is_towed(carrier, plate) && i < dj_part_n_points(plate); i++) {
        int other = dj_point_slot(before, plate, i);
        if (dj_part_is_particle(dj_level_get(before, other)) &&
            !g_hash_table_contains(carrier->known, GINT_TO_POINTER(other)) &&
            dj_find_lock(carrier->level, other) < 0)
            carry(carrier, other, dj_vec_add(dj_particle_at(before, other), shift));
    }
}

static bool has_typed_place(const DjPart *part)
{
    for (int i = 0; i < dj_part_n_set(part); i++)
        if (dj_part_nth_set(part, i)->as_drawn)
            return true;
    return false;
}

static void carry_attached(Carrier *carrier, const DjPart *part)
{
    const DjLevel *before = carrier->before, *level = carrier->level;
    int particle = dj_end_slot(level, part, 0);
    DjVec at = dj_particle_at(level, particle);
    DjVec foot = dj_segment_nearest(dj_end_at(before, part, 1), dj_end_at(before, part, 2), at);
    DjVec a = dj_end_at(level, part, 1), b = dj_end_at(level, part, 2);

    if (!may_carry(carrier, particle) || dj_vec_distance(foot, at) > ON_THE_LINE)
        return;
    if (has_moved_whole(carrier, part, 1) || has_typed_place(part))
        carry(carrier, particle,
              dj_vec_lerp(
                  a, b,
                  dj_line_fraction(dj_end_at(before, part, 1), dj_end_at(before, part, 2), at)));
    else
        carry(carrier, particle, dj_segment_nearest(a, b, at));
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
    if (!may_carry(carrier, particle))
        return;
    if (has_moved_whole(carrier, host, 0))
        carry(carrier, particle, dj_transform_point(carrier->map, at));
    else if (dj_part_is_disc(host))
        carry(carrier, particle, dj_vec_add(at, dj_vec_sub(a, dj_end_at(before, host, 0))));
    else if (!dj_part_is_plate(host) || is_towed(carrier, host))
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
        if (dj_part_is_plate(user) && !has_moved_whole(carrier, user, 0))
            tow(carrier, user, particle);
        if (dj_part_attaches(user))
            carry_attached(carrier, user);
        else if (dj_part_n_on(user) > 0)
            carry_guests(carrier, g_array_index(users, int, i));
    }
}

/* A hidden part cannot be selected, but its angles and lengths must follow its particles. */
static GArray *with_hidden_parts(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) particles = dj_select_particles(level, slots, count);
    g_autoptr(GArray) spanned = dj_select_spanned(level, DJ_SLOTS(particles));
    GArray *all = dj_slots_new(slots, count);

    for (guint i = 0; i < spanned->len; i++) {
        int slot = g_array_index(spanned, int, i);
        if (!dj_is_selectable(level, slot))
            g_array_append_val(all, slot);
    }
    dj_slots_sort(all);
    return all;
}

static bool keeps_lengths(const DjTransform *map)
{
    return fabs(dj_vec_length(map->x_axis) - 1) < 1e-9 &&
           fabs(dj_vec_length(map->y_axis) - 1) < 1e-9 &&
           fabs(dj_vec_dot(map->x_axis, map->y_axis)) < 1e-9;
}

/* A disc cannot be stretched one way, so it takes the area that the ellipse would have. */
static void round_disc(Carrier *carrier, int slot)
{
    const DjPart *disc = dj_level_get(carrier->level, slot);
    DjVec centre = dj_end_at(carrier->level, disc, 0), rim = dj_end_at(carrier->level, disc, 1);
    double radius = dj_plate_outline(carrier->before, slot).radius *
                    sqrt(fabs(dj_vec_cross(carrier->map->x_axis, carrier->map->y_axis)));

    if (fabs(dj_vec_distance(centre, rim) - radius) > 1e-8)
        carry(carrier, dj_end_slot(carrier->level, disc, 1),
              dj_vec_add_scaled(centre, dj_vec_unit(dj_vec_sub(rim, centre)), radius));
}

/* A wire's gain is in its target's units, which only a mirror or a change of size alters. */
static GArray *with_wires(const DjLevel *level, const GArray *slots, const DjTransform *map)
{
    GArray *all = keeps_lengths(map) && !dj_transform_mirrors(map)
                      ? dj_slots_new(NULL, 0)
                      : dj_select_wires(level, slots, DJ_WIRE_TARGET);

    dj_slots_sort(g_array_append_vals(all, slots->data, slots->len));
    return all;
}

void dj_edit_transform_carrying(DjLevel *level, const int *slots, int count, const DjTransform *map)
{
    dj_level_index_users(level);

    g_autoptr(GArray) given = with_hidden_parts(level, slots, count);
    g_autoptr(GArray) swept = dj_select_following(level, DJ_SLOTS(given), true);
    g_autoptr(GArray) mapped = keeps_lengths(map)
                                   ? g_array_ref(swept)
                                   : dj_select_following(level, DJ_SLOTS(given), false);
    g_autoptr(GArray) wired = with_wires(level, mapped, map);
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autoptr(GArray) moved = g_array_copy(mapped);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) towed = g_hash_table_new(NULL, NULL);
    Carrier carrier = {before, level, map, mapped, moved, known, towed};

    dj_edit_transform_only(level, DJ_SLOTS(wired), map);
    for (guint i = 0; i < swept->len; i++) {
        int slot = g_array_index(swept, int, i);
        const DjPart *part = dj_level_get(level, slot);
        bool is_mapped = dj_slots_contain(mapped, slot);

        if (is_mapped)
            g_hash_table_add(known, GINT_TO_POINTER(slot));
        if (is_mapped && dj_part_is_disc(part))
            round_disc(&carrier, slot);
        if (!is_mapped && dj_part_is_plate(part))
            g_hash_table_add(towed, body_key(&carrier, part));
    }
    for (guint i = 0; i < moved->len; i++)
        if (dj_part_is_particle(dj_level_get(level, g_array_index(moved, int, i))))
            carry_riders_of(&carrier, g_array_index(moved, int, i));
    dj_slots_sort(moved);
    dj_edit_bring_riders(level, before, moved);
}
