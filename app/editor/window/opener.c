#include "editor/window/opener.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/messages.h"
#include "common/paths.h"
#include "common/settings.h"
#include "common/worker.h"
#include "convert/convert.h"
#include "editor/dialogs/formats.h"
#include "editor/window/import.h"
#include "editor/window/projects.h"
#include "editor/window/unpacker.h"
#include "level/pack-private.h"
#include "level/prefab.h"
#include "modules/modules.h"

#define NOTES_SECONDS 20
#define OWN_EXTENSIONS \
    DJ_LEVEL_EXTENSION " " DJ_PROJECT_EXTENSION " " DJ_PACK_EXTENSION " " DJ_GAME_EXTENSION

struct DjOpener {
    DjWorkspace *workspace;
    DjWorker *worker; /* Each job is an array of Opening. */
    DjUnpacker *unpacker;
    char *file_to_import; /* While the user is asked about it. */
};

typedef struct {
    const DjRegistry *registry;
    char *path;
    bool as_copy;
    /* What the worker found: */
    DjLevel *level;
    GPtrArray *notes;
    GError *error;
} Opening;

static void opening_clear(void *data)
{
    Opening *opening = data;

    g_free(opening->path);
    g_clear_pointer(&opening->level, dj_level_free);
    g_ptr_array_unref(opening->notes);
    g_clear_error(&opening->error);
}

static GArray *batch_new(void)
{
    GArray *batch = g_array_new(FALSE, FALSE, sizeof(Opening));

    g_array_set_clear_func(batch, opening_clear);
    return batch;
}

static void batch_add(DjOpener *self, GArray *batch, const char *path, bool as_copy)
{
    Opening opening = {
        .registry = dj_workspace_registry(self->workspace),
        .path = g_canonicalize_filename(path, NULL),
        .as_copy = as_copy,
        .notes = g_ptr_array_new_with_free_func(g_free),
    };

    g_array_append_val(batch, opening);
}

static void read_batch(void *data, DjTask *task)
{
    GArray *batch = data;

    for (guint i = 0; i < batch->len && !g_cancellable_is_cancelled(dj_task_cancellable(task));
         i++) {
        Opening *opening = &g_array_index(batch, Opening, i);
        /* Its canvas has it follow its prefabs, as an edit that can be undone. */
        opening->level =
            dj_path_has_extension(opening->path, DJ_LEVEL_EXTENSION)
                ? dj_level_load_as_stored(opening->registry, opening->path, &opening->error)
                : dj_level_open(opening->registry, opening->path, opening->notes, &opening->error);
    }
}

static void offer_notes(DjOpener *self, const Opening *opening)
{
    g_autofree char *name = g_filename_display_basename(opening->path);
    g_autofree char *text = g_strdup_printf(_("Not all of “%s” came across as it was."), name);
    g_autofree char *notes = dj_notes_join(opening->notes);
    AdwToast *toast = dj_workspace_tell_for(self->workspace, text, NOTES_SECONDS);

    adw_toast_set_button_label(toast, _("_Details"));
    adw_toast_set_action_target(toast, "s", notes);
    adw_toast_set_action_name(toast, "win.show-notes");
}

static void show_level(DjOpener *self, Opening *opening)
{
    const char *path = opening->path;
    bool is_own = !opening->as_copy &&
                  !dj_registry_format_for_path(dj_workspace_registry(self->workspace), path, false);
    DjTab *tab = is_own ? dj_workspace_find_tab(self->workspace, path) : NULL;

    if (!opening->as_copy)
        dj_recent_add(dj_workspace_settings(self->workspace), path);
    if (tab) {
        dj_workspace_show_tab(self->workspace, tab);
        return;
    }
    DjLevel *level = g_steal_pointer(&opening->level);
    g_autoptr(DjLevelFile) file =
        is_own ? dj_level_file_new(level, path) : dj_level_file_new_unsaved(level, path);

    dj_live_set_playing(dj_tab_live(dj_workspace_add_tab(self->workspace, file, NULL)), true);
    if (is_own)
        dj_open_project_of_level(self->workspace, path);
    if (opening->notes->len > 0)
        offer_notes(self, opening);
}

static void on_import_answered(void *data, const char *id)
{
    DjOpener *self = data;
    g_autofree char *path = g_steal_pointer(&self->file_to_import);

    if (g_str_equal(id, "import"))
        dj_import_paths(self->workspace, (const char *const[]){path, NULL});
}

/* A file that cannot be read with its format's defaults may yet be read with other options. */
static bool offer_import(DjOpener *self, const Opening *opening)
{
    static const DjAnswer answers[] = {
        {"close", N_("_Close")},
        {"import", N_("_Import with Options…")},
        {NULL},
    };
    const DjFormat *format =
        dj_registry_format_for_path(dj_workspace_registry(self->workspace), opening->path, false);
    bool has_options = false;

    for (int i = 0; format && i < format->n_properties; i++)
        has_options |= !(format->properties[i].flags & DJ_EXPORT_ONLY);
    if (!has_options || self->file_to_import || !g_file_test(opening->path, G_FILE_TEST_EXISTS))
        return false;
    self->file_to_import = g_strdup(opening->path);
    dj_ask_full(GTK_WIDGET(self->workspace),
                ngettext("Could Not Open the File", "Could Not Open the Files", 1),
                opening->error->message, answers, on_import_answered, self);
    return true;
}

