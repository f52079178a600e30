/* The rules under which a player builds, and the solution that a level stores.
 *
 * A build is a copy of the level with the player's parts added after the designer's: those from
 * `first_slot` on, which is dj_level_n_slots() of the level that it was copied from.
 *
 * <rules> has children of two kinds:
 *   <allow name="spring" cost="20" most="4"/>   a tool or stamp that players may use
 *   <range name="rod.stiffness" min="50" max="900"/>   a property that they may change
 * A player's part must be what an allowed tool makes, apart from the properties with a range. A
 * range on a property that is no number, or one with no `min` and `max`, allows any value. */
#pragma once

#include <dejeweled/world.h>

#include "play/check.h"

DJ_PRIVATE bool dj_level_has_goal(const DjLevel *level);
/* Whether some part takes the pointer, and all that do have DJ_NEEDS_NO_MOVES. */
DJ_PRIVATE bool dj_level_needs_no_moves(const DjLevel *level);
/* In frames: the time limit, or 60 s if there is none. */
DJ_PRIVATE int dj_rules_last_frame(const DjLevel *level);
/* The <allow> for this tool or stamp, or NULL. */
DJ_PRIVATE const DjPart *dj_rules_allowance(const DjLevel *level, const char *tool);
/* The <range> for this property of this type, or NULL if players may not change it. */
DJ_PRIVATE const DjPart *dj_rules_range(const DjLevel *level, const char *type,
                                        const char *property);
/* Whether players may build on this particle of the designer's. */
DJ_PRIVATE bool dj_rules_is_anchor(const DjLevel *level, const char *id);
/* Inside a build zone; or anywhere, if the level has none. */
DJ_PRIVATE bool dj_rules_may_build_at(const DjLevel *level, DjVec at);

/* DjProblem for each rule that the build breaks. `cost`, which may be NULL, gets its price. */
DJ_PRIVATE GPtrArray *dj_build_check(const DjLevel *build, int first_slot, double *cost);
/* A <solution> of the build's own parts and this input, less any moves that it does not need. */
DJ_PRIVATE DjPart *dj_solution_new(const DjLevel *build, int first_slot, const DjInput *input,
                                   int n_inputs);
/* The reverse: a build of `level`. Fails if a part names something that is not there. */
DJ_PRIVATE DjLevel *dj_solution_build(const DjLevel *level, const DjPart *solution, GError **error);
/* DjInput, in order of frame. The actions' names are interned, and so last for good. */
DJ_PRIVATE GArray *dj_solution_input(const DjPart *solution);
/* That of the level's own solution or, if it has none, what its parts' `solve` gives. */
GArray *dj_level_solution_input(const DjLevel *level);
DjWorld *dj_world_new_with_input(const DjLevel *level, const GArray *input, GError **error);
