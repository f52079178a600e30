#include "common/value-entry.h"

#include <stdbool.h>

struct _DjValueEntry {
    GtkEntry parent_instance;
};

G_DEFINE_FINAL_TYPE(DjValueEntry, dj_value_entry, GTK_TYPE_ENTRY)

enum { PROP_SHORTENED = 1 };

static const char *text_of(GtkWidget *widget)
{
    return gtk_editable_get_text(GTK_EDITABLE(widget));
}

/* NULL if the entry is to be drawn as usual. */
static PangoLayout *shortened_layout(GtkWidget *widget)
{
    if (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN)
        return NULL;

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text_of(widget));
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, gtk_widget_get_width(widget) * PANGO_SCALE);
    pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
    return pango_layout_is_ellipsized(layout) ? g_steal_pointer(&layout) : NULL;
}

static bool is_shortened(GtkWidget *widget)
{
    g_autoptr(PangoLayout) layout = shortened_layout(widget);

    return layout != NULL;
}

static void dj_value_entry_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    g_autoptr(PangoLayout) layout = shortened_layout(widget);
    int height = 0;

    if (!layout) {
        GTK_WIDGET_CLASS(dj_value_entry_parent_class)->snapshot(widget, snapshot);
        return;
    }
    pango_layout_get_pixel_size(layout, NULL, &height);
    int top = (gtk_widget_get_height(widget) - height) / 2;
    gtk_snapshot_render_layout(snapshot, gtk_widget_get_style_context(widget), 0, top, layout);
}

static gboolean dj_value_entry_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip)
{
    if (!is_shortened(widget))
        return FALSE;
    gtk_tooltip_set_text(tooltip, text_of(widget));
    return TRUE;
}

static void dj_value_entry_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, is_shortened(GTK_WIDGET(object)));
}

static void dj_value_entry_class_init(DjValueEntryClass *klass)
{
    G_OBJECT_CLASS(klass)->get_property = dj_value_entry_get_property;
    GTK_WIDGET_CLASS(klass)->snapshot = dj_value_entry_snapshot;
    GTK_WIDGET_CLASS(klass)->query_tooltip = dj_value_entry_query_tooltip;
    g_object_class_install_property(
        G_OBJECT_CLASS(klass), PROP_SHORTENED,
        g_param_spec_boolean("shortened", NULL, NULL, FALSE,
                             G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void dj_value_entry_init(DjValueEntry *self)
{
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    g_signal_connect(self, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
    g_signal_connect(self, "changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
