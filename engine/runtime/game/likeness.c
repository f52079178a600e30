/* Compares a player's part with a model of what the rules let them make. */
#include "game/judge-struct.h"
#include "parts/materials.h"
#include "parts/values.h"
#include "world/calls.h"

#define SAME_WITHIN 1e-3 /* For values that are worked out from positions. */
#define SAME_PLACE 1e-6  /* Metres. */

bool dj_judge_may_build_on(const DjJudge *judge, const char *id)
{
    int slot = dj_level_find(judge->stage.level, id);

    return slot >= 0 && judge->may_build_on[slot];
}

static bool refers_to_own_parts(const DjJudge *judge, DjValue refs)
{
    for (int i = 0; i < refs.count; i++)
        if (!dj_judge_may_build_on(judge, refs.refs[i]))
            return false;
    return true;
}

static bool is_same_number(const DjProperty *property, double number, double wanted)
{
    double tolerance = property->as_drawn ? SAME_WITHIN : 0;

    return number == wanted || fabs(number - wanted) <= tolerance ||
           ((property->flags & DJ_HANDED) && fabs(number + wanted) <= tolerance);
}

static DjValue value_of(DjActor actor, const char *name)
{
    return dj_part_get(dj_value_holder(dj_actor_level(actor), dj_actor_part(actor), name), name);
}

/* Positions are judged by the build zones. A stamp may have been turned or mirrored. A pattern that
 * a player named would be spawned for nothing. */
static bool is_as_made(const DjJudge *judge, DjActor actor, DjActor model,
                       const DjProperty *property, bool may_turn)
{
    DjValue value = value_of(actor, property->name), made = value_of(model, property->name);

    if (property->flags & (DJ_POSITION | DJ_HEADING))
        return true;
    if (property->kind == DJ_REFS)
        return refers_to_own_parts(judge, value) &&
               (!(property->flags & DJ_PATTERN) || value.count == made.count);
    if (may_turn && (property->flags & DJ_DIRECTION))
        return fabs(dj_vec_length(value.vector) - dj_vec_length(made.vector)) <= SAME_WITHIN;
    if (!dj_kind_is_number(property->kind))
        return dj_value_equal(property->kind, value, made);
    return is_same_number(property, dj_actor_number(actor, property->name),
                          dj_actor_number(model, property->name));
}

static bool is_as_copied(DjActor actor, DjActor model, const DjProperty *property)
{
    DjValue value = value_of(actor, property->name), made = value_of(model, property->name);

    if (dj_part_is_set(dj_actor_part(actor), property->name) !=
            dj_part_is_set(dj_actor_part(model), property->name) &&
        (property->as_drawn || property->absent))
        return false;
    if (!(property->flags & DJ_POSITION))
        return dj_value_equal(property->kind, value, made);
    if (property->kind == DJ_VECTOR)
        return dj_vec_distance(value.vector, made.vector) <= SAME_PLACE;
    for (int i = 0; i < DJ_MIN(value.count, made.count); i++)
        if (dj_vec_distance(value.points[i], made.points[i]) > SAME_PLACE)
            return false;
    return value.count == made.count;
}

static bool is_allowed(const DjJudge *judge, DjActor actor, DjActor model,
                       const DjProperty *property, unsigned likeness)
{
    const DjPart *part = dj_actor_part(actor);
    bool has_ranges = likeness & DJ_WITH_RANGES;

    /* A material's end that is given the usual mass has a kilogram more than one that is not. */
    if (dj_part_is_particle(part) && dj_part_keeps_default(part, property->name) &&
        dj_part_is_set(part, property->name) !=
            dj_part_is_set(dj_actor_part(model), property->name))
        return (likeness & ~DJ_MAY_TURN) && dj_range_admits(actor, property);
    if (likeness & DJ_AS_COPY)
        return is_as_copied(actor, model, property) || dj_range_admits(actor, property);
    return (has_ranges && dj_range_admits(actor, property)) ||
           (is_as_made(judge, actor, model, property, likeness & DJ_MAY_TURN) &&
            !(has_ranges && dj_range_excludes(actor, property)));
}

const char *dj_judge_difference(const DjJudge *judge, DjActor actor, DjActor model,
                                unsigned likeness)
{
    const DjPart *part = dj_actor_part(actor);
    int count, n_core;
    const DjProperty *properties = dj_part_properties(part, &count);
    const DjProperty *core = dj_core_properties(&n_core);

    for (int i = 0; i < count + n_core; i++) {
        const char *name = (i < count ? &properties[i] : &core[i - count])->name;
        bool counts = i < count ||
                      ((dj_part_is_set(part, name) || dj_part_is_set(dj_actor_part(model), name)) &&
                       !dj_words_contain("name group layer prefab-part", name));

        if (counts && !is_allowed(judge, actor, model, dj_part_declaration(part, name), likeness))
            return name;
    }
    return NULL;
}

/* The model stands in the part's place, so that its values "as drawn" are the part's. An end that
 * one material made weighs the same as one that another did. */
const char *dj_judge_difference_from_tool(const DjJudge *judge, DjActor actor, DjTypedTool with,
                                          bool is_end, unsigned likeness)
{
    const DjPart *part = dj_actor_part(actor);
    DjStage stage = dj_stage_for_level(judge->models);
    DjPart *model = dj_part_copy(part);

    while (dj_part_n_set(model) > 0)
        dj_part_unset(model, dj_part_nth_set(model, 0)->name);
    dj_part_apply_presets(model, is_end ? with.tool->particle_presets : with.tool->presets, NULL);
    dj_part_make_of(model, is_end ? dj_end_material(with) : with.material);
    if (is_end && dj_end_material(with) && dj_part_material_name(part))
        dj_part_set_text(model, DJ_MATERIAL, dj_part_material_name(part));
    dj_level_put(judge->models, actor.slot, model);

    const char *changed =
        dj_judge_difference(judge, actor, (DjActor){&stage, actor.slot}, likeness);
    dj_level_put(judge->models, actor.slot, dj_part_ref(part));
    return changed;
}

bool dj_is_drawn_alike(DjActor actor, DjActor model)
{
    int count;
    const DjProperty *properties = dj_part_properties(dj_actor_part(actor), &count);

    for (const DjProperty *property = properties; property < properties + count; property++)
        if (property->as_drawn && !is_same_number(property, dj_actor_as_drawn(actor, property),
                                                  dj_actor_as_drawn(model, property)))
            return false;
    return true;
}
