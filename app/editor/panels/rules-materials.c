#include "editor/panels/rules-materials.h"

#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/value-row.h"
#include "common/widgets.h"
#include "edit/own-tools.h"
#include "editor/fields/property-rows.h"
#include "editor/panels/collection-name.h"
#include "editor/panels/records.h"
#include "editor/panels/tool-names.h"
#include "game/rules.h"

#define STARTERS "/org/dejeweled/Editor/materials/starters.djlevel"

typedef struct {
    DjDocument *document;
    DjLevel *starters;
    GtkWidget *section, *card;
    int open;               /* The place in the list of the material that is being edited, or -1. */
    DjPart *edited;         /* A copy of that one, which `rows` change. */
    GtkWidget *tool, *rows; /* In the card, or NULL. */
    GArray *tools;          /* DjChoice, for `tool`. */
} Materials;

static const DjLevel *level_of(const Materials *self)
{
    return dj_document_level(self->document);
}

static GPtrArray *names_in(const DjLevel *level)
{
    return dj_record_names(dj_level_get(level, DJ_SLOT_LEVEL), DJ_MATERIAL);
}

/* ---- The open material ---- */

static void store_edited(Materials *self)
{
    const DjPart *stored = dj_level_material(level_of(self), dj_part_text(self->edited, "name"));

    if (!stored || dj_part_equal(stored, self->edited))
        return;
    dj_material_put(dj_document_begin(self->document, _("Change Material"), NULL),
                    dj_part_copy(self->edited));
    dj_document_commit(self->document);
}

static bool store_tool(DjValueRow *row, const DjValue *value, void *data, GError **error)
{
    Materials *self = data;

    dj_part_set_text(self->edited, "tool", value ? value->text : "");
    store_edited(self);
    return true;
}

/* Those that make a line or a body, and so have a use for a material. */
static GArray *list_tools(const DjRegistry *registry)
{
    GArray *choices = g_array_new(TRUE, FALSE, sizeof(DjChoice));
    g_autoptr(GPtrArray) names = dj_tool_names(registry);

    g_array_append_vals(choices, &(DjChoice){"", N_("None")}, 1);
    for (guint i = 0; i < names->len; i++) {
        const DjPartType *type = NULL;
        const DjTool *tool = dj_registry_find_tool(registry, names->pdata[i], &type);

        if (tool && type->cost && type->max_particles >= 2)
            g_array_append_vals(choices, &(DjChoice){tool->name, tool->label}, 1);
    }
    return choices;
}

/* A value is listed if the parts of the material's tool have a use for it, or if it is set. */
static bool applies(const DjProperty *property, void *data)
{
    const Materials *self = data;
    const DjRegistry *registry = dj_document_registry(self->document);
    const DjPartType *type = NULL;

    if (dj_words_contain("name tool", property->name))
        return false;
    if (dj_part_is_set(self->edited, property->name) ||
        !dj_registry_find_tool(registry, dj_part_text(self->edited, "tool"), &type))
        return true;
    if (dj_words_contain("weight longest", property->name))
        return dj_type_has_length(type);
    if (g_str_equal(property->name, "texture-size"))
        return dj_part_is_set(self->edited, "texture-file");

    g_autoptr(DjPart) made = dj_part_new(registry, type->name);
    const DjProperty *own = dj_part_declaration(made, property->name);
    /* A material's thickness shows even where nothing strikes it. */
    if (!own || !own->needs || g_str_equal(own->name, "thickness"))
        return own != NULL;
    return dj_part_flag(dj_material_gives(self->edited, made, own->needs) ? self->edited : made,
                        own->needs);
}

static void add_value_rows(Materials *self)
{
    const DjRegistry *registry = dj_document_registry(self->document);
    DjProperty tool = *dj_part_declaration(self->edited, "tool");

    tool.kind = DJ_CHOICE;
    tool.choices = (const DjChoice *)self->tools->data;
    self->tool = GTK_WIDGET(dj_value_row_new(registry, &tool, store_tool, self));
    self->rows = dj_property_rows_new_for_options(registry, self->edited);
    dj_property_rows_set_filter(DJ_PROPERTY_ROWS(self->rows), applies, self);
    g_signal_connect_swapped(self->rows, "changed", G_CALLBACK(store_edited), self);
    gtk_list_box_append(GTK_LIST_BOX(self->card), self->tool);
    gtk_widget_add_css_class(dj_card_add(self->card, self->rows), "dj-nested");
}

/* ---- The list ---- */

static void open_at(Materials *self, int index)
{
    dj_value_rows_leave(self->card, self->document);
    self->open = index;
    dj_refresh_soon(self->section);
}

static int index_of(GtkWidget *button)
{
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "dj-index"));
}

static void on_fold(GtkWidget *button, Materials *self)
{
    open_at(self, index_of(button) == self->open ? -1 : index_of(button));
}

static void on_remove(GtkWidget *button, Materials *self)
{
    g_autoptr(GPtrArray) names = names_in(level_of(self));
    g_autofree char *name =
        index_of(button) < (int)names->len ? g_strdup(names->pdata[index_of(button)]) : NULL;
    g_autoptr(GError) error = NULL;

    if (!name)
        return;
    open_at(self, -1);

    DjLevel *level = dj_document_begin(self->document, _("Remove Material"), NULL);
    g_autoptr(DjLevel) before = dj_level_copy(level);
    bool was_used = false;

    dj_material_remove(level, name, &error);
    dj_level_foreach(level, slot)
        was_used |= dj_level_get(level, slot) != dj_level_get(before, slot);
    dj_document_commit(self->document);
    if (error)
        dj_document_tell(self->document, "%s", error->message);
    else if (was_used)
        dj_document_tell(self->document, _("The parts of “%s” have kept its values and weight."),
                         name);
}

