/* The runtime's worlds, with errors as GError and snapshots as GBytes. */
#include <dejeweled/world.h>

static DjWorld *created(DjWorld *world, const DjLevel *level, const DjFault *fault, GError **error)
{
    if (!world)
        dj_fail_with(error, dj_level_name(level), fault);
    return world;
}

DjWorld *dj_world_new(const DjLevel *level, GError **error)
{
    DjFault fault;

    return created(dj_world_create(level, &fault), level, &fault, error);
}

DjWorld *dj_world_new_solved(const DjLevel *level, GError **error)
{
    DjFault fault;

    return created(dj_world_create_solved(level, &fault), level, &fault, error);
}

bool dj_world_step(DjWorld *world, GError **error)
{
    DjFault fault;

    return dj_world_advance(world, &fault) ||
           dj_fail_with(error, dj_level_name(dj_world_level(world)), &fault);
}

GBytes *dj_world_snapshot(const DjWorld *world)
{
    size_t size = dj_world_state_size(world);
    void *state = g_malloc(size);

    dj_world_save_state(world, state);
    return g_bytes_new_take(state, size);
}

void dj_world_restore(DjWorld *world, GBytes *snapshot)
{
    dj_world_load_state(world, g_bytes_get_data(snapshot, NULL), g_bytes_get_size(snapshot));
}
