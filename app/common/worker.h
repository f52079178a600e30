/* A thread for slow work. It runs jobs in order, always on the same thread, and calls back on the
 * main one. This is the only place where the program starts a thread.
 *
 * A job is the caller's own struct, with its input and room for its result. A task is one job on
 * its way through a worker. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct DjWorker DjWorker;
typedef struct DjTask DjTask;

typedef struct {
    /* On the worker's thread. It may use only `job`, and what the main thread leaves alone. */
    void (*run)(void *job, DjTask *task);
    /* The rest are called on the main thread, and may be NULL. The first three may free the
     * worker. */
    void (*progress)(double fraction, void *owner);
    void (*report)(void *item, void *owner);
    void (*done)(void *job, void *owner);
    GDestroyNotify free_job;
} DjWorkerFuncs;

DjWorker *dj_worker_new(const DjWorkerFuncs *funcs, void *owner);
/* Cancels, and does not wait: a job that is running, perhaps in a plugin that hangs, outlives the
 * worker and its owner. The application ends only after it. */
void dj_worker_free(DjWorker *self);
/* The same, for jobs that use `shared`, which is freed on the main thread after the last. */
void dj_worker_free_with(DjWorker *self, GDestroyNotify free_shared, void *shared);
/* Cancels, waits for the job that is running, and frees. */
void dj_worker_join(DjWorker *self);

/* Takes `job`, and runs it after those before it. */
void dj_worker_push(DjWorker *self, void *job);
/* Asks the jobs so far to stop early, through their cancellables. They still run and call back. */
void dj_worker_interrupt(DjWorker *self);
/* The same, but a job that has not begun is skipped, and none calls back. */
void dj_worker_cancel(DjWorker *self);
/* Whether `done` is still to come for any job. */
bool dj_worker_is_busy(const DjWorker *self);

/* ---- For `run` ---- */

GCancellable *dj_task_cancellable(DjTask *task);
/* A DjProgressFunc whose data is the DjTask. It calls back at most once for each per cent. */
void dj_task_progress(double fraction, void *task);
/* Takes `item`, a result that cannot wait for the job's end, and passes it to `report`. */
void dj_task_report(DjTask *task, void *item, GDestroyNotify free_item);
