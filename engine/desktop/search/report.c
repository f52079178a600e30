/* From the archive's wins to finds: pruned, proven, told apart and nudged. */
#include <dejeweled/world.h>
#include <glib/gi18n-lib.h>

#include "search/search-struct.h"

enum { MOST_ROUNDS = 3, MOST_NAMED_ANCHORS = 4, MOST_PLACES = 600 };

/* Wins of one design are different tricks if they lie this share of the view's width apart. */
#define TRICKS_APART 0.25

typedef struct {
    DjAttempt attempt;
    DjFind *find; /* NULL until it is pruned, and if it then fails its proof. */
} Trick;

typedef struct {
    const DjWorkshop *shop;
    Trick *tricks;
    GCancellable *cancellable;
} Pruning;

static void find_free(void *data)
{
    DjFind *find = data;

    if (!find)
        return;
    dj_part_unref(find->solution);
    g_free(find->summary);
    g_free(find);
}

static bool is_same_trick(const DjWorkshop *shop, const DjAttempt *a, const DjAttempt *b)
{
    return a->story == b->story &&
           dj_plan_design(shop, &a->plan) == dj_plan_design(shop, &b->plan) &&
           dj_vec_distance(dj_plan_place(shop, &a->plan), dj_plan_place(shop, &b->plan)) <
               TRICKS_APART * dj_box_size(shop->view).x;
}

/* The index among these, or -1. */
static int find_trick(const DjWorkshop *shop, const GArray *tricks, const DjAttempt *attempt)
{
    for (guint i = 0; i < tricks->len; i++)
        if (is_same_trick(shop, &g_array_index(tricks, Trick, i).attempt, attempt))
            return (int)i;
    return -1;
}

/* ---- Summaries ---- */

static int count_uses(const DjPlan *plan, int tool)
{
    int count = 0;

    for (int i = 0; i < plan->n_pieces; i++)
        count += plan->pieces[i].tool == tool;
    return count;
}

static void add_name(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

/* Empties `names`. */
static char *take_list(GPtrArray *names)
{
    g_ptr_array_add(names, NULL);

    char *list = g_strjoinv(", ", (char **)names->pdata);
    g_ptr_array_set_size(names, 0);
    return list;
}

static char *summarise(const DjWorkshop *shop, const DjPlan *plan)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (int i = 0; i < shop->tools.count; i++) {
        const char *label = shop->tools.items[i].label;
        int count = count_uses(plan, i);
        if (count > 0)
            g_ptr_array_add(names,
                            count > 1 ? g_strdup_printf("%s × %d", label, count) : g_strdup(label));
    }
    for (int i = 0; i < plan->n_presses; i++)
        add_name(names, plan->presses[i].key.label);
    if (names->len == 0)
        return g_strdup(shop->script.count > 0 ? _("By hand") : _("Nothing at all"));

    g_autofree char *means = take_list(names);
    for (const DjPiece *piece = plan->pieces; piece < plan->pieces + plan->n_pieces; piece++)
        for (int i = 0; i < piece->n_points; i++) {
            int anchor = dj_workshop_anchor_at(shop, piece->points[i]);
            if (anchor >= 0)
                add_name(names, shop->anchor_ids.items[anchor]);
        }
    if (names->len == 0 || names->len > MOST_NAMED_ANCHORS)
        return g_steal_pointer(&means);

    g_autofree char *anchors = take_list(names);
    /* Translators: a list of tools, and the ids of the anchors that they are on. */
    return g_strdup_printf(_("%s on %s"), means, anchors);
}

/* ---- Pruning ---- */

/* Makes the plan the attempt's, if it wins at no greater cost. */
static bool adopt(const Pruning *pruning, DjAttempt *attempt, const DjPlan *plan)
{
    DjAttempt lesser = {*plan};
    DjAttemptLimits limits = {INT_MAX, 0, pruning->cancellable};
    g_autoptr(DjLevel) build =
        dj_workshop_build(pruning->shop, &lesser.plan, attempt->cost, &lesser.cost);

    if (!build || !dj_attempt_run(&lesser, pruning->shop, build, &limits) || !lesser.is_won)
        return false;
    *attempt = lesser;
    return true;
}

/* Returns whether anything went. */
static bool prune_plan(const Pruning *pruning, DjAttempt *attempt)
{
    bool has_shed = false;

    for (int i = dj_plan_size(&attempt->plan) - 1; i >= 0; i--) {
        DjPlan lesser = attempt->plan;

        dj_plan_remove(&lesser, i);
        if (adopt(pruning, attempt, &lesser)) {
            has_shed = true;
        } else if (i < attempt->plan.n_pieces &&
                   !dj_dials_are_clear(attempt->plan.pieces[i].end_dials)) {
            lesser = attempt->plan;
            dj_dials_clear(lesser.pieces[i].end_dials);
            has_shed |= adopt(pruning, attempt, &lesser);
        }
    }
    return has_shed;
}

static DjLevel *with_solution(const DjWorkshop *shop, const DjPart *solution)
{
    DjLevel *level = dj_level_copy(shop->level);

    dj_level_put(level, DJ_SLOT_SOLUTION, dj_part_ref(solution));
    return level;
}

