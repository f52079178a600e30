#include "proof/verify.h"

#include <glib/gi18n-lib.h>

#include "cli.h"

static double seconds_of(int frame)
{
    return frame >= 0 ? (double)frame / DJ_FRAME_RATE : NAN;
}

static void add_json(JsonBuilder *json, const DjVerdict *verdict)
{
    json_builder_begin_object(json);
    dj_json_put_text(json, "file", verdict->name);
    dj_json_put_flag(json, "ok", verdict->errors->len == 0);
    dj_json_put_flag(json, "has_goal", verdict->has_goal);
    dj_json_put_texts(json, "errors", verdict->errors);
    dj_json_put_number(json, "wins_at", seconds_of(verdict->win_frame));
    dj_json_put_number(json, "wins_alone_at", seconds_of(verdict->idle_frame));
    dj_json_put_number(json, "cost", verdict->cost);
    dj_json_put_number(json, "nudged_runs", verdict->has_advice ? DJ_NUDGED_RUNS : 0);
    dj_json_put_number(json, "nudged_wins", verdict->n_nudged_wins);
    dj_json_put_texts(json, "spare_parts", verdict->spare_parts);
    dj_json_put_number(json, "simulated_seconds", verdict->simulated_seconds);
    json_builder_end_object(json);
}

static void print_verdict(const DjVerdict *verdict)
{
    if (verdict->errors->len > 0) {
        dj_cli_print(_("%s: not proven"), verdict->name);
        return;
    }
    if (!verdict->has_goal) {
        dj_cli_print(_("%s: a sandbox, with no goal"), verdict->name);
        return;
    }
    dj_cli_print(_("%s: the solution wins at %.1f s and costs %.6g; not won when left alone"),
                 verdict->name, seconds_of(verdict->win_frame), verdict->cost);
    if (verdict->has_advice)
        dj_cli_print(_("  wins %d of %d nudged runs"), verdict->n_nudged_wins, DJ_NUDGED_RUNS);
    for (guint i = 0; i < verdict->spare_parts->len; i++)
        dj_cli_print(_("  still wins without “%s”"), (const char *)verdict->spare_parts->pdata[i]);
}

static DjExit report(const GPtrArray *verdicts, const GError *error, bool as_json)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    bool proven = verdicts != NULL;

    json_builder_begin_object(json);
    json_builder_begin_array(json_builder_set_member_name(json, "levels"));
    for (guint i = 0; verdicts && i < verdicts->len; i++) {
        const DjVerdict *verdict = verdicts->pdata[i];
        for (guint k = 0; k < verdict->errors->len; k++)
            dj_cli_say("%s", (const char *)verdict->errors->pdata[k]);
        proven = proven && verdict->errors->len == 0;
        if (as_json)
            add_json(json, verdict);
        else
            print_verdict(verdict);
    }
    json_builder_end_array(json);
    dj_json_put_flag(json, "ok", proven);
    dj_json_put_text(json, "error", error ? error->message : NULL);
    json_builder_end_object(json);
    if (as_json)
        dj_cli_print_json(json);
    if (error)
        return dj_cli_failed(error);
    return proven ? DJ_EXIT_OK : DJ_EXIT_FAULT;
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    gboolean as_json = FALSE;
    gboolean quick = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON")},
        {"quick", 0, 0, G_OPTION_ARG_NONE, &quick, N_("Only the proof, without the advice")},
        {NULL},
    };
    g_auto(GStrv) files = dj_cli_parse(command, argv, options, 1, 1);

    if (!files)
        return DJ_EXIT_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(DjRegistry) registry = dj_cli_registry();
    g_autoptr(DjPack) pack = dj_cli_open(registry, files[0], &error);
    g_autoptr(GPtrArray) verdicts =
        pack ? dj_verify(pack, !quick, NULL, dj_cli_show_progress, NULL, &error) : NULL;
    return report(verdicts, error, as_json);
}

const DjCliCommand dj_cli_verify = {
    "verify",
    N_("FILE"),
    N_("Proves a level, project or pack winnable"),
    N_("For each level with a goal, the stored solution must obey the rules and win, and the "
       "level\n"
       "must not win when left alone. As advice, it counts how many of 100 runs still win with "
       "the\n"
       "solution's particles nudged by up to 1 cm, and names the parts that it can do without."),
    run,
};
