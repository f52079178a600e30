#pragma once

#include <dejeweled/format.h>

bool svg_read(DjJob *job, const char *path, DjLevel *level, GError **error);
