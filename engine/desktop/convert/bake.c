/* Makes a pack ready for a game's runtime: its identities are written down, and its assets are
 * gathered under names that say nothing of the designer's folders. */
#include <glib/gi18n-lib.h>

#include "convert/convert.h"
#include "game/rules.h"
#include "level/host.h"
#include "level/identity.h"
#include "parts/baked.h"

typedef struct {
    DjJob *job;
    DJ_ARRAY(DjAssetToBake) assets;
    GPtrArray *contents; /* GBytes, which those borrow. */
    GHashTable *names;   /* A file's checksum -> its name in the game. */
    const DjLevel *level;
    GHashTable *moved; /* This level's paths -> the same names. */
    GError *error;     /* The first. */
} Baker;

/* A file that several levels use, under whatever path, is stored once. Takes `contents`. */
static const char *store_asset(Baker *baker, const char *asset, GBytes *contents)
{
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
    char *name = g_hash_table_lookup(baker->names, sum);

    g_ptr_array_add(baker->contents, contents);
    if (name)
        return name;

    g_autofree char *base = dj_job_name_asset(baker->job, baker->level, asset, contents);
    DjVec size = {0, 0};

    name = g_strdup_printf("%d%s", baker->assets.count + 1, strrchr(base, '.') ?: "");
    g_hash_table_insert(baker->names, g_steal_pointer(&sum), name);
    dj_level_picture_size(baker->level, asset, &size, NULL);
    DJ_ARRAY_PUSH(baker->assets) =
        (DjAssetToBake){name, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), size};
    return name;
}

static char *bake_asset(const char *asset, void *data)
{
    Baker *baker = data;
    const char *name = g_hash_table_lookup(baker->moved, asset);
    g_autoptr(GError) cause = NULL;

    if (name || baker->error)
        return g_strdup(name ? name : "");

    GBytes *contents = dj_job_read_asset(baker->job, baker->level, asset, &cause);
    if (!contents) {
        dj_fail_at(&baker->error, dj_level_name(baker->level), 0, _("“%s” cannot be packed: %s"),
                   asset, cause->message);
        return g_strdup("");
    }
    name = store_asset(baker, asset, contents);
    g_hash_table_insert(baker->moved, g_strdup(asset), (char *)name);
    return g_strdup(name);
}

static DjLevel *bake_level(Baker *baker, const DjLevel *level, const char *name, bool with_solution)
{
    DjLevel *baked = dj_level_copy(level);

    if (!with_solution) {
        dj_level_write_par(baked);
        dj_level_put(baked, DJ_SLOT_SOLUTION, dj_record_new("solution"));
    }
    baker->level = level;
    g_hash_table_remove_all(baker->moved);
    dj_level_move_assets(baked, bake_asset, baker);
    dj_level_set_name(baked, name);
    return baked;
}

/* It has no children, and names no file. */
static DjPart *bake_record(const DjPart *record, const char *id)
{
    DjPart *baked = dj_record_new(dj_part_type_name(record));

    for (int i = 0; i < dj_part_n_set(record); i++) {
        const DjProperty *property = dj_part_nth_set(record, i);

        if (property->kind != DJ_ASSET)
            dj_part_set(baked, property->name, dj_part_get(record, property->name));
    }
    dj_part_unset(baked, "thumbnail");
    dj_part_set_text(baked, "id", id);
    return baked;
}

/* A pack that was put together from levels has the identities of a .djpack of the output's name. */
static DjPack *bake_levels(Baker *baker, const DjPack *pack, bool with_solutions)
{
    g_autofree char *stem = g_path_get_basename(baker->job->output);
    *(strrchr(stem, '.') ?: strchr(stem, '\0')) = '\0';

    g_autofree char *project =
        pack->path ? g_strdup(pack->path) : g_strconcat(stem, ".djproject", NULL);
    g_autofree char *id = dj_manifest_id(dj_pack_settings(pack), project);
    g_auto(GStrv) level_ids = dj_manifest_level_ids(dj_pack_settings(pack), project);
    DjPart *settings = bake_record(dj_pack_settings(pack), id);
    int count = dj_pack_n_levels(pack);

    dj_part_set_flag(settings, "solutions", with_solutions);
    DjPack *baked = dj_pack_alloc(settings);
    for (int i = 0; i < count && !baker->error; i++) {
        DjPart *entry = bake_record(dj_pack_entry(pack, i), level_ids[i]);
        g_autofree char *name = g_path_get_basename(dj_part_text(entry, "file"));

        dj_part_set_text(entry, "file", name);
        dj_pack_take_level(baked, bake_level(baker, dj_pack_level(pack, i), name, with_solutions),
                           entry);
        if (!baker->error)
            dj_job_progress(baker->job, (double)i / count, &baker->error);
    }
    return baked;
}

static bool reads_back(const DjPack *pack, GBytes *bytes, const char *output, GError **error)
{
    if (dj_pack_n_levels(pack) == 0)
        return true;

    DjFault fault;
    g_autofree char *name = g_filename_display_name(output);
    g_autoptr(DjPack) read =
        dj_pack_read_baked(dj_level_registry(dj_pack_level(pack, 0)), g_bytes_get_data(bytes, NULL),
                           g_bytes_get_size(bytes), &fault);
    return read || dj_fail_with(error, name, &fault);
}

GBytes *dj_job_bake(DjJob *job, const DjPack *pack, bool with_solutions, GError **error)
{
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) moved = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    Baker baker = {job, .contents = contents, .names = names, .moved = moved};
    g_autoptr(DjPack) baked = bake_levels(&baker, pack, with_solutions);
    DJ_AUTOFREE DjAssetToBake *assets = baker.assets.items;
    size_t assets_size = 0;

    for (int i = 0; i < baker.assets.count; i++)
        assets_size += assets[i].size;
    if (baker.error) {
        g_propagate_error(error, baker.error);
        return NULL;
    }
    if (!dj_size_is_within_limit(job->output, assets_size, error))
        return NULL;

    DjText file = dj_pack_write_baked(baked, assets, baker.assets.count);
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(file.items, file.count, free, file.items);
    return reads_back(pack, bytes, job->output, error) ? g_steal_pointer(&bytes) : NULL;
}
