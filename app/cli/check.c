#include "proof/check.h"

#include <glib/gi18n-lib.h>

#include "base/text.h"
#include "cli.h"
#include "game/allowances.h"
#include "level/level-private.h"

typedef struct {
    JsonBuilder *json; /* NULL for plain text. */
    bool any_error;
} Report;

static void add_json(Report *report, const char *file, const DjProblem *problem, const char *id)
{
    json_builder_begin_object(report->json);
    dj_json_put_text(report->json, "file", file);
    dj_json_put_number(report->json, "line", problem->line > 0 ? (double)problem->line : NAN);
    dj_json_put_text(report->json, "severity", problem->is_error ? "error" : "warning");
    dj_json_put_text(report->json, "id", id);
    dj_json_put_text(report->json, "message", problem->message);
    json_builder_end_object(report->json);
}

static void add_problem(Report *report, const char *file, const DjProblem *problem, const char *id)
{
    g_autoptr(GError) located = NULL;

    report->any_error = report->any_error || problem->is_error;
    if (report->json) {
        add_json(report, file, problem, id);
        return;
    }
    dj_fail_at(&located, file, problem->line, problem->is_error ? _("error: %s") : _("warning: %s"),
               problem->message);
    dj_cli_print("%s", located->message);
}

/* The message starts "file:line:" if the reader got as far as a line. */
static void add_unreadable(Report *report, const char *path, const GError *error)
{
    const char *rest = g_str_has_prefix(error->message, path) ? error->message + strlen(path) : "";
    int line = rest[0] == ':' ? (int)g_ascii_strtoll(rest + 1, NULL, 10) : 0;

    report->any_error = true;
    dj_cli_say("%s", error->message);
    if (report->json)
        add_json(report, path, &(DjProblem){true, .line = line, .message = error->message}, NULL);
}

static void check_level(Report *report, const DjLevel *level)
{
    g_autoptr(GPtrArray) problems = dj_level_check(level);

    for (guint i = 0; i < problems->len; i++) {
        const DjProblem *problem = problems->pdata[i];
        add_problem(report, dj_level_name(level), problem,
                    dj_part_id(dj_level_get(level, problem->slot)));
    }
}

static void warn_of_record(Report *report, const char *path, const DjPart *record, char *message)
{
    add_problem(report, path, &(DjProblem){.line = dj_part_line(record), .message = message}, NULL);
    g_free(message);
}

/* A misspelt name in a project would leave that tool unlocked from the start. */
static void check_record(Report *report, const DjRegistry *registry, const char *path,
                         const DjPack *pack, const DjPart *record)
{
    bool unlocks = dj_part_declaration(record, "unlocks");
    g_auto(GStrv) tools = dj_words_split(unlocks ? dj_part_text(record, "unlocks") : NULL);

    for (int i = 0; i < dj_part_n_set(record); i++) {
        const char *name = dj_part_nth_set(record, i)->name;
        if (!dj_part_declaration(record, name) && !g_str_has_prefix(name, "xml"))
            warn_of_record(report, path, record,
                           g_strdup_printf(_("there is no attribute “%s”"), name));
    }
    for (char **tool = tools; *tool; tool++)
        if (!dj_registry_find_tool(registry, *tool, NULL) &&
            !dj_registry_find_stamp(registry, *tool) && !dj_pack_own_tool(pack, *tool))
            warn_of_record(
                report, path, record,
                g_strdup_printf(_("“%s” is unlocked, but there is no such tool"), *tool));
}

static void check_file(Report *report, const DjRegistry *registry, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjPack) pack = dj_cli_open(registry, path, &error);

    if (!pack) {
        add_unreadable(report, path, error);
        return;
    }
    check_record(report, registry, path, pack, dj_pack_settings(pack));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        check_record(report, registry, path, pack, dj_pack_entry(pack, i));
        check_level(report, dj_pack_level(pack, i));
    }
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON")},
        {NULL},
    };
    g_auto(GStrv) files = dj_cli_parse(command, argv, options, 1, G_MAXUINT);

    if (!files)
        return DJ_EXIT_USAGE;

    g_autoptr(DjRegistry) registry = dj_cli_registry();
    g_autoptr(JsonBuilder) json = json_builder_new();
    Report report = {as_json ? json : NULL};

    json_builder_begin_object(json);
    json_builder_begin_array(json_builder_set_member_name(json, "problems"));
    for (int i = 0; files[i]; i++)
        check_file(&report, registry, files[i]);
    json_builder_end_array(json);
    dj_json_put_flag(json, "ok", !report.any_error);
    json_builder_end_object(json);
    if (as_json)
        dj_cli_print_json(json);
    return report.any_error ? DJ_EXIT_FAULT : DJ_EXIT_OK;
}

const DjCliCommand dj_cli_check = {
    "check",
    N_("FILE…"),
    N_("Validates levels and lists their problems"),
    N_("Takes levels, projects, packs and any file that a format reads. An error stops a level "
       "from\n"
       "running, and makes the exit status 1. Warnings alone leave it 0."),
    run,
};
