#include "editor/panels/collection-name.h"

#include <glib/gi18n-lib.h>

#include "common/typed-value.h"
#include "common/widgets.h"
#include "edit/organise.h"
#include "edit/own-tools.h"

typedef struct {
    const char *element, *field, *edit;
    bool (*rename)(DjLevel *level, const char *kind, const char *name, const char *new_name,
                   GError **error);
} Kind;

static const Kind kinds[] = {
    {DJ_GROUP, N_("Group name"), N_("Rename Group"), dj_collection_rename},
    {DJ_LAYER, N_("Layer name"), N_("Rename Layer"), dj_collection_rename},
    {DJ_MATERIAL, N_("Material name"), N_("Rename Material"), dj_own_tool_rename},
    {DJ_ALLOW, N_("Tool name"), N_("Rename Tool"), dj_own_tool_rename},
};

typedef struct {
    DjDocument *document;
    const Kind *kind;
    char *name;
} Named;

static Named *named(GtkWidget *field)
{
    return g_object_get_data(G_OBJECT(field), "dj-named");
}

const char *dj_collection_name_get(GtkWidget *field)
{
    return named(field)->name;
}

static void show_name(GtkWidget *field)
{
    gtk_editable_set_text(GTK_EDITABLE(field), named(field)->name);
    gtk_widget_remove_css_class(field, "error");
}

void dj_collection_name_set(GtkWidget *field, const char *name)
{
    Named *self = named(field);

    if (g_str_equal(name, self->name))
        return;
    g_free(self->name);
    self->name = g_strdup(name);
    show_name(field);
}

static bool rename_to(Named *self, const char *name, GError **error)
{
    DjLevel *level = dj_document_begin(self->document, _(self->kind->edit), NULL);
    bool renamed = self->kind->rename(level, self->kind->element, self->name, name, error);

    dj_document_commit(self->document);
    return renamed;
}

static bool apply(GtkWidget *field)
{
    Named *self = named(field);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(field))));
    g_autoptr(GError) error = NULL;

    if (g_str_equal(name, self->name)) {
        show_name(field);
    } else if (dj_text_is_storable(name, &error) && rename_to(self, name, &error)) {
        dj_collection_name_set(field, name);
    } else {
        gtk_widget_add_css_class(field, "error");
        dj_document_tell(self->document, "%s", error->message);
    }
    return error == NULL;
}

static void on_enter(GtkWidget *field)
{
    if (apply(field))
        gtk_root_set_focus(gtk_widget_get_root(field), NULL);
}

static void on_left(GtkWidget *field)
{
    if (gtk_widget_get_mapped(field))
        apply(field);
}

static gboolean on_escape(GtkWidget *field, GVariant *arguments, void *data)
{
    show_name(field);
    on_enter(field);
    return TRUE;
}

static void named_free(void *data)
{
    Named *self = data;

    g_object_unref(self->document);
    g_free(self->name);
    g_free(self);
}

GtkWidget *dj_collection_name_new(DjDocument *document, const char *kind)
{
    GtkWidget *field = g_object_new(GTK_TYPE_ENTRY, "has-frame", FALSE, "hexpand", TRUE, "valign",
                                    GTK_ALIGN_CENTER, "width-chars", 4, "max-width-chars", 4, NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    Named *self = g_new(Named, 1);

    *self = (Named){g_object_ref(document), kinds, g_strdup("")};
    while (!g_str_equal(self->kind->element, kind))
        self->kind++;
    g_object_set_data_full(G_OBJECT(field), "dj-named", self, named_free);
    dj_name_widget(field, _(self->kind->field));
    g_signal_connect(field, "activate", G_CALLBACK(on_enter), NULL);
    dj_on_focus_leave(field, G_CALLBACK(on_left), field);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(on_escape, NULL, NULL)));
    gtk_widget_add_controller(field, keys);
    return field;
}
