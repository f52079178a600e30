#include "solver/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

void *dj_allocate(int count, size_t size)
{
    size_t bytes = ((size_t)count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *memory = aligned_alloc(CACHE_LINE, bytes);

    if (!memory) {
        perror("dejeweled");
        abort();
    }
    return memset(memory, 0, bytes);
}

void *dj_array_grow(void *items, int *capacity, int wanted, size_t size)
{
    int roomy = wanted + wanted / 8 + 8;
    void *larger = dj_allocate(roomy, size);

    if (items)
        memcpy(larger, items, (size_t)*capacity * size);
    free(items);
    *capacity = roomy;
    return larger;
}
