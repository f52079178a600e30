/* The inside of a part, for the files that make and write parts. */
#pragma once

#include "parts/parts.h"

/* The type name of a child that stands for a run of text, which is its `text`. */
#define DJ_TEXT_NODE "#text"

typedef struct {
    const DjProperty *property;
    DjValue value;
    bool undeclared; /* `property` is then counted: see dj_attribute_new(). */
} DjAttribute;

struct DjPart {
    DjRefCount references;
    int line;
    /* For a part that was read from a .djgame, what holds all its memory. References to the part
     * are counted there. */
    struct DjStore *store;
    const DjPartType *type;
    const char *type_name; /* Its own copy if `type` is NULL. */
    const DjProperty *properties;
    int n_properties;
    bool is_part; /* Has an id and the core's properties, unlike a record or options. */
    char *id;
    char **on;
    DjAttribute *attributes;
    DjPart **children;
    int n_on, n_attributes, n_children;
    char *text;
    /* XML comments, a line each: those before it, and those after its last child. */
    char *comments, *closing_comments;
};

/* `type` may be NULL. */
DjPart *dj_part_alloc(const DjPartType *type, const char *type_name, bool is_part);
/* With no value yet. A name that the part does not declare gets a description of its own. */
DjAttribute dj_attribute_new(const DjPart *part, const char *name);
DjAttribute dj_attribute_copy(const DjAttribute *attribute);
void dj_attribute_clear(DjAttribute *attribute);
const DjAttribute *dj_part_attribute(const DjPart *part, const char *name);

static inline bool dj_part_is_blank(const DjPart *part)
{
    return !part->n_attributes && !part->n_children && !part->comments && !part->closing_comments;
}

/* Gives the asset's new path, newly allocated. */
typedef char *(*DjAssetFunc)(const char *asset, void *data);
