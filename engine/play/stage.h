/* What an actor stands on. Worlds and frames each have a stage; a level alone makes one too. */
#pragma once

#include <dejeweled/world.h>

#include "private.h"

typedef struct DjStage {
    const DjLevel *level;
    const struct DjCast *cast; /* With a world or a frame. */
    DjWorld *world;
    const DjFrame *frame;
    struct DjBlueprint *blueprint; /* While building. */
    GPtrArray *problems;           /* While checking. */
} DjStage;

/* The level as drawn: DjStage stage = dj_stage_for_level(level); DjActor a = {&stage, slot}; */
static inline DjStage dj_stage_for_level(const DjLevel *level)
{
    return (DjStage){.level = level};
}

/* Each of these is only known in a world or a frame. */

/* Whether the part has constraints. */
DJ_PRIVATE bool dj_actor_has_force(DjActor self);
/* The size of force at which the part breaks, or INFINITY. */
DJ_PRIVATE double dj_actor_strength(DjActor self);
/* Whether a part with DJ_HIDES_PARTICLES is on this particle. */
bool dj_actor_is_hidden(DjActor particle);
