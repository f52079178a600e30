#include "object.h"

#include <glib/gi18n-lib.h>

#include "common/scan.h"

/* The top four bits of a gid flip the picture, which leaves its box as it is. */
#define GID_MASK 0x0fffffffU
#define MOST_FILES 4096
/* What drawing_charge() counts for passing over an element. */
#define GLANCE 8

typedef struct {
    const XmlElement *tileset, *tile;
} Tile;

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

Library library_new(Drawing *drawing)
{
    return (Library){
        drawing,
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, g_free),
        g_ptr_array_new_with_free_func((GDestroyNotify)xml_file_free),
    };
}

void library_clear(Library *library)
{
    g_hash_table_unref(library->by_path);
    g_hash_table_unref(library->tiles);
    g_ptr_array_unref(library->documents);
}

char *tmx_folder(const XmlElement *element)
{
    g_autofree char *named = g_path_get_dirname(xml_path(element));
    char real[PATH_MAX];
    return g_canonicalize_filename(realpath(named, real) ? real : named, NULL);
}

static char *path_from(const XmlElement *element, const char *attribute)
{
    g_autofree char *folder = tmx_folder(element);
    g_autofree char *relative = g_strdelimit(g_strdup(xml_get(element, attribute)), "\\", '/');
    return g_canonicalize_filename(relative, folder);
}

/* Finds the outermost element of the file that an attribute names, or NULL if there is no such
 * file. Fails if there is one and it cannot be read. */
static bool open_file(Library *library, const XmlElement *element, const char *attribute,
                      const char *root_name, const XmlElement **root, GError **error)
{
    g_autofree char *path = path_from(element, attribute);
    if (g_hash_table_lookup_extended(library->by_path, path, NULL, (gpointer *)root))
        return true;
    if (g_hash_table_size(library->by_path) >= MOST_FILES)
        return xml_fail(error, element, _("the map names more than %d other files"), MOST_FILES);

    *root = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        XmlFile *document = xml_load(path, root_name, error);
        if (!document)
            return false;
        g_ptr_array_add(library->documents, document);
        *root = document->root;
    }
    library->n_missing_tilesets += !*root;
    g_hash_table_insert(library->by_path, g_steal_pointer(&path), (gpointer)*root);
    return true;
}

/* Finds the child of this name whose attribute is the greatest that is at most `limit`. */
static bool find_numbered(Library *library, const XmlElement *parent, const char *name,
                          const char *attribute, double limit, const XmlElement **found,
                          double *number, GError **error)
{
    *found = NULL;
    *number = -1;
    xml_foreach(parent, child) {
        double own = -1;
        if (!drawing_charge(library->drawing, GLANCE, child, error) ||
            (xml_is(child, name) && !tmx_get_number(child, attribute, &own, error)))
            return false;
        if (own > *number && own <= limit) {
            *found = child;
            *number = own;
        }
    }
    return true;
}

static bool find_tile(Library *library, const XmlElement *root, guint gid, Tile *tile,
                      GError **error)
{
    double first, id;
    if (!find_numbered(library, root, "tileset", "firstgid", gid, &tile->tileset, &first, error) ||
        (xml_get(tile->tileset, "source") &&
         !open_file(library, tile->tileset, "source", "tileset", &tile->tileset, error)) ||
        !find_numbered(library, tile->tileset, "tile", "id", gid - first, &tile->tile, &id, error))
        return false;
    if (id != gid - first)
        tile->tile = NULL;
    return true;
}

