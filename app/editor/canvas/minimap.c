#include "editor/canvas/minimap.h"

#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "common/widgets.h"
#include "common/worker.h"
#include "render/editing.h"

#define WIDTH 150
#define HEIGHT 96
#define MARGIN 10

/* A picture of the level. A worker paints it, since the cost grows with the level. */
typedef struct {
    DjLevel *level;
    DjBox bounds;
    DjCamera camera;
    cairo_surface_t *surface;
} Map;

struct _DjMinimap {
    GtkWidget parent_instance;
    DjCanvas *canvas;
    DjWorker *worker;
    Map map; /* Its surface is NULL until the first is painted. */
    bool is_stale, is_dragging, is_wanted;
    DjVec drag_start;
};

G_DEFINE_FINAL_TYPE(DjMinimap, dj_minimap, GTK_TYPE_WIDGET)

static void map_free(void *data)
{
    Map *map = data;

    g_clear_pointer(&map->level, dj_level_free);
    g_clear_pointer(&map->surface, cairo_surface_destroy);
    g_free(map);
}

static void paint_map(void *data, DjTask *task)
{
    Map *map = data;
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    /* Painted larger and scaled down, so that lines of a fixed pixel width come out thin. */
    const int shrink = 3;
    g_autoptr(GArray) all = dj_slots_from(map->level, 0);

    map->bounds = dj_level_bounds(map->level, DJ_SLOTS(all));
    map->camera = dj_camera_fit(map->bounds, WIDTH, HEIGHT);
    map->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH * shrink, HEIGHT * shrink);

    DjCamera large = dj_camera_fit(map->bounds, WIDTH * shrink, HEIGHT * shrink);
    cairo_t *cr = cairo_create(map->surface);
    dj_renderer_draw_level(renderer, cr, map->level, &large, DJ_RENDER_DESIGN);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(map->surface, shrink, shrink);
    g_clear_pointer(&map->level, dj_level_free);
}

static void follow_camera(DjMinimap *self)
{
    DjBox seen = dj_camera_box(dj_canvas_camera(self->canvas));
    const DjBox *bounds = self->map.surface ? &self->map.bounds : NULL;

    self->is_wanted = self->is_dragging ||
                      (bounds && !dj_box_is_empty(*bounds) &&
                       !(dj_box_contains(seen, bounds->min) && dj_box_contains(seen, bounds->max)));
    gtk_widget_set_can_target(GTK_WIDGET(self), self->is_wanted);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void follow_level(DjMinimap *self);

static void on_painted(void *job, void *owner)
{
    DjMinimap *self = owner;
    Map *map = job;

    g_clear_pointer(&self->map.surface, cairo_surface_destroy);
    self->map = *map;
    map->surface = NULL;
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    follow_camera(self);
    follow_level(self);
}

static void follow_level(DjMinimap *self)
{
    if (dj_worker_is_busy(self->worker) || !self->is_stale ||
        !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    DjDocument *document = dj_canvas_document(self->canvas);
    if (dj_document_is_editing(document))
        return;
    Map *map = g_new0(Map, 1);
    map->level = dj_level_copy(dj_document_level(document));
    self->is_stale = false;
    dj_worker_push(self->worker, map);
}

static void on_slot_changed(DjMinimap *self)
{
    self->is_stale = true;
}

static void dj_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DjMinimap *self = DJ_MINIMAP(widget);

    if (!self->is_wanted)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, WIDTH, HEIGHT));
    DjBox seen = dj_camera_box(dj_canvas_camera(self->canvas));
    cairo_set_source_surface(cr, self->map.surface, 0, 0);
    cairo_paint(cr);
    dj_mark_box(cr, dj_box_in_pixels(&self->map.camera, seen), DJ_BLUE, dj_color_fade(DJ_BLUE, 0.1),
                false);
    dj_mark_box(cr, (DjBox){{0, 0}, {WIDTH - 1, HEIGHT - 1}}, dj_color_fade(DJ_GREY, 0.6), 0,
                false);
    cairo_destroy(cr);
}

static void on_drag_update(DjMinimap *self, double dx, double dy)
{
    DjCamera camera = *dj_canvas_camera(self->canvas);

    camera.centre =
        dj_camera_to_world(&self->map.camera, dj_vec_add(self->drag_start, dj_vec(dx, dy)));
    dj_canvas_set_camera(self->canvas, &camera);
}

static void on_drag_begin(DjMinimap *self, double x, double y)
{
    self->is_dragging = true;
    self->drag_start = dj_vec(x, y);
    on_drag_update(self, 0, 0);
}

static void on_drag_end(DjMinimap *self)
{
    self->is_dragging = false;
    follow_camera(self);
}

static void dj_minimap_finalize(GObject *object)
{
    DjMinimap *self = DJ_MINIMAP(object);

    dj_worker_free(self->worker);
    g_clear_pointer(&self->map.surface, cairo_surface_destroy);
    G_OBJECT_CLASS(dj_minimap_parent_class)->finalize(object);
}

static void dj_minimap_class_init(DjMinimapClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_minimap_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = dj_minimap_snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "minimap");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void dj_minimap_init(DjMinimap *self)
{
    static const DjWorkerFuncs painting = {
        .run = paint_map, .done = on_painted, .free_job = map_free};
    GtkGesture *drag = gtk_gesture_drag_new();

    self->worker = dj_worker_new(&painting, self);
    self->is_stale = true;
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    dj_set_accessible_name(GTK_WIDGET(self), _("Minimap"));
}

GtkWidget *dj_minimap_new(DjCanvas *canvas)
{
    DjMinimap *self = g_object_new(
        DJ_TYPE_MINIMAP, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "width-request", WIDTH,
        "height-request", HEIGHT, "margin-end", MARGIN, "margin-bottom", MARGIN, "can-target",
        FALSE, "tooltip-text", _("Click or drag to move the view"), NULL);
    DjDocument *document = dj_canvas_document(canvas);

    self->canvas = canvas;
    g_signal_connect_object(canvas, "camera-changed", G_CALLBACK(follow_camera), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "slot-changed", G_CALLBACK(on_slot_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "settled", G_CALLBACK(follow_level), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(follow_level), NULL);
    return GTK_WIDGET(self);
}
