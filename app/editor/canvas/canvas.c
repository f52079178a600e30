#include <glib/gi18n-lib.h>

#include "common/graphics.h"
#include "common/marks.h"
#include "common/signals.h"
#include "common/widgets.h"
#include "editor/canvas/canvas-private.h"
#include "editor/canvas/minimap.h"

typedef struct {
    DjCanvasOverlay draw;
    void *data;
} Overlay;

G_DEFINE_FINAL_TYPE(DjCanvas, dj_canvas, GTK_TYPE_WIDGET)

enum { PROP_TOOL = 1, PROP_HINT, N_PROPERTIES };
static GParamSpec *properties[N_PROPERTIES];

void dj_canvas_show_state(DjCanvas *self)
{
    const char *hint = dj_board_hint(self->board);
    const char *cursor = self->is_panning      ? "grabbing"
                         : self->space_is_held ? "grab"
                                               : dj_board_cursor(self->board);

    if (g_strcmp0(cursor, self->cursor) != 0)
        gtk_widget_set_cursor_from_name(self->area, cursor);
    self->cursor = cursor;
    if (g_strcmp0(hint, self->hint) != 0) {
        g_free(self->hint);
        self->hint = g_strdup(hint);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       hint, -1);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_HINT]);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_board_changed(void *self)
{
    /* The board outlives the canvas's children. */
    if (DJ_CANVAS(self)->overlay)
        dj_canvas_show_state(self);
}

static void draw_overlays(DjCanvas *self, cairo_t *cr, DjCanvasPlane plane)
{
    for (guint i = 0; i < self->overlays->len; i++) {
        const Overlay *overlay = &g_array_index(self->overlays, Overlay, i);
        cairo_save(cr);
        overlay->draw(cr, dj_board_camera(self->board), plane, overlay->data);
        cairo_restore(cr);
    }
}

static void dj_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DjCanvas *self = DJ_CANVAS(widget);
    DjBoard *board = self->board;
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, dj_board_camera(board)->width,
                                                                dj_board_camera(board)->height));

    dj_board_draw_field(board, cr);
    draw_overlays(self, cr, DJ_CANVAS_UNDER_PARTS);
    dj_board_draw_parts(board, cr, gtk_widget_get_scale_factor(widget));
    draw_overlays(self, cr, DJ_CANVAS_OVER_PARTS);
    dj_board_draw_marks(board, cr);
    if (self->aims_by_keys && dj_board_pointer(board)->present)
        dj_mark_cross(cr, dj_board_pointer(board)->pixels, 14, DJ_INK);
    cairo_destroy(cr);
    gtk_widget_snapshot_child(widget, self->overlay, snapshot);
}

static void dj_canvas_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                              int *minimum, int *natural, int *minimum_baseline,
                              int *natural_baseline)
{
    gtk_widget_measure(DJ_CANVAS(widget)->overlay, orientation, for_size, minimum, natural, NULL,
                       NULL);
}

static void dj_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DjCanvas *self = DJ_CANVAS(widget);
    DjCamera camera = *dj_board_camera(self->board);

    gtk_widget_allocate(self->overlay, width, height, baseline, NULL);
    if (self->menu)
        gtk_popover_present(GTK_POPOVER(self->menu));
    if (camera.width == width && camera.height == height)
        return;
    camera.width = width;
    camera.height = height;
    dj_board_set_camera(self->board, &camera);
    if (self->has_camera)
        g_signal_emit_by_name(self, "camera-changed");
    else
        dj_canvas_frame_level(self);
}

static void dj_canvas_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dj_canvas_parent_class)->root(widget);
    dj_canvas_watch_window(DJ_CANVAS(widget));
}

static void dj_canvas_unroot(GtkWidget *widget)
{
    dj_canvas_unwatch_window(DJ_CANVAS(widget));
    GTK_WIDGET_CLASS(dj_canvas_parent_class)->unroot(widget);
}

static void dj_canvas_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dj_canvas_parent_class)->map(widget);
    /* Another tab may have saved a prefab or a stamp. */
    dj_canvas_refresh_prefabs(DJ_CANVAS(widget));
}

