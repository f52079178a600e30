#include <dejeweled/render.h>
#include <glib/gi18n-lib.h>

#include "game/rules.h"
#include "player/controls.h"
#include "player/pieces.h"

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *index)
{
    DjGame *game = dj_game_of(GTK_WIDGET(area));

    if (GPOINTER_TO_INT(index) >= dj_game_n_tools(game))
        return;

    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjShapeList *list = dj_shape_list_new();

    dj_game_draw_tool(game, GPOINTER_TO_INT(index), list);
    dj_renderer_draw_shapes(renderer, cr, list, dj_game_level(game));
    dj_shape_list_free(list);
}

static void show_choice(GtkWidget *row);

static void on_clicked(GtkWidget *button, void *index)
{
    DjGame *game = dj_game_of(button);

    dj_game_choose_tool(game, GPOINTER_TO_INT(index));
    show_choice(gtk_widget_get_parent(button));
    dj_session_sync(dj_session_of(button));
    gtk_widget_activate_action(button, "play.focus-scene", NULL);
}

static char *describe_price(DjToolStatus tool)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (tool.price > 0 && tool.is_priced_by_length)
        g_string_printf(text, _("%g per m"), tool.price);
    else if (tool.price > 0 && tool.is_priced_by_area)
        g_string_printf(text, _("%g per m²"), tool.price);
    else if (tool.price > 0)
        g_string_printf(text, "%g", dj_price_shown(tool.price));
    return g_strdup(text->str);
}

static GtkWidget *caption_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, NULL);

    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *button_new(DjToolStatus tool, int index)
{
    g_autofree char *price = describe_price(tool);
    g_autofree char *tooltip =
        tool.key ? g_strdup_printf("%s (%c)", tool.label, g_ascii_toupper(tool.key))
                 : g_strdup(tool.label);
    GtkWidget *icon =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DJ_ICON_SIZE, "content-height",
                     DJ_ICON_SIZE, "halign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *face = g_object_new(GTK_TYPE_OVERLAY, "child", column, NULL);
    GtkWidget *stock = caption_new("", "stock");
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", tool.name, "child", face,
                                     "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon, GINT_TO_POINTER(index), NULL);
    gtk_box_append(GTK_BOX(column), icon);
    gtk_box_append(GTK_BOX(column), caption_new(tool.label, "name"));
    gtk_box_append(GTK_BOX(column), caption_new(price, "price"));
    g_object_set(stock, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(face), stock);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   tool.label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, price, -1);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), GINT_TO_POINTER(index));
    return button;
}

static void show_choice(GtkWidget *row)
{
    DjGame *game = dj_game_of(row);
    GtkWidget *button = gtk_widget_get_first_child(row);

    for (int i = 0; button; i++, button = gtk_widget_get_next_sibling(button)) {
        int n_left = dj_game_tool(game, i).n_left;
        g_autofree char *stock = n_left >= 0 ? g_strdup_printf("%d", n_left) : NULL;

        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), i == dj_game_status(game).tool);
        dj_text_show(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button))), stock);
        dj_set_style(button, "used-up", n_left == 0);
    }
}

static void update(GtkWidget *row)
{
    DjGame *game = dj_game_of(row);
    g_autoptr(GString) key = g_string_new(NULL);

    /* One name may stand for another colour or other parts in the next level. */
    g_string_printf(key, "%d ", dj_game_status(game).level);
    for (int i = 0; i < dj_game_n_tools(game); i++)
        g_string_append_printf(key, "%s %g ", dj_game_tool(game, i).name,
                               dj_game_tool(game, i).price);
    if (dj_box_renew(row, key->str))
        for (int i = 0; i < dj_game_n_tools(game); i++)
            gtk_box_append(GTK_BOX(row), button_new(dj_game_tool(game, i), i));
    show_choice(row);
    gtk_widget_set_sensitive(row, dj_game_status(game).phase == DJ_PHASE_BUILDING);
}

GtkWidget *dj_tool_strip_new(DjSession *session)
{
    GtkWidget *row = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "tools");

    dj_session_bind(session, row, "revised", update);
    return dj_strip_new(row);
}
