#include "editor/pack/pack-search.h"

#include "search/search.h"

/* For each level: the search for its cheapest win, and all the further ones for a first win. */
#define SEARCH_SECONDS 6.0
#define RETRY_SECONDS 3.0

enum { MOST_SEEDS = 5, RUNS_TO_A_LOOK = 8 };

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

/* One seed's luck says little, so other seeds are tried for as long as there is time. One that is
 * cut short counts only if it has already taken longer than the mean. */
static double mean_runs_to_win(const DjLevel *level, int first, const DjTrialWatch *watch)
{
    g_autoptr(GTimer) timer = g_timer_new();
    double sum = log(first);
    int count = 1;

    for (bool is_won = true; is_won && count < MOST_SEEDS;) {
        g_autoptr(DjSearch) search = dj_search_new(level, count + 1, NULL);

        /* A plugin may have failed since the first search. */
        if (!search)
            break;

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
    DjListing *listing = data;
    GCancellable *cancellable = dj_task_cancellable(task);

    for (int i = 0; i < listing->n_levels && !g_cancellable_is_cancelled(cancellable); i++) {
        DjListedLevel *listed = &listing->levels[i];
        DjRating *rating = g_atomic_rc_box_new0(DjRating);
        DjTrialWatch watch = {cancellable, dj_task_progress, task, (double)i / listing->n_levels,
                              (i + 1.0) / listing->n_levels};
        g_autoptr(DjLevel) level = dj_listing_read(listing, i);
        g_autoptr(DjLevel) met = level ? dj_level_as_first_met(level, listing->manifest, i) : NULL;
        g_autoptr(GError) error = g_steal_pointer(&listed->error);

        if (met)
            rate(rating, met, watch, &error);
        rating->path = g_strdup(listed->path);
        rating->revision = listed->revision;
        rating->failure = error ? g_utf8_make_valid(error->message, -1) : NULL;
        dj_task_report(task, rating, dj_rating_unref);
    }
}
