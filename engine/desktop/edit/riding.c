#include "edit/riding.h"

#include "edit/edit.h"
#include "parts/bodies.h"
#include "world/stage.h"

#define SAME_SHAPE 1e-3 /* m. Posing keeps a body's shape only so well. */
#define LEAST_SEAT 0.4  /* m. A narrower one has no room for two handles. */

bool dj_type_rides(const DjPartType *type)
{
    for (int i = 0; i < type->n_properties; i++)
        if (type->properties[i].flags & DJ_RIDES)
            return true;
    return false;
}

static void append_riders(const DjLevel *level, int host, GArray *riders)
{
    const DjPart *part = dj_level_get(level, host);

    if (!part || host < DJ_FIRST_SLOT)
        return;
    g_autoptr(GArray) users = dj_level_users(level, dj_part_id(part));
    for (guint i = 0; i < users->len; i++) {
        int user = g_array_index(users, int, i);
        if (dj_ridden_slot(level, dj_level_get(level, user)) == host)
            g_array_append_val(riders, user);
    }
}

void dj_slots_add_riders(const DjLevel *level, GArray *slots)
{
    for (guint i = 0, count = slots->len; i < count; i++)
        append_riders(level, g_array_index(slots, int, i), slots);
    dj_slots_sort(slots);
}

/* As dj_actor_motion(), from one drawing of the part to another. A disc turns about its centre.
 * False if a plate has changed shape. */
static bool find_motion(DjActor was, DjActor is, DjTransform *motion)
{
    int count = dj_actor_n_particles(is), second = count > 1;
    double pivot = dj_actor_is_plate(is) ? 0 : 0.5;
    DjVec from = dj_vec_sub(dj_actor_drawn(was, second), dj_actor_drawn(was, 0));
    DjVec to = dj_vec_sub(dj_actor_drawn(is, second), dj_actor_drawn(is, 0));
    DjVec turn = dj_vec_unit(dj_vec(dj_vec_dot(from, to), dj_vec_cross(from, to)));

    *motion = (DjTransform){turn, dj_vec_left(turn)};
    motion->origin = dj_vec_sub(
        dj_vec_add_scaled(dj_actor_drawn(is, 0), to, pivot),
        dj_transform_vector(motion, dj_vec_add_scaled(dj_actor_drawn(was, 0), from, pivot)));
    for (int i = 1; dj_actor_is_plate(is) && i < count; i++)
        if (dj_vec_distance(dj_transform_point(motion, dj_actor_drawn(was, i)),
                            dj_actor_drawn(is, i)) > SAME_SHAPE)
            return false;
    return true;
}

void dj_edit_bring_riders(DjLevel *level, const DjLevel *before, const GArray *moved)
{
    DjStage old_stage = dj_stage_for_level(before), stage = dj_stage_for_level(level);
    g_autoptr(GArray) hosts = dj_select_particles(level, DJ_SLOTS(moved));
    g_autoptr(GArray) riders = dj_slots_new(NULL, 0);

    for (guint i = 0, count = hosts->len; i < count; i++) {
        g_autoptr(GArray) users = dj_select_users(level, g_array_index(hosts, int, i));
        g_array_append_vals(hosts, users->data, users->len);
    }
    dj_slots_sort(hosts);
    for (guint i = 0; i < hosts->len; i++) {
        int host = g_array_index(hosts, int, i);
        DjTransform motion;

        append_riders(level, host, g_array_set_size(riders, 0));
        if (riders->len == 0 ||
            !find_motion((DjActor){&old_stage, host}, (DjActor){&stage, host}, &motion))
            continue;
        for (guint k = 0; k < riders->len; k++)
            if (!dj_slots_contain(moved, g_array_index(riders, int, k)))
                dj_edit_transform_only(level, &g_array_index(riders, int, k), 1, &motion);
    }
}

/* A line from end to end, or else the level line through the middle of the part. */
static void span_host(const DjLevel *level, int host, DjVec ends[2])
{
    const DjPart *part = dj_level_get(level, host);

    if (dj_part_n_on(part) == 2 && !dj_part_is_plate(part)) {
        bool runs_left = dj_end_at(level, part, 0).x > dj_end_at(level, part, 1).x;

        ends[0] = dj_end_at(level, part, runs_left);
        ends[1] = dj_end_at(level, part, !runs_left);
        return;
    }
    DjBox box = dj_edit_extent(level, &host, 1);
    double width = dj_part_is_particle(part) ? MAX(2 * dj_part_number(part, "radius"), LEAST_SEAT)
                                             : dj_box_size(box).x;

    ends[0] = dj_vec_sub(dj_box_centre(box), dj_vec(width / 2, 0));
    ends[1] = dj_vec_add(dj_box_centre(box), dj_vec(width / 2, 0));
}

void dj_edit_seat(DjLevel *level, int slot, DjVec at)
{
    g_autoptr(DjPart) part = dj_part_copy(dj_level_get(level, slot));
    DJ_AUTOFREE DjPositions positions = dj_part_positions(part);
    int host = dj_ridden_slot(level, part);

    if (positions.count != 2)
        return;

    DjVec half = dj_vec_scale(dj_vec_sub(positions.items[1].at, positions.items[0].at), 0.5);
    DjVec ends[] = {dj_vec_sub(at, half), dj_vec_add(at, half)};
    const DjPart *ridden = dj_level_get(level, host);

    /* Scenery is often far larger than what is put on it. */
    if (ridden && (dj_part_is_particle(ridden) || !dj_is_immobile(level, ridden)))
        span_host(level, host, ends);
    for (int i = 0; i < DJ_COUNT(ends); i++) {
        positions.items[i].at = dj_vec_tidy(ends[i]);
        dj_part_set_position(part, &positions.items[i]);
    }
    dj_level_put(level, slot, g_steal_pointer(&part));
}
