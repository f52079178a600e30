#include "editor/canvas/palette.h"

#include <glib/gi18n-lib.h>

#include "common/graphics.h"
#include "common/settings.h"
#include "common/widgets.h"
#include "editor/canvas/canvas-private.h"
#include "editor/canvas/tool-button.h"

#define N_COLUMNS 2
#define SPACING 2 /* Pixels between buttons. */
#define FOLDED_KEY "folded-kits"

typedef enum { MATCH_WHOLE, MATCH_LABEL, MATCH_KIT, MATCH_HINT, MATCH_NONE } Match;

typedef struct {
    const char *name;   /* As DjToolEntry has it. */
    GtkWidget *section; /* An expander; or the grid itself, if there is no name. */
    GtkWidget *grid;
    GPtrArray *buttons;
} Kit;

struct _DjPalette {
    GtkWidget parent_instance;
    DjCanvas *canvas;
    GSettings *settings;
    GtkWidget *search, *scroller, *column, *no_match;
    GPtrArray *kits;
    GtkWidget *best; /* The button that Enter takes in a search, or NULL. */
    bool is_arranging;
    bool must_scroll; /* To the tool in hand, once the buttons have their new places. */
    DjRenderer *renderer;
};

G_DEFINE_FINAL_TYPE(DjPalette, dj_palette, GTK_TYPE_WIDGET)

static const DjToolEntry *entry_of(DjPalette *self, GtkWidget *button)
{
    return dj_canvas_find_entry(self->canvas, gtk_widget_get_name(button));
}

static const char *kit_label(DjPalette *self, const char *kit)
{
    return dj_registry_translate(dj_document_registry(dj_canvas_document(self->canvas)), kit);
}

/* ---- Searching and folding ---- */

static char *query_of(DjPalette *self)
{
    return g_strstrip(g_utf8_casefold(gtk_editable_get_text(GTK_EDITABLE(self->search)), -1));
}

static Match match(DjPalette *self, GtkWidget *button, const char *query)
{
    const DjToolEntry *entry = entry_of(self, button);
    g_autofree char *label = g_utf8_casefold(entry->label, -1);
    g_autofree char *in_kit = g_strconcat(kit_label(self, entry->kit), " ", entry->label, NULL);

    if (g_str_equal(label, query))
        return MATCH_WHOLE;
    if (g_str_match_string(query, entry->label, TRUE))
        return MATCH_LABEL;
    if (strstr(label, query) || g_str_match_string(query, in_kit, TRUE))
        return MATCH_KIT;
    return g_str_match_string(query, entry->hint, TRUE) ? MATCH_HINT : MATCH_NONE;
}

/* Sets `best`, and returns the loosest match to show. Hints share so many words that they count
 * only if nothing else matches. */
static Match find_best(DjPalette *self, const char *query)
{
    Match closest = MATCH_NONE;

    self->best = NULL;
    for (guint k = 0; *query && k < self->kits->len; k++) {
        const Kit *kit = self->kits->pdata[k];
        for (guint i = 0; i < kit->buttons->len; i++) {
            Match found = match(self, kit->buttons->pdata[i], query);
            if (found < closest) {
                closest = found;
                self->best = kit->buttons->pdata[i];
            }
        }
    }
    return closest == MATCH_HINT ? MATCH_HINT : MATCH_KIT;
}

/* Returns how many of its tools are shown. */
static int arrange_kit(DjPalette *self, const Kit *kit, const char *query, Match loosest)
{
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(kit->grid);
    int shown = 0;

    for (guint i = 0; i < kit->buttons->len; i++) {
        GtkWidget *button = kit->buttons->pdata[i];
        bool shows = !*query || match(self, button, query) <= loosest;

        gtk_widget_set_visible(button, shows);
        dj_set_style(button, "best-match", button == self->best);
        g_object_set(gtk_layout_manager_get_layout_child(layout, button), "column",
                     shown % N_COLUMNS, "row", shown / N_COLUMNS, NULL);
        shown += shows;
    }
    return shown;
}

static void arrange(DjPalette *self)
{
    g_autofree char *query = query_of(self);
    g_auto(GStrv) folded = g_settings_get_strv(self->settings, FOLDED_KEY);
    Match loosest = find_best(self, query);

    self->is_arranging = true;
    for (guint k = 0; k < self->kits->len; k++) {
        const Kit *kit = self->kits->pdata[k];

        gtk_widget_set_visible(kit->section, arrange_kit(self, kit, query, loosest) > 0);
        if (kit->name)
            gtk_expander_set_expanded(GTK_EXPANDER(kit->section),
                                      *query ||
                                          !g_strv_contains((const char *const *)folded, kit->name));
    }
    self->is_arranging = false;
    gtk_widget_set_visible(self->no_match, *query && !self->best);
}

