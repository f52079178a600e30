/* The forecast on the canvas: the selection's paths and onion skins, and the ghost of the run
 * before the last edit. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/live/live.h"

/* Lasts as long as the canvas. */
void dj_live_attach_overlay(DjLive *live, DjCanvas *canvas);
