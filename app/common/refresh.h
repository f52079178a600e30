/* Brings a widget up to date once the main loop is idle, however often it was asked, and not
 * before it is on screen. So a burst of edits costs one refresh, a page that is out of sight costs
 * none, and no row is replaced from within its own signal handler. */
#pragma once

#include <gtk/gtk.h>

typedef void (*DjRefreshFunc)(GtkWidget *widget);

/* The first refresh comes when the widget is first shown. */
void dj_refresh_init(GtkWidget *widget, DjRefreshFunc refresh);
void dj_refresh_soon(GtkWidget *widget);
/* Refreshes after each emission of a signal. */
void dj_refresh_on(GtkWidget *widget, void *source, const char *signal);
/* Waits for a pause in the requests. */
void dj_refresh_after_pause(GtkWidget *widget);
/* Waits for a pause only if there are so many parts that a refresh would be felt. */
void dj_refresh_for_parts(GtkWidget *widget, int n_parts);
/* Carries out a refresh that is waiting. */
void dj_refresh_flush(GtkWidget *widget);

/* More parts than this are not followed during a drag. */
#define DJ_MANY_PARTS 200
