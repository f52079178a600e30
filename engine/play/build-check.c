/* Judges a player's build. A pasted build can hold anything, so nothing is taken on trust: each
 * part is compared with a model of what an allowed tool or stamp would have made. */
#include "level/level-private.h"
#include "play/check-private.h"
#include "play/rules.h"
#include "registry/modules.h"
#include "registry/values.h"

#define SAME_WITHIN 1e-3 /* For values that are worked out from positions. */
/* The least that is paid for of a type sold by length. A part's plain ends are free, so without
 * this, parts of no length would bring any mass for nothing. */
#define LEAST_LENGTH_SOLD 0.1

typedef struct {
    DjStage stage;
    int first_slot;
    double cost;
    GHashTable *uses;       /* <allow> -> how many so far. */
    GHashTable *stamped;    /* Group name -> a level of what its stamp makes. */
    GHashTable *vouched;    /* The parts in those levels that have been matched. */
    const DjTool **made_by; /* By slot. */
} Judge;

static bool is_players(const Judge *judge, const char *id)
{
    return dj_level_find(judge->stage.level, id) >= judge->first_slot;
}

static bool is_number(const DjProperty *property)
{
    return property->kind == DJ_NUMBER || property->kind == DJ_INTEGER;
}

static bool is_in_range(DjActor actor, const DjProperty *property)
{
    const DjPart *range =
        dj_rules_range(actor.stage->level, dj_part_type_name(dj_actor_part(actor)), property->name);

    if (!range || !is_number(property))
        return range != NULL;
    double number = dj_actor_number(actor, property->name);
    return number >= dj_part_number(range, "min") && number <= dj_part_number(range, "max");
}

static bool refers_to_own_parts(const Judge *judge, DjValue refs)
{
    for (int i = 0; i < refs.count; i++)
        if (!is_players(judge, refs.refs[i]) &&
            !dj_rules_is_anchor(judge->stage.level, refs.refs[i]))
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
    if (!is_number(property))
        return dj_value_equal(property->kind, value, made);
    return is_same_number(property, dj_actor_number(actor, property->name),
                          dj_actor_number(model, property->name));
}

/* The first property in which the part differs from the model as no range allows, or NULL. */
static const char *forbidden_change(const Judge *judge, DjActor actor, DjActor model, bool ranges)
{
    static const char *const core[] = {"tags", "family"};
    const DjPart *part = dj_actor_part(actor);
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (int i = 0; i < count + DJ_COUNT(core); i++) {
        const DjProperty *property =
            i < count ? &properties[i] : dj_part_declaration(part, core[i - count]);
        if (!is_as_made(judge, actor, model, property) && !(ranges && is_in_range(actor, property)))
            return property->name;
    }
    return NULL;
}

/* The model stands in the part's place, so that its values "as drawn" are the part's. */
static const char *change_from_presets(const Judge *judge, DjActor actor, const char *presets,
                                       bool ranges)
{
    g_autoptr(DjLevel) level = dj_level_copy(actor.stage->level);
    DjStage stage = dj_stage_for_level(level);
    DjPart *model = dj_part_copy(dj_actor_part(actor));

    while (dj_part_n_set(model) > 0)
        dj_part_unset(model, dj_part_nth_set(model, 0)->name);
    dj_part_apply_presets(model, presets, NULL);
    dj_level_put(level, actor.slot, model);
    return forbidden_change(judge, actor, (DjActor){&stage, actor.slot}, ranges);
}

static int uses_of(const Judge *judge, const DjPart *allowance)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(judge->uses, allowance));
}

