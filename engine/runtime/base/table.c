#include "base/table.h"

#include <dejeweled/runtime/level.h>
#include <string.h>

/* FNV-1a, starting from where the system chose at random to load the library. Then mixed, since
 * "p1" and "p2" must not land side by side. */
unsigned dj_text_hash(const void *text)
{
    static const char anchor;
    uint64_t hash = (uintptr_t)&anchor;

    for (const unsigned char *byte = text; *byte; byte++)
        hash = (hash ^ *byte) * 0x100000001b3U;
    return (unsigned)(((hash ^ hash >> 29) * 0x9e3779b97f4a7c15U) >> 32);
}

/* Linear probing. The capacity is a power of two, and at least half of the cells are empty. */
static DjTableCell *probe(const DjTable *table, const char *key)
{
    for (unsigned index = dj_text_hash(key);; index++) {
        DjTableCell *cell = &table->cells[index & (table->capacity - 1)];

        if (!cell->key || strcmp(cell->key, key) == 0)
            return cell;
    }
}

const DjTableCell *dj_table_find(const DjTable *table, const char *key)
{
    const DjTableCell *cell = table->count > 0 && key ? probe(table, key) : NULL;

    return cell && cell->key ? cell : NULL;
}

static void grow(DjTable *table)
{
    DjTable old = *table;

    table->capacity = DJ_MAX(2 * old.capacity, 16);
    table->cells = DJ_NEW(DjTableCell, table->capacity);
    for (int i = 0; i < old.capacity; i++)
        if (old.cells[i].key)
            *probe(table, old.cells[i].key) = old.cells[i];
    free(old.cells);
}

DjTableCell *dj_table_claim(DjTable *table, const char *key)
{
    if (2 * table->count >= table->capacity)
        grow(table);

    DjTableCell *cell = probe(table, key);
    if (!cell->key) {
        cell->key = key;
        table->count++;
    }
    return cell;
}
