#include "editor/window/window-private.h"

#include <glib/gi18n-lib.h>

#include "common/paths.h"
#include "editor/window/export.h"

G_DEFINE_FINAL_TYPE(DjWindow, dj_window, ADW_TYPE_APPLICATION_WINDOW)

/* ---- The header bar ---- */

static char *describe_place(DjWindow *self, const char *path)
{
    DjProject *project = dj_workspace_project(self->workspace);

    if (dj_workspace_mode(self->workspace) == DJ_MODE_PLAY_TEST)
        return g_strdup(_("Play-test"));
    if (!path)
        return g_strdup(_("Not saved yet"));
    int index = project ? dj_project_find_level(project, path) : -1;
    if (index >= 0)
        /* Translators: the pack's title, the level's number and the number of levels. */
        return g_strdup_printf(_("%s · level %d of %d"), dj_project_title(project), index + 1,
                               dj_project_n_levels(project));
    g_autofree char *folder = dj_path_display_folder(path);
    g_autofree char *name = g_filename_display_basename(path);
    return g_build_filename(folder, name, NULL);
}

/* `file` may be NULL. */
static void update_title(DjWindow *self, DjLevelFile *file)
{
    g_autofree char *name = file ? dj_level_file_title(file) : g_strdup(g_get_application_name());
    g_autofree char *place = file ? describe_place(self, dj_level_file_path(file)) : NULL;
    g_autofree char *title =
        g_strconcat(file && dj_level_file_is_modified(file) ? "• " : "", name, NULL);
    g_autofree char *full_title =
        g_strjoin(" – ", title, file ? g_get_application_name() : NULL, NULL);

    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, place ? place : "");
    gtk_window_set_title(GTK_WINDOW(self), full_title);
}

static void update_history_tooltips(DjWindow *self, DjHistory *history)
{
    const char *undo = dj_history_undo_label(history);
    const char *redo = dj_history_redo_label(history);
    g_autofree char *undo_text = undo ? g_strdup_printf(_("Undo: %s (Ctrl+Z)"), undo) : NULL;
    g_autofree char *redo_text = redo ? g_strdup_printf(_("Redo: %s (Ctrl+Shift+Z)"), redo) : NULL;

    gtk_widget_set_tooltip_text(self->undo_button, undo ? undo_text : _("Nothing to Undo"));
    gtk_widget_set_tooltip_text(self->redo_button, redo ? redo_text : _("Nothing to Redo"));
}

static void refresh(DjWindow *self)
{
    DjTab *tab = dj_workspace_selected_tab(self->workspace);
    DjTab *front = dj_workspace_front(self->workspace);
    bool shows_level = tab && dj_workspace_mode(self->workspace) != DJ_MODE_START;

    dj_window_update_actions(self);
    gtk_widget_set_visible(self->spinner, dj_workspace_is_loading(self->workspace));
    /* Nothing else in the header changes during a drag. */
    if (front && dj_document_is_editing(dj_tab_document(front)))
        return;
    update_title(self, shows_level ? dj_tab_file(tab) : NULL);
    gtk_widget_set_visible(self->back_button, tab && !front);
    gtk_widget_set_visible(self->level_buttons, shows_level);
    gtk_widget_set_visible(self->history_buttons, front != NULL);
    if (front)
        update_history_tooltips(self, dj_document_history(dj_tab_document(front)));
}

/* ---- The focus ---- */

/* GTK may leave the focus in a closed menu, or put it back there, and then no key works. */
static void on_focus_moved(DjWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    GtkWidget *menu = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU) : NULL;

    if (menu && !gtk_widget_get_visible(menu) && self->workspace)
        dj_workspace_focus_page(self->workspace);
}

