#include "editor/live/simulation.h"

#include <glib/gi18n-lib.h>

#include "proof/timeline.h"

struct DjSimulation {
    DjLevel *level;
    DjTrial trial;
    DjInputLog input;

    bool is_built;
    DjTimeline *timeline; /* NULL if it does not start. */
    DjForecast fixed;     /* What building found out. */
    GBytes *watched;
    DjTrail *trail;
    bool with_skins;
    DjFrame *recent[2]; /* By the parity of their numbers: slow motion blends two neighbours. */
    guint revision;
};

static void forecast_clear(DjForecast *forecast)
{
    g_free(forecast->failure);
    g_free(forecast->notice);
    g_clear_pointer(&forecast->events, g_array_unref);
    g_clear_pointer(&forecast->sounds, g_array_unref);
    g_clear_pointer(&forecast->trail, dj_trail_free);
    g_array_unref(forecast->goals);
    g_ptr_array_unref(forecast->actions);
    g_clear_pointer(&forecast->hints, g_ptr_array_unref);
}

void dj_forecast_free(DjForecast *forecast)
{
    forecast_clear(forecast);
    g_free(forecast);
}

DjSimulation *dj_simulation_new(const DjLevel *level, const DjTrial *trial, const DjInputLog *input)
{
    DjSimulation *self = g_atomic_rc_box_new0(DjSimulation);

    self->level = dj_level_copy(level);
    self->trial = *trial;
    self->trial.part = g_intern_string(trial->part);
    self->input = input ? dj_input_log_copy(input) : (DjInputLog){0};
    self->fixed.goals = g_array_new(FALSE, FALSE, sizeof(int));
    self->fixed.actions = g_ptr_array_new();
    return self;
}

DjSimulation *dj_simulation_ref(DjSimulation *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void forget_frames_after(DjSimulation *self, int frame)
{
    for (int i = 0; i < DJ_COUNT(self->recent); i++)
        if (self->recent[i] && dj_frame_number(self->recent[i]) > frame)
            g_clear_pointer(&self->recent[i], dj_frame_unref);
}

static void simulation_clear(void *data)
{
    DjSimulation *self = data;

    forget_frames_after(self, -1);
    g_clear_pointer(&self->trail, dj_trail_free);
    g_clear_pointer(&self->watched, g_bytes_unref);
    forecast_clear(&self->fixed);
    g_clear_pointer(&self->timeline, dj_timeline_free);
    free(self->input.items);
    dj_level_free(self->level);
}

void dj_simulation_unref(DjSimulation *self)
{
    g_atomic_rc_box_release_full(self, simulation_clear);
}

void dj_set_simulation(DjSimulation **holder, DjSimulation *run)
{
    g_autoptr(DjSimulation) old = *holder;

    *holder = run ? dj_simulation_ref(run) : NULL;
}

static void list_abilities(DjForecast *found, const DjLevel *level, int first_slot)
{
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(level, slot));

        if (type->progress)
            g_array_append_val(found->goals, slot);
        found->takes_pointer |= (type->flags & DJ_TAKES_POINTER) != 0;
        if (type->n_actions > 0 && !g_ptr_array_find(found->actions, type->actions, NULL))
            for (int i = 0; i < type->n_actions; i++)
                g_ptr_array_add(found->actions, (void *)&type->actions[i]);
    }
    found->takes_hover = found->takes_pointer && !dj_level_needs_no_moves(level);
    if (first_slot < dj_level_n_slots(level))
        dj_problems_free(dj_build_check(level, first_slot, &found->cost));
}

/* The message without its "file:line: ", which says little of a level that is being edited. */
static const char *reason(const DjSimulation *self, const GError *error)
{
    const char *name = dj_level_name(self->level);

    if (!g_str_has_prefix(error->message, name) || error->message[strlen(name)] != ':')
        return error->message;
    return strchr(error->message + strlen(name), ' ') + 1;
}

static DjTimeline *start_trial(const DjSimulation *self, GError **error)
{
    DJ_AUTOFREE DjInputLog input = {0};
    g_autoptr(DjLevel) level = dj_trial_prepare(self->level, &self->trial, &input, error);

    return level ? dj_timeline_new(level, &input, error) : NULL;
}

/* If the trial cannot start, as when an edit has broken the solution, the level runs without it. */
static void build(DjSimulation *self)
{
    g_autoptr(GError) trial_error = NULL;
    g_autoptr(GError) error = NULL;

    if (self->is_built)
        return;
    self->is_built = true;
    self->revision++;
    if (self->trial.kind != DJ_TRIAL_ALONE)
        self->timeline = start_trial(self, &trial_error);
    if (!self->timeline)
        self->timeline = dj_timeline_new(self->level, &self->input, &error);
    if (!self->timeline) {
        self->fixed.failure = g_strdup(reason(self, error));
        return;
    }
    if (trial_error)
        self->fixed.notice = g_strdup_printf(_("The level is running without its solution.\n%s"),
                                             reason(self, trial_error));
    list_abilities(&self->fixed, dj_world_level(dj_timeline_world(self->timeline)),
                   dj_level_n_slots(self->level));
}

