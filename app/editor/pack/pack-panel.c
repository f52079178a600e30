#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/signals.h"
#include "common/value-row.h"
#include "common/widgets.h"
#include "editor/fields/property-rows.h"
#include "editor/pack/pack-entry.h"
#include "editor/pack/pack-panel-private.h"
#include "editor/pack/pack-verifier.h"

G_DEFINE_FINAL_TYPE(DjPackPanel, dj_pack_panel, ADW_TYPE_BIN)

enum { PROJECT_CHANGED, OPEN_LEVEL, LEVEL_RENAMED, EXPORT, MESSAGE, N_SIGNALS };
static guint signals[N_SIGNALS];

static void tell(DjPackPanel *self, const char *text)
{
    g_signal_emit(self, signals[MESSAGE], 0, text);
}

static const DjLevel *find_open(const char *path, void *data)
{
    DjPackPanel *self = data;

    return self->find_open ? self->find_open(path, self->find_data) : NULL;
}

static void refresh(GtkWidget *widget)
{
    DjPackPanel *self = DJ_PACK_PANEL(widget);
    bool verifying = dj_worker_is_busy(self->verifier);

    gtk_stack_set_visible_child_name(GTK_STACK(self->stack), self->project ? "project" : "none");
    if (!self->project)
        return;
    g_autofree char *name = g_filename_display_basename(dj_project_path(self->project));
    g_autofree char *path = g_filename_display_name(dj_project_path(self->project));
    gtk_label_set_text(GTK_LABEL(self->file), name);
    gtk_widget_set_tooltip_text(self->file, path);
    gtk_widget_set_visible(self->unsaved, dj_project_is_unsaved(self->project));
    gtk_widget_set_visible(self->verifying, verifying);
    gtk_widget_set_visible(self->verify, !verifying);
    dj_pack_chart_show(self->chart, self->project, self->previews);
    dj_pack_levels_show(self->levels, self->project, self->previews);
    dj_pack_entry_editor_show(DJ_PACK_ENTRY(self->entry), self->project, self->previews,
                              dj_pack_levels_selected(self->levels));
    dj_pack_panel_update_actions(self);
}

static void update(void *self)
{
    dj_pack_panel_update_actions(self);
    dj_refresh_soon(self);
}

/* ---- The project ---- */

static void on_project_changed(DjPackPanel *self)
{
    dj_part_unref(self->settings);
    self->settings =
        self->project ? dj_part_copy(dj_project_manifest(self->project)) : dj_project_new();
    dj_property_rows_set_options(DJ_PROPERTY_ROWS(self->rows), self->settings);
    update(self);
    g_signal_emit(self, signals[PROJECT_CHANGED], 0);
}

static void on_settings_changed(DjPackPanel *self)
{
    if (self->project)
        dj_project_set_manifest(self->project, dj_part_copy(self->settings));
}

void dj_pack_panel_set_project(DjPackPanel *self, DjProject *project)
{
    dj_worker_cancel(self->verifier);
    dj_pack_chart_stop(self->chart);
    if (self->project)
        g_signal_handlers_disconnect_by_data(self->project, self);
    g_clear_object(&self->project);
    self->project = project;
    if (project) {
        g_signal_connect_object(project, "changed", G_CALLBACK(on_project_changed), self,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(project, "message", G_CALLBACK(tell), self, G_CONNECT_SWAPPED);
        dj_pack_levels_select(self->levels, self->current);
    }
    on_project_changed(self);
    dj_refresh_flush(GTK_WIDGET(self));
}

bool dj_pack_panel_save(DjPackPanel *self, GError **error)
{
    g_autofree char *refusal = dj_value_rows_apply(GTK_WIDGET(self));

    if (refusal)
        tell(self, refusal);
    return !self->project || !dj_project_is_unsaved(self->project) ||
           dj_project_write(self->project, NULL, error);
}

bool dj_pack_panel_open(DjPackPanel *self, const char *path, GError **error)
{
    DjProject *project = dj_pack_panel_save(self, error) ? dj_project_open(path, error) : NULL;

    if (project)
        dj_pack_panel_set_project(self, project);
    return project != NULL;
}

DjProject *dj_pack_panel_project(DjPackPanel *self)
{
    return self->project;
}

void dj_pack_panel_set_current(DjPackPanel *self, const char *path)
{
    g_autofree char *before = self->current;
    int index = path && self->project ? dj_project_find_level(self->project, path) : -1;

    /* The list knows a level by the project's path to it. */
    self->current = index >= 0 ? dj_project_level_path(self->project, index) : g_strdup(path);
    if (g_strcmp0(before, self->current) == 0)
        return;
    /* A tab that was closed without saving takes its edits with it. */
    if (before && !find_open(before, self))
        dj_previews_outdate(self->previews, before);
    if (index >= 0)
        dj_pack_levels_select(self->levels, self->current);
    update(self);
}

void dj_pack_panel_current_edited(DjPackPanel *self)
{
    if (self->current)
        dj_previews_outdate(self->previews, self->current);
}

void dj_pack_panel_set_open_levels(DjPackPanel *self, DjOpenLevelFunc find, void *data)
{
    self->find_open = find;
    self->find_data = data;
}

/* ---- Verifying and searching ---- */

static DjListing *listing_new(DjPackPanel *self)
{
    return dj_listing_new(self->registry, self->project, self->previews, find_open, self);
}

static void on_progress(double fraction, void *data)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(DJ_PACK_PANEL(data)->progress), fraction);
}

