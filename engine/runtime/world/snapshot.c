/* A snapshot is the solver's bytes, the world's memory, the last frame's touches, which the next
 * step will read, and the number of those. */
#include "world/world-struct.h"

static size_t touches_size(int n_touches)
{
    return n_touches * sizeof(DjWorldTouch);
}

size_t dj_world_state_size(const DjWorld *world)
{
    return dj_solver_snapshot_size(world->solver) + world->memory.count +
           touches_size(world->touches.count) + sizeof world->touches.count;
}

static char *put(char *next, const void *bytes, size_t size)
{
    return size ? (char *)memcpy(next, bytes, size) + size : next;
}

void dj_world_save_state(const DjWorld *world, void *state)
{
    char *next = (char *)state + dj_solver_snapshot_size(world->solver);

    dj_solver_save(world->solver, state);
    next = put(next, world->memory.items, world->memory.count);
    next = put(next, world->touches.items, touches_size(world->touches.count));
    put(next, &world->touches.count, sizeof world->touches.count);
}

void dj_world_load_state(DjWorld *world, const void *state, size_t size)
{
    int n_touches;
    DJ_REQUIRE(size >= world->memory.count + sizeof n_touches);

    const char *touches_end = (const char *)state + size - sizeof n_touches;
    memcpy(&n_touches, touches_end, sizeof n_touches);

    const char *touches = touches_end - touches_size(n_touches);
    dj_solver_restore(world->solver, state);
    memcpy(world->memory.items, touches - world->memory.count, world->memory.count);
    DJ_ARRAY_RESIZE(world->touches, n_touches);
    memcpy(world->touches.items, touches, touches_size(n_touches));
    world->events.count = 0;
    world->has_stepped = world->are_boxes_current = false;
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
    int states = world->memory.count;

    dj_level_foreach(world->table->level, slot) {
        /* The solver's hash covers what is solid. */
        uint8_t status = memory->status[slot].flags & ~DJ_STATUS_NOT_SOLID;
        hash = hash_bytes(hash, &status, 1);
        if (world->table->parts[slot].state)
            states = DJ_MIN(states, world->table->parts[slot].state);
    }
    return hash_bytes(hash, world->memory.items + states, world->memory.count - states);
}
