/* A designer's own properties, which a level holds as text with the name of a type. */
#pragma once

#include <dejeweled/level.h>

static inline DjKind designer_kind(const char *type)
{
    static const struct {
        const char *name;
        DjKind kind;
    } kinds[] = {
        {"number", DJ_NUMBER}, {"integer", DJ_INTEGER}, {"flag", DJ_FLAG},
        {"color", DJ_COLOR},   {"vector", DJ_VECTOR},
    };
    for (int i = 0; i < DJ_COUNT(kinds); i++)
        if (g_str_equal(type, kinds[i].name))
            return kinds[i].kind;
    return DJ_TEXT;
}
