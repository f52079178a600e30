/* Matching the parts of two versions of a prefab. */
#pragma once

#include "level/instances.h"

typedef struct {
    DjLevel *before, *after; /* A part that is in both has the same id and type in both. */
    GHashTable *renamed; /* The id that instances know -> that in `before`, where they differ. */
} DjPrefabChange;

/* Ids match parts up, unless the rest shows that a part was renamed, or that a new particle has
 * taken the id of a deleted one. Both levels of the result have their users indexed. */
DjPrefabChange dj_prefab_change_between(const DjLevel *before, const DjLevel *after);
void dj_prefab_change_clear(DjPrefabChange *change);
/* The part of `version`, which is `before` or `after` or a placed copy of one, that an instance's
 * part stands for; or NULL. */
const DjPart *dj_prefab_change_model(const DjPrefabChange *change, const DjLevel *version,
                                     const DjPart *part);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DjPrefabChange, dj_prefab_change_clear)
