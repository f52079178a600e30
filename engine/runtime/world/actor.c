/* What an actor can be asked, on any stage. */
#include "parts/materials.h"
#include "world/calls.h"
#include "world/copies.h"
#include "world/wires.h"
#include "world/world-struct.h"

int dj_stage_n_slots(const DjStage *stage)
{
    return stage->table ? stage->table->n_slots : dj_level_n_slots(stage->level);
}

bool dj_actor_exists(DjActor actor)
{
    return actor.stage && dj_actor_part(actor);
}

const DjPart *dj_actor_part(DjActor self)
{
    const DjPartTable *table = self.stage->table;

    if (!table)
        return dj_level_get(self.stage->level, self.slot);
    if (self.slot < 0 || self.slot >= table->n_slots ||
        (self.stage->memory->status[self.slot].flags & DJ_STATUS_REMOVED))
        return NULL;
    return table->parts[self.slot].part;
}

DjHandle dj_actor_handle(DjActor self)
{
    if (!dj_actor_exists(self))
        return (DjHandle){0};
    return (DjHandle){
        self.slot,
        1U + (self.stage->memory ? self.stage->memory->status[self.slot].n_removals : 0)};
}

DjActor dj_actor_from_handle(DjActor self, DjHandle handle)
{
    DjActor actor = dj_actor_in_slot(self, handle.slot);
    bool is_current =
        handle.generation > 0 && dj_actor_handle(actor).generation == handle.generation;

    return is_current ? actor : dj_actor_in_slot(self, -1);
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

/* A part that has been removed keeps its values and its particles for those that still name its
 * slot. */
static const DjPart *values_of(DjActor actor)
{
    const DjPartTable *table = actor.stage->table;

    return table && actor.slot >= 0 && actor.slot < table->n_slots
               ? table->parts[actor.slot].part
               : dj_level_get(actor.stage->level, actor.slot);
}

/* The part or, if that leaves this value to it, its material. */
static const DjPart *holder_of(DjActor actor, const char *name)
{
    return dj_value_holder(actor.stage->level, values_of(actor), name);
}

double dj_actor_number(DjActor self, const char *name)
{
    const DjPart *part = holder_of(self, name);
    const DjProperty *property = dj_part_find_property(part, name);
    const double *wired = dj_actor_wired_value(self, name);

    if (wired)
        return *wired;
    if (property && property->as_drawn && !dj_part_is_set(part, name))
        return dj_actor_as_drawn(self, property);
    return dj_part_number(part, name);
}

double dj_level_number(const DjLevel *level, int slot, const char *name)
{
    DjStage stage = dj_stage_for_level(level);

    return dj_actor_number((DjActor){&stage, slot}, name);
}

bool dj_actor_flag(DjActor self, const char *name)
{
    const double *wired = dj_actor_wired_value(self, name);

    return wired ? *wired != 0 : dj_part_flag(holder_of(self, name), name);
}

const char *dj_actor_text(DjActor self, const char *name)
{
    return dj_part_text(holder_of(self, name), name);
}

DjVec dj_actor_vector(DjActor self, const char *name)
{
    return dj_part_vector(values_of(self), name);
}

DjColor dj_actor_color(DjActor self, const char *name)
{
    return dj_part_color(holder_of(self, name), name);
}

int dj_actor_n_refs(DjActor self, const char *name)
{
    return dj_part_get(values_of(self), name).count;
}

DjActor dj_actor_nth_ref(DjActor self, const char *name, int index)
{
    DjValue refs = dj_part_get(values_of(self), name);
    const char *id = index >= 0 && index < refs.count ? refs.refs[index] : NULL;

    return dj_actor_in_slot(self, dj_level_find(self.stage->level, id));
}

int dj_actor_n_particles(DjActor self)
{
    const DjPart *part = values_of(self);

    return !part ? 0 : dj_part_is_particle(part) ? 1 : dj_part_n_on(part);
}

DjActor dj_actor_particle(DjActor self, int index)
{
    const DjPartTable *table = self.stage->table;
    const DjPart *part = values_of(self);

    if (dj_part_is_particle(part) && index == 0)
        return self;
    if (!part || index < 0 || index >= dj_part_n_on(part)) {
        DJ_EXPECT(!part, DJ_MISTAKE_INDEX, "dj_actor_particle");
        return dj_actor_in_slot(self, -1);
    }
    if (table)
        return dj_actor_in_slot(self, table->ends.items[table->parts[self.slot].first_end + index]);
    return dj_actor_in_slot(self, dj_level_find(self.stage->level, dj_part_on(part, index)));
}

/* A level that is half edited may name a particle that is not there. */
static DjVec stored_vector(DjActor particle, const char *name)
{
    const DjPart *part = values_of(particle);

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

const DjLivePart *dj_actor_live_part(DjActor actor)
{
    static const DjLivePart none = {.particle = -1};
    const DjPartTable *table = actor.stage->table;

    return table && actor.slot >= 0 && actor.slot < table->n_slots ? &table->parts[actor.slot]
                                                                   : &none;
}

const DjPartExtras *dj_actor_extras(DjActor actor)
{
    static const DjPartExtras none = DJ_NO_EXTRAS;
    int index = dj_actor_live_part(actor)->extras;

    return index ? &actor.stage->table->extras.items[index] : &none;
}

DjVec dj_actor_position(DjActor self, int index)
{
    DjActor end = dj_actor_particle(self, index);
    int particle = dj_actor_live_part(end)->particle;

    if (particle < 0 || !dj_actor_is_running(self))
        return stored_vector(end, "at");
    return self.stage->frame ? self.stage->frame->motions[particle].position
                             : dj_solver_position(self.stage->world->solver, particle);
}

DjVec dj_actor_velocity(DjActor self, int index)
{
    DjActor end = dj_actor_particle(self, index);
    int particle = dj_actor_live_part(end)->particle;

    if (particle < 0 || !dj_actor_is_running(self))
        return stored_vector(end, "velocity");
    return self.stage->frame ? self.stage->frame->motions[particle].velocity
                             : dj_solver_velocity(self.stage->world->solver, particle);
}

static int birth_of(DjActor actor)
{
    int copy = dj_actor_extras(actor)->copy;

    return copy ? dj_stage_births(actor.stage)[copy - 1] : 0;
}

int dj_actor_frame(DjActor self)
{
    return self.stage->memory ? DJ_MAX(self.stage->memory->frame - birth_of(self), 0) : 0;
}

double dj_actor_time(DjActor self)
{
    return self.stage->frame ? self.stage->frame->time - (double)birth_of(self) / DJ_FRAME_RATE
                             : (double)dj_actor_frame(self) / DJ_FRAME_RATE;
}

unsigned dj_actor_n_jumps(DjActor self)
{
    unsigned count = 0;

    if (!self.stage->memory || !values_of(self))
        return 0;
    for (int i = DJ_MIN(dj_actor_n_particles(self), 2) - 1; i >= 0; i--)
        count += dj_actor_status(dj_actor_particle(self, i))->n_jumps;
    return count + dj_actor_status(self)->n_jumps;
}

void *dj_actor_state(DjActor self)
{
    int offset = dj_actor_live_part(self)->state;

    return offset ? (char *)self.stage->memory + offset : NULL;
}

double dj_actor_force(DjActor self)
{
    DjSpan constraints = dj_actor_live_part(self)->constraints;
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
    return actor.stage && actor.stage->memory && values_of(actor) &&
           (actor.stage->memory->status[actor.slot].flags & status);
}

bool dj_actor_is_broken(DjActor self)
{
    return dj_actor_has_status(self, DJ_STATUS_BROKEN);
}

bool dj_actor_is_solid(DjActor self)
{
    return !dj_actor_has_status(self, DJ_STATUS_NOT_SOLID);
}

bool dj_actor_is_out_of_bounds(DjActor self)
{
    return dj_actor_has_status(self, DJ_STATUS_OUT);
}

bool dj_actor_has_force(DjActor self)
{
    return dj_actor_live_part(self)->constraints.count > 0;
}

double dj_actor_strength(DjActor self)
{
    return dj_actor_extras(self)->strength;
}

bool dj_actor_is_hidden(DjActor particle)
{
    return dj_actor_live_part(particle)->is_hidden;
}
