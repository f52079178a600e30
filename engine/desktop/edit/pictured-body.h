/* A body that is traced from a picture, and wears it. */
#pragma once

#include "edit/select.h"

/* Whether the registry has a tool for polygons, and one for a picture that rides. */
bool dj_can_trace_bodies(const DjRegistry *registry);
/* Adds a polygon that players do not see, with the picture centred on `at`, as one group. Fails if
 * the file is no picture, or is clear all over. */
bool dj_edit_trace_body(DjLevel *level, const char *path, DjVec at, GError **error);
