/* The mouse, the wheel and fingers on the scene. */
#include "player/play-scene.h"

#define ZOOM_PER_NOTCH 1.2

typedef struct {
    GtkWidget *scene;
    DjVec at; /* Where the pointer was last seen. */
    bool is_down;
    DjVec panned; /* How far the middle button has dragged the view. */
    DjVec pinch_centre;
    double pinch_scale;
} Pointer;

static unsigned flags_of(void *controller)
{
    GdkDevice *device = gtk_event_controller_get_current_event_device(controller);
    GdkModifierType state = gtk_event_controller_get_current_event_state(controller);
    bool is_touch = device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHSCREEN;

    return (is_touch ? DJ_POINTER_TOUCH : 0) | (state & GDK_CONTROL_MASK ? DJ_POINTER_NO_SNAP : 0) |
           (state & GDK_SHIFT_MASK ? DJ_POINTER_ANGLES : 0);
}

static void send(Pointer *self, DjPointerAction action, void *controller)
{
    dj_play_scene_show_cursor(DJ_PLAY_SCENE(self->scene), NULL);
    dj_game_pointer(dj_game_of(self->scene), action, self->at, flags_of(controller));
    dj_session_sync(dj_session_of(self->scene));
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, Pointer *self)
{
    gtk_widget_grab_focus(self->scene);
    self->at = dj_vec(x, y);
    self->is_down = true;
    send(self, DJ_POINTER_PRESS, drag);
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, Pointer *self)
{
    double x, y;

    if (!self->is_down || !gtk_gesture_drag_get_start_point(drag, &x, &y))
        return;
    self->at = dj_vec(x + dx, y + dy);
    send(self, DJ_POINTER_MOVE, drag);
}

static void finish(Pointer *self, DjPointerAction action, void *controller)
{
    if (!self->is_down)
        return;
    self->is_down = false;
    send(self, action, controller);
}

static void on_drag_end(GtkGestureDrag *drag, double dx, double dy, Pointer *self)
{
    finish(self, DJ_POINTER_RELEASE, drag);
}

static void on_drag_cancel(GtkGesture *drag, GdkEventSequence *sequence, Pointer *self)
{
    finish(self, DJ_POINTER_CANCEL, drag);
}

static void on_long_press(GtkGestureLongPress *press, double x, double y, Pointer *self)
{
    if (self->is_down)
        send(self, DJ_POINTER_SECONDARY, press);
}

/* A second button would end the drag, so it is taken before the gestures see it. */
static gboolean on_event(GtkEventControllerLegacy *legacy, GdkEvent *event, Pointer *self)
{
    GdkEventType type = gdk_event_get_event_type(event);

    if (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE)
        return GDK_EVENT_PROPAGATE;
    if (gdk_button_event_get_button(event) != GDK_BUTTON_SECONDARY)
        return self->is_down && gdk_button_event_get_button(event) != GDK_BUTTON_PRIMARY;
    if (type == GDK_BUTTON_PRESS) {
        gtk_widget_grab_focus(self->scene);
        send(self, DJ_POINTER_SECONDARY, legacy);
    }
    return GDK_EVENT_STOP;
}

/* GTK repeats the last motion after each new layout, which must not take the keys' cursor away. */
static void on_motion(GtkEventControllerMotion *motion, double x, double y, Pointer *self)
{
    if (self->is_down || (x == self->at.x && y == self->at.y))
        return;
    self->at = dj_vec(x, y);
    send(self, DJ_POINTER_MOVE, motion);
}

static void on_leave(GtkEventControllerMotion *motion, Pointer *self)
{
    if (!self->is_down)
        send(self, DJ_POINTER_LEAVE, motion);
}

static void move_view(Pointer *self, DjVec by, double factor, DjVec about)
{
    dj_game_pan(dj_game_of(self->scene), by);
    dj_game_zoom(dj_game_of(self->scene), factor, about);
    dj_session_sync(dj_session_of(self->scene));
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy, Pointer *self)
{
    enum { PIXELS_PER_NOTCH = 20 };

    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL)
        move_view(self, dj_vec(0, 0), pow(ZOOM_PER_NOTCH, -dy), self->at);
    else if (flags_of(scroll) & DJ_POINTER_NO_SNAP)
        move_view(self, dj_vec(0, 0), pow(ZOOM_PER_NOTCH, -dy / PIXELS_PER_NOTCH), self->at);
    else
        move_view(self, dj_vec(-dx, -dy), 1, self->at);
    return GDK_EVENT_STOP;
}

static void on_pan_begin(GtkGestureDrag *drag, double x, double y, Pointer *self)
{
    self->panned = dj_vec(0, 0);
}

static void on_pan_update(GtkGestureDrag *drag, double dx, double dy, Pointer *self)
{
    move_view(self, dj_vec_sub(dj_vec(dx, dy), self->panned), 1, self->at);
    self->panned = dj_vec(dx, dy);
}

static void on_pinch_begin(GtkGesture *pinch, GdkEventSequence *sequence, Pointer *self)
{
    finish(self, DJ_POINTER_CANCEL, pinch);
    gtk_gesture_get_bounding_box_center(pinch, &self->pinch_centre.x, &self->pinch_centre.y);
    self->pinch_scale = 1;
}

static void on_pinch_update(GtkGesture *pinch, GdkEventSequence *sequence, Pointer *self)
{
    double scale = gtk_gesture_zoom_get_scale_delta(GTK_GESTURE_ZOOM(pinch));
    DjVec centre;

    if (scale <= 0 || !gtk_gesture_get_bounding_box_center(pinch, &centre.x, &centre.y))
        return;
    move_view(self, dj_vec_sub(centre, self->pinch_centre), scale / self->pinch_scale, centre);
    self->pinch_centre = centre;
    self->pinch_scale = scale;
}

void dj_play_scene_add_pointer(DjPlayScene *scene)
{
    Pointer *self = g_new0(Pointer, 1);
    void *drag = gtk_gesture_drag_new(), *pan = gtk_gesture_drag_new();
    void *pinch = gtk_gesture_zoom_new(), *long_press = gtk_gesture_long_press_new();
    void *motion = gtk_event_controller_motion_new(), *legacy = gtk_event_controller_legacy_new();
    void *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkEventController *controllers[] = {drag, pan, pinch, long_press, motion, legacy, scroll};

    self->scene = GTK_WIDGET(scene);
    g_object_set_data_full(G_OBJECT(scene), "dj-pointer", self, g_free);
    gtk_gesture_single_set_button(pan, GDK_BUTTON_MIDDLE);
    gtk_gesture_single_set_touch_only(long_press, TRUE);
    gtk_event_controller_set_propagation_phase(pinch, GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(legacy, GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect(drag, "cancel", G_CALLBACK(on_drag_cancel), self);
    g_signal_connect(pan, "drag-begin", G_CALLBACK(on_pan_begin), self);
    g_signal_connect(pan, "drag-update", G_CALLBACK(on_pan_update), self);
    g_signal_connect(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect(pinch, "update", G_CALLBACK(on_pinch_update), self);
    g_signal_connect(long_press, "pressed", G_CALLBACK(on_long_press), self);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect(legacy, "event", G_CALLBACK(on_event), self);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
    for (int i = 0; i < DJ_COUNT(controllers); i++)
        gtk_widget_add_controller(self->scene, controllers[i]);
}
