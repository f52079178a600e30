#include "editor/window/tab-private.h"

#include <glib/gi18n-lib.h>

#include "common/settings.h"
#include "editor/live/live-pane.h"
#include "editor/live/overlay.h"
#include "editor/live/sounds.h"
#include "editor/live/transport.h"
#include "editor/search/win-map.h"
#include "editor/window/split.h"
#include "level/prefab.h"

G_DEFINE_FINAL_TYPE(DjTab, dj_tab, ADW_TYPE_BIN)

static void update_banner(DjTab *self)
{
    DjDiskState state = dj_level_file_disk_state(self->file);

    gtk_revealer_set_reveal_child(self->banner, state != DJ_DISK_SAME);
    if (state == DJ_DISK_SAME)
        return;
    g_autofree char *name = g_filename_display_basename(dj_level_file_path(self->file));
    g_autofree char *text = state == DJ_DISK_CHANGED
                                ? g_strdup_printf(_("Another program has changed “%s”."), name)
                                : g_strdup_printf(_("“%s” has been moved or deleted."), name);
    gtk_label_set_text(self->banner_label, text);
    gtk_widget_set_visible(self->reload_button, state == DJ_DISK_CHANGED);
}

static void on_keep(DjTab *self)
{
    dj_level_file_keep(self->file);
}

static void dj_tab_finalize(GObject *object)
{
    DjTab *self = DJ_TAB(object);

    g_object_unref(self->live);
    g_object_unref(self->finder);
    g_object_unref(self->autosave);
    g_object_unref(self->kept_build);
    g_object_unref(self->file);
    g_object_unref(self->settings);
    G_OBJECT_CLASS(dj_tab_parent_class)->finalize(object);
}

static void dj_tab_class_init(DjTabClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dj_tab_finalize;
    g_type_ensure(DJ_TYPE_SPLIT);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/dejeweled/Editor/tab.ui");
    gtk_widget_class_bind_template_child(widget_class, DjTab, banner);
    gtk_widget_class_bind_template_child(widget_class, DjTab, banner_label);
    gtk_widget_class_bind_template_child(widget_class, DjTab, reload_button);
    gtk_widget_class_bind_template_child(widget_class, DjTab, split);
    gtk_widget_class_bind_template_child(widget_class, DjTab, panes);
    gtk_widget_class_bind_template_child(widget_class, DjTab, transport_bin);
    gtk_widget_class_bind_template_child(widget_class, DjTab, hint);
    gtk_widget_class_bind_template_callback(widget_class, on_keep);
}

