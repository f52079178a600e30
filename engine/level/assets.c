/* Where a level's pictures and sounds are. */
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "level/level-struct.h"

const char *dj_level_folder(const DjLevel *level)
{
    return level->packed ? NULL : level->folder;
}

void dj_level_set_folder(DjLevel *level, const char *folder)
{
    char *absolute = folder ? g_canonicalize_filename(folder, NULL) : NULL;

    g_clear_pointer(&level->packed, g_hash_table_unref);
    g_free(level->folder);
    level->folder = absolute;
}

/* In a pack, "/" is the pack itself, so no path can lead out of it. */
GBytes *dj_level_read_asset(const DjLevel *level, const char *asset, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(asset, level->folder);

    if (!level->packed)
        return dj_read_file(path, error);

    GBytes *bytes = g_hash_table_lookup(level->packed, path);
    if (!bytes)
        dj_fail_at(error, asset, 0, _("the pack does not hold this file"));
    return bytes ? g_bytes_ref(bytes) : NULL;
}

void dj_level_move_assets(DjLevel *level, DjAssetFunc move, void *data)
{
    for (int slot = 0; slot < level->n_slots; slot++) {
        const DjPart *part = dj_level_get(level, slot);
        DjPart *moved = part ? dj_part_move_assets(part, move, data) : NULL;
        if (moved)
            dj_level_put(level, slot, moved);
    }
}

typedef struct {
    const char *from, *to;
} Move;

static char *move_asset(const char *asset, void *data)
{
    const Move *move = data;
    g_autofree char *path = g_canonicalize_filename(asset, move->from);

    if (!move->from && !g_path_is_absolute(asset))
        return g_strdup(asset);
    return move->to ? dj_relative_path(move->to, path) : g_steal_pointer(&path);
}

DjLevel *dj_level_rebase(const DjLevel *level, const char *folder)
{
    DjLevel *copy = dj_level_copy(level);

    if (level->packed)
        return copy;
    dj_level_set_folder(copy, folder);

    Move move = {level->folder, copy->folder};
    dj_level_move_assets(copy, move_asset, &move);
    return copy;
}
