/* Moving particles without redesigning the machine that they are in. */
#pragma once

#include <dejeweled/world.h>

#include "base/private.h"

typedef struct {
    int slot;
    DjVec at;
} DjMove;

/* Moves the particles, and writes down each value "as drawn" that would otherwise change. */
DJ_PRIVATE void dj_level_repose(DjLevel *level, const DjMove *moves, int count);
/* Puts the particles of `level` where the frame has those of the same id, at rest. */
DJ_PRIVATE void dj_level_take_pose(DjLevel *level, const DjFrame *frame);
/* Whether a collider stands in for the particle's disc, as a wall does for its ends. */
DJ_PRIVATE bool dj_frame_replaces_disc(const DjFrame *frame, int particle);
/* For each slot of the frame's level, the slot that stands for its collision family, or 0. Only
 * particles and parts with colliders have one. Free it with g_free(). */
DJ_PRIVATE int *dj_frame_families(const DjFrame *frame);
