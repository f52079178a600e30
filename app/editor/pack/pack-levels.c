#include "editor/pack/pack-levels.h"

#include <glib/gi18n-lib.h>

#include "common/signals.h"
#include "common/widgets.h"

/* A row stands for a place in the list, and shows whichever level is there. */
typedef struct {
    GtkWidget *thumbnail, *title, *remark, *dot;
} Row;

struct _DjPackLevels {
    AdwBin parent_instance;
    DjProject *project;
    char *selected; /* A path, or NULL. */
    bool showing;
    int dragged;
    GtkWidget *card;
};

G_DEFINE_FINAL_TYPE(DjPackLevels, dj_pack_levels, ADW_TYPE_BIN)

enum { OPEN_LEVEL, SELECTION_CHANGED, N_SIGNALS };
static guint signals[N_SIGNALS];

static GtkListBoxRow *row_at(DjPackLevels *self, int index)
{
    return gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->card), index);
}

int dj_pack_levels_selected(DjPackLevels *self)
{
    return self->project && self->selected ? dj_project_find_level(self->project, self->selected)
                                           : -1;
}

void dj_pack_levels_select(DjPackLevels *self, const char *path)
{
    g_free(self->selected);
    self->selected = g_strdup(path);
}

/* NULL for a row that has outlived its level. */
static char *path_of(DjPackLevels *self, GtkListBoxRow *row)
{
    int index = row ? gtk_list_box_row_get_index(row) : -1;

    return index >= 0 && index < dj_project_n_levels(self->project)
               ? dj_project_level_path(self->project, index)
               : NULL;
}

static void on_row_selected(DjPackLevels *self, GtkListBoxRow *row)
{
    if (self->showing || !row)
        return;

    g_autofree char *path = path_of(self, row);
    dj_pack_levels_select(self, path);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static void on_row_activated(DjPackLevels *self, GtkListBoxRow *row)
{
    g_autofree char *path = path_of(self, row);

    if (path)
        g_signal_emit(self, signals[OPEN_LEVEL], 0, path);
}

/* ---- Reordering ---- */

static void move_level(DjPackLevels *self, int from, int to)
{
    int count = dj_project_n_levels(self->project);

    if (MIN(from, to) < 0 || MAX(from, to) >= count)
        return;
    g_autofree char *path = dj_project_level_path(self->project, from);
    if (gtk_widget_get_focus_child(self->card) && row_at(self, to))
        gtk_widget_grab_focus(GTK_WIDGET(row_at(self, to)));
    dj_pack_levels_select(self, path);
    dj_project_move_level(self->project, from, to);
}

void dj_pack_levels_move(DjPackLevels *self, int steps)
{
    int index = dj_pack_levels_selected(self);

    if (index >= 0)
        move_level(self, index, index + steps);
}

void dj_pack_levels_remove(DjPackLevels *self)
{
    int index = dj_pack_levels_selected(self);

    if (index >= 0)
        dj_project_remove_level(self->project, index);
}

static gboolean on_move_key(GtkWidget *widget, GVariant *steps, void *data)
{
    dj_pack_levels_move(DJ_PACK_LEVELS(widget), g_variant_get_int32(steps));
    return TRUE;
}

static gboolean on_delete_key(GtkWidget *widget, GVariant *arguments, void *data)
{
    dj_pack_levels_remove(DJ_PACK_LEVELS(widget));
    return TRUE;
}

static gboolean on_undo_key(GtkWidget *widget, GVariant *arguments, void *data)
{
    dj_project_undo(DJ_PACK_LEVELS(widget)->project);
    return TRUE;
}

static GtkListBoxRow *row_of(void *controller)
{
    return GTK_LIST_BOX_ROW(gtk_event_controller_get_widget(controller));
}

/* A drag carries the list itself, so that no other list takes the drop for its own. */
static GdkContentProvider *on_drag_prepare(GtkDragSource *source, double x, double y,
                                           DjPackLevels *self)
{
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(GTK_WIDGET(row_of(source)));

    self->dragged = gtk_list_box_row_get_index(row_of(source));
    gtk_drag_source_set_icon(source, picture, (int)x, (int)y);
    return gdk_content_provider_new_typed(DJ_TYPE_PACK_LEVELS, self);
}

static gboolean on_drop(GtkDropTarget *target, const GValue *value, double x, double y,
                        DjPackLevels *self)
{
    if (g_value_get_object(value) != self)
        return FALSE;
    move_level(self, self->dragged, gtk_list_box_row_get_index(row_of(target)));
    return TRUE;
}

static void let_drag(DjPackLevels *self, GtkWidget *row)
{
    GtkDragSource *source = gtk_drag_source_new();
    GtkDropTarget *target = gtk_drop_target_new(DJ_TYPE_PACK_LEVELS, GDK_ACTION_MOVE);

    gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
    g_signal_connect(source, "prepare", G_CALLBACK(on_drag_prepare), self);
    g_signal_connect(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(source));
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(target));
}

/* ---- Showing ---- */

