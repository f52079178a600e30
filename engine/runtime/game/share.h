/* A <solution> as a short code of letters, digits, '-' and '_'. Codes are users' stored data, both
 * shared and within their progress; docs/level-format.md gives the form. */
#pragma once

#include "parts/parts.h"

/* The most parts in a player's build. */
#define DJ_MOST_BUILD_PARTS 5000
/* Over six months of play, and far enough below the limit of an int. */
#define DJ_LAST_STORED_FRAME (1 << 30)

/* For free(). It keeps every value exactly, but not the ids of the solution's own parts. */
DJ_PRIVATE char *dj_share_write(const char *pack_id, const char *level_id, const DjPart *solution);
/* From a code, or from a link that ends in one. It need not be trusted, but the rules have yet to
 * judge the solution. `level_id` gets a string for free(). A `pack_id` of NULL accepts any pack. */
DJ_PRIVATE DjPart *dj_share_read(const DjRegistry *registry, const char *text, const char *pack_id,
                                 char **level_id, DjFault *fault);
