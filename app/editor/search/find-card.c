#include "editor/search/find-card.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"

#define CARD_KEY "dj-find"
#define ROBUST_SHARE 0.7

/* It keeps the report, since the finder may have another by the time of a click. */
typedef struct {
    DjFinder *finder;
    DjSearchReport *report;
    const DjFind *find;
} Card;

static void card_free(void *data)
{
    Card *card = data;

    g_object_unref(card->finder);
    dj_search_report_unref(card->report);
    g_free(card);
}

static void watch(const Card *card)
{
    dj_finder_watch(card->finder, card->find);
}

static void keep(const Card *card)
{
    DjDocument *document = dj_finder_document(card->finder);

    dj_level_put(dj_document_begin(document, _("Store Solution"), NULL), DJ_SLOT_SOLUTION,
                 dj_part_ref(card->find->solution));
    dj_document_commit(document);
    dj_document_tell(document, _("The find is now this level’s solution."));
}

static void set_par(const Card *card)
{
    DjDocument *document = dj_finder_document(card->finder);
    DjLevel *level = dj_document_begin(document, _("Set Par"), NULL);
    DjPart *rules = dj_part_copy(dj_level_get(level, DJ_SLOT_RULES));
    double par = dj_price_shown(card->find->cost);

    dj_part_set_number(rules, "par", par);
    dj_level_put(level, DJ_SLOT_RULES, rules);
    dj_document_commit(document);
    dj_document_tell(document, _("The par is now %g."), par);
}

static GtkWidget *cost_line_new(double cost, double own_cost)
{
    double share = cost / own_cost;
    g_autofree char *text = isnan(own_cost) ? g_strdup_printf(_("Costs %.4g"), cost)
                            : isfinite(share) && fabs(share - 1) >= 0.005
                                ? g_strdup_printf(_("Costs %.4g, which is %.0f%% of your %.4g"),
                                                  cost, 100 * share, own_cost)
                                : g_strdup_printf(_("Costs %.4g, and yours %.4g"), cost, own_cost);

    return dj_status_line_new(share < DJ_FAR_CHEAPER ? DJ_STATUS_WARNING : DJ_STATUS_NONE, text);
}

static GtkWidget *robustness_line_new(const DjFind *find)
{
    if (find->n_nudged_runs == 0)
        return dj_status_line_new(DJ_STATUS_NONE, _("Not nudged yet"));

    g_autofree char *text =
        g_strdup_printf(_("Wins %d of %d nudged runs"), find->n_nudged_wins, find->n_nudged_runs);
    return dj_status_line_new(find->n_nudged_wins >= ROBUST_SHARE * find->n_nudged_runs
                                  ? DJ_STATUS_GOOD
                                  : DJ_STATUS_WARNING,
                              text);
}

static GtkWidget *picture_button_new(Card *card, GdkTexture *texture)
{
    GtkWidget *picture = g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "height-request",
                                      DJ_FIND_PICTURE_HEIGHT, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", picture, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    g_autofree char *name = g_strdup_printf(_("Watch this find, which wins at %.1f s"),
                                            card->find->win_frame * DJ_FRAME_TIME);

    dj_name_widget(button, name);
    gtk_widget_add_css_class(button, "dj-find-picture");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(watch), card);
    return button;
}

static GtkWidget *button_new(const char *label, const char *tooltip, bool is_of_use,
                             void (*action)(const Card *card), Card *card)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip,
                                     "hexpand", TRUE, "sensitive", is_of_use, NULL);

    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(action), card);
    return button;
}

static GtkWidget *buttons_new(Card *card)
{
    const DjLevel *level = dj_document_level(dj_finder_document(card->finder));
    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);
    bool holds = !dj_finder_is_outdated(card->finder) && !card->report->status.wins_alone;
    bool is_kept = dj_part_equal(card->find->solution, dj_level_get(level, DJ_SLOT_SOLUTION));
    bool is_par = dj_part_is_set(rules, "par") &&
                  dj_part_number(rules, "par") == dj_price_shown(card->find->cost);

    return dj_line_new(button_new(_("Keep"), _("Store this find as the level’s solution"),
                                  holds && !is_kept, keep, card),
                       button_new(_("Set Par"), _("Make its cost the one that earns all the stars"),
                                  holds && !is_par, set_par, card),
                       NULL);
}

GtkWidget *dj_find_card_new(DjFinder *finder, guint index, double own_cost)
{
    DjSearchReport *report = dj_search_report_ref(dj_finder_report(finder));
    const DjFind *find = report->finds->pdata[index];
    Card *card = g_memdup2(&(Card){g_object_ref(finder), report, find}, sizeof(Card));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *lines[] = {picture_button_new(card, dj_finder_picture(finder, index)),
                          dj_note_new(find->summary, "heading"),
                          cost_line_new(find->cost, own_cost), robustness_line_new(find),
                          buttons_new(card)};

    g_object_set_data_full(G_OBJECT(box), CARD_KEY, card, card_free);
    gtk_widget_add_css_class(box, "card");
    gtk_widget_add_css_class(box, "dj-find");
    for (int i = 0; i < DJ_COUNT(lines); i++)
        gtk_box_append(GTK_BOX(box), lines[i]);
    return box;
}
