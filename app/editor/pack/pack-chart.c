#include "editor/pack/pack-chart.h"

#include <glib/gi18n-lib.h>

#include "common/signals.h"
#include "common/widgets.h"
#include "search/search.h"

/* Bars are logarithmic, and full at this many runs. */
#define FULL_BAR_RUNS 3000.0
#define LEAST_BAR 0.03

struct _DjPackChart {
    AdwBin parent_instance;
    DjWorker *worker;
    GHashTable *ratings; /* DjRating, by path. */
    GtkWidget *card, *start, *progress, *stop, *caveat;
};

G_DEFINE_FINAL_TYPE(DjPackChart, dj_pack_chart, ADW_TYPE_BIN)

enum { CHANGED, OPEN_LEVEL, N_SIGNALS };
static guint signals[N_SIGNALS];

/* ---- Rows ---- */

static void add_mark(GtkBox *row, DjStatus status, const char *text)
{
    gtk_box_append(row, dj_status_line_new(status, text));
}

static void add_bar(GtkBox *row, const DjRating *rating)
{
    double share = rating->is_won ? log(rating->n_runs) / log(FULL_BAR_RUNS) : 1;
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", CLAMP(share, LEAST_BAR, 1),
                                  "hexpand", TRUE, NULL);

    gtk_widget_add_css_class(bar, "dj-bar");
    if (!rating->is_won)
        gtk_widget_add_css_class(bar, "unwon");
    dj_name_widget(bar, _("Runs to a first win, on a logarithmic scale"));
    gtk_box_append(row, bar);
}

static void add_marks(GtkBox *row, const DjRating *rating)
{
    if (rating->wins_alone) {
        add_mark(row, DJ_STATUS_ERROR, _("The level wins by itself."));
        return;
    }
    if (rating->is_won && isfinite(rating->par) &&
        rating->least_cost < DJ_FAR_CHEAPER * rating->par) {
        g_autofree char *text = g_strdup_printf(_("A trick costs %.3g, against a par of %g"),
                                                rating->least_cost, rating->par);
        add_mark(row, DJ_STATUS_WARNING, text);
    }
    for (guint i = 0; i < rating->unused_tools->len; i++) {
        g_autofree char *text =
            g_strdup_printf(_("No find needs “%s”"), (const char *)rating->unused_tools->pdata[i]);
        add_mark(row, DJ_STATUS_WARNING, text);
    }
}

static char *describe_effort(const DjRating *rating, bool is_current)
{
    int n_runs = (int)lround(rating->n_runs);

    if (!is_current)
        return g_strdup(_("Changed since"));
    if (rating->failure)
        return g_strdup("");
    if (!rating->has_goal)
        return g_strdup(_("Sandbox"));
    if (!rating->is_won)
        return g_strdup_printf(_("No win in %'d"), n_runs);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'d run", "%'d runs", n_runs), n_runs);
}

static void add_row(DjPackChart *self, const DjRating *rating, int index, DjPreviews *previews)
{
    bool is_current = rating->revision == dj_previews_revision(previews, rating->path);
    g_autofree char *title =
        g_strdup_printf("%d. %s", index + 1, dj_previews_get(previews, rating->path)->title ?: "");
    g_autofree char *effort = describe_effort(rating, is_current);
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    GtkWidget *figure = gtk_label_new(effort);

    gtk_widget_add_css_class(figure, "dj-state");
    gtk_box_append(content, dj_line_new(dj_label_new(title, NULL), figure, NULL));
    if (is_current && rating->failure) {
        add_mark(content, DJ_STATUS_ERROR, rating->failure);
    } else if (is_current && rating->has_goal) {
        add_bar(content, rating);
        add_marks(content, rating);
    }

    GtkWidget *row = dj_card_add(self->card, GTK_WIDGET(content));
    g_object_set(row, "activatable", TRUE, "focusable", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(row), "dj-path", g_strdup(rating->path), g_free);
}

/* The rows are made again only when something that they show has changed. */
static char *describe_rows(DjPackChart *self, DjProject *project, DjPreviews *previews)
{
    GString *key = g_string_new(NULL);

    for (int i = 0; i < dj_project_n_levels(project) && g_hash_table_size(self->ratings) > 0; i++) {
        g_autofree char *path = dj_project_level_path(project, i);

        if (g_hash_table_contains(self->ratings, path))
            g_string_append_printf(key, "%d %s %u %s\n", i, path,
                                   dj_previews_revision(previews, path),
                                   dj_previews_get(previews, path)->title ?: "");
    }
    return g_string_free(key, FALSE);
}

