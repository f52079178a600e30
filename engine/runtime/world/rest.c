#include "world/rest.h"

#include "world/world-struct.h"

bool dj_actor_takes_action(DjActor actor, const char *action)
{
    const DjPartType *type = dj_actor_type(actor);

    return type && type->input && (!type->takes_action || type->takes_action(actor, action));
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

        /* A part with none of these is only listed because it is wired. */
        if (type && (type->is_pending ? type->is_pending(actor)
                                      : type->step || type->follow || type->input))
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
