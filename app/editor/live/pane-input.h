/* Turns the pointer and keys on the live pane into the run's input. */
#pragma once

#include "editor/live/live-pane.h"

void dj_pane_input_attach(DjLivePane *pane, DjLive *live);
