/* Whole files in and out, with messages that name them. */
#include <dejeweled/format.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "level/files.h"
#include "level/host.h"

/* dj_read_file() is given no job, so an import learns what its format read through its thread. */
static _Thread_local GPtrArray *recorded_reads;

GPtrArray *dj_record_reads(GPtrArray *paths)
{
    GPtrArray *before = recorded_reads;

    recorded_reads = paths;
    return before;
}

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
    if (recorded_reads)
        g_ptr_array_add(recorded_reads, dj_real_path(path));
    return g_bytes_new_take(contents, size);
}

/* Only root may give a file away, and others only to a group of their own. A group that takes the
 * place of the old one gets no more than everybody has. Some file systems store none of this. */
static void copy_permissions(int file, const char *path, const GStatBuf *old)
{
    static const char acl_name[] = "system.posix_acl_access";
    bool has_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, -1, old->st_gid) == 0;
    mode_t mode = old->st_mode & ALLPERMS;
    char acl[4096];
    ssize_t size = has_group ? getxattr(path, acl_name, acl, sizeof acl) : -1;

    if (size > 0)
        (void)fsetxattr(file, acl_name, acl, size, 0);
    else
        (void)fremovexattr(file, acl_name);
    (void)fchmod(file, has_group ? mode : mode & (~S_IRWXG | (mode & S_IRWXO) << 3));
}

/* Closes the file. On failure, errno says why. */
static bool fill(int file, GBytes *bytes)
{
    size_t left;
    const char *data = g_bytes_get_data(bytes, &left);

    for (ssize_t count; left > 0 && (count = TEMP_FAILURE_RETRY(write(file, data, left))) > 0;) {
        data += count;
        left -= count;
    }
    int cause = left == 0 && fsync(file) == 0 ? 0 : errno;
    if (close(file) != 0 && !cause)
        return false;
    errno = cause;
    return !cause;
}

/* Makes a rename last through a power cut, where the file system can. */
static void flush_folder(const char *path)
{
    g_autofree char *name = g_path_get_dirname(path);
    int folder = open(name, O_RDONLY | O_CLOEXEC);

    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
}

/* g_file_set_contents_full() loses the group and applies the umask, and g_file_replace() writes in
 * place when the file has another link or another owner. `old` is NULL for a new file. */
static bool replace(const char *path, GBytes *bytes, const GStatBuf *old)
{
    g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
    int file = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);

    if (file < 0)
        return false;
    if (old)
        copy_permissions(file, path, old);
    if (fill(file, bytes) && rename(temporary, path) == 0) {
        flush_folder(path);
        return true;
    }
    int cause = errno;
    g_unlink(temporary);
    errno = cause;
    return false;
}

bool dj_write_file(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *target = dj_real_path(path);
    g_autofree char *name = g_filename_display_name(path);
    GStatBuf old;
    bool exists = g_lstat(target, &old) == 0;

    /* Renaming over it would work, and so would replace a device, or a file that is protected. */
    if (exists && (!S_ISREG(old.st_mode) || g_access(target, W_OK) != 0)) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES, "%s: %s", name,
                    S_ISREG(old.st_mode) ? _("the file is read-only")
                                         : _("this is not an ordinary file"));
        return false;
    }
    if (replace(target, bytes, exists ? &old : NULL))
        return true;

    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "%s: %s", name,
                g_strerror(cause));
    return false;
}

void dj_explain_unreadable(GError **error, const char *path)
{
    g_autofree char *name = g_filename_display_name(path);

    g_prefix_error(error, _("%s: not written, as it could not be read back: "), name);
}
