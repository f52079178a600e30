#include "level/identity.h"

#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "level/host.h"
#include "level/pack-struct.h"
#include "modules/modules.h"

#define DIGEST_LENGTH 16
#define MOST_STEM_LENGTH 80

static char *plain_name(const char *wanted)
{
    g_autofree char *base = g_path_get_basename(wanted);
    g_autofree char *valid = g_utf8_make_valid(base, -1);
    char *name =
        g_strcanon(g_str_to_ascii(valid, "C"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');

    /* Neither a hidden file nor anything that reads as a step up. */
    for (char *dot = name; (dot = strchr(dot, '.')); dot++)
        if (dot == name || dot[1] == '.' || dot[1] == '\0')
            *dot = '_';
    return name;
}

/* Stored progress depends on these names, so they must never change. `taken` maps each path to the
 * last number that was put after it, so that many files of one name take linear time. */
char *dj_packed_path(GHashTable *taken, const char *folder, const char *wanted)
{
    g_autofree char *name = plain_name(wanted);
    const char *extension = strrchr(name, '.') ?: strchr(name, '\0');
    int stem = MIN((int)(extension - name), MOST_STEM_LENGTH);
    char *path = g_strdup_printf("%s%.*s%s", folder, stem, name, extension);
    char *first = g_ascii_strdown(path, -1);
    char *key = g_strdup(first);
    int copy = MAX(1, GPOINTER_TO_INT(g_hash_table_lookup(taken, first)));

    while (g_hash_table_contains(taken, key)) {
        g_free(path);
        g_free(key);
        path = g_strdup_printf("%s%.*s-%d%s", folder, stem, name, ++copy, extension);
        key = g_ascii_strdown(path, -1);
    }
    g_hash_table_insert(taken, key, GINT_TO_POINTER(1));
    g_hash_table_insert(taken, first, GINT_TO_POINTER(copy));
    return path;
}

char *dj_packed_name(const char *path, const char *extension)
{
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');

    if (dot)
        *dot = '\0';
    return g_strconcat(*name ? name : "level", extension, NULL);
}

static bool names_project(const char *path)
{
    return dj_path_has_extension(path, "djproject");
}

char *dj_identity_digest(const char *text)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

    return g_strndup(hash, DIGEST_LENGTH);
}

char *dj_manifest_title_key(const DjPart *manifest, const char *file_name)
{
    const char *title = dj_part_text(manifest, "title");
    g_autofree char *text =
        g_strjoin("\n", *title ? title : file_name, dj_part_text(manifest, "author"), NULL);

    return dj_identity_digest(text);
}

char *dj_manifest_id(const DjPart *manifest, const char *path)
{
    if (dj_part_is_set(manifest, "id"))
        return g_strdup(dj_part_text(manifest, "id"));

    g_autofree char *file_name =
        names_project(path) ? dj_packed_name(path, ".djpack") : g_path_get_basename(path);
    return dj_manifest_title_key(manifest, file_name);
}

static GStrv level_ids(const DjPart *manifest, bool is_project)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    GStrv ids = g_new0(char *, manifest->n_children + 1);

    for (int i = 0, count = 0; i < manifest->n_children; i++) {
        const DjPart *entry = manifest->children[i];
        if (!dj_part_is_entry(entry))
            continue;
        const char *file = dj_part_text(entry, "file");
        g_autofree char *name = dj_packed_name(file, ".djlevel");
        g_autofree char *packed = dj_packed_path(taken, "levels/", name);
        const char *key = is_project ? packed : file;
        ids[count++] = g_strdup(dj_part_is_set(entry, "id") ? dj_part_text(entry, "id") : key);
    }
    return ids;
}

GStrv dj_manifest_level_ids(const DjPart *manifest, const char *path)
{
    return level_ids(manifest, names_project(path));
}

/* A pack of release 1 may list one file twice, and the two entries then share their progress. */
bool dj_manifest_check_ids(const DjPart *manifest, bool is_project, const char *name,
                           GError **error)
{
    g_auto(GStrv) ids = level_ids(manifest, is_project);
    g_autoptr(GHashTable) owners = g_hash_table_new(dj_text_hash, g_str_equal);

    for (int i = 0, index = 0; i < manifest->n_children; i++) {
        DjPart *entry = manifest->children[i];
        if (!dj_part_is_entry(entry))
            continue;
        char *id = ids[index++];
        const DjPart *other = g_hash_table_lookup(owners, id);
        if (other && (dj_part_is_set(entry, "id") || dj_part_is_set(other, "id")))
            return dj_fail_at(error, name, dj_part_line(entry),
                              _("the levels “%s” and “%s” both have the id “%s”; give the newer "
                                "one an id of its own"),
                              dj_part_text(other, "file"), dj_part_text(entry, "file"), id);
        g_hash_table_insert(owners, id, entry);
    }
    return true;
}

void dj_part_give_identity(DjPart *record)
{
    g_autofree char *random = g_uuid_string_random();
    g_autofree char *id = dj_identity_digest(random);

    dj_part_set_text(record, "id", id);
}

void dj_manifest_keep_id(DjPart *manifest, const char *path, const char *id)
{
    g_autofree char *now = dj_manifest_id(manifest, path);

    if (!g_str_equal(now, id))
        dj_part_set_text(manifest, "id", id);
}

void dj_manifest_keep_level_ids(DjPart *manifest, const char *const *ids)
{
    g_autoptr(GHashTable) used = g_hash_table_new(dj_text_hash, g_str_equal);

    for (int i = 0; i < manifest->n_children; i++) {
        if (!dj_part_is_entry(manifest->children[i]))
            continue;
        const char *id = *ids++;
        if (!g_hash_table_add(used, (char *)id))
            continue;
        DjPart *entry = dj_part_copy(manifest->children[i]);
        dj_part_set_text(entry, "id", id);
        dj_part_put_child(manifest, i, entry);
    }
}

static DjPart *copy_with_id(const DjPart *record, const char *id)
{
    DjPart *copy = dj_part_copy(record);

    dj_part_set_text(copy, "id", id);
    return copy;
}

void dj_pack_set_identities(DjPack *pack, const char *id, const char *const *level_ids)
{
    DjPart *manifest = copy_with_id(pack->manifest, id);

    for (int i = 0, index = 0; i < manifest->n_children; i++) {
        if (!dj_part_is_entry(manifest->children[i]))
            continue;
        dj_part_put_child(manifest, i, copy_with_id(manifest->children[i], level_ids[index]));
        pack->entries.items[index++] = manifest->children[i];
    }
    dj_part_unref(pack->manifest);
    pack->manifest = manifest;
}

void dj_pack_resolve_identities(DjPack *pack, const char *path)
{
    g_autofree char *id = dj_manifest_id(pack->manifest, path);
    g_auto(GStrv) level_ids = dj_manifest_level_ids(pack->manifest, path);

    dj_pack_set_identities(pack, id, (const char *const *)level_ids);
}
