#include <archive.h>
#include <archive_entry.h>
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#include "level/pack-struct.h"

typedef struct {
    struct archive *archive;
    const char *name;
    size_t unpacked;
} Zip;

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

static bool add_entry(Zip *zip, struct archive_entry *entry, GHashTable *files, GError **error)
{
    g_autofree char *path = g_utf8_make_valid(archive_entry_pathname(entry) ?: "", -1);

    if (archive_entry_filetype(entry) == AE_IFDIR)
        return true;
    if (archive_entry_filetype(entry) != AE_IFREG || !stays_inside(path))
        return dj_fail_at(error, zip->name, 0, _("“%s” is a link, or leads out of the pack"), path);

    GBytes *contents = read_entry(zip, error);
    if (contents)
        g_hash_table_insert(files, g_canonicalize_filename(path, "/"), contents);
    return contents != NULL;
}

static bool read_entries(Zip *zip, GBytes *bytes, GHashTable *files, GError **error)
{
    archive_read_support_format_zip_seekable(zip->archive);
    if (archive_read_open_memory(zip->archive, g_bytes_get_data(bytes, NULL),
                                 g_bytes_get_size(bytes)) != ARCHIVE_OK)
        return damaged(zip, error);

    for (int count = 0;; count++) {
        struct archive_entry *entry;
        int status = archive_read_next_header(zip->archive, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (status < ARCHIVE_WARN)
            return damaged(zip, error);
        if (count == DJ_MAX_PACK_ENTRIES)
            return dj_fail_at(error, zip->name, 0, _("it holds more than %d files"),
                              DJ_MAX_PACK_ENTRIES);
        if (!add_entry(zip, entry, files, error))
            return false;
    }
}

GHashTable *dj_zip_read(const char *path, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = dj_read_file(path, error);
    if (!bytes)
        return NULL;

    g_autoptr(GHashTable) files =
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    /* libarchive gives names in the locale's encoding. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t users = uselocale(utf8);
    Zip zip = {archive_read_new(), name};
    bool whole = read_entries(&zip, bytes, files, error);

    archive_read_free(zip.archive);
    uselocale(users);
    if (utf8)
        freelocale(utf8);
    return whole ? g_steal_pointer(&files) : NULL;
}