/* Judges and runs the build's stored form, as the verifier does. NULL unless it passes. */
static DjFind *prove(const Pruning *pruning, const DjLevel *build, const DjInputLog *input)
{
    int first_slot = dj_level_n_slots(pruning->shop->level);
    g_autoptr(DjPart) solution = dj_solution_new(build, first_slot, input->items, input->count);
    g_autoptr(DjLevel) level = with_solution(pruning->shop, solution);
    g_autoptr(DjLevel) stored = dj_solution_build(level, solution, NULL);
    DjTrialRun run = {level, {DJ_TRIAL_SOLUTION}};
    DjFind find = {0};

    if (!stored)
        return NULL;

    DJ_AUTO(DjProblems) faults = dj_build_check(stored, first_slot, &find.cost);
    if (faults->count == 0)
        dj_trial_run(&run, pruning->cancellable);
    g_clear_error(&run.error);
    if (run.outcome != DJ_WON)
        return NULL;
    find.solution = g_steal_pointer(&solution);
    find.win_frame = run.frames;
    return g_memdup2(&find, sizeof find);
}

/* A gesture may make several parts, of which some are spare. */
static DjFind *prune_parts(const Pruning *pruning, DjAttempt *attempt)
{
    const DjWorkshop *shop = pruning->shop;
    int first_slot = dj_level_n_slots(shop->level), n_bought = 0;
    double cost;
    g_autoptr(DjLevel) build = dj_workshop_build(shop, &attempt->plan, INFINITY, &cost);
    DJ_AUTOFREE DjInputLog input = dj_plan_input(shop, &attempt->plan, &attempt->keys);

    if (!build)
        return NULL;
    while (input.count > 0 && input.items[input.count - 1].frame >= attempt->n_frames)
        input.count--;
    for (int slot = first_slot; slot < dj_level_n_slots(build); slot++)
        n_bought += dj_level_get(build, slot) && !dj_part_is_particle(dj_level_get(build, slot));

    DjFind *find = prove(pruning, build, &input);
    for (int slot = first_slot - 1;
         find && n_bought > 1 && (slot = dj_level_next(build, slot)) >= 0;) {
        if (dj_part_is_particle(dj_level_get(build, slot)))
            continue;

        g_autoptr(DjLevel) lesser = dj_level_copy(build);
        dj_build_remove(lesser, first_slot, slot);

        DjFind *simpler = prove(pruning, lesser, &input);
        if (simpler) {
            find_free(find);
            find = simpler;
            dj_level_adopt(build, lesser);
            slot = first_slot - 1;
        }
    }
    return find;
}

static void prune(guint index, void *data)
{
    const Pruning *pruning = data;
    Trick *trick = &pruning->tricks[index];

    while (prune_plan(pruning, &trick->attempt))
        continue;
    trick->find = prune_parts(pruning, &trick->attempt);
    if (trick->find)
        trick->find->summary = summarise(pruning->shop, &trick->attempt.plan);
}

/* ---- The report ---- */

static int compare_tricks(const void *a, const void *b)
{
    const Trick *first = a, *second = b;

    return (first->find->cost > second->find->cost) - (first->find->cost < second->find->cost)
               ?: dj_compare_wins(&first->attempt, &second->attempt);
}

static void clear_trick(void *trick)
{
    find_free(((Trick *)trick)->find);
}

/* Takes the trick's find. */
static void keep_better(const DjWorkshop *shop, GArray *tricks, Trick *trick)
{
    int same = trick->find ? find_trick(shop, tricks, &trick->attempt) : -1;

    if (!trick->find ||
        (same >= 0 && compare_tricks(trick, &g_array_index(tricks, Trick, same)) >= 0)) {
        clear_trick(trick);
        return;
    }
    if (same >= 0)
        g_array_remove_index(tricks, same);
    g_array_append_val(tricks, *trick);
}

/* Wins that looked different may be one trick once they are pruned. Others then take their room. */
static GArray *choose_tricks(const DjSearch *search, const DjTrialWatch *watch)
{
    const DjWorkshop *shop = search->shop;
    const GPtrArray *wins = search->archive.wins;
    GArray *tricks = g_array_new(FALSE, FALSE, sizeof(Trick));
    guint next = 0;

    g_array_set_clear_func(tricks, clear_trick);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        g_autoptr(GArray) batch = g_array_new(FALSE, FALSE, sizeof(Trick));

        for (; next < wins->len && tricks->len + batch->len < DJ_MOST_FINDS; next++) {
            Trick trick = {((const DjElite *)wins->pdata[next])->attempt};
            if (find_trick(shop, tricks, &trick.attempt) < 0 &&
                find_trick(shop, batch, &trick.attempt) < 0)
                g_array_append_val(batch, trick);
        }

        Pruning pruning = {shop, (Trick *)batch->data, watch->cancellable};
        dj_run_in_parallel(batch->len, prune, &pruning, watch);
        for (guint i = 0; i < batch->len; i++)
            keep_better(shop, tricks, &pruning.tricks[i]);
    }
    g_array_sort(tricks, compare_tricks);
    return tricks;
}

