#include "editor/window/side-panel.h"

#include <glib/gi18n-lib.h>

#include "common/signals.h"
#include "common/value-row.h"
#include "editor/fields/property-rows.h"
#include "editor/panels/checks-list.h"
#include "editor/panels/inspector.h"
#include "editor/panels/layers-list.h"
#include "editor/panels/outline.h"
#include "editor/panels/rules-page.h"
#include "editor/search/finds-page.h"

struct _DjSidePanel {
    AdwBin parent_instance;
    DjDocument *document;
    GSimpleActionGroup *actions;
    GtkWidget *stack, *pack;
    AdwBin *inspect_page, *outline_page, *rules_page, *solve_page;
    DjLayersList *layers;
};

G_DEFINE_FINAL_TYPE(DjSidePanel, dj_side_panel, ADW_TYPE_BIN)

enum { PROP_PAGE = 1 };
enum { OPEN_TRIAL, LAYER_CHOSEN, REVEAL, REVEAL_SELECTION, N_SIGNALS };
static guint signals[N_SIGNALS];

const DjCommand dj_panel_commands[] = {
    {"panel.show::inspect", N_("Show the Inspector"), N_("Side Panel"), "<Control>1"},
    {"panel.show::outline", N_("Show the Outline"), N_("Side Panel"), "<Control>2"},
    {"panel.show::pack", N_("Show the Pack"), N_("Side Panel"), "<Control>3"},
    {"panel.show::rules", N_("Show the Rules"), N_("Side Panel"), "<Control>4"},
    {"panel.show::solve", N_("Show the Found Solutions"), N_("Side Panel"), "<Control>5"},
    {"panel.find-solutions", N_("Find Solutions"), N_("Side Panel")},
    {"panel.find", N_("Find Parts"), N_("Side Panel"), "<Control>f"},
    {"panel.level-settings", N_("Level Settings"), N_("Side Panel")},
    {"panel.add-layer", N_("Add a Layer"), N_("Side Panel")},
    {"panel.new-project", N_("New Project…"), N_("Pack")},
    {"panel.open-project", N_("Open Project…"), N_("Pack")},
    {"panel.save-project", N_("Save Project"), N_("Pack")},
    {"panel.save-project-as", N_("Save Project As…"), N_("Pack")},
    {"panel.close-project", N_("Close Project"), N_("Pack")},
    {"panel.undo-project", N_("Undo the Last Change to the Pack"), N_("Pack")},
    {"panel.add-current-level", N_("Add the Open Level to the Pack"), N_("Pack")},
    {"panel.add-levels", N_("Add Levels to the Pack…"), N_("Pack")},
    {"panel.open-level", N_("Open the Pack’s Selected Level"), N_("Pack")},
    {"panel.rename-level", N_("Rename or Find the Level’s File…"), N_("Pack")},
    {"panel.move-level-up", N_("Move the Level Up in the Pack"), N_("Pack")},
    {"panel.move-level-down", N_("Move the Level Down in the Pack"), N_("Pack")},
    {"panel.remove-level", N_("Take the Level out of the Pack"), N_("Pack")},
    {"panel.verify-pack", N_("Verify All Levels"), N_("Pack")},
    {"panel.search-pack", N_("Search All Levels"), N_("Pack")},
    {"panel.export-pack", N_("Export Pack…"), N_("Pack")},
    {NULL},
};

DjPackPanel *dj_side_panel_pack(DjSidePanel *self)
{
    return DJ_PACK_PANEL(self->pack);
}

GActionGroup *dj_side_panel_actions(DjSidePanel *self)
{
    return G_ACTION_GROUP(self->actions);
}

void dj_side_panel_apply(DjSidePanel *self)
{
    g_autofree char *refusal = dj_value_rows_apply(GTK_WIDGET(self));

    if (refusal && self->document)
        dj_document_tell(self->document, "%s", refusal);
}

/* ---- Actions ---- */

static void show_page(DjSidePanel *self, const char *page)
{
    g_signal_emit(self, signals[REVEAL], 0);
    g_object_set(self, "page", page, NULL);
}

static void on_show(GSimpleAction *action, GVariant *page, void *data)
{
    DjSidePanel *self = data;

    show_page(self, g_variant_get_string(page, NULL));
    gtk_widget_child_focus(gtk_stack_get_visible_child(GTK_STACK(self->stack)),
                           GTK_DIR_TAB_FORWARD);
}