static void on_verified(void *job, void *data)
{
    DjPackPanel *self = data;
    g_autofree char *summary = dj_pack_job_report(job, self->previews);

    tell(self, summary);
    update(self);
}

void dj_pack_panel_start_verifying(DjPackPanel *self)
{
    on_progress(0, self);
    dj_worker_cancel(self->verifier);
    dj_worker_push(self->verifier, dj_pack_job_new(listing_new(self)));
    update(self);
}

static void stop_verifying(DjPackPanel *self)
{
    dj_worker_cancel(self->verifier);
    update(self);
}

void dj_pack_panel_start_searching(DjPackPanel *self)
{
    dj_pack_chart_start(self->chart, listing_new(self));
}

/* ---- Layout ---- */

static GtkWidget *button_new(const char *label, const char *action, const char *tooltip)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "tooltip-text",
                        tooltip, "hexpand", TRUE, NULL);
}

static GtkWidget *icon_new(const char *icon, const char *action, const char *name)
{
    return dj_icon_button(g_object_new(GTK_TYPE_BUTTON, "action-name", action, NULL), icon, name);
}

static GtkWidget *welcome_new(void)
{
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    GtkWidget *create =
        button_new(_("New Project…"), "panel.new-project", _("Start an empty project"));

    gtk_widget_add_css_class(create, "suggested-action");
    gtk_box_append(column, dj_note_new(_("A project lists levels in the order in which they are "
                                         "played. Export it as a pack to give to players."),
                                       "dj-empty"));
    gtk_box_append(column, create);
    gtk_box_append(
        column, button_new(_("Open Project…"), "panel.open-project", _("Open a .djproject file")));
    return dj_page_new(GTK_WIDGET(column));
}

static GtkWidget *project_menu_new(void)
{
    g_autoptr(GMenu) menu = g_menu_new();

    g_menu_append(menu, _("New Project…"), "panel.new-project");
    g_menu_append(menu, _("Open Project…"), "panel.open-project");
    g_menu_append(menu, _("Save Project As…"), "panel.save-project-as");
    g_menu_append(menu, _("Close Project"), "panel.close-project");
    return dj_icon_button(g_object_new(GTK_TYPE_MENU_BUTTON, "menu-model", menu, NULL),
                          "view-more-symbolic", _("Project menu"));
}

static GtkWidget *settings_section_new(DjPackPanel *self)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkWidget *save = button_new(_("Save"), "panel.save-project", _("Try to save again"));
    GtkWidget *undo =
        icon_new("edit-undo-symbolic", "panel.undo-project", _("Undo the last change to the pack"));

    self->file = dj_label_new("", "dim-label");
    self->unsaved = dj_status_line_new(DJ_STATUS_ERROR, _("The project could not be saved."));
    self->rows = dj_property_rows_new_for_options(self->registry, self->settings);
    gtk_label_set_xalign(GTK_LABEL(self->file), 1);
    gtk_box_append(GTK_BOX(self->unsaved), save);
    gtk_box_append(content, self->unsaved);
    gtk_box_append(content, self->rows);
    g_signal_connect_swapped(self->rows, "changed", G_CALLBACK(on_settings_changed), self);
    return dj_section_new(_("Pack"), dj_line_new(self->file, undo, project_menu_new(), NULL),
                          GTK_WIDGET(content));
}

static GtkWidget *shipping_line_new(DjPackPanel *self)
{
    GtkWidget *stop =
        dj_icon_button(gtk_button_new(), "process-stop-symbolic", _("Stop verifying"));

    self->progress =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
    self->verifying = dj_line_new(self->progress, stop, NULL);
    self->verify =
        button_new(_("Verify All"), "panel.verify-pack", _("Prove that each level can be won"));
    dj_name_widget(self->progress, _("Verifying"));
    g_signal_connect_swapped(stop, "clicked", G_CALLBACK(stop_verifying), self);

    GtkWidget *line = dj_line_new(
        self->verify, self->verifying,
        button_new(_("Export Pack…"), "panel.export-pack", _("Write the pack for players")), NULL);
    g_object_set(line, "homogeneous", TRUE, "spacing", 8, "hexpand", FALSE, NULL);
    gtk_widget_add_css_class(line, "dj-footer");
    return line;
}

