#include "editor/panels/own-properties.h"

#include <glib/gi18n-lib.h>

#include "common/typed-value.h"
#include "common/value-row.h"
#include "common/widgets.h"
#include "edit/select.h"
#include "editor/panels/records.h"
#include "parts/values.h"

struct _DjOwnProperties {
    AdwBin parent_instance;
    DjDocument *document;
    GArray *slots;
    GtkWidget *card, *add, *name, *kind, *problem;
};

G_DEFINE_FINAL_TYPE(DjOwnProperties, dj_own_properties_section, ADW_TYPE_BIN)

static bool store(DjValueRow *row, const DjValue *value, void *data, GError **error)
{
    DjOwnProperties *self = data;
    g_autofree char *label = g_strdup_printf(_("Change %s"), dj_value_row_label(row));
    DjLevel *level = dj_document_begin(self->document, label, NULL);

    dj_own_property_set(level, DJ_SLOTS(self->slots), dj_value_row_property(row), value);
    dj_document_commit(self->document);
    return true;
}

static void on_remove(GtkWidget *button, DjOwnProperties *self)
{
    DjValueRow *row = DJ_VALUE_ROW(gtk_widget_get_ancestor(button, DJ_TYPE_VALUE_ROW));
    DjLevel *level = dj_document_begin(self->document, _("Remove Property"), NULL);

    for (guint i = 0; i < self->slots->len; i++)
        dj_record_remove(level, g_array_index(self->slots, int, i), DJ_OWN_PROPERTY,
                         dj_value_row_property(row)->name);
    dj_document_commit(self->document);
}

static void add_row(DjOwnProperties *self, const DjProperty *property)
{
    DjValueRow *row = dj_value_row_new(dj_document_registry(self->document), property, store, self);
    GtkWidget *remove = dj_remove_button_new(property->name);

    g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), self);
    dj_value_row_add_button(row, remove);
    gtk_list_box_append(GTK_LIST_BOX(self->card), GTK_WIDGET(row));
}

void dj_own_properties_section_show(DjOwnProperties *self, const GArray *slots)
{
    const DjLevel *level = dj_document_level(self->document);
    g_autoptr(GArray) properties = dj_own_properties(level, DJ_SLOTS(slots));
    const DjProperty *each = (const DjProperty *)properties->data;
    g_autoptr(GString) key = g_string_new(NULL);

    g_array_append_vals(g_array_set_size(self->slots, 0), slots->data, slots->len);
    for (guint i = 0; i < properties->len; i++)
        g_string_append_printf(key, "%d%s\n", each[i].kind, each[i].name);
    if (dj_card_renew(self->card, key->str))
        for (guint i = 0; i < properties->len; i++)
            add_row(self, &each[i]);
    for (guint i = 0; i < properties->len; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->card), (int)i);
        DjCommonValue common = dj_own_property_value(level, DJ_SLOTS(slots), &each[i]);

        dj_value_row_show(DJ_VALUE_ROW(row), common);
        dj_value_clear(each[i].kind, &common.value);
    }
}

static bool add_property(DjOwnProperties *self, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name))));
    DjKind kind = dj_own_kinds[gtk_drop_down_get_selected(GTK_DROP_DOWN(self->kind))];

    if (!dj_text_is_storable(name, error))
        return false;
    DjLevel *level = dj_document_begin(self->document, _("Add Property"), NULL);
    bool added = dj_own_property_add(level, DJ_SLOTS(self->slots), name, kind, error);
    dj_document_commit(self->document);
    return added;
}

static void on_add(DjOwnProperties *self)
{
    g_autoptr(GError) error = NULL;

    if (add_property(self, &error)) {
        gtk_widget_grab_focus(self->add);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->add), FALSE);
        gtk_editable_set_text(GTK_EDITABLE(self->name), "");
    }
    dj_text_show(self->problem, error ? error->message : "");
}

static GtkWidget *form_new(DjOwnProperties *self)
{
    const char *kinds[] = {
        _("Number"), _("Whole number"), _("On or off"), _("Text"), _("Colour"), _("Vector"), NULL};
    G_STATIC_ASSERT(DJ_COUNT(kinds) == DJ_COUNT(dj_own_kinds) + 1);
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    GtkWidget *confirm = gtk_button_new_with_label(_("Add"));

    self->name = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Name"), NULL);
    self->kind = gtk_drop_down_new_from_strings(kinds);
    self->problem = dj_note_new("", "error");
    dj_name_widget(self->name, _("Name of the new property"));
    dj_name_widget(self->kind, _("Type of the new property"));
    gtk_widget_set_hexpand(self->kind, TRUE);
    gtk_widget_set_visible(self->problem, FALSE);
    gtk_box_append(GTK_BOX(form), self->name);
    gtk_box_append(GTK_BOX(form), dj_line_new(self->kind, confirm, NULL));
    gtk_box_append(GTK_BOX(form), self->problem);
    g_signal_connect_swapped(confirm, "clicked", G_CALLBACK(on_add), self);
    g_signal_connect_swapped(self->name, "activate", G_CALLBACK(on_add), self);
    return form;
}

static void on_add_toggled(DjOwnProperties *self)
{
    if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->add)))
        gtk_widget_grab_focus(self->name);
}

static void dj_own_properties_section_init(DjOwnProperties *self)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *form = form_new(self);

    self->slots = g_array_new(FALSE, FALSE, sizeof(int));
    self->card = dj_card_new(_("Add data of your own. Exports carry it to your game."));
    self->add = dj_icon_button(gtk_toggle_button_new(), "list-add-symbolic", _("Add a property"));
    g_object_bind_property(self->add, "active", form, "visible", G_BINDING_SYNC_CREATE);
    g_signal_connect_data(self->add, "notify::active", G_CALLBACK(on_add_toggled), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_box_append(GTK_BOX(content), form);
    gtk_box_append(GTK_BOX(content), self->card);
    adw_bin_set_child(ADW_BIN(self), dj_section_new(_("Your properties"), self->add, content));
}

GtkWidget *dj_own_properties_section_new(DjDocument *document)
{
    DjOwnProperties *self = g_object_new(DJ_TYPE_OWN_PROPERTIES, NULL);

    self->document = g_object_ref(document);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    g_object_unref(DJ_OWN_PROPERTIES(object)->document);
    g_array_unref(DJ_OWN_PROPERTIES(object)->slots);
    G_OBJECT_CLASS(dj_own_properties_section_parent_class)->finalize(object);
}

static void dj_own_properties_section_class_init(DjOwnPropertiesClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}