static gboolean leave_menu_button(void *window)
{
    DjWindow *self = window;
    GtkWidget *focus = gtk_window_get_focus(window);

    if (self->workspace && focus && gtk_widget_get_ancestor(focus, GTK_TYPE_MENU_BUTTON) &&
        !gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        dj_workspace_focus_page(self->workspace);
    return G_SOURCE_REMOVE;
}

/* After this signal, newer versions of GTK give the focus to the menu's button. */
static void on_menu_closed(DjWindow *self)
{
    if (!self->workspace)
        return;
    dj_workspace_focus_page(self->workspace);
    g_idle_add_full(G_PRIORITY_HIGH, leave_menu_button, g_object_ref(self), g_object_unref);
}

/* Not every file system reports changes, so the file is looked at when the user comes back. */
static void on_is_active(DjWindow *self)
{
    DjTab *front = self->workspace ? dj_workspace_front(self->workspace) : NULL;

    if (front && gtk_window_is_active(GTK_WINDOW(self)))
        dj_level_file_check_disk(dj_tab_file(front));
}

/* ---- The widget ---- */

static gboolean dj_window_close_request(GtkWindow *window)
{
    dj_closer_close_window(DJ_WINDOW(window)->closer);
    return GDK_EVENT_STOP;
}

static void dj_window_dispose(GObject *object)
{
    DjWindow *self = DJ_WINDOW(object);

    g_clear_pointer(&self->recovery_offer, dj_recovery_offer_free);
    g_clear_pointer(&self->menus, dj_menus_free);
    g_clear_pointer(&self->closer, dj_closer_free);
    g_clear_pointer(&self->opener, dj_opener_free);
    if (self->workspace)
        g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->workspace), self);
    G_OBJECT_CLASS(dj_window_parent_class)->dispose(object);
}

static void dj_window_class_init(DjWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_window_dispose;
    GTK_WINDOW_CLASS(klass)->close_request = dj_window_close_request;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/dejeweled/Editor/window.ui");
    gtk_widget_class_bind_template_child(widget_class, DjWindow, title);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, back_button);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, spinner);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, level_buttons);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, history_buttons);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, commands_menu);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, workspace_bin);
}

static void dj_window_init(DjWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_is_active), NULL);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    g_signal_connect_swapped(gtk_menu_button_get_popover(self->open_button), "closed",
                             G_CALLBACK(on_menu_closed), self);
    g_signal_connect_swapped(gtk_menu_button_get_popover(self->menu_button), "closed",
                             G_CALLBACK(on_menu_closed), self);
}

static void on_open_level(DjWindow *self, const char *path)
{
    dj_opener_open_path(self->opener, path);
}

static void on_export_pack(DjWindow *self)
{
    dj_export_levels(self->workspace, true);
}

static void add_workspace(DjWindow *self, DjWorkspace *workspace)
{
    DjPackPanel *pack = dj_side_panel_pack(dj_workspace_side_panel(workspace));

    adw_bin_set_child(self->workspace_bin, GTK_WIDGET(workspace));
    self->workspace = workspace;
    self->opener = dj_opener_new(workspace);
    self->closer = dj_closer_new(workspace);
    self->menus = dj_menus_new(workspace, self->commands_menu, self->recent_menu);
    gtk_widget_add_controller(GTK_WIDGET(self), dj_opener_drop_target_new(self->opener));
    g_signal_connect_swapped(workspace, "changed", G_CALLBACK(refresh), self);
    g_signal_connect_swapped(pack, "open-level", G_CALLBACK(on_open_level), self);
    g_signal_connect_swapped(pack, "export", G_CALLBACK(on_export_pack), self);
}

DjWindow *dj_window_new(GtkApplication *application, const DjRegistry *registry,
                        GSettings *settings)
{
    DjWindow *self = g_object_new(DJ_TYPE_WINDOW, "application", application, NULL);
    /* In a group of its own, its dialogs do not block a player's window. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

    gtk_window_group_add_window(group, GTK_WINDOW(self));
    g_settings_bind(settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
    add_workspace(self, dj_workspace_new(registry, settings));
    dj_window_add_actions(self);
    refresh(self);
    return self;
}

void dj_window_open_files(DjWindow *self, GPtrArray *files)
{
    dj_opener_open_files(self->opener, files);
}

void dj_window_offer_recovery(DjWindow *self)
{
    g_return_if_fail(!self->recovery_offer);
    self->recovery_offer = dj_recovery_offer_new(self->workspace);
}