void dj_pack_chart_show(DjPackChart *self, DjProject *project, DjPreviews *previews)
{
    g_autofree char *key = describe_rows(self, project, previews);
    bool is_busy = dj_worker_is_busy(self->worker);

    gtk_widget_set_visible(self->start, !is_busy);
    gtk_widget_set_visible(self->progress, is_busy);
    gtk_widget_set_visible(self->stop, is_busy);
    gtk_widget_set_visible(self->caveat, *key != '\0');
    if (!dj_card_renew(self->card, key))
        return;
    for (int i = 0; *key && i < dj_project_n_levels(project); i++) {
        g_autofree char *path = dj_project_level_path(project, i);
        const DjRating *rating = g_hash_table_lookup(self->ratings, path);

        if (rating)
            add_row(self, rating, i, previews);
    }
}

static void on_row_activated(DjPackChart *self, GObject *row)
{
    g_autofree char *path = g_strdup(g_object_get_data(row, "dj-path"));

    g_signal_emit(self, signals[OPEN_LEVEL], 0, path);
}

/* ---- The search ---- */

static void announce(DjPackChart *self)
{
    g_signal_emit(self, signals[CHANGED], 0);
}

static void on_progress(double fraction, void *owner)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(DJ_PACK_CHART(owner)->progress), fraction);
}

static void on_rating(void *item, void *owner)
{
    DjRating *rating = dj_rating_ref(item);

    g_hash_table_replace(DJ_PACK_CHART(owner)->ratings, rating->path, rating);
    announce(owner);
}

static void on_done(void *job, void *owner)
{
    announce(owner);
}

void dj_pack_chart_start(DjPackChart *self, DjListing *listing)
{
    dj_worker_cancel(self->worker);
    g_hash_table_remove_all(self->ratings);
    dj_card_renew(self->card, NULL);
    dj_worker_push(self->worker, listing);
    on_progress(0, self);
    announce(self);
}

void dj_pack_chart_stop(DjPackChart *self)
{
    dj_worker_cancel(self->worker);
    announce(self);
}

/* ---- The widget ---- */

static void dj_pack_chart_dispose(GObject *object)
{
    DjPackChart *self = DJ_PACK_CHART(object);

    g_clear_pointer(&self->worker, dj_worker_free);
    g_clear_pointer(&self->ratings, g_hash_table_unref);
    G_OBJECT_CLASS(dj_pack_chart_parent_class)->dispose(object);
}

static void dj_pack_chart_class_init(DjPackChartClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dj_pack_chart_dispose;
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
    signals[OPEN_LEVEL] = dj_signal_new(klass, "open-level", G_TYPE_STRING);
}

static void dj_pack_chart_init(DjPackChart *self)
{
    static const DjWorkerFuncs searching = {dj_pack_search_run, on_progress, on_rating, on_done,
                                            dj_listing_free};
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    self->worker = dj_worker_new(&searching, self);
    self->ratings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, dj_rating_unref);
    self->card = dj_card_new(_("Let the computer play each level, to see how hard it is to win and "
                               "whether it has a far cheaper trick."));
    self->caveat = dj_note_new(_("A longer bar took the search more runs to win. Finding nothing "
                                 "proves nothing."),
                               "dj-aside");
    self->start = g_object_new(GTK_TYPE_BUTTON, "label", _("Search All"), "action-name",
                               "panel.search-pack", NULL);
    self->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
    self->stop = dj_icon_button(gtk_button_new(), "process-stop-symbolic", _("Stop searching"));
    dj_name_widget(self->progress, _("Searching"));
    gtk_widget_add_css_class(self->card, "dj-chart");
    gtk_box_append(GTK_BOX(content), self->card);
    gtk_box_append(GTK_BOX(content), self->caveat);
    gtk_box_append(GTK_BOX(content), self->start);
    adw_bin_set_child(
        ADW_BIN(self),
        dj_section_new(_("Difficulty"), dj_line_new(self->progress, self->stop, NULL), content));
    g_signal_connect_swapped(self->stop, "clicked", G_CALLBACK(dj_pack_chart_stop), self);
    g_signal_connect_swapped(self->card, "row-activated", G_CALLBACK(on_row_activated), self);
}

GtkWidget *dj_pack_chart_new(void)
{
    return g_object_new(DJ_TYPE_PACK_CHART, NULL);
}
