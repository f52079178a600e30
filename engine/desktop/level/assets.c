/* Where a level's pictures and sounds are. */
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "level/files.h"
#include "level/host.h"
#include "level/instances.h"
#include "level/shipment.h"

const char *dj_level_folder(const DjLevel *level)
{
    return level->host->packed ? NULL : level->host->folder;
}

void dj_level_set_folder(DjLevel *level, const char *folder)
{
    char *absolute = folder ? dj_real_path(folder) : NULL;

    g_clear_pointer(&level->host->packed, g_hash_table_unref);
    g_free(level->host->folder);
    level->host->folder = absolute;
}

/* In a pack, "/" is the pack itself, so no path can lead out of it. */
GBytes *dj_level_read_stored(const DjLevel *level, const char *asset, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(asset, level->host->folder);

    if (!level->host->packed)
        return dj_read_file(path, error);

    GBytes *bytes = g_hash_table_lookup(level->host->packed, path);
    if (!bytes)
        dj_fail_at(error, asset, 0, _("the pack does not hold this file"));
    return bytes ? g_bytes_ref(bytes) : NULL;
}

GBytes *dj_level_read_asset(const DjLevel *level, const char *asset, GError **error)
{
    return level->host->shipment ? dj_shipment_read(level->host->shipment, level, asset, error)
                                 : dj_level_read_stored(level, asset, error);
}

// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
static void visit_assets(const DjPart *part, DjAssetVisitor visit, void *data)
{
    for (int i = 0; i < part->n_attributes; i++)
        if (part->attributes[i].property->kind == DJ_ASSET && part->attributes[i].value.text[0])
            visit(&part->attributes[i], data);
    for (int i = 0; i < part->n_children; i++)
        visit_assets(part->children[i], visit, data);
}

void dj_level_foreach_asset(const DjLevel *level, DjAssetVisitor visit, void *data)
{
    for (int slot = 0; slot < level->n_slots; slot++)
        if (dj_level_get(level, slot))
            visit_assets(dj_level_get(level, slot), visit, data);
}

static void note_asset(const DjAttribute *asset, void *found)
{
    *(bool *)found = true;
}

bool dj_level_has_packed_assets(const DjLevel *level)
{
    bool found = false;

    if (level->host->packed)
        dj_level_foreach_asset(level, note_asset, &found);
    return found;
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

/* An asset that is only found from the folder by which the level was reached is still found. */
static char *settle_asset(const char *asset, void *data)
{
    const Move *move = data;
    g_autofree char *real = g_canonicalize_filename(asset, move->to);
    g_autofree char *named = g_canonicalize_filename(asset, move->from);

    if (g_file_test(real, G_FILE_TEST_EXISTS) || !g_file_test(named, G_FILE_TEST_EXISTS))
        return g_strdup(asset);
    return dj_relative_path(move->to, named);
}

void dj_level_locate(DjLevel *level, const char *path)
{
    g_autofree char *real = dj_real_folder(path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *named = g_path_get_dirname(absolute);

    dj_level_set_folder(level, real);
    dj_level_set_home(level, path, NULL);
    if (!g_str_equal(named, real))
        dj_level_move_assets(level, settle_asset, &(Move){named, real});
}

DjLevel *dj_level_rebase(const DjLevel *level, const char *folder)
{
    DjLevel *copy = dj_level_copy(level);

    if (level->host->packed)
        return copy;
    dj_level_set_folder(copy, folder);

    Move move = {level->host->folder, copy->host->folder};
    dj_level_move_assets(copy, move_asset, &move);
    return copy;
}

DjLevel *dj_level_extract(const DjLevel *level, const int *slots, int count)
{
    DjLevel *extract = dj_level_new(level->registry);

    dj_level_set_folder(extract, dj_level_folder(level));
    dj_level_copy_parts(extract, level, slots, count);
    dj_instances_extract(extract, level);
    return extract;
}

int dj_level_paste_with_root(DjLevel *level, const DjLevel *pasted, DjPart **root)
{
    g_autoptr(DjLevel) source = dj_level_rebase(pasted, dj_level_folder(level));

    dj_instances_renumber(source, level);
    return dj_level_append(level, source, root);
}

int dj_level_paste(DjLevel *level, const DjLevel *pasted)
{
    return dj_level_paste_with_root(level, pasted, NULL);
}
