/* The player's build: judging changes to it, making them and undoing them. */
#include "base/i18n.h"
#include "game/game-struct.h"
#include "game/share.h"

enum { MOST_STEPS = 200 };

void dj_draft_clear(DjDraft *draft)
{
    dj_level_free(draft->level);
    free(draft->objection);
    *draft = (DjDraft){0};
}

/* What breaks the rules, and what would stop a run. */
static DjProblems *find_faults(const DjLevel *level, int first_slot, double *cost)
{
    DjProblems *faults = dj_build_check(level, first_slot, cost);
    DJ_AUTO(DjProblems) problems = dj_problems_new();
    DjStage stage = {level, .problems = problems};

    dj_check_parts(&stage);
    DJ_ARRAY_EACH(problem, *problems)
        if (problem->is_error) {
            DJ_ARRAY_PUSH(*faults) = *problem;
            problem->message = NULL;
        }
    return faults;
}

/* A sentence for a player, who never sees a part's id. */
static char *explain(const DjProblem *fault, const DjLevel *level, double cost)
{
    double budget = dj_part_number(dj_level_get(level, DJ_SLOT_RULES), "budget");

    if (fault->slot == DJ_SLOT_RULES && cost > budget)
        return dj_text_printf(_("That is %g over the budget."), dj_price_shown(cost - budget));
    if (fault->other >= 0)
        return dj_text_copy(_("Something is in the way."));

    char *sentence = dj_text_printf("%s.", fault->reason);
    if (*sentence >= 'a' && *sentence <= 'z')
        *sentence -= 'a' - 'A';
    return sentence;
}

static const DjProblem *first_new_fault(const DjProblems *faults, const DjBuild *build)
{
    DJ_AUTO(DjProblems) old = find_faults(build->level, build->first_slot, NULL);
    DJ_AUTOFREE DjTable said = {0};

    DJ_ARRAY_EACH(fault, *old)
        dj_table_claim(&said, fault->message);
    DJ_ARRAY_EACH(fault, *faults)
        if (!dj_table_find(&said, fault->message))
            return fault;
    return faults->items;
}

void dj_game_propose(DjGame *game, DjLevel *level)
{
    const DjBuild *build = &game->build;
    DjDraft *draft = &game->draft;

    dj_draft_clear(draft);
    *draft = (DjDraft){level, build->cost};
    if (dj_level_n_slots(level) - build->first_slot > DJ_MOST_BUILD_PARTS) {
        draft->objection =
            dj_text_printf(_("A build can have at most %d parts."), DJ_MOST_BUILD_PARTS);
        return;
    }
    for (int slot = DJ_FIRST_SLOT; slot < build->first_slot; slot++)
        if (dj_level_get(level, slot) != dj_level_get(build->level, slot)) {
            draft->objection = dj_text_copy(_("The level’s own parts cannot be changed."));
            return;
        }
    dj_build_fit_ranges(level, build->first_slot, dj_level_n_slots(build->level));

    /* A build that breaks the rules already, as an old one may, can still be mended bit by bit. */
    DJ_AUTO(DjProblems) faults = find_faults(level, build->first_slot, &draft->cost);
    if (faults->count > build->n_faults)
        draft->objection = explain(build->n_faults ? first_new_fault(faults, build) : faults->items,
                                   level, draft->cost);
}

void dj_game_review_build(DjGame *game)
{
    DjBuild *build = &game->build;
    DJ_AUTO(DjProblems) faults = find_faults(build->level, build->first_slot, &build->cost);

    build->n_faults = faults->count;
    dj_text_replace(&build->objection,
                    faults->count ? explain(faults->items, build->level, build->cost) : NULL);
    dj_text_replace(&game->notice, NULL);
    dj_game_count_offers(game);
    dj_game_survey_level(game);
    dj_game_tally_goals(game);
    dj_game_list_settings(game);
    game->are_traces_stale = true;
    game->revision++;
}

static DjBuildStep present_step(const DjGame *game)
{
    const DjInputLog *input = game->is_by_hand ? &game->input : &game->build.script;

    return (DjBuildStep){
        dj_solution_new(game->build.level, game->build.first_slot, input->items, input->count),
        game->run.world ? DJ_MAX(dj_world_frame(game->run.world), game->run.skip_to) : 0,
    };
}

static void drop_steps(DjBuildSteps *steps, int count)
{
    for (int i = 0; i < count; i++)
        dj_part_unref(steps->items[i].solution);
    steps->count -= count;
    if (count > 0)
        memmove(steps->items, steps->items + count, steps->count * sizeof(DjBuildStep));
}

void dj_game_remember_step(DjGame *game)
{
    DjBuild *build = &game->build;

    DJ_ARRAY_PUSH(build->past) = present_step(game);
    drop_steps(&build->past, build->past.count > MOST_STEPS);
    drop_steps(&build->future, build->future.count);
    build->last_setting = -1;
    game->is_build_unsaved = true;
}

void dj_game_clear_build(DjGame *game)
{
    DjBuild *build = &game->build;

    drop_steps(&build->past, build->past.count);
    drop_steps(&build->future, build->future.count);
    free(build->past.items);
    free(build->future.items);
    free(build->script.items);
    free(build->objection);
    dj_level_free(build->level);
    dj_level_free(build->bare);
    *build = (DjBuild){0};
}

