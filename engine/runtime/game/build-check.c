/* Judges a player's build. A pasted build can hold anything, so nothing is taken on trust: each
 * part is compared with a model of what an allowed tool or stamp would have made. */
#include "game/judge-struct.h"
#include "parts/materials.h"
#include "parts/patterns.h"
#include "world/calls.h"
#include "world/material-weight.h"
#include "world/part-search.h"
#include "world/world-def.h"

#define LEAST_AREA_SOLD 0.01 /* m² */

static int uses_of(const DjJudge *judge, const DjAllowance *allowance)
{
    const DjTableCell *uses = dj_table_find(&judge->uses, allowance->name);

    return uses ? uses->number : 0;
}

void dj_judge_charge(DjJudge *judge, DjActor actor, const DjAllowance *allowance, double units)
{
    int uses = ++dj_table_claim(&judge->uses, allowance->name)->number;
    double most = dj_part_number(allowance->record, "most");

    judge->cost += units * dj_part_number(allowance->record, "cost");
    if (uses > most)
        dj_actor_error(actor, N_("“%s” is used more often than the %d allowed"), allowance->name,
                       (int)most);
}

static bool is_better_buy(const DjJudge *judge, const DjAllowance *allowance,
                          const DjAllowance *best)
{
    if (!best || uses_of(judge, best) >= dj_part_number(best->record, "most"))
        return true;
    return uses_of(judge, allowance) < dj_part_number(allowance->record, "most") &&
           dj_part_number(allowance->record, "cost") < dj_part_number(best->record, "cost");
}

/* `name` may be NULL. */
static bool is_out_of_range(DjActor actor, const char *name)
{
    return name && dj_range_excludes(actor, dj_part_declaration(dj_actor_part(actor), name));
}

/* A material is sold by length even with a type that has no price of its own. */
static void pay(DjJudge *judge, DjActor actor, const DjAllowance *allowance)
{
    DjTypedTool with = allowance->with;
    double least = dj_actor_is_plate(actor) ? LEAST_AREA_SOLD : DJ_LEAST_LENGTH;
    double units = 1;

    if (with.type->cost)
        DJ_CALL(actor, "cost", units = dj_max(with.type->cost(actor), least));
    if (dj_end_material(with)) {
        double length = dj_actor_material_length(actor);

        units = dj_max(length, least);
        if (length > dj_tool_longest(with) + DJ_DRAWN_WITHIN)
            dj_actor_error(actor, N_("“%s” can be at most %g m long"), allowance->name,
                           dj_tool_longest(with));
    }
    judge->rulings[actor.slot].made_by = with;
    dj_judge_charge(judge, actor, allowance, units);
}

/* Charges for the cheapest allowed tool that makes the part. If none does, `changed` may get the
 * property that is in the way. */
static bool buy(DjJudge *judge, DjActor actor, const char **changed)
{
    const DjPart *material = dj_part_material(judge->stage.level, dj_actor_part(actor));
    const DjAllowance *best = NULL;

    DJ_ARRAY_EACH(allowance, judge->allowances) {
        if (!allowance->with.tool || allowance->with.type != dj_actor_type(actor))
            continue;
        if (allowance->with.material != material) {
            *changed = *changed ?: DJ_MATERIAL;
            continue;
        }

        const char *change =
            dj_judge_difference_from_tool(judge, actor, allowance->with, false, DJ_WITH_RANGES);
        if (change)
            *changed = is_out_of_range(actor, *changed) ? *changed : change;
        else if (is_better_buy(judge, allowance, best))
            best = allowance;
    }
    if (best)
        pay(judge, actor, best);
    return best != NULL;
}

static void refuse_by_range(DjActor actor, const char *name)
{
    const DjPart *range =
        dj_rules_range(actor.stage->level, dj_part_type_name(dj_actor_part(actor)), name);

    if (dj_actor_number(actor, name) > dj_part_number(range, "max"))
        dj_actor_error(actor, N_("the rules allow “%s” to be at most %g"), name,
                       dj_part_number(range, "max"));
    else
        dj_actor_error(actor, N_("the rules need “%s” to be at least %g"), name,
                       dj_part_number(range, "min"));
}

void dj_judge_refuse(DjActor actor, const char *changed)
{
    if (is_out_of_range(actor, changed))
        refuse_by_range(actor, changed);
    else if (changed)
        dj_actor_error(actor, N_("the rules do not allow this value of “%s”"), changed);
    else
        dj_actor_error(actor, N_("the rules do not allow a <%s>"),
                       dj_part_type_name(dj_actor_part(actor)));
}

/* Whether it is the end that the tool of some part on it would have made. */
static bool is_end(const DjJudge *judge, DjActor particle, unsigned likeness, const char **changed)
{
    for (DjActor user = dj_actor_first_on(particle); dj_actor_exists(user);
         user = dj_actor_next_on(user, particle)) {
        DjTypedTool with = judge->rulings[user.slot].made_by;
        if (!with.tool)
            continue;
        judge->rulings[particle.slot].made_by = with;
        *changed = dj_judge_difference_from_tool(judge, particle, with, true, likeness);
        if (!*changed)
            return true;
    }
    return false;
}

/* A plain end comes with its part, and no range binds it. Any other particle is paid for, if
 * particles have a price. */
static DjOrigin particle_origin(DjJudge *judge, DjActor particle, const char **changed)
{
    if (is_end(judge, particle, 0, changed))
        return DJ_AN_END;
    if (buy(judge, particle, changed))
        return DJ_BOUGHT;
    return is_end(judge, particle, DJ_WITH_RANGES, changed) ? DJ_AN_END : DJ_REFUSED;
}

