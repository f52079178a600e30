#include "editor/live/pane-input.h"

#include "editor/live/live-private.h"

#define REACH_PIXELS 28

typedef struct {
    DjLivePane *pane;
    DjLive *live;
    enum { HOLDS_NOTHING, HOLDS_PARTICLE, HOLDS_BUTTON } holds;
    DjVec pointer;    /* In the world. */
    GHashTable *keys; /* The key values that are down, by their hardware codes. */
} PaneInput;

static bool takes_pointer(const PaneInput *self)
{
    return self->live->forecast && self->live->forecast->takes_pointer;
}

static void point_at(PaneInput *self, double x, double y)
{
    self->pointer = dj_camera_to_world(dj_live_pane_camera(self->pane), dj_vec(x, y));
}

static void send_pointer(PaneInput *self, const char *action, double value)
{
    dj_live_send_input(self->live, action, self->pointer, value);
}

static bool is_within(DjActor actor, DjVec at, double reach)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(actor, corners, &radius);

    if (count > 0)
        return dj_polygon_distance(corners, count, at) <= reach + radius;
    return dj_part_is_particle(dj_actor_part(actor)) && !dj_actor_exists(dj_actor_body(actor)) &&
           dj_vec_distance(dj_actor_position(actor, 0), at) <=
               reach + dj_actor_number(actor, "radius");
}

static bool has_loose_part_within(const DjFrame *frame, DjVec at, double reach)
{
    dj_level_foreach(dj_frame_level(frame), slot) {
        DjActor actor = dj_frame_actor(frame, slot);
        if (dj_actor_exists(actor) && is_within(actor, at, reach) && !dj_actor_is_fixed(actor))
            return true;
    }
    return false;
}

/* A click on nothing only starts the run, and so leaves a solution's input as it is. */
static void grab(PaneInput *self)
{
    double reach = REACH_PIXELS / dj_live_pane_camera(self->pane)->scale;

    if (!has_loose_part_within(self->live->frame, self->pointer, reach))
        return;
    self->holds = HOLDS_PARTICLE;
    /* Something is within reach, and a grab takes the nearest, so it needs no limit of its own. */
    send_pointer(self, DJ_INPUT_GRAB, G_MAXFLOAT);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->pane), "grabbing");
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, PaneInput *self)
{
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));

    gtk_widget_grab_focus(GTK_WIDGET(self->pane));
    if (!self->live->frame)
        return;
    point_at(self, x, y);
    dj_live_set_playing(self->live, true);
    if (takes_pointer(self) && button == GDK_BUTTON_SECONDARY) {
        send_pointer(self, DJ_INPUT_SECONDARY, 1);
    } else if (takes_pointer(self) && button == GDK_BUTTON_PRIMARY) {
        self->holds = HOLDS_BUTTON;
        send_pointer(self, DJ_INPUT_PRESS, 1);
    } else if (button == GDK_BUTTON_PRIMARY) {
        grab(self);
    }
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, PaneInput *self)
{
    double x, y;

    if (self->holds == HOLDS_NOTHING)
        return;
    gtk_gesture_drag_get_start_point(drag, &x, &y);
    point_at(self, x + dx, y + dy);
    send_pointer(self, self->holds == HOLDS_PARTICLE ? DJ_INPUT_DRAG : DJ_INPUT_MOVE, 0);
}

static void on_drag_end(GtkGestureDrag *drag, double dx, double dy, PaneInput *self)
{
    if (self->holds == HOLDS_NOTHING)
        return;
    send_pointer(self, self->holds == HOLDS_PARTICLE ? DJ_INPUT_DROP : DJ_INPUT_RELEASE, 0);
    self->holds = HOLDS_NOTHING;
    gtk_widget_set_cursor(GTK_WIDGET(self->pane), NULL);
}

/* A second button would end the drag, so it is taken before the gesture sees it. */
static gboolean on_event(GtkEventControllerLegacy *legacy, GdkEvent *event, PaneInput *self)
{
    GdkEventType type = gdk_event_get_event_type(event);

    if (self->holds != HOLDS_BUTTON || (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE) ||
        gdk_button_event_get_button(event) != GDK_BUTTON_SECONDARY)
        return GDK_EVENT_PROPAGATE;
    if (type == GDK_BUTTON_PRESS)
        send_pointer(self, DJ_INPUT_SECONDARY, 1);
    return GDK_EVENT_STOP;
}

