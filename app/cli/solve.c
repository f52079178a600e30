#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli.h"
#include "level/level-private.h"
#include "level/prefab.h"
#include "search/search.h"

#define USUAL_SECONDS 10
#define NOT_GIVEN (-G_MAXDOUBLE)

enum { MOST_THREADS = 1024 };

typedef struct {
    double seconds;
    gint64 n_runs, seed;
    int n_threads, level_number;
    char *folder;
    gboolean as_json;

    GCancellable *interrupted;
    const DjSearch *search; /* While it runs. */
    JsonBuilder *json;
} Solver;

/* ---- Progress, and Ctrl-C ---- */

static volatile sig_atomic_t was_signalled;

static void on_signal(int number)
{
    was_signalled = true;
}

/* The second signal ends the program as usual. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};

    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void show_line(const char *text)
{
    if (isatty(STDERR_FILENO))
        (void)fprintf(stderr, "\r%s\033[K", text);
}

static void on_progress(double fraction, void *data)
{
    const Solver *solver = data;
    DjSearchStatus status = dj_search_status(solver->search);
    g_autofree char *text =
        status.first_win_run
            ? g_strdup_printf(_("%3.0f%%  runs: %d, least cost: %.4g"), 100 * fraction,
                              status.n_runs, status.least_cost)
            : g_strdup_printf(_("%3.0f%%  runs: %d, no win yet"), 100 * fraction, status.n_runs);

    if (was_signalled)
        g_cancellable_cancel(solver->interrupted);
    show_line(text);
}

static DjSearchReport *search_level(Solver *solver, const DjPack *pack, int index, GError **error)
{
    const double searching_share = 0.8;
    g_autoptr(DjLevel) level =
        dj_level_as_first_met(dj_pack_level(pack, index), dj_pack_settings(pack), index);
    g_autoptr(DjSearch) search = dj_search_new(level, solver->seed, error);
    DjTrialWatch watch = {solver->interrupted, on_progress,      solver, 0,
                          searching_share,     solver->n_threads};

    if (!search)
        return NULL;
    solver->search = search;
    dj_search_run(search, solver->seconds, (int)solver->n_runs, &watch);
    watch.from = searching_share;
    watch.to = 1;

    DjSearchReport *report = dj_search_report(search, DJ_NUDGED_RUNS, &watch);
    watch.cancellable = NULL;
    report = report ?: dj_search_report(search, DJ_HURRIED_NUDGED_RUNS, &watch);
    show_line("");
    return report;
}

/* ---- Saving ---- */

static bool make_folder(const char *folder, GError **error)
{
    return (g_mkdir_with_parents(folder, 0777) == 0 && g_access(folder, W_OK) == 0) ||
           dj_fail_at(error, folder, 0, "%s", g_strerror(errno));
}

