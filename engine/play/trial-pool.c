#include "play/trial-pool.h"

typedef struct {
    GCancellable *cancellable;
    GAsyncQueue *finished;
} Pool;

static void run_to_outcome(DjTrialRun *run, GCancellable *cancellable)
{
    g_autoptr(GArray) input = NULL;
    g_autoptr(DjLevel) level = dj_trial_prepare(run->level, &run->trial, &input, &run->error);
    g_autoptr(DjWorld) world = level ? dj_world_new_with_input(level, input, &run->error) : NULL;
    int last_frame = dj_rules_last_frame(run->level);

    while (world && run->outcome == DJ_UNDECIDED && run->frames < last_frame &&
           !g_cancellable_is_cancelled(cancellable) && dj_world_step(world, &run->error)) {
        run->outcome = dj_world_outcome(world);
        run->frames++;
    }
}

static void work(void *run, void *data)
{
    const Pool *pool = data;

    if (!g_cancellable_is_cancelled(pool->cancellable))
        run_to_outcome(run, pool->cancellable);
    g_async_queue_push(pool->finished, run);
}

bool dj_trials_run(GArray *runs, const DjTrialWatch *watch, GError **error)
{
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Pool pool = {watch->cancellable, finished};
    GThreadPool *threads = g_thread_pool_new(work, &pool, (int)g_get_num_processors(), FALSE, NULL);

    for (guint i = 0; i < runs->len; i++)
        g_thread_pool_push(threads, &g_array_index(runs, DjTrialRun, i), NULL);
    for (guint done = 1; done <= runs->len; done++) {
        g_async_queue_pop(finished);
        if (watch->progress)
            watch->progress(watch->from + (watch->to - watch->from) * done / runs->len,
                            watch->data);
    }
    g_thread_pool_free(threads, FALSE, TRUE);
    return !g_cancellable_set_error_if_cancelled(watch->cancellable, error);
}
