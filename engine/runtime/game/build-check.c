/* Judges a player's build. A pasted build can hold anything, so nothing is taken on trust: each
 * part is compared with a model of what an allowed tool or stamp would have made. */
#include "game/judge.h"
#include "parts/values.h"
#include "world/part-search.h"
#include "world/world-def.h"

#define SAME_WITHIN 1e-3 /* For values that are worked out from positions. */
/* The least that is paid for of a type sold by length. A part's plain ends are free, so without
 * this, parts of no length would bring any mass for nothing. */
#define LEAST_LENGTH_SOLD 0.1
#define LEAST_AREA_SOLD 0.01

/* One use of a stamp. */
typedef struct {
    DjLevel *made;
    bool *is_matched; /* By its slots. */
} Stamping;

typedef struct {
    DjStage stage;
    int first_slot;
    double cost;
    DjTable uses; /* Tool's name -> how many so far. */
    DJ_ARRAY(Stamping) stampings;
    DjTable stamping_numbers; /* Group's name -> its index there. */
    const DjTool **made_by;   /* By slot. */
    DjOrigin *origins;        /* By slot. */
    bool *may_build_on;       /* By slot. */
    DjZones zones;
    DjLevel *models; /* A copy of the build, in which a model takes a part's place. */
} Judge;

static bool may_build_on(const Judge *judge, const char *id)
{
    int slot = dj_level_find(judge->stage.level, id);

    return slot >= 0 && judge->may_build_on[slot];
}

static bool refers_to_own_parts(const Judge *judge, DjValue refs)
{
    for (int i = 0; i < refs.count; i++)
        if (!may_build_on(judge, refs.refs[i]))
            return false;
    return true;
}

static bool is_same_number(const DjProperty *property, double number, double wanted)
{
    double tolerance = property->as_drawn ? SAME_WITHIN : 0;

    return number == wanted || fabs(number - wanted) <= tolerance ||
           ((property->flags & DJ_HANDED) && fabs(number + wanted) <= tolerance);
}

/* Positions are judged by the build zones. A stamp may have been turned or mirrored. */
static bool is_as_made(const Judge *judge, DjActor actor, DjActor model, const DjProperty *property)
{
    DjValue value = dj_part_get(dj_actor_part(actor), property->name);
    DjValue made = dj_part_get(dj_actor_part(model), property->name);

    if (property->flags & (DJ_POSITION | DJ_HEADING))
        return true;
    if (property->kind == DJ_REFS)
        return refers_to_own_parts(judge, value);
    if (property->flags & DJ_DIRECTION)
        return fabs(dj_vec_length(value.vector) - dj_vec_length(made.vector)) <= SAME_WITHIN;
    if (!dj_kind_is_number(property->kind))
        return dj_value_equal(property->kind, value, made);
    return is_same_number(property, dj_actor_number(actor, property->name),
                          dj_actor_number(model, property->name));
}

/* The first property in which the part differs from the model as no range allows, or which is
 * outside its range; or NULL. Without `ranges`, it must just be the model. */
static const char *forbidden_change(const Judge *judge, DjActor actor, DjActor model, bool ranges)
{
    static const char *const core[] = {"tags", "family"};
    const DjPart *part = dj_actor_part(actor);
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (int i = 0; i < count + DJ_COUNT(core); i++) {
        const DjProperty *property =
            i < count ? &properties[i] : dj_part_declaration(part, core[i - count]);
        if (ranges && dj_range_admits(actor, property))
            continue;
        if (!is_as_made(judge, actor, model, property) ||
            (ranges && dj_range_excludes(actor, property)))
            return property->name;
    }
    return NULL;
}

/* The model stands in the part's place, so that its values "as drawn" are the part's. */
static const char *change_from_presets(const Judge *judge, DjActor actor, const char *presets,
                                       bool ranges)
{
    DjStage stage = dj_stage_for_level(judge->models);
    DjPart *model = dj_part_copy(dj_actor_part(actor));

    while (dj_part_n_set(model) > 0)
        dj_part_unset(model, dj_part_nth_set(model, 0)->name);
    dj_part_apply_presets(model, presets, NULL);
    dj_level_put(judge->models, actor.slot, model);

    const char *changed = forbidden_change(judge, actor, (DjActor){&stage, actor.slot}, ranges);
    dj_level_put(judge->models, actor.slot, dj_part_ref(dj_actor_part(actor)));
    return changed;
}

