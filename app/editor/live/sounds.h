/* Plays the level's music, and the sounds that its parts ask for, along with a DjLive. */
#pragma once

#include "editor/live/live.h"

/* Gives `live` the action "muted", which is the players' setting. */
void dj_live_attach_sounds(DjLive *live, GSettings *settings);