static void on_open_level(DjPackPanel *self, const char *path)
{
    g_signal_emit(self, signals[OPEN_LEVEL], 0, path);
}

static GtkWidget *levels_section_new(DjPackPanel *self)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkWidget *add = button_new(_("Add the Open Level"), "panel.add-current-level",
                                _("List the level in front at the end of the pack"));
    GtkWidget *tools = dj_line_new(
        icon_new("go-up-symbolic", "panel.move-level-up", _("Move the level up (Alt+Up)")),
        icon_new("go-down-symbolic", "panel.move-level-down", _("Move the level down (Alt+Down)")),
        icon_new("document-edit-symbolic", "panel.rename-level",
                 _("Rename the level’s file, or find it")),
        icon_new("list-remove-symbolic", "panel.remove-level",
                 _("Take the level out of the pack and keep its file")),
        icon_new("list-add-symbolic", "panel.add-levels", _("Add level files")), NULL);

    self->levels = DJ_PACK_LEVELS(dj_pack_levels_new());
    g_signal_connect_swapped(self->levels, "open-level", G_CALLBACK(on_open_level), self);
    g_signal_connect_swapped(self->levels, "selection-changed", G_CALLBACK(update), self);
    g_object_bind_property(add, "sensitive", add, "visible", G_BINDING_SYNC_CREATE);
    gtk_box_append(content, GTK_WIDGET(self->levels));
    gtk_box_append(content, add);
    return dj_section_new(_("Levels"), tools, GTK_WIDGET(content));
}

static GtkWidget *chart_new(DjPackPanel *self)
{
    self->chart = DJ_PACK_CHART(dj_pack_chart_new());
    g_signal_connect_swapped(self->chart, "open-level", G_CALLBACK(on_open_level), self);
    g_signal_connect_swapped(self->chart, "changed", G_CALLBACK(update), self);
    return GTK_WIDGET(self->chart);
}

static GtkWidget *project_page_new(DjPackPanel *self)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *column = dj_column_new();

    self->entry = dj_pack_entry_editor_new(self->registry);
    gtk_box_append(GTK_BOX(column), settings_section_new(self));
    gtk_box_append(GTK_BOX(column), levels_section_new(self));
    gtk_box_append(GTK_BOX(column), self->entry);
    gtk_box_append(GTK_BOX(column), chart_new(self));
    gtk_box_append(GTK_BOX(page), dj_page_new(column));
    gtk_box_append(GTK_BOX(page), shipping_line_new(self));
    return page;
}

GtkWidget *dj_pack_panel_new(const DjRegistry *registry)
{
    static const DjWorkerFuncs verifying = {.run = dj_pack_job_run,
                                            .progress = on_progress,
                                            .done = on_verified,
                                            .free_job = dj_pack_job_free};
    DjPackPanel *self = g_object_new(DJ_TYPE_PACK_PANEL, NULL);

    self->registry = registry;
    self->settings = dj_project_new();
    self->previews = dj_previews_new(registry, find_open, update, self);
    self->verifier = dj_worker_new(&verifying, self);
    self->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, NULL);
    gtk_stack_add_named(GTK_STACK(self->stack), welcome_new(), "none");
    gtk_stack_add_named(GTK_STACK(self->stack), project_page_new(self), "project");
    adw_bin_set_child(ADW_BIN(self), self->stack);
    return GTK_WIDGET(self);
}

void dj_pack_panel_set_registry(DjPackPanel *self, const DjRegistry *registry)
{
    self->registry = registry;
    dj_pack_entry_editor_set_registry(DJ_PACK_ENTRY(self->entry), registry);
    dj_previews_set_registry(self->previews, registry);
}

static void dj_pack_panel_dispose(GObject *object)
{
    DjPackPanel *self = DJ_PACK_PANEL(object);

    g_clear_pointer(&self->verifier, dj_worker_free);
    g_clear_pointer(&self->previews, dj_previews_free);
    g_clear_pointer(&self->settings, dj_part_unref);
    g_clear_pointer(&self->current, g_free);
    g_clear_object(&self->project);
    g_clear_object(&self->actions);
    G_OBJECT_CLASS(dj_pack_panel_parent_class)->dispose(object);
}

static void dj_pack_panel_class_init(DjPackPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dj_pack_panel_dispose;
    signals[PROJECT_CHANGED] = dj_signal_new(klass, "project-changed", G_TYPE_NONE);
    signals[OPEN_LEVEL] = dj_signal_new(klass, "open-level", G_TYPE_STRING);
    signals[LEVEL_RENAMED] = dj_signal_new(klass, "level-renamed", G_TYPE_STRV);
    signals[EXPORT] = dj_signal_new(klass, "export", G_TYPE_NONE);
    signals[MESSAGE] = dj_signal_new(klass, "message", G_TYPE_STRING);
}

static void dj_pack_panel_init(DjPackPanel *self)
{
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
