/* Which levels are open, what wins and losses change, and hints. */
#include "base/i18n.h"
#include "game/game-struct.h"

static const char *const hint_names[] = {"hint", "second-hint", "third-hint"};

static bool has_level(const DjGame *game, int level)
{
    return level >= 0 && level < dj_pack_n_levels(game->pack);
}

/* The nearest level with a goal below this one, or -1: a sandbox holds nobody up. */
static int gate_before(const DjGame *game, int level)
{
    do
        level--;
    while (level >= 0 && !game->facts[level].has_goal);
    return level;
}

bool dj_game_is_open(const DjGame *game, int level)
{
    const DjLevelSave *saves = game->save.levels.items;
    int gate = gate_before(game, level);

    return gate < 0 || saves[gate].is_passed || saves[level].is_passed;
}

void dj_game_lock_tools(const DjGame *game, DjLevel *level)
{
    DJ_AUTOFREE bool *is_won = DJ_NEW(bool, dj_pack_n_levels(game->pack));

    for (int i = 0; i < dj_pack_n_levels(game->pack); i++)
        is_won[i] =
            game->facts[i].has_goal ? game->save.levels.items[i].is_won : dj_game_is_open(game, i);
    dj_rules_lock_tools(level, game->pack, is_won);
}

static int stars_for(const DjGame *game, int level, double cost)
{
    return dj_level_stars(dj_pack_level(game->pack, level), game->facts[level].par, cost);
}

DjLevelStatus dj_game_level_status(const DjGame *game, int level)
{
    DJ_REQUIRE(has_level(game, level), (DjLevelStatus){""});

    const DjLevelSave *save = &game->save.levels.items[level];
    return (DjLevelStatus){
        .title = dj_level_title(dj_pack_level(game->pack, level)),
        .has_goal = game->facts[level].has_goal,
        .is_open = dj_game_is_open(game, level),
        .is_won = save->is_won,
        .stars = save->is_won ? stars_for(game, level, save->best_cost) : 0,
        .par = game->facts[level].par,
        .best_cost = save->best_cost,
        .best_frames = save->best_frames,
        .id = save->id,
    };
}

int dj_game_suggested_level(const DjGame *game)
{
    const DjSave *save = &game->save;
    const DjTableCell *last = save->last_id ? dj_table_find(&save->indices, save->last_id) : NULL;

    for (int i = 0; i < dj_pack_n_levels(game->pack); i++)
        if (game->facts[i].has_goal && !save->levels.items[i].is_passed && dj_game_is_open(game, i))
            return i;
    return last && has_level(game, last->number) ? last->number : 0;
}

void dj_game_draw_thumbnail(const DjGame *game, int level, DjShapeList *list, int width, int height)
{
    DJ_REQUIRE(has_level(game, level));

    const DjLevel *shown = dj_pack_level(game->pack, level);
    DjCamera camera = dj_camera_for_level(shown, NULL, width, height);

    dj_shape_list_begin(list, &camera, 0);
    dj_shape_list_add_level(list, shown);
}

static void add_to_verdict(DjGame *game, const char *line)
{
    if (*line)
        dj_text_replace(&game->verdict, game->verdict
                                            ? dj_text_printf("%s\n%s", game->verdict, line)
                                            : dj_text_copy(line));
}

static void announce_new_tools(DjGame *game)
{
    const DjRegistry *registry = dj_level_registry(game->build.bare);
    char **names = dj_words_split(dj_part_text(dj_pack_entry(game->pack, game->level), "unlocks"));

    for (char **name = names; *name; name++) {
        const DjTool *tool = dj_registry_find_tool(registry, *name, NULL);
        const DjStamp *stamp = dj_registry_find_stamp(registry, *name);
        const char *plain = tool ? tool->label : stamp ? stamp->label : NULL;
        const char *label = dj_pack_own_tool(game->pack, *name)
                                ?: (plain ? dj_registry_translate(registry, plain) : NULL);
        /* Translators: %s is the name of a tool, such as "Rod". */
        DJ_AUTOFREE char *line = label ? dj_text_printf(_("New tool: %s"), label) : NULL;

        add_to_verdict(game, line ?: "");
    }
    dj_words_free(names);
}

void dj_game_record_win(DjGame *game)
{
    DjLevelSave *save = dj_game_level_save(game);

    game->stars = stars_for(game, game->level, game->build.cost);
    if (game->is_replay)
        return;
    add_to_verdict(game, dj_part_text(dj_pack_entry(game->pack, game->level), "win-text"));
    if (!save->is_won)
        announce_new_tools(game);

    bool was_won = save->is_won;
    game->is_best = dj_level_save_score(save, game->build.cost, game->run.decided_frame) && was_won;
    save->is_passed = save->has_new_rank = game->is_unsaved = true;
    game->next_level = has_level(game, game->level + 1) ? game->level + 1 : -1;
}

void dj_game_record_loss(DjGame *game, const char *reason, bool may_demote)
{
    int below = gate_before(game, game->level);

    add_to_verdict(game, reason);
    if (game->is_replay)
        return;
    add_to_verdict(game, dj_part_text(dj_pack_entry(game->pack, game->level), "loss-text"));
    game->next_level = game->level;
    if (!may_demote || below < 0 || !dj_part_flag(dj_pack_settings(game->pack), "demote"))
        return;
    game->next_level = below;
    /* Losing a level that has been passed, and was played again for fun, costs no rank. */
    if (dj_game_level_save(game)->is_passed)
        return;
    game->save.levels.items[below].is_passed = false;
    game->save.levels.items[below].has_new_rank = game->is_unsaved = true;
}

/* NULL past the last. Those that are left empty do not count. */
static const char *nth_hint(const DjGame *game, int index)
{
    for (int i = 0; game->phase != DJ_PHASE_MAP && i < DJ_COUNT(hint_names); i++) {
        const char *hint = dj_part_text(dj_game_rules(game), hint_names[i]);
        if (*hint && index-- == 0)
            return hint;
    }
    return NULL;
}

int dj_game_n_hints(const DjGame *game)
{
    int count = 0;

    while (nth_hint(game, count))
        count++;
    return count;
}

const char *dj_game_hint(const DjGame *game, int index)
{
    const char *hint = nth_hint(game, index);

    return hint && index < dj_game_level_save(game)->n_hints ? hint : NULL;
}

void dj_game_open_hint(DjGame *game)
{
    if (game->phase == DJ_PHASE_MAP || !nth_hint(game, dj_game_level_save(game)->n_hints))
        return;
    dj_game_level_save(game)->n_hints++;
    dj_game_play_sound(game, DJ_SOUND_CHIME, 0.5, 1);
    game->is_unsaved = true;
    game->revision++;
}
