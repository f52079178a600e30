/* What the level's parts have scheduled, as a strip of ticks on the timeline. Each part that has
 * any gets a lane. */
#pragma once

#include <cairo.h>

#include "editor/live/live.h"

/* `strip` is where the timeline's whole span is drawn, in pixels. */
void dj_moments_draw(DjLive *live, cairo_t *cr, DjBox strip);
/* Adds a line for each moment that is under the pointer. */
void dj_moments_describe(DjLive *live, DjBox strip, DjVec pointer, GString *text);
