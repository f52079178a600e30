#include "play/world-private.h"

static DjFrame *frame_alloc(const DjCast *cast, const DjMemory *memory, size_t memory_size)
{
    DjFrame *frame = g_atomic_rc_box_new(DjFrame);

    *frame = (DjFrame){
        .stage = {.level = cast->level, .cast = dj_cast_ref(cast), .frame = frame},
        .memory = g_memdup2(memory, memory_size),
        .memory_size = memory_size,
        .time = (double)memory->frame / DJ_FRAME_RATE,
        .motions = g_new(DjMotion, cast->particles->len),
        .forces = g_new(double, cast->constraints->len),
    };
    return frame;
}

DjFrame *dj_frame_capture(const DjWorld *world)
{
    const DjCast *cast = world->cast;
    DjFrame *frame = frame_alloc(cast, dj_world_memory(world), world->memory->len);

    for (int i = 0; i < (int)cast->particles->len; i++)
        frame->motions[i] =
            (DjMotion){dj_solver_position(world->solver, i), dj_solver_velocity(world->solver, i)};
    for (int i = 0; i < (int)cast->constraints->len; i++)
        frame->forces[i] = dj_solver_force(world->solver, i);
    return frame;
}

DjFrame *dj_frame_blend(const DjFrame *from, const DjFrame *to, double fraction)
{
    const DjCast *cast = from->stage.cast;
    g_return_val_if_fail(cast->particles->len == to->stage.cast->particles->len,
                         dj_frame_ref(from));

    DjFrame *frame = frame_alloc(cast, from->memory, from->memory_size);

    frame->time = from->time + fraction * (to->time - from->time);
    for (guint i = 0; i < cast->particles->len; i++)
        frame->motions[i] = (DjMotion){
            dj_vec_lerp(from->motions[i].position, to->motions[i].position, fraction),
            from->motions[i].velocity,
        };
    for (guint i = 0; i < cast->constraints->len; i++)
        frame->forces[i] = from->forces[i];
    return frame;
}

DjFrame *dj_frame_ref(const DjFrame *frame)
{
    return g_atomic_rc_box_acquire((DjFrame *)frame);
}

static void frame_clear(void *data)
{
    DjFrame *frame = data;

    dj_cast_unref((DjCast *)frame->stage.cast);
    g_free(frame->memory);
    g_free(frame->motions);
    g_free(frame->forces);
}

void dj_frame_unref(DjFrame *frame)
{
    if (frame)
        g_atomic_rc_box_release_full(frame, frame_clear);
}

const DjLevel *dj_frame_level(const DjFrame *frame)
{
    return frame->stage.level;
}

int dj_frame_number(const DjFrame *frame)
{
    return frame->memory->frame;
}

DjOutcome dj_frame_outcome(const DjFrame *frame)
{
    return (DjOutcome)frame->memory->outcome;
}

DjActor dj_frame_actor(const DjFrame *frame, int slot)
{
    return (DjActor){(DjStage *)&frame->stage, slot};
}
