/* The particles that a part is on, and the part that it sits in. */
#pragma once

#include "parts/parts.h"

/* The slot of a particle that the part is on. */
static inline int dj_end_slot(const DjLevel *level, const DjPart *part, int index)
{
    return dj_level_find(level, dj_part_on(part, index));
}

static inline DjVec dj_particle_at(const DjLevel *level, int slot)
{
    return dj_part_vector(dj_level_get(level, slot), "at");
}

static inline DjVec dj_end_at(const DjLevel *level, const DjPart *part, int index)
{
    return dj_particle_at(level, dj_end_slot(level, part, index));
}

/* Whether each particle that the part is on is fixed, or a point of scenery. */
DJ_PRIVATE bool dj_is_immobile(const DjLevel *level, const DjPart *part);
DJ_PRIVATE bool dj_part_is_on(const DjPart *part, const char *id);
/* Whether it ties its first particle to the line between the other two, as a pin does. */
DJ_PRIVATE bool dj_part_attaches(const DjPart *part);
/* The name of the property that says which part this one sits in (see DjTool.host), or NULL. */
DJ_PRIVATE const char *dj_host_property(const DjPart *part);
/* The slot of that part, or -1. */
DJ_PRIVATE int dj_host_slot(const DjLevel *level, const DjPart *part);
/* Whether they differ in nothing but their ids and, with two ends, which comes first. */
DJ_PRIVATE bool dj_part_repeats(const DjPart *part, const DjPart *other);

/* The name of the part's DJ_RIDES property, if that is set; or NULL. */
DJ_PRIVATE const char *dj_rides_property(const DjPart *part);
/* The slot of the part that this one rides on, or -1. */
DJ_PRIVATE int dj_ridden_slot(const DjLevel *level, const DjPart *part);
