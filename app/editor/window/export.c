#include "editor/window/export.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "editor/dialogs/job-dialog.h"
#include "level/origin.h"
#include "modules/modules.h"

enum { SCOPE_LEVEL, SCOPE_PACK };

typedef struct {
    DjWorkspace *workspace;
    const DjRegistry *registry;
    DjTab *tab;
    AdwComboRow *scope; /* NULL without a project. */
    /* For the worker: */
    char *path;
    char *project_path; /* NULL for the level alone. */
    /* DjLevel: the one level; or for each of the project's, its tab's copy or NULL. */
    GPtrArray *levels;
} Export;

static void export_free(void *data)
{
    Export *export = data;

    g_object_unref(export->tab);
    g_free(export->path);
    g_free(export->project_path);
    g_ptr_array_unref(export->levels);
    g_free(export);
}

/* NULL if only the level is to be exported. */
static DjProject *chosen_project(const Export *export)
{
    if (!export->scope || !gtk_widget_get_visible(GTK_WIDGET(export->scope)) ||
        adw_combo_row_get_selected(export->scope) != SCOPE_PACK)
        return NULL;
    return dj_workspace_project(export->workspace);
}

/* The copy is named after the file that it is now saved in, and is at home in the open project if
 * that lists it. */
static DjLevel *copy_level(const Export *export, DjTab *tab)
{
    DjLevel *level = dj_level_copy(dj_document_level(dj_tab_document(tab)));
    const char *path = dj_level_file_path(dj_tab_file(tab));
    DjProject *project = dj_workspace_project(export->workspace);

    if (path) {
        bool is_listed = project && dj_project_find_level(project, path) >= 0;
        dj_level_set_name(level, path);
        dj_level_set_home(level, path, is_listed ? dj_project_path(project) : NULL);
    }
    return level;
}

static void gather_levels(Export *export, DjProject *project)
{
    g_ptr_array_set_size(export->levels, 0);
    g_clear_pointer(&export->project_path, g_free);
    if (!project) {
        g_ptr_array_add(export->levels, copy_level(export, export->tab));
        return;
    }
    export->project_path = g_strdup(dj_project_path(project));
    for (int i = 0; i < dj_project_n_levels(project); i++) {
        g_autofree char *path = dj_project_level_path(project, i);
        DjTab *tab = dj_workspace_find_tab(export->workspace, path);
        g_ptr_array_add(export->levels, tab ? copy_level(export, tab) : NULL);
    }
}

static bool work(DjJob *job, void *data, GError **error)
{
    const Export *export = data;
    g_autoptr(DjPack) pack = export->project_path
                                 ? dj_pack_load(export->registry, export->project_path, error)
                                 : dj_pack_new();

    if (!pack)
        return false;
    if (!export->project_path)
        dj_pack_add(pack, export->levels->pdata[0]);
    else
        for (int i = 0; i < MIN((int)export->levels->len, dj_pack_n_levels(pack)); i++)
            if (export->levels->pdata[i])
                dj_pack_replace(pack, i, export->levels->pdata[i]);
    return dj_export(job, pack, export->path, error);
}

static void on_path_chosen(GtkWidget *dialog, const char *const *paths)
{
    Export *export = dj_job_dialog_data(DJ_JOB_DIALOG(dialog));

    if (!paths)
        return;
    g_free(export->path);
    export->path = g_strdup(paths[0]);
    gather_levels(export, chosen_project(export));
    dj_job_dialog_run(DJ_JOB_DIALOG(dialog));
}