static void charge(Judge *judge, DjActor actor, const DjPart *allowance, double units)
{
    int uses = uses_of(judge, allowance) + 1;

    g_hash_table_insert(judge->uses, (void *)allowance, GINT_TO_POINTER(uses));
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

/* Charges for the cheapest allowed tool that makes the part. If none does, `changed` may get the
 * property that is in the way. */
static bool buy(Judge *judge, DjActor actor, const char **changed)
{
    const DjPartType *type = dj_actor_type(actor);
    const DjPart *best = NULL;

    for (int i = 0; type && i < type->n_tools; i++) {
        const DjPart *allowance = dj_rules_allowance(judge->stage.level, type->tools[i].name);
        if (!allowance)
            continue;
        const char *change = change_from_presets(judge, actor, type->tools[i].presets, true);
        if (change) {
            *changed = change;
        } else if (is_better_buy(judge, allowance, best)) {
            best = allowance;
            judge->made_by[actor.slot] = &type->tools[i];
        }
    }
    if (best)
        charge(judge, actor, best, type->cost ? fmax(type->cost(actor), LEAST_LENGTH_SOLD) : 1);
    return best != NULL;
}

static void refuse(DjActor actor, const char *changed)
{
    if (changed)
        dj_actor_error(actor, N_("the rules do not allow this value of “%s”"), changed);
    else
        dj_actor_error(actor, N_("the rules do not allow a <%s>"),
                       dj_part_type_name(dj_actor_part(actor)));
}

/* Whether it is the end that the tool of some part on it would have made. */
static bool is_end(const Judge *judge, DjActor particle, bool ranges, const char **changed)
{
    int count;
    const int *users =
        dj_level_users(judge->stage.level, dj_part_id(dj_actor_part(particle)), &count);

    for (int i = 0; i < count; i++) {
        const DjTool *tool = judge->made_by[users[i]];
        DjActor user = dj_actor_in_slot(particle, users[i]);
        for (int k = 0; tool && k < dj_actor_n_particles(user); k++) {
            if (dj_actor_particle(user, k).slot != particle.slot)
                continue;
            *changed = change_from_presets(judge, particle, tool->particle_presets, ranges);
            if (!*changed)
                return true;
        }
    }
    return false;
}

/* A plain end comes with its part. Any other particle is paid for, if particles have a price. */
static void judge_particle(Judge *judge, DjActor particle)
{
    const char *changed = NULL;

    if (!is_end(judge, particle, false, &changed) && !buy(judge, particle, &changed) &&
        !is_end(judge, particle, true, &changed))
        refuse(particle, changed);
}

/* A stamp's parts are in a group of its name, with a number after it if that was taken. */
static DjLevel *stamp_of_group(Judge *judge, DjActor actor)
{
    const DjRegistry *registry = dj_level_registry(judge->stage.level);
    const char *group = dj_actor_text(actor, "group");
    g_autofree char *name = g_strndup(group, strcspn(group, " "));
    const DjStamp *stamp = dj_registry_find_stamp(registry, name);
    const DjPart *allowance = stamp ? dj_rules_allowance(judge->stage.level, name) : NULL;
    DjLevel *made = g_hash_table_lookup(judge->stamped, group);

    if (made || !allowance)
        return made;

    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    made = dj_level_new(registry);
    stamp->make(made, options);
    g_hash_table_insert(judge->stamped, (char *)group, made);
    charge(judge, actor, allowance, 1);
    return made;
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

/* Each of the stamp's parts vouches for one of the group's. */
static bool is_of_stamp(Judge *judge, DjActor actor)
{
    const DjLevel *made = stamp_of_group(judge, actor);
    DjStage stage = dj_stage_for_level(made);

    if (!made)
        return false;
    dj_level_foreach(made, slot) {
        DjActor model = {&stage, slot};
        if (dj_actor_type(model) == dj_actor_type(actor) &&
            !g_hash_table_contains(judge->vouched, dj_actor_part(model)) &&
            is_drawn_alike(actor, model) && !forbidden_change(judge, actor, model, true))
            return g_hash_table_add(judge->vouched, (void *)dj_actor_part(model));
    }
    return false;
}

static bool lies_in_zones(const DjLevel *level, const DjPart *part, const DjProperty *property)
{
    DjValue value = dj_part_get(part, property->name);

    if (property->kind == DJ_VECTOR)
        return dj_rules_may_build_at(level, value.vector);
    for (int i = 0; i < value.count; i++)
        if (!dj_rules_may_build_at(level, value.points[i]))
            return false;
    return true;
}

static void judge_place(const Judge *judge, DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (int i = 0; i < dj_part_n_on(part); i++)
        if (!is_players(judge, dj_part_on(part, i)) &&
            !dj_rules_is_anchor(judge->stage.level, dj_part_on(part, i)))
            dj_actor_error(actor, N_("“%s” may not be built on"), dj_part_on(part, i));
    for (int i = 0; i < count; i++)
        if ((properties[i].flags & DJ_POSITION) &&
            !lies_in_zones(judge->stage.level, part, &properties[i])) {
            dj_actor_error(actor, N_("it is outside the build zones"));
            break;
        }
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
            continue;
        if (particles)
            judge_particle(judge, actor);
        else if (!buy(judge, actor, &changed))
            refuse(actor, changed);
    }
}

GPtrArray *dj_build_check(const DjLevel *build, int first_slot, double *cost)
{
    g_autoptr(DjLevel) own = dj_level_copy(build); /* Finding users writes to a level. */
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stamped =
        g_hash_table_new_full(dj_text_hash, g_str_equal, NULL, (GDestroyNotify)dj_level_free);
    g_autoptr(GHashTable) vouched = g_hash_table_new(NULL, NULL);
    g_autofree const DjTool **made_by = g_new0(const DjTool *, dj_level_n_slots(build));
    Judge judge = {
        {own, .problems = dj_problems_new()}, first_slot, 0, uses, stamped, vouched, made_by};
    DjActor rules = {&judge.stage, DJ_SLOT_RULES};

    /* Particles come last, since the parts on them say what they may be. */
    judge_parts(&judge, false);
    judge_parts(&judge, true);
    if (judge.cost > dj_actor_number(rules, "budget") + 1e-9)
        dj_actor_error(rules, N_("the build costs %.6g, which is over the budget of %.6g"),
                       judge.cost, dj_actor_number(rules, "budget"));
    if (cost)
        *cost = judge.cost;
    return judge.stage.problems;
}
