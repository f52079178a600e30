/* The .djgame: a pack, baked for a game's runtime. */
#include <dejeweled/format.h>

static const DjProperty options[] = {
    {"solutions", DJ_FLAG, N_("With solutions"),
     N_("Keeps the levels’ solutions, which anyone who has the file can then read.")},
};

static GBytes *write_game(DjJob *job, const DjPack *pack, GError **error)
{
    return dj_job_bake(job, pack, dj_part_flag(dj_job_options(job), "solutions"), error);
}

static const DjFormat game_format = {
    .name = "game",
    .label = N_("Baked game"),
    .extensions = "djgame",
    DJ_PROPERTIES(options),
    .flags = DJ_HOLDS_PACK | DJ_SHIPS,
    .write = write_game,
};

static const DjFormat *const formats[] = {&game_format, NULL};

DJ_PLUGIN(.label = N_("Baked games"), .formats = formats);