static void on_batch_read(void *job, void *owner)
{
    DjOpener *self = owner;
    GArray *batch = job;
    g_autoptr(GPtrArray) failures = g_ptr_array_new();
    const Opening *failed = NULL;

    for (guint i = 0; i < batch->len; i++) {
        Opening *opening = &g_array_index(batch, Opening, i);
        if (opening->level) {
            show_level(self, opening);
            continue;
        }
        failed = opening;
        g_ptr_array_add(failures, opening->error->message);
        if (!g_file_test(opening->path, G_FILE_TEST_EXISTS))
            dj_recent_remove(dj_workspace_settings(self->workspace), opening->path);
    }
    dj_workspace_count_loading(self->workspace, -1);
    if (failed && !(failures->len == 1 && offer_import(self, failed))) {
        g_autofree char *body = dj_notes_join(failures);
        dj_show_message(
            GTK_WIDGET(self->workspace),
            ngettext("Could Not Open the File", "Could Not Open the Files", failures->len), body);
    }
}

static void open_batch(DjOpener *self, GArray *batch)
{
    dj_workspace_count_loading(self->workspace, 1);
    dj_worker_push(self->worker, g_array_ref(batch));
}

static void open_paths(DjOpener *self, const char *const *paths)
{
    g_autoptr(GArray) batch = batch_new();
    g_autofree char *first_of_project = NULL;

    for (; *paths; paths++) {
        if (dj_path_is_exported_pack(*paths)) {
            dj_unpacker_open(self->unpacker, *paths);
        } else if (dj_path_has_extension(*paths, DJ_PROJECT_EXTENSION)) {
            g_free(first_of_project);
            first_of_project = dj_open_project(self->workspace, *paths);
        } else {
            batch_add(self, batch, *paths, false);
        }
    }
    if (batch->len == 0 && first_of_project)
        batch_add(self, batch, first_of_project, false);
    if (batch->len > 0)
        open_batch(self, batch);
}

void dj_opener_open_path(DjOpener *self, const char *path)
{
    DjTab *tab = dj_workspace_find_tab(self->workspace, path);

    if (tab)
        dj_workspace_show_tab(self->workspace, tab);
    else
        open_paths(self, (const char *const[]){path, NULL});
}

void dj_opener_open_copy(DjOpener *self, const char *path)
{
    g_autoptr(GArray) batch = batch_new();

    batch_add(self, batch, path, true);
    open_batch(self, batch);
}

void dj_opener_open_files(DjOpener *self, GPtrArray *files)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (guint i = 0; i < files->len; i++) {
        if (g_file_peek_path(files->pdata[i]))
            g_strv_builder_add(builder, g_file_peek_path(files->pdata[i]));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (g_strv_length(paths) < files->len)
        dj_show_not_local(GTK_WIDGET(self->workspace));
    open_paths(self, (const char *const *)paths);
}

static void on_chosen(void *self, const char *const *paths)
{
    if (paths)
        open_paths(self, paths);
}

void dj_opener_choose(DjOpener *self)
{
    g_autofree char *folder = dj_workspace_folder(self->workspace);
    g_autoptr(GPtrArray) filters =
        dj_readable_filters(dj_workspace_registry(self->workspace), OWN_EXTENSIONS);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
        .title = _("Open"),
        .folder = folder,
        .many = true,
        .filters = filters,
    };

    dj_choose_files_full(GTK_WIDGET(self->workspace), &request, on_chosen, self);
}

/* (x, y) is a point of `widget`. A file that could be either opened or placed, as an SVG can, is
 * placed only if it lands on the canvas. */
static bool place_on_canvas(DjOpener *self, GFile *file, GtkWidget *widget, double x, double y)
{
    if (!dj_workspace_front(self->workspace) || !g_file_peek_path(file))
        return false;
    DjCanvas *canvas = dj_tab_canvas(dj_workspace_front(self->workspace));
    GtkWidget *area = GTK_WIDGET(canvas);

    gtk_widget_translate_coordinates(widget, area, x, y, &x, &y);
    if (gtk_widget_contains(area, x, y))
        return dj_canvas_drop_file(canvas, file, x, y);
    return !dj_registry_format_for_path(dj_workspace_registry(self->workspace),
                                        g_file_peek_path(file), false) &&
           dj_canvas_drop_file(canvas, file, gtk_widget_get_width(area) / 2.0,
                               gtk_widget_get_height(area) / 2.0);
}

static gboolean on_drop(GtkEventController *target, const GValue *value, double x, double y,
                        DjOpener *self)
{
    g_autoptr(GPtrArray) to_open = g_ptr_array_new();

    for (GSList *item = g_value_get_boxed(value); item; item = item->next)
        if (!place_on_canvas(self, item->data, gtk_event_controller_get_widget(target), x, y))
            g_ptr_array_add(to_open, item->data);
    dj_opener_open_files(self, to_open);
    return TRUE;
}

GtkEventController *dj_opener_drop_target_new(DjOpener *self)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_signal_connect(target, "drop", G_CALLBACK(on_drop), self);
    return GTK_EVENT_CONTROLLER(target);
}

static void on_unpacked(void *self, const char *project_path)
{
    dj_opener_open_path(self, project_path);
}

DjOpener *dj_opener_new(DjWorkspace *workspace)
{
    static const DjWorkerFuncs reading = {
        .run = read_batch, .done = on_batch_read, .free_job = (GDestroyNotify)g_array_unref};
    DjOpener *self = g_new(DjOpener, 1);

    *self = (DjOpener){workspace, dj_worker_new(&reading, self),
                       dj_unpacker_new(workspace, on_unpacked, self)};
    return self;
}

void dj_opener_free(DjOpener *self)
{
    dj_unpacker_free(self->unpacker);
    dj_worker_free(self->worker);
    g_free(self->file_to_import);
    g_free(self);
}