static void store_folding(DjPalette *self, GParamSpec *spec, GtkExpander *section)
{
    const char *name = g_object_get_data(G_OBJECT(section), "dj-kit");

    if (!self->is_arranging && !self->best)
        dj_settings_set_listed(self->settings, FOLDED_KEY, name,
                               !gtk_expander_get_expanded(section));
}

static void clear_search(DjPalette *self)
{
    if (!*gtk_editable_get_text(GTK_EDITABLE(self->search)))
        return;
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    self->must_scroll = true;
}

/* ---- The tool in hand ---- */

static void scroll_to_tool(DjPalette *self)
{
    graphene_rect_t bounds;

    /* Escape returns to Select, and that should not scroll away from the tool that was in use. */
    if (!self->canvas || g_str_equal(dj_canvas_get_tool(self->canvas), DJ_SELECT_TOOL))
        return;
    for (guint k = 0; k < self->kits->len; k++) {
        const Kit *kit = self->kits->pdata[k];
        for (guint i = 0; i < kit->buttons->len; i++)
            if (gtk_toggle_button_get_active(kit->buttons->pdata[i]) &&
                gtk_widget_get_mapped(kit->buttons->pdata[i]) &&
                gtk_widget_compute_bounds(kit->buttons->pdata[i], self->column, &bounds))
                gtk_adjustment_clamp_page(
                    gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
                    bounds.origin.y, bounds.origin.y + bounds.size.height);
    }
}

static void on_painted(DjPalette *self)
{
    if (self->must_scroll)
        scroll_to_tool(self);
    self->must_scroll = false;
}

/* A search lasts while one of its tools is in hand, so that no button moves under a click. */
static void show_tool(DjPalette *self)
{
    for (guint k = 0; k < self->kits->len; k++) {
        const Kit *kit = self->kits->pdata[k];
        bool holds_it = false;

        for (guint i = 0; i < kit->buttons->len; i++) {
            GtkWidget *button = kit->buttons->pdata[i];
            bool is_in_hand = entry_of(self, button) == dj_board_tool(self->canvas->board);

            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), is_in_hand);
            if (is_in_hand && !gtk_widget_get_visible(button))
                clear_search(self);
            holds_it |= is_in_hand;
        }
        dj_set_style(kit->section, "in-hand", holds_it);
    }
    scroll_to_tool(self);
}

static void take_tool(DjPalette *self, GtkWidget *button)
{
    g_action_group_activate_action(dj_canvas_actions(self->canvas), "tool",
                                   g_variant_new_string(gtk_widget_get_name(button)));
    show_tool(self);
}

static void take_best(DjPalette *self)
{
    if (!self->best)
        return;
    take_tool(self, self->best);
    clear_search(self);
}

static void stop_search(DjPalette *self)
{
    clear_search(self);
    if (self->canvas)
        gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

void dj_palette_start_search(DjPalette *self)
{
    gtk_widget_grab_focus(self->search);
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}

/* ---- The list ---- */

static void kit_free(void *data)
{
    Kit *kit = data;

    gtk_box_remove(GTK_BOX(gtk_widget_get_parent(kit->section)), kit->section);
    g_ptr_array_unref(kit->buttons);
    g_free(kit);
}

static GtkWidget *section_new(DjPalette *self, const char *name, GtkWidget *grid)
{
    GtkWidget *heading = dj_label_new(kit_label(self, name), "caption-heading");
    GtkWidget *section = g_object_new(GTK_TYPE_EXPANDER, "label-widget", heading, "child", grid,
                                      "focus-on-click", FALSE, NULL);

    gtk_label_set_max_width_chars(GTK_LABEL(heading), 1);
    dj_set_accessible_name(section, kit_label(self, name));
    g_object_set_data(G_OBJECT(section), "dj-kit", (char *)name);
    g_signal_connect_swapped(section, "notify::expanded", G_CALLBACK(store_folding), self);
    return section;
}

/* Kits stand in the order of their first tools. */
static Kit *kit_for(DjPalette *self, const char *name)
{
    for (guint k = 0; k < self->kits->len; k++)
        if (g_strcmp0(((Kit *)self->kits->pdata[k])->name, name) == 0)
            return self->kits->pdata[k];

    GtkWidget *grid =
        g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", SPACING,
                     "column-spacing", SPACING, "halign", GTK_ALIGN_START, NULL);
    Kit *kit = g_new(Kit, 1);

    *kit = (Kit){name, name ? section_new(self, name, grid) : grid, grid, g_ptr_array_new()};
    gtk_box_append(GTK_BOX(self->column), kit->section);
    g_ptr_array_add(self->kits, kit);
    return kit;
}

