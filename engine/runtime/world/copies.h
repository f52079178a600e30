/* Spawning. A part that names a pattern gets a bounded pool of copies of it when the world is made.
 * They are built like any part, and then frozen and hidden, so spawning one allocates nothing and a
 * snapshot covers it. */
#pragma once

#include "world/world-struct.h"

/* Parts in all the copies of one world. */
#define DJ_MOST_COPIED_PARTS 200000

/* Reports pools that are too large or have no end, and scenery in a pattern that is spawned. */
void dj_check_patterns(DjStage *stage);
/* dj_world_alloc(), with the copies after the level's own parts. It must have passed that check. */
DJ_PRIVATE DjWorld *dj_world_alloc_with_copies(const DjLevel *level);
/* Once the world has its solver: takes the patterns and their copies out of the run. */
void dj_world_stow_copies(DjWorld *world);
void dj_world_remove_copy(DjWorld *world, int copy);
/* Gives a mover this pose, turned and shifted by `map`, and adds to its velocity. */
void dj_actor_place(DjActor leader, DjSolverPose pose, const DjTransform *map, DjVec velocity);

/* By copy: the frame in which it was last spawned or removed. */
static inline int32_t *dj_stage_births(const DjStage *stage)
{
    return (int32_t *)((char *)stage->memory + stage->table->births);
}
