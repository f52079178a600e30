#include "editor/live/scrubber.h"

#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "editor/live/moments.h"
#include "render/editing.h"

/* In pixels. */
#define INSET 14.0
#define MARKS_Y 12.0
#define TRACK_Y 34.0
#define NUMBERS_Y 57.0
#define HEIGHT 68
#define MARK_RADIUS 4.5
#define MINIATURE_SIZE 12.0

#define MOST_EVENTS_IN_TOOLTIP 8

static double frame_to_x(GtkWidget *widget, double frame)
{
    int span = dj_live_of(widget)->span;

    return INSET + MIN(frame, span) / span * (gtk_widget_get_width(widget) - 2 * INSET);
}

static int x_to_frame(GtkWidget *widget, double x)
{
    double fraction = (x - INSET) / (gtk_widget_get_width(widget) - 2 * INSET);

    return (int)round(CLAMP(fraction, 0, 1) * dj_live_of(widget)->span);
}

/* Between the marks and the track. */
static DjBox moments_strip(GtkWidget *widget)
{
    return (DjBox){{INSET, MARKS_Y + MARK_RADIUS + 1.5},
                   {gtk_widget_get_width(widget) - INSET, TRACK_Y - 4}};
}

/* Those that are on the timeline. */
static const DjEvent *get_events(DjLive *live, guint *count)
{
    const GArray *events = live->forecast ? live->forecast->events : NULL;

    *count = events ? events->len : 0;
    while (*count > 0 && g_array_index(events, DjEvent, *count - 1).frame > live->span)
        --*count;
    return events ? (const DjEvent *)events->data : NULL;
}

static const char *event_label(DjLive *live, const DjEvent *event)
{
    return dj_registry_translate(dj_level_registry(live->level), event->label);
}

static void draw_numbers(GtkWidget *widget, cairo_t *cr, DjLive *live)
{
    static const int roundest[] = {1, 2, 5, 10, 20, 30, 60};
    double pixels = frame_to_x(widget, DJ_FRAME_RATE) - INSET;
    int step = 1;

    if (pixels <= 0)
        return;
    for (int i = 1; step * pixels < 36; i++)
        step = i < DJ_COUNT(roundest) ? roundest[i] : 2 * step;
    for (int second = 0; second * DJ_FRAME_RATE <= live->span; second += step) {
        g_autofree char *text = g_strdup_printf("%d", second);
        dj_draw_text(cr, widget, frame_to_x(widget, second * DJ_FRAME_RATE), NUMBERS_Y, 0.5, text,
                     DJ_TEXT_SMALL, dj_color_fade(dj_chrome_ink(), 0.6));
    }
}

/* The mark of a part on one particle, such as a jewel, is a miniature of that part. */
static bool draw_miniature(GtkWidget *widget, cairo_t *cr, const DjLevel *level, int slot, double x)
{
    const DjPart *part = slot >= DJ_FIRST_SLOT ? dj_level_get(level, slot) : NULL;
    DjStage stage = dj_stage_for_level(level);

    if (!part || dj_part_n_on(part) != 1)
        return false;

    DjBox box = dj_actor_bounds((DjActor){&stage, slot}, 0);
    double size = fmax(dj_box_size(box).x, dj_box_size(box).y);
    if (dj_box_is_empty(box) || size <= 0 || !isfinite(size))
        return false;

    int side = (int)(2 * MARKS_Y);
    DjCamera camera = {dj_box_centre(box), MINIATURE_SIZE / size, side, side};
    cairo_save(cr);
    cairo_translate(cr, round(x - MARKS_Y), 0);
    dj_renderer_draw_parts(g_object_get_data(G_OBJECT(widget), "dj-renderer"), cr, &stage, &slot, 1,
                           &camera, 0, DJ_LOOK_NORMAL, 0);
    cairo_restore(cr);
    return true;
}

