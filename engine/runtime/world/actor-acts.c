/* What an actor can do to a running world. */
#include "world/calls.h"
#include "world/world-struct.h"

bool dj_actor_can_act(DjActor actor)
{
    return dj_actor_exists(actor) && actor.stage->world && actor.stage->world->solver;
}

static bool has_constraint(DjActor actor, int constraint)
{
    return dj_actor_can_act(actor) && constraint >= 0 &&
           constraint < dj_actor_live_part(actor)->constraints.count;
}

void *dj_actor_scratch(DjActor self, const char *key, size_t size)
{
    DjWorld *world = self.stage->world;
    DJ_REQUIRE(world && size <= INT32_MAX, NULL);

    const DjTableCell *known = dj_table_find(&world->scratch_numbers, key);
    int number = known ? known->number : world->scratches.count + 1;

    if (!known) {
        char *own_key = dj_text_copy(key);
        DJ_ARRAY_PUSH(world->scratches) = (DjScratch){own_key};
        dj_table_claim(&world->scratch_numbers, own_key)->number = number;
    }
    return DJ_ARRAY_RESERVE(world->scratches.items[number - 1].bytes, (int)size);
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
    DJ_REQUIRE(self.stage->world, 0);
    return dj_random_next(&dj_world_memory(self.stage->world)->random);
}

static int first_touch(const DjWorld *world, int slot)
{
    int low = 0;

    for (int high = world->touches.count; low < high;) {
        int middle = (low + high) / 2;
        if (world->touches.items[middle].slot < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool dj_actor_next_touch(DjActor self, int *cursor, DjTouch *touch)
{
    DJ_REQUIRE(dj_actor_can_act(self), false);

    const DjWorld *world = self.stage->world;
    int index = *cursor > 0 ? *cursor : first_touch(world, self.slot);

    if (index >= world->touches.count || world->touches.items[index].slot != self.slot)
        return false;

    const DjWorldTouch *next = &world->touches.items[index];
    *touch =
        (DjTouch){dj_actor_in_slot(self, next->other), next->point, next->normal, next->impulse};
    *cursor = index + 1;
    return true;
}

double dj_actor_slip(DjActor self, int constraint)
{
    DJ_REQUIRE(has_constraint(self, constraint), 0);
    return dj_solver_slip(self.stage->world->solver,
                          dj_actor_live_part(self)->constraints.first + constraint);
}

void dj_actor_set_enabled(DjActor self, int constraint, bool enabled)
{
    DJ_REQUIRE(has_constraint(self, constraint));
    dj_solver_set_enabled(self.stage->world->solver,
                          dj_actor_live_part(self)->constraints.first + constraint,
                          enabled && !dj_actor_is_broken(self));
}

void dj_actor_set_parameter(DjActor self, int constraint, int parameter, double value, double rate)
{
    DJ_REQUIRE(has_constraint(self, constraint));
    DJ_REQUIRE(parameter >= 0 && parameter < DJ_MAX_PARAMETERS);
    DJ_EXPECT(!isnan(value) && isfinite(rate), DJ_MISTAKE_NUMBER, __func__);
    dj_solver_set_parameter(self.stage->world->solver,
                            dj_actor_live_part(self)->constraints.first + constraint, parameter,
                            value, rate);
}

void dj_actor_set_solid(DjActor self, bool solid)
{
    DJ_REQUIRE(dj_actor_can_act(self));

    DjSolver *solver = self.stage->world->solver;
    const DjLivePart *live = dj_actor_live_part(self);
    DjStatus *status = &self.stage->memory->status[self.slot];

    solid = solid && !dj_actor_is_broken(self);
    status->flags = (status->flags & ~DJ_STATUS_NOT_SOLID) | (solid ? 0 : DJ_STATUS_NOT_SOLID);
    if (live->particle >= 0 && live->plate < 0)
        dj_solver_set_solid(solver, (DjSolverShape){live->particle, true}, solid);
    for (int i = 0; i < live->colliders.count; i++)
        dj_solver_set_solid(solver, (DjSolverShape){live->colliders.first + i, false}, solid);
}

void dj_actor_set_surface_speed(DjActor self, double speed)
{
    DJ_REQUIRE(dj_actor_can_act(self) && isfinite(speed));

    DjSpan colliders = dj_actor_live_part(self)->colliders;
    for (int i = 0; i < colliders.count; i++)
        dj_solver_set_surface_speed(self.stage->world->solver, colliders.first + i, speed);
}

void dj_actor_set_velocity(DjActor self, int index, DjVec velocity)
{
    DjActor particle = dj_actor_particle(self, index);

    DJ_REQUIRE(dj_actor_can_act(particle));
    DJ_EXPECT_FINITE(velocity.x + velocity.y);
    dj_solver_set_velocity(self.stage->world->solver, dj_actor_live_part(particle)->particle,
                           velocity);
}

/* Starts that lead to more starts are queued, and each part is set off once, so that a ring of
 * parts that start each other comes to an end. */
void dj_actor_start(DjActor target)
{
    DJ_REQUIRE(dj_actor_can_act(target));

    DjInts *queue = &target.stage->world->starting;
    bool *is_queued = target.stage->world->is_starting;

    if (is_queued[target.slot])
        return;
    is_queued[target.slot] = true;
    DJ_ARRAY_PUSH(*queue) = target.slot;
    if (queue->count > 1)
        return;
    for (int i = 0; i < queue->count; i++) {
        DjActor next = dj_actor_in_slot(target, queue->items[i]);
        const DjPartType *type = dj_actor_type(next);
        if (type && type->start)
            DJ_CALL(next, "start", type->start(next));
    }
    DJ_ARRAY_EACH(slot, *queue)
        is_queued[*slot] = false;
    queue->count = 0;
}

void dj_actor_release(DjActor target)
{
    DJ_REQUIRE(dj_actor_can_act(target));
    dj_world_break(target.stage->world, target.slot, DJ_EVENT_RELEASE, N_("Released"), DJ_BLUE);
}

void dj_actor_emit(DjActor self, const char *name, const char *label, DjColor color, double value)
{
    DJ_REQUIRE(dj_actor_can_act(self));
    dj_world_emit(self.stage->world, self.slot, name, label, color, value);
}

void dj_actor_decide(DjActor self, DjOutcome outcome)
{
    DJ_REQUIRE(dj_actor_can_act(self));

    DjStatus *status = &self.stage->memory->status[self.slot];

    if (outcome == DJ_UNDECIDED || (status->flags & (DJ_STATUS_WON | DJ_STATUS_LOST)))
        return;
    status->flags |= outcome == DJ_WON ? DJ_STATUS_WON : DJ_STATUS_LOST;
    if (outcome == DJ_LOST)
        dj_world_conclude(self.stage->world, DJ_LOST, self.slot);
}
