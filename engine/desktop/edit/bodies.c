#include "edit/bodies.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "modules/error.h"

GArray *dj_select_plates(const DjLevel *level, const int *slots, int count)
{
    GArray *found = dj_slots_new(NULL, 0);

    for (int i = 0; i < count; i++)
        if (dj_part_is_plate(dj_level_get(level, slots[i])))
            g_array_append_val(found, slots[i]);
    dj_slots_sort(found);
    return found;
}

static bool has_a_body(const DjLevel *level, const int *slots, int count)
{
    for (int i = 0; i < count; i++)
        if (dj_level_body_member(level, slots[i]).body)
            return true;
    return false;
}

GArray *dj_select_following(const DjLevel *level, const int *slots, int count, bool with_hinged)
{
    GArray *found = dj_slots_new(slots, count);
    if (!has_a_body(level, slots, count))
        return found;

    int n_slots = dj_level_n_slots(level);
    g_autofree bool *moves = g_new0(bool, n_slots);

    for (int i = 0; i < count; i++)
        moves[slots[i]] = true;
    dj_plates_follow(level, moves, with_hinged);
    g_array_set_size(found, 0);
    for (int slot = 0; slot < n_slots; slot++)
        if (moves[slot])
            g_array_append_val(found, slot);

    g_autoptr(GArray) particles = dj_select_particles(level, DJ_SLOTS(found));
    g_autoptr(GArray) spanned = dj_select_spanned(level, DJ_SLOTS(particles));
    dj_slots_sort(g_array_append_vals(found, spanned->data, spanned->len));
    return found;
}

bool dj_check_outline(const DjLevel *level, int plate, GError **error)
{
    DJ_AUTOFREE char *fault = dj_plate_fault(level, plate);

    /* Translators: %s is a reason, such as "its outline crosses or touches itself". */
    return !fault || dj_refuse(error, _("A body cannot have that shape: %s."), fault);
}

typedef struct {
    const DjLevel *level;
    GArray *slots;
} Changes;

static void note_change(int slot, const DjPart *before, const DjPart *after, void *data)
{
    Changes *changes = data;

    if (dj_level_body_member(changes->level, slot).body) {
        g_autoptr(GArray) users = dj_select_users(changes->level, slot);
        g_array_append_vals(g_array_append_val(changes->slots, slot), users->data, users->len);
    }
}

int dj_find_spoiled_plate(DjLevel *level, const DjLevel *before, GError **error)
{
    g_autoptr(GArray) touched = dj_slots_new(NULL, 0);

    dj_level_index_users(level);
    dj_level_diff(before, level, note_change, &(Changes){level, touched});

    g_autoptr(GArray) plates = dj_select_plates(level, DJ_SLOTS(touched));
    for (guint i = 0; i < plates->len; i++) {
        int plate = g_array_index(plates, int, i);
        /* One that was wrong already can still be mended bit by bit. */
        if (!dj_check_outline(level, plate, NULL) &&
            (!dj_level_get(before, plate) || dj_check_outline(before, plate, NULL))) {
            dj_check_outline(level, plate, error);
            return plate;
        }
    }
    return -1;
}

static bool has_own_bulk(const DjPart *particle)
{
    return !dj_part_flag(particle, "fixed") &&
           (dj_part_is_set(particle, "mass") || dj_part_is_set(particle, "radius"));
}

char *dj_explain_new_point(const DjLevel *level, const DjLevel *before, int particle)
{
    int plate = dj_level_body_member(level, particle).plate;

    if (!plate || !has_own_bulk(dj_level_get(level, particle)) ||
        (dj_level_body_member(before, particle).body &&
         has_own_bulk(dj_level_get(before, particle))))
        return NULL;
    return g_strdup_printf(
        _("“%s” is now a point of “%s”, so its own mass and radius do not count."),
        dj_part_id(dj_level_get(level, particle)), dj_part_id(dj_level_get(level, plate)));
}

