/* Lining things up and spacing them out. These keep the promise of edit.h.
 *
 * The things are the wholes (see wholes.h) that the parts belong to. If the parts are only
 * particles of a single whole, they are those particles. Each edit fails if a locked part would
 * move. */
#pragma once

#include "edit/select.h"

typedef enum { DJ_AXIS_X, DJ_AXIS_Y } DjAxis;

/* Moves each thing along the axis, until its place on it is that of the box round them all. A place
 * is 0 for the low edge, 0.5 for the centre and 1 for the high edge. */
bool dj_edit_align(DjLevel *level, const int *slots, int count, DjAxis axis, double place,
                   GError **error);

typedef enum { DJ_EVEN_CENTRES, DJ_EVEN_GAPS } DjEvenness;

/* Moves the things between the first and the last along the axis, keeping their order. */
bool dj_edit_distribute(DjLevel *level, const int *slots, int count, DjAxis axis,
                        DjEvenness evenness, GError **error);
