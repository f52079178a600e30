#include <glib/gi18n-lib.h>

#include "level/level-struct.h"
#include "level/pack-struct.h"
#include "registry/values.h"

/* Takes `manifest`. */
static DjPack *pack_new(DjPart *manifest)
{
    DjPack *pack = g_new(DjPack, 1);

    *pack = (DjPack){manifest, g_ptr_array_new(),
                     g_ptr_array_new_with_free_func((GDestroyNotify)dj_level_free)};
    for (int i = 0; i < manifest->n_children; i++)
        if (dj_part_is_entry(manifest->children[i]))
            g_ptr_array_add(pack->entries, manifest->children[i]);
    return pack;
}

DjPack *dj_pack_new(void)
{
    return pack_new(dj_project_new());
}

DjPack *dj_pack_copy(const DjPack *pack)
{
    DjPack *copy = pack_new(dj_part_copy(pack->manifest));

    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        g_ptr_array_add(copy->levels, dj_level_copy(dj_pack_level(pack, i)));
    copy->files = pack->files ? g_hash_table_ref(pack->files) : NULL;
    return copy;
}

void dj_pack_free(DjPack *pack)
{
    if (!pack)
        return;
    dj_part_unref(pack->manifest);
    g_ptr_array_unref(pack->entries);
    g_ptr_array_unref(pack->levels);
    g_clear_pointer(&pack->files, g_hash_table_unref);
    g_free(pack);
}

static void add(DjPack *pack, const DjLevel *level, DjPart *entry)
{
    dj_part_put_child(pack->manifest, -1, entry);
    g_ptr_array_add(pack->entries, entry);
    g_ptr_array_add(pack->levels, dj_level_copy(level));
}

void dj_pack_add(DjPack *pack, const DjLevel *level)
{
    DjPart *entry = dj_record_new("entry");
    g_autofree char *file = g_path_get_basename(dj_level_name(level));

    if (pack->levels->len == 0 && !dj_part_is_set(pack->manifest, "title"))
        dj_part_set_text(pack->manifest, "title", dj_level_title(level));
    dj_part_set_text(entry, "file", file);
    add(pack, level, entry);
}

void dj_pack_append(DjPack *pack, const DjPack *other)
{
    for (int i = 0; i < dj_pack_n_levels(other); i++)
        add(pack, dj_pack_level(other, i), dj_part_ref(dj_pack_entry(other, i)));
}

void dj_pack_replace(DjPack *pack, int index, const DjLevel *level)
{
    g_return_if_fail(index >= 0 && index < dj_pack_n_levels(pack));
    DjLevel *old = pack->levels->pdata[index];

    pack->levels->pdata[index] = dj_level_copy(level);
    dj_level_free(old);
}

const DjPart *dj_pack_settings(const DjPack *pack)
{
    return pack->manifest;
}

int dj_pack_n_levels(const DjPack *pack)
{
    return (int)pack->levels->len;
}

const DjLevel *dj_pack_level(const DjPack *pack, int index)
{
    g_return_val_if_fail(index >= 0 && index < dj_pack_n_levels(pack), NULL);
    return pack->levels->pdata[index];
}

const DjPart *dj_pack_entry(const DjPack *pack, int index)
{
    g_return_val_if_fail(index >= 0 && index < dj_pack_n_levels(pack), NULL);
    return pack->entries->pdata[index];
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
        level->folder = g_path_get_dirname(inside);
        level->packed = g_hash_table_ref(pack->files);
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

static DjPack *open_exported(const char *path, const char *name, GError **error)
{
    g_autoptr(GHashTable) files = dj_zip_read(path, name, error);
    g_autofree char *manifest_name = g_build_filename(name, "pack.xml", NULL);
    GBytes *xml = files ? packed_file(&(DjPack){.files = files}, name, "pack.xml", error) : NULL;
    DjPart *manifest = xml ? dj_manifest_parse(xml, "pack", manifest_name, error) : NULL;
    DjPack *pack = manifest ? pack_new(manifest) : NULL;

    if (pack)
        pack->files = g_steal_pointer(&files);
    return pack;
}

static DjPack *open_project(const char *path, GError **error)
{
    DjPart *manifest = dj_project_load(path, error);

    return manifest ? pack_new(manifest) : NULL;
}

static DjPack *load_single_level(const DjRegistry *registry, const char *path, GError **error)
{
    g_autoptr(DjLevel) level = dj_level_load(registry, path, error);
    DjPack *pack = level ? dj_pack_new() : NULL;

    if (pack)
        dj_pack_add(pack, level);
    return pack;
}

/* A file that is listed again is read once, or a small pack could ask for any amount of memory. */
static bool load_levels(const DjRegistry *registry, DjPack *pack, const char *path,
                        DjProgressFunc progress, void *data, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    size_t weight = 0;

    if (pack->entries->len > DJ_MAX_PACK_ENTRIES)
        return dj_fail_at(error, name, 0, _("it lists more than %d levels"), DJ_MAX_PACK_ENTRIES);
    for (guint i = 0; i < pack->entries->len; i++) {
        const char *file = dj_part_text(pack->entries->pdata[i], "file");
        g_autofree char *key = g_canonicalize_filename(file, pack->files ? "/" : NULL);
        const DjLevel *again = g_hash_table_lookup(loaded, key);
        DjLevel *level = again ? dj_level_copy(again)
                         : pack->files
                             ? load_packed_level(registry, pack, name, file, &weight, error)
                             : load_project_level(registry, path, file, error);
        if (!level)
            return false;
        g_ptr_array_add(pack->levels, level);
        g_hash_table_insert(loaded, g_steal_pointer(&key), level);
        if (progress)
            progress((i + 1.0) / pack->entries->len, data);
    }
    return true;
}

bool dj_path_is_pack(const char *path)
{
    return dj_path_has_extension(path, "djpack djproject");
}

DjPack *dj_pack_load_full(const DjRegistry *registry, const char *path, DjProgressFunc progress,
                          void *data, GError **error)
{
    if (!dj_path_is_pack(path))
        return load_single_level(registry, path, error);

    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(DjPack) pack = dj_path_has_extension(path, "djpack")
                                 ? open_exported(path, name, error)
                                 : open_project(path, error);
    if (!pack || !load_levels(registry, pack, path, progress, data, error))
        return NULL;
    return g_steal_pointer(&pack);
}

DjPack *dj_pack_load(const DjRegistry *registry, const char *path, GError **error)
{
    return dj_pack_load_full(registry, path, NULL, NULL, error);
}
