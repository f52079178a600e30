#include "editor/panels/rules-section.h"

#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/value-row.h"
#include "common/widgets.h"
#include "edit/own-tools.h"
#include "editor/panels/add-menu.h"
#include "editor/panels/collection-name.h"
#include "editor/panels/records.h"
#include "editor/panels/rules-patterns.h"
#include "editor/panels/tool-names.h"
#include "game/allowances.h"
#include "modules/error.h"
#include "parts/patterns.h"

enum { N_FIELDS = 2 };

/* One kind of child of <rules>. */
typedef struct {
    const char *element;
    const char *title, *add, *empty;
    /* The names for which a record would have an effect on this level. */
    GPtrArray *(*list)(const DjLevel *level);
    char *(*label)(const DjRegistry *registry, const char *name);
    /* Declares the record's numbers. False if it has none. */
    bool (*declare)(const DjLevel *level, const DjPart *record, DjProperty fields[N_FIELDS]);
} RuleKind;

typedef struct {
    const RuleKind *kind;
    DjDocument *document;
    GtkWidget *card;
} Rules;

/* ---- <allow> ---- */

static GPtrArray *tool_names(const DjLevel *level)
{
    GPtrArray *names = dj_tool_names(dj_level_registry(level));

    g_ptr_array_extend_and_steal(names,
                                 dj_record_names(dj_level_get(level, DJ_SLOT_LEVEL), DJ_MATERIAL));
    return names;
}

static char *tool_label(const DjRegistry *registry, const char *name)
{
    return g_strdup(dj_tool_label(registry, name));
}

/* What a cost is for, or NULL if it is for each use. */
static const char *price_unit(const DjLevel *level, const DjPart *record)
{
    DjTypedTool with = dj_allowance_read(level, record).with;

    return dj_tool_is_priced_by_area(with)     ? "/m²"
           : dj_tool_is_priced_by_length(with) ? "/m"
                                               : NULL;
}

static bool declare_allowance(const DjLevel *level, const DjPart *record,
                              DjProperty fields[N_FIELDS])
{
    fields[0] = *dj_part_find_property(record, "cost");
    fields[0].unit = price_unit(level, record);
    fields[1] = *dj_part_find_property(record, "most");
    return true;
}

static const RuleKind allowances = {
    "allow",
    N_("Players’ tools"),
    N_("Allow a tool"),
    N_("Players can build nothing until you allow a tool."),
    tool_names,
    tool_label,
    declare_allowance,
};

/* ---- <range> ---- */

static void add_types_made_by(GHashTable *types, const DjLevel *level, const DjAllowance *allowance)
{
    const DjPartType *type = allowance->with.type;

    if (allowance->with.tool) {
        g_hash_table_add(types, (void *)type);
        if (type->max_particles > 0) /* The particle is the first type. */
            g_hash_table_add(types, (void *)*dj_registry_types(dj_level_registry(level)));
        return;
    }

    g_autoptr(DjLevel) build = dj_level_copy(level);
    int first_slot = dj_level_n_slots(level);
    dj_allowance_place(build, first_slot, allowance, dj_bare_spot(dj_vec(0, 0)));
    for (int slot = first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;)
        g_hash_table_add(types, (void *)dj_part_type(dj_level_get(build, slot)));
}

/* Those of the parts that players can make. */
static GPtrArray *property_names(const DjLevel *level)
{
    const DjRegistry *registry = dj_level_registry(level);
    DJ_AUTOFREE DjAllowances allowed = dj_rules_allowances(level);
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    DJ_ARRAY_EACH(allowance, allowed)
        add_types_made_by(made, level, allowance);
    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++)
        for (int i = 0; g_hash_table_contains(made, *type) && i < (*type)->n_properties; i++)
            if (!((*type)->properties[i].flags & (DJ_HIDDEN | DJ_POSITION)))
                g_ptr_array_add(names,
                                g_strconcat((*type)->name, ".", (*type)->properties[i].name, NULL));
    return names;
}

/* A type's name may itself hold dots, as in "acme.winch.speed". */
static const DjProperty *find_property(const DjRegistry *registry, const char *name,
                                       const DjPartType **type)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *type_name = g_strndup(name, dot ? dot - name : 0);

    *type = dj_registry_find_type(registry, type_name);
    for (int i = 0; dot && *type && i < (*type)->n_properties; i++)
        if (g_str_equal((*type)->properties[i].name, dot + 1))
            return &(*type)->properties[i];
    return NULL;
}

