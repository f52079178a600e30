/* Failures inside the runtime: bad input, and programmers' mistakes. */
#pragma once

#include <dejeweled/fault.h>

#include "base/private.h"

/* For a fault that has just been filled in, or NULL. Returns false. */
static inline bool dj_fault_set_line(DjFault *fault, int line)
{
    if (fault)
        fault->line = line;
    return false;
}

void dj_misuse(const char *format, ...) DJ_PRINTF(1, 2);

/* Reports a call that breaks the function's contract, and returns the value that follows. */
#define DJ_REQUIRE(condition, ...) \
    do { \
        if (__builtin_expect(!(condition), 0)) { \
            dj_misuse("%s: assertion '%s' failed", __func__, #condition); \
            return __VA_ARGS__; \
        } \
    } while (0)
