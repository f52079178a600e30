/* Taking the shake of the hand, and the steps of the pixels, out of a freehand line. */
#pragma once

#include "game/stroke.h"

/* The path with its ends and its corners where they were. Between those, a stretch that is nearly
 * straight becomes quite so, and any other a smooth curve. `pixel` is in the path's units. */
DjPoints dj_smooth_path(const DjVec *path, int count, double pixel);
