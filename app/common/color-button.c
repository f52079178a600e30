#include "common/color-button.h"

#include <math.h>

#include "common/dialogs.h"
#include "common/marks.h"
#include "common/signals.h"

struct _DjColorButton {
    GtkButton parent_instance;
    GtkWidget *swatch;
    DjColor color;
};

G_DEFINE_FINAL_TYPE(DjColorButton, dj_color_button, GTK_TYPE_BUTTON)

static guint color_set_signal;

DjColor dj_color_button_get(DjColorButton *self)
{
    return self->color;
}

void dj_color_button_set(DjColorButton *self, DjColor color)
{
    self->color = color;
    gtk_widget_queue_draw(self->swatch);
}

static void on_chosen(GtkWidget *button, const GdkRGBA *rgba)
{
    const float channels[] = {rgba->red, rgba->green, rgba->blue, rgba->alpha};
    DjColor color = 0;

    for (int i = 0; i < DJ_COUNT(channels); i++)
        color = color << 8 | (DjColor)lroundf(channels[i] * 255);
    dj_color_button_set(DJ_COLOR_BUTTON(button), color);
    g_signal_emit(button, color_set_signal, 0);
}

static void dj_color_button_clicked(GtkButton *button)
{
    /* The chooser keeps the opacity that it starts with, so no colour starts as an opaque one. */
    DjColor color = DJ_COLOR_BUTTON(button)->color ?: DJ_BLUE;
    GdkRGBA rgba = {(float)(color >> 24) / 255, (float)(color >> 16 & 0xff) / 255,
                    (float)(color >> 8 & 0xff) / 255, (float)(color & 0xff) / 255};

    dj_choose_color(GTK_WIDGET(button), &rgba, on_chosen);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *self)
{
    dj_mark_box(cr, (DjBox){{0, 0}, {width - 1, height - 1}}, DJ_GREY, dj_color_button_get(self),
                false);
}

static void dj_color_button_class_init(DjColorButtonClass *klass)
{
    GTK_BUTTON_CLASS(klass)->clicked = dj_color_button_clicked;
    color_set_signal = dj_signal_new(klass, "color-set", G_TYPE_NONE);
}

static void dj_color_button_init(DjColorButton *self)
{
    self->swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 22, "content-height", 16,
                                "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->swatch), draw_swatch, self, NULL);
    g_object_set(self, "child", self->swatch, "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dj-small");
}