/* NULL too if none may be used. */
static const DjPart *usable_allowance(const Judge *judge, const char *tool)
{
    const DjPart *allowance = dj_rules_allowance(judge->stage.level, tool);

    return allowance && dj_part_number(allowance, "most") > 0 ? allowance : NULL;
}

static int uses_of(const Judge *judge, const DjPart *allowance)
{
    const DjTableCell *uses = dj_table_find(&judge->uses, dj_part_text(allowance, "name"));

    return uses ? uses->number : 0;
}

static void charge(Judge *judge, DjActor actor, const DjPart *allowance, double units)
{
    int uses = ++dj_table_claim(&judge->uses, dj_part_text(allowance, "name"))->number;

    judge->cost += units * dj_part_number(allowance, "cost");
    if (uses > dj_part_number(allowance, "most"))
        dj_actor_error(actor, N_("“%s” is used more often than the %d allowed"),
                       dj_part_text(allowance, "name"), (int)dj_part_number(allowance, "most"));
}

static bool is_better_buy(const Judge *judge, const DjPart *allowance, const DjPart *best)
{
    if (!best || uses_of(judge, best) >= dj_part_number(best, "most"))
        return true;
    return uses_of(judge, allowance) < dj_part_number(allowance, "most") &&
           dj_part_number(allowance, "cost") < dj_part_number(best, "cost");
}

/* `name` may be NULL. */
static bool is_out_of_range(DjActor actor, const char *name)
{
    return name && dj_range_excludes(actor, dj_part_declaration(dj_actor_part(actor), name));
}

/* Charges for the cheapest allowed tool that makes the part. If none does, `changed` may get the
 * property that is in the way. */
