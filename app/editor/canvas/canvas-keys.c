/* The keys that are not commands. With the select tool the arrows nudge the selection, or pan if
 * there is none. With any other they move the aim, and Enter clicks there, so that all of a level
 * can be drawn without a pointer. */
#include <glib/gi18n-lib.h>

#include "editor/board/snap.h"
#include "editor/canvas/canvas-private.h"

#define LONG_STEP 4 /* With Shift. Ctrl takes a tenth of a step. */
#define PAN_PIXELS 60

static bool is_selecting(DjCanvas *self)
{
    return g_str_equal(dj_canvas_get_tool(self), DJ_SELECT_TOOL);
}

static void nudge(DjCanvas *self, DjVec offset)
{
    int count;
    const int *slots = dj_document_selection(dj_board_document(self->board), &count);
    g_autofree char *merge_key =
        g_strdup_printf("nudge %d %d %d", count, slots[0], slots[count - 1]);
    DjTransform move = dj_translation(offset);

    dj_canvas_transform(self, _("Nudge"), merge_key, &move);
}

static void move_aim(DjCanvas *self, DjVec offset, GdkModifierType keys)
{
    DjBoard *board = self->board;
    DjVec at = dj_camera_to_world(dj_board_camera(board), dj_canvas_focus_point(self));

    at = dj_vec_add(self->aims_by_keys ? at : dj_snap_to_grid(board, at), offset);
    self->aims_by_keys = true;
    if (!dj_box_contains(
            dj_box_grow(dj_camera_box(dj_board_camera(board)), -20 * dj_board_pixel(board)), at))
        dj_canvas_pan(self,
                      dj_vec_scale(dj_vec(-offset.x, offset.y), dj_board_camera(board)->scale));
    dj_board_move(board, dj_camera_to_pixels(dj_board_camera(board), at), keys & GDK_CONTROL_MASK);
}

static void on_arrow(DjCanvas *self, DjVec way, GdkModifierType keys)
{
    double steps = keys & GDK_SHIFT_MASK ? LONG_STEP : keys & GDK_CONTROL_MASK ? 0.1 : 1;
    DjVec offset = dj_vec_scale(way, steps * dj_grid_step(dj_board_camera(self->board)));

    if (!is_selecting(self))
        move_aim(self, offset, keys);
    else if (dj_document_n_selected(dj_board_document(self->board)) > 0 && !(keys & GDK_ALT_MASK))
        nudge(self, offset);
    else
        dj_canvas_pan(self, dj_vec_scale(dj_vec(-way.x, way.y), steps * PAN_PIXELS));
}

static bool on_enter(DjCanvas *self)
{
    DjBoard *board = self->board;

    if (dj_document_is_picking(dj_board_document(board))) {
        dj_document_end_picking(dj_board_document(board), true);
        return true;
    }
    if (!self->aims_by_keys || is_selecting(self)) {
        bool had_gesture = dj_board_gesture(board) != NULL;
        dj_board_finish(board);
        return had_gesture;
    }
    /* For a gesture that needs a drag, one Enter presses the button and the next releases it. */
    if (!dj_board_pointer(board)->down) {
        dj_canvas_press(self, dj_board_pointer(board)->pixels, dj_board_pointer(board)->keys, 1);
        if (dj_board_gesture(board) && !dj_board_gesture(board)->press)
            return true;
    }
    dj_board_release(board, dj_board_pointer(board)->pixels, dj_board_pointer(board)->keys);
    return true;
}

/* Each press steps back once: out of the gesture, picking, the tool, and then the selection. */
static bool on_escape(DjCanvas *self)
{
    DjBoard *board = self->board;

    if (dj_board_gesture(board) || dj_board_pointer(board)->down) {
        dj_board_abandon_press(board);
    } else if (dj_document_is_picking(dj_board_document(board))) {
        dj_document_end_picking(dj_board_document(board), false);
    } else if (!is_selecting(self)) {
        dj_canvas_set_tool(self, DJ_SELECT_TOOL);
    } else if (dj_document_n_selected(dj_board_document(board)) > 0) {
        dj_document_select(dj_board_document(board), NULL, 0);
    } else {
        return false;
    }
    return true;
}

