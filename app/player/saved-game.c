#include "player/saved-game.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "player/build.h"
#include "registry/values.h"

/* The file has a group for each level, with these keys. PASSED says that the next level is open;
 * unlike a best score, a demotion takes it away. */
#define PASSED "passed"
#define BEST_COST "best-cost"
#define BEST_FRAMES "best-frames"
#define BUILD "build"
#define FRAME "frame"

struct DjSavedGame {
    const DjPack *pack;
    char *path;
    GPtrArray *groups; /* By level. */
    GKeyFile *file;
    GKeyFile *unsaved; /* The keys of `file` that have been set since it was last written. */
};

DjSavedGame *dj_saved_game_new(const DjPack *pack, const char *pack_path)
{
    DjSavedGame *self = g_new0(DjSavedGame, 1);
    const char *title = dj_part_text(dj_pack_settings(pack), "title");
    g_autofree char *base = g_path_get_basename(pack_path);
    g_autofree char *identity = g_strjoin("\n", *title ? title : base,
                                          dj_part_text(dj_pack_settings(pack), "author"), NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *name = g_strdup_printf("%.16s.ini", hash);

    self->pack = pack;
    self->path = g_build_filename(g_get_user_data_dir(), "dejeweled", "progress", name, NULL);
    self->groups = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autofree char *file =
            g_uri_escape_string(dj_part_text(dj_pack_entry(pack, i), "file"), "/", TRUE);
        g_ptr_array_add(self->groups, g_strconcat("Level ", file, NULL));
    }
    self->file = g_key_file_new();
    self->unsaved = g_key_file_new();
    return self;
}

void dj_saved_game_free(DjSavedGame *self)
{
    g_key_file_unref(self->file);
    g_key_file_unref(self->unsaved);
    g_ptr_array_unref(self->groups);
    g_free(self->path);
    g_free(self);
}

const char *dj_saved_game_path(const DjSavedGame *self)
{
    return self->path;
}

bool dj_saved_game_load(DjSavedGame *self, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (!g_file_test(self->path, G_FILE_TEST_EXISTS) ||
        g_key_file_load_from_file(self->file, self->path, G_KEY_FILE_NONE, &cause))
        return true;

    g_autofree char *aside = g_strconcat(self->path, ".damaged", NULL);
    if (g_rename(self->path, aside) != 0)
        return dj_fail_at(error, self->path, 0, "%s", cause->message);
    return dj_fail_at(error, self->path, 0, _("%s. The file has been kept as %s."), cause->message,
                      aside);
}

static void copy_keys(GKeyFile *from, GKeyFile *to)
{
    g_auto(GStrv) groups = g_key_file_get_groups(from, NULL);

    for (char **name = groups; *name; name++) {
        g_auto(GStrv) keys = g_key_file_get_keys(from, *name, NULL, NULL);

        for (char **key = keys; *key; key++) {
            g_autofree char *value = g_key_file_get_value(from, *name, *key, NULL);
            g_key_file_set_value(to, *name, *key, value);
        }
    }
}

bool dj_saved_game_save(DjSavedGame *self, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autoptr(GKeyFile) on_disk = g_key_file_new();
    g_autofree char *first_unsaved = g_key_file_get_start_group(self->unsaved);

    if (!first_unsaved)
        return true;
    /* Another window may be playing the same pack. */
    if (g_key_file_load_from_file(on_disk, self->path, G_KEY_FILE_NONE, NULL))
        copy_keys(on_disk, self->file);
    copy_keys(self->unsaved, self->file);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));
    if (!g_key_file_save_to_file(self->file, self->path, error))
        return false;
    g_key_file_unref(self->unsaved);
    self->unsaved = g_key_file_new();
    return true;
}

static const char *group(const DjSavedGame *self, int level)
{
    return self->groups->pdata[level];
}

static bool is_passed(const DjSavedGame *self, int level)
{
    return g_key_file_get_boolean(self->file, group(self, level), PASSED, NULL);
}

