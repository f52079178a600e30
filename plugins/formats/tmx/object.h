/* An object of a map, with what it takes from its template and its tile. */
#pragma once

#include "common/drawing.h"

/* The templates and tilesets that a map names, each read once. */
typedef struct {
    Drawing *drawing;
    GHashTable *by_path, *tiles;
    GPtrArray *documents;
    int n_missing_tilesets;
    int n_unsized_tiles; /* Objects whose size neither they nor their tileset give. */
} Library;

typedef struct {
    const XmlElement *element;
    const XmlElement *template; /* The template's <object>, or NULL. */
    const XmlElement *shape; /* The child that gives its shape; NULL for a rectangle or a tile. */
    bool is_tile;
    const XmlElement *tileset, *tile; /* Either may be NULL even so. */
    DjVec picture_size;               /* The tile's own, or zero. */
    DjVec at, size;                   /* Pixels. */
    double rotation;                  /* Degrees clockwise. */
} Object;

Library library_new(Drawing *drawing);
void library_clear(Library *library);

bool object_read(Object *object, const XmlElement *element, Library *library, GError **error);
/* An attribute of the object, or else of its template; or NULL. */
const char *object_get(const Object *object, const char *name);
/* What Tiled calls its type or its class; "" if it has none. */
const char *object_class(const Object *object);

/* The real folder of the element's file, so that ".." leads out of it and not out of a link to it.
 */
char *tmx_folder(const XmlElement *element);
/* Leaves `number` as it is if the element, which may be NULL, lacks the attribute. */
bool tmx_get_number(const XmlElement *element, const char *name, double *number, GError **error);
bool tmx_get_pair(const XmlElement *element, const char *x_name, const char *y_name, DjVec *pair,
                  GError **error);
/* Each looks at this layer or object alone. */
bool tmx_is_hidden(const XmlElement *element);
bool tmx_is_locked(const XmlElement *element);
