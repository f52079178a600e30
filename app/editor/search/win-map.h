/* Shows on the canvas where the parts of a search's wins lay: the more of them, the deeper the
 * colour. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/search/finder.h"

/* Lasts as long as the canvas. */
void dj_finder_attach_map(DjFinder *finder, DjCanvas *canvas);
