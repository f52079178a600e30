#include "world/rest.h"

#include "world/calls.h"
#include "world/world-struct.h"

bool dj_actor_takes_action(DjActor actor, const char *action)
{
    const DjPartType *type = dj_actor_type(actor);
    bool takes = type && type->input;

    if (takes && type->takes_action)
        DJ_CALL(actor, "takes_action", takes = type->takes_action(actor, action));
    return takes;
}

static bool is_anything_moving(DjWorld *world)
{
    for (int i = 0; i < world->table->particles.count; i++)
        if (!dj_solver_is_asleep(world->solver, i) && !dj_solver_is_lost(world->solver, i) &&
            !dj_solver_is_fixed(world->solver, i))
            return true;
    return false;
}

static bool is_any_pending(DjWorld *world, const DjInts *slots)
{
    DJ_ARRAY_EACH(slot, *slots) {
        DjActor actor = dj_world_actor(world, *slot);
        const DjPartType *type = dj_actor_type(actor);
        bool is_pending = false;

        if (type && type->is_pending)
            DJ_CALL(actor, "is_pending", is_pending = type->is_pending(actor));
        else if (type) /* A part with none of these is only listed because it is wired. */
            is_pending = type->step || type->follow || type->input;
        if (is_pending)
            return true;
    }
    return false;
}

bool dj_world_is_idle(DjWorld *world)
{
    const DjPartTable *table = world->table;

    return world->events.count == 0 && !world->has_signalled && !is_anything_moving(world) &&
           !is_any_pending(world, &table->steppers) && !is_any_pending(world, &table->followers) &&
           !is_any_pending(world, &table->listeners);
}
