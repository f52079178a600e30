#include "common/signals.h"
#include "editor/live/live-private.h"

#define LONGEST_FIRST_SPAN 60 /* Seconds. */

G_DEFINE_FINAL_TYPE(DjLive, dj_live, G_TYPE_OBJECT)

static guint changed_signal;

static void dj_live_finalize(GObject *object)
{
    DjLive *self = DJ_LIVE(object);

    dj_forecaster_free(self->forecaster);
    dj_set_simulation(&self->run, NULL);
    dj_set_simulation(&self->ghost, NULL);
    dj_set_simulation(&self->frame_run, NULL);
    dj_set_simulation(&self->settled.run, NULL);
    dj_set_simulation(&self->settled.ghost, NULL);
    g_clear_pointer(&self->frame, dj_frame_unref);
    g_clear_pointer(&self->ghost_frame, dj_frame_unref);
    g_clear_pointer(&self->forecast, dj_forecast_free);
    g_clear_pointer(&self->ghost_forecast, dj_forecast_free);
    g_clear_pointer(&self->selection, g_bytes_unref);
    g_clear_pointer(&self->moments, g_array_unref);
    g_clear_pointer(&self->trial_solution, dj_part_unref);
    free(self->input.items);
    dj_level_free(self->level);
    dj_level_free(self->settled.level);
    g_object_unref(self->actions);
    g_object_unref(self->document);
    G_OBJECT_CLASS(dj_live_parent_class)->finalize(object);
}