static bool read_tile(Object *object, Library *library, GError **error)
{
    /* A gid counts among the tilesets of the file that it is in. */
    const XmlElement *source = xml_get(object->element, "gid") ? object->element : object->template;
    double number = 0;
    if (!tmx_get_number(source, "gid", &number, error))
        return false;
    if (number < 0 || number > G_MAXUINT32)
        return xml_fail(error, source, _("the “gid” of <object> is out of range"));
    guint gid = (guint)number & GID_MASK;
    object->is_tile = gid != 0;
    if (!object->is_tile)
        return true;

    g_autofree char *key = g_strdup_printf("%u %p", gid, (void *)source->file);
    Tile *tile = g_hash_table_lookup(library->tiles, key);
    if (!tile) {
        tile = g_new0(Tile, 1);
        g_hash_table_insert(library->tiles, g_steal_pointer(&key), tile);
        if (!find_tile(library, source->file->root, gid, tile, error))
            return false;
    }
    object->tileset = tile->tileset;
    object->tile = tile->tile;
    return tmx_get_pair(tile->tileset, "tilewidth", "tileheight", &object->picture_size, error) &&
           tmx_get_pair(xml_child(tile->tile, "image"), "width", "height", &object->picture_size,
                        error) &&
           /* A tile may be a part of its picture. */
           tmx_get_pair(tile->tile, "width", "height", &object->picture_size, error);
}

static bool read_template(Object *object, Library *library, GError **error)
{
    const char *name = xml_get(object->element, "template");
    const XmlElement *root;
    if (!name)
        return true;
    if (!open_file(library, object->element, "template", "template", &root, error))
        return false;
    if (!root)
        return xml_fail(error, object->element, _("the template “%.200s” is missing"), name);
    object->template = xml_child(root, "object");
    if (!object->template)
        return xml_fail(error, root, _("the template has no object"));
    return drawing_charge(library->drawing, (double)xml_weight(object->template), object->element,
                          error);
}

static const XmlElement *shape_of(const XmlElement *element)
{
    const XmlElement *first = xml_first(element);
    return xml_is(first, "properties") ? xml_next(first) : first;
}

static bool read_box(Object *object, const XmlElement *source, GError **error)
{
    return tmx_get_pair(source, "width", "height", &object->size, error) &&
           tmx_get_number(source, "rotation", &object->rotation, error);
}

static DjVec fill_in(DjVec size, DjVec otherwise)
{
    return dj_vec(size.x != 0 ? size.x : otherwise.x, size.y != 0 ? size.y : otherwise.y);
}

/* To Tiled, a side of 0 is the side of the tile's picture. */
static bool size_tile(Object *object, Library *library, GError **error)
{
    DjVec grid = {0};
    object->size = fill_in(object->size, object->picture_size);
    if (object->size.x != 0 && object->size.y != 0)
        return true;
    if (!tmx_get_pair(object->element->file->root, "tilewidth", "tileheight", &grid, error))
        return false;
    object->size = fill_in(object->size, grid);
    library->n_unsized_tiles++;
    return true;
}

bool object_read(Object *object, const XmlElement *element, Library *library, GError **error)
{
    *object = (Object){element};
    if (!read_template(object, library, error) || !read_tile(object, library, error))
        return false;
    object->shape = shape_of(element) ? shape_of(element) : shape_of(object->template);
    return read_box(object, object->template, error) && read_box(object, element, error) &&
           tmx_get_pair(element, "x", "y", &object->at, error) &&
           (!object->is_tile || size_tile(object, library, error));
}

const char *object_get(const Object *object, const char *name)
{
    const char *own = xml_get(object->element, name);
    return own ? own : xml_get(object->template, name);
}

const char *object_class(const Object *object)
{
    const XmlElement *sources[] = {object->element, object->template, object->tile};
    for (int i = 0; i < DJ_COUNT(sources); i++) {
        /* Only Tiled 1.9 writes "class". */
        const char *name = xml_get(sources[i], "type");
        name = name ? name : xml_get(sources[i], "class");
        if (name && *name)
            return name;
    }
    return "";
}

bool tmx_is_hidden(const XmlElement *element)
{
    return g_strcmp0(xml_get(element, "visible"), "0") == 0;
}

bool tmx_is_locked(const XmlElement *element)
{
    return g_strcmp0(xml_get(element, "locked"), "1") == 0;
}
