/* Our own kinds of file, and paths as people see them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define DJ_LEVEL_EXTENSION "djlevel"
#define DJ_PROJECT_EXTENSION "djproject"
#define DJ_PACK_EXTENSION "djpack"
#define DJ_GAME_EXTENSION "djgame"
#define DJ_PROGRESS_EXTENSION "djprogress"

/* The paths in a folder, sorted as a file manager would; none if it cannot be read. `extensions`
 * is as for dj_path_has_extension(), or NULL for all. */
GStrv dj_list_folder(const char *folder, const char *extensions);
/* The file's name without its extension and any ".gz" after that, in UTF-8. */
char *dj_path_display_stem(const char *path);
/* The folder that the file lies in, in UTF-8, with "~" for the home folder. */
char *dj_path_display_folder(const char *path);
/* Whether both lead to one place, through whatever links. */
bool dj_paths_are_same(const char *a, const char *b);
/* `path` relative to `folder` if it lies within that, and otherwise whole. `folder` may be NULL. */
char *dj_path_from(const char *folder, const char *path);