static bool buy(Judge *judge, DjActor actor, const char **changed)
{
    const DjPartType *type = dj_actor_type(actor);
    const DjPart *best = NULL;

    for (int i = 0; type && i < type->n_tools; i++) {
        const DjPart *allowance = usable_allowance(judge, type->tools[i].name);
        if (!allowance)
            continue;
        const char *change = change_from_presets(judge, actor, type->tools[i].presets, true);
        if (change) {
            *changed = is_out_of_range(actor, *changed) ? *changed : change;
        } else if (is_better_buy(judge, allowance, best)) {
            best = allowance;
            judge->made_by[actor.slot] = &type->tools[i];
        }
    }
    double least = dj_actor_is_plate(actor) ? LEAST_AREA_SOLD : LEAST_LENGTH_SOLD;
    if (best)
        charge(judge, actor, best, type->cost ? dj_max(type->cost(actor), least) : 1);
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

static void refuse(DjActor actor, const char *changed)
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
static bool is_end(const Judge *judge, DjActor particle, bool ranges, const char **changed)
{
    for (DjActor user = dj_actor_first_on(particle); dj_actor_exists(user);
         user = dj_actor_next_on(user, particle)) {
        const DjTool *tool = judge->made_by[user.slot];
        if (!tool)
            continue;
        *changed = change_from_presets(judge, particle, tool->particle_presets, ranges);
        if (!*changed)
            return true;
    }
    return false;
}

/* A plain end comes with its part, and no range binds it. Any other particle is paid for, if
 * particles have a price. */
static DjOrigin particle_origin(Judge *judge, DjActor particle, const char **changed)
{
    if (is_end(judge, particle, false, changed))
        return DJ_AN_END;
    if (buy(judge, particle, changed))
        return DJ_BOUGHT;
    return is_end(judge, particle, true, changed) ? DJ_AN_END : DJ_REFUSED;
}

/* A stamp's parts are in a group of its name, with a number after it if that was taken. */
static const Stamping *stamping_of_group(Judge *judge, DjActor actor)
{
    const DjRegistry *registry = dj_level_registry(judge->stage.level);
    const char *group = dj_actor_text(actor, "group");
    DJ_AUTOFREE char *name = dj_text_copy_some(group, strcspn(group, " "));
    const DjStamp *stamp = dj_registry_find_stamp(registry, name);
    const DjPart *allowance = stamp ? usable_allowance(judge, name) : NULL;
    const DjTableCell *known = dj_table_find(&judge->stamping_numbers, group);

    if (known || !allowance)
        return known ? &judge->stampings.items[known->number] : NULL;

    DJ_AUTO(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    DjLevel *made = dj_level_new(registry);
    stamp->make(made, options);
    dj_table_claim(&judge->stamping_numbers, group)->number = judge->stampings.count;
    DJ_ARRAY_PUSH(judge->stampings) = (Stamping){made, DJ_NEW(bool, dj_level_n_slots(made))};
    charge(judge, actor, allowance, 1);
    return &judge->stampings.items[judge->stampings.count - 1];
}

/* A stamp's rod that kept its length but not its shape would be a winch or a loaded spring. */
static bool is_drawn_alike(DjActor actor, DjActor model)
{
    int count;
    const DjProperty *properties = dj_part_properties(dj_actor_part(actor), &count);

    for (const DjProperty *property = properties; property < properties + count; property++)
        if (property->as_drawn &&
            !is_same_number(property, property->as_drawn(actor), property->as_drawn(model)))
            return false;
    return true;
}

/* A stamp's unchanged particles are plain ends. */
static bool is_like(const Judge *judge, DjActor actor, DjActor model)
{
    return is_drawn_alike(actor, model) && (!forbidden_change(judge, actor, model, true) ||
                                            (dj_part_is_particle(dj_actor_part(actor)) &&
                                             !forbidden_change(judge, actor, model, false)));
}

/* Each of the stamp's parts may be matched by one of the group's. */
static bool is_of_stamp(Judge *judge, DjActor actor)
{
    const Stamping *stamping = stamping_of_group(judge, actor);

    if (!stamping)
        return false;

    DjStage stage = dj_stage_for_level(stamping->made);
    dj_level_foreach(stamping->made, slot) {
        DjActor model = {&stage, slot};
        if (dj_actor_type(model) == dj_actor_type(actor) && !stamping->is_matched[slot] &&
            is_like(judge, actor, model)) {
            stamping->is_matched[slot] = true;
            return true;
        }
    }
    return false;
}

static void judge_place(const Judge *judge, DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);

    for (int i = 0; i < dj_part_n_on(part); i++)
        if (!may_build_on(judge, dj_part_on(part, i)))
            dj_actor_error(actor, N_("“%s” may not be built on"), dj_part_on(part, i));
    dj_judge_extent(actor, &judge->zones);
}

static void judge_parts(Judge *judge, bool particles)
{
    const DjLevel *build = judge->stage.level;

    for (int slot = judge->first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        DjActor actor = {&judge->stage, slot};
        const char *changed = NULL;
        if (dj_part_is_particle(dj_actor_part(actor)) != particles)
            continue;
        judge_place(judge, actor);
        if (is_of_stamp(judge, actor))
            judge->origins[slot] = DJ_STAMPED;
        else if (particles)
            judge->origins[slot] = particle_origin(judge, actor, &changed);
        else
            judge->origins[slot] = buy(judge, actor, &changed) ? DJ_BOUGHT : DJ_REFUSED;

        if (judge->origins[slot] == DJ_REFUSED)
            refuse(actor, changed);
        else if (judge->origins[slot] == DJ_BOUGHT && dj_actor_lacks_line(actor))
            dj_actor_error(actor, N_("there is no part between “%s” and “%s” to attach it to"),
                           dj_part_on(dj_actor_part(actor), 1),
                           dj_part_on(dj_actor_part(actor), 2));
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
        if (slot >= 0)
            ground[slot] = true;
    }
    return ground;
}

static DjProblems *judge_build(const DjLevel *build, int first_slot, double *cost,
                               DjOrigin *origins, DjTable *uses)
{
    DJ_AUTO(DjLevel) models = dj_level_copy(build);
    DJ_AUTOFREE const DjTool **made_by = DJ_NEW(const DjTool *, dj_level_n_slots(build));
    DJ_AUTOFREE DjOrigin *own_origins = origins ? NULL : DJ_NEW(DjOrigin, dj_level_n_slots(build));
    DJ_AUTOFREE bool *ground = find_building_ground(build, first_slot);
    DjSearchIndex index = {0};
    Judge judge = {
        .stage = {build, .problems = dj_problems_new(), .index = &index},
        .first_slot = first_slot,
        .made_by = made_by,
        .origins = origins ?: own_origins,
        .may_build_on = ground,
        .zones = dj_rules_zones(build),
        .models = models,
    };
    DjActor rules = {&judge.stage, DJ_SLOT_RULES};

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
    dj_search_index_clear(&index);
    return judge.stage.problems;
}

DjProblems *dj_build_judge(const DjLevel *build, int first_slot, double *cost, DjOrigin *origins)
{
    DJ_AUTOFREE DjTable uses = {0};

    return judge_build(build, first_slot, cost, origins, &uses);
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
