#include "editor/live/meter.h"

#include <glib/gi18n-lib.h>

#include "editor/live/drawing.h"
#include "editor/live/live-private.h"

#define INSET 4.0 /* Pixels at each end of the bar. */
#define KEY_STEPS 24

/* A meter runs from `min` to `max` as its fraction to the given power. */
typedef struct {
    const char *name;
    const char *label, *help, *edit_label;
    double min, max, power;
    double step;
    double detent; /* A value that is easy to come back to. */
} Scale;

enum { GRAVITY, DRAG, SUBSTEPS, SPEED };

static const Scale scales[] = {
    /* Translators: a meter's label has room for about eight letters. */
    [GRAVITY] = {"gravity", NC_("meter", "Gravity"), N_("The level’s gravity, in m/s²"),
                 N_("Change Gravity"), 0, 20, 1, 0.1, 9.81},
    [DRAG] = {"drag", NC_("meter", "Drag"),
              N_("How much of its speed everything loses in a second"), N_("Change Drag"), 0, 3, 2,
              0.01, 0},
    [SUBSTEPS] = {"substeps", NC_("meter", "Substeps"),
                  N_("More steps in each frame make rods stiffer"), N_("Change Substeps"), 1, 128,
                  2, 1, 32},
    [SPEED] = {"speed", NC_("meter", "Speed"),
               N_("How fast the run is played. Hold Space for slow motion."), NULL, 0.05, 4, 2,
               0.05, 1},
};

typedef struct {
    const Scale *scale;
    DjLive *live;
    bool is_editing;
} Meter;

static const DjPart *physics(const DjLevel *level)
{
    return dj_level_get(level, DJ_SLOT_PHYSICS);
}

static double get_value(const Meter *self)
{
    const DjPart *settings = physics(dj_document_level(self->live->document));

    if (self->scale == &scales[SPEED])
        return self->live->speed;
    if (self->scale == &scales[GRAVITY])
        return dj_vec_length(dj_part_vector(settings, "gravity"));
    return dj_part_number(settings, self->scale->name);
}

static void put_value(const Scale *scale, DjLevel *level, double value)
{
    DjPart *settings = dj_part_copy(physics(level));

    if (scale == &scales[GRAVITY]) {
        DjVec old = dj_part_vector(settings, "gravity");
        DjVec down = dj_vec_length(old) > 0 ? dj_vec_unit(old) : dj_vec(0, -1);
        /* Adding zero turns a negative zero, which would be saved as such, into a plain one. */
        dj_part_set_vector(settings, "gravity", dj_vec_add_scaled(dj_vec(0, 0), down, value));
    } else {
        dj_part_set_number(settings, scale->name, value);
    }
    dj_level_put(level, DJ_SLOT_PHYSICS, settings);
}

static double to_fraction(const Scale *scale, double value)
{
    return pow(CLAMP((value - scale->min) / (scale->max - scale->min), 0, 1), 1 / scale->power);
}

static double from_fraction(const Scale *scale, double fraction)
{
    double value =
        scale->min + pow(CLAMP(fraction, 0, 1), scale->power) * (scale->max - scale->min);
    double steps_in_one = round(1 / scale->step);

    if (fabs(fraction - to_fraction(scale, scale->detent)) < 0.5 / KEY_STEPS)
        return scale->detent;
    return round(value * steps_in_one) / steps_in_one;
}

static const char *label_of(const Scale *scale)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "meter", scale->label);
}

/* The label is shortened where there is no room for both it and the value. */
static void draw_label(GtkWidget *widget, cairo_t *cr, const char *text, const char *value,
                       double y)
{
    g_autoptr(PangoLayout) label = dj_draw_layout(widget, text, DJ_TEXT_SMALL);
    g_autoptr(PangoLayout) beside = dj_draw_layout(widget, value, DJ_TEXT_BOLD);
    int taken, height;

    pango_layout_get_pixel_size(beside, &taken, &height);
    pango_layout_set_width(label, MAX(gtk_widget_get_width(widget) - taken - 4, 0) * PANGO_SCALE);
    pango_layout_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    dj_set_color(cr, 0x5f6c7bffU);
    cairo_move_to(cr, 1, round(y - height / 2.0));
    pango_cairo_show_layout(cr, label);
    cairo_new_path(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    const Meter *self = data;
    GtkWidget *widget = GTK_WIDGET(area);
    double value = get_value(self);
    double y = height - 8, end = INSET + to_fraction(self->scale, value) * (width - 2 * INSET);
    g_autofree char *text =
        g_strdup_printf(self->scale == &scales[SPEED] ? "%.3g×" : "%.4g", value);

    if (gtk_widget_has_visible_focus(widget))
        dj_draw_bar(cr, INSET + 2, width - INSET - 2, y, 12, dj_color_fade(DJ_BLUE, 0.35));
    draw_label(widget, cr, label_of(self->scale), text, y - 17);
    dj_draw_text(cr, widget, width - 1, y - 17, 1, text, DJ_TEXT_BOLD, DJ_INK);
    dj_draw_bar(cr, INSET, width - INSET, y, 6, 0xe1e6ecffU);
    dj_draw_bar(cr, INSET, end, y, 6, DJ_BLUE);
}

static Meter *meter_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "dj-meter");
}

