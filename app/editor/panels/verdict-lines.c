#include "editor/panels/verdict-lines.h"

#include <glib/gi18n-lib.h>

/* A solution that wins fewer nudged runs than this gets a warning. */
enum { ENOUGH_NUDGED_WINS = 80 };

static void line_clear(void *line)
{
    g_free(((DjVerdictLine *)line)->text);
}

/* Takes `text`. `trial` may be NULL. */
static void add(GArray *lines, DjStatus status, const DjTrial *trial, char *text)
{
    DjVerdictLine line = {status, text, trial != NULL, trial ? *trial : (DjTrial){0}};

    g_array_append_val(lines, line);
}

/* The panel already says which level is meant. */
static char *without_file(const char *error, const char *file)
{
    const char *rest = g_str_has_prefix(error, file) ? strstr(error + strlen(file), ": ") : NULL;

    if (!rest || !rest[2])
        return g_strdup(error);
    GString *text = g_string_new(g_utf8_next_char(rest + 2));
    g_string_prepend_unichar(text, g_unichar_totitle(g_utf8_get_char(rest + 2)));
    return g_string_free(text, FALSE);
}

static void add_proof(GArray *lines, const DjVerdict *verdict)
{
    const DjTrial solution = {DJ_TRIAL_SOLUTION}, alone = {DJ_TRIAL_ALONE};

    if (verdict->win_frame >= 0)
        add(lines, DJ_STATUS_GOOD, &solution,
            g_strdup_printf(_("Solution wins at %.1f s"), verdict->win_frame * DJ_FRAME_TIME));
    if (verdict->errors->len == 0)
        add(lines, DJ_STATUS_GOOD, &alone, g_strdup(_("Not won when left alone")));
    for (guint i = 0; i < verdict->errors->len; i++) {
        /* The verifier judges the solution first, and the level left alone last. */
        bool is_idle_win = verdict->idle_frame >= 0 && i + 1 == verdict->errors->len;

        add(lines, DJ_STATUS_ERROR, is_idle_win ? &alone : &solution,
            without_file(verdict->errors->pdata[i], verdict->name));
    }
}

static void add_advice(GArray *lines, const DjVerdict *verdict)
{
    add(lines, verdict->n_nudged_wins >= ENOUGH_NUDGED_WINS ? DJ_STATUS_GOOD : DJ_STATUS_WARNING,
        &(DjTrial){DJ_TRIAL_NUDGED},
        g_strdup_printf(_("Wins %d of %d nudged runs"), verdict->n_nudged_wins, DJ_NUDGED_RUNS));
    for (guint i = 0; verdict->spare_parts && i < verdict->spare_parts->len; i++) {
        const char *id = verdict->spare_parts->pdata[i];

        add(lines, DJ_STATUS_WARNING, &(DjTrial){DJ_TRIAL_WITHOUT, .part = id},
            g_strdup_printf(_("Still wins without “%s”"), id));
    }
}

GArray *dj_verdict_lines(const DjVerdict *verdict)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(DjVerdictLine));

    g_array_set_clear_func(lines, line_clear);
    if (verdict->has_goal || verdict->errors->len > 0)
        add_proof(lines, verdict);
    else
        add(lines, DJ_STATUS_GOOD, NULL, g_strdup(_("A sandbox, with no goal to prove")));
    if (verdict->has_advice)
        add_advice(lines, verdict);
    return lines;
}
