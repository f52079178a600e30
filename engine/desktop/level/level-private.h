/* What our own programs may do with a level, beyond the installed header. */
#pragma once

#include <dejeweled/level.h>

#include "parts/parts.h"

/* The slots (int) of the parts that are on this one or refer to it, settings included, in no order
 * and once for each mention. Unless the level has an index, this looks at every part. */
DJ_PRIVATE GArray *dj_level_users(const DjLevel *level, const char *id);
/* Gives the level that index, which its edits then keep up. Copies have none. */
DJ_PRIVATE void dj_level_index_users(DjLevel *level);

/* The folder that asset paths start from; NULL if the level was never on disk. It stays the same
 * through Save As, since only what is written is rebased. An absolute path works in any level. */
DJ_PRIVATE const char *dj_level_folder(const DjLevel *level);
void dj_level_set_folder(DjLevel *level, const char *folder);
/* A copy whose asset paths start from `folder`, or are absolute if that is NULL. */
DJ_PRIVATE DjLevel *dj_level_rebase(const DjLevel *level, const char *folder);

/* Whether any part names an asset that lies in an exported pack. */
DJ_PRIVATE bool dj_level_has_packed_assets(const DjLevel *level);
/* A copy that is in no pack: any such assets are written to `folder`. No file there is replaced. */
DJ_PRIVATE DjLevel *dj_level_unpack(const DjLevel *level, const char *folder, GError **error);
/* dj_level_load() for a file that no format claims. It may be a level by another name. */
DjLevel *dj_level_load_unclaimed(const DjRegistry *registry, const char *path, GError **error);
/* Says that no reader knows the file, and lists those that there are. Returns false. */
DJ_PRIVATE bool dj_fail_unknown_format(const DjRegistry *registry, const char *path,
                                       GError **error);

/* A new level of these parts, and of the particles that they are on, in their order. References
 * to anything else are dropped. As XML, this is what the clipboard carries. */
DJ_PRIVATE DjLevel *dj_level_extract(const DjLevel *level, const int *slots, int count);

/* Replaces the file atomically, keeping its mode, owner, group and any symbolic link to it. */
DJ_PRIVATE bool dj_write_file(const char *path, GBytes *bytes, GError **error);
/* The way from `folder` to `path`, which may climb with "..". */
DJ_PRIVATE char *dj_relative_path(const char *folder, const char *path);
