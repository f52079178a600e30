#include "editor/panels/wires-section.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "edit/wires.h"

#define CARD_KEY "dj-card"
#define SLOT_KEY "dj-slot"

enum { MOST_ROWS = 20 };

static void on_clicked(GObject *button, DjDocument *document)
{
    int slot = GPOINTER_TO_INT(g_object_get_data(button, SLOT_KEY));

    if (dj_is_selectable(dj_document_level(document), slot))
        dj_document_select(document, &slot, 1);
}

static const char *first_id(const DjPart *wire, const char *property)
{
    DjValue ids = dj_part_get(wire, property);

    return ids.count > 0 ? ids.refs[0] : "";
}

static char *describe(const DjLevel *level, int slot)
{
    const DjPart *wire = dj_level_get(level, slot);
    DjWireForm form = dj_wire_form(dj_part_type(wire));
    const char *target = first_id(wire, form.targets);

    return g_strdup_printf(
        "%s → %s%s: %s", first_id(wire, form.source), target,
        dj_part_get(wire, form.targets).count > 1 ? "…" : "",
        dj_input_label(level, dj_level_find(level, target), dj_part_text(wire, form.input)));
}

static GtkWidget *button_new(DjDocument *document, int slot)
{
    g_autofree char *text = describe(dj_document_level(document), slot);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", dj_label_new(text, NULL),
                                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);

    dj_name_widget(button, text);
    g_object_set_data(G_OBJECT(button), SLOT_KEY, GINT_TO_POINTER(slot));
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_clicked), document, 0);
    return button;
}

void dj_wires_section_show(GtkWidget *section, DjDocument *document, const GArray *slots)
{
    const DjLevel *level = dj_document_level(document);
    GtkWidget *card = g_object_get_data(G_OBJECT(section), CARD_KEY);
    g_autoptr(GArray) wires =
        slots->len == 1 ? dj_select_wires(level, slots, DJ_EITHER_END) : dj_slots_new(NULL, 0);
    g_autoptr(GString) key = g_string_new(NULL);
    guint n_rows = MIN(wires->len, MOST_ROWS);

    gtk_widget_set_visible(section, wires->len > 0);
    for (guint i = 0; i < n_rows; i++) {
        g_autofree char *text = describe(level, g_array_index(wires, int, i));
        g_string_append_printf(key, "%u %d %s\n", wires->len, g_array_index(wires, int, i), text);
    }
    if (!dj_card_renew(card, key->str))
        return;
    for (guint i = 0; i < n_rows; i++)
        dj_card_add(card, button_new(document, g_array_index(wires, int, i)));
    if (wires->len > n_rows)
        dj_card_add(card, dj_label_new("…", "dim-label"));
}

GtkWidget *dj_wires_section_new(void)
{
    GtkWidget *card = dj_card_new(NULL);
    GtkWidget *section = dj_section_new(_("Wires"), NULL, card);

    gtk_widget_set_name(section, "wires_section");
    g_object_set_data(G_OBJECT(section), CARD_KEY, card);
    return section;
}
