#include "editor/plugins/quarantine.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "common/paths.h"

#define PASSED_NAME ".passed"
#define FAULT_NAME ".fault"

/* A version's folder holds only files and links. */
static void remove_other_versions(const char *versions, const char *kept)
{
    g_auto(GStrv) folders = dj_list_folder(versions, NULL);

    for (char **folder = folders; *folder; folder++) {
        if (g_str_equal(*folder, kept) || g_file_test(*folder, G_FILE_TEST_IS_SYMLINK))
            continue;
        g_auto(GStrv) files = dj_list_folder(*folder, NULL);
        for (char **file = files; *file; file++)
            g_unlink(*file);
        g_rmdir(*folder);
    }
}

static void link_into(const char *folder, const char *target)
{
    g_autofree char *name = g_path_get_basename(target);
    g_autoptr(GFile) link = g_file_new_build_filename(folder, name, NULL);

    if (name[0] != '.')
        g_file_make_symbolic_link(link, target, NULL, NULL);
}

/* A module finds its own libraries beside it, and an export its WebAssembly, which may not have
 * been built yet. */
static void link_neighbours(const char *folder, const char *module)
{
    g_autofree char *home = g_path_get_dirname(module);
    g_autofree char *stem = g_strndup(module, strlen(module) - strlen(".so"));
    g_autofree char *wasm = g_strconcat(stem, ".wasm.o", NULL);
    g_auto(GStrv) neighbours = dj_list_folder(home, NULL);

    link_into(folder, wasm);
    for (char **path = neighbours; *path; path++)
        link_into(folder, *path);
}

/* Each version has a path of its own, since the system loads a path only once. NULL on failure. */
static char *make_copy(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size;

    if (!g_file_get_contents(path, &contents, &size, NULL))
        return NULL;

    g_autofree char *place = g_compute_checksum_for_string(G_CHECKSUM_SHA1, path, -1);
    g_autofree char *version = g_compute_hmac_for_data(
        G_CHECKSUM_SHA1, (const guchar *)DJ_VERSION, strlen(DJ_VERSION), (guchar *)contents, size);
    g_autofree char *versions =
        g_build_filename(g_get_user_cache_dir(), "dejeweled", "modules", place, NULL);
    g_autofree char *folder = g_build_filename(versions, version, NULL);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *copy = g_build_filename(folder, name, NULL);

    if (!g_file_test(copy, G_FILE_TEST_EXISTS) &&
        (g_mkdir_with_parents(folder, 0700) != 0 ||
         !g_file_set_contents(copy, contents, (gssize)size, NULL)))
        return NULL;
    remove_other_versions(versions, folder);
    link_neighbours(folder, path);
    return g_steal_pointer(&copy);
}

/* Why it failed, or NULL. The child has time limits of its own. Without the command line's program
 * there is no trial, and the guard on each call has to do. */
static char *try_in_child(const char *file, bool only_loading)
{
    g_autofree char *folder = dj_install_folder(DJ_FOLDER_CLI);
    g_autofree char *program = g_build_filename(folder, "dejeweled-cli", NULL);
    const char *command[] = {program, "check-plugin", only_loading ? "--trial=load" : "--trial=run",
                             file, NULL};
    g_autofree char *verdict = NULL;
    int status = 0;

    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &verdict, NULL,
                      &status, NULL) ||
        status == 0)
        return NULL;
    return g_utf8_make_valid(*g_strstrip(verdict) ? verdict : _("it ended its trial"), -1);
}

char *dj_quarantine_admit(DjModule *module, bool forgives)
{
    g_autofree char *copy = make_copy(module->path);

    /* With no room for a copy, the original is tried each time. */
    if (!copy) {
        module->failure = try_in_child(module->path, forgives);
        return module->failure ? NULL : g_strdup(module->path);
    }

    g_autofree char *folder = g_path_get_dirname(copy);
    g_autofree char *passed = g_build_filename(folder, PASSED_NAME, NULL);
    module->note = g_build_filename(folder, FAULT_NAME, NULL);
    if (forgives)
        g_unlink(module->note);
    if (g_file_get_contents(module->note, &module->failure, NULL, NULL))
        return NULL;
    if (!g_file_test(passed, G_FILE_TEST_EXISTS)) {
        module->failure = try_in_child(copy, forgives);
        g_file_set_contents_full(module->failure ? module->note : passed, module->failure ?: "", -1,
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
    return module->failure ? NULL : g_steal_pointer(&copy);
}