/* Adds each copy's path to `paths`. A number that is taken is passed over, so no file is lost. */
static bool save_finds(const char *folder, const DjLevel *level, const GPtrArray *finds,
                       GPtrArray *paths, GError **error)
{
    g_autofree char *stem = g_path_get_basename(dj_level_name(level));
    char *dot = strrchr(stem, '.');

    if (dot)
        *dot = '\0';

    g_autofree char *assets = g_strdup_printf("%s/%s-assets", folder, stem);
    g_autoptr(DjLevel) copy = dj_level_has_packed_assets(level)
                                  ? dj_level_unpack(level, assets, error)
                                  : dj_level_copy(level);
    for (guint number = 1; copy && paths->len < finds->len; number++) {
        g_autofree char *name = g_strdup_printf("%s-find-%02u.djlevel", stem, number);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const DjFind *find = finds->pdata[paths->len];

        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            continue;
        dj_level_put(copy, DJ_SLOT_SOLUTION, dj_part_ref(find->solution));
        dj_level_leave_prefabs(copy, path);
        if (!dj_level_save(copy, path, error))
            return false;
        g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return copy != NULL;
}

/* ---- Results ---- */

static void add_json_find(JsonBuilder *json, const DjFind *find, const char *path)
{
    json_builder_begin_object(json);
    dj_json_put_number(json, "cost", find->cost);
    dj_json_put_number(json, "wins_at", (double)find->win_frame / DJ_FRAME_RATE);
    dj_json_put_number(json, "nudged_runs", find->n_nudged_runs);
    dj_json_put_number(json, "nudged_wins", find->n_nudged_wins);
    dj_json_put_text(json, "summary", find->summary);
    if (path)
        dj_json_put_text(json, "saved_as", path);
    json_builder_end_object(json);
}

/* `report` may be NULL. */
static void add_json(JsonBuilder *json, const DjLevel *level, const DjSearchReport *report,
                     const GPtrArray *paths, const GError *error)
{
    DjSearchStatus status = report ? report->status : (DjSearchStatus){0};

    json_builder_begin_object(json);
    dj_json_put_text(json, "file", dj_level_name(level));
    dj_json_put_flag(json, "has_goal", dj_level_has_goal(level));
    dj_json_put_number(json, "runs", status.n_runs);
    dj_json_put_number(json, "first_win_run",
                       status.first_win_run ? (double)status.first_win_run : NAN);
    dj_json_put_flag(json, "wins_alone", status.wins_alone);
    json_builder_begin_array(json_builder_set_member_name(json, "finds"));
    for (guint i = 0; report && i < report->finds->len; i++)
        add_json_find(json, report->finds->pdata[i], i < paths->len ? paths->pdata[i] : NULL);
    json_builder_end_array(json);
    dj_json_put_texts(json, "unused_tools", report ? report->unused_tools : NULL);
    dj_json_put_text(json, "error", error ? error->message : NULL);
    json_builder_end_object(json);
}

static void print_heading(const DjLevel *level, const DjSearchReport *report)
{
    const char *name = dj_level_name(level);
    int n_runs = report->status.n_runs;

    if (!dj_level_has_goal(level))
        dj_cli_print(_("%s: a sandbox, with no goal"), name);
    else if (n_runs == 0)
        dj_cli_print(_("%s: not searched"), name);
    else if (report->status.wins_alone)
        dj_cli_print(_("%s: it wins by itself"), name);
    else if (report->finds->len == 0)
        dj_cli_print(g_dngettext(GETTEXT_PACKAGE,
                                 "%s: no win in %d run, which does not prove that there is none",
                                 "%s: no win in %d runs, which does not prove that there is none",
                                 n_runs),
                     name, n_runs);
    else
        dj_cli_print(_("%s: first won in run %d of %d"), name, report->status.first_win_run,
                     n_runs);
}

static void print_report(const DjLevel *level, const DjSearchReport *report, const GPtrArray *paths)
{
    print_heading(level, report);
    for (guint i = 0; i < report->finds->len; i++) {
        const DjFind *find = report->finds->pdata[i];

        dj_cli_print(_("  costs %.4g, wins at %.1f s and in %d of %d nudged runs: %s"), find->cost,
                     (double)find->win_frame / DJ_FRAME_RATE, find->n_nudged_wins,
                     find->n_nudged_runs, find->summary);
        if (i < paths->len)
            dj_cli_print("    %s", (const char *)paths->pdata[i]);
    }
    for (guint i = 0; i < report->unused_tools->len; i++)
        dj_cli_print(_("  no find needs “%s”"), (const char *)report->unused_tools->pdata[i]);
    (void)fflush(stdout);
}

/* Returns whether the level is won or has no goal, and all is saved. */
static bool solve_level(Solver *solver, const DjPack *pack, int index)
{
    const DjLevel *level = dj_pack_level(pack, index);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjSearchReport) report = search_level(solver, pack, index, &error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool is_won = report && report->finds->len > 0;

    if (is_won && solver->folder)
        save_finds(solver->folder, level, report->finds, paths, &error);
    if (solver->as_json)
        add_json(solver->json, level, report, paths, error);
    else if (report)
        print_report(level, report, paths);
    if (error)
        dj_cli_failed(error);
    return !error && (is_won || !dj_level_has_goal(level));
}

static DjExit solve_file(Solver *solver, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjRegistry) registry = dj_cli_registry();
    g_autoptr(DjPack) pack = dj_cli_open(registry, path, &error);
    g_autoptr(JsonBuilder) json = solver->json = json_builder_new();
    g_autoptr(GCancellable) interrupted = solver->interrupted = g_cancellable_new();
    int chosen = solver->level_number;
    bool is_ready = pack && (!chosen || dj_cli_pick_level(pack, chosen, &error)) &&
                    (!solver->folder || make_folder(solver->folder, &error));
    bool are_all_won = is_ready;

    catch_signals();
    json_builder_begin_object(json);
    json_builder_begin_array(json_builder_set_member_name(json, "levels"));
    for (int i = 0; is_ready && i < dj_pack_n_levels(pack); i++)
        if (!chosen || i == chosen - 1)
            are_all_won &= solve_level(solver, pack, i);
    json_builder_end_array(json);
    dj_json_put_flag(json, "ok", are_all_won);
    dj_json_put_flag(json, "interrupted", g_cancellable_is_cancelled(interrupted));
    dj_json_put_text(json, "error", error ? error->message : NULL);
    json_builder_end_object(json);
    if (solver->as_json)
        dj_cli_print_json(json);
    if (error)
        return dj_cli_failed(error);
    return are_all_won ? DJ_EXIT_OK : DJ_EXIT_FAULT;
}

