/* Plays the level's DJ_SOUNDTRACK asset along with a DjLive. The run leads and the sound follows,
 * so with no way to play it there is only silence. */
#pragma once

#include <gtk/gtk.h>

#include "editor/live/live.h"

/* It lasts as long as `live`. */
void dj_soundtrack_attach(DjLive *live);
/* Keeps `stream` sounding at `seconds`, or silent. */
void dj_soundtrack_steer(GtkMediaStream *stream, bool sounds, double seconds);
