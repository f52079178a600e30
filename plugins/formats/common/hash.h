#pragma once

#include <glib.h>
#include <stdint.h>

/* For keys from a file, which could be chosen to share one g_str_hash() and so take quadratic time.
 * The multiplier comes from the module's load address, which differs from run to run. */
static inline guint text_hash(const void *text)
{
    uint64_t multiplier = (uintptr_t)text_hash * 0x9e3779b97f4a7c15U | 1, hash = 0;
    for (const unsigned char *byte = text; *byte; byte++)
        hash = (hash ^ hash >> 32 ^ *byte) * multiplier;
    return (guint)(hash >> 32);
}
