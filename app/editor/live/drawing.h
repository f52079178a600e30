/* Small Cairo helpers for the widgets of this folder. */
#pragma once

#include <gtk/gtk.h>

#include "common/graphics.h"
#include "common/marks.h"
#include "editor/live/live.h"

#define DJ_LIVE_STYLE "/org/dejeweled/Editor/live/live.css"

typedef enum { DJ_TEXT_SMALL, DJ_TEXT_BOLD } DjTextLook;

/* A horizontal bar with round ends, whose centres are at `from` and `to`. */
void dj_draw_bar(cairo_t *cr, double from, double to, double y, double thickness, DjColor color);
void dj_draw_dot(cairo_t *cr, double x, double y, double radius, DjColor color);
PangoLayout *dj_draw_layout(GtkWidget *widget, const char *text, DjTextLook look);
/* One line, centred on `y`. `align` is 0 if it starts at `x`, and 1 if it ends there. */
void dj_draw_text(cairo_t *cr, GtkWidget *widget, double x, double y, double align,
                  const char *text, DjTextLook look, DjColor color);
/* The colour of text on the desktop's chrome, light or dark. */
DjColor dj_chrome_ink(void);

/* An area that draws with `live` as its data, again whenever that changes. */
GtkWidget *dj_live_area_new(DjLive *live, GtkAccessibleRole role, const char *label,
                            GtkDrawingAreaDrawFunc draw);
/* Calls `update` with `widget` and `live`, now and on each change, and keeps `live` alive. */
void dj_live_bind(DjLive *live, GtkWidget *widget, void (*update)(GtkWidget *, DjLive *));
/* The one that the widget was bound to. */
DjLive *dj_live_of(GtkWidget *widget);
