/* What a <range> demands of a player's part, and bringing new parts within it. */
#include "game/judge.h"
#include "parts/materials.h"
#include "parts/values.h"
#include "world/world-def.h"

const DjPart *dj_range_of(DjActor actor, const DjProperty *property)
{
    const DjLevel *level = dj_actor_level(actor);
    const DjPart *part = dj_actor_part(actor);

    return dj_material_gives(dj_part_material(level, part), part, property->name)
               ? NULL
               : dj_rules_range(level, dj_part_type_name(part), property->name);
}

static bool is_left_as_drawn(DjActor actor, const DjProperty *property)
{
    return property->as_drawn && !dj_part_is_set(dj_actor_part(actor), property->name);
}

bool dj_range_admits(DjActor actor, const DjProperty *property)
{
    const DjPart *range = dj_range_of(actor, property);

    if (!range || !dj_kind_is_number(property->kind))
        return range != NULL;

    double number = dj_actor_number(actor, property->name);
    double slack = is_left_as_drawn(actor, property) ? DJ_DRAWN_WITHIN : 0;
    return number >= dj_part_number(range, "min") - slack &&
           number <= dj_part_number(range, "max") + slack;
}

static bool is_preset_by_allowed_tool(DjActor actor, const DjProperty *property)
{
    const DjPartType *type = dj_actor_type(actor);
    const DjLevel *level = actor.stage->level;

    for (int i = 0; i < type->n_tools; i++) {
        if (!type->tools[i].presets || !dj_rules_allowance(level, type->tools[i].name))
            continue;
        DJ_AUTO(DjPart) made = dj_part_new(dj_level_registry(level), type->name);
        dj_part_apply_presets(made, type->tools[i].presets, NULL);
        if (dj_part_is_set(made, property->name))
            return true;
    }
    return false;
}

bool dj_range_excludes(DjActor actor, const DjProperty *property)
{
    if (!dj_range_of(actor, property) || dj_range_admits(actor, property))
        return false;
    return !property->absent || dj_part_is_set(dj_actor_part(actor), property->name) ||
           !is_preset_by_allowed_tool(actor, property);
}

/* NAN if the range leaves no value that the property accepts. */
static double nearest_admitted(DjActor actor, const DjProperty *property)
{
    const DjPart *range = dj_range_of(actor, property);
    double min = dj_part_number(range, "min"), max = dj_part_number(range, "max");

    if (property->min != 0 || property->max != 0) {
        min = dj_max(min, property->min);
        max = dj_min(max, property->max);
    }
    if (property->kind == DJ_INTEGER) {
        min = ceil(min);
        max = floor(max);
    }

    double number = dj_min(dj_max(dj_actor_number(actor, property->name), min), max);
    bool is_too_low = (property->flags & DJ_ABOVE_MIN) && number <= property->min;
    return min > max || is_too_low ? NAN : number;
}

static void fit_numbers(DjLevel *build, int slot, bool as_drawn)
{
    DjStage stage = dj_stage_for_level(build);
    DjActor actor = {&stage, slot};
    const DjPartType *type = dj_actor_type(actor);

    for (int i = 0; type && i < type->n_properties; i++) {
        const DjProperty *property = &type->properties[i];
        if (!dj_range_excludes(actor, property) || is_left_as_drawn(actor, property) != as_drawn)
            continue;
        double number = nearest_admitted(actor, property);
        if (isnan(number))
            continue;
        DjPart *fitted = dj_part_copy(dj_actor_part(actor));
        dj_part_set_number(fitted, property->name, number);
        dj_level_put(build, slot, fitted);
    }
}

static bool is_unmet_length(const DjWorldDef *world_def, const DjDefinedConstraint *constraint)
{
    const int *ends = &world_def->ends.items[constraint->ends.first];

    if (!dj_constraint_is_rigid_length(&constraint->def))
        return false;

    double stretch = dj_vec_distance(world_def->particles.items[ends[0]].position,
                                     world_def->particles.items[ends[1]].position) -
                     constraint->def.parameters[0];
    bool may_be_slack = !isinf(constraint->def.min_force);
    return (may_be_slack ? stretch : fabs(stretch)) > DJ_DRAWN_WITHIN;
}

static bool starts_strained(const DjLevel *build, int slot)
{
    if (!dj_level_can_run(build, NULL))
        return true;

    DJ_AUTO(DjWorld) world = dj_world_alloc(build);
    DJ_AUTO(DjWorldDef) world_def = dj_world_def_new(world);
    DjSpan constraints = world->table->parts[slot].constraints;

    for (int i = constraints.first; i < constraints.first + constraints.count; i++)
        if (is_unmet_length(world_def, &world_def->constraints.items[i]))
            return true;
    return false;
}

/* A spring or a slack rope may have another length than was drawn. A rigid part that did would
 * jerk its ends, so it stays as drawn, and the build is refused. */
static void fit_drawn_numbers(DjLevel *build, int slot)
{
    DJ_AUTO(DjPart) drawn = dj_part_ref(dj_level_get(build, slot));

    fit_numbers(build, slot, true);
    if (dj_level_get(build, slot) != drawn && starts_strained(build, slot))
        dj_level_put(build, slot, dj_part_ref(drawn));
}

/* Returns whether any was refused. */
static bool fit_refused(DjLevel *build, int first_slot, int from, int first_new, bool particles)
{
    DJ_AUTOFREE DjRuling *rulings = dj_build_rulings(build, first_slot);
    bool any = false;

    for (int slot = from - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        if (rulings[slot].origin != DJ_REFUSED ||
            dj_part_is_particle(dj_level_get(build, slot)) != particles)
            continue;
        any = true;
        fit_numbers(build, slot, false);
        if (slot >= first_new)
            fit_drawn_numbers(build, slot);
    }
    return any;
}

/* Particles come last, since the ends of a part that is refused are refused with it. For the same
 * reason, earlier particles are left alone in a build that had such a part. */
void dj_build_fit_ranges(DjLevel *build, int first_slot, int first_new)
{
    bool had_refused = fit_refused(build, first_slot, first_slot, first_new, false);

    fit_refused(build, first_slot, had_refused ? first_new : first_slot, first_new, true);
}