static void update(GtkWidget *widget, DjLive *live)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                   get_value(meter_of(widget)), -1);
    gtk_widget_queue_draw(widget);
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, Meter *self)
{
    int width = gtk_widget_get_width(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag)));
    double x;

    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    double value = from_fraction(self->scale, (x + dx - INSET) / (width - 2 * INSET));
    if (self->is_editing) {
        put_value(self->scale, dj_document_rewind(self->live->document), value);
        dj_document_show_progress(self->live->document);
    } else if (!self->scale->edit_label) {
        dj_live_set_speed(self->live, value);
    }
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, Meter *self)
{
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag)));
    if (self->scale->edit_label) {
        dj_document_begin(self->live->document, _(self->scale->edit_label), NULL);
        self->is_editing = true;
    }
    on_drag_update(drag, 0, 0, self);
}

static void on_drag_end(GtkGestureDrag *drag, double dx, double dy, Meter *self)
{
    if (!self->is_editing)
        return;
    self->is_editing = false;
    dj_document_commit(self->live->document);
}

static void cancel_edit(GtkWidget *widget)
{
    Meter *self = meter_of(widget);

    if (!self->is_editing)
        return;
    self->is_editing = false;
    dj_document_cancel(self->live->document);
}

static void nudge(Meter *self, int direction)
{
    const Scale *scale = self->scale;
    double old = get_value(self), value = old;

    /* Near the low end, one notch may round back to where it was. */
    for (int notches = 1; value == old && notches < KEY_STEPS; notches++)
        value =
            from_fraction(scale, to_fraction(scale, old) + direction * notches * 1.0 / KEY_STEPS);
    if (!scale->edit_label) {
        dj_live_set_speed(self->live, value);
        return;
    }
    put_value(scale,
              dj_document_begin(self->live->document, _(scale->edit_label), scale->edit_label),
              value);
    dj_document_commit(self->live->document);
}

static gboolean on_key(GtkWidget *widget, guint key, guint code, GdkModifierType state)
{
    Meter *self = meter_of(widget);

    if (key == GDK_KEY_Escape && self->is_editing)
        cancel_edit(widget);
    else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        nudge(self, key == GDK_KEY_Left ? -1 : 1);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static GtkWidget *meter_new(DjLive *live, const Scale *scale)
{
    GtkWidget *widget =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_SLIDER, "name",
                     scale->name, "focusable", TRUE, "hexpand", TRUE, "content-height", 36,
                     "content-width", 48, "tooltip-text", _(scale->help), NULL);
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkGesture *drag = gtk_gesture_drag_new();
    Meter *self = g_new(Meter, 1);

    *self = (Meter){scale, live};
    g_object_set_data_full(G_OBJECT(widget), "dj-meter", self, g_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(widget), draw, self, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   label_of(scale), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, scale->min,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, scale->max, -1);
    gtk_widget_set_cursor_from_name(widget, "ew-resize");
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), widget);
    g_signal_connect_object(live->document, "interrupt", G_CALLBACK(cancel_edit), widget,
                            G_CONNECT_SWAPPED);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(widget, keys);
    dj_live_bind(live, widget, update);
    return widget;
}

GtkWidget *dj_meters_new(DjLive *live)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 18, "homogeneous", TRUE, NULL);

    gtk_widget_add_css_class(row, "meters");
    for (int i = 0; i < DJ_COUNT(scales); i++)
        gtk_box_append(GTK_BOX(row), meter_new(live, &scales[i]));
    return row;
}
