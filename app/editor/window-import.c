/* Importing: into the level in front as one undoable edit, or as a new level. */
#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/dialogs.h"
#include "editor/formats.h"
#include "editor/job-dialog.h"
#include "registry/modules.h"

enum { INTO_OPEN_LEVEL, INTO_NEW_LEVEL };

typedef struct {
    DjWindow *window;
    DjTab *tab;               /* The one in front, or NULL. */
    AdwComboRow *destination; /* NULL without a tab. */
    GStrv paths;
    DjLevel *level; /* What the files are read into. */
} Import;

static void import_free(void *data)
{
    Import *import = data;

    g_clear_object(&import->tab);
    g_strfreev(import->paths);
    g_clear_pointer(&import->level, dj_level_free);
    g_free(import);
}

static bool is_into_open_level(const Import *import)
{
    return import->tab && adw_combo_row_get_selected(import->destination) == INTO_OPEN_LEVEL;
}

static void on_accepted(DjJobDialog *dialog, void *data)
{
    Import *import = data;

    g_clear_pointer(&import->level, dj_level_free);
    import->level = is_into_open_level(import)
                        ? dj_level_copy(dj_document_level(dj_tab_document(import->tab)))
                        : dj_level_new(import->window->registry);
    dj_job_dialog_run(dialog);
}

static bool work(DjJob *job, void *data, GError **error)
{
    Import *import = data;

    return dj_import(job, (const char *const *)import->paths, import->level, error);
}

static void add_to_tab(DjTab *tab, const DjLevel *imported)
{
    DjDocument *document = dj_tab_document(tab);
    DjLevel *level = dj_document_begin(document, _("Import"), NULL);
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(int));
    int slot = dj_level_n_slots(level) - 1;

    dj_level_adopt(level, imported);
    dj_document_commit(document);
    while ((slot = dj_level_next(level, slot)) >= 0)
        g_array_append_val(added, slot);
    dj_document_select(document, (const int *)added->data, (int)added->len);
    dj_canvas_reveal_selection(dj_tab_canvas(tab));
}

static void on_finished(DjJobDialog *dialog, void *data)
{
    Import *import = data;

    if (is_into_open_level(import)) {
        add_to_tab(import->tab, import->level);
        return;
    }
    dj_level_set_name(import->level, import->paths[0]);
    g_autoptr(DjLevelFile) file =
        dj_level_file_new_unsaved(g_steal_pointer(&import->level), import->paths[0]);
    dj_live_set_playing(dj_tab_live(dj_window_add_tab(import->window, file, NULL)), true);
}

static const DjJobKind import_kind = {
    .title = N_("Import"),
    .accept = N_("_Import"),
    .working = N_("Importing…"),
    .noted = N_("Imported, with Notes"),
    .failed = N_("Could Not Import"),
    .accepted = on_accepted,
    .work = work,
    .finished = on_finished,
    .free_data = import_free,
};

void dj_window_import_paths(DjWindow *self, const char *const *paths)
{
    Import *import = g_new0(Import, 1);
    DjJobDialog *dialog = dj_job_dialog_new(GTK_WINDOW(self), self->registry, &import_kind, import);

    import->window = self;
    import->paths = g_strdupv((GStrv)paths);
    if (self->front) {
        import->tab = g_object_ref(self->front);
        import->destination = dj_job_dialog_add_choice(
            dialog, _("Into"), (const char *[]){_("The open level"), _("A new level"), NULL});
    }
    dj_job_dialog_set_format(dialog, dj_registry_format_for_path(self->registry, paths[0], false));
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_chosen(GtkWidget *window, const char *const *paths)
{
    if (paths)
        dj_window_import_paths(DJ_WINDOW(window), paths);
}

void dj_window_import(DjWindow *self)
{
    g_autofree char *folder = dj_window_folder(self);
    g_autoptr(GPtrArray) filters = dj_readable_filters(self->registry, NULL);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
        .title = _("Import"),
        .folder = folder,
        .many = true,
        .filters = filters,
    };

    dj_side_panel_apply(self->side_panel);
    if (dj_job_is_possible(self->registry, &import_kind))
        dj_choose_files(GTK_WIDGET(self), &request, on_chosen);
    else
        dj_show_message(GTK_WIDGET(self), _(import_kind.failed),
                        _("No plugin that reads a format is loaded. See Plugins in the menu."));
}
