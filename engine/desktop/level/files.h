/* Paths and reading, for the engine's own use. */
#pragma once

#include "level/level-private.h"

/* Absolute, with all symbolic links followed. The file itself need not exist. */
char *dj_real_path(const char *path);
/* The folder in which the file really lies. */
char *dj_real_folder(const char *path);
/* Whether `path` is `folder` or lies under it. Both are absolute, and no link is followed. */
bool dj_path_is_within(const char *path, const char *folder);
/* dj_relative_path() by the names alone, for paths that are not on disk. */
char *dj_lexical_path(const char *folder, const char *path);

/* Until it is called again, dj_read_file() on this thread adds the real path of each file to
 * `paths`, which may be NULL. Returns the list that was in use before. */
GPtrArray *dj_record_reads(GPtrArray *paths);
/* Turns the error from reading what was about to be written to `path` into the writer's. */
void dj_explain_unreadable(GError **error, const char *path);
