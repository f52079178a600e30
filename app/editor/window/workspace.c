#include "editor/window/workspace.h"

#include "common/messages.h"
#include "common/paths.h"
#include "common/settings.h"
#include "common/signals.h"
#include "editor/live/plot.h"
#include "editor/window/play-test.h"
#include "editor/window/split.h"
#include "editor/window/start-page.h"

#define TOAST_SECONDS 5

struct _DjWorkspace {
    AdwBin parent_instance;
    const DjRegistry *registry;
    GSettings *settings;
    DjWorkspaceMode mode;
    DjTab *front;
    DjSidePanel *side_panel;
    int n_loading;
    bool is_shut_down;

    AdwToastOverlay *toasts;
    GtkStack *stack;
    AdwBin *start_bin, *play_test_bin, *palette_bin;
    GtkWidget *split, *tab_bar;
    GtkPaned *panes;
    AdwTabView *tabs;
};

G_DEFINE_FINAL_TYPE(DjWorkspace, dj_workspace, ADW_TYPE_BIN)

enum { CHANGED, FRONT_CHANGED, CLOSE_REQUESTED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void emit_changed(DjWorkspace *self)
{
    if (!self->is_shut_down)
        g_signal_emit(self, signals[CHANGED], 0);
}

const DjRegistry *dj_workspace_registry(DjWorkspace *self)
{
    return self->registry;
}

GSettings *dj_workspace_settings(DjWorkspace *self)
{
    return self->settings;
}

DjSidePanel *dj_workspace_side_panel(DjWorkspace *self)
{
    return self->side_panel;
}

DjPalette *dj_workspace_palette(DjWorkspace *self)
{
    return DJ_PALETTE(adw_bin_get_child(self->palette_bin));
}

DjProject *dj_workspace_project(DjWorkspace *self)
{
    return dj_pack_panel_project(dj_side_panel_pack(self->side_panel));
}

char *dj_workspace_folder(DjWorkspace *self)
{
    return self->front ? dj_tab_folder(self->front) : dj_recent_folder(self->settings);
}

AdwToast *dj_workspace_tell(DjWorkspace *self, const char *text)
{
    return dj_workspace_tell_for(self, text, TOAST_SECONDS);
}

AdwToast *dj_workspace_tell_for(DjWorkspace *self, const char *text, guint seconds)
{
    return dj_toast_show(self->toasts, text, seconds);
}

void dj_workspace_apply_typing(DjWorkspace *self)
{
    dj_side_panel_apply(self->side_panel);
}

/* ---- The mode, and the tab in front ---- */

static void tell_pack_panel(DjWorkspace *self)
{
    dj_pack_panel_set_current(dj_side_panel_pack(self->side_panel),
                              self->front ? dj_level_file_path(dj_tab_file(self->front)) : NULL);
}

static void tell_tab_of_project(DjWorkspace *self)
{
    if (self->front && !self->is_shut_down)
        dj_tab_set_project(self->front, dj_workspace_project(self));
}

static void update_front(DjWorkspace *self)
{
    DjTab *tab = self->mode == DJ_MODE_EDIT ? dj_workspace_selected_tab(self) : NULL;

    if (tab == self->front)
        return;
    if (self->front) {
        dj_workspace_apply_typing(self);
        dj_tab_leave_front(self->front);
    }
    self->front = tab;
    dj_palette_set_canvas(dj_workspace_palette(self), tab ? dj_tab_canvas(tab) : NULL);
    dj_side_panel_set_document(self->side_panel, tab ? dj_tab_document(tab) : NULL,
                               tab ? dj_plot_new(dj_tab_live(tab)) : NULL);
    dj_side_panel_set_finder(self->side_panel, tab ? dj_tab_finder(tab) : NULL);
    tell_pack_panel(self);
    tell_tab_of_project(self);
    g_signal_emit(self, signals[FRONT_CHANGED], 0);
    if (tab)
        dj_tab_enter_front(tab);
}

void dj_workspace_focus_page(DjWorkspace *self)
{
    GtkWidget *page = gtk_stack_get_visible_child(self->stack);

    if (self->front)
        gtk_widget_grab_focus(GTK_WIDGET(dj_tab_canvas(self->front)));
    else if (!gtk_widget_get_focus_child(page))
        gtk_widget_child_focus(page, GTK_DIR_TAB_FORWARD);
}

static void on_play_test_finished(void *self)
{
    dj_workspace_set_mode(self, DJ_MODE_EDIT);
}

void dj_workspace_set_mode(DjWorkspace *self, DjWorkspaceMode mode)
{
    static const char *const pages[] = {"start", "loading", "edit", "play-test"};
    DjTab *tab = dj_workspace_selected_tab(self);

    if (mode == DJ_MODE_EDIT && !tab)
        mode = self->n_loading > 0 ? DJ_MODE_LOADING : DJ_MODE_START;
    bool changed = mode != self->mode;

    self->mode = mode;
    gtk_stack_set_visible_child_name(self->stack, pages[mode]);
    update_front(self);
    if (changed) {
        adw_bin_set_child(self->play_test_bin,
                          mode == DJ_MODE_PLAY_TEST
                              ? dj_play_test_new(dj_tab_file(tab), dj_workspace_project(self),
                                                 self->settings, on_play_test_finished, self)
                              : NULL);
        dj_workspace_focus_page(self);
    }
    emit_changed(self);
}

DjWorkspaceMode dj_workspace_mode(DjWorkspace *self)
{
    return self->mode;
}

GtkWidget *dj_workspace_play_test(DjWorkspace *self)
{
    return adw_bin_get_child(self->play_test_bin);
}

void dj_workspace_count_loading(DjWorkspace *self, int change)
{
    self->n_loading += change;
    dj_workspace_set_mode(self, dj_workspace_selected_tab(self) ? self->mode : DJ_MODE_EDIT);
}

bool dj_workspace_is_loading(DjWorkspace *self)
{
    return self->n_loading > 0;
}

/* ---- Tabs ---- */

DjTab *dj_workspace_front(DjWorkspace *self)
{
    return self->front;
}

DjTab *dj_workspace_selected_tab(DjWorkspace *self)
{
    AdwTabPage *page = adw_tab_view_get_selected_page(self->tabs);

    return page ? DJ_TAB(adw_tab_page_get_child(page)) : NULL;
}

DjTab *dj_workspace_nth_tab(DjWorkspace *self, int index)
{
    if (index >= adw_tab_view_get_n_pages(self->tabs))
        return NULL;
    return DJ_TAB(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, index)));
}

