/* Players' copies of the patterns that the rules allow.
 *
 * A copy has the pattern's parts, in their order, in a group such as "Cart #2". Links within the
 * pattern lead to the copy's own parts, and all others stay as they are. */
#pragma once

#include "parts/parts.h"

/* The name of the <allow> that the part's group says it is a copy of, for free(); or NULL. */
DJ_PRIVATE char *dj_copy_source(const DjPart *part);
/* The slots, from `first_slot` on, of the parts in this one's group; or else only its own. */
DjInts dj_build_group_of(const DjLevel *build, int first_slot, int slot);

/* Adds a copy of the pattern that `allow` names, with its middle at this point. */
void dj_copy_place(DjLevel *build, const DjPart *allow, DjVec at);
/* Makes the parts in `members` what a copy is where they lie. Their plates go on carrying what the
 * player has added. False, with no change, unless their types are those of the pattern's parts. */
bool dj_copy_remake(DjLevel *build, const DjInts *pattern, const DjInts *members);

/* By slot: whether only an <allow> uses the part, so that it never takes part in a run. */
bool *dj_rules_find_unplaced(const DjLevel *level);
