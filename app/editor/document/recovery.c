#include "editor/document/recovery.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "common/paths.h"
#include "editor/document/kept-build.h"

/* The copy is an ordinary level. Its origin is a stamp, a newline and a path; or empty. */
#define LEVEL_NAME "unsaved." DJ_LEVEL_EXTENSION
#define ORIGIN_NAME "origin"
#define BUILD_NAME "build." DJ_LEVEL_EXTENSION

struct DjRecovery {
    char *folder;
    int lock; /* The folder, open; or -1 while there is none. */
};

static char *recovery_root(void)
{
    return g_build_filename(g_get_user_state_dir(), "dejeweled", "recovery", NULL);
}

static char *file_in(const DjRecovery *recovery, const char *name)
{
    return g_build_filename(recovery->folder, name, NULL);
}

static DjRecovery *recovery_at(const char *folder)
{
    DjRecovery *recovery = g_new(DjRecovery, 1);

    *recovery = (DjRecovery){.folder = g_strdup(folder), .lock = -1};
    return recovery;
}

static void unlock(DjRecovery *recovery)
{
    if (recovery->lock >= 0)
        close(recovery->lock);
    recovery->lock = -1;
}

/* False only if another editor holds it: a file system without locks must not stop autosave. */
static bool lock(DjRecovery *recovery)
{
    unlock(recovery);
    recovery->lock = open(recovery->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return recovery->lock >= 0 &&
           (flock(recovery->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

DjRecovery *dj_recovery_new(void)
{
    g_autofree char *root = recovery_root();
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *folder = g_build_filename(root, name, NULL);

    return recovery_at(folder);
}

void dj_recovery_free(DjRecovery *recovery)
{
    unlock(recovery);
    g_free(recovery->folder);
    g_free(recovery);
}

/* A folder with no level in it comes from a kill during its first write. */
static bool claim(DjRecovery *recovery)
{
    g_autofree char *level = file_in(recovery, LEVEL_NAME);

    if (!lock(recovery))
        return false;
    if (g_file_test(level, G_FILE_TEST_EXISTS))
        return true;
    dj_recovery_erase(recovery);
    return false;
}

GPtrArray *dj_recovery_claim_all(void)
{
    GPtrArray *claimed = g_ptr_array_new_with_free_func((GDestroyNotify)dj_recovery_free);
    g_autofree char *root = recovery_root();
    g_auto(GStrv) folders = dj_list_folder(root, NULL);

    for (char **folder = folders; *folder; folder++) {
        DjRecovery *recovery = recovery_at(*folder);
        if (!g_file_test(*folder, G_FILE_TEST_IS_SYMLINK) && claim(recovery))
            g_ptr_array_add(claimed, recovery);
        else
            dj_recovery_free(recovery);
    }
    return claimed;
}

static bool make_folder(DjRecovery *recovery, GError **error)
{
    if (recovery->lock >= 0 && g_file_test(recovery->folder, G_FILE_TEST_IS_DIR))
        return true;
    if (g_mkdir_with_parents(recovery->folder, 0700) == 0 && lock(recovery))
        return true;
    return dj_fail_at(error, recovery->folder, 0, "%s", g_strerror(errno));
}

bool dj_recovery_write(DjRecovery *recovery, const DjLevel *level, const DjPart *build,
                       const char *path, const char *stamp, GError **error)
{
    g_autofree char *origin_file = file_in(recovery, ORIGIN_NAME);
    g_autofree char *level_file = file_in(recovery, LEVEL_NAME);
    g_autofree char *build_file = file_in(recovery, BUILD_NAME);
    g_autofree char *origin = path ? g_strconcat(stamp ? stamp : "", "\n", path, NULL) : NULL;

    return make_folder(recovery, error) &&
           g_file_set_contents(origin_file, origin ? origin : "", -1, error) &&
           dj_build_file_write(build_file, dj_level_registry(level), build, error) &&
           dj_level_save(level, level_file, error);
}

/* The stamp and the path, or NULL. */
static GStrv read_origin(const DjRecovery *recovery)
{
    g_autofree char *origin_file = file_in(recovery, ORIGIN_NAME);
    g_autofree char *origin = NULL;

    if (!g_file_get_contents(origin_file, &origin, NULL, NULL) || !strchr(origin, '\n'))
        return NULL;
    return g_strsplit(origin, "\n", 2);
}

DjLevelFile *dj_recovery_read(DjRecovery *recovery, const DjRegistry *registry, GError **error)
{
    g_autofree char *level_file = file_in(recovery, LEVEL_NAME);
    g_autoptr(DjLevel) copy = dj_level_load(registry, level_file, error);

    if (!copy)
        return NULL;
    g_auto(GStrv) origin = read_origin(recovery);
    const char *path = origin ? origin[1] : NULL;
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    DjLevel *level = dj_level_rebase(copy, folder);

    dj_level_set_name(level, path ? path : _("Untitled"));

    DjLevelFile *file =
        dj_level_file_new_recovered(level, path, origin && *origin[0] ? origin[0] : NULL);
    g_autofree char *build_file = file_in(recovery, BUILD_NAME);
    dj_document_set_build(dj_level_file_document(file), dj_build_file_read(build_file, registry));
    return file;
}

char *dj_recovery_file_name(DjRecovery *recovery)
{
    g_auto(GStrv) origin = read_origin(recovery);

    return origin ? g_filename_display_basename(origin[1]) : NULL;
}

void dj_recovery_erase(DjRecovery *recovery)
{
    if (recovery->lock < 0)
        return;
    g_autofree char *level_file = file_in(recovery, LEVEL_NAME);

    /* The level goes first, so that it is never found without its origin. */
    g_unlink(level_file);
    g_auto(GStrv) others = dj_list_folder(recovery->folder, NULL);
    for (char **path = others; *path; path++)
        g_unlink(*path);
    g_rmdir(recovery->folder);
    unlock(recovery);
}
