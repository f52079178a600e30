#include "editor/fields/property-rows.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "common/refresh.h"
#include "common/signals.h"
#include "common/value-row.h"
#include "common/widgets.h"
#include "edit/bodies.h"
#include "edit/edit.h"
#include "editor/fields/material-picker.h"
#include "editor/fields/ref-picker.h"
#include "editor/fields/wire-fields.h"
#include "modules/error.h"
#include "parts/core.h"
#include "parts/materials.h"

struct _DjPropertyRows {
    AdwBin parent_instance;
    const DjRegistry *registry;
    DjPart *options; /* Either this, or the document and the slots. */
    DjDocument *document;
    GArray *slots;
    DjRowSubject subject;
    DjPropertyFilter filter;
    void *filter_data;
    DjInputLists *input_lists;
    GtkWidget *card;
};

G_DEFINE_FINAL_TYPE(DjPropertyRows, dj_property_rows, ADW_TYPE_BIN)

static guint changed_signal;

/* The id is no property, but is shown among the core's. */
static const DjProperty id_property = {
    .name = "id",
    .kind = DJ_TEXT,
    .label = N_("Id"),
    .help = N_("What other parts call this one: letters, digits, “_”, “-” and “.”."),
    .flags = DJ_REQUIRED,
};

static const DjLevel *level_of(DjPropertyRows *self)
{
    return dj_document_level(self->document);
}

static const int *slots_of(DjPropertyRows *self)
{
    return (const int *)self->slots->data;
}

static DjPropertyRows *rows_around(void *widget)
{
    return DJ_PROPERTY_ROWS(gtk_widget_get_ancestor(widget, DJ_TYPE_PROPERTY_ROWS));
}

/* ---- Storing ---- */

static bool refs_exist(DjPropertyRows *self, const DjValue *value, GError **error)
{
    for (int i = 0; i < value->count; i++)
        if (dj_level_find(level_of(self), value->refs[i]) < 0)
            return dj_refuse(error, _("No part has the id “%s”."), value->refs[i]);
    return true;
}

static bool rename_part(DjPropertyRows *self, const char *typed, GError **error)
{
    g_autofree char *id = g_strstrip(g_strdup(typed));
    DjLevel *level = dj_document_begin(self->document, _("Change Id"), NULL);
    bool renamed = !dj_level_get(level, slots_of(self)[0]) ||
                   dj_edit_rename(level, slots_of(self)[0], id, error);

    dj_document_commit(self->document);
    return renamed;
}

static bool is_id(DjPropertyRows *self, const DjProperty *property)
{
    return self->subject == DJ_ROWS_OF_NAMES && g_str_equal(property->name, id_property.name);
}

static bool places_a_point(DjPropertyRows *self, const DjProperty *property)
{
    return self->slots->len == 1 && (property->flags & DJ_POSITION) &&
           dj_part_is_particle(dj_level_get(level_of(self), *slots_of(self))) &&
           dj_level_body_member(level_of(self), *slots_of(self)).body;
}

/* As on the canvas, a disc follows its centre, and an outline may not cross itself. */
static bool move_point(DjPropertyRows *self, DjVec to, GError **error)
{
    g_autoptr(DjLevel) moved = dj_level_copy(level_of(self));
    DjTransform map = dj_translation(dj_vec_sub(to, dj_particle_at(moved, *slots_of(self))));

    dj_edit_transform_carrying(moved, slots_of(self), 1, &map);
    if (dj_find_spoiled_plate(moved, level_of(self), error) >= 0)
        return false;
    dj_level_adopt(dj_document_begin(self->document, _("Move"), NULL), moved);
    dj_document_commit(self->document);
    return true;
}

static bool store(DjValueRow *row, const DjValue *value, void *data, GError **error)
{
    DjPropertyRows *self = data;
    const DjProperty *property = dj_value_row_property(row);

    if (self->options) {
        dj_common_value_put(self->options, property, value);
    } else if (self->slots->len == 0) {
        return true;
    } else if (value && is_id(self, property)) {
        if (!rename_part(self, value->text, error))
            return false;
    } else if (value && property->kind == DJ_REFS && !refs_exist(self, value, error)) {
        return false;
    } else if (value && places_a_point(self, property)) {
        if (!move_point(self, value->vector, error))
            return false;
    } else {
        g_autofree char *label = g_strdup_printf(_("Change %s"), dj_value_row_label(row));
        DjLevel *level = dj_document_begin(self->document, label, NULL);

        dj_common_value_set(level, slots_of(self), (int)self->slots->len, property, value);
        dj_document_commit(self->document);
    }
    dj_refresh_soon(GTK_WIDGET(self));
    g_signal_emit(self, changed_signal, 0);
    return true;
}

bool dj_property_rows_apply(DjPropertyRows *self)
{
    g_autofree char *refusal = dj_value_rows_apply(self->card);

    return refusal == NULL;
}

void dj_value_rows_leave(GtkWidget *widget, DjDocument *document)
{
    g_autofree char *refusal = dj_value_rows_apply(widget);

    if (!refusal)
        return;
    dj_value_rows_revert(widget);
    dj_document_tell(document, "%s", refusal);
}

