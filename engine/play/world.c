/* Making a world, and stepping it. */
#include <glib/gi18n-lib.h>

#include "level/level-private.h"
#include "play/blueprint.h"
#include "play/check-private.h"
#include "play/rules.h"

DjWorld *dj_world_alloc(const DjLevel *level)
{
    DjWorld *world = g_new0(DjWorld, 1);
    size_t size = sizeof(DjMemory) + dj_level_n_slots(level);
    bool is_timed = dj_part_is_set(dj_level_get(level, DJ_SLOT_RULES), "time-limit");

    world->cast = dj_cast_new(level);
    world->stage = (DjStage){.level = world->cast->level, .cast = world->cast, .world = world};
    world->memory = g_byte_array_new_take(g_malloc0(size), size);
    world->touches = g_array_new(FALSE, FALSE, sizeof(DjWorldTouch));
    world->input = g_array_new(FALSE, FALSE, sizeof(DjInput));
    world->events = g_array_new(FALSE, FALSE, sizeof(DjEvent));
    world->starting = g_array_new(FALSE, FALSE, sizeof(int));
    world->scratch =
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    world->last_frame = is_timed && world->cast->goals->len ? dj_rules_last_frame(level) : -1;
    dj_world_memory(world)->held = -1;
    return world;
}

DjWorld *dj_world_new(const DjLevel *level, GError **error)
{
    if (!dj_level_can_run(level, error))
        return NULL;

    DjWorld *world = dj_world_alloc(level);
    g_autoptr(DjBlueprint) blueprint = dj_blueprint_new(world);
    world->solver = dj_blueprint_make_solver(blueprint);
    return world;
}

void dj_world_free(DjWorld *world)
{
    if (!world)
        return;
    g_clear_pointer(&world->solver, dj_solver_free);
    dj_cast_unref(world->cast);
    g_byte_array_unref(world->memory);
    g_array_unref(world->touches);
    g_array_unref(world->input);
    g_array_unref(world->events);
    g_array_unref(world->starting);
    g_hash_table_unref(world->scratch);
    g_free(world);
}

const DjLevel *dj_world_level(const DjWorld *world)
{
    return world->cast->level;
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
    *count = (int)world->events->len;
    return (const DjEvent *)world->events->data;
}

DjActor dj_world_actor(DjWorld *world, int slot)
{
    return (DjActor){&world->stage, slot};
}

void dj_world_emit(DjWorld *world, int slot, const char *name, const char *label, DjColor color,
                   double value)
{
    DjEvent event = {dj_world_frame(world) + 1, slot, name, label, color, value};

    g_array_append_val(world->events, event);
}

void dj_world_break(DjWorld *world, int slot)
{
    DjActor actor = dj_world_actor(world, slot);

    if (dj_actor_is_broken(actor))
        return;
    dj_world_emit(world, slot, DJ_EVENT_BREAK, N_("Broke"), DJ_RED, dj_actor_force(actor));
    dj_world_memory(world)->status[slot] |= DJ_STATUS_BROKEN;
    for (int i = 0; i < world->cast->roles[slot].constraints.count; i++)
        dj_actor_set_enabled(actor, i, false);
    dj_actor_set_solid(actor, false);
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

/* One pass serves all the particles that were lost in a frame. */
static void lose_parts_on_lost_particles(DjWorld *world)
{
    uint8_t *status = dj_world_memory(world)->status;

    dj_level_foreach(world->cast->level, slot) {
        DjActor actor = dj_world_actor(world, slot);
        for (int i = 0; i < dj_actor_n_particles(actor); i++)
            status[slot] |= status[dj_actor_particle(actor, i).slot] & DJ_STATUS_OUT;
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
            dj_world_break(world, dj_slot_at(world->cast->constraints, events[i].index));
            continue;
        }
        int slot = dj_slot_at(world->cast->particles, events[i].index);
        if (events[i].kind == DJ_SOLVER_LOST) {
            memory->status[slot] |= DJ_STATUS_OUT;
            dj_world_emit(world, slot, DJ_EVENT_OUT_OF_BOUNDS, N_("Out of bounds"), DJ_GREY, 0);
            any_lost = true;
        } else if (!memory->blown_up) {
            memory->blown_up = slot;
            if (events[i].kind == DJ_SOLVER_CROWDED)
                memory->status[slot] |= DJ_STATUS_CROWDED;
        }
    }
    if (any_lost)
        lose_parts_on_lost_particles(world);
}

static int owner_of(const DjCast *cast, DjSolverShape shape)
{
    return dj_slot_at(shape.is_disc ? cast->particles : cast->colliders, shape.index);
}

static int compare_touches(const void *a, const void *b)
{
    return ((const DjWorldTouch *)a)->slot - ((const DjWorldTouch *)b)->slot;
}

static void take_solver_touches(DjWorld *world)
{
    int count;
    const DjSolverTouch *touches = dj_solver_touches(world->solver, &count);

    g_array_set_size(world->touches, 0);
    for (const DjSolverTouch *touch = touches; count-- > 0; touch++) {
        int a = owner_of(world->cast, touch->a);
        int b = owner_of(world->cast, touch->b);
        DjWorldTouch sides[] = {
            {a, b, touch->point, touch->normal, touch->impulse},
            {b, a, touch->point, dj_vec_scale(touch->normal, -1), touch->impulse},
        };
        for (int i = 0; i < DJ_COUNT(sides); i++)
            if (world->cast->roles[sides[i].slot].is_watched)
                g_array_append_val(world->touches, sides[i]);
    }
    g_array_sort(world->touches, compare_touches);
}

static void judge(DjWorld *world)
{
    const GArray *goals = world->cast->goals;
    bool all_met = goals->len > 0;

    for (int i = 0; all_met && i < (int)goals->len; i++)
        all_met = dj_world_memory(world)->status[dj_slot_at(goals, i)] & DJ_STATUS_WON;
    if (all_met)
        dj_world_conclude(world, DJ_WON, -1);
    else if (dj_world_frame(world) + 1 == world->last_frame)
        dj_world_conclude(world, DJ_LOST, -1);
}

static bool is_stable(const DjWorld *world, GError **error)
{
    int slot = dj_world_memory(world)->blown_up;
    const DjLevel *level = world->cast->level;

    if (!slot)
        return true;
    const DjPart *part = dj_level_get(level, slot);
    dj_fail_at(error, dj_level_name(level), dj_part_line(part),
               dj_world_memory(world)->status[slot] & DJ_STATUS_CROWDED
                   ? _("%s: far too many shapes overlap it at frame %d; spread them out")
                   : _("%s: the run went non-finite at frame %d"),
               dj_part_id(part), dj_world_frame(world) + 1);
    if (error)
        (*error)->code = DJ_ERROR_UNSTABLE;
    return false;
}

bool dj_world_step(DjWorld *world, GError **error)
{
    const DjCast *cast = world->cast;

    g_array_set_size(world->events, 0);
    if (!is_stable(world, error))
        return false;
    dj_world_apply_input(world);
    for (int i = 0; i < (int)cast->steppers->len; i++) {
        DjActor actor = dj_world_actor(world, dj_slot_at(cast->steppers, i));
        dj_actor_type(actor)->step(actor);
    }
    dj_solver_step(world->solver);
    take_solver_events(world);
    if (!is_stable(world, error))
        return false;
    take_solver_touches(world);
    for (int i = 0; i < (int)cast->followers->len; i++) {
        DjActor actor = dj_world_actor(world, dj_slot_at(cast->followers, i));
        dj_actor_type(actor)->follow(actor);
    }
    judge(world);
    dj_world_memory(world)->frame++;
    return true;
}
