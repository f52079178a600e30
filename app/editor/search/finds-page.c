#include "editor/search/finds-page.h"

#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/widgets.h"
#include "editor/search/find-card.h"

struct _DjFindsPage {
    AdwBin parent_instance;
    DjFinder *finder;
    GtkWidget *start, *searching, *progress, *remarks, *shows_map, *cards;
};

G_DEFINE_FINAL_TYPE(DjFindsPage, dj_finds_page, ADW_TYPE_BIN)

DjFinder *dj_finds_page_finder(DjFindsPage *self)
{
    return self->finder;
}

static const DjLevel *level_of(DjFindsPage *self)
{
    return dj_document_level(dj_finder_document(self->finder));
}

G_GNUC_PRINTF(3, 4) static void remark(DjFindsPage *self, DjStatus status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dj_card_add(self->remarks, dj_status_line_new(status, text));
}

static void remark_on_report(DjFindsPage *self, const DjSearchReport *report)
{
    DjSearchStatus status = report->status;
    bool is_final = !dj_finder_is_busy(self->finder);

    if (status.wins_alone) {
        remark(self, DJ_STATUS_ERROR, "%s", _("The level wins by itself."));
        return;
    }
    if (report->finds->len > 0)
        remark(self, DJ_STATUS_GOOD, _("First won in run %'d of %'d"), status.first_win_run,
               status.n_runs);
    else
        remark(
            self, is_final ? DJ_STATUS_WARNING : DJ_STATUS_NONE,
            g_dngettext(GETTEXT_PACKAGE, "No win in %'d run", "No win in %'d runs", status.n_runs),
            status.n_runs);
    for (guint i = 0; is_final && i < report->unused_tools->len; i++)
        remark(self, DJ_STATUS_WARNING, _("No find needs “%s”"),
               (const char *)report->unused_tools->pdata[i]);
}

static void show_remarks(DjFindsPage *self, const DjSearchReport *report)
{
    dj_card_renew(self->remarks, NULL);
    if (!dj_level_has_goal(level_of(self)))
        remark(self, DJ_STATUS_NONE, "%s", _("The level is a sandbox until you place a goal."));
    else if (dj_finder_is_outdated(self->finder) && report)
        remark(self, DJ_STATUS_WARNING, "%s",
               _("The level has changed since this search. Watch a find to see if it still wins."));
    else if (dj_finder_failure(self->finder) && !dj_finder_is_outdated(self->finder))
        remark(self, DJ_STATUS_ERROR, "%s", dj_finder_failure(self->finder));
    else if (report)
        remark_on_report(self, report);
    else if (dj_finder_is_busy(self->finder))
        remark(self, DJ_STATUS_NONE, "%s", _("Searching…"));
}

static void show_cards(DjFindsPage *self, const DjSearchReport *report)
{
    bool has_finds = report && report->finds->len > 0;
    double own_cost = has_finds ? dj_level_solution_cost(level_of(self)) : NAN;

    for (GtkWidget *card; (card = gtk_widget_get_first_child(self->cards));)
        gtk_box_remove(GTK_BOX(self->cards), card);
    for (guint i = 0; has_finds && i < report->finds->len; i++)
        gtk_box_append(GTK_BOX(self->cards), dj_find_card_new(self->finder, i, own_cost));
}

static void show_progress(DjFindsPage *self)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                  dj_finder_progress(self->finder));
}

static void refresh(GtkWidget *widget)
{
    DjFindsPage *self = DJ_FINDS_PAGE(widget);
    const DjSearchReport *report = dj_finder_report(self->finder);
    bool is_busy = dj_finder_is_busy(self->finder);
    bool is_current = report && !dj_finder_is_outdated(self->finder);

    gtk_button_set_label(GTK_BUTTON(self->start),
                         is_current ? _("Search Further") : _("Find Solutions"));
    gtk_widget_set_sensitive(self->start, dj_level_has_goal(level_of(self)) &&
                                              !(is_current && report->status.is_finished));
    gtk_widget_set_visible(self->start, !is_busy);
    gtk_widget_set_visible(self->searching, is_busy);
    gtk_widget_set_visible(self->shows_map, is_current && report->places->len > 0);
    show_progress(self);
    show_remarks(self, report);
    show_cards(self, report);
}

static void on_map_toggled(DjFindsPage *self)
{
    dj_finder_set_shows_map(self->finder,
                            gtk_check_button_get_active(GTK_CHECK_BUTTON(self->shows_map)));
}

static GtkWidget *controls_new(DjFindsPage *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    GtkWidget *stop = dj_icon_button(gtk_button_new(), "process-stop-symbolic",
                                     _("Stop searching, and keep the finds"));

    self->start = gtk_button_new();
    self->progress =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
    self->searching = dj_line_new(self->progress, stop, NULL);
    self->remarks = dj_card_new(_(
        "The computer plays your level for 20 seconds, under its rules and without looking at your "
        "solution. It lists the different ways in which it wins."));
    self->shows_map =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Map the wins"), "tooltip-text",
                     _("Show on the canvas where winning parts tend to go"), "active",
                     dj_finder_shows_map(self->finder), NULL);
    dj_name_widget(self->progress, _("Searching"));
    gtk_widget_add_css_class(self->start, "suggested-action");
    gtk_widget_add_css_class(self->remarks, "dj-plain");
    g_signal_connect_swapped(self->start, "clicked", G_CALLBACK(dj_finder_start), self->finder);
    g_signal_connect_swapped(stop, "clicked", G_CALLBACK(dj_finder_stop), self->finder);
    g_signal_connect_swapped(self->shows_map, "toggled", G_CALLBACK(on_map_toggled), self);

    GtkWidget *lines[] = {
        self->start, self->searching, self->remarks,
        dj_note_new(
            _("Finding nothing proves nothing: a player may win where the search did not, or "
              "more cheaply."),
            "dj-aside"),
        self->shows_map};
    for (int i = 0; i < DJ_COUNT(lines); i++)
        gtk_box_append(GTK_BOX(box), lines[i]);
    return dj_section_new(_("Solutions"), NULL, box);
}

GtkWidget *dj_finds_page_new(DjFinder *finder)
{
    DjFindsPage *self = g_object_new(DJ_TYPE_FINDS_PAGE, NULL);
    GtkWidget *column = dj_column_new();

    self->finder = g_object_ref(finder);
    self->cards = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
    gtk_widget_set_hexpand(self->cards, FALSE);
    gtk_box_append(GTK_BOX(column), controls_new(self));
    gtk_box_append(GTK_BOX(column), self->cards);
    adw_bin_set_child(ADW_BIN(self), dj_page_new(column));
    dj_refresh_on(GTK_WIDGET(self), finder, "changed");
    dj_refresh_on(GTK_WIDGET(self), dj_finder_document(finder), "settled");
    g_signal_connect_object(finder, "progress", G_CALLBACK(show_progress), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void dj_finds_page_finalize(GObject *object)
{
    g_object_unref(DJ_FINDS_PAGE(object)->finder);
    G_OBJECT_CLASS(dj_finds_page_parent_class)->finalize(object);
}

static void dj_finds_page_class_init(DjFindsPageClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_finds_page_finalize;
}

static void dj_finds_page_init(DjFindsPage *self)
{
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
