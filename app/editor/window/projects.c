#include "editor/window/projects.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "common/settings.h"

static DjPackPanel *pack_panel_of(DjWorkspace *workspace)
{
    return dj_side_panel_pack(dj_workspace_side_panel(workspace));
}

char *dj_open_project(DjWorkspace *workspace, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (!dj_pack_panel_open(pack_panel_of(workspace), path, &error)) {
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            dj_recent_remove(dj_workspace_settings(workspace), path);
        dj_show_message(GTK_WIDGET(workspace), _("Could Not Open the Project"), error->message);
        return NULL;
    }
    dj_recent_add(dj_workspace_settings(workspace), path);
    g_object_set(dj_workspace_side_panel(workspace), "page", "pack", NULL);
    g_settings_set_boolean(dj_workspace_settings(workspace), "show-panel", TRUE);
    if (dj_project_n_levels(dj_workspace_project(workspace)) > 0)
        return dj_project_level_path(dj_workspace_project(workspace), 0);
    gtk_widget_activate_action(GTK_WIDGET(workspace),
                               dj_workspace_selected_tab(workspace) ? "win.back" : "win.new", NULL);
    return NULL;
}

static bool open_if_it_lists(DjWorkspace *workspace, const char *folder, const char *level_path)
{
    g_auto(GStrv) paths = dj_list_folder(folder, DJ_PROJECT_EXTENSION);

    for (char **path = paths; *path; path++) {
        g_autoptr(DjProject) project = dj_project_open(*path, NULL);
        if (project && dj_project_find_level(project, level_path) >= 0)
            return dj_pack_panel_open(pack_panel_of(workspace), *path, NULL);
    }
    return false;
}

void dj_open_project_of_level(DjWorkspace *workspace, const char *level_path)
{
    g_autofree char *folder = g_path_get_dirname(level_path);
    g_autofree char *parent = g_path_get_dirname(folder);

    if (!dj_workspace_project(workspace) && !open_if_it_lists(workspace, folder, level_path))
        open_if_it_lists(workspace, parent, level_path);
}
