/* Copying parts. A clip is a level that holds only the copied parts; as text, it is their XML. */
#pragma once

#include "edit/select.h"

/* These parts, their points, and whatever lies between the particles that are among them or are
 * points of their plates. */
GArray *dj_select_copied(const DjLevel *level, const int *slots, int count);
/* Of those. */
DjLevel *dj_clip_new(const DjLevel *level, const int *slots, int count);
/* Fails if a copied part refers, in `source`, to one that the clip lacks. */
bool dj_clip_check_references(const DjLevel *clip, const DjLevel *source, GError **error);
char *dj_clip_to_text(const DjLevel *clip);
/* Reads the level in the text, whatever words stand around it. `name` is for messages. */
DjLevel *dj_clip_from_text(const DjRegistry *registry, const char *text, const char *name,
                           GError **error);
DjBox dj_clip_extent(const DjLevel *clip);

/* Adds a copy of the clip's parts, moved by `offset`. Returns the first new slot. */
int dj_edit_paste(DjLevel *level, const DjLevel *clip, DjVec offset);
/* Deletes as dj_edit_delete_with_ends() does, and returns a clip of all that went. Fails if one of
 * the parts must stay, or if a reference would be lost. */
DjLevel *dj_edit_cut(DjLevel *level, const int *slots, int count, GError **error);