static GdkModifierType modifier_of(guint key)
{
    switch (key) {
    case GDK_KEY_Shift_L:
    case GDK_KEY_Shift_R:
        return GDK_SHIFT_MASK;
    case GDK_KEY_Control_L:
    case GDK_KEY_Control_R:
        return GDK_CONTROL_MASK;
    case GDK_KEY_Alt_L:
    case GDK_KEY_Alt_R:
        return GDK_ALT_MASK;
    default:
        return 0;
    }
}

/* Snapping follows a modifier at once, without waiting for the pointer to move. */
static void hold_modifier(DjCanvas *self, guint key, bool held)
{
    GdkModifierType keys = dj_board_pointer(self->board)->keys;

    if (!modifier_of(key) || self->aims_by_keys)
        return;
    dj_board_set_keys(self->board, held ? keys | modifier_of(key) : keys & ~modifier_of(key));
}

static gboolean on_key_pressed(DjCanvas *self, guint key, guint code, GdkModifierType keys)
{
    if (!gtk_widget_is_focus(GTK_WIDGET(self)))
        return GDK_EVENT_PROPAGATE;
    switch (key) {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        on_arrow(self, dj_vec(key == GDK_KEY_Left ? -1 : 1, 0), keys);
        return GDK_EVENT_STOP;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        on_arrow(self, dj_vec(0, key == GDK_KEY_Down ? -1 : 1), keys);
        return GDK_EVENT_STOP;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        return on_enter(self);
    case GDK_KEY_Escape:
        return on_escape(self);
    case GDK_KEY_BackSpace:
        return dj_board_take_back(self->board);
    default:
        hold_modifier(self, key, true);
        return GDK_EVENT_PROPAGATE;
    }
}

static void on_key_released(DjCanvas *self, guint key)
{
    hold_modifier(self, key, false);
}

void dj_canvas_add_key_input(DjCanvas *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static void hold_space(DjCanvas *self, bool held)
{
    if (held && !self->space_is_held)
        self->space_has_panned = false;
    self->space_is_held = held;
    dj_canvas_show_state(self);
}

static gboolean on_window_event(DjCanvas *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);

    if ((type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE) &&
        gdk_key_event_get_keyval(event) == GDK_KEY_space)
        hold_space(self, type == GDK_KEY_PRESS);
    return GDK_EVENT_PROPAGATE;
}

static void on_window_activity(DjCanvas *self)
{
    hold_space(self, false);
}

/* Handles an Escape that no other widget did, as after an edit in the inspector. */
static gboolean on_unhandled_key(DjCanvas *self, guint key)
{
    GtkWidget *widget = GTK_WIDGET(self);

    if (key != GDK_KEY_Escape || !gtk_widget_get_mapped(widget) ||
        !gtk_widget_is_sensitive(widget) || !on_escape(self))
        return GDK_EVENT_PROPAGATE;
    gtk_widget_grab_focus(widget);
    return GDK_EVENT_STOP;
}

void dj_canvas_watch_window(DjCanvas *self)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));

    self->space_watcher = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(self->space_watcher, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(self->space_watcher, "event", G_CALLBACK(on_window_event), self);
    gtk_widget_add_controller(GTK_WIDGET(window), g_object_ref(self->space_watcher));
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_window_activity), self);

    self->escape_watcher = gtk_event_controller_key_new();
    g_signal_connect_swapped(self->escape_watcher, "key-pressed", G_CALLBACK(on_unhandled_key),
                             self);
    gtk_widget_add_controller(GTK_WIDGET(window), g_object_ref(self->escape_watcher));
}

static void drop_watcher(GtkEventController *watcher)
{
    GtkWidget *window = gtk_event_controller_get_widget(watcher);

    if (window)
        gtk_widget_remove_controller(window, watcher);
    g_object_unref(watcher);
}

void dj_canvas_unwatch_window(DjCanvas *self)
{
    g_signal_handlers_disconnect_by_func(gtk_widget_get_root(GTK_WIDGET(self)), on_window_activity,
                                         self);
    g_clear_pointer(&self->space_watcher, drop_watcher);
    g_clear_pointer(&self->escape_watcher, drop_watcher);
    self->space_is_held = false;
}

bool dj_canvas_space_is_held(DjCanvas *self)
{
    return self->space_is_held;
}

bool dj_canvas_space_has_panned(DjCanvas *self)
{
    return self->space_has_panned;
}
