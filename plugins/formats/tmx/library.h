/* The templates and tilesets that a map names, each read once, and their tiles. */
#pragma once

#include "common/drawing.h"
#include "common/remarks.h"

/* The top four bits of a gid. On a hexagonal map, the last two turn the tile instead. */
#define GID_FLIPS_X 0x80000000U
#define GID_FLIPS_Y 0x40000000U
#define GID_TRANSPOSES 0x20000000U
#define GID_TURNS_120 0x10000000U
#define GID_MASK 0x0fffffffU

typedef struct {
    const XmlElement *tileset, *element; /* Either may be NULL. */
    guint id;                            /* Within its tileset. */
    DjVec size;                          /* In pixels; zero if it is not known. */
    DjVec offset;                        /* Of its picture, from where the map puts it. */
    /* tile_study() fills in the rest. */
    bool is_studied;
    DjPart *picture; /* One to copy and place, or NULL. */
    /* Its collision shapes, in pixels from its top left. Each is a GArray of DjVec. */
    GPtrArray *rings; /* As dj_region_outlines() gives them. */
    GPtrArray *lines;
} Tile;

typedef struct {
    Drawing *drawing;
    GHashTable *by_path, *tiles;
    GHashTable *indices; /* A tileset -> a table of its children */
    GHashTable *met;
    GPtrArray *documents;
    Remarks remarks;
    int n_missing_tilesets;
    int n_unsized_tiles; /* Objects whose size neither they nor their tileset give. */
} Library;

Library library_new(Drawing *drawing);
void library_clear(Library *library);
/* Finds the outermost element of the file that an attribute names, or NULL if there is no such
 * file. Fails if there is one and it cannot be read. */
bool library_open(Library *library, const XmlElement *element, const char *attribute,
                  const char *root_name, const XmlElement **root, GError **error);
/* A gid counts among the tilesets of the file that `user` is in. The library owns the tile. */
Tile *library_find_tile(Library *library, const XmlElement *user, guint gid, GError **error);
/* As xml_child(), without passing over all the tileset's tiles. */
const XmlElement *library_child(Library *library, const XmlElement *tileset, const char *name);
/* True only the first time, so that what many tiles share is remarked on once. */
bool library_meets_first(Library *library, const XmlElement *element);

/* A map, a tileset or a template, as XML or as JSON. */
XmlFile *tmx_load(const char *path, const char *root_name, GError **error);
/* Leaves `number` as it is if the element, which may be NULL, lacks the attribute. */
bool tmx_get_number(const XmlElement *element, const char *name, double *number, GError **error);
bool tmx_get_pair(const XmlElement *element, const char *x_name, const char *y_name, DjVec *pair,
                  GError **error);
/* What Tiled calls its type or its class; "" if it has none. */
const char *tmx_class(const XmlElement *element);
/* Each looks at this layer or object alone. */
bool tmx_is_hidden(const XmlElement *element);
bool tmx_is_locked(const XmlElement *element);
