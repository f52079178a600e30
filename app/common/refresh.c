#include "common/refresh.h"

enum { PAUSE_MS = 150 };

typedef struct {
    GtkWidget *widget;
    DjRefreshFunc refresh;
    guint source;
    bool stale;
} Refresh;

static Refresh *refresh_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "dj-refresh");
}

void dj_refresh_flush(GtkWidget *widget)
{
    Refresh *self = refresh_of(widget);

    if (!self || !self->stale)
        return;
    g_clear_handle_id(&self->source, g_source_remove);
    self->stale = false;
    self->refresh(widget);
}

static void on_due(void *data)
{
    Refresh *self = data;

    self->source = 0;
    /* A hidden widget is refreshed too, since its refresh may make it visible. */
    if (gtk_widget_get_mapped(self->widget) || !gtk_widget_get_visible(self->widget))
        dj_refresh_flush(self->widget);
}

static void request(GtkWidget *widget, guint delay_ms)
{
    Refresh *self = refresh_of(widget);

    if (!self)
        return;
    self->stale = true;
    g_clear_handle_id(&self->source, g_source_remove);
    self->source = g_timeout_add_once(delay_ms, on_due, self);
}

void dj_refresh_soon(GtkWidget *widget)
{
    request(widget, 0);
}

void dj_refresh_after_pause(GtkWidget *widget)
{
    request(widget, PAUSE_MS);
}

void dj_refresh_for_parts(GtkWidget *widget, int n_parts)
{
    request(widget, n_parts > DJ_MANY_PARTS ? PAUSE_MS : 0);
}

void dj_refresh_on(GtkWidget *widget, void *source, const char *signal)
{
    g_signal_connect_object(source, signal, G_CALLBACK(dj_refresh_soon), widget, G_CONNECT_SWAPPED);
}

static void on_map(GtkWidget *widget)
{
    if (refresh_of(widget) && refresh_of(widget)->stale)
        dj_refresh_soon(widget);
}

static void on_destroy(GtkWidget *widget)
{
    if (refresh_of(widget))
        g_clear_handle_id(&refresh_of(widget)->source, g_source_remove);
    g_object_set_data(G_OBJECT(widget), "dj-refresh", NULL);
}

void dj_refresh_init(GtkWidget *widget, DjRefreshFunc refresh)
{
    Refresh *self = g_new(Refresh, 1);

    *self = (Refresh){.widget = widget, .refresh = refresh, .stale = true};
    g_object_set_data_full(G_OBJECT(widget), "dj-refresh", self, g_free);
    g_signal_connect(widget, "map", G_CALLBACK(on_map), NULL);
    g_signal_connect(widget, "destroy", G_CALLBACK(on_destroy), NULL);
}
