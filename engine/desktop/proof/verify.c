/* Decides which trials a level needs, and what their outcomes mean. */
#include <glib/gi18n-lib.h>

#include "game/judge.h"
#include "level/prefab.h"
#include "proof/trial-pool.h"
#include "world/input-log.h"

static void verdict_free(void *data)
{
    DjVerdict *verdict = data;

    g_free(verdict->name);
    g_ptr_array_unref(verdict->errors);
    g_ptr_array_unref(verdict->spare_parts);
    g_free(verdict);
}

static DjVerdict *verdict_new(const DjLevel *level)
{
    DjVerdict verdict = {
        .name = g_strdup(dj_level_name(level)),
        .has_goal = dj_level_has_goal(level),
        .errors = g_ptr_array_new_with_free_func(g_free),
        .win_frame = -1,
        .idle_frame = -1,
        .spare_parts = g_ptr_array_new_with_free_func(g_free),
    };
    return g_memdup2(&verdict, sizeof verdict);
}

G_GNUC_PRINTF(3, 4) static void object(DjVerdict *verdict, int line, const char *format, ...)
{
    g_autoptr(GError) error = NULL;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dj_fail_at(&error, verdict->name, line, "%s", what);
    g_ptr_array_add(verdict->errors, g_strdup(error->message));
}

static void check_build(DjVerdict *verdict, DjLevel *build, const DjPack *pack, int index)
{
    int first_slot = dj_level_n_slots(dj_pack_level(pack, index));
    DJ_AUTOFREE bool *is_won = DJ_NEW(bool, dj_pack_n_levels(pack));
    DJ_AUTO(DjProblems) broken = dj_build_check(build, first_slot, &verdict->cost);

    DJ_ARRAY_EACH(problem, *broken)
        object(verdict, problem->line, _("the solution breaks the rules: %s"), problem->message);
    /* A player who first gets here has won just the levels before. */
    memset(is_won, true, index);
    dj_rules_lock_tools(build, pack, is_won);
    DJ_AUTO(DjProblems) locked = dj_build_judge(build, first_slot, NULL, NULL);
    if (broken->count == 0 && locked->count > 0)
        object(verdict, locked->items[0].line,
               _("the solution uses a tool that no earlier level unlocks"));
}

static void check_input(DjVerdict *verdict, const DjLevel *level)
{
    DJ_AUTOFREE DjInputLog input =
        dj_solution_input(dj_level_registry(level), dj_level_get(level, DJ_SLOT_SOLUTION));

    if (!dj_input_log_is_fair(&input))
        object(verdict, 0,
               _("the solution has input that no player can give: moving things by hand, or a key "
                 "whose value is not 0 or 1"));
}

/* A sandbox may hold parts whose plugin is missing here, and still be packed. With a solution it
 * was meant to have a goal, which may be one of those parts. */
static bool is_worth_running(DjVerdict *verdict, const DjPack *pack, int index)
{
    const DjLevel *level = dj_pack_level(pack, index);
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) build = NULL;
    DjFault fault;

    if (!dj_level_can_run(level, &fault) ||
        (verdict->has_goal && !(build = dj_solution_build(level, solution, &fault))))
        dj_fail_with(&error, dj_level_name(level), &fault);
    if (error && (error->code != DJ_ERROR_UNSUPPORTED || verdict->has_goal ||
                  dj_part_n_children(solution) > 0))
        g_ptr_array_add(verdict->errors, g_strdup(error->message));
    g_clear_error(&error);
    if (!dj_level_check_prefabs(level, NULL, &error))
        g_ptr_array_add(verdict->errors,
                        g_strdup_printf("%s: %s", dj_level_name(level), error->message));
    if (build) {
        check_build(verdict, build, pack, index);
        check_input(verdict, level);
    }
    return build != NULL;
}

static void plan(GArray *runs, const DjLevel *level, DjVerdict *verdict, DjTrial trial)
{
    DjTrialRun run = {level, trial, verdict};

    g_array_append_val(runs, run);
}

/* Taking away a particle that something hangs on would only repeat that part's trial. */
static void plan_advice(GArray *runs, const DjLevel *level, DjVerdict *verdict)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    DJ_AUTOFREE DjTable used = {0};
    bool has_particles = dj_solution_can_be_nudged(solution);

    verdict->has_advice = true;
    dj_part_collect_links(solution, &used);
    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *part = dj_part_child(solution, i);
        bool is_particle = dj_part_is_particle(part);
        if (dj_part_id(part) && !(is_particle && dj_table_find(&used, dj_part_id(part))))
            plan(runs, level, verdict, (DjTrial){DJ_TRIAL_WITHOUT, .part = dj_part_id(part)});
    }
    for (int seed = 0; seed < DJ_NUDGED_RUNS; seed++) {
        if (has_particles) {
            plan(runs, level, verdict, (DjTrial){DJ_TRIAL_NUDGED, seed});
        } else {
            verdict->nudged_wins[seed] = true;
            verdict->n_nudged_wins++;
        }
    }
}

