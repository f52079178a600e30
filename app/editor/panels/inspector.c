#include "editor/panels/inspector.h"

#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/widgets.h"
#include "edit/bodies.h"
#include "edit/locks.h"
#include "editor/fields/property-rows.h"
#include "editor/panels/own-properties.h"
#include "editor/panels/prefab-section.h"
#include "editor/panels/scroll-anchor.h"
#include "editor/panels/wires-section.h"
#include "parts/materials.h"

/* The selected parts of one type. Once made, a section is kept for the next selection. */
typedef struct {
    GtkWidget *section, *aside, *rows;
    GArray *slots;
    bool are_points; /* Of the selected plates, and not selected themselves. */
} TypeSection;

struct _DjInspector {
    AdwBin parent_instance;
    DjDocument *document;
    GArray *shown;       /* The slots on show. */
    GHashTable *by_type; /* TypeSection, by the type's name. */
    enum { ANY_PARTICLES, ONLY_POINTS, POINTS_OF_PLATES } particles; /* On show. */
    GtkScrolledWindow *page;
    GtkWidget *prefab, *material, *types, *wires, *level_head, *level_tail, *look, *look_rows,
        *names, *name_rows, *own;
};

G_DEFINE_FINAL_TYPE(DjInspector, dj_inspector, ADW_TYPE_BIN)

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
    found = g_new0(TypeSection, 1);
    found->slots = g_array_new(FALSE, FALSE, sizeof(int));
    found->rows = dj_property_rows_new(self->document);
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
    /* Most selections include particles, so their section goes last. */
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
        type->are_points ? g_strdup(_("all its points"))
        : count == 1
            ? g_strdup(dj_part_id(dj_level_get(level, g_array_index(type->slots, int, 0))))
            : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u selected", "%'u selected", count),
                              count);

    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(type->rows), DJ_SLOTS(type->slots));
    gtk_label_set_text(GTK_LABEL(type->aside), aside);
    gtk_widget_set_visible(type->section, count > 0);
    g_array_set_size(type->slots, 0);
}

/* A body's point has no mass and no disc. */
static bool applies_to_particles(const DjProperty *property, void *data)
{
    DjInspector *self = data;

    if (g_str_equal(property->name, "at"))
        return self->particles != POINTS_OF_PLATES;
    return self->particles == ANY_PARTICLES || g_str_equal(property->name, "velocity") ||
           g_str_equal(property->name, "fixed");
}

/* A part such as a bomb covers its one particle, which has its place, mass and size. */
static GArray *find_shown_particles(const DjLevel *level, const GArray *shown)
{
    GArray *particles = dj_select_particles(level, DJ_SLOTS(shown));

    if (particles->len > 0)
        return particles;
    for (guint i = 0; i < shown->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(shown, int, i));
        const DjPartType *type = dj_part_type(part);
        bool covers = type && (type->flags & DJ_HIDES_PARTICLES) && dj_part_n_on(part) == 1;
        int slot = covers ? dj_level_find(level, dj_part_on(part, 0)) : -1;

        if (slot >= 0 && !dj_level_body_member(level, slot).body && dj_find_lock(level, slot) < 0)
            g_array_append_val(particles, slot);
    }
    dj_slots_sort(particles);
    return particles;
}

/* Plates that are selected without any particle stand for their points, which say how a body
 * starts. */
static void show_particles(DjInspector *self)
{
    const DjLevel *level = dj_document_level(self->document);
    g_autoptr(GArray) particles = find_shown_particles(level, self->shown);

    self->particles = particles->len > 0 ? ONLY_POINTS : POINTS_OF_PLATES;
    for (guint i = 0; i < particles->len; i++)
        if (!dj_level_body_member(level, g_array_index(particles, int, i)).body)
            self->particles = ANY_PARTICLES;
    if (self->particles == POINTS_OF_PLATES) {
        g_autoptr(GArray) plates = dj_select_plates(level, DJ_SLOTS(self->shown));
        g_autoptr(GArray) whole = dj_select_with_points(level, DJ_SLOTS(plates));
        for (guint i = 0; i < whole->len; i++) {
            int slot = g_array_index(whole, int, i);
            if (dj_part_is_particle(dj_level_get(level, slot)) && dj_find_lock(level, slot) < 0)
                g_array_append_val(particles, slot);
        }
    }
    if (particles->len == 0)
        return;

    TypeSection *section = section_for(self, dj_level_get(level, *(int *)particles->data));
    g_array_append_vals(section->slots, particles->data, particles->len);
    section->are_points = self->particles == POINTS_OF_PLATES;
    dj_property_rows_set_filter(DJ_PROPERTY_ROWS(section->rows), applies_to_particles, self);
}

static void show_types(DjInspector *self)
{
    const DjLevel *level = dj_document_level(self->document);

    for (guint i = 0; i < self->shown->len; i++) {
        int slot = g_array_index(self->shown, int, i);
        if (!dj_part_is_particle(dj_level_get(level, slot)))
            g_array_append_val(section_for(self, dj_level_get(level, slot))->slots, slot);
    }
    show_particles(self);
    g_hash_table_foreach(self->by_type, show_type, (void *)level);
}

