/* Finding modules on disk. Each list is of paths, sorted within a folder, so that a clash of names
 * has the same winner on every system. See also dj_find_added_modules(). */
#pragma once

#include "modules/modules.h"

GPtrArray *dj_find_modules_in(const char *folder);
/* Those that come with Dejeweled, which the install folder's bundled.txt lists. */
GPtrArray *dj_find_bundled_modules(void);
/* The file's name without its suffix, in UTF-8. */
char *dj_module_name(const char *path);
