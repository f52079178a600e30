/* The values of the particle that a weld makes, and of the polygon that Unite makes. */
#pragma once

#include <dejeweled/level.h>

/* A copy of the first particle that also has what was set on the others. Masses and momenta add
 * up, the greatest radius stands, and tags and references are pooled. Fails if two set anything
 * else differently. */
DjPart *dj_weld_values(const DjPart *const *particles, int count, GError **error);
/* Gives `pooled` what is set on a plate, in the same way, but keeps the first name and the first
 * mass. Fails if the plate would behave differently for it. */
bool dj_pool_plate_values(const DjLevel *level, DjPart *pooled, const DjPart *plate, bool is_first,
                          GError **error);
