#include <dejeweled/level.h>

/* FNV-1a, starting from where the system chose at random to load the library. Then mixed, since
 * "p1" and "p2" must not land side by side. */
guint dj_text_hash(const void *text)
{
    static const char anchor;
    uint64_t hash = (uintptr_t)&anchor;

    for (const unsigned char *byte = text; *byte; byte++)
        hash = (hash ^ *byte) * 0x100000001b3U;
    return (guint)(((hash ^ hash >> 29) * 0x9e3779b97f4a7c15U) >> 32);
}
