#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/messages.h"
#include "editor/paths.h"
#include "editor/settings.h"
#include "editor/split.h"
#include "editor/start-page.h"
#include "player/play-test.h"

G_DEFINE_FINAL_TYPE(DjWindow, dj_window, ADW_TYPE_APPLICATION_WINDOW)

DjPackPanel *dj_window_pack_panel(DjWindow *self)
{
    return dj_side_panel_pack(self->side_panel);
}

DjProject *dj_window_project(DjWindow *self)
{
    return dj_pack_panel_project(dj_window_pack_panel(self));
}

char *dj_window_folder(DjWindow *self)
{
    return self->front ? dj_tab_folder(self->front) : dj_recent_folder(self->settings);
}

static char *describe_place(DjWindow *self, const char *path)
{
    DjProject *project = dj_window_project(self);

    if (self->mode == DJ_MODE_PLAY_TEST)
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

void dj_window_refresh(DjWindow *self)
{
    if (self->closed)
        return;
    DjTab *tab = dj_window_selected_tab(self);
    bool shows_level = tab && self->mode != DJ_MODE_START;

    update_title(self, shows_level ? dj_tab_file(tab) : NULL);
    gtk_widget_set_visible(self->back_button, tab && !self->front);
    gtk_widget_set_visible(self->level_buttons, shows_level);
    gtk_widget_set_visible(self->history_buttons, self->front != NULL);
    gtk_widget_set_visible(self->spinner, self->n_loading > 0);
    if (self->front)
        update_history_tooltips(self, dj_document_history(dj_tab_document(self->front)));
    dj_window_update_actions(self);
}

static void focus_page(DjWindow *self)
{
    GtkWidget *page = gtk_stack_get_visible_child(self->stack);

    if (self->front)
        gtk_widget_grab_focus(GTK_WIDGET(dj_tab_canvas(self->front)));
    else if (!gtk_widget_get_focus_child(page))
        gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

/* GTK may leave the focus in a closed menu or put it back there, where no key is heard. */
static void on_focus_moved(DjWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    GtkWidget *menu = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU) : NULL;

    if (menu && !gtk_widget_get_visible(menu) && !self->closed)
        focus_page(self);
}

static gboolean leave_menu_button(void *window)
{
    DjWindow *self = window;
    GtkWidget *focus = gtk_window_get_focus(window);

    if (!self->closed && focus && GTK_IS_MENU_BUTTON(gtk_widget_get_parent(focus)))
        focus_page(self);
    return G_SOURCE_REMOVE;
}

/* After this signal, newer versions of GTK give the focus to the menu's button. */
static void on_menu_closed(DjWindow *self)
{
    focus_page(self);
    g_idle_add_full(G_PRIORITY_HIGH, leave_menu_button, g_object_ref(self), g_object_unref);
}

static void on_play_test_finished(void *self)
{
    dj_window_set_mode(self, DJ_MODE_EDIT);
}

void dj_window_set_mode(DjWindow *self, DjWindowMode mode)
{
    static const char *const pages[] = {"start", "loading", "edit", "play-test"};
    DjTab *tab = dj_window_selected_tab(self);

    if (mode == DJ_MODE_EDIT && !tab)
        mode = self->n_loading > 0 ? DJ_MODE_LOADING : DJ_MODE_START;
    bool changed = mode != self->mode;

    self->mode = mode;
    gtk_stack_set_visible_child_name(self->stack, pages[mode]);
    dj_window_update_front(self);
    if (changed) {
        adw_bin_set_child(self->play_test_bin,
                          mode == DJ_MODE_PLAY_TEST
                              ? dj_play_test_new(dj_tab_document(tab), on_play_test_finished, self)
                              : NULL);
        focus_page(self);
    }
    dj_window_refresh(self);
}

void dj_window_tell(DjWindow *self, const char *text)
{
    if (!self->closed)
        dj_toast_show(self->toasts, text);
}

static void on_project_changed(DjWindow *self)
{
    if (!self->closed && dj_window_project(self))
        dj_recent_add(self->settings, dj_project_path(dj_window_project(self)));
    dj_window_refresh(self);
}

static void on_open_trial(DjWindow *self, const DjTrial *trial)
{
    if (!self->front)
        return;
    g_settings_set_boolean(self->settings, "show-live", TRUE);
    dj_live_open_trial(dj_tab_live(self->front), trial);
}

static void on_reveal_panel(DjWindow *self)
{
    g_settings_set_boolean(self->settings, "show-panel", TRUE);
}

static void on_reveal_selection(DjWindow *self)
{
    if (self->front)
        dj_canvas_reveal_selection(dj_tab_canvas(self->front));
}

static void on_layer_chosen(DjWindow *self, const char *name)
{
    if (self->front)
        dj_canvas_set_layer(dj_tab_canvas(self->front), name);
}

static void on_export_pack(DjWindow *self)
{
    dj_window_export(self, true);
}

static const DjLevel *find_open_level(const char *path, void *self)
{
    DjTab *tab = dj_window_find_tab(self, path);

    return tab ? dj_document_level(dj_tab_document(tab)) : NULL;
}

static void add_side_panel(DjWindow *self)
{
    GtkWidget *panel = dj_side_panel_new(self->registry);
    DjPackPanel *pack = dj_side_panel_pack(DJ_SIDE_PANEL(panel));

    self->side_panel = DJ_SIDE_PANEL(panel);
    gtk_paned_set_end_child(self->panes, panel);
    dj_pack_panel_set_open_levels(pack, find_open_level, self);
    g_signal_connect_swapped(panel, "open-trial", G_CALLBACK(on_open_trial), self);
    g_signal_connect_swapped(panel, "reveal", G_CALLBACK(on_reveal_panel), self);
    g_signal_connect_swapped(panel, "reveal-selection", G_CALLBACK(on_reveal_selection), self);
    g_signal_connect_swapped(panel, "layer-chosen", G_CALLBACK(on_layer_chosen), self);
    g_signal_connect_swapped(pack, "project-changed", G_CALLBACK(on_project_changed), self);
    g_signal_connect_swapped(pack, "open-level", G_CALLBACK(dj_window_open_path), self);
    g_signal_connect_swapped(pack, "export", G_CALLBACK(on_export_pack), self);
    g_signal_connect_swapped(pack, "message", G_CALLBACK(dj_window_tell), self);
}

static void remember_layout(DjWindow *self)
{
    GSettings *settings = self->settings;

    g_settings_bind(settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "panel-width", self->split, "end-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "show-panel", self->side_panel, "visible", G_SETTINGS_BIND_GET);
}

static void dj_window_dispose(GObject *object)
{
    DjWindow *self = DJ_WINDOW(object);

    self->closed = true;
    g_clear_pointer(&self->recoveries, g_ptr_array_unref);
    g_clear_pointer(&self->pack_to_edit, g_free);
    g_clear_pointer(&self->file_to_import, g_free);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(dj_window_parent_class)->dispose(object);
}

static void dj_window_class_init(DjWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_window_dispose;
    g_type_ensure(DJ_TYPE_PALETTE);
    g_type_ensure(DJ_TYPE_SPLIT);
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
    gtk_widget_class_bind_template_child(widget_class, DjWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, stack);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, start_bin);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, play_test_bin);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, palette);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, split);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, panes);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, tab_bar);
    gtk_widget_class_bind_template_child(widget_class, DjWindow, tabs);
}

static void dj_window_init(DjWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    g_signal_connect_swapped(gtk_menu_button_get_popover(self->open_button), "closed",
                             G_CALLBACK(on_menu_closed), self);
    g_signal_connect_swapped(gtk_menu_button_get_popover(self->menu_button), "closed",
                             G_CALLBACK(on_menu_closed), self);
}

DjWindow *dj_window_new(GtkApplication *application, const DjRegistry *registry,
                        GSettings *settings)
{
    DjWindow *self = g_object_new(DJ_TYPE_WINDOW, "application", application, NULL);
    /* In a group of its own, its dialogs do not block a player's window. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

    gtk_window_group_add_window(group, GTK_WINDOW(self));
    self->registry = registry;
    self->settings = g_object_ref(settings);
    adw_bin_set_child(self->start_bin, dj_start_page_new(registry, settings));
    add_side_panel(self);
    remember_layout(self);
    dj_window_init_actions(self);
    dj_window_init_commands(self);
    dj_window_init_tabs(self);
    dj_window_init_closing(self);
    dj_window_init_drop(self);
    dj_window_refresh(self);
    return self;
}
