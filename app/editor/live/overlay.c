#include "editor/live/overlay.h"

#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "render/editing.h"

#define N_SKINS 5
/* With more parts than this selected, only their particles get onion skins. */
#define MOST_SKINNED_PARTS 400
#define DOT_SPACING 8.0 /* Pixels. */
#define PATH_COLOR 0x4d5966c0U
#define GHOST_COLOR 0xf5a62360U

typedef struct {
    DjLive *live;
    DjRenderer *renderer;
    /* What was last drawn, to tell when the canvas needs drawing again. */
    guint revision;
    int first_skin;
} Overlay;

static bool is_in_view(const DjCamera *camera, DjVec a, DjVec b)
{
    DjBox view = {{0, 0}, {camera->width, camera->height}};

    return dj_box_overlaps(view, dj_box(a, b)) && dj_vec_distance(a, b) < 1e4;
}

/* Only what is in view is put in the path, since Cairo would dash all of a line that is
 * kilometres long. */
static void trace_path(cairo_t *cr, const DjCamera *camera, const DjTrail *trail, guint nth)
{
    DjVec last = dj_camera_to_pixels(camera, dj_trail_point(trail, nth, 0));
    bool is_joined = false;

    for (int i = 1; i < trail->n_frames; i++) {
        DjVec next = dj_camera_to_pixels(camera, dj_trail_point(trail, nth, i));

        if (dj_vec_distance(last, next) < 2)
            continue;
        bool shows = is_in_view(camera, last, next);
        if (shows && !is_joined)
            cairo_move_to(cr, last.x, last.y);
        if (shows)
            cairo_line_to(cr, next.x, next.y);
        is_joined = shows;
        last = next;
    }
}

static void draw_paths(cairo_t *cr, const DjCamera *camera, const DjTrail *trail, bool is_ghost)
{
    if (!trail || trail->n_frames == 0)
        return;
    cairo_save(cr);
    dj_set_color(cr, is_ghost ? GHOST_COLOR : PATH_COLOR);
    cairo_set_line_width(cr, is_ghost ? 1.5 : 2);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    if (!is_ghost)
        cairo_set_dash(cr, (double[]){2, DOT_SPACING - 2}, 2, 0);
    for (guint i = 0; i < trail->particles->len; i++) {
        trace_path(cr, camera, trail, i);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}

/* Onion skins show the frames that follow the playhead. */
static int first_skin(DjLive *live)
{
    const DjTrail *trail = dj_live_trail(live);

    if (!trail || !trail->skins)
        return 0;
    return MAX(dj_live_position(live) - trail->first, 0) / DJ_SKIN_SPACING + 1;
}

static GArray *skinned_slots(DjLive *live, const DjTrail *trail, const DjLevel *level)
{
    GArray *slots = g_array_copy(trail->particles);
    int count;
    const int *selection = dj_document_selection(live->document, &count);

    for (int i = 0; i < count && count <= MOST_SKINNED_PARTS; i++) {
        const DjPart *part = dj_level_get(level, selection[i]);

        if (part && selection[i] >= DJ_FIRST_SLOT && dj_part_n_on(part) > 0)
            g_array_append_val(slots, selection[i]);
    }
    return slots;
}

static void draw_skins(Overlay *self, cairo_t *cr, const DjCamera *camera, const DjTrail *trail)
{
    if (!trail || !trail->skins || trail->skins->len == 0)
        return;

    g_autoptr(GArray) slots =
        skinned_slots(self->live, trail, dj_frame_level(trail->skins->pdata[0]));
    for (int i = 0; i < N_SKINS && self->first_skin + i < (int)trail->skins->len; i++) {
        const DjFrame *skin = trail->skins->pdata[self->first_skin + i];

        dj_renderer_draw_parts(self->renderer, cr, dj_frame_actor(skin, 0).stage,
                               (const int *)slots->data, (int)slots->len, camera, 0,
                               DJ_LOOK_SILHOUETTE, dj_color_fade(DJ_INK, 0.17 - 0.025 * i));
    }
}

static void draw(cairo_t *cr, const DjCamera *camera, DjCanvasPlane plane, void *data)
{
    Overlay *self = data;

    if (plane != DJ_CANVAS_UNDER_PARTS || !self->live->shows_paths)
        return;
    draw_paths(cr, camera, dj_live_ghost_trail(self->live), true);
    draw_skins(self, cr, camera, dj_live_trail(self->live));
    draw_paths(cr, camera, dj_live_trail(self->live), false);
}

/* The canvas sees Space wherever the focus is, so slow motion needs no click on the pane first. */
static void follow_space(GtkWidget *canvas, DjLive *live)
{
    if (!live->is_playing || !gtk_widget_get_mapped(canvas))
        return;

    bool is_typing = GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(canvas)));
    bool slows = dj_canvas_space_is_held(DJ_CANVAS(canvas)) &&
                 !dj_canvas_space_has_panned(DJ_CANVAS(canvas)) && !is_typing;
    if (slows != live->is_slowed)
        dj_live_set_slowed(live, slows);
}

static void update(GtkWidget *canvas, DjLive *live)
{
    Overlay *self = g_object_get_data(G_OBJECT(canvas), "dj-overlay");

    follow_space(canvas, live);
    if (self->revision == live->trail_revision && self->first_skin == first_skin(live))
        return;
    self->revision = live->trail_revision;
    self->first_skin = first_skin(live);
    gtk_widget_queue_draw(canvas);
}

static void on_camera_changed(DjCanvas *canvas, DjLive *live)
{
    dj_live_set_design_camera(live, dj_canvas_camera(canvas));
}

static void overlay_free(void *data)
{
    Overlay *self = data;

    dj_renderer_free(self->renderer);
    g_free(self);
}

void dj_live_attach_overlay(DjLive *live, DjCanvas *canvas)
{
    Overlay *self = g_new(Overlay, 1);

    *self = (Overlay){live, dj_renderer_new()};
    g_object_set_data_full(G_OBJECT(canvas), "dj-overlay", self, overlay_free);
    dj_canvas_add_overlay(canvas, draw, self);
    g_signal_connect(canvas, "camera-changed", G_CALLBACK(on_camera_changed), live);
    on_camera_changed(canvas, live);
    dj_live_bind(live, GTK_WIDGET(canvas), update);
}
