#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static void *or_abort(void *memory)
{
    if (!memory) {
        (void)fputs("dejeweled: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *dj_alloc(size_t count, size_t size)
{
    return or_abort(calloc(DJ_MAX(count, 1), DJ_MAX(size, 1)));
}

void *dj_realloc(void *memory, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes))
        return or_abort(NULL);
    return or_abort(realloc(memory, DJ_MAX(bytes, 1)));
}

void *dj_duplicate(const void *memory, size_t size)
{
    void *copy = dj_realloc(NULL, size, 1);

    return size ? memcpy(copy, memory, size) : copy;
}

void *dj_alloc_aligned(int count, size_t size)
{
    size_t bytes;

    if (count < 0 || __builtin_mul_overflow((size_t)count, size, &bytes) ||
        bytes > SIZE_MAX - CACHE_LINE)
        return or_abort(NULL);
    bytes = (bytes / CACHE_LINE + 1) * CACHE_LINE;
#ifdef _WIN32
    /* Windows has no aligned block that free() takes. Its 16 bytes are enough for SSE2. */
    return dj_alloc(bytes, 1);
#else
    return memset(or_abort(aligned_alloc(CACHE_LINE, bytes)), 0, bytes);
#endif
}

/* An array that is given its size gets little to spare. One that grows item by item gets a quarter
 * more, so that each item is copied four times on average. */
void *dj_array_grow(void *items, int *capacity, int wanted, size_t size)
{
    int64_t roomy = (int64_t)wanted + wanted / (wanted == *capacity + 1 ? 4 : 8) + 8;
    void *larger = dj_alloc_aligned((int)DJ_MIN(roomy, INT32_MAX), size);

    if (items)
        memcpy(larger, items, (size_t)*capacity * size);
    free(items);
    *capacity = (int)DJ_MIN(roomy, INT32_MAX);
    return larger;
}
