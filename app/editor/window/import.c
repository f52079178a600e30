#include "editor/window/import.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "editor/dialogs/formats.h"
#include "editor/dialogs/job-dialog.h"
#include "level/origin.h"
#include "modules/modules.h"

enum { INTO_OPEN_LEVEL, INTO_NEW_LEVEL };

typedef struct {
    DjWorkspace *workspace;
    DjTab *tab;               /* The one in front, or NULL. */
    AdwComboRow *destination; /* NULL without a tab. */
    GStrv paths;
    const DjFormat *first_format; /* The one that the dialog opened with. */
    DjLevel *level;               /* What the files are read into. */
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
                        : dj_level_new(dj_workspace_registry(import->workspace));
    dj_job_dialog_run(dialog);
}

static bool work(DjJob *job, void *data, GError **error)
{
    Import *import = data;
    const DjRegistry *registry = dj_level_registry(import->level);

    if (dj_import(job, (const char *const *)import->paths, import->level, error))
        return true;

    /* The complaint of a reader that the user did not pick, at a file that is not its own. */
    const char *path = job->question.path;
    if (job->format == import->first_format && !job->question.option &&
        (*error)->domain == DJ_ERROR && !dj_registry_format_for_path(registry, path, false) &&
        !dj_path_has_extension(path, DJ_LEVEL_EXTENSION) && !dj_path_is_pack(path)) {
        g_clear_error(error);
        dj_fail_unknown_format(registry, path, error);
    }
    return false;
}

static void add_to_tab(DjTab *tab, const DjLevel *imported)
{
    DjDocument *document = dj_tab_document(tab);
    DjLevel *level = dj_document_begin(document, _("Import"), NULL);
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(int));
    int slot = dj_level_n_slots(level) - 1;

    dj_level_adopt(level, imported);
    dj_level_take_origin(level, imported);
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
    dj_live_set_playing(dj_tab_live(dj_workspace_add_tab(import->workspace, file, NULL)), true);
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

void dj_import_paths(DjWorkspace *workspace, const char *const *paths)
{
    Import *import = g_new0(Import, 1);
    DjJobDialog *dialog = dj_job_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(workspace))),
                                            dj_workspace_registry(workspace), &import_kind, import);

    import->workspace = workspace;
    import->paths = g_strdupv((GStrv)paths);
    if (dj_workspace_front(workspace)) {
        import->tab = g_object_ref(dj_workspace_front(workspace));
        import->destination = dj_job_dialog_add_choice(
            dialog, _("Into"), (const char *[]){_("The open level"), _("A new level"), NULL});
    }
    dj_job_dialog_set_format(
        dialog, dj_registry_format_for_path(dj_workspace_registry(workspace), paths[0], false));
    import->first_format = dj_job_dialog_format(dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_chosen(GtkWidget *workspace, const char *const *paths)
{
    if (paths)
        dj_import_paths(DJ_WORKSPACE(workspace), paths);
}

void dj_import_files(DjWorkspace *workspace)
{
    g_autofree char *folder = dj_workspace_folder(workspace);
    g_autoptr(GPtrArray) filters = dj_readable_filters(dj_workspace_registry(workspace), NULL);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
        .title = _("Import"),
        .folder = folder,
        .many = true,
        .filters = filters,
    };

    dj_workspace_apply_typing(workspace);
    if (dj_job_is_possible(dj_workspace_registry(workspace), &import_kind))
        dj_choose_files(GTK_WIDGET(workspace), &request, on_chosen);
    else
        dj_show_message(GTK_WIDGET(workspace), _(import_kind.failed),
                        _("No plugin that reads a format is loaded. See Plugins in the menu."));
}
