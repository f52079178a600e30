#include "edit/array.h"

#include <glib/gi18n-lib.h>

#include "edit/duplicate.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/organise.h"
#include "edit/wholes.h"
#include "game/plates.h"
#include "level/instances.h"
#include "modules/error.h"

#define SAME_PLACE 1e-5 /* m */

static bool is_locked(const DjLevel *level, int slot)
{
    return dj_level_layer_flag(level, dj_level_get(level, slot), "locked");
}

GArray *dj_select_repeated(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(DjLevel) unlocked = dj_level_copy(level);
    g_autoptr(GArray) seeds = dj_slots_new(NULL, 0);
    g_autoptr(GArray) found = dj_slots_new(NULL, 0);

    dj_level_foreach(level, slot)
        if (is_locked(level, slot) && !dj_part_is_particle(dj_level_get(level, slot)))
            dj_level_put(unlocked, slot, NULL);
    for (int i = 0; i < count; i++)
        if (dj_level_get(unlocked, slots[i]))
            g_array_append_val(seeds, slots[i]);

    g_autoptr(GPtrArray) wholes = dj_select_wholes(unlocked, DJ_SLOTS(seeds));
    for (guint w = 0; w < wholes->len; w++) {
        const GArray *whole = wholes->pdata[w];
        for (guint i = 0; i < whole->len; i++)
            if (!is_locked(level, g_array_index(whole, int, i)))
                g_array_append_val(found, g_array_index(whole, int, i));
    }
    return dj_select_with_points(level, DJ_SLOTS(found));
}

/* ---- Where each goes. maps[0] is the original's, and `middle` is its centre. ---- */

static void place_on_line(const DjArrayDef *def, DjTransform *maps)
{
    for (int i = 0; i < def->count; i++)
        maps[i] = dj_translation(dj_vec_scale(def->step, i));
}

static void place_on_circle(const DjArrayDef *def, DjVec middle, DjTransform *maps)
{
    int steps = fabs(def->degrees) >= 360 ? def->count : def->count - 1;

    for (int i = 0; i < def->count; i++) {
        maps[i] = dj_rotation_about(def->centre, def->degrees * i / steps);
        if (!def->turns)
            maps[i] = dj_translation(dj_vec_sub(dj_transform_point(&maps[i], middle), middle));
    }
}

static DjTransform map_between(DjStation from, DjStation to, bool turns)
{
    DjVec x_axis =
        dj_vec(dj_vec_dot(from.heading, to.heading), dj_vec_cross(from.heading, to.heading));
    DjTransform shift = dj_translation(dj_vec_sub(to.at, from.at));

    if (!turns || (fabs(x_axis.y) < 1e-12 && x_axis.x > 0))
        return shift;
    return dj_transform_then(dj_transform_about(from.at, x_axis, dj_vec_left(x_axis)), shift);
}

static bool place_on_path(const DjArrayDef *def, DjVec middle, DjTransform *maps, GError **error)
{
    const DjRoute *route = def->route;
    double start = dj_route_nearest(route, middle);
    bool backwards = !route->is_closed && start > route->length / 2;

    if (def->centres && !route->is_closed)
        start = backwards ? route->length : 0;

    double room = route->is_closed ? route->length : backwards ? start : route->length - start;
    /* Round a loop, the last needs a gap before the first. */
    int steps = route->is_closed ? def->count : def->count - 1;
    double step = def->spacing > 0 ? def->spacing : room / steps;
    if (step * steps > room + SAME_PLACE)
        return dj_refuse(error, _("At that spacing, the path has room for a count of %d."),
                         (int)((room + SAME_PLACE) / step) + def->count - steps);

    DjStation from = dj_route_station(route, start);
    if (def->centres)
        from.at = middle;
    for (int i = 0; i < def->count; i++)
        maps[i] = map_between(from, dj_route_station(route, start + (backwards ? -i : i) * step),
                              def->turns);
    return true;
}

static bool are_same_maps(const DjTransform *a, const DjTransform *b)
{
    return dj_vec_distance(a->origin, b->origin) < SAME_PLACE &&
           dj_vec_distance(a->x_axis, b->x_axis) < 1e-9;
}

static bool place(const DjArrayDef *def, DjVec middle, DjTransform *maps, GError **error)
{
    if (def->shape == DJ_ARRAY_LINE)
        place_on_line(def, maps);
    else if (def->shape == DJ_ARRAY_CIRCLE)
        place_on_circle(def, middle, maps);
    else if (!place_on_path(def, middle, maps, error))
        return false;
    return !are_same_maps(&maps[0], &maps[1]) ||
           dj_refuse(error, _("The copies would all lie in one place."));
}

/* ---- Welding ---- */

typedef struct {
    int slot, copy;
} End;

