/* The window's own actions. menus.c gives them their labels and keys. */
#include "editor/window/window-private.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/settings.h"
#include "editor/dialogs/plugins-page.h"
#include "editor/window/export.h"
#include "editor/window/import.h"
#include "editor/window/preview.h"
#include "editor/window/watch.h"

static void new_level(DjWindow *self)
{
    DjLevel *level = dj_level_new(dj_workspace_registry(self->workspace));

    dj_level_set_name(level, _("Untitled"));
    g_autoptr(DjLevelFile) file = dj_level_file_new_unsaved(level, NULL);
    dj_workspace_add_tab(self->workspace, file, NULL);
}

static void save(DjWindow *self)
{
    dj_workspace_apply_typing(self->workspace);
    dj_tab_save(dj_workspace_selected_tab(self->workspace), NULL, NULL);
}

static void save_as(DjWindow *self)
{
    dj_workspace_apply_typing(self->workspace);
    dj_tab_save_as(dj_workspace_selected_tab(self->workspace), NULL, NULL);
}

static void reload(DjWindow *self)
{
    g_autoptr(GError) error = NULL;

    if (!dj_level_file_reload(dj_tab_file(dj_workspace_front(self->workspace)), &error))
        dj_show_message(GTK_WIDGET(self), _("Could Not Reload the File"), error->message);
}

static void open_files(DjWindow *self)
{
    dj_opener_choose(self->opener);
}

static void import(DjWindow *self)
{
    dj_import_files(self->workspace);
}

static void export(DjWindow *self)
{
    dj_export_levels(self->workspace, false);
}

static void preview(DjWindow *self)
{
    dj_preview_in_browser(self->workspace);
}

static void watch(DjWindow *self)
{
    dj_watch_shared_build(self->workspace);
}

static void close_tab(DjWindow *self)
{
    dj_workspace_close_tab(self->workspace, dj_workspace_front(self->workspace));
}

static void next_tab(DjWindow *self)
{
    dj_workspace_step_tab(self->workspace, 1);
}

static void previous_tab(DjWindow *self)
{
    dj_workspace_step_tab(self->workspace, -1);
}

static void undo(DjWindow *self)
{
    dj_document_undo(dj_tab_document(dj_workspace_front(self->workspace)));
}

static void redo(DjWindow *self)
{
    dj_document_redo(dj_tab_document(dj_workspace_front(self->workspace)));
}

static void toggle_start_page(DjWindow *self)
{
    dj_workspace_set_mode(self->workspace, dj_workspace_mode(self->workspace) == DJ_MODE_START
                                               ? DJ_MODE_EDIT
                                               : DJ_MODE_START);
}

static void go_back(DjWindow *self)
{
    dj_workspace_set_mode(self->workspace, DJ_MODE_EDIT);
}

static void find_tool(DjWindow *self)
{
    dj_palette_start_search(dj_workspace_palette(self->workspace));
}

static void focus_canvas(DjWindow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(dj_tab_canvas(dj_workspace_front(self->workspace))));
}

static void toggle_full_screen(DjWindow *self)
{
    g_object_set(self, "fullscreened", !gtk_window_is_fullscreen(GTK_WINDOW(self)), NULL);
}

static void clear_recent(DjWindow *self)
{
    g_settings_reset(dj_workspace_settings(self->workspace), DJ_RECENT_KEY);
}

static void show_command_palette(DjWindow *self)
{
    dj_menus_show_command_palette(self->menus);
}

static void show_shortcuts(DjWindow *self)
{
    dj_menus_show_shortcuts(self->menus);
}

static void show_plugins(DjWindow *self)
{
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Plugins"), "transient-for", self,
                     "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);
    GtkWidget *page = dj_plugins_page_new(dj_workspace_registry(self->workspace),
                                          dj_workspace_settings(self->workspace));

    adw_preferences_window_add(window, ADW_PREFERENCES_PAGE(page));
    gtk_window_present(GTK_WINDOW(window));
}

