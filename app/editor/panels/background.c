#include "editor/panels/background.h"

struct DjBackground {
    const DjWork *work;
    void *owner;
    GThreadPool *pool;
    DjRun *current;
};

/* Counted: the thread and each message on its way to the main loop hold a reference. */
struct DjRun {
    DjBackground *background; /* It may be gone once the run is cancelled. */
    const DjWork *work;
    void *job;
    GCancellable *cancellable;
    int percent; /* Atomic. */
};

static void run_clear(void *data)
{
    DjRun *run = data;

    run->work->free_job(run->job);
    g_object_unref(run->cancellable);
}

static void run_release(void *run)
{
    g_atomic_rc_box_release_full(run, run_clear);
}

GCancellable *dj_run_cancellable(DjRun *run)
{
    return run->cancellable;
}

static gboolean deliver_progress(void *data)
{
    DjRun *run = data;

    if (!g_cancellable_is_cancelled(run->cancellable))
        run->work->progress(g_atomic_int_get(&run->percent) / 100.0, run->background->owner);
    return G_SOURCE_REMOVE;
}

void dj_run_progress(double fraction, void *data)
{
    DjRun *run = data;
    int percent = (int)(fraction * 100);

    if (g_atomic_int_exchange(&run->percent, percent) != percent && run->work->progress)
        g_idle_add_full(G_PRIORITY_DEFAULT, deliver_progress, g_atomic_rc_box_acquire(run),
                        run_release);
}

static gboolean deliver_result(void *data)
{
    DjRun *run = data;

    if (!g_cancellable_is_cancelled(run->cancellable)) {
        DjBackground *self = run->background;

        dj_background_cancel(self);
        run->work->done(run->job, self->owner);
    }
    return G_SOURCE_REMOVE;
}

static void work_on(void *data, void *unused)
{
    DjRun *run = data;

    if (!g_cancellable_is_cancelled(run->cancellable))
        run->work->work(run->job, run);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_result, run, run_release);
}

DjBackground *dj_background_new(const DjWork *work, void *owner)
{
    DjBackground *self = g_new(DjBackground, 1);

    *self = (DjBackground){work, owner, g_thread_pool_new(work_on, NULL, 1, FALSE, NULL)};
    return self;
}

void dj_background_cancel(DjBackground *self)
{
    if (self->current)
        g_cancellable_cancel(self->current->cancellable);
    g_clear_pointer(&self->current, run_release);
}

void dj_background_start(DjBackground *self, void *job)
{
    dj_background_cancel(self);
    self->current = g_atomic_rc_box_new(DjRun);
    *self->current = (DjRun){self, self->work, job, g_cancellable_new()};
    g_thread_pool_push(self->pool, g_atomic_rc_box_acquire(self->current), NULL);
}

bool dj_background_is_busy(const DjBackground *self)
{
    return self->current != NULL;
}

void dj_background_free(DjBackground *self)
{
    dj_background_cancel(self);
    g_thread_pool_free(self->pool, FALSE, TRUE);
    g_free(self);
}
