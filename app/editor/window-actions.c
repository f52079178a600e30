/* The window's own actions. window-commands.c gives them their labels and keys. */
#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/application.h"
#include "editor/dialogs.h"
#include "editor/panels/plugins-page.h"
#include "editor/settings.h"

static void new_level(DjWindow *self)
{
    DjLevel *level = dj_level_new(self->registry);

    dj_level_set_name(level, _("Untitled"));
    g_autoptr(DjLevelFile) file = dj_level_file_new_unsaved(level, NULL);
    dj_window_add_tab(self, file, NULL);
}

static void save(DjWindow *self)
{
    dj_side_panel_apply(self->side_panel);
    dj_tab_save(dj_window_selected_tab(self), NULL);
}

static void save_as(DjWindow *self)
{
    dj_side_panel_apply(self->side_panel);
    dj_tab_save_as(dj_window_selected_tab(self), NULL);
}

static void reload(DjWindow *self)
{
    g_autoptr(GError) error = NULL;

    if (!dj_level_file_reload(dj_tab_file(self->front), &error))
        dj_show_message(GTK_WIDGET(self), _("Could Not Reload the File"), error->message);
}

static void export(DjWindow *self)
{
    dj_window_export(self, false);
}

static void close_tab(DjWindow *self)
{
    adw_tab_view_close_page(self->tabs, adw_tab_view_get_selected_page(self->tabs));
}

static void step_tab(DjWindow *self, int step)
{
    int count = adw_tab_view_get_n_pages(self->tabs);
    int index =
        adw_tab_view_get_page_position(self->tabs, adw_tab_view_get_selected_page(self->tabs));

    dj_window_show_tab(self, dj_window_nth_tab(self, (index + step + count) % count));
}

static void next_tab(DjWindow *self)
{
    step_tab(self, 1);
}

static void previous_tab(DjWindow *self)
{
    step_tab(self, -1);
}

static void undo(DjWindow *self)
{
    dj_document_undo(dj_tab_document(self->front));
}

static void redo(DjWindow *self)
{
    dj_document_redo(dj_tab_document(self->front));
}

static void toggle_start_page(DjWindow *self)
{
    dj_window_set_mode(self, self->mode == DJ_MODE_START ? DJ_MODE_EDIT : DJ_MODE_START);
}

static void go_back(DjWindow *self)
{
    dj_window_set_mode(self, DJ_MODE_EDIT);
}

static void focus_canvas(DjWindow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(dj_tab_canvas(self->front)));
}

static void toggle_full_screen(DjWindow *self)
{
    g_object_set(self, "fullscreened", !gtk_window_is_fullscreen(GTK_WINDOW(self)), NULL);
}

static void clear_recent(DjWindow *self)
{
    g_settings_reset(self->settings, DJ_RECENT_KEY);
}

static void show_plugins(DjWindow *self)
{
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Plugins"), "transient-for", self,
                     "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);
    GtkWidget *page = dj_plugins_page_new(self->registry, self->settings, DJ_SWITCHED_OFF_KEY);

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
    return self->mode != DJ_MODE_START && dj_window_selected_tab(self);
}

static bool is_editing(DjWindow *self)
{
    return self->front;
}

static bool is_away(DjWindow *self)
{
    return !self->front && dj_window_selected_tab(self);
}

static bool has_file(DjWindow *self)
{
    return self->front && dj_level_file_path(dj_tab_file(self->front));
}

static bool has_other_tabs(DjWindow *self)
{
    return self->front && adw_tab_view_get_n_pages(self->tabs) > 1;
}

/* During a drag, undo and redo end it. */
static bool can_undo(DjWindow *self)
{
    DjDocument *document = self->front ? dj_tab_document(self->front) : NULL;

    return document && (dj_document_is_editing(document) ||
                        dj_history_undo_label(dj_document_history(document)));
}

static bool can_redo(DjWindow *self)
{
    DjDocument *document = self->front ? dj_tab_document(self->front) : NULL;

    return document && (dj_document_is_editing(document) ||
                        dj_history_redo_label(dj_document_history(document)));
}

typedef struct {
    const char *name;
    void (*run)(DjWindow *self);
    bool (*is_enabled)(DjWindow *self); /* NULL if it always is. */
} PlainAction;

static const PlainAction plain_actions[] = {
    {"new", new_level},
    {"open", dj_window_choose_and_open},
    {"save", save, has_tab},
    {"save-as", save_as, has_tab},
    {"reload", reload, has_file},
    {"import", dj_window_import},
    {"export", export, has_tab},
    {"close-tab", close_tab, is_editing},
    {"next-tab", next_tab, has_other_tabs},
    {"previous-tab", previous_tab, has_other_tabs},
    {"undo", undo, can_undo},
    {"redo", redo, can_redo},
    {"start-page", toggle_start_page},
    {"back", go_back, is_away},
    {"focus-canvas", focus_canvas, is_editing},
    {"full-screen", toggle_full_screen},
    {"clear-recent", clear_recent},
    {"command-palette", dj_window_show_command_palette},
    {"shortcuts", dj_window_show_shortcuts},
    {"plugins", show_plugins},
    {"about", show_about},
};

static void on_open_path(GSimpleAction *action, GVariant *path, void *self)
{
    dj_window_open_path(self, g_variant_get_bytestring(path));
}

static void on_open_copy(GSimpleAction *action, GVariant *path, void *self)
{
    dj_window_open_copy(self, g_variant_get_bytestring(path));
}

static void on_show_notes(GSimpleAction *action, GVariant *notes, void *self)
{
    dj_show_message(self, _("Notes on the Import"), g_variant_get_string(notes, NULL));
}

static void on_play_test(GSimpleAction *action, GVariant *on, void *self)
{
    dj_window_set_mode(self, g_variant_get_boolean(on) ? DJ_MODE_PLAY_TEST : DJ_MODE_EDIT);
}

void dj_window_update_actions(DjWindow *self)
{
    if (self->closed)
        return;
    GSimpleAction *play_test =
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "play-test"));

    for (int i = 0; i < DJ_COUNT(plain_actions); i++)
        if (plain_actions[i].is_enabled)
            dj_actions_enable(self, plain_actions[i].name, plain_actions[i].is_enabled(self));
    g_simple_action_set_enabled(play_test, has_tab(self));
    g_simple_action_set_state(play_test, g_variant_new_boolean(self->mode == DJ_MODE_PLAY_TEST));
}

void dj_window_init_actions(DjWindow *self)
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
        g_autoptr(GAction) action = g_settings_create_action(self->settings, toggles[i]);
        g_action_map_add_action(map, action);
    }
}
