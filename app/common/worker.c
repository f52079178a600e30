#include "common/worker.h"

struct DjWorker {
    const DjWorkerFuncs *funcs;
    void *owner;
    GThreadPool *thread; /* NULL until the first job. */
    GQueue tasks;        /* Those that are neither done nor cancelled, oldest first. */
};

/* Reference-counted. The last reference is always released on the main thread. */
struct DjTask {
    const DjWorkerFuncs *funcs;
    DjWorker *worker; /* Atomic. NULL once the task is cancelled. */
    void *job;
    GDestroyNotify free_job;
    GCancellable *cancellable;
    int percent; /* Atomic. */
};

typedef struct {
    DjTask *task;
    void *item;
    GDestroyNotify free_item;
} Report;

static void task_clear(void *data)
{
    DjTask *task = data;

    if (task->free_job)
        task->free_job(task->job);
    g_object_unref(task->cancellable);
}

static void task_release(void *task)
{
    g_atomic_rc_box_release_full(task, task_clear);
}

GCancellable *dj_task_cancellable(DjTask *task)
{
    return task->cancellable;
}

static gboolean deliver_progress(void *data)
{
    DjTask *task = data;

    if (task->worker)
        task->funcs->progress(g_atomic_int_get(&task->percent) / 100.0, task->worker->owner);
    return G_SOURCE_REMOVE;
}

void dj_task_progress(double fraction, void *data)
{
    DjTask *task = data;
    int percent = (int)(fraction * 100);

    if (g_atomic_int_exchange(&task->percent, percent) != percent && task->funcs->progress)
        g_idle_add_full(G_PRIORITY_DEFAULT, deliver_progress, g_atomic_rc_box_acquire(task),
                        task_release);
}

static gboolean deliver_report(void *data)
{
    Report *report = data;
    DjTask *task = report->task;

    if (task->worker)
        task->funcs->report(report->item, task->worker->owner);
    report->free_item(report->item);
    task_release(task);
    return G_SOURCE_REMOVE;
}

void dj_task_report(DjTask *task, void *item, GDestroyNotify free_item)
{
    Report report = {g_atomic_rc_box_acquire(task), item, free_item};

    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_report, g_memdup2(&report, sizeof report), g_free);
}

static gboolean deliver_result(void *data)
{
    DjTask *task = data;
    DjWorker *self = task->worker;

    if (!self)
        return G_SOURCE_REMOVE;
    g_queue_remove(&self->tasks, task);
    if (task->funcs->done)
        task->funcs->done(task->job, self->owner);
    return G_SOURCE_REMOVE;
}

static void run_task(void *data, void *unused)
{
    DjTask *task = data;

    if (g_atomic_pointer_get(&task->worker))
        task->funcs->run(task->job, task);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_result, task, task_release);
}

DjWorker *dj_worker_new(const DjWorkerFuncs *funcs, void *owner)
{
    DjWorker *self = g_new(DjWorker, 1);

    *self = (DjWorker){funcs, owner, .tasks = G_QUEUE_INIT};
    return self;
}

/* The thread comes to this after all the tasks so far, and only hands it back. */
static void release_last(DjWorker *self, GDestroyNotify release, void *data)
{
    DjTask *task = g_atomic_rc_box_new(DjTask);

    *task = (DjTask){NULL, NULL, data, release, g_cancellable_new()};
    g_thread_pool_push(self->thread, task, NULL);
}

void dj_worker_free_with(DjWorker *self, GDestroyNotify free_shared, void *shared)
{
    GApplication *application = g_application_get_default();

    dj_worker_cancel(self);
    if (self->thread) {
        release_last(self, free_shared, shared);
        /* Libraries take themselves down at exit, which must not happen under a job. */
        if (application) {
            g_application_hold(application);
            release_last(self, (GDestroyNotify)g_application_release, application);
        }
        g_thread_pool_free(self->thread, FALSE, FALSE);
    } else if (free_shared) {
        free_shared(shared);
    }
    g_free(self);
}

void dj_worker_free(DjWorker *self)
{
    dj_worker_free_with(self, NULL, NULL);
}

void dj_worker_join(DjWorker *self)
{
    dj_worker_cancel(self);
    if (self->thread)
        g_thread_pool_free(self->thread, FALSE, TRUE);
    g_free(self);
}

void dj_worker_push(DjWorker *self, void *job)
{
    DjTask *task = g_atomic_rc_box_new(DjTask);

    *task = (DjTask){self->funcs, self, job, self->funcs->free_job, g_cancellable_new()};
    if (!self->thread)
        self->thread = g_thread_pool_new(run_task, NULL, 1, TRUE, NULL);
    g_queue_push_tail(&self->tasks, task);
    g_thread_pool_push(self->thread, task, NULL);
}

void dj_worker_interrupt(DjWorker *self)
{
    /* An interrupted task has none but interrupted ones before it. */
    for (GList *link = self->tasks.tail; link; link = link->prev) {
        DjTask *task = link->data;
        if (g_cancellable_is_cancelled(task->cancellable))
            break;
        g_cancellable_cancel(task->cancellable);
    }
}

void dj_worker_cancel(DjWorker *self)
{
    for (DjTask *task; (task = g_queue_pop_tail(&self->tasks));) {
        g_atomic_pointer_set(&task->worker, NULL);
        g_cancellable_cancel(task->cancellable);
    }
}

bool dj_worker_is_busy(const DjWorker *self)
{
    return self->tasks.length > 0;
}
