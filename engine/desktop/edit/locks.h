/* What a locked layer protects: its parts, and the particles that they are on or carry. */
#pragma once

#include "edit/links.h"

/* The slot of the locked part that this is, or that is on or carries this particle; or -1. */
int dj_find_lock(const DjLevel *level, int slot);
/* Fails, naming the part and its layer, if a lock protects one of these. */
bool dj_check_unlocked(const DjLevel *level, const int *slots, int count, GError **error);