/* ---- Choosing files and parts ---- */

static void on_file_chosen(GtkWidget *row, const char *const *paths)
{
    if (!paths)
        return;

    DjPropertyRows *self = rows_around(row);
    g_autofree char *name =
        dj_path_from(self->document ? dj_level_folder(level_of(self)) : NULL, paths[0]);

    dj_value_row_revert(DJ_VALUE_ROW(row));
    dj_value_row_enter_text(DJ_VALUE_ROW(row), name);
}

static void on_browse(DjValueRow *row)
{
    DjPropertyRows *self = rows_around(row);

    dj_choose_files(GTK_WIDGET(row),
                    &(DjFileRequest){
                        .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                        .title = _("Choose a File"),
                        .folder = self->document ? dj_level_folder(level_of(self)) : NULL,
                        .kind = dj_value_row_label(row),
                        .extensions = dj_value_row_property(row)->extensions,
                    },
                    on_file_chosen);
}

/* ---- Showing ---- */

static DjValueRow *row_new(DjPropertyRows *self, const DjProperty *property)
{
    DjValueRow *row = dj_value_row_new(self->registry, property, store, self);

    if (property->kind == DJ_ASSET) {
        GtkWidget *browse =
            dj_icon_button(gtk_button_new(), "document-open-symbolic", _("Choose a file"));
        g_signal_connect_swapped(browse, "clicked", G_CALLBACK(on_browse), row);
        dj_value_row_add_button(row, browse);
    } else if (property->kind == DJ_REFS && self->document) {
        dj_value_row_add_button(row, dj_ref_picker_new(self->document, row));
    } else if (property == &dj_core_properties(&(int){0})[DJ_CORE_MATERIAL] && self->document) {
        dj_value_row_add_button(row, dj_material_picker_new(self->document, row));
    }
    return row;
}

/* The parts being edited. Slots that have been emptied are dropped. */
static GPtrArray *gather_parts(DjPropertyRows *self)
{
    GPtrArray *parts = g_ptr_array_sized_new(self->slots->len);

    for (guint i = 0; i < self->slots->len; i++) {
        const DjPart *part = dj_level_get(level_of(self), slots_of(self)[i]);
        if (part) {
            g_array_index(self->slots, int, parts->len) = slots_of(self)[i];
            g_ptr_array_add(parts, (void *)part);
        }
    }
    g_array_set_size(self->slots, parts->len);
    if (self->options)
        g_ptr_array_add(parts, self->options);
    return parts;
}

static bool is_offered(DjPropertyRows *self, const DjProperty *property)
{
    return !(property->flags & DJ_HIDDEN) &&
           (!self->filter || self->filter(property, self->filter_data));
}

static bool all_have_core(GPtrArray *parts, DjCoreProperty which)
{
    for (guint i = 0; i < parts->len; i++)
        if ((i == 0 || dj_part_type(parts->pdata[i]) != dj_part_type(parts->pdata[i - 1])) &&
            !dj_part_has_core(parts->pdata[i], which))
            return false;
    return parts->len > 0;
}

static DjRowSubject subject_of(DjCoreProperty which)
{
    if (which == DJ_CORE_MATERIAL)
        return DJ_ROWS_OF_MATERIAL;
    return which >= DJ_CORE_FIRST_NAME ? DJ_ROWS_OF_NAMES : DJ_ROWS_OF_LOOK;
}

static GPtrArray *list_properties(DjPropertyRows *self, GPtrArray *parts)
{
    if (parts->len > 0 && self->subject == DJ_ROWS_OF_TYPE)
        return dj_common_properties((const DjPart *const *)parts->pdata, (int)parts->len);

    GPtrArray *properties = g_ptr_array_new();
    int count = 0;
    const DjProperty *core = dj_core_properties(&count);
    if (parts->len == 1 && self->subject == DJ_ROWS_OF_NAMES)
        g_ptr_array_add(properties, (void *)&id_property);
    for (int i = 0; i < count; i++)
        if (subject_of(i) == self->subject && all_have_core(parts, i))
            g_ptr_array_add(properties, (void *)&core[i]);
    return properties;
}

static DjCommonValue value_of(DjPropertyRows *self, const DjProperty *property)
{
    if (is_id(self, property))
        return (DjCommonValue){.value.text =
                                   dj_part_id(dj_level_get(level_of(self), *slots_of(self)))};
    return self->options
               ? dj_common_value_of(self->options, property)
               : dj_common_value(level_of(self), slots_of(self), (int)self->slots->len, property);
}

static bool flag_of(DjPropertyRows *self, const DjPart *part, const char *name)
{
    return dj_part_flag(self->document ? dj_value_holder(level_of(self), part, name) : part, name);
}

static bool has_effect(DjPropertyRows *self, GPtrArray *parts, const DjProperty *property)
{
    for (guint i = 0; property->needs && i < parts->len; i++)
        if (!dj_part_find_property(parts->pdata[i], property->needs) ||
            flag_of(self, parts->pdata[i], property->needs))
            return true;
    return !property->needs;
}

