/* Judges the parts that a player places together: stamps, and copies of patterns. */
#include "game/copies.h"
#include "game/judge-struct.h"
#include "parts/bodies.h"
#include "parts/patterns.h"
#include "world/calls.h"

/* ---- Stamps ---- */

/* A stamp's parts are in a group of its name, with a number after it if that was taken. */
static const DjStamping *stamping_of_group(DjJudge *judge, DjActor actor)
{
    const char *group = dj_actor_text(actor, "group");
    DJ_AUTOFREE char *name = dj_text_copy_some(group, strcspn(group, " "));
    const DjAllowance *allowance = dj_allowances_find(&judge->allowances, name);
    const DjTableCell *known = dj_table_find(&judge->stamping_numbers, group);

    if (known || !allowance || !allowance->stamp)
        return known ? &judge->stampings.items[known->number] : NULL;

    const DjStamp *stamp = allowance->stamp;
    DJ_AUTO(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    DjLevel *made = dj_level_new(dj_level_registry(judge->stage.level));
    DJ_CALL_TABLE(dj_level_registry(made), stamp, "make", stamp->make(made, options));
    dj_table_claim(&judge->stamping_numbers, group)->number = judge->stampings.count;
    DJ_ARRAY_PUSH(judge->stampings) = (DjStamping){made, DJ_NEW(bool, dj_level_n_slots(made))};
    dj_judge_charge(judge, actor, allowance, 1);
    return &judge->stampings.items[judge->stampings.count - 1];
}

/* A stamp's rod that kept its length but not its shape would be a winch or a loaded spring. Its
 * unchanged particles are plain ends. */
static bool is_like(const DjJudge *judge, DjActor actor, DjActor model)
{
    return dj_is_drawn_alike(actor, model) &&
           (!dj_judge_difference(judge, actor, model, DJ_MAY_TURN | DJ_WITH_RANGES) ||
            (dj_part_is_particle(dj_actor_part(actor)) &&
             !dj_judge_difference(judge, actor, model, DJ_MAY_TURN)));
}

/* Each of the stamp's parts may be matched by one of the group's. */
bool dj_judge_stamped(DjJudge *judge, DjActor actor)
{
    const DjStamping *stamping = stamping_of_group(judge, actor);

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

/* ---- Copies ---- */

static bool is_on_the_same(const DjPart *part, const DjPart *model)
{
    for (int i = 0; i < dj_part_n_on(model) && i < dj_part_n_on(part); i++)
        if (!dj_text_equal(dj_part_on(part, i), dj_part_on(model, i)))
            return false;
    return dj_part_n_on(part) == dj_part_n_on(model);
}

/* Returns whether it is as its model, which is in its slot among the judge's. */
static bool judge_member(const DjJudge *judge, DjActor actor, const DjPart *original)
{
    DjStage stage = dj_stage_for_level(judge->models);
    DjActor model = {&stage, actor.slot};
    const DjPart *part = dj_actor_part(actor);
    const char *changed = dj_judge_difference(judge, actor, model, DJ_AS_COPY);

    if (!is_on_the_same(part, dj_actor_part(model)) ||
        (changed && (dj_part_declaration(part, changed)->flags & DJ_POSITION))) {
        dj_actor_error(actor, N_("a ready-made piece must keep its shape"));
        return false;
    }
    if (changed)
        dj_judge_refuse(actor, changed);
    if (!dj_part_is_plate(part))
        return !changed;
    for (int i = dj_part_n_points(original); i < dj_part_n_points(part); i++)
        dj_judge_ground(judge, actor, dj_part_point(part, i));
    dj_judge_carried(actor, dj_part_n_points(original));
    return !changed;
}

/* Wires and the like are drawn wherever suits the designer, so with any particles it is only those
 * and the parts on them that must lie in the zones. */
static void judge_copy(DjJudge *judge, int first, const DjAllowance *allowance)
{
    const DjLevel *build = judge->stage.level;
    DJ_AUTOFREE DjInts members = dj_build_group_of(build, first, first);
    DJ_AUTOFREE DjInts pattern = dj_pattern_slots(build, allowance->record);
    bool is_whole = dj_copy_remake(judge->models, &pattern, &members), is_sound = is_whole;
    bool has_particles = false;

    dj_judge_charge(judge, (DjActor){&judge->stage, first}, allowance, 1);
    if (!is_whole)
        dj_actor_error((DjActor){&judge->stage, first}, N_("“%s” does not have its proper parts"),
                       allowance->name);
    DJ_ARRAY_EACH(slot, members)
        has_particles |= dj_part_is_particle(dj_level_get(build, *slot));
    for (int i = 0; i < members.count; i++) {
        DjActor actor = {&judge->stage, members.items[i]};

        is_sound = is_sound && judge_member(judge, actor, dj_level_get(build, pattern.items[i]));
        if (!has_particles || dj_actor_n_particles(actor) > 0)
            dj_judge_extent(actor, &judge->zones);
    }
    DJ_ARRAY_EACH(slot, members) {
        judge->rulings[*slot].origin = is_sound ? DJ_COPIED : DJ_MISCOPIED;
        dj_level_put(judge->models, *slot, dj_part_ref(dj_level_get(build, *slot)));
    }
}

void dj_judge_copies(DjJudge *judge)
{
    const DjLevel *build = judge->stage.level;

    for (int slot = judge->first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        DJ_AUTOFREE char *name = dj_copy_source(dj_level_get(build, slot));
        const DjAllowance *allowance = dj_allowances_find(&judge->allowances, name);

        if (allowance && allowance->is_pattern && judge->rulings[slot].origin == DJ_REFUSED)
            judge_copy(judge, slot, allowance);
    }
}
