/* Hinging, welding and driving bodies at the spot of one click. */
#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/locks.h"
#include "game/transform.h"
#include "modules/error.h"

#define WELD_SPACING 0.15 /* m, between a weld's two points. */

static int body_of(const DjLevel *level, int slot)
{
    return dj_level_body_member(level, slot).body;
}

static int take_plate(const DjLevel *level, int plate, int plates[2], int count)
{
    if (count == 2 || (count == 1 && body_of(level, plate) == body_of(level, plates[0])) ||
        dj_level_layer_flag(level, dj_level_get(level, plate), "hidden"))
        return count;
    plates[count] = plate;
    return count + 1;
}

int dj_find_plates_to_join(const DjLevel *level, DjSpot spot, int plates[2])
{
    DJ_AUTOFREE DjInts owners = dj_plates_of(level, spot.particle);
    int count = 0;

    DJ_ARRAY_EACH(owner, owners)
        count = take_plate(level, *owner, plates, count);
    for (int slot = dj_level_n_slots(level) - 1; slot >= DJ_FIRST_SLOT && count < 2; slot--)
        if (dj_part_is_plate(dj_level_get(level, slot)) && dj_plate_covers(level, slot, spot.at))
            count = take_plate(level, slot, plates, count);
    return count;
}

static const char *id_at(const DjLevel *level, int slot)
{
    return dj_part_id(dj_level_get(level, slot));
}

static bool is_scenery(const DjLevel *level, int plate)
{
    return dj_level_body_member(level, plate).is_fixed;
}

static bool check_plates(const DjLevel *level, const int *plates, int count, GError **error)
{
    if (count == 0)
        return dj_refuse(error, _("There is no body here."));
    for (int i = 0; i < count; i++)
        if (!dj_carries_property(dj_level_get(level, plates[i])))
            return dj_refuse(error, _("Nothing can be attached to “%s”."), id_at(level, plates[i]));
    if (is_scenery(level, plates[0]) && is_scenery(level, plates[count - 1]))
        return dj_refuse(error, _("“%s” is scenery already."), id_at(level, plates[0]));
    return dj_check_unlocked(level, plates, count, error);
}

static void fix(DjLevel *level, int particle)
{
    DjPart *fixed = dj_part_copy(dj_level_get(level, particle));

    dj_part_set_flag(fixed, "fixed", true);
    dj_level_put(level, particle, fixed);
}

/* With a `particle` of -1, makes one. */
static int share_point(DjLevel *level, const int *plates, int count, int particle, DjVec at)
{
    if (particle < 0)
        particle = dj_level_add(level, dj_tool_new_particle(dj_level_registry(level), NULL, at));
    for (int i = 0; i < count; i++)
        dj_plate_attach(level, plates[i], particle);
    return particle;
}

static bool is_shared(const DjLevel *level, int particle, const int plates[2])
{
    DJ_AUTOFREE DjInts owners = dj_plates_of(level, particle);
    bool has[2] = {false, false};

    DJ_ARRAY_EACH(owner, owners)
        for (int i = 0; i < 2; i++)
            has[i] |= body_of(level, *owner) == body_of(level, plates[i]);
    return has[0] && has[1];
}

int dj_edit_hinge(DjLevel *level, DjSpot spot, GError **error)
{
    int plates[2] = {-1, -1}, count = dj_find_plates_to_join(level, spot, plates);
    bool is_nail = count == 1 && (spot.particle < 0 || body_of(level, spot.particle));

    if (!check_plates(level, plates, count, error) ||
        (spot.particle >= 0 && !dj_check_unlocked(level, &spot.particle, 1, error)))
        return -1;
    if (count == 2 ? is_shared(level, spot.particle, plates)
                   : dj_level_body_member(level, spot.particle).is_fixed) {
        dj_refuse(error, _("“%s” is hinged here already."), id_at(level, plates[0]));
        return -1;
    }

    int hinge = share_point(level, plates, count, spot.particle, spot.at);
    if (is_nail)
        fix(level, hinge);
    return hinge;
}

/* The place near `at` that lies deepest in both plates, and is clear of `avoided`. */
static DjVec find_second_place(const DjLevel *level, const int plates[2], DjVec at, DjVec avoided)
{
    DjVec best = at;
    double least = INFINITY;

    for (int degrees = 0; degrees < 360; degrees += 45) {
        DjVec place = dj_vec_add_scaled(at, dj_rotation_about(at, degrees).x_axis, WELD_SPACING);
        double outside = fmax(dj_plate_distance(level, plates[0], place),
                              dj_plate_distance(level, plates[1], place));
        if (outside < least - DJ_ON_THE_EDGE &&
            dj_vec_distance(place, avoided) > WELD_SPACING / 2) {
            least = outside;
            best = place;
        }
    }
    return best;
}

/* The slot of the particle at which the two bodies are hinged, or -1. */
static int find_hinge_between(const DjLevel *level, const int plates[2])
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_part_is_plate(part) || body_of(level, slot) != body_of(level, plates[0]))
            continue;
        for (int i = 0; i < dj_part_n_points(part); i++) {
            int point = dj_point_slot(level, part, i);
            if (dj_level_body_member(level, point).is_joint && is_shared(level, point, plates))
                return point;
        }
    }
    return -1;
}

