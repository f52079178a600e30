#include "editor/panels/inspector.h"

#include <glib/gi18n-lib.h>

#include "edit/select.h"
#include "editor/panels/own-properties.h"
#include "editor/panels/pieces.h"
#include "editor/panels/property-rows.h"
#include "editor/panels/refresh.h"
#include "editor/panels/rules-section.h"
#include "editor/panels/value-row.h"

/* The selected parts of one type. Once made, a section is kept for the next selection. */
typedef struct {
    GtkWidget *section, *aside, *rows;
    GArray *slots;
} TypeSection;

struct _DjInspector {
    AdwBin parent_instance;
    DjDocument *document;
    GArray *shown;       /* The slots on show. */
    GHashTable *by_type; /* TypeSection, by the type's name. */
    GPtrArray *all_rows; /* DjPropertyRows */
    GtkWidget *types, *level_head, *level_tail, *names, *core_rows, *own;
};

G_DEFINE_FINAL_TYPE(DjInspector, dj_inspector, ADW_TYPE_BIN)

static GtkWidget *rows_new(DjInspector *self)
{
    GtkWidget *rows = dj_property_rows_new(self->document);

    g_ptr_array_add(self->all_rows, rows);
    return rows;
}

static void type_section_free(void *data)
{
    g_array_unref(((TypeSection *)data)->slots);
    g_free(data);
}

static GtkWidget *missing_plugin_note(const char *type_name)
{
    g_autofree char *text = g_strdup_printf(
        _("No loaded plugin provides “%s”. The part’s data is kept, but it cannot run."),
        type_name);

    return dj_status_line_new(DJ_STATUS_WARNING, text);
}

static TypeSection *section_for(DjInspector *self, const DjPart *part)
{
    const DjRegistry *registry = dj_document_registry(self->document);
    const DjPartType *type = dj_part_type(part);
    const char *name = dj_part_type_name(part);
    TypeSection *found = g_hash_table_lookup(self->by_type, name);

    if (found)
        return found;
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    found = g_new(TypeSection, 1);
    found->slots = g_array_new(FALSE, FALSE, sizeof(int));
    found->rows = rows_new(self);
    found->aside = dj_label_new("", "dim-label");
    found->section =
        dj_section_new(type && type->label ? dj_registry_translate(registry, type->label) : name,
                       found->aside, content);
    gtk_label_set_xalign(GTK_LABEL(found->aside), 1);
    if (type && type->help)
        gtk_widget_set_tooltip_text(found->section, dj_registry_translate(registry, type->help));
    if (!type)
        gtk_box_append(GTK_BOX(content), missing_plugin_note(name));
    gtk_box_append(GTK_BOX(content), found->rows);
    /* Particles come with most selections, and are seldom what was meant. */
    (dj_part_is_particle(part) ? gtk_box_append : gtk_box_prepend)(GTK_BOX(self->types),
                                                                   found->section);
    g_hash_table_insert(self->by_type, g_strdup(name), found);
    return found;
}

static void show_type(void *name, void *value, void *level)
{
    TypeSection *type = value;
    guint count = type->slots->len;
    g_autofree char *aside =
        count == 1
            ? g_strdup(dj_part_id(dj_level_get(level, g_array_index(type->slots, int, 0))))
            : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u selected", "%'u selected", count),
                              count);

    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(type->rows), DJ_SLOTS(type->slots));
    gtk_label_set_text(GTK_LABEL(type->aside), aside);
    gtk_widget_set_visible(type->section, count > 0);
    g_array_set_size(type->slots, 0);
}

static void show_types(DjInspector *self)
{
    const DjLevel *level = dj_document_level(self->document);

    for (guint i = 0; i < self->shown->len; i++) {
        int slot = g_array_index(self->shown, int, i);
        g_array_append_val(section_for(self, dj_level_get(level, slot))->slots, slot);
    }
    g_hash_table_foreach(self->by_type, show_type, (void *)level);
}

static GArray *selected_parts(DjDocument *document)
{
    int count = 0;
    const int *slots = dj_document_selection(document, &count);

    for (; count > 0 && *slots < DJ_FIRST_SLOT; count--)
        slots++;
    return dj_slots_new(slots, count);
}