static GtkWidget *at_index(GtkWidget *button, int index, GCallback clicked, Materials *self)
{
    g_object_set_data(G_OBJECT(button), "dj-index", GINT_TO_POINTER(index));
    g_signal_connect(button, "clicked", clicked, self);
    return button;
}

static void add_heading(Materials *self, const char *name, int index)
{
    g_autofree char *edit = g_strdup_printf(_("Edit “%s”"), name);
    GtkWidget *field = dj_collection_name_new(self->document, DJ_MATERIAL);
    GtkWidget *fold = dj_icon_button(
        gtk_button_new(), index == self->open ? "pan-down-symbolic" : "pan-end-symbolic", edit);
    GtkWidget *line =
        dj_line_new(at_index(fold, index, G_CALLBACK(on_fold), self), field,
                    at_index(dj_remove_button_new(name), index, G_CALLBACK(on_remove), self), NULL);

    dj_collection_name_set(field, name);
    gtk_widget_add_css_class(field, "heading");
    gtk_accessible_update_state(GTK_ACCESSIBLE(fold), GTK_ACCESSIBLE_STATE_EXPANDED,
                                index == self->open, -1);
    gtk_widget_add_css_class(dj_card_add(self->card, line), "dj-rule");
}

static void refresh(GtkWidget *section)
{
    Materials *self = g_object_get_data(G_OBJECT(section), "dj-materials");
    g_autoptr(GPtrArray) names = names_in(level_of(self));
    g_autofree char *joined = g_strjoinv("\n", (char **)names->pdata);
    g_autofree char *key = g_strdup_printf("%d %s", self->open, joined);
    bool is_open = self->open >= 0 && self->open < (int)names->len;

    if (is_open) {
        g_clear_pointer(&self->edited, dj_part_unref);
        self->edited = dj_part_copy(dj_level_material(level_of(self), names->pdata[self->open]));
    }
    for (int i = 0, is_new = dj_card_renew(self->card, key); is_new && i < (int)names->len; i++) {
        add_heading(self, names->pdata[i], i);
        if (i == self->open)
            add_value_rows(self);
    }
    if (!is_open)
        return;
    dj_property_rows_set_options(DJ_PROPERTY_ROWS(self->rows), self->edited);
    dj_value_row_show(DJ_VALUE_ROW(self->tool),
                      (DjCommonValue){.value.text = dj_part_text(self->edited, "tool")});
}

/* ---- Starters ---- */

static void on_starter(GtkWidget *button, Materials *self)
{
    const char *name = gtk_widget_get_name(button);
    g_autoptr(GPtrArray) names = names_in(level_of(self));

    open_at(self, (int)names->len);
    g_free(dj_material_add(dj_document_begin(self->document, _("Add Material"), NULL),
                           dj_level_material(self->starters, name),
                           dj_rules_allowance(self->starters, name)));
    dj_document_commit(self->document);
}

static GtkWidget *starters_new(Materials *self)
{
    g_autoptr(GPtrArray) names = names_in(self->starters);
    GtkWidget *box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "homogeneous", TRUE, "min-children-per-line", 3, NULL);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *tip = g_strdup_printf(_("Add “%s”"), (char *)names->pdata[i]);
        GtkWidget *button =
            g_object_new(GTK_TYPE_BUTTON, "label", names->pdata[i], "name", names->pdata[i], NULL);

        dj_name_widget(button, tip);
        gtk_widget_add_css_class(button, "dj-starter");
        g_signal_connect(button, "clicked", G_CALLBACK(on_starter), self);
        gtk_flow_box_append(GTK_FLOW_BOX(box), button);
        gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
    }
    return box;
}

static void materials_free(void *data)
{
    Materials *self = data;

    g_object_unref(self->document);
    dj_level_free(self->starters);
    g_clear_pointer(&self->edited, dj_part_unref);
    g_array_unref(self->tools);
    g_free(self);
}

GtkWidget *dj_materials_section_new(DjDocument *document)
{
    const DjRegistry *registry = dj_document_registry(document);
    g_autoptr(GBytes) xml = g_resources_lookup_data(STARTERS, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    Materials *self = g_new(Materials, 1);

    *self = (Materials){
        .document = g_object_ref(document),
        .starters = dj_level_parse(registry, xml, STARTERS, NULL),
        .section = g_object_new(ADW_TYPE_BIN, "name", "materials", NULL),
        .card = dj_card_new(_("A material is a tool with its own look, strength and weight.")),
        .open = -1,
        .tools = list_tools(registry),
    };
    g_object_set_data_full(G_OBJECT(self->section), "dj-materials", self, materials_free);
    gtk_widget_add_css_class(self->card, "dj-plain");
    gtk_box_append(GTK_BOX(content), starters_new(self));
    gtk_box_append(GTK_BOX(content), self->card);
    adw_bin_set_child(ADW_BIN(self->section), dj_section_new(_("Materials"), NULL, content));
    dj_refresh_init(self->section, refresh);
    dj_refresh_on(self->section, document, "settled");
    return self->section;
}
