#include "editor/window/watch.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "editor/window/play-test.h"
#include "game/share.h"
#include "level/identity.h"

#define WAITING_KEY "dj-watch"

/* A build whose level is being opened. */
typedef struct {
    DjPart *solution;
    char *path;
} Waiting;

static void waiting_free(Waiting *waiting)
{
    dj_part_unref(waiting->solution);
    g_free(waiting->path);
    g_free(waiting);
}

static void refuse(DjWorkspace *workspace, const char *why)
{
    dj_show_message(GTK_WIDGET(workspace), _("Cannot Watch This Build"), why);
}

static void watch_in(DjWorkspace *workspace, DjTab *tab, const DjPart *solution)
{
    DjFault fault;

    dj_workspace_show_tab(workspace, tab);
    dj_workspace_set_mode(workspace, DJ_MODE_PLAY_TEST);
    if (!dj_play_test_watch(dj_workspace_play_test(workspace), solution, &fault))
        refuse(workspace, fault.message);
}

static gboolean on_opened(void *workspace)
{
    Waiting *waiting = g_object_steal_data(workspace, WAITING_KEY);
    /* If the level could not be opened, the user has been told. */
    DjTab *tab = waiting ? dj_workspace_find_tab(workspace, waiting->path) : NULL;

    if (tab && gtk_widget_get_root(workspace))
        watch_in(workspace, tab, waiting->solution);
    g_clear_pointer(&waiting, waiting_free);
    return G_SOURCE_REMOVE;
}

static void on_workspace_changed(DjWorkspace *workspace)
{
    if (dj_workspace_is_loading(workspace))
        return;
    g_signal_handlers_disconnect_by_func(workspace, on_workspace_changed, NULL);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_opened, g_object_ref(workspace), g_object_unref);
}

static void watch_in_file(DjWorkspace *workspace, const char *path, const DjPart *solution)
{
    Waiting waiting = {dj_part_ref(solution), g_strdup(path)};

    g_object_set_data_full(G_OBJECT(workspace), WAITING_KEY, g_memdup2(&waiting, sizeof waiting),
                           (GDestroyNotify)waiting_free);
    if (!dj_workspace_find_tab(workspace, path))
        gtk_widget_activate_action(GTK_WIDGET(workspace), "win.open-path", "^ay", path);
    g_signal_connect(workspace, "changed", G_CALLBACK(on_workspace_changed), NULL);
    on_workspace_changed(workspace);
}

/* False if the code is not from the open project. */
static bool watch_in_project(DjWorkspace *workspace, const char *code)
{
    DjProject *project = dj_workspace_project(workspace);

    if (!project)
        return false;

    const DjPart *manifest = dj_project_manifest(project);
    g_autofree char *pack_id = dj_manifest_id(manifest, dj_project_path(project)), *level_id = NULL;
    g_autoptr(DjPart) solution =
        dj_share_read(dj_workspace_registry(workspace), code, pack_id, &level_id, NULL);
    if (!solution)
        return false;

    g_auto(GStrv) ids = dj_manifest_level_ids(manifest, dj_project_path(project));
    for (int i = 0; ids[i]; i++) {
        if (g_str_equal(ids[i], level_id)) {
            g_autofree char *path = dj_project_level_path(project, i);
            watch_in_file(workspace, path, solution);
            return true;
        }
    }
    refuse(workspace, _("Its level is no longer in the project."));
    return true;
}

static void watch_in_selected_tab(DjWorkspace *workspace, const char *code)
{
    DjTab *tab = dj_workspace_selected_tab(workspace);
    DjFault fault;
    g_autofree char *level_id = NULL;
    g_autoptr(DjPart) solution =
        dj_share_read(dj_workspace_registry(workspace), code, NULL, &level_id, &fault);

    if (!solution) {
        refuse(workspace, fault.message);
    } else if (!tab) {
        refuse(workspace, _("Open its level or its project first."));
    } else {
        watch_in(workspace, tab, solution);
        if (dj_workspace_project(workspace))
            dj_workspace_tell(workspace, _("The code is not from this project, so it is tried on "
                                           "this level."));
    }
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *data)
{
    g_autoptr(DjWorkspace) workspace = data;
    g_autofree char *code = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (!gtk_widget_get_root(data))
        return;
    if (!code)
        refuse(workspace, _("Copy a player’s code or link first."));
    else if (!watch_in_project(workspace, code))
        watch_in_selected_tab(workspace, code);
}

void dj_watch_shared_build(DjWorkspace *workspace)
{
    dj_workspace_apply_typing(workspace);
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(workspace)), NULL,
                                  on_clipboard_read, g_object_ref(workspace));
}
