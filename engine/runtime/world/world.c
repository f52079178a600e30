/* Making a world, and stepping it. */
#include "base/i18n.h"
#include "world/calls.h"
#include "world/copies.h"
#include "world/follow.h"
#include "world/problems.h"
#include "world/wires.h"
#include "world/world-def.h"

#define USUAL_TIME_LIMIT 60

int dj_level_last_frame(const DjLevel *level)
{
    double limit = dj_part_number(dj_level_get(level, DJ_SLOT_RULES), "time-limit");

    return DJ_MAX(1, (int)lround((isinf(limit) ? USUAL_TIME_LIMIT : limit) * DJ_FRAME_RATE));
}

/* Adds zeroed bytes to the world's memory, which may move. */
static void grow_memory(DjWorld *world, size_t size)
{
    if (size > (size_t)(INT32_MAX - world->memory.count)) {
        dj_misuse("The parts' state does not fit in 2 GiB");
        abort();
    }

    /* The array is zeroed when it grows, and never shrinks. */
    int count = world->memory.count + (int)size;
    DJ_ARRAY_RESIZE(world->memory, count);
    world->stage.memory = (DjMemory *)world->memory.items;
}

int dj_world_reserve(DjWorld *world, size_t size)
{
    /* The same on every system, since the hash covers the gaps between states. */
    enum { ALIGNMENT = 16 };

    grow_memory(world, (-world->memory.count & (ALIGNMENT - 1)) + size);
    return world->memory.count - (int)size;
}

DjWorld *dj_world_alloc(const DjLevel *level)
{
    DjWorld *world = DJ_NEW(DjWorld, 1);
    bool is_timed = dj_part_is_set(dj_level_get(level, DJ_SLOT_RULES), "time-limit");

    world->table = dj_part_table_new(level);
    world->stage = (DjStage){.level = world->table->level, .table = world->table, .world = world};
    grow_memory(world, sizeof(DjMemory) + world->table->n_slots * sizeof(DjStatus));
    world->is_starting = DJ_NEW(bool, world->table->n_slots);
    world->last_frame = is_timed && world->table->goals.count ? dj_level_last_frame(level) : -1;
    dj_world_memory(world)->held = -1;
    return world;
}

DjWorld *dj_world_create(const DjLevel *level, DjFault *fault)
{
    if (!dj_level_can_run(level, fault))
        return NULL;

    DjWorld *world = dj_world_alloc_with_copies(level);
    DJ_AUTO(DjWorldDef) world_def = dj_world_def_new(world);
    if (world->table->wires.count > DJ_MOST_WIRES) {
        dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("the wires make more than %d connections"),
                DJ_MOST_WIRES);
        dj_world_free(world);
        return NULL;
    }
    dj_world_lay_wires(world);
    world->solver = dj_world_def_make_solver(world_def);
    DJ_CALL(dj_world_actor(world, -1), "kernel", dj_solver_prepare(world->solver));
    if (!DJ_GAME_ONLY && !dj_host_plugins_are_sound(level, fault)) {
        dj_world_free(world);
        return NULL;
    }
    dj_world_stow_copies(world);
    dj_world_follow(world, true);
    return world;
}

void dj_world_free(DjWorld *world)
{
    if (!world)
        return;
    dj_solver_free(world->solver);
    dj_part_table_unref(world->table);
    free(world->memory.items);
    free(world->touches.items);
    free(world->input.items);
    free(world->events.items);
    free(world->starting.items);
    free(world->is_starting);
    free(world->first_memory);
    free(world->first_poses);
    free(world->found.items);
    dj_particle_index_clear(&world->users);
    dj_broad_phase_clear(&world->boxes);
    DJ_ARRAY_EACH(scratch, world->scratches) {
        free(scratch->key);
        free(scratch->bytes.items);
    }
    free(world->scratches.items);
    free(world->scratch_numbers.cells);
    free(world);
}

const DjLevel *dj_world_level(const DjWorld *world)
{
    return world->table->level;
}

int dj_world_frame(const DjWorld *world)
{
    return dj_world_memory(world)->frame;
}

DjOutcome dj_world_outcome(const DjWorld *world)
{
    return (DjOutcome)dj_world_memory(world)->outcome;
}

