/* Where an instance lies, though some of its parts may have been moved or turned by themselves. */
#pragma once

#include "level/instances.h"

typedef struct {
    DjVec from, to; /* In the prefab, and in the level. */
} DjPointPair;

/* It has the axes that most of the parts have, and takes most of the points exactly to their
 * places. */
DjTransform dj_find_placement(const DjLevel *level, const DjInstance *instance,
                              const DjPointPair *pairs, int count);
