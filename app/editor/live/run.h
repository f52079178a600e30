/* One state of a level, with all that has been simulated of it. Any thread may make one and hold
 * references to it; the other calls are for the forecaster's thread alone. Each does only a step or
 * a few, so that it can be told to stop. */
#pragma once

#include "play/timeline-trail.h"
#include "play/verify.h"

/* What is known of a run. It never changes, and may go to any thread. */
typedef struct {
    char *failure; /* Why it does not start, or stops at `length`; or NULL. */
    char *notice;  /* Why it runs without the solution that was asked for; or NULL. */
    bool starts;
    int length;
    GArray *events;     /* DjEvent */
    DjTrail *trail;     /* May be NULL. */
    GArray *goals;      /* int: the slots of the parts that report progress. */
    GPtrArray *actions; /* DjAction: what its parts declare. */
    GPtrArray *hints;   /* Those of them that are seen to do something; NULL until tried. */
    bool takes_pointer;
    bool takes_hover; /* Moves with no button down. */
    double cost;      /* Of the player's parts or the solution's. */
} DjForecast;

void dj_forecast_free(DjForecast *forecast);

typedef struct DjRun DjRun;

/* Copies what it is given. `input`, which may be NULL, is for a trial of DJ_TRIAL_ALONE. Parts from
 * `first_slot` on are paid for. */
DjRun *dj_run_new(const DjLevel *level, const DjTrial *trial, const GArray *input, int first_slot);
DjRun *dj_run_ref(DjRun *self);
void dj_run_unref(DjRun *self);

/* Traces these slots (int) from frame `first` to `last`. NULL traces and forecasts nothing. */
void dj_run_watch(DjRun *self, GBytes *slots, int first, int last, bool with_skins);
/* Returns whether it has reached `position`, which may lie between frames. If so, `frame` gets
 * what is to be seen there, or NULL if the run does not start. */
bool dj_run_approach(DjRun *self, double position, DjFrame **frame);
/* Returns false if there was nothing left to forecast. */
bool dj_run_look_ahead(DjRun *self);
void dj_run_add_input(DjRun *self, const DjInput *input);

/* Rises whenever dj_run_forecast() would give something new. */
guint dj_run_revision(const DjRun *self);
DjForecast *dj_run_forecast(DjRun *self);

/* Puts a reference to `run`, which may be NULL, in place of the one at `holder`. */
void dj_set_run(DjRun **holder, DjRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRun, dj_run_unref)
