#include "editor/panels/layers-list.h"

#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/signals.h"
#include "common/widgets.h"
#include "edit/organise.h"
#include "editor/panels/collection-name.h"
#include "editor/panels/records.h"

/* The chosen layer is kept on the document, so that it lasts while another tab is in front. */
#define CHOSEN_KEY "dj-chosen-layer"

struct _DjLayersList {
    AdwBin parent_instance;
    DjDocument *document;
    GtkWidget *card;
    bool showing;
};

G_DEFINE_FINAL_TYPE(DjLayersList, dj_layers_list, ADW_TYPE_BIN)

static guint chosen_signal;

typedef struct {
    const char *name;
    const char *icons[2]; /* When off and on. */
    const char *tooltip, *edit;
} Flag;

static const Flag flags[] = {
    {"hidden",
     {"view-reveal-symbolic", "view-conceal-symbolic"},
     N_("Hide the layer"),
     N_("Hide or Show Layer")},
    {"locked",
     {"changes-allow-symbolic", "changes-prevent-symbolic"},
     N_("Lock the layer"),
     N_("Lock or Unlock Layer")},
};

typedef struct {
    DjLayersList *list;
    GtkWidget *choice, *move;
    GtkWidget *name; /* NULL in the row for parts that are in no layer. */
    GtkWidget *toggles[DJ_COUNT(flags)];
} Row;

static Row *row_at(DjLayersList *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->card), index);

    return row ? g_object_get_data(G_OBJECT(row), "dj-layer") : NULL;
}

static const char *name_of(const Row *row)
{
    return row->name ? dj_collection_name_get(row->name) : "";
}

static const char *chosen(DjLayersList *self)
{
    const char *name = g_object_get_data(G_OBJECT(self->document), CHOSEN_KEY);

    return name ? name : "";
}

static void choose(DjLayersList *self, const char *name)
{
    g_object_set_data_full(G_OBJECT(self->document), CHOSEN_KEY, g_strdup(name), g_free);
    g_signal_emit(self, chosen_signal, 0, name);
}

static void on_choice(Row *row)
{
    if (!row->list->showing && gtk_check_button_get_active(GTK_CHECK_BUTTON(row->choice)))
        choose(row->list, name_of(row));
}

static void on_move(Row *row)
{
    DjDocument *document = row->list->document;
    DjLevel *level = dj_document_begin(document, _("Move to Layer"), NULL);
    int count = 0;
    const int *slots = dj_document_selection(document, &count);

    dj_collection_assign(level, DJ_LAYER, name_of(row), slots, count);
    dj_document_commit(document);
}

/* Hidden and locked parts are deselected, so that no key deletes them. */
static void drop_unselectable(DjDocument *document)
{
    g_autoptr(GArray) kept = dj_slots_new(NULL, 0);
    int count = 0;
    const int *slots = dj_document_selection(document, &count);

    for (int i = 0; i < count; i++)
        if (dj_is_selectable(dj_document_level(document), slots[i]))
            g_array_append_val(kept, slots[i]);
    dj_document_select(document, DJ_SLOTS(kept));
}

static void on_flag(GtkWidget *toggle, Row *row)
{
    DjDocument *document = row->list->document;
    const Flag *flag = &flags[toggle != row->toggles[0]];

    if (row->list->showing)
        return;
    dj_layer_set_flag(dj_document_begin(document, _(flag->edit), NULL), name_of(row), flag->name,
                      gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle)));
    dj_document_commit(document);
    drop_unselectable(document);
}

static void on_remove(Row *row)
{
    DjDocument *document = row->list->document;

    dj_collection_remove(dj_document_begin(document, _("Remove Layer"), NULL), DJ_LAYER,
                         name_of(row));
    dj_document_commit(document);
}

static void add_layer_buttons(Row *row, GtkBox *line)
{
    GtkWidget *remove = dj_icon_button(gtk_button_new(), "window-close-symbolic",
                                       _("Remove the layer and keep its parts"));

    for (int i = 0; i < DJ_COUNT(flags); i++) {
        row->toggles[i] =
            dj_icon_button(gtk_toggle_button_new(), flags[i].icons[0], _(flags[i].tooltip));
        g_signal_connect(row->toggles[i], "toggled", G_CALLBACK(on_flag), row);
        gtk_box_append(line, row->toggles[i]);
    }
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), row);
    gtk_box_append(line, remove);
}