/* At that of a full row, or a search would move the canvas. All buttons are equally wide. */
static void hold_width(DjPalette *self)
{
    int width = -1;

    if (self->kits->len > 0) {
        gtk_widget_measure(((Kit *)self->kits->pdata[0])->buttons->pdata[0],
                           GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
        width = N_COLUMNS * (width + SPACING) - SPACING;
    }
    gtk_widget_set_size_request(self->column, width, -1);
}

static void list_tools(DjPalette *self)
{
    g_ptr_array_set_size(self->kits, 0);
    clear_search(self);
    for (guint i = 0; self->canvas && i < self->canvas->toolbox->len; i++) {
        const DjToolEntry *entry = self->canvas->toolbox->pdata[i];
        GtkWidget *button = dj_tool_button_new(
            entry, dj_document_registry(dj_canvas_document(self->canvas)), self->renderer);
        Kit *kit = kit_for(self, entry->kit);

        g_signal_connect_swapped(button, "clicked", G_CALLBACK(take_tool), self);
        gtk_grid_attach(GTK_GRID(kit->grid), button, 0, 0, 1, 1);
        g_ptr_array_add(kit->buttons, button);
    }
    hold_width(self);
    arrange(self);
    show_tool(self);
}

static void watch_canvas(DjPalette *self, DjCanvas *canvas)
{
    if (self->canvas)
        g_signal_handlers_disconnect_by_data(self->canvas, self);
    g_set_object(&self->canvas, canvas);
    if (canvas) {
        g_signal_connect_swapped(canvas, "tools-changed", G_CALLBACK(list_tools), self);
        g_signal_connect_swapped(canvas, "notify::tool", G_CALLBACK(show_tool), self);
    }
}

void dj_palette_set_canvas(DjPalette *self, DjCanvas *canvas)
{
    g_return_if_fail(DJ_IS_PALETTE(self));

    watch_canvas(self, canvas);
    if (self->kits)
        list_tools(self);
}

/* ---- The widget ---- */

static void dj_palette_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dj_palette_parent_class)->realize(widget);
    g_signal_connect_object(gtk_widget_get_frame_clock(widget), "after-paint",
                            G_CALLBACK(on_painted), widget, G_CONNECT_SWAPPED);
}

static void dj_palette_dispose(GObject *object)
{
    DjPalette *self = DJ_PALETTE(object);

    watch_canvas(self, NULL);
    g_clear_pointer(&self->kits, g_ptr_array_unref);
    g_clear_pointer(&self->search, gtk_widget_unparent);
    g_clear_pointer(&self->scroller, gtk_widget_unparent);
    g_clear_pointer(&self->renderer, dj_renderer_free);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(dj_palette_parent_class)->dispose(object);
}

static void dj_palette_class_init(DjPaletteClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_palette_dispose;
    widget_class->realize = dj_palette_realize;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
    gtk_widget_class_set_css_name(widget_class, "palette");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void add_search(DjPalette *self)
{
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"),
                                "width-chars", 1, "max-width-chars", 1, NULL);
    dj_name_widget(self->search, _("Find a Tool"));
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(arrange), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(take_best), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(stop_search), self);
    gtk_widget_set_parent(self->search, GTK_WIDGET(self));
}

static void dj_palette_init(DjPalette *self)
{
    GtkWidget *widget = GTK_WIDGET(self);

    dj_load_style(DJ_CANVAS_RESOURCES "canvas.css");
    self->renderer = dj_renderer_new();
    self->kits = g_ptr_array_new_with_free_func(kit_free);
    self->column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    self->no_match = dj_note_new(_("No tool matches."), "dj-empty");
    gtk_label_set_max_width_chars(GTK_LABEL(self->no_match), 1);
    gtk_box_append(GTK_BOX(self->column), self->no_match);
    self->scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, "child",
        g_object_new(GTK_TYPE_VIEWPORT, "child", self->column, "scroll-to-focus", TRUE, NULL),
        NULL);
    add_search(self);
    gtk_widget_set_parent(self->scroller, widget);
    gtk_widget_set_hexpand(widget, FALSE);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_layout_manager(widget)),
                                   GTK_ORIENTATION_VERTICAL);
    dj_set_accessible_name(GTK_WIDGET(self), _("Tools"));
}

GtkWidget *dj_palette_new(GSettings *settings)
{
    DjPalette *self = g_object_new(DJ_TYPE_PALETTE, NULL);

    self->settings = g_object_ref(settings);
    return GTK_WIDGET(self);
}
