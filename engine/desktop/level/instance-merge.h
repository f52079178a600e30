/* Carrying a change in a prefab into one instance. Each may index the level's users. */
#pragma once

#include "level/prefab-change.h"

/* Overrides stay, and so do deletions. A part that the prefab has lost stays too, unlinked, if it
 * has an override or something else needs it. */
void dj_instance_follow(DjLevel *level, const DjInstance *instance, const DjPrefabChange *change);
/* Makes it as `change->after` is, where it now lies. What ties it to other things stays. */
void dj_instance_reset(DjLevel *level, const DjInstance *instance, const DjPrefabChange *change);
