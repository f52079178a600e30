/* Edits that keep a level whole: no part is left on a particle that has gone, and no reference
 * dangles. None opens an undo step; the caller does. One that fails changes nothing. */
#pragma once

#include "edit/select.h"

/* Also deletes the parts that are on these or cannot do without them, and drops every other
 * reference to any of them. Settings among the slots are passed over. */
DJ_PRIVATE void dj_edit_delete(DjLevel *level, const int *slots, int count);
/* What a user means by deleting these parts: with them go those of their particles, from
 * `first_slot` on, that nothing else uses and that are still as a tool made them. */
DJ_PRIVATE void dj_edit_delete_with_ends(DjLevel *level, const int *slots, int count,
                                         int first_slot);
/* Gives a part another id, which every link to it follows. Fails if it is taken or not valid. */
DJ_PRIVATE bool dj_edit_rename(DjLevel *level, int slot, const char *id, GError **error);

/* Merges one particle into another, which keeps its own values, except that a bare fixed particle
 * or the end of an immobile part fixes it. A part that was on both goes, as does one that now
 * repeats another. */
DJ_PRIVATE void dj_edit_weld(DjLevel *level, int particle, int into);
/* The slot, other than `except`, of a part that is the same as this one and on the same particles;
 * or -1. */
DJ_PRIVATE int dj_find_twin_of(const DjLevel *level, const DjPart *part, int except);
/* Whether each particle that the part is on is fixed. */
DJ_PRIVATE bool dj_is_immobile(const DjLevel *level, const DjPart *part);
DJ_PRIVATE bool dj_edit_can_split(const DjLevel *level, int slot);
/* Cuts a part in two at `fraction` of its length. Returns the slot of the new particle. */
DJ_PRIVATE int dj_edit_split(DjLevel *level, int slot, double fraction);

/* Moves, turns, flips or scales just these slots. To take their particles along, choose the slots
 * with dj_select_spanned(). */
DJ_PRIVATE void dj_edit_transform_only(DjLevel *level, const int *slots, int count,
                                       const DjTransform *map);
/* The same, and particles from `first_slot` on that ride on a line which has moved stay with it:
 * one that is attached to the line as near as it can to where it was, and one that sits in a host
 * at the same place in that. */
DJ_PRIVATE void dj_edit_transform_carrying(DjLevel *level, const int *slots, int count,
                                           const DjTransform *map, int first_slot);
/* The box around these parts' particles and positions. */
DJ_PRIVATE DjBox dj_edit_extent(const DjLevel *level, const int *slots, int count);
/* An anticlockwise turn, which is exact for each quarter. */
DJ_PRIVATE DjTransform dj_rotation_about(DjVec pivot, double degrees);
/* To the nearest nanometre, so that 0.1 + 0.2 is saved as 0.3. */
DJ_PRIVATE DjVec dj_vec_tidy(DjVec v);

/* One point of a DJ_POSITION property. */
typedef struct {
    const DjProperty *property;
    int index; /* In a list of points. */
    DjVec at;
} DjPosition;

/* All the DjPosition of a part that has an id, or those that are set in the settings. */
DJ_PRIVATE GArray *dj_part_positions(const DjPart *part);
DJ_PRIVATE void dj_part_set_position(DjPart *part, const DjPosition *position);
