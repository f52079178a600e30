#include "editor/live/live-pane.h"

#include <glib/gi18n-lib.h>

#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "editor/live/meter.h"
#include "editor/live/pane-input.h"
#include "editor/live/scoreboard.h"
#include "paint/editing.h"

#define GHOST_COLOR 0x7b879438U

struct _DjLivePane {
    GtkWidget parent_instance;
    DjLive *live;
    DjRenderer *renderer;
    DjCamera camera;
    guint tick;

    /* The last picture, and what it is of: labels and meters redraw without it. */
    GdkTexture *picture;
    DjFrame *frame, *ghost;
    DjCamera design_camera;
    unsigned flags;
};

G_DEFINE_FINAL_TYPE(DjLivePane, dj_live_pane, GTK_TYPE_WIDGET)

static bool has_own_view(const DjLevel *level)
{
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);

    return dj_part_is_set(view, "from") || dj_part_is_set(view, "to") ||
           dj_part_is_set(view, "follow-ref");
}

/* Without a view of its own, a level is framed as on the canvas, which holds still in a drag. */
static DjCamera choose_camera(DjLivePane *self, int width, int height)
{
    const DjLevel *level = self->frame ? dj_frame_level(self->frame) : self->live->level;
    DjCamera camera = self->design_camera;

    if (camera.scale <= 0 || camera.width <= 0 || camera.height <= 0 || has_own_view(level))
        return dj_camera_for_level(level, self->frame, width, height);
    camera.scale *= MIN((double)width / camera.width, (double)height / camera.height);
    camera.width = width;
    camera.height = height;
    return camera;
}

static void draw_scene(DjLivePane *self, cairo_t *cr)
{
    if (!self->frame) {
        DjStage stage = dj_stage_for_level(self->live->level);

        dj_mark_color(cr, DJ_WHITE);
        cairo_paint(cr);
        if (self->live->forecast && !self->live->forecast->starts)
            dj_renderer_draw_parts(self->renderer, cr, &stage, NULL, 0, &self->camera, 0,
                                   DJ_LOOK_SILHOUETTE, GHOST_COLOR);
        return;
    }
    if (self->ghost) {
        dj_mark_color(cr, DJ_WHITE);
        cairo_paint(cr);
        dj_renderer_draw_parts(self->renderer, cr, dj_frame_actor(self->ghost, 0).stage, NULL, 0,
                               &self->camera, 0, DJ_LOOK_SILHOUETTE, GHOST_COLOR);
    }
    dj_renderer_draw_frame(self->renderer, cr, self->frame, &self->camera,
                           self->flags | (self->ghost ? DJ_RENDER_CLEAR : 0));
}

static GdkTexture *take_picture(DjLivePane *self, int scale)
{
    int width = self->camera.width * scale, height = self->camera.height * scale;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);

    cairo_surface_set_device_scale(surface, scale, scale);
    cairo_t *cr = cairo_create(surface);
    draw_scene(self, cr);
    cairo_destroy(cr);
    return dj_texture_from_surface(surface);
}

static void dj_live_pane_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DjLivePane *self = DJ_LIVE_PANE(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    int scale = gtk_widget_get_scale_factor(widget);

    if (width <= 0 || height <= 0)
        return;
    if (!self->picture || gdk_texture_get_width(self->picture) != width * scale ||
        gdk_texture_get_height(self->picture) != height * scale) {
        g_clear_object(&self->picture);
        self->camera = choose_camera(self, width, height);
        self->picture = take_picture(self, scale);
    }
    gtk_snapshot_append_texture(snapshot, self->picture,
                                &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height));
    GTK_WIDGET_CLASS(dj_live_pane_parent_class)->snapshot(widget, snapshot);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *live)
{
    dj_live_tick(live, gdk_frame_clock_get_frame_time(clock));
    return G_SOURCE_CONTINUE;
}

/* The frame clock runs only while something moves. */
static void update_tick(DjLivePane *self, DjLive *live)
{
    bool moves = live->is_playing && !live->is_suspended && live->frame;

    if (moves && !self->tick) {
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, live, NULL);
    } else if (!moves && self->tick) {
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
        self->tick = 0;
    }
}

static bool replace_frame(DjFrame **holder, const DjFrame *frame)
{
    if (*holder == frame)
        return false;
    g_clear_pointer(holder, dj_frame_unref);
    *holder = frame ? dj_frame_ref(frame) : NULL;
    return true;
}

/* The run before the last edit, at the same moment, for comparing the two at leisure. */
static const DjFrame *ghost_to_show(DjLive *live)
{
    bool compares = !live->is_playing && live->shows_paths && live->ghost_frame && live->asked > 0;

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
    unsigned flags = live->shows_loads ? DJ_RENDER_LOADS : 0;
    bool is_stale = !live->frame || flags != self->flags ||
                    cameras_differ(&self->design_camera, &live->design_camera);

    is_stale |= replace_frame(&self->frame, live->frame);
    is_stale |= replace_frame(&self->ghost, ghost_to_show(live));
    self->flags = flags;
    self->design_camera = live->design_camera;
    if (is_stale) {
        g_clear_object(&self->picture);
        gtk_widget_queue_draw(widget);
    }
    update_tick(self, live);
}

static void dj_live_pane_dispose(GObject *object)
{
    DjLivePane *self = DJ_LIVE_PANE(object);
    GtkWidget *child;

    while ((child = gtk_widget_get_first_child(GTK_WIDGET(self))))
        gtk_widget_unparent(child);
    g_clear_object(&self->picture);
    g_clear_pointer(&self->frame, dj_frame_unref);
    g_clear_pointer(&self->ghost, dj_frame_unref);
    g_clear_pointer(&self->renderer, dj_renderer_free);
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
    self->renderer = dj_renderer_new();
    self->camera = (DjCamera){.scale = 1};
    g_object_set(self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow",
                 GTK_OVERFLOW_HIDDEN, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Live pane"), -1);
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
