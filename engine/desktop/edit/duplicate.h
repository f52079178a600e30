/* Copying parts within their level. This keeps the promise of edit.h. */
#pragma once

#include "edit/select.h"

/* Adds a copy of the originals for each map, and returns the first new slot. The originals include
 * their points, as dj_select_copied() gives them, and each copy lies in their order. Copies keep
 * their references to parts that are not copied. Gives -1 if the level would pass a limit. */
int dj_edit_duplicate(DjLevel *level, const GArray *originals, const DjTransform *maps, int n_maps,
                      GError **error);

/* Finds the map from the originals to their copies from slot `first` on, as both lie now, judging
 * only by the copies that are `among` these slots. It is a move, a turn and an even scale; if the
 * copies have been changed in another way, it is the move of their centre. Gives false, and leaves
 * `map` as it is, if there is none of those copies or they lie on their originals. */
bool dj_find_last_move(const DjLevel *level, const GArray *originals, int first,
                       const GArray *among, DjTransform *map);
