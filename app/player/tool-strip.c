#include <dejeweled/render.h>
#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "game/rules.h"
#include "player/controls.h"
#include "player/pieces.h"

/* Move and Erase, which end the game's list. They stay in sight while the others scroll. */
enum { N_PINNED = 2 };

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

static void show_choice(GtkWidget *strip);

static void on_clicked(GtkWidget *button, void *index)
{
    DjGame *game = dj_game_of(button);

    dj_game_choose_tool(game, GPOINTER_TO_INT(index));
    show_choice(g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), "strip"));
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

static GtkWidget *row_of(GtkWidget *strip, bool is_pinned)
{
    return g_object_get_data(G_OBJECT(strip), is_pinned ? "pinned" : "scrolling");
}

static void show_choice(GtkWidget *strip)
{
    DjGame *game = dj_game_of(strip);
    int i = 0;

    for (int is_pinned = 0; is_pinned <= 1; is_pinned++)
        for (GtkWidget *button = gtk_widget_get_first_child(row_of(strip, is_pinned)); button;
             i++, button = gtk_widget_get_next_sibling(button)) {
            int n_left = dj_game_tool(game, i).n_left;
            g_autofree char *stock = n_left >= 0 ? g_strdup_printf("%d", n_left) : NULL;

            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), i == dj_game_status(game).tool);
            dj_text_show(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button))),
                         stock);
            dj_set_style(button, "used-up", n_left == 0);
        }
}

static void update(GtkWidget *strip)
{
    DjGame *game = dj_game_of(strip);
    g_autoptr(GString) key = g_string_new(NULL);
    int count = dj_game_n_tools(game);

    /* One name may stand for another colour or other parts in the next level. */
    g_string_printf(key, "%d ", dj_game_status(game).level);
    for (int i = 0; i < count; i++)
        g_string_append_printf(key, "%s %g ", dj_game_tool(game, i).name,
                               dj_game_tool(game, i).price);
    dj_box_renew(row_of(strip, true), key->str);
    if (dj_box_renew(row_of(strip, false), key->str))
        for (int i = 0; i < count; i++)
            gtk_box_append(GTK_BOX(row_of(strip, i >= count - N_PINNED)),
                           button_new(dj_game_tool(game, i), i));
    show_choice(strip);
    for (int is_pinned = 0; is_pinned <= 1; is_pinned++)
        gtk_widget_set_sensitive(row_of(strip, is_pinned),
                                 dj_game_status(game).phase == DJ_PHASE_BUILDING);
}

static GtkWidget *row_new(GtkWidget *strip, const char *name)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);

    g_object_set_data(G_OBJECT(strip), name, row);
    g_object_set_data(G_OBJECT(row), "strip", strip);
    return row;
}

GtkWidget *dj_tool_strip_new(DjSession *session)
{
    GtkWidget *strip = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 2, "tools");
    GtkWidget *scroller = dj_strip_new(row_new(strip, "scrolling"));

    gtk_widget_remove_css_class(scroller, "strip");
    gtk_widget_add_css_class(strip, "strip");
    gtk_box_append(GTK_BOX(strip), scroller);
    gtk_box_append(GTK_BOX(strip), row_new(strip, "pinned"));
    dj_session_bind(session, strip, "revised", update);
    return strip;
}