static void on_find(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjSidePanel *self = data;

    show_page(self, "outline");
    dj_outline_start_search(DJ_OUTLINE(adw_bin_get_child(self->outline_page)));
}

static void on_level_settings(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjSidePanel *self = data;

    dj_document_select(self->document, NULL, 0);
    show_page(self, "inspect");
}

static void on_add_layer(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjSidePanel *self = data;

    show_page(self, "outline");
    dj_layers_list_add(self->layers);
}

static void on_find_solutions(GSimpleAction *action, GVariant *parameter, void *data)
{
    DjSidePanel *self = data;

    show_page(self, "solve");
    dj_finder_start(dj_finds_page_finder(DJ_FINDS_PAGE(adw_bin_get_child(self->solve_page))));
}

static const GActionEntry document_actions[] = {
    {"find-solutions", on_find_solutions},
    {"find", on_find},
    {"level-settings", on_level_settings},
    {"add-layer", on_add_layer},
};

static void add_actions(DjSidePanel *self)
{
    static const GActionEntry show = {"show", on_show, "s"};
    GActionMap *map = G_ACTION_MAP(self->actions);
    g_autoptr(GPropertyAction) page =
        g_property_action_new("page", self->stack, "visible-child-name");

    g_action_map_add_action(map, G_ACTION(page));
    g_action_map_add_action_entries(map, &show, 1, self);
    g_action_map_add_action_entries(map, document_actions, DJ_COUNT(document_actions), self);
    dj_pack_panel_add_actions(DJ_PACK_PANEL(self->pack), map);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "panel", G_ACTION_GROUP(map));
}

/* ---- The document ---- */

static void on_open_trial(DjSidePanel *self, const void *trial)
{
    g_signal_emit(self, signals[OPEN_TRIAL], 0, trial);
}

static void on_layer_chosen(DjSidePanel *self, const char *name)
{
    g_signal_emit(self, signals[LAYER_CHOSEN], 0, name);
}

static void on_reveal_selection(DjSidePanel *self)
{
    g_signal_emit(self, signals[REVEAL_SELECTION], 0);
}

static void add_pages(DjSidePanel *self, GtkWidget *plot)
{
    GtkWidget *checks = dj_checks_list_new(self->document);
    GtkWidget *layers = dj_layers_list_new(self->document);
    GtkWidget *outline = dj_outline_new(self->document, layers);
    GtkWidget *rules = dj_rules_page_new(self->document);

    self->layers = DJ_LAYERS_LIST(layers);
    adw_bin_set_child(self->inspect_page, dj_inspector_new(self->document, plot, checks));
    adw_bin_set_child(self->outline_page, outline);
    adw_bin_set_child(self->rules_page, rules);
    g_signal_connect_swapped(rules, "reveal-selection", G_CALLBACK(on_reveal_selection), self);
    g_signal_connect_swapped(checks, "open-trial", G_CALLBACK(on_open_trial), self);
    g_signal_connect_swapped(checks, "reveal-selection", G_CALLBACK(on_reveal_selection), self);
    g_signal_connect_swapped(outline, "reveal-selection", G_CALLBACK(on_reveal_selection), self);
    g_signal_connect_swapped(layers, "layer-chosen", G_CALLBACK(on_layer_chosen), self);
    g_signal_connect_object(self->document, "settled", G_CALLBACK(dj_pack_panel_current_edited),
                            self->pack, G_CONNECT_SWAPPED);
}

void dj_side_panel_set_document(DjSidePanel *self, DjDocument *document, GtkWidget *plot)
{
    if (self->document) {
        dj_value_rows_leave(GTK_WIDGET(self->inspect_page), self->document);
        dj_value_rows_leave(GTK_WIDGET(self->rules_page), self->document);
        g_signal_handlers_disconnect_by_data(self->document, self->pack);
    }
    adw_bin_set_child(self->inspect_page, NULL);
    adw_bin_set_child(self->outline_page, NULL);
    adw_bin_set_child(self->rules_page, NULL);
    self->layers = NULL;
    g_set_object(&self->document, document);
    if (document)
        add_pages(self, plot);
    for (int i = 0; i < DJ_COUNT(document_actions); i++)
        dj_actions_enable(self->actions, document_actions[i].name, document != NULL);
}

void dj_side_panel_set_finder(DjSidePanel *self, DjFinder *finder)
{
    adw_bin_set_child(self->solve_page, finder ? dj_finds_page_new(finder) : NULL);
}

/* ---- The widget ---- */

