/* Turns an exported pack back into a project. Only levels and the assets that they name come out,
 * and every path is first resolved inside the pack, so none can lead out of the folder. */
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "level/level-struct.h"
#include "level/pack-struct.h"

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
    g_autofree char *inside = g_canonicalize_filename(asset, unpacking->level->folder);
    GBytes *bytes = dj_pack_file(unpacking->pack, inside);

    if (bytes && !g_hash_table_contains(unpacking->levels, inside))
        write_inside(unpacking, inside, bytes);
    return dj_relative_path(unpacking->level->folder, inside);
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
        g_autoptr(GBytes) xml = dj_level_to_xml(level);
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

char *dj_pack_unpack(const DjPack *pack, const char *folder, GError **error)
{
    g_return_val_if_fail(pack->files, NULL);
    if (!make_empty_folder(folder, error))
        return NULL;

    g_autoptr(DjPart) project = dj_part_copy(pack->manifest);
    g_autoptr(GHashTable) written = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) levels = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    Unpacking unpacking = {pack, folder, .written = written, .levels = levels};

    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        g_hash_table_add(levels, place_of(dj_pack_entry(pack, i)));
    dj_part_unset(project, "physics");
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
