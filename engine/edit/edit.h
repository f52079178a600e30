/* Edits that keep a level whole: no part is left on a particle that has gone, and no reference
 * dangles. None opens an undo step; the caller does. One that fails changes nothing. */
#pragma once

#include "edit/select.h"

/* Also deletes the parts that are on these, and drops every reference to any of them. Settings
 * among the slots are passed over. */
DJ_PRIVATE void dj_edit_delete(DjLevel *level, const int *slots, int count);
/* Deletes these parts, and with them their particles that nothing else is on or refers to. */
DJ_PRIVATE void dj_edit_delete_with_ends(DjLevel *level, const int *slots, int count);
/* Gives a part another id, which every link to it follows. Fails if it is taken or not valid. */
DJ_PRIVATE bool dj_edit_rename(DjLevel *level, int slot, const char *id, GError **error);

/* Merges one particle into another, which is fixed afterwards if either was. A part that was on
 * both goes, as does one that now repeats another. */
DJ_PRIVATE void dj_edit_weld(DjLevel *level, int particle, int into);
DJ_PRIVATE bool dj_edit_can_split(const DjLevel *level, int slot);
/* Cuts a part in two at `fraction` of its length. Returns the slot of the new particle. */
DJ_PRIVATE int dj_edit_split(DjLevel *level, int slot, double fraction);

/* Moves, turns, flips or scales these parts and their particles. */
DJ_PRIVATE void dj_edit_transform(DjLevel *level, const int *slots, int count,
                                  const DjTransform *map);
/* The box around the particles and the positions that dj_edit_transform() would move. */
DJ_PRIVATE DjBox dj_edit_extent(const DjLevel *level, const int *slots, int count);
/* An anticlockwise turn, which is exact for each quarter. */
DJ_PRIVATE DjTransform dj_rotation_about(DjVec pivot, double degrees);

/* Adds a copy of all of `parts`, moved by `offset`. Returns the first new slot. */
DJ_PRIVATE int dj_edit_paste(DjLevel *level, const DjLevel *parts, DjVec offset);
DJ_PRIVATE int dj_edit_duplicate(DjLevel *level, const int *slots, int count, DjVec offset);
