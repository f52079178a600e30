/* A game's life, entering and leaving levels, and what it tells its host. */
#include "base/i18n.h"
#include "game/game-struct.h"

static const char *text_or(const DjPart *record, const char *name, const char *otherwise)
{
    return *dj_part_text(record, name) ? dj_part_text(record, name) : otherwise;
}

/* Two entries without an `id` may name one file. */
static void add_level_save(DjSave *save, const DjPart *entry)
{
    const char *wanted = text_or(entry, "id", text_or(entry, "file", "level"));
    DJ_AUTOFREE char *id = dj_text_copy(wanted);

    for (int number = save->levels.count + 1; dj_table_find(&save->indices, id); number++)
        dj_text_replace(&id, dj_text_printf("%s#%d", wanted, number));
    dj_save_level(save, id);
}

DjGame *dj_game_new(DjPack *pack)
{
    DjGame *game = DJ_NEW(DjGame, 1);
    const DjPart *settings = dj_pack_settings(pack);

    game->pack = pack;
    game->save.pack_id = dj_text_copy(text_or(settings, "id", text_or(settings, "title", "pack")));
    game->facts = DJ_NEW(DjLevelFacts, dj_pack_n_levels(pack));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        const DjLevel *level = dj_pack_level(pack, i);
        game->facts[i] = (DjLevelFacts){dj_level_has_goal(level), dj_level_par(level)};
        add_level_save(&game->save, dj_pack_entry(pack, i));
    }
    game->level = game->tool = game->next_level = -1;
    game->view.zoom = 1;
    dj_game_set_viewport(game, 800, 600, dj_box_empty());
    return game;
}

DjGame *dj_game_open(const DjRegistry *registry, const void *bytes, size_t size, DjFault *fault)
{
    DjPack *pack = dj_pack_read_baked(registry, bytes, size, fault);

    return pack ? dj_game_new(pack) : NULL;
}

void dj_game_free(DjGame *game)
{
    if (!game)
        return;
    dj_game_leave(game);

    void *memory[] = {
        game->facts,
        game->offers.items,
        game->settings.items,
        game->hand.spots.items,
        game->hand.path.items,
        game->input.items,
        game->keys.items,
        game->events.items,
        game->goals.items,
        game->reached.items,
        game->trail.items,
        game->traces.points.items,
        game->traces.lines.items,
        game->effects.motes.items,
    };
    for (int i = 0; i < DJ_COUNT(memory); i++)
        free(memory[i]);
    dj_save_clear(&game->save);
    dj_pack_free(game->pack);
    free(game);
}

const DjPack *dj_game_pack(const DjGame *game)
{
    return game->pack;
}

const char *dj_game_id(const DjGame *game)
{
    return game->save.pack_id;
}

void dj_game_leave(DjGame *game)
{
    if (game->phase == DJ_PHASE_MAP)
        return;
    dj_game_store_build(game);
    dj_game_end_run(game);
    dj_game_drop_gesture(game);
    dj_game_select(game, -1);
    dj_game_clear_build(game);
    dj_game_clear_trail(game);
    dj_text_replace(&game->notice, NULL);
    game->n_buttons = 0;
    game->offers.count = game->keys.count = game->goals.count = game->input.count = 0;
    game->events.count = game->effects.motes.count = 0;
    game->level = game->tool = -1;
    game->is_replay = game->is_by_hand = false;
    game->phase = DJ_PHASE_MAP;
    game->revision++;
}

void dj_game_begin_level(DjGame *game, int level, bool is_replay)
{
    dj_game_leave(game);

    DjLevel *bare = dj_level_copy(dj_pack_level(game->pack, level));
    if (!is_replay)
        dj_game_lock_tools(game, bare);
    game->build = (DjBuild){bare, dj_level_copy(bare), dj_level_n_slots(bare), .selected = -1,
                            .last_setting = -1};
    game->level = level;
    game->is_replay = is_replay;
    game->phase = DJ_PHASE_BUILDING;
    game->clock = 0;
    dj_game_list_offers(game);
    dj_game_drop_gesture(game);
    dj_game_review_build(game);
    game->is_by_hand = game->takes_pointer && game->offers.count == 0;
    dj_game_fit_view(game);
    dj_game_reset_view(game);
}

bool dj_game_enter(DjGame *game, int level, DjFault *fault)
{
    if (level < 0 || level >= dj_pack_n_levels(game->pack))
        return dj_fail(fault, DJ_ERROR_USAGE, _("There is no such level."));
    if (!dj_game_is_open(game, level))
        return dj_fail(fault, DJ_ERROR_USAGE, _("Win the level before this one to open it."));
    if (!dj_level_can_run(dj_pack_level(game->pack, level), fault))
        return false;
    dj_game_begin_level(game, level, false);
    dj_game_restore_build(game);
    if (!dj_text_equal(game->save.last_id, dj_game_level_save(game)->id)) {
        dj_text_replace(&game->save.last_id, dj_text_copy(dj_game_level_save(game)->id));
        game->is_unsaved = true;
    }
    return true;
}

static const char *objection_of(const DjGame *game)
{
    if (game->draft.objection)
        return game->draft.objection;
    return game->notice ? game->notice : game->build.objection;
}

static double time_of(const DjGame *game)
{
    if (game->phase == DJ_PHASE_BUILDING)
        return 0;
    return (game->phase == DJ_PHASE_RUNNING ? dj_world_frame(game->run.world)
                                            : game->run.decided_frame) /
           (double)DJ_FRAME_RATE;
}

DjGameStatus dj_game_status(const DjGame *game)
{
    if (game->phase == DJ_PHASE_MAP)
        return (DjGameStatus){game->revision,  DJ_PHASE_MAP,       -1,
                              .tool = -1,      .budget = INFINITY, .time_limit = INFINITY,
                              .next_level = -1};

    bool is_building = game->phase == DJ_PHASE_BUILDING;
    bool has_history = !game->is_replay && (is_building || game->is_by_hand);
    return (DjGameStatus){
        .revision = game->revision,
        .phase = game->phase,
        .level = game->level,
        .has_run_button = !game->is_by_hand || game->is_replay,
        .can_undo = has_history && game->build.past.count > 0,
        .can_redo = has_history && game->build.future.count > 0,
        .can_clear = is_building && dj_game_has_parts(game),
        .is_slow = game->is_slow,
        .is_animating = dj_game_is_run_moving(game) || game->effects.motes.count > 0 ||
                        game->view.is_easing ||
                        (dj_game_is_demonstrating(game) && !game->effects.is_reduced),
        .tool = game->tool,
        .cost = game->draft.level ? game->draft.cost : game->build.cost,
        .budget = dj_part_number(dj_game_rules(game), "budget"),
        .time = time_of(game),
        .time_limit = game->facts[game->level].has_goal
                          ? dj_part_number(dj_game_rules(game), "time-limit")
                          : INFINITY,
        .prompt = dj_game_prompt(game),
        .objection = objection_of(game),
        .soundtrack =
            game->phase == DJ_PHASE_RUNNING || game->music.is_free ? game->music.asset : NULL,
        .verdict = game->verdict,
        .stars = game->stars,
        .is_best = game->is_best,
        .next_level = game->next_level,
        .is_replay = game->is_replay,
        .soundtrack_loops = game->music.loops,
        .is_soundtrack_free = game->music.is_free,
    };
}

const DjLevel *dj_game_level(const DjGame *game)
{
    return game->build.level;
}

DjWorld *dj_game_world(DjGame *game)
{
    return game->run.world;
}
