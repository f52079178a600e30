/* Scroll anchoring: the widget under the pointer keeps its place on screen while what is above it
 * grows or shrinks, as the checks do when a result comes in. */
#pragma once

#include <gtk/gtk.h>

/* `content` is what the window scrolls. The anchor lasts as long as the window. */
void dj_scroll_anchor_attach(GtkScrolledWindow *window, GtkWidget *content);
/* For when the content is replaced: nothing is held in place until the pointer moves again. */
void dj_scroll_anchor_release(GtkScrolledWindow *window);