static void add_page(DjSidePanel *self, GtkWidget *tabs, void *page, const char *name,
                     const char *label, const char *tooltip)
{
    GtkWidget *tab =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", tooltip, "hexpand",
                     TRUE, "has-frame", FALSE, "focus-on-click", FALSE, NULL);

    gtk_actionable_set_action_target(GTK_ACTIONABLE(tab), "s", name);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(tab), "panel.page");
    gtk_box_append(GTK_BOX(tabs), tab);
    gtk_stack_add_named(GTK_STACK(self->stack), page, name);
}

/* The stack passes the focus to the new page's first field, which would take Undo and the tools'
 * keys for itself. */
static void on_page_changed(DjSidePanel *self)
{
    if (gtk_widget_get_focus_child(self->stack))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
    g_object_notify(G_OBJECT(self), "page");
}

GtkWidget *dj_side_panel_new(const DjRegistry *registry)
{
    DjSidePanel *self = g_object_new(DJ_TYPE_SIDE_PANEL, "hexpand", FALSE, NULL);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *tabs = g_object_new(GTK_TYPE_BOX, "spacing", 2, NULL);

    self->pack = dj_pack_panel_new(registry);
    add_page(self, tabs, self->inspect_page, "inspect", _("Inspect"), _("Properties and checks"));
    add_page(self, tabs, self->outline_page, "outline", _("Outline"),
             _("Parts, groups and layers"));
    add_page(self, tabs, self->pack, "pack", _("Pack"), _("The levels of a project"));
    add_page(self, tabs, self->rules_page, "rules", _("Rules"),
             _("What players may build, and how they win"));
    add_page(self, tabs, self->solve_page, "solve", _("Solve"),
             _("Let the computer play the level"));
    gtk_widget_add_css_class(tabs, "dj-tabs");
    gtk_box_append(GTK_BOX(column), tabs);
    gtk_box_append(GTK_BOX(column), self->stack);
    adw_bin_set_child(ADW_BIN(self), column);
    g_signal_connect_object(self->stack, "notify::visible-child-name", G_CALLBACK(on_page_changed),
                            self, G_CONNECT_SWAPPED);
    add_actions(self);
    dj_side_panel_set_document(self, NULL, NULL);
    return GTK_WIDGET(self);
}

static void dj_side_panel_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_string(value,
                       gtk_stack_get_visible_child_name(GTK_STACK(DJ_SIDE_PANEL(object)->stack)));
}

static void dj_side_panel_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec)
{
    GtkStack *stack = GTK_STACK(DJ_SIDE_PANEL(object)->stack);
    const char *page = g_value_get_string(value);

    if (page && gtk_stack_get_child_by_name(stack, page))
        gtk_stack_set_visible_child_name(stack, page);
}

static void dj_side_panel_dispose(GObject *object)
{
    DjSidePanel *self = DJ_SIDE_PANEL(object);

    /* The action holds the stack, which holds the Pack panel, which holds the actions. */
    if (self->actions) {
        g_signal_handlers_disconnect_by_data(self->stack, self);
        g_action_map_remove_action(G_ACTION_MAP(self->actions), "page");
    }
    g_clear_object(&self->actions);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(dj_side_panel_parent_class)->dispose(object);
}

static void dj_side_panel_class_init(DjSidePanelClass *klass)
{
    GObjectClass *object = G_OBJECT_CLASS(klass);

    object->get_property = dj_side_panel_get_property;
    object->set_property = dj_side_panel_set_property;
    object->dispose = dj_side_panel_dispose;
    g_object_class_install_property(
        object, PROP_PAGE,
        g_param_spec_string("page", NULL, NULL, "inspect",
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
    signals[OPEN_TRIAL] = dj_signal_new(klass, "open-trial", G_TYPE_POINTER);
    signals[LAYER_CHOSEN] = dj_signal_new(klass, "layer-chosen", G_TYPE_STRING);
    signals[REVEAL] = dj_signal_new(klass, "reveal", G_TYPE_NONE);
    signals[REVEAL_SELECTION] = dj_signal_new(klass, "reveal-selection", G_TYPE_NONE);
}

static void dj_side_panel_init(DjSidePanel *self)
{
    self->actions = g_simple_action_group_new();
    self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
    self->inspect_page = ADW_BIN(adw_bin_new());
    self->outline_page = ADW_BIN(adw_bin_new());
    self->rules_page = ADW_BIN(adw_bin_new());
    self->solve_page = ADW_BIN(adw_bin_new());
}
