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
} DjTrialWatch;

/* `runs` holds DjTrialRun. False once cancelled. */
bool dj_trials_run(GArray *runs, const DjTrialWatch *watch, GError **error);
