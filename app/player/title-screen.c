#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "common/widgets.h"
#include "player/picture.h"
#include "player/pieces.h"
#include "player/screens.h"

#define MOST_TITLE_LINES 2
#define MOST_PICTURE_WIDTH 800
#define JEWEL_SIZE 30

static void fill_facet(cairo_t *cr, const DjVec *corners, int count, DjColor color)
{
    for (int i = 0; i < count; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    dj_set_color(cr, color);
    cairo_fill(cr);
}

static const DjColor jewel_colors[] = {0xe8327cffU, DJ_AMBER, DJ_GREEN, DJ_BLUE, 0x8e5cf0ffU};

static void draw_jewels(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *unused)
{
    /* In a unit square, y down. */
    static const DjVec outline[] = {{0.3, 0.15}, {0.7, 0.15}, {0.9, 0.4}, {0.5, 0.9}, {0.1, 0.4}};
    static const DjVec light[] = {{0.5, 0.15}, {0.65, 0.4}, {0.5, 0.9}, {0.35, 0.4}};
    static const DjVec shade[] = {{0.65, 0.4}, {0.9, 0.4}, {0.5, 0.9}};

    cairo_scale(cr, JEWEL_SIZE, JEWEL_SIZE);
    for (int i = 0; i < DJ_COUNT(jewel_colors); i++) {
        fill_facet(cr, outline, DJ_COUNT(outline), jewel_colors[i]);
        fill_facet(cr, outline, 3, dj_color_fade(DJ_WHITE, 0.25));
        fill_facet(cr, light, DJ_COUNT(light), dj_color_fade(DJ_WHITE, 0.3));
        fill_facet(cr, shade, DJ_COUNT(shade), dj_color_fade(DJ_INK, 0.25));
        cairo_translate(cr, 1, 0);
    }
}

static GtkWidget *jewels_new(void)
{
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DJ_COUNT(jewel_colors) * JEWEL_SIZE,
                     "content-height", JEWEL_SIZE, "halign", GTK_ALIGN_CENTER, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_jewels, NULL, NULL);
    return area;
}

static bool has_progress(const DjGame *game)
{
    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++)
        if (dj_game_level_status(game, i).is_won)
            return true;
    return false;
}

static void update_button(GtkWidget *button)
{
    gtk_button_set_label(GTK_BUTTON(button),
                         has_progress(dj_game_of(button)) ? _("_Continue") : _("_Play"));
}

static void update_picture(GtkWidget *picture)
{
    dj_level_picture_set_level(DJ_LEVEL_PICTURE(picture),
                               dj_game_suggested_level(dj_game_of(picture)));
}

static GtkWidget *button_new(const char *label, const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE,
                                     "action-name", action, NULL);

    gtk_widget_add_css_class(button, "pill");
    return button;
}

static GtkWidget *buttons_new(DjSession *session)
{
    GtkWidget *row = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 10, "buttons");
    GtkWidget *play = button_new("", "player.continue");

    gtk_widget_add_css_class(play, "primary");
    dj_session_bind(session, play, "revised", update_button);
    g_signal_connect(play, "map", G_CALLBACK(gtk_widget_grab_focus), NULL);
    gtk_box_append(GTK_BOX(row), play);
    gtk_box_append(GTK_BOX(row), button_new(_("_Levels"), "player.map"));
    gtk_widget_set_halign(row, GTK_ALIGN_CENTER);
    return row;
}

static GtkWidget *line_new(const char *text, const char *style)
{
    GtkWidget *label = dj_text_new(style);

    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "lines", MOST_TITLE_LINES, NULL);
    dj_text_show(label, text);
    return label;
}

GtkWidget *dj_title_screen_new(DjSession *session)
{
    const DjGame *game = dj_session_game(session);
    const char *author = dj_part_text(dj_pack_settings(dj_game_pack(game)), "author");
    g_autofree char *credit = *author ? g_strdup_printf(_("by %s"), author) : NULL;
    GtkWidget *screen = dj_styled_box_new(GTK_ORIENTATION_VERTICAL, 0, "title-screen");
    GtkWidget *picture = dj_level_picture_new(0);

    dj_session_bind(session, picture, "revised", update_picture);
    gtk_widget_set_vexpand(picture, TRUE);
    gtk_box_append(GTK_BOX(screen), jewels_new());
    gtk_box_append(GTK_BOX(screen), line_new(dj_pack_heading(game), "pack-title"));
    gtk_box_append(GTK_BOX(screen), line_new(credit, "faint"));
    gtk_box_append(GTK_BOX(screen), g_object_new(ADW_TYPE_CLAMP, "child", picture, "maximum-size",
                                                 MOST_PICTURE_WIDTH, NULL));
    gtk_box_append(GTK_BOX(screen), buttons_new(session));
    return screen;
}