/* Rows are kept for as long as they show the same declarations, and with them the focus. */
static void renew_rows(DjPropertyRows *self, GPtrArray *properties)
{
    g_autoptr(GString) key = g_string_new(NULL);

    for (guint i = 0; i < properties->len; i++) {
        const DjProperty *property = properties->pdata[i];
        g_string_append_printf(key, "%s %p ", property->name,
                               property->label != property->name ? property : NULL);
    }
    if (!dj_card_renew(self->card, key->str))
        return;
    for (guint i = 0; i < properties->len; i++)
        gtk_list_box_append(GTK_LIST_BOX(self->card),
                            GTK_WIDGET(row_new(self, properties->pdata[i])));
}

static void refresh(GtkWidget *widget)
{
    DjPropertyRows *self = DJ_PROPERTY_ROWS(widget);
    g_autoptr(GPtrArray) parts = gather_parts(self);
    g_autoptr(GPtrArray) properties = list_properties(self, parts);
    bool any_shown = false;

    for (guint i = 0; self->document && i < properties->len; i++)
        properties->pdata[i] = (void *)dj_input_lists_choose(self->input_lists, level_of(self),
                                                             parts, properties->pdata[i]);
    if (parts->len > 0)
        renew_rows(self, properties);
    for (guint i = 0; i < properties->len; i++) {
        const DjProperty *property = properties->pdata[i];
        GtkWidget *row =
            GTK_WIDGET(gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->card), (int)i));
        bool shown = is_offered(self, property) && has_effect(self, parts, property) &&
                     (!self->document || dj_has_needed_wire(level_of(self), parts, property));

        gtk_widget_set_visible(row, shown);
        if (!shown)
            continue;
        any_shown = true;
        dj_value_row_show(DJ_VALUE_ROW(row), value_of(self, property));
    }
    gtk_widget_set_visible(widget, any_shown);
}

static void refresh_now(DjPropertyRows *self)
{
    dj_refresh_soon(GTK_WIDGET(self));
    dj_refresh_flush(GTK_WIDGET(self));
}

static void on_document_changed(DjPropertyRows *self)
{
    int count = (int)self->slots->len;

    if (count > 0 && (count <= DJ_MANY_PARTS || !dj_document_is_editing(self->document)))
        dj_refresh_for_parts(GTK_WIDGET(self), count);
}

void dj_property_rows_set_slots(DjPropertyRows *self, const int *slots, int count)
{
    g_return_if_fail(self->document != NULL);

    if (count > 0 && count == (int)self->slots->len &&
        memcmp(slots, slots_of(self), count * sizeof(int)) == 0)
        return;
    /* Applying an edit may change the selection, which `slots` may be. */
    GArray *next = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), slots, count);
    dj_value_rows_leave(self->card, self->document);
    g_array_unref(self->slots);
    self->slots = next;
    refresh_now(self);
}

void dj_property_rows_set_options(DjPropertyRows *self, DjPart *options)
{
    g_return_if_fail(self->document == NULL);

    dj_part_ref(options);
    g_clear_pointer(&self->options, dj_part_unref);
    self->options = options;
    refresh_now(self);
}

void dj_property_rows_set_filter(DjPropertyRows *self, DjPropertyFilter filter, void *data)
{
    self->filter = filter;
    self->filter_data = data;
    refresh_now(self);
}

void dj_property_rows_set_subject(DjPropertyRows *self, DjRowSubject subject)
{
    self->subject = subject;
    refresh_now(self);
}

GtkWidget *dj_property_rows_new_for_options(const DjRegistry *registry, DjPart *options)
{
    DjPropertyRows *self = g_object_new(DJ_TYPE_PROPERTY_ROWS, NULL);

    self->registry = registry;
    dj_property_rows_set_options(self, options);
    return GTK_WIDGET(self);
}

GtkWidget *dj_property_rows_new(DjDocument *document)
{
    DjPropertyRows *self = g_object_new(DJ_TYPE_PROPERTY_ROWS, "visible", FALSE, NULL);

    self->registry = dj_document_registry(document);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void dj_property_rows_finalize(GObject *object)
{
    DjPropertyRows *self = DJ_PROPERTY_ROWS(object);

    g_clear_pointer(&self->options, dj_part_unref);
    g_clear_object(&self->document);
    g_array_unref(self->slots);
    dj_input_lists_free(self->input_lists);
    G_OBJECT_CLASS(dj_property_rows_parent_class)->finalize(object);
}

static void dj_property_rows_class_init(DjPropertyRowsClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_property_rows_finalize;
    changed_signal = dj_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dj_property_rows_init(DjPropertyRows *self)
{
    self->slots = g_array_new(FALSE, FALSE, sizeof(int));
    self->input_lists = dj_input_lists_new();
    self->card = dj_card_new(NULL);
    gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_START);
    adw_bin_set_child(ADW_BIN(self), self->card);
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
