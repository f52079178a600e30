/* Arrays: copies of a thing along a line, round a circle or along a path. They keep the promise of
 * edit.h. */
#pragma once

#include "edit/route.h"

typedef enum { DJ_ARRAY_LINE, DJ_ARRAY_CIRCLE, DJ_ARRAY_PATH } DjArrayShape;

typedef struct {
    DjArrayShape shape;
    int count;  /* With the original, so 2 or more. */
    bool turns; /* Whether each copy turns as the circle or the path does. */
    bool welds; /* Whether the ends of lines are welded where one copy's meet another's. */

    DjVec step; /* A line's, from each to the next. */

    DjVec centre;
    double
        degrees; /* From the first to the last, anticlockwise; or a full turn, to share evenly. */

    /* The copies run from the original's place beside the route towards its further end, or right
     * round a closed one, and all keep the original's distance from it. */
    const DjRoute *route;
    double spacing; /* Metres along it, or 0 to fill it. */
    bool centres;   /* Puts the original's centre on the route first: on its nearer end, if any. */
} DjArrayDef;

/* What an array of these parts repeats: their wholes, which stop at locked parts. */
GArray *dj_select_repeated(const DjLevel *level, const int *slots, int count);
/* Adds the copies of that, in new slots. Fails as dj_edit_duplicate() and dj_edit_weld() do, or if
 * the copies do not fit. */
bool dj_edit_array(DjLevel *level, const int *slots, int count, const DjArrayDef *def,
                   GError **error);
