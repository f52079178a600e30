#include "object.h"

#include <glib/gi18n-lib.h>

static bool read_tile(Object *object, Library *library, GError **error)
{
    const XmlElement *source = xml_get(object->element, "gid") ? object->element : object->template;
    double number = 0;
    if (!tmx_get_number(source, "gid", &number, error))
        return false;
    if (number < 0 || number > G_MAXUINT32)
        return xml_fail(error, source, _("the “gid” of <object> is out of range"));
    object->gid = (guint)number;
    if (!(object->gid & GID_MASK))
        return true;
    object->tile = library_find_tile(library, source, object->gid, error);
    return object->tile != NULL;
}

static bool read_template(Object *object, Library *library, GError **error)
{
    const char *name = xml_get(object->element, "template");
    const XmlElement *root;
    if (!name)
        return true;
    if (!library_open(library, object->element, "template", "template", &root, error))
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
    object->size = fill_in(object->size, object->tile->size);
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
           (!object->tile || size_tile(object, library, error));
}

const char *object_get(const Object *object, const char *name)
{
    const char *own = xml_get(object->element, name);
    return own ? own : xml_get(object->template, name);
}

const char *object_class(const Object *object)
{
    const XmlElement *sources[] = {object->element, object->template,
                                   object->tile ? object->tile->element : NULL};
    for (int i = 0; i < DJ_COUNT(sources); i++)
        if (*tmx_class(sources[i]))
            return tmx_class(sources[i]);
    return "";
}
