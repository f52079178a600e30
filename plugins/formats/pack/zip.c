#include "zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <dejeweled/pack.h>
#include <glib/gi18n-lib.h>

struct Zip {
    GPtrArray *paths, *contents;
    GHashTable *taken; /* For dj_packed_path(). */
};

Zip *zip_new(void)
{
    Zip *zip = g_new(Zip, 1);

    *zip = (Zip){g_ptr_array_new_with_free_func(g_free),
                 g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                 g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL)};
    return zip;
}

void zip_free(Zip *zip)
{
    g_ptr_array_unref(zip->paths);
    g_ptr_array_unref(zip->contents);
    g_hash_table_unref(zip->taken);
    g_free(zip);
}

const char *zip_add(Zip *zip, const char *folder, const char *wanted, GBytes *contents)
{
    char *path = dj_packed_path(zip->taken, folder, wanted);

    g_ptr_array_add(zip->paths, path);
    g_ptr_array_add(zip->contents, g_bytes_ref(contents));
    return path;
}

static la_ssize_t append(struct archive *archive, void *data, const void *bytes, size_t count)
{
    g_string_append_len(data, bytes, (gssize)count);
    return (la_ssize_t)count;
}

/* An entry with no time is dated 1 January 1980, in every time zone. */
static bool write_entry(struct archive *archive, const char *path, GBytes *contents)
{
    struct archive_entry *entry = archive_entry_new();
    la_ssize_t size = (la_ssize_t)g_bytes_get_size(contents);

    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, size);
    bool written = archive_write_header(archive, entry) == ARCHIVE_OK &&
                   archive_write_data(archive, g_bytes_get_data(contents, NULL), size) == size;
    archive_entry_free(entry);
    return written;
}

GBytes *zip_finish(Zip *zip, GError **error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    struct archive *archive = archive_write_new();
    guint count = zip->paths->len;
    bool written = archive_write_set_format_zip(archive) == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                   archive_write_open(archive, file, NULL, append, NULL) == ARCHIVE_OK;

    for (guint i = 0; written && i < count; i++) {
        guint at = (i + count - 1) % count;
        written = write_entry(archive, zip->paths->pdata[at], zip->contents->pdata[at]);
    }
    written = written && archive_write_close(archive) == ARCHIVE_OK;
    if (!written)
        g_set_error(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED, _("The pack could not be zipped: %s"),
                    archive_error_string(archive));
    archive_write_free(archive);
    return written ? g_string_free_to_bytes(g_steal_pointer(&file)) : NULL;
}
