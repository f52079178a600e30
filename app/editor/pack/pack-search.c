#include "editor/pack/pack-search.h"

#include "search/search.h"

/* For each level: the search for its cheapest win, and all the further ones for a first win. */
#define SEARCH_SECONDS 6.0
#define RETRY_SECONDS 3.0

enum { MOST_SEEDS = 5, RUNS_TO_A_LOOK = 8 };

typedef struct {
    char *path;
    guint revision;
    DjLevel *level; /* NULL if it is not open. */
} Listed;

struct DjPackSearch {
    const DjRegistry *registry;
    DjPart *manifest;
    Listed *levels;
    int n_levels;
};

static void clear_rating(void *data)
{
    DjRating *rating = data;

    g_free(rating->path);
    g_free(rating->failure);
    g_clear_pointer(&rating->unused_tools, g_ptr_array_unref);
}

DjRating *dj_rating_ref(DjRating *rating)
{
    return g_atomic_rc_box_acquire(rating);
}

void dj_rating_unref(void *rating)
{
    g_atomic_rc_box_release_full(rating, clear_rating);
}

DjPackSearch *dj_pack_search_new(const DjRegistry *registry, DjProject *project,
                                 DjPreviews *previews, DjOpenLevelFunc find_open, void *data)
{
    DjPackSearch *job = g_new(DjPackSearch, 1);
    int count = dj_project_n_levels(project);

    *job = (DjPackSearch){registry, dj_part_ref(dj_project_manifest(project)), g_new(Listed, count),
                          count};
    for (int i = 0; i < count; i++) {
        char *path = dj_project_level_path(project, i);
        const DjLevel *open = find_open(path, data);

        job->levels[i] =
            (Listed){path, dj_previews_revision(previews, path), open ? dj_level_copy(open) : NULL};
    }
    return job;
}

/* One seed's luck says little, so other seeds are tried for as long as there is time. One that is
 * cut short counts only if it has already taken longer than the mean. */
static double mean_runs_to_win(const DjLevel *level, int first, const DjTrialWatch *watch)
{
    g_autoptr(GTimer) timer = g_timer_new();
    double sum = log(first);
    int count = 1;

    for (bool is_won = true; is_won && count < MOST_SEEDS;) {
        g_autoptr(DjSearch) search = dj_search_new(level, count + 1, NULL);
        DjSearchStatus status = dj_search_status(search);

        while (!status.first_win_run && !status.is_finished &&
               g_timer_elapsed(timer, NULL) < RETRY_SECONDS &&
               !g_cancellable_is_cancelled(watch->cancellable)) {
            dj_search_run(search, RETRY_SECONDS, RUNS_TO_A_LOOK, watch);
            status = dj_search_status(search);
        }
        is_won = status.first_win_run > 0;
        if (is_won || status.n_runs > exp(sum / count)) {
            sum += log(is_won ? status.first_win_run : status.n_runs);
            count++;
        }
    }
    return exp(sum / count);
}

static void rate(DjRating *rating, const DjLevel *level, DjTrialWatch watch, GError **error)
{
    g_autoptr(DjSearch) search = dj_search_new(level, 1, error);

    if (!search)
        return;
    dj_search_run(search, SEARCH_SECONDS, INT_MAX, &watch);
    watch.from = watch.to;

    g_autoptr(DjSearchReport) report = dj_search_report(search, 0, &watch);
    if (!report)
        return;
    rating->has_goal = dj_level_has_goal(level);
    rating->is_won = report->finds->len > 0;
    rating->wins_alone = report->status.wins_alone;
    rating->n_runs = report->status.n_runs;
    rating->unused_tools = g_ptr_array_ref(report->unused_tools);
    rating->par = dj_level_par(level);
    if (!rating->is_won)
        return;
    rating->least_cost = ((const DjFind *)report->finds->pdata[0])->cost;
    if (report->status.first_win_run > 1)
        rating->n_runs = mean_runs_to_win(level, report->status.first_win_run, &watch);
}

void dj_pack_search_run(void *data, DjTask *task)
{
    DjPackSearch *job = data;
    GCancellable *cancellable = dj_task_cancellable(task);

    for (int i = 0; i < job->n_levels && !g_cancellable_is_cancelled(cancellable); i++) {
        Listed *listed = &job->levels[i];
        DjRating *rating = g_atomic_rc_box_new0(DjRating);
        DjTrialWatch watch = {cancellable, dj_task_progress, task, (double)i / job->n_levels,
                              (i + 1.0) / job->n_levels};
        g_autoptr(GError) error = NULL;

        listed->level = listed->level ?: dj_level_load(job->registry, listed->path, &error);
        if (listed->level) {
            g_autoptr(DjLevel) level = dj_level_as_first_met(listed->level, job->manifest, i);
            rate(rating, level, watch, &error);
        }
        rating->path = g_strdup(listed->path);
        rating->revision = listed->revision;
        rating->failure = error ? g_utf8_make_valid(error->message, -1) : NULL;
        dj_task_report(task, rating, dj_rating_unref);
    }
}

void dj_pack_search_free(void *data)
{
    DjPackSearch *job = data;

    for (int i = 0; i < job->n_levels; i++) {
        g_free(job->levels[i].path);
        g_clear_pointer(&job->levels[i].level, dj_level_free);
    }
    dj_part_unref(job->manifest);
    g_free(job->levels);
    g_free(job);
}
