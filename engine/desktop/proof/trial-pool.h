/* Runs many trials to their outcomes, on all cores. */
#pragma once

#include "proof/verify.h"

typedef struct {
    const DjLevel *level;
    DjTrial trial;
    DjVerdict *verdict; /* Whom the result is for. */
    /* The result: */
    DjOutcome outcome;
    int frames;
    GError *error;
} DjTrialRun;

typedef struct {
    GCancellable *cancellable;
    DjProgressFunc progress; /* Called on the caller's thread, from `from` up to `to`. */
    void *data;
    double from, to;
    int n_threads; /* 0 for one on each core. */
} DjTrialWatch;

typedef void (*DjParallelFunc)(guint index, void *data);

/* Calls `func` on other threads with each index below `count`, until cancelled, and waits. */
void dj_run_in_parallel(guint count, DjParallelFunc func, void *data, const DjTrialWatch *watch);

/* One, on this thread. */
void dj_trial_run(DjTrialRun *run, GCancellable *cancellable);
/* `runs` holds DjTrialRun. False once cancelled. */
bool dj_trials_run(GArray *runs, const DjTrialWatch *watch, GError **error);
