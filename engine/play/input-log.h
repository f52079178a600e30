/* Kinds of input, and logs of it: arrays of DjInput, in order of frame. */
#pragma once

#include <dejeweled/world.h>

#include "private.h"

/* Drops the DjInput after `frame` from a log, and there lets go of whatever is still held. */
DJ_PRIVATE void dj_input_log_cut(GArray *log, int frame);
/* Input that is earlier than the log's last takes the run over: the log is cut there first. */
DJ_PRIVATE void dj_input_log_add(GArray *log, const DjInput *input);
/* Whether this is the hand, which designers have and players do not. */
DJ_PRIVATE bool dj_input_is_hand(const DjInput *input);
/* Whether a player could give it all: no hand, and no key that is more than pressed or let go. */
DJ_PRIVATE bool dj_input_log_is_fair(const GArray *log);
bool dj_input_is_pointer(const DjInput *input);
