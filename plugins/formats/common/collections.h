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
/* The set of their names. */
GHashTable *collections_names(const DjLevel *level, const char *kind);
/* Adds `wanted` to that set, or else "wanted 2" and so on, and returns the set's copy. */
const char *collections_claim_name(GHashTable *names, const char *wanted);
