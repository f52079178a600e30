/* Builds that outlast a sitting: in the player's progress, and as codes to share. */
#include "base/i18n.h"
#include "game/game-struct.h"
#include "game/share.h"

static char *encode(const DjGame *game, int n_inputs)
{
    DJ_AUTO(DjPart) solution =
        dj_solution_new(game->build.level, game->build.first_slot, game->input.items, n_inputs);

    return dj_part_n_children(solution) > 0 ? dj_share_write(dj_game_id(game), "", solution) : NULL;
}

void dj_game_store_build(DjGame *game)
{
    if (!game->is_build_unsaved)
        return;
    game->is_build_unsaved = false;
    if (game->is_replay)
        return;

    DjLevelSave *save = dj_game_level_save(game);
    bool is_unfinished = game->is_by_hand && game->phase == DJ_PHASE_RUNNING;

    dj_text_replace(&save->build, encode(game, is_unfinished ? game->input.count : 0));
    save->frame = is_unfinished ? DJ_MAX(dj_world_frame(game->run.world), game->run.skip_to) : 0;
    save->has_new_build = game->is_unsaved = true;
}

static bool load_code(DjGame *game, const char *code, int frame, DjFault *fault)
{
    DJ_AUTOFREE char *level_id = NULL;
    DJ_AUTO(DjPart) solution =
        dj_share_read(dj_level_registry(game->build.bare), code, NULL, &level_id, fault);

    if (!solution)
        return false;

    /* Only an unfinished game that is played by hand repeats its stored input. */
    DJ_AUTOFREE DjInputLog input = {0};
    DJ_AUTO(DjLevel) build = dj_solution_build(game->build.bare, solution, fault);
    if (!build)
        return false;
    dj_build_follow_rules(build, game->build.first_slot);
    if (game->is_by_hand && frame > 0) {
        input = dj_solution_input(dj_level_registry(build), solution);
        dj_input_log_cut(&input, frame);
    }

    DJ_AUTO(DjPart) kept = dj_solution_new(build, game->build.first_slot, input.items, input.count);
    return dj_game_load_build(game, kept, frame, fault);
}

/* A build that no longer fits is set aside, and is tried again until the player has another. */
void dj_game_restore_build(DjGame *game)
{
    DjLevelSave *save = dj_game_level_save(game);
    const char *code = save->build ? save->build : save->spare;
    DjFault fault;

    if (code && load_code(game, code, DJ_MIN(save->frame, DJ_LAST_STORED_FRAME), &fault)) {
        if (!save->build)
            save->build = DJ_STEAL(save->spare);
        return;
    }
    if (game->is_by_hand && !game->run.world)
        dj_game_start_run(game, 0, NULL);
    if (!code)
        return;
    game->notice = dj_text_printf(_("Your last build no longer fits this level (%s). "
                                    "It has been kept with your progress."),
                                  fault.message);
    if (save->build) {
        dj_text_replace(&save->spare, DJ_STEAL(save->build));
        save->has_new_build = game->is_unsaved = true;
    }
}

char *dj_game_save_progress(DjGame *game)
{
    dj_game_store_build(game);
    game->is_unsaved = false;
    return dj_save_write(&game->save);
}

bool dj_game_has_unsaved_progress(const DjGame *game)
{
    return game->is_unsaved || (game->is_build_unsaved && !game->is_replay);
}

bool dj_game_load_progress(DjGame *game, const char *text, size_t size, DjFault *fault)
{
    __attribute__((cleanup(dj_save_clear))) DjSave stored = {0};

    if (!dj_save_read(&stored, text, size, fault))
        return false;
    if (!dj_text_equal(stored.pack_id, game->save.pack_id))
        return dj_fail(fault, DJ_ERROR_INVALID, _("This is the progress of another game."));
    dj_game_store_build(game);

    DJ_AUTOFREE char *before = dj_save_write(&game->save);
    dj_save_merge(&game->save, &stored);

    DJ_AUTOFREE char *merged = dj_save_write(&game->save);
    if (!dj_text_equal(before, merged)) {
        /* The host has this text, and need not store it again. */
        game->is_unsaved |= strlen(merged) != size || memcmp(merged, text, size) != 0;
        game->revision++;
    }
    return true;
}

DjPart *dj_game_solution(const DjGame *game)
{
    if (game->phase == DJ_PHASE_MAP)
        return NULL;
    return dj_solution_new(game->build.level, game->build.first_slot, game->input.items,
                           game->input.count);
}

char *dj_game_share(const DjGame *game)
{
    DJ_AUTO(DjPart) solution = dj_game_solution(game);

    return solution ? dj_share_write(dj_game_id(game), dj_game_level_save(game)->id, solution)
                    : NULL;
}

static bool is_legal(const DjLevel *level, const DjPart *solution, DjFault *fault)
{
    DJ_AUTO(DjLevel) build = dj_solution_build(level, solution, fault);

    if (!build || !dj_level_can_run(build, fault) || !dj_solution_is_fair(level, solution, fault))
        return false;

    DJ_AUTO(DjProblems) problems = dj_build_check(build, dj_level_n_slots(level), NULL);
    return problems->count == 0 ||
           dj_fail(fault, DJ_ERROR_INVALID, _("The build is against the rules: %s"),
                   problems->items[0].reason);
}

bool dj_game_watch(DjGame *game, const char *code, DjFault *fault)
{
    if (dj_pack_n_levels(game->pack) == 0)
        return dj_fail(fault, DJ_ERROR_INVALID, _("The code is for another game."));

    DJ_AUTOFREE char *level_id = NULL;
    DJ_AUTO(DjPart) solution = dj_share_read(dj_level_registry(dj_pack_level(game->pack, 0)), code,
                                             dj_game_id(game), &level_id, fault);
    if (!solution)
        return false;

    const DjTableCell *known = dj_table_find(&game->save.indices, level_id);
    if (!known || known->number >= dj_pack_n_levels(game->pack))
        return dj_fail(fault, DJ_ERROR_INVALID, _("The code is for a level that this game lacks."));
    if (!is_legal(dj_pack_level(game->pack, known->number), solution, fault))
        return false;
    dj_game_begin_level(game, known->number, true);
    return dj_game_load_build(game, solution, 0, fault) &&
           (game->run.world || dj_game_start_run(game, 0, fault));
}