/* While the section is folded, its rows follow no parts. */
static void show_look(DjInspector *self)
{
    bool is_open = gtk_expander_get_expanded(GTK_EXPANDER(self->look));

    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(self->look_rows), (const int *)self->shown->data,
                               is_open ? (int)self->shown->len : 0);
    gtk_widget_set_visible(self->look, self->shown->len > 0);
}

/* Most levels have no materials, and no use for the row. */
static void show_material(DjInspector *self)
{
    const DjLevel *level = dj_document_level(self->document);
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    bool applies = false;

    for (int i = 0; i < dj_part_n_children(root); i++)
        applies |= g_str_equal(dj_part_type_name(dj_part_child(root, i)), DJ_MATERIAL);
    for (guint i = 0; !applies && i < self->shown->len; i++)
        applies = dj_part_material_name(dj_level_get(level, g_array_index(self->shown, int, i)));
    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(self->material), (const int *)self->shown->data,
                               applies ? (int)self->shown->len : 0);
}

static GArray *selected_parts(DjDocument *document)
{
    int count = 0;
    const int *slots = dj_document_selection(document, &count);

    for (; count > 0 && *slots < DJ_FIRST_SLOT; count--)
        slots++;
    return dj_slots_new(slots, count);
}

static void refresh(GtkWidget *widget)
{
    DjInspector *self = DJ_INSPECTOR(widget);
    g_autoptr(GArray) selected = selected_parts(self->document);
    g_autoptr(GArray) level_slot = dj_slots_new((const int[]){DJ_SLOT_LEVEL}, 1);
    bool any = selected->len > 0;

    if (dj_document_is_picking(self->document))
        return;
    if (selected->len != self->shown->len ||
        (any && memcmp(selected->data, self->shown->data, selected->len * sizeof(int)) != 0)) {
        dj_value_rows_leave(widget, self->document);
        dj_scroll_anchor_release(self->page);
    }
    /* The level's page and a part's have different rows, so the scroll position is reset. */
    if (any != (self->shown->len > 0))
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->page), 0);
    g_array_unref(self->shown);
    self->shown = g_array_ref(selected);

    dj_prefab_section_show(self->prefab, dj_document_level(self->document), selected);
    show_types(self);
    dj_wires_section_show(self->wires, self->document, selected);
    show_material(self);
    show_look(self);
    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(self->name_rows), DJ_SLOTS(selected));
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
    GtkWidget *rows = dj_property_rows_new(self->document);

    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(rows), &slot, 1);
    gtk_box_append(GTK_BOX(column), dj_section_new(title, NULL, rows));
}

static void add_level_sections(DjInspector *self)
{
    self->level_head = dj_column_new();
    add_settings(self, self->level_head, _("Level"), DJ_SLOT_LEVEL);
    add_settings(self, self->level_head, _("Physics"), DJ_SLOT_PHYSICS);

    self->level_tail = dj_column_new();
    add_settings(self, self->level_tail, _("View and bounds"), DJ_SLOT_VIEW);
}

static void add_look_section(DjInspector *self)
{
    self->look_rows = dj_property_rows_new(self->document);
    dj_property_rows_set_subject(DJ_PROPERTY_ROWS(self->look_rows), DJ_ROWS_OF_LOOK);
    gtk_widget_set_margin_top(self->look_rows, 4);
    self->look = g_object_new(GTK_TYPE_EXPANDER, "name", "look", "label", _("Look"), "child",
                              self->look_rows, NULL);
    gtk_widget_add_css_class(gtk_expander_get_label_widget(GTK_EXPANDER(self->look)), "heading");
    g_signal_connect_swapped(self->look, "notify::expanded", G_CALLBACK(show_look), self);
}

GtkWidget *dj_inspector_new(DjDocument *document, GtkWidget *plot, GtkWidget *checks)
{
    DjInspector *self = g_object_new(DJ_TYPE_INSPECTOR, NULL);
    GtkWidget *column = dj_column_new();

    self->document = g_object_ref(document);
    self->prefab = dj_prefab_section_new();
    self->types = dj_column_new();
    self->wires = dj_wires_section_new();
    self->name_rows = dj_property_rows_new(self->document);
    self->names = dj_section_new(_("Names"), NULL, self->name_rows);
    self->own = dj_own_properties_section_new(document);
    dj_property_rows_set_subject(DJ_PROPERTY_ROWS(self->name_rows), DJ_ROWS_OF_NAMES);
    self->material = dj_property_rows_new(self->document);
    dj_property_rows_set_subject(DJ_PROPERTY_ROWS(self->material), DJ_ROWS_OF_MATERIAL);
    add_look_section(self);
    add_level_sections(self);

    GtkWidget *sections[] = {self->prefab,     self->material,   self->types, self->wires,
                             self->look,       self->level_head, plot,        checks,
                             self->level_tail, self->names,      self->own};
    for (int i = 0; i < DJ_COUNT(sections); i++)
        if (sections[i])
            gtk_box_append(GTK_BOX(column), sections[i]);
    self->page = GTK_SCROLLED_WINDOW(dj_page_new(column));
    dj_scroll_anchor_attach(self->page, column);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->page));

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
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
