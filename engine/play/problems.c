/* Reporting problems, and finding those that stop a level from running. */
#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "level/level-private.h"
#include "play/check-private.h"

static void problem_free(void *problem)
{
    g_free(((DjProblem *)problem)->message);
    g_free(problem);
}

GPtrArray *dj_problems_new(void)
{
    return g_ptr_array_new_with_free_func(problem_free);
}

G_GNUC_PRINTF(4, 0)
static void report(DjActor culprit, bool is_error, int other, const char *format, va_list arguments)
{
    g_return_if_fail(culprit.stage->problems && dj_actor_exists(culprit));

    const DjPart *part = dj_actor_part(culprit);
    const DjRegistry *registry = dj_level_registry(dj_actor_level(culprit));
    g_autofree char *what = g_strdup_vprintf(dj_registry_translate(registry, format), arguments);
    DjProblem problem = {
        is_error, culprit.slot, other, dj_part_line(part),
        g_strdup_printf("%s: %s", dj_part_id(part) ?: dj_part_type_name(part), what)};

    g_ptr_array_add(culprit.stage->problems, g_memdup2(&problem, sizeof problem));
}

void dj_actor_report(DjActor culprit, bool is_error, int other, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(culprit, is_error, other, format, arguments);
    va_end(arguments);
}

void dj_actor_warn(DjActor self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(self, false, -1, format, arguments);
    va_end(arguments);
}

void dj_actor_error(DjActor self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(self, true, -1, format, arguments);
    va_end(arguments);
}

static void check_link(const char *id, void *data)
{
    const DjActor *actor = data;

    if (dj_level_find(actor->stage->level, id) < 0)
        dj_actor_report(*actor, dj_actor_type(*actor) != NULL, -1,
                        N_("it refers to “%s”, which is not in the level"), id);
}

static void check_links(DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);
    g_autofree char *fault = dj_level_placement_fault(actor.stage->level, part);

    if (fault)
        dj_actor_error(actor, "%s", fault);
    else if (dj_part_n_on(part) == 2 && g_str_equal(dj_part_on(part, 0), dj_part_on(part, 1)))
        dj_actor_error(actor, N_("both its ends are the particle “%s”"), dj_part_on(part, 0));
    else
        dj_part_foreach_link(part, check_link, &actor);
}

/* A type's check may look at any part, so none runs until all links are sound. */
void dj_check_parts(DjStage *stage)
{
    dj_level_foreach(stage->level, slot)
        check_links((DjActor){stage, slot});
    if (dj_problems_first_error(stage->problems))
        return;
    dj_level_foreach(stage->level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(stage->level, slot));
        if (type && type->check)
            type->check((DjActor){stage, slot});
    }
}

const DjProblem *dj_problems_first_error(const GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++)
        if (((const DjProblem *)problems->pdata[i])->is_error)
            return problems->pdata[i];
    return NULL;
}

bool dj_level_can_run(const DjLevel *level, GError **error)
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_part_type(part))
            continue;
        dj_fail_at(error, dj_level_name(level), dj_part_line(part),
                   _("%s: no plugin provides the type “%s”"), dj_part_id(part),
                   dj_part_type_name(part));
        if (error)
            (*error)->code = DJ_ERROR_UNSUPPORTED;
        return false;
    }

    g_autoptr(GPtrArray) problems = dj_problems_new();
    DjStage stage = {.level = level, .problems = problems};
    dj_check_parts(&stage);

    const DjProblem *first = dj_problems_first_error(problems);
    return !first || dj_fail_at(error, dj_level_name(level), first->line, "%s", first->message);
}
