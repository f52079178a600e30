#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "game/rules.h"
#include "player/picture.h"
#include "player/pieces.h"
#include "player/screens.h"

#define MOST_COLUMNS 4
#define MOST_WIDTH 1160
#define LEAST_CARD_WIDTH 148
#define PICTURE_HEIGHT 128

typedef struct {
    GtkWidget *button, *lock, *stars, *state;
} Card;

static GtkWidget *line_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "hexpand", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);

    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *picture_new(int level, Card *card)
{
    GtkWidget *picture = dj_level_picture_new(level);
    GtkWidget *frame = g_object_new(GTK_TYPE_OVERLAY, "child", picture, NULL);

    gtk_widget_set_size_request(picture, LEAST_CARD_WIDTH, PICTURE_HEIGHT);
    card->lock = g_object_new(GTK_TYPE_IMAGE, "icon-name", "changes-prevent-symbolic", "pixel-size",
                              28, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), card->lock);
    return frame;
}

static Card card_new(const DjGame *game, int level)
{
    g_autofree char *heading = dj_level_heading(game, level);
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    GtkBox *foot = GTK_BOX(dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 6, "foot"));
    Card card = {
        g_object_new(GTK_TYPE_BUTTON, "child", content, "overflow", GTK_OVERFLOW_HIDDEN, NULL),
        .stars = dj_stars_new(),
        .state = line_new("", "faint"),
    };

    gtk_box_append(foot, card.state);
    gtk_box_append(foot, card.stars);
    gtk_box_append(content, picture_new(level, &card));
    gtk_box_append(content, line_new(heading, "heading"));
    gtk_box_append(content, GTK_WIDGET(foot));
    gtk_widget_add_css_class(card.button, "level-card");
    dj_set_accessible_name(card.button, heading);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(card.button), "i", level);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(card.button), "player.open");
    return card;
}

static char *describe(DjLevelStatus level)
{
    if (level.is_open && level.is_won)
        return level.best_cost > 0
                   ? g_strdup_printf(_("Cost %g"), dj_price_shown(level.best_cost))
                   : g_strdup_printf(_("%.2f s"), level.best_frames * DJ_FRAME_TIME);
    return g_strdup(!level.is_open   ? _("Locked")
                    : level.has_goal ? _("Not won yet")
                                     : _("Free play"));
}

static void show_card(const Card *card, DjLevelStatus level)
{
    g_autofree char *text = describe(level);

    gtk_widget_set_sensitive(gtk_widget_get_parent(card->button), level.is_open);
    gtk_widget_set_visible(card->lock, !level.is_open);
    gtk_widget_set_visible(card->stars, level.has_goal);
    dj_stars_set(card->stars, level.stars);
    dj_text_show(card->state, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(card->button),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static const Card *cards_of(GtkWidget *grid)
{
    return g_object_get_data(G_OBJECT(grid), "dj-cards");
}

static void update(GtkWidget *grid)
{
    const DjGame *game = dj_game_of(grid);
    int next = dj_game_suggested_level(game);

    if (!gtk_widget_get_mapped(grid))
        return;
    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++) {
        show_card(&cards_of(grid)[i], dj_game_level_status(game, i));
        dj_set_style(cards_of(grid)[i].button, "next", i == next);
    }
}

/* The map scrolls to the card that takes the focus, so that has to be laid out first. */
static gboolean focus_next_level(GtkWidget *grid, GdkFrameClock *clock, void *unused)
{
    GtkWidget *card = cards_of(grid)[dj_game_suggested_level(dj_game_of(grid))].button;

    if (!gtk_widget_get_mapped(grid))
        return G_SOURCE_REMOVE;
    if (gtk_widget_get_height(card) < PICTURE_HEIGHT)
        return G_SOURCE_CONTINUE;
    gtk_widget_grab_focus(card);
    return G_SOURCE_REMOVE;
}

static void on_map(GtkWidget *grid)
{
    update(grid);
    gtk_widget_add_tick_callback(grid, focus_next_level, NULL, NULL);
}

GtkWidget *dj_level_map_new(DjSession *session)
{
    const DjGame *game = dj_session_game(session);
    int count = dj_pack_n_levels(dj_game_pack(game)), columns = MIN(count, MOST_COLUMNS);
    int width = MOST_WIDTH * columns / MOST_COLUMNS;
    Card *cards = g_new(Card, count);
    GtkWidget *grid =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                     "valign", GTK_ALIGN_START, "max-children-per-line", columns, NULL);

    for (int i = 0; i < count; i++) {
        cards[i] = card_new(game, i);
        gtk_flow_box_append(GTK_FLOW_BOX(grid),
                            g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", cards[i].button,
                                         "focusable", FALSE, NULL));
    }
    g_object_set_data_full(G_OBJECT(grid), "dj-cards", cards, g_free);
    gtk_widget_add_css_class(grid, "level-map");
    dj_session_bind(session, grid, "revised", update);
    g_signal_connect(grid, "map", G_CALLBACK(on_map), NULL);

    GtkWidget *map = dj_sheet_new(g_object_new(ADW_TYPE_CLAMP, "child", grid, "maximum-size", width,
                                               "tightening-threshold", width, NULL));
    gtk_widget_remove_css_class(map, "sheet");
    gtk_widget_set_vexpand(map, TRUE);
    return map;
}

static void update_total(GtkWidget *total)
{
    const DjGame *game = dj_game_of(total);
    int earned = 0, most = 0;

    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++) {
        DjLevelStatus level = dj_game_level_status(game, i);

        earned += level.stars;
        most += level.has_goal ? DJ_MOST_STARS : 0;
    }

    g_autofree char *text = g_strdup_printf("%d / %d", earned, most);
    dj_text_show(gtk_widget_get_last_child(total), text);
    gtk_widget_set_visible(total, most > 0);
}

GtkWidget *dj_star_total_new(DjSession *session)
{
    GtkWidget *total = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 5, "star-total");
    GtkWidget *star = gtk_image_new_from_icon_name("starred-symbolic");

    dj_set_accessible_name(star, _("Stars"));
    gtk_box_append(GTK_BOX(total), star);
    gtk_box_append(GTK_BOX(total), gtk_label_new(NULL));
    dj_session_bind(session, total, "revised", update_total);
    return total;
}
