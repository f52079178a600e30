#include "editor/live/live-pane.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "editor/live/meter.h"
#include "editor/live/pane-input.h"
#include "editor/live/scene.h"
#include "editor/live/scoreboard.h"

struct _DjLivePane {
    GtkWidget parent_instance;
    DjLive *live;
    guint tick;

    DjScenePainter *painter;
    DjScene scene; /* What should be on show. It holds references to the frames. */
    bool is_stale; /* It has changed since a picture was last begun. */
    bool is_drawing;
    GdkTexture *picture;
    DjCamera camera; /* That picture's. */
};

G_DEFINE_FINAL_TYPE(DjLivePane, dj_live_pane, GTK_TYPE_WIDGET)

static void on_painted(GdkTexture *picture, const DjCamera *camera, void *data)
{
    DjLivePane *self = data;

    g_clear_object(&self->picture);
    self->picture = picture;
    self->camera = *camera;
    if (!self->is_drawing)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static bool needs_ticks(DjLivePane *self)
{
    const DjLive *live = self->live;

    return live->is_playing && !live->is_suspended && live->frame;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *unused)
{
    DjLivePane *self = DJ_LIVE_PANE(widget);

    if (self->live->is_playing)
        dj_live_tick(self->live, gdk_frame_clock_get_frame_time(clock));
    if (needs_ticks(self))
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

/* The frame clock runs only while something moves. */
static void start_ticks(DjLivePane *self)
{
    if (!self->tick && needs_ticks(self))
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void begin_picture(DjLivePane *self, int width, int height, int scale)
{
    DjScene *scene = &self->scene;

    self->is_stale |= width != scene->width || height != scene->height || scale != scene->scale;
    if (!self->is_stale || dj_scene_painter_is_busy(self->painter))
        return;
    self->is_stale = false;
    scene->level = self->live->level;
    scene->width = width;
    scene->height = height;
    scene->scale = scale;
    self->is_drawing = true;
    dj_scene_painter_begin(self->painter, scene);
    self->is_drawing = false;
}

static void dj_live_pane_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DjLivePane *self = DJ_LIVE_PANE(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);

    if (width > 0 && height > 0)
        begin_picture(self, width, height, gtk_widget_get_scale_factor(widget));
    if (self->picture)
        gtk_snapshot_append_texture(
            snapshot, self->picture,
            &GRAPHENE_RECT_INIT(0, 0, (float)self->camera.width, (float)self->camera.height));
    GTK_WIDGET_CLASS(dj_live_pane_parent_class)->snapshot(widget, snapshot);
}

static bool replace_frame(DjFrame **holder, const DjFrame *frame)
{
    if (*holder == frame)
        return false;
    g_clear_pointer(holder, dj_frame_unref);
    *holder = frame ? dj_frame_ref(frame) : NULL;
    return true;
}

/* While paused, the same frame of the run before the last edit is shown for comparison. */
static const DjFrame *ghost_to_show(DjLive *live)
{
    bool compares = live->frame && !live->is_playing && live->shows_paths && live->ghost_frame &&
                    live->asked > 0;

    return compares && dj_frame_number(live->ghost_frame) == dj_live_position(live)
               ? live->ghost_frame
               : NULL;
}

static bool cameras_differ(const DjCamera *a, const DjCamera *b)
{
    return a->scale != b->scale || dj_vec_distance(a->centre, b->centre) > 0 ||
           a->width != b->width || a->height != b->height;
}

static void update(GtkWidget *widget, DjLive *live)
{
    DjLivePane *self = DJ_LIVE_PANE(widget);
    DjScene *scene = &self->scene;
    unsigned flags = live->shows_loads ? DJ_RENDER_LOADS : 0;

    self->is_stale |= !live->frame || flags != scene->flags ||
                      cameras_differ(&scene->canvas, &live->design_camera);
    self->is_stale |= replace_frame(&scene->frame, live->frame);
    self->is_stale |= replace_frame(&scene->ghost, ghost_to_show(live));
    scene->cannot_run = !live->frame && live->forecast && !live->forecast->starts;
    scene->flags = flags;
    scene->canvas = live->design_camera;
    if (self->is_stale)
        gtk_widget_queue_draw(widget);
    start_ticks(self);
}

static void dj_live_pane_dispose(GObject *object)
{
    DjLivePane *self = DJ_LIVE_PANE(object);
    GtkWidget *child;

    while ((child = gtk_widget_get_first_child(GTK_WIDGET(self))))
        gtk_widget_unparent(child);
    g_clear_object(&self->picture);
    g_clear_pointer(&self->scene.frame, dj_frame_unref);
    g_clear_pointer(&self->scene.ghost, dj_frame_unref);
    g_clear_pointer(&self->painter, dj_scene_painter_free);
    G_OBJECT_CLASS(dj_live_pane_parent_class)->dispose(object);
}

static void dj_live_pane_class_init(DjLivePaneClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_live_pane_dispose;
    widget_class->snapshot = dj_live_pane_snapshot;
    gtk_widget_class_set_css_name(widget_class, "livepane");
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void dj_live_pane_init(DjLivePane *self)
{
    dj_load_style(DJ_LIVE_STYLE);
    self->painter = dj_scene_painter_new(on_painted, self);
    self->camera = (DjCamera){.scale = 1};
    g_object_set(self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow",
                 GTK_OVERFLOW_HIDDEN, NULL);
    dj_set_accessible_name(GTK_WIDGET(self), _("Live pane"));
}

static void add_edge(DjLivePane *self, GtkWidget *child, GtkAlign edge)
{
    g_object_set(child, "valign", edge, "margin-start", 16, "margin-end", 16, "margin-top", 10,
                 "margin-bottom", 12, NULL);
    gtk_widget_set_parent(child, GTK_WIDGET(self));
}

GtkWidget *dj_live_pane_new(DjLive *live)
{
    DjLivePane *self = g_object_new(DJ_TYPE_LIVE_PANE, NULL);
    GtkWidget *foot = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    self->live = live;
    gtk_box_append(GTK_BOX(foot), dj_key_hint_new(live));
    gtk_box_append(GTK_BOX(foot), dj_meters_new(live));
    add_edge(self, dj_scoreboard_new(live), GTK_ALIGN_START);
    add_edge(self, foot, GTK_ALIGN_END);
    dj_pane_input_attach(self, live);
    dj_live_bind(live, GTK_WIDGET(self), update);
    return GTK_WIDGET(self);
}

const DjCamera *dj_live_pane_camera(DjLivePane *self)
{
    return &self->camera;
}
