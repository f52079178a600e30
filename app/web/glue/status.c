/* Hands the game's structs to the skin field by field, so that it knows nothing of their layout.
 * skin/records.ts has their types. */
#include "game/rules.h"
#include "glue.h"

#define NUMBER(record, field) skin_put_number(#field, (record).field)
#define FLAG(record, field) skin_put_flag(#field, (record).field)
#define TEXT(record, field) skin_put_text(#field, (record).field)

void EXPORT(web_read_pack)(const DjGame *game)
{
    const DjPack *pack = dj_game_pack(game);

    skin_put_text("id", dj_game_id(game));
    skin_put_text("author", dj_part_text(dj_pack_settings(pack), "author"));
    skin_put_number("n_levels", dj_pack_n_levels(pack));
}

void EXPORT(web_read_level)(const DjGame *game, int index)
{
    DjLevelStatus level = dj_game_level_status(game, index);

    TEXT(level, title);
    FLAG(level, has_goal);
    FLAG(level, is_open);
    FLAG(level, is_won);
    NUMBER(level, stars);
    skin_put_number("par", dj_price_shown(level.par));
}

void EXPORT(web_read_status)(const DjGame *game)
{
    DjGameStatus status = dj_game_status(game);

    NUMBER(status, revision);
    NUMBER(status, phase);
    NUMBER(status, level);
    FLAG(status, has_run_button);
    FLAG(status, can_undo);
    FLAG(status, can_redo);
    FLAG(status, can_clear);
    FLAG(status, is_slow);
    FLAG(status, is_animating);
    NUMBER(status, tool);
    skin_put_number("cost", dj_price_shown(status.cost));
    NUMBER(status, budget);
    NUMBER(status, time);
    NUMBER(status, time_limit);
    TEXT(status, prompt);
    TEXT(status, objection);
    TEXT(status, soundtrack);
    TEXT(status, verdict);
    NUMBER(status, stars);
    FLAG(status, is_best);
    FLAG(status, is_replay);
    FLAG(status, soundtrack_loops);
    FLAG(status, is_soundtrack_free);
    NUMBER(status, next_level);
}

void EXPORT(web_read_goal)(const DjGame *game, int index)
{
    DjProgress goal = dj_game_goal(game, index);

    TEXT(goal, label);
    NUMBER(goal, reached);
    NUMBER(goal, wanted);
}

void EXPORT(web_read_key)(const DjGame *game, int index)
{
    DjAction action = dj_game_key(game, index);

    TEXT(action, label);
    TEXT(action, key);
}

void EXPORT(web_read_tool)(const DjGame *game, int index)
{
    DjToolStatus tool = dj_game_tool(game, index);

    TEXT(tool, name);
    TEXT(tool, label);
    TEXT(tool, hint);
    skin_put_text("shortcut", (char[]){tool.key, '\0'});
    NUMBER(tool, price);
    FLAG(tool, is_priced_by_length);
    FLAG(tool, is_priced_by_area);
    NUMBER(tool, n_left);
}

void EXPORT(web_read_setting)(const DjGame *game, int index)
{
    DjSetting setting = dj_game_setting(game, index);

    TEXT(setting, label);
    skin_put_flag("is_flag", setting.kind == DJ_FLAG);
    NUMBER(setting, value);
    NUMBER(setting, min);
    NUMBER(setting, max);
    NUMBER(setting, step);
    TEXT(setting, text);
}

void EXPORT(web_read_sound)(DjGame *game)
{
    DjSound sound = {0};

    skin_put_flag("is_due", dj_game_next_sound(game, &sound));
    NUMBER(sound, kind);
    NUMBER(sound, volume);
    NUMBER(sound, pitch);
    TEXT(sound, asset);
}

void EXPORT(web_read_pixel)(const DjGame *game, double x, double y)
{
    DjCamera camera = dj_game_camera(game);
    DjVec pixel = dj_camera_to_pixels(&camera, dj_vec(x, y));

    NUMBER(pixel, x);
    NUMBER(pixel, y);
}
