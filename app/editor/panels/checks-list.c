#include "editor/panels/checks-list.h"

#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/signals.h"
#include "common/widgets.h"
#include "editor/panels/checker.h"
#include "editor/panels/verdict-lines.h"

enum { FIRST_PROBLEMS = 8, MORE_PROBLEMS = 100, RUNS_TO_A_LINE = 10 };

struct _DjChecksList {
    AdwBin parent_instance;
    DjDocument *document;
    DjChecker *checker;
    guint most_problems;
    GtkWidget *card, *progress, *stop, *resume;
};

G_DEFINE_FINAL_TYPE(DjChecksList, dj_checks_list, ADW_TYPE_BIN)

enum { OPEN_TRIAL, REVEAL_SELECTION, N_SIGNALS };
static guint signals[N_SIGNALS];

/* What activating a row does, with the item that the row stands for. */
typedef void (*RowAction)(DjChecksList *self, GtkWidget *row, const void *item);

static GtkWidget *add_row(DjChecksList *self, GtkWidget *content, const char *tooltip,
                          RowAction action, const void *item, size_t size)
{
    GtkWidget *row = dj_card_add(self->card, content);

    g_object_set(row, "activatable", TRUE, "focusable", TRUE, "tooltip-text", tooltip, NULL);
    g_object_set_data(G_OBJECT(row), "dj-action", (void *)action);
    g_object_set_data_full(G_OBJECT(row), "dj-item", g_memdup2(item, size), g_free);
    return row;
}

static void on_row_activated(DjChecksList *self, GtkWidget *row)
{
    RowAction action = (RowAction)g_object_get_data(G_OBJECT(row), "dj-action");

    action(self, row, g_object_get_data(G_OBJECT(row), "dj-item"));
}

/* ---- Problems ---- */

/* A fault in the level's settings clears the selection, so that the inspector shows those
 * settings. */
static void select_culprits(DjChecksList *self, GtkWidget *row, const void *item)
{
    const DjProblem *problem = item;
    int slots[2] = {0}, count = 0;

    if (problem->slot >= DJ_FIRST_SLOT)
        slots[count++] = problem->slot;
    if (problem->other >= DJ_FIRST_SLOT)
        slots[count++] = problem->other;
    dj_document_select(self->document, slots, count);
    if (count > 0)
        g_signal_emit(self, signals[REVEAL_SELECTION], 0);
}

static void show_more(DjChecksList *self, GtkWidget *row, const void *item)
{
    self->most_problems += MORE_PROBLEMS;
    dj_refresh_soon(self->card);
}

static void add_problems(DjChecksList *self, const GPtrArray *problems)
{
    for (guint i = 0; i < MIN(problems->len, self->most_problems); i++) {
        const DjProblem *problem = problems->pdata[i];
        DjStatus status = problem->is_error ? DJ_STATUS_ERROR : DJ_STATUS_WARNING;

        add_row(self, dj_status_line_new(status, problem->message), _("Select the culprit"),
                select_culprits, problem, sizeof *problem);
    }
    if (problems->len > self->most_problems) {
        guint rest = problems->len - self->most_problems;
        g_autofree char *text = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%'u more problem", "%'u more problems", rest), rest);

        add_row(self, dj_status_line_new(DJ_STATUS_NONE, text), _("Show more"), show_more, NULL, 0);
    }
}

/* ---- The verdict ---- */

static void open_trial(DjChecksList *self, GtkWidget *row, const void *trial)
{
    g_signal_emit(self, signals[OPEN_TRIAL], 0, trial);
}

static void on_run_clicked(GtkWidget *button, DjChecksList *self)
{
    int seed = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "dj-seed"));

    open_trial(self, NULL, &(DjTrial){DJ_TRIAL_NUDGED, seed});
}

static GtkWidget *runs_grid_new(DjChecksList *self, const bool *wins)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 2,
                                   "column-spacing", 2, "margin-bottom", 6, NULL);

    for (int seed = 0; seed < DJ_NUDGED_RUNS; seed++) {
        GtkWidget *button = gtk_button_new_with_label(wins[seed] ? "✓" : "×");
        g_autofree char *name =
            wins[seed] ? g_strdup_printf(_("Watch run %d, which wins"), seed + 1)
                       : g_strdup_printf(_("Watch run %d, which does not win"), seed + 1);

        dj_name_widget(button, name);
        gtk_widget_add_css_class(button, "dj-run");
        gtk_widget_add_css_class(button, wins[seed] ? "good" : "error");
        g_object_set_data(G_OBJECT(button), "dj-seed", GINT_TO_POINTER(seed));
        g_signal_connect(button, "clicked", G_CALLBACK(on_run_clicked), self);
        gtk_grid_attach(GTK_GRID(grid), button, seed % RUNS_TO_A_LINE, seed / RUNS_TO_A_LINE, 1, 1);
    }
    return grid;
}

static void toggle_runs(DjChecksList *self, GtkWidget *row, const void *wins)
{
    GtkWidget *runs = g_object_get_data(G_OBJECT(row), "dj-runs");

    if (runs) {
        gtk_widget_set_visible(runs, !gtk_widget_get_visible(runs));
        return;
    }
    runs = dj_card_row_new(runs_grid_new(self, wins));
    g_object_set_data(G_OBJECT(row), "dj-runs", runs);
    gtk_list_box_insert(GTK_LIST_BOX(self->card), runs,
                        gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)) + 1);
}