/* Fills in the limit that was not given. Returns what is wrong, or NULL. */
static const char *settle_limits(Solver *solver)
{
    bool has_seconds = solver->seconds != NOT_GIVEN, has_runs = solver->n_runs != G_MININT64;

    if (has_seconds && has_runs)
        return _("give either --seconds or --runs, not both");
    if (has_seconds && !(solver->seconds > 0 && isfinite(solver->seconds)))
        return _("--seconds must be a number above 0");
    if (has_runs && (solver->n_runs < 1 || solver->n_runs > INT_MAX))
        return _("--runs must be from 1 to 2147483647");
    if (solver->n_threads < 0 || solver->n_threads > MOST_THREADS)
        return _("--threads must be from 1 to 1024, or 0 for one on each core");
    if (!has_seconds)
        solver->seconds = has_runs ? INFINITY : USUAL_SECONDS;
    if (!has_runs)
        solver->n_runs = INT_MAX;
    return NULL;
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    Solver solver = {NOT_GIVEN, G_MININT64, 1};
    const GOptionEntry options[] = {
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &solver.seconds,
         N_("Search each level for this long (10 by default)"), "S"},
        {"runs", 0, 0, G_OPTION_ARG_INT64, &solver.n_runs,
         N_("Or for this many runs, with the same finds on any number of cores"), "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &solver.seed, N_("Another seed, for another search"),
         "N"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &solver.folder,
         N_("Save a copy of the level for each find, with that as its solution"), N_("DIR")},
        {"level", 0, 0, G_OPTION_ARG_INT, &solver.level_number,
         N_("Only this level of a project or pack, from 1"), "N"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &solver.n_threads,
         N_("Use this many threads, and not every core"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &solver.as_json, N_("Print JSON")},
        {NULL},
    };
    g_auto(GStrv) files = dj_cli_parse(command, argv, options, 1, 1);
    g_autofree char *folder = solver.folder;
    const char *misuse = files ? settle_limits(&solver) : NULL;

    if (misuse)
        return dj_cli_misused(command, "%s", misuse);
    return files ? solve_file(&solver, files[0]) : DJ_EXIT_USAGE;
}

const DjCliCommand dj_cli_solve = {
    "solve",
    N_("FILE"),
    N_("Searches a level, project or pack for wins"),
    N_("It builds what the rules allow and presses the level’s keys, blind to the stored "
       "solution.\n"
       "It lists up to 10 different finds for each level, cheapest first. Ctrl-C ends the search\n"
       "and keeps the finds. The exit status is 1 if a level with a goal stays unwon, which does\n"
       "not prove that it cannot be won."),
    run,
};
