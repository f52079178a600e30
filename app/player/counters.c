#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "game/rules.h"
#include "player/controls.h"
#include "player/pieces.h"

/* A label over a thin bar. */
static GtkWidget *counter_new(const char *name)
{
    GtkWidget *counter = dj_styled_box_new(GTK_ORIENTATION_VERTICAL, 2, "tally");
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    gtk_widget_set_name(counter, name);
    gtk_box_append(GTK_BOX(counter),
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START, NULL));
    gtk_box_append(GTK_BOX(counter), bar);
    return counter;
}

/* Takes `text`, and hides the counter if that is NULL. The bar is empty unless `whole` is finite.
 */
static void show(GtkWidget *counter, char *text, double part, double whole)
{
    GtkWidget *bar = gtk_widget_get_last_child(counter);
    double fraction = whole > 0 && isfinite(whole) ? CLAMP(part / whole, 0, 1) : 0;

    gtk_widget_set_visible(counter, text != NULL);
    dj_text_show(gtk_widget_get_first_child(counter), text);
    if (fraction != gtk_progress_bar_get_fraction(GTK_PROGRESS_BAR(bar)))
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), fraction);
    g_free(text);
}

static void show_goal(GtkWidget *counter, DjProgress goal)
{
    bool has_end = goal.wanted > 0 && isfinite(goal.wanted);
    /* Translators: how far something has come, as in "Jewels 1 / 3". */
    char *text = has_end ? g_strdup_printf(_("%s %g / %g"), goal.label, goal.reached, goal.wanted)
                         : g_strdup_printf("%s %g", goal.label, goal.reached);

    show(counter, text, goal.reached, goal.wanted);
    dj_set_style(counter, "met", has_end && goal.reached >= goal.wanted);
}

static void show_budget(GtkWidget *counter, const DjGameStatus *status, bool builds)
{
    double cost = dj_price_shown(status->cost), left = status->budget - cost;
    char *text = !builds                     ? NULL
                 : !isfinite(status->budget) ? g_strdup_printf(_("Spent %g"), cost)
                 : left >= 0                 ? g_strdup_printf(_("%g left"), left)
                                             : g_strdup_printf(_("%g over"), -left);

    show(counter, text, left, status->budget);
    dj_set_style(counter, "over", left < 0);
}

static void show_clock(GtkWidget *counter, const DjGameStatus *status)
{
    double left = MAX(status->time_limit - status->time, 0);

    show(counter, isfinite(left) ? g_strdup_printf(_("%.1f s"), left) : NULL, left,
         status->time_limit);
}

static void update(GtkWidget *row)
{
    DjGame *game = dj_game_of(row);
    DjGameStatus status = dj_game_status(game);
    int n_goals = dj_game_n_goals(game);
    g_autofree char *key = g_strdup_printf("%d", n_goals);

    if (dj_box_renew(row, key)) {
        for (int i = 0; i < n_goals; i++)
            gtk_box_append(GTK_BOX(row), counter_new("tally"));
        gtk_box_append(GTK_BOX(row), counter_new("budget"));
        gtk_box_append(GTK_BOX(row), counter_new("clock"));
    }

    GtkWidget *counter = gtk_widget_get_first_child(row);
    for (int i = 0; i < n_goals; i++, counter = gtk_widget_get_next_sibling(counter))
        show_goal(counter, dj_game_goal(game, i));
    show_budget(counter, &status, dj_game_n_tools(game) > 0);
    show_clock(gtk_widget_get_next_sibling(counter), &status);
}

GtkWidget *dj_counters_new(DjSession *session)
{
    GtkWidget *row = dj_styled_box_new(GTK_ORIENTATION_HORIZONTAL, 6, "counters");

    gtk_widget_set_can_target(row, FALSE);
    dj_session_bind(session, row, "changed", update);
    return row;
}
