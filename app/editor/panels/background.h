/* Runs one job at a time off the main thread. Starting another cancels the one before, and nothing
 * more is heard of a cancelled job. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct DjBackground DjBackground;
typedef struct DjRun DjRun;

typedef struct {
    /* On the other thread, where it may touch nothing but `job`. */
    void (*work)(void *job, DjRun *run);
    /* On the main thread. `progress` may be NULL. */
    void (*progress)(double fraction, void *owner);
    void (*done)(void *job, void *owner);
    GDestroyNotify free_job;
} DjWork;

DjBackground *dj_background_new(const DjWork *work, void *owner);
/* Cancels, and waits for the thread. */
void dj_background_free(DjBackground *self);
/* Takes `job`. */
void dj_background_start(DjBackground *self, void *job);
void dj_background_cancel(DjBackground *self);
bool dj_background_is_busy(const DjBackground *self);

GCancellable *dj_run_cancellable(DjRun *run);
/* A DjProgressFunc whose data is the DjRun. */
void dj_run_progress(double fraction, void *run);