/* Makes the player's parts in `changed` the build, without the empty slots among them. */
static void adopt(DjGame *game, const DjLevel *changed, int selected)
{
    DjBuild *build = &game->build;

    dj_level_free(build->level);
    build->level = dj_level_copy(build->bare);
    build->selected = -1;
    for (int slot = build->first_slot - 1; (slot = dj_level_next(changed, slot)) >= 0;) {
        int added = dj_level_add(build->level, dj_part_ref(dj_level_get(changed, slot)));
        build->selected = slot == selected ? added : build->selected;
    }
    build->script.count = game->input.count = 0;
    dj_game_review_build(game);
}

static bool changes_nothing(const DjBuild *build, const DjLevel *changed)
{
    for (int slot = build->first_slot; slot < dj_level_n_slots(changed); slot++)
        if (!dj_part_equal(dj_level_get(changed, slot), dj_level_get(build->level, slot)))
            return false;
    return dj_level_n_parts(changed) == dj_level_n_parts(build->level);
}

bool dj_game_commit(DjGame *game, int selected)
{
    DjDraft *draft = &game->draft;
    bool is_made =
        draft->level && !draft->objection && !changes_nothing(&game->build, draft->level);

    if (is_made) {
        dj_game_remember_step(game);
        adopt(game, draft->level, selected);
    } else if (draft->objection) {
        dj_text_replace(&game->notice, DJ_STEAL(draft->objection));
        dj_game_play_sound(game, DJ_SOUND_REFUSE, 0.7, 1);
    }
    dj_draft_clear(draft);
    return is_made;
}

bool dj_game_load_build(DjGame *game, const DjPart *solution, int frame, DjFault *fault)
{
    DjBuild *build = &game->build;
    DJ_AUTO(DjLevel) level = dj_solution_build(build->bare, solution, fault);

    if (!level || !dj_solution_is_fair(build->bare, solution, fault))
        return false;
    dj_game_end_run(game);
    dj_game_drop_gesture(game);
    adopt(game, level, dj_level_n_slots(level) - 1);
    free(build->script.items);
    free(game->input.items);
    build->script = dj_solution_input(dj_level_registry(level), solution);
    game->input = dj_input_log_copy(&build->script);
    if (game->is_by_hand)
        dj_game_start_run(game, build->script.count > 0 ? frame : 0, NULL);
    return true;
}

bool dj_game_set_solution(DjGame *game, const DjPart *solution, DjFault *fault)
{
    if (game->is_replay)
        dj_game_stop(game);
    if (game->phase == DJ_PHASE_MAP)
        return dj_fail(fault, DJ_ERROR_USAGE, _("No level is being played."));

    DJ_AUTO(DjLevel) level = dj_solution_build(game->build.bare, solution, fault);
    if (!level || !dj_solution_is_fair(level, solution, fault))
        return false;
    dj_game_remember_step(game);
    return dj_game_load_build(game, solution, 0, fault);
}

static void travel(DjGame *game, DjBuildSteps *from, DjBuildSteps *to)
{
    DjBuildStep step = from->items[--from->count];

    DJ_ARRAY_PUSH(*to) = present_step(game);
    dj_game_load_build(game, step.solution, step.frame, NULL);
    dj_part_unref(step.solution);
    game->build.last_setting = -1;
    game->is_build_unsaved = true;
    dj_game_play_sound(game, DJ_SOUND_BUTTON, 0.6, from == &game->build.past ? 0.85 : 1.15);
}

void dj_game_undo(DjGame *game)
{
    if (dj_game_status(game).can_undo)
        travel(game, &game->build.past, &game->build.future);
}

void dj_game_redo(DjGame *game)
{
    if (dj_game_status(game).can_redo)
        travel(game, &game->build.future, &game->build.past);
}

/* Taking parts away is never refused. */
static void commit_removal(DjGame *game, DjLevel *rest)
{
    dj_game_drop_gesture(game);
    game->draft.level = rest;
    if (dj_game_commit(game, -1))
        dj_game_play_sound(game, DJ_SOUND_ERASE, 0.7, 1);
}

void dj_game_erase(DjGame *game, int slot)
{
    DJ_AUTOFREE DjInts doomed = dj_build_group_of(game->build.level, game->build.first_slot, slot);
    DjLevel *rest = dj_level_copy(game->build.level);

    /* A stamp's particles stay while other parts are on them. */
    DJ_ARRAY_EACH(each, doomed) {
        const DjPart *part = dj_level_get(rest, *each);
        if (part && (doomed.count == 1 || !dj_part_is_particle(part)))
            dj_build_remove(rest, game->build.first_slot, *each);
    }
    if (dj_part_equal(dj_level_get(rest, slot), dj_level_get(game->build.level, slot)))
        dj_build_remove(rest, game->build.first_slot, slot);
    commit_removal(game, rest);
}

void dj_game_erase_selected(DjGame *game)
{
    if (game->phase == DJ_PHASE_BUILDING && game->build.selected >= 0)
        dj_game_erase(game, game->build.selected);
}

void dj_game_clear(DjGame *game)
{
    if (dj_game_status(game).can_clear)
        commit_removal(game, dj_level_copy(game->build.bare));
}
