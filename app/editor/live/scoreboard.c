#include "editor/live/scoreboard.h"

#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "editor/live/drawing.h"
#include "editor/live/live-pane.h"
#include "editor/live/live-private.h"
#include "game/rules.h"
#include "world/calls.h"

#define GAP "\u2003"

static G_GNUC_PRINTF(2, 3) void append_item(GString *line, const char *format, ...)
{
    va_list arguments;

    if (line->len > 0)
        g_string_append(line, GAP);
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
}

/* DjProgress, with goals of the same label added together. */
static GArray *sum_progress(const DjFrame *frame, const GArray *goals)
{
    GArray *sums = g_array_new(FALSE, FALSE, sizeof(DjProgress));

    for (guint i = 0; i < goals->len; i++) {
        int slot = g_array_index(goals, int, i);
        /* The frame may be of a newer run than the forecast. */
        const DjPart *part = dj_level_get(dj_frame_level(frame), slot);
        if (!part || !dj_part_type(part)->progress)
            continue;

        DjActor actor = dj_frame_actor(frame, slot);
        DjProgress progress = {0};
        DJ_CALL(actor, "progress", progress = dj_part_type(part)->progress(actor));

        DjProgress *sum = (DjProgress *)sums->data;
        guint k = 0;
        if (!progress.label)
            continue;
        while (k < sums->len && !g_str_equal(sum[k].label, progress.label))
            k++;
        if (k == sums->len) {
            g_array_append_val(sums, progress);
        } else {
            sum[k].reached += progress.reached;
            sum[k].wanted += progress.wanted;
        }
    }
    return sums;
}

static void append_tally(GString *line, const char *label, double reached, double wanted)
{
    if (wanted > 0 && isfinite(wanted))
        /* Translators: how far something has come, as in "Jewels 1 / 3". */
        append_item(line, _("%s %g / %g"), label, reached, wanted);
    else
        append_item(line, "%s %g", label, reached);
}

static void update_score(GtkWidget *label, DjLive *live)
{
    g_autoptr(GString) line = g_string_new(NULL);

    if (live->frame && live->forecast) {
        g_autoptr(GArray) sums = sum_progress(live->frame, live->forecast->goals);
        double budget = dj_part_number(dj_level_get(live->level, DJ_SLOT_RULES), "budget");

        for (guint i = 0; i < sums->len; i++) {
            const DjProgress *sum = &g_array_index(sums, DjProgress, i);
            append_tally(line, dj_registry_translate(dj_level_registry(live->level), sum->label),
                         sum->reached, sum->wanted);
        }
        if (live->forecast->cost > 0 || (budget > 0 && isfinite(budget)))
            append_tally(line, _("Cost"), dj_price_shown(live->forecast->cost), budget);
    }
    dj_text_show(label, line->str);
}

static void update_outcome(GtkWidget *label, DjLive *live)
{
    DjOutcome outcome = live->frame ? dj_frame_outcome(live->frame) : DJ_UNDECIDED;

    dj_text_show(label, outcome == DJ_WON ? _("Won") : outcome == DJ_LOST ? _("Lost") : NULL);
    dj_set_style(label, "won", outcome == DJ_WON);
}

static void update_failure(GtkWidget *label, DjLive *live)
{
    const DjForecast *forecast = live->forecast;
    g_autofree char *text = NULL;

    if (forecast && forecast->failure && !forecast->starts)
        text = g_strdup_printf(_("This level cannot run.\n%s"), forecast->failure);
    else if (forecast && forecast->failure)
        text = g_strdup_printf(_("The run stops at %.2f s.\n%s"), forecast->length * DJ_FRAME_TIME,
                               forecast->failure);
    dj_text_show(label, text);
}

static void update_notice(GtkWidget *label, DjLive *live)
{
    dj_text_show(label, live->forecast ? live->forecast->notice : NULL);
}