static bool is_free_play(const DjSavedGame *self, int level)
{
    return !dj_level_has_goal(dj_pack_level(self->pack, level));
}

/* The nearest level with a goal below this one, or -1: free play holds nobody up. */
static int gate_before(const DjSavedGame *self, int level)
{
    do
        level--;
    while (level >= 0 && is_free_play(self, level));
    return level;
}

bool dj_saved_game_is_open(const DjSavedGame *self, int level)
{
    int gate = gate_before(self, level);

    return gate < 0 || is_passed(self, gate) || is_passed(self, level);
}

bool dj_saved_game_best(const DjSavedGame *self, int level, DjScore *score)
{
    *score = (DjScore){g_key_file_get_double(self->file, group(self, level), BEST_COST, NULL),
                       g_key_file_get_integer(self->file, group(self, level), BEST_FRAMES, NULL)};
    return g_key_file_has_key(self->file, group(self, level), BEST_FRAMES, NULL);
}

GStrv dj_saved_game_locked_tools(const DjSavedGame *self)
{
    g_autoptr(GHashTable) earned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) locked = g_strv_builder_new();

    for (int i = 0; i < dj_pack_n_levels(self->pack); i++) {
        g_auto(GStrv) tools = dj_words_split(dj_part_text(dj_pack_entry(self->pack, i), "unlocks"));
        bool is_won = is_free_play(self, i) ? dj_saved_game_is_open(self, i)
                                            : dj_saved_game_best(self, i, &(DjScore){0});

        for (char **tool = tools; *tool; tool++)
            if (!g_hash_table_lookup(earned, *tool))
                g_hash_table_insert(earned, g_strdup(*tool), GINT_TO_POINTER(is_won));
    }

    GHashTableIter iter;
    void *tool, *is_earned;
    g_hash_table_iter_init(&iter, earned);
    while (g_hash_table_iter_next(&iter, &tool, &is_earned))
        if (!is_earned)
            g_strv_builder_add(locked, tool);
    return g_strv_builder_end(locked);
}

bool dj_saved_game_win(DjSavedGame *self, int level, DjScore score)
{
    DjScore best;
    bool is_best = !dj_saved_game_best(self, level, &best) || score.cost < best.cost ||
                   (score.cost == best.cost && score.frames < best.frames);

    g_key_file_set_boolean(self->unsaved, group(self, level), PASSED, TRUE);
    if (is_best) {
        g_key_file_set_double(self->unsaved, group(self, level), BEST_COST, score.cost);
        g_key_file_set_integer(self->unsaved, group(self, level), BEST_FRAMES, score.frames);
    }
    copy_keys(self->unsaved, self->file);
    return is_best;
}

int dj_saved_game_lose(DjSavedGame *self, int level)
{
    int below = gate_before(self, level);

    if (below < 0 || !dj_part_flag(dj_pack_settings(self->pack), "demote"))
        return level;
    /* Losing a level that has been passed, and was played again for fun, costs no rank. */
    if (is_passed(self, level))
        return below;
    g_key_file_set_boolean(self->unsaved, group(self, below), PASSED, FALSE);
    copy_keys(self->unsaved, self->file);
    return below;
}

static const DjRegistry *registry(const DjSavedGame *self)
{
    return dj_level_registry(dj_pack_level(self->pack, 0));
}

DjPart *dj_saved_game_build(const DjSavedGame *self, int level, int *frame, GError **error)
{
    g_autofree char *text = g_key_file_get_string(self->file, group(self, level), BUILD, NULL);

    *frame = MAX(0, g_key_file_get_integer(self->file, group(self, level), FRAME, NULL));
    return text ? dj_solution_from_text(registry(self), text, self->path, error) : NULL;
}

void dj_saved_game_set_build(DjSavedGame *self, int level, const DjPart *solution, int frame)
{
    g_autofree char *text = dj_solution_to_text(registry(self), solution);

    g_key_file_set_string(self->unsaved, group(self, level), BUILD, text);
    g_key_file_set_integer(self->unsaved, group(self, level), FRAME, frame);
    copy_keys(self->unsaved, self->file);
}
