/* The search goes by generations. The tasks of one are chosen together, run on all cores, each from
 * a seed of its own, and taken into the archive in order. So no result depends on timing. */
#include "parts/pack.h"
#include "search/search-struct.h"
#include "search/sketch.h"

enum {
    /* A generation is a sixteenth of the runs so far, within these bounds. Small ones learn sooner,
     * and large ones keep many cores busy. */
    LEAST_GENERATION = 8,
    MOST_GENERATION = 256,
    FIRST_SKETCHES = 24, /* Runs before any is varied. */
    MOST_DRAFTS = 60,    /* For one task, until one is new, legal and cheap enough. */
    MOST_BARREN = 200,
    MOST_SAMPLES = 150,
    MOST_REMEMBERED = 1 << 20,
    /* Frames for which a run may gain nothing, unless the run that it varies waited longer. */
    USUAL_PATIENCE = 2 * DJ_FRAME_RATE,
    TRIMMING_PATIENCE = DJ_FRAME_RATE,
};

/* The share of runs that are never given up, so that a long fuse is seen to burn. */
#define PATIENT_SHARE 0.08

/* One run to be drawn up and made. */
typedef struct {
    bool has_parent, has_other, trims;
    DjElite parent;
    DjPlan other; /* A mate's plan or, with `extrapolates`, the one that the parent came from. */
    bool extrapolates;
    double ceiling; /* On the cost. */
    int patience;
    DjChance chance;
    /* The result: */
    bool has_run;
    DjAttempt attempt;
} Task;

typedef struct {
    const DjSearch *search;
    Task *tasks;
    DjAttemptLimits limits;
} Generation;

/* ---- On any thread ---- */

static void draft(const Task *task, DjSketch *sketch, int n_failed)
{
    if (!task->has_parent) {
        dj_sketch_plan(sketch);
        return;
    }

    bool uses_other = task->has_other && n_failed < MOST_DRAFTS / 2;
    sketch->plan = task->parent.attempt.plan;
    if (uses_other && task->extrapolates)
        dj_sketch_extrapolate(sketch, &task->other);
    else if (uses_other)
        dj_sketch_cross(sketch, &task->other);
    for (int i = 0; dj_chance_of(&sketch->chance, i > 0 ? 0.35 : uses_other ? 0.3 : 1); i++)
        dj_sketch_vary(sketch, task->trims);
}

static bool was_tried(const DjSearch *search, const DjPlan *plan)
{
    uint64_t hash = dj_plan_hash(plan);

    return g_hash_table_contains(search->tried, &hash);
}

static void carry_out(guint index, void *data)
{
    const Generation *generation = data;
    const DjSearch *search = generation->search;
    Task *task = &generation->tasks[index];
    DjSketch sketch = {search->shop, task->has_parent ? &task->parent.attempt : &search->idle,
                       task->chance};
    DjAttemptLimits limits = generation->limits;

    limits.patience = task->patience;
    for (int i = 0; i < MOST_DRAFTS && !task->has_run && !dj_attempt_must_stop(&limits); i++) {
        draft(task, &sketch, i);
        if (was_tried(search, &sketch.plan))
            continue;

        /* Where all builds cost the same, there is still a quicker or another win to find. */
        double ceiling = i < MOST_DRAFTS * 2 / 3 ? task->ceiling : task->ceiling * 1.02;
        g_autoptr(DjLevel) build =
            dj_workshop_build(search->shop, &sketch.plan, ceiling, &task->attempt.cost);
        if (!build || was_tried(search, &sketch.plan))
            continue;
        task->attempt.plan = sketch.plan;
        task->has_run = dj_attempt_run(&task->attempt, search->shop, build, &limits);
    }
}

/* ---- Choosing tasks ---- */

static void inherit(Task *task, const DjElite *elite, DjChance *chance)
{
    task->has_parent = true;
    task->parent = *elite;
    task->other = elite->earlier;
    task->has_other = task->extrapolates = elite->n_tries <= 4 && dj_chance_of(chance, 0.35) &&
                                           dj_plans_match(&elite->earlier, &elite->attempt.plan);
}

/* Most must be cheaper. The rest may cost a little more, to find a way round. */
static void plan_trimming(DjSearch *search, Task *task)
{
    const DjElite *win = dj_archive_choose_win(&search->archive, &search->chance);

    inherit(task, win, &search->chance);
    task->trims = true;
    task->ceiling = win->attempt.cost * (dj_chance_of(&search->chance, 0.85) ? 0.99 : 1.1);
}

