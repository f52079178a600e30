/* Joining whole levels. Text about what could not be kept is added to `notes`. */
#pragma once

#include "level/level-private.h"

/* Adds the other's parts, properties, layers, groups and comments. `level` keeps its settings, and
 * its own value where both have one. */
DJ_PRIVATE void dj_level_merge(DjLevel *level, const DjLevel *other, GPtrArray *notes);
/* An importer may replace the settings of a level that has no parts. This gives `level` back the
 * title and the records that it had `before` the file `name` was read into it. */
void dj_level_keep_records(DjLevel *level, const DjLevel *before, const char *name,
                           GPtrArray *notes);
