#include "editor/panels/outline.h"

#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/signals.h"
#include "common/widgets.h"
#include "edit/organise.h"
#include "editor/panels/collection-name.h"
#include "editor/panels/outline-model.h"

struct _DjOutline {
    AdwBin parent_instance;
    DjDocument *document;
    DjOutlineModel *model;
    bool level_changed, selection_changed;
    GtkWidget *search, *list, *empty, *group_card, *group_name;
};

G_DEFINE_FINAL_TYPE(DjOutline, dj_outline, ADW_TYPE_BIN)

static guint reveal_signal;

/* ---- Lines ---- */

static void on_expander(GtkWidget *button, GtkListItem *item)
{
    DjOutline *self = DJ_OUTLINE(gtk_widget_get_ancestor(button, DJ_TYPE_OUTLINE));
    const DjOutlineLine *line =
        dj_outline_model_line(self->model, gtk_list_item_get_position(item));

    dj_outline_model_open_group(self->model, line->group, !line->open);
}

static void set_up_line(DjOutline *self, GtkListItem *item)
{
    GtkWidget *expander =
        dj_icon_button(gtk_button_new(), "pan-end-symbolic", _("Show or hide the group’s parts"));
    GtkWidget *detail = dj_label_new("", "dj-state");

    gtk_widget_set_hexpand(detail, FALSE);
    g_signal_connect(expander, "clicked", G_CALLBACK(on_expander), item);
    gtk_list_item_set_child(item, dj_line_new(expander, dj_label_new("", NULL), detail, NULL));
}

static void show_part(DjOutline *self, int slot, GtkLabel *label, GtkLabel *detail)
{
    const DjLevel *level = dj_document_level(self->document);
    const DjPart *part = dj_level_get(level, slot);

    /* A list view may bind a line in the moment between an edit and the refresh. */
    if (!part)
        return;
    const DjPartType *type = dj_part_type(part);
    const char *name = dj_part_text(part, "name");
    g_autofree char *text =
        *name ? g_strdup_printf("%s (%s)", name, dj_part_id(part)) : g_strdup(dj_part_id(part));

    gtk_label_set_text(label, text);
    gtk_label_set_text(detail, type && type->label
                                   ? dj_registry_translate(dj_level_registry(level), type->label)
                                   : dj_part_type_name(part));
    if (!dj_is_selectable(level, slot))
        gtk_widget_add_css_class(GTK_WIDGET(label), "dim-label");
}

