/* Opening projects, and exported packs for editing again. */
#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/dialogs.h"
#include "editor/paths.h"
#include "editor/settings.h"

char *dj_window_open_project(DjWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (!dj_pack_panel_open(dj_window_pack_panel(self), path, &error)) {
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            dj_recent_remove(self->settings, path);
        dj_show_message(GTK_WIDGET(self), _("Could Not Open the Project"), error->message);
        return NULL;
    }
    dj_recent_add(self->settings, path);
    g_object_set(self->side_panel, "page", "pack", NULL);
    g_settings_set_boolean(self->settings, "show-panel", TRUE);
    if (dj_project_n_levels(dj_window_project(self)) > 0)
        return dj_project_level_path(dj_window_project(self), 0);
    g_action_group_activate_action(G_ACTION_GROUP(self),
                                   dj_window_selected_tab(self) ? "back" : "new", NULL);
    return NULL;
}

static bool open_if_it_lists(DjWindow *self, const char *folder, const char *level_path)
{
    g_auto(GStrv) paths = dj_list_folder(folder, DJ_PROJECT_EXTENSION);

    for (char **path = paths; *path; path++) {
        g_autoptr(DjProject) project = dj_project_open(*path, NULL);
        if (project && dj_project_find_level(project, level_path) >= 0)
            return dj_pack_panel_open(dj_window_pack_panel(self), *path, NULL);
    }
    return false;
}

void dj_window_find_project(DjWindow *self, const char *level_path)
{
    g_autofree char *folder = g_path_get_dirname(level_path);
    g_autofree char *parent = g_path_get_dirname(folder);

    if (!dj_window_project(self) && !open_if_it_lists(self, folder, level_path))
        open_if_it_lists(self, parent, level_path);
}

typedef struct {
    const DjRegistry *registry;
    char *pack, *parent;
} Unpacking;

static void unpacking_free(void *data)
{
    Unpacking *unpacking = data;

    g_free(unpacking->pack);
    g_free(unpacking->parent);
    g_free(unpacking);
}

/* Named after the pack, with a number if that name is taken. */
static char *unused_folder(const Unpacking *unpacking)
{
    g_autofree char *stem = dj_path_display_stem(unpacking->pack);
    char *folder = g_build_filename(unpacking->parent, stem, NULL);

    for (int number = 2; g_file_test(folder, G_FILE_TEST_EXISTS); number++) {
        g_free(folder);
        folder = g_strdup_printf("%s/%s-%d", unpacking->parent, stem, number);
    }
    return folder;
}

static void unpack(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    const Unpacking *unpacking = data;
    GError *error = NULL;
    g_autofree char *folder = unused_folder(unpacking);
    g_autoptr(DjPack) pack = dj_pack_load(unpacking->registry, unpacking->pack, &error);
    char *project = pack ? dj_pack_unpack(pack, folder, &error) : NULL;

    if (project)
        g_task_return_pointer(task, project, g_free);
    else
        g_task_return_error(task, error);
}

static void on_unpacked(GObject *source, GAsyncResult *result, void *data)
{
    DjWindow *self = DJ_WINDOW(source);
    g_autoptr(GError) error = NULL;
    g_autofree char *project = g_task_propagate_pointer(G_TASK(result), &error);

    g_application_release(g_application_get_default());
    if (self->closed)
        return;
    if (project)
        dj_window_open_path(self, project);
    else
        dj_show_message(GTK_WIDGET(self), _("Could Not Unpack the Levels"), error->message);
    dj_window_count_loading(self, -1);
}

static void on_folder_chosen(GtkWidget *window, const char *const *paths)
{
    DjWindow *self = DJ_WINDOW(window);
    g_autofree char *pack = g_steal_pointer(&self->pack_to_edit);

    if (!paths)
        return;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_unpacked, NULL);
    Unpacking *unpacking = g_new(Unpacking, 1);

    *unpacking = (Unpacking){self->registry, g_steal_pointer(&pack), g_strdup(paths[0])};
    g_application_hold(g_application_get_default());
    dj_window_count_loading(self, 1);
    g_task_set_task_data(task, unpacking, unpacking_free);
    g_task_run_in_thread(task, unpack);
}

static void on_pack_answered(GtkWidget *window, const char *id)
{
    DjWindow *self = DJ_WINDOW(window);
    g_autofree char *folder = g_path_get_dirname(self->pack_to_edit);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
        .title = _("Choose Where to Put the Pack’s Folder"),
        .folder = folder,
    };

    if (g_str_equal(id, "edit")) {
        dj_choose_files(window, &request, on_folder_chosen);
        return;
    }
    if (g_str_equal(id, "play"))
        gtk_widget_activate_action(window, "app.play", "^ay", self->pack_to_edit);
    g_clear_pointer(&self->pack_to_edit, g_free);
}

void dj_window_open_pack(DjWindow *self, const char *path)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"play", N_("_Play")},
        {"edit", N_("_Edit a Copy…"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };

    if (self->pack_to_edit) {
        dj_window_tell(self, _("Packs are opened one at a time."));
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(
        _("“%s” is an exported pack. To edit it, its levels are copied into a new folder."), name);
    self->pack_to_edit = g_strdup(path);
    dj_ask(GTK_WIDGET(self), _("Play or Edit?"), body, answers, on_pack_answered);
}