DjTab *dj_workspace_find_tab(DjWorkspace *self, const char *path)
{
    DjTab *tab;

    for (int i = 0; (tab = dj_workspace_nth_tab(self, i)); i++) {
        const char *own = dj_level_file_path(dj_tab_file(tab));
        if (own && dj_paths_are_same(own, path))
            break;
    }
    return tab;
}

static AdwTabPage *page_of(DjWorkspace *self, DjTab *tab)
{
    return adw_tab_view_get_page(self->tabs, GTK_WIDGET(tab));
}

void dj_workspace_show_tab(DjWorkspace *self, DjTab *tab)
{
    adw_tab_view_set_selected_page(self->tabs, page_of(self, tab));
    dj_workspace_set_mode(self, DJ_MODE_EDIT);
}

void dj_workspace_step_tab(DjWorkspace *self, int step)
{
    int count = adw_tab_view_get_n_pages(self->tabs);
    int index =
        adw_tab_view_get_page_position(self->tabs, adw_tab_view_get_selected_page(self->tabs));

    dj_workspace_show_tab(self, dj_workspace_nth_tab(self, (index + step + count) % count));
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

static void on_file_changed(DjWorkspace *self)
{
    if (self->is_shut_down)
        return;
    tell_pack_panel(self);
    tell_tab_of_project(self);
    emit_changed(self);
}

static void on_message(DjWorkspace *self, const char *text)
{
    if (!self->is_shut_down)
        dj_workspace_tell(self, text);
}

DjTab *dj_workspace_add_tab(DjWorkspace *self, DjLevelFile *file, DjRecovery *recovery)
{
    /* A plugin may have been reloaded while the file was read. */
    dj_document_set_registry(dj_level_file_document(file), self->registry);

    DjTab *tab = dj_tab_new(file, recovery, self->settings);

    /* Its canvas may have news of prefabs as soon as it is shown. */
    g_signal_connect_object(dj_tab_document(tab), "message", G_CALLBACK(on_message), self,
                            G_CONNECT_SWAPPED);

    AdwTabPage *page = adw_tab_view_append(self->tabs, GTK_WIDGET(tab));
    label_page(page);
    g_signal_connect_object(file, "changed", G_CALLBACK(label_page), page, G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(dj_tab_document(tab), "changed", G_CALLBACK(emit_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(dj_tab_document(tab), "picking-started", G_CALLBACK(emit_changed), self,
                            G_CONNECT_SWAPPED);
    dj_workspace_show_tab(self, tab);
    return tab;
}

static void on_selected_page(DjWorkspace *self)
{
    if (!self->is_shut_down)
        dj_workspace_set_mode(self, DJ_MODE_EDIT);
}

static gboolean on_close_page(DjWorkspace *self, AdwTabPage *page)
{
    g_signal_emit(self, signals[CLOSE_REQUESTED], 0, adw_tab_page_get_child(page));
    return GDK_EVENT_STOP;
}

void dj_workspace_close_tab(DjWorkspace *self, DjTab *tab)
{
    adw_tab_view_close_page(self->tabs, page_of(self, tab));
}

void dj_workspace_finish_closing(DjWorkspace *self, DjTab *tab, bool confirmed)
{
    if (confirmed)
        dj_tab_discard(tab);
    adw_tab_view_close_page_finish(self->tabs, page_of(self, tab), confirmed);
}

void dj_workspace_shut_down(DjWorkspace *self)
{
    DjTab *tab;

    dj_workspace_set_mode(self, DJ_MODE_LOADING); /* No tab is in front now. */
    for (int i = 0; (tab = dj_workspace_nth_tab(self, i)); i++)
        dj_tab_discard(tab);
    self->is_shut_down = true;
}

/* AdwTabBar detaches a tab that is dragged off it, and has no option against that. The editor has
 * only one window, so motion outside the bar is kept from it. */
static gboolean keep_drag_on_bar(GtkWidget *bar, GdkEvent *event)
{
    GtkNative *window = gtk_widget_get_native(bar);
    double x, y, shift_x, shift_y;

    if (gdk_event_get_event_type(event) != GDK_MOTION_NOTIFY ||
        !gdk_event_get_position(event, &x, &y))
        return GDK_EVENT_PROPAGATE;
    gtk_native_get_surface_transform(window, &shift_x, &shift_y);
    gtk_widget_translate_coordinates(GTK_WIDGET(window), bar, x - shift_x, y - shift_y, &x, &y);
    return !gtk_widget_contains(bar, x, y);
}

static void set_up_tabs(DjWorkspace *self)
{
    GtkEventController *guard = gtk_event_controller_legacy_new();

    gtk_event_controller_set_propagation_phase(guard, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(guard, "event", G_CALLBACK(keep_drag_on_bar), self->tab_bar);
    gtk_widget_add_controller(self->tab_bar, guard);
    /* Text fields need Home and End, and our own commands for the next tab wrap round. */
    adw_tab_view_remove_shortcuts(
        self->tabs,
        ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_UP | ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_DOWN |
            ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
            ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
    g_signal_connect_swapped(self->tabs, "notify::selected-page", G_CALLBACK(on_selected_page),
                             self);
    g_signal_connect_swapped(self->tabs, "notify::n-pages", G_CALLBACK(emit_changed), self);
    g_signal_connect_swapped(self->tabs, "close-page", G_CALLBACK(on_close_page), self);
}

/* ---- The side panel ---- */

static void on_project_changed(DjWorkspace *self)
{
    if (!self->is_shut_down && dj_workspace_project(self))
        dj_recent_add(self->settings, dj_project_path(dj_workspace_project(self)));
    tell_tab_of_project(self);
    emit_changed(self);
}

static void on_open_trial(DjWorkspace *self, const DjTrial *trial)
{
    if (!self->front)
        return;
    g_settings_set_boolean(self->settings, "show-live", TRUE);
    dj_live_open_trial(dj_tab_live(self->front), trial);
}

static void on_reveal_panel(DjWorkspace *self)
{
    g_settings_set_boolean(self->settings, "show-panel", TRUE);
}

static void on_reveal_selection(DjWorkspace *self)
{
    if (self->front)
        dj_canvas_reveal_selection(dj_tab_canvas(self->front));
}

static void on_layer_chosen(DjWorkspace *self, const char *name)
{
    if (self->front)
        dj_canvas_set_layer(dj_tab_canvas(self->front), name);
}

static const DjLevel *find_open_level(const char *path, void *self)
{
    DjTab *tab = dj_workspace_find_tab(self, path);

    return tab ? dj_document_level(dj_tab_document(tab)) : NULL;
}

static void on_level_renamed(DjWorkspace *self, const char *const *paths)
{
    DjTab *tab = dj_workspace_find_tab(self, paths[0]);

    if (tab)
        dj_level_file_follow(dj_tab_file(tab), paths[1]);
}

static void add_side_panel(DjWorkspace *self)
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
    g_signal_connect_swapped(pack, "level-renamed", G_CALLBACK(on_level_renamed), self);
    g_signal_connect_swapped(pack, "message", G_CALLBACK(on_message), self);
}

void dj_workspace_set_registry(DjWorkspace *self, const DjRegistry *registry)
{
    DjWorkspaceMode mode = self->mode;
    DjTab *tab;

    /* The panels and a play-test are made anew when the mode comes back. */
    dj_workspace_set_mode(self, DJ_MODE_LOADING);
    self->registry = registry;
    dj_pack_panel_set_registry(dj_side_panel_pack(self->side_panel), registry);
    for (int i = 0; (tab = dj_workspace_nth_tab(self, i)); i++) {
        dj_document_set_registry(dj_tab_document(tab), registry);
        dj_canvas_reload_tools(dj_tab_canvas(tab));
    }
    dj_workspace_set_mode(self, mode);
}

/* ---- The widget ---- */

static void dj_workspace_dispose(GObject *object)
{
    DjWorkspace *self = DJ_WORKSPACE(object);

    self->is_shut_down = true;
    G_OBJECT_CLASS(dj_workspace_parent_class)->dispose(object);
    g_clear_object(&self->settings);
}

static void dj_workspace_class_init(DjWorkspaceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_workspace_dispose;
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
    signals[FRONT_CHANGED] = dj_signal_new(klass, "front-changed", G_TYPE_NONE);
    signals[CLOSE_REQUESTED] = dj_signal_new(klass, "close-requested", DJ_TYPE_TAB);
    g_type_ensure(DJ_TYPE_SPLIT);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/dejeweled/Editor/workspace.ui");
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, toasts);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, stack);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, start_bin);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, play_test_bin);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, palette_bin);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, split);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, panes);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, tab_bar);
    gtk_widget_class_bind_template_child(widget_class, DjWorkspace, tabs);
}

static void dj_workspace_init(DjWorkspace *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    set_up_tabs(self);
}

DjWorkspace *dj_workspace_new(const DjRegistry *registry, GSettings *settings)
{
    DjWorkspace *self = g_object_new(DJ_TYPE_WORKSPACE, NULL);

    self->registry = registry;
    self->settings = g_object_ref(settings);
    adw_bin_set_child(self->start_bin, dj_start_page_new(registry, settings));
    adw_bin_set_child(self->palette_bin, dj_palette_new(settings));
    add_side_panel(self);
    g_settings_bind(settings, "panel-width", self->split, "end-width", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "show-panel", self->side_panel, "visible", G_SETTINGS_BIND_GET);
    return self;
}
