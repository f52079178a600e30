/* The checks that the editor lists and `dejeweled-cli check` prints. */
#pragma once

#include <dejeweled/world.h>

#include "world/problems.h"

/* DjProblem, errors first, and then in the level's order. Any thread, on its own copy. */
DJ_PRIVATE GPtrArray *dj_level_check(const DjLevel *level);
/* The part of it that looks at the rules and at materials. */
void dj_check_rules(DjStage *stage);
/* The part of it that finds rigid lengths which cannot all hold. */
void dj_check_lengths(DjStage *stage, const struct DjWorldDef *world_def);