static char *property_label(const DjRegistry *registry, const char *name)
{
    const DjPartType *type = NULL;
    const DjProperty *property = find_property(registry, name, &type);

    if (!property || !property->label)
        return g_strdup(name);
    /* Translators: a type of part, then one of its properties, as in "Rod: Stiffness". */
    return g_strdup_printf(_("%s: %s"), dj_registry_translate(registry, type->label),
                           dj_registry_translate(registry, property->label));
}

static bool declare_range(const DjLevel *level, const DjPart *record, DjProperty fields[N_FIELDS])
{
    const DjPartType *type = NULL;
    const DjProperty *ranged =
        find_property(dj_level_registry(level), dj_part_text(record, "name"), &type);

    if (!ranged || (ranged->kind != DJ_NUMBER && ranged->kind != DJ_INTEGER))
        return false;
    for (int i = 0; i < N_FIELDS; i++) {
        fields[i] = *dj_part_find_property(record, i == 0 ? "min" : "max");
        fields[i].kind = ranged->kind;
        fields[i].unit = ranged->unit;
        fields[i].min = ranged->min;
        fields[i].max = ranged->max;
        fields[i].flags = ranged->flags & DJ_ABOVE_MIN;
    }
    return true;
}

static const RuleKind ranges = {
    "range",
    N_("Players may change"),
    N_("Let players change a property"),
    N_("Players get each part just as its tool makes it."),
    property_names,
    property_label,
    declare_range,
};

/* ---- Either ---- */

static Rules *rules_of(GtkWidget *section)
{
    return g_object_get_data(G_OBJECT(section), "dj-rules");
}

static const char *record_name(void *widget)
{
    return g_object_get_data(widget, "dj-record");
}

static void name_record(void *widget, const char *name)
{
    g_object_set_data_full(widget, "dj-record", g_strdup(name), g_free);
}

static const DjPart *find_record(Rules *self, const char *name)
{
    return dj_record_find(dj_level_get(dj_document_level(self->document), DJ_SLOT_RULES),
                          self->kind->element, name);
}

static bool stays_in_order(const DjPart *record, const char *attribute, double number)
{
    if (record && g_str_equal(attribute, "min"))
        return number <= dj_part_number(record, "max");
    return !record || !g_str_equal(attribute, "max") || number >= dj_part_number(record, "min");
}

static bool store(DjValueRow *row, const DjValue *value, void *data, GError **error)
{
    Rules *self = data;
    const char *attribute = dj_value_row_property(row)->name;
    char buffer[DJ_NUMBER_SIZE];

    if (value && !stays_in_order(find_record(self, record_name(row)), attribute, value->number))
        return dj_refuse(error, _("The least cannot be above the most."));
    DjLevel *level = dj_document_begin(self->document, _("Change Rules"), NULL);
    bool stored =
        dj_record_set(level, DJ_SLOT_RULES, self->kind->element, record_name(row), attribute,
                      value ? dj_format_number(buffer, value->number) : NULL, error);
    dj_document_commit(self->document);
    return stored;
}

static void on_remove(GtkWidget *button, Rules *self)
{
    bool had_pattern = dj_pattern_property(find_record(self, record_name(button)));
    DjLevel *level = dj_document_begin(self->document, _("Change Rules"), NULL);

    dj_record_remove(level, DJ_SLOT_RULES, self->kind->element, record_name(button));
    dj_document_commit(self->document);
    if (had_pattern)
        dj_document_tell(self->document, _("The parts of “%s” are in the level again."),
                         record_name(button));
}

/* A pattern is called whatever the designer likes. */
static GtkWidget *heading_new(Rules *self, const char *name, const char *label)
{
    if (!dj_pattern_property(find_record(self, name)))
        return dj_label_new(label, "heading");

    GtkWidget *field = dj_collection_name_new(self->document, DJ_ALLOW);
    dj_collection_name_set(field, name);
    gtk_widget_add_css_class(field, "heading");
    return dj_line_new(field, dj_pattern_button_new(self->document, name), NULL);
}