static void dj_live_class_init(DjLiveClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_live_finalize;
    changed_signal = dj_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dj_live_init(DjLive *self)
{
    self->shows_solution = self->shows_paths = true;
    self->speed = self->slowness = 1;
    self->answered = -1;
}

/* ---- Requests and reports ---- */

void dj_live_announce(DjLive *self)
{
    dj_live_update_actions(self);
    g_signal_emit(self, changed_signal, 0);
}

static int end_of_page(double position)
{
    return MAX(1, (int)ceil(position / DJ_PAGE_FRAMES)) * DJ_PAGE_FRAMES;
}

/* The timeline reaches the time limit from the start, so that a long machine's end is a click away.
 * Past a minute, it would be too coarse to scrub. */
void dj_live_fit_span(DjLive *self)
{
    const DjPart *rules = dj_level_get(self->level, DJ_SLOT_RULES);
    double limit = dj_part_is_set(rules, "time-limit") ? dj_part_number(rules, "time-limit") : 0;

    self->span = end_of_page(MAX(self->clock, MIN(limit, LONGEST_FIRST_SPAN) * DJ_FRAME_RATE));
}

void dj_live_refresh(DjLive *self)
{
    bool blends = self->is_playing && self->speed * self->slowness < 1;
    double asked = blends ? self->clock : ceil(self->clock);
    int last = end_of_page(asked);

    self->asked = asked;
    self->span = MAX(self->span, last);

    DjForecastRequest request = {
        .run = self->is_suspended ? NULL : self->run,
        .ghost = self->shows_paths ? self->ghost : NULL,
        .is_mid_drag = dj_document_is_editing(self->document),
        .wants_ghost_frame = !self->is_playing,
        .position = asked,
        .watched = self->selection,
        .first = last - DJ_PAGE_FRAMES,
        .last = last,
    };
    dj_forecaster_request(self->forecaster, &request);
    dj_live_announce(self);
}

static void take_report(DjForecastReport *report, DjFrame **frame, DjForecast **forecast)
{
    if (report->has_frame) {
        g_clear_pointer(frame, dj_frame_unref);
        *frame = g_steal_pointer(&report->frame);
    }
    if (report->forecast) {
        g_clear_pointer(forecast, dj_forecast_free);
        *forecast = g_steal_pointer(&report->forecast);
    }
}

static void on_report(DjForecastReport *report, void *data)
{
    g_autoptr(DjLive) self = g_object_ref(data);

    if (report->is_ghost && report->run != self->ghost)
        return;
    self->trail_revision += report->forecast != NULL;
    if (report->is_ghost)
        take_report(report, &self->ghost_frame, &self->ghost_forecast);
    else
        take_report(report, &self->frame, &self->forecast);

    if (report->has_frame && !report->is_ghost) {
        dj_set_simulation(&self->frame_run, report->run);
        self->answered = report->position;
        /* The run has failed short of this, and the clock cannot pass that point. */
        if (self->is_playing && dj_live_frame(self) &&
            dj_frame_number(self->frame) < floor(report->position)) {
            self->clock = dj_frame_number(self->frame);
            dj_live_set_playing(self, false);
        }
    }
    dj_live_announce(self);
}

/* ---- What is run ---- */

bool dj_live_has_solution(DjLive *self)
{
    return dj_part_n_children(dj_level_get(self->level, DJ_SLOT_SOLUTION)) > 0;
}

static void set_level(DjLevel **holder, const DjLevel *level)
{
    g_autoptr(DjLevel) old = *holder;

    *holder = dj_level_copy(level);
}

static void set_ghost(DjLive *self, DjSimulation *ghost)
{
    if (ghost == self->ghost)
        return;
    dj_set_simulation(&self->ghost, ghost);
    self->trail_revision++;
    g_clear_pointer(&self->ghost_frame, dj_frame_unref);
    g_clear_pointer(&self->ghost_forecast, dj_forecast_free);
}

static void settle(DjLive *self)
{
    if (dj_document_is_editing(self->document))
        return;
    set_level(&self->settled.level, self->level);
    dj_set_simulation(&self->settled.run, self->run);
    dj_set_simulation(&self->settled.ghost, self->ghost);
}

static void make_run(DjLive *self, const DjInputLog *input)
{
    bool is_solved = self->shows_solution && dj_live_has_solution(self);
    DjTrial usual = {is_solved ? DJ_TRIAL_SOLUTION : DJ_TRIAL_ALONE};
    g_autoptr(DjLevel) level = dj_level_copy(self->level);

    if (self->has_trial && self->trial_solution)
        dj_level_put(level, DJ_SLOT_SOLUTION, dj_part_ref(self->trial_solution));

    g_autoptr(DjSimulation) run =
        dj_simulation_new(level, self->has_trial ? &self->trial : &usual, input);
    dj_set_simulation(&self->run, run);
    dj_live_fit_span(self);
}

static void restart(DjLive *self)
{
    make_run(self, &self->input);
    set_ghost(self, NULL);
    settle(self);
    dj_live_refresh(self);
}

void dj_live_rerun(DjLive *self)
{
    self->input.count = 0;
    restart(self);
}

static void note_difference(int slot, const DjPart *before, const DjPart *after, void *differs)
{
    if (!before || !after || !dj_part_equal(before, after))
        *(bool *)differs = true;
}

static bool levels_differ(const DjLevel *a, const DjLevel *b)
{
    bool differs = false;

    dj_level_diff(a, b, note_difference, &differs);
    return differs;
}

static void follow_edit(DjLive *self, const DjLevel *level)
{
    set_level(&self->level, level);
    g_clear_pointer(&self->moments, g_array_unref);
    /* Catching up with a run that has played for minutes would make every edit slow to show. */
    if (self->is_playing && self->clock > DJ_PAGE_FRAMES)
        self->clock = 0;

    if (levels_differ(self->settled.level, level)) {
        make_run(self, NULL);
        set_ghost(self, self->settled.run);
    } else {
        /* The level is as it was before the edit, so its runs from then are used again. */
        dj_set_simulation(&self->run, self->settled.run);
        dj_live_fit_span(self);
        set_ghost(self, self->settled.ghost);
    }
}

static void on_document_changed(DjLive *self)
{
    const DjLevel *level = dj_document_level(self->document);

    if (levels_differ(self->level, level))
        follow_edit(self, level);
    if (!dj_document_is_editing(self->document) && self->run != self->settled.run)
        self->input.count = 0;
    settle(self);
    dj_live_refresh(self);
}

static void on_selection_changed(DjLive *self)
{
    int count;
    const int *slots = dj_document_selection(self->document, &count);

    /* Parts that are being picked get no plot, which would shift the inspector's rows. */
    if (dj_document_is_picking(self->document))
        return;
    g_clear_pointer(&self->selection, g_bytes_unref);
    self->selection = g_bytes_new(slots, count * sizeof *slots);
    dj_live_refresh(self);
}

DjLive *dj_live_new(DjDocument *document)
{
    DjLive *self = g_object_new(DJ_TYPE_LIVE, NULL);

    self->document = g_object_ref(document);
    self->forecaster = dj_forecaster_new(on_report, self);
    set_level(&self->level, dj_document_level(document));
    set_level(&self->settled.level, self->level);
    dj_live_add_actions(self);
    restart(self);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    on_selection_changed(self);
    return self;
}

GActionGroup *dj_live_actions(DjLive *self)
{
    return G_ACTION_GROUP(self->actions);
}

static void open_trial(DjLive *self, const DjTrial *trial, const DjPart *solution)
{
    g_autoptr(DjPart) old = self->trial_solution;

    self->trial_solution = solution ? dj_part_ref(solution) : NULL;
    self->has_trial = true;
    self->trial = *trial;
    self->trial.part = g_intern_string(trial->part);
    self->clock = 0;
    dj_live_rerun(self);
    dj_live_set_playing(self, true);
}

void dj_live_open_trial(DjLive *self, const DjTrial *trial)
{
    open_trial(self, trial, NULL);
}

void dj_live_open_solution(DjLive *self, const DjPart *solution)
{
    open_trial(self, &(DjTrial){DJ_TRIAL_SOLUTION}, solution);
}

/* ---- What is shown ---- */

const DjFrame *dj_live_frame(DjLive *self)
{
    return self->frame_run == self->run ? self->frame : NULL;
}

const DjTrail *dj_live_trail(DjLive *self)
{
    return self->forecast ? self->forecast->trail : NULL;
}

const DjTrail *dj_live_ghost_trail(DjLive *self)
{
    return self->ghost_forecast && self->shows_paths ? self->ghost_forecast->trail : NULL;
}

void dj_live_set_design_camera(DjLive *self, const DjCamera *camera)
{
    self->design_camera = *camera;
    dj_live_announce(self);
}
