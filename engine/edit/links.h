/* Following the links between parts. */
#pragma once

#include <dejeweled/plugin.h>

#include "level/level-private.h"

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

bool dj_part_is_on(const DjPart *part, const char *id);
/* Whether it ties its first particle to the line between the other two, as a pin does. */
bool dj_part_attaches(const DjPart *part);
/* The slot of the part that this one sits in (see DjTool.host), or -1. */
DJ_PRIVATE int dj_host_slot(const DjLevel *level, const DjPart *part);
/* The slots of the parts that are on this one or refer to it, as a set that outlasts edits. */
DJ_PRIVATE GArray *dj_select_users(const DjLevel *level, int slot);

/* Points each link to the part in `slot` at `id` instead. NULL drops the links. */
void dj_edit_redirect(DjLevel *level, int slot, const char *id);
