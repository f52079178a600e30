/* The forecast and the playback of one document. The live pane, the transport, the plot and the
 * canvas's overlays all show one DjLive, and each keeps a reference to it.
 *
 * Signals:
 *   "changed"  the frame on show, the forecast or the state of playback is new
 */
#pragma once

#include "editor/command.h"
#include "editor/document.h"
#include "play/verify.h"

#define DJ_TYPE_LIVE (dj_live_get_type())
G_DECLARE_FINAL_TYPE(DjLive, dj_live, DJ, LIVE, GObject)

/* Starts paused at frame 0, with the level's solution if it has one. */
DjLive *dj_live_new(DjDocument *document);
DjDocument *dj_live_document(DjLive *self);

/* To insert under the prefix "live". It belongs to `self`. */
GActionGroup *dj_live_actions(DjLive *self);
extern const DjCommand dj_live_commands[];

void dj_live_set_playing(DjLive *self, bool playing);
/* Plays one of the verifier's runs from its start. It stays on the timeline, through edits, until
 * the user closes it. */
void dj_live_open_trial(DjLive *self, const DjTrial *trial);
/* For a tab in the background: nothing is simulated or played until it is resumed. */
void dj_live_set_suspended(DjLive *self, bool suspended);
