/* Patterns: the parts that a DJ_PATTERN property names, on a part or on one of the rules, with all
 * that belongs to them. They are drawn in the level, and only copies of them take part in a run. */
#pragma once

#include "parts/bodies.h"

/* The name of the part's DJ_PATTERN property, if that is set; or NULL. `part` may be NULL. */
DJ_PRIVATE const char *dj_pattern_property(const DjPart *part);
/* The slots, in order, of the pattern that `owner` names. `owner` may be a record. */
DJ_PRIVATE DjInts dj_pattern_slots(const DjLevel *level, const DjPart *owner);
/* Whether the slot is in any pattern. It is worked out for the whole level when first asked for,
 * and kept as the level's bodies are. Any thread may ask. */
DJ_PRIVATE bool dj_level_is_pattern(const DjLevel *level, int slot);

/* For the level's own functions. The count is of the part and its children, and it may be NULL. */
int dj_part_n_pattern_owners(const DjPart *part);
void dj_level_find_patterns(const DjLevel *level, DjBodyMember *members);
