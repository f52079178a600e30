/* Opening files: from the command line, a chooser, a list or a drop. */
#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/dialogs.h"
#include "editor/formats.h"
#include "editor/messages.h"
#include "editor/paths.h"
#include "editor/settings.h"
#include "play/convert.h"
#include "registry/modules.h"
#include "registry/values.h"

#define NOTES_SECONDS 20
#define OWN_EXTENSIONS DJ_LEVEL_EXTENSION " " DJ_PROJECT_EXTENSION " " DJ_PACK_EXTENSION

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

static void batch_add(DjWindow *self, GArray *batch, const char *path, bool as_copy)
{
    Opening opening = {
        .registry = self->registry,
        .path = g_canonicalize_filename(path, NULL),
        .as_copy = as_copy,
        .notes = g_ptr_array_new_with_free_func(g_free),
    };

    g_array_append_val(batch, opening);
}

static void read_batch(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    GArray *batch = data;

    for (guint i = 0; i < batch->len; i++) {
        Opening *opening = &g_array_index(batch, Opening, i);
        opening->level =
            dj_level_open(opening->registry, opening->path, opening->notes, &opening->error);
    }
    g_task_return_boolean(task, TRUE);
}

static void offer_notes(DjWindow *self, const Opening *opening)
{
    g_autofree char *name = g_filename_display_basename(opening->path);
    g_autofree char *text = g_strdup_printf(_("Not all of “%s” came across as it was."), name);
    g_autofree char *notes = dj_notes_join(opening->notes);
    AdwToast *toast = dj_toast_show(self->toasts, text);

    adw_toast_set_timeout(toast, NOTES_SECONDS);
    adw_toast_set_button_label(toast, _("_Details"));
    adw_toast_set_action_target(toast, "s", notes);
    adw_toast_set_action_name(toast, "win.show-notes");
}

static void show_level(DjWindow *self, Opening *opening)
{
    const char *path = opening->path;
    bool is_own = !opening->as_copy && !dj_registry_format_for_path(self->registry, path, false);
    DjTab *tab = is_own ? dj_window_find_tab(self, path) : NULL;

    if (!opening->as_copy)
        dj_recent_add(self->settings, path);
    if (tab) {
        dj_window_show_tab(self, tab);
        return;
    }
    DjLevel *level = g_steal_pointer(&opening->level);
    g_autoptr(DjLevelFile) file =
        is_own ? dj_level_file_new(level, path) : dj_level_file_new_unsaved(level, path);

    dj_live_set_playing(dj_tab_live(dj_window_add_tab(self, file, NULL)), true);
    if (is_own)
        dj_window_find_project(self, path);
    if (opening->notes->len > 0)
        offer_notes(self, opening);
}

static void on_import_answered(GtkWidget *window, const char *id)
{
    g_autofree char *path = g_steal_pointer(&DJ_WINDOW(window)->file_to_import);

    if (g_str_equal(id, "import"))
        dj_window_import_paths(DJ_WINDOW(window), (const char *const[]){path, NULL});
}

/* A file that cannot be read with its format's defaults may yet be read with other options. */
static bool offer_import(DjWindow *self, const Opening *opening)
{
    static const DjAnswer answers[] = {
        {"close", N_("_Close")},
        {"import", N_("_Import with Options…")},
        {NULL},
    };
    const DjFormat *format = dj_registry_format_for_path(self->registry, opening->path, false);
    bool has_options = false;

    for (int i = 0; format && i < format->n_properties; i++)
        has_options |= !(format->properties[i].flags & DJ_EXPORT_ONLY);
    if (!has_options || self->file_to_import || !g_file_test(opening->path, G_FILE_TEST_EXISTS))
        return false;
    self->file_to_import = g_strdup(opening->path);
    dj_ask(GTK_WIDGET(self), ngettext("Could Not Open the File", "Could Not Open the Files", 1),
           opening->error->message, answers, on_import_answered);
    return true;
}

static void on_batch_read(GObject *source, GAsyncResult *result, void *data)
{
    DjWindow *self = DJ_WINDOW(source);
    GArray *batch = g_task_get_task_data(G_TASK(result));
    g_autoptr(GPtrArray) failures = g_ptr_array_new();
    const Opening *failed = NULL;

    if (self->closed)
        return;
    for (guint i = 0; i < batch->len; i++) {
        Opening *opening = &g_array_index(batch, Opening, i);
        if (opening->level) {
            show_level(self, opening);
            continue;
        }
        failed = opening;
        g_ptr_array_add(failures, opening->error->message);
        if (!g_file_test(opening->path, G_FILE_TEST_EXISTS))
            dj_recent_remove(self->settings, opening->path);
    }
    dj_window_count_loading(self, -1);
    if (failed && !(failures->len == 1 && offer_import(self, failed))) {
        g_autofree char *body = dj_notes_join(failures);
        dj_show_message(
            GTK_WIDGET(self),
            ngettext("Could Not Open the File", "Could Not Open the Files", failures->len), body);
    }
}