void dj_judge_ground(const DjJudge *judge, DjActor actor, const char *id)
{
    if (!dj_judge_may_build_on(judge, id))
        dj_actor_error(actor, N_("“%s” may not be built on"), id);
}

static void judge_part(DjJudge *judge, DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);
    DjOrigin *origin = &judge->rulings[actor.slot].origin;
    const char *changed = NULL;

    for (int i = 0; i < dj_part_n_on(part); i++)
        dj_judge_ground(judge, actor, dj_part_on(part, i));
    dj_judge_extent(actor, &judge->zones);
    dj_judge_carried(actor, dj_part_n_on(part));
    if (dj_judge_stamped(judge, actor))
        *origin = DJ_STAMPED;
    else if (dj_part_is_particle(part))
        *origin = particle_origin(judge, actor, &changed);
    else
        *origin = buy(judge, actor, &changed) ? DJ_BOUGHT : DJ_REFUSED;

    if (*origin == DJ_REFUSED)
        dj_judge_refuse(actor, changed);
    else if (*origin == DJ_BOUGHT && dj_actor_lacks_line(actor))
        dj_actor_error(actor, N_("there is no part between “%s” and “%s” to attach it to"),
                       dj_part_on(part, 1), dj_part_on(part, 2));
}

static void judge_parts(DjJudge *judge, bool particles)
{
    const DjLevel *build = judge->stage.level;

    for (int slot = judge->first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        DjActor actor = {&judge->stage, slot};
        if (dj_part_is_particle(dj_actor_part(actor)) != particles)
            continue;
        /* In the group of one of the level's patterns, it would be in every copy of that. */
        if (dj_level_is_pattern(build, slot) &&
            dj_level_body_member(build, slot).pattern < judge->first_slot)
            dj_judge_refuse(actor, "group");
        if (judge->rulings[slot].origin == DJ_REFUSED)
            judge_part(judge, actor);
    }
}

/* By slot: the player's own parts, and the anchors. */
static bool *find_building_ground(const DjLevel *build, int first_slot)
{
    DjValue anchors = dj_part_get(dj_level_get(build, DJ_SLOT_RULES), "anchors-ref");
    bool *ground = DJ_NEW(bool, dj_level_n_slots(build));

    for (int slot = first_slot; slot < dj_level_n_slots(build); slot++)
        ground[slot] = true;
    for (int i = 0; i < anchors.count; i++) {
        int slot = dj_level_find(build, anchors.refs[i]);
        if (slot >= 0 && !dj_level_is_pattern(build, slot))
            ground[slot] = true;
    }
    return ground;
}

static DjProblems *judge_build(const DjLevel *build, int first_slot, double *cost,
                               DjRuling *rulings, DjTable *uses)
{
    DJ_AUTO(DjLevel) models = dj_level_copy(build);
    DJ_AUTOFREE DjRuling *own_rulings = rulings ? NULL : DJ_NEW(DjRuling, dj_level_n_slots(build));
    DJ_AUTOFREE bool *ground = find_building_ground(build, first_slot);
    DjSearchIndex index = {0};
    DjJudge judge = {
        .stage = {build, .problems = dj_problems_new(), .index = &index},
        .first_slot = first_slot,
        .allowances = dj_rules_allowances(build),
        .rulings = rulings ?: own_rulings,
        .may_build_on = ground,
        .zones = dj_rules_zones(build),
        .models = models,
    };
    DjActor rules = {&judge.stage, DJ_SLOT_RULES};

    dj_judge_copies(&judge);
    /* Particles come last, since the parts on them say what they may be. */
    judge_parts(&judge, false);
    judge_parts(&judge, true);
    if (judge.cost > dj_actor_number(rules, "budget") + 1e-9)
        dj_actor_error(rules, N_("the build costs %.6g, which is over the budget of %.6g"),
                       judge.cost, dj_actor_number(rules, "budget"));
    if (cost)
        *cost = judge.cost;
    DJ_ARRAY_EACH(stamping, judge.stampings) {
        dj_level_free(stamping->made);
        free(stamping->is_matched);
    }
    free(judge.stampings.items);
    free(judge.stamping_numbers.cells);
    *uses = judge.uses;
    free(judge.zones.items);
    free(judge.allowances.items);
    dj_search_index_clear(&index);
    return judge.stage.problems;
}

DjProblems *dj_build_judge(const DjLevel *build, int first_slot, double *cost, DjRuling *rulings)
{
    DJ_AUTOFREE DjTable uses = {0};

    return judge_build(build, first_slot, cost, rulings, &uses);
}

DjRuling *dj_build_rulings(const DjLevel *build, int first_slot)
{
    DjRuling *rulings = DJ_NEW(DjRuling, dj_level_n_slots(build));

    dj_problems_free(dj_build_judge(build, first_slot, NULL, rulings));
    return rulings;
}

DjTable dj_build_count_uses(const DjLevel *build, int first_slot)
{
    DjTable uses = {0};

    dj_problems_free(judge_build(build, first_slot, NULL, NULL, &uses));
    return uses;
}

DjProblems *dj_build_check(const DjLevel *build, int first_slot, double *cost)
{
    DjStage stage = {build, .problems = dj_build_judge(build, first_slot, cost, NULL)};

    /* A build that cannot run has no shapes to compare, and cannot win either. */
    if (dj_level_next(build, first_slot - 1) >= 0 && dj_level_can_run(build, NULL)) {
        DJ_AUTO(DjWorld) world = dj_world_alloc(build);
        DJ_AUTO(DjWorldDef) world_def = dj_world_def_new(world);
        dj_check_build_overlaps(&stage, world_def, first_slot);
    }
    return stage.problems;
}
