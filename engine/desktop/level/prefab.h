/* Prefabs: level files whose parts other levels hold as linked instances. See instances.h. */
#pragma once

#include "level/instances.h"

/* In the folder of a project, or of a lone level. */
#define DJ_PREFAB_FOLDER "prefabs"

/* A level that holds one instance of the file, in a group, where the file has it: something to
 * paste. It fails if the prefab holds `within`, the file that it is meant for, which may be NULL.
 */
DJ_PRIVATE DjLevel *dj_prefab_open(const DjRegistry *registry, const char *path, const char *within,
                                   GError **error);

/* Following a prefab copies its parts, so a stranger's level must not reach a private one. */
DJ_PRIVATE bool dj_prefab_is_within_reach(const DjLevel *level, const char *path, GError **error);
/* Unlinks the instances whose prefabs are within the level's reach, but would not be if it were
 * stored as `file`. Returns how many there were. */
DJ_PRIVATE int dj_level_leave_prefabs(DjLevel *level, const char *file);
/* dj_level_load(), but its instances do not follow their prefabs. */
DJ_PRIVATE DjLevel *dj_level_load_as_stored(const DjRegistry *registry, const char *path,
                                            GError **error);

/* Brings each instance up to date with its prefab's file. Those whose prefab is missing,
 * unreadable, circular or in another project stay as they are. It then fails with the first such
 * fault, and sets `slot`, which may be NULL, to a part that has it. */
DJ_PRIVATE bool dj_level_follow_prefabs(DjLevel *level, int *slot, GError **error);
/* As that, but changes nothing. */
DJ_PRIVATE bool dj_level_check_prefabs(const DjLevel *level, int *slot, GError **error);

/* Takes away their overrides. It reads no file. */
DJ_PRIVATE void dj_instances_revert(DjLevel *level, const GPtrArray *instances);
