#include <archive.h>
#include <archive_entry.h>
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#include "level/files.h"
#include "level/pack-struct.h"
#include "modules/modules.h"

typedef struct {
    struct archive *archive;
    const char *name;
    locale_t utf8, users;
    size_t unpacked;
    int n_files;
} Zip;

/* libarchive gives names in the locale's encoding. */
static Zip zip_open(const char *name)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t users = uselocale(utf8);
    Zip zip = {archive_read_new(), name, utf8, users};

    archive_read_support_format_zip_seekable(zip.archive);
    return zip;
}

static void zip_close(Zip *zip)
{
    archive_read_free(zip->archive);
    uselocale(zip->users);
    if (zip->utf8)
        freelocale(zip->utf8);
}

static bool damaged(const Zip *zip, GError **error)
{
    return dj_fail_at(error, zip->name, 0, _("this is not a whole zip file (%s)"),
                      archive_error_string(zip->archive) ?: _("it ends too soon"));
}

/* The sizes that a zip declares may be false, so what is counted is what comes out. */
static GBytes *read_entry(Zip *zip, GError **error)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    guint8 block[1 << 16];
    la_ssize_t size;

    while ((size = archive_read_data(zip->archive, block, sizeof block)) > 0) {
        zip->unpacked += size;
        if (zip->unpacked > DJ_MAX_UNPACKED_SIZE) {
            dj_fail_at(error, zip->name, 0, _("it unpacks to more than %d MiB"),
                       DJ_MAX_UNPACKED_SIZE >> 20);
            return NULL;
        }
        g_byte_array_append(contents, block, size);
    }
    if (size < 0) {
        damaged(zip, error);
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

static bool stays_inside(const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);

    return path[0] != '/' && !g_strv_contains((const char *const *)steps, "..");
}

/* Some programs on Windows separate folders with a backslash. */
static char *path_of(struct archive_entry *entry)
{
    return g_strdelimit(g_utf8_make_valid(archive_entry_pathname(entry) ?: "", -1), "\\", '/');
}

/* Folders, and the attributes that macOS stores beside each file. */
static bool is_clutter(struct archive_entry *entry, const char *path)
{
    return archive_entry_filetype(entry) == AE_IFDIR || g_str_has_suffix(path, "/") ||
           g_str_has_prefix(path, "__MACOSX/") || g_str_has_prefix(path, "._") ||
           strstr(path, "/._");
}

static bool add_entry(Zip *zip, struct archive_entry *entry, GHashTable *files, GError **error)
{
    g_autofree char *path = path_of(entry);

    if (is_clutter(entry, path))
        return true;
    if (++zip->n_files > DJ_MAX_PACK_ENTRIES)
        return dj_fail_at(error, zip->name, 0, _("it holds more than %d files"),
                          DJ_MAX_PACK_ENTRIES);
    if (archive_entry_filetype(entry) != AE_IFREG || !stays_inside(path))
        return dj_fail_at(error, zip->name, 0, _("“%s” is a link, or leads out of the pack"), path);

    GBytes *contents = read_entry(zip, error);
    if (contents)
        g_hash_table_insert(files, g_canonicalize_filename(path, "/"), contents);
    return contents != NULL;
}

static bool read_entries(Zip *zip, GBytes *bytes, GHashTable *files, GError **error)
{
    if (archive_read_open_memory(zip->archive, g_bytes_get_data(bytes, NULL),
                                 g_bytes_get_size(bytes)) != ARCHIVE_OK)
        return damaged(zip, error);

    while (true) {
        struct archive_entry *entry;
        int status = archive_read_next_header(zip->archive, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (status < ARCHIVE_WARN)
            return damaged(zip, error);
        if (!add_entry(zip, entry, files, error))
            return false;
    }
}

static GHashTable *files_new(void)
{
    return g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static GHashTable *unzip(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(GHashTable) files = files_new();
    Zip zip = zip_open(name);
    bool whole = read_entries(&zip, bytes, files, error);

    zip_close(&zip);
    return whole ? g_steal_pointer(&files) : NULL;
}

static bool is_manifest(const char *path)
{
    return g_str_equal(path, "pack.xml") || g_str_has_suffix(path, "/pack.xml");
}

static bool is_pack_file(const char *path)
{
    return dj_path_has_extension(path, "djpack");
}

/* Returns how many paths match, with one of them in `found`. */
static int find(GHashTable *files, bool (*matches)(const char *path), const char **found)
{
    GHashTableIter each;
    void *path;
    int count = 0;

    for (g_hash_table_iter_init(&each, files); g_hash_table_iter_next(&each, &path, NULL);)
        if (matches(path)) {
            *found = path;
            count++;
        }
    return count;
}

/* The files in the manifest's folder, by their paths from there. */
static GHashTable *files_beside(GHashTable *files, const char *manifest)
{
    g_autofree char *folder = g_path_get_dirname(manifest);
    GHashTable *inner = files_new();
    GHashTableIter each;
    void *path, *contents;

    for (g_hash_table_iter_init(&each, files); g_hash_table_iter_next(&each, &path, &contents);)
        if (dj_path_is_within(path, folder))
            g_hash_table_insert(inner, g_strdup((char *)path + strlen(folder)),
                                g_bytes_ref(contents));
    return inner;
}

GHashTable *dj_zip_read(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(GHashTable) files = unzip(bytes, name, error);
    const char *found = NULL;

    if (!files || g_hash_table_contains(files, "/pack.xml"))
        return g_steal_pointer(&files);

    int n_manifests = find(files, is_manifest, &found);
    int n_packs = n_manifests ? n_manifests : find(files, is_pack_file, &found);
    if (n_packs > 1) {
        dj_fail_at(error, name, 0, _("it holds %d packs; unzip it and open one of them"), n_packs);
        return NULL;
    }
    if (n_packs == 0)
        return g_steal_pointer(&files);
    if (n_manifests == 1)
        return files_beside(files, found);

    g_autoptr(GBytes) inner = g_bytes_ref(g_hash_table_lookup(files, found));
    g_hash_table_remove_all(files);
    return unzip(inner, name, error);
}

bool dj_zip_holds_pack(const char *path)
{
    Zip zip = zip_open(path);
    struct archive *archive = zip.archive;
    struct archive_entry *entry;
    bool found = false;

    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        archive_read_open_filename(archive, path, BUFSIZ) == ARCHIVE_OK)
        for (int status; !found && (status = archive_read_next_header(archive, &entry),
                                   status == ARCHIVE_OK || status == ARCHIVE_WARN);) {
            g_autofree char *inside = path_of(entry);
            found = is_manifest(inside) || is_pack_file(inside);
        }
    zip_close(&zip);
    return found;
}
