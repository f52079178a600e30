/* Plays the level's DJ_SOUNDTRACK asset along with a DjLive. */
#pragma once

#include "editor/live/live.h"

/* It lasts as long as `live`. */
void dj_music_attach(DjLive *live);
