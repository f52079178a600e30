#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "game/rules.h"
#include "player/controls.h"
#include "player/pieces.h"

typedef struct {
    GtkWidget *stars, *heading, *verdict, *figures, *note;
    GtkWidget *retry, *share, *accept;
} Card;

static Card *card_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "dj-card");
}

static const char *heading_for(const DjGameStatus *status)
{
    if (status->is_replay)
        return status->phase == DJ_PHASE_WON ? _("This Build Wins") : _("This Build Loses");
    return status->phase == DJ_PHASE_WON ? _("You Win") : _("Not This Time");
}

static char *describe_win(const DjGameStatus *status, double par)
{
    GString *text = g_string_new(NULL);

    if (status->cost > 0)
        g_string_printf(text, _("Cost %g, in %.2f s"), dj_price_shown(status->cost), status->time);
    else
        g_string_printf(text, _("%.2f s"), status->time);
    if (status->is_best)
        g_string_append_printf(text, " · %s", _("Your best yet"));
    if (status->stars < DJ_MOST_STARS && par > 0) {
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("Spend %g or less for all three stars."),
                               dj_price_shown(par));
    }
    return g_string_free(text, FALSE);
}

static void update(GtkWidget *widget)
{
    Card *self = card_of(widget);
    DjGame *game = dj_game_of(widget);
    DjGameStatus status = dj_game_status(game);
    bool is_won = status.phase == DJ_PHASE_WON;

    gtk_widget_set_visible(widget, status.phase > DJ_PHASE_RUNNING);
    if (status.phase <= DJ_PHASE_RUNNING) {
        dj_stars_set(self->stars, 0);
        dj_result_card_offer(widget, NULL, NULL);
        return;
    }

    DjLevelStatus level = dj_game_level_status(game, status.level);
    g_autofree char *figures = is_won ? describe_win(&status, level.par) : NULL;
    gtk_widget_set_visible(self->stars, is_won);
    dj_stars_set(self->stars, status.stars);
    dj_text_show(self->heading, heading_for(&status));
    dj_set_accessible_name(widget, heading_for(&status));
    dj_text_show(self->verdict, status.verdict);
    dj_text_show(self->figures, figures);
    gtk_widget_set_visible(self->retry, level.is_open || status.is_replay);
    gtk_button_set_label(GTK_BUTTON(self->retry), status.is_replay ? _("_Done")
                                                  : is_won         ? _("_Improve")
                                                                   : _("_Try Again"));
    gtk_widget_set_visible(self->share, is_won && !status.is_replay);
}

static GtkWidget *add(GtkWidget *box, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

static GtkWidget *button_new(const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "action-name", action, "label", "",
                                     "use-underline", TRUE, "focus-on-click", FALSE, NULL);

    gtk_widget_add_css_class(button, "pill");
    return button;
}

GtkWidget *dj_result_card_new(DjSession *session)
{
    GtkWidget *card =
        g_object_new(GTK_TYPE_BOX, "name", "result", "orientation", GTK_ORIENTATION_VERTICAL,
                     "spacing", 10, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
    GtkWidget *words = dj_styled_box_new(GTK_ORIENTATION_VERTICAL, 4, "words");
    GtkWidget *top_line = add(words, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    GtkWidget *scroller = add(card, dj_sheet_new(words));
    GtkWidget *buttons = add(card, dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 6, "buttons"));
    Card *self = g_new(Card, 1);

    g_object_set_data_full(G_OBJECT(card), "dj-card", self, g_free);
    gtk_widget_remove_css_class(scroller, "sheet");
    gtk_widget_add_css_class(card, "sheet");
    gtk_widget_set_hexpand(scroller, TRUE);
    g_object_set(buttons, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_halign(top_line, GTK_ALIGN_CENTER);
    self->stars = add(top_line, dj_stars_new());
    self->heading = add(top_line, dj_text_new("title-2"));
    self->verdict = add(words, dj_text_new("verdict"));
    self->figures = add(words, dj_text_new("faint"));
    self->note = add(words, dj_text_new("warning"));
    self->share = add(buttons, dj_round_button_new(GTK_TYPE_BUTTON, "emblem-shared-symbolic",
                                                   _("Share This Build"), "play.share"));
    self->retry = add(buttons, button_new("play.retry"));
    self->accept = add(buttons, button_new("play.accept"));
    gtk_widget_add_css_class(self->accept, "primary");
    dj_session_bind(session, card, "revised", update);
    return card;
}

void dj_result_card_offer(GtkWidget *card, const char *button, const char *note)
{
    Card *self = card_of(card);

    gtk_button_set_label(GTK_BUTTON(self->accept), button ? button : "");
    gtk_widget_set_visible(self->accept, button != NULL);
    dj_set_style(self->retry, "primary", !button);
    dj_text_show(self->note, note);
}

bool dj_result_card_has_offer(GtkWidget *card)
{
    return gtk_widget_get_visible(card_of(card)->accept);
}
