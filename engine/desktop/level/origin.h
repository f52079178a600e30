/* The files that a level was made from. They decide what an export may carry, and what no writer
 * may replace. A level's copies have the same origin. */
#pragma once

#include "level/level-private.h"

/* All paths are real. A list is NULL or shared between levels, so it is replaced, never changed. */
typedef struct {
    char *file;        /* The level file that it was loaded from, or NULL. */
    GPtrArray *merged; /* The level files that were merged into it. */
    GPtrArray
        *sources;     /* Other files that were read: imports, templates, prefabs, its project's. */
    GPtrArray *homes; /* The folders whose files an export may carry without asking. */
} DjLevelOrigin;

DjLevelOrigin dj_origin_copy(const DjLevelOrigin *origin);
void dj_origin_clear(DjLevelOrigin *origin);
void dj_origin_merge(DjLevelOrigin *origin, const DjLevelOrigin *other);
void dj_origin_add_prefab(DjLevelOrigin *origin, const DjLevelOrigin *prefab);
/* Replaces `*list` with a list that also has these paths. `more` may be NULL. */
void dj_paths_extend(GPtrArray **list, GPtrArray *more);

/* Records that the level is stored in `file`, which may be NULL, as part of `project`. Without a
 * project, its home is the file's folder. */
DJ_PRIVATE void dj_level_set_home(DjLevel *level, const char *file, const char *project);
/* Records that `level` holds what was imported into `imported`, a copy of it. */
DJ_PRIVATE void dj_level_take_origin(DjLevel *level, const DjLevel *imported);

/* Fails if `path` leads, by any link, to a source or an asset of one of the levels. Their own level
 * files count too, unless `is_saving`. */
bool dj_levels_spare_inputs(const DjLevel *const *levels, int count, const char *path,
                            bool is_saving, GError **error);
