/* The forecast and the playback of one document. The live pane, the transport, the plot and the
 * canvas's overlays all show one DjLive, and each keeps a reference to it.
 *
 * Signals:
 *   "changed"  the frame on show, the forecast or the state of playback is new
 */
#pragma once

#include "common/command.h"
#include "editor/document/document.h"
#include "proof/verify.h"

#define DJ_TYPE_LIVE (dj_live_get_type())
G_DECLARE_FINAL_TYPE(DjLive, dj_live, DJ, LIVE, GObject)

/* Starts paused at frame 0, with the level's solution if it has one. */
DjLive *dj_live_new(DjDocument *document);

/* To insert under the prefix "live". It belongs to `self`. */
GActionGroup *dj_live_actions(DjLive *self);
extern const DjCommand dj_live_commands[];

void dj_live_set_playing(DjLive *self, bool playing);
/* Plays one of the verifier's runs from its start. It stays on the timeline, through edits, until
 * the user closes it. */
void dj_live_open_trial(DjLive *self, const DjTrial *trial);
/* The same for a <solution> other than the level's own. */
void dj_live_open_solution(DjLive *self, const DjPart *solution);
/* For a tab in the background: nothing is simulated or played until it is resumed. */
void dj_live_set_suspended(DjLive *self, bool suspended);

bool dj_live_is_playing(DjLive *self);
/* The frame that is wanted. The one on show may lag behind it. */
int dj_live_position(DjLive *self);
void dj_live_seek(DjLive *self, int frame);
/* Goes back to the start, and forgets the input. */
void dj_live_reset(DjLive *self);
/* Moves playback on to `time`, in microseconds of any steady clock. */
void dj_live_tick(DjLive *self, gint64 time);
/* The frame on show; NULL if there is none yet, or if it is of the level before an edit. */
const DjFrame *dj_live_frame(DjLive *self);

/* Acts on the run from the present frame. */
void dj_live_send_input(DjLive *self, const char *action, DjVec at, double value);