/* Bodies that are set down corner to corner are meant to stay apart. */
static bool is_end_of_a_line(const DjLevel *level, int slot)
{
    if (!dj_part_is_particle(dj_level_get(level, slot)) || dj_level_body_member(level, slot).body)
        return false;

    g_autoptr(GArray) users = dj_select_users(level, slot);
    for (guint i = 0; i < users->len; i++)
        if (dj_part_is_line(dj_level_get(level, g_array_index(users, int, i))))
            return true;
    return false;
}

/* The cells are shifted, so that no round number lies on the edge between two. */
static char *name_cell(DjVec at)
{
    return g_strdup_printf("%.0f %.0f", floor(at.x / SAME_PLACE + 0.37),
                           floor(at.y / SAME_PLACE + 0.37));
}

/* A line before slot `end` that differs from this one in nothing but its group and instance; or -1.
 */
static int find_earlier_twin(const DjLevel *level, const DjPart *line, int end)
{
    g_autoptr(GArray) users = dj_select_users(level, dj_end_slot(level, line, 0));
    g_autoptr(DjPart) regrouped = dj_part_copy(line);

    for (guint i = 0; i < users->len && g_array_index(users, int, i) < end; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        if (!dj_part_is_line(user))
            continue;
        dj_part_set_text(regrouped, DJ_GROUP, dj_part_text(user, DJ_GROUP));
        dj_part_set_text(regrouped, DJ_PREFAB_PART, dj_part_text(user, DJ_PREFAB_PART));
        if (dj_part_repeats(regrouped, user))
            return g_array_index(users, int, i);
    }
    return -1;
}

/* Where two copies share a side, as the bays of a truss do, one line serves both. */
static void share_sides(DjLevel *level, int first, int end)
{
    for (int slot = first; slot < end; slot++) {
        const DjPart *part = dj_level_get(level, slot);
        int twin = part && dj_part_is_line(part) ? find_earlier_twin(level, part, first) : -1;
        if (twin < 0)
            continue;
        g_autoptr(GArray) users = dj_select_users(level, slot);
        g_autofree char *id = g_strdup(dj_part_id(dj_level_get(level, twin)));
        dj_edit_redirect(level, slot, id);
        for (guint i = 0; i < users->len; i++)
            dj_edit_drop_repeated_refs(level, g_array_index(users, int, i));
        dj_level_put(level, slot, NULL);
    }
}

/* The copies lie one after another from slot `first`, each in the order of the originals. */
static bool weld_ends(DjLevel *level, const GArray *originals, int first, int count, GError **error)
{
    g_autoptr(GHashTable) ends = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) indices = dj_slots_new(NULL, 0);
    int size = (int)originals->len;

    for (int i = 0; i < size; i++)
        if (is_end_of_a_line(level, g_array_index(originals, int, i)))
            g_array_append_val(indices, i);
    for (int copy = 0; copy < count; copy++) {
        for (guint k = 0; k < indices->len; k++) {
            int i = g_array_index(indices, int, k);
            End end = {copy ? first + (copy - 1) * size + i : g_array_index(originals, int, i),
                       copy};
            g_autofree char *cell = name_cell(dj_particle_at(level, end.slot));
            const End *met = g_hash_table_lookup(ends, cell);

            if (!met)
                g_hash_table_insert(ends, g_steal_pointer(&cell), g_memdup2(&end, sizeof end));
            else if (met->copy != copy && !dj_edit_weld(level, &end.slot, 1, met->slot, error))
                return false;
        }
        if (copy > 0)
            share_sides(level, first + (copy - 1) * size, first + copy * size);
    }
    return true;
}

/* ---- The edit ---- */

static bool check_apart(const DjRoute *route, const GArray *originals, GError **error)
{
    for (guint i = 0; i < route->parts->len; i++)
        if (dj_slots_contain(originals, g_array_index(route->parts, int, i)))
            return dj_refuse(error, _("The path is connected to what is to be repeated, or in its "
                                      "group."));
    return true;
}

bool dj_edit_array(DjLevel *level, const int *slots, int count, const DjArrayDef *def,
                   GError **error)
{
    g_return_val_if_fail(def->count >= 2, false);

    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(GArray) originals = dj_select_repeated(level, slots, count);
    g_autofree DjTransform *maps = g_new0(DjTransform, def->count);
    DjBox extent = dj_whole_extent(level, originals);
    bool is_path = def->shape == DJ_ARRAY_PATH;

    if (dj_box_is_empty(extent))
        return dj_refuse(error, _("Nothing that is selected has a place to repeat it from."));
    if ((is_path && !check_apart(def->route, originals, error)) ||
        !place(def, dj_box_centre(extent), maps, error))
        return false;

    dj_level_index_users(edited);
    int first = dj_edit_duplicate(edited, originals, maps + 1, def->count - 1, error);
    if (first < 0)
        return false;
    if (is_path && def->centres) {
        if (!dj_check_unlocked(edited, DJ_SLOTS(originals), error))
            return false;
        dj_edit_transform_only(edited, DJ_SLOTS(originals), maps);
    }
    if (def->welds && !weld_ends(edited, originals, first, def->count, error))
        return false;
    dj_level_adopt(level, edited);
    return true;
}
