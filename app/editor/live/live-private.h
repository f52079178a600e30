/* What the widgets of this folder read of a DjLive. Only its own files change it. */
#pragma once

#include <dejeweled/render.h>

#include "editor/live/forecaster.h"
#include "editor/live/live.h"

/* The timeline grows, and is forecast, a page at a time. */
#define DJ_PAGE_FRAMES (10 * DJ_FRAME_RATE)

struct _DjLive {
    GObject parent_instance;
    DjDocument *document;
    GSimpleActionGroup *actions;
    DjForecaster *forecaster;

    /* What is run. */
    DjLevel *level; /* The document's, when it last changed. */
    DjSimulation *run, *ghost;
    struct {
        DjLevel *level;
        DjSimulation *run, *ghost;
    } settled; /* Those three as they were before the edit that is open. */
    bool has_trial;
    DjTrial trial;
    DjPart *trial_solution; /* In place of the level's, while there is a trial; or NULL. */
    DjInputLog input;
    GBytes *selection;
    GArray *moments; /* Those of `level`, for moments.c; NULL until they are wanted. */

    /* Playback. */
    bool is_playing, is_suspended, is_slowed;
    bool loops, shows_solution, shows_loads, shows_paths;
    double speed;
    double slowness;  /* A further factor, which glides while Space is held or let go. */
    double clock;     /* In frames. */
    double asked;     /* The clock as it was last requested: whole, except in slow motion. */
    double answered;  /* The position of the frame on show, or -1. */
    gint64 last_tick; /* Or 0. */
    int span;         /* The frames on the timeline. */

    /* What has come back. Any of these may be NULL. */
    DjFrame *frame, *ghost_frame;
    DjForecast *forecast, *ghost_forecast;
    DjSimulation *frame_run; /* Whose frame that is. */
    guint trail_revision;    /* Rises when the paths to draw may be different. */

    DjCamera design_camera; /* The canvas's; its scale is 0 if there is none. */
};

void dj_live_add_actions(DjLive *self);
void dj_live_update_actions(DjLive *self);

/* Tells the widgets alone. */
void dj_live_announce(DjLive *self);
/* Each tells the forecaster and the widgets: of a changed option, or one that needs a new run. */
void dj_live_refresh(DjLive *self);
void dj_live_rerun(DjLive *self);

bool dj_live_has_solution(DjLive *self);
/* Makes the timeline as short as the playhead and the level allow. */
void dj_live_fit_span(DjLive *self);
void dj_live_set_speed(DjLive *self, double speed);
void dj_live_set_slowed(DjLive *self, bool slowed);
void dj_live_set_design_camera(DjLive *self, const DjCamera *camera);
/* Either may be NULL. */
const DjTrail *dj_live_trail(DjLive *self);
const DjTrail *dj_live_ghost_trail(DjLive *self);
