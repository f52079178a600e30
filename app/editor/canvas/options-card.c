/* The options of the tool in hand, on a card in a corner of the canvas. */
#include <glib/gi18n-lib.h>

#include "editor/canvas/canvas-private.h"
#include "editor/fields/property-rows.h"

#define WIDTH 230
/* Options that would cover more of the canvas than this start folded away. */
#define MOST_COVERED 0.1

static void on_option_changed(DjCanvas *canvas)
{
    dj_board_refresh(canvas->board);
}

/* NULL if the tool has nothing to offer. */
static GtkWidget *content_new(DjCanvas *canvas)
{
    const DjToolEntry *entry = dj_board_tool(canvas->board);
    int count = 0;

    if (entry->path)
        return g_object_new(GTK_TYPE_BUTTON, "label", _("Delete Saved Stamp…"), "action-name",
                            "canvas.delete-stamp", NULL);
    if (entry->options)
        dj_part_properties(entry->options, &count);
    if (count == 0)
        return NULL;

    GtkWidget *rows = dj_property_rows_new_for_options(
        dj_level_registry(dj_board_level(canvas->board)), entry->options);
    g_signal_connect_object(rows, "changed", G_CALLBACK(on_option_changed), canvas,
                            G_CONNECT_SWAPPED);
    gtk_widget_set_size_request(rows, WIDTH, -1);
    return rows;
}

static bool leaves_room(DjCanvas *canvas, GtkWidget *content)
{
    const DjCamera *camera = dj_board_camera(canvas->board);
    GtkRequisition size;

    gtk_widget_get_preferred_size(content, NULL, &size);
    return size.width * size.height <= MOST_COVERED * camera->width * camera->height;
}

static void show_options(GtkWidget *card, GParamSpec *spec, DjCanvas *canvas)
{
    GtkWidget *content = content_new(canvas);
    /* Translators: %s is the name of a tool, such as "Wheel". */
    g_autofree char *title = g_strdup_printf(_("%s options"), dj_board_tool(canvas->board)->label);

    gtk_expander_set_child(GTK_EXPANDER(card), content);
    gtk_expander_set_label(GTK_EXPANDER(card), title);
    gtk_expander_set_expanded(GTK_EXPANDER(card), content && leaves_room(canvas, content));
    gtk_widget_set_visible(card, content != NULL);
}

GtkWidget *dj_options_card_new(DjCanvas *canvas)
{
    GtkWidget *card = g_object_new(GTK_TYPE_EXPANDER, "visible", FALSE, "halign", GTK_ALIGN_START,
                                   "valign", GTK_ALIGN_START, NULL);

    gtk_widget_add_css_class(card, "options-card");
    g_signal_connect_object(canvas, "notify::tool", G_CALLBACK(show_options), card,
                            G_CONNECT_SWAPPED);
    return card;
}
