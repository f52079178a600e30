/* Unite and Subtract. Each works on a copy of the level, which is adopted if all is well. */
#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/reshape.h"
#include "edit/weld-values.h"
#include "modules/error.h"
#include "parts/materials.h"

#define ROUNDNESS 1e-3 /* m between a disc's rim and the sides that stand for it. */
#define FEWEST_SIDES 32
#define MOST_SIDES 128
#define SAME_AREA 1e-7 /* m² */

static const char *id_at(const DjLevel *level, int slot)
{
    return dj_part_id(dj_level_get(level, slot));
}

/* A chord across an angle a misses a circle by r a² / 8. The first corner is the disc's own point
 * of its rim. */
static DjRegion *region_of_plate(const DjLevel *level, int plate, GError **error)
{
    DjPlateOutline outline = dj_plate_outline(level, plate);

    if (!dj_check_outline(level, plate, error))
        return NULL;
    if (outline.radius > 0) {
        DjVec centre = outline.corners[0], rim = dj_end_at(level, dj_level_get(level, plate), 1);
        double sides = 2 * DJ_PI / sqrt(8 * ROUNDNESS / outline.radius);

        outline.count = 4 * (int)ceil(CLAMP(sides, FEWEST_SIDES, MOST_SIDES) / 4);
        for (int i = 0; i < outline.count; i++) {
            DjTransform turn = dj_rotation_about(centre, 360.0 * i / outline.count);
            outline.corners[i] = dj_transform_point(&turn, rim);
        }
    }
    return dj_region_new(&(DjRing){outline.corners, outline.count}, 1, DJ_FILL_NONZERO, error);
}

static DjRegion *region_of(const DjLevel *level, const int *plates, int count, GError **error)
{
    g_autoptr(DjRegion) all = region_of_plate(level, plates[0], error);

    for (int i = 1; all && i < count; i++) {
        g_autoptr(DjRegion) next = region_of_plate(level, plates[i], error);
        if (!next || !dj_region_unite(all, next, error))
            return NULL;
    }
    return g_steal_pointer(&all);
}

static bool takes_any_outline(const DjPartType *type)
{
    return (type->flags & DJ_IS_POLYGON) && type->min_particles == 3 &&
           type->max_particles == DJ_MAX_CORNERS;
}

/* That of one of the plates, or else the first that is loaded; or NULL. */
static const DjPartType *find_polygon_type(const DjLevel *level, const GArray *plates)
{
    const DjPartType *const *type = dj_registry_types(dj_level_registry(level));

    for (guint i = 0; i < plates->len; i++)
        if (takes_any_outline(dj_part_type(dj_level_get(level, g_array_index(plates, int, i)))))
            return dj_part_type(dj_level_get(level, g_array_index(plates, int, i)));
    while (*type && !takes_any_outline(*type))
        type++;
    return *type;
}

static double area_of(const DjLevel *level, int plate)
{
    DjPlateOutline outline = dj_plate_outline(level, plate);

    return fabs(dj_polygon_area(outline.corners, outline.count)) +
           DJ_PI * outline.radius * outline.radius;
}

/* A polygon with the plates' values and the first one's id, but no points. If any has a mass in
 * place of a density, it has `share` of their total. */
static DjPart *pattern_for(const DjLevel *level, const GArray *plates, double share, GError **error)
{
    const DjPartType *type = find_polygon_type(level, plates);
    if (!type) {
        dj_refuse(error, _("That needs a plugin for polygons, and none is loaded."));
        return NULL;
    }

    g_autoptr(DjPart) pattern = dj_part_new(dj_level_registry(level), type->name);
    double mass = 0;
    bool has_mass = false;

    dj_part_set_id(pattern, id_at(level, g_array_index(plates, int, 0)));
    for (guint i = 0; i < plates->len; i++) {
        int slot = g_array_index(plates, int, i);
        const DjPart *plate = dj_level_get(level, slot);

        if (!dj_pool_plate_values(level, pattern, plate, i == 0, error))
            return NULL;
        has_mass |= dj_part_is_set(plate, "mass");
        if (dj_part_is_set(plate, "mass"))
            mass += dj_part_number(plate, "mass");
        else if (dj_part_find_property(plate, "density"))
            mass += dj_part_number(dj_value_holder(level, plate, "density"), "density") *
                    area_of(level, slot);
    }
    if (has_mass)
        dj_part_set_number(pattern, "mass", share * mass);
    if (dj_carries_property(pattern))
        dj_part_unset(pattern, dj_carries_property(pattern));
    return g_steal_pointer(&pattern);
}

/* The parts, other than these plates, that refer to them or use their points. */
static GArray *select_neighbours(const DjLevel *level, const GArray *plates)
{
    g_autoptr(GArray) whole = dj_select_with_points(level, DJ_SLOTS(plates));
    GArray *found = dj_slots_new(NULL, 0);

    for (guint i = 0; i < whole->len; i++) {
        g_autoptr(GArray) users = dj_select_users(level, g_array_index(whole, int, i));
        for (guint k = 0; k < users->len; k++)
            if (!dj_slots_contain(plates, g_array_index(users, int, k)))
                g_array_append_val(found, g_array_index(users, int, k));
    }
    dj_slots_sort(found);
    return found;
}

static bool lies_within_one_body(const DjLevel *level, const DjPart *part)
{
    DJ_AUTOFREE DjInts first = dj_plates_of(level, dj_end_slot(level, part, 0));

    DJ_ARRAY_EACH(plate, first) {
        int body = dj_level_body_member(level, *plate).body, n_held = 0;
        for (int end = 0; end < dj_part_n_on(part); end++) {
            DJ_AUTOFREE DjInts owners = dj_plates_of(level, dj_end_slot(level, part, end));
            bool is_held = false;
            DJ_ARRAY_EACH(owner, owners)
                is_held |= dj_level_body_member(level, *owner).body == body;
            n_held += is_held;
        }
        if (n_held == dj_part_n_on(part))
            return true;
    }
    return false;
}

