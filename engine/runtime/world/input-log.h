/* Kinds of input, and logs of it. */
#pragma once

#include "world/stage.h"

/* In order of frame. The names of its actions are constants, from dj_action_name(). */
typedef DJ_ARRAY(DjInput) DjInputLog;

/* The action's name as the engine or a plugin declares it, which lasts as long as the registry.
 * One that nothing declares can have no effect, and gives "". */
const char *dj_action_name(const DjRegistry *registry, const char *action);
DJ_PRIVATE DjInputLog dj_input_log_copy(const DjInputLog *log);
/* Drops the input after `frame`, and there lets go of whatever is still held. */
void dj_input_log_cut(DjInputLog *log, int frame);
/* Input that is earlier than the log's last takes the run over: the log is cut there first. */
DJ_PRIVATE void dj_input_log_add(DjInputLog *log, const DjInput *input);
/* Whether this is the hand, which designers have and players do not. */
DJ_PRIVATE bool dj_input_is_hand(const DjInput *input);
/* Whether a player could give it all: no hand, and no key that is more than pressed or let go. */
bool dj_input_log_is_fair(const DjInputLog *log);
bool dj_input_is_pointer(const DjInput *input);
/* Creates a world that will meet this input. */
DjWorld *dj_world_create_with_input(const DjLevel *level, const DjInputLog *input, DjFault *fault);
