/* Making a frame of a run the level's new start. The frame's level may hold more parts than this
 * one, such as the solution's, so parts are matched by id. */
#include "edit/edit.h"
#include "edit/locks.h"
#include "parts/bodies.h"
#include "proof/pose.h"
#include "world/calls.h"

#define SETTLING 1e-3 /* m. A locked particle may move this far, as things at rest do. */

typedef struct {
    DjLevel *level;
    const DjFrame *frame;
    GArray *gone;    /* Slots of the parts that leave the level. */
    GArray *changed; /* Those, and the parts that have let go of one that they referred to. */
} Pose;

/* The same part in the frame. It does not exist if the level has changed since. */
static DjActor shown(const Pose *pose, int slot)
{
    const DjPart *part = dj_level_get(pose->level, slot);
    DjActor actor =
        dj_frame_actor(pose->frame, dj_level_find(dj_frame_level(pose->frame), dj_part_id(part)));

    return dj_actor_type(actor) == dj_part_type(part) ? actor : dj_frame_actor(pose->frame, -1);
}

static void pose_rider(const Pose *pose, int slot)
{
    int host = dj_ridden_slot(pose->level, dj_level_get(pose->level, slot));

    if (host >= 0 && dj_actor_exists(shown(pose, host))) {
        DjTransform motion = dj_actor_motion(shown(pose, host));
        dj_edit_transform_only(pose->level, &slot, 1, &motion);
    }
}

static void count_link(const char *id, void *count)
{
    ++*(int *)count;
}

static int count_links(const DjPart *part)
{
    int count = 0;

    dj_part_foreach_link(part, count_link, &count);
    return count;
}

/* A pattern does not exist in a run either, but is not broken. */
static bool was_removed(const Pose *pose, int slot)
{
    const char *id = dj_part_id(dj_level_get(pose->level, slot));
    DjActor actor = dj_frame_actor(pose->frame, dj_level_find(dj_frame_level(pose->frame), id));

    return !dj_actor_exists(actor) && dj_actor_is_broken(actor);
}

static void pose_part(Pose *pose, int slot)
{
    DjActor actor = shown(pose, slot);
    const DjPartType *type = dj_actor_type(actor);
    if (was_removed(pose, slot))
        g_array_append_val(pose->gone, slot);
    if (!type || !(type->take_pose || dj_actor_is_broken(actor)))
        return;

    const DjPart *part = dj_level_get(pose->level, slot);
    g_autoptr(DjPart) posed = dj_part_copy(part);
    g_autoptr(GArray) users = dj_select_users(pose->level, slot);
    bool stays = type->take_pose != NULL;

    if (type->take_pose)
        DJ_CALL(actor, "take_pose", stays = type->take_pose(actor, posed));
    /* A released particle loses its disc, but still joins the parts that are on it. */
    if (dj_part_is_particle(part)) {
        dj_part_set_flag(posed, "solid", false);
        stays = users->len > 0;
    }
    if (!stays)
        g_array_append_val(pose->gone, slot);
    if (!stays || count_links(posed) < count_links(part))
        g_array_append_val(pose->changed, slot);
    if (!dj_part_equal(posed, part))
        dj_level_put(pose->level, slot, g_steal_pointer(&posed));
}

/* Parts join families while they build: a jewel joins its body's, and so can fall out through it.
 * A family that a changed part was in is written down, since that part may no longer form it. */
static void write_down_families(const Pose *pose)
{
    const DjLevel *source = dj_frame_level(pose->frame);
    g_autofree int *families = dj_frame_families(pose->frame);
    g_autofree bool *is_at_risk = g_new0(bool, dj_level_n_slots(source));
    g_autoptr(GArray) members = dj_select_with_particles(pose->level, DJ_SLOTS(pose->changed));

    for (guint i = 0; i < members->len; i++) {
        DjActor member = shown(pose, g_array_index(members, int, i));
        if (dj_actor_exists(member) && !*dj_actor_text(member, "family"))
            is_at_risk[families[member.slot]] = true;
    }
    dj_level_foreach(pose->level, slot) {
        DjActor actor = shown(pose, slot);
        int family = dj_actor_exists(actor) ? families[actor.slot] : 0;
        if (!family || !is_at_risk[family] || *dj_actor_text(actor, "family"))
            continue;
        const DjPart *founder = dj_level_get(source, family);
        DjPart *named = dj_part_copy(dj_level_get(pose->level, slot));
        dj_part_set_text(named, "family",
                         dj_part_is_set(founder, "family") ? dj_part_text(founder, "family")
                                                           : dj_part_id(founder));
        dj_level_put(pose->level, slot, named);
    }
}

/* The ends of a wall and the points of a plate have no discs, and must not gain them when it goes.
 */
static void delete_what_is_gone(const Pose *pose)
{
    g_autoptr(GArray) ends = dj_select_with_particles(pose->level, DJ_SLOTS(pose->gone));

    for (guint i = 0; i < pose->gone->len; i++) {
        const DjPart *part = dj_level_get(pose->level, g_array_index(pose->gone, int, i));
        for (int k = dj_part_n_on(part); k < dj_part_n_points(part); k++)
            g_array_append_vals(ends, &(int){dj_level_find(pose->level, dj_part_point(part, k))},
                                1);
    }
    dj_edit_delete(pose->level, DJ_SLOTS(pose->gone));
    for (guint i = 0; i < ends->len; i++) {
        int slot = g_array_index(ends, int, i);
        if (!dj_level_get(pose->level, slot) || !dj_actor_exists(shown(pose, slot)) ||
            !dj_frame_replaces_disc(pose->frame, shown(pose, slot).slot))
            continue;
        DjPart *end = dj_part_copy(dj_level_get(pose->level, slot));
        dj_part_set_flag(end, "solid", false);
        dj_level_put(pose->level, slot, end);
    }
}

static bool check_locks(const DjLevel *level, const DjLevel *posed, GError **error)
{
    dj_level_foreach(level, slot) {
        bool stays =
            dj_level_get(posed, slot) &&
            (!dj_part_is_particle(dj_level_get(level, slot)) ||
             dj_vec_distance(dj_particle_at(level, slot), dj_particle_at(posed, slot)) <= SETTLING);
        if (!stays && !dj_check_unlocked(level, &slot, 1, error))
            return false;
    }
    return true;
}

bool dj_edit_take_pose(DjLevel *level, const DjFrame *frame, GError **error)
{
    g_autoptr(DjLevel) posed = dj_level_copy(level);
    g_autoptr(GArray) gone = dj_slots_new(NULL, 0);
    g_autoptr(GArray) changed = dj_slots_new(NULL, 0);
    Pose pose = {posed, frame, gone, changed};

    dj_level_index_users(posed);
    dj_level_take_pose(posed, frame);
    dj_level_foreach(posed, slot) {
        pose_rider(&pose, slot);
        pose_part(&pose, slot);
    }
    if (changed->len > 0)
        write_down_families(&pose);
    delete_what_is_gone(&pose);
    if (!check_locks(level, posed, error) || !dj_check_filters_kept(level, posed, error))
        return false;
    dj_level_adopt(level, posed);
    return true;
}