/* Parts that aim need the pointer without a button too; but only once the user has clicked, or
 * merely crossing the pane would take over from a solution. */
static void on_motion(GtkEventControllerMotion *motion, double x, double y, PaneInput *self)
{
    if (self->holds != HOLDS_NOTHING || !self->live->frame)
        return;

    const DjInputLog *log = &self->live->input;
    DjVec before = self->pointer;
    point_at(self, x, y);
    if (takes_pointer(self) && self->live->forecast->takes_hover && self->live->is_playing &&
        log->count > 0 && log->items[log->count - 1].frame < dj_live_position(self->live) &&
        gtk_widget_has_focus(GTK_WIDGET(self->pane)) && dj_vec_distance(before, self->pointer) > 0)
        send_pointer(self, DJ_INPUT_MOVE, 0);
}

/* Returns whether the key means anything here. */
static bool send_key(PaneInput *self, guint key, bool is_down)
{
    const GPtrArray *actions = self->live->forecast ? self->live->forecast->actions : NULL;
    g_autoptr(GHashTable) sent = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; actions && i < actions->len; i++) {
        const DjAction *action = actions->pdata[i];

        if (gdk_keyval_to_lower(gdk_keyval_from_name(action->key)) == key &&
            g_hash_table_add(sent, (char *)action->name))
            send_pointer(self, action->name, is_down);
    }
    if (key == GDK_KEY_space)
        dj_live_set_slowed(self->live, is_down);
    return key == GDK_KEY_space || g_hash_table_size(sent) > 0;
}

static gboolean on_key_pressed(GtkEventControllerKey *keys, guint key, guint code,
                               GdkModifierType state, PaneInput *self)
{
    key = gdk_keyval_to_lower(key);
    if (g_hash_table_contains(self->keys, GUINT_TO_POINTER(code)))
        return GDK_EVENT_STOP;
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !send_key(self, key, true))
        return GDK_EVENT_PROPAGATE;
    g_hash_table_insert(self->keys, GUINT_TO_POINTER(code), GUINT_TO_POINTER(key));
    dj_live_set_playing(self->live, true);
    return GDK_EVENT_STOP;
}

static void on_key_released(GtkEventControllerKey *keys, guint key, guint code,
                            GdkModifierType state, PaneInput *self)
{
    void *pressed;

    if (g_hash_table_steal_extended(self->keys, GUINT_TO_POINTER(code), NULL, &pressed))
        send_key(self, GPOINTER_TO_UINT(pressed), false);
}

static gboolean let_go(void *code, void *key, void *self)
{
    send_key(self, GPOINTER_TO_UINT(key), false);
    return TRUE;
}

static void on_focus_left(PaneInput *self)
{
    g_hash_table_foreach_remove(self->keys, let_go, self);
}

static void pane_input_free(void *data)
{
    PaneInput *self = data;

    g_hash_table_unref(self->keys);
    g_free(self);
}

void dj_pane_input_attach(DjLivePane *pane, DjLive *live)
{
    PaneInput *self = g_new(PaneInput, 1);
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkEventController *legacy = gtk_event_controller_legacy_new();
    GtkEventController *controllers[] = {drag, motion, keys, focus, legacy};

    *self = (PaneInput){pane, live, .keys = g_hash_table_new(NULL, NULL)};
    g_object_set_data_full(G_OBJECT(pane), "dj-pane-input", self, pane_input_free);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_event_controller_set_propagation_phase(legacy, GTK_PHASE_CAPTURE);
    g_signal_connect(legacy, "event", G_CALLBACK(on_event), self);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect(keys, "key-released", G_CALLBACK(on_key_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    for (int i = 0; i < DJ_COUNT(controllers); i++)
        gtk_widget_add_controller(GTK_WIDGET(pane), controllers[i]);
}