static char *describe_trial(const DjTrial *trial)
{
    switch (trial->kind) {
    case DJ_TRIAL_SOLUTION:
        return g_strdup(_("The solution"));
    case DJ_TRIAL_ALONE:
        return g_strdup(_("Left alone"));
    case DJ_TRIAL_NUDGED:
        return g_strdup_printf(_("Nudged run %d"), trial->seed + 1);
    default:
        return g_strdup_printf(_("The solution without %s"), trial->part);
    }
}

static void update_trial(GtkWidget *button, DjLive *live)
{
    gtk_widget_set_visible(button, live->has_trial);
    if (live->has_trial) {
        g_autofree char *text =
            live->trial_solution ? g_strdup(_("A found solution")) : describe_trial(&live->trial);
        dj_text_show(gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button))), text);
    }
}

static void update_caption(GtkWidget *label, DjLive *live)
{
    dj_text_show(label, live->is_slowed && live->is_playing ? _("Slow motion") : _("Live"));
}

static GtkWidget *label_new(DjLive *live, const char *classes,
                            void (*update)(GtkWidget *, DjLive *))
{
    g_auto(GStrv) names = g_strsplit(classes, " ", -1);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "css-classes", names, "can-target", FALSE,
                                    "valign", GTK_ALIGN_CENTER, NULL);

    dj_live_bind(live, label, update);
    return label;
}

static GtkWidget *wrap(GtkWidget *label, GtkAlign align)
{
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "halign", align, NULL);
    return label;
}

static GtkWidget *trial_button_new(DjLive *live)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "action-name", "live.close-trial", "halign",
                     GTK_ALIGN_START, "tooltip-text", _("Close the Verifier’s Run"), NULL);

    gtk_box_append(GTK_BOX(content),
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("window-close-symbolic"));
    gtk_widget_add_css_class(button, "osd");
    dj_live_bind(live, button, update_trial);
    return button;
}

GtkWidget *dj_scoreboard_new(DjLive *live)
{
    GtkBox *board = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 12, "height-request", 24, NULL);
    GtkWidget *caption = label_new(live, "pane-caption", update_caption);
    GtkWidget *score = label_new(live, "heading numeric", update_score);

    g_object_set(caption, "hexpand", TRUE, "xalign", 0.0F, NULL);
    gtk_label_set_ellipsize(GTK_LABEL(score), PANGO_ELLIPSIZE_END);
    gtk_box_append(line, caption);
    gtk_box_append(line, score);
    gtk_box_append(line, label_new(live, "heading outcome", update_outcome));
    gtk_box_append(board, GTK_WIDGET(line));
    gtk_box_append(board, trial_button_new(live));
    gtk_box_append(board,
                   wrap(label_new(live, "notice failure", update_failure), GTK_ALIGN_CENTER));
    gtk_box_append(board, wrap(label_new(live, "notice", update_notice), GTK_ALIGN_CENTER));
    return GTK_WIDGET(board);
}

static void update_key_hint(GtkWidget *label, DjLive *live)
{
    const GPtrArray *actions = live->forecast ? live->forecast->hints : NULL;
    g_autoptr(GString) line = g_string_new(NULL);
    GtkWidget *pane = gtk_widget_get_ancestor(label, DJ_TYPE_LIVE_PANE);
    bool is_played = live->is_playing && pane && gtk_widget_is_focus(pane);

    if (actions && (actions->len > 0 || live->forecast->takes_pointer) && !is_played)
        append_item(line, "%s", _("Click here to play."));
    for (guint i = 0; actions && i < actions->len; i++) {
        const DjAction *action = actions->pdata[i];
        g_autofree char *key = gtk_accelerator_get_label(gdk_keyval_from_name(action->key), 0);

        /* Translators: a key and what it does, as in "Up: Raise the arms". */
        append_item(line, _("%s:\u00a0%s"), key,
                    dj_registry_translate(dj_level_registry(live->level), action->label));
    }
    dj_text_show(label, line->str);
}

GtkWidget *dj_key_hint_new(DjLive *live)
{
    GtkWidget *label = wrap(label_new(live, "caption hint", update_key_hint), GTK_ALIGN_CENTER);

    gtk_label_set_justify(GTK_LABEL(label), GTK_JUSTIFY_CENTER);
    return label;
}