static void add_row(DjPackLevels *self)
{
    Row *row = g_new(Row, 1);
    GtkWidget *text = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, NULL);
    /* An overlay gives the picture the frame's size, whatever its own. */
    GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "valign", GTK_ALIGN_CENTER, "overflow",
                                    GTK_OVERFLOW_HIDDEN, NULL);
    GtkWidget *size = g_object_new(ADW_TYPE_BIN, "width-request", DJ_THUMBNAIL_WIDTH,
                                   "height-request", DJ_THUMBNAIL_HEIGHT, NULL);

    *row = (Row){gtk_picture_new(), dj_label_new("", NULL), dj_note_new("", "dj-state"),
                 adw_bin_new()};
    gtk_overlay_set_child(GTK_OVERLAY(frame), size);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), row->thumbnail);
    gtk_widget_add_css_class(frame, "dj-thumbnail");
    g_object_set(row->remark, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(GTK_BOX(text), row->title);
    gtk_box_append(GTK_BOX(text), row->remark);

    GtkWidget *widget = dj_card_add(self->card, dj_line_new(frame, text, row->dot, NULL));
    g_object_set(widget, "activatable", TRUE, "focusable", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(widget), "dj-level", row, g_free);
    let_drag(self, widget);
}

static void show_row(DjPackLevels *self, int index, DjPreviews *previews)
{
    GtkWidget *widget = GTK_WIDGET(row_at(self, index));
    Row *row = g_object_get_data(G_OBJECT(widget), "dj-level");
    g_autofree char *path = dj_project_level_path(self->project, index);
    const DjPreview *preview = dj_previews_get(previews, path);
    g_autofree char *file = g_filename_display_basename(path);
    g_autofree char *title =
        g_strdup_printf("%d. %s", index + 1, preview->title ? preview->title : file);
    g_autofree char *tooltip =
        g_strjoin("\n", _("Double-click to open, or drag to reorder."), preview->remark, NULL);

    gtk_picture_set_paintable(GTK_PICTURE(row->thumbnail), GDK_PAINTABLE(preview->thumbnail));
    gtk_label_set_text(GTK_LABEL(row->title), title);
    gtk_label_set_text(GTK_LABEL(row->remark), preview->remark ? preview->remark : file);
    adw_bin_set_child(ADW_BIN(row->dot), preview->status == DJ_STATUS_NONE
                                             ? NULL
                                             : dj_status_dot_new(preview->status));
    gtk_widget_set_tooltip_text(widget, tooltip);
    dj_set_accessible_name(widget, title);
}

void dj_pack_levels_show(DjPackLevels *self, DjProject *project, DjPreviews *previews)
{
    int count = dj_project_n_levels(project);

    g_set_object(&self->project, project);
    self->showing = true;
    while (row_at(self, count))
        gtk_list_box_remove(GTK_LIST_BOX(self->card), GTK_WIDGET(row_at(self, count)));
    for (int i = 0; i < count; i++) {
        if (!row_at(self, i))
            add_row(self);
        show_row(self, i, previews);
    }
    gtk_list_box_select_row(GTK_LIST_BOX(self->card), row_at(self, dj_pack_levels_selected(self)));
    self->showing = false;
}

GtkWidget *dj_pack_levels_new(void)
{
    return g_object_new(DJ_TYPE_PACK_LEVELS, NULL);
}

static void dj_pack_levels_finalize(GObject *object)
{
    g_clear_object(&DJ_PACK_LEVELS(object)->project);
    g_free(DJ_PACK_LEVELS(object)->selected);
    G_OBJECT_CLASS(dj_pack_levels_parent_class)->finalize(object);
}

static void dj_pack_levels_class_init(DjPackLevelsClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dj_pack_levels_finalize;
    signals[OPEN_LEVEL] = dj_signal_new(klass, "open-level", G_TYPE_STRING);
    signals[SELECTION_CHANGED] = dj_signal_new(klass, "selection-changed", G_TYPE_NONE);
    gtk_widget_class_add_binding(widget, GDK_KEY_Up, GDK_ALT_MASK, on_move_key, "i", -1);
    gtk_widget_class_add_binding(widget, GDK_KEY_Down, GDK_ALT_MASK, on_move_key, "i", 1);
    gtk_widget_class_add_binding(widget, GDK_KEY_Delete, 0, on_delete_key, NULL);
    gtk_widget_class_add_binding(widget, GDK_KEY_z, GDK_CONTROL_MASK, on_undo_key, NULL);
}

static void dj_pack_levels_init(DjPackLevels *self)
{
    self->card = dj_card_new(_("The pack has no levels yet."));
    g_object_set(self->card, "selection-mode", GTK_SELECTION_SINGLE, "activate-on-single-click",
                 FALSE, NULL);
    g_signal_connect_swapped(self->card, "row-selected", G_CALLBACK(on_row_selected), self);
    g_signal_connect_swapped(self->card, "row-activated", G_CALLBACK(on_row_activated), self);
    adw_bin_set_child(ADW_BIN(self), self->card);
}
