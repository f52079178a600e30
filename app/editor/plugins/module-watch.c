#include "editor/plugins/module-watch.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "modules/modules.h"

#define SETTLE_MS 100

struct DjModuleWatch {
    void (*changed)(void *data);
    void *data;
    GPtrArray *monitors;
    guint timer;
    char *seen, *announced; /* Listings of the modules. */
};

static void on_settled(void *data);

static void look_soon(DjModuleWatch *self)
{
    if (!self->timer)
        self->timer = g_timeout_add_once(SETTLE_MS, on_settled, self);
}

/* GLib would poll for a folder that is missing, so the nearest that is there stands in for it. */
static void monitor_folder(DjModuleWatch *self, const char *path)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);

    while (!g_file_query_exists(folder, NULL) && g_file_has_parent(folder, NULL)) {
        g_autoptr(GFile) child = folder;
        folder = g_file_get_parent(child);
    }

    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(look_soon), self);
    g_ptr_array_add(self->monitors, monitor);
}

/* Watches afresh, since folders come and go, and lists each module with what tells its versions
 * apart. */
static char *survey(DjModuleWatch *self)
{
    G_GNUC_UNUSED g_autoptr(GPtrArray) old_monitors = self->monitors;
    g_auto(GStrv) folders = dj_plugin_folders();
    GString *listing = g_string_new(NULL);

    self->monitors = g_ptr_array_new_with_free_func(g_object_unref);
    for (char **folder = folders; *folder; folder++)
        monitor_folder(self, *folder);

    g_autoptr(GPtrArray) paths = dj_find_added_modules();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *home = g_path_get_dirname(path);
        g_autofree char *link = g_file_read_link(path, NULL);
        g_autofree char *target = link ? g_canonicalize_filename(link, home) : NULL;
        g_autofree char *target_home = link ? g_path_get_dirname(target) : NULL;
        GStatBuf status = {0};

        if (link)
            monitor_folder(self, target_home);
        g_stat(path, &status);
        g_string_append_printf(listing, "%s %jd %jd.%ld\n", path, (intmax_t)status.st_size,
                               (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
    return g_string_free(listing, FALSE);
}

static void on_settled(void *data)
{
    DjModuleWatch *self = data;
    g_autofree char *before = self->seen;

    self->timer = 0;
    self->seen = survey(self);
    if (!g_str_equal(self->seen, before)) {
        look_soon(self);
    } else if (!g_str_equal(self->seen, self->announced)) {
        g_free(self->announced);
        self->announced = g_strdup(self->seen);
        self->changed(self->data);
    }
}

DjModuleWatch *dj_module_watch_new(void (*changed)(void *data), void *data)
{
    DjModuleWatch *self = g_new(DjModuleWatch, 1);

    *self = (DjModuleWatch){changed, data};
    self->seen = survey(self);
    self->announced = g_strdup(self->seen);
    return self;
}
