/* Moving particles without redesigning the machine that they are in. */
#pragma once

#include <dejeweled/world.h>

#include "private.h"

typedef struct {
    int slot;
    DjVec at;
} DjMove;

/* Moves the particles, and writes down each value "as drawn" that would otherwise change. */
void dj_level_repose(DjLevel *level, const DjMove *moves, int count);
/* Puts the particles of `level` where the frame has those of the same id, at rest. */
DJ_PRIVATE void dj_level_take_pose(DjLevel *level, const DjFrame *frame);
