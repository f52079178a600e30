/* An object of a map, with what it takes from its template and its tile. */
#pragma once

#include "library.h"

typedef struct {
    const XmlElement *element;
    const XmlElement *template; /* The template's <object>, or NULL. */
    const XmlElement *shape; /* The child that gives its shape; NULL for a rectangle or a tile. */
    Tile *tile;              /* NULL unless it is a tile object. */
    guint gid;
    DjVec at, size;  /* Pixels. */
    double rotation; /* Degrees clockwise. */
} Object;

bool object_read(Object *object, const XmlElement *element, Library *library, GError **error);
/* An attribute of the object, or else of its template; or NULL. */
const char *object_get(const Object *object, const char *name);
/* Its own class, or else its template's or its tile's; "" if it has none. */
const char *object_class(const Object *object);