static void on_accepted(DjJobDialog *dialog, void *data)
{
    const Export *export = data;
    const DjFormat *format = dj_job_dialog_format(dialog);
    DjProject *project = chosen_project(export);
    g_autoptr(GError) error = NULL;

    /* The worker reads the project from its file. */
    if (project && dj_project_is_unsaved(project) && !dj_project_write(project, NULL, &error)) {
        dj_show_message(GTK_WIDGET(dialog), _("Could Not Save the Project"), error->message);
        return;
    }
    g_autofree char *folder =
        project ? g_path_get_dirname(dj_project_path(project)) : dj_tab_folder(export->tab);
    g_autofree char *name = project ? dj_path_display_stem(dj_project_path(project))
                                    : dj_level_file_stem(dj_tab_file(export->tab));
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_SAVE,
        .title = _("Export"),
        .folder = folder,
        .kind = dj_registry_translate(export->registry, format->label),
        .name = name,
        .extensions = format->extensions,
    };

    dj_choose_files(GTK_WIDGET(dialog), &request, on_path_chosen);
}

static void on_format_changed(DjJobDialog *dialog, void *data)
{
    const Export *export = data;

    if (export->scope)
        gtk_widget_set_visible(GTK_WIDGET(export->scope),
                               (dj_job_dialog_format(dialog)->flags & DJ_HOLDS_PACK) != 0);
}

static void on_finished(DjJobDialog *dialog, void *data)
{
    const Export *export = data;
    g_autofree char *name = g_filename_display_basename(export->path);
    g_autofree char *text = g_strdup_printf(_("Exported “%s”."), name);
    AdwToast *toast = dj_workspace_tell(export->workspace, text);

    g_settings_set_string(dj_workspace_settings(export->workspace), "export-format",
                          dj_job_dialog_format(dialog)->name);
    if (dj_path_has_extension(export->path, DJ_PACK_EXTENSION " " DJ_GAME_EXTENSION)) {
        adw_toast_set_button_label(toast, _("_Play"));
        adw_toast_set_action_target(toast, "^ay", export->path);
        adw_toast_set_action_name(toast, "app.play");
    }
}

static const DjJobKind export_kind = {
    .writing = true,
    .title = N_("Export"),
    .accept = N_("_Export…"),
    .working = N_("Exporting…"),
    .noted = N_("Exported, with Notes"),
    .failed = N_("Could Not Export"),
    .format_changed = on_format_changed,
    .accepted = on_accepted,
    .work = work,
    .finished = on_finished,
    .free_data = export_free,
};

static void add_scope(DjJobDialog *dialog, Export *export, DjProject *project, bool whole_pack)
{
    const char *path = dj_level_file_path(dj_tab_file(export->tab));

    export->scope = dj_job_dialog_add_choice(
        dialog, _("Levels"), (const char *[]){_("This level"), _("The whole pack"), NULL});
    if (whole_pack || (path && dj_project_find_level(project, path) >= 0))
        adw_combo_row_set_selected(export->scope, SCOPE_PACK);
    on_format_changed(dialog, export);
}

void dj_export_levels(DjWorkspace *workspace, bool whole_pack)
{
    if (!dj_job_is_possible(dj_workspace_registry(workspace), &export_kind)) {
        dj_show_message(GTK_WIDGET(workspace), _(export_kind.failed),
                        _("No plugin that writes a format is loaded. See Plugins in the menu."));
        return;
    }
    Export *export = g_new0(Export, 1);
    DjJobDialog *dialog = dj_job_dialog_new(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(workspace))),
                                            dj_workspace_registry(workspace), &export_kind, export);
    g_autofree char *last_format =
        g_settings_get_string(dj_workspace_settings(workspace), "export-format");

    dj_workspace_apply_typing(workspace);
    dj_tab_end_drag(dj_workspace_selected_tab(workspace));
    export->workspace = workspace;
    export->registry = dj_workspace_registry(workspace);
    export->tab = g_object_ref(dj_workspace_selected_tab(workspace));
    export->levels = g_ptr_array_new_with_free_func((GDestroyNotify)dj_level_free);
    if (dj_workspace_project(workspace))
        add_scope(dialog, export, dj_workspace_project(workspace), whole_pack);
    if (!whole_pack)
        dj_job_dialog_set_format(
            dialog, dj_registry_find_format(dj_workspace_registry(workspace), last_format));
    gtk_window_present(GTK_WINDOW(dialog));
}
