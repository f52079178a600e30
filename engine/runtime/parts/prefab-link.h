/* The text that links a part to its model in a prefab. "cart/2/hub" is the part "hub" in the second
 * instance of the <prefab> called "cart". A part that has been turned, flipped or scaled also has
 * what its x and y axes have become: "cart/2/0 1 -1 0/hub". Its position could not tell that. */
#pragma once

#include "parts/parts.h"

#define DJ_PREFAB_PART "prefab-part"

/* The id that the part has in its prefab, or NULL if it is not linked. */
DJ_PRIVATE const char *dj_part_model_id(const DjPart *part);
/* "cart/2", for free(); or NULL. */
char *dj_part_instance_key(const DjPart *part);
/* Its origin is zero. */
DjTransform dj_part_prefab_axes(const DjPart *part);

void dj_part_link(DjPart *part, const char *key, DjTransform axes, const char *model_id);
/* Does nothing to a part that is not linked. */
void dj_part_map_prefab_axes(DjPart *part, const DjTransform *map);
