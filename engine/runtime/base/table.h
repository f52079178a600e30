/* A hash table from strings to numbers or pointers. It starts as {0}, borrows its keys, and never
 * loses one. Declare a local one with DJ_AUTOFREE, and free any other's `cells`. */
#pragma once

#include "base/memory.h"

typedef struct {
    const char *key;
    union {
        int number;
        const void *pointer;
    };
} DjTableCell;

typedef struct {
    DjTableCell *cells;
    int count, capacity;
} DjTable;

/* NULL if the key is not there. */
const DjTableCell *dj_table_find(const DjTable *table, const char *key);
/* The key's cell, which is added with a value of zero if need be. It may move at the next call. */
DjTableCell *dj_table_claim(DjTable *table, const char *key);

static inline const void *dj_table_pointer(const DjTable *table, const char *key)
{
    const DjTableCell *cell = dj_table_find(table, key);

    return cell ? cell->pointer : NULL;
}
