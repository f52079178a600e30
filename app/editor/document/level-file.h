/* Ties a document to its file: whether it is saved, and whether the file has changed since.
 *
 * Signals:
 *   "changed"  the level, its file or what is known of the disk may be different now
 */
#pragma once

#include "editor/document/document.h"

#define DJ_TYPE_LEVEL_FILE (dj_level_file_get_type())
G_DECLARE_FINAL_TYPE(DjLevelFile, dj_level_file, DJ, LEVEL_FILE, GObject)

typedef enum { DJ_DISK_SAME, DJ_DISK_CHANGED, DJ_DISK_GONE } DjDiskState;

/* Each takes the level. This one was just read from `path`, and is saved there. */
DjLevelFile *dj_level_file_new(DjLevel *level, const char *path);
/* Has no file until it is saved. It is named after `source`, a path, unless that is NULL. */
DjLevelFile *dj_level_file_new_unsaved(DjLevel *level, const char *source);
/* Holds changes that never reached `path`, which had this stamp at the time. Both may be NULL. */
DjLevelFile *dj_level_file_new_recovered(DjLevel *level, const char *path, const char *stamp);

DjDocument *dj_level_file_document(DjLevelFile *self);
const char *dj_level_file_path(DjLevelFile *self);
/* Its own file, or else the one that it is named after; or NULL. */
const char *dj_level_file_origin(DjLevelFile *self);
/* Names the version of the file that was last read or written; NULL if there was none. */
const char *dj_level_file_stamp(DjLevelFile *self);
/* The level's title, or else its stem. */
char *dj_level_file_title(DjLevelFile *self);
/* What to call a file that is made from it, without an extension. */
char *dj_level_file_stem(DjLevelFile *self);

/* Whether closing it would lose anything. */
bool dj_level_file_is_modified(DjLevelFile *self);
DjDiskState dj_level_file_disk_state(DjLevelFile *self);
/* Looks now. The file is watched too, but not every file system reports its changes. */
void dj_level_file_check_disk(DjLevelFile *self);
/* The file has been renamed to `path`. */
void dj_level_file_follow(DjLevelFile *self, const char *path);
/* Lets the level stand against whatever is now on disk. */
void dj_level_file_keep(DjLevelFile *self);
/* Reads the file again, as one undoable edit. */
bool dj_level_file_reload(DjLevelFile *self, GError **error);
/* Goes on with `path` if it can be written; otherwise nothing changes. */
bool dj_level_file_save(DjLevelFile *self, const char *path, GError **error);