/* A spring or a motor between two of the bodies would have nothing left to move. */
static bool check_neighbours(const DjLevel *level, const DjLevel *united, const GArray *plates,
                             GError **error)
{
    g_autoptr(GArray) neighbours = select_neighbours(level, plates);

    for (guint i = 0; i < neighbours->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(neighbours, int, i));
        if (dj_part_n_on(part) > 1 && !dj_part_is_plate(part) &&
            lies_within_one_body(united, part) && !lies_within_one_body(level, part))
            return dj_refuse(error, _("“%s” acts between these bodies. Delete it first."),
                             dj_part_id(part));
    }
    return true;
}

static void note_change(int slot, const DjPart *before, const DjPart *after, void *changed)
{
    if (before && !dj_part_equal(before, after))
        g_array_append_val((GArray *)changed, slot);
}

static GArray *adopt(DjLevel *level, DjLevel *edited, GArray *results, GError **error)
{
    g_autoptr(GArray) changed = dj_slots_new(NULL, 0);

    dj_level_diff(level, edited, note_change, changed);
    if (!dj_check_unlocked(level, DJ_SLOTS(changed), error) ||
        dj_find_spoiled_plate(edited, level, error) >= 0)
        return NULL;
    dj_level_adopt(level, edited);
    dj_slots_sort(results);
    return g_array_ref(results);
}

GArray *dj_edit_unite(DjLevel *level, const int *plates, int count, GError **error)
{
    g_return_val_if_fail(count > 1, NULL);

    g_autoptr(GArray) sources = dj_slots_new(plates, count);
    g_autoptr(DjPart) pattern = pattern_for(level, sources, 1, error);
    g_autoptr(DjRegion) region = pattern ? region_of(level, DJ_SLOTS(sources), error) : NULL;
    g_autoptr(GArray) pieces = region ? dj_region_cut(region, true, error) : NULL;
    if (!pieces)
        return NULL;

    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(GArray) results = dj_slots_new(NULL, 0);

    dj_level_index_users(level);
    dj_level_index_users(edited);
    dj_edit_reshape(edited, sources, pattern, pieces, results);
    return check_neighbours(level, edited, sources, error) ? adopt(level, edited, results, error)
                                                           : NULL;
}

/* The cutter may be hinged to what it cuts, as a ball that is drawn on a body is. */
static bool check_cutter(const DjLevel *level, const GArray *cutter, const GArray *targets,
                         GError **error)
{
    g_autoptr(GArray) neighbours = select_neighbours(level, cutter);

    for (guint i = 0; i < neighbours->len; i++) {
        int slot = g_array_index(neighbours, int, i);
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_slots_contain(targets, slot))
            return dj_refuse(error, _("“%s” needs “%s”, which subtracting would use up."),
                             dj_part_id(part) ?: _(dj_part_type(part)->label),
                             id_at(level, g_array_index(cutter, int, cutter->len - 1)));
    }
    return true;
}

/* Adds the plates that are left of it to `results`, unless it is untouched. */
static bool cut_plate(DjLevel *level, int plate, const DjRegion *cutter, GArray *results,
                      GError **error)
{
    g_autoptr(DjRegion) region = region_of_plate(level, plate, error);
    double area = region ? dj_region_area(region) : 0;

    if (!region || !dj_region_subtract(region, cutter, error))
        return false;
    if (dj_region_area(region) > area - SAME_AREA)
        return true;

    g_autoptr(GArray) source = dj_slots_new(&plate, 1);
    g_autoptr(DjPart) pattern = pattern_for(level, source, dj_region_area(region) / area, error);
    g_autoptr(GArray) pieces = pattern ? dj_region_cut(region, false, error) : NULL;
    if (pieces && pieces->len == 0)
        return dj_refuse(error, _("Nothing would be left of “%s”."), id_at(level, plate));
    if (pieces)
        dj_edit_reshape(level, source, pattern, pieces, results);
    return pieces != NULL;
}

GArray *dj_edit_subtract(DjLevel *level, const int *plates, int count, GError **error)
{
    g_return_val_if_fail(count > 1, NULL);

    g_autoptr(GArray) targets = dj_slots_new(plates, count);
    g_autoptr(GArray) cutter = dj_slots_new(NULL, 0);
    int top = g_array_index(targets, int, count - 1);

    for (int i = count - 1; i >= 0 && targets->len > 1; i--) {
        int slot = g_array_index(targets, int, i);
        if (dj_level_body_member(level, slot).body == dj_level_body_member(level, top).body) {
            g_array_prepend_val(cutter, slot);
            g_array_remove_index(targets, i);
        }
    }
    dj_level_index_users(level);

    g_autoptr(DjRegion) region = region_of(level, DJ_SLOTS(cutter), error);
    if (!region || !check_cutter(level, cutter, targets, error))
        return NULL;

    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(GArray) results = dj_slots_new(NULL, 0);
    g_autofree char *notice = dj_edit_delete_with_ends(edited, DJ_SLOTS(cutter));
    if (notice) {
        dj_refuse(error, "%s", notice);
        return NULL;
    }
    dj_level_index_users(edited);
    for (guint i = 0; i < targets->len; i++)
        if (!cut_plate(edited, g_array_index(targets, int, i), region, results, error))
            return NULL;
    if (results->len > 0)
        return adopt(level, edited, results, error);
    dj_refuse(error, _("“%s” overlaps none of the others, so it would cut nothing."),
              id_at(level, top));
    return NULL;
}
