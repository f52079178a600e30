#pragma once

#include <dejeweled/format.h>

bool rube_read(DjJob *job, const char *path, DjLevel *level, GError **error);
GBytes *rube_write(DjJob *job, const DjPack *pack, GError **error);
/* Those of which a scene has at least one. The list ends with NULL. */
extern const char *const rube_keys[];
