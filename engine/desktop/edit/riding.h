/* Parts with a DJ_RIDES reference, such as pictures, which go wherever their host goes. */
#pragma once

#include "edit/select.h"

/* Whether the type has a DJ_RIDES property. */
bool dj_type_rides(const DjPartType *type);
/* Appends the parts that ride on those in `slots`, and sorts it. */
void dj_slots_add_riders(const DjLevel *level, GArray *slots);
/* Turns and shifts the riders of the parts that these particles have moved since `before`. Riders
 * in `moved` stay, since they have been seen to, as do those of a plate that has changed shape. */
void dj_edit_bring_riders(DjLevel *level, const DjLevel *before, const GArray *moved);
/* For a new part with two positions: puts them across its host, if that can move, and otherwise on
 * either side of `at`. */
void dj_edit_seat(DjLevel *level, int slot, DjVec at);
