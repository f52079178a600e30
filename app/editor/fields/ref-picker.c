#include "editor/fields/ref-picker.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "edit/select.h"
#include "parts/bodies.h"
#include "parts/values.h"

typedef struct {
    DjDocument *document;
    DjValueRow *row;
    GtkToggleButton *toggle;
    GtkEventController *keys; /* On the window while picking; otherwise NULL. */
} Picker;

/* A click on a traced body selects its corners and its picture too, but means only the body.
 * Returns the picked riders of picked parts and, where those parts are plates, their corners. */
static GArray *find_bystanders(const DjLevel *level, const GArray *slots)
{
    g_autoptr(GArray) picked = dj_slots_new(DJ_SLOTS(slots));
    GArray *bystanders = dj_slots_new(NULL, 0);

    for (guint i = 0; i < picked->len; i++) {
        int rider = g_array_index(picked, int, i);
        int host = dj_ridden_slot(level, dj_level_get(level, rider));
        if (!dj_slots_contain(picked, host))
            continue;

        const DjPart *part = dj_level_get(level, host);
        g_array_append_val(bystanders, rider);
        for (int k = 0; dj_part_is_plate(part) && k < dj_part_n_on(part); k++)
            g_array_append_vals(bystanders, (int[]){dj_end_slot(level, part, k)}, 1);
    }
    dj_slots_sort(bystanders);
    return bystanders;
}

static void enter_parts(Picker *self, const GArray *slots)
{
    const DjLevel *level = dj_document_level(self->document);
    g_autoptr(GString) ids = g_string_new(NULL);
    g_autoptr(GArray) bystanders = find_bystanders(level, slots);

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        if (!dj_slots_contain(bystanders, slot))
            g_string_append_printf(ids, "%s ", dj_part_id(dj_level_get(level, slot)));
    }
    dj_value_row_revert(self->row);
    dj_value_row_enter_text(self->row, ids->str);
}

static void on_picked(const GArray *slots, void *data)
{
    Picker *self = data;
    g_autoptr(GtkEventController) keys = g_steal_pointer(&self->keys);
    GtkWidget *window = gtk_event_controller_get_widget(keys);

    if (window)
        gtk_widget_remove_controller(window, keys);
    gtk_toggle_button_set_active(self->toggle, FALSE);
    if (slots)
        enter_parts(self, slots);
}

static gboolean on_key_pressed(Picker *self, guint key)
{
    if (key != GDK_KEY_Escape)
        return GDK_EVENT_PROPAGATE;
    dj_document_end_picking(self->document, false);
    return GDK_EVENT_STOP;
}

static void start(Picker *self)
{
    g_auto(GStrv) ids = dj_words_split(dj_value_row_text(self->row));
    g_autoptr(GArray) named = dj_slots_new(NULL, 0);

    for (char **id = ids; *id; id++) {
        int slot = dj_level_find(dj_document_level(self->document), *id);
        if (slot >= 0)
            g_array_append_val(named, slot);
    }
    /* In the capture phase, so that Escape cancels wherever the focus is. */
    self->keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(self->keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(self->keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self->row))),
                              g_object_ref(self->keys));
    dj_document_start_picking(
        self->document,
        _("Click or box the parts to refer to. Shift adds, Enter accepts, and Escape cancels."),
        DJ_SLOTS(named), on_picked, self);
    dj_document_tell(self->document, _("Select the parts for “%s”, then press the tick."),
                     dj_value_row_label(self->row));
}

static void on_toggled(Picker *self)
{
    bool active = gtk_toggle_button_get_active(self->toggle);

    dj_button_change_icon(GTK_WIDGET(self->toggle),
                          active ? "object-select-symbolic" : "find-location-symbolic");
    if (active)
        start(self);
    else if (self->keys)
        dj_document_end_picking(self->document, true);
}

/* The row has left the window, as it does when another tab comes to the front. */
static void on_root_changed(Picker *self)
{
    if (self->keys)
        dj_document_end_picking(self->document, false);
}

static void picker_free(void *data)
{
    Picker *self = data;

    g_object_unref(self->document);
    g_free(self);
}

GtkWidget *dj_ref_picker_new(DjDocument *document, DjValueRow *row)
{
    GtkWidget *toggle = dj_icon_button(gtk_toggle_button_new(), "find-location-symbolic",
                                       _("Pick the parts by selecting them"));
    Picker *self = g_new(Picker, 1);

    *self = (Picker){g_object_ref(document), row, GTK_TOGGLE_BUTTON(toggle)};
    g_object_set_data_full(G_OBJECT(toggle), "dj-picker", self, picker_free);
    g_signal_connect_swapped(toggle, "toggled", G_CALLBACK(on_toggled), self);
    g_signal_connect_swapped(toggle, "notify::root", G_CALLBACK(on_root_changed), self);
    return toggle;
}
