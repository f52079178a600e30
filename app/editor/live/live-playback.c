/* The clock of a DjLive, and the input that is stamped with it. */
#include "editor/live/live-private.h"
#include "proof/timeline.h"

#define SLOW_MOTION 0.15
#define GLIDE_SECONDS 0.12
/* Seconds. A longer gap between ticks advances the clock by only this much. */
#define LONGEST_TICK 0.1

void dj_live_set_playing(DjLive *self, bool playing)
{
    if (playing == self->is_playing)
        return;
    self->is_playing = playing;
    self->clock = ceil(self->clock);
    self->last_tick = 0;
    dj_live_refresh(self);
}

bool dj_live_is_playing(DjLive *self)
{
    return self->is_playing;
}

void dj_live_set_suspended(DjLive *self, bool suspended)
{
    self->is_suspended = suspended;
    self->last_tick = 0;
    dj_live_refresh(self);
}

int dj_live_position(DjLive *self)
{
    return (int)ceil(self->clock);
}

void dj_live_seek(DjLive *self, int frame)
{
    self->clock = MAX(frame, 0);
    dj_live_refresh(self);
}

void dj_live_reset(DjLive *self)
{
    self->clock = 0;
    dj_live_fit_span(self);
    self->is_playing = false;
    if (self->input.count > 0)
        dj_live_rerun(self);
    else
        dj_live_refresh(self);
}

void dj_live_tick(DjLive *self, gint64 time)
{
    double seconds = self->last_tick ? (double)(time - self->last_tick) / G_USEC_PER_SEC : 0;
    double wanted = self->is_slowed ? SLOW_MOTION : 1;

    self->last_tick = time;
    /* The clock waits for the last frame that was asked for, so a level too heavy for real time
     * plays slowly. */
    if (!self->is_playing || self->is_suspended || self->answered != self->asked || !self->frame)
        return;
    seconds = MIN(seconds, LONGEST_TICK);
    self->slowness = wanted + (self->slowness - wanted) * exp(-seconds / GLIDE_SECONDS);
    if (fabs(self->slowness - wanted) < 0.01)
        self->slowness = wanted;
    self->clock += seconds * DJ_FRAME_RATE * self->speed * self->slowness;
    if (self->loops && self->clock > self->span)
        self->clock = 0;
    dj_live_refresh(self);
}

void dj_live_set_speed(DjLive *self, double speed)
{
    self->speed = speed;
    dj_live_refresh(self);
}

void dj_live_set_slowed(DjLive *self, bool slowed)
{
    self->is_slowed = slowed;
    dj_live_announce(self);
}

static void add_input(DjLive *self, const DjInput *input)
{
    dj_input_log_add(&self->input, input);
    dj_forecaster_add_input(self->forecaster, self->run, input);
}

/* A slow display reports the pointer only every few frames. The frames between are interpolated,
 * or a dragged particle would move in jerks and be thrown at the wrong speed. */
static void fill_in_drag(DjLive *self, const DjInput *drag)
{
    DjInput last = self->input.items[self->input.count - 1];
    int gap = drag->frame - last.frame;

    if (!dj_input_is_hand(&last) || gap > LONGEST_TICK * DJ_FRAME_RATE)
        return;
    for (int i = 1; i < gap; i++)
        add_input(self, &(DjInput){last.frame + i, drag->action,
                                   dj_vec_lerp(last.at, drag->at, (double)i / gap)});
}

void dj_live_send_input(DjLive *self, const char *action, DjVec at, double value)
{
    DjInput input = {dj_live_position(self), g_intern_string(action), at, value};

    if (g_str_equal(action, DJ_INPUT_DRAG) && self->input.count > 0)
        fill_in_drag(self, &input);
    add_input(self, &input);
}