static void show_about(DjWindow *self)
{
    adw_show_about_window(GTK_WINDOW(self), "application-name", g_get_application_name(),
                          "application-icon", DJ_APPLICATION_ID, "version", DJ_VERSION,
                          "developer-name", _("A level editor for 2D physics games"),
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static bool has_tab(DjWindow *self)
{
    return dj_workspace_mode(self->workspace) != DJ_MODE_START &&
           dj_workspace_selected_tab(self->workspace);
}

static bool is_editing(DjWindow *self)
{
    return dj_workspace_front(self->workspace);
}

static bool is_away(DjWindow *self)
{
    return !dj_workspace_front(self->workspace) && dj_workspace_selected_tab(self->workspace);
}

static bool has_file(DjWindow *self)
{
    return dj_workspace_front(self->workspace) &&
           dj_level_file_path(dj_tab_file(dj_workspace_front(self->workspace)));
}

static bool has_other_tabs(DjWindow *self)
{
    return dj_workspace_front(self->workspace) && dj_workspace_nth_tab(self->workspace, 1);
}

/* During a drag or while picking, undo and redo cancel that. */
static bool can_step(DjWindow *self, const char *(*label)(const DjHistory *history))
{
    DjTab *tab = dj_workspace_front(self->workspace);
    DjDocument *document = tab ? dj_tab_document(tab) : NULL;

    return document && (dj_document_is_editing(document) || dj_document_is_picking(document) ||
                        label(dj_document_history(document)));
}

static bool can_undo(DjWindow *self)
{
    return can_step(self, dj_history_undo_label);
}

static bool can_redo(DjWindow *self)
{
    return can_step(self, dj_history_redo_label);
}

typedef struct {
    const char *name;
    void (*run)(DjWindow *self);
    bool (*is_enabled)(DjWindow *self); /* NULL if it always is. */
} PlainAction;

static const PlainAction plain_actions[] = {
    {"new", new_level},
    {"open", open_files},
    {"save", save, has_tab},
    {"save-as", save_as, has_tab},
    {"reload", reload, has_file},
    {"import", import},
    {"export", export, has_tab},
    {"preview", preview, has_tab},
    {"watch", watch},
    {"close-tab", close_tab, is_editing},
    {"next-tab", next_tab, has_other_tabs},
    {"previous-tab", previous_tab, has_other_tabs},
    {"undo", undo, can_undo},
    {"redo", redo, can_redo},
    {"start-page", toggle_start_page},
    {"back", go_back, is_away},
    {"find-tool", find_tool, is_editing},
    {"focus-canvas", focus_canvas, is_editing},
    {"full-screen", toggle_full_screen},
    {"clear-recent", clear_recent},
    {"command-palette", show_command_palette},
    {"shortcuts", show_shortcuts},
    {"plugins", show_plugins},
    {"about", show_about},
};

static void on_open_path(GSimpleAction *action, GVariant *path, void *self)
{
    dj_opener_open_path(DJ_WINDOW(self)->opener, g_variant_get_bytestring(path));
}

static void on_open_copy(GSimpleAction *action, GVariant *path, void *self)
{
    dj_opener_open_copy(DJ_WINDOW(self)->opener, g_variant_get_bytestring(path));
}

static void on_show_notes(GSimpleAction *action, GVariant *notes, void *self)
{
    dj_show_message(self, _("Notes on the Import"), g_variant_get_string(notes, NULL));
}

static void on_play_test(GSimpleAction *action, GVariant *on, void *self)
{
    dj_workspace_set_mode(DJ_WINDOW(self)->workspace,
                          g_variant_get_boolean(on) ? DJ_MODE_PLAY_TEST : DJ_MODE_EDIT);
}

void dj_window_update_actions(DjWindow *self)
{
    GSimpleAction *play_test =
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "play-test"));

    for (int i = 0; i < DJ_COUNT(plain_actions); i++)
        if (plain_actions[i].is_enabled)
            dj_actions_enable(self, plain_actions[i].name, plain_actions[i].is_enabled(self));
    g_simple_action_set_enabled(play_test, has_tab(self));
    g_simple_action_set_state(
        play_test, g_variant_new_boolean(dj_workspace_mode(self->workspace) == DJ_MODE_PLAY_TEST));
}

void dj_window_add_actions(DjWindow *self)
{
    static const GActionEntry entries[] = {
        {"open-path", on_open_path, "ay"},
        {"open-copy", on_open_copy, "ay"},
        {"show-notes", on_show_notes, "s"},
        {"play-test", NULL, NULL, "false", on_play_test},
    };
    static const char *const toggles[] = {"show-live", "show-panel"};
    GActionMap *map = G_ACTION_MAP(self);

    g_action_map_add_action_entries(map, entries, DJ_COUNT(entries), self);
    for (int i = 0; i < DJ_COUNT(plain_actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(plain_actions[i].name, NULL);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(plain_actions[i].run), self);
        g_action_map_add_action(map, G_ACTION(action));
    }
    for (int i = 0; i < DJ_COUNT(toggles); i++) {
        g_autoptr(GAction) action =
            g_settings_create_action(dj_workspace_settings(self->workspace), toggles[i]);
        g_action_map_add_action(map, action);
    }
}
