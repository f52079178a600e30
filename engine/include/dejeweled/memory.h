/* Memory, growing arrays and sorting, for part types that must run wherever the runtime does.
 * Free of GLib. Running out of memory aborts. All that these give is released with free(). */
#pragma once

#include <dejeweled/base.h>
#include <stdlib.h>

DJ_BEGIN_DECLS

/* Zeroed, and never NULL. */
DJ_API void *dj_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
DJ_API void *dj_duplicate(const void *memory, size_t size) __attribute__((returns_nonnull));
#define DJ_NEW(type, count) ((type *)dj_alloc(count, sizeof(type)))

/* Inlined, so that the variable can stay in a register. */
static inline __attribute__((always_inline)) void dj_free_variable(void *variable)
{
    void *memory;

    __builtin_memcpy(&memory, variable, sizeof memory);
    free(memory);
}

/* Frees a local pointer, or the items of a local DJ_ARRAY, when it goes out of scope. */
#define DJ_AUTOFREE __attribute__((cleanup(dj_free_variable)))

/* An array that grows and never shrinks, so that a steady frame allocates nothing. It starts as
 * {0}. Its items lie on a cache line's boundary. */
#define DJ_ARRAY(type) \
    struct { \
        type *items; \
        int count, capacity; \
    }

typedef DJ_ARRAY(int) DjInts;

/* Makes room for `wanted` items, keeping those that it has. */
#define DJ_ARRAY_RESERVE(array, wanted) \
    ((array).items = (__typeof__((array).items))dj_array_reserve( \
         (void *)(array).items, &(array).capacity, wanted, sizeof *(array).items))

/* New items hold anything. */
#define DJ_ARRAY_RESIZE(array, wanted) (DJ_ARRAY_RESERVE(array, wanted), (array).count = (wanted))

/* A new last item, to be assigned to. */
#define DJ_ARRAY_PUSH(array) \
    (*(__typeof__((array).items))dj_array_push(&(array), sizeof *(array).items))

#define DJ_ARRAY_EACH(item, array) \
    for (__typeof__ (&*(array).items)(item) = (array).items; \
         (item) && (item) < (array).items + (array).count; (item)++)

/* For the macros above. */
DJ_API void *dj_array_grow(void *items, int *capacity, int wanted, size_t size)
    __attribute__((returns_nonnull));

static inline void *dj_array_reserve(void *items, int *capacity, int wanted, size_t size)
{
    return items && wanted <= *capacity ? items : dj_array_grow(items, capacity, wanted, size);
}

typedef struct DjAnyArray {
    void *items;
    int count, capacity;
} __attribute__((may_alias)) DjAnyArray;

static inline void *dj_array_push(void *array, size_t size)
{
    DjAnyArray *any = (DjAnyArray *)array;

    if (!any->items || any->count >= any->capacity)
        any->items = dj_array_grow(any->items, &any->capacity, any->count + 1, size);
    return (char *)any->items + size * (size_t)any->count++;
}

typedef int (*DjCompareFunc)(const void *a, const void *b, void *data);

/* Equal items keep their order. qsort() leaves that to the C library, so a run that depended on it
 * would differ between systems. */
DJ_API void dj_sort(void *items, int count, size_t size, DjCompareFunc compare, void *data);
#define DJ_ARRAY_SORT(array, compare, data) \
    dj_sort((void *)(array).items, (array).count, sizeof *(array).items, compare, data)

DJ_END_DECLS