static void add_rows(Rules *self, const char *name)
{
    const DjRegistry *registry = dj_document_registry(self->document);
    g_autofree char *label = self->kind->label(registry, name);
    GtkWidget *remove = dj_remove_button_new(label);
    DjProperty fields[N_FIELDS];

    name_record(remove, name);
    g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), self);
    gtk_widget_add_css_class(
        dj_card_add(self->card, dj_line_new(heading_new(self, name, label), remove, NULL)),
        "dj-rule");
    if (!self->kind->declare(dj_document_level(self->document), find_record(self, name), fields))
        return;
    for (int i = 0; i < N_FIELDS; i++) {
        DjValueRow *row = dj_value_row_new(registry, &fields[i], store, self);

        name_record(row, name);
        gtk_list_box_append(GTK_LIST_BOX(self->card), GTK_WIDGET(row));
    }
}

/* It changes whenever the rows must be made anew. */
static char *key_of(Rules *self, const GPtrArray *names)
{
    GString *key = g_string_new(NULL);

    for (guint i = 0; i < names->len; i++) {
        DjProperty fields[N_FIELDS] = {0};

        self->kind->declare(dj_document_level(self->document), find_record(self, names->pdata[i]),
                            fields);
        g_string_append_printf(key, "%s\n%s\n", (char *)names->pdata[i], fields[0].unit ?: "");
    }
    return g_string_free(key, FALSE);
}

static void refresh(GtkWidget *section)
{
    Rules *self = rules_of(section);
    const DjPart *rules = dj_level_get(dj_document_level(self->document), DJ_SLOT_RULES);
    g_autoptr(GPtrArray) names = dj_record_names(rules, self->kind->element);
    g_autofree char *key = key_of(self, names);
    GtkListBoxRow *row = NULL;

    if (dj_card_renew(self->card, key))
        for (guint i = 0; i < names->len; i++)
            add_rows(self, names->pdata[i]);
    for (int i = 0; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->card), i)); i++)
        if (DJ_IS_VALUE_ROW(row))
            dj_value_row_show(DJ_VALUE_ROW(row),
                              dj_common_value_of(find_record(self, record_name(row)),
                                                 dj_value_row_property(DJ_VALUE_ROW(row))));
}

static void fill_menu(GtkWidget *section, GtkWidget *menu)
{
    Rules *self = rules_of(section);
    const DjRegistry *registry = dj_document_registry(self->document);
    g_autoptr(GPtrArray) names = self->kind->list(dj_document_level(self->document));

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *label = self->kind->label(registry, names->pdata[i]);
        if (!find_record(self, names->pdata[i]))
            dj_add_menu_append(menu, names->pdata[i], label);
    }
}

static void add_record(GtkWidget *section, const char *name)
{
    Rules *self = rules_of(section);
    DjLevel *level = dj_document_begin(self->document, _("Change Rules"), NULL);

    dj_record_add(level, DJ_SLOT_RULES, self->kind->element, name);
    dj_document_commit(self->document);
}

static void rules_free(void *data)
{
    g_object_unref(((Rules *)data)->document);
    g_free(data);
}

static GtkWidget *section_new(DjDocument *document, const RuleKind *kind)
{
    GtkWidget *section = adw_bin_new();
    GtkWidget *add = dj_add_menu_new(_(kind->add), section, fill_menu, add_record);
    Rules *self = g_new(Rules, 1);

    if (kind == &allowances)
        add = dj_line_new(dj_pattern_menu_new(document), add, NULL);
    *self = (Rules){kind, g_object_ref(document), dj_card_new(_(kind->empty))};
    g_object_set_data_full(G_OBJECT(section), "dj-rules", self, rules_free);
    gtk_widget_add_css_class(self->card, "dj-plain");
    adw_bin_set_child(ADW_BIN(section), dj_section_new(_(kind->title), add, self->card));
    dj_refresh_init(section, refresh);
    dj_refresh_on(section, document, "settled");
    return section;
}

GtkWidget *dj_allowed_tools_new(DjDocument *document)
{
    return section_new(document, &allowances);
}

GtkWidget *dj_allowed_ranges_new(DjDocument *document)
{
    return section_new(document, &ranges);
}