bool dj_edit_weld_bodies(DjLevel *level, DjSpot spot, GError **error)
{
    int plates[2] = {-1, -1}, count = dj_find_plates_to_join(level, spot, plates), n_under = 0;

    if (!check_plates(level, plates, count, error))
        return false;
    if (count == 2) {
        int first = find_hinge_between(level, plates);
        if (first < 0)
            first = share_point(level, plates, 2, spot.particle, spot.at);

        DjVec taken = dj_particle_at(level, first);
        bool is_clear = spot.particle < 0 && dj_vec_distance(taken, spot.at) > WELD_SPACING / 2;
        share_point(level, plates, 2, -1,
                    is_clear ? spot.at : find_second_place(level, plates, spot.at, taken));
        return true;
    }

    /* A second click on a weld must not turn the pair into scenery. */
    dj_level_foreach(level, slot)
        n_under += dj_part_is_plate(dj_level_get(level, slot)) &&
                   dj_plate_covers(level, slot, spot.at) &&
                   body_of(level, slot) == body_of(level, plates[0]);
    if (n_under > 1)
        return dj_refuse(error, _("These are one body already."));

    g_autoptr(GArray) own = dj_select_with_particles(level, plates, 1);
    g_autoptr(GArray) corners = dj_select_particles(level, DJ_SLOTS(own));
    if (!dj_check_unlocked(level, DJ_SLOTS(corners), error))
        return false;
    for (guint i = 0; i < corners->len; i++)
        fix(level, g_array_index(corners, int, i));
    return true;
}

/* The slot of a part on this particle that is no plate and, as asked, does or does not hold an
 * angle there; or -1. */
static int find_user(const DjLevel *level, int particle, bool holding_angle)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        if (dj_part_is_plate(user) || !dj_part_is_on(user, id_at(level, particle)))
            continue;
        if (holding_angle ? dj_type_holds_an_angle(dj_part_type(user)) &&
                                dj_end_slot(level, user, 0) == particle
                          : !dj_type_holds_an_angle(dj_part_type(user)))
            return g_array_index(users, int, i);
    }
    return -1;
}

bool dj_edit_can_drive(const DjMaker *maker, DjSpot spot)
{
    const DjLevel *level = maker->before;

    if (!dj_type_holds_an_angle(maker->with.type))
        return false;
    if (spot.particle < 0)
        return spot.plate >= 0 && !is_scenery(level, spot.plate);
    /* With a rod on the hub, it may be the rod that the body is to turn against. */
    return dj_is_pivot(level, spot.particle) ||
           (body_of(level, spot.particle) && !is_scenery(level, spot.particle) &&
            find_user(level, spot.particle, false) < 0);
}

/* The plate's only pivot, or else a disc's centre; or -1. */
static int find_axle(const DjLevel *level, int plate)
{
    const DjPart *part = dj_level_get(level, plate);
    int axle = dj_part_is_disc(part) ? dj_end_slot(level, part, 0) : -1, count = 0;

    for (int i = 0; i < dj_part_n_points(part); i++) {
        int point = dj_point_slot(level, part, i);
        if (dj_level_body_member(level, point).is_joint && dj_is_pivot(level, point)) {
            axle = point;
            count++;
        }
    }
    return count > 1 ? -1 : axle;
}

/* A sprung wheel is hinged to no body, so it turns against the first part that its hub hangs from.
 * That part's end furthest from the hub gives the soundest angle. Returns its slot, or -1. */
static int find_suspension(const DjLevel *level, int hub)
{
    int holder = find_user(level, hub, false), end = -1;
    double longest = 0;

    if (holder < 0)
        return -1;

    const DjPart *part = dj_level_get(level, holder);
    for (int i = 0; i < dj_part_n_on(part); i++) {
        double length = dj_vec_distance(dj_end_at(level, part, i), dj_particle_at(level, hub));
        if (length > longest &&
            body_of(level, dj_end_slot(level, part, i)) != body_of(level, hub)) {
            longest = length;
            end = dj_end_slot(level, part, i);
        }
    }
    return end;
}

static bool check_no_rival(const DjMaker *maker, int hub, GError **error)
{
    int rival = find_user(maker->level, hub, true);

    return rival < 0 || dj_part_type(dj_level_get(maker->level, rival)) != maker->with.type ||
           dj_refuse(error, _("“%s” is on this hinge already."), id_at(maker->level, rival));
}

bool dj_edit_drive(const DjMaker *maker, DjSpot spot, GError **error)
{
    DjLevel *level = maker->level;
    g_autoptr(DjLevel) hinged = dj_level_copy(level);
    int plate = spot.plate >= 0 ? spot.plate : dj_level_body_member(level, spot.particle).plate;
    int hub = dj_is_pivot(level, spot.particle) ? spot.particle : find_axle(level, plate);
    int stator = hub >= 0 && !dj_is_pivot(level, hub) ? find_suspension(level, hub) : -1;

    if (stator >= 0) {
        int rim = dj_end_slot(level, dj_level_get(level, plate), 1);

        if (!check_no_rival(maker, hub, error))
            return false;
        dj_maker_add(maker, (const int[]){hub, stator, rim}, 3);
        return true;
    }
    if (hub >= 0)
        spot = dj_particle_spot(level, hub);
    if (!dj_is_pivot(level, hub) && (hub = dj_edit_hinge(hinged, spot, error)) < 0)
        return false;
    if (!dj_is_pivot(hinged, hub))
        return dj_refuse(error, _("“%s” could not turn about this point."), id_at(level, plate));
    if (!check_no_rival(maker, hub, error))
        return false;
    dj_level_adopt(level, hinged);
    dj_maker_drive(maker, hub);
    return true;
}
