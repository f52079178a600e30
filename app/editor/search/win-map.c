#include "editor/search/win-map.h"

#include "common/marks.h"

#define MAP_COLOR 0x8f4fe0ffU
#define BAND_WIDTH 0.16 /* Metres. */
#define LEAST_BAND_PIXELS 8.0
#define MOST_BAND_PIXELS 40.0

static void draw(cairo_t *cr, const DjCamera *camera, DjCanvasPlane plane, void *finder)
{
    const DjSearchReport *report = dj_finder_report(finder);

    if (plane != DJ_CANVAS_UNDER_PARTS || !report || !dj_finder_shows_map(finder) ||
        dj_finder_is_outdated(finder))
        return;

    const GArray *places = report->places;
    double width = CLAMP(BAND_WIDTH * camera->scale, LEAST_BAND_PIXELS, MOST_BAND_PIXELS);
    DjBox view = dj_box_grow(dj_camera_box(camera), width / camera->scale);

    cairo_save(cr);
    dj_set_color(cr, dj_color_fade(MAP_COLOR, dj_max(0.6 / sqrt(places->len + 1), 0.03)));
    cairo_set_line_width(cr, width);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    for (guint i = 0; i < places->len; i++) {
        const DjWinningPlace *place = &g_array_index(places, DjWinningPlace, i);
        DjVec from = dj_camera_to_pixels(camera, place->from);
        DjVec to = dj_camera_to_pixels(camera, place->to);

        if (!dj_box_overlaps(view, dj_box(place->from, place->to)))
            continue;
        cairo_move_to(cr, from.x, from.y);
        cairo_line_to(cr, to.x, to.y);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}

void dj_finder_attach_map(DjFinder *finder, DjCanvas *canvas)
{
    g_object_set_data_full(G_OBJECT(canvas), "dj-finder", g_object_ref(finder), g_object_unref);
    dj_canvas_add_overlay(canvas, draw, finder);
    g_signal_connect_object(finder, "changed", G_CALLBACK(gtk_widget_queue_draw), canvas,
                            G_CONNECT_SWAPPED);
}
