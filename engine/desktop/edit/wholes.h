/* Wholes: the things in a selection that are arranged each as one piece. */
#pragma once

#include "edit/select.h"

/* A set of slots for each thing that these parts belong to: all that is connected, and all of a
 * group. The one exception is a selection of only some of one group, which is what a user makes by
 * going inside it; that group then holds nothing together. */
GPtrArray *dj_select_wholes(DjLevel *level, const int *slots, int count);
/* dj_edit_extent(), and the discs of those particles that have been given a radius. */
DjBox dj_whole_extent(const DjLevel *level, const GArray *whole);
