#include "library.h"

#include <glib/gi18n-lib.h>

#include "common/scan.h"
#include "from-json.h"

#define MOST_FILES 4096
/* What drawing_charge() counts for passing over an element, and for keeping a tile. */
#define GLANCE 8
#define TILE_WEIGHT 300

XmlFile *tmx_load(const char *path, const char *root_name, GError **error)
{
    g_autoptr(GBytes) bytes = import_read_file(path, error);

    if (!bytes)
        return NULL;
    return json_is_meant(bytes, path) ? tmx_from_json(bytes, path, root_name, error)
                                      : xml_parse(bytes, path, root_name, error);
}

bool tmx_get_number(const XmlElement *element, const char *name, double *number, GError **error)
{
    const char *text = element ? xml_get(element, name) : NULL;
    return !text || scan_only_number(text, number) ||
           xml_fail(error, element, _("the “%s” of <%s> must be a number, but is “%.40s”"), name,
                    element->name, text);
}

bool tmx_get_pair(const XmlElement *element, const char *x_name, const char *y_name, DjVec *pair,
                  GError **error)
{
    return tmx_get_number(element, x_name, &pair->x, error) &&
           tmx_get_number(element, y_name, &pair->y, error);
}

/* Only Tiled 1.9 writes "class" for an object or a tile. */
const char *tmx_class(const XmlElement *element)
{
    return xml_get(element, "type") ?: xml_get(element, "class") ?: "";
}

bool tmx_is_hidden(const XmlElement *element)
{
    return g_strcmp0(xml_get(element, "visible"), "0") == 0;
}

bool tmx_is_locked(const XmlElement *element)
{
    return g_strcmp0(xml_get(element, "locked"), "1") == 0;
}

static void tile_free(void *data)
{
    Tile *tile = data;

    dj_part_unref(tile->picture);
    g_clear_pointer(&tile->rings, g_ptr_array_unref);
    g_clear_pointer(&tile->lines, g_ptr_array_unref);
    g_free(tile);
}

Library library_new(Drawing *drawing)
{
    return (Library){
        drawing,
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, tile_free),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        g_hash_table_new(NULL, NULL),
        g_ptr_array_new_with_free_func((GDestroyNotify)xml_file_free),
    };
}

void library_clear(Library *library)
{
    g_hash_table_unref(library->by_path);
    g_hash_table_unref(library->tiles);
    g_hash_table_unref(library->indices);
    g_hash_table_unref(library->met);
    g_ptr_array_unref(library->documents);
    remarks_clear(&library->remarks);
}

bool library_open(Library *library, const XmlElement *element, const char *attribute,
                  const char *root_name, const XmlElement **root, GError **error)
{
    g_autofree char *path = import_path_beside(xml_path(element), xml_get(element, attribute));
    if (g_hash_table_lookup_extended(library->by_path, path, NULL, (gpointer *)root))
        return true;
    if (g_hash_table_size(library->by_path) >= MOST_FILES)
        return xml_fail(error, element, _("the map names more than %d other files"), MOST_FILES);

    *root = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        XmlFile *document = tmx_load(path, root_name, error);
        if (!document)
            return false;
        g_ptr_array_add(library->documents, document);
        *root = document->root;
    }
    library->n_missing_tilesets += !*root;
    g_hash_table_insert(library->by_path, g_steal_pointer(&path), (gpointer)*root);
    return true;
}

/* It is the one whose first gid is the greatest that is at most this. */
static bool find_tileset(Library *library, const XmlElement *root, guint gid, Tile *tile,
                         GError **error)
{
    double first = -1;

    xml_foreach(root, child) {
        double own = -1;
        if (!drawing_charge(library->drawing, GLANCE, child, error) ||
            (xml_is(child, "tileset") && !tmx_get_number(child, "firstgid", &own, error)))
            return false;
        if (own > first && own >= 0 && own <= gid) {
            tile->tileset = child;
            first = own;
        }
    }
    tile->id = (guint)(gid - first);
    return !xml_get(tile->tileset, "source") ||
           library_open(library, tile->tileset, "source", "tileset", &tile->tileset, error);
}

/* Its tiles by their ids, and its other children by their names. */
static GHashTable *index_of(Library *library, const XmlElement *tileset)
{
    GHashTable *index = g_hash_table_lookup(library->indices, tileset);
    if (index)
        return index;

    index = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(library->indices, (gpointer)tileset, index);
    xml_foreach(tileset, child) {
        const char *id = xml_is(child, "tile") ? xml_get(child, "id") : NULL;
        double number; /* A script may have written 1 as “1.0”. */
        g_hash_table_insert(index,
                            id && scan_only_number(id, &number) ? g_strdup_printf("%.0f", number)
                                                                : g_strdup(child->name),
                            (gpointer)child);
    }
    return index;
}

const XmlElement *library_child(Library *library, const XmlElement *tileset, const char *name)
{
    return g_hash_table_lookup(index_of(library, tileset), name);
}

bool library_meets_first(Library *library, const XmlElement *element)
{
    return g_hash_table_add(library->met, (gpointer)element);
}

static bool read_tile(Library *library, Tile *tile, GError **error)
{
    g_autofree char *id = g_strdup_printf("%u", tile->id);

    tile->element = library_child(library, tile->tileset, id);
    return tmx_get_pair(library_child(library, tile->tileset, "tileoffset"), "x", "y",
                        &tile->offset, error) &&
           tmx_get_pair(tile->tileset, "tilewidth", "tileheight", &tile->size, error) &&
           tmx_get_pair(xml_child(tile->element, "image"), "width", "height", &tile->size, error) &&
           /* A tile may be a part of its picture. */
           tmx_get_pair(tile->element, "width", "height", &tile->size, error);
}

Tile *library_find_tile(Library *library, const XmlElement *user, guint gid, GError **error)
{
    char key[64];
    g_snprintf(key, sizeof key, "%u %p", gid & GID_MASK, (void *)user->file);
    Tile *tile = g_hash_table_lookup(library->tiles, key);
    if (tile)
        return tile;

    tile = g_new0(Tile, 1);
    g_hash_table_insert(library->tiles, g_strdup(key), tile);
    return drawing_charge(library->drawing, TILE_WEIGHT, user, error) &&
                   find_tileset(library, user->file->root, gid & GID_MASK, tile, error) &&
                   read_tile(library, tile, error)
               ? tile
               : NULL;
}