static void plan_climbing(DjSearch *search, Task *task)
{
    DjChance *chance = &search->chance;
    const DjElite *lead = dj_archive_choose_lead(&search->archive, task->ceiling, chance);

    if (!lead)
        return;
    inherit(task, lead, chance);
    task->ceiling =
        dj_min(task->ceiling, 0.99 * dj_archive_least_cost_of(&search->archive, lead->design));

    const DjElite *mate =
        dj_chance_of(chance, 0.5) ? dj_archive_choose_mate(&search->archive, lead, chance) : NULL;
    if (!mate && dj_chance_of(chance, 0.05))
        mate = dj_archive_choose_lead(&search->archive, task->ceiling, chance);
    if (mate) {
        task->other = mate->attempt.plan;
        task->has_other = true;
        task->extrapolates = false;
    }
}

/* After the first win, the effort is shared between trimming the wins, seeking cheaper ones, and
 * seeking different ones. */
static void plan_task(DjSearch *search, Task *task)
{
    DjChance *chance = &search->chance;
    double least = dj_archive_least_cost(&search->archive);

    task->ceiling = INFINITY;
    if (isfinite(least) && dj_chance_of(chance, 0.4)) {
        plan_trimming(search, task);
    } else {
        if (least > 0 && dj_chance_of(chance, 0.7))
            task->ceiling = least * dj_chance_between(chance, 0.8, 0.99);
        if (search->status.n_runs >= FIRST_SKETCHES && dj_chance_of(chance, 0.7))
            plan_climbing(search, task);
    }

    int wait = (task->has_parent ? &task->parent.attempt : &search->idle)->longest_wait;
    task->patience = dj_chance_of(chance, PATIENT_SHARE)
                         ? INT_MAX
                         : MAX(task->trims ? TRIMMING_PATIENCE : USUAL_PATIENCE, wait + wait / 3);
    task->chance = dj_hash_mix(*chance, 1);
}

/* ---- Generations ---- */

static void note_win(DjSearch *search, const DjPlan *plan)
{
    int index = dj_chance_below(&search->chance, ++search->n_wins);

    if (search->n_wins == 1)
        search->status.first_win_run = search->status.n_runs;
    if (search->samples->len < MOST_SAMPLES)
        g_ptr_array_add(search->samples, g_memdup2(plan, sizeof *plan));
    else if (index < MOST_SAMPLES)
        *(DjPlan *)search->samples->pdata[index] = *plan;
}

static void take_in(DjSearch *search, DjAttempt *attempt, const DjElite *parent)
{
    uint64_t hash = dj_plan_hash(&attempt->plan);

    if (g_hash_table_size(search->tried) < MOST_REMEMBERED)
        g_hash_table_add(search->tried, g_memdup2(&hash, sizeof hash));
    search->status.n_runs++;
    attempt->family = parent && dj_plan_size(&parent->attempt.plan) > 0 ? parent->attempt.family
                                                                        : search->status.n_runs;
    if (attempt->is_won)
        note_win(search, &attempt->plan);
    dj_archive_offer(&search->archive, attempt, parent);
}

static void run_idle(guint unused, void *data)
{
    const Generation *generation = data;
    const DjWorkshop *shop = generation->search->shop;
    g_autoptr(DjLevel) build = dj_level_copy(shop->level);
    Task *task = generation->tasks;

    task->has_run = dj_attempt_run(&task->attempt, shop, build, &generation->limits);
}

/* The empty plan comes first, and has no deadline: all others start from what it sees. */
static void begin(DjSearch *search, const DjTrialWatch *watch)
{
    g_autofree Task *task = g_new0(Task, 1);
    Generation generation = {search, task, {INT_MAX, 0, watch->cancellable}};

    dj_run_in_parallel(1, run_idle, &generation, watch);
    if (!task->has_run) {
        /* Unless it was cancelled, a plugin has failed, and trying again would never end. */
        search->status.is_finished = !g_cancellable_is_cancelled(watch->cancellable);
        return;
    }
    search->idle = task->attempt;
    take_in(search, &search->idle, NULL);
    search->status.wins_alone = search->idle.is_won && search->shop->script.count == 0;
    search->status.is_finished = search->idle.is_won;
}

