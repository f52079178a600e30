/* What an actor can be asked, on any stage. */
#include "play/world-private.h"

bool dj_actor_exists(DjActor actor)
{
    return actor.stage && dj_actor_part(actor);
}

const DjPart *dj_actor_part(DjActor self)
{
    return dj_level_get(self.stage->level, self.slot);
}

const DjPartType *dj_actor_type(DjActor self)
{
    return dj_actor_exists(self) ? dj_part_type(dj_actor_part(self)) : NULL;
}

const DjLevel *dj_actor_level(DjActor self)
{
    return self.stage->level;
}

DjActor dj_actor_in_slot(DjActor self, int slot)
{
    return (DjActor){self.stage, slot};
}

DjActor dj_actor_next(DjActor previous, const char *type_name)
{
    DjActor next = previous;

    do
        next.slot = dj_level_next(next.stage->level, next.slot);
    while (next.slot >= 0 && type_name &&
           !g_str_equal(dj_part_type_name(dj_actor_part(next)), type_name));
    return next;
}

DjActor dj_actor_first(DjActor self, const char *type_name)
{
    return dj_actor_next(dj_actor_in_slot(self, 0), type_name);
}

double dj_actor_number(DjActor self, const char *name)
{
    const DjPart *part = dj_actor_part(self);
    const DjProperty *property = dj_part_find_property(part, name);

    if (property && property->as_drawn && !dj_part_is_set(part, name))
        return property->as_drawn(self);
    return dj_part_number(part, name);
}

double dj_level_number(const DjLevel *level, int slot, const char *name)
{
    DjStage stage = dj_stage_for_level(level);

    return dj_actor_number((DjActor){&stage, slot}, name);
}

bool dj_actor_flag(DjActor self, const char *name)
{
    return dj_part_flag(dj_actor_part(self), name);
}

const char *dj_actor_text(DjActor self, const char *name)
{
    return dj_part_text(dj_actor_part(self), name);
}

DjVec dj_actor_vector(DjActor self, const char *name)
{
    return dj_part_vector(dj_actor_part(self), name);
}

DjColor dj_actor_color(DjActor self, const char *name)
{
    return dj_part_color(dj_actor_part(self), name);
}

int dj_actor_n_refs(DjActor self, const char *name)
{
    return dj_part_get(dj_actor_part(self), name).count;
}

DjActor dj_actor_nth_ref(DjActor self, const char *name, int index)
{
    DjValue refs = dj_part_get(dj_actor_part(self), name);
    const char *id = index >= 0 && index < refs.count ? refs.refs[index] : NULL;

    return dj_actor_in_slot(self, dj_level_find(self.stage->level, id));
}

int dj_actor_n_particles(DjActor self)
{
    const DjPart *part = dj_actor_part(self);

    return !part ? 0 : dj_part_is_particle(part) ? 1 : dj_part_n_on(part);
}

DjActor dj_actor_particle(DjActor self, int index)
{
    const DjCast *cast = self.stage->cast;
    const DjPart *part = dj_actor_part(self);

    if (dj_part_is_particle(part) && index == 0)
        return self;
    if (!part || index < 0 || index >= dj_part_n_on(part))
        return dj_actor_in_slot(self, -1);
    if (cast)
        return dj_actor_in_slot(self,
                                dj_slot_at(cast->ends, cast->roles[self.slot].first_end + index));
    return dj_actor_in_slot(self, dj_level_find(self.stage->level, dj_part_on(part, index)));
}

/* A level that is half edited may name a particle that is not there. */
static DjVec stored_vector(DjActor particle, const char *name)
{
    const DjPart *part = dj_actor_part(particle);

    return dj_part_is_particle(part) ? dj_part_vector(part, name) : dj_vec(0, 0);
}

DjVec dj_actor_drawn(DjActor self, int index)
{
    return stored_vector(dj_actor_particle(self, index), "at");
}

bool dj_actor_is_running(DjActor self)
{
    return self.stage->frame || (self.stage->world && self.stage->world->solver);
}

static const DjRole *role_of(DjActor actor)
{
    static const DjRole none = {.particle = -1, .strength = INFINITY};
    const DjCast *cast = actor.stage->cast;

    return cast && actor.slot >= 0 && actor.slot < cast->n_slots ? &cast->roles[actor.slot] : &none;
}

DjVec dj_actor_position(DjActor self, int index)
{
    DjActor end = dj_actor_particle(self, index);
    int particle = role_of(end)->particle;

    if (particle < 0 || !dj_actor_is_running(self))
        return stored_vector(end, "at");
    return self.stage->frame ? self.stage->frame->motions[particle].position
                             : dj_solver_position(self.stage->world->solver, particle);
}

DjVec dj_actor_velocity(DjActor self, int index)
{
    DjActor end = dj_actor_particle(self, index);
    int particle = role_of(end)->particle;

    if (particle < 0 || !dj_actor_is_running(self))
        return stored_vector(end, "velocity");
    return self.stage->frame ? self.stage->frame->motions[particle].velocity
                             : dj_solver_velocity(self.stage->world->solver, particle);
}

static DjMemory *memory_of(DjActor actor)
{
    if (actor.stage->frame)
        return actor.stage->frame->memory;
    return actor.stage->world ? dj_world_memory(actor.stage->world) : NULL;
}

int dj_actor_frame(DjActor self)
{
    return memory_of(self) ? memory_of(self)->frame : 0;
}

double dj_actor_time(DjActor self)
{
    return self.stage->frame ? self.stage->frame->time
                             : (double)dj_actor_frame(self) / DJ_FRAME_RATE;
}

void *dj_actor_state(DjActor self)
{
    size_t offset = role_of(self)->state;

    return offset ? (char *)memory_of(self) + offset : NULL;
}

double dj_actor_force(DjActor self)
{
    DjSpan constraints = role_of(self)->constraints;
    double largest = 0;

    if (!dj_actor_is_running(self))
        return 0;
    for (int i = constraints.first; i < constraints.first + constraints.count; i++) {
        double force = self.stage->frame ? self.stage->frame->forces[i]
                                         : dj_solver_force(self.stage->world->solver, i);
        if (fabs(force) > fabs(largest))
            largest = force;
    }
    return largest;
}

bool dj_actor_has_status(DjActor actor, int status)
{
    return dj_actor_exists(actor) && memory_of(actor) &&
           (memory_of(actor)->status[actor.slot] & status);
}

bool dj_actor_is_broken(DjActor self)
{
    return dj_actor_has_status(self, DJ_STATUS_BROKEN);
}

bool dj_actor_is_out_of_bounds(DjActor self)
{
    return dj_actor_has_status(self, DJ_STATUS_OUT);
}

bool dj_actor_has_force(DjActor self)
{
    return role_of(self)->constraints.count > 0;
}

double dj_actor_strength(DjActor self)
{
    return role_of(self)->strength;
}

bool dj_actor_is_hidden(DjActor particle)
{
    return role_of(particle)->is_hidden;
}
