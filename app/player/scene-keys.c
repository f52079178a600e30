/* Keys on the scene. A level's own come first, then the tools', then those that stand in for a
 * pointer. The rest go on to the shortcuts. */
#include "player/play-scene.h"

#define STEP_PIXELS 10

typedef struct {
    GtkWidget *scene;
    GHashTable *held; /* The values of the level's keys that are down, by their hardware codes. */
    bool has_cursor, is_pressed;
    DjVec cursor;
} Keys;

/* Returns whether the level has such a key. */
static bool send_level_key(Keys *self, guint key, bool is_down)
{
    DjGame *game = dj_game_of(self->scene);
    bool is_known = false;

    for (int i = 0; i < dj_game_n_keys(game); i++) {
        const char *name = dj_game_key(game, i).key;

        if (name && gdk_keyval_to_lower(gdk_keyval_from_name(name)) == key) {
            dj_game_press_key(game, i, is_down);
            is_known = true;
        }
    }
    return is_known;
}

static bool choose_tool(DjGame *game, guint key)
{
    for (int i = 0; i < dj_game_n_tools(game); i++) {
        if (key == (guint)dj_game_tool(game, i).key || (i < 9 && key == GDK_KEY_1 + (guint)i)) {
            dj_game_choose_tool(game, i);
            return true;
        }
    }
    return false;
}

static DjVec arrow_direction(guint key)
{
    return dj_vec((key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                  (key == GDK_KEY_Down) - (key == GDK_KEY_Up));
}

/* Past the scene's edge, the view moves instead. */
static void move_cursor(Keys *self, DjVec by)
{
    DjVec size = dj_vec(gtk_widget_get_width(self->scene), gtk_widget_get_height(self->scene));
    DjVec wanted = self->has_cursor ? dj_vec_add(self->cursor, by) : dj_vec_scale(size, 0.5);

    self->has_cursor = true;
    self->cursor = dj_vec(CLAMP(wanted.x, 0, size.x), CLAMP(wanted.y, 0, size.y));
    dj_game_pan(dj_game_of(self->scene), dj_vec_sub(self->cursor, wanted));
}

static bool steer_cursor(Keys *self, guint key, GdkModifierType state)
{
    DjVec direction = arrow_direction(key);
    bool is_fine = state & GDK_SHIFT_MASK;
    DjPointerAction action = DJ_POINTER_MOVE;

    if (direction.x != 0 || direction.y != 0) {
        move_cursor(self, dj_vec_scale(direction, is_fine ? 1 : STEP_PIXELS));
    } else if (self->has_cursor && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)) {
        self->is_pressed = !self->is_pressed;
        action = self->is_pressed ? DJ_POINTER_PRESS : DJ_POINTER_RELEASE;
    } else if (key == GDK_KEY_Escape) {
        self->is_pressed = false;
        action = DJ_POINTER_CANCEL;
    } else {
        return false;
    }
    dj_play_scene_show_cursor(DJ_PLAY_SCENE(self->scene), self->has_cursor ? &self->cursor : NULL);
    dj_game_pointer(dj_game_of(self->scene), action, self->cursor,
                    is_fine ? DJ_POINTER_NO_SNAP : 0);
    return true;
}

static bool take_key(Keys *self, guint key, guint code, GdkModifierType state)
{
    DjGame *game = dj_game_of(self->scene);
    DjPhase phase = dj_game_status(game).phase;

    if (g_hash_table_contains(self->held, GUINT_TO_POINTER(code)))
        return true;
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || phase > DJ_PHASE_RUNNING)
        return false;
    bool builds = phase == DJ_PHASE_BUILDING && dj_game_n_tools(game) > 0;
    if (!builds && send_level_key(self, key, true)) {
        g_hash_table_insert(self->held, GUINT_TO_POINTER(code), GUINT_TO_POINTER(key));
        return true;
    }
    return (builds && choose_tool(game, key)) || steer_cursor(self, key, state);
}

static gboolean on_key_pressed(Keys *self, guint key, guint code, GdkModifierType state)
{
    if (!take_key(self, gdk_keyval_to_lower(key), code, state))
        return GDK_EVENT_PROPAGATE;
    dj_session_sync(dj_session_of(self->scene));
    return GDK_EVENT_STOP;
}

static gboolean let_go(void *code, void *key, void *self)
{
    send_level_key(self, GPOINTER_TO_UINT(key), false);
    return TRUE;
}

static void on_key_released(Keys *self, guint key, guint code, GdkModifierType state)
{
    void *pressed;

    if (!g_hash_table_steal_extended(self->held, GUINT_TO_POINTER(code), NULL, &pressed))
        return;
    let_go(NULL, pressed, self);
    dj_session_sync(dj_session_of(self->scene));
}

static void on_focus_left(Keys *self)
{
    g_hash_table_foreach_remove(self->held, let_go, self);
    dj_play_scene_show_cursor(DJ_PLAY_SCENE(self->scene), NULL);
}

static void keys_free(void *data)
{
    Keys *self = data;

    g_hash_table_unref(self->held);
    g_free(self);
}

void dj_play_scene_add_keys(DjPlayScene *scene)
{
    Keys *self = g_new(Keys, 1);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    *self = (Keys){GTK_WIDGET(scene), g_hash_table_new(NULL, NULL)};
    g_object_set_data_full(G_OBJECT(scene), "dj-keys", self, keys_free);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    gtk_widget_add_controller(self->scene, keys);
    gtk_widget_add_controller(self->scene, focus);
}