static void dj_canvas_unmap(GtkWidget *widget)
{
    dj_board_finish(DJ_CANVAS(widget)->board);
    dj_document_end_picking(dj_canvas_document(DJ_CANVAS(widget)), false);
    GTK_WIDGET_CLASS(dj_canvas_parent_class)->unmap(widget);
}

static void dj_canvas_dispose(GObject *object)
{
    DjCanvas *self = DJ_CANVAS(object);

    g_signal_handlers_disconnect_by_data(dj_board_document(self->board), self);
    dj_canvas_forget_prefabs(self);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    g_clear_pointer(&self->overlay, gtk_widget_unparent);
    G_OBJECT_CLASS(dj_canvas_parent_class)->dispose(object);
}

static void dj_canvas_finalize(GObject *object)
{
    DjCanvas *self = DJ_CANVAS(object);

    dj_board_free(self->board);
    g_ptr_array_unref(self->toolbox);
    g_array_unref(self->overlays);
    g_object_unref(self->actions);
    g_array_unref(self->tool_commands);
    g_string_chunk_free(self->tool_strings);
    g_free(self->hint);
    g_clear_pointer(&self->duplicated.originals, g_array_unref);
    g_clear_pointer(&self->array_route, dj_route_free);
    G_OBJECT_CLASS(dj_canvas_parent_class)->finalize(object);
}

static void dj_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    DjCanvas *self = DJ_CANVAS(object);

    g_value_set_string(value, id == PROP_TOOL ? dj_canvas_get_tool(self) : self->hint);
}

static void dj_canvas_class_init(DjCanvasClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

    object_class->dispose = dj_canvas_dispose;
    object_class->finalize = dj_canvas_finalize;
    object_class->get_property = dj_canvas_get_property;
    widget_class->snapshot = dj_canvas_snapshot;
    widget_class->measure = dj_canvas_measure;
    widget_class->size_allocate = dj_canvas_size_allocate;
    widget_class->root = dj_canvas_root;
    widget_class->unroot = dj_canvas_unroot;
    widget_class->map = dj_canvas_map;
    widget_class->unmap = dj_canvas_unmap;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

    properties[PROP_TOOL] = g_param_spec_string("tool", NULL, NULL, DJ_SELECT_TOOL, flags);
    properties[PROP_HINT] = g_param_spec_string("hint", NULL, NULL, "", flags);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);
    dj_signal_new(klass, "camera-changed", G_TYPE_NONE);
    dj_signal_new(klass, "tools-changed", G_TYPE_NONE);
    dj_load_style(DJ_CANVAS_RESOURCES "canvas.css");
}

static void dj_canvas_init(DjCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);

    self->overlays = g_array_new(FALSE, FALSE, sizeof(Overlay));
    self->actions = g_simple_action_group_new();
    self->tool_commands = g_array_new(TRUE, TRUE, sizeof(DjCommand));
    self->tool_strings = g_string_chunk_new(256);

    /* Pointer input goes to this empty child, so that the controls over it get their own. */
    self->area = g_object_new(ADW_TYPE_BIN, "width-request", 160, "height-request", 160, NULL);
    self->overlay = gtk_overlay_new();
    gtk_overlay_set_child(GTK_OVERLAY(self->overlay), self->area);
    gtk_widget_set_parent(self->overlay, widget);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_hexpand(widget, TRUE);
    gtk_widget_set_vexpand(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    dj_set_accessible_name(GTK_WIDGET(self), _("Design canvas"));
}

static void list_tools(DjCanvas *self)
{
    g_array_set_size(self->tool_commands, 0);
    g_string_chunk_clear(self->tool_strings);
    for (guint i = 0; i < dj_board_toolbox(self->board)->len; i++) {
        const DjToolEntry *entry = dj_board_toolbox(self->board)->pdata[i];
        g_autoptr(GVariant) name = g_variant_ref_sink(g_variant_new_string(entry->name));
        g_autofree char *action = g_action_print_detailed_name("canvas.tool", name);
        DjCommand command = {
            g_string_chunk_insert(self->tool_strings, action), entry->label, N_("Tools"),
            entry->key ? g_string_chunk_insert_len(self->tool_strings, &entry->key, 1) : NULL};
        g_array_append_val(self->tool_commands, command);
    }
    g_signal_emit_by_name(self, "tools-changed");
}

