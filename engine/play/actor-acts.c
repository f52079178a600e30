/* What an actor can do to a running world. */
#include "play/world-private.h"

static bool can_act(DjActor actor)
{
    return dj_actor_exists(actor) && actor.stage->world && actor.stage->world->solver;
}

static const DjRole *role_of(DjActor actor)
{
    return &actor.stage->cast->roles[actor.slot];
}

static bool has_constraint(DjActor actor, int constraint)
{
    return can_act(actor) && constraint >= 0 && constraint < role_of(actor)->constraints.count;
}

void *dj_actor_scratch(DjActor self, const char *key, size_t size)
{
    g_return_val_if_fail(self.stage->world, NULL);

    GHashTable *scratch = self.stage->world->scratch;
    GArray *bytes = g_hash_table_lookup(scratch, key);

    if (!bytes) {
        bytes = g_array_new(FALSE, TRUE, 1);
        g_hash_table_insert(scratch, g_strdup(key), bytes);
    }
    if (bytes->len < size)
        g_array_set_size(bytes, size);
    return bytes->data;
}

double dj_random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

double dj_actor_random(DjActor self)
{
    g_return_val_if_fail(self.stage->world, 0);
    return dj_random_next(&dj_world_memory(self.stage->world)->random);
}

static int first_touch(const GArray *touches, int slot)
{
    int low = 0;

    for (int high = (int)touches->len; low < high;) {
        int middle = (low + high) / 2;
        if (g_array_index(touches, DjWorldTouch, middle).slot < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool dj_actor_next_touch(DjActor self, int *cursor, DjTouch *touch)
{
    g_return_val_if_fail(can_act(self), false);

    const GArray *touches = self.stage->world->touches;
    int index = *cursor > 0 ? *cursor : first_touch(touches, self.slot);

    if (index >= (int)touches->len || g_array_index(touches, DjWorldTouch, index).slot != self.slot)
        return false;

    const DjWorldTouch *next = &g_array_index(touches, DjWorldTouch, index);
    *touch =
        (DjTouch){dj_actor_in_slot(self, next->other), next->point, next->normal, next->impulse};
    *cursor = index + 1;
    return true;
}

void dj_actor_set_enabled(DjActor self, int constraint, bool enabled)
{
    g_return_if_fail(has_constraint(self, constraint));
    dj_solver_set_enabled(self.stage->world->solver, role_of(self)->constraints.first + constraint,
                          enabled && !dj_actor_is_broken(self));
}

void dj_actor_set_parameter(DjActor self, int constraint, int parameter, double value, double rate)
{
    g_return_if_fail(has_constraint(self, constraint));
    g_return_if_fail(parameter >= 0 && parameter < DJ_MAX_PARAMETERS);
    dj_solver_set_parameter(self.stage->world->solver,
                            role_of(self)->constraints.first + constraint, parameter, value, rate);
}

void dj_actor_set_solid(DjActor self, bool solid)
{
    g_return_if_fail(can_act(self));

    DjSolver *solver = self.stage->world->solver;
    const DjRole *role = role_of(self);
    uint8_t *status = &dj_world_memory(self.stage->world)->status[self.slot];

    solid = solid && !dj_actor_is_broken(self);
    *status = solid ? *status & ~DJ_STATUS_NOT_SOLID : *status | DJ_STATUS_NOT_SOLID;
    if (role->particle >= 0)
        dj_solver_set_solid(solver, (DjSolverShape){role->particle, true}, solid);
    for (int i = 0; i < role->colliders.count; i++)
        dj_solver_set_solid(solver, (DjSolverShape){role->colliders.first + i, false}, solid);
}

void dj_actor_set_velocity(DjActor self, int index, DjVec velocity)
{
    DjActor particle = dj_actor_particle(self, index);

    g_return_if_fail(can_act(particle));
    dj_solver_set_velocity(self.stage->world->solver, role_of(particle)->particle, velocity);
}

/* Starts that lead to more starts are queued, and each part is set off once, so that a ring of
 * parts that start each other comes to an end. */
void dj_actor_start(DjActor target)
{
    g_return_if_fail(can_act(target));

    GArray *queue = target.stage->world->starting;

    for (int i = 0; i < (int)queue->len; i++)
        if (dj_slot_at(queue, i) == target.slot)
            return;
    g_array_append_val(queue, target.slot);
    if (queue->len > 1)
        return;
    for (int i = 0; i < (int)queue->len; i++) {
        DjActor next = dj_actor_in_slot(target, dj_slot_at(queue, i));
        const DjPartType *type = dj_actor_type(next);
        if (type->start)
            type->start(next);
    }
    g_array_set_size(queue, 0);
}

void dj_actor_release(DjActor target)
{
    g_return_if_fail(can_act(target));
    dj_world_break(target.stage->world, target.slot);
}

void dj_actor_emit(DjActor self, const char *name, const char *label, DjColor color, double value)
{
    g_return_if_fail(can_act(self));
    dj_world_emit(self.stage->world, self.slot, name, label, color, value);
}

void dj_actor_decide(DjActor self, DjOutcome outcome)
{
    g_return_if_fail(can_act(self));

    DjMemory *memory = dj_world_memory(self.stage->world);
    uint8_t *status = &memory->status[self.slot];

    if (outcome == DJ_UNDECIDED || (*status & (DJ_STATUS_WON | DJ_STATUS_LOST)))
        return;
    *status |= outcome == DJ_WON ? DJ_STATUS_WON : DJ_STATUS_LOST;
    if (outcome == DJ_LOST)
        dj_world_conclude(self.stage->world, DJ_LOST, self.slot);
}
