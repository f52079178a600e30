#include "proof/trial-pool.h"

/* The longest between two calls of a watch's `progress`, in microseconds. */
#define PROGRESS_INTERVAL 100000

typedef struct {
    DjParallelFunc func;
    void *data;
    GCancellable *cancellable;
    GAsyncQueue *finished;
} Pool;

/* A queue cannot carry 0, so each item is its index plus one. */
static void work(void *item, void *data)
{
    const Pool *pool = data;

    if (!g_cancellable_is_cancelled(pool->cancellable))
        pool->func(GPOINTER_TO_UINT(item) - 1, pool->data);
    g_async_queue_push(pool->finished, item);
}

void dj_run_in_parallel(guint count, DjParallelFunc func, void *data, const DjTrialWatch *watch)
{
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Pool pool = {func, data, watch->cancellable, finished};
    GThreadPool *threads = g_thread_pool_new(
        work, &pool, watch->n_threads ?: (int)g_get_num_processors(), FALSE, NULL);

    for (guint i = 0; i < count; i++)
        g_thread_pool_push(threads, GUINT_TO_POINTER(i + 1), NULL);
    for (guint done = 0; done < count;) {
        done += g_async_queue_timeout_pop(finished, PROGRESS_INTERVAL) != NULL;
        if (watch->progress)
            watch->progress(watch->from + (watch->to - watch->from) * done / count, watch->data);
    }
    g_thread_pool_free(threads, FALSE, TRUE);
}

void dj_trial_run(DjTrialRun *run, GCancellable *cancellable)
{
    DJ_AUTOFREE DjInputLog input = {0};
    g_autoptr(DjLevel) level = dj_trial_prepare(run->level, &run->trial, &input, &run->error);
    g_autoptr(DjWorld) world = level ? dj_world_new(level, &run->error) : NULL;
    int last_frame = dj_level_last_frame(run->level);

    for (int i = 0; world && i < input.count; i++)
        dj_world_add_input(world, &input.items[i]);
    while (world && run->outcome == DJ_UNDECIDED && run->frames < last_frame &&
           !g_cancellable_is_cancelled(cancellable) && dj_world_step(world, &run->error)) {
        run->outcome = dj_world_outcome(world);
        run->frames++;
    }
}

typedef struct {
    GArray *runs;
    GCancellable *cancellable;
} Trials;

static void run_nth(guint index, void *data)
{
    const Trials *trials = data;

    dj_trial_run(&g_array_index(trials->runs, DjTrialRun, index), trials->cancellable);
}

bool dj_trials_run(GArray *runs, const DjTrialWatch *watch, GError **error)
{
    dj_run_in_parallel(runs->len, run_nth, &(Trials){runs, watch->cancellable}, watch);
    return !g_cancellable_set_error_if_cancelled(watch->cancellable, error);
}
