/* Moving parts to another registry, as if they had been saved and read with it. A part whose type
 * is missing there, or refuses its values, becomes a placeholder, so nothing is lost. */
#pragma once

#include "level/level-private.h"

/* A new reference: to `part` itself if it has the same types in both, or if it is NULL. */
DJ_PRIVATE DjPart *dj_part_retype(const DjPart *part, const DjRegistry *registry);
/* Each part keeps its slot. */
DJ_PRIVATE void dj_level_retype(DjLevel *level, const DjRegistry *registry);
/* A type of `registry` that refuses one of the level's parts, with the reason; or NULL. With such a
 * type, the level could not be saved. */
DJ_PRIVATE const DjPartType *dj_level_find_misfit(const DjLevel *level, const DjRegistry *registry,
                                                  GError **error);
