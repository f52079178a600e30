#include "editor/panels/rules-patterns.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "common/paths.h"
#include "common/widgets.h"
#include "edit/own-tools.h"
#include "editor/panels/add-menu.h"
#include "editor/panels/rules-page.h"
#include "game/rules.h"
#include "parts/patterns.h"

/* The menu's other keys are the paths of prefabs. */
#define SELECTION ""

static DjDocument *document_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "dj-document");
}

static GtkWidget *for_document(GtkWidget *widget, DjDocument *document)
{
    g_object_set_data_full(G_OBJECT(widget), "dj-document", g_object_ref(document), g_object_unref);
    return widget;
}

static void show_pattern(GtkWidget *widget, const char *name)
{
    const DjLevel *level = dj_document_level(document_of(widget));
    DJ_AUTOFREE DjInts slots = dj_pattern_slots(level, dj_rules_allowance(level, name));

    dj_document_select(document_of(widget), slots.items, slots.count);
    g_signal_emit_by_name(gtk_widget_get_ancestor(widget, DJ_TYPE_RULES_PAGE), "reveal-selection");
}

static void fill_menu(GtkWidget *owner, GtkWidget *menu)
{
    g_auto(GStrv) paths = dj_document_list_prefabs(document_of(owner));

    dj_add_menu_append(menu, SELECTION, _("The selected parts"));
    for (char **path = paths; *path; path++) {
        g_autofree char *name = dj_path_display_stem(*path);

        dj_add_menu_append(menu, *path, name);
    }
}

static char *give(DjDocument *document, const char *key, GError **error)
{
    bool is_prefab = !g_str_equal(key, SELECTION);
    g_autoptr(DjLevel) clip = is_prefab ? dj_document_open_prefab(document, key, error) : NULL;

    if (is_prefab && !clip)
        return NULL;

    DjLevel *level = dj_document_begin(document, _("Give to Players"), NULL);
    int count;
    const int *slots = dj_document_selection(document, &count);
    char *name = clip ? dj_rules_give_clip(level, clip, error)
                      : dj_rules_give_parts(level, slots, count, error);

    dj_document_commit(document);
    return name;
}

static void on_picked(GtkWidget *owner, const char *key)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = give(document_of(owner), key, &error);

    if (!name) {
        dj_document_tell(document_of(owner), "%s", error->message);
        return;
    }
    show_pattern(owner, name);
    dj_document_tell(document_of(owner), _("Players place copies of “%s”. Only you see this one."),
                     name);
}

GtkWidget *dj_pattern_menu_new(DjDocument *document)
{
    GtkWidget *owner = for_document(adw_bin_new(), document);
    GtkWidget *menu =
        dj_add_menu_new(_("Give players a prefab or the selection"), owner, fill_menu, on_picked);

    gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(menu), "insert-object-symbolic");
    adw_bin_set_child(ADW_BIN(owner), menu);
    return owner;
}

static void on_show(GtkWidget *button)
{
    show_pattern(button, g_object_get_data(G_OBJECT(button), "dj-record"));
}

GtkWidget *dj_pattern_button_new(DjDocument *document, const char *name)
{
    g_autofree char *label = g_strdup_printf(_("Select the parts of “%s”"), name);
    GtkWidget *button = dj_icon_button(gtk_button_new(), "find-location-symbolic", label);

    g_object_set_data_full(G_OBJECT(button), "dj-record", g_strdup(name), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_show), NULL);
    return for_document(button, document);
}
