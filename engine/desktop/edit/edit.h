/* Edits that keep a level whole: no part is left on a particle that has gone, and no reference
 * dangles. Each keeps what the designer set, or fails with a message for the user and changes
 * nothing. None opens an undo step; the caller does. */
#pragma once

#include <dejeweled/world.h>

#include "edit/select.h"
#include "game/transform.h"

/* Also deletes the parts that are on these or cannot do without them, and drops every other
 * reference to any of them. A polygon with corners to spare only loses one. Settings among the
 * slots are passed over. */
void dj_edit_delete(DjLevel *level, const int *slots, int count);
/* What a user means by deleting these parts: with them go those of their particles that nothing
 * else uses and that are still as a tool made them. Whatever a locked or hidden part needs stays,
 * and all stays if dj_check_filters_kept() would fail or a plate would be spoiled. Returns a
 * sentence for the user, to be freed, if something stayed or the stored solution lost parts. */
char *dj_edit_delete_with_ends(DjLevel *level, const int *slots,
                               int count) G_GNUC_WARN_UNUSED_RESULT;
/* Whether a body's point has nothing of the designer's that would matter without the body. */
bool dj_is_plain_point(const DjPart *particle);
/* Fails if a part that has a DJ_FILTER in `level` has none in `edited`, a copy of it. */
bool dj_check_filters_kept(const DjLevel *level, const DjLevel *edited, GError **error);
/* Gives a part another id, which every link to it follows. Fails if it is taken or not valid. */
bool dj_edit_rename(DjLevel *level, int slot, const char *id, GError **error);

/* Merges particles into another, which takes their links and their values (see weld-values.h). A
 * line with nothing set on it goes if it lay between them, or if it now repeats another, and two
 * corners of a polygon become one. Fails if any other part is on two of them, or if a locked part
 * would change. */
bool dj_edit_weld(DjLevel *level, const int *particles, int count, int into, GError **error);
/* The slot, other than `except`, of a part that is the same as this one and on the same particles;
 * or -1. */
int dj_find_twin_of(const DjLevel *level, const DjPart *part, int except);
bool dj_edit_can_split(const DjLevel *level, int slot);
/* Cuts a part, at `fraction` of its length, into two that in series act as it did. References to it
 * then name both. Returns the slot of the new particle, or -1 if the part must stay in one piece.
 */
int dj_edit_split(DjLevel *level, int slot, double fraction, GError **error);
/* Makes the frame the level's start: particles lie at rest where it has them, and what has broken,
 * come loose or been started stays so. Fails if a locked part would move or go. */
bool dj_edit_take_pose(DjLevel *level, const DjFrame *frame, GError **error);

/* As dj_edit_transform_only(), with the hidden parts between those particles, and with
 * the bodies that dj_select_following() gives. A hinged one is not scaled. Particles
 * that are attached to a line, or sit in a host, keep their place on it. When only
 * one end of a line moves, one whose place is not typed in stays as near as it can to where it was.
 */
void dj_edit_transform_carrying(DjLevel *level, const int *slots, int count,
                                const DjTransform *map);
/* The box around these parts' particles and positions. */
DjBox dj_edit_extent(const DjLevel *level, const int *slots, int count);