static void read_solution_run(const DjTrialRun *run)
{
    const DjPart *solution = dj_level_get(run->level, DJ_SLOT_SOLUTION);
    double seconds = run->frames * DJ_FRAME_TIME;

    if (run->outcome == DJ_WON)
        run->verdict->win_frame = run->frames;
    else if (run->error)
        g_ptr_array_add(run->verdict->errors, g_strdup(run->error->message));
    else if (dj_part_n_children(solution) == 0)
        object(run->verdict, 0, _("the level has a goal, but no solution is stored"));
    else if (run->frames < dj_level_last_frame(run->level))
        object(run->verdict, dj_part_line(solution), _("the solution loses at %.1f s"), seconds);
    else
        object(run->verdict, dj_part_line(solution), _("the solution does not win within %.1f s"),
               seconds);
}

static void read_run(const DjTrialRun *run)
{
    DjVerdict *verdict = run->verdict;

    verdict->simulated_seconds += run->frames * DJ_FRAME_TIME;
    if (run->trial.kind == DJ_TRIAL_SOLUTION) {
        read_solution_run(run);
    } else if (run->outcome != DJ_WON) {
        return;
    } else if (run->trial.kind == DJ_TRIAL_ALONE) {
        verdict->idle_frame = run->frames;
        object(verdict, 0, _("the level wins by itself at %.1f s"), run->frames * DJ_FRAME_TIME);
    } else if (run->trial.kind == DJ_TRIAL_NUDGED) {
        verdict->nudged_wins[run->trial.seed] = true;
        verdict->n_nudged_wins++;
    } else {
        g_ptr_array_add(verdict->spare_parts, g_strdup(run->trial.part));
    }
}

/* Empties `runs`. */
static bool run_and_read(GArray *runs, const DjTrialWatch *watch, GError **error)
{
    bool finished = dj_trials_run(runs, watch, error);

    for (guint i = 0; i < runs->len; i++) {
        DjTrialRun *run = &g_array_index(runs, DjTrialRun, i);
        read_run(run);
        g_clear_error(&run->error);
    }
    g_array_set_size(runs, 0);
    return finished;
}

/* The pack may have been sound when it was made. */
static void explain_by_physics(DjVerdict *verdict, const DjPack *pack)
{
    double version = dj_part_number(dj_pack_settings(pack), "physics");

    if (verdict->errors->len > 0 && version > 0 && version != DJ_PHYSICS_VERSION)
        object(verdict, 0, _("the pack was verified with physics version %.0f, and this is %d"),
               version, DJ_PHYSICS_VERSION);
}

GPtrArray *dj_verify(const DjPack *pack, bool advice, GCancellable *cancellable,
                     DjProgressFunc progress, void *data, GError **error)
{
    g_autoptr(GPtrArray) verdicts = g_ptr_array_new_with_free_func(verdict_free);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(DjTrialRun));
    DjTrialWatch proof = {cancellable, progress, data, 0, advice ? 0.1 : 1};
    DjTrialWatch rest = {cancellable, progress, data, proof.to, 1};

    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        const DjLevel *level = dj_pack_level(pack, i);
        DjVerdict *verdict = verdict_new(level);
        g_ptr_array_add(verdicts, verdict);
        if (is_worth_running(verdict, pack, i)) {
            plan(runs, level, verdict, (DjTrial){DJ_TRIAL_ALONE});
            plan(runs, level, verdict, (DjTrial){DJ_TRIAL_SOLUTION});
        }
    }
    if (!run_and_read(runs, &proof, error))
        return NULL;
    for (guint i = 0; i < verdicts->len; i++)
        explain_by_physics(verdicts->pdata[i], pack);

    for (int i = 0; advice && i < dj_pack_n_levels(pack); i++) {
        DjVerdict *verdict = verdicts->pdata[i];
        if (verdict->has_goal && verdict->errors->len == 0)
            plan_advice(runs, dj_pack_level(pack, i), verdict);
    }
    return run_and_read(runs, &rest, error) ? g_steal_pointer(&verdicts) : NULL;
}
