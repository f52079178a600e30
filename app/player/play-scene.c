#include "player/play-scene.h"

#include <dejeweled/render.h>
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "common/settings.h"
#include "player/picture.h"

#define CURSOR_RADIUS 9

struct _DjPlayScene {
    GtkWidget parent_instance;
    DjRenderer *renderer;
    guint tick;
    gint64 last_tick; /* Or 0, before the first. */
    bool shows_cursor;
    DjVec cursor;
};

G_DEFINE_FINAL_TYPE(DjPlayScene, dj_play_scene, GTK_TYPE_WIDGET)

static void dj_play_scene_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DjPlayScene *self = DJ_PLAY_SCENE(widget);
    DjGame *game = dj_game_of(widget);
    bool shows_loads =
        g_settings_get_boolean(dj_session_settings(dj_session_of(widget)), DJ_LOADS_KEY);

    if (!dj_game_level(game))
        return;

    DjCamera camera = dj_game_camera(game);
    cairo_t *cr = dj_page_begin(widget);
    DjShapeList *list = dj_renderer_prepare(self->renderer, cr, dj_game_level(game), &camera);
    dj_game_draw(game, list, shows_loads ? DJ_RENDER_LOADS : 0);
    dj_renderer_draw_shapes(self->renderer, cr, list, dj_game_level(game));
    if (self->shows_cursor) {
        dj_mark_ring(cr, self->cursor, CURSOR_RADIUS, DJ_AMBER);
        dj_mark_cross(cr, self->cursor, CURSOR_RADIUS / 3.0, DJ_INK);
    }

    g_autoptr(GdkTexture) page = dj_page_finish(cr);
    dj_page_show(widget, snapshot, page);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *unused)
{
    DjPlayScene *self = DJ_PLAY_SCENE(widget);
    gint64 now = gdk_frame_clock_get_frame_time(clock);

    if (self->last_tick)
        dj_game_advance(dj_game_of(widget), (double)(now - self->last_tick) / G_USEC_PER_SEC);
    self->last_tick = now;
    dj_session_sync(dj_session_of(widget));
    if (dj_game_status(dj_game_of(widget)).is_animating)
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    self->last_tick = 0;
    return G_SOURCE_REMOVE;
}

/* The frame clock runs only while something moves. */
static void update(GtkWidget *widget)
{
    DjPlayScene *self = DJ_PLAY_SCENE(widget);

    gtk_widget_queue_draw(widget);
    if (!self->tick && dj_game_status(dj_game_of(widget)).is_animating)
        self->tick = gtk_widget_add_tick_callback(widget, on_tick, NULL, NULL);
}

static void dj_play_scene_finalize(GObject *object)
{
    dj_renderer_free(DJ_PLAY_SCENE(object)->renderer);
    G_OBJECT_CLASS(dj_play_scene_parent_class)->finalize(object);
}

static void dj_play_scene_class_init(DjPlaySceneClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dj_play_scene_finalize;
    widget_class->snapshot = dj_play_scene_snapshot;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void dj_play_scene_init(DjPlayScene *self)
{
    self->renderer = dj_renderer_new();
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Scene"),
        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
        _("The arrow keys move a pointer. Enter presses it, and lets it go again."), -1);
}

GtkWidget *dj_play_scene_new(DjSession *session)
{
    DjPlayScene *self = g_object_new(DJ_TYPE_PLAY_SCENE, NULL);

    dj_session_bind(session, GTK_WIDGET(self), "changed", update);
    dj_play_scene_add_pointer(self);
    dj_play_scene_add_keys(self);
    return GTK_WIDGET(self);
}

void dj_play_scene_show_cursor(DjPlayScene *self, const DjVec *at)
{
    self->shows_cursor = at != NULL;
    if (at)
        self->cursor = *at;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
