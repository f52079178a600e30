#include "editor/live/drawing.h"

#include <adwaita.h>

#include "common/widgets.h"

void dj_draw_bar(cairo_t *cr, double from, double to, double y, double thickness, DjColor color)
{
    dj_set_color(cr, color);
    cairo_set_line_width(cr, thickness);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_move_to(cr, from, y);
    cairo_line_to(cr, to, y);
    cairo_stroke(cr);
}

void dj_draw_dot(cairo_t *cr, double x, double y, double radius, DjColor color)
{
    dj_draw_bar(cr, x, x, y, 2 * radius, color);
}

PangoLayout *dj_draw_layout(GtkWidget *widget, const char *text, DjTextLook look)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
    if (look == DJ_TEXT_BOLD)
        pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

void dj_draw_text(cairo_t *cr, GtkWidget *widget, double x, double y, double align,
                  const char *text, DjTextLook look, DjColor color)
{
    g_autoptr(PangoLayout) layout = dj_draw_layout(widget, text, look);
    int width, height;

    pango_layout_get_pixel_size(layout, &width, &height);
    dj_set_color(cr, color);
    cairo_move_to(cr, round(x - align * width), round(y - height / 2.0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

DjColor dj_chrome_ink(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? DJ_WHITE : DJ_INK;
}

void dj_live_bind(DjLive *live, GtkWidget *widget, void (*update)(GtkWidget *, DjLive *))
{
    g_object_set_data_full(G_OBJECT(widget), "dj-live", g_object_ref(live), g_object_unref);
    g_signal_connect_object(live, "changed", G_CALLBACK(update), widget, G_CONNECT_SWAPPED);
    update(widget, live);
}

DjLive *dj_live_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "dj-live");
}

static void redraw(GtkWidget *area, DjLive *live)
{
    gtk_widget_queue_draw(area);
}

GtkWidget *dj_live_area_new(DjLive *live, GtkAccessibleRole role, const char *label,
                            GtkDrawingAreaDrawFunc draw)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", role, NULL);

    dj_set_accessible_name(area, label);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, live, NULL);
    dj_live_bind(live, area, redraw);
    return area;
}
