/* What our own programs may do with a level, beyond the installed header. */
#pragma once

#include <dejeweled/level.h>

#include "private.h"

/* Called after each change to a slot, with what it held and now holds; either may be NULL.
 * Copies of the level have no observer. */
typedef void (*DjLevelObserver)(int slot, const DjPart *before, const DjPart *after, void *data);
void dj_level_observe(DjLevel *level, DjLevelObserver observer, void *data);

/* The slots of the parts that are on this one or refer to it, settings included, in no order and
 * once for each mention. Valid until the level changes. The first call builds an index, which
 * edits then keep up, so never call it on a level that another thread reads. */
DJ_PRIVATE const int *dj_level_users(const DjLevel *level, const char *id, int *count);

/* The solution's parts join the level when it is played, so their ids are taken too. */
bool dj_level_id_is_taken(const DjLevel *level, const char *id);
/* An id like `wanted` that is not in use: "rod" or "rod7" gives, say, "rod12". */
char *dj_level_fresh_id(const DjLevel *level, const char *wanted);
/* Puts into `level` each slot in which `edited`, a changed copy of it, differs. */
DJ_PRIVATE void dj_level_adopt(DjLevel *level, const DjLevel *edited);
/* Calls back for each slot that differs, at a cost in proportion to those when one level is
 * descended from the other. */
DJ_PRIVATE void dj_level_diff(const DjLevel *before, const DjLevel *after, DjLevelObserver changed,
                              void *data);

DJ_PRIVATE void dj_level_set_name(DjLevel *level, const char *name);
/* The folder that asset paths start from; NULL if the level was never on disk. It stays the same
 * through Save As, since only what is written is rebased. An absolute path works in any level. */
DJ_PRIVATE const char *dj_level_folder(const DjLevel *level);
void dj_level_set_folder(DjLevel *level, const char *folder);
/* A copy whose asset paths start from `folder`, or are absolute if that is NULL. */
DJ_PRIVATE DjLevel *dj_level_rebase(const DjLevel *level, const char *folder);

/* Whether the part's layer is hidden or locked: `flag` is "hidden" or "locked". */
DJ_PRIVATE bool dj_level_layer_flag(const DjLevel *level, const DjPart *part, const char *flag);

/* A new level of these parts, and of the particles that they are on, in their order. References
 * to anything else are dropped. As XML, this is what the clipboard carries. */
DJ_PRIVATE DjLevel *dj_level_extract(const DjLevel *level, const int *slots, int count);

/* A child element that is not a part: "property", "layer", "group", "input" and so on. */
DJ_PRIVATE DjPart *dj_record_new(const char *element);
/* Applies "a=1;b=2". */
DJ_PRIVATE bool dj_part_apply_presets(DjPart *part, const char *presets, GError **error);
/* Where the part was in its file, or 0. */
DJ_PRIVATE int dj_part_line(const DjPart *part);
/* A copy in which each id in `on` and in references, its children's too, is what `rename` gives.
 * NULL drops a reference. */
typedef const char *(*DjRenameFunc)(const char *id, void *data);
DjPart *dj_part_relink(const DjPart *part, DjRenameFunc rename, void *data);
/* Calls back with each id in `on` and in references, its children's too. */
typedef void (*DjLinkFunc)(const char *id, void *data);
void dj_part_foreach_link(const DjPart *part, DjLinkFunc visit, void *data);
/* Adds the same ids to a set, which borrows them. */
void dj_part_collect_links(const DjPart *part, GHashTable *ids);
/* As dj_part_find_property(), but NULL for an attribute that nothing declares. */
DJ_PRIVATE const DjProperty *dj_part_declaration(const DjPart *part, const char *name);
/* What is wrong with the particles that the part is on, or NULL. */
char *dj_level_placement_fault(const DjLevel *level, const DjPart *part);

/* Replaces the file atomically, keeping its permissions and any link to it. */
DJ_PRIVATE bool dj_write_file(const char *path, GBytes *bytes, GError **error);
/* The way from `folder` to `path`, which may climb with "..". */
DJ_PRIVATE char *dj_relative_path(const char *folder, const char *path);
