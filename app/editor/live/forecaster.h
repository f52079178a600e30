/* The thread that simulates. It is told what is wanted now, never what to do next, so stale work
 * simply stops being done. With nothing left to do, it sleeps. */
#pragma once

#include "editor/live/run.h"

typedef struct {
    DjRun *run;      /* NULL to rest. */
    DjRun *ghost;    /* The run before the last edit, served last of all; or NULL. */
    bool is_passing; /* The run is one of many in a drag. */
    bool wants_ghost_frame;
    double position; /* In frames. */
    GBytes *watched; /* As dj_run_watch() takes them. */
    int first, last;
} DjOrder;

typedef struct {
    DjRun *run; /* During a drag, it may be older than the last one ordered. */
    bool is_ghost;
    bool has_frame; /* It answers `position`, though with NULL if the run does not start. */
    double position;
    DjFrame *frame;
    DjForecast *forecast; /* NULL if there is no news. */
} DjReport;

/* Called on the main thread. It may steal the frame and the forecast. */
typedef void (*DjReportFunc)(DjReport *report, void *data);

typedef struct DjForecaster DjForecaster;

DjForecaster *dj_forecaster_new(DjReportFunc report, void *data);
void dj_forecaster_free(DjForecaster *self);
/* Takes its own references. */
void dj_forecaster_order(DjForecaster *self, const DjOrder *order);
/* The name of the action must last for good. */
void dj_forecaster_add_input(DjForecaster *self, DjRun *run, const DjInput *input);
