#include "proof/pose.h"

#include "world/world-def.h"
#include "world/world-struct.h"

/* Writes down the values that the moves changed. They are found by comparing before and
 * after, so this needs to know nothing of their types. */
static void keep_drawn_values(DjLevel *level, const DjLevel *before, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    DjPart *kept = NULL;
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (int i = 0; i < count; i++) {
        const char *name = properties[i].name;
        if (!properties[i].as_drawn || dj_part_is_set(part, name))
            continue;
        double value = dj_level_number(before, slot, name);
        if (value != dj_level_number(level, slot, name)) {
            kept = kept ?: dj_part_copy(part);
            dj_part_set_number(kept, name, value);
        }
    }
    if (kept)
        dj_level_put(level, slot, kept);
}

void dj_level_repose(DjLevel *level, const DjMove *moves, int count)
{
    g_autoptr(DjLevel) before = dj_level_copy(level);

    for (int i = 0; i < count; i++) {
        DjPart *particle = dj_part_copy(dj_level_get(level, moves[i].slot));
        dj_part_set_vector(particle, "at", moves[i].at);
        dj_level_put(level, moves[i].slot, particle);
    }
    dj_level_foreach(level, slot)
        keep_drawn_values(level, before, slot);
}

void dj_level_take_pose(DjLevel *level, const DjFrame *frame)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(DjMove));

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        DjActor shown =
            dj_frame_actor(frame, dj_level_find(dj_frame_level(frame), dj_part_id(part)));
        if (!dj_part_is_particle(part) || !dj_part_is_particle(dj_actor_part(shown)) ||
            dj_part_flag(part, "fixed") || dj_actor_is_fixed(shown))
            continue;
        DjMove move = {slot, dj_actor_position(shown, 0)};
        DjPart *at_rest = dj_part_copy(part);
        dj_part_unset(at_rest, "velocity");
        dj_level_put(level, slot, at_rest);
        g_array_append_val(moves, move);
    }
    dj_level_repose(level, (const DjMove *)moves->data, (int)moves->len);
}

bool dj_frame_replaces_disc(const DjFrame *frame, int particle)
{
    return frame->stage.table->parts[particle].is_replaced;
}

int *dj_frame_families(const DjFrame *frame)
{
    g_autoptr(DjWorld) world = dj_world_alloc(dj_frame_level(frame));
    DJ_AUTO(DjWorldDef) world_def = dj_world_def_new(world);
    const DjPartTable *table = world->table;
    int *families = g_new0(int, table->n_slots);

    for (int i = 0; i < table->particles.count; i++)
        families[table->particles.items[i]] = world_def->particles.items[i].family;
    for (int i = 0; i < table->colliders.count; i++)
        families[table->colliders.items[i]] = world_def->colliders.items[i].family;
    return families;
}