static void add_controls(DjCanvas *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(DJ_CANVAS_RESOURCES "controls.ui");

    self->minimap = dj_minimap_new(self);

    GtkWidget *controls[] = {GTK_WIDGET(gtk_builder_get_object(builder, "caption")),
                             GTK_WIDGET(gtk_builder_get_object(builder, "view_buttons")),
                             self->minimap, dj_options_card_new(self)};
    for (int i = 0; i < DJ_COUNT(controls); i++)
        gtk_overlay_add_overlay(GTK_OVERLAY(self->overlay), controls[i]);
}

static void on_picking_started(DjCanvas *self)
{
    dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    dj_canvas_show_state(self);
}

GtkWidget *dj_canvas_new(DjDocument *document)
{
    g_return_val_if_fail(DJ_IS_DOCUMENT(document), NULL);

    DjCanvas *self = g_object_new(DJ_TYPE_CANVAS, NULL);

    self->toolbox = dj_toolbox_new(dj_document_registry(document));
    self->board = dj_board_new(document, g_ptr_array_ref(self->toolbox), on_board_changed, self);
    g_signal_connect_swapped(document, "picking-started", G_CALLBACK(on_picking_started), self);
    add_controls(self);
    dj_canvas_add_actions(self);
    dj_canvas_add_pointer_input(self);
    dj_canvas_add_key_input(self);
    list_tools(self);
    dj_canvas_show_state(self);
    return GTK_WIDGET(self);
}

DjDocument *dj_canvas_document(DjCanvas *self)
{
    return dj_board_document(self->board);
}

const char *dj_canvas_get_tool(DjCanvas *self)
{
    return dj_board_tool(self->board)->name;
}

const DjToolEntry *dj_canvas_find_entry(DjCanvas *self, const char *name)
{
    return dj_toolbox_find(dj_board_toolbox(self->board), name);
}

void dj_canvas_set_tool(DjCanvas *self, const char *name)
{
    const DjToolEntry *entry = dj_canvas_find_entry(self, name);

    if (!entry || entry == dj_board_tool(self->board))
        return;
    if (!g_str_equal(name, DJ_SELECT_TOOL))
        dj_document_end_picking(dj_board_document(self->board), false);
    dj_board_take_tool(self->board, entry);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_TOOL]);
}

void dj_canvas_reload_stamps(DjCanvas *self)
{
    DjBoard *board = self->board;
    g_autofree char *tool = g_strdup(dj_board_tool(board)->name);

    if (dj_board_tool(board)->clip)
        dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    dj_toolbox_load_saved(self->toolbox, dj_document_registry(dj_board_document(board)),
                          self->prefabs.folder, self->prefabs.own_file);
    list_tools(self);
    dj_canvas_set_tool(self, tool);
}

void dj_canvas_reload_tools(DjCanvas *self)
{
    g_autofree char *tool = g_strdup(dj_canvas_get_tool(self));
    G_GNUC_UNUSED g_autoptr(GPtrArray) old = self->toolbox;

    self->toolbox = dj_toolbox_new(dj_document_registry(dj_canvas_document(self)));
    dj_board_set_toolbox(self->board, g_ptr_array_ref(self->toolbox));
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_TOOL]);
    dj_canvas_reload_stamps(self);
    dj_canvas_set_tool(self, tool);
}

void dj_canvas_set_layer(DjCanvas *self, const char *name)
{
    dj_board_set_layer(self->board, name);
}

void dj_canvas_add_overlay(DjCanvas *self, DjCanvasOverlay draw, void *data)
{
    g_array_append_vals(self->overlays, &(Overlay){draw, data}, 1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

const DjCommand *dj_canvas_tool_commands(DjCanvas *self)
{
    return (const DjCommand *)self->tool_commands->data;
}