const DjEvent *dj_world_events(const DjWorld *world, int *count)
{
    *count = world->events.count;
    return world->events.items;
}

DjActor dj_world_actor(DjWorld *world, int slot)
{
    return (DjActor){&world->stage, slot};
}

void dj_world_emit(DjWorld *world, int slot, const char *name, const char *label, DjColor color,
                   double value)
{
    DjEvent event = {dj_world_frame(world) + 1, slot, name, label, color, value};

    DJ_ARRAY_PUSH(world->events) = event;
}

void dj_world_disable(DjWorld *world, int slot)
{
    DjActor actor = dj_world_actor(world, slot);

    dj_world_memory(world)->status[slot].flags |= DJ_STATUS_BROKEN;
    for (int i = 0; i < world->table->parts[slot].constraints.count; i++)
        dj_actor_set_enabled(actor, i, false);
    dj_actor_set_solid(actor, false);
}

void dj_world_break(DjWorld *world, int slot, const char *event, const char *label, DjColor color)
{
    DjActor actor = dj_world_actor(world, slot);

    if (!dj_actor_exists(actor) || dj_actor_is_broken(actor))
        return;
    dj_world_emit(world, slot, event, label, color, dj_actor_force(actor));
    dj_world_disable(world, slot);
}

void dj_world_conclude(DjWorld *world, DjOutcome outcome, int slot)
{
    if (dj_world_outcome(world) != DJ_UNDECIDED)
        return;
    dj_world_memory(world)->outcome = outcome;
    if (outcome == DJ_WON)
        dj_world_emit(world, slot, DJ_EVENT_WON, N_("Goal met"), DJ_GREEN, 0);
    else
        dj_world_emit(world, slot, DJ_EVENT_LOST, slot < 0 ? N_("Out of time") : N_("Failed"),
                      DJ_RED, 0);
}

static void report_lost(DjWorld *world, int slot)
{
    dj_world_emit(world, slot, DJ_EVENT_OUT_OF_BOUNDS, N_("Out of bounds"), DJ_GREY, 0);
}

/* One pass serves all the particles that were lost in a frame. A body has one event for all its
 * points. */
static void lose_parts_on_lost_particles(DjWorld *world)
{
    DjStatus *status = dj_world_memory(world)->status;

    dj_level_foreach(world->table->level, slot) {
        DjActor actor = dj_world_actor(world, slot);
        bool was_out = status[slot].flags & DJ_STATUS_OUT;
        for (int i = 0; i < dj_actor_n_particles(actor); i++)
            status[slot].flags |= status[dj_actor_particle(actor, i).slot].flags & DJ_STATUS_OUT;
        if (!was_out && (status[slot].flags & DJ_STATUS_OUT) && dj_actor_body(actor).slot == slot)
            report_lost(world, slot);
    }
}

static void take_solver_events(DjWorld *world)
{
    int count;
    const DjSolverEvent *events = dj_solver_events(world->solver, &count);
    DjMemory *memory = dj_world_memory(world);
    bool any_lost = false;

    for (int i = 0; i < count; i++) {
        if (events[i].kind == DJ_SOLVER_BROKE) {
            dj_world_break(world, world->table->constraints.items[events[i].index], DJ_EVENT_BREAK,
                           N_("Broke"), DJ_RED);
            continue;
        }
        int slot = world->table->particles.items[events[i].index];
        if (events[i].kind == DJ_SOLVER_LOST) {
            memory->status[slot].flags |= DJ_STATUS_OUT;
            if (world->table->parts[slot].plate < 0)
                report_lost(world, slot);
            any_lost = true;
        } else if (!memory->blown_up) {
            memory->blown_up = slot;
            if (events[i].kind == DJ_SOLVER_CROWDED)
                memory->status[slot].flags |= DJ_STATUS_CROWDED;
        }
    }
    if (any_lost)
        lose_parts_on_lost_particles(world);
}

static int owner_of(const DjPartTable *table, DjSolverShape shape)
{
    return (shape.is_disc ? table->particles : table->colliders).items[shape.index];
}

static int compare_touches(const void *a, const void *b, void *unused)
{
    return ((const DjWorldTouch *)a)->slot - ((const DjWorldTouch *)b)->slot;
}