static void bind_line(DjOutline *self, GtkListItem *item)
{
    const DjOutlineLine *line =
        dj_outline_model_line(self->model, gtk_list_item_get_position(item));
    GtkWidget *expander = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    GtkWidget *label = gtk_widget_get_next_sibling(expander);
    GtkLabel *detail = GTK_LABEL(gtk_widget_get_next_sibling(label));
    bool is_group = line->slot < 0;

    gtk_widget_set_visible(expander, is_group);
    gtk_widget_set_margin_start(label, is_group ? 0 : line->group ? 28 : 4);
    gtk_widget_set_css_classes(label, (const char *[]){is_group ? "heading" : NULL, NULL});
    if (!is_group) {
        show_part(self, line->slot, GTK_LABEL(label), detail);
        return;
    }
    g_autofree char *count = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%'d part", "%'d parts", line->n_members), line->n_members);
    dj_button_change_icon(expander, line->open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_label_set_text(GTK_LABEL(label), line->group);
    gtk_label_set_text(detail, count);
}

static void on_line_activated(DjOutline *self, guint position)
{
    gtk_selection_model_select_item(GTK_SELECTION_MODEL(self->model), position, TRUE);
    g_signal_emit(self, reveal_signal, 0);
}

/* ---- Groups ---- */

/* The group that all the selected parts are in, or "". */
static const char *selected_group(DjOutline *self)
{
    const DjLevel *level = dj_document_level(self->document);
    int count = 0;
    const int *slots = dj_document_selection(self->document, &count);
    const char *group = count > 0 ? dj_part_text(dj_level_get(level, slots[0]), DJ_GROUP) : "";

    for (int i = 1; *group && i < count; i++)
        if (!g_str_equal(group, dj_part_text(dj_level_get(level, slots[i]), DJ_GROUP)))
            return "";
    return group;
}

static void offer_to_name_group(DjOutline *self)
{
    dj_refresh_flush(GTK_WIDGET(self));
    if (gtk_widget_get_visible(self->group_card))
        gtk_widget_grab_focus(self->group_name);
}

static void on_ungroup(DjOutline *self)
{
    dj_collection_remove(dj_document_begin(self->document, _("Ungroup"), NULL), DJ_GROUP,
                         dj_collection_name_get(self->group_name));
    dj_document_commit(self->document);
}

static GtkWidget *group_card_new(DjOutline *self)
{
    GtkWidget *card = dj_card_new(NULL);
    GtkWidget *ungroup = dj_icon_button(gtk_button_new(), "window-close-symbolic",
                                        _("Remove the group and keep its parts"));

    self->group_name = dj_collection_name_new(self->document, DJ_GROUP);
    g_signal_connect_swapped(ungroup, "clicked", G_CALLBACK(on_ungroup), self);
    dj_card_add(card, dj_line_new(gtk_label_new(_("Group")), self->group_name, ungroup, NULL));
    return card;
}

/* ---- Following the document ---- */

static void show_selection(DjOutline *self)
{
    const char *group = selected_group(self);

    gtk_widget_set_visible(self->group_card, *group != '\0');
    dj_collection_name_set(self->group_name, group);

    int first = dj_outline_model_update_selection(self->model);
    if (first < 0 && *group && self->selection_changed) {
        dj_outline_model_open_group(self->model, group, true);
        first = dj_outline_model_update_selection(self->model);
    }
    /* A selection that is being made in the list itself must not move it. */
    if (first >= 0 && self->selection_changed &&
        !(gtk_widget_get_state_flags(self->list) & GTK_STATE_FLAG_PRELIGHT) &&
        !(gtk_widget_get_state_flags(self->list) & GTK_STATE_FLAG_FOCUS_WITHIN))
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", first);
}

static void show_emptiness(DjOutline *self)
{
    bool searching = *gtk_editable_get_text(GTK_EDITABLE(self->search)) != '\0';

    gtk_label_set_text(GTK_LABEL(self->empty),
                       searching ? _("No part matches.") : _("The level has no parts yet."));
    gtk_widget_set_visible(self->empty, g_list_model_get_n_items(G_LIST_MODEL(self->model)) == 0);
}

static void refresh(GtkWidget *widget)
{
    DjOutline *self = DJ_OUTLINE(widget);

    if (self->level_changed)
        dj_outline_model_update(self->model);
    show_selection(self);
    show_emptiness(self);
    self->level_changed = self->selection_changed = false;
}

static void on_settled(DjOutline *self)
{
    self->level_changed = true;
    dj_refresh_soon(GTK_WIDGET(self));
}

static void on_selection_changed(DjOutline *self)
{
    self->selection_changed = true;
    dj_refresh_soon(GTK_WIDGET(self));
}

/* ---- Searching ---- */

static void on_search(DjOutline *self)
{
    dj_outline_model_search(self->model, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    show_emptiness(self);
}

static void on_search_entered(DjOutline *self)
{
    on_search(self);
    gtk_selection_model_select_all(GTK_SELECTION_MODEL(self->model));
    g_signal_emit(self, reveal_signal, 0);
}

static void on_search_stopped(DjOutline *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    gtk_widget_grab_focus(self->list);
}

void dj_outline_start_search(DjOutline *self)
{
    gtk_widget_grab_focus(self->search);
}

static GtkWidget *search_bar_new(DjOutline *self)
{
    GtkWidget *group =
        dj_icon_button(gtk_button_new(), "folder-new-symbolic", _("Group the selection"));

    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Find parts"),
                                "hexpand", TRUE, NULL);
    dj_name_widget(self->search, _("Find parts by id, type, name, tag, group or layer. Enter "
                                   "selects all that match."));
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(on_search), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(on_search_entered), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(on_search_stopped), self);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(group), "canvas.group");
    g_signal_connect_object(group, "clicked", G_CALLBACK(offer_to_name_group), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return dj_line_new(self->search, group, NULL);
}

static GtkWidget *list_new(DjOutline *self)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_line), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_line), self);
    self->list = gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(self->model)), factory);
    gtk_widget_add_css_class(self->list, "dj-outline");
    dj_set_accessible_name(self->list, _("Parts"));
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(on_line_activated), self);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

GtkWidget *dj_outline_new(DjDocument *document, GtkWidget *layers)
{
    DjOutline *self = g_object_new(DJ_TYPE_OUTLINE, NULL);
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));

    self->document = g_object_ref(document);
    self->model = dj_outline_model_new(document);
    self->empty = dj_note_new("", "dj-empty");
    self->group_card = group_card_new(self);
    gtk_box_append(column, search_bar_new(self));
    gtk_box_append(column, self->empty);
    gtk_box_append(column, list_new(self));
    gtk_box_append(column, self->group_card);
    gtk_box_append(column, layers);
    gtk_widget_add_css_class(GTK_WIDGET(column), "dj-page");
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(column));
    g_signal_connect_object(document, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void dj_outline_finalize(GObject *object)
{
    g_object_unref(DJ_OUTLINE(object)->model);
    g_object_unref(DJ_OUTLINE(object)->document);
    G_OBJECT_CLASS(dj_outline_parent_class)->finalize(object);
}

static void dj_outline_class_init(DjOutlineClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_outline_finalize;
    reveal_signal = dj_signal_new(klass, "reveal-selection", G_TYPE_NONE);
}

static void dj_outline_init(DjOutline *self)
{
    self->level_changed = self->selection_changed = true;
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
