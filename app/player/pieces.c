#include "player/pieces.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"

GtkWidget *dj_styled_box_new(GtkOrientation orientation, int spacing, const char *style)
{
    GtkWidget *box = gtk_box_new(orientation, spacing);

    gtk_widget_add_css_class(box, style);
    return box;
}

GtkWidget *dj_text_new(const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "justify", GTK_JUSTIFY_CENTER, NULL);

    gtk_widget_add_css_class(label, style);
    return label;
}

bool dj_box_renew(GtkWidget *box, const char *key)
{
    if (g_strcmp0(key, g_object_get_data(G_OBJECT(box), "dj-key")) == 0)
        return false;
    g_object_set_data_full(G_OBJECT(box), "dj-key", g_strdup(key), g_free);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(box));)
        gtk_box_remove(GTK_BOX(box), child);
    return true;
}

GtkWidget *dj_round_button_new(GType type, const char *icon, const char *name, const char *action)
{
    GtkWidget *button = g_object_new(type, "icon-name", icon, "focus-on-click", FALSE, "valign",
                                     GTK_ALIGN_CENTER, NULL);

    if (action)
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_widget_add_css_class(button, "round");
    dj_name_widget(button, name);
    return button;
}

static GtkWidget *scroller_new(GtkWidget *child, const char *fixed_policy)
{
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE, NULL);

    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, fixed_policy, GTK_POLICY_NEVER,
                        "propagate-natural-width", TRUE, "propagate-natural-height", TRUE,
                        "overflow", GTK_OVERFLOW_HIDDEN, "focusable", FALSE, NULL);
}

GtkWidget *dj_strip_new(GtkWidget *row)
{
    GtkWidget *strip = scroller_new(row, "vscrollbar-policy");

    gtk_widget_add_css_class(strip, "strip");
    return strip;
}

static GtkSizeRequestMode sheet_request_mode(GtkWidget *sheet)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window takes no account of text that wraps, so its column is asked for the height. */
static void measure_sheet(GtkWidget *sheet, GtkOrientation way, int across, int *least,
                          int *natural, int *least_baseline, int *natural_baseline)
{
    GtkWidget *scroller = gtk_widget_get_first_child(sheet);
    GtkWidget *viewport = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller));

    gtk_widget_measure(scroller, way, -1, least, natural, NULL, NULL);
    if (way == GTK_ORIENTATION_VERTICAL)
        gtk_widget_measure(gtk_viewport_get_child(GTK_VIEWPORT(viewport)), way, across, NULL,
                           natural, NULL, NULL);
    *natural = MAX(*least, *natural);
}

static void allocate_sheet(GtkWidget *sheet, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(sheet), width, height, baseline, NULL);
}

GtkWidget *dj_sheet_new(GtkWidget *column)
{
    GtkWidget *sheet =
        g_object_new(ADW_TYPE_BIN, "child", scroller_new(column, "hscrollbar-policy"), "overflow",
                     GTK_OVERFLOW_HIDDEN, NULL);

    gtk_widget_set_layout_manager(
        sheet, gtk_custom_layout_new(sheet_request_mode, measure_sheet, allocate_sheet));
    gtk_widget_add_css_class(sheet, "sheet");
    return sheet;
}

GtkWidget *dj_stars_new(void)
{
    GtkWidget *stars = g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                                    "halign", GTK_ALIGN_CENTER, NULL);

    gtk_widget_add_css_class(stars, "stars");
    for (int i = 0; i < DJ_MOST_STARS; i++)
        gtk_box_append(GTK_BOX(stars), gtk_image_new_from_icon_name("starred-symbolic"));
    return stars;
}

void dj_stars_set(GtkWidget *stars, int count)
{
    g_autofree char *name = g_strdup_printf(ngettext("%d star", "%d stars", count), count);
    int index = 0;

    for (GtkWidget *star = gtk_widget_get_first_child(stars); star;
         star = gtk_widget_get_next_sibling(star))
        dj_set_style(star, "earned", index++ < count);
    dj_name_widget(stars, name);
}

char *dj_level_heading(const DjGame *game, int level)
{
    const char *title = dj_level_title(dj_pack_level(dj_game_pack(game), level));

    /* Translators: a level's number and its title. */
    return *title ? g_strdup_printf(_("%d. %s"), level + 1, title)
                  : g_strdup_printf(_("Level %d"), level + 1);
}

const char *dj_pack_heading(const DjGame *game)
{
    const char *title = dj_part_text(dj_pack_settings(dj_game_pack(game)), "title");

    return *title ? title : _("Dejeweled");
}
