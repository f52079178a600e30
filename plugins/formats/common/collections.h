/* A level's groups or layers, with what is in each. */
#pragma once

#include <dejeweled/level.h>

typedef struct {
    const char *name;     /* It and the record belong to the level. */
    const DjPart *record; /* NULL if the level does not declare it. */
    GArray *slots;        /* int */
} Collection;

/* `kind` is "group" or "layer". The first is named "" and holds the parts that are in none; then
 * come those that are declared, and then those that parts merely name. */
GPtrArray *collections_list(const DjLevel *level, const char *kind);
