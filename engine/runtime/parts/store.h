/* The memory of a pack that was read from a .djgame: a copy of the file, into which its strings and
 * assets point, and blocks from which its parts are cut. It is freed when the last of its levels
 * and parts is. */
#pragma once

#include "parts/part-struct.h"

typedef struct {
    const void *bytes;
    size_t size;
    DjVec picture_size; /* 0 0 for any other asset. */
} DjBakedAsset;

typedef struct DjStore {
    DjRefCount references;
    DJ_ARRAY(void *) blocks;
    char *unused; /* The rest of the last block, which is zeroed. */
    size_t n_unused, n_taken;
    DJ_ARRAY(DjAttribute) undeclared; /* Without values; each keeps a description alive. */
    DjTable assets;                   /* Name -> DjBakedAsset */
} DjStore;

DjStore *dj_store_new(void);
/* Either takes NULL. */
DjStore *dj_store_ref(DjStore *store);
void dj_store_unref(DjStore *store);
void dj_store_add_block(DjStore *store, size_t least);

/* Zeroed memory that lasts as long as the store. */
static inline void *dj_store_take(DjStore *store, size_t size)
{
    size = (size + sizeof(double) - 1) & ~(sizeof(double) - 1);
    if (size > store->n_unused)
        dj_store_add_block(store, size);
    store->unused += size;
    store->n_unused -= size;
    store->n_taken += size;
    return store->unused - size;
}
