/* Copying parts. A clip is a level that holds only the copied parts; as text, it is their XML. */
#pragma once

#include "edit/select.h"

/* Of these parts, their particles, and whatever lies between the particles that are among them. */
DJ_PRIVATE DjLevel *dj_clip_new(const DjLevel *level, const int *slots, int count);
DJ_PRIVATE char *dj_clip_to_text(const DjLevel *clip);
/* Reads the level in the text, whatever words stand around it. `name` is for messages. */
DJ_PRIVATE DjLevel *dj_clip_from_text(const DjRegistry *registry, const char *text,
                                      const char *name, GError **error);
DJ_PRIVATE DjBox dj_clip_extent(const DjLevel *clip);

/* Adds a copy of the clip's parts, moved by `offset`. Returns the first new slot. */
DJ_PRIVATE int dj_edit_paste(DjLevel *level, const DjLevel *clip, DjVec offset);
