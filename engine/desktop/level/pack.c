#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "level/files.h"
#include "level/host.h"
#include "level/pack-struct.h"
#include "modules/modules.h"
#include "parts/store.h"

static void set_files(DjPack *pack, GHashTable *files)
{
    pack->files = files;
    pack->free_files = (void (*)(void *))g_hash_table_unref;
}

DjPack *dj_pack_new(void)
{
    return dj_pack_alloc(dj_project_new());
}

DjPack *dj_pack_copy(const DjPack *pack)
{
    DjPack *copy = dj_pack_alloc(dj_part_copy(pack->manifest));

    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        DJ_ARRAY_PUSH(copy->levels) = dj_level_copy(dj_pack_level(pack, i));
    copy->path = g_strdup(pack->path);
    set_files(copy, pack->files ? g_hash_table_ref(pack->files) : NULL);
    return copy;
}

void dj_pack_add(DjPack *pack, const DjLevel *level)
{
    DjPart *entry = dj_record_new("entry");
    g_autofree char *file = g_path_get_basename(dj_level_name(level));

    if (pack->levels.count == 0 && !dj_part_is_set(pack->manifest, "title"))
        dj_part_set_text(pack->manifest, "title", dj_level_title(level));
    dj_part_set_text(entry, "file", file);
    dj_pack_take_level(pack, dj_level_copy(level), entry);
}

void dj_pack_append(DjPack *pack, const DjPack *other)
{
    for (int i = 0; i < dj_pack_n_levels(other); i++)
        dj_pack_take_level(pack, dj_level_copy(dj_pack_level(other, i)),
                           dj_part_ref(dj_pack_entry(other, i)));
    for (int i = 0; i < other->manifest->n_children; i++) {
        const DjPart *own = other->manifest->children[i];
        if (g_str_equal(own->type_name, "property") &&
            dj_part_find_child(pack->manifest, "property", dj_part_text(own, "name")) < 0)
            dj_part_put_child(pack->manifest, -1, dj_part_ref(own));
    }
}

void dj_pack_replace(DjPack *pack, int index, const DjLevel *level)
{
    g_return_if_fail(index >= 0 && index < dj_pack_n_levels(pack));
    DjLevel *old = pack->levels.items[index];
    DjLevel *copy = dj_level_copy(level);

    /* It stands in for the file that the project lists. */
    if (copy->host->origin.sources != old->host->origin.sources)
        dj_paths_extend(&copy->host->origin.sources, old->host->origin.sources);
    pack->levels.items[index] = copy;
    dj_level_free(old);
}

GBytes *dj_pack_file(const DjPack *pack, const char *path)
{
    g_autofree char *inside = g_canonicalize_filename(path, "/");

    return pack->files ? g_hash_table_lookup(pack->files, inside) : NULL;
}

void dj_pack_set_verified(DjPack *pack, bool is_verified)
{
    dj_part_unset(pack->manifest, "physics");
    if (is_verified)
        dj_part_set_number(pack->manifest, "physics", DJ_PHYSICS_VERSION);
}

GBytes *dj_pack_manifest(const DjPack *pack, const DjPart *const *entries)
{
    g_autoptr(DjPart) manifest = dj_part_copy(pack->manifest);

    for (int i = 0; i < manifest->n_children; i++)
        if (dj_part_is_entry(manifest->children[i]))
            dj_part_put_child(manifest, i, dj_part_ref(*entries++));
    return dj_manifest_to_xml(manifest, "pack");
}

static GBytes *packed_file(const DjPack *pack, const char *name, const char *file, GError **error)
{
    GBytes *bytes = dj_pack_file(pack, file);

    if (!bytes)
        dj_fail_at(error, name, 0, _("the pack has no “%s”"), file);
    return bytes;
}

static DjLevel *load_packed_level(const DjRegistry *registry, const DjPack *pack, const char *name,
                                  const char *file, size_t *weight, GError **error)
{
    g_autofree char *level_name = g_build_filename(name, file, NULL);
    g_autofree char *inside = g_canonicalize_filename(file, "/");
    GBytes *xml = packed_file(pack, name, file, error);
    DjLevel *level = xml ? dj_level_parse_weighed(registry, xml, level_name, weight, error) : NULL;

    if (level) {
        level->host->folder = g_path_get_dirname(inside);
        level->host->packed = g_hash_table_ref(pack->files);
    }
    return level;
}

static DjLevel *load_project_level(const DjRegistry *registry, const char *project,
                                   const char *file, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(project);
    bool is_complete = g_path_is_absolute(file) || g_str_equal(folder, ".");
    g_autofree char *path = is_complete ? g_strdup(file) : g_build_filename(folder, file, NULL);

    return dj_level_load(registry, path, error);
}

static DjPack *open_exported(GBytes *zip, const char *name, GError **error)
{
    g_autoptr(GHashTable) files = dj_zip_read(zip, name, error);
    g_autofree char *manifest_name = g_build_filename(name, "pack.xml", NULL);
    GBytes *xml = files ? packed_file(&(DjPack){.files = files}, name, "pack.xml", error) : NULL;
    DjPart *manifest = xml ? dj_manifest_parse(xml, "pack", manifest_name, error) : NULL;
    DjPack *pack = manifest ? dj_pack_alloc(manifest) : NULL;

    if (pack)
        set_files(pack, g_steal_pointer(&files));
    return pack;
}

static DjPack *open_project(const char *path, GError **error)
{
    DjPart *manifest = dj_project_load(path, error);

    return manifest ? dj_pack_alloc(manifest) : NULL;
}

