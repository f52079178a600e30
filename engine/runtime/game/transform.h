/* Moving, turning, flipping and scaling parts by what their properties declare. */
#pragma once

#include "parts/parts.h"

/* Moves, turns, flips or scales just these slots. To take their particles along, choose the slots
 * with dj_select_spanned(). */
DJ_PRIVATE void dj_edit_transform_only(DjLevel *level, const int *slots, int count,
                                       const DjTransform *map);
/* The same for a move, which is all that a player can do, so a game links none of the rest. */
void dj_edit_move_only(DjLevel *level, const int *slots, int count, DjVec shift);
/* An anticlockwise turn, which is exact for each quarter. */
DJ_PRIVATE DjTransform dj_rotation_about(DjVec pivot, double degrees);
/* To the nearest nanometre, so that 0.1 + 0.2 is saved as 0.3. */
DJ_PRIVATE DjVec dj_vec_tidy(DjVec v);
DJ_PRIVATE double dj_number_tidy(double number);

/* One point of a DJ_POSITION property. */
typedef struct {
    const DjProperty *property;
    int index; /* In a list of points. */
    DjVec at;
} DjPosition;

typedef DJ_ARRAY(DjPosition) DjPositions;

/* All those of a part that has an id, or those that are set in the settings. */
DJ_PRIVATE DjPositions dj_part_positions(const DjPart *part);
DJ_PRIVATE void dj_part_set_position(DjPart *part, const DjPosition *position);