int dj_find_nearest_edge(const DjLevel *level, int polygon, DjVec at)
{
    DjPlateOutline outline = dj_plate_outline(level, polygon);
    double least = INFINITY;
    int nearest = 0;

    for (int i = 0; i < outline.count; i++) {
        DjVec a = outline.corners[i], b = outline.corners[(i + 1) % outline.count];
        double distance = dj_vec_distance(dj_segment_nearest(a, b, at), at);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* It moves, or is fixed, as that point of the edge did. */
static DjPart *corner_between(const DjLevel *level, const DjPart *first, const DjPart *second,
                              DjVec at)
{
    DjPart *corner = dj_tool_new_particle(dj_level_registry(level), NULL, at);
    double fraction =
        dj_line_fraction(dj_part_vector(first, "at"), dj_part_vector(second, "at"), at);

    dj_part_set_flag(corner, "fixed",
                     dj_part_flag(first, "fixed") && dj_part_flag(second, "fixed"));
    dj_part_set_vector(corner, "velocity",
                       dj_vec_tidy(dj_vec_lerp(dj_part_vector(first, "velocity"),
                                               dj_part_vector(second, "velocity"), fraction)));
    return corner;
}

static GPtrArray *list_corners(const DjPart *part)
{
    GPtrArray *ids = g_ptr_array_new();

    for (int i = 0; i < dj_part_n_on(part); i++)
        g_ptr_array_add(ids, (char *)dj_part_on(part, i));
    return ids;
}

static void set_corners(DjLevel *level, int polygon, const GPtrArray *ids)
{
    DjPart *changed = dj_part_copy(dj_level_get(level, polygon));

    dj_part_set_on(changed, (const char *const *)ids->pdata, (int)ids->len);
    dj_level_put(level, polygon, changed);
}

int dj_edit_add_corner(DjLevel *level, int polygon, int edge, DjVec at, GError **error)
{
    const DjPart *part = dj_level_get(level, polygon);
    int count = dj_part_n_on(part);

    if (count >= dj_part_type(part)->max_particles) {
        dj_refuse(error, _("“%s” has %d corners, and can have no more."), dj_part_id(part), count);
        return -1;
    }

    DjPart *corner =
        corner_between(level, dj_level_get(level, dj_end_slot(level, part, edge)),
                       dj_level_get(level, dj_end_slot(level, part, (edge + 1) % count)), at);
    dj_part_set_text(corner, "group", dj_part_text(part, "group"));
    dj_part_set_text(corner, "layer", dj_part_text(part, "layer"));

    int slot = dj_level_add(level, corner);
    g_autoptr(GPtrArray) ids = list_corners(part);
    g_ptr_array_insert(ids, edge + 1, (char *)dj_part_id(dj_level_get(level, slot)));
    set_corners(level, polygon, ids);
    return slot;
}

void dj_edit_drop_corner(DjLevel *level, int polygon, const char *id)
{
    g_autoptr(GPtrArray) ids = list_corners(dj_level_get(level, polygon));

    for (guint index; g_ptr_array_find_with_equal_func(ids, id, g_str_equal, &index);)
        g_ptr_array_remove_index(ids, index);
    set_corners(level, polygon, ids);
}

void dj_edit_drop_repeated_points(DjLevel *level, int plate)
{
    g_autoptr(DjPart) part = dj_part_ref(dj_level_get(level, plate));
    g_autoptr(GPtrArray) ids = list_corners(part);

    for (guint i = ids->len; i-- > 0 && ids->len > 1;)
        if (g_str_equal(ids->pdata[i], ids->pdata[(i + 1) % ids->len]))
            g_ptr_array_remove_index(ids, i);
    set_corners(level, plate, ids);
    for (int i = dj_part_n_on(part); i < dj_part_n_points(part); i++)
        if (dj_part_is_on(part, dj_part_point(part, i)))
            dj_plate_detach(level, plate, dj_point_slot(level, part, i));
}
