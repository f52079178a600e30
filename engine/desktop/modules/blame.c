/* Names the module, the part and the callback behind a fault. */
#include <dejeweled/level.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "modules/module-list.h"
#include "parts/level-struct.h"
#include "world/world-struct.h"

#define NAME_SIZE 256

/* The first number that was not finite of those that a world was lately given. */
typedef struct {
    const char *function; /* Or NULL. */
    const DjModule *module;
    char place[NAME_SIZE];
    int frame;
} BadNumber;

DjModule *dj_module_at(const DjRegistry *registry, const void *address)
{
    for (guint i = 0; registry->modules && i < registry->modules->all->len; i++) {
        DjModule *module = registry->modules->all->pdata[i];

        if ((uintptr_t)address >= module->start && (uintptr_t)address < module->end)
            return module;
    }
    return NULL;
}

const DjRegistry *dj_call_registry(const DjCall *call)
{
    return call->callee.actor.stage ? call->callee.actor.stage->level->registry
                                    : call->callee.registry;
}

/* It is found even if the part has removed itself. */
static const DjPart *part_of(DjActor actor)
{
    return actor.stage && actor.slot >= 0 ? dj_level_get(actor.stage->level, actor.slot) : NULL;
}

static DjModule *module_of(const DjLevel *level, const DjPart *part)
{
    return dj_module_at(level->registry, part->type);
}

DjModule *dj_call_module(const DjCall *call)
{
    const DjPart *part = part_of(call->callee.actor);

    return dj_module_at(dj_call_registry(call), part ? part->type : call->callee.table);
}

/* Stands for all the module's parts that have constraints. */
static const DjPart *first_constrained(DjActor world, const DjModule *module)
{
    dj_level_foreach(world.stage->level, slot) {
        DjActor actor = dj_actor_in_slot(world, slot);

        if (dj_actor_has_force(actor) && module_of(world.stage->level, part_of(actor)) == module)
            return part_of(actor);
    }
    return NULL;
}

void dj_call_write_name(const DjCall *call, const DjModule *module, bool translates, char *text,
                        size_t size)
{
    DjActor actor = call->callee.actor;
    const DjPart *part =
        actor.stage && actor.slot < 0 ? first_constrained(actor, module) : part_of(actor);

    if (part && part->id)
        (void)snprintf(text, size,
                       /* Translators: a function, a part's id and its type. */
                       translates ? _("“%s” of the part “%s” (%s)") : "“%s” of the part “%s” (%s)",
                       call->callback, part->id, part->type_name);
    else
        /* Translators: a function, and the format or stamp that it belongs to. */
        (void)snprintf(text, size, translates ? _("“%s” of %s") : "“%s” of %s", call->callback,
                       call->callee.name
                           ?: module ? module->name
                                     : "?");
}

char *dj_name_current_call(void)
{
    const DjCall *call = dj_current_call();
    char text[NAME_SIZE];

    if (!call)
        return NULL;
    dj_call_write_name(call, dj_call_module(call), true, text, sizeof text);
    return g_utf8_make_valid(text, -1);
}

/* ---- Mistakes ---- */

bool dj_report_mistake(DjMistake mistake, const char *what)
{
    const DjCall *call = dj_current_call();
    const DjGuard *guard = call ? &dj_call_registry(call)->modules->guard : NULL;

    if (!guard || !guard->mistaken)
        return false;
    guard->mistaken(call, mistake, what, guard->data);
    return true;
}

static BadNumber *bad_number_of(DjWorld *world)
{
    BadNumber *bad =
        dj_actor_scratch(dj_world_actor(world, -1), "dejeweled.bad-number", sizeof *bad);

    /* What `follow` gives in one frame blows up in the next. */
    if (bad->frame < dj_world_frame(world) - 1 || bad->frame > dj_world_frame(world))
        bad->function = NULL;
    return bad;
}

void dj_host_note_mistake(DjMistake mistake, const char *function)
{
    const DjCall *call = dj_current_call();
    DjWorld *world = call && call->callee.actor.stage ? call->callee.actor.stage->world : NULL;

    dj_report_mistake(mistake, function);
    if (mistake != DJ_MISTAKE_NUMBER || !world || g_str_equal(call->callback, "paint"))
        return;

    const DjModule *module = dj_call_module(call);
    BadNumber *bad = bad_number_of(world);

    /* The solver would drop some such numbers, such as a force, and so hide the fault. */
    if (module && !module->is_bundled && world->solver && !dj_world_memory(world)->blown_up)
        dj_world_memory(world)->blown_up = call->callee.actor.slot;
    if (bad->function)
        return;
    *bad = (BadNumber){function, module, .frame = dj_world_frame(world)};
    dj_call_write_name(call, bad->module, true, bad->place, sizeof bad->place);
}

static bool is_caught_up(DjActor actor, int particle)
{
    bool is_caught = !isfinite(dj_actor_force(actor));

    for (int i = 0; i < dj_actor_n_particles(actor); i++)
        is_caught |= dj_actor_particle(actor, i).slot == particle ||
                     !isfinite(dj_vec_length(dj_actor_velocity(actor, i)));
    return is_caught;
}

/* NaN spreads through all that is joined within a frame, so the kernel can only be guessed. */
void dj_host_explain_blow_up(DjWorld *world, int slot, DjFault *fault)
{
    const DjLevel *level = dj_world_level(world);
    const BadNumber *bad = bad_number_of(world);

    if (bad->function && bad->module) {
        dj_fail(fault, fault->code,
                _("%s; the plugin “%s” gave %s() a number that is not finite, in %s"),
                fault->message, bad->module->name, bad->function, bad->place);
        return;
    }
    dj_level_foreach(level, each) {
        DjActor actor = dj_world_actor(world, each);
        const DjPart *part = part_of(actor);
        const DjModule *module = dj_actor_has_force(actor) ? module_of(level, part) : NULL;

        if (module && !module->is_bundled && is_caught_up(actor, slot)) {
            dj_fail(fault, fault->code,
                    _("%s, probably in the kernel of the part “%s” (%s), of the plugin “%s”"),
                    fault->message, part->id, part->type_name, module->name);
            return;
        }
    }
}

/* ---- Modules that have been stopped ---- */

static bool is_running(DjModule *module, DjFault *fault)
{
    const char *what = module ? g_atomic_pointer_get(&module->fault) : NULL;

    return !what || dj_fail(fault, DJ_ERROR_INVALID, _("the plugin “%s” was stopped: %s"),
                            module->name, what);
}

bool dj_host_plugins_are_sound(const DjLevel *level, DjFault *fault)
{
    if (!level->registry->modules || !atomic_load(&level->registry->modules->has_stopped_any))
        return true;
    dj_level_foreach(level, slot)
        if (!is_running(module_of(level, dj_level_get(level, slot)), fault))
            return false;
    return true;
}

bool dj_registry_is_sound(const DjRegistry *registry, GError **error)
{
    DjFault fault;

    for (int i = 0; registry && registry->modules && i < dj_registry_n_modules(registry); i++)
        if (!is_running(registry->modules->all->pdata[i], &fault))
            return dj_fail_with(error, NULL, &fault);
    return true;
}
