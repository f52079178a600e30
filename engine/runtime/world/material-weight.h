/* What the parts that are made of materials weigh. */
#pragma once

#include "world/stage.h"

/* Metres: the least that is paid for, and weighed, of a part that is sold by length. Without it,
 * parts of no length would bring their ends for nothing. */
#define DJ_LEAST_LENGTH 0.1

/* Of a part for which dj_type_has_length() holds: what a player pays for, or else the line
 * through its particles as drawn; but at least a length that is given in place of the drawn one. */
DJ_PRIVATE double dj_actor_material_length(DjActor part);
/* By slot, for free(): the kilograms that the parts of one material, or of all if that is NULL, put
 * on each particle. A part's particles take equal shares. */
DJ_PRIVATE double *dj_level_material_loads(const DjLevel *level, const DjPart *only);
/* Whether the particle is only the end of parts of a material, which put `load` on it. It then has
 * no disc, and no mass but that load unless it sets one. */
DJ_PRIVATE bool dj_is_material_end(const DjPart *particle, double load);
