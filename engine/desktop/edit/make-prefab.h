/* Turning parts into a prefab. This keeps the promise of edit.h. */
#pragma once

#include "edit/select.h"

/* Writes what dj_select_copied() gives, centred on the origin, to a new file in `folder`, and makes
 * it one instance of that, in a group. Instances that it holds whole become nested ones. */
bool dj_edit_make_prefab(DjLevel *level, const int *slots, int count, const char *folder,
                         const char *name, GError **error);
