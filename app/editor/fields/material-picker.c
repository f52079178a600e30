#include "editor/fields/material-picker.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "parts/materials.h"

static void on_chosen(GtkWidget *item, DjValueRow *row)
{
    g_autofree char *name = g_strdup(g_object_get_data(G_OBJECT(item), "dj-material"));

    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(item, GTK_TYPE_POPOVER)));
    dj_value_row_revert(row);
    dj_value_row_enter(row, &(DjValue){.text = name});
}

static void add_item(GtkWidget *list, DjValueRow *row, const char *name, const char *label)
{
    GtkWidget *item = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "child",
                                   dj_label_new(label, "body"), NULL);

    g_object_set_data_full(G_OBJECT(item), "dj-material", g_strdup(name), g_free);
    dj_set_accessible_name(item, label);
    g_signal_connect(item, "clicked", G_CALLBACK(on_chosen), row);
    gtk_box_append(GTK_BOX(list), item);
}

static void fill(GtkMenuButton *button, void *document)
{
    const DjPart *root = dj_level_get(dj_document_level(document), DJ_SLOT_LEVEL);
    DjValueRow *row = g_object_get_data(G_OBJECT(button), "dj-row");
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    int count = 0;

    add_item(list, row, "", _("None"));
    for (int i = 0; i < dj_part_n_children(root); i++)
        if (g_str_equal(dj_part_type_name(dj_part_child(root, i)), DJ_MATERIAL)) {
            const char *name = dj_part_text(dj_part_child(root, i), "name");
            add_item(list, row, name, name);
            count++;
        }
    if (count == 0)
        gtk_box_append(GTK_BOX(list),
                       dj_note_new(_("Add materials on the Rules page."), "dj-empty"));
    gtk_popover_set_child(gtk_menu_button_get_popover(button),
                          g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                       "max-content-height", 300, "width-request", 160, NULL));
}

GtkWidget *dj_material_picker_new(DjDocument *document, DjValueRow *row)
{
    GtkWidget *button =
        dj_icon_button(gtk_menu_button_new(), "pan-down-symbolic", _("Choose a material"));

    g_object_set_data(G_OBJECT(button), "dj-row", row);
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(button), gtk_popover_new());
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, g_object_ref(document),
                                          g_object_unref);
    return button;
}
