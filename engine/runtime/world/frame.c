#include "world/world-struct.h"

static DjFrame *frame_alloc(const DjPartTable *table, const DjMemory *memory, size_t memory_size)
{
    DjFrame *frame = DJ_NEW(DjFrame, 1);

    *frame = (DjFrame){
        .references = 1,
        .stage = {table->level, dj_part_table_ref(table), dj_duplicate(memory, memory_size),
                  .frame = frame},
        .memory_size = memory_size,
        .time = (double)memory->frame / DJ_FRAME_RATE,
        .motions = dj_realloc(NULL, table->particles.count, sizeof(DjMotion)),
        .forces = dj_realloc(NULL, table->constraints.count, sizeof(double)),
    };
    return frame;
}

DjFrame *dj_frame_capture(const DjWorld *world)
{
    const DjPartTable *table = world->table;
    DjFrame *frame = frame_alloc(table, dj_world_memory(world), world->memory.count);

    for (int i = 0; i < table->particles.count; i++)
        frame->motions[i] =
            (DjMotion){dj_solver_position(world->solver, i), dj_solver_velocity(world->solver, i)};
    for (int i = 0; i < table->constraints.count; i++)
        frame->forces[i] = dj_solver_force(world->solver, i);
    return frame;
}

static bool has_jumped(const DjFrame *from, const DjFrame *to, int slot)
{
    return from->stage.memory->status[slot].n_jumps != to->stage.memory->status[slot].n_jumps;
}

DjFrame *dj_frame_blend(const DjFrame *from, const DjFrame *to, double fraction)
{
    const DjPartTable *table = from->stage.table;
    DJ_REQUIRE(table->particles.count == to->stage.table->particles.count, dj_frame_ref(from));

    DjFrame *frame = frame_alloc(table, from->stage.memory, from->memory_size);

    frame->stage.memory->camera =
        dj_vec_lerp(from->stage.memory->camera, to->stage.memory->camera, fraction);
    frame->time = from->time + fraction * (to->time - from->time);
    for (int i = 0; i < table->particles.count; i++)
        frame->motions[i] = (DjMotion){
            dj_vec_lerp(from->motions[i].position, to->motions[i].position,
                        has_jumped(from, to, table->particles.items[i]) ? 0 : fraction),
            from->motions[i].velocity,
        };
    for (int i = 0; i < table->constraints.count; i++)
        frame->forces[i] = from->forces[i];
    return frame;
}

DjFrame *dj_frame_ref(const DjFrame *frame)
{
    dj_ref_count_add(&frame->references, 1);
    return (DjFrame *)frame;
}

void dj_frame_unref(DjFrame *frame)
{
    if (!frame || !dj_ref_count_drop(&frame->references))
        return;
    dj_part_table_unref(frame->stage.table);
    free(frame->stage.memory);
    free(frame->motions);
    free(frame->forces);
    free(frame);
}

const DjLevel *dj_frame_level(const DjFrame *frame)
{
    return frame->stage.level;
}

int dj_frame_number(const DjFrame *frame)
{
    return frame->stage.memory->frame;
}

DjOutcome dj_frame_outcome(const DjFrame *frame)
{
    return (DjOutcome)frame->stage.memory->outcome;
}

DjActor dj_frame_actor(const DjFrame *frame, int slot)
{
    return (DjActor){(DjStage *)&frame->stage, slot};
}
