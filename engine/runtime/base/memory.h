/* Allocation and reference counts inside the runtime. */
#pragma once

#include <dejeweled/memory.h>
#include <stdatomic.h>

#include "base/private.h"

void *dj_realloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* Zeroed, and on a cache line's boundary. */
void *dj_alloc_aligned(int count, size_t size) __attribute__((returns_nonnull));

/* A DjCompareFunc, and a binary search of what it has sorted. */
int dj_compare_ints(const void *a, const void *b, void *unused);
bool dj_ints_contain(const DjInts *sorted, int number);

/* The number of owners of something that any thread may release. It starts at 1. */
typedef atomic_int DjRefCount;

/* Counts are not part of an object's value, so a const object can gain an owner. */
static inline void dj_ref_count_add(const DjRefCount *count, int owners)
{
    atomic_fetch_add_explicit((DjRefCount *)count, owners, memory_order_relaxed);
}

/* Whether that was the last owner. */
static inline bool dj_ref_count_drop(DjRefCount *count)
{
    return atomic_fetch_sub_explicit(count, 1, memory_order_acq_rel) == 1;
}

static inline bool dj_ref_count_is_sole(const DjRefCount *count)
{
    return atomic_load_explicit((DjRefCount *)count, memory_order_acquire) == 1;
}

/* DJ_AUTO(DjLevel) level = ...; releases the variable when it goes out of scope. */
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DJ_AUTO(Type) __attribute__((cleanup(dj_release_##Type))) Type *
#define DJ_DEFINE_AUTO(Type, release) \
    static inline __attribute__((always_inline)) void dj_release_##Type(Type **variable) \
    { \
        if (*variable) \
            release(*variable); \
    }
// NOLINTEND(bugprone-macro-parentheses)

/* Gives up such a variable's value to the caller. */
#define DJ_STEAL(variable) \
    ({ \
        __typeof__(variable) dj_stolen = (variable); \
        (variable) = NULL; \
        dj_stolen; \
    })