static bool is_picking(DjInspector *self)
{
    for (guint i = 0; i < self->all_rows->len; i++)
        if (dj_property_rows_is_picking(self->all_rows->pdata[i]))
            return true;
    return false;
}

static void refresh(GtkWidget *widget)
{
    DjInspector *self = DJ_INSPECTOR(widget);
    g_autoptr(GArray) selected = selected_parts(self->document);
    g_autoptr(GArray) level_slot = dj_slots_new((const int[]){DJ_SLOT_LEVEL}, 1);
    bool any = selected->len > 0;

    if (is_picking(self))
        return;
    if (selected->len != self->shown->len ||
        (any && memcmp(selected->data, self->shown->data, selected->len * sizeof(int)) != 0))
        dj_value_rows_leave(widget, self->document);
    /* The level's page and a part's have nothing at the same height. */
    if (any != (self->shown->len > 0))
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(
                                     GTK_SCROLLED_WINDOW(adw_bin_get_child(ADW_BIN(self)))),
                                 0);
    g_array_unref(self->shown);
    self->shown = g_array_ref(selected);

    show_types(self);
    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(self->core_rows), DJ_SLOTS(selected));
    dj_own_properties_section_show(DJ_OWN_PROPERTIES(self->own), any ? selected : level_slot);
    gtk_widget_set_visible(self->types, any);
    gtk_widget_set_visible(self->names, any);
    gtk_widget_set_visible(self->level_head, !any);
    gtk_widget_set_visible(self->level_tail, !any);
}

static void on_document_changed(DjInspector *self)
{
    dj_refresh_for_parts(GTK_WIDGET(self), dj_document_n_selected(self->document));
}

static void add_settings(DjInspector *self, GtkWidget *column, const char *title, int slot)
{
    GtkWidget *rows = rows_new(self);

    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(rows), &slot, 1);
    gtk_box_append(GTK_BOX(column), dj_section_new(title, NULL, rows));
}

static void add_level_sections(DjInspector *self)
{
    self->level_head = dj_column_new();
    add_settings(self, self->level_head, _("Level"), DJ_SLOT_LEVEL);
    add_settings(self, self->level_head, _("Physics"), DJ_SLOT_PHYSICS);

    self->level_tail = dj_column_new();
    add_settings(self, self->level_tail, _("Rules"), DJ_SLOT_RULES);
    gtk_box_append(GTK_BOX(self->level_tail), dj_allowed_tools_new(self->document));
    gtk_box_append(GTK_BOX(self->level_tail), dj_allowed_ranges_new(self->document));
    add_settings(self, self->level_tail, _("View and bounds"), DJ_SLOT_VIEW);
}

GtkWidget *dj_inspector_new(DjDocument *document, GtkWidget *plot, GtkWidget *checks)
{
    DjInspector *self = g_object_new(DJ_TYPE_INSPECTOR, NULL);
    GtkWidget *column = dj_column_new();

    self->document = g_object_ref(document);
    self->types = dj_column_new();
    self->core_rows = rows_new(self);
    self->names = dj_section_new(_("Names"), NULL, self->core_rows);
    self->own = dj_own_properties_section_new(document);
    dj_property_rows_use_core(DJ_PROPERTY_ROWS(self->core_rows));
    add_level_sections(self);

    GtkWidget *sections[] = {self->types,      self->level_head, plot,     checks,
                             self->level_tail, self->names,      self->own};
    for (int i = 0; i < DJ_COUNT(sections); i++)
        if (sections[i])
            gtk_box_append(GTK_BOX(column), sections[i]);
    adw_bin_set_child(ADW_BIN(self), dj_page_new(column));

    g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "settled", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    refresh(GTK_WIDGET(self));
    return GTK_WIDGET(self);
}

static void dj_inspector_finalize(GObject *object)
{
    DjInspector *self = DJ_INSPECTOR(object);

    g_array_unref(self->shown);
    g_hash_table_unref(self->by_type);
    g_ptr_array_unref(self->all_rows);
    g_object_unref(self->document);
    G_OBJECT_CLASS(dj_inspector_parent_class)->finalize(object);
}

static void dj_inspector_class_init(DjInspectorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_inspector_finalize;
}

static void dj_inspector_init(DjInspector *self)
{
    self->shown = g_array_new(FALSE, FALSE, sizeof(int));
    self->by_type = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, type_section_free);
    self->all_rows = g_ptr_array_new();
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
