/* Gives plates a new shape, for Unite and Subtract. */
#pragma once

#include <dejeweled/region.h>

#include "edit/bodies.h"

/* Puts polygons like `pattern`, in the shape of `pieces`, in the place of the `sources`. The first
 * takes the first source's slot and id. Each point that still matters goes to the nearest polygon,
 * each reference names them all, and a mass that is set is shared by area. Adds their slots to
 * `results`. With no pieces it does nothing. */
void dj_edit_reshape(DjLevel *level, const GArray *sources, const DjPart *pattern,
                     const GArray *pieces, GArray *results);
