/* A button that shows a colour, and opens a chooser for another.
 *
 * Signals:
 *   "color-set"  the user has chosen one
 */
#pragma once

#include <dejeweled/paint.h>
#include <gtk/gtk.h>

#define DJ_TYPE_COLOR_BUTTON (dj_color_button_get_type())
G_DECLARE_FINAL_TYPE(DjColorButton, dj_color_button, DJ, COLOR_BUTTON, GtkButton)

DjColor dj_color_button_get(DjColorButton *self);
void dj_color_button_set(DjColorButton *self, DjColor color);
