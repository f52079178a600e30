#include "editor/panels/add-menu.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"

typedef struct {
    GtkWidget *owner, *popover, *search, *list;
    DjMenuFillFunc fill;
    DjMenuPickFunc pick;
} Menu;

static const char *label_of(GtkListBoxRow *row)
{
    return gtk_label_get_text(GTK_LABEL(gtk_list_box_row_get_child(row)));
}

static int compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, void *unused)
{
    return g_utf8_collate(label_of(a), label_of(b));
}

static gboolean row_matches(GtkListBoxRow *row, void *data)
{
    Menu *menu = data;

    return g_str_match_string(gtk_editable_get_text(GTK_EDITABLE(menu->search)), label_of(row),
                              TRUE);
}

static void pick_row(Menu *menu, GtkListBoxRow *row)
{
    gtk_popover_popdown(GTK_POPOVER(menu->popover));
    menu->pick(menu->owner, g_object_get_data(G_OBJECT(row), "dj-key"));
}

static void pick_first_match(Menu *menu)
{
    GtkListBoxRow *row = NULL;

    for (int i = 0; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(menu->list), i)); i++) {
        if (row_matches(row, menu)) {
            pick_row(menu, row);
            return;
        }
    }
}

static void refill(GtkMenuButton *button, void *data)
{
    Menu *menu = data;

    gtk_editable_set_text(GTK_EDITABLE(menu->search), "");
    dj_card_renew(menu->list, NULL);
    menu->fill(menu->owner, menu->list);
}

void dj_add_menu_append(GtkWidget *menu, const char *key, const char *label)
{
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", dj_label_new(label, NULL), NULL);

    g_object_set_data_full(G_OBJECT(row), "dj-key", g_strdup(key), g_free);
    gtk_list_box_append(GTK_LIST_BOX(menu), row);
}

GtkWidget *dj_add_menu_new(const char *name, GtkWidget *owner, DjMenuFillFunc fill,
                           DjMenuPickFunc pick)
{
    GtkWidget *button = dj_icon_button(gtk_menu_button_new(), "list-add-symbolic", name);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    Menu *menu = g_new(Menu, 1);

    *menu = (Menu){
        .owner = owner,
        .popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL),
        .search = gtk_search_entry_new(),
        .list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL),
        .fill = fill,
        .pick = pick,
    };
    g_object_set_data_full(G_OBJECT(button), "dj-menu", menu, g_free);
    dj_name_widget(menu->search, _("Search"));
    gtk_widget_add_css_class(menu->list, "navigation-sidebar");
    gtk_list_box_set_filter_func(GTK_LIST_BOX(menu->list), row_matches, menu, NULL);
    gtk_list_box_set_sort_func(GTK_LIST_BOX(menu->list), compare_rows, NULL, NULL);
    gtk_list_box_set_placeholder(GTK_LIST_BOX(menu->list),
                                 dj_note_new(_("There is nothing to add."), "dj-empty"));
    gtk_box_append(GTK_BOX(box), menu->search);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", menu->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                "max-content-height", 300, NULL));
    g_signal_connect_object(menu->search, "changed", G_CALLBACK(gtk_list_box_invalidate_filter),
                            menu->list, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(menu->search, "activate", G_CALLBACK(pick_first_match), menu);
    g_signal_connect_swapped(menu->search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                             menu->popover);
    g_signal_connect_swapped(menu->list, "row-activated", G_CALLBACK(pick_row), menu);
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(button), menu->popover);
    /* Placed beside the button, the popover can shift up to stay on screen. */
    gtk_popover_set_position(GTK_POPOVER(menu->popover), GTK_POS_LEFT);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), refill, menu, NULL);
    return button;
}