static void dj_tab_init(DjTab *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

/* Each is a boolean action of the canvas or of the playback, and a setting of the same name. */
static const char *const remembered[] = {"show-grid", "snap-to-grid", "show-minimap",
                                         "loads",     "paths",        NULL};

static void apply_setting(GActionGroup *actions, const char *key, GSettings *settings)
{
    if (!g_strv_contains(remembered, key) || !g_action_group_has_action(actions, key))
        return;
    g_autoptr(GVariant) value = g_settings_get_value(settings, key);
    g_action_group_change_action_state(actions, key, value);
}

static void store_state(GSettings *settings, const char *action, GVariant *state)
{
    if (g_strv_contains(remembered, action) &&
        g_settings_get_boolean(settings, action) != g_variant_get_boolean(state))
        g_settings_set_value(settings, action, state);
}

static void insert_actions(DjTab *self, const char *prefix, GActionGroup *actions)
{
    gtk_widget_insert_action_group(GTK_WIDGET(self), prefix, actions);
    g_signal_connect_object(self->settings, "changed", G_CALLBACK(apply_setting), actions,
                            G_CONNECT_SWAPPED);
    for (const char *const *key = remembered; *key; key++)
        apply_setting(actions, *key, self->settings);
    g_signal_connect_object(actions, "action-state-changed", G_CALLBACK(store_state),
                            self->settings, G_CONNECT_SWAPPED);
}

static void add_views(DjTab *self)
{
    GtkWidget *live_pane = dj_live_pane_new(self->live);

    self->canvas = DJ_CANVAS(dj_canvas_new(dj_tab_document(self)));
    dj_finder_attach_map(self->finder, self->canvas);
    dj_live_attach_overlay(self->live, self->canvas);
    insert_actions(self, "canvas", dj_canvas_actions(self->canvas));
    insert_actions(self, "live", dj_live_actions(self->live));
    gtk_paned_set_start_child(self->panes, GTK_WIDGET(self->canvas));
    gtk_paned_set_end_child(self->panes, live_pane);
    adw_bin_set_child(self->transport_bin, dj_transport_new(self->live));
    g_object_bind_property(self->canvas, "hint", self->hint, "label", G_BINDING_SYNC_CREATE);
    g_settings_bind(self->settings, "canvas-share", self->split, "share", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(self->settings, "show-live", live_pane, "visible", G_SETTINGS_BIND_GET);
}

static void on_watch(DjTab *self, const DjPart *solution)
{
    g_settings_set_boolean(self->settings, "show-live", TRUE);
    dj_live_open_solution(self->live, solution);
}

DjTab *dj_tab_new(DjLevelFile *file, DjRecovery *recovery, GSettings *settings)
{
    DjTab *self = g_object_new(DJ_TYPE_TAB, NULL);
    double interval = g_settings_get_double(settings, "autosave-interval");

    self->settings = g_object_ref(settings);
    self->file = g_object_ref(file);
    self->kept_build = dj_kept_build_new(file, interval);
    self->autosave = dj_autosave_new(file, recovery, interval);
    self->live = dj_live_new(dj_tab_document(self));
    dj_live_attach_sounds(self->live, settings);
    self->finder = dj_finder_new(dj_tab_document(self));
    g_signal_connect_object(self->finder, "watch", G_CALLBACK(on_watch), self, G_CONNECT_SWAPPED);
    add_views(self);
    g_signal_connect_object(file, "changed", G_CALLBACK(update_banner), self, G_CONNECT_SWAPPED);
    update_banner(self);
    return self;
}

DjLevelFile *dj_tab_file(DjTab *self)
{
    return self->file;
}

DjDocument *dj_tab_document(DjTab *self)
{
    return dj_level_file_document(self->file);
}

DjCanvas *dj_tab_canvas(DjTab *self)
{
    return self->canvas;
}

DjLive *dj_tab_live(DjTab *self)
{
    return self->live;
}

DjFinder *dj_tab_finder(DjTab *self)
{
    return self->finder;
}

void dj_tab_enter_front(DjTab *self)
{
    dj_live_set_suspended(self->live, false);
    dj_level_file_check_disk(self->file);
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

void dj_tab_leave_front(DjTab *self)
{
    dj_tab_end_drag(self);
    dj_live_set_suspended(self->live, true);
}

static char *find_prefab_folder(const char *path, DjProject *project)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(folder);

    if (project) {
        g_autoptr(GFile) manifest = g_file_new_for_path(dj_project_path(project));
        g_autoptr(GFile) home = g_file_get_parent(manifest);

        if (g_file_has_prefix(file, home))
            return g_build_filename(g_file_peek_path(home), DJ_PREFAB_FOLDER, NULL);
    }
    return g_build_filename(g_file_peek_path(folder),
                            g_str_equal(name, DJ_PREFAB_FOLDER) ? NULL : DJ_PREFAB_FOLDER, NULL);
}

void dj_tab_set_project(DjTab *self, DjProject *project)
{
    const char *path = dj_level_file_path(self->file);
    g_autofree char *folder = path ? find_prefab_folder(path, project) : NULL;
    int index = path && project ? dj_project_find_level(project, path) : -1;

    dj_document_set_prefab_folder(dj_tab_document(self), folder, path);
    dj_finder_set_place(self->finder, index >= 0 ? dj_project_manifest(project) : NULL, index);
    dj_canvas_set_prefab_folder(self->canvas, folder, path);
}

void dj_tab_end_drag(DjTab *self)
{
    if (dj_document_is_editing(dj_tab_document(self)))
        dj_document_undo(dj_tab_document(self));
}

char *dj_tab_folder(DjTab *self)
{
    const char *path = dj_level_file_path(self->file);

    return path ? g_path_get_dirname(path) : dj_recent_folder(self->settings);
}

void dj_tab_discard(DjTab *self)
{
    dj_finder_stop(self->finder);
    dj_kept_build_flush(self->kept_build);
    dj_autosave_discard(self->autosave);
}