static void nudge(const DjWorkshop *shop, DjFind *find, int n_runs, const DjTrialWatch *watch)
{
    g_autoptr(DjLevel) level = with_solution(shop, find->solution);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(DjTrialRun));

    find->n_nudged_runs = find->n_nudged_wins = n_runs;
    for (int seed = 0; seed < n_runs && dj_solution_can_be_nudged(find->solution); seed++) {
        DjTrialRun run = {level, {DJ_TRIAL_NUDGED, seed}};
        g_array_append_val(runs, run);
    }
    dj_trials_run(runs, watch, NULL);
    for (guint i = 0; i < runs->len; i++) {
        DjTrialRun *run = &g_array_index(runs, DjTrialRun, i);
        find->n_nudged_wins -= run->outcome != DJ_WON;
        g_clear_error(&run->error);
    }
}

static void add_places(GArray *places, const DjWorkshop *shop, const DjPlan *plan)
{
    for (const DjPiece *piece = plan->pieces; piece < plan->pieces + plan->n_pieces; piece++) {
        bool is_point =
            piece->n_points == 1 || shop->tools.items[piece->tool].method == DJ_BY_ATTACHING;

        for (int i = 0; i < (is_point ? 1 : piece->n_points - 1); i++) {
            DjWinningPlace place = {piece->points[i], piece->points[is_point ? i : i + 1]};
            g_array_append_val(places, place);
        }
    }
}

/* Only wins of a find's design are mapped, since the others may have spare parts. */
static GArray *map_wins(const DjSearch *search, const GArray *tricks)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(DjWinningPlace));
    uint64_t designs[DJ_MOST_FINDS];

    for (guint i = 0; i < tricks->len; i++) {
        const DjPlan *plan = &g_array_index(tricks, Trick, i).attempt.plan;

        designs[i] = dj_plan_design(search->shop, plan);
        add_places(places, search->shop, plan);
    }
    for (guint i = 0; i < search->samples->len && places->len < MOST_PLACES; i++) {
        const DjPlan *plan = search->samples->pdata[i];
        uint64_t design = dj_plan_design(search->shop, plan);
        bool is_pruned = false;

        for (guint k = 0; k < tricks->len; k++)
            is_pruned |= design == designs[k];
        if (is_pruned)
            add_places(places, search->shop, plan);
    }
    return places;
}

/* An end that is given a weight is paid for as a particle. */
static bool needs(const DjWorkshop *shop, const DjPlan *plan, int tool)
{
    for (int i = 0; shop->tools.items[tool].is_particle && i < plan->n_pieces; i++)
        if (!dj_dials_are_clear(plan->pieces[i].end_dials))
            return true;
    return count_uses(plan, tool) > 0;
}

/* Past the last of a full list of finds there may be wins that need any tool. */
static GPtrArray *list_unused_tools(const DjSearch *search, const GArray *tricks)
{
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *wins = search->archive.wins;

    for (int tool = 0; tool < search->shop->tools.count && tricks->len > 0; tool++) {
        int n_uses = 0;

        for (guint i = 0; i < tricks->len; i++)
            n_uses += needs(search->shop, &g_array_index(tricks, Trick, i).attempt.plan, tool);
        for (guint i = 0; i < wins->len && tricks->len == DJ_MOST_FINDS; i++)
            n_uses += needs(search->shop, &((const DjElite *)wins->pdata[i])->attempt.plan, tool);
        if (n_uses == 0)
            g_ptr_array_add(labels, g_strdup(search->shop->tools.items[tool].label));
    }
    return labels;
}

DjSearchReport *dj_search_report(const DjSearch *search, int n_nudged_runs,
                                 const DjTrialWatch *watch)
{
    DjTrialWatch stage = *watch;

    stage.to = stage.from;
    g_autoptr(GArray) tricks = choose_tricks(search, &stage);
    g_autoptr(DjSearchReport) report = g_atomic_rc_box_new(DjSearchReport);

    *report = (DjSearchReport){dj_search_status(search), g_ptr_array_new_with_free_func(find_free),
                               list_unused_tools(search, tricks), map_wins(search, tricks)};
    for (guint i = 0; i < tricks->len; i++) {
        DjFind *find = g_steal_pointer(&g_array_index(tricks, Trick, i).find);

        stage.from = stage.to;
        stage.to = watch->from + (watch->to - watch->from) * (i + 1) / tricks->len;
        nudge(search->shop, find, n_nudged_runs, &stage);
        g_ptr_array_add(report->finds, find);
    }
    return g_cancellable_is_cancelled(watch->cancellable) ? NULL : g_steal_pointer(&report);
}

static void clear_report(void *data)
{
    DjSearchReport *report = data;

    g_ptr_array_unref(report->finds);
    g_ptr_array_unref(report->unused_tools);
    g_array_unref(report->places);
}

DjSearchReport *dj_search_report_ref(const DjSearchReport *report)
{
    return g_atomic_rc_box_acquire((DjSearchReport *)report);
}

void dj_search_report_unref(DjSearchReport *report)
{
    g_atomic_rc_box_release_full(report, clear_report);
}