static DjPack *load_single_level(const DjRegistry *registry, const char *path, GError **error)
{
    g_autoptr(DjLevel) level = dj_level_load_unclaimed(registry, path, error);
    DjPack *pack = level ? dj_pack_new() : NULL;

    if (pack)
        dj_pack_add(pack, level);
    return pack;
}

bool dj_manifest_is_within_limit(const DjPart *manifest, const char *name, GError **error)
{
    int count = 0;

    for (int i = 0; i < manifest->n_children; i++)
        count += dj_part_is_entry(manifest->children[i]);
    return count <= DJ_MAX_PACK_ENTRIES ||
           dj_fail_at(error, name, 0, _("it lists more than %d levels"), DJ_MAX_PACK_ENTRIES);
}

/* A file that is listed again is read once, or a small pack could ask for any amount of memory. */
static bool load_levels(const DjRegistry *registry, DjPack *pack, const char *path,
                        DjProgressFunc progress, void *data, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    size_t weight = 0;

    if (!dj_manifest_is_within_limit(pack->manifest, name, error))
        return false;
    for (int i = 0; i < pack->entries.count; i++) {
        const char *file = dj_part_text(pack->entries.items[i], "file");
        g_autofree char *key = g_canonicalize_filename(file, pack->files ? "/" : NULL);
        const DjLevel *again = g_hash_table_lookup(loaded, key);
        DjLevel *level = again ? dj_level_copy(again)
                         : pack->files
                             ? load_packed_level(registry, pack, name, file, &weight, error)
                             : load_project_level(registry, path, file, error);
        if (!level)
            return false;
        DJ_ARRAY_PUSH(pack->levels) = level;
        g_hash_table_insert(loaded, g_steal_pointer(&key), level);
        if (progress)
            progress((i + 1.0) / pack->entries.count, data);
    }
    return true;
}

bool dj_path_is_exported_pack(const char *path)
{
    return dj_path_has_extension(path, "djpack djgame") ||
           (dj_path_has_extension(path, "zip") && dj_zip_holds_pack(path));
}

bool dj_path_is_pack(const char *path)
{
    return dj_path_has_extension(path, "djproject") || dj_path_is_exported_pack(path);
}

/* Its assets become the pack's files, as a .djpack's are. */
static DjPack *open_baked(const DjRegistry *registry, GBytes *bytes, const char *name,
                          GError **error)
{
    DjFault fault;
    DjPack *pack = dj_pack_read_baked(registry, g_bytes_get_data(bytes, NULL),
                                      g_bytes_get_size(bytes), &fault);

    if (!pack) {
        dj_fail_with(error, name, &fault);
        return NULL;
    }
    set_files(pack, g_hash_table_new_full(dj_text_hash, g_str_equal, g_free,
                                          (GDestroyNotify)g_bytes_unref));
    DJ_ARRAY_EACH(each, pack->levels) {
        g_autofree char *level_name = g_build_filename(name, dj_level_name(*each), NULL);

        dj_level_set_name(*each, level_name);
        (*each)->host->folder = g_strdup("/");
        (*each)->host->packed = g_hash_table_ref(pack->files);
    }

    DjStore *store = pack->levels.count > 0 ? pack->levels.items[0]->store : NULL;
    for (int i = 0; store && i < store->assets.capacity; i++) {
        const DjBakedAsset *asset = store->assets.cells[i].pointer;
        if (asset)
            g_hash_table_insert(
                pack->files, g_canonicalize_filename(store->assets.cells[i].key, "/"),
                g_bytes_new_with_free_func(asset->bytes, asset->size,
                                           (GDestroyNotify)dj_store_unref, dj_store_ref(store)));
    }
    return pack;
}

DjPack *dj_pack_parse(const DjRegistry *registry, GBytes *zip, const char *name, GError **error)
{
    g_autoptr(DjPack) pack = open_exported(zip, name, error);

    if (!pack || !load_levels(registry, pack, name, NULL, NULL, error))
        return NULL;
    pack->path = g_strdup(name);
    return g_steal_pointer(&pack);
}

/* Each level has all of the pack's files among its sources, so it can be exported alone. */
static void record_origins(DjPack *pack, const char *path)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(files, dj_real_path(path));
    for (int i = 0; i < pack->levels.count; i++) {
        DjLevel *level = pack->levels.items[i];
        char *file = g_strdup(level->host->origin.file);

        /* An export finds the level's prefabs again. */
        g_clear_pointer(&level->host->origin.sources, g_ptr_array_unref);
        level->host->origin.sources = g_ptr_array_ref(files);
        dj_level_set_home(level, file, path);
        if (file)
            g_ptr_array_add(files, file);
    }
}

DjPack *dj_pack_load_full(const DjRegistry *registry, const char *path, DjProgressFunc progress,
                          void *data, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(DjPack) pack = NULL;

    if (dj_path_has_extension(path, "djproject")) {
        pack = open_project(path, error);
    } else if (dj_path_has_extension(path, "djgame")) {
        g_autoptr(GBytes) bytes = dj_read_file(path, error);
        pack = bytes ? open_baked(registry, bytes, name, error) : NULL;
    } else if (dj_path_is_exported_pack(path)) {
        g_autoptr(GBytes) zip = dj_read_file(path, error);
        pack = zip ? open_exported(zip, name, error) : NULL;
    } else {
        return load_single_level(registry, path, error);
    }
    if (!pack)
        return NULL;
    pack->path = g_strdup(path);
    if (pack->levels.count < pack->entries.count &&
        !load_levels(registry, pack, path, progress, data, error))
        return NULL;
    record_origins(pack, path);
    return g_steal_pointer(&pack);
}

DjPack *dj_pack_load(const DjRegistry *registry, const char *path, GError **error)
{
    return dj_pack_load_full(registry, path, NULL, NULL, error);
}
