/* Whole files in and out, with messages that name them. */
#include <dejeweled/format.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "level/part-private.h"

bool dj_size_is_within_limit(const char *name, uint64_t size, GError **error)
{
    if (size > DJ_MAX_FILE_SIZE)
        g_set_error(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED, _("%s: the file is larger than %d MiB"),
                    name, DJ_MAX_FILE_SIZE >> 20);
    return size <= DJ_MAX_FILE_SIZE;
}

static bool is_readable(const char *path, const char *name, GError **error)
{
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return dj_fail_at(error, name, 0, "%s", g_strerror(errno));
    /* A device or a pipe might never end. */
    if (!S_ISREG(status.st_mode))
        return dj_fail_at(error, name, 0, _("this is not an ordinary file"));
    return dj_size_is_within_limit(name, status.st_size, error);
}

GBytes *dj_read_file(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    char *contents;
    size_t size;

    if (!is_readable(path, name, error) || !g_file_get_contents(path, &contents, &size, error))
        return NULL;
    return g_bytes_new_take(contents, size);
}

static bool replace(const char *path, GBytes *bytes, GError **error)
{
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);

    /* Renaming over it would work, and so would replace a device, or a file that is protected. */
    if (exists && (!S_ISREG(old.st_mode) || g_access(path, W_OK) != 0)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_ACCES,
                            S_ISREG(old.st_mode) ? _("the file is read-only")
                                                 : _("this is not an ordinary file"));
        return false;
    }
    return g_file_set_contents_full(path, data ? data : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    exists ? (int)(old.st_mode & 0777) : 0666, error);
}

bool dj_write_file(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *name = g_filename_display_name(path);

    if (replace(target ? target : path, bytes, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

char *dj_relative_path(const char *folder, const char *path)
{
    g_autoptr(GFile) target = g_file_new_for_path(path);
    g_autoptr(GFile) base = g_file_new_for_path(folder);
    GString *way = g_string_new(NULL);

    while (!g_file_has_prefix(target, base) && g_file_has_parent(base, NULL)) {
        g_autoptr(GFile) child = base;
        base = g_file_get_parent(child);
        g_string_append(way, "../");
    }
    g_autofree char *rest = g_file_get_relative_path(base, target);
    g_string_append(way, rest ? rest : ".");
    return g_string_free(way, FALSE);
}
