/* Finds widgets by the selectors that gui.h describes. */
#pragma once

#include <gtk/gtk.h>

GPtrArray *select_widgets(const char *selector);
/* The first, or NULL. */
GtkWidget *select_widget(const char *selector);
/* A label's or a text field's own text, or NULL. */
const char *widget_text(GtkWidget *widget);
/* The widget and all that is on screen inside it, in order. */
GPtrArray *widgets_inside(GtkWidget *widget);
/* Those on screen, the newest first. */
GPtrArray *shown_windows(void);