void dj_window_count_loading(DjWindow *self, int change)
{
    self->n_loading += change;
    /* With no tab to edit, that mode falls back to waiting or to the start page. */
    dj_window_set_mode(self, dj_window_selected_tab(self) ? self->mode : DJ_MODE_EDIT);
}

static void open_batch(DjWindow *self, GArray *batch)
{
    g_autoptr(GTask) task = g_task_new(self, NULL, on_batch_read, NULL);

    dj_window_count_loading(self, 1);
    g_task_set_task_data(task, g_array_ref(batch), (GDestroyNotify)g_array_unref);
    g_task_run_in_thread(task, read_batch);
}

static void open_paths(DjWindow *self, const char *const *paths)
{
    g_autoptr(GArray) batch = batch_new();
    g_autofree char *first_of_project = NULL;

    for (; *paths; paths++) {
        if (dj_path_has_extension(*paths, DJ_PACK_EXTENSION)) {
            dj_window_open_pack(self, *paths);
        } else if (dj_path_has_extension(*paths, DJ_PROJECT_EXTENSION)) {
            g_free(first_of_project);
            first_of_project = dj_window_open_project(self, *paths);
        } else {
            batch_add(self, batch, *paths, false);
        }
    }
    if (batch->len == 0 && first_of_project)
        batch_add(self, batch, first_of_project, false);
    if (batch->len > 0)
        open_batch(self, batch);
}

void dj_window_open_path(DjWindow *self, const char *path)
{
    DjTab *tab = dj_window_find_tab(self, path);

    if (tab)
        dj_window_show_tab(self, tab);
    else
        open_paths(self, (const char *const[]){path, NULL});
}

void dj_window_open_copy(DjWindow *self, const char *path)
{
    g_autoptr(GArray) batch = batch_new();

    batch_add(self, batch, path, true);
    open_batch(self, batch);
}

void dj_window_open_files(DjWindow *self, GPtrArray *files)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (guint i = 0; i < files->len; i++) {
        if (g_file_peek_path(files->pdata[i]))
            g_strv_builder_add(builder, g_file_peek_path(files->pdata[i]));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (g_strv_length(paths) < files->len)
        dj_show_not_local(GTK_WIDGET(self));
    open_paths(self, (const char *const *)paths);
}

static void on_chosen(GtkWidget *window, const char *const *paths)
{
    if (paths)
        open_paths(DJ_WINDOW(window), paths);
}

void dj_window_choose_and_open(DjWindow *self)
{
    g_autofree char *folder = dj_window_folder(self);
    g_autoptr(GPtrArray) filters = dj_readable_filters(self->registry, OWN_EXTENSIONS);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
        .title = _("Open"),
        .folder = folder,
        .many = true,
        .filters = filters,
    };

    dj_choose_files(GTK_WIDGET(self), &request, on_chosen);
}

/* A file that could be either opened or placed, as an SVG can, is placed if it lands on the canvas.
 */
static bool place_on_canvas(DjWindow *self, GFile *file, double x, double y)
{
    if (!self->front || !g_file_peek_path(file))
        return false;
    DjCanvas *canvas = dj_tab_canvas(self->front);
    GtkWidget *widget = GTK_WIDGET(canvas);

    gtk_widget_translate_coordinates(GTK_WIDGET(self), widget, x, y, &x, &y);
    if (gtk_widget_contains(widget, x, y))
        return dj_canvas_drop_file(canvas, file, x, y);
    return !dj_registry_format_for_path(self->registry, g_file_peek_path(file), false) &&
           dj_canvas_drop_file(canvas, file, gtk_widget_get_width(widget) / 2.0,
                               gtk_widget_get_height(widget) / 2.0);
}

static gboolean on_drop(DjWindow *self, const GValue *value, double x, double y)
{
    g_autoptr(GPtrArray) to_open = g_ptr_array_new();

    for (GSList *item = g_value_get_boxed(value); item; item = item->next)
        if (!place_on_canvas(self, item->data, x, y))
            g_ptr_array_add(to_open, item->data);
    dj_window_open_files(self, to_open);
    return TRUE;
}

void dj_window_init_drop(DjWindow *self)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