static void add_verdict(DjChecksList *self, const DjVerdict *verdict)
{
    g_autoptr(GArray) lines = dj_verdict_lines(verdict);

    for (guint i = 0; i < lines->len; i++) {
        DjVerdictLine *line = &g_array_index(lines, DjVerdictLine, i);
        GtkWidget *content = dj_status_line_new(line->status, line->text);

        line->trial.part = g_intern_string(line->trial.part);
        if (!line->has_trial)
            dj_card_add(self->card, content);
        else if (line->trial.kind == DJ_TRIAL_NUDGED)
            add_row(self, content,
                    _("List the runs, in which the solution is nudged by up to 1 cm"), toggle_runs,
                    verdict->nudged_wins, sizeof verdict->nudged_wins);
        else
            add_row(self, content, _("Watch this run on the timeline"), open_trial, &line->trial,
                    sizeof line->trial);
    }
}

static void show_findings(DjChecksList *self)
{
    const DjFindings *findings = dj_checker_findings(self->checker);

    dj_card_renew(self->card, NULL);
    if (!findings->problems)
        return;
    add_problems(self, findings->problems);
    if (findings->verdicts)
        add_verdict(self, findings->verdicts->pdata[0]);
    else if (findings->failure)
        dj_card_add(self->card, dj_status_line_new(DJ_STATUS_ERROR, findings->failure));
    else if (findings->stage == DJ_CHECKER_STOPPED)
        dj_card_add(self->card, dj_status_line_new(DJ_STATUS_NONE, _("Not verified")));
    else if (findings->problems->len == 0)
        dj_card_add(self->card, dj_status_line_new(DJ_STATUS_GOOD, _("No problems found")));
    /* This holds the advice's place, so that the rows below do not jump twice after an edit. */
    if (findings->stage == DJ_CHECKER_ADVISING)
        dj_card_add(self->card, dj_status_line_new(DJ_STATUS_NONE, _("Trying nudged runs…")));
}

static void refresh_card(GtkWidget *card)
{
    show_findings(DJ_CHECKS_LIST(gtk_widget_get_ancestor(card, DJ_TYPE_CHECKS_LIST)));
}

static void on_found(const DjFindings *findings, bool fresh, void *data)
{
    DjChecksList *self = data;
    bool verifying =
        findings->stage == DJ_CHECKER_PROVING || findings->stage == DJ_CHECKER_ADVISING;

    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), findings->fraction);
    gtk_widget_set_visible(self->progress, verifying);
    gtk_widget_set_visible(self->stop, verifying);
    gtk_widget_set_visible(self->resume, findings->stage == DJ_CHECKER_STOPPED);
    gtk_widget_set_opacity(self->card, findings->stage == DJ_CHECKER_PROVING ? 0.6 : 1);
    if (fresh)
        show_findings(self);
}

static void start(GtkWidget *widget)
{
    DjChecksList *self = DJ_CHECKS_LIST(widget);

    if (dj_document_is_editing(self->document))
        return;
    dj_checker_start(self->checker, dj_document_level(self->document));
}

/* Verifying uses every core, so it stops during a drag, whose forecast needs them. */
static void on_changed(DjChecksList *self)
{
    if (!self->checker)
        return;
    dj_checker_abandon(self->checker);
    if (!dj_document_is_editing(self->document))
        dj_refresh_after_pause(GTK_WIDGET(self));
}

static void on_stop(DjChecksList *self)
{
    dj_checker_stop(self->checker);
}

static void dj_checks_list_init(DjChecksList *self)
{
    self->checker = dj_checker_new(on_found, self);
    self->most_problems = FIRST_PROBLEMS;
    self->card = dj_card_new(_("Checking…"));
    self->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
    self->stop = dj_icon_button(gtk_button_new(), "process-stop-symbolic", _("Stop verifying"));
    self->resume = dj_icon_button(gtk_button_new(), "view-refresh-symbolic", _("Verify again"));
    dj_name_widget(self->progress, _("Verifying"));
    gtk_widget_add_css_class(self->card, "dj-plain");
    adw_bin_set_child(ADW_BIN(self),
                      dj_section_new(_("Checks"),
                                     dj_line_new(self->progress, self->stop, self->resume, NULL),
                                     self->card));
    g_signal_connect_swapped(self->card, "row-activated", G_CALLBACK(on_row_activated), self);
    g_signal_connect_swapped(self->stop, "clicked", G_CALLBACK(on_stop), self);
    g_signal_connect_swapped(self->resume, "clicked", G_CALLBACK(start), self);
    dj_refresh_init(GTK_WIDGET(self), start);
    dj_refresh_init(self->card, refresh_card);
    on_found(dj_checker_findings(self->checker), false, self);
}

GtkWidget *dj_checks_list_new(DjDocument *document)
{
    DjChecksList *self = g_object_new(DJ_TYPE_CHECKS_LIST, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void dj_checks_list_dispose(GObject *object)
{
    DjChecksList *self = DJ_CHECKS_LIST(object);

    g_clear_pointer(&self->checker, dj_checker_free);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(dj_checks_list_parent_class)->dispose(object);
}

static void dj_checks_list_class_init(DjChecksListClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dj_checks_list_dispose;
    signals[OPEN_TRIAL] = dj_signal_new(klass, "open-trial", G_TYPE_POINTER);
    signals[REVEAL_SELECTION] = dj_signal_new(klass, "reveal-selection", G_TYPE_NONE);
}
