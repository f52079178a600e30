/* The three-way merge of one part. `own` began as `base`, which has since become `next`. All three
 * are of one type and name the same ids. Ids, groups, layers and links to prefabs do not count. */
#pragma once

#include "level/level-private.h"

/* `own`, with each change from `base` to `next` that does not meet a change of its own. */
DjPart *dj_part_merge(const DjPart *own, const DjPart *base, const DjPart *next);
/* Whether they differ by no more than the rounding of a turn or a scale. */
bool dj_parts_are_alike(const DjPart *a, const DjPart *b);
bool dj_parts_have_same_ends(const DjPart *a, const DjPart *b);
