/* A run that can be visited in any order. It keeps a bounded number of snapshots, the keyframes,
 * and reaches any other frame by stepping from the nearest one. It belongs to one thread at a
 * time. */
#pragma once

#include <dejeweled/world.h>

#include "world/input-log.h"

#define DJ_MOST_KEYFRAMES 128

typedef struct DjTimeline DjTimeline;

/* `input` may be NULL. */
DjTimeline *dj_timeline_new(const DjLevel *level, const DjInputLog *input, GError **error);
void dj_timeline_free(DjTimeline *self);

/* Makes one move towards `frame`, a jump or a single step, so that the caller may give up between
 * any two. Returns whether it is there, or at the last frame of a run that fails sooner. */
bool dj_timeline_approach(DjTimeline *self, int frame);
/* Only to read, and only after dj_timeline_approach(). */
DjWorld *dj_timeline_world(DjTimeline *self);
/* The frame just approached. Going on from it stays cheap, whatever is visited meanwhile. */
DjFrame *dj_timeline_capture(DjTimeline *self);

/* The last frame that has been simulated. */
int dj_timeline_length(const DjTimeline *self);
/* Why the run cannot go beyond its length, or NULL. */
const GError *dj_timeline_failure(const DjTimeline *self);
/* DjEvent, up to that length and in order. Past a few thousand, only the outcome is added. */
const GArray *dj_timeline_events(const DjTimeline *self);
/* The same for DJ_EVENT_SOUND, which those leave out. Only the latest few thousand are kept. */
const GArray *dj_timeline_sounds(const DjTimeline *self);
int dj_timeline_n_keyframes(const DjTimeline *self);

/* Whether pressing this action's key at the start would change anything. A type declares all its
 * actions, but its parts may each answer to only some, or none. */
bool dj_timeline_answers_to(DjTimeline *self, const char *action);
/* As dj_input_log_add(), and forgets what followed the input's frame. */
void dj_timeline_add_input(DjTimeline *self, const DjInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjTimeline, dj_timeline_free)
