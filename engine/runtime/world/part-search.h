/* Finds a level's parts by type, tag, particle or reference. Each part may search the level while
 * it is checked or built, which would otherwise take time quadratic in the level's size. */
#pragma once

#include "world/stage.h"

typedef enum {
    DJ_BY_TYPE,
    DJ_BY_TAG,
    DJ_BY_PARTICLE,
    DJ_BY_REFERENCE,
    DJ_N_SEARCH_KEYS
} DjSearchKey;

/* The word lies in the part's own text, and need not end with a NUL. */
typedef struct {
    const char *word;
    int length, slot;
} DjSearchEntry;

/* Sorted by word, then by slot. Its `items` are NULL until it is filled. */
typedef DJ_ARRAY(DjSearchEntry) DjSearchList;

/* Starts zeroed. Each list is filled when first needed, and the level must not change meanwhile. */
typedef struct DjSearchIndex {
    DjSearchList lists[DJ_N_SEARCH_KEYS];
} DjSearchIndex;

void dj_search_index_clear(DjSearchIndex *index);
