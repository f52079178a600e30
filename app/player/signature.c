#include "player/signature.h"

#include <dejeweled/geometry.h>
#include <dejeweled/paint.h>
#include <glib/gi18n-lib.h>

#include "common/marks.h"

typedef DjVec Spline[4]; /* A cubic Bézier curve. */

/* "Dj", a flourish, and a jewel for the dot. The pen lifts wherever two do not meet. */
static const Spline splines[] = {
    {{66, 20}, {62, 45}, {56, 70}, {44, 88}},       {{44, 88}, {36, 98}, {22, 92}, {30, 84}},
    {{30, 84}, {42, 76}, {60, 96}, {84, 86}},       {{84, 86}, {124, 68}, {118, 10}, {66, 10}},
    {{66, 10}, {44, 10}, {28, 22}, {36, 36}},       {{112, 84}, {126, 78}, {136, 66}, {142, 52}},
    {{142, 52}, {138, 80}, {130, 124}, {114, 124}}, {{114, 124}, {98, 122}, {118, 100}, {150, 82}},
    {{150, 82}, {176, 66}, {168, 52}, {160, 66}},   {{160, 66}, {152, 88}, {176, 90}, {190, 64}},
    {{190, 64}, {184, 92}, {204, 88}, {210, 66}},   {{210, 66}, {208, 94}, {236, 88}, {286, 58}},
    {{152, 104}, {190, 96}, {236, 96}, {268, 100}}, {{146, 40}, {146, 40}, {135, 27}, {135, 27}},
    {{135, 27}, {143, 16}, {153, 16}, {160, 28}},   {{160, 28}, {160, 28}, {146, 40}, {146, 40}},
};

/* De Casteljau's construction gives the part of the curve from 0 to t. */
static void trace_spline(cairo_t *cr, const Spline p, double t)
{
    DjVec a = dj_vec_lerp(p[0], p[1], t), b = dj_vec_lerp(p[1], p[2], t);
    DjVec ab = dj_vec_lerp(a, b, t), bc = dj_vec_lerp(b, dj_vec_lerp(p[2], p[3], t), t);
    DjVec end = dj_vec_lerp(ab, bc, t);

    cairo_move_to(cr, p[0].x, p[0].y);
    cairo_curve_to(cr, a.x, a.y, ab.x, ab.y, end.x, end.y);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *fraction)
{
    double written = *(double *)fraction * DJ_COUNT(splines);

    for (int i = 0; i < DJ_COUNT(splines) && i < written; i++)
        trace_spline(cr, splines[i], MIN(written - i, 1));
    dj_set_color(cr, DJ_BLUE);
    cairo_set_line_width(cr, 3);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(cr);
}

GtkWidget *dj_signature_new(void)
{
    GtkWidget *area = g_object_new(
        GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PROGRESS_BAR, "content-width",
        300, "content-height", 130, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    double *fraction = g_new0(double, 1);

    g_object_set_data_full(G_OBJECT(area), "dj-fraction", fraction, g_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, fraction, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Loading the pack"), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, 1.0, -1);
    return area;
}

void dj_signature_set_fraction(GtkWidget *signature, double fraction)
{
    *(double *)g_object_get_data(G_OBJECT(signature), "dj-fraction") = fraction;
    gtk_accessible_update_property(GTK_ACCESSIBLE(signature), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                   fraction, -1);
    gtk_widget_queue_draw(signature);
}
