#include "editor/panels/ref-picker.h"

#include <glib/gi18n-lib.h>

#include "edit/select.h"
#include "editor/panels/pieces.h"
#include "registry/values.h"

typedef struct {
    DjDocument *document;
    DjValueRow *row;
    GArray *before; /* The selection to go back to, or NULL when not picking. */
    bool touched;
} Picker;

static Picker *picker_of(void *row)
{
    return g_object_get_data(row, "dj-picker");
}

bool dj_ref_picker_is_active(DjValueRow *row)
{
    return picker_of(row) && picker_of(row)->before;
}

static void begin(Picker *self)
{
    g_auto(GStrv) ids = dj_words_split(dj_value_row_text(self->row));
    g_autoptr(GArray) named = dj_slots_new(NULL, 0);
    int count = 0;
    const int *selection = dj_document_selection(self->document, &count);

    self->before = dj_slots_new(selection, count);
    for (char **id = ids; *id; id++) {
        int slot = dj_level_find(dj_document_level(self->document), *id);
        if (slot >= 0)
            g_array_append_val(named, slot);
    }
    dj_document_select(self->document, DJ_SLOTS(named));
    self->touched = false;
    dj_document_tell(self->document, _("Select the parts for “%s”, then press the tick."),
                     dj_value_row_label(self->row));
}

static void finish(Picker *self)
{
    g_autoptr(GArray) before = g_steal_pointer(&self->before);
    g_autoptr(GString) ids = g_string_new(NULL);
    int count = 0;
    const int *selection = dj_document_selection(self->document, &count);

    for (int i = 0; i < count; i++)
        g_string_append_printf(
            ids, "%s ", dj_part_id(dj_level_get(dj_document_level(self->document), selection[i])));
    if (self->touched) {
        dj_value_row_revert(self->row);
        dj_value_row_enter_text(self->row, ids->str);
    }
    dj_document_select(self->document, DJ_SLOTS(before));
}

static void on_toggled(GtkWidget *button, Picker *self)
{
    bool active = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button));

    dj_button_change_icon(button, active ? "object-select-symbolic" : "find-location-symbolic");
    if (active)
        begin(self);
    else
        finish(self);
}

static void on_selection_changed(DjValueRow *row)
{
    picker_of(row)->touched = true;
}

static void picker_free(void *data)
{
    Picker *self = data;

    g_clear_pointer(&self->before, g_array_unref);
    g_object_unref(self->document);
    g_free(self);
}

GtkWidget *dj_ref_picker_new(DjDocument *document, DjValueRow *row)
{
    GtkWidget *toggle = dj_icon_button(gtk_toggle_button_new(), "find-location-symbolic",
                                       _("Pick the parts by selecting them"));
    Picker *self = g_new(Picker, 1);

    *self = (Picker){g_object_ref(document), row};
    g_object_set_data_full(G_OBJECT(row), "dj-picker", self, picker_free);
    g_signal_connect(toggle, "toggled", G_CALLBACK(on_toggled), self);
    g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), row,
                            G_CONNECT_SWAPPED);
    return toggle;
}
