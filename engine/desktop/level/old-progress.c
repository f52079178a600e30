#include "level/old-progress.h"

#include "game/save.h"
#include "game/share.h"
#include "level/identity.h"
#include "modules/modules.h"

#define PACKED_FOLDER "levels/"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DjSave, dj_save_clear)

typedef struct {
    char *path;
    GKeyFile *keys;
} OldFile;

static void old_file_clear(OldFile *file)
{
    g_free(file->path);
    g_clear_pointer(&file->keys, g_key_file_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OldFile, old_file_clear)

/* Only the first failure is reported. */
static GError **if_unset(GError **error)
{
    return *error ? NULL : error;
}

/* It is empty if there is none. */
static OldFile open_old_file(const char *key, GError **error)
{
    g_autofree char *digest = dj_identity_digest(key);
    bool is_digest = strlen(key) == strlen(digest) && !key[strspn(key, "0123456789abcdef")];
    g_autofree char *name = g_strconcat(is_digest ? key : digest, ".ini", NULL);
    OldFile file = {g_build_filename(g_get_user_data_dir(), "dejeweled", "progress", name, NULL),
                    g_key_file_new()};
    g_autoptr(GError) cause = NULL;

    if (g_file_test(file.path, G_FILE_TEST_EXISTS) &&
        !g_key_file_load_from_file(file.keys, file.path, G_KEY_FILE_NONE, &cause))
        dj_fail_at(if_unset(error), file.path, 0, "%s", cause->message);
    return file;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

bool dj_is_old_build(const char *text)
{
    text = skip_spaces(text);
    return g_str_has_prefix(text, "<?xml") || g_str_has_prefix(text, "<level") ||
           g_str_has_prefix(text, "<solution");
}

DjPart *dj_old_build_parse(const DjRegistry *registry, const char *text, const char *name,
                           GError **error)
{
    const char *start = skip_spaces(text);
    char *whole = g_str_has_prefix(start, "<solution")
                      ? g_strconcat("<level version='1'>", start, "</level>", NULL)
                      : g_strdup(start);
    g_autoptr(GBytes) xml = g_bytes_new_take(whole, strlen(whole));
    g_autoptr(DjLevel) carrier = dj_level_parse(registry, xml, name, error);

    return carrier ? dj_part_ref(dj_level_get(carrier, DJ_SLOT_SOLUTION)) : NULL;
}

static void read_build(DjGame *game, const OldFile *file, const char *group, DjLevelSave *level,
                       GError **error)
{
    const DjRegistry *registry = dj_level_registry(dj_pack_level(dj_game_pack(game), 0));
    g_autofree char *text = g_key_file_get_string(file->keys, group, "build", NULL);

    if (!text)
        return;

    g_autoptr(DjPart) solution = dj_old_build_parse(registry, text, file->path, if_unset(error));
    if (solution && dj_part_n_children(solution) > 0)
        level->build = dj_share_write(dj_game_id(game), "", solution);
    level->frame = MAX(0, g_key_file_get_integer(file->keys, group, "frame", NULL));
}

/* Returns whether the file has a level of this name. */
static bool read_level(DjGame *game, const OldFile *file, const char *name, DjLevelSave *level,
                       GError **error)
{
    g_autofree char *escaped = g_uri_escape_string(name, "/", TRUE);
    g_autofree char *group = g_strconcat("Level ", escaped, NULL);

    if (!file->keys || !g_key_file_has_group(file->keys, group))
        return false;

    double cost = g_key_file_get_double(file->keys, group, "best-cost", NULL);
    int frames = g_key_file_get_integer(file->keys, group, "best-frames", NULL);
    level->is_passed = g_key_file_get_boolean(file->keys, group, "passed", NULL);
    if (g_key_file_has_key(file->keys, group, "best-frames", NULL) && isfinite(cost))
        dj_level_save_score(level, fmax(cost, 0), MAX(frames, 0));
    read_build(game, file, group, level, error);
    return true;
}

/* In a project that was played without exporting it, release 1 knew a level by its `file`. Such a
 * level's identity is a packed path, which also tells what the file was called before a rename. */
static void read_project_level(DjGame *game, const OldFile *file, int index, const char *id,
                               DjLevelSave *level, GError **error)
{
    const char *path = dj_part_text(dj_pack_entry(dj_game_pack(game), index), "file");

    if (g_str_has_prefix(id, PACKED_FOLDER) && !read_level(game, file, path, level, error))
        read_level(game, file, id + strlen(PACKED_FOLDER), level, error);
}

/* Levels that the pack now lacks may come back. */
static void read_other_levels(DjGame *game, const OldFile *file, DjSave *save, GError **error)
{
    g_auto(GStrv) groups = g_key_file_get_groups(file->keys, NULL);

    for (char **group = groups; *group; group++) {
        g_autofree char *id = g_str_has_prefix(*group, "Level ")
                                  ? g_uri_unescape_string(*group + strlen("Level "), NULL)
                                  : NULL;
        if (id && !dj_table_find(&save->indices, id))
            read_level(game, file, id, dj_save_level(save, id), error);
    }
}

bool dj_game_adopt_old_progress(DjGame *game, const char *pack_path, GError **error)
{
    const DjPart *manifest = dj_pack_settings(dj_game_pack(game));
    g_autofree char *pack_id = dj_manifest_id(manifest, pack_path);
    g_auto(GStrv) ids = dj_manifest_level_ids(manifest, pack_path);
    GError *failure = NULL;
    g_auto(OldFile) of_pack = open_old_file(pack_id, &failure);
    g_auto(OldFile) of_project = {0};
    g_auto(DjSave) save = {dj_text_copy(dj_game_id(game))};

    if (dj_path_has_extension(pack_path, "djproject")) {
        g_autofree char *base = g_path_get_basename(pack_path);
        g_autofree char *key = dj_manifest_title_key(manifest, base);
        of_project = open_old_file(dj_part_is_set(manifest, "title") ? pack_id : key, &failure);
    }
    for (int i = 0; ids[i]; i++) {
        DjLevelSave *level = dj_save_level(&save, dj_game_level_status(game, i).id);
        if (!read_level(game, &of_pack, ids[i], level, &failure))
            read_project_level(game, &of_project, i, ids[i], level, &failure);
    }
    if (ids[0])
        read_other_levels(game, &of_pack, &save, &failure);

    DJ_AUTOFREE char *text = dj_save_write(&save);
    DjFault fault;
    if (!dj_game_load_progress(game, text, strlen(text), &fault))
        dj_fail_with(if_unset(&failure), of_pack.path, &fault);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