static void run_generation(DjSearch *search, int size, const DjAttemptLimits *limits,
                           const DjTrialWatch *watch)
{
    g_autofree Task *tasks = g_new0(Task, size);
    Generation generation = {search, tasks, *limits};

    for (int i = 0; i < size; i++)
        plan_task(search, &tasks[i]);
    dj_run_in_parallel(size, carry_out, &generation, watch);
    for (Task *task = tasks; task < tasks + size; task++) {
        search->n_barren = task->has_run || dj_attempt_must_stop(limits) ? 0 : search->n_barren + 1;
        if (task->has_run)
            take_in(search, &task->attempt, task->has_parent ? &task->parent : NULL);
    }
    dj_archive_settle(&search->archive);
    search->status.is_finished = search->n_barren >= MOST_BARREN;
}

void dj_search_run(DjSearch *search, double seconds, int n_runs, const DjTrialWatch *watch)
{
    gint64 start = g_get_monotonic_time();
    DjAttemptLimits limits = {
        .deadline = seconds < INT32_MAX ? start + (gint64)(seconds * G_USEC_PER_SEC) : 0,
        .cancellable = watch->cancellable,
    };
    int first_run = search->status.n_runs, n_done = 0;

    while (n_done < n_runs && !search->status.is_finished && !dj_attempt_must_stop(&limits)) {
        double elapsed = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
        int size = CLAMP(search->status.n_runs / 16, LEAST_GENERATION, MOST_GENERATION);
        DjTrialWatch standing = *watch;

        standing.from +=
            (watch->to - watch->from) * dj_max(elapsed / seconds, (double)n_done / n_runs);
        standing.to = standing.from;
        if (search->status.n_runs == 0)
            begin(search, &standing);
        else
            run_generation(search, MIN(size, n_runs - n_done), &limits, &standing);
        n_done = search->status.n_runs - first_run;
    }
}

DjSearchStatus dj_search_status(const DjSearch *search)
{
    DjSearchStatus status = search->status;

    status.least_cost = dj_archive_least_cost(&search->archive);
    return status;
}

DjSearch *dj_search_new(const DjLevel *level, uint64_t seed, GError **error)
{
    /* Some faults, such as too many wires, show only when a world is made. */
    g_autoptr(DjWorld) world = dj_world_new(level, error);

    if (!world)
        return NULL;

    DjSearch *search = g_new0(DjSearch, 1);
    search->shop = dj_workshop_new(level);
    search->archive = dj_archive_new(search->shop);
    search->chance = dj_hash_mix(seed, 0);
    search->tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    search->samples = g_ptr_array_new_with_free_func(g_free);
    search->status.is_finished = !dj_level_has_goal(level);
    return search;
}

void dj_search_free(DjSearch *search)
{
    g_hash_table_unref(search->tried);
    g_ptr_array_unref(search->samples);
    dj_archive_clear(&search->archive);
    dj_workshop_free(search->shop);
    g_free(search);
}

DjPack *dj_pack_of_stand_ins(const DjPart *manifest, const DjLevel *level)
{
    DjPack *pack = dj_pack_alloc(dj_part_ref(manifest));

    for (int i = 0; i < pack->entries.count; i++)
        DJ_ARRAY_PUSH(pack->levels) = dj_level_copy(level);
    return pack;
}

DjLevel *dj_level_as_first_met(const DjLevel *level, const DjPart *manifest, int index)
{
    DjLevel *met = dj_level_copy(level);

    if (!manifest)
        return met;

    g_autoptr(DjPack) pack = dj_pack_of_stand_ins(manifest, level);
    g_autofree bool *is_won = g_new(bool, pack->entries.count);
    for (int i = 0; i < pack->entries.count; i++)
        is_won[i] = i < index;
    dj_rules_lock_tools(met, pack, is_won);
    return met;
}

double dj_level_solution_cost(const DjLevel *level)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    g_autoptr(DjLevel) build =
        dj_part_n_children(solution) > 0 ? dj_solution_build(level, solution, NULL) : NULL;
    double cost = NAN;

    if (!build)
        return NAN;

    DJ_AUTO(DjProblems) faults = dj_build_judge(build, dj_level_n_slots(level), &cost, NULL);
    return faults->count == 0 ? cost : NAN;
}
