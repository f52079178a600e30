#pragma once

#include <dejeweled/format.h>

bool tmx_read(DjJob *job, const char *path, DjLevel *level, GError **error);
GBytes *tmx_write(DjJob *job, const DjPack *pack, GError **error);
