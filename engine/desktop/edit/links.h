/* Following the links between parts. */
#pragma once

#include <dejeweled/plugin.h>

#include "level/level-private.h"
#include "parts/ends.h"

/* Whether the type has a length that defaults to the drawn one, and so holds its ends apart. */
bool dj_type_keeps_a_length(const DjPartType *type);
/* The slots of the parts that are on this one or refer to it, as a set that outlasts edits. */
GArray *dj_select_users(const DjLevel *level, int slot);

/* Points each link to the part in `slot` at `id` instead. NULL drops the links. */
void dj_edit_redirect(DjLevel *level, int slot, const char *id);
/* Leaves each id once in each list of references, as it may not be after that. */
void dj_edit_drop_repeated_refs(DjLevel *level, int slot);
/* A copy in which each list of references that names `id`, in its children too, names `also`. The
 * reference to a host is left as it is. */
DjPart *dj_part_referring_also(const DjPart *part, const char *id, const char *also);