static void add_row(DjLayersList *self)
{
    const Row *first = row_at(self, 0);
    Row *row = g_new0(Row, 1);

    row->list = self;
    row->choice = gtk_check_button_new();
    row->name = first ? dj_collection_name_new(self->document, DJ_LAYER) : NULL;
    row->move = dj_icon_button(gtk_button_new(), "go-jump-symbolic", _("Move the selection here"));
    dj_name_widget(row->choice, _("Put new parts here"));
    g_signal_connect_swapped(row->choice, "toggled", G_CALLBACK(on_choice), row);
    g_signal_connect_swapped(row->move, "clicked", G_CALLBACK(on_move), row);

    GtkWidget *line =
        dj_line_new(row->choice, first ? row->name : dj_label_new(_("No layer"), "dj-unnamed"),
                    row->move, NULL);
    if (first) {
        gtk_check_button_set_group(GTK_CHECK_BUTTON(row->choice), GTK_CHECK_BUTTON(first->choice));
        add_layer_buttons(row, GTK_BOX(line));
    }
    g_object_set_data_full(G_OBJECT(dj_card_add(self->card, line)), "dj-layer", row, g_free);
}

static void show_row(Row *row, const char *name)
{
    DjDocument *document = row->list->document;

    gtk_widget_set_sensitive(row->move, dj_document_n_selected(document) > 0);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(row->choice),
                                g_str_equal(name, chosen(row->list)));
    if (!row->name)
        return;
    dj_collection_name_set(row->name, name);
    for (int i = 0; i < DJ_COUNT(flags); i++) {
        bool on = dj_layer_get_flag(dj_document_level(document), name, flags[i].name);

        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->toggles[i]), on);
        dj_button_change_icon(row->toggles[i], flags[i].icons[on]);
    }
}

static void refresh(GtkWidget *widget)
{
    DjLayersList *self = DJ_LAYERS_LIST(widget);
    g_auto(GStrv) names = dj_collection_names(dj_document_level(self->document), DJ_LAYER);
    int count = (int)g_strv_length(names);
    g_autofree char *key = g_strdup_printf("%d", count);

    self->showing = true;
    if (dj_card_renew(self->card, key))
        for (int i = 0; count > 0 && i <= count; i++)
            add_row(self);
    for (int i = 0; count > 0 && i <= count; i++)
        show_row(row_at(self, i), i > 0 ? names[i - 1] : "");
    self->showing = false;
}

static bool has_layer(DjLayersList *self, const char *name)
{
    const DjLevel *level = dj_document_level(self->document);

    if (!*name || dj_record_find(dj_level_get(level, DJ_SLOT_LEVEL), DJ_LAYER, name))
        return true;
    g_auto(GStrv) names = dj_collection_names(level, DJ_LAYER);
    return g_strv_contains((const char *const *)names, name);
}

/* The chosen layer may have been renamed in its field, or have gone. */
static void follow_chosen(DjLayersList *self)
{
    g_autofree char *typed = NULL;
    const Row *row = NULL;

    if (has_layer(self, chosen(self)))
        return;
    for (int i = 1; !typed && (row = row_at(self, i)); i++)
        if (g_str_equal(name_of(row), chosen(self)))
            typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->name))));
    choose(self, typed && has_layer(self, typed) ? typed : "");
}

void dj_layers_list_add(DjLayersList *self)
{
    DjLevel *level = dj_document_begin(self->document, _("Add Layer"), NULL);
    g_autofree char *name = dj_collection_fresh_name(level, DJ_LAYER, _("Layer"));
    const Row *row = NULL;

    dj_collection_add(level, DJ_LAYER, name);
    dj_document_commit(self->document);
    choose(self, name);
    dj_refresh_flush(GTK_WIDGET(self));
    for (int i = 1; (row = row_at(self, i)); i++)
        if (g_str_equal(name_of(row), name))
            gtk_widget_grab_focus(row->name);
}

GtkWidget *dj_layers_list_new(DjDocument *document)
{
    DjLayersList *self = g_object_new(DJ_TYPE_LAYERS_LIST, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "settled", G_CALLBACK(follow_chosen), self,
                            G_CONNECT_SWAPPED);
    dj_refresh_on(GTK_WIDGET(self), document, "settled");
    dj_refresh_on(GTK_WIDGET(self), document, "selection-changed");
    return GTK_WIDGET(self);
}

static void dj_layers_list_finalize(GObject *object)
{
    g_object_unref(DJ_LAYERS_LIST(object)->document);
    G_OBJECT_CLASS(dj_layers_list_parent_class)->finalize(object);
}

static void dj_layers_list_class_init(DjLayersListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_layers_list_finalize;
    chosen_signal = dj_signal_new(klass, "layer-chosen", G_TYPE_STRING);
}

static void dj_layers_list_init(DjLayersList *self)
{
    GtkWidget *add = dj_icon_button(gtk_button_new(), "list-add-symbolic", _("Add a layer"));

    self->card = dj_card_new(_("A layer can be hidden or locked while you work on the rest."));
    gtk_widget_add_css_class(self->card, "dj-layers");
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                     g_object_new(GTK_TYPE_VIEWPORT, "child", self->card, "scroll-to-focus", TRUE,
                                  "vscroll-policy", GTK_SCROLL_NATURAL, NULL),
                     "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                     "max-content-height", 200, NULL);
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(dj_layers_list_add), self);
    adw_bin_set_child(ADW_BIN(self), dj_section_new(_("Layers"), add, scroller));
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
