/* Arrays that grow and never shrink, so that a steady frame allocates nothing. */
#pragma once

#include <stddef.h>

#define ARRAY(type) \
    struct { \
        type *items; \
        int count, capacity; \
    }

/* Makes room for `wanted` items, keeping those that it has. */
#define ARRAY_RESERVE(array, wanted) \
    ((array).items = \
         dj_array_reserve((array).items, &(array).capacity, wanted, sizeof *(array).items))

/* New items hold anything. */
#define ARRAY_RESIZE(array, wanted) (ARRAY_RESERVE(array, wanted), (array).count = (wanted))

/* A new last item, to be assigned to. */
#define ARRAY_PUSH(array) \
    (*(ARRAY_RESERVE(array, (array).count + 1), &(array).items[(array).count++]))

#define ARRAY_EACH(item, array) \
    for (__typeof__ (&*(array).items)(item) = (array).items; \
         (item) && (item) < (array).items + (array).count; (item)++)

/* Zeroed, on a cache line's boundary, and for free(). Aborts when memory runs out. */
void *dj_allocate(int count, size_t size) __attribute__((returns_nonnull));
void *dj_array_grow(void *items, int *capacity, int wanted, size_t size)
    __attribute__((returns_nonnull));

static inline void *dj_array_reserve(void *items, int *capacity, int wanted, size_t size)
{
    return items && wanted <= *capacity ? items : dj_array_grow(items, capacity, wanted, size);
}
