#include "editor/live/plot.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "world/stage.h"

#define INSET 10.0

/* Maps frames and values to pixels. */
typedef struct {
    int first, last;
    double low, high;
    double width, height;
} Axes;

/* The part that is plotted; it does not exist if there is none, as for a pattern's part, which is
 * in the level but not in the run. */
static DjActor find_subject(DjLive *live)
{
    const DjTrail *trail = dj_live_trail(live);

    if (!trail || trail->subject < 0 || !live->frame ||
        !dj_actor_exists(dj_frame_actor(live->frame, trail->subject)))
        return (DjActor){NULL, -1};
    return dj_frame_actor(live->frame, trail->subject);
}

/* The value furthest from zero. */
static double find_peak(const DjTrail *trail, Axes *axes)
{
    for (guint i = 0; i < trail->values->len; i++) {
        axes->low = MIN(axes->low, g_array_index(trail->values, double, i));
        axes->high = MAX(axes->high, g_array_index(trail->values, double, i));
    }
    return axes->high >= -axes->low ? axes->high : axes->low;
}

static double frame_to_x(const Axes *axes, double frame)
{
    return INSET + (frame - axes->first) / (axes->last - axes->first) * (axes->width - 2 * INSET);
}

static double value_to_y(const Axes *axes, double value)
{
    double fraction = (value - axes->low) / MAX(axes->high - axes->low, 1e-3);

    return axes->height - INSET - fraction * (axes->height - 2 * INSET);
}

static void draw_level_line(cairo_t *cr, const Axes *axes, double value, DjColor color)
{
    dj_draw_bar(cr, INSET, axes->width - INSET, floor(value_to_y(axes, value)) + 0.5, 1, color);
}

static void draw_series(cairo_t *cr, const Axes *axes, const DjTrail *trail, DjColor color)
{
    for (guint i = 0; i < trail->values->len; i++)
        cairo_line_to(cr, frame_to_x(axes, trail->first + (int)i),
                      value_to_y(axes, g_array_index(trail->values, double, i)));
    dj_set_color(cr, color);
    cairo_set_line_width(cr, 1.75);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    DjLive *live = data;
    DjActor subject = find_subject(live);
    const DjTrail *trail = dj_live_trail(live), *ghost = dj_live_ghost_trail(live);

    if (!subject.stage)
        return;

    Axes axes = {trail->first, trail->last, .width = width, .height = height};
    double peak = find_peak(trail, &axes);
    double limit = copysign(dj_actor_strength(subject), peak);
    /* The strength is left out if it is over five times the peak, to keep the curve readable. */
    bool shows_limit = fabs(limit) < 5 * fabs(peak);

    if (ghost && (ghost->subject != trail->subject || ghost->first != trail->first))
        ghost = NULL;
    if (ghost)
        find_peak(ghost, &axes);
    if (shows_limit) {
        axes.low = MIN(axes.low, limit);
        axes.high = MAX(axes.high, limit);
        cairo_set_dash(cr, (double[]){3, 4}, 2, 0);
        draw_level_line(cr, &axes, limit, DJ_RED);
        cairo_set_dash(cr, NULL, 0, 0);
    }
    draw_level_line(cr, &axes, 0, dj_color_fade(dj_chrome_ink(), 0.15));
    if (ghost)
        draw_series(cr, &axes, ghost, dj_color_fade(dj_chrome_ink(), 0.2));
    draw_series(cr, &axes, trail, DJ_BLUE);

    int now = dj_live_position(live) - trail->first;
    if (now >= 0 && now < (int)trail->values->len)
        dj_draw_dot(cr, frame_to_x(&axes, trail->first + now),
                    value_to_y(&axes, g_array_index(trail->values, double, now)), 3.5,
                    dj_chrome_ink());
}

static void update(GtkWidget *plot, DjLive *live)
{
    DjActor subject = find_subject(live);

    gtk_widget_set_visible(plot, subject.stage != NULL);
    if (!subject.stage)
        return;

    const DjPart *part = dj_actor_part(subject);
    const char *force_unit = dj_part_type(part)->force_unit;
    bool is_speed = dj_part_is_particle(part) || !dj_actor_has_force(subject);
    double peak = find_peak(dj_live_trail(live), &(Axes){0});
    int decimals = fabs(peak) >= 100 ? 0 : fabs(peak) >= 10 ? 1 : 2;
    /* Translators: the largest value in a plot and its unit, as in "peak 812 N". */
    g_autofree char *text = g_strdup_printf(_("peak %.*f %s"), decimals, peak,
                                            is_speed     ? "m/s"
                                            : force_unit ? force_unit
                                                         : "N");

    dj_text_show(g_object_get_data(G_OBJECT(plot), "dj-title"), is_speed ? _("Speed") : _("Force"));
    dj_text_show(g_object_get_data(G_OBJECT(plot), "dj-peak"), text);
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, GtkWidget *area)
{
    DjLive *live = dj_live_of(area);
    const DjTrail *trail = dj_live_trail(live);
    double x;

    if (!trail)
        return;
    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    double fraction = (x + dx - INSET) / (gtk_widget_get_width(area) - 2 * INSET);
    int frame = trail->first + (int)round(fraction * (trail->last - trail->first));
    /* A later page's first frame belongs to the page before. */
    frame = CLAMP(frame, trail->first + (trail->first > 0), trail->last);
    dj_live_set_playing(live, false);
    dj_live_seek(live, frame);
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, GtkWidget *area)
{
    on_drag_update(drag, 0, 0, area);
}

GtkWidget *dj_plot_new(DjLive *live)
{
    GtkWidget *plot = g_object_new(GTK_TYPE_BOX, "name", "plot", "orientation",
                                   GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    GtkWidget *heading = g_object_new(GTK_TYPE_BOX, "margin-start", 4, "margin-end", 4, NULL);
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0F, NULL);
    GtkWidget *peak = gtk_label_new(NULL);
    GtkWidget *area = dj_live_area_new(live, GTK_ACCESSIBLE_ROLE_IMG, _("Plot over time"), draw);
    GtkGesture *drag = gtk_gesture_drag_new();

    gtk_widget_add_css_class(title, "heading");
    gtk_widget_set_css_classes(peak, (const char *[]){"dim-label", "numeric", NULL});
    gtk_widget_add_css_class(area, "card");
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(area), 110);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), area);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), area);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    gtk_box_append(GTK_BOX(heading), title);
    gtk_box_append(GTK_BOX(heading), peak);
    gtk_box_append(GTK_BOX(plot), heading);
    gtk_box_append(GTK_BOX(plot), area);
    gtk_widget_set_hexpand(plot, FALSE);
    g_object_set_data(G_OBJECT(plot), "dj-title", title);
    g_object_set_data(G_OBJECT(plot), "dj-peak", peak);
    dj_live_bind(live, plot, update);
    return plot;
}