/* Marks that would lie on one another are drawn once, and a label only where it has room. */
static void draw_events(GtkWidget *widget, cairo_t *cr, DjLive *live)
{
    guint count;
    const DjEvent *events = get_events(live, &count);
    double last_x = -INFINITY;

    for (guint i = 0; i < count; i++) {
        double x = frame_to_x(widget, events[i].frame);
        double next_x =
            i + 1 < count ? frame_to_x(widget, events[i + 1].frame) : gtk_widget_get_width(widget);

        if (x - last_x < 2 && next_x - x < 2)
            continue;
        last_x = x;
        if (!draw_miniature(widget, cr, live->level, events[i].slot, x))
            dj_draw_dot(cr, x, MARKS_Y, MARK_RADIUS, events[i].color ? events[i].color : DJ_GREY);
        if (next_x - x < 40)
            continue;

        const char *label = event_label(live, &events[i]);
        g_autoptr(PangoLayout) layout = dj_draw_layout(widget, label, DJ_TEXT_SMALL);
        int width;
        pango_layout_get_pixel_size(layout, &width, NULL);
        if (x + width + 4 * MARK_RADIUS < next_x)
            dj_draw_text(cr, widget, x + 2.5 * MARK_RADIUS, MARKS_Y, 0, label, DJ_TEXT_SMALL,
                         dj_color_fade(dj_chrome_ink(), 0.6));
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    GtkWidget *widget = GTK_WIDGET(area);
    DjLive *live = data;
    const DjForecast *forecast = live->forecast;
    double known = frame_to_x(widget, forecast ? forecast->length : 0);
    double head = frame_to_x(widget, live->asked);

    dj_draw_bar(cr, INSET, width - INSET, TRACK_Y, 8, dj_color_fade(dj_chrome_ink(), 0.14));
    dj_draw_bar(cr, INSET, known, TRACK_Y, 8, dj_color_fade(DJ_BLUE, 0.25));
    dj_draw_bar(cr, INSET, head, TRACK_Y, 8, DJ_BLUE);
    if (forecast && forecast->failure)
        dj_draw_bar(cr, known, width - INSET, TRACK_Y, 8, dj_color_fade(DJ_RED, 0.4));
    draw_numbers(widget, cr, live);
    dj_moments_draw(live, cr, moments_strip(widget));
    draw_events(widget, cr, live);
    if (gtk_widget_has_visible_focus(widget))
        dj_draw_dot(cr, head, TRACK_Y, 14, dj_color_fade(DJ_BLUE, 0.35));
    dj_draw_dot(cr, head, TRACK_Y, 10, DJ_BLUE);
    dj_draw_dot(cr, head, TRACK_Y, 8, DJ_WHITE);
}

static bool is_on_mark(GtkWidget *widget, const DjEvent *event, double x, double y)
{
    return y < (MARKS_Y + TRACK_Y) / 2 && fabs(frame_to_x(widget, event->frame) - x) <= MARK_RADIUS;
}

static gboolean on_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip, DjLive *live)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint count, listed = 0;
    const DjEvent *events = get_events(live, &count);

    for (guint i = 0; i < count && listed < MOST_EVENTS_IN_TOOLTIP; i++) {
        if (!is_on_mark(widget, &events[i], x, y))
            continue;

        const DjPart *part = live->frame && events[i].slot >= DJ_FIRST_SLOT
                                 ? dj_level_get(dj_frame_level(live->frame), events[i].slot)
                                 : NULL;
        if (listed++ > 0)
            g_string_append_c(text, '\n');
        /* Translators: an event and its time, as in "Broke at 1.25 s". */
        g_string_append_printf(text, _("%s at %.2f s"), event_label(live, &events[i]),
                               events[i].frame * DJ_FRAME_TIME);
        if (part)
            g_string_append_printf(text, " (%s)", dj_part_id(part));
    }
    dj_moments_describe(live, moments_strip(widget), dj_vec(x, y), text);
    gtk_tooltip_set_text(tooltip, text->str);
    return text->len > 0;
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, GtkWidget *widget)
{
    double x;

    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    if (dx != 0)
        dj_live_seek(dj_live_of(widget), x_to_frame(widget, x + dx));
}

/* A click on a mark goes to its very frame. */
static void on_drag_begin(GtkGestureDrag *drag, double x, double y, GtkWidget *widget)
{
    DjLive *live = dj_live_of(widget);
    int frame = x_to_frame(widget, x);
    guint count;
    const DjEvent *events = get_events(live, &count);

    for (guint i = count; i-- > 0;)
        if (is_on_mark(widget, &events[i], x, y))
            frame = events[i].frame;
    gtk_widget_grab_focus(widget);
    dj_live_set_playing(live, false);
    dj_live_seek(live, frame);
}

static gboolean on_key(DjLive *live, guint key, guint code, GdkModifierType state)
{
    int stride = state & GDK_SHIFT_MASK ? DJ_FRAME_RATE : 1;
    int frame = dj_live_position(live);

    switch (key) {
    case GDK_KEY_Left:
        frame -= stride;
        break;
    case GDK_KEY_Right:
        frame += stride;
        break;
    case GDK_KEY_End:
        frame = live->span;
        break;
    default:
        return GDK_EVENT_PROPAGATE;
    }
    dj_live_set_playing(live, false);
    dj_live_seek(live, frame);
    return GDK_EVENT_STOP;
}

/* Not while playing: a screen reader would announce every frame. */
static void describe(GtkAccessible *accessible, DjLive *live)
{
    if (!live->is_playing)
        gtk_accessible_update_property(
            accessible, GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
            live->span * DJ_FRAME_TIME, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
            live->asked * DJ_FRAME_TIME, -1);
}

GtkWidget *dj_scrubber_new(DjLive *live)
{
    GtkWidget *widget = dj_live_area_new(live, GTK_ACCESSIBLE_ROLE_SLIDER, _("Timeline"), draw);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkGesture *drag = gtk_gesture_drag_new();

    g_object_set(widget, "name", "timeline", "content-height", HEIGHT, "content-width", 100,
                 "hexpand", TRUE, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(widget), "dj-renderer", dj_renderer_new(),
                           (GDestroyNotify)dj_renderer_free);
    g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), live);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), widget);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), widget);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), live);
    g_signal_connect_object(live, "changed", G_CALLBACK(describe), widget, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(widget, keys);
    return widget;
}
