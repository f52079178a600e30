/* Simulates on a worker. Each request replaces the last and says what is wanted now, so work for an
 * earlier state of the level is dropped. With nothing left to do, it sleeps. */
#pragma once

#include "editor/live/simulation.h"

typedef struct {
    DjSimulation *run;   /* NULL to rest. */
    DjSimulation *ghost; /* The run before the last edit, served last of all; or NULL. */
    bool is_mid_drag;    /* The run is one of many in a drag. */
    bool wants_ghost_frame;
    double position; /* In frames. */
    GBytes *watched; /* As dj_simulation_watch() takes them. */
    int first, last;
} DjForecastRequest;

typedef struct {
    DjSimulation *run; /* During a drag, it may be older than the last one requested. */
    bool is_ghost;
    bool has_frame; /* It answers `position`, though with NULL if the run does not start. */
    double position;
    DjFrame *frame;
    DjForecast *forecast; /* NULL if there is no news. */
} DjForecastReport;

/* Called on the main thread. It may steal the frame and the forecast. */
typedef void (*DjForecastReportFunc)(DjForecastReport *report, void *data);

typedef struct DjForecaster DjForecaster;

DjForecaster *dj_forecaster_new(DjForecastReportFunc report, void *data);
void dj_forecaster_free(DjForecaster *self);
/* Takes its own references. */
void dj_forecaster_request(DjForecaster *self, const DjForecastRequest *request);
/* The name of the action must last for good. */
void dj_forecaster_add_input(DjForecaster *self, DjSimulation *run, const DjInput *input);