static void take_solver_touches(DjWorld *world)
{
    int count;
    const DjSolverTouch *touches = dj_solver_touches(world->solver, &count);

    world->touches.count = 0;
    for (const DjSolverTouch *touch = touches; count-- > 0; touch++) {
        int a = owner_of(world->table, touch->a);
        int b = owner_of(world->table, touch->b);
        DjWorldTouch sides[] = {
            {a, b, touch->point, touch->normal, touch->impulse},
            {b, a, touch->point, dj_vec_scale(touch->normal, -1), touch->impulse},
        };
        for (int i = 0; i < DJ_COUNT(sides); i++)
            if (world->table->parts[sides[i].slot].is_watched)
                DJ_ARRAY_PUSH(world->touches) = sides[i];
    }
    DJ_ARRAY_SORT(world->touches, compare_touches, NULL);
}

static void judge(DjWorld *world)
{
    const DjInts goals = world->table->goals;
    bool all_met = goals.count > 0;

    for (int i = 0; all_met && i < goals.count; i++)
        all_met = dj_world_memory(world)->status[goals.items[i]].flags & DJ_STATUS_WON;
    if (all_met)
        dj_world_conclude(world, DJ_WON, -1);
    else if (dj_world_frame(world) + 1 == world->last_frame)
        dj_world_conclude(world, DJ_LOST, -1);
}

static bool is_stable(DjWorld *world, DjFault *fault)
{
    int slot = dj_world_memory(world)->blown_up;
    const DjLevel *level = world->table->level;

    if (!slot)
        return DJ_GAME_ONLY || dj_host_plugins_are_sound(level, fault);
    const DjPart *part = dj_level_get(level, slot);
    dj_fail(fault, DJ_ERROR_UNSTABLE,
            dj_world_memory(world)->status[slot].flags & DJ_STATUS_CROWDED
                ? _("%s: far too many shapes overlap it at frame %d; spread them out")
                : _("%s: the run went non-finite at frame %d"),
            dj_part_id(part), dj_world_frame(world) + 1);
    if (!DJ_GAME_ONLY && fault && !(dj_world_memory(world)->status[slot].flags & DJ_STATUS_CROWDED))
        dj_host_explain_blow_up(world, slot, fault);
    return dj_fault_set_line(fault, dj_part_line(part));
}

/* The event is a copy, since a part that emits may move the list. */
static void react_to(DjActor actor, DjEvent event)
{
    DJ_CALL(actor, "react", dj_actor_type(actor)->react(actor, &event));
}

static void react(DjWorld *world)
{
    int count = world->events.count;

    DJ_ARRAY_EACH(slot, world->table->reactors) {
        DjActor actor = dj_world_actor(world, *slot);

        for (int i = 0; i < count && dj_actor_exists(actor); i++)
            react_to(actor, world->events.items[i]);
    }
}

bool dj_world_advance(DjWorld *world, DjFault *fault)
{
    const DjPartTable *table = world->table;

    world->events.count = 0;
    world->has_signalled = false;
    if (!is_stable(world, fault))
        return false;
    dj_world_apply_input(world);
    for (int i = 0; i < table->steppers.count; i++) {
        DjActor actor = dj_world_actor(world, table->steppers.items[i]);
        if (dj_part_extras(table, actor.slot)->inputs.count > 0 && dj_actor_exists(actor))
            dj_actor_read_wires(actor);
        if (dj_actor_exists(actor) && dj_actor_type(actor)->step)
            DJ_CALL(actor, "step", dj_actor_type(actor)->step(actor));
    }
    DJ_CALL(dj_world_actor(world, -1), "kernel", dj_solver_step(world->solver));
    world->has_stepped = true;
    world->are_boxes_current = false;
    take_solver_events(world);
    if (!is_stable(world, fault))
        return false;
    take_solver_touches(world);
    for (int i = 0; i < table->followers.count; i++) {
        DjActor actor = dj_world_actor(world, table->followers.items[i]);
        if (dj_actor_exists(actor))
            DJ_CALL(actor, "follow", dj_actor_type(actor)->follow(actor));
    }
    judge(world);
    react(world);
    dj_world_follow(world, false);
    world->has_stepped = false;
    dj_world_memory(world)->frame++;
    return true;
}
