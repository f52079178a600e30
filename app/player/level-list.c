#include "player/level-list.h"

#include <adwaita.h>
#include <dejeweled/render.h>
#include <glib/gi18n-lib.h>

#include "editor/live/drawing.h"
#include "level/pack-private.h"
#include "play/rules.h"

#define THUMBNAIL_WIDTH 256
#define THUMBNAIL_HEIGHT 144
#define MOST_STORED_SIDE 512 /* Pixels, of a thumbnail in a pack. */

char *dj_level_heading(const DjPack *pack, int index)
{
    const char *title = dj_level_title(dj_pack_level(pack, index));

    /* Translators: a level's number and its title. */
    return *title ? g_strdup_printf(_("%d. %s"), index + 1, title)
                  : g_strdup_printf(_("Level %d"), index + 1);
}

char *dj_score_describe(DjScore score)
{
    double seconds = score.frames * DJ_FRAME_TIME;

    if (score.cost > 0)
        return g_strdup_printf(_("Cost %g, in %.2f s"), dj_price_shown(score.cost), seconds);
    return g_strdup_printf(_("%.2f s"), seconds);
}

static void draw_level(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *level)
{
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjCamera camera = dj_camera_for_level(level, NULL, width, height);

    dj_renderer_draw_level(renderer, cr, level, &camera, 0);
}

/* A stranger's small file may unfold into a vast picture, so its header is read first. */
static bool is_small_png(GBytes *file)
{
    static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    const size_t start_size = sizeof start - 1;
    guint32 sides[2];
    const char *header = g_bytes_get_region(file, 1, 0, start_size + sizeof sides);

    if (!header || memcmp(header, start, start_size) != 0)
        return false;
    memcpy(sides, header + start_size, sizeof sides);
    return MAX(GUINT32_FROM_BE(sides[0]), GUINT32_FROM_BE(sides[1])) <= MOST_STORED_SIDE;
}

/* The drawing gives the card its size, and stands in where there is no thumbnail to show. */
static GtkWidget *thumbnail_new(const DjPack *pack, int index)
{
    GBytes *file = dj_pack_file(pack, dj_part_text(dj_pack_entry(pack, index), "thumbnail"));
    g_autoptr(GdkTexture) texture =
        file && is_small_png(file) ? gdk_texture_new_from_bytes(file, NULL) : NULL;
    GtkDrawingArea *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", THUMBNAIL_WIDTH,
                                        "content-height", THUMBNAIL_HEIGHT, NULL);
    GtkOverlay *frame = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);

    if (texture)
        gtk_overlay_add_overlay(frame, g_object_new(GTK_TYPE_PICTURE, "paintable", texture,
                                                    "content-fit", GTK_CONTENT_FIT_COVER, NULL));
    else
        gtk_drawing_area_set_draw_func(area, draw_level, (void *)dj_pack_level(pack, index), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(frame), "thumbnail");
    return GTK_WIDGET(frame);
}

static GtkWidget *line_new(const char *text, const char *class)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "hexpand", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);

    gtk_widget_add_css_class(label, class);
    return label;
}

static GtkWidget *card_new(const DjPack *pack, int index)
{
    g_autofree char *heading = dj_level_heading(pack, index);
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkBox *status = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    GtkWidget *card =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

    gtk_box_append(status, line_new("", "dim-label"));
    gtk_box_append(status, g_object_new(GTK_TYPE_IMAGE, "margin-end", 12, NULL));
    gtk_box_append(content, thumbnail_new(pack, index));
    gtk_box_append(content, line_new(heading, "heading"));
    gtk_box_append(content, GTK_WIDGET(status));
    gtk_widget_set_css_classes(card, (const char *[]){"card", "level-card", NULL});
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                   -1);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(card), "i", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(card), "player.open");
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE, NULL);
}

GtkWidget *dj_level_list_new(const DjPack *pack)
{
    GtkWidget *list = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "homogeneous", TRUE, "row-spacing", 18, "column-spacing", 18,
                                   "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START,
                                   "max-children-per-line", MIN(dj_pack_n_levels(pack), 4), NULL);

    gtk_widget_add_css_class(list, "level-list");
    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        gtk_flow_box_append(GTK_FLOW_BOX(list), card_new(pack, i));
    return list;
}

static void show_status(GtkWidget *card, const char *text, const char *icon)
{
    GtkWidget *status = gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(card)));

    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(status)), text);
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_widget_get_last_child(status)), icon);
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

void dj_level_list_update(GtkWidget *list, const DjPack *pack, const DjSavedGame *game)
{
    GtkWidget *last_open = NULL;

    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        GtkFlowBoxChild *child = gtk_flow_box_get_child_at_index(GTK_FLOW_BOX(list), i);
        GtkWidget *card = gtk_flow_box_child_get_child(child);
        bool is_open = dj_saved_game_is_open(game, i);
        DjScore best;

        gtk_widget_set_sensitive(GTK_WIDGET(child), is_open);
        if (!is_open) {
            show_status(card, _("Locked"), "changes-prevent-symbolic");
            continue;
        }
        last_open = card;
        if (dj_saved_game_best(game, i, &best)) {
            g_autofree char *score = dj_score_describe(best);
            g_autofree char *text = g_strdup_printf(_("Best: %s"), score);
            show_status(card, text, "object-select-symbolic");
        } else {
            bool has_goal = dj_level_has_goal(dj_pack_level(pack, i));
            show_status(card, has_goal ? _("Not won yet") : _("Free play"), NULL);
        }
    }
    gtk_widget_grab_focus(last_open);
}
