/* The pointer, the wheel and the touchpad. */
#include "editor/canvas/canvas-private.h"

#define WHEEL_ZOOM 1.2      /* For each notch. */
#define WHEEL_PAN_PIXELS 60 /* For each notch. */
#define TOUCHPAD_NOTCH 20.0 /* Pixels that count as a notch. */

static GdkModifierType keys_of(void *controller)
{
    return gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
}

void dj_canvas_press(DjCanvas *self, DjVec pixels, GdkModifierType keys, int clicks)
{
    const DjProperty *asset = dj_tool_entry_asset(dj_board_tool(self->board));

    self->has_camera = true;
    if (!asset)
        dj_board_press(self->board, pixels, keys, clicks);
    else if (clicks == 1)
        dj_canvas_choose_file(self, asset, pixels);
}

static void start_pan(DjCanvas *self, DjVec pixels)
{
    self->is_panning = true;
    self->last_pointer = pixels;
    self->space_has_panned |= self->space_is_held;
    dj_canvas_show_state(self);
}

static void pointer_moved(DjCanvas *self, DjVec pixels, GdkModifierType keys)
{
    const DjPointer *pointer = dj_board_pointer(self->board);

    /* GTK repeats the last motion whenever the window is laid out again. */
    if (dj_vec_distance(pixels, self->last_pointer) == 0 && pointer->present)
        return;
    DjVec step = dj_vec_sub(pixels, self->last_pointer);
    self->last_pointer = pixels;
    self->aims_by_keys = false;
    if (self->is_panning) {
        dj_board_carry_pointer(self->board, pixels);
        dj_canvas_pan(self, step);
    } else {
        dj_board_move(self->board, pixels, keys);
    }
}

static void on_motion(GtkEventController *controller, double x, double y, DjCanvas *self)
{
    pointer_moved(self, dj_vec(x, y), keys_of(controller));
}

static void on_leave(DjCanvas *self)
{
    if (!dj_board_pointer(self->board)->down && !self->aims_by_keys)
        dj_board_leave(self->board);
}

static void on_second_button(DjCanvas *self, DjVec pixels)
{
    if (dj_board_gesture(self->board)) {
        dj_board_finish(self->board);
        return;
    }
    dj_board_move(self->board, pixels, 0);
    g_autoptr(GArray) hits = dj_board_pick(self->board);
    if (hits->len > 0 &&
        !dj_document_is_selected(dj_board_document(self->board), *(int *)hits->data))
        dj_document_select(dj_board_document(self->board), (int *)hits->data, 1);
    dj_canvas_show_menu(self, pixels);
}

static void on_pressed(GtkGesture *click, int clicks, double x, double y, DjCanvas *self)
{
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));

    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->aims_by_keys = false;
    if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && self->space_is_held))
        start_pan(self, dj_vec(x, y));
    else if (button == GDK_BUTTON_SECONDARY)
        on_second_button(self, dj_vec(x, y));
    else if (button == GDK_BUTTON_PRIMARY)
        dj_canvas_press(self, dj_vec(x, y), keys_of(click), clicks);
}

static DjVec drag_point(GtkGestureDrag *drag, double dx, double dy)
{
    DjVec start = {0, 0};

    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    return dj_vec(start.x + dx, start.y + dy);
}

/* A touch sends no motion events, only drag updates. */
static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, DjCanvas *self)
{
    if (gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)))
        pointer_moved(self, drag_point(drag, dx, dy), keys_of(drag));
}

static void on_drag_end(GtkGestureDrag *drag, double dx, double dy, DjCanvas *self)
{
    self->is_panning = false;
    dj_board_release(self->board, drag_point(drag, dx, dy), keys_of(drag));
    dj_canvas_show_state(self);
}

static void abandon_drag(DjCanvas *self)
{
    if (dj_board_pointer(self->board)->down)
        dj_board_abandon_press(self->board);
}

/* On a busy machine GTK can find the button up before it has read the release, and cancels. The
 * user has finished that drag, so it is left to end as usual. */
static void on_drag_cancelled(DjCanvas *self, GdkEventSequence *touch)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GdkDevice *mouse =
        gdk_seat_get_pointer(gdk_display_get_default_seat(gtk_widget_get_display(widget)));
    GdkModifierType buttons = GDK_BUTTON1_MASK;

    if (!touch && mouse && gtk_widget_get_mapped(widget))
        gdk_surface_get_device_position(gtk_native_get_surface(gtk_widget_get_native(widget)),
                                        mouse, NULL, NULL, &buttons);
    if (buttons & GDK_BUTTON1_MASK)
        abandon_drag(self);
}

/* A wheel zooms and a touchpad pans. Ctrl makes either zoom, and Shift makes a wheel pan. */
static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          DjCanvas *self)
{
    GdkDevice *device =
        gtk_event_controller_get_current_event_device(GTK_EVENT_CONTROLLER(controller));
    bool in_pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    bool is_touchpad =
        in_pixels || (device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHPAD);
    DjVec notches = dj_vec_scale(dj_vec(dx, dy), in_pixels ? 1 / TOUCHPAD_NOTCH : 1);
    GdkModifierType keys = keys_of(controller);

    if ((keys & GDK_CONTROL_MASK) || (!is_touchpad && !(keys & GDK_SHIFT_MASK) && dx == 0))
        dj_canvas_zoom(self, dj_canvas_focus_point(self), pow(WHEEL_ZOOM, -notches.y));
    else if (!is_touchpad && dx == 0)
        dj_canvas_pan(self, dj_vec(-notches.y * WHEEL_PAN_PIXELS, 0));
    else
        dj_canvas_pan(self, dj_vec_scale(notches, -WHEEL_PAN_PIXELS));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(DjCanvas *self)
{
    abandon_drag(self);
    self->pinch_scale = 1;
}

static void on_pinch(GtkGesture *pinch, double scale, DjCanvas *self)
{
    DjVec about = dj_canvas_focus_point(self);

    gtk_gesture_get_bounding_box_center(pinch, &about.x, &about.y);
    dj_canvas_zoom(self, about, scale / self->pinch_scale);
    self->pinch_scale = scale;
}

void dj_canvas_add_pointer_input(DjCanvas *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkGesture *click = gtk_gesture_click_new(), *drag = gtk_gesture_drag_new();
    GtkGesture *pinch = gtk_gesture_zoom_new();
    void *controllers[] = {motion, scroll, click, drag, pinch};

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    /* Not "enter": when a dialog closes, GTK sends that with the window's coordinates. */
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_drag_cancelled), self);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    for (int i = 0; i < DJ_COUNT(controllers); i++)
        gtk_widget_add_controller(self->area, controllers[i]);
}
