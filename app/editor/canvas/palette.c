#include "editor/canvas/palette.h"

#include <glib/gi18n-lib.h>

#include "editor/canvas/canvas-private.h"
#include "editor/graphics.h"
#include "play/rules.h"

#define ICON_SIZE 32
/* More tools than this stand in two columns, so that most are in sight in a small window. */
#define MOST_IN_ONE_COLUMN 12

struct _DjPalette {
    GtkWidget parent_instance;
    DjCanvas *canvas;
    GtkWidget *scroller, *grid;
    DjRenderer *renderer;
};

G_DEFINE_FINAL_TYPE(DjPalette, dj_palette, GTK_TYPE_WIDGET)

static const DjOffer *offer_of(DjPalette *self, GtkWidget *button)
{
    return self->canvas ? dj_canvas_find_offer(self->canvas, gtk_widget_get_name(button)) : NULL;
}

static void draw_thumbnail(DjPalette *self, cairo_t *cr, const DjLevel *clip)
{
    const int shrink = 3;
    DjCamera camera =
        dj_camera_fit(dj_level_bounds(clip, NULL, 0), ICON_SIZE * shrink, ICON_SIZE * shrink);

    cairo_scale(cr, 1.0 / shrink, 1.0 / shrink);
    dj_renderer_draw_level(self->renderer, cr, clip, &camera, DJ_RENDER_DESIGN);
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    DjPalette *self = data;
    const DjOffer *offer =
        offer_of(self, gtk_widget_get_ancestor(GTK_WIDGET(area), GTK_TYPE_TOGGLE_BUTTON));
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    if (offer && offer->clip)
        draw_thumbnail(self, cr, offer->clip);
    else if (offer)
        dj_renderer_draw_icon(self->renderer, cr, offer->icon, ICON_SIZE,
                              is_dark ? 0xe8ecf1ffU : DJ_INK);
}

static void scroll_to(DjPalette *self, GtkWidget *button)
{
    graphene_rect_t bounds;

    if (gtk_widget_compute_bounds(button, self->grid, &bounds))
        gtk_adjustment_clamp_page(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
            bounds.origin.y, bounds.origin.y + bounds.size.height);
}

static void show_tool(DjPalette *self)
{
    for (GtkWidget *button = gtk_widget_get_first_child(self->grid); button;
         button = gtk_widget_get_next_sibling(button)) {
        bool is_in_hand = offer_of(self, button) == self->canvas->board->offer;

        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), is_in_hand);
        /* Select is what Escape comes back to, between the uses of tools that lie far down. */
        if (is_in_hand && !g_str_equal(gtk_widget_get_name(button), DJ_SELECT_TOOL))
            scroll_to(self, button);
    }
}

static void on_clicked(GtkWidget *button, DjPalette *self)
{
    g_action_group_activate_action(dj_canvas_actions(self->canvas), "tool",
                                   g_variant_new_string(gtk_widget_get_name(button)));
    show_tool(self);
}

static GtkWidget *caption_new(const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "wrap", TRUE, "lines", 2, "justify", GTK_JUSTIFY_CENTER,
                                    "width-chars", 8, "max-width-chars", 8, NULL);

    gtk_widget_add_css_class(label, "caption");
    return label;
}

static void add_cost(DjPalette *self, GtkBox *box, const DjOffer *offer)
{
    const DjBoard *board = self->canvas->board;
    const DjPart *allowance =
        board->first_slot ? dj_rules_allowance(board->level, offer->name) : NULL;

    if (!allowance || dj_part_number(allowance, "cost") == 0)
        return;
    double price = dj_part_number(allowance, "cost");
    g_autofree char *cost = offer->type && offer->type->cost ? g_strdup_printf(_("%g per m"), price)
                                                             : g_strdup_printf(_("Cost %g"), price);
    GtkWidget *label = caption_new(cost);
    gtk_widget_add_css_class(label, "dim-label");
    gtk_box_append(box, label);
}

static char *tooltip_for(const DjOffer *offer)
{
    g_autofree char *title =
        offer->key ? g_strdup_printf("%s (%c)", offer->label, g_ascii_toupper(offer->key))
                   : g_strdup(offer->label);

    return g_strjoin("\n", title, *offer->hint ? offer->hint : NULL, NULL);
}

static GtkWidget *button_new(DjPalette *self, const DjOffer *offer)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *icon = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", ICON_SIZE,
                                   "content-height", ICON_SIZE, "halign", GTK_ALIGN_CENTER, NULL);
    g_autofree char *tooltip = tooltip_for(offer);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", offer->name, "child", box, "has-frame", FALSE,
                     "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon, self, NULL);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), icon, G_CONNECT_SWAPPED);
    gtk_box_append(box, icon);
    gtk_box_append(box, caption_new(offer->label));
    add_cost(self, box, offer);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   offer->label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, offer->hint,
                                   -1);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), self);
    return button;
}

static void list_tools(DjPalette *self)
{
    for (GtkWidget *button; (button = gtk_widget_get_first_child(self->grid));)
        gtk_grid_remove(GTK_GRID(self->grid), button);
    if (!self->canvas)
        return;

    const DjBoard *board = self->canvas->board;
    int columns = self->canvas->tool_commands->len > MOST_IN_ONE_COLUMN ? 2 : 1, count = 0;
    for (guint i = 0; i < board->toolbox->len; i++) {
        if (!dj_board_offers(board, board->toolbox->pdata[i]))
            continue;
        gtk_grid_attach(GTK_GRID(self->grid), button_new(self, board->toolbox->pdata[i]),
                        count % columns, count / columns, 1, 1);
        count++;
    }
    show_tool(self);
}

void dj_palette_set_canvas(DjPalette *self, DjCanvas *canvas)
{
    g_return_if_fail(DJ_IS_PALETTE(self));

    if (self->canvas)
        g_signal_handlers_disconnect_by_data(self->canvas, self);
    g_set_object(&self->canvas, canvas);
    if (canvas) {
        g_signal_connect_swapped(canvas, "tools-changed", G_CALLBACK(list_tools), self);
        g_signal_connect_swapped(canvas, "notify::tool", G_CALLBACK(show_tool), self);
    }
    if (self->scroller)
        list_tools(self);
}

static void dj_palette_dispose(GObject *object)
{
    DjPalette *self = DJ_PALETTE(object);

    g_clear_pointer(&self->scroller, gtk_widget_unparent);
    dj_palette_set_canvas(self, NULL);
    g_clear_pointer(&self->renderer, dj_renderer_free);
    G_OBJECT_CLASS(dj_palette_parent_class)->dispose(object);
}

static void dj_palette_class_init(DjPaletteClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_palette_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(widget_class, "palette");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_TOOLBAR);
}

static void dj_palette_init(DjPalette *self)
{
    dj_load_style(DJ_CANVAS_RESOURCES "canvas.css");
    self->renderer = dj_renderer_new();
    self->grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 2,
                              "column-spacing", 2, NULL);
    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "propagate-natural-width", TRUE, "child", self->grid, NULL);
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(self->grid)), TRUE);
    gtk_widget_set_parent(self->scroller, GTK_WIDGET(self));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Tools"),
                                   -1);
}

GtkWidget *dj_palette_new(DjCanvas *canvas)
{
    DjPalette *self = g_object_new(DJ_TYPE_PALETTE, NULL);

    dj_palette_set_canvas(self, canvas);
    return GTK_WIDGET(self);
}
