/* The slider under a number that is held between two limits, as a player's are. */
#include "editor/panels/pieces.h"
#include "editor/panels/typed-value.h"
#include "editor/panels/value-row-private.h"

#define LEAST_STEPS 20
#define STEPS_TO_A_PAGE 10

/* A power of ten, so that the slider stops at round numbers. */
static double step_of(const DjValueRow *self)
{
    double step = pow(10, floor(log10((self->max - self->min) / LEAST_STEPS)));

    return self->property.kind == DJ_INTEGER ? fmax(step, 1) : step;
}

static gboolean on_slid(DjValueRow *self, GtkScrollType how, double wanted)
{
    double step = step_of(self);
    /* Dividing by a whole number gives the double nearest to the decimal. */
    double number = step < 1 ? round(wanted / step) / round(1 / step) : round(wanted / step) * step;

    if (wanted <= self->min || number < self->min)
        number = self->min;
    if (wanted >= self->max || number > self->max)
        number = self->max;
    gtk_range_set_value(GTK_RANGE(self->scale), number);
    dj_value_row_revert(self);
    self->sliding = true;
    dj_value_row_enter_number(self, number);
    self->sliding = false;
    return GDK_EVENT_STOP;
}

static GtkWidget *end_label_new(void)
{
    GtkWidget *label = gtk_label_new(NULL);

    gtk_widget_add_css_class(label, "dj-state");
    return label;
}

static void add_slider(DjValueRow *self)
{
    self->scale = g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, NULL);
    self->slider = dj_line_new(end_label_new(), self->scale, end_label_new(), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   dj_value_row_label(self), -1);
    g_signal_connect_swapped(self->scale, "change-value", G_CALLBACK(on_slid), self);
    gtk_widget_insert_after(self->slider, gtk_widget_get_parent(self->line), self->line);
}

static void label_end(GtkWidget *label, double number)
{
    g_autofree char *text = dj_number_to_text(number);

    gtk_label_set_text(GTK_LABEL(label), text);
}

void dj_value_row_update_slider(DjValueRow *self)
{
    bool wanted = self->is_narrowed && isfinite(self->max - self->min) && self->max > self->min;

    if (wanted && !self->slider)
        add_slider(self);
    if (self->slider)
        gtk_widget_set_visible(self->slider, wanted);
    if (!wanted)
        return;
    gtk_range_set_range(GTK_RANGE(self->scale), self->min, self->max);
    gtk_range_set_increments(GTK_RANGE(self->scale), step_of(self),
                             STEPS_TO_A_PAGE * step_of(self));
    label_end(gtk_widget_get_first_child(self->slider), self->min);
    label_end(gtk_widget_get_last_child(self->slider), self->max);
}

bool dj_value_row_is_sliding(DjValueRow *self)
{
    return self->sliding;
}
