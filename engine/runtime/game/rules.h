/* The rules under which a player builds, and the solution that a level stores.
 *
 * A build is a copy of the level with the player's parts added after the designer's: those from
 * `first_slot` on, which is dj_level_n_slots() of the level that it was copied from.
 *
 * <rules> has children of two kinds:
 *   <allow name="spring" cost="20" most="4"/>   what players may use: see allowances.h
 *   <range name="rod.stiffness" min="50" max="900"/>   a property that they may change
 * A player's part must be what an allowed tool makes, apart from the properties with a range. Those
 * must lie in their range, even if left at their default or as drawn. A range on a property that
 * is no number, or one with no `min` and `max`, allows any value. */
#pragma once

#include "world/input-log.h"
#include "world/problems.h"

/* Whether some part takes the pointer, and all that do have DJ_NEEDS_NO_MOVES. */
DJ_PRIVATE bool dj_level_needs_no_moves(const DjLevel *level);
/* The <allow> for this tool or stamp, or NULL. */
DJ_PRIVATE const DjPart *dj_rules_allowance(const DjLevel *level, const char *tool);
/* The <range> for this property of this type, or NULL if players may not change it. */
DJ_PRIVATE const DjPart *dj_rules_range(const DjLevel *level, const char *type,
                                        const char *property);
/* Whether players may build on this particle of the designer's. */
bool dj_rules_is_anchor(const DjLevel *level, const char *id);
/* Inside a build zone; or anywhere, if the level has none. */
bool dj_rules_may_build_at(const DjLevel *level, DjVec at);

/* Whether a tool attaches the part to a line, and no part lies between those two particles. */
bool dj_actor_lacks_line(DjActor actor);

/* An error for each rule that the build breaks. `cost`, which may be NULL, gets its price. */
DJ_PRIVATE DjProblems *dj_build_check(const DjLevel *build, int first_slot, double *cost);
/* Moves each number that a range refuses to the nearest that it admits. A value that is left as
 * drawn changes only from `first_new` on, and only if the part can give way. */
DJ_PRIVATE void dj_build_fit_ranges(DjLevel *build, int first_slot, int first_new);
/* Removes one of the player's parts, and leaves what they could have built without it: its ends go
 * with it, as do the parts that are on it or attached to it, and all references to any of those.
 * A copy of a pattern goes as a whole. */
void dj_build_remove(DjLevel *build, int first_slot, int slot);
/* Lets no tool be used that the pack keeps back until a level is won. `is_won` is by level. */
void dj_rules_lock_tools(DjLevel *level, const DjPack *pack, const bool *is_won);

/* A <solution> of the build's own parts and this input, less any moves that it does not need. */
DJ_PRIVATE DjPart *dj_solution_new(const DjLevel *build, int first_slot, const DjInput *input,
                                   int n_inputs);
/* The reverse: a build of `level`. Fails if a part names something that is not there. */
DJ_PRIVATE DjLevel *dj_solution_build(const DjLevel *level, const DjPart *solution, DjFault *fault);
DJ_PRIVATE DjInputLog dj_solution_input(const DjRegistry *registry, const DjPart *solution);
/* That of the level's own solution or, if it has none, what its parts' `solve` gives. */
DJ_PRIVATE DjInputLog dj_level_solution_input(const DjLevel *level);
/* Fails if the level has a goal, and the solution's input is not what a player can give. */
bool dj_solution_is_fair(const DjLevel *level, const DjPart *solution, DjFault *fault);

/* A cost as players see it: rounded up to a whole number. */
DJ_PRIVATE double dj_price_shown(double cost);
/* The most that a build may cost to earn all the stars: the rules' `par`, or else what a legal
 * stored solution is shown to cost, or else the budget. */
DJ_PRIVATE double dj_level_par(const DjLevel *level);
/* Sets the rules' `par` to that, for a level that is about to lose its solution. */
void dj_level_write_par(DjLevel *level);
/* From 1 to 3, for a win. Two stars reach halfway from par to the budget. */
int dj_level_stars(const DjLevel *level, double par, double cost);