void dj_simulation_watch(DjSimulation *self, GBytes *slots, int first, int last, bool with_skins)
{
    build(self);
    if (!self->timeline || !slots ||
        (slots == self->watched && first == self->trail->first && last == self->trail->last &&
         (self->with_skins || !with_skins)))
        return;

    gsize size;
    const int *data = g_bytes_get_data(slots, &size);
    g_clear_pointer(&self->watched, g_bytes_unref);
    g_clear_pointer(&self->trail, dj_trail_free);
    self->watched = g_bytes_ref(slots);
    self->with_skins = with_skins;
    self->trail = dj_trail_new(dj_timeline_world(self->timeline), data, (int)(size / sizeof(int)),
                               first, last, with_skins);
    self->revision++;
}

static void offer_to_trail(DjSimulation *self)
{
    if (self->trail)
        dj_trail_offer(self->trail, dj_timeline_world(self->timeline));
}

/* Rises whenever the timeline gets longer or fails, or the trail gains a frame. */
static int count_known_frames(const DjSimulation *self)
{
    return dj_timeline_length(self->timeline) + (dj_timeline_failure(self->timeline) != NULL) +
           (self->trail ? self->trail->n_frames : 0);
}

/* The trail records each frame that the timeline passes, so that none is simulated twice. */
static bool move_towards(DjSimulation *self, int frame)
{
    int before = count_known_frames(self);

    if (dj_timeline_length(self->timeline) == 0 && dj_timeline_approach(self->timeline, 0))
        offer_to_trail(self);
    bool arrived = dj_timeline_approach(self->timeline, frame);
    offer_to_trail(self);
    self->revision += count_known_frames(self) != before;
    return arrived;
}

static int reachable(const DjSimulation *self, int frame)
{
    return dj_timeline_failure(self->timeline) ? MIN(frame, dj_timeline_length(self->timeline))
                                               : frame;
}

static DjFrame *reach(DjSimulation *self, int frame)
{
    frame = reachable(self, frame);

    DjFrame **kept = &self->recent[frame % 2];
    if (*kept && dj_frame_number(*kept) == frame)
        return *kept;
    if (!move_towards(self, frame))
        return NULL;
    g_clear_pointer(kept, dj_frame_unref);
    return *kept = dj_timeline_capture(self->timeline);
}

bool dj_simulation_approach(DjSimulation *self, double position, DjFrame **frame)
{
    build(self);
    *frame = NULL;
    if (!self->timeline)
        return true;

    DjFrame *from = reach(self, (int)floor(position));
    DjFrame *to = from ? reach(self, (int)ceil(position)) : NULL;
    if (to)
        *frame = from == to ? dj_frame_ref(to) : dj_frame_blend(from, to, fmod(position, 1));
    return to != NULL;
}

static void try_actions(DjSimulation *self)
{
    self->fixed.hints = g_ptr_array_new();
    for (guint i = 0; i < self->fixed.actions->len; i++) {
        DjAction *action = self->fixed.actions->pdata[i];

        if (dj_timeline_answers_to(self->timeline, action->name))
            g_ptr_array_add(self->fixed.hints, action);
    }
    self->revision++;
}

bool dj_simulation_look_ahead(DjSimulation *self)
{
    if (self->timeline && !self->fixed.hints) {
        try_actions(self);
        return true;
    }
    if (!self->trail)
        return false;

    /* With nothing to trace, what has been simulated need not be visited again. */
    bool is_blank = self->trail->particles->len == 0 && self->trail->subject < 0;
    int next = is_blank ? dj_timeline_length(self->timeline) + 1 : dj_trail_next(self->trail);
    if (next > reachable(self, self->trail->last))
        return false;
    move_towards(self, next);
    return true;
}

void dj_simulation_add_input(DjSimulation *self, const DjInput *input)
{
    build(self);
    if (!self->timeline)
        return;
    dj_timeline_add_input(self->timeline, input);
    forget_frames_after(self, input->frame);
    if (self->trail)
        dj_trail_forget_after(self->trail, input->frame);
    self->revision++;
}

guint dj_simulation_revision(const DjSimulation *self)
{
    return self->revision;
}

DjForecast *dj_simulation_forecast(DjSimulation *self)
{
    build(self);

    DjForecast *forecast = g_memdup2(&self->fixed, sizeof self->fixed);
    const GError *failure = self->timeline ? dj_timeline_failure(self->timeline) : NULL;

    forecast->failure = g_strdup(failure ? reason(self, failure) : self->fixed.failure);
    forecast->notice = g_strdup(self->fixed.notice);
    g_array_ref(forecast->goals);
    g_ptr_array_ref(forecast->actions);
    if (forecast->hints)
        g_ptr_array_ref(forecast->hints);
    if (self->timeline) {
        forecast->starts = true;
        forecast->length = dj_timeline_length(self->timeline);
        forecast->events = g_array_copy((GArray *)dj_timeline_events(self->timeline));
        forecast->sounds = g_array_copy((GArray *)dj_timeline_sounds(self->timeline));
        forecast->trail = self->trail ? dj_trail_copy(self->trail) : NULL;
    }
    return forecast;
}
