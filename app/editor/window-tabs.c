/* The window's tabs, and what follows the one in front. */
#include "editor/window-private.h"

#include "editor/live/plot.h"
#include "editor/paths.h"

DjTab *dj_window_selected_tab(DjWindow *self)
{
    AdwTabPage *page = adw_tab_view_get_selected_page(self->tabs);

    return page ? DJ_TAB(adw_tab_page_get_child(page)) : NULL;
}

DjTab *dj_window_nth_tab(DjWindow *self, int index)
{
    if (index >= adw_tab_view_get_n_pages(self->tabs))
        return NULL;
    return DJ_TAB(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, index)));
}

DjTab *dj_window_find_tab(DjWindow *self, const char *path)
{
    DjTab *tab;

    for (int i = 0; (tab = dj_window_nth_tab(self, i)); i++) {
        const char *own = dj_level_file_path(dj_tab_file(tab));
        if (own && dj_paths_are_same(own, path))
            break;
    }
    return tab;
}

static void tell_pack_panel(DjWindow *self)
{
    dj_pack_panel_set_current(dj_window_pack_panel(self),
                              self->front ? dj_level_file_path(dj_tab_file(self->front)) : NULL);
}

static void leave_front(DjWindow *self, DjTab *tab)
{
    dj_side_panel_apply(self->side_panel);
    dj_tab_end_drag(tab);
    dj_live_set_suspended(dj_tab_live(tab), true);
    g_signal_handlers_disconnect_by_func(dj_tab_canvas(tab), dj_window_update_shortcuts, self);
}

static void enter_front(DjWindow *self, DjTab *tab)
{
    dj_live_set_suspended(dj_tab_live(tab), false);
    dj_level_file_check_disk(dj_tab_file(tab));
    g_signal_connect_swapped(dj_tab_canvas(tab), "tools-changed",
                             G_CALLBACK(dj_window_update_shortcuts), self);
    gtk_widget_grab_focus(GTK_WIDGET(dj_tab_canvas(tab)));
}

void dj_window_update_front(DjWindow *self)
{
    GtkWidget *window = GTK_WIDGET(self);
    DjTab *tab = self->mode == DJ_MODE_EDIT ? dj_window_selected_tab(self) : NULL;

    if (tab == self->front)
        return;
    if (self->front)
        leave_front(self, self->front);
    self->front = tab;
    gtk_widget_insert_action_group(window, "canvas",
                                   tab ? dj_canvas_actions(dj_tab_canvas(tab)) : NULL);
    gtk_widget_insert_action_group(window, "live", tab ? dj_live_actions(dj_tab_live(tab)) : NULL);
    gtk_widget_insert_action_group(window, "panel",
                                   tab ? dj_side_panel_actions(self->side_panel) : NULL);
    dj_palette_set_canvas(self->palette, tab ? dj_tab_canvas(tab) : NULL);
    dj_side_panel_set_document(self->side_panel, tab ? dj_tab_document(tab) : NULL,
                               tab ? dj_plot_new(dj_tab_live(tab)) : NULL);
    tell_pack_panel(self);
    dj_window_update_shortcuts(self);
    if (tab)
        enter_front(self, tab);
}

static void label_page(AdwTabPage *page)
{
    DjLevelFile *file = dj_tab_file(DJ_TAB(adw_tab_page_get_child(page)));
    const char *path = dj_level_file_path(file);
    g_autofree char *name = dj_level_file_title(file);
    g_autofree char *title = g_strconcat(dj_level_file_is_modified(file) ? "• " : "", name, NULL);
    g_autofree char *place = g_filename_display_name(path ? path : "");
    g_autofree char *tooltip = g_markup_escape_text(place, -1);

    adw_tab_page_set_title(page, title);
    adw_tab_page_set_tooltip(page, tooltip);
    adw_tab_page_set_needs_attention(page, dj_level_file_disk_state(file) != DJ_DISK_SAME);
}

static void on_file_changed(DjWindow *self)
{
    if (self->closed)
        return;
    tell_pack_panel(self);
    dj_window_refresh(self);
}

void dj_window_show_tab(DjWindow *self, DjTab *tab)
{
    adw_tab_view_set_selected_page(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(tab)));
    dj_window_set_mode(self, DJ_MODE_EDIT);
}

DjTab *dj_window_add_tab(DjWindow *self, DjLevelFile *file, DjRecovery *recovery)
{
    DjTab *tab = dj_tab_new(file, recovery, self->settings);
    AdwTabPage *page = adw_tab_view_append(self->tabs, GTK_WIDGET(tab));

    label_page(page);
    g_signal_connect_object(file, "changed", G_CALLBACK(label_page), page, G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(dj_tab_document(tab), "message", G_CALLBACK(dj_window_tell), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(dj_tab_document(tab), "changed", G_CALLBACK(dj_window_update_actions),
                            self, G_CONNECT_SWAPPED);
    dj_window_show_tab(self, tab);
    return tab;
}

static void on_selected_page(DjWindow *self)
{
    if (!self->closed)
        dj_window_set_mode(self, DJ_MODE_EDIT);
}

/* A tab that is dragged off the bar leaves the view, with its unsaved level, to become a window of
 * its own. There is only one window and no switch for this, so the bar is not told of such motion.
 */
static gboolean keep_drag_on_bar(GtkEventController *controller, GdkEvent *event, DjWindow *self)
{
    double x, y, shift_x, shift_y;

    if (gdk_event_get_event_type(event) != GDK_MOTION_NOTIFY ||
        !gdk_event_get_position(event, &x, &y))
        return GDK_EVENT_PROPAGATE;
    gtk_native_get_surface_transform(GTK_NATIVE(self), &shift_x, &shift_y);
    gtk_widget_translate_coordinates(GTK_WIDGET(self), self->tab_bar, x - shift_x, y - shift_y, &x,
                                     &y);
    return !gtk_widget_contains(self->tab_bar, x, y);
}

static void on_is_active(DjWindow *self)
{
    if (self->front && gtk_window_is_active(GTK_WINDOW(self)))
        dj_level_file_check_disk(dj_tab_file(self->front));
}

void dj_window_init_tabs(DjWindow *self)
{
    GtkEventController *guard = gtk_event_controller_legacy_new();

    gtk_event_controller_set_propagation_phase(guard, GTK_PHASE_CAPTURE);
    g_signal_connect(guard, "event", G_CALLBACK(keep_drag_on_bar), self);
    gtk_widget_add_controller(self->tab_bar, guard);
    /* Text fields need Home and End, and our own commands for the next tab wrap round. */
    adw_tab_view_remove_shortcuts(
        self->tabs,
        ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_UP | ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_DOWN |
            ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
            ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
    g_signal_connect_swapped(self->tabs, "notify::selected-page", G_CALLBACK(on_selected_page),
                             self);
    g_signal_connect_swapped(self->tabs, "notify::n-pages", G_CALLBACK(dj_window_refresh), self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_is_active), NULL);
}
