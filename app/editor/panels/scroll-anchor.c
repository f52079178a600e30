#include "editor/panels/scroll-anchor.h"

#include <math.h>

#define KEY "dj-scroll-anchor"

typedef struct {
    GtkScrolledWindow *window;
    GtkWidget *content;
    GtkWidget *held; /* Weak, or NULL. */
    double held_y;   /* Its top, from the top of the content. */
    double offset;   /* How far the content was scrolled when this frame began. */
} Anchor;

static GtkAdjustment *adjustment_of(Anchor *self)
{
    return gtk_scrolled_window_get_vadjustment(self->window);
}

static double measure_held(Anchor *self)
{
    double y = self->held_y;

    gtk_widget_translate_coordinates(self->held, self->content, 0, 0, NULL, &y);
    return y;
}

/* Past either end, the content is padded with blank space until the pointer leaves. */
static void scroll_to(Anchor *self, double offset)
{
    GtkAdjustment *adjustment = adjustment_of(self);
    double bottom = offset + gtk_adjustment_get_page_size(adjustment);

    gtk_widget_set_margin_top(self->content, (int)fmax(-offset, 0));
    gtk_widget_set_size_request(self->content, -1, (int)fmax(bottom, 0));
    gtk_adjustment_set_upper(adjustment, fmax(gtk_adjustment_get_upper(adjustment), bottom));
    gtk_adjustment_set_value(adjustment, fmax(offset, 0));
    self->offset = offset;
}

static void on_before_paint(GObject *window)
{
    Anchor *self = g_object_get_data(window, KEY);

    self->offset =
        gtk_adjustment_get_value(adjustment_of(self)) - gtk_widget_get_margin_top(self->content);
}

/* The frame clock repeats its layout phase after a change, so the shift is never painted. */
static void on_layout(GObject *window)
{
    Anchor *self = g_object_get_data(window, KEY);

    if (!self->held || !gtk_widget_get_mapped(self->held))
        return;
    double shift = measure_held(self) - self->held_y;
    self->held_y += shift;
    if (shift != 0)
        scroll_to(self, self->offset + shift);
}

/* A row of a list if there is one, since a row's own controls come and go. */
static void on_motion(Anchor *self, double x, double y)
{
    GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self->window), x, y, GTK_PICK_INSENSITIVE);
    GtkWidget *row = target ? gtk_widget_get_ancestor(target, GTK_TYPE_LIST_BOX_ROW) : NULL;

    if (!target || !gtk_widget_is_ancestor(target, self->content))
        return;
    g_set_weak_pointer(&self->held, row ? row : target);
    self->held_y = measure_held(self);
}

void dj_scroll_anchor_release(GtkScrolledWindow *window)
{
    Anchor *self = g_object_get_data(G_OBJECT(window), KEY);

    g_clear_weak_pointer(&self->held);
    gtk_widget_set_margin_top(self->content, 0);
    gtk_widget_set_size_request(self->content, -1, -1);
}

static void on_realize(GtkWidget *window)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(window);

    g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(on_before_paint), window);
    g_signal_connect_data(clock, "layout", G_CALLBACK(on_layout), window, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void on_unrealize(GtkWidget *window)
{
    g_signal_handlers_disconnect_by_data(gtk_widget_get_frame_clock(window), window);
}

static void anchor_free(void *data)
{
    Anchor *self = data;

    g_clear_weak_pointer(&self->held);
    g_object_unref(self->content);
    g_free(self);
}

void dj_scroll_anchor_attach(GtkScrolledWindow *window, GtkWidget *content)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    Anchor *self = g_new(Anchor, 1);

    *self = (Anchor){window, g_object_ref(content)};
    g_object_set_data_full(G_OBJECT(window), KEY, self, anchor_free);
    g_signal_connect(window, "realize", G_CALLBACK(on_realize), NULL);
    g_signal_connect(window, "unrealize", G_CALLBACK(on_unrealize), NULL);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(dj_scroll_anchor_release), window);
    gtk_widget_add_controller(GTK_WIDGET(window), motion);
}
