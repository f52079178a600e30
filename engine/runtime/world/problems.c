/* Reporting problems, and finding those that stop a level from running. */
#include "world/problems.h"

#include "base/i18n.h"
#include "solver/welding.h"
#include "world/calls.h"
#include "world/copies.h"
#include "world/part-search.h"

DjProblems *dj_problems_new(void)
{
    return DJ_NEW(DjProblems, 1);
}

void dj_problems_free(DjProblems *problems)
{
    if (!problems)
        return;
    DJ_ARRAY_EACH(problem, *problems)
        free(problem->message);
    free(problems->items);
    free(problems);
}

DJ_PRINTF(4, 0)
static void report(DjActor culprit, bool is_error, int other, const char *format, va_list arguments)
{
    DJ_REQUIRE(culprit.stage->problems && dj_actor_exists(culprit));

    const DjPart *part = dj_actor_part(culprit);
    const DjRegistry *registry = dj_level_registry(dj_actor_level(culprit));
    DJ_AUTOFREE char *what = dj_text_vprintf(dj_registry_translate(registry, format), arguments);
    DjProblem problem = {
        is_error, culprit.slot, other, dj_part_line(part),
        dj_text_printf("%s: %s", dj_part_id(part) ?: dj_part_type_name(part), what)};

    problem.reason = problem.message + strlen(problem.message) - strlen(what);
    DJ_ARRAY_PUSH(*culprit.stage->problems) = problem;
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

/* A part's line may come back to a particle, as a tackle or a closed outline does. It may not stay
 * on one, and it needs as many different particles as its type's least. Gives the particle that is
 * named twice against this, or NULL. */
static const char *senseless_repeat(const DjPart *part)
{
    int needed = dj_part_type(part) ? dj_part_type(part)->min_particles : 0;
    const char *few[8];
    DJ_AUTOFREE const char **many = needed > DJ_COUNT(few) ? DJ_NEW(const char *, needed) : NULL;
    const char **different = many ? many : few;
    int n_different = 0;
    const char *repeated = NULL;

    for (int i = 1; i < dj_part_n_on(part); i++)
        if (dj_text_equal(dj_part_on(part, i - 1), dj_part_on(part, i)))
            return dj_part_on(part, i);
    for (int i = 0; i < dj_part_n_on(part) && n_different < needed; i++) {
        int k = 0;
        while (k < n_different && !dj_text_equal(different[k], dj_part_on(part, i)))
            k++;
        if (k < n_different)
            repeated = different[k];
        else
            different[n_different++] = dj_part_on(part, i);
    }
    return n_different < needed ? repeated : NULL;
}

static void check_links(DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);
    DjFault fault;
    const char *repeated = senseless_repeat(part);

    if (!dj_level_check_on(actor.stage->level, part, &fault))
        dj_actor_error(actor, "%s", fault.message);
    else if (repeated && dj_part_n_on(part) == 2)
        dj_actor_error(actor, N_("both its ends are the particle “%s”"), repeated);
    else if (repeated)
        dj_actor_report(actor, dj_part_type(part) != NULL, -1,
                        N_("it is on the particle “%s” twice"), repeated);
    else
        dj_part_foreach_link(part, check_link, &actor);
}

static void check_crowding(DjActor actor)
{
    if (dj_level_body_member(actor.stage->level, actor.slot).is_crowded)
        dj_actor_error(actor, N_("more than %d bodies are hinged on it"),
                       DJ_MOST_BODIES_ON_A_POINT);
}

/* A type's check may look at any part, so none runs until all links and bodies are sound. */
void dj_check_parts(DjStage *stage)
{
    dj_level_foreach(stage->level, slot) {
        check_links((DjActor){stage, slot});
        check_crowding((DjActor){stage, slot});
    }
    if (dj_problems_first_error(stage->problems))
        return;

    dj_check_patterns(stage);

    DjSearchIndex index = {0};
    stage->index = &index;
    dj_level_foreach(stage->level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(stage->level, slot));
        DjActor actor = {stage, slot};
        if (dj_actor_is_plate(actor))
            dj_check_plate(actor);
        if (type && type->check)
            DJ_CALL(actor, "check", type->check(actor));
    }
    stage->index = NULL;
    dj_search_index_clear(&index);
}

const DjProblem *dj_problems_first_error(const DjProblems *problems)
{
    DJ_ARRAY_EACH(problem, *problems)
        if (problem->is_error)
            return problem;
    return NULL;
}

bool dj_level_can_run(const DjLevel *level, DjFault *fault)
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_part_type(part))
            continue;
        dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("%s: no plugin provides the type “%s”"),
                dj_part_id(part), dj_part_type_name(part));
        return dj_fault_set_line(fault, dj_part_line(part));
    }

    DJ_AUTO(DjProblems) problems = dj_problems_new();
    DjStage stage = {.level = level, .problems = problems};
    dj_check_parts(&stage);

    const DjProblem *first = dj_problems_first_error(problems);
    if (!first)
        return true;
    dj_fail(fault, DJ_ERROR_INVALID, "%s", first->message);
    return dj_fault_set_line(fault, first->line);
}
