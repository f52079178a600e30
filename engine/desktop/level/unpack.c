/* Turns an exported pack back into a project. Only levels and the assets that they name come out,
 * and every path is first resolved inside the pack, so none can lead out of the folder. */
#include <dejeweled/format.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "level/files.h"
#include "level/host.h"
#include "level/identity.h"
#include "level/pack-struct.h"
#include "modules/modules.h"

typedef struct {
    const DjPack *pack;
    const char *folder;
    const DjLevel *level;
    GHashTable *written; /* Paths. However often a file is named, it is written once. */
    GHashTable *levels;  /* Their paths. One that is also named as an asset comes out as a level. */
    GError *error;
} Unpacking;

static void write_inside(Unpacking *unpacking, const char *inside, GBytes *bytes)
{
    g_autofree char *path = g_build_filename(unpacking->folder, inside, NULL);
    g_autofree char *parent = g_path_get_dirname(path);

    if (unpacking->error || !g_hash_table_add(unpacking->written, g_strdup(inside)))
        return;
    if (g_mkdir_with_parents(parent, 0777) != 0)
        dj_fail_at(&unpacking->error, parent, 0, "%s", g_strerror(errno));
    else
        dj_write_file(path, bytes, &unpacking->error);
}

static char *unpack_asset(const char *asset, void *data)
{
    Unpacking *unpacking = data;
    g_autofree char *inside = g_canonicalize_filename(asset, unpacking->level->host->folder);
    GBytes *bytes = dj_pack_file(unpacking->pack, inside);

    if (bytes && !g_hash_table_contains(unpacking->levels, inside))
        write_inside(unpacking, inside, bytes);
    return dj_lexical_path(unpacking->level->host->folder, inside);
}

static char *place_of(const DjPart *entry)
{
    return g_canonicalize_filename(dj_part_text(entry, "file"), "/");
}

static void unpack_level(Unpacking *unpacking, DjPart *entry)
{
    g_autofree char *inside = place_of(entry);

    if (!g_hash_table_contains(unpacking->written, inside)) {
        g_autoptr(DjLevel) level = dj_level_copy(unpacking->level);
        dj_level_move_assets(level, unpack_asset, unpacking);
        g_autoptr(GBytes) xml =
            unpacking->error ? NULL : dj_level_to_readable_xml(level, inside, &unpacking->error);
        write_inside(unpacking, inside, xml);
    }
    dj_part_set_text(entry, "file", inside + strspn(inside, "/"));
    dj_part_unset(entry, "thumbnail");
}

static bool make_empty_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));

    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    return listing && (!g_dir_read_name(listing) ||
                       dj_fail_at(error, folder, 0, _("the folder is not empty")));
}

/* So that players keep their progress when the project is exported again. */
static void keep_identities(const DjPack *pack, DjPart *project)
{
    g_autofree char *id = dj_manifest_id(pack->manifest, pack->path);
    g_auto(GStrv) level_ids = dj_manifest_level_ids(pack->manifest, pack->path);

    dj_part_set_text(project, "id", id);
    dj_manifest_keep_level_ids(project, (const char *const *)level_ids);
}

char *dj_pack_unpack(const DjPack *pack, const char *folder, GError **error)
{
    g_return_val_if_fail(pack->files, NULL);
    if (dj_path_has_extension(pack->path, "djgame")) {
        dj_fail_at(error, pack->path, 0,
                   _("a .djgame does not hold the whole project; unpack the .djpack instead"));
        return NULL;
    }
    if (!make_empty_folder(folder, error))
        return NULL;

    g_autoptr(DjPart) project = dj_part_copy(pack->manifest);
    g_autoptr(GHashTable) written = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) levels = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    Unpacking unpacking = {pack, folder, .written = written, .levels = levels};

    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        g_hash_table_add(levels, place_of(dj_pack_entry(pack, i)));
    dj_part_unset(project, "physics");
    keep_identities(pack, project);
    for (int i = 0, index = 0; i < project->n_children && !unpacking.error; i++) {
        if (!dj_part_is_entry(project->children[i]))
            continue;
        DjPart *entry = dj_part_copy(project->children[i]);
        unpacking.level = dj_pack_level(pack, index++);
        unpack_level(&unpacking, entry);
        dj_part_put_child(project, i, entry);
    }
    if (unpacking.error) {
        g_propagate_error(error, unpacking.error);
        return NULL;
    }

    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *stem = g_path_get_basename(absolute);
    g_autofree char *path = g_strconcat(absolute, "/", stem, ".djproject", NULL);
    return dj_project_save(project, path, error) ? g_steal_pointer(&path) : NULL;
}

typedef struct {
    const DjLevel *level;
    const char *folder;
    GHashTable *taken; /* For dj_packed_path(). */
    GHashTable *paths; /* In the pack -> on the disk. */
    GError *error;
} Extraction;

static bool can_hold(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) present = dj_read_file(path, NULL);

    return present ? bytes && g_bytes_equal(present, bytes)
                   : !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* A file that the pack lacks gets a path that leads to nothing, not to one of the user's own. */
static char *extract_asset(const char *asset, void *data)
{
    Extraction *extraction = data;
    g_autofree char *inside = g_canonicalize_filename(asset, extraction->level->host->folder);
    GBytes *bytes = g_hash_table_lookup(extraction->level->host->packed, inside);
    char *path = g_hash_table_lookup(extraction->paths, inside);

    if (path)
        return g_strdup(path);
    do {
        g_free(path);
        path = dj_packed_path(extraction->taken, extraction->folder, inside);
    } while (!can_hold(path, bytes));
    g_hash_table_insert(extraction->paths, g_steal_pointer(&inside), path);
    if (bytes && !extraction->error && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        /* If the folder cannot be made, writing says why. */
        (void)g_mkdir(extraction->folder, 0777);
        dj_write_file(path, bytes, &extraction->error);
    }
    return g_strdup(path);
}

DjLevel *dj_level_unpack(const DjLevel *level, const char *folder, GError **error)
{
    if (!level->host->packed)
        return dj_level_copy(level);

    g_autofree char *real = dj_real_path(folder);
    g_autofree char *prefix = g_strconcat(real, "/", NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, g_free);
    g_autoptr(DjLevel) loose = dj_level_copy(level);
    Extraction extraction = {level, prefix, taken, paths};

    dj_level_move_assets(loose, extract_asset, &extraction);
    if (extraction.error) {
        g_propagate_error(error, extraction.error);
        return NULL;
    }
    dj_level_set_folder(loose, real);
    return g_steal_pointer(&loose);
}
