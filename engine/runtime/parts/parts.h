/* What the engine and our own programs may do with parts and levels, beyond the installed headers.
 */
#pragma once

#include <dejeweled/runtime/level.h>
#include <dejeweled/runtime/registry.h>

#include "base/fault.h"
#include "base/table.h"
#include "base/text.h"

DJ_DEFINE_AUTO(DjPart, dj_part_unref)
DJ_DEFINE_AUTO(DjLevel, dj_level_free)

/* Called after each change to a slot, with what it held and now holds; either may be NULL.
 * Copies of the level have no observer. */
typedef void (*DjLevelObserver)(int slot, const DjPart *before, const DjPart *after, void *data);
DJ_PRIVATE void dj_level_observe(DjLevel *level, DjLevelObserver observer, void *data);

/* The solution's parts join the level when it is played, so their ids are taken too. */
DJ_PRIVATE bool dj_level_id_is_taken(const DjLevel *level, const char *id);
/* An id like `wanted` that is not in use: "rod" or "rod7" gives, say, "rod12". */
char *dj_level_fresh_id(const DjLevel *level, const char *wanted);
/* Puts into `level` each slot in which `edited`, a changed copy of it, differs. */
DJ_PRIVATE void dj_level_adopt(DjLevel *level, const DjLevel *edited);
/* Calls back for each slot that differs, at a cost in proportion to those when one level is
 * descended from the other. */
DJ_PRIVATE void dj_level_diff(const DjLevel *before, const DjLevel *after, DjLevelObserver changed,
                              void *data);
/* Gives back the empty slots at the end, down to this many slots. */
DJ_PRIVATE void dj_level_trim(DjLevel *level, int n_slots);
/* Bytes that are not UTF-8, as a file's name may have, are replaced. */
DJ_PRIVATE void dj_level_set_name(DjLevel *level, const char *name);
/* Whether the part's layer is hidden or locked: `flag` is "hidden" or "locked". */
DJ_PRIVATE bool dj_level_layer_flag(const DjLevel *level, const DjPart *part, const char *flag);
/* Whether the particles that the part is on are there, and are as many as its type takes. */
bool dj_level_check_on(const DjLevel *level, const DjPart *part, DjFault *fault);

/* Fills a new level with these parts and the particles that they are on, in their order. References
 * to anything else are dropped. */
void dj_level_copy_parts(DjLevel *empty, const DjLevel *level, const int *slots, int count);
/* dj_level_paste(), with the paths of assets as they stand. `root`, which may be NULL, gets the
 * source's <level> with its links to the copies, less the groups that came with them. */
int dj_level_append(DjLevel *level, const DjLevel *source, DjPart **root);

/* Applies "a=1;b=2". NULL is an empty list. */
DJ_PRIVATE bool dj_part_apply_presets(DjPart *part, const char *presets, DjFault *fault);
/* Where the part was in its file, or 0. */
DJ_PRIVATE int dj_part_line(const DjPart *part);
/* As dj_part_find_property(), but NULL for an attribute that nothing declares. */
DJ_PRIVATE const DjProperty *dj_part_declaration(const DjPart *part, const char *name);
/* A child element that is not a part: "property", "layer", "group", "input" and so on. */
DJ_PRIVATE DjPart *dj_record_new(const char *element);

/* A copy in which each id in `on` and in references, its children's too, is what `rename` gives.
 * NULL drops a reference. */
typedef const char *(*DjRenameFunc)(const char *id, void *data);
DJ_PRIVATE DjPart *dj_part_relink(const DjPart *part, DjRenameFunc rename, void *data);
/* A DjRenameFunc whose data is a DjTable of the new ids. It keeps an id that is not there. */
const char *dj_rename_by_table(const char *id, void *table);
/* Calls back with each id in `on` and in references, its children's too. */
typedef void (*DjLinkFunc)(const char *id, void *data);
DJ_PRIVATE void dj_part_foreach_link(const DjPart *part, DjLinkFunc visit, void *data);
/* Adds the same ids to a table, which borrows them. */
void dj_part_collect_links(const DjPart *part, DjTable *ids);
