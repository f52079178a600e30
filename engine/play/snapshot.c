/* A snapshot is the solver's bytes, the world's memory, the last frame's touches, which the next
 * step will read, and the number of those. */
#include "play/world-private.h"

GBytes *dj_world_snapshot(const DjWorld *world)
{
    size_t solver_size = dj_solver_snapshot_size(world->solver);
    guint n_touches = world->touches->len;
    size_t touches_size = n_touches * sizeof(DjWorldTouch);
    size_t size = solver_size + world->memory->len + touches_size + sizeof n_touches;
    char *bytes = g_malloc(size);

    dj_solver_save(world->solver, bytes);
    char *next = mempcpy(bytes + solver_size, world->memory->data, world->memory->len);
    if (n_touches > 0)
        next = mempcpy(next, world->touches->data, touches_size);
    memcpy(next, &n_touches, sizeof n_touches);
    return g_bytes_new_take(bytes, size);
}

void dj_world_restore(DjWorld *world, GBytes *snapshot)
{
    size_t size;
    const char *bytes = g_bytes_get_data(snapshot, &size);
    guint n_touches;

    g_return_if_fail(size >= world->memory->len + sizeof n_touches);
    memcpy(&n_touches, bytes + size - sizeof n_touches, sizeof n_touches);

    const char *touches = bytes + size - sizeof n_touches - n_touches * sizeof(DjWorldTouch);
    dj_solver_restore(world->solver, bytes);
    memcpy(world->memory->data, touches - world->memory->len, world->memory->len);
    g_array_set_size(world->touches, 0);
    g_array_append_vals(world->touches, touches, n_touches);
    g_array_set_size(world->events, 0);
}

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    for (const uint8_t *byte = data; size-- > 0; byte++)
        hash = (hash ^ *byte) * 0x100000001b3U;
    return hash;
}

/* Empty slots, which edits leave behind, are passed over: a level has the same hash in the editor
 * as when it is read from its file. */
uint64_t dj_world_hash(const DjWorld *world)
{
    const DjMemory *memory = dj_world_memory(world);
    uint64_t hash = hash_bytes(dj_solver_hash(world->solver), memory, offsetof(DjMemory, blown_up));
    size_t states = world->memory->len;

    dj_level_foreach(world->cast->level, slot) {
        uint8_t status =
            memory->status[slot] & ~DJ_STATUS_NOT_SOLID; /* The solver's hash has it. */
        hash = hash_bytes(hash, &status, 1);
        if (world->cast->roles[slot].state)
            states = MIN(states, world->cast->roles[slot].state);
    }
    return hash_bytes(hash, world->memory->data + states, world->memory->len - states);
}
