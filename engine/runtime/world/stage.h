/* Where an actor's part is looked up: in a level as drawn, a running world, or a captured frame. */
#pragma once

#include <dejeweled/runtime/world.h>

#include "parts/bodies.h"

DJ_DEFINE_AUTO(DjWorld, dj_world_free)
DJ_DEFINE_AUTO(DjFrame, dj_frame_unref)

typedef struct DjStage {
    const DjLevel *level;
    /* With a world or a frame, which then has its parts here and not in the level. */
    const struct DjPartTable *table;
    struct DjMemory *memory;
    DjWorld *world;
    const DjFrame *frame;
    struct DjWorldDef *world_def; /* While building. */
    struct DjProblems *problems;  /* While checking. */
    struct DjSearchIndex *index;  /* Or NULL. Only a stage that one thread has may have one. */
} DjStage;

/* The level as drawn: DjStage stage = dj_stage_for_level(level); DjActor a = {&stage, slot}; */
static inline DjStage dj_stage_for_level(const DjLevel *level)
{
    return (DjStage){.level = level};
}

int dj_stage_n_slots(const DjStage *stage);
/* In frames: the time limit, or 60 s if there is none. */
DJ_PRIVATE int dj_level_last_frame(const DjLevel *level);

/* Each of these is only known in a world or a frame. */

/* The slot of the particle by which a hand at `at` would take the nearest free particle or body
 * within `reach`; or -1. */
DJ_PRIVATE int dj_stage_find_grip(DjStage *stage, DjVec at, double reach);
/* Whether the part has constraints. */
DJ_PRIVATE bool dj_actor_has_force(DjActor self);
/* The size of force at which the part breaks, or INFINITY. */
DJ_PRIVATE double dj_actor_strength(DjActor self);
/* Whether a part with DJ_HIDES_PARTICLES is on this particle. */
bool dj_actor_is_hidden(DjActor particle);
