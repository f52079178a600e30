/* One state of a level, with all that has been simulated of it. Any thread may make one and hold
 * references to it; the other calls are for the forecaster's thread alone. Each does only a step or
 * a few, so that it can be told to stop. */
#pragma once

#include "proof/timeline-trail.h"
#include "proof/verify.h"

/* What is known of a run. It never changes, and may go to any thread. */
typedef struct {
    char *failure; /* Why it does not start, or stops at `length`; or NULL. */
    char *notice;  /* Why it runs without the solution that was asked for; or NULL. */
    bool starts;
    int length;
    GArray *events;     /* DjEvent */
    GArray *sounds;     /* DjEvent: those that ask for a sound, which are not among the rest. */
    DjTrail *trail;     /* May be NULL. */
    GArray *goals;      /* int: the slots of the parts that report progress. */
    GPtrArray *actions; /* DjAction: what its parts declare. */
    GPtrArray *hints;   /* Those of them that are seen to do something; NULL until tried. */
    bool takes_pointer;
    bool takes_hover; /* Moves with no button down. */
    double cost;      /* Of the solution's parts. */
} DjForecast;

void dj_forecast_free(DjForecast *forecast);

typedef struct DjSimulation DjSimulation;

/* Copies what it is given. `input`, which may be NULL, is for a trial of DJ_TRIAL_ALONE. */
DjSimulation *dj_simulation_new(const DjLevel *level, const DjTrial *trial,
                                const DjInputLog *input);
DjSimulation *dj_simulation_ref(DjSimulation *self);
void dj_simulation_unref(DjSimulation *self);

/* Traces these slots (int) from frame `first` to `last`. NULL traces and forecasts nothing. */
void dj_simulation_watch(DjSimulation *self, GBytes *slots, int first, int last, bool with_skins);
/* Returns whether it has reached `position`, which may lie between frames. If so, `frame` gets
 * what is to be seen there, or NULL if the run does not start. */
bool dj_simulation_approach(DjSimulation *self, double position, DjFrame **frame);
/* Returns false if there was nothing left to forecast. */
bool dj_simulation_look_ahead(DjSimulation *self);
void dj_simulation_add_input(DjSimulation *self, const DjInput *input);

/* Rises whenever dj_simulation_forecast() would give something new. */
guint dj_simulation_revision(const DjSimulation *self);
DjForecast *dj_simulation_forecast(DjSimulation *self);

/* Puts a reference to `run`, which may be NULL, in place of the one at `holder`. */
void dj_set_simulation(DjSimulation **holder, DjSimulation *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjSimulation, dj_simulation_unref)
