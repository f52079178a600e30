#include "proof/trial-pool.h"

typedef struct {
    GCancellable *cancellable;
    GAsyncQueue *finished;
} Pool;

static void run_to_outcome(DjTrialRun *run, GCancellable *cancellable)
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
