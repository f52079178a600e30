#include "editor/window/preview.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/worker.h"
#include "convert/convert.h"

#define WORKER_KEY "dj-preview-worker"

typedef struct {
    const DjFormat *format;
    DjPack *pack;
    char *path;
    GError *error;
} Preview;

static void preview_free(void *job)
{
    Preview *self = job;

    dj_pack_free(self->pack);
    g_free(self->path);
    g_clear_error(&self->error);
    g_free(self);
}

static void write_page(void *data, DjTask *task)
{
    Preview *self = data;
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autoptr(DjPart) options =
        dj_part_new_options(self->format->properties, self->format->n_properties);
    g_auto(DjJob) job = {self->format, options, .unverified = true,
                         .cancellable = dj_task_cancellable(task)};

    if (g_mkdir_with_parents(folder, 0700) != 0)
        dj_fail_at(&self->error, folder, 0, "%s", g_strerror(errno));
    else
        dj_export(&job, self->pack, self->path, &self->error);
}

static void refuse(void *workspace, const char *why)
{
    dj_show_message(workspace, _("Cannot Preview This Level"), why);
}

static void on_written(void *data, void *workspace)
{
    Preview *self = data;
    GtkRoot *window = gtk_widget_get_root(workspace);
    g_autofree char *address = g_filename_to_uri(self->path, NULL, NULL);

    if (window && self->error)
        refuse(workspace, self->error->message);
    else if (window)
        gtk_show_uri(GTK_WINDOW(window), address, GDK_CURRENT_TIME);
}

static DjWorker *worker_of(DjWorkspace *workspace)
{
    static const DjWorkerFuncs writing = {
        .run = write_page, .done = on_written, .free_job = preview_free};

    if (!g_object_get_data(G_OBJECT(workspace), WORKER_KEY))
        g_object_set_data_full(G_OBJECT(workspace), WORKER_KEY, dj_worker_new(&writing, workspace),
                               (GDestroyNotify)dj_worker_free);
    return g_object_get_data(G_OBJECT(workspace), WORKER_KEY);
}

void dj_preview_in_browser(DjWorkspace *workspace)
{
    /* Each preview replaces the last, so the cache holds one page. */
    Preview preview = {
        .path = g_build_filename(g_get_user_cache_dir(), "dejeweled", "preview.html", NULL)};

    preview.format =
        dj_registry_format_for_path(dj_workspace_registry(workspace), preview.path, true);
    if (!preview.format) {
        refuse(workspace, _("No plugin that writes web pages is switched on."));
        g_free(preview.path);
        return;
    }
    dj_workspace_apply_typing(workspace);
    preview.pack = dj_pack_new();
    dj_pack_add(preview.pack,
                dj_document_level(dj_tab_document(dj_workspace_selected_tab(workspace))));
    dj_worker_cancel(worker_of(workspace));
    dj_worker_push(worker_of(workspace), g_memdup2(&preview, sizeof preview));
}
